"""What a learner's parameters ask for, going by their names."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from paccheck.errors import InputError

TOLD = ("n", "epsilon", "delta", "size", "rng")
ALIASES = {
    **dict.fromkeys(["oracle", "example_oracle", "draw", "draw_example", "get_example"], "ex"),
    **dict.fromkeys(["d", "dim", "dimension", "n_features", "num_features", "n_vars"], "n"),
    **dict.fromkeys(["eps", "ε"], "epsilon"),
    "δ": "delta",
}
_LABELS = re.compile(
    r"(^|_)(y+s?|ts?|ls?|cs?)($|_|\d)|^y|label|lbl|target|class|out|answer|respon|truth|tag|sign",
    re.IGNORECASE,
)
_PAIRS = ("sample", "samples", "examples", "pairs", "s")


class Call:
    """A function, and what to pass for each of its parameters."""

    def __init__(self, function: Callable[..., Any], *, method: bool = False) -> None:
        try:
            parameters = list(inspect.signature(function).parameters.values())[method:]
        except (TypeError, ValueError):
            raise InputError(f"the parameters of {name_of(function)} cannot be read") from None
        self._name = name_of(function)
        self._parameters = [
            each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        self.meanings: dict[str, str] = {}

    def offer(self, offered: Collection[str]) -> "Call":
        for each in self._open():
            name = each.name.lower() if len(each.name) > 1 else each.name
            if (meaning := ALIASES.get(name, name)) in offered:
                self.meanings[each.name] = meaning
        return self

    def offer_examples(self, *, positives: bool) -> "Call":
        """The oracle by name, or else the sample, to the first parameters that are left."""
        if not positives and self.offer(["ex"]).wants("ex"):
            return self
        left = [each.name for each in self.offer(["m"])._open()[:2]]
        labels = [name for name in left if _LABELS.search(name)]
        if positives and left:
            self.meanings[left[0]] = "positives"
        elif len(left) == 2 and labels:
            self.meanings |= {name: "y" if name == labels[-1] else "X" for name in left}
        elif left and left[0].lower() in _PAIRS:
            self.meanings[left[0]] = "pairs"
        else:
            asks = f"asks for `{left[0]}`" if left else "asks for no examples"
            raise InputError(
                f"{self._name} {asks}. Name the oracle `ex`, or the sample `X, y`; "
                "for a function of the positive examples alone, use --takes positives"
            )
        return self

    def complete(self) -> "Call":
        for each in self._open():
            if each.default is each.empty:
                raise InputError(
                    f"{self._name} asks for `{each.name}`, which we cannot supply: a learner "
                    f"takes `ex` or `X, y`, and any of {', '.join(TOLD)}"
                )
        return self

    def wants(self, meaning: str) -> bool:
        return meaning in self.meanings.values()

    def __call__(self, function: Callable[..., Any], inputs: Mapping[str, object]) -> Any:
        by_place, by_name = [], {}
        for each in self._parameters:
            meaning = self.meanings.get(each.name)
            if each.kind is each.POSITIONAL_ONLY:
                by_place.append(inputs[meaning] if meaning else each.default)
            elif meaning:
                by_name[each.name] = inputs[meaning]
        return function(*by_place, **by_name)

    def _open(self) -> list[inspect.Parameter]:
        return [each for each in self._parameters if each.name not in self.meanings]


def name_of(learner: object) -> str:
    name = getattr(learner, "__name__", "")
    return f"`{name}`" if name.isidentifier() else "the learner"
