"""`pacspec size`: the least size of a formula's function in a representation scheme."""

import sys
from typing import Annotated

import typer

from paccheck.cli.options import Json
from paccheck.cli.output import show, show_error
from paccheck.errors import InputError, quoted
from paccheck.text.numerals import read_count

_EXAMPLE = "'x1 & ~x2 | x3 ^ x4'"
_SCHEME = typer.Option(
    "--scheme",
    metavar="S",
    help="Use this scheme: truth-table, dnf, cnf, circuit, decision-tree, threshold-network, "
    "conjunction-bits or 3-term-dnf-bits.",
)
_MEASURE = typer.Option(
    metavar="M",
    help="Count terms or literals for dnf, clauses or literals for cnf, and leaves or depth "
    "for decision-tree. The first is the default.",
)
_N = typer.Option(
    "-n", metavar="N", help="Use N variables. By default, the formula's last one sets N."
)


def size(
    text: Annotated[
        str, typer.Argument(metavar="FORMULA", help=f"Write the function as in {_EXAMPLE}.")
    ],
    *,
    scheme_name: Annotated[str, _SCHEME],
    measure: Annotated[str | None, _MEASURE] = None,
    n: Annotated[str | None, _N] = None,
    as_json: Json = False,
) -> int:
    """Find the smallest way to write a Boolean function in a representation scheme."""
    from pacspec import Formula
    from pacspec.schemes.catalogue import BOOLEAN

    schemes = {each.name: each for each in BOOLEAN}
    if (scheme := schemes.get(scheme_name.lower())) is None:
        raise InputError(f"{quoted(scheme_name)} is no scheme for formulas: {', '.join(schemes)}")
    units = [each.unit for each in scheme.measures]
    if (unit := units[0] if measure is None else measure.lower()) not in units:
        raise InputError(f"{scheme.name} is measured in {' or '.join(units)}, not {quoted(unit)}")
    try:
        formula = Formula(text)
    except ValueError as error:
        cause, *pointer = str(error).split("\n")
        show_error(f"cannot read the formula (write it as in {_EXAMPLE}): {cause}", as_json=as_json)
        print(*pointer, sep="\n", file=sys.stderr)
        return 2
    last = max(formula.variables, default=0) + 1
    if (dimension := last if n is None else read_count("-n", n)) < last:
        raise InputError(f"the formula names x{last}, so -n must be at least {last}")
    try:
        found = scheme.minimise(formula, dimension, measure=unit)
    except ValueError as error:
        raise InputError(f"cannot write the formula in the scheme {scheme.name}: {error}") from None
    verdict = "the minimum" if found.exact else "an upper bound; the minimum is past the limits"
    show(
        f"size {'' if found.exact else 'at most '}{found.size} ({verdict})",
        [
            ("scheme", f"{scheme.name}, in {unit}, n = {dimension}"),
            ("written", found.representation),
        ],
        {
            "size": found.size,
            "representation": found.representation,
            "exact": found.exact,
            "scheme": scheme.name,
            "measure": unit,
            "n": dimension,
        },
        as_json=as_json,
    )
    return 0
