"""The general schemes, by name. Each concept class has its own as well."""

from collections.abc import Mapping
from types import MappingProxyType

from pacspec.classes.rectangles import SIDES
from pacspec.schemes import Scheme
from pacspec.schemes.bits import CONJUNCTION_BITS, THREE_TERM_DNF_BITS, TRUTH_TABLES
from pacspec.schemes.circuits import CIRCUITS
from pacspec.schemes.geometric import VERTICES
from pacspec.schemes.networks import THRESHOLD_NETWORKS
from pacspec.schemes.normal_forms import CNFS, DNFS
from pacspec.schemes.trees import DECISION_TREES

BOOLEAN = (
    TRUTH_TABLES,
    DNFS,
    CNFS,
    CIRCUITS,
    DECISION_TREES,
    THRESHOLD_NETWORKS,
    CONJUNCTION_BITS,
    THREE_TERM_DNF_BITS,
)
SCHEMES: Mapping[str, Scheme] = MappingProxyType(
    {scheme.name: scheme for scheme in (*BOOLEAN, SIDES, VERTICES)}
)
"""The shipped representation schemes, by name."""
