"""`pacspec bound`: how many examples are enough."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from paccheck.cli.bound_claim import judge_claim
from paccheck.cli.options import CLASS, Json, Plot
from paccheck.cli.output import show
from paccheck.errors import InputError, quoted, running
from paccheck.text.numerals import read_count, read_fraction, read_probability

if TYPE_CHECKING:
    from paccheck.cli.bound_settings import Setting, Subject
    from paclearn import Problem

LARGEST_N = 10**12


def bound(
    *,
    class_name: Annotated[str | None, CLASS] = None,
    n: Annotated[
        str | None, typer.Option("-n", metavar="N", help="Take the class with N variables.")
    ] = None,
    hypotheses: Annotated[
        str | None, typer.Option(metavar="H", help="Take any class of H hypotheses.")
    ] = None,
    dimension: Annotated[
        str | None,
        typer.Option(
            "--dimension", "--vc-dimension", metavar="D", help="Take any class of VC dimension D."
        ),
    ] = None,
    sides: Annotated[
        str | None,
        typer.Option(metavar="K", help="Take shapes with K sides, each of fixed direction."),
    ] = None,
    eta: Annotated[
        str | None,
        typer.Option("--eta", metavar="ETA", help="Labels are flipped with at most this chance."),
    ] = None,
    agnostic: Annotated[
        bool, typer.Option("--agnostic", help="Labels are arbitrary, and ε is the excess error.")
    ] = False,
    epsilon: Annotated[
        str | None,
        typer.Option("--epsilon", metavar="E", help="Allow this much error, such as 0.1."),
    ] = None,
    delta: Annotated[
        str | None,
        typer.Option(
            "--delta", metavar="D", help="Allow this chance of failure, such as 0.05 or 1/20."
        ),
    ] = None,
    claim: Annotated[
        str | None,
        typer.Option(metavar="FORMULA", help="Judge a sample size written in n, eps and delta."),
    ] = None,
    plot: Plot = None,
    as_json: Json = False,
) -> int:
    """Print how many examples are enough for error ≤ ε with probability ≥ 1 − δ."""
    if claim is not None:
        others = n, hypotheses, dimension, sides, eta, epsilon, delta
        if class_name is None or agnostic or any(each is not None for each in others):
            raise InputError("--claim goes with --class alone: it is judged for all n, ε and δ")
        if plot is not None:
            raise InputError("--plot needs --epsilon and --delta, so it does not go with --claim")
        return judge_claim(claim, class_name, as_json=as_json)
    if epsilon is None or delta is None:
        missing = "--epsilon" if epsilon is None else "--delta"
        raise InputError(f"Missing option '{missing}'.")
    accuracy, risk = read_probability("epsilon", epsilon), read_probability("delta", delta)

    if sum(each is not None for each in (class_name, hypotheses, dimension, sides)) != 1:
        raise InputError("give exactly one of --class, --hypotheses, --dimension and --sides")
    if n is not None and class_name is None:
        raise InputError("-n goes with --class; a count or a dimension is already the whole of it")

    from paccheck.cli import bound_settings
    from paccheck.problems import find_problem

    setting = _setting(eta, agnostic=agnostic)
    if plot is not None:
        if setting != bound_settings.REALISABLE or (class_name is None and hypotheses is None):
            raise InputError(
                "--plot goes with --class or --hypotheses, without --eta or --agnostic"
            )

        from paccheck.pictures import check_destination, curves, save

        check_destination(plot)

    if class_name is not None:
        problem = find_problem(class_name)
        with running("the bound"):
            subject = bound_settings.of_class(problem, _variables(problem, n), setting)
    elif hypotheses is not None:
        count = read_count("--hypotheses", hypotheses)
        subject = bound_settings.of_count(count, setting)
    elif dimension is not None:
        subject = bound_settings.of_dimension(read_count("--dimension", dimension), setting)
    elif sides is not None:
        subject = bound_settings.of_sides(read_count("--sides", sides), setting)

    with running("the bound"):
        lines, facts = _report(subject, setting, accuracy, risk)
    if plot is not None:
        with running("the picture"):
            if class_name is None:
                figure = curves.occam_curve(count, accuracy, risk)
            else:
                figure = curves.failure_curve(problem, subject.n, accuracy, risk)
        save(figure, plot)
        lines.append(("picture", str(plot)))
    headline = f"enough for {setting.goal} ≤ {epsilon} with probability ≥ 1 − {delta}"
    show(headline, lines, facts, as_json=as_json)
    return 0


def _setting(eta: str | None, *, agnostic: bool) -> "Setting":
    from paccheck.cli.bound_settings import AGNOSTIC, REALISABLE, noisy

    if eta is None:
        return AGNOSTIC if agnostic else REALISABLE
    if agnostic:
        raise InputError("give at most one of --eta and --agnostic: they are different settings")
    if (rate := read_fraction(eta)) is None or not 0 <= 2 * rate < 1:
        raise InputError(f"--eta must be a number, at least 0 and below 1/2, not {quoted(eta)}")
    return noisy(rate, eta)


def _report(
    subject: "Subject", setting: "Setting", epsilon: Fraction, delta: Fraction
) -> tuple[list[tuple[str, str]], dict[str, object]]:
    """The labelled lines and the JSON. All these bounds are for one learner in one setting."""
    from pacspec import lower_bound
    from pacspec.binomial_bounds import BinomialBound

    bounds, told, notes = subject.bounds, (subject.n, epsilon, delta), list(subject.notes)
    sizes = {each.name: each.sample_size(*told) for each in bounds}
    best = min(bounds, key=lambda each: (bool(each.caveat), sizes[each.name]))
    lines = [("for", subject.learner), ("setting", setting.labels)]
    lines += [(each.name, f"{sizes[each.name]} examples ({each.backing})") for each in bounds]
    lines += [("best", best.name)] * (len(bounds) > 1)
    notes += [
        f"{each.name} is enough, but may not be the least m with P[Bin(m, ε) < k] ≤ δ"
        for each in bounds
        if isinstance(each, BinomialBound) and not each.is_least(*told)
    ]
    needed = None
    if subject.dimension and (lower := lower_bound(subject.dimension, epsilon, delta)):
        caveat = subject.lower_caveat
        backing = "; ".join(filter(None, [f"claim {lower.claim}", caveat]))
        who = "every learner that is not told size(c)"
        count = f"{lower.size} example{'s' * (lower.size != 1)}"
        lines.append(("lower bound", f"{who} needs {count} in the worst case ({backing})"))
        needed = {"size": lower.size, "claim": lower.claim, "caveat": caveat or None}
    return [*lines, *(("note", note) for note in notes)], {
        "bounds": sizes,
        "claims": {each.name: each.claim for each in bounds},
        "caveats": {each.name: each.caveat for each in bounds if each.caveat},
        "best": best.name,
        "setting": setting.name,
        "learner": subject.learner,
        "lower_bound": needed,
        "notes": notes,
    }


def _variables(problem: "Problem", text: str | None) -> int:
    fixed = problem.concepts.dimension
    if text is None:
        if fixed is None:
            raise InputError(f"{problem.name} needs -n, the number of variables")
        return fixed
    n = read_count("-n", text)
    if n > LARGEST_N:
        raise InputError(f"-n is past the limit of {LARGEST_N:,}")
    if fixed not in (None, n):
        raise InputError(f"{problem.name} has only n = {fixed}, so leave out -n {n}")
    return n
