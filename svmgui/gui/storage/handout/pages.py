"""The layout of a handout. Lengths are in pixels, of which an inch has 96."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QPageSize,
    QPainter,
    QPen,
    QTextDocument,
    QTextLine,
)

from svmgui.gui.plotting.export import THEME, Pdf
from svmgui.gui.plotting.legend import Entry, in_rows
from svmgui.gui.plotting.text import plain_text

_MARGIN, _FOOT = 56, 70
_GAP, _STEP_GAP = 8, 20
_BADGE, _INDENT = 10, 30  # the radius of the disc with a step's number, and the room beside it
_TITLE_SIZE, _PART_SIZE, _SMALL_SIZE = 28, 20, 11
_TEXT_SCALE, _CAPTION_SCALE, _PICTURE_SCALE = 0.92, 0.7, 0.75  # from their sizes on the screen
_LEGEND_ROW = 1.5 * THEME.text
_LEAST_LINES = 3  # of a long text, at the foot of a page or before its pictures
_SIDE_BY_SIDE = 2


class Picture(NamedTuple):
    size: QSize
    paint: Callable[[QPainter], None]
    caption: str = ""
    legend: Sequence[Entry] = ()


class _Block(NamedTuple):
    """What is never split between two pages. It paints from the origin."""

    height: float
    paint: Callable[[], None]


class Pages:
    """A step that fits on one page is never split. A longer one breaks between its lines."""

    def __init__(self, title: str) -> None:
        self._title, self._pdf = title, Pdf(QPageSize(QPageSize.PageSizeId.A4), title)
        self._painter = self._pdf.painter
        self._width = self._pdf.size.width() - 2 * _MARGIN
        self._bottom = self._pdf.size.height() - _FOOT
        self._texts: list[QTextDocument] = []  # which must outlive their lines
        self._y: float = _MARGIN
        self.begin_part(title, _TITLE_SIZE)

    def begin_part(self, title: str, size: int = _PART_SIZE) -> None:
        """On a new page."""
        self.new_page()
        heading = _plain_document(title, size, bold=True)
        self._place(self._lines(heading, self._width, 1, THEME.ink))
        self._painter.setPen(QPen(QColor(THEME.accent), 1.5))
        self._painter.drawLine(QLineF(_MARGIN, self._y + 2, _MARGIN + self._width, self._y + 2))
        self._y += _STEP_GAP

    def add_step(self, number: int, text: QTextDocument, pictures: Sequence[Picture]) -> None:
        lines = self._lines(text, self._width - _INDENT, _TEXT_SCALE, THEME.ink)
        rows = [
            self._row(pictures[k : k + _SIDE_BY_SIDE])
            for k in range(0, len(pictures), _SIDE_BY_SIDE)
        ]
        is_first = self._y < _MARGIN + 4 * _STEP_GAP  # so that a title is never left alone
        if is_first or _height([*lines, *rows]) > self._bottom - _MARGIN:
            self._keep_together(lines[:_LEAST_LINES])
        else:
            self._keep_together([*lines, *rows])
        self._draw_badge(number, self._y + min(lines[0].height, 2 * _BADGE) / 2)
        self._place(lines, _INDENT)
        self._place(rows)
        self._y += _STEP_GAP

    def close(self) -> bytes:
        return self._pdf.close()

    def _keep_together(self, blocks: Sequence[_Block]) -> None:
        if self._y + _height(blocks) > self._bottom and self._y > _MARGIN:
            self.new_page()

    def _place(self, blocks: Sequence[_Block], indent: float = 0) -> None:
        for block in blocks:
            self._keep_together([block])
            with self._at(_MARGIN + indent, self._y):
                block.paint()
            self._y += block.height

    def new_page(self) -> None:
        self._pdf.new_page()
        self._y, painter, y = _MARGIN, self._painter, self._bottom + _FOOT / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        title = plain_text(self._title, _SMALL_SIZE, most=self._width - 2 * _INDENT)
        title.draw(painter, _MARGIN, y, THEME.muted)
        number = plain_text(str(self._pdf.pages), _SMALL_SIZE, bold=True)
        number.draw(painter, _MARGIN + self._width, y, THEME.muted, 1)

    def _draw_badge(self, number: int, y: float) -> None:
        painter, x = self._painter, _MARGIN + _BADGE
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(THEME.accent))
        painter.drawEllipse(QPointF(x, y), _BADGE, _BADGE)
        plain_text(str(number), _SMALL_SIZE, bold=True).draw(painter, x, y, THEME.card, 0.5)

    def _lines(self, text: QTextDocument, width: float, scale: float, ink: str) -> list[_Block]:
        text.setDocumentMargin(0)
        text.setTextWidth(width / scale)
        end, lines = text.size().height(), list(_text_lines(text))
        tops = [corner.y() + line.y() for corner, line in lines]

        def block(k: int, bottom: float) -> _Block:
            def paint() -> None:
                corner, line = lines[k]
                self._painter.scale(scale, scale)
                self._painter.setPen(QColor(ink))
                line.draw(self._painter, corner - QPointF(0, tops[k]))

            return _Block(scale * (bottom - tops[k]), paint)

        self._texts.append(text)
        return [block(k, bottom) for k, bottom in enumerate([*tops[1:], end])]

    def _row(self, pictures: Sequence[Picture]) -> _Block:
        """Pictures side by side in the middle of the page, each over its legend and caption."""
        natural, gaps = sum(each.size.width() for each in pictures), 2 * _GAP * (len(pictures) - 1)
        scale = min(_PICTURE_SCALE, (self._width - gaps) / natural)
        columns = [self._column(picture, scale) for picture in pictures]

        def paint() -> None:
            x = (self._width - gaps - scale * natural) / 2
            for picture, blocks in zip(pictures, columns, strict=True):
                y: float = _GAP
                for block in blocks:
                    with self._at(x, y):
                        block.paint()
                    y += block.height
                x += scale * picture.size.width() + 2 * _GAP

        return _Block(_GAP + max(map(_height, columns)), paint)

    def _column(self, picture: Picture, scale: float) -> list[_Block]:
        def paint() -> None:
            self._painter.scale(scale, scale)
            picture.paint(self._painter)

        width = scale * picture.size.width()
        blocks = [_Block(scale * picture.size.height() + _GAP / 2, paint)]
        blocks += map(self._legend, in_rows(THEME, picture.legend, width / _CAPTION_SCALE))
        if picture.caption:
            caption = _plain_document(picture.caption, THEME.text)
            blocks += self._lines(caption, width, _CAPTION_SCALE, THEME.muted)
        return blocks

    def _legend(self, entries: Sequence[Entry]) -> _Block:
        def paint() -> None:
            self._painter.scale(_CAPTION_SCALE, _CAPTION_SCALE)
            x, y = 0.0, _LEGEND_ROW / 2
            for entry in entries:
                if entry.marker:
                    entry.marker.draw(self._painter, x + entry.marker.radius, y)
                entry.text.draw(self._painter, x + entry.width, y, THEME.muted, 1)
                x += entry.width + 2 * THEME.gap

        return _Block(_CAPTION_SCALE * _LEGEND_ROW, paint)

    @contextmanager
    def _at(self, x: float, y: float) -> Iterator[None]:
        self._painter.save()
        self._painter.translate(x, y)
        try:
            yield
        finally:
            self._painter.restore()


def _height(blocks: Sequence[_Block]) -> float:
    return sum(block.height for block in blocks)


def _plain_document(text: str, size: int, *, bold: bool = False) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(THEME.font(size, bold=bold))
    document.setPlainText(text)
    return document


def _text_lines(text: QTextDocument) -> Iterator[tuple[QPointF, QTextLine]]:
    """Each line, with the corner of its paragraph."""
    block = text.begin()
    while block.isValid():
        layout = block.layout()
        yield from ((layout.position(), layout.lineAt(k)) for k in range(layout.lineCount()))
        block = block.next()
