"""α, w and b worked out by hand, judged by the KKT conditions, so that any optimum passes."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.i18n import _
from svmgui.models.c_svc import Problem
from svmgui.numerals import significant
from svmgui.scene import Answer, Scene
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import Tool, kind_of
from svmgui.teaching.rounding import Rounded, read_rounded

MAX_POINTS = 200
MAX_FEATURES = 10
"""With more, nobody works out w by hand, and it is not asked for."""

_TOLERANCE, _MAX_TOLERANCE = 1e-9, 1e-6  # in y·f; more is allowed only where float64 needs it
_MAX_NEAR_CAP = 4  # free multipliers that are looked for among those rounded to their caps

Place = tuple[str, int]
"""One field of an answer: ("alpha", a point's id), ("w", a feature's position) or ("b", 0)."""


class Mark(NamedTuple):
    right: bool
    """Whether α is optimal, and whatever is given of w and b belongs to it."""
    message: str
    place: Place | None = None
    """Where it goes wrong, or the first field that is still empty."""

    @property
    def complete(self) -> bool:
        return self.right and self.place is None


class Question(NamedTuple):
    """The problem that is to be solved by hand."""

    problem: Problem
    ids: Indices

    @property
    def w_size(self) -> int:
        """How many components of w are asked for. Only the linear kernel has any."""
        width = self.problem.X.shape[1]
        return width if self.problem.kernel.linear and width <= MAX_FEATURES else 0


def question_of(scene: Scene, pair: frozenset[int] | None = None) -> Question:
    """Of three or more classes, `pair` chooses two. NotApplicable says why there is no question."""
    if reason := kind_of(scene.model.svm.name).unavailable_reason(Tool.CHECKING):
        raise NotApplicable(reason)
    dataset, model = scene.dataset, scene.model
    labels = _labels_in_training(scene)
    if len(labels) < 2:
        raise NotApplicable(_("There is nothing to work out until two classes have points."))
    if len(labels) > 2:
        labels = [label for label in labels if label in (pair or ())]
    if len(labels) != 2:
        raise NotApplicable(_("Each pair of classes has an SVM of its own. Choose one under Show."))
    rows = np.flatnonzero(dataset.is_training & np.isin(dataset.target, labels))
    if len(rows) > MAX_POINTS:
        message = _("An answer can be checked for {limit} points at most, and there are {count:,}.")
        raise NotApplicable(message.format(limit=MAX_POINTS, count=len(rows)))
    y, weights = np.where(dataset.target[rows] == labels[1], 1.0, -1.0), model.weights(dataset)
    weights = None if weights is None else weights[rows]
    problem = model.svm.problem(scene.points[rows], y, model.kernel, weights)
    return Question(problem, dataset.ids[rows])


def _labels_in_training(scene: Scene) -> list[int]:
    totals = scene.dataset.class_totals * scene.model.class_weights(scene.dataset)
    return [label for label in scene.dataset.class_order if totals[label] > 0]


def is_answered(scene: Scene) -> bool:
    """Whether the answer that the scene holds is right, for any pair of its classes."""
    if not scene.exercise.answer.alpha:
        return False
    for pair in combinations(_labels_in_training(scene), 2):
        try:
            if mark(question_of(scene, frozenset(pair)), scene.exercise.answer).right:
                return True
        except NotApplicable:
            continue
    return False


class _Broken(Exception):
    """Its arguments are the message and the place of a Mark."""


def mark(question: Question, answer: Answer) -> Mark:
    """An empty α is 0, and C is the point's cap. Three or more digits may be rounded.

    The conditions are tried in this order: 0 ≤ α ≤ C, Σαy = 0, w = Σαyx, and the margins.
    """
    try:
        with np.errstate(all="ignore"):
            return _Attempt(question, answer).mark()
    except _Broken as broken:
        return Mark(False, *broken.args)


def hyperplane(question: Question, answer: Answer) -> tuple[Floats, float] | None:
    """The learner's w and b: as typed, or else as they follow from the multipliers."""
    try:
        with np.errstate(all="ignore"):
            return _Attempt(question, answer).hyperplane() if question.w_size else None
    except _Broken:
        return None


def _number(text: str, place: Place, complaint: str) -> Rounded | None:
    try:
        return read_rounded(text) if text.strip() else None
    except ValueError:
        raise _Broken(complaint, place) from None


