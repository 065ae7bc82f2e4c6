"""What an animation shows: a drag, a sweep of a parameter or a solver's run, as a row of stills."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.formula_kernels import Formula
from svmgui.core.parameters import Parameter
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.models.iterates import Iterate
from svmgui.models.model import Model
from svmgui.numerals import significant
from svmgui.scene import Scene
from svmgui.teaching.context import Context
from svmgui.teaching.trace import Trace, TraceStep

_DIGITS, _ALL_DIGITS = 3, 17
_GAMMA_DECADES = (-1, 2)  # from the γ that suits the data: from nearly a line to islands
_C_DECADES, _HIGH_C = 3, 100.0
_NU_SPAN = (0.05, 0.8)


class Still(NamedTuple):
    scene: Scene
    share: float
    """How far the animation has got, from 0 to 1."""
    caption: str = ""
    iterate: Iterate | None = None
    """On show in place of the optimum."""
    moving: frozenset[int] = frozenset()
    """The ids of the points that are being dragged."""


class Animation(Protocol):
    def stills(self, scene: Scene, count: int, watch: ProgressCallback) -> Iterator[Still]:
        """At most `count`. Each is made only when it is asked for."""


@dataclass(frozen=True, eq=False)
class Drag:
    ids: Indices
    path: Floats
    """The coordinates of those points at each moment, of shape (moments, points, columns)."""

    def applies_to(self, dataset: Dataset) -> bool:
        """Whether the points are where it left them or, after an undo, where it found them."""
        now = dataset.coordinates[dataset.rows_of(self.ids)]
        return any(np.array_equal(now, self.path[k]) for k in (0, -1))

    def stills(self, scene: Scene, count: int, watch: ProgressCallback) -> Iterator[Still]:
        """At an even pace, without the hand's pauses."""
        rows, places = scene.dataset.rows_of(self.ids), self.path[:, 0]
        spread = np.ptp(scene.dataset.coordinates, axis=0) + np.ptp(places, axis=0)
        strides = np.linalg.norm(np.diff(places, axis=0) / np.where(spread, spread, 1), axis=1)
        travelled = np.append(0, np.cumsum(strides))
        for share in np.linspace(0, 1, count).tolist():
            moment = float(np.interp(share * travelled[-1], travelled, np.arange(len(places))))
            before, after = self.path[int(moment)], self.path[int(np.ceil(moment))]
            points = before + moment % 1 * (after - before)
            moved = scene.with_dataset(scene.dataset.moved(rows, points))
            yield Still(moved, share, moving=frozenset(self.ids.tolist()))


@dataclass(frozen=True)
class Sweep:
    name: str
    start: float
    end: float

    @classmethod
    def usual(cls, scene: Scene, name: str, fit: Fit | None = None) -> "Sweep":
        """Over the values that show what the parameter does to these points."""
        model, dataset = scene.model, scene.dataset
        start, end = _NU_SPAN if name == "nu" else model.parameters[name].usual
        if name == "C":
            start, end = (_last_useful_cap(scene, fit) / 10**k for k in (_C_DECADES, 0))
        elif name == "gamma":
            start, end = (model.natural_gamma(dataset) * 10.0**k for k in _GAMMA_DECADES)
        elif name == "epsilon" and len(dataset):
            end = float(dataset.t.std()) or end
        return cls(name, _rounded(start, 1), _rounded(end, 1))

    def values(self, parameter: Parameter, count: int) -> list[float]:
        """Evenly spaced on the parameter's own scale, and as short as keeps them so."""
        spaced = np.geomspace if parameter.scale == "log" else np.linspace
        exact: list[float] = spaced(self.start, self.end, count).tolist()
        if parameter.scale == "integer":
            return list(dict.fromkeys(map(round, exact)))
        for digits in range(_DIGITS, _ALL_DIGITS):
            values = [self.start, *(_rounded(value, digits) for value in exact[1:-1]), self.end]
            if (np.abs(np.subtract(values, exact))[1:] <= np.abs(np.diff(exact)) / 10).all():
                return values
        return exact

    def stills(self, scene: Scene, count: int, watch: ProgressCallback) -> Iterator[Still]:
        parameter = scene.model.parameters[self.name]
        values = self.values(parameter, count)
        for share, value in zip(np.linspace(0, 1, len(values)).tolist(), values, strict=True):
            model = scene.model.tuned(**{self.name: value})
            caption = f"{_(parameter.symbol)} = {significant(value, _ALL_DIGITS - 5)}"
            yield Still(scene.with_model(model), share, caption)


@dataclass(frozen=True)
class SolverRun:
    context: Context
    algorithm: str

    def stills(self, scene: Scene, count: int, watch: ProgressCallback) -> Iterator[Still]:
        """Of a long run, all the first steps and fewer of the later, which change little."""
        trace = Trace.of(self.context, self.algorithm, watch)
        last = len(trace.iterates)  # which stands for the optimum
        count = min(count, last + 1)
        skipped = np.geomspace(1, last + 2 - count, count).round().astype(int) - 1
        for k, position in enumerate((np.arange(count) + skipped).tolist()):
            step = TraceStep(trace, position)
            yield Still(scene, k / max(count - 1, 1), _described(step), step.iterate)


def sweepable(model: Model) -> dict[str, Parameter]:
    """The parameters that have an effect."""
    unused = model.kernel.unused if isinstance(model.kernel, Formula) else ()
    return {name: each for name, each in model.parameters.items() if name not in unused}


def _last_useful_cap(scene: Scene, fit: Fit | None) -> float:
    """Once no α is at its cap, a larger C changes nothing."""
    solutions = fit.solutions if fit and fit.status == "optimal" else []
    if solutions and not any(each.capped.any() for each in solutions):
        if largest := max(float(each.sizes.max()) for each in solutions):
            return 2 * largest
    model = scene.model
    return _HIGH_C * (model.natural_gamma(scene.dataset) if model.kernel.linear else 1)


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _described(step: TraceStep) -> str:
    trace, at = step.trace, step.position
    if step.iterate is None:
        return _("The exact optimum")
    text = _("{name}, step {step} of {last}")
    if trace.feasible[at]:  # or else the dual value is no bound
        text = _("{name}, step {step} of {last}: duality gap {gap}")
    gap = significant(trace.primal[at] - trace.dual[at], _DIGITS)
    return text.format(name=trace.algorithm, step=at, last=len(trace.iterates) - 1, gap=gap)
