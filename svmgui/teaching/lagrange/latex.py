"""The lab's problem in LaTeX."""

import math

from svmgui.core.expression import Call, Operation, Tree
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.formulas import subject_to
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.markup import as_latex, in_brackets

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly each binds
_CONSTANTS = {math.pi: r"\pi", math.e: "e"}


def in_general(walk: Walk) -> tuple[str, ...]:
    inequality = walk.problem.inequality
    lines = [
        "min f(x, y)",
        subject_to(f"g(x, y) {'≥' if inequality else '='} c"),
        "L = f − λ(g − c)",
        "∇f = λ∇g" + (",   λ ≥ 0,   λ(g − c) = 0" if inequality else ""),
    ]
    return tuple(map(as_latex, lines))


def with_numbers(walk: Walk) -> tuple[str, ...]:
    """The problem, and its optimum if that may be shown."""
    problem, land = walk.problem, walk.problem.landscape
    bound = as_latex(f"{'≥' if problem.inequality else '='} {significant(problem.c, 15)}")
    lines = [
        rf"\min\; {formula_as_latex(land.f.tree)}",
        rf"\text{{{_('subject to')}}}\; {formula_as_latex(land.g.tree)} {bound}",
    ]
    if (optimum := problem.optimum) and optimum in walk.stationary:
        place = in_brackets(map(significant, optimum.point))
        value, multiplier = significant(optimum.value), significant(optimum.multiplier)
        lines.append(as_latex(f"(x, y) = {place},   f = {value},   λ = {multiplier}"))
    return tuple(lines)


def formula_as_latex(tree: Tree, least: int = _SUM) -> str:
    """It is put in brackets if it binds less tightly than `least`."""
    text, binding = _written(tree)
    return text if binding >= least else rf"\left({text}\right)"


def _written(tree: Tree) -> tuple[str, int]:
    write = formula_as_latex
    match tree:
        case Call("sqrt", argument):
            return rf"\sqrt{{{write(argument)}}}", _POWER
        case Call("abs", argument):
            return rf"\left|{write(argument)}\right|", _ATOM
        case Call(function, argument):
            return rf"\operatorname{{{function}}}\left({write(argument)}\right)", _POWER
        case Operation("^", base, exponent):
            return f"{write(base, _ATOM)}^{{{write(exponent)}}}", _POWER
        case Operation("/", above, below):
            return rf"\frac{{{write(above)}}}{{{write(below)}}}", _POWER
        case Operation("*", left, right):
            second = write(right, _PRODUCT)
            between = r" \cdot " if second[0].isdigit() or second.startswith(r"\frac") else r"\,"
            return write(left, _PRODUCT) + between + second, _PRODUCT
        case Operation(sign, 0.0, right):
            return sign + write(right, _PRODUCT), _SUM
        case Operation(sign, left, right):
            return f"{write(left)} {sign} {write(right, _PRODUCT)}", _SUM
        case str(name):
            return name, _ATOM
    number = _CONSTANTS.get(tree) or as_latex(significant(tree, 15))
    return number, _PRODUCT if r"\times" in number else _ATOM
