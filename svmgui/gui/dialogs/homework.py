"""Setting homework: a question for the scene on show, or a folder of generated exercises."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from svmgui.core.progress import ProgressCallback
from svmgui.formats.errors import FileError
from svmgui.formats.exercise_folder import write_exercises
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.messages import tell
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Paragraph, button, label, set_role
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.teaching import checking, homework
from svmgui.teaching.context import NotApplicable

_Result = TypeVar("_Result")


def set_question(window: QWidget, session: Session) -> None:
    scene, theme = session.scene, session.theme
    try:
        if (scene.dataset.class_totals > 0).sum() > 2:
            raise NotApplicable(_("An exercise needs points of exactly two classes."))
        checking.question_of(scene)
    except NotApplicable as reason:
        if not scene.exercise.question:  # which can always be taken away
            tell(window, str(reason))
            return
    dialog = QDialog(window)
    dialog.setWindowTitle(_("Set a Question"))
    text = QPlainTextEdit(tabChangesFocus=True)
    text.setPlainText(scene.exercise.question or _("Work out α, w and b for these points by hand."))
    text.setAccessibleName(_("Question"))
    text.selectAll()
    note = _(
        "This hides the solution and clears any typed answer. Save the scene, hand out copies, "
        "and keep your own to mark them by. An empty question makes it an ordinary scene again."
    )
    accept = button(_("OK"), dialog.accept)
    accept.setDefault(True)
    buttons = row(None, button(_("Cancel"), dialog.reject), accept, gap=theme.gap)
    parts = text, label(note, "muted", wrap=True), buttons
    dialog.setLayout(column(*parts, gap=theme.gap, margin=theme.gap + 6))
    dialog.resize(theme.panel_width, theme.panel_width // 2)
    if dialog.exec() == QDialog.DialogCode.Accepted:
        session.document.edit(
            homework.with_question(scene, text.toPlainText()), _("Set a Question")
        )
        session.view.set_answering(bool(session.scene.exercise.question))
    dialog.deleteLater()


class TaskDialog(QDialog):
    """A form, a button that starts work in the background, and a line that says how it went."""

    def __init__(self, parent: QWidget, theme: Theme, title: str, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.theme, self.folder, self.worker = theme, folder, Worker(self)
        self.form = QFormLayout(verticalSpacing=theme.gap - 2, horizontalSpacing=theme.gap)
        self.message = Paragraph("muted", 2)
        self.start_button = button("", self.start)
        self.start_button.setDefault(True)
        self.buttons = row(None, button(_("Close"), self.reject), self.start_button, gap=theme.gap)
        self.body = column(
            self.form, self.message, self.buttons, gap=theme.gap, margin=theme.gap + 6
        )
        self.setLayout(self.body)

    def start(self) -> None:
        raise NotImplementedError

    def ask(self) -> None:
        self.findChildren(QLineEdit)[0].setFocus(Qt.FocusReason.TabFocusReason)
        self.exec()
        self.worker.stop()
        self.deleteLater()

    def say(self, text: str, role: str = "muted") -> None:
        set_role(self.message, role)
        self.message.setText(text)

    def run(
        self, task: Callable[[ProgressCallback], _Result], done: Callable[[_Result], None]
    ) -> None:
        def finish(result: _Result) -> None:
            self.start_button.setEnabled(True)
            done(result)

        def fail(error: Exception) -> None:
            self.start_button.setEnabled(True)
            if not isinstance(error, FileError):
                raise error
            self.say(str(error), "warning")

        self.say(_("Working…"))
        self.start_button.setEnabled(False)
        self.worker.submit(task, finish, fail)


class ExercisesDialog(TaskDialog):
    def __init__(self, parent: QWidget, theme: Theme, folder: Path) -> None:
        super().__init__(parent, theme, _("Generate Exercises"), folder)
        self.count, self.seed = QLineEdit(str(homework.COUNT)), QLineEdit(str(homework.SEED))
        for title, field in ((_("Students"), self.count), (_("Seed"), self.seed)):
            field.setAccessibleName(title)
            field.setFixedWidth(2 * theme.field_width)
            self.form.addRow(title, field)
        self.start_button.setText(_("Write to a Folder…"))
        self.say(
            _(
                "Each student gets five points of their own, as a scene and as a page of a LaTeX "
                "sheet. The same seed gives the same exercises."
            )
        )
        self.setMinimumWidth(theme.panel_width)

    def start(self) -> None:
        count, seed = _whole(self.count.text()), _whole(self.seed.text())
        if count is None or not 1 <= count <= homework.MAX_COUNT:
            message = _("The number of students must be a whole number from 1 to {most}.")
            self.say(message.format(most=homework.MAX_COUNT), "warning")
        elif seed is None:
            self.say(_("The seed must be a whole number."), "warning")
        elif name := QFileDialog.getExistingDirectory(self, self.windowTitle(), str(self.folder)):
            write = partial(write_exercises, Path(name), count, seed)
            self.run(write, partial(self.say, role="good"))


def _whole(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None
