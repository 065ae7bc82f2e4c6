"""An explicit φ for each kernel, and K(x, z) = φ(x)·φ(z) checked for two points.

The left side always comes from the kernel's formula, and the right from φ's coordinates.
"""

import math
from collections import Counter
from collections.abc import Iterator
from decimal import Context as Precision
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations_with_replacement, count, islice

import numpy as np

from svmgui.core.kernels import RBF
from svmgui.i18n import _
from svmgui.models.exact import as_typed
from svmgui.numerals import significant
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.formulas import feature_symbols, kernel_formula
from svmgui.teaching.markup import (
    Remark,
    SheetLine,
    Table,
    Tone,
    in_brackets,
    in_full,
    rounded,
    words,
)
from svmgui.teaching.presentation import AnyPresentation

Powers = Counter[int]
"""A monomial: the exponent of each feature in it."""

_MAX_ROWS = 10
_FEW_ROWS = 6  # of a φ that is too long to be listed whole
_MAX_ROOT_DIGITS = 6  # in a number such as 12√2, which is otherwise given as a decimal
_MAX_COORDINATES = 4  # of a point that is written out
_MAX_MONOMIALS = 2000  # that are added up in fractions, which takes a few frames
_MAX_DEGREE = 400  # of the series for RBF; its terms then cancel by up to 130 digits
_SERIES = Precision(prec=200, traps=[])
_AGREE = 1e-6  # relative, between two numbers of which four digits are shown


