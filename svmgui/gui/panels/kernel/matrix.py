"""The kernel matrix as a heat map."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from svmgui.core.arrays import Floats
from svmgui.core.problem import Watch
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import Theme, faded, mixed
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.subject import NotApplicable, Subject

_LEVELS = 127  # on each side of 0
_STRONGEST = 0.85


class Matrix(Exhibit[Subject]):
    title = N_("Matrix")

    def __init__(self, subject: Subject, watch: Watch) -> None:
        subject.require_few()
        X, y = subject.problem.X, subject.problem.y
        order = np.argsort(-y, kind="stable")
        if len(y) > 12:  # round each class's centre, so that neighbours are neighbours here too
            offsets = X - np.where(y[:, None] > 0, X[y > 0].mean(axis=0), X[y < 0].mean(axis=0))
            order = np.lexsort((np.arctan2(*offsets.T), -y))
        self.ids, self.labels = subject.ids[order], subject.labels[order]
        with np.errstate(all="ignore"):
            self.K = subject.problem.kernel(X[order], X[order])
        if not np.isfinite(self.K).all():
            raise NotApplicable(_("Floating-point numbers cannot carry this answer."))
        self.largest = float(np.abs(self.K).max()) or 1.0
        levels = np.rint(_LEVELS * (1 + self.K / self.largest)).astype(np.uint8)
        # Whole pixels for each cell, so that no viewer blurs a small matrix.
        self._levels = np.kron(levels, np.ones((max(1, 600 // len(y)),) * 2, dtype=np.uint8))
        self.caption = _(
            "K(xᵢ, xⱼ) for every pair of points, sorted by class: all that the dual knows of "
            "them. Two strong blocks on the diagonal mean that each class is alike within itself."
        )

    def draw(self, easel: Easel) -> None:
        theme, n, rim = easel.theme, len(self.ids), 2.6 * easel.theme.text
        side = min(easel.width - rim - 5 * theme.text, easel.height - rim - 2 * theme.text)
        area = QRectF(max(rim, (easel.width - side - theme.text) / 2), rim, side, side)
        cell, corner = side / n, np.array(area.topLeft().toTuple())
        easel.painter.drawImage(area, _image(self._levels, theme))
        self._draw_scale(easel, QRectF(area.right() + theme.gap, area.top(), theme.gap, side))
        self._draw_rims(easel, area)

        for (i, j), value in np.ndenumerate(self.K) if cell > 2.6 * theme.text else ():
            colour = theme.card if abs(value) > 0.6 * self.largest else theme.ink
            easel.text(significant(value, 3), corner + cell * (np.array([j, i]) + 0.5), colour, 0.5)
        easel.painter.setPen(QColor(theme.accent))
        easel.painter.setBrush(faded(theme.accent, 0.12))
        for k in np.flatnonzero(easel.is_chosen(self.ids))[:20].tolist():
            easel.painter.drawRect(QRectF(area.left(), area.top() + k * cell, side, cell))
            easel.painter.drawRect(QRectF(area.left() + k * cell, area.top(), cell, side))

        def cell_at(pixel: Floats | None) -> tuple[int, int] | None:
            j, i = (
                ((pixel - corner) // cell).astype(int).tolist() if pixel is not None else (-1, -1)
            )
            return (i, j) if 0 <= min(i, j) <= max(i, j) < n else None

        easel.pick = lambda pixel: int(self.ids[at[0]]) if (at := cell_at(pixel)) else None
        if at := cell_at(easel.pointer):
            entry = (
                f"K(x_{{{self.ids[at[0]]}}}, x_{{{self.ids[at[1]]}}}) = {significant(self.K[at])}"
            )
            easel.math(entry, (area.center().x(), area.bottom() + theme.text), anchor=0.5)

    def _draw_rims(self, easel: Easel, area: QRectF) -> None:
        """Along the top and the left: each point, or only its class's colour if they are many."""
        theme, cell = easel.theme, area.width() / len(self.ids)
        along = cell * (np.arange(len(self.ids)) + 0.5)
        for top in (True, False):
            out, start = (area.top(), area.left()) if top else (area.left(), area.top())
            pixels = np.column_stack([start + along, np.full(len(along), out - theme.gap)])
            pixels = pixels if top else pixels[:, ::-1]
            easel.points(pixels, self.labels, self.ids, int((80 / cell) ** 2.2))
            for pixel, number in (
                zip(pixels, self.ids, strict=True) if cell > 1.3 * theme.text else ()
            ):
                easel.text(
                    str(number), pixel - ((0, 16) if top else (10, 0)), anchor=0.5 if top else 1
                )

    def _draw_scale(self, easel: Easel, bar: QRectF) -> None:
        least = -self.largest if self.K.min() < 0 else 0.0
        levels = np.arange(2 * _LEVELS, -1 if least else _LEVELS - 1, -1, dtype=np.uint8)
        easel.painter.drawImage(bar, _image(np.tile(levels[:, None], 4), easel.theme))
        for value, y in ((self.largest, bar.top() + 6), (least, bar.bottom() - 6)):
            easel.text(significant(value, 3), (bar.right() + 4, y))


def _image(levels: np.typing.NDArray[np.uint8], theme: Theme) -> QImage:
    shares = np.linspace(-_STRONGEST, _STRONGEST, 2 * _LEVELS + 1).tolist()
    colours = [mixed(theme.card, theme.heat if s > 0 else theme.cold, abs(s)).rgb() for s in shares]
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    return image.convertToFormat(QImage.Format.Format_RGB32)
