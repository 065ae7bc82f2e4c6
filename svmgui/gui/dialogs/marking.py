"""Marks a folder of answers, shows each verdict, and saves them as CSV."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from svmgui.formats.errors import FileError
from svmgui.formats.marking import Marks, Verdict, mark_files
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.homework import TaskDialog
from svmgui.gui.widgets.basic import button, tooltip
from svmgui.gui.widgets.layouts import row
from svmgui.i18n import _

_SIZE = (64, 40)  # in heights of the text


class MarkingDialog(TaskDialog):
    def __init__(self, parent: QWidget, theme: Theme, folder: Path) -> None:
        super().__init__(parent, theme, _("Mark Answers"), folder)
        self._marks: Marks | None = None
        self.exercises = self._add_path(_("Your exercises"))
        self.answers = self._add_path(_("Their answers"))
        self.table = QTableWidget(0, 4)
        self.table.setShowGrid(False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(_("Marks"))
        self.table.setHorizontalHeaderLabels([_("File"), _("Exercise"), _("Verdict"), _("Reason")])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.body.insertWidget(1, self.table, 1)
        self.save_button = button(_("Save as CSV…"), self._save)
        self.save_button.setEnabled(False)
        self.buttons.insertWidget(0, self.save_button)
        self.start_button.setText(_("Mark"))
        self.say(
            _("Each answer is marked against your own copy of its exercise. Any optimum passes.")
        )
        self.resize((QSize(*_SIZE) * theme.text).boundedTo(parent.size()))

    def start(self) -> None:
        if (exercises := self._path_in(self.exercises)) and (
            answers := self._path_in(self.answers)
        ):
            self._marks = None
            self.table.setRowCount(0)
            self.save_button.setEnabled(False)
            self.run(partial(mark_files, exercises, [answers]), partial(self._show, answers))

    def _add_path(self, title: str) -> QLineEdit:
        """A row of the form, in which a folder or a file is typed or chosen."""
        field = QLineEdit()
        field.setAccessibleName(title)

        def choose_folder() -> None:
            name = QFileDialog.getExistingDirectory(self, title, field.text() or str(self.folder))
            field.setText(name or field.text())

        def choose_file() -> None:
            name, _filter = QFileDialog.getOpenFileName(
                self, title, field.text() or str(self.folder)
            )
            field.setText(name or field.text())

        choosers = button(_("Folder…"), choose_folder), button(_("File…"), choose_file)
        self.form.addRow(title, row(field, *choosers, gap=self.theme.gap // 2))
        return field

    def _path_in(self, field: QLineEdit) -> Path | None:
        """Windows copies a path with quotes around it. An empty field is asked for."""
        if text := field.text().strip().strip('"'):
            return self.folder / (Path.home() / text[2:] if text.startswith("~/") else text)
        self.say(_("Choose a folder first."), "warning")
        field.setFocus()
        return None

    def _show(self, answers: Path, marks: Marks) -> None:
        self._marks, theme = marks, self.theme
        colours = {Verdict.RIGHT: theme.good, Verdict.WRONG: theme.warning}
        is_folder = os.path.isdir(answers)  # noqa: PTH112 (Path's raises if the name is too long)
        folder = answers if is_folder else answers.parent
        self.table.setRowCount(len(marks.rows))
        for line, (file, exercise, verdict, reason) in enumerate(marks.rows):
            short = file.removeprefix(f"{folder}{os.sep}")
            cells = [QTableWidgetItem(text) for text in (short, exercise, _(verdict.value), reason)]
            cells[0].setToolTip(tooltip(file))
            cells[2].setForeground(QColor(colours.get(verdict, theme.ink)))
            cells[2].setFont(theme.font(bold=True))
            for k, cell in enumerate(cells):
                self.table.setItem(line, k, cell)
        for k in range(3):
            wanted = self.table.sizeHintForColumn(k) + theme.gap
            wanted = max(wanted, self.table.horizontalHeader().sectionSizeHint(k))
            self.table.setColumnWidth(k, min(wanted, self.table.width() // 4))
        self.say("\n".join([marks.summary(), *marks.warnings]), "")
        self.save_button.setEnabled(True)

    def _save(self) -> None:
        suggestion, kind = str(self.folder / "marks.csv"), _("Marks")
        name, _filter = QFileDialog.getSaveFileName(self, kind, suggestion, f"{kind} (*.csv)")
        if not (name and self._marks):
            return
        try:
            self._marks.write(
                path := Path(name if name.lower().endswith(".csv") else name + ".csv")
            )
        except FileError as error:
            self.say(str(error), "warning")
        else:
            self.say(_("Saved {name}").format(name=path.name), "good")
