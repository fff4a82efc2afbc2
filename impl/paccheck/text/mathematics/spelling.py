"""LaTeX and Unicode, rewritten as plain text with the same meaning.

No library does this safely. sympy's LaTeX parsers return wrong results with no error (sympy issues
26366 and 30486), and read neither plain text nor words. pylatexenc's conversion to text loses the
grouping of a fraction, and drops commands that it does not know. Here such a command keeps its
backslash, so no formula that holds one can be read.
"""

import re
import unicodedata

from paccheck.errors import InputError
from paccheck.text.mathematics.letters import GREEK

OPENING, CLOSING = "([{⌈⌊⟨", ")]}⌉⌋⟩"
HIDDEN = "\0"
"""What stands for each character between brackets in an `outline`."""

MOST_DEPTH = 16
"""Brackets around any one character. The readers recurse at each."""

_DECORATIONS = (
    r"text(?:rm|bf|it|sf|tt|normal)?|math(?:rm|bf|it|sf|tt|cal|scr|bb|frak)|operatorname\*?"
    r"|mbox|emph|boldsymbol|bm|vec|underline"
)
_COMMANDS = {
    " ": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr displaystyle "
    "textstyle limits nolimits quad qquad rm bf it cal mathcal mathbf mathbb middle nonumber",
    "\n": "newline",
    "*": "cdot times ast",
    "/": "div",
    "≥": "ge geq geqslant geqq",
    "≤": "le leq leqslant leqq",
    ">": "gt",
    "<": "lt",
    "≠": "ne neq",
    "≈": "approx simeq sim approxeq cong",
    "=": "coloneqq triangleq equiv",
    "⇒": "Rightarrow Longrightarrow implies to rightarrow longrightarrow therefore iff "
    "Leftrightarrow",
    "|": "vert lvert rvert mid",
    "…": "ldots dots cdots dotsc",
    "frac": "frac dfrac tfrac cfrac nicefrac",
    "binom": "binom dbinom tbinom",
    " in ": "in subset subseteq",
    " for all ": "forall",
    " because ": "because",
    **dict(zip("⌈⌉⌊⌋⟨⟩", ["lceil", "rceil", "lfloor", "rfloor", "langle", "rangle"], strict=True)),
    **dict(zip("{}[]", ["lbrace", "rbrace", "lbrack", "rbrack"], strict=True)),
    **dict(zip("±∓∞∪ℓ⊤", ["pm", "mp", "infty", "cup", "ell", "top"], strict=True)),
    **{
        f" {name} ": name
        for name in ["ln", "log", "lg", "exp", "max", "min", "sqrt", "sum", "boxed"]
    },
}
_MEANINGS = {name: meaning for meaning, names in _COMMANDS.items() for name in names.split()}
_MEANINGS |= GREEK | {name.title(): letter.upper() for name, letter in GREEK.items()}

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_SIGNS = str.maketrans(
    dict(zip("−–‐‑⁄∕÷×·⋅∙•∗⩾≧⩽≦≃≅∼→⟹⟶∴∣ɛє’", "----///******≥≥≤≤≈≈≈⇒⇒⇒⇒|εε'", strict=True))
    | {
        "√": " sqrt ",
        "∑": " sum ",
        "⊂": " in ",
        "⊆": " in ",
        "\u200b": "",
        "\ufeff": "",
        "\u20d7": "",
        HIDDEN: "\ufffd",
    }
)
_BEFORE_COMMANDS = [
    (r"\\\\(?=[A-Za-z]{2}|[{}])", r"\\"),
    (r"\\begin\{[pb]matrix\}(.*?)\\end\{[pb]matrix\}", lambda x: _vector(x[1])),
    (r"\\(?:begin|end)\{(?:align|equation|gather|eqnarray|split)(?:ed)?\*?\}|\\\\", "\n"),
    (r"(?<=\d)(?:\\[,; ]|\{,\}|,\\!)(?=\d{3}(?!\d))", ""),
    (r"\\(?:left|right)\.|\\[,;:!()\[\]]|\\(?=\s)|\\?&|[$`]|\b(?:math|np|numpy)\.(?=[a-z])", " "),
    (r"\\([{}%#_])", r"\1"),
    (r"(?<![\w)}\]*])(?<![\w)}\]] )\*\*(?=\S)([^*\n]+)\*\*(?![\w(])", r"\1"),
    (r"(?<=\bis )\*\*([^*\n]+)\*\*(?![\w(])", r"\1"),
]
_AFTER_COMMANDS = [
    (r"\\(?:wide)?tilde\s*(?:\{\s*O\s*\}|O)|\bO~|~O\b|\b[Ss]oft[- ]O\b|\bO[-_]?tilde", "Õ"),
    (r"\b[Bb]ig[- ]?(?=O|Theta|Omega)", ""),
    (r"(?:∈|\bin\b)(?=\s*[OÕΘΩ]\s*\()", "="),
    (r"\*\*", "^"),
    (r"\.\.\.+", "…"),
    (r"(?<![.\d])(\d+\.\d+)…", r"\1"),
    (r"^\s*\(?[a-c]\)\s(?![-+*/^])", ""),
    (r"=+>(?!\s*$)|-+>", "⇒"),
    (r"^(\s*m?\s*)⇒", r"\1≥"),
    (r">=", "≥"),
    (r"<=", "≤"),
    (r"(?<=\s)!=|=/=", "≠"),
    (r"~=|=~|~", "≈"),
    (r":=|==", "="),
    (r"Σ(?=\s*(?:_|\(?[a-z]\s*=))", " sum "),
    (r"[^\S\n]+", " "),
    (r" ?_ ?", "_"),
    (r"\| ?(\w+(?:_?[{(][^{}()|]*[})])?) ?\|", r"|\1|"),
]


