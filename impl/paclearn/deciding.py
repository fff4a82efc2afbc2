"""The randomised decider of 3-colouring that any proper learner of 3-term DNF gives.

Source: Introduction to the PAC Learning Framework, §5.
"""

from fractions import Fraction

from pacspec.bounds import M, N

EPSILON = 1 / (3 * M)
"""For a sample of m examples: below the weight of one, and below ½ even when m = 1."""

DELTA = Fraction(1, 4)
"""The definition takes only δ < ½."""

LARGEST_SIZE = 6 * N
"""The learner must be told size(c), which the decider does not know. It tries 1 to 6n."""
