"""Any text as LaTeX that compiles and shows it."""

import unicodedata
from functools import cache
from string import Formatter

from svmgui.numerals import MINUS
from svmgui.teaching.markup import VECTORS

_GREEK = "αβγδεζηθικμνξπρστφχψωΓΔΘΞΠΣΦΨΩ"
_ESCAPES = (
    {c: "\\" + c for c in "#$%&_{}"}
    | {c: "{" + c + "}" for c in "-[]*'`,"}  # braces stop ligatures and optional arguments
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {'"': r"\textquotedbl{}", "<": r"\textless{}", ">": r"\textgreater{}", MINUS: "$-$"}
    | {"λ": r"$\lambda$", "‖": r"$\|$", "≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$"}
    | {bold: f"${name}$" for bold, name in VECTORS.items()}
    | {"∞": r"$\infty$", "ᵀ": r"\textsuperscript{T}"}
)
_BEYOND_T1 = "ĦħĸĿŀŉŦŧſ"  # the Latin letters that pdfLaTeX's usual fonts lack
_PUNCTUATION = "‘’“”–—…€"
_RARE_CHINESE = r"[\CJKfamily+{}]"
_GLYPH = r"""\usepackage{fontspec}
\IfFontExistsTF{FreeSerif.otf}{\newfontfamily\widefont{FreeSerif.otf}}{\let\widefont\relax}
% A character by its code, or else the code itself if the font lacks it.
\newcommand{\glyph}[2][\widefont]{{#1%
  \iffontchar\font"#2 \XeTeXglyph\XeTeXcharglyph"#2 \else[U+#2]\fi}}
"""


def escaped(text: str) -> str:
    return "".join(map(_escaped, text))


def with_formulas(sentence: str, **formulas: str) -> str:
    """The sentence as text, with LaTeX in place of each {name}."""
    return "".join(
        escaped(words) + (formulas[name] if name else "")
        for words, name, _format, _conversion in Formatter().parse(sentence)
    )


def document(body: str, preamble: str = "") -> str:
    return (
        f"{_document_class(body)}\\usepackage[margin=2cm]{{geometry}}\n"
        f"\\usepackage{{amsmath,booktabs,longtable}}\n{preamble}"
        f"\\begin{{document}}\n{body}\\end{{document}}\n"
    )


def _document_class(body: str) -> str:
    """pdfLaTeX where that can show the `body`, else XeLaTeX."""
    chinese, other = _RARE_CHINESE in body or any(map(_is_chinese, set(body))), r"\glyph" in body
    if not (chinese or other):
        return "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n"
    kind = "ctexart" if chinese else "article"
    return f"% !TeX program = xelatex\n\\documentclass{{{kind}}}\n{_GLYPH if other else ''}"


@cache
def _escaped(c: str) -> str:
    if c in _ESCAPES:
        return _ESCAPES[c]
    if c in _GREEK:
        name = unicodedata.name(c).split()[-1]
        return f"$\\{name.lower() if c.islower() else name.title()}$"
    if not c.isprintable():
        return " "
    kind, _space, _codes = unicodedata.decomposition(c).partition(" ")
    if kind in ("<sub>", "<super>"):
        return rf"\text{kind[1:-1]}script{{{escaped(unicodedata.normalize('NFKC', c))}}}"
    if (ord(c) < 0x180 and c not in _BEYOND_T1) or c in _PUNCTUATION or _is_chinese(c):
        return c
    font = _RARE_CHINESE if unicodedata.name(c, "").startswith(("CJK", "FULLWIDTH")) else ""
    return rf"\glyph{font}{{{ord(c):04X}}}"


def _is_chinese(c: str) -> bool:
    """Whether it is a wide character of GB 2312, which all of ctex's fonts cover."""
    return unicodedata.east_asian_width(c) in "WF" and bool(c.encode("gb2312", "ignore"))
