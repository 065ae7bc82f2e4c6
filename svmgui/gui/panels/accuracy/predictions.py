"""The unlabelled points, each with its prediction and its f."""

import csv
import io

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from svmgui import numerals
from svmgui.core.arrays import Indices
from svmgui.dataset import Dataset, Split
from svmgui.formats.writing.alpha_table import delimited
from svmgui.formats.writing.predictions import write_unlabelled
from svmgui.gui.panels.accuracy.evaluation import why_no_evaluation
from svmgui.gui.panels.multipliers.model import Index
from svmgui.gui.panels.multipliers.painting import PADDING
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Paragraph, button, tooltip
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.models.one_vs_one import Classifier

_ROLE = Qt.ItemDataRole
_NUMBER, _PREDICTION, _FIRST_F = range(3)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class PredictionsModel(QAbstractTableModel):
    """The columns are the number, the prediction, each part's f, and then the features.

    A regression's prediction is its f, which is not repeated.
    """

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.dataset = session, Dataset()
        self.fit: Fit | None = None
        self.rows: Indices = self.dataset.ids
        self.titles: list[str] = []

    def show_points(self, dataset: Dataset, fit: Fit | None) -> bool:
        """The result is whether the table has other lines or columns now."""
        rows = np.flatnonzero(dataset.rows_for(Split.UNLABELLED))
        values = ["f(x)"] if dataset.response is None else []
        if isinstance(fit, Classifier) and len(fit.pairs) > 1:
            values = ["f({} | {})".format(*map(dataset.class_title, p.sides)) for p in fit.pairs]
        titles = ["i", _("Predicted"), *values, *dataset.features]
        same = titles == self.titles and np.array_equal(
            dataset.ids[rows], self.dataset.ids[self.rows]
        )
        if not same:
            self.beginResetModel()
        self.dataset, self.fit, self.rows, self.titles = dataset, fit, rows, titles
        if not same:
            self.endResetModel()
        return not same

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.titles)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _ROLE.ToolTipRole:
            return tooltip(self.titles[section])
        return self.titles[section] if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        point, k = int(self.rows[index.row()]), index.column()
        if role == _ROLE.TextAlignmentRole:
            return _LEFT if k == _PREDICTION else _RIGHT
        if role == _ROLE.DecorationRole and k == _PREDICTION and isinstance(self.fit, Classifier):
            return class_icon(self._session.theme, int(self.fit.predictions[point]))
        return self._text(point, k) if role == _ROLE.DisplayRole else None

    def _text(self, point: int, k: int) -> str:
        dataset, fit = self.dataset, self.fit
        if k == _NUMBER:
            return str(dataset.ids[point])
        if (feature := k - len(self.titles) + len(dataset.features)) >= 0:
            return numerals.significant(dataset.X[point, feature], 6)
        if fit is None:
            return "–"
        if k == _PREDICTION:
            return _in_words(fit, fit.predictions[point])
        return numerals.fixed(fit.decisions[k - _FIRST_F, point])


def _in_words(fit: Fit, prediction: float) -> str:
    if isinstance(fit, Classifier):
        return fit.dataset.class_title(int(prediction))
    if fit.dataset.response is not None:
        return numerals.significant(prediction, 6)
    return _("enclosed") if prediction > 0 else _("outlier")


