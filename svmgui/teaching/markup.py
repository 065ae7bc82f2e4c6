"""The small markup in which formulas with numbers are written, and its translation to LaTeX.

`_` and `^` take one character or a {group}, digits/digits is a fraction, and 𝐰, 𝐱 and 𝐳 are
vectors. A formula on a sheet may also hold upright `words`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from svmgui.core.expression import FUNCTIONS
from svmgui.numerals import MINUS, significant, typeset

WORDS = re.compile("⟦([^⟧]*)⟧")
VECTORS = {"𝐰": r"\mathbf{w}", "𝐱": r"\mathbf{x}", "𝐳": r"\mathbf{z}"}

_TIDY_DENOMINATOR = 100  # up to this, a fraction reads better than a decimal that ends
_MAX_DIGITS = 7  # above or below the bar of a fraction, or in a decimal that is given in full
_COMMANDS = {
    **{"α": "alpha", "β": "beta", "γ": "gamma", "ε": "varepsilon", "λ": "lambda", "μ": "mu"},
    **{"ν": "nu", "ξ": "xi", "π": "pi", "ρ": "rho", "σ": "sigma", "φ": "varphi", "Σ": "sum"},
    **{"≥": "ge", "≤": "le", "≈": "approx", "≠": "ne", "·": "cdot", "×": "times", "∞": "infty"},
    **{"⋯": "cdots", "⋮": "vdots", "⋱": "ddots", "∂": "partial", "∇": "nabla"},
    **{"←": "leftarrow", "→": "to", "⇒": "Rightarrow"},
}
_OTHER_SPELLINGS = {
    **{"epsilon": "ε", "phi": "φ", "geq": "≥", "leq": "≤", "sqrt": "√"},
    **dict.fromkeys(("|", "lVert", "rVert"), "‖"),
    **{name: name for name in ("min", "max", *FUNCTIONS) if name != "sqrt"},
}
_SYMBOLS = {symbol: f"\\{name} " for symbol, name in _COMMANDS.items()} | {
    **{MINUS: "-", "\u2009": r"\,", "‖": r"\|", "′": "'"},
    **VECTORS,
}
_IN_MATH = str.maketrans(_SYMBOLS)
_IN_TEXT = str.maketrans({symbol: f"${latex.strip()}$" for symbol, latex in _SYMBOLS.items()})


class Tone(Enum):
    PLAIN = auto()
    DETAIL = auto()
    """A line of the working that can be left out where there is little room."""
    RIGHT = auto()
    WRONG = auto()


@dataclass(frozen=True)
class Remark:
    """A formula with a part to play in an argument."""

    markup: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Matrix:
    name: str
    rows: list[list[str]]


@dataclass(frozen=True)
class Table:
    """The first row is the heading."""

    rows: list[list[str]]


Line = str | list[Matrix]
SheetLine = Line | Remark | Table


def words(text: str) -> str:
    """A few of our own words, to stand in a formula."""
    return f"⟦{text}⟧"


def in_brackets(items: Iterable[str]) -> str:
    return "(" + ", ".join(items) + ")"


def in_full(value: float | Fraction, *, as_decimal: bool = False) -> str:
    """A Fraction without rounding, unless that is too long to read. A float is rounded.

    `as_decimal` prefers 0.5 to 1/2, wherever the decimal ends.
    """
    if not isinstance(value, Fraction):
        return significant(value)
    if as_decimal or value.denominator > _TIDY_DENOMINATOR:
        if Fraction(f"{rounded(value):.{_MAX_DIGITS}g}") == value:
            return significant(float(value), _MAX_DIGITS)
    if max(abs(value.numerator), value.denominator) < 10**_MAX_DIGITS:
        return typeset(str(value))
    return significant(rounded(value))


def rounded(value: float | Fraction) -> float:
    """The nearest finite float."""
    largest = 10**308
    return float(min(max(value, -largest), largest))


def as_latex(line: SheetLine) -> str:
    """The line for LaTeX's math mode. It needs no package but amsmath."""
    match line:
        case Remark(markup):
            return as_latex(markup)
        case Table(rows):
            heading, body = _rows_as_latex(rows[:1]), _rows_as_latex(rows[1:])
            columns = "r" * len(rows[0])
            return rf"\begin{{array}}{{{columns}}} {heading} \\ \hline {body} \end{{array}}"
        case list():
            return r",\quad\allowbreak ".join(map(_matrix_as_latex, line))
    parts = WORDS.split(line)
    parts[::2] = map(_symbols_as_latex, parts[::2])
    parts[1::2] = (rf"\text{{{text.translate(_IN_TEXT)}}}" for text in parts[1::2])
    return "".join(parts).strip()


def as_plain(latex: str) -> str:
    """A hint of the formula for a caption: its symbols, without commands that only arrange them."""
    symbols = {name: symbol for symbol, name in _COMMANDS.items()} | _OTHER_SPELLINGS
    text = re.sub(r"\\[dt]?frac\s*(\{[^{}]*\}|\w)\s*(\{[^{}]*\}|\w)", r"\1/\2", latex)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda command: symbols.get(command[1], ""), text)
    return re.sub("[{}]", "", text)


def displayed(formulas: Sequence[str]) -> str:
    """Formulas in LaTeX as one display, ready to be pasted into a document."""
    return "\\begin{gather*}\n" + " \\\\\n".join(formulas) + "\n\\end{gather*}\n"


def _symbols_as_latex(markup: str) -> str:
    text = re.sub(r"^ {1,2}(?! )|(?<! ) {1,2}$", r"\\;", markup)  # beside words, a space counts
    text = re.sub(r"(x′_(?:\{\w+\}|\w))(?=\^)", r"{\1}", text)  # a prime is a superscript too
    text = text.translate(_IN_MATH)
    text = re.sub(r"√(\d+(?:\.\d+)?(?:e-?\d+)?|\([^()]*\))", _root_as_latex, text)
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    text = re.sub(r"(?<=\d)e(-?\d+)", r"\\times10^{\1}", text)
    text = re.sub(rf"({'|'.join(FUNCTIONS)})(?=\()", r"\\operatorname{\1}", text)
    text = re.sub(r"\b(min|max) ", r"\\\1\\;", text)
    text = re.sub(r"(?<![\\\w])(max(?=\()|log(?=_))", r"\\\1", text)
    return re.sub(r" {3,}", r"\\quad ", text)


def _root_as_latex(match: re.Match[str]) -> str:
    return rf"\sqrt{{{match[1].strip('()')}}}"


def _matrix_as_latex(matrix: Matrix) -> str:
    cells = _rows_as_latex(matrix.rows)
    return rf"{as_latex(matrix.name)} = \begin{{bmatrix}} {cells} \end{{bmatrix}}"


def _rows_as_latex(rows: list[list[str]]) -> str:
    return r" \\ ".join(" & ".join(map(as_latex, row)) for row in rows)
