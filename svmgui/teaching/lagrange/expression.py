"""The lab's formulas in x and y, with exact derivatives.

A formula's tree becomes a tree of closures. Each gives its value together with its gradient, by
the chain rule.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.expression import FUNCTIONS, Call, FormulaError, Grammar, Operation, Tree, read

__all__ = ["Expression", "FormulaError", "parse"]

Jet = tuple[Floats, Floats]
"""Values of shape (..., 1) and gradients of shape (..., 2), or whatever broadcasts to them."""
Node = Callable[[Floats], Jet]

_DERIVATIVES: dict[str, Callable[[Floats], Floats]] = {
    "sqrt": lambda u: 0.5 / np.sqrt(u),
    "exp": np.exp,
    "log": np.reciprocal,
    "ln": np.reciprocal,
    "sinh": np.cosh,
    "cosh": np.sinh,
    "tanh": lambda u: np.cosh(u) ** -2,
    "sin": np.cos,
    "cos": lambda u: -np.sin(u),
    "tan": lambda u: np.cos(u) ** -2,
    "atan": lambda u: 1 / (1 + u * u),
    "abs": np.sign,
}
_GRAMMAR = Grammar("[xy]", "x, y", equations=True)
_FLAT = np.zeros(2)


@dataclass(frozen=True)
class Expression:
    text: str
    tree: Tree = field(compare=False, repr=False)
    _root: Node = field(compare=False, repr=False)

    def __call__(self, points: Floats) -> Floats:
        return self.with_gradient(points)[0]

    def with_gradient(self, points: Floats) -> tuple[Floats, Floats]:
        """For points of shape (..., 2). Both are NaN where the formula has no finite value."""
        with np.errstate(all="ignore"):
            value, gradient = self._root(points)
            undefined = np.where(np.abs(value) < 1e100, 0.0, np.nan) + np.zeros(points.shape)
            gradient = np.where(np.abs(gradient) < 1e100, gradient, np.nan)
            gradient[np.abs(gradient) < 1e-100] = 0.0  # the lab divides by its square
            return (value + undefined)[..., 0], gradient + undefined


def parse(text: str) -> Expression:
    """An equation `a = b` stands for a − b."""
    tree = read(text, _GRAMMAR)
    return Expression(text, tree, _node(tree))


def _node(tree: Tree) -> Node:
    match tree:
        case Call(function, argument):
            return _applied(function, _node(argument))
        case Operation(operator, left, right):
            return _binary(operator, _node(left), _node(right))
        case str(name):
            k = "xy".index(name)
            return lambda points: (points[..., k : k + 1], np.eye(2)[k])
    return lambda _points: (np.array([tree]), _FLAT)


def _applied(name: str, inner: Node) -> Node:
    function, derivative = FUNCTIONS[name], _DERIVATIVES[name]

    def node(points: Floats) -> Jet:
        u, du = inner(points)
        return function(u), _times(derivative(u), du)

    return node


def _binary(operator: str, left: Node, right: Node) -> Node:
    def node(points: Floats) -> Jet:
        (u, du), (v, dv) = left(points), right(points)
        match operator:
            case "+":
                return u + v, du + dv
            case "-":
                return u - v, du - dv
            case "*":
                return u * v, u * dv + v * du
            case "/":
                return u / v, (du - u / v * dv) / v
        power = u**v
        gradient = _times(v * u ** (v - 1), du)
        return power, gradient + _times(power * np.log(u), dv) if dv.any() else gradient

    return node


def _times(derivative: Floats, inner: Floats) -> Floats:
    """The chain rule, in which what does not change contributes nothing, even times infinity."""
    return np.where(inner == 0, 0.0, derivative * inner)
