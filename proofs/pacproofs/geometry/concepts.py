"""That a Python concept, built from a shape's parameters, is the formal one."""

from pacproofs.framework.theorems import define_from
from pacproofs.geometry.tight_fits import Shape
from pacproofs.programs.verification import Verification
from pacspec.logic import Theorem, implies, prove
from pacspec.logic.origins import described
from pacspec.logic.python import Translation
from pacspec.logic.python.learners import Points
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Value
from pacspec.logic.vocabulary import n, x


def labels_as(shape: Shape, points: Points, kind: type, *arguments: Value) -> Theorem:
    """`kind(*arguments)(x)` returns, and says whether x lies in the shape's concept."""
    run = Translation(inputs := [n, *shape.parameters, x])
    answer = run.truth(run.call(run.call(known(kind), *arguments), points.point(x)))
    scope, given = run.finish(), n >= 1
    accepts = define_from(run, f"{kind.__name__}_accepts", inputs, answer)
    described(
        accepts,
        f"The Python concept `{kind.__name__}`, built from the given parameters, labels the"
        " point x with 1.",
    )
    returns = define_from(run, f"{kind.__name__}_returns", inputs, scope.is_safe)
    described(
        returns,
        f"Building the Python concept `{kind.__name__}` from the given parameters, and calling"
        " it at the point x, returns without an exception.",
    )
    verification = Verification(run, given)
    is_safe = verification.is_safe(scope)
    agree = verification.prove(
        answer == shape.concept(x), *shape.facts(), words=f"a {kind.__name__} is the formal one"
    )
    goal = implies(given, returns(*inputs) & (accepts(*inputs) == shape.concept(x)))
    return prove(goal, is_safe, agree, accepts.definition, returns.definition)
