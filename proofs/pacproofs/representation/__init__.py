"""Representation and size: the strings of each scheme, and the two sizes of parity."""
