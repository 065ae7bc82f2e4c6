"""The model, its table of multipliers and its derivation as a LaTeX document."""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction

from svmgui.classifier import Classifier, Pair
from svmgui.core.kernels import RBF, Polynomial
from svmgui.core.solution import Position
from svmgui.i18n import _
from svmgui.numerals import MINUS, significant
from svmgui.scene import Model, Scene
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.explanations import POSITIONS, pair_title
from svmgui.teaching.formulas import feature_symbol
from svmgui.teaching.subject import Subject
from svmgui.teaching.worked import Matrix

_MAX_FEATURES = 4  # more would run off the page
_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "#$%&_{}"}
    | {c: "{" + c + "}" for c in "-[]*'`,"}  # braces stop ligatures and optional arguments
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {'"': r"\textquotedbl{}", "<": r"\textless{}", ">": r"\textgreater{}", MINUS: "$-$"}
    | {c: f"$\\{unicodedata.name(c).split()[-1].lower()}$" for c in "αβγδεζηθικμνξπρστφχψω"}
    | {"λ": r"$\lambda$", "‖": r"$\|$"}
    | {chr(c): " " for c in range(32)}
)
_SYMBOLS = str.maketrans(
    {MINUS: "-", "\u2009": r"\,", "‖": r"\|"}
    | {
        symbol: f"\\{name} "
        for symbol, name in zip(
            "αξμφ≥≤·⋯⋮⋱∞",
            ["alpha", "xi", "mu", "varphi", "ge", "le", "cdot", "cdots", "vdots", "ddots", "infty"],
            strict=True,
        )
    }
)


def write_latex(classifier: Classifier) -> str:
    scene = replace(classifier.scene, hidden=False)  # this export is the answer sheet
    classifier = replace(classifier, scene=scene)
    body = "\n".join(
        _section(scene, pair, len(classifier.pairs) > 1) + _derivation(Subject(classifier, pair))
        for pair in classifier.pairs
    )
    if all(ord(c) < 0x180 or c in "‘’“”–—…€" for c in set(body)):
        preamble = "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n"
    elif any(unicodedata.east_asian_width(c) == "W" for c in set(body)):
        preamble = "% !TeX program = xelatex\n\\documentclass{ctexart}\n"
    else:
        preamble = "% !TeX program = xelatex\n\\documentclass{article}\n"
        preamble += "\\usepackage{fontspec}\n\\setmainfont{FreeSerif}\n"
    return (
        f"{preamble}\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{amsmath,booktabs,longtable}}\n"
        f"\\begin{{document}}\n\\noindent\n{_model(scene.model)}\n\n{body}\\end{{document}}\n"
    )


def _derivation(subject: Subject) -> str:
    lines = []
    for number, step in enumerate(STEPS, 1):
        lines += [rf"\subsubsection*{{{number}. {_text(_(step.title))}}}", _text(_(step.sentence))]
        lines += [r"\begin{gather*}", " \\\\\n".join(step.general(subject)), r"\end{gather*}"]
        lines += [_("With these points:"), r"\begin{quote}\raggedright\setlength{\lineskip}{4pt}"]
        for line in step.worked(subject):
            formula = (
                _math(line)
                if isinstance(line, str)
                else r",\quad\allowbreak ".join(map(_matrix, line))
            )
            lines.append(f"${formula}$\\par")
        lines.append(r"\end{quote}")
    return "\n".join([*lines, ""])


def _matrix(matrix: Matrix) -> str:
    rows = r" \\ ".join(" & ".join(map(_math, row)) for row in matrix.rows)
    return rf"{matrix.name} = \begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _math(markup: str) -> str:
    """LaTeX for the markup of `teaching.formulas`."""
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", markup.translate(_SYMBOLS))
    text = re.sub(r"(?<=\d)e(-?\d+)", r"\\times10^{\1}", text)
    return re.sub(r" {3,}", r"\\quad ", re.sub(r"^(min|max) ", r"\\\1\\;", text))


def _text(text: str) -> str:
    return text.translate(_ESCAPES)


def _number(value: float, exact: Fraction | None = None, digits: int = 6) -> str:
    if exact is not None and exact.denominator < 10**4:
        return str(exact)
    text = significant(value, digits)
    return _math(text) if "e" in text else text.translate(_SYMBOLS)


def _model(model: Model) -> str:
    match k := model.kernel:
        case Polynomial():
            kernel = rf"({_number(k.gamma)}\,x \cdot z + {_number(k.coef0)})^{{{k.degree}}}"
        case RBF():
            kernel = rf"\exp(-{_number(k.gamma)}\,\|x - z\|^2)"
        case _:
            kernel = r"x \cdot z"
    f = r"f(x) = \sum_i \alpha_i y_i K(x_i, x) + b"
    return rf"${f}$, \quad $K(x, z) = {kernel}$, \quad $C = {_number(model.cap)}$"


def _section(scene: Scene, pair: Pair, titled: bool) -> str:
    solution, exact = pair.solution, pair.exact
    assert solution
    results = [f"b = {_number(solution.b, exact.b if exact else None)}"]
    if solution.w is not None:
        results.insert(
            0, "w = (" + r",\allowbreak ".join(map(_number, solution.w, pair.exact_w)) + ")"
        )
    results.append(rf"2/\|w\| = {_number(solution.margin_width)}")

    features = scene.features if len(scene.features) <= _MAX_FEATURES else ()
    names = [f"${s}$" if (s := feature_symbol(name)) else _text(name) for name in features]
    symbols = ["$y_i$", r"$\alpha_i$", "$y_i f(x_i)$", r"$\xi_i$"]
    lines = [
        rf"\subsection*{{{_text(pair_title(scene, pair))}}}" if titled else r"\medskip",
        r"\noindent " + r", \quad ".join(f"${result}$" for result in results),
        rf"\begin{{longtable}}{{rl{'r' * (len(features) + 4)}l}}",
        r"\toprule",
        " & ".join(["$i$", _("Class"), *names, *symbols, _("Position")]) + r" \\",
        r"\midrule\endhead",
    ]
    for i, row in enumerate(pair.rows):
        numbers = [
            *(_number(x, digits=7) for x in scene.X[row, : len(features)]),
            f"{pair.problem.y[i]:+.0f}",
            _number(solution.alpha[i], exact.alpha[i] if exact else None),
            *(_number(value[i], digits=4) for value in (solution.margins, solution.slack)),
        ]
        cells = [str(scene.ids[row]), _text(scene.class_title(scene.labels[row]))]
        cells += [f"${number}$" for number in numbers]
        lines.append(" & ".join([*cells, _(POSITIONS[Position(solution.positions[i])])]) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{longtable}", ""])
