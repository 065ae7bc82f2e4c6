"""A line drawn by hand, judged as the SVM would judge it."""

from dataclasses import dataclass, replace

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import MAX_COORDINATE
from svmgui.i18n import _, ngettext
from svmgui.models.c_svc import Solution
from svmgui.numerals import significant
from svmgui.scene import Answer, Line, Scene
from svmgui.teaching.checking import Question, hyperplane


@dataclass(frozen=True, eq=False)
class Verdict:
    normal: Floats
    """Of length 1."""
    width: float
    wrong: Indices
    """The rows of the scene that are on the wrong side, or on the line."""
    violators: Indices
    """Those, and any inside the margin."""
    cost: float | None
    """½‖w‖² + C Σ ξᵢ, for a soft margin."""

    def describe(self) -> str:
        width = significant(self.width, 3)
        if self.cost is not None:
            text = _(
                "Your margin is {width} wide and costs {cost}. Points that violate it: {count}."
            )
            return text.format(width=width, cost=significant(self.cost), count=len(self.violators))
        if count := len(self.wrong):
            return ngettext(
                "{count} point is on the wrong side of your line.",
                "{count} points are on the wrong side of your line.",
                count,
            ).format(count=count)
        return _("Your line separates the classes, with a margin {width} wide.").format(width=width)

    def compare(self, optimum: Solution) -> str:
        if optimum.w is None:
            text = _("The curved optimum misclassifies {count} of the points.")
            return text.format(count=optimum.training_errors)
        width = significant(optimum.margin_width, 3)
        if self.cost is not None:
            text = _("The optimum's is {width} wide and costs {cost}, the least possible.")
            return text.format(width=width, cost=significant(optimum.primal_objective))
        text = _("The widest possible is {width}: you reached {share:.0%} of it.")
        return text.format(width=width, share=self.width / optimum.margin_width)


def judge(scene: Scene) -> Verdict | None:
    """The scene's guess, facing whichever way suits it. It needs points of exactly two classes."""
    if scene.exercise.guess is None:
        return None
    weights = scene.model.weights(scene.dataset)
    weights = np.ones(len(scene)) if weights is None else weights
    rows = np.flatnonzero(scene.dataset.is_training & (weights > 0))
    labels = scene.dataset.target[rows]
    if len(np.unique(labels)) != 2:
        return None
    start, end = np.array(scene.exercise.guess)
    normal = (end - start)[::-1] * (1, -1) / np.hypot(*(end - start))
    distances = (scene.points[rows] - start) @ normal * np.where(labels == labels[0], 1, -1)
    if (np.sign(distances).sum(), distances.sum()) < (0, 0):
        distances = -distances
    wrong = rows[distances <= 0]
    if scene.model.svm.hard or not scene.model.kernel.linear:
        return Verdict(normal, 2 * max(float(distances.min()), 0.0), wrong, wrong, None)
    caps = scene.model.svm.C * weights[rows]
    length = _best_length(distances, caps)
    slack = np.maximum(0, 1 - length * distances)
    cost = length**2 / 2 + float(caps @ slack)
    return Verdict(normal, 2 / length if length else np.inf, wrong, rows[slack > 1e-9], cost)


def line_of(question: Question, answer: Answer) -> Line | None:
    """Where the learner's f is 0, as two places near the points. It needs two features."""
    if answer.has_line:
        answer = replace(answer, alpha=())  # which may be half typed
    if question.w_size != 2 or not (plane := hyperplane(question, answer)):
        return None
    (w, b), X = plane, question.problem.X
    with np.errstate(all="ignore"):
        length, centre = np.hypot(*w), (X.min(axis=0) + X.max(axis=0)) / 2
        foot = centre - (w @ centre + b) / length * w / length
        along = w[::-1] * (1, -1) / length * (np.ptp(X, axis=0).max() or 1) / 3
        start, end = foot - along, foot + along
    if (np.abs([start, end]) <= MAX_COORDINATE).all() and (start != end).any():
        return tuple(start.tolist()), tuple(end.tolist())
    return None


def answered(scene: Scene, question: Question, answer: Answer) -> Scene:
    """With this answer, and with its line once w and b are typed. A line drawn by hand stays."""
    guess = scene.exercise.guess
    if guess == line_of(question, scene.exercise.answer):
        guess = None
    if answer.has_line:
        guess = line_of(question, answer) or guess
    return scene.with_answer(answer).with_guess(guess)


def _best_length(distances: Floats, caps: Floats) -> float:
    """The ‖w‖ that minimises ½‖w‖² + Σ Cᵢ max(0, 1 − ‖w‖·distanceᵢ), which is convex."""
    # As ‖w‖ grows, points leave the margin, furthest first. In between, the cost is a parabola.
    leaving = np.argsort(-distances)[: np.count_nonzero(distances > 0)]
    lowest = caps @ distances - np.cumsum([0, *(caps * distances)[leaving]])
    limits = np.append(1 / distances[leaving], np.inf)
    k = int(np.argmax(lowest <= limits))
    return max(float(lowest[k]), float(limits[k - 1]) if k else 0.0)
