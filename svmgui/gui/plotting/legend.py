"""pyqtgraph's legend, as one row of markers and their meanings."""

from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmgui.gui.desktop.theme import LIGHT, Theme
from svmgui.gui.plotting.layers import unclip
from svmgui.gui.plotting.markers import SQUARE, Marker
from svmgui.gui.plotting.text import Text, plain_text

_MAX_ENTRIES = 100
_GAP = 0.45  # between a marker and its text, in heights of the text
_EMPTY_LABEL = 8  # pixels: the margins of a pyqtgraph label that has no text


class Entry(NamedTuple):
    marker: Marker | None
    text: Text

    @property
    def width(self) -> float:
        if self.marker is None:
            return self.text.width
        return 2 * self.marker.extent + _GAP * self.text.size + self.text.width


def colour_entry(theme: Theme, colour: str, meaning: str) -> Entry:
    swatch = Marker(SQUARE, theme.marker - 2, colour, None)
    return Entry(swatch, plain_text(meaning, theme.small_text))


def legend_width(theme: Theme, entries: Sequence[Entry]) -> float:
    return sum(entry.width for entry in entries) + 2 * theme.gap * (len(entries) - 1)


def in_rows(theme: Theme, entries: Sequence[Entry], width: float) -> list[list[Entry]]:
    """The entries, wrapped to this width."""
    rows: list[list[Entry]] = []
    for entry in entries:
        if not rows or legend_width(theme, [*rows[-1], entry]) > width:
            rows.append([])
        rows[-1].append(entry)
    return rows


class Legend(pg.LegendItem):  # type: ignore[misc]
    """Each sample paints its own text.

    pyqtgraph's labels stay empty: they would read a class's name as HTML, and cannot be exported
    as outlines.
    """

    def __init__(self, *, backed: bool = False) -> None:
        """A legend that is `backed` covers what lies behind it with its brush."""
        super().__init__(frame=backed, colCount=_MAX_ENTRIES, sampleType=_Sample)
        self.setFlag(self.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.entries: Sequence[Entry] = ()
        self._theme = LIGHT

    def show_entries(
        self,
        theme: Theme,
        entries: Sequence[Entry],
        x: float,
        y: float,
        anchor: float = 0.0,
        scale: float = 1.0,
    ) -> None:
        """Centred on y, with the share `anchor` of its width to the left of x."""
        self.setVisible(bool(entries))
        if entries and (entries != self.entries or theme is not self._theme):
            self._fill(theme, entries)
        self.entries, self._theme = entries, theme
        self.setScale(scale)
        self.setPos(
            x - scale * anchor * legend_width(theme, entries), y - scale * self.height() / 2
        )

    def _fill(self, theme: Theme, entries: Sequence[Entry]) -> None:
        while len(self.items) < len(entries):
            self.addItem(key := object(), "")
            self.getLabel(key).item.hide()
            self.getLabel(key).setText("", size="1px")  # so that it adds no height
        for sample, label in self.items[len(entries) :]:
            self.removeItem(sample.item)
            sample.deleteLater()
            label.deleteLater()
        for (sample, _label), entry in zip(self.items, entries, strict=True):
            sample.show_entry(theme, entry)
        self.layout.setHorizontalSpacing(theme.gap - _EMPTY_LABEL / 2)
        self.resize(self.layout.minimumSize())
        self.layout.activate()


class _Sample(pg.ItemSample):  # type: ignore[misc]
    def show_entry(self, theme: Theme, entry: Entry) -> None:
        self._theme, self._entry = theme, entry
        self.setFixedWidth(entry.width)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_details: object) -> None:
        (marker, text), y = self._entry, self.height() / 2
        unclip(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if marker:
            marker.draw(painter, marker.extent, y)
        text.draw(painter, self.width(), y, self._theme.muted, 1)