class FeatureMap:
    """`lines` hold the two points' φ and the check, and `sentence` says what kind of φ it is."""

    general: list[str]
    sentence: str

    def __init__(self, shown: AnyPresentation) -> None:
        self._shown, self._kernel = shown, shown.problem.kernel
        self.rows = _chosen_rows(shown)
        self._x, self._z = (list(map(as_typed, shown.problem.X[row])) for row in self.rows)
        self._names = [f"𝐱_{{{shown.ids[row]}}}" for row in self.rows]
        prime = "x′" if shown.fit.model.scaling else "x"
        self._symbols = [s.replace("x", prime) for s in feature_symbols(shown.fit.dataset.features)]
        self._inner = "φ({})·φ({})".format(*self._names)
        self.general = [f"K(𝐱, 𝐳) = {kernel_formula(self._kernel)} = φ(𝐱)·φ(𝐳)"]
        self.lines: list[SheetLine] = [*self.general, *self._points()]
        if self._kernel.as_polynomial:
            self._of_polynomial()
        elif isinstance(self._kernel, RBF):
            self._of_rbf(as_typed(self._kernel.gamma))
        else:
            self._of_matrix()

    def _of_polynomial(self) -> None:
        """By the multinomial theorem, each monomial is a coordinate, times a square root."""
        kernel = self._kernel.as_polynomial
        assert kernel
        gamma, coef0, degree = as_typed(kernel.gamma), as_typed(kernel.coef0), kernel.degree
        lowest, features = 0 if coef0 else degree, len(self._x)
        variables = features + 1 if coef0 else features  # coef0 acts as one more, a constant
        size = math.comb(variables + degree - 1, degree)
        terms = []
        for powers in islice(_monomials(features, lowest), min(size, _MAX_MONOMIALS)):
            used = powers.total()
            ways = Fraction(math.perm(degree, used), _factorials(powers))
            terms.append((ways * gamma**used * coef0 ** (degree - used), powers))
        products = [c * _value(p, self._x) * _value(p, self._z) for c, p in terms]
        listed = terms[: _listed(size)]
        rows = [
            [
                self._coordinate(c, p),
                *(_times_root(_value(p, point), c) for point in (self._x, self._z)),
                _number(product),
            ]
            for (c, p), product in zip(listed, products, strict=False)
        ]
        self.general.append(self._phi([row[0] for row in rows], whole=len(rows) == size))
        K = (gamma * self._dot() + coef0) ** degree
        if size > _MAX_MONOMIALS:
            self.lines += [self._table([*rows, ["⋮"] * 4]), self._K_line(_number(K))]
            sentence = _(
                "φ has {count} coordinates: too many to add up here. The kernel gives their inner "
                "product at once, which is the point of it."
            )
        else:
            if len(rows) < size:
                others = words(_("{count} others").format(count=size - len(rows)))
                rows.append([others, "⋮", "⋮", _number(sum(products[len(rows) :], Fraction(0)))])
            total = sum(products, Fraction(0))
            self.lines += [self._table(rows), *self._check(_number(total), _number(K), total == K)]
            sentence = _(
                "φ has {count} coordinates. Their products add up to exactly what the kernel "
                "gives in one step, without ever forming φ."
            )
            if self._kernel.linear:
                sentence = _("With the linear kernel, φ leaves each point as it is.")
        self.sentence = sentence.format(count=significant(rounded(size), 7))

    def _of_rbf(self, gamma: Fraction) -> None:
        """K is exp(−γ‖x‖²) exp(−γ‖z‖²) exp(2γ x·z), and the last has a power series."""
        exponents = [gamma * sum(v * v for v in point) for point in (self._x, self._z)]
        rows = []
        for powers in islice(_monomials(len(self._x), 0), _FEW_ROWS):
            c = (2 * gamma) ** powers.total() / _factorials(powers)
            x, z = (
                math.exp(-rounded(exponent))
                * math.sqrt(rounded(c))
                * rounded(_value(powers, point))
                for exponent, point in zip(exponents, (self._x, self._z), strict=True)
            )
            name = self._coordinate(c, powers)
            name = "g" if name == "1" else name + "\u2009g"
            rows.append([name, *map(significant, (x, z, x * z))])
        bell = f"g = exp(−{_number(gamma)}\u2009‖𝐱‖^2)"
        self.general += [self._phi([row[0] for row in rows], whole=False), bell]
        K = self._K()
        sums = _partial_sums(2 * gamma * self._dot(), exponents[0] + exponents[1], K)
        last = len(sums) - 1
        self.lines += [Remark(bell), self._table([*rows, ["⋮"] * 4])]
        for degree in sorted({min(2, last), last // 2, last}):
            terms = words(_("products up to degree {degree}").format(degree=degree))
            tone = Tone.PLAIN if degree in (2, last) else Tone.DETAIL
            self.lines.append(Remark(f"{terms}:   {significant(sums[degree])}", tone))
        self.lines.append(self._K_line(significant(K), agrees=last < _MAX_DEGREE))
        self.sentence = _(
            "φ has a coordinate for every monomial, so it never ends. The more of their products "
            "are added, the nearer the sum comes to what the kernel gives in one step."
        )

    def _of_matrix(self) -> None:
        """If K = VΛVᵀ with no negative eigenvalue, the rows of V√Λ have K as inner products."""
        self._shown.require_few()
        X = self._shown.problem.X
        if getattr(self._kernel, "features_needed", 0) > X.shape[1]:
            raise NotApplicable(_("The formula uses a coordinate that these points lack."))
        K = self._kernel(X, X)
        if not (np.isfinite(K).all() and np.allclose(K, K.T, atol=1e-12 * np.abs(K).max())):
            self._shown.require_solved()  # which says why the formula is no kernel
            raise NotApplicable(_("Floating-point numbers cannot carry this answer."))
        values, vectors = np.linalg.eigh(K)
        noise = 1e-11 * np.abs(values).max()
        if values[0] < -noise:
            message = _(
                "No φ gives this K: its matrix on these points has the eigenvalue {value}, and a "
                "matrix of inner products has none below 0."
            )
            raise NotApplicable(message.format(value=significant(values[0])))
        phi = (vectors[self.rows] * np.sqrt(values.clip(0)))[:, values > noise][:, ::-1]
        phi = np.where(phi**2 > 1e-13 * noise, phi, 0.0)
        phi *= np.where(phi[0] < 0, -1, 1)
        products = phi[0] * phi[1]
        rows = [
            [f"φ_{{{k + 1}}}", *map(significant, (*phi[:, k], products[k]))]
            for k in range(_listed(len(products)))
        ]
        if rest := len(products) - len(rows):
            others = words(_("{count} others").format(count=rest))
            rows.append([others, "⋮", "⋮", significant(products[len(rows) :].sum())])
        total, wanted = float(products.sum()), self._K()
        agrees = math.isclose(total, wanted, rel_tol=_AGREE, abs_tol=noise)
        self.lines += [
            self._table(rows),
            *self._check(significant(total), significant(wanted), agrees),
        ]
        self.sentence = _(
            "No formula for this kernel's φ is known here. These coordinates come from the "
            "eigenvectors of the kernel matrix, and hold for the present {count} points only."
        ).format(count=len(X))

    def _points(self) -> list[str]:
        if len(self._x) > _MAX_COORDINATES:
            return []
        places = (in_brackets(map(significant, self._shown.problem.X[row])) for row in self.rows)
        return [",   ".join(f"{n} = {p}" for n, p in zip(self._names, places, strict=True))]

    def _dot(self) -> Fraction:
        return sum((a * b for a, b in zip(self._x, self._z, strict=True)), Fraction(0))

    def _K(self) -> float:
        x, z = self._shown.problem.X[self.rows, None]
        return float(self._kernel(x, z)[0, 0])

    def _coordinate(self, square: Fraction, powers: Powers) -> str:
        """The monomial, times the root of `square`."""
        monomial = "".join(
            self._symbols[k] + (f"^{{{p}}}" if p > 1 else "") for k, p in powers.items()
        )
        factor = _times_root(Fraction(1), square)
        return monomial if monomial and factor == "1" else f"{factor}\u2009{monomial}".strip()

    def _phi(self, coordinates: list[str], *, whole: bool) -> str:
        return "φ(𝐱) = " + in_brackets(coordinates if whole else [*coordinates, "⋯"])

    def _table(self, rows: list[list[str]]) -> Table:
        heading = ["φ(𝐱)", *(f"φ({name})" for name in self._names), words(_("product"))]
        return Table([heading, *rows])

    def _check(self, total: str, K: str, agrees: bool) -> list[Remark]:
        return [Remark(f"{self._inner} = {total}"), self._K_line(K, agrees=agrees)]

    def _K_line(self, value: str, *, agrees: bool = False) -> Remark:
        steps = ["K({}, {})".format(*self._names), value]
        if self._kernel.as_polynomial and not self._kernel.linear:
            dot = _number(self._dot())
            dot = f"({dot})" if self._dot() < 0 else dot
            formula = kernel_formula(self._kernel).replace("\u2009𝐱·𝐳", " × 𝐱·𝐳")
            steps.insert(1, formula.replace("𝐱·𝐳", dot))
        return Remark(" = ".join(steps), Tone.RIGHT if agrees else Tone.PLAIN)


def _listed(size: int) -> int:
    return size if size <= _MAX_ROWS else _FEW_ROWS


def _number(value: Fraction) -> str:
    return in_full(value, as_decimal=True)


def _chosen_rows(shown: AnyPresentation) -> list[int]:
    """The selected points come first, and then the first that are not."""
    if not (size := len(shown.ids)):
        raise NotApplicable(_("There are no points yet."))
    rows = dict.fromkeys([*shown.selected_rows[:2].tolist(), 0, min(1, size - 1)])
    return sorted([*rows, 0][:2])


def _monomials(features: int, lowest: int) -> Iterator[Powers]:
    """Every monomial, by rising degree from `lowest`."""
    for degree in count(lowest):
        yield from map(Counter, combinations_with_replacement(range(features), degree))


def _factorials(powers: Powers) -> int:
    return math.prod(map(math.factorial, powers.values()))


def _value(powers: Powers, point: list[Fraction]) -> Fraction:
    return math.prod((point[k] ** power for k, power in powers.items()), start=Fraction(1))


def _times_root(factor: Fraction, square: Fraction) -> str:
    """factor × √square, such as 3√2."""
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    if root**2 == square or not factor:
        return _number(factor * root)
    under = _number(square)
    if len(_number(factor) + under) > _MAX_ROOT_DIGITS and factor != 1:
        return significant(rounded(factor) * math.sqrt(rounded(square)))
    before = {"1": "", "−1": "−"}.get(_number(factor), _number(factor))
    return before + (f"√({under})" if "/" in under else f"√{under}")


def _partial_sums(t: Fraction, exponent: Fraction, K: float) -> list[float]:
    """exp(−exponent) Σ tᵈ/d! up to each degree, until it has settled on K.

    The products of all the coordinates of degree d add up to that term.
    """
    with localcontext(_SERIES):
        ratio, power = (Decimal(v.numerator) / v.denominator for v in (t, -exponent))
        total = term = power.exp()
        sums = [float(total)]
        for degree in range(1, _MAX_DEGREE + 1):
            term *= ratio / degree
            total += term
            sums.append(float(total))
            if K and math.isclose(sums[-1], K, rel_tol=_AGREE):
                break
    return sums
