"""What a mathematical view draws on. It also notes what the pointer can do there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from svmgui.core.arrays import Floats, Indices
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.markers import Stamp, halo, marker
from svmgui.gui.drawing.space import Camera, Space
from svmgui.gui.drawing.strokes import Strokes, path_of
from svmgui.gui.theme import Theme, faded


@dataclass
class Easel:
    strokes: Strokes
    theme: Theme
    width: float
    height: float
    camera: Camera = Camera()
    selection: frozenset[int] = frozenset()
    hover: int | None = None
    pointer: Floats | None = None

    spots: list[tuple[Floats, Indices]] = field(default_factory=list)
    """Pixels, and the ids of the points that they stand for."""
    pick: Callable[[Floats], int | None] | None = None
    """The id at a pixel, for a view in which spots will not do."""
    locate: Callable[[Floats], Floats] | None = None
    """What a drag to a pixel means, in the view's own coordinates."""
    turns: bool = False

    @property
    def painter(self) -> QPainter:
        return self.strokes.painter

    def point_at(self, pixel: Floats) -> int | None:
        if self.pick:
            return self.pick(pixel)
        best, reach = None, self.theme.reach
        for pixels, ids in self.spots:
            distances = np.hypot(*(pixels - pixel).T)
            if distances.size and distances.min() < reach:
                best, reach = int(ids[distances.argmin()]), distances.min()
        return best

    def is_chosen(self, ids: Indices) -> np.typing.NDArray[np.bool_]:
        return np.isin(ids, [*self.selection, self.hover or 0])

    def text(
        self, text: str, at: Sequence[float] | Floats, colour: str = "", anchor: float = 0.0
    ) -> float:
        """Small plain text. The result is its width."""
        line = lettering.plain(text, self.theme.small_text, most=self.width)
        line.draw(self.painter, at[0], at[1], colour or self.theme.muted, anchor)
        return line.width

    def math(
        self, markup: str, at: Sequence[float] | Floats, colour: str = "", anchor: float = 0.0
    ) -> float:
        line = lettering.math(markup, self.theme.math_text)
        line.draw(self.painter, at[0], at[1], colour or self.theme.ink, anchor)
        return line.width

    def paragraph(self, text: str, box: QRectF, align: Qt.AlignmentFlag) -> float:
        """Wrapped text. The result is its height."""
        self.painter.setFont(self.theme.font())
        self.painter.setPen(QColor(self.theme.muted))
        return self.painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text).height()

    def key(self, entries: Sequence[tuple[str, str]], x: float, y: float) -> None:
        """A legend of colours and their meanings."""
        for colour, title in entries:
            Stamp(2, self.theme.marker - 2, colour, None).draw(self.painter, x + 5, y)
            x += self.text(title, (x + 14, y)) + 2.8 * self.theme.gap

    def dot(self, pixel: Floats, colour: str, size: float = 0.7, *, hollow: bool = False) -> None:
        fill, line = (self.theme.card, colour) if hollow else (colour, self.theme.card)
        Stamp(0, size * self.theme.marker, fill, line, self.theme.thin_line).draw(
            self.painter, *pixel.tolist()
        )

    def fill(self, outlines: Sequence[Floats], colour: str, opacity: float) -> None:
        self.painter.fillPath(path_of(outlines), faded(colour, opacity))

    def points(self, pixels: Floats, labels: Indices, ids: Indices, crowd: int = 0) -> None:
        """The scene's own points, which share its selection. `crowd` counts those drawn too."""
        theme = self.theme
        radius = float(
            np.clip(45 / max(crowd, len(ids), 1) ** 0.45, theme.smallest_marker, theme.marker - 1)
        )
        self.strokes.stamps(halo(theme, radius, selected=True), pixels[self.is_chosen(ids)])
        for label in np.unique(labels).tolist():
            self.strokes.stamps(
                marker(theme, label, radius),
                pixels[labels == label],
                as_sprites=radius < theme.marker - 1,
            )
        self.spots.append((pixels, ids))

    def space(self, low: Floats, high: Floats, names: Sequence[str], height: float = 0.0) -> Space:
        """A box that turns when dragged, with its floor and its three axes named in markup."""
        self.turns, theme = True, self.theme
        space = Space(self.camera, low, high, self.width, height or self.height)
        floor = np.where([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]], high, low)
        corners = space.to_pixels(floor)
        self.strokes.curves([corners], theme.border, 1)
        middles, centre = (corners[:-1] + corners[1:]) / 2, corners[:-1].mean(axis=0)
        near = space.nearness((floor[:-1] + floor[1:]) / 2)
        for axis in (0, 1):
            middle = middles[axis if near[axis] > near[axis + 2] else axis + 2]
            outward = (middle - centre) / (np.hypot(*(middle - centre)) or 1)
            self.math(names[axis], middle + outward * theme.text + (0, 4), theme.muted, 0.5)
        leftmost = floor[corners[:, 0].argmin()]
        foot, top = space.to_pixels(np.array([leftmost, [*leftmost[:2], high[2]]]))
        self.strokes.arrow(foot, top, theme.faint, 1)
        self.math(names[2], top + np.array([6, 0]), theme.muted)
        return space
