"""Kernels that are typed as a formula. Whether one is a kernel at all is for `mercer` to find."""

import math
import operator
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.distances import squared_distances, squared_norms
from svmgui.core.expression import (
    FUNCTIONS,
    Call,
    FormulaError,
    Grammar,
    Operation,
    Tree,
    read,
    variables_in,
)
from svmgui.core.kernels import KERNELS, Kernel
from svmgui.core.parameters import Parameter, declared
from svmgui.i18n import N_, _
from svmgui.numerals import MINUS, significant

_GRAMMAR = Grammar(
    "dot|dist|gamma|coef0|[xz][1-9][0-9]{0,3}", "dot, dist, x1, z1, x2, z2, gamma, coef0"
)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_MARKUP = {"dot": "{x}·{z}", "dist": "‖{x} − {z}‖", "gamma": "{gamma}", "coef0": "{coef0}"}
_SOURCE = {
    "dot": "(X @ Z.T)",
    "dist": "np.sqrt(squared_distances(X, Z))",
    "gamma": "{gamma}",
    "coef0": "({coef0})",
}
_GAMMA = Parameter("γ", 0.5, "log", (1e-3, 1e3), search=(-3, 2))
_COEF0 = Parameter("coef0", 0.0, "linear", (-5, 5), least=-math.inf)


@dataclass(frozen=True)
class TypedKernel(Kernel):
    """K(x, z) is a formula in dot = x·z, dist = ‖x − z‖, the coordinates, gamma and coef0.

    It is NaN wherever the formula has no finite value.
    """

    @property
    @abstractmethod
    def tree(self) -> Tree: ...

    @property
    def formula(self) -> str:  # type: ignore[override]
        return _markup(self.tree)

    @property
    def source(self) -> str:  # type: ignore[override]
        is_matrix = variables_in(self.tree) & {"dot", "dist"}
        return _source(self.tree) + ("" if is_matrix else " + np.zeros((len(X), len(Z)))")

    @property
    def ignores_origin(self) -> bool:
        return variables_in(self.tree) <= {"dist", *self.values}

    @property
    def features_needed(self) -> int:
        """The greatest k of any xₖ or zₖ in the formula."""
        return max((int(name[1:]) for name in _coordinates(self.tree)), default=0)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        products = {"dot": lambda: X @ Z.T, "dist": lambda: np.sqrt(squared_distances(X, Z))}
        return self._values(products, X[:, None], Z[None])

    def diagonal(self, X: Floats) -> Floats:
        """The solver takes its square root, so a value below 0 is given as 0."""
        products = {"dot": lambda: squared_norms(X), "dist": lambda: np.zeros(len(X))}
        return np.maximum(self._values(products, X, X), 0.0)

    def _values(self, products: Mapping[str, Callable[[], Floats]], x: Floats, z: Floats) -> Floats:
        """x and z have their coordinates along the last axis."""
        used = variables_in(self.tree)
        with np.errstate(all="ignore"):
            known: dict[str, Any] = {name: np.float64(v) for name, v in self.values.items()}
            known |= {name: product() for name, product in products.items() if name in used}
            for name in _coordinates(self.tree):
                known[name] = (x if name[0] == "x" else z)[..., int(name[1:]) - 1]
            values = _value(self.tree, known)
        values = np.where(np.isfinite(values), values, np.nan)
        shape = np.broadcast_shapes(x.shape[:-1], z.shape[:-1])
        return values if values.shape == shape else np.broadcast_to(values, shape).copy()


@dataclass(frozen=True)
class Sigmoid(TypedKernel):
    """K(x, z) = tanh(γ x·z + coef0), which on most sets of points is no kernel."""

    gamma: float = declared(_GAMMA)
    coef0: float = declared(_COEF0)

    name, title, libsvm_name = "sigmoid", N_("Sigmoid"), "sigmoid"

    @property
    def tree(self) -> Tree:
        return _tree("tanh(gamma*dot + coef0)")


