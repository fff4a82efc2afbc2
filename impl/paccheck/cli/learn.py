"""`pacspec learn`: fit a table, and say what its rows guarantee."""

from decimal import ROUND_CEILING, Context, Decimal
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paccheck.cli.options import CLASS, Delta, Json, Plot
from paccheck.cli.output import show
from paccheck.errors import running
from paccheck.text.numerals import read_probability

if TYPE_CHECKING:
    from paccheck.data.tables import Sample
    from paclearn import Problem


class Missing(StrEnum):
    DROP = "drop"
    VALUE = "value"


def learn(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="Learn from this text, ARFF or xlsx table.")
    ],
    *,
    class_name: Annotated[str, CLASS],
    delta: Delta = "0.05",
    predict: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Predict the labels of this table, which has the other columns."
        ),
    ] = None,
    label: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="Take the label from this column (a name or a number), and not the last.",
        ),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Leave this column out. It may be repeated."),
    ] = None,
    positive: Annotated[
        str | None, typer.Option(metavar="VALUE", help="Read this label as 1, and all others as 0.")
    ] = None,
    missing: Annotated[
        Missing | None, typer.Option(help="Drop rows with a missing cell, or read it as a value.")
    ] = None,
    categories: Annotated[
        bool, typer.Option("--categories", help="Read numbers other than 0 and 1 as text.")
    ] = False,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="Say whether DATA has a header.")
    ] = None,
    predict_header: Annotated[
        bool | None,
        typer.Option(
            "--predict-header/--no-predict-header",
            help="Say whether the table for --predict has a header.",
        ),
    ] = None,
    plot: Plot = None,
    as_json: Json = False,
) -> int:
    """Learn a hypothesis from a table, and print the error that its rows guarantee."""
    risk = read_probability("delta", delta)

    if plot:
        from paccheck import pictures

        pictures.check_destination(plot)

    from paccheck.data.describing import describe, shorten
    from paccheck.data.fitting import Conflict, best_rate, fit_table, predictions_for
    from paccheck.data.tables import Options, read_points, read_sample
    from paccheck.problems import find_problem

    problem = find_problem(class_name)
    options = Options(
        header=header,
        label=label,
        ignore=ignore or (),
        positive=positive,
        missing=missing.value if missing else None,
        categories=categories,
    )
    with running(f"learning {problem.name}"):
        sample = read_sample(data, problem.concepts, options)
        points, notes = (
            read_points(predict, sample, header=predict_header) if predict else (None, [])
        )
        result = fit_table(problem, sample)
        if not isinstance(result, Conflict):
            hypothesis = shorten(result, sample.features)
            text = describe(hypothesis, sample.features)
            predictions = predictions_for(problem, hypothesis, points) if points else []
            rate = best_rate(problem, sample.n, len(sample.rows), risk)
        if plot:
            fitted, conflict = (
                (None, result.indices) if isinstance(result, Conflict) else (result, None)
            )
            names, table = [feature.holds for feature in sample.features], sample.points.rounded()
            figure = pictures.learnt(
                problem, table, sample.labels, fitted, names, conflict=conflict
            )
            pictures.save(figure, plot)

    notes = [*sample.notes, *notes]
    facts: dict[str, object] = {"class": problem.name, "rows": len(sample.rows), "n": sample.n}
    facts["label"] = sample.roles.names[sample.roles.label]
    details = [("rows", f"{len(sample.rows)}, with n = {sample.n}")]
    if isinstance(result, Conflict):
        rows = sample.rows[result.indices].tolist()
        headline = f"no concept of {problem.name} fits {data}"
        facts["conflict"] = rows
        details += [
            ("conflict", f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}"),
            ("", f"without any one of these, a concept of {problem.hypotheses.name} fits the rest"),
        ]
    else:
        headline = f"hypothesis: {text}"
        epsilon, bound = rate or (None, None)
        conditions = _conditions(problem, sample)
        facts |= {"hypothesis": text, "epsilon": epsilon, "bound": bound and bound.name}
        facts |= {"claim": bound and bound.claim, "delta": delta, "conditions": conditions}
        facts["caveat"] = (bound and bound.caveat) or None
        if epsilon is None or bound is None:
            details.append(("guarantee", f"none: so few rows guarantee nothing at δ = {delta}"))
        else:
            shown = Context(prec=4, rounding=ROUND_CEILING).plus(Decimal(epsilon))
            scope = " on rows with no missing value," * bool(sample.dropped)
            details += [
                ("guarantee", f"error ≤ {shown}{scope} with probability ≥ 1 − {delta}"),
                ("bound", f"{bound.name} ({bound.backing})"),
                *(("provided", condition) for condition in conditions),
            ]
        if predict:
            facts["predictions"] = predictions
            details.append(("predictions", " ".join(map(str, predictions))))
    details.append(("label", f"{sample.roles.subject(sample.roles.label)}; {sample.label_values}"))
    if problem.hypotheses.name != problem.name:
        improper = (
            f"{problem.name} is learnt using {problem.hypotheses.name.upper()}: where that fits, "
            f"it does not follow that a concept of {problem.name} does"
        )
        notes.insert(0, improper)
    details += [("note", note) for note in notes]
    facts |= {"hypothesis_class": problem.hypotheses.name, "notes": notes}
    show(headline, details, facts, as_json=as_json)
    return int(isinstance(result, Conflict))


def _conditions(problem: "Problem", sample: "Sample") -> list[str]:
    conditions = [
        "the rows are independent draws from the distribution that the error is measured on",
        f"one concept of {problem.name} labels them all, without noise",
    ]
    if sample.dropped:
        conditions.append("the error is measured only on rows with no missing value")
    if any(feature.is_one_of_many for feature in sample.features):
        conditions.append("each text column can take only the values seen, since those give n")
    return conditions
