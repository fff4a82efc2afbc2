"""The elements of MathML Core, and lines that can break.

A browser never breaks a `math` element. So markup is built with marks for the places where a line
may break and for words, and `finished` makes an element of each piece between them.
"""

import html
import re

BREAK, _WORDS, _END_OF_WORDS = "\ue000", "\ue001", "\ue002"

SHORTEST_PIECE = 9
"""A line never breaks after fewer characters of mathematics, so that n ≥ 1 stays together."""

LONGEST_TALL_BRACKET = 26
"""Brackets grow around a fraction, but cannot then break. This many characters fit a phone."""


def escaped(text: str) -> str:
    """Text that stays text, even if it holds one of our marks."""
    return re.sub("[\ue000-\ue002]", lambda mark: f"&#{ord(mark[0])};", html.escape(text))


def linked(text: str, anchor: str | None) -> str:
    shown = escaped(text)
    return f'<a href="definitions.html#{anchor}">{shown}</a>' if anchor else shown


def words(markup: str) -> str:
    """HTML among the mathematics."""
    return _WORDS + markup + _END_OF_WORDS


def token(tag: str, text: str, anchor: str | None = None) -> str:
    return f"<{tag}>{linked(text, anchor)}</{tag}>"


def sign(text: str) -> str:
    """An operator after which a line may break."""
    return token("mo", text) + BREAK


def element(tag: str, *children: str, attributes: str = "") -> str:
    """An element in which no line breaks, such as a fraction."""
    return f"<{tag}{attributes}>{''.join(map(row, children))}</{tag}>"


def row(markup: str) -> str:
    """The markup as one element."""
    markup = markup.replace(BREAK, "")
    markup = re.sub(f"{_WORDS} ?(.*?) ?{_END_OF_WORDS}", "<mtext>\xa0\\1\xa0</mtext>", markup)
    is_token = re.fullmatch(r"<(mi|mn|mo|mtext)>([^<]|</?a\b)*</\1>", markup)
    return markup if is_token else f"<mrow>{markup}</mrow>"


def is_tall(markup: str) -> bool:
    return "<mfrac>" in markup or "<munder>" in markup


def bracketed(markup: str, brackets: str = "()") -> str:
    left, right = brackets[0], brackets[1]
    if is_tall(markup) and length(markup) <= LONGEST_TALL_BRACKET and _WORDS not in markup:
        return row(token("mo", left) + markup + token("mo", right))
    return token("mtext", left) + markup + token("mtext", right)


def length(markup: str) -> int:
    return len(re.sub("<[^>]*>|[\ue000-\ue002]", "", markup))


def finished(markup: str) -> str:
    """HTML, with a `math` element for each piece of mathematics."""
    pieces = re.split(f"{_WORDS}(.*?){_END_OF_WORDS}", markup, flags=re.DOTALL)
    pieces[::2] = map(_math, pieces[::2])
    return "".join(pieces)


def with_punctuation(markup: str) -> str:
    """Finished HTML in which no line begins with a comma."""
    return re.sub(r"</math>([,.:])", r"<mtext>\1</mtext></math>", markup)


def _math(markup: str) -> str:
    pieces = [""]
    for each in markup.split(BREAK):
        if length(pieces[-1]) >= SHORTEST_PIECE:
            pieces.append("")
        pieces[-1] += each
    return "".join(f"<math>{each}</math>" for each in pieces if each)
