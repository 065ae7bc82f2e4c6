"""How the LaTeX export ends: the hyperplane and the decision function, with their numbers."""

from fractions import Fraction

from svmgui.formats.writing.latex_text import escaped
from svmgui.i18n import _
from svmgui.models.exact import w_and_b
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import forms
from svmgui.teaching.formulas import Term, feature_symbols, signed_sum
from svmgui.teaching.markup import as_latex
from svmgui.teaching.presentation import AnyPresentation

_MAX_TERMS = 12  # of a sum that is written out


def result(shown: AnyPresentation) -> str:
    """A regression has no boundary, and ends with its f."""
    f, fit = _f(shown), shown.fit
    lines = [rf"\subsubsection*{{{escaped(_('The result'))}}}"]
    if fit.model.scaling:
        lines.append(escaped(_("The coordinates here are the standardised ones.")))
    equation = " = ".join([as_latex("f(𝐱)"), *f])
    if shown.plots_target:
        lines += _stated(_("The regression function, in the middle of the tube, is:"), equation)
        return "\n".join([*lines, ""])
    if shown.solution.flat:
        lines += _stated(_("w = 0, so f is constant, and there is no hyperplane."), equation)
    else:
        lines += _stated(_of_boundary(shown), equation + " = 0")
    decision = rf"\hat{{y}} = \operatorname{{sign}}\bigl({f[-1]}\bigr)"
    return "\n".join([*lines, *_stated(_of_decision(shown), decision), ""])


def number_text(value: float | Fraction, digits: int = 6) -> str:
    return forms(value, digits, denominators=10**4)[0]


def _stated(sentence: str, formula: str) -> list[str]:
    """Unlike a displayed formula, this one breaks at the end of a line."""
    return [escaped(sentence), rf"\begin{{center}}${formula}$\end{{center}}"]


def _of_boundary(shown: AnyPresentation) -> str:
    if not shown.problem.kernel.linear:
        return _("The boundary is a hyperplane in feature space:")
    if isinstance(shown.part, Pair):
        return _("The separating hyperplane is:")
    return _("The boundary is this hyperplane:")


def _of_decision(shown: AnyPresentation) -> str:
    if not isinstance(shown.part, Pair):
        return _(
            "The decision function gives +1 inside the boundary and on it, and −1 for an outlier:"
        )
    negative, positive = map(shown.fit.dataset.class_title, shown.part.sides)
    return _(
        "The decision function gives +1 for class {positive}, also where f = 0, and −1 for class "
        "{negative}:"
    ).format(positive=positive, negative=negative)


def _f(shown: AnyPresentation) -> list[str]:
    """f in one or two equal forms. The second is a short polynomial, multiplied out."""
    w, b = w_and_b(shown.solution, shown.part.exact)
    terms: list[Term] = []
    if w:
        terms = list(zip(w, feature_symbols(shown.fit.dataset.features), strict=True))
        terms = terms if len(terms) <= _MAX_TERMS else [(1, "𝐰·𝐱")]
    elif not shown.solution.flat:
        terms = _kernel_terms(shown)
    ways = [signed_sum([*terms, (b, "")], number_text)]
    if terms and not w and "Σ" not in shown.formula:
        ways.append(shown.formula.partition(" = ")[2])
    return list(map(as_latex, ways))


def _kernel_terms(shown: AnyPresentation) -> list[Term]:
    solution, exact = shown.solution, shown.part.exact
    if len(solution.support) > _MAX_TERMS:
        return [(1, f"Σ_i {shown.coefficient} K(𝐱_i, 𝐱)")]
    terms: list[Term] = []
    for row in solution.support.tolist():
        beta: float | Fraction = float(solution.beta[row])
        if exact:
            size = exact.alpha[row] + (exact.alpha_star[row] if exact.alpha_star else 0)
            beta = size if beta > 0 else -size
        terms.append((beta, f"K(𝐱_{{{shown.ids[row]}}}, 𝐱)"))
    return terms
