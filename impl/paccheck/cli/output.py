"""All that the commands print. Users' text is in it, so nothing is markup or a terminal escape."""

import json
import sys
from collections.abc import Iterable, Mapping

from paccheck.errors import printable
from paccheck.progress import write_line


def show(
    headline: str, details: Iterable[tuple[str, str]], data: Mapping[str, object], *, as_json: bool
) -> None:
    """Print a result: `data` as JSON, or else a headline over labelled lines."""
    if as_json:
        print(json.dumps(data))
        return
    print(printable(headline))
    for label, text in details:
        print(printable(f"  {label:<12} {text}"))


def show_error(message: str, *, as_json: bool) -> None:
    """Print one line on standard error. A script that asked for JSON still gets an object."""
    print(f"pacspec: {printable(message)}", file=sys.stderr)
    if as_json:
        print(json.dumps({"error": message}))


def show_progress(line: str) -> None:
    write_line(printable(line))
