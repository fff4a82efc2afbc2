"""Clause elimination on packed bits: a clause is *live* until a positive example falsifies it.

Literals are numbered as by `literal_at`. Each has a row of words that marks the examples in which
it is false, so a clause is tested on 64 examples by two ANDs. Most tests are saved:

- blocks start small and grow, and a dead clause is never tested again;
- a clause is not tested while two of its literals make a live clause;
- where a pair of literals is seldom false, only the words in which it is are read.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from paclearn.conjunctions import literal_at
from paclearn.fast.arrays import Array, Flags, as_bits, as_flags, as_table, bits_in, blocks
from paclearn.fast.bits import CACHED_WORDS, Words, columns_of, words_of
from paclearn.three_cnf import clause_elimination
from pacspec import CNF, Concept, Disjunction, Point
from pacspec._compute.blocks import Bits
from pacspec.model.numbers import Number, whole_number
from pacspec.oracles.examples import Oracle, next_batch

Numbers = NDArray[numpy.int16]

MOST_VARIABLES = 400
"""The table of live clauses starts with about (2n)³/6 of them: 85 million at this n."""

FIRST_BLOCK, LARGEST_BLOCK = 128, 1 << 16
"""The least and the most examples in a block."""

HELD_EXAMPLES = 512
"""Python's garbage collector slows down when many more examples than this are held at once."""


def falsified(rows: Bits) -> Words:
    """For each of the 2n literals, the rows in which it is false."""
    ones = columns_of(rows)
    zeros = ones ^ words_of(numpy.ones(len(rows), bool))
    return numpy.stack([zeros, ones], axis=1).reshape(2 * len(ones), -1)


class LiveClauses:
    """The clauses of up to three literals that the positive examples so far have left alive."""

    def __init__(self, n: int) -> None:
        if n > MOST_VARIABLES:
            raise ValueError(
                f"3-CNF is learnt on at most {MOST_VARIABLES} variables, not {n}: "
                "the clauses grow as n³"
            )
        self._seen = 0
        # Below, a literal goes by its place in `_order`, which has the seldom false ones first.
        self._order = numpy.arange(2 * n, dtype=numpy.int16)
        self._pairs = numpy.ones((2 * n, 2 * n), bool)
        # For each literal a, the rows b and c of its live clauses with a < b < c.
        later = numpy.array(numpy.triu_indices(2 * n, 1), numpy.int16)
        starts = numpy.searchsorted(later[0], self._order, side="right")
        self._triples = [later[:, start:] for start in starts]

    def eliminate(self, positives: Bits) -> None:
        """Drop each clause that is false on one of these rows."""
        if not self._seen and len(positives):
            counts = numpy.bitwise_count(falsified(positives[:4096])).sum(axis=1)
            self._order = counts.argsort(kind="stable").astype(numpy.int16)
        while len(positives):
            size = min(max(FIRST_BLOCK, 3 * self._seen), LARGEST_BLOCK)
            block, positives = positives[:size], positives[size:]
            self._eliminate_block(falsified(block)[self._order])
            self._seen += len(block)

    def survivors(self) -> tuple[Numbers, Flags]:
        """The live clauses, as rows of three literals, and which contain no shorter live one."""
        first, second = numpy.nonzero(numpy.triu(self._pairs))
        units = self._pairs.diagonal()
        opposite = self._order[first] ^ 1 == self._order[second]
        clauses = [self._order[numpy.stack([first, second, second], axis=1)]]
        irredundant = [(first == second) | ~(units[first] | units[second] | opposite)]
        for literal, rest in enumerate(self._triples):
            clauses.append(self._order[numpy.insert(rest, 0, literal, axis=0).T])
            irredundant.append(~self._implied(literal, rest))
        return numpy.concatenate(clauses), numpy.concatenate(irredundant)

    def _eliminate_block(self, false: Words) -> None:
        by_word = numpy.ascontiguousarray(false.T)
        for first in range(len(false)):
            live = first + numpy.flatnonzero(self._pairs[first, first:])
            dead = live[(false[live] & false[first]).any(axis=1)]
            self._pairs[first, dead] = self._pairs[dead, first] = False
        for first, rest in enumerate(self._triples):
            if self._pairs[first, first] or not rest.size:
                continue
            kept = self._implied(first, rest)
            if len(tested := numpy.flatnonzero(~kept)):
                kept[tested] = ~_ever_false(false, by_word, first, rest.take(tested, axis=1))
                self._triples[first] = rest.compress(kept, axis=1)

    def _implied(self, first: int, rest: Numbers) -> Flags:
        """Which clauses (first, second, third) contain a live clause of two literals."""
        second, third = rest.astype(numpy.intp)
        with_first = self._pairs[first]
        among_rest = self._pairs.take(second * len(with_first) + third)
        implied: Flags = with_first.take(second) | with_first.take(third) | among_rest
        return implied


