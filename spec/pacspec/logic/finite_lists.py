"""A finite class, as a list of hypotheses for each n."""

from pacspec.logic.formulas import exists, for_all, functions, within
from pacspec.logic.kernel import define
from pacspec.logic.pac import C
from pacspec.logic.terms import INT, Variable
from pacspec.logic.vocabulary import REGIONS, c, h, i, n

lengths = Variable("lengths", functions(INT, to=INT))
entries = Variable("entries", functions(INT, to=REGIONS))
"""The list at n has lengths(n) entries, and entries(n)(i) is the i-th. An entry may repeat."""

list_at = define(
    "list_at", [entries, lengths, n], exists(i, within(i, lengths(n)), entries(n)(i) == h), at=[h]
)
"""The set of the hypotheses in the list for dimension n, which has lengths(n) entries."""

in_lists = define("in_lists", [entries, lengths], list_at(entries, lengths, n), at=[n])
"""The class that is given by a finite list for each n: at n, the set of the entries of that
list.
"""

are_listed = define(
    "are_listed",
    [C, entries, lengths],
    for_all([n, c], n >= 1, C(n)(c), list_at(entries, lengths, n)(c)),
)
"""For every n ≥ 1, each concept of Cₙ is an entry of the list for n."""