class _Header(QHeaderView):
    """In the look of the table of multipliers."""

    def __init__(self, session: Session, lines: PredictionsModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session, self._lines = session, lines

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        theme, left = self._session.theme, logicalIndex == _PREDICTION
        title = plain_text(
            self._lines.titles[logicalIndex], theme.text, most=rect.width() - PADDING
        )
        x = rect.left() + PADDING if left else rect.right() - PADDING / 2
        title.draw(painter, x, rect.center().y(), theme.muted, 0 if left else 1)


class PredictionsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, theme = session, session.theme
        self.lines, self.table = PredictionsModel(session, self), QTableView(showGrid=False)
        self.table.setAccessibleName(_("Predictions"))
        self.table.setModel(self.lines)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setDefaultSectionSize(theme.row_height)
        self.table.setHorizontalHeader(_Header(session, self.lines))
        self.table.selectionModel().selectionChanged.connect(self._share_selection)
        self.table.installEventFilter(self)
        self._mirroring = False
        session.view.selection_changed.connect(self._follow_selection)
        self.summary = Paragraph("muted", 1)
        load = button(_("Open…"), lambda: session.dialogs.load_points(Split.UNLABELLED))
        paste = button(_("Paste"), session.dialogs.paste_points)
        self._save = button(_("Save…"), session.dialogs.export_predictions)
        self._copy, self._clear = button(_("Copy"), self.copy), button(_("Clear"), self._remove)
        buttons = row(load, paste, None, self._save, self._copy, self._clear, gap=theme.gap // 2)
        layout = column(buttons, self.summary, self.table, gap=theme.gap - 2, margin=theme.gap + 2)
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)

    def show_fit(self, fit: Fit | None) -> None:
        """Its predictions must have been made already."""
        dataset = fit.dataset if fit else self._session.scene.dataset
        if self.lines.show_points(dataset, fit):
            self._fit_columns()
        self.table.viewport().update()
        count = len(self.lines.rows)
        self.table.horizontalHeader().setVisible(count > 0)
        bar = Qt.ScrollBarPolicy
        self.table.setHorizontalScrollBarPolicy(
            bar.ScrollBarAsNeeded if count else bar.ScrollBarAlwaysOff
        )
        self._clear.setEnabled(count > 0)
        for control in (self._save, self._copy):
            control.setEnabled(count > 0 and fit is not None)
        self.summary.setText(self._summary())

    def copy(self) -> None:
        """All the rows, for a spreadsheet."""
        if (fit := self.lines.fit) and len(self.lines.rows):
            text = write_unlabelled(fit).removeprefix("\ufeff")
            QApplication.clipboard().setText(delimited(csv.reader(io.StringIO(text)), "\t"))
            self._session.notify(_("Rows copied: {count}").format(count=len(self.lines.rows)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In this table, Ctrl+C copies it rather than the table of multipliers."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.copy()
        event.accept()
        return True

    def _summary(self) -> str:
        lines = self.lines
        if not len(lines.rows):
            return _(
                "Open or paste rows with the same features, in their own units, to predict them."
            )
        if lines.fit is None:
            return why_no_evaluation(self._session)
        predictions = lines.fit.predictions[lines.rows]
        if lines.dataset.response is not None:
            ends = (_in_words(lines.fit, end) for end in (predictions.min(), predictions.max()))
            text = _("Rows: {count}. The predictions run from {low} to {high}.")
            return text.format(count=len(predictions), low=next(ends), high=next(ends))
        outcomes = lines.dataset.class_order if isinstance(lines.fit, Classifier) else (1, -1)
        parts = [
            _("{count} as {name}").format(
                count=np.count_nonzero(predictions == k), name=_in_words(lines.fit, k)
            )
            for k in outcomes
        ]
        return _("Rows: {count}. Predicted: {classes}.").format(
            count=len(lines.rows), classes=numerals.listed(parts)
        )

    def _fit_columns(self) -> None:
        """By their titles, since measuring the cells of a wide table takes seconds."""
        theme, metrics = self._session.theme, self.table.fontMetrics()
        for k, title in enumerate(self.lines.titles):
            least = theme.field_width * (2 if k == _PREDICTION else 1)
            width = min(metrics.horizontalAdvance(title), 3 * theme.field_width)
            self.table.setColumnWidth(
                k, max(width + 2 * theme.gap, least + theme.gap * (k > _PREDICTION))
            )

    def _follow_selection(self) -> None:
        """A point that is selected elsewhere is brought into view."""
        if self._mirroring:
            return
        ids, selection = self.lines.dataset.ids[self.lines.rows], self._session.view.selection
        self._mirroring = True
        self.table.clearSelection()
        if len(selection) == 1 and (lines := np.flatnonzero(ids == min(selection))).size:
            self.table.selectRow(int(lines[0]))
        self._mirroring = False

    def _share_selection(self) -> None:
        if self._mirroring:
            return
        ids, spans = (
            self.lines.dataset.ids[self.lines.rows],
            self.table.selectionModel().selection(),
        )
        chosen = [ids[span.top() : span.bottom() + 1].tolist() for span in spans.toList()]
        self._mirroring = True
        self._session.view.select(point for part in chosen for point in part)
        self._mirroring = False

    def _remove(self) -> None:
        edits.change_points(
            self._session, lambda old: old.removed(~old.is_labelled), _("Remove New Rows")
        )
