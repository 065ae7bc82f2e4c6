"""Formulas in x and y as people type them, such as `x^2 + 2y^2`. They are never run as code.

A formula is read into a tree of closures. Each gives its value together with its gradient,
by the chain rule, so derivatives are exact.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _

MAX_LENGTH = 200
_MAX_DEPTH = 20

Jet = tuple[Floats, Floats]
"""Values of shape (..., 1) and gradients of shape (..., 2), or whatever broadcasts to them."""
Node = Callable[[Floats], Jet]

_FUNCTIONS: dict[str, tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]] = {
    "sqrt": (np.sqrt, lambda u: 0.5 / np.sqrt(u)),
    "exp": (np.exp, np.exp),
    "log": (np.log, np.reciprocal),
    "ln": (np.log, np.reciprocal),
    "sinh": (np.sinh, np.cosh),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda u: np.cosh(u) ** -2),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda u: -np.sin(u)),
    "tan": (np.tan, lambda u: np.cos(u) ** -2),
    "atan": (np.arctan, lambda u: 1 / (1 + u * u)),
    "abs": (np.abs, np.sign),
}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_VARIABLES = {"x": 0, "y": 1}
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_TOKEN = re.compile("|".join([_NUMBER, *_FUNCTIONS, *_CONSTANTS, r"\S"]))
_SPELLINGS = str.maketrans("−–×·÷[]{}", "--**/()()")
_FLAT = np.zeros(2)


class FormulaError(ValueError):
    pass


@dataclass(frozen=True)
class Expression:
    text: str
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
    if len(text) > MAX_LENGTH:
        raise FormulaError(
            _("A formula can have at most {limit} characters.").format(limit=MAX_LENGTH)
        )
    plain = re.sub("[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    plain = unicodedata.normalize("NFKC", plain).lower().replace("**", "^").translate(_SPELLINGS)
    reader = _Reader(_TOKEN.findall(plain))
    root = reader.sum()
    if reader.take("="):
        root = _binary("-", root, reader.sum())
    if reader.tokens:
        raise reader.unexpected()
    return Expression(text, root)


class _Reader:
    """Recursive descent: one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self._depth = tokens, 0

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def unexpected(self) -> FormulaError:
        if not self.tokens:
            return FormulaError(_("The formula ends too soon."))
        message = _("“{text}” does not fit here. Use x, y, + − * / ^, {functions}")
        text = self.tokens[0] if self.tokens[0].isprintable() else "\ufffd"
        return FormulaError(message.format(text=text, functions="sqrt, exp, sin, …"))

    def sum(self) -> Node:
        node = self._product()
        while operator := self.take("+", "-"):
            node = _binary(operator, node, self._product())
        return node

    def _product(self) -> Node:
        node = self._signed()
        while self.tokens and self.tokens[0] not in ("+", "-", ")", "="):
            if re.fullmatch(_NUMBER, self.tokens[0]):  # x2 is more likely a slip than x·2
                raise self.unexpected()
            node = _binary(self.take("*", "/") or "*", node, self._signed())
        return node

    def _signed(self) -> Node:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise FormulaError(_("The formula is nested too deeply."))
        if sign := self.take("+", "-"):
            node = _binary(sign, _constant(0.0), self._signed())
        else:
            node = self._atom()
            if self.take("^"):
                node = _binary("^", node, self._signed())
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        if name := self.take(*_VARIABLES):
            k = _VARIABLES[name]
            return lambda points: (points[..., k : k + 1], np.eye(2)[k])
        if name := self.take(*_CONSTANTS):
            return _constant(_CONSTANTS[name])
        if self.tokens and re.fullmatch(_NUMBER, self.tokens[0]):
            return _constant(float(self.tokens.pop(0)))
        name = self.take(*_FUNCTIONS)
        if not self.take("("):
            raise (
                FormulaError(_("Write {name}(…), with brackets.").format(name=name))
                if name
                else self.unexpected()
            )
        inner = self.sum()
        if not self.take(")"):
            raise FormulaError(_("A bracket is never closed."))
        return _applied(name, inner) if name else inner


def _constant(value: float) -> Node:
    return lambda _points: (np.array([value]), _FLAT)


def _applied(name: str, inner: Node) -> Node:
    function, derivative = _FUNCTIONS[name]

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
