"""Formulas as people type them, such as `x^2 + 2y^2`, read into a tree. They are never run as code.

Whatever is made of a formula, be it values, markup or Python, is made from the tree. So it holds
only numbers, and the names and operators that are listed here.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _

MAX_LENGTH = 200
_MAX_DEPTH = 20

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "atan": np.arctan,
    "abs": np.abs,
}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_SPELLINGS = str.maketrans("−–×·÷[]{}", "--**/()()")


class FormulaError(ValueError):
    """A sentence that says what is wrong with the text."""


class Call(NamedTuple):
    function: str
    argument: "Tree"


class Operation(NamedTuple):
    """One of + - * / ^. A sign is an operation whose left side is 0."""

    operator: str
    left: "Tree"
    right: "Tree"


Tree = float | str | Call | Operation
"""A string is a variable."""


class Grammar(NamedTuple):
    variables: str
    """A regular expression for their names."""
    hint: str
    """The same for people."""
    equations: bool = False
    """Whether `a = b` is allowed, and stands for a − b."""


def read(text: str, grammar: Grammar) -> Tree:
    if len(text) > MAX_LENGTH:
        raise FormulaError(
            _("A formula can have at most {limit} characters.").format(limit=MAX_LENGTH)
        )
    plain = re.sub("[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    plain = unicodedata.normalize("NFKC", plain).lower().replace("**", "^").translate(_SPELLINGS)
    token = "|".join([_NUMBER, *FUNCTIONS, grammar.variables, *_CONSTANTS, r"\S"])
    reader = _Reader(re.findall(token, plain), grammar)
    root = reader.sum()
    if grammar.equations and reader.take("="):
        root = Operation("-", root, reader.sum())
    if reader.tokens:
        raise reader.unexpected()
    return root


def variables_in(tree: Tree) -> set[str]:
    match tree:
        case Call(_, argument):
            return variables_in(argument)
        case Operation(_, left, right):
            return variables_in(left) | variables_in(right)
    return {tree} if isinstance(tree, str) else set()


class _Reader:
    """Recursive descent: one method for each level of precedence."""

    def __init__(self, tokens: list[str], grammar: Grammar) -> None:
        self.tokens, self._grammar, self._depth = tokens, grammar, 0

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def unexpected(self) -> FormulaError:
        if not self.tokens:
            return FormulaError(_("The formula ends too soon."))
        message = _("“{text}” does not fit here. Use {variables}, + − * / ^, {functions}")
        text = self.tokens[0] if self.tokens[0].isprintable() else "\ufffd"
        return FormulaError(
            message.format(text=text, variables=self._grammar.hint, functions="sqrt, exp, sin, …")
        )

    def sum(self) -> Tree:
        tree = self._product()
        while operator := self.take("+", "-"):
            tree = Operation(operator, tree, self._product())
        return tree

    def _product(self) -> Tree:
        tree = self._signed()
        while self.tokens and self.tokens[0] not in ("+", "-", ")", "="):
            if self._next_is(_NUMBER):  # x2 is more likely a slip than x·2
                raise self.unexpected()
            tree = Operation(self.take("*", "/") or "*", tree, self._signed())
        return tree

    def _signed(self) -> Tree:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise FormulaError(_("The formula is nested too deeply."))
        tree: Tree
        if sign := self.take("+", "-"):
            tree = Operation(sign, 0.0, self._signed())
        else:
            tree = self._atom()
            if self.take("^"):
                tree = Operation("^", tree, self._signed())
        self._depth -= 1
        return tree

    def _atom(self) -> Tree:
        if self._next_is(self._grammar.variables):
            return self.tokens.pop(0)
        if name := self.take(*_CONSTANTS):
            return _CONSTANTS[name]
        if self._next_is(_NUMBER):
            return float(self.tokens.pop(0))
        name = self.take(*FUNCTIONS)
        if not self.take("("):
            if name:
                raise FormulaError(_("Write {name}(…), with brackets.").format(name=name))
            raise self.unexpected()
        inner = self.sum()
        if not self.take(")"):
            raise FormulaError(_("A bracket is never closed."))
        return Call(name, inner) if name else inner

    def _next_is(self, pattern: str) -> bool:
        return bool(self.tokens and re.fullmatch(pattern, self.tokens[0]))