def plain(text: str) -> str:
    """The text with one spelling of each sign, and no LaTeX. Lines and letter case are kept."""
    text = _without_scripts(re.sub(r"[^\S\n]+", " ", text))
    text = re.sub("(?<![0-9])([0-9]++) ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    for pattern, replacement in _BEFORE_COMMANDS:
        text = re.sub(pattern, replacement, text, flags=re.DOTALL)  # type: ignore[call-overload]
    for _ in range(3):  # Decorations nest, as in \mathbf{\mathcal{H}}.
        text = re.sub(rf"(\^\s*)?\\({_DECORATIONS})\s*({_GROUP})", _undecorated, text)
    side = rf"((?:[^{{}}\\]|\\(?!choose|over\b)|{_GROUP})++)"
    text = re.sub(rf"\{{{side}\\choose{side}\}}", r"\\binom{\1}{\2}", text)
    text = re.sub(rf"\{{{side}\\over\b{side}\}}", r"\\frac{\1}{\2}", text)
    text = _with_braced_arguments(text.replace("\\choose", " choose "))
    text = re.sub(r"\\(?:var(?=[a-z]))?([A-Za-z]+)", _command, text)
    for pattern, replacement in _AFTER_COMMANDS:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def outline(text: str) -> str:
    """The text with `HIDDEN` for each character between brackets, so that a search skips them."""
    depth, shown = 0, []
    for each in text:
        depth = max(0, depth - (each in CLOSING))
        shown.append(HIDDEN if depth else each)
        if (depth := depth + (each in OPENING)) > MOST_DEPTH:
            raise InputError(f"the formula is past the limit of {MOST_DEPTH} nested brackets")
    return "".join(shown)


def split_outside_brackets(pattern: str, text: str) -> list[str]:
    """The pieces of the text, with the separator between each two."""
    ends = [end for match in re.finditer(pattern, outline(text), re.I) for end in match.span()]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


def _without_scripts(text: str) -> str:
    """Unicode's own rules would make 102 of 10²."""
    for tag, sign in (("<super>", "^"), ("<sub>", "_")):
        found = "".join(x for x in set(text) if unicodedata.decomposition(x).startswith(tag))
        if found:
            text = re.sub(f"[{found}]+", rf"{sign}{{\g<0>}}", text)
    return text


def _vector(rows: str) -> str:
    return "({})".format(", ".join(re.split(r"&|\\\\|\\(?![A-Za-z,])", rows)))


def _undecorated(match: re.Match[str]) -> str:
    if match[1]:
        return f"^{match[3]}"
    return f" {match[3][1:-1]} " if len(match[3]) > len("{H}") else f" {match[3][1:-1]}"


def _command(match: re.Match[str]) -> str:
    meaning = _MEANINGS.get(match[1], match[0])
    return f" {meaning}" if meaning in ("frac", "binom") else meaning


def _with_braced_arguments(text: str) -> str:
    r"""In LaTeX an argument without braces is one character or command, as in \frac2\delta."""
    argument = rf"\s*+({_GROUP}|\\[A-Za-z]+|[^\W_])"
    for command in reversed(list(re.finditer(r"\\(?:[dtc]?frac|[dt]?binom)", text))):
        if found := re.compile(argument * 2).match(text, command.end()):
            braced = "".join(x if x[0] == "{" else f"{{{x}}}" for x in found.groups())
            text = text[: found.start()] + braced + text[found.end() :]
    return text
