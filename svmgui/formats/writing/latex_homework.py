"""Generated exercises as LaTeX: a sheet with a page for each student, and the worked key."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from svmgui.formats.writing.latex_text import document, escaped, with_formulas
from svmgui.i18n import _
from svmgui.teaching.formulas import Term, signed_sum
from svmgui.teaching.homework import QUESTION, SIZE, Variant
from svmgui.teaching.markup import VECTORS, as_latex, in_full

_W, _X = VECTORS["𝐰"], VECTORS["𝐱"]
_PREAMBLE = r"""\usepackage{array,tikz}
\geometry{a4paper}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\definecolor{positive}{HTML}{1C6DD0}
\definecolor{negative}{HTML}{E07B14}
\newcommand{\positive}[1]{\fill[positive] #1 circle[radius=4pt];}
\newcommand{\negative}[1]{\fill[negative] #1 +(90:5pt) -- +(210:5pt) -- +(330:5pt) -- cycle;}
\newcommand{\blank}[1]{\rule[-4pt]{#1}{0.4pt}}
"""


def write_sheet(variants: Sequence[Variant]) -> str:
    pages = "\\newpage\n".join(map(_page, variants))
    return document("\\pagestyle{empty}\n" + pages, _PREAMBLE)


def write_key(variants: Sequence[Variant], seed: int) -> str:
    title = escaped(_("Key to the exercises of seed {seed}").format(seed=seed))
    parts = [rf"\section*{{{title}}}", _answers(variants), *map(_solution, variants)]
    return document("\n".join(parts), _PREAMBLE)


# The sheet


def _page(variant: Variant) -> str:
    blanks = {r"$\alpha_i$": [r"\rule[-8pt]{0pt}{26pt}\blank{2cm}"] * len(variant.X)}
    margin = rf"$y_i f({_X}_i) = 1$"
    question = with_formulas(_(QUESTION), alpha=r"$\alpha$", w=f"${_W}$", b="$b$", margin=margin)
    short = r"\blank{1.4cm}"
    return rf"""{{\Large\bfseries {_title(variant)}}}\hfill {escaped(_("Name:"))} \blank{{6cm}}

{_id(variant)}

{question}

\bigskip
\begin{{minipage}}[c]{{0.52\linewidth}}
{_picture(variant, "0.95cm")}
\end{{minipage}}\hfill
\begin{{minipage}}[c]{{0.44\linewidth}}
{_points(variant, blanks)}

\vspace{{24pt}}
${_W} = (\,{short}\,,\,{short}\,)$

\vspace{{16pt}}
$b = {short}$
\end{{minipage}}

\bigskip
\textbf{{{escaped(_("Your working"))}}}
"""


def _title(variant: Variant) -> str:
    return escaped(_("Exercise {number}").format(number=variant.number))


def _id(variant: Variant) -> str:
    return rf"{{\small\texttt{{{variant.scene().exercise.id}}}}}"


def _points(variant: Variant, further: dict[str, list[str]]) -> str:
    """A table of the points, with further columns under their headings."""
    columns = {
        "$i$": [str(i + 1) for i in range(len(variant.X))],
        f"${_X}_i$": [f"${_vector(x)}$" for x in variant.X],
        "$y_i$": [f"${y:+d}$" for y in variant.y],
    } | further
    return _table("tabular", "c" * len(columns), list(columns), zip(*columns.values(), strict=True))


def _table(kind: str, layout: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(
        [
            rf"\begin{{{kind}}}{{{layout}}}\toprule",
            " & ".join(headings) + r" \\ \midrule" + (r"\endhead" if kind == "longtable" else ""),
            *(" & ".join(row) + r" \\" for row in rows),
            rf"\bottomrule\end{{{kind}}}",
        ]
    )


def _picture(variant: Variant, unit: str, *, solved: bool = False) -> str:
    """A circle for each point of class +1 and a triangle for each of −1, as in the window."""
    end = SIZE + 1
    lines = [
        rf"\begin{{tikzpicture}}[x={unit}, y={unit}, font=\small]",
        rf"\draw[black!15, step=1] (0, 0) grid ({end}, {end});",
        rf"\draw[->] (0, 0) -- ({end}, 0) node[below] {{$x_1$}};",
        rf"\draw[->] (0, 0) -- (0, {end}) node[left] {{$x_2$}};",
        rf"\foreach \k in {{1,...,{SIZE}}} "
        r"{\node[below] at (\k, 0) {\k}; \node[left] at (0, \k) {\k};}",
    ]
    if solved:
        lines.append(rf"\begin{{scope}}\clip (0, 0) rectangle ({end}, {end});")
        for level, style in ((0, "very thick"), (1, "dashed"), (-1, "dashed")):
            left, right = ((level - variant.b - variant.w[0] * x) / variant.w[1] for x in (0, end))
            lines.append(rf"\draw[{style}] (0, {float(left):.3f}) -- ({end}, {float(right):.3f});")
        lines.append(r"\end{scope}")
    for i, (x, y) in enumerate(zip(variant.X, variant.y, strict=True)):
        marker = r"\positive" if y > 0 else r"\negative"
        lines.append(f"{marker}{{{x}}}")
        if solved and variant.alpha[i]:
            lines.append(rf"\draw {x} circle[radius=6.5pt];")
        # The name stands on the side that faces away from the boundary.
        across, up = (10 if y * component > 0 else -10 for component in variant.w)
        place = f"[xshift={across}pt, yshift={0.9 * up:g}pt] at {x}"
        lines.append(rf"\node{place} {{${_X}_{i + 1}$}};")
    return "\n".join([*lines, r"\end{tikzpicture}"])


# The key


def _answers(variants: Sequence[Variant]) -> str:
    multipliers = [rf"$\alpha_{i + 1}$" for i in range(len(variants[0].X))]
    rows = (
        [
            str(each.number),
            *(f"${value}$" for value in each.alpha),
            f"${_vector(each.w)}$",
            f"${each.b}$",
        ]
        for each in variants
    )
    # With fixed widths, one run of LaTeX is enough to line up a long table.
    layout = "wc{1.6cm}" + "wc{1.2cm}" * len(multipliers) + "wc{2.8cm}wc{1.4cm}"
    return _table(
        "longtable", layout, [escaped(_("Exercise")), *multipliers, f"${_W}$", "$b$"], rows
    )


def _solution(variant: Variant) -> str:
    """Guess the support vectors from the picture, solve for the rest, and let KKT prove it."""
    X, y, rows = variant.X, variant.y, range(len(variant.X))
    support = [i for i in rows if variant.alpha[i]]
    margins = [
        f"{_sum(zip((*X[i], 1), ('w_1', 'w_2', 'b'), strict=True))} &= {y[i]}" for i in support
    ]
    names = [rf"\alpha_{i + 1}" for i in support]
    factors = [*([y[i] * X[i][k] for i in support] for k in (0, 1)), [y[i] for i in support]]
    stationarity = [
        f"{_sum(zip(row, names, strict=True))} &= {_fraction(total)}"
        for row, total in zip(factors, (*variant.w, Fraction(0)), strict=True)
    ]
    plane = zip(("w_1", "w_2", "b"), (*variant.w, variant.b), strict=True)
    multipliers = zip(names, (variant.alpha[i] for i in support), strict=True)
    f = _sum(zip((*variant.w, variant.b), ("x_1", "x_2", ""), strict=True))
    check = {
        r"$\alpha_i$": [f"${value}$" for value in variant.alpha],
        rf"$y_i f({_X}_i)$": [f"${variant.margin(i)}$" for i in rows],
    }
    first, second, third = _sentences(support)
    return rf"""
\vspace{{1cm}}
\begin{{minipage}}{{\linewidth}}
{{\large\bfseries {_title(variant)}}}\hfill{_id(variant)}\par
\smallskip\hrule\medskip
\begin{{minipage}}[t]{{0.35\linewidth}}\vspace{{0pt}}\centering
{_picture(variant, "0.62cm", solved=True)}

\medskip{{\small {_points(variant, check)}}}
\end{{minipage}}\hfill
\begin{{minipage}}[t]{{0.61\linewidth}}\vspace{{0pt}}
{first}
{_solved(margins, plane)}
{second}
{_solved(stationarity, multipliers)}
{third}
\begin{{gather*}}
f({_X}) = {f} = 0 \\
\hat{{y}} = \operatorname{{sign}}\bigl({f}\bigr)
\end{{gather*}}
\end{{minipage}}
\end{{minipage}}
"""


def _sentences(support: Sequence[int]) -> tuple[str, str, str]:
    """What leads to w and b, to α, and to the result."""
    i, j, k = (str(row + 1) for row in support)
    f = rf"f({_X}_i)"
    first = _("The picture suggests that points {i}, {j} and {k} are on the margin, where {f}:")
    second = _("The other points have {zero}. Stationarity, {w} and {b}, gives the rest:")
    third = _(
        "In the table every {alpha}, every {margin}, and {support} only on the margin. So the KKT "
        "conditions hold, and this is the optimum. Its hyperplane and decision function are:"
    )
    by_w, by_b = rf"${_W} = \sum_i \alpha_i y_i {_X}_i$", r"$\sum_i \alpha_i y_i = 0$"
    return (
        with_formulas(first, i=i, j=j, k=k, f=f"${{{f} = y_i}}$"),
        with_formulas(second, zero=r"$\alpha_i = 0$", w=by_w, b=by_b),
        with_formulas(
            third, alpha=r"$\alpha_i \ge 0$", margin=rf"$y_i {f} \ge 1$", support=r"$\alpha_i > 0$"
        ),
    )


def _solved(equations: Sequence[str], values: Iterable[tuple[str, Fraction]]) -> str:
    """Equations, and their solution beside them."""
    results = [f"{name} &= {_fraction(value)}" for name, value in values]
    left, right = (
        r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
        for lines in (equations, results)
    )
    return rf"\[ {left} \qquad\Rightarrow\qquad {right} \]"


def _sum(terms: Iterable[Term]) -> str:
    return as_latex(signed_sum(terms, in_full)).replace(r"\frac", r"\tfrac")


def _fraction(value: float | Fraction) -> str:
    return _sum([(value, "")])


def _vector(values: Iterable[int | Fraction]) -> str:
    return "(" + r",\ ".join(map(str, values)) + ")"