@dataclass(frozen=True)
class Formula(TypedKernel):
    """The user's own kernel. A text that cannot be read is a `FormulaError`."""

    text: str = "1 / (1 + gamma*dist^2)"
    gamma: float = declared(_GAMMA)
    coef0: float = declared(_COEF0)

    name, title = "formula", N_("Formula")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.text, str):
            raise ValueError(f"text must be a formula such as 'dot^2', not {self.text!r}")
        if "inf" in _source(self.tree):
            raise FormulaError(_("A number in the formula is too large."))

    @property
    def tree(self) -> Tree:
        return _tree(self.text)

    @property
    def unused(self) -> set[str]:
        """The parameters that the formula does not mention."""
        return self.values.keys() - variables_in(self.tree)


TYPED_KERNELS: dict[str, type[Kernel]] = {"sigmoid": Sigmoid, "formula": Formula}
ALL_KERNELS = KERNELS | TYPED_KERNELS


@lru_cache(maxsize=64)
def _tree(text: str) -> Tree:
    return read(text.replace("γ", " gamma "), _GRAMMAR)


def _coordinates(tree: Tree) -> set[str]:
    return variables_in(tree) - _MARKUP.keys()


def _value(tree: Tree, known: Mapping[str, Any]) -> Any:
    match tree:
        case Call(function, argument):
            return FUNCTIONS[function](_value(argument, known))
        case Operation(sign, left, right):
            return _OPERATORS[sign](_value(left, known), _value(right, known))
    return known[tree] if isinstance(tree, str) else np.float64(tree)


def _source(tree: Tree) -> str:
    """The formula in NumPy, with a field for each parameter."""
    match tree:
        case Call(function, argument):
            return f"np.{FUNCTIONS[function].__name__}({_source(argument)})"
        case Operation(sign, left, right):
            first, second = _operands(tree, _source(left), _source(right))
            if _is_sign(tree):
                return sign + second
            return f"{first} {sign.replace('^', '**')} {second}"
        case str(name) if name[0] in "xz":
            k = int(name[1:]) - 1
            return f"X[:, {k}, None]" if name[0] == "x" else f"Z[:, {k}]"
    return _SOURCE[tree] if isinstance(tree, str) else repr(tree)


def _markup(tree: Tree) -> str:
    """The formula in the markup of `teaching.formulas`, with the fields of `Kernel.formula`."""
    match tree:
        case Call(function, argument):
            return f"{function}({_markup(argument)})"
        case Operation():
            return _operation_markup(tree)
        case str(name):
            return _MARKUP.get(name) or "{" + name[0] + "}_{{" + name[1:] + "}}"
    return {math.pi: "π", math.e: "e"}.get(tree) or significant(tree, 15)


def _operation_markup(tree: Operation) -> str:
    sign, left, right = tree
    first, second = _operands(tree, _markup(left), _markup(right))
    # x·z is itself a product, and coef0 may be negative.
    if sign == "^":
        base = f"({first})" if left in ("dot", "coef0") or isinstance(left, Call) else first
        return base + "^{{" + _markup(right) + "}}"
    if (right == "dot" and sign == "/") or (right == "coef0" and sign != "+"):
        second = f"({second})"
    if _is_sign(tree):
        return sign.replace("-", MINUS) + second
    if sign == "*":
        is_factor = first.lstrip(MINUS) == "{gamma}" or isinstance(left, float)
        return first + (" " if is_factor and second[0] in "{‖(" else " · ") + second
    return f"{first} {sign.replace('-', MINUS)} {second}"


def _is_sign(tree: Tree) -> bool:
    return isinstance(tree, Operation) and tree.operator in "+-" and tree.left == 0


def _operands(tree: Operation, first: str, second: str) -> tuple[str, str]:
    """The texts of its two sides, each in brackets if it would otherwise fall apart."""
    own, (_sign, left, right) = _PRECEDENCE[tree.operator], tree
    if isinstance(left, Operation):
        looser = _PRECEDENCE[left.operator] < own and not _is_sign(left)
        first = f"({first})" if looser or tree.operator == "^" else first
    if isinstance(right, Operation) and _PRECEDENCE[right.operator] <= own:
        second = f"({second})"
    return first, second