class _Attempt:
    """An answer as numbers."""

    def __init__(self, question: Question, answer: Answer) -> None:
        self.problem, self.ids = question
        self.y, self.caps = self.problem.y, self.problem.caps
        self.K = self.problem.kernel(self.problem.X, self.problem.X)
        texts = dict(answer.alpha)
        typed = [self._alpha(row, texts.get(i, "")) for row, i in enumerate(self.ids.tolist())]
        self.typed, self.doubt = np.array(typed).T
        # A cap such as 2/3 may be rounded too.
        is_cap = np.abs(self.typed - self.caps) <= self.doubt / 2 + 4 * EPS * self.typed
        self.alpha = np.where(is_cap, self.caps, self.typed)
        self.free = (self.alpha > 0) & (self.alpha < self.caps)
        complaint = _("Component {k} of w is not a number.")
        self.w = [
            _number(answer.w_at(k), ("w", k), complaint.format(k=k + 1))
            for k in range(question.w_size)
        ]
        self.b = _number(answer.b, ("b", 0), _("b is not a number."))
        terms = float((np.abs(self.K) @ np.abs(self.alpha)).max())
        self.tolerance = min(_MAX_TOLERANCE, _TOLERANCE + 64 * EPS * terms)

    def _alpha(self, row: int, text: str) -> Rounded:
        i = int(self.ids[row])
        if text.strip() in ("C", "c", "Ｃ") and not self.problem.hard:
            return Rounded(float(self.caps[row]), 0.0)
        complaint = _("The α of point {i} is not a number.").format(i=i)
        return _number(text, ("alpha", i), complaint) or Rounded(0.0, 0.0)

    def mark(self) -> Mark:
        self._require_feasible()
        optimum = self._optimum()
        self._require_stationary(optimum)
        if optimum is None:
            b = self.b.value if self.b else self._implied_b()
            raise _Broken(*self._worst_margin(self.alpha, b))
        if self.b and not self.b.lies_among(self._fitting_b(optimum), self.tolerance):
            reason = self._worst_margin(optimum, self.b.value)[0]
            raise _Broken(_("α is right, but b is not. {reason}").format(reason=reason), ("b", 0))
        if None in self.w:
            message = _("α is right. w is still missing.")
            if self.b is None:
                message = _("α is right. w and b are still missing.")
            return Mark(True, message, ("w", self.w.index(None)))
        if self.b is None:
            return Mark(True, _("α is right. b is still missing."), ("b", 0))
        if optimum is self.alpha:
            return Mark(True, _("Right: every KKT condition holds, so this answer is optimal."))
        return Mark(True, _("Right, to the digits typed: the KKT conditions hold within rounding."))

    def hyperplane(self) -> tuple[Floats, float]:
        implied = self._w_of(self.alpha)
        w = np.array([given.value if given else implied[k] for k, given in enumerate(self.w)])
        return w, self.b.value if self.b else self._implied_b()

    def _require_feasible(self) -> None:
        for i, alpha, cap in zip(self.ids.tolist(), self.alpha, self.caps, strict=True):
            if alpha < 0:
                raise _Broken(_("Point {i} breaks αᵢ ≥ 0.").format(i=i), ("alpha", i))
            if alpha > cap:
                raise _Broken(_("Point {i} breaks αᵢ ≤ C.").format(i=i), ("alpha", i))
        total = float(self.alpha @ self.y)
        if abs(total) > self.doubt.sum() + _TOLERANCE * self.alpha.sum():
            message = _("Σαᵢyᵢ is {total}, but must be 0: the classes must carry equal weight.")
            raise _Broken(message.format(total=significant(total)))

    def _require_stationary(self, optimum: Floats | None) -> None:
        """w may have been worked out from α as it is typed, or from α before it was rounded."""
        X, typed = self.problem.X, self._w_of(self.typed)
        exact = typed if optimum is None else self._w_of(optimum)
        doubt = _TOLERANCE * self.alpha + (self.doubt if optimum is None else 0)
        allowance = doubt @ np.abs(X)
        for k, given in enumerate(self.w):
            if given and not given.lies_among((typed[k], exact[k]), allowance[k]):
                message = _("Component {k} of w breaks w = Σαᵢyᵢxᵢ: your α give {value}.")
                raise _Broken(message.format(k=k + 1, value=significant(typed[k], 6)), ("w", k))

    def _optimum(self) -> Floats | None:
        """The optimal α that the typed one is, or is a rounding of."""
        if self._is_optimal(self.alpha):
            return self.alpha
        if not (self.doubt.any() and np.isfinite(self.K).all()):
            return None
        # What looks like a rounded cap may be a free α just below it, with y·f near 1.
        near_cap = np.flatnonzero((self.doubt > 0) & ~self.free)
        near_cap = near_cap[np.argsort(-self._excess(self.alpha, self._implied_b())[near_cap])]
        for count in range(min(len(near_cap), _MAX_NEAR_CAP) + 1):
            alpha = self._unrounded(np.append(np.flatnonzero(self.free), near_cap[:count]))
            is_near = np.abs(alpha - self.typed) <= 1.001 * self.doubt + 4 * EPS * self.typed
            if is_near.all() and self._is_optimal(alpha):
                return alpha
        return None

    def _unrounded(self, free: Indices) -> Floats:
        """α with the least change in these rows that gives Σαy = 0, and one b for them all."""
        A = np.vstack([self.y, (self.K[free[1:]] - self.K[free[:-1]]) * self.y])
        wanted = np.append(0, np.diff(self.y[free]))
        units = np.linalg.lstsq(A[:, free] * self.doubt[free], wanted - A @ self.alpha, 1e-13)[0]
        alpha = self.alpha.copy()
        alpha[free] += units * self.doubt[free]
        return np.clip(alpha, 0, self.caps)

    def _is_optimal(self, alpha: Floats) -> bool:
        least, most = self._b_range(alpha)
        balanced = abs(alpha @ self.y) <= _TOLERANCE * alpha.sum()
        return bool(balanced and least <= most + self.tolerance)

    def _w_of(self, alpha: Floats) -> Floats:
        return (alpha * self.y) @ self.problem.X

    def _b_at_margins(self, alpha: Floats) -> Floats:
        """For each point, the b that would give it y·f = 1."""
        return self.y - self.K @ (alpha * self.y)

    def _b_range(self, alpha: Floats) -> tuple[float, float]:
        """The b with y·f ≥ 1 wherever α < C, and y·f ≤ 1 wherever α > 0. It may be empty."""
        b, below_cap, above_0 = self._b_at_margins(alpha), alpha < self.caps, alpha > 0
        least = b[np.where(self.y > 0, below_cap, above_0)].max(initial=-np.inf)
        most = b[np.where(self.y > 0, above_0, below_cap)].min(initial=np.inf)
        return float(least), float(most)

    def _excess(self, alpha: Floats, b: float) -> Floats:
        """yᵢf(xᵢ) − 1."""
        return self.y * (b - self._b_at_margins(alpha))

    def _implied_b(self) -> float:
        """From a free support vector, as it would be by hand."""
        if self.free.any():
            return float(self._b_at_margins(self.alpha)[self.free.argmax()])
        ends = [end for end in self._b_range(self.alpha) if math.isfinite(end)]
        return float(np.mean(ends or [0]))

    def _fitting_b(self, optimum: Floats) -> list[float]:
        """The optimal b, and those that a support vector gives with the rounded α or w."""
        values = [*self._b_range(optimum), *self._b_at_margins(self.typed)[self.free]]
        if self.w and None not in self.w:
            values.extend((self.y - self.problem.X @ self.hyperplane()[0])[self.free])
        return values

    def _worst_margin(self, alpha: Floats, b: float) -> tuple[str, Place]:
        excess = self._excess(alpha, b)
        too_far, too_near = np.where(alpha > 0, excess, 0), np.where(alpha < self.caps, -excess, 0)
        row = int(np.maximum(too_far, too_near).round(9).argmax())
        if self.problem.hard and excess[row] > 0:
            message = _("Point {i} has α > 0, which needs y·f = 1, but has y·f = {margin}.")
        elif self.problem.hard:
            message = _("Point {i} breaks yᵢf(xᵢ) ≥ 1: it has y·f = {margin}.")
        elif 0 < alpha[row] < self.caps[row]:
            message = _("Point {i} has 0 < α < C, which needs y·f = 1, but has y·f = {margin}.")
        elif excess[row] > 0:
            message = _("Point {i} has α = C, which needs y·f ≤ 1, but has y·f = {margin}.")
        else:
            message = _("Point {i} has α = 0, which needs y·f ≥ 1, but has y·f = {margin}.")
        digits = 4 if abs(excess[row]) > 0.01 else 7  # enough to show that it is not 1
        i, margin = int(self.ids[row]), significant(round(1 + excess[row], 9), digits)
        return message.format(i=i, margin=margin), ("alpha", i)
