"""What the pictures share: a 16:9 page measured in inches, colours, text that fits, and saving."""

import contextlib
import functools
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font, LoadFlags

from paccheck.errors import InputError

WIDTH, HEIGHT, MARGIN = 12.8, 7.2, 0.5
"""In inches."""

# Okabe and Ito's colours, which stay apart under colour blindness.
BLUE, SKY, ORANGE, RED, GREEN = "#0072B2", "#56B4E9", "#E69F00", "#D55E00", "#009E73"
PURPLE = "#CC79A7"
INK, GREY, PALE = "#1A1A1A", "#666666", "#E4E4E4"

_STYLE = {
    "font.size": 15,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.labelsize": 16,
    "axes.titlesize": 16,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "pacspec",
    "pdf.fonttype": 42,  # TrueType, so that the text can be searched.
}

_UNDATED: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
"""For each format, the metadata that keeps the date out of the file."""


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Use our matplotlib settings. The user's might turn on TeX, which reads names as code."""
    with matplotlib.style.context(["default", _STYLE]):
        yield


class Slide(Figure):
    """A figure that needs no pyplot to show in a notebook."""

    def _repr_png_(self) -> bytes:
        drawn = io.BytesIO()
        with styled():
            self.savefig(drawn, format="png", dpi=75)
        return drawn.getvalue()


def check_destination(path: Path | str) -> None:
    """Refuse a path that no picture could be saved to, so that no work is spent on it."""
    path = Path(path)
    if path.suffix.lower() not in _UNDATED:
        raise InputError(f"a picture is saved as .png, .svg or .pdf, and {path} is none of them")
    try:
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"a picture needs a file in a folder that exists, not {path}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"cannot write {path}: permission denied")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def save(figure: Figure, path: Path | str) -> None:
    """Store a figure in the format of the path's suffix. The same figure gives the same bytes."""
    check_destination(path)
    suffix, drawn = Path(path).suffix.lower(), io.BytesIO()
    with styled():
        figure.savefig(drawn, format=suffix[1:], metadata=_UNDATED[suffix])
    try:
        Path(path).write_bytes(drawn.getvalue())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def slide(title: str, subtitle: str, footnote: str = "") -> Figure:
    """A page with its headings and footnote. From 0.75 to 6 inches up it is free for drawing."""
    figure, room = Slide(figsize=(WIDTH, HEIGHT), dpi=100), WIDTH - 2 * MARGIN
    # The title is bold, and so about 1.17 times as wide as `width_of` measures.
    size = max(15.0, min(24.0, 24 * room / (1.17 * width_of(title, 24))))
    write(figure, MARGIN, 6.95, wrapped(title, room / 1.16, size), size=size, weight="bold")
    write(figure, MARGIN, 6.48, wrapped(subtitle, room, 16), size=16)
    write(figure, MARGIN, 0.14, wrapped(footnote, room, 12, 2), size=12, color=GREY, va="bottom")
    return figure


def panel(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    """Add axes to the page. All four lengths are in inches."""
    return figure.add_axes((left / WIDTH, bottom / HEIGHT, width / WIDTH, height / HEIGHT))


def write(figure: Figure, left: float, top: float, text: str, **style: Any) -> None:
    figure.text(left / WIDTH, top / HEIGHT, text, **{"va": "top", **style})


def key(figure: Figure, left: float, top: float, entries: Sequence[Artist], **style: Any) -> None:
    """Add a legend, whose top left corner is given in inches."""
    corner = (left / WIDTH, top / HEIGHT)
    style = {"labelspacing": 0.8, "borderaxespad": 0, "borderpad": 0, **style}
    figure.legend(handles=entries, loc="upper left", bbox_to_anchor=corner, **style)


def wrapped(text: str, inches: float, size: float, lines: int = 1) -> str:
    """Wrap text to at most `lines` lines of that width, ending in an ellipsis if it is cut.

    A character that the font lacks is written as its escape.
    """
    rest = "".join(each if _advance(each) else ascii(each)[1:-1] for each in text[:2000])
    done: list[str] = []
    while width_of(rest, size) > inches and len(done) < lines:
        end, used = 0, width_of("…", size)
        while (used := used + width_of(rest[end], size)) <= inches:
            end += 1
        if len(done) == lines - 1:
            return "\n".join([*done, f"{rest[:end].rstrip()}…"])
        end = rest.rfind(" ", 1, end + 1) if " " in rest[1 : end + 1] else end
        done.append(rest[:end])
        rest = rest[end:].lstrip()
    return "\n".join([*done, rest])


def width_of(text: str, size: float) -> float:
    """The width in inches of one line of text at this font size."""
    return sum(map(_advance, text)) * size / 72


@functools.cache
def _advance(character: str) -> float:
    """A character's width in ems, or 0 if the font cannot print it."""
    if not character.isprintable() or not _font().get_char_index(ord(character)):
        return 0
    glyph = _font().load_char(ord(character), flags=LoadFlags.NO_HINTING)
    return 1.02 * max(glyph.linearHoriAdvance / 65536 / 100, 0.01)


@functools.cache
def _font() -> FT2Font:
    font = FT2Font(findfont(FontProperties(family=["DejaVu Sans"], weight="normal")))
    font.set_size(100, 72)
    return font
