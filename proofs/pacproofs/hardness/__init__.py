"""Theorem 5: a proper learner of 3-term DNF decides 3-colouring."""
