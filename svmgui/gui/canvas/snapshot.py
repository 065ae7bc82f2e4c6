"""All that one drawing of the plane depends on, and where its parts fall in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.core.errors import NoSolution
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.picture import Lines, Picture
from svmgui.models.dual import DualSolution
from svmgui.models.fits import AnyPart
from svmgui.scene import Scene
from svmgui.teaching.projection import AlongF, Projection, has_classes

FEW_MARKS = 16
"""Of rings, slacks or names. More than this would bury the points, so they are thinned out."""

_FEW = 100  # up to this many points are placed exactly, not on whole pixels, and cover the lines
_WEIGHTLESS, _LIGHTEST, _HEAVIEST = 0.35, 0.55, 2.0  # radii, beside that of the median weight
_LINED_UP = 0.35  # of their size, to which rings shrink where they stand in a row
_ISLAND = 3.5  # times the size of a ring
_CELL = 40  # pixels; the squares in which points are counted to judge a crowd
_MAX_MARKS = 150  # rings or crosses of one kind, beyond which they would bury the points
_MAX_CELLS = 1000  # in a column of any screen
_CELLS_OUTSIDE = 40  # to the left of the view or above it, in which a point can still be seen


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Points come from the `projection` and move at once. The `frame` may be a moment behind.

    Arrays here have one entry for each row of `scene`.
    """

    projection: Projection
    frame: Frame
    viewport: Viewport
    theme: Theme
    outdated: bool = False
    selection: frozenset[int] = frozenset()
    hover: int | None = None
    snap: bool = False
    hidden_layers: frozenset[str] = frozenset()

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden_layers

    @property
    def scene(self) -> Scene:
        return self.projection.scene

    @cached_property
    def picture(self) -> Picture | None:
        """The frame's, unless that was drawn for other axes."""
        picture = self.frame.picture
        return picture if picture and picture.key == self.projection.key else None

    @property
    def is_shaded(self) -> bool:
        """Whether the shading is opaque, and covers all of the view."""
        picture, (low, high) = self.picture, self.viewport.corners
        if picture is None or picture.shades is None or self.outdated or not self.shows("shading"):
            return False
        ends = np.array([picture.xs[[0, -1]], picture.ys[[0, -1]]])
        return bool((ends[:, 0] <= low).all() and (high <= ends[:, 1]).all())

    @property
    def solution(self) -> DualSolution | None:
        return None if self.outdated else self.frame.dual

    @cached_property
    def pixels(self) -> Floats:
        return self.viewport.to_pixels(self.projection.places)

    @cached_property
    def visible(self) -> Mask:
        return self.viewport.sees(self.pixels, self.theme.marker + self.theme.ring)

    @cached_property
    def selected(self) -> Indices:
        return self.scene.dataset.rows_of(self.selection)

    @cached_property
    def hovered(self) -> Indices:
        return self.scene.dataset.rows_of([self.hover] if self.hover else [])

    @cached_property
    def witnesses(self) -> Indices:
        """The rows that prove the classes inseparable, or a formula to be no kernel."""
        frame = self.frame
        part = frame.part or (frame.fit.failure if frame.fit else None)
        failure = part.outcome if part and isinstance(part.outcome, NoSolution) else None
        return self._rows_here(part, failure.witness if failure else ())

    @cached_property
    def mistaken(self) -> Indices:
        """The row that the perceptron's next update is for, if there is one."""
        row = self.frame.baselines.mistake
        return self._rows_here(self.frame.part, () if row is None else (row,))

    @cached_property
    def misclassified(self) -> Indices:
        wrong = self.frame.by_row(self.frame.misclassified, self.scene.dataset, False)
        return np.flatnonzero(wrong & (not self.outdated))

    @cached_property
    def labels(self) -> Indices:
        """Each point's class. An unlabelled one has that which is predicted, or else −1."""
        dataset, frame = self.scene.dataset, self.frame
        if not has_classes(self.scene):
            return np.zeros(len(dataset), np.intp)
        if dataset.is_labelled.all():
            return dataset.target
        if frame.predicted is None or self.outdated:
            return np.where(dataset.is_labelled, dataset.target, -1)
        predicted = frame.by_row(frame.predicted, dataset, -1)
        return np.where(dataset.is_labelled, dataset.target, predicted)

    def thinned(self, rows: Indices, radius: float) -> Indices:
        """Of very many marks with this radius, one in each square that such a mark fills."""
        if len(rows) <= _MAX_MARKS:
            return rows
        _, first = np.unique(_cells(self.pixels.take(rows, axis=0), 2 * radius), return_index=True)
        return rows[first]

    @cached_property
    def violators(self) -> Indices:
        """The rows at which an iterate breaks a KKT condition."""
        iterate = self.frame.iterate
        return self._rows_here(self.frame.part, iterate.violators.tolist() if iterate else ())

    @cached_property
    def stepped(self) -> Indices:
        """The two rows whose multipliers SMO has just changed."""
        step = self.frame.iterate.step if self.frame.iterate else None
        return self._rows_here(self.frame.part, (step.i, step.j) if step else ())

    @cached_property
    def marker_radius(self) -> float:
        """Smaller where points are many, or close together."""
        pixels, theme = self.pixels.compress(self.visible, axis=0), self.theme
        occupied = np.count_nonzero(np.bincount(_cells(pixels, _CELL)))
        count = max(len(pixels), 1)
        by_number = 0.8 * (self.viewport.width * self.viewport.height / count) ** 0.26
        by_density = 0.3 * _CELL * (max(int(occupied), 12) / count) ** 0.5
        return max(
            theme.smallest_marker, min(round(2 * min(by_number, by_density)) / 2, theme.marker)
        )

    @cached_property
    def marker_radii(self) -> Floats | None:
        """Each point's own, if weights are in use: its area goes with its weight."""
        dataset, weights = self.scene.dataset, self.scene.model.weights(self.scene.dataset)
        if weights is None or not (counted := weights[dataset.is_training & (weights > 0)]).size:
            return None
        sizes = np.where(dataset.is_training, np.sqrt(weights / np.median(counted)), 1.0)
        sizes = np.where(sizes > 0, sizes.clip(_LIGHTEST, _HEAVIEST), _WEIGHTLESS)
        return np.maximum(np.round(2 * self.marker_radius * sizes) / 2, 1.0)

    @property
    def marker_sizes(self) -> Floats | float:
        return self.marker_radius if self.marker_radii is None else self.marker_radii

    @property
    def many(self) -> bool:
        return len(self.scene) > _FEW

    @property
    def crowded(self) -> bool:
        return self.many and self.marker_radius < 0.6 * self.theme.marker

    @property
    def has_lines_on_top(self) -> bool:
        """In a crowd, but not along f, where they would cover every free support vector."""
        return self.crowded and not isinstance(self.projection, AlongF)

    @cached_property
    def has_rings(self) -> bool:
        """A crowd of them would hide a slice, where they lie all over, or be taken for islands."""
        if sum(self.islands) > 1 and self.ring_count > FEW_MARKS:
            return False
        return self.shows("rings") and (self.projection.is_whole or not self.many)

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        return self._by_row(self.solution.shares) if self.solution else np.zeros(len(self.scene))

    @cached_property
    def ring_count(self) -> int:
        return int(np.count_nonzero(self.shares[self.visible]))

    @cached_property
    def ring_radii(self) -> Floats:
        """0 for α = 0. Otherwise the area beyond a least ring grows with α, in steps."""
        if not (self.solution and self.has_rings):
            return np.zeros(len(self.scene))
        roomy = self.viewport.width * self.viewport.height / (11 * self.theme.ring) ** 2
        crowding = min(1.0, min(roomy, FEW_MARKS) / max(self.ring_count, 1)) ** 0.55
        lined_up = self.many and not self.projection.is_metric and not self.plots_target
        if lined_up:  # on the two margins
            crowding *= _LINED_UP
        least = 1.3 * self.marker_sizes + 1 + 2 * crowding
        growth = np.sqrt(self.shares) * (self.frame.growth * self.theme.ring * crowding * 0.85)
        return np.where(self.shares > 0, np.round(2 * (least + growth)) / 2, 0.0)

    @cached_property
    def capped(self) -> Mask:
        if not self.solution:
            return np.zeros(len(self.scene), dtype=bool)
        return self._by_row(self.solution.capped.astype(np.float64)) > 0

    @cached_property
    def slack(self) -> Floats:
        return self._by_row(self.solution.slack) if self.solution else np.zeros(len(self.scene))

    @property
    def plots_target(self) -> bool:
        return self.scene.dataset.response is not None

    @cached_property
    def signs(self) -> Floats:
        """Of each point's coefficient in f. In a regression, it is −1 where α* is in use."""
        if not self.solution:
            return np.zeros(len(self.scene))
        return self._by_row(np.sign(self.solution.beta))

    @cached_property
    def boundary_lines(self) -> Lines:
        picture = self.picture
        return list(map(self.viewport.to_pixels, picture.boundary if picture else []))

    @cached_property
    def islands(self) -> list[bool]:
        """Which of the boundary's lines are closed, and hardly larger than a ring."""
        return [
            (line[0] == line[-1]).all() and np.ptp(line, axis=0).min() < _ISLAND * self.theme.ring
            for line in self.boundary_lines
        ]

    @cached_property
    def margin_lines(self) -> dict[int, Lines]:
        margins = self.picture.margins if self.picture else {}
        return {k: list(map(self.viewport.to_pixels, lines)) for k, lines in margins.items()}

    def _rows_here(self, part: AnyPart | None, rows: Sequence[int]) -> Indices:
        """Rows of the part's problem as rows of the scene."""
        if not (part and len(rows)) or self.outdated:
            return np.empty(0, np.intp)
        return self.scene.dataset.rows_of(
            self.frame.scene.dataset.ids[part.rows[list(rows)]].tolist()
        )

    def _by_row(self, values: Floats) -> Floats:
        """Values for the rows of the frame's problem, moved to the rows of the scene."""
        assert self.frame.part
        result = np.zeros(len(self.frame.scene))
        result[self.frame.part.rows] = values
        return self.frame.by_row(result, self.scene.dataset, 0.0)


def _cells(pixels: Floats, side: float) -> Indices:
    """A number for the square that each visible point lies in."""
    cells = (pixels * (1 / side) + _CELLS_OUTSIDE).astype(np.intp)
    numbers: Indices = cells[:, 0] * _MAX_CELLS + cells[:, 1]
    return numbers
