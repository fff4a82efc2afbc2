"""One value in a student's answers: TOML, or what a student types in its place."""

import json
import re
import tomllib
from decimal import Decimal
from typing import Any

from paccheck.errors import InputError

DEEPEST = 20
"""Levels of brackets and dotted keys. TOML's parser recurses at each."""

TOO_DEEP = f"it is nested past the limit of {DEEPEST} levels"

# A long string that was left open must not be closed by the quotes that open a later answer.
_LATER = r"""(?!\n[^\n=:]{1,80}[=:][ \t]*(?:"{3}|'{3}))"""
_TOKEN = re.compile(
    rf"""["“”]{{3}}\n?(?P<long>(?:{_LATER}(?!["“”]{{3}}(?!"))(?:\\[\\"]|.))*+)["“”]{{3}}
    | '''\n?(?P<long_literal>(?:{_LATER}(?!'''(?!')).)*+)'''
    | (?P<open>["“”]{{3}}|''')
    | "(?P<short>(?:\\[^\n]|[^"\n])*+)"
    | '(?P<literal>[^'\n]*+)'
    | ["“”„](?P<curly>[^"“”\n]*+)["“”]
    | ['‘’](?P<curly_literal>[^'‘’\n]*+)['‘’]
    | (?P<comment>\#[^\n]*+)
    | (?P<bare>[^]["'“”„‘’{{}}\#\n,=.]++|[][{{}}\n,=.])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"""\\(?:["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*+\n\s*+|[bfrt](?![A-Za-z])
    |n(?!eg|eq?\b|ot|u\b|abla|icefrac|[lg]eq|ewline|mid|olimits|onumber))""",
    re.VERBOSE,
)
_LATEX_LINE_BREAK = re.compile(r"\\\\(?![A-Za-z]{2}|[{}])")
_MATHEMATICS = re.compile(r"[(\\±/⟨]|\be_?[\d₁-₉ᵢ]|\be_|(?<![\d.])0[01]|\A\{[^=]*\Z")
"""What shows that brackets hold a set or a formula, and not a mistyped list or table."""
_QUOTES = "\"'“”„‘’"


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, with `Decimal` for floats. Raises `ValueError`, also for too long a number."""
    try:
        table = tomllib.loads(text, parse_float=Decimal)
        repr(table)  # Python limits the length of an integer in decimal, but not in hexadecimal.
    except ArithmeticError:
        raise ValueError("a number has too large an exponent") from None
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    return table


def read_value(text: str, start: int) -> tuple[Any, int]:
    """The value that begins at `start`, and where its last line ends."""
    line = _line(text, start)
    if line.startswith((*_QUOTES, "[", "{")):
        source, end = _delimited(text, start)
        rest = _line(text, end)
        if not rest.partition("#")[0].strip().strip(",;"):
            try:
                return _parsed(source), end + len(rest)
            except ValueError as failure:
                written = re.sub("#.*", "", text[start:end])
                if _MATHEMATICS.search(written) and not set(written) & set(_QUOTES):
                    return written, end + len(rest)
                cause = str(failure).partition(" (at ")[0]
                raise InputError(f"it is not a list or table in TOML ({cause})") from None
        if line[0] in _QUOTES or end > start + len(line) or rest.lstrip()[0] in ",]}":
            raise InputError("more follows its closing quote or bracket")
    bare = line.partition("#")[0].strip()
    if bare.endswith(('"', "”")) and sum(map(bare.count, '"“”')) == 1:
        raise InputError("its opening quote is missing")
    try:
        return bare if bare.startswith(("[", "{")) else _parsed(bare), start + len(line)
    except ValueError:
        return bare, start + len(line)


def _line(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start : end if end >= 0 else None]


def _parsed(source: str) -> Any:
    return read_toml(f"value = {source}")["value"]


def _delimited(text: str, at: int) -> tuple[str, int]:
    """A string, list or table, written again as strict TOML, and where it ends."""
    pieces: list[str] = []
    brackets: list[tuple[str, int]] = []
    depth = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token or not token.lastgroup or token.lastgroup == "open":
            raise InputError("a quote is not closed")
        kind, piece, at = token.lastgroup, token[token.lastgroup], token.end()
        if kind == "comment":
            continue
        if kind != "bare":
            string = piece if kind.endswith("literal") else _without_escapes(piece)
            piece = json.dumps(string, ensure_ascii=False)
        elif piece in ("[", "{", "."):
            # A dot in a key nests too. One in a number is forgotten at the next comma.
            if (depth := depth + 1) > DEEPEST:
                raise InputError(TOO_DEEP)
            if piece != ".":
                brackets.append((piece, depth))
        elif piece in ("]", "}"):
            depth = brackets.pop()[1] - 1
        elif piece == ",":
            depth = brackets[-1][1]
        elif piece == "=" and brackets[-1][0] == "[":
            break
        if kind == "bare" and piece == "}":
            while pieces[-1].strip() in ("", ","):
                pieces.pop()
        pieces.append(" " if piece == "\n" else piece)
        if not brackets:
            return "".join(pieces), at
    raise InputError("a bracket is not closed")


def _without_escapes(string: str) -> str:
    """If a backslash starts no TOML escape, the string is LaTeX, where two of them end a line."""
    if "\\" not in _ESCAPE.sub("", string):
        return _ESCAPE.sub(_unescaped, string)
    return "\\\\".join(_ESCAPE.sub(_unescaped, each) for each in _LATEX_LINE_BREAK.split(string))


def _unescaped(escape: re.Match[str]) -> str:
    try:
        return str(_parsed(f'"""{escape[0]}"""'))
    except ValueError:
        return escape[0]
