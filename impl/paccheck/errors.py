"""Bad input, which the command reports in one message and with exit status 2."""

import contextlib
import sys
from collections.abc import Iterator


class InputError(ValueError):
    """Something that the user can put right. The message names the cause."""


class CannotRunError(InputError):
    """We could not load a learner, call it or read its result. That is no verdict on it."""


class KilledError(CannotRunError):
    """Something outside ended the process that ran a learner, so another try may succeed."""


def shortened(text: str, most: int) -> str:
    """The text, or its first `most` characters and an ellipsis."""
    return text if len(text) <= most else f"{text[:most]}…"


def quoted(text: object) -> str:
    """A user's text, cut to a length that suits a message."""
    return f'"{shortened(str(text), 40)}"'


def first_few(texts: list[str], most: int = 4) -> str:
    """The first few of a user's texts, quoted, for a message."""
    return ", ".join(map(quoted, texts[:most])) + ", …" * (len(texts) > most)


def printable(text: str) -> str:
    """A user's text on one line, with its control characters spelled out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


@contextlib.contextmanager
def naming(subject: object) -> Iterator[None]:
    """Put a name, such as a file's, in front of any `InputError` that the block raises."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None


@contextlib.contextmanager
def running(what: str) -> Iterator[None]:
    """Run code that may be the user's own: it prints to standard error, and its crash is theirs."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as failure:
        raise InputError(f"{what} raised {type(failure).__name__}: {failure}") from failure
