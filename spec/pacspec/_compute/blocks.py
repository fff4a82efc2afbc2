"""Bits, drawn and labelled a block at a time, so that an oracle can serve millions of examples.

Nothing is defined here. The claim `oracle-batches` holds this file equal to drawing each bit by
`randrange(denominator) < numerator` and calling the target on each point.
"""

import random
import struct
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, or_
from typing import TypeGuard

import numpy
from numpy.random import Generator
from numpy.typing import NDArray

from pacspec.classes.boolean import CNF, DNF, Conjunction, Disjunction, Literal, NormalForm

Bits = NDArray[numpy.uint8]

BLOCK_BITS = 1 << 15
"""Bits drawn in one step: enough to repay a call of NumPy, but few enough for the cache."""
MOST_AHEAD = 512
"""Rows drawn before they are asked for, which are wasted if the learner stops."""
WORD = 32
"""Bits in each random number that a block is made from."""


class BiasedBits:
    """Rows of bits with exact rational biases, the same however many are taken at once.

    A bit takes random numbers as wide as its denominator until one is below it, and is 1 if that
    number is below the numerator too.
    """

    def __init__(self, biases: Sequence[Fraction], rng: Generator) -> None:
        self._random = random.Random(rng.bytes(16))
        self._ratios = [
            (*bias.as_integer_ratio(), bias.denominator.bit_length()) for bias in biases
        ]
        self._spare = numpy.empty(0, numpy.uint32)
        # A narrow number is the top of a word. Where all bits reject the same words, as with equal
        # denominators, those words can be dropped before it is known which bit each would serve.
        self._limit = 0
        if all(width <= WORD for _, _, width in self._ratios):
            limits = {below << (WORD - width) for _, below, width in self._ratios}
            ones = [above << (WORD - width) for above, _, width in self._ratios]
            if len(limits) == 1:
                self._limit, self._ones = limits.pop(), numpy.array(ones, numpy.uint32)

    def take(self, count: int) -> Bits:
        """The next rows."""
        n = len(self._ratios)
        rows, step = numpy.empty((count, n), numpy.uint8), max(1, BLOCK_BITS // n)
        for start in range(0, count, step):
            block = rows[start : start + step]
            block[:] = (self._vectorised if self._limit else self._one_by_one)(len(block))
        return rows

    def _vectorised(self, count: int) -> Bits:
        words, wanted = self._spare, count * len(self._ratios)
        while len(words) < wanted:
            more = ((wanted - len(words)) << WORD) // self._limit + 64
            fresh = numpy.frombuffer(self._random.randbytes(4 * more), "<u4")
            words = numpy.concatenate([words, fresh.compress(fresh < self._limit)])
        self._spare = words[wanted:]
        return (words[:wanted].reshape(count, -1) < self._ones).view(numpy.uint8)

    def _one_by_one(self, count: int) -> Bits:
        bits, draw = [], self._random.getrandbits
        for numerator, denominator, width in self._ratios * count:
            number = draw(width)
            while number >= denominator:
                number = draw(width)
            bits.append(number < numerator)
        return numpy.frombuffer(bytes(bits), numpy.uint8).reshape(count, -1)


def growing_counts(n: int) -> Iterator[int]:
    """How many rows to draw ahead each time: few at first, since most runs are short."""
    count, most = 8, max(1, min(MOST_AHEAD, BLOCK_BITS // n))
    while True:
        yield (count := min(2 * count, most))


def as_tuples(rows: Bits) -> Iterator[tuple[int, ...]]:
    """Each row, in Python's own integers."""
    return struct.iter_unpack(f"{rows.shape[1]}B", rows.tobytes())


def is_normal_form(concept: object) -> TypeGuard[NormalForm]:
    """Whether it and its parts are exactly of our types. A subclass may be another function."""
    if type(concept) is CNF:
        return all(map(is_normal_form, concept.clauses))
    if type(concept) is DNF:
        return all(map(is_normal_form, concept.terms))
    if type(concept) is Conjunction or type(concept) is Disjunction:
        return all(type(literal) is Literal for literal in concept.literals)
    return False


def values_on(formula: NormalForm, rows: Bits) -> Bits:
    """The formula's value on each row. A set of rows is held as the bits of one integer."""
    columns = {
        index: int.from_bytes(numpy.packbits(rows[:, index].copy(), bitorder="little"), "little")
        for index in formula.variables
    }
    found = _where(formula, columns, everywhere=(1 << len(rows)) - 1)
    packed = numpy.frombuffer(found.to_bytes(len(rows) // 8 + 1, "little"), numpy.uint8)
    return numpy.unpackbits(packed, count=len(rows), bitorder="little")


def _where(part: NormalForm | Literal, columns: dict[int, int], everywhere: int) -> int:
    if isinstance(part, Literal):
        return columns[part.index] if part.positive else everywhere ^ columns[part.index]
    inner: Iterable[NormalForm | Literal]
    if isinstance(part, CNF | DNF):
        inner = part.clauses if isinstance(part, CNF) else part.terms
    else:
        inner = part.literals
    masks = (_where(each, columns, everywhere) for each in inner)
    is_and = isinstance(part, CNF | Conjunction)
    return reduce(and_, masks, everywhere) if is_and else reduce(or_, masks, 0)