def _ever_false(false: Words, by_word: Words, first: int, rest: Numbers) -> Flags:
    """Whether some example falsifies each clause (first, second, third). `by_word` is `false.T`."""
    second, third = rest.astype(numpy.intp)
    is_new = numpy.concatenate([[True], second[1:] != second[:-1]])
    pair = is_new.cumsum() - 1
    both = false[second[is_new]] & false[first]
    low, high, width = third.min(), third.max() + 1, false.shape[1]
    if width > 8 and numpy.count_nonzero(both) * (high - low) < len(third) * width:
        found = numpy.zeros((len(both), high - low), numpy.uint64)
        for row, words in enumerate(both):
            (occupied,) = words.nonzero()
            numpy.bitwise_or.reduce(
                by_word[occupied, low:high] & words[occupied, None], axis=0, out=found[row]
            )
        dead: Flags = found[pair, third - low] != 0
        return dead
    dead = numpy.empty(len(third), bool)
    for some in blocks(len(third), width, cells=2 * CACHED_WORDS):
        # NumPy reduces slowly along a short last axis.
        if width > 32:
            met = both.take(pair[some], axis=0) & false.take(third[some], axis=0)
        else:
            met = (both.T.take(pair[some], axis=1) & by_word.take(third[some], axis=1)).T
        dead[some] = numpy.bitwise_or.reduce(met, axis=1) != 0
    return dead


class CompactCNF:
    """A 3-CNF as an array. Evaluation skips the clauses that contain a shorter one."""

    def __init__(self, n: int, sieve: LiveClauses) -> None:
        self._n = n
        self._clauses, irredundant = sieve.survivors()
        self._irredundant = self._clauses[irredundant]

    def __call__(self, point: Point) -> bool:
        self._check(len(point))
        ones = numpy.asarray(point) != 0
        true = numpy.stack([ones, ~ones], axis=1).ravel()
        first, second, third = true.take(self._irredundant.T)
        return bool((first | second | third).all())

    def to_cnf(self) -> CNF:
        """The hypothesis of `clause_elimination`, with an object for each clause."""
        # A union of sets reuses their hashes, which a literal works out slowly.
        single = [frozenset([literal_at(number)]) for number in range(2 * self._n)]
        return CNF(
            Disjunction(single[first].union(single[second], single[third]))
            for some in blocks(len(self._clauses), 64)
            for first, second, third in self._clauses[some].tolist()
        )

    def __repr__(self) -> str:
        return f"<CompactCNF of {len(self._clauses)} clauses on {self._n} variables>"

    def _check(self, n: int) -> None:
        if n != self._n:
            raise ValueError(f"{self} is not a function of points with {n} coordinates")


def label_by_clauses(concept: Concept, table: Array) -> Iterator[Array] | None:
    """The labels of the rows, a block at a time. None unless the concept is a `CompactCNF`."""
    if type(concept) is not CompactCNF:
        return None
    return (_satisfied(concept, bits_in(table, rows)) for rows in blocks(*table.shape))


def _satisfied(formula: CompactCNF, rows: Bits) -> Flags:
    formula._check(rows.shape[1])
    false = falsified(rows)
    rejected = numpy.zeros(false.shape[1], numpy.uint64)
    for some in blocks(len(formula._irredundant), len(rejected), cells=2 * CACHED_WORDS):
        first, second, third = formula._irredundant[some].T
        rejected |= numpy.bitwise_or.reduce(false[first] & false[second] & false[third], axis=0)
    flags = numpy.unpackbits((~rejected).view(numpy.uint8), count=len(rows), bitorder="little")
    return flags.astype(bool)


def three_cnf(points: ArrayLike, labels: ArrayLike) -> CompactCNF:
    """The clauses of up to three literals that are true on every positive example."""
    table = as_table(points)
    (count, n), positive = table.shape, as_flags(labels, len(table))
    live = LiveClauses(n)
    # In a sorted sample the first rows are alike, and would leave too many clauses for the rest.
    shuffle = numpy.random.default_rng(0).permutation
    for rows in blocks(count, n, cells=1 << 24):
        chosen = shuffle(numpy.flatnonzero(positive[rows]))
        live.eliminate(bits_in(table, rows).take(chosen, axis=0))
    return CompactCNF(n, live)


def three_cnf_from_oracle(ex: Oracle, n: int, epsilon: Number, delta: Number) -> CompactCNF:
    """`three_cnf` on as many examples as `clause_elimination` draws, in constant memory.

    An `ExampleOracle` hands over batches where it can. Any other is called for each example.
    """
    n = whole_number("n", n)
    live = LiveClauses(n)
    for rows in blocks(clause_elimination.examples_wanted(n, epsilon, delta), n):
        count = rows.stop - rows.start
        points, labels = next_batch(ex, count) or _draw_singly(ex, count, n)
        _check_width(points.shape[1], n)
        positive = as_flags(labels, count, after=rows.start)
        live.eliminate(as_bits(points, after=rows.start).compress(positive, axis=0))
    return CompactCNF(n, live)


def _draw_singly(ex: Oracle, count: int, n: int) -> tuple[Array, Array]:
    tables, labels = [], []
    for some in blocks(count, 1, cells=HELD_EXAMPLES):
        points = []
        for _ in range(some.stop - some.start):
            point, label = ex()
            points.append(tuple(point))  # the oracle may use its list again
            labels.append(label)
        tables.append(_as_array(points, n))
    return numpy.concatenate(tables), numpy.array(labels)


def _as_array(points: Sequence[tuple[Any, ...]], n: int) -> Array:
    for width in set(map(len, points)):
        _check_width(width, n)
    try:
        cells = b"".join(map(bytes, points))
    except (TypeError, ValueError):
        return numpy.array(points, object)
    return numpy.frombuffer(cells, numpy.uint8).reshape(-1, n)


def _check_width(width: int, n: int) -> None:
    if width != n:
        raise ValueError(f"the oracle gave a point with {width} coordinates, not {n}")
