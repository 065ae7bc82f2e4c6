"""The model, its table of multipliers and its derivation as a LaTeX document."""

import re
from dataclasses import replace
from fractions import Fraction

from svmgui.classifier import Classifier, Pair
from svmgui.core.kernels import RBF, Polynomial
from svmgui.core.solution import Position
from svmgui.formats.latex_text import escaped, preamble_for
from svmgui.i18n import _
from svmgui.numerals import MINUS, significant
from svmgui.scene import Model, Scene
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.explanations import POSITIONS, pair_title
from svmgui.teaching.formulas import feature_symbol
from svmgui.teaching.subject import Subject
from svmgui.teaching.worked import Matrix

_MAX_FEATURES = 4  # more would run off the page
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
    body = (
        _model(scene.model)
        + "\n\n"
        + _scaling(scene)
        + "\n".join(
            _section(scene, pair, len(classifier.pairs) > 1)
            + _derivation(Subject(classifier, pair))
            for pair in classifier.pairs
        )
    )
    return (
        f"{preamble_for(body)}\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{amsmath,booktabs,longtable}}\n"
        f"\\begin{{document}}\n\\noindent\n{body}\\end{{document}}\n"
    )


def _derivation(subject: Subject) -> str:
    lines = []
    for number, step in enumerate(STEPS, 1):
        lines += [
            rf"\subsubsection*{{{number}. {escaped(_(step.title))}}}",
            escaped(_(step.sentence)),
        ]
        lines += [r"\begin{gather*}", " \\\\\n".join(step.general(subject)), r"\end{gather*}"]
        lines += [
            escaped(_("With these points:")),
            r"\begin{quote}\raggedright\setlength{\lineskip}{4pt}",
        ]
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


def _scaling(scene: Scene) -> str:
    if not scene.scaling:
        return ""
    lists = (r",\allowbreak ".join(map(_number, values)) for values in vars(scene.scaling).values())
    sentence = _("The coordinates are standardised, with mean {mean} and deviation {deviation}.")
    mean, deviation = (f"$({numbers})$" for numbers in lists)
    return r"\noindent " + sentence.format(mean=mean, deviation=deviation) + "\n\n"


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
    names = [f"${s}$" if (s := feature_symbol(name)) else escaped(name) for name in features]
    symbols = ["$y_i$", r"$\alpha_i$", "$y_i f(x_i)$", r"$\xi_i$"]
    lines = [
        rf"\subsection*{{{escaped(pair_title(scene, pair))}}}" if titled else r"\medskip",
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
        cells = [str(scene.ids[row]), escaped(scene.class_title(scene.labels[row]))]
        cells += [f"${number}$" for number in numbers]
        lines.append(" & ".join([*cells, _(POSITIONS[Position(solution.positions[i])])]) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{longtable}", ""])
