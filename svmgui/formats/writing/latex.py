"""The model, its table of multipliers and its derivation as a LaTeX document."""

import re
from collections.abc import Sequence
from fractions import Fraction

from svmgui.formats.writing.latex_text import escaped, preamble_for
from svmgui.i18n import _
from svmgui.models.exact import w_and_b
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.numerals import MINUS, forms
from svmgui.teaching.context import Context
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.explanations import pair_title
from svmgui.teaching.formulas import is_unnamed, kernel_formula
from svmgui.teaching.table import AlphaTable, Column
from svmgui.teaching.worked import Matrix

_DIGITS = {"alpha": 6, "cap": 6, "y*f(x)": 4, "slack": 4}  # coordinates get 7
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
    sections = (
        _section(classifier, pair) + _derivation(Context(classifier, pair))
        for pair in classifier.pairs
    )
    body = f"{_model(classifier.model)}\n\n{_scaling(classifier.model)}" + "\n".join(sections)
    return (
        f"{preamble_for(body)}\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{amsmath,booktabs,longtable}}\n"
        f"\\begin{{document}}\n\\noindent\n{body}\\end{{document}}\n"
    )


def _derivation(context: Context) -> str:
    lines = []
    for number, step in enumerate(STEPS, 1):
        lines += [
            rf"\subsubsection*{{{number}. {escaped(_(step.title))}}}",
            escaped(_(step.sentence)),
        ]
        lines += [r"\begin{gather*}", " \\\\\n".join(step.general(context)), r"\end{gather*}"]
        lines += [
            escaped(_("With these points:")),
            r"\begin{quote}\raggedright\setlength{\lineskip}{4pt}",
        ]
        for line in step.worked(context):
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
    text = text.replace("exp(", r"\exp(")
    return re.sub(r" {3,}", r"\\quad ", re.sub(r"^(min|max) ", r"\\\1\\;", text))


def _number(value: float | Fraction, digits: int = 6) -> str:
    text = forms(value, digits, denominators=10**4)[0]
    return _math(text) if "e" in text else text.translate(_SYMBOLS)


def _model(model: Model) -> str:
    f = r"f(x) = \sum_i \alpha_i y_i K(x_i, x) + b"
    kernel = _math(kernel_formula(model.kernel, digits=6))
    return rf"${f}$, \quad $K(x, z) = {kernel}$, \quad $C = {_number(model.svm.cap)}$"


def _scaling(model: Model) -> str:
    if not model.scaling:
        return ""
    sentence = _("The coordinates are standardised, with mean {mean} and deviation {deviation}.")
    mean, deviation = _vector(model.scaling.mean), _vector(model.scaling.deviation)
    return r"\noindent " + sentence.format(mean=f"${mean}$", deviation=f"${deviation}$") + "\n\n"


def _vector(values: Sequence[float | Fraction]) -> str:
    return "(" + r",\allowbreak ".join(map(_number, values)) + ")"


def _section(classifier: Classifier, pair: Pair) -> str:
    assert pair.solution
    w, b = w_and_b(pair.solution, pair.exact)
    results = [f"w = {_vector(w)}"] if w else []
    results += [f"b = {_number(b)}", rf"2/\|w\| = {_number(pair.solution.margin_width)}"]
    title = rf"\subsection*{{{escaped(pair_title(classifier.dataset, pair))}}}"
    lines = [
        title if len(classifier.pairs) > 1 else r"\medskip",
        r"\noindent " + r", \quad ".join(f"${result}$" for result in results),
        *_table(AlphaTable.of(classifier, pair)),
    ]
    return "\n".join([*lines, ""])


def _table(table: AlphaTable) -> list[str]:
    left_out = table.features if len(table.features) > _MAX_FEATURES else []
    columns = [column for column in table.columns if column not in left_out]
    named = [column for column in table.features if not is_unnamed(column.name)]
    headings = [
        f"${_math(c.symbol)}$" if c.symbol and c not in named else escaped(c.title) for c in columns
    ]
    cells = ([_cell(table, column, i) for column in columns] for i in range(len(table.rows)))
    return [
        rf"\begin{{longtable}}{{{''.join('l' if column.words else 'r' for column in columns)}}}",
        r"\toprule",
        " & ".join(headings) + r" \\",
        r"\midrule\endhead",
        *(" & ".join(line) + r" \\" for line in cells),
        r"\bottomrule",
        r"\end{longtable}",
    ]


def _cell(table: AlphaTable, column: Column, i: int) -> str:
    value, dataset = column.cell(i), table.dataset
    if column is table.identity[0]:
        return str(column.values[i])
    if column is table.identity[1]:
        return escaped(dataset.class_title(dataset.target[table.rows[i]]))
    if isinstance(value, str):
        return escaped(value)
    if column is table.results["y"]:
        return f"${float(value):+.0f}$"
    is_result = column is table.results.get(column.name)
    return f"${_number(value, _DIGITS[column.name] if is_result else 7)}$"
