"""The model, its table of multipliers, its derivation and its result as a LaTeX document."""

import re
from collections.abc import Sequence
from fractions import Fraction

from svmgui.formats.writing.latex_result import number_text, result
from svmgui.formats.writing.latex_text import document, escaped
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import MINUS
from svmgui.teaching.explanations import pair_title
from svmgui.teaching.formulas import is_unnamed, kernel_formula
from svmgui.teaching.markup import as_latex, displayed
from svmgui.teaching.presentation import AnyPresentation, kind_of, present
from svmgui.teaching.table import AlphaTable, Column

_PLAIN = re.compile(f"[0-9./{MINUS}]+")

_DIGITS = {"y*f(x)": 4, "f(x)": 4, "slack": 4}  # multipliers get 6, and coordinates 7
_SHORT_TABLE = 15  # rows; a heading that repeats lines up only in a second run of LaTeX
_MAX_FEATURES = 4  # more would run off the page


def write_latex(fit: Fit) -> str:
    """A typed kernel is written afresh from its tree, so none of the user's text reaches LaTeX."""
    parts = [present(fit, part) for part in fit.parts]
    sections = [_section(each) + _derivation(each) + result(each) for each in parts]
    body = f"{_model(fit.model)}\n\n{_scaling(fit.model)}{_vote(fit)}" + "\n".join(sections)
    return document("\\noindent\n" + body)


def _derivation(context: AnyPresentation) -> str:
    lines = []
    for number, step in enumerate(context.steps, 1):
        lines += [
            rf"\subsubsection*{{{number}. {escaped(_(step.title))}}}",
            escaped(_(step.sentence)),
        ]
        lines += [
            displayed(step.general(context)) + escaped(_("With these points:")),
            r"\begin{quote}\raggedright\setlength{\lineskip}{4pt}",
        ]
        lines += [f"${as_latex(line)}$\\par" for line in step.worked(context)]
        lines.append(r"\end{quote}")
    return "\n".join([*lines, ""])


def _number(value: float | Fraction, digits: int = 6) -> str:
    """A fraction stays on one line."""
    text = number_text(value, digits)
    if _PLAIN.fullmatch(text):  # as most of a long table is, for which `as_latex` is too slow
        return text.replace(MINUS, "-")
    return "/".join(map(as_latex, text.split("/")))


def _model(model: Model) -> str:
    svm, declared = model.svm, model.svm.parameters()
    f = f"f(𝐱) = Σ_i {kind_of(svm.name).coefficient} K(𝐱_i, 𝐱) + b"
    formulas = [as_latex(f), as_latex("K(𝐱, 𝐳) = " + kernel_formula(model.kernel, digits=6))]
    for name, value in svm.values.items():
        formulas.append(
            f"{as_latex(declared[name].symbol)} = {_number(svm.cap if svm.hard else value)}"
        )
    return _in_a_line(formulas)


def _in_a_line(formulas: Sequence[str]) -> str:
    return r", \quad ".join(f"${formula}$" for formula in formulas)


def _scaling(model: Model) -> str:
    if not model.scaling:
        return ""
    sentence = _("The coordinates are standardised, with mean {mean} and deviation {deviation}.")
    mean, deviation = _vector(model.scaling.mean), _vector(model.scaling.deviation)
    return r"\noindent " + sentence.format(mean=f"${mean}$", deviation=f"${deviation}$") + "\n\n"


def _vote(fit: Fit) -> str:
    sentence = _(
        "Each pair of classes has a decision function of its own. The class with the most votes "
        "is predicted."
    )
    return rf"\noindent {escaped(sentence)}" + "\n\n" if len(fit.parts) > 1 else ""


def _vector(values: Sequence[float | Fraction]) -> str:
    return "(" + r",\allowbreak ".join(map(_number, values)) + ")"


def _section(shown: AnyPresentation) -> str:
    results = [
        f"{as_latex(symbol)} = {_vector(value) if isinstance(value, tuple) else _number(value)}"
        for _name, _title, symbol, value in shown.figures
        if symbol
    ]
    fit, part, title = shown.fit, shown.part, r"\medskip"
    if isinstance(part, Pair) and len(fit.parts) > 1:
        title = rf"\subsection*{{{escaped(pair_title(fit.dataset, part))}}}"
    return "\n".join([title, r"\noindent " + _in_a_line(results), *_table(shown.table()), ""])


def _table(table: AlphaTable) -> list[str]:
    left_out = table.features if len(table.features) > _MAX_FEATURES else []
    columns = [column for column in table.columns if column not in left_out]
    named = [column for column in table.features if not is_unnamed(column.name)]
    headings = [
        f"${as_latex(c.symbol)}$" if c.symbol and c not in named else escaped(c.title)
        for c in columns
    ]
    cells = ([_cell(table, column, i) for column in columns] for i in range(len(table.rows)))
    return [
        rf"\begin{{longtable}}{{{''.join('l' if column.words else 'r' for column in columns)}}}",
        r"\toprule",
        " & ".join(headings) + r" \\",
        r"\midrule\endhead" if len(table.rows) > _SHORT_TABLE else r"\midrule",
        *(" & ".join(line) + r" \\" for line in cells),
        r"\bottomrule",
        r"\end{longtable}",
    ]


def _cell(table: AlphaTable, column: Column, i: int) -> str:
    value, dataset = column.cell(i), table.dataset
    if column is table.identity[0]:
        return str(column.values[i])
    if column in table.identity:
        return escaped(dataset.class_title(dataset.target[table.rows[i]]))
    if isinstance(value, str):
        return escaped(value)
    if column is table.results.get("y"):
        return f"${float(value):+.0f}$"
    is_result = column is table.results.get(column.name)
    return f"${_number(value, _DIGITS.get(column.name, 6) if is_result else 7)}$"
