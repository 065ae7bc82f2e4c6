"""Starts the application and its first window."""

import atexit
import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from svmgui.formats.lesson_file import built_in
from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.desktop.shutdown import shut_down
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.source import Source
from svmgui.gui.storage.recovery import Work, orphans
from svmgui.gui.window import Window
from svmgui.i18n import _
from svmgui.locations import ICON
from svmgui.teaching.lessons import Lesson


class Application(QApplication):
    file_opened = Signal(object)
    """On macOS, a file that is dropped on the program comes as an event, not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def open_window(
    path: Path | None, language: str | None, projector: bool, lesson: int | None
) -> int:
    app = Application(["svmgui"])
    atexit.register(shut_down)
    app.setApplicationName("svmgui")
    app.setWindowIcon(QIcon(str(ICON)))
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    preferences = Preferences(Path(folder), language)
    Appearance(app, preferences)
    sys.excepthook = show_error
    shorten_pauses()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it; autosave has the work

    windows = [Window(preferences)]
    windows[0].show()

    def begin() -> None:
        offer_recovery(windows, spare_first=path is None)
        first = windows[0]
        if path:
            first.files.open(path, then=start_lesson)
        else:
            start_lesson()
        first.set_projector(projector)

    def start_lesson() -> None:
        if lesson:
            windows[0].files.open(built_in()[lesson - 1])

    app.file_opened.connect(windows[0].files.open)
    QTimer.singleShot(0, begin)
    return app.exec()


def shorten_pauses() -> None:
    """Python's own pauses, that is, which would hold up the GUI thread."""
    sys.setswitchinterval(0.001)  # or a busy solver keeps it waiting at every turn
    gc.freeze()  # or a full collection visits all that the libraries have loaded


def offer_recovery(windows: list[Window], *, spare_first: bool) -> None:
    """A window takes one scene and one lecture. The first takes a scene only if it is spare."""
    preferences = windows[0].session.preferences
    without_scene, without_lecture = windows[:1] if spare_first else [], windows[:1]
    for path, work in orphans(preferences.recovery_folder):
        answer = ask(windows[-1], _question_about(work), [_("Recover"), _("Discard"), _("Not now")])
        if answer == 1:
            path.unlink()
        elif answer == 0:
            spare = without_lecture if isinstance(work, Lesson) else without_scene
            if not spare:
                windows.append(Window(preferences))
                windows[-1].show()
                spare.append(windows[-1])
            window = spare.pop()
            _recover(window, work)
            window.autosave.adopt(path)


def _question_about(work: Work) -> str:
    if isinstance(work, Lesson):
        question = _("svmgui ended before the lecture “{name}” was saved. Recover it?")
        return question.format(name=work.title)
    question = _("svmgui ended before “{name}” was saved. Recover it? It has {count} points.")
    return question.format(name=work.title, count=len(work.scene))


def _recover(window: Window, work: Work) -> None:
    if isinstance(work, Lesson):
        window.tutor.lecture.open(work, saved=False)
    else:
        window.session.open(work, Source(work.title, None, None), _("Recover"))
        window.session.document.undo_stack.clear()  # or undoing would drop it without a word


def show_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An unexpected error is shown, one at a time, and the app goes on with the scene intact."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    app = QApplication.instance()
    if app and not app.property("showing_error"):
        app.setProperty("showing_error", True)
        text = (
            _("Something went wrong, but your points are safe.") + f"\n\n{kind.__name__}: {error}"
        )

        def show() -> None:
            tell(QApplication.activeWindow(), text, details)
            app.setProperty("showing_error", False)

        QTimer.singleShot(0, app, show)  # not from within the paint or slot that failed
