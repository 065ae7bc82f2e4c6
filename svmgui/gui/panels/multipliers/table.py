"""The table on screen, with its hover and selection tied to the other views'."""

from itertools import chain

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QTableView,
)

from svmgui.formats.writing import alpha_table
from svmgui.gui.desktop.theme import faded
from svmgui.gui.panels.multipliers import painting
from svmgui.gui.panels.multipliers.editor import Editor
from svmgui.gui.panels.multipliers.model import Index, TableModel
from svmgui.gui.panels.multipliers.pager import FeaturePager
from svmgui.gui.panels.multipliers.rows import COORDINATES, EDITABLE, MULTIPLIERS, Field, Rows
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.i18n import _

_Flag = QItemSelectionModel.SelectionFlag
_DISPENSABLE = ((*COORDINATES, Field.TARGET), (Field.POSITION,))
"""The columns that a lesson or a talk gives up, in this order, rather than scroll sideways."""
_MAX_RUNS = 50  # of selected lines; the time that Qt takes grows with the square of their number
_SQUEEZE = 4  # pixels of a column's padding that it can do without


class Table(QTableView):
    def __init__(self, session: Session, pager: FeaturePager) -> None:
        super().__init__()
        self._pager = pager
        self._session, self.lines = session, TableModel(session, self)
        self._mirroring = False
        self._unmirrored: frozenset[int] = frozenset()
        """A selection that is in so many pieces that Qt is not told of it."""
        self._toggles = False
        self._omitted = 0
        """How many of `_DISPENSABLE` have been left out for lack of room."""
        self._solved = session.scene  # the last scene whose multipliers were shown
        self._lengths = np.zeros(len(Field), dtype=int)  # of the texts that the columns fit
        self.header = painting.Header(self.lines)
        self.setAccessibleName(_("Multipliers"))
        self.setModel(self.lines)
        self.setHorizontalHeader(self.header)
        self.setItemDelegate(Editor(self.lines))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(session.theme.row_height)

        self.header.sectionPressed.disconnect()  # which would select the column
        self.header.sectionClicked.connect(self._sort_by)
        self.doubleClicked.connect(self._relabel)
        self.verticalScrollBar().valueChanged.connect(lambda: self._fit_columns(may_shrink=False))
        self.verticalScrollBar().rangeChanged.connect(self._show_handle)
        self._show_handle()
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.clicked.connect(self._share_selection)  # which may drop only what Qt was not told of
        session.view.selection_changed.connect(self._follow_selection)
        session.view.hover_changed.connect(self.viewport().update)
        session.document.source_changed.connect(self.scrollToTop)
        session.view.tools.changed.connect(self._fit_anew)
        session.view.layers_changed.connect(self._fit_anew)
        pager.moved.connect(self._show_other_features)

    def refresh(self) -> None:
        editing = self.state() == QTableView.State.EditingState
        still, old = self._session.document.in_gesture or editing, self.lines.rows
        before = old.ids[self.lines.order]
        self._mirroring = True
        self.lines.show_frame(self._session.frame, self._pager.first, hold_still=still)
        self._mirroring = False
        if not (same_lines := np.array_equal(before, self.lines.rows.ids[self.lines.order])):
            self._follow_selection(reveal=False)
        self._return_to_support_vectors(editing)
        self._fit_columns(may_shrink=not still)
        if still and same_lines and Field.ALPHA in self.lines.rows.columns:
            self._update_results(old)
        else:
            self.viewport().update()
            self.header.viewport().update()

    def _update_results(self, old: Rows) -> None:
        """Under a drag, most rows change only from α onwards."""
        rows, height, whole = self.lines.rows, self.rowHeight(0), self.viewport().rect()
        self.viewport().update(whole.adjusted(self.columnViewportPosition(Field.ALPHA), 0, 0, 0))
        for line in self._lines_on_show():
            i = self.lines.order[line]
            if painting.left_of_alpha(old, i) != painting.left_of_alpha(rows, i):
                self.viewport().update(0, self.rowViewportPosition(line), whole.width(), height)

    def _lines_on_show(self) -> range:
        first, count = max(self.rowAt(0), 0), self.viewport().height() // max(self.rowHeight(0), 1)
        return range(first, min(first + count + 1, len(self.lines.order)))

    def paintEvent(self, event: QPaintEvent) -> None:
        session, theme, height = self._session, self.lines.theme, self.rowHeight(0)
        spans = {
            field: painting.text_span(
                theme, field, self.columnViewportPosition(field), self.columnWidth(field)
            )
            for field in Field
            if not self.isColumnHidden(field)
        }
        results = {field: span for field, span in spans.items() if field >= Field.ALPHA}
        left = self.columnViewportPosition(Field.ALPHA) if Field.ALPHA in spans else self.width()
        region = event.region()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line in self._lines_on_show():
                top, point = self.rowViewportPosition(line), self.lines.id_at(line)
                if point in session.view.selection or point == session.view.hover:
                    tint = faded(theme.accent, 0.16 if point in session.view.selection else 0.07)
                    painter.fillRect(0, top, self.viewport().width(), height, tint)
                row = self.lines.order[line]
                due = spans if region.intersects(QRect(0, top, left, height)) else results
                painting.paint_row(painter, theme, self.lines.rows, row, top + height / 2, due)
            if self.hasFocus() and self.currentIndex().column() in EDITABLE:
                painter.setPen(QColor(theme.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(
                    self.visualRect(self.currentIndex()).adjusted(1, 1, -1, -1), 3, 3
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns(may_shrink=True)

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Flag:
        command = super().selectionCommand(index, event)
        if command != _Flag.NoUpdate:
            self._toggles = not command & _Flag.Clear
        return command

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line = self.rowAt(int(event.position().y()))
        self._session.view.set_hover(self.lines.id_at(line) if line >= 0 else None)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.view.set_hover(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # In such a cell these start a number. They do not choose a class, zoom or delete.
            typing = event.text() in tuple("0123456789+-−") or event.key() == Qt.Key.Key_Backspace
            if typing and self.currentIndex().column() in EDITABLE:
                event.accept()
        return super().event(event)

    def _show_handle(self) -> None:
        """The bar always keeps its room, so that the columns hold still."""
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

    def _show_other_features(self) -> None:
        if self.state() == QTableView.State.EditingState:
            self.setFocus()  # which enters the number for the feature that it was typed for
        self.refresh()

    def _return_to_support_vectors(self, editing: bool) -> None:
        """After an edit, scroll to the largest α, unless the edit was made in the table itself."""
        frame, before = self.lines.rows.frame, self._solved
        if frame.dual is None or frame.scene is before:
            return
        self._solved = frame.scene
        edited_here = editing or (self.hasFocus() and frame.scene.model == before.model)
        if self.lines.sort_field == Field.ALPHA and self.lines.descending and not edited_here:
            self.scrollToTop()

    def _hide_columns(self) -> bool:
        """The result is whether any column has come or gone."""
        frame, projector, view = self.lines.rows.frame, self._session.projector, self._session.view
        weighted = frame.scene.dataset.is_weighted or view.tools.weights_wanted
        # On a projector, the canvas shows where the points are, and ξ goes with its slacks.
        omitted = max(self._omitted, int(projector)) if frame.dual else 0
        unwanted = dict.fromkeys(chain(*_DISPENSABLE[:omitted]), True)
        has_slacks = "slacks" not in view.hidden_layers and not frame.scene.model.svm.hard
        unwanted |= {Field.WEIGHT: not weighted, Field.SLACK: projector and not has_slacks}
        shown = {field for field in self.lines.rows.columns if not unwanted.get(field)}
        changed = [field for field in Field if (field in shown) == self.isColumnHidden(field)]
        for field in changed:
            self.setColumnHidden(field, field not in shown)
        return bool(changed)

    def _fit_anew(self) -> None:
        self._fit_columns(may_shrink=True)

    def _fit_columns(self, *, may_shrink: bool, omitted: int = 0) -> None:
        theme, rows = self.lines.theme, self.lines.rows
        self._omitted = omitted if may_shrink else self._omitted
        may_shrink |= self._hide_columns()
        first = max(self.rowAt(0), 0)
        sample = [
            *self.lines.order[first : first + self.height() // theme.row_height],
            *range(len(rows.ids))[-1:],
        ]
        lengths = np.array([list(map(len, rows.texts(i))) for i in sample]).reshape(-1, len(Field))
        if not may_shrink and (lengths <= self._lengths).all():
            return
        most = lengths.max(axis=0, initial=0)
        self._lengths = np.maximum(most, self._lengths)
        needs = {}
        for field in (field for field in Field if not self.isColumnHidden(field)):
            longest = (sample[k] for k in np.argsort(lengths[:, field])[-2:])
            widths = [
                painting.cell_text(theme, rows, i, field, 9 * theme.text).width for i in longest
            ]
            start, end = painting.text_span(theme, field, 0, 0)
            needs[field] = int(max([self.header.title(field).width, *widths]) + start - end) + 1
        outgrown = any(need > self.columnWidth(field) + _SQUEEZE for field, need in needs.items())
        if may_shrink or outgrown:
            self._lengths = most
            spare = (self.viewport().width() - sum(needs.values())) // len(needs)
            is_a_talk = self._session.projector or self._session.document.in_lesson
            if spare < -_SQUEEZE and is_a_talk and self._omitted < len(_DISPENSABLE):
                self._fit_columns(may_shrink=True, omitted=self._omitted + 1)
                return
            for field, need in needs.items():
                self.setColumnWidth(field, need + max(spare, -_SQUEEZE))

    def _sort_by(self, section: int) -> None:
        lines, field = self.lines, Field(section)
        largest_first = field in (*MULTIPLIERS, Field.SLACK)
        lines.descending = not lines.descending if field == lines.sort_field else largest_first
        lines.sort_field = field
        self.refresh()
        self.scrollToTop()

    def copy(self) -> None:
        """The rows in the order shown, for a spreadsheet: all, unless several are selected."""
        self.refresh()
        lines, rows = self.lines.lines_of(self._session.view.selection), self.lines.rows
        chosen = self.lines.order[lines] if len(lines) > 1 else self.lines.order
        table = alpha_table.lines_of(rows.table)
        text = alpha_table.delimited([table[0], *(table[i + 1] for i in chosen)], "\t")
        QApplication.clipboard().setText(text)
        self._session.notify(_("Rows copied: {count}").format(count=len(chosen)))

    def _relabel(self, index: Index) -> None:
        if index.column() == Field.CLASS:
            edits.relabel_selection(self._session)

    def _share_selection(self) -> None:
        if not self._mirroring:
            ranges = self.selectionModel().selection().toList()
            spans = [np.arange(each.top(), each.bottom() + 1) for each in ranges]
            lines = np.concatenate([self.lines.order[:0], *spans])
            ids = frozenset(self.lines.rows.ids[self.lines.order[lines]].tolist())
            if self._toggles:  # each line that Qt has selected since is one to toggle
                ids ^= self._unmirrored
            else:
                self._unmirrored = frozenset()
            self._mirroring = True
            self._session.view.select(ids)
            self._mirroring = False

    def _follow_selection(self, *, reveal: bool = True) -> None:
        """Unless asked to `reveal` it, follow a point only upwards, towards the large α."""
        if self._mirroring or not self.isVisible():
            return
        lines, selection = self.lines.lines_of(self._session.view.selection), QItemSelection()
        is_behind = self.lines.rows.frame.scene.dataset.ids is not self._session.scene.dataset.ids
        if is_behind and reveal and self._session.view.selection and not lines.size:
            return  # a new point, which the table shows when its frame comes
        breaks = np.flatnonzero(np.diff(lines) > 1) + 1
        self._unmirrored = self._session.view.selection if len(breaks) > _MAX_RUNS else frozenset()
        for run in np.split(lines, breaks) if lines.size and not self._unmirrored else ():
            selection.select(self.lines.index(run[0], 0), self.lines.index(run[-1], len(Field) - 1))
        self._mirroring = True
        self.selectionModel().select(selection, _Flag.ClearAndSelect)
        if len(lines) == 1 and self.state() != QTableView.State.EditingState:
            current = self.lines.index(int(lines[0]), max(self.currentIndex().column(), 0))
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(current, _Flag.NoUpdate)
            self.setAutoScroll(True)
            if reveal or current.row() < self.rowAt(0):
                self.scrollTo(current)
        self._mirroring = False
        self.viewport().update()
