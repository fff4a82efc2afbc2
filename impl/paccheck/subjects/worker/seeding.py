"""Making every usual source of randomness follow from one seed."""

import gc
import os
import random
import struct
from typing import Any

from numpy.random import BitGenerator, RandomState, bit_generator

_entropy = random.Random(0)
"""It stands in for the operating system's."""


def take_over() -> None:
    """From now on, a generator that is given no seed takes one from `_entropy`."""
    plain = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    hidden = vars(random)
    hidden.update(seed=hidden["_inst"].seed, _urandom=_entropy.randbytes)
    vars(os).update(urandom=_entropy.randbytes, getrandom=lambda size, flags=0: os.urandom(size))
    vars(bit_generator).update(randbits=_entropy.getrandbits)


def find_generators() -> list[object]:
    """Those made since the last `gc.freeze()`."""
    kinds = (random.Random, RandomState, BitGenerator)
    found = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
    inner = [each._bit_generator for each in found if _is_legacy(each)]
    skipped = {id(each) for each in (_entropy, *inner)}
    return [
        each
        for each in found
        if id(each) not in skipped and (not isinstance(each, RandomState) or _is_legacy(each))
    ]


def seed(number: int, generators: list[Any]) -> None:
    _entropy.seed(number)
    for each in generators:
        if isinstance(each, RandomState):
            each.seed(struct.unpack("4I", _entropy.randbytes(16)))
        elif isinstance(each, BitGenerator):
            type(each).__init__(each, _entropy.getrandbits(128))
        else:
            random.Random.seed(each)


def _is_legacy(generator: Any) -> bool:
    """Only such a `RandomState` can be seeded directly, which is quickest."""
    inner = generator._bit_generator if isinstance(generator, RandomState) else None
    return type(inner).__name__ == "MT19937"
