"""A class's cases, made once for all the checks in this process, as when a course is marked."""

import functools
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator
from random import Random

from paclearn.challenges import Case, Challenges

MOST_KEPT = 256
"""Lists of cases. One check makes about 15, one for each n."""

Make = Callable[[int, Random], Iterable[Case]]


def cases_of(challenges: Challenges, n: int, seed: int | str) -> Iterator[Case]:
    """The cases at this n that the seed gives. Each is made when it is first needed."""
    try:
        return iter(_kept(challenges.cases, n, seed))
    except TypeError:  # A callable of the user's own need not be hashable.
        return iter(_Kept(challenges.cases, n, seed))


class _Kept:
    def __init__(self, make: Make, n: int, seed: int | str) -> None:
        self._start: Callable[[], Iterable[Case]] = lambda: make(n, Random(seed))
        self._made: list[Case] = []
        self._rest: Iterator[Case] | None = None
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[Case]:
        for place in itertools.count():
            with self._lock:
                if place == len(self._made):
                    # If making a case raises, the next reader starts again, and meets that too.
                    rest, self._rest = self._rest, None
                    rest = rest or itertools.islice(self._start(), place, None)
                    self._made += itertools.islice(rest, 1)
                    self._rest = rest
                if place == len(self._made):
                    return
            yield self._made[place]


_kept = functools.lru_cache(MOST_KEPT)(_Kept)
