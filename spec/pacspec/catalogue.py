"""The shipped oracles and definitions, by name."""

from pacspec.agnostic import AGNOSTIC
from pacspec.definitions import DEFINITIONS
from pacspec.mistake_bound import MISTAKE_BOUND
from pacspec.oracles.access import EX
from pacspec.oracles.noise import MASSART, NEGATIVE_ONLY, POSITIVE_ONLY, RCN, TSYBAKOV
from pacspec.oracles.queries import MQ, SQ
from pacspec.variants import EXPECTED_ERROR, TWO_ORACLES, UNIFORM, WEAK

ORACLES = {
    each.name: each for each in (EX, RCN, MASSART, TSYBAKOV, POSITIVE_ONLY, NEGATIVE_ONLY, MQ, SQ)
}
"""The shipped oracles, by the names that `--oracle` takes."""

ALL_DEFINITIONS = DEFINITIONS | {
    each.name: each
    for each in (AGNOSTIC, UNIFORM, WEAK, EXPECTED_ERROR, TWO_ORACLES, MISTAKE_BOUND)
}
"""The five definitions of the lectures, and the variants from the literature."""
