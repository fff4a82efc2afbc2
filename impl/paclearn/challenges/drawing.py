"""Drawing many different values from a Hypothesis strategy, the same ones for the same seed."""

import contextlib
import functools
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Value = TypeVar("Value")

MOST_PARTS = 20_000
"""How many parts of a value are searched for numbers."""

SHORT_BITS = 12
"""A short number is below 2 to this power, and a whole multiple of 2 to the minus this power."""

_BUFFER = 8192
"""Hypothesis reads at most this many bytes for one value."""

_CONTINUING = range(48, 256)
"""Hypothesis reads any of these bytes as "add another element" to a list or a set."""


def drawn(strategy: "SearchStrategy[Value]", count: int, n: int, rng: Random) -> list[Value]:
    """About `count` values: the simplest, some large ones, and random ones of every simplicity.

    Hypothesis's own search seldom makes a list of more than ten elements, so we give it the bytes
    that it decides by. Its search is added if few of those values are written in short numbers.
    """
    import hypothesis

    values: list[Value] = []

    @hypothesis.seed(rng.getrandbits(32))
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def collect(value: Value) -> None:
        values.append(value)

    fuzz: Callable[[bytes], object] = collect.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
    for _, start in zip(range(count), _starts(n, rng), strict=False):
        fuzz(start + rng.randbytes(_BUFFER - len(start)))
    if 4 * sum(all(map(is_short, numbers_in(each))) for each in values) < count:
        with without_local_constants():
            collect()
    return values


@contextlib.contextmanager
def without_local_constants() -> Iterator[None]:
    """Keep Hypothesis from drawing the constants of whatever modules happen to be imported.

    They would make the values differ between processes. It has no public setting for this.
    """
    from hypothesis.internal.conjecture import providers

    names = vars(providers)
    if not {"_get_local_constants", "Constants", "CONSTANTS_CACHE"} <= names.keys():
        yield
        return
    usual, names["_get_local_constants"] = names["_get_local_constants"], names["Constants"]
    names["CONSTANTS_CACHE"].cache.clear()
    try:
        yield
    finally:
        names["_get_local_constants"] = usual


def _starts(n: int, rng: Random) -> Iterator[bytes]:
    """The first bytes for each value. A zero byte stands for the simplest choice."""
    yield bytes(_BUFFER // 2)
    while True:
        for length in (8 * n + 24, 2 * n + 8, (n + 2) ** 2):
            yield bytes(rng.choices(_CONTINUING, k=min(length, _BUFFER // 2)))
            yield b""
        zeros = rng.choice((0.3, 0.6, 0.85))
        yield bytes(byte * (rng.random() > zeros) for byte in rng.randbytes(min(16 * n + 64, 1024)))
        yield b""


def is_short(number: float) -> bool:
    return abs(number) < 2**SHORT_BITS and float(number * 2**SHORT_BITS).is_integer()


def numbers_in(value: object) -> list[float]:
    """The finite numbers that a value holds, in its fields, its items or its closure, in order."""
    found: list[float] = []
    waiting, seen = [value], {}
    for _ in range(MOST_PARTS):
        if not waiting:
            break
        part = waiting.pop()
        if isinstance(part, int) and part.bit_length() < SHORT_BITS:  # The usual case, quickly.
            found.append(int(part))
        elif isinstance(part, numbers.Real):
            with contextlib.suppress(OverflowError):
                if math.isfinite(part):
                    found.append(int(part) if isinstance(part, numbers.Integral) else float(part))
        elif id(part) not in seen:
            seen[id(part)] = part
            waiting += reversed(list(_parts_of(part)))
    return found


def _parts_of(value: Any) -> Iterable[object]:
    if isinstance(value, set | frozenset):  # The order of a set can change from run to run.
        return sorted(value, key=numbers_in)
    if isinstance(value, (tuple, list)):
        return value
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, FunctionType):
        return [*(cell.cell_contents for cell in value.__closure__ or ()), value.__defaults__]
    if isinstance(value, functools.partial):
        return [value.args, value.keywords]
    if isinstance(value, type | ModuleType):
        return ()
    if hasattr(value, "__array__"):
        return [value.__array__().tolist()]
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
    return [*getattr(value, "__dict__", {}).values(), *(getattr(value, s, None) for s in slots)]
