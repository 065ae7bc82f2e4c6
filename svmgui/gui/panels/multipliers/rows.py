"""The contents of the table for one frame: a row for each point, as numbers and as text."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmgui import numerals
from svmgui.core.arrays import Floats, Indices
from svmgui.core.solution import Position
from svmgui.gui.frame import Frame
from svmgui.i18n import _
from svmgui.teaching.explanations import POSITIONS


class Field(IntEnum):
    NUMBER = 0
    CLASS = 1
    X1 = 2
    X2 = 3
    ALPHA = 4
    MARGIN = 5
    SLACK = 6
    POSITION = 7


COORDINATES = (Field.X1, Field.X2)


class Rows:
    """The training points of the pair on show, or of the whole scene. Indices count these."""

    def __init__(self, frame: Frame) -> None:
        self.frame, scene = frame, frame.scene
        self.scene_rows: Indices = frame.pair.rows if frame.pair else np.flatnonzero(~scene.is_test)
        self.ids, self.labels = scene.ids[self.scene_rows], scene.labels[self.scene_rows]
        self._texts: dict[int, list[str]] = {}

    def sort_key(self, field: Field) -> Floats | Indices:
        scene, solution = self.frame.scene, self.frame.solution
        if field == Field.CLASS:
            return np.argsort(scene.class_order).take(self.labels)
        if field in COORDINATES:
            return scene.X[:, field - Field.X1].take(self.scene_rows)
        if field == Field.NUMBER or not solution:
            return self.ids if field == Field.NUMBER else np.zeros(len(self.ids))
        # Rounded, so that values which are equal but for rounding stay in order of number.
        if field == Field.ALPHA:
            return np.where(solution.alpha > 0, self.shares.round(8), -1.0)
        if field == Field.POSITION:
            return solution.positions
        return np.round(solution.margins if field == Field.MARGIN else solution.slack, 8)

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        solution = self.frame.solution
        return solution.shares if solution else np.zeros(len(self.ids))

    def in_breach(self, i: int) -> bool:
        return self.frame.iterate is not None and i in self.frame.iterate.violators

    def texts(self, i: int) -> list[str]:
        if i not in self._texts:
            point = self.frame.scene.X[self.scene_rows[i]].tolist()
            coordinates = [show(x) for show, x in zip(self._formats, point, strict=True)]
            self._texts[i] = [str(self.ids[i]), self._class(i), *coordinates, *self._results(i)]
        return self._texts[i]

    def _class(self, i: int) -> str:
        scene, pair = self.frame.scene, self.frame.pair
        if not pair:
            return scene.class_title(self.labels[i])
        return "+1" if pair.problem.y[i] > 0 else numerals.MINUS + "1"

    def _results(self, i: int) -> list[str]:
        frame, solution = self.frame, self.frame.solution
        if frame.voting and frame.classifier:
            predicted = frame.classifier.predictions[self.scene_rows[i]]
            return ["", "", "", frame.scene.class_title(predicted)]
        if not (frame.pair and solution):
            return ["–", "–", "–", ""]
        alpha = numerals.significant(solution.alpha[i])
        if solution.alpha[i] == solution.problem.C:
            alpha = f"C = {alpha}"
        elif (exact := frame.exact) and 1 < exact.alpha[i].denominator < 1000:
            alpha = f"{exact.alpha[i]} = {alpha}"
        slack = numerals.fixed(solution.slack[i]) if solution.slack[i] else "0"
        position = _(POSITIONS[Position(solution.positions[i])])
        return [alpha, _margin(solution.margins[i]), slack, position]

    @cached_property
    def _formats(self) -> list[Callable[[float], str]]:
        X = self.frame.scene.X
        return [_column_format(X[:: max(1, len(X) // 300), k]) for k in (0, 1)]


def _margin(value: float) -> str:
    """y·f, with more digits where 1.000 would wrongly suggest that the point is on the margin."""
    if value != 1 and abs(value - 1) < 5e-4:
        return numerals.fixed(value, min(1 - math.floor(math.log10(abs(value - 1))), 10) - 1)
    return numerals.fixed(value)


def _column_format(values: Floats) -> Callable[[float], str]:
    """As few decimals as show the values exactly, up to about four digits of their spread."""
    largest = float(np.abs(values).max())
    spread = float(np.ptp(values)) or largest or 1.0
    most = max(0, 3 - math.floor(math.log10(spread / 2)))
    if largest >= 1e10 or most > 7:
        return numerals.significant
    decimals = next((d for d in range(most) if np.array_equal(values.round(d), values)), most)
    return lambda value: numerals.typeset(f"{value + 0.0:.{decimals}f}")
