"""The example oracle across two processes: a server in the checker, and a client by the learner.

The server sends examples in batches as they are drawn, so the learner's process never holds the
target, the distribution, or an example that the stream has not reached.
"""

import itertools
import threading
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from paccheck.sandbox.exact import Exact
from paccheck.sandbox.query_proxy import decode_number
from paccheck.sandbox.runs import RefusedError, Request, Signature, Status
from paccheck.sandbox.shapes import Shape

Point = tuple[Any, ...]
Batch = tuple[list[tuple[Point, int]], str, bytes]
"""The examples not sent before, and the draws as indices into all the examples sent so far.

The indices are the type code and the bytes of an `array`, which itself is slow to pickle."""


class RunParameters(NamedTuple):
    """The fields of a `Request` that the learner's process may know from the start."""

    n: int
    epsilon: float
    delta: float
    size: int | None
    default_m: int
    seed: int
    most_draws: int
    cpu_seconds: float
    fractions: bool
    told: Mapping[str, Any]
    functions: Mapping[str, Signature]
    arrays: bool


class OracleServer:
    """Serves one run's examples and answers its queries, in the form that the learner takes."""

    def __init__(self, request: Request, shape: Shape) -> None:
        import numpy

        self.run = RunParameters(*(getattr(request, name) for name in RunParameters._fields))
        self.served = 0
        for flag in request.toggled:
            shape = replace(shape, **{flag: not vars(shape)[flag]})  # type: ignore[arg-type]
        self._request, self._shape, self._known = request, shape, 0
        self._numbers = numpy.full(len(request.examples), -1, numpy.int32)

    def next_batch(self) -> Batch:
        indices = next(self._request.stream)[: self.run.most_draws - self.served]
        numbers = self._numbers.take(indices)
        if new := list(dict.fromkeys(indices[numbers < 0].tolist())):
            self._numbers[new] = range(self._known, self._known + len(new))
            self._known += len(new)
            numbers = self._numbers.take(indices)
        self.served += len(indices)
        negative = -1 if self._shape.signed_labels else 0
        examples = map(self._request.examples.__getitem__, new)
        shown = [(self._encoded(point), 1 if label else negative) for point, label in examples]
        code = "B" if self._known <= 2**8 else "i"
        return shown, code, numbers.astype(code).tobytes()

    def test_points(self) -> list[Point]:
        is_plain = not (self._shape.signed_features or self.run.fractions)
        return list(map(tuple if is_plain else self._encoded, self._request.test_points))

    def answer(self, kind: str, question: Any) -> tuple[str, Any]:
        """Reply to a `QueryClient`. Raises `ValueError` for a message that it cannot have sent."""
        answerer, negative = self._request.answerer, -1 if self._shape.signed_labels else 0
        if kind == "round":
            label, points = self._play(question)
            return "answer", (negative if label == 0 else label, list(map(self._encoded, points)))
        if answerer is None:
            raise ValueError("this oracle takes no queries")
        try:
            match kind, question:
                case "panel", None:
                    panel = map(self._encoded, answerer.panel)
                    return "answer", [(point, label) for point in panel for label in (negative, 1)]
                case "call", [str(name), list(arguments)] if name in self.run.functions:
                    takes, gives_label = self.run.functions[name]
                    given = [(each, self._decoded(name, each, value)) for each, value in arguments]
                    if takes is None or [each for each, _ in given] == list(takes.values()):
                        answer = answerer.answer(name, given)
                        return "answer", (int(answer) or negative) if gives_label else answer
        except TypeError:
            pass
        except RefusedError as refusal:
            return refusal.outcome, str(refusal)
        raise ValueError("this is not a query")

    def _play(self, predictions: Any) -> tuple[int | None, Sequence[Point]]:
        is_list = isinstance(predictions, list) and all(each in (0, 1) for each in predictions)
        if self._request.referee is None or not is_list:
            raise ValueError("these are not predictions")
        return self._request.referee.play(list(map(int, predictions)))

    def _decoded(self, name: str, kind: str, value: Any) -> Any:
        """An argument of a query, from the JSON that a `QueryClient` made of it."""
        if kind in ("number", "tolerance"):
            return decode_number(value)
        if kind not in ("point", "statistic"):
            raise ValueError("this is not an argument of a query")
        values = tuple(map(decode_number, value))
        is_signed = kind == "point" and self._shape.signed_features
        if not (is_signed and all(isinstance(x, int) for x in self._request.test_points[0])):
            return values
        if not set(values) <= {-1, 1}:
            raise RefusedError(
                "invalid", f"it asked {name} about a point with a bit that is not ±1"
            )
        return tuple(int(each == 1) for each in values)

    def _encoded(self, point: Point) -> Point:
        if self._shape.signed_features:
            point = tuple(-1 if each == 0 and isinstance(each, int) else each for each in point)
        return tuple(map(Exact, point) if self.run.fractions else point)


class ExampleClient:
    """Gives the learner `ex` or a sample, and counts its draws. `stop` ends the run."""

    def __init__(
        self,
        run: RunParameters,
        next_batch: Callable[[], Batch],
        stop: Callable[[Status, str], NoReturn],
    ) -> None:
        self._run, self._next_batch, self._stop = run, next_batch, stop
        self._examples: list[tuple[Point, int]] = []
        self._batches: list[array[int]] = []
        self._received = 0
        self._waiting: list[tuple[Point, int]] = []
        self._lock = threading.Lock()

    @property
    def draws(self) -> int:
        return self._received - len(self._waiting)

    def drawn(self) -> list[tuple[Point, int]]:
        """The distinct examples that the learner was given."""
        numbers = itertools.islice(itertools.chain(*self._batches), self.draws)
        return [self._examples[each] for each in dict.fromkeys(numbers)]

    def oracle(self) -> Callable[[], tuple[Point, int]]:
        take = self._waiting.pop

        def ex() -> tuple[Point, int]:
            while True:
                try:
                    return take()
                except IndexError:
                    pass
                self._refill()

        return ex

    def sample(self, m: float) -> tuple[Any, Any]:
        """A sample of m examples, as the arrays X and y."""
        import numpy

        if m > (most := self._run.most_draws):
            self._stop("draws", f"its sample would have more than {most:,} examples")
        while self._received < m:
            self._next()
        self._received = int(m)
        rows = numpy.concatenate([numpy.zeros(0, numpy.int64), *self._batches])[: int(m)]
        points = numpy.array([point for point, _ in self._examples]).reshape(-1, self._run.n)
        return points[rows], numpy.array([label for _, label in self._examples], numpy.int64)[rows]

    def _next(self) -> "array[int]":
        new, code, data = self._next_batch()
        numbers = array(code, data)
        self._examples += new
        self._batches.append(numbers)
        self._received += len(numbers)
        return numbers

    def _refill(self) -> None:
        with self._lock:
            if self._waiting:
                return
            if self._received >= (most := self._run.most_draws):
                self._stop("draws", f"it asked for more than {most:,} examples")
            numbers = self._next()
            examples = self._examples
            if len(examples) == 1:  # The longest runs draw only one point.
                self._waiting += examples * len(numbers)
            else:
                self._waiting += [examples[each] for each in numbers[::-1]]
