"""Starts the application and its first window."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.source import Source
from svmgui.gui.storage.recovery import orphans
from svmgui.gui.window import Window
from svmgui.i18n import _
from svmgui.locations import ICON


def open_window(
    path: Path | None, language: str | None, projector: bool, lesson: int | None
) -> int:
    app = QApplication(["svmgui"])
    app.setApplicationName("svmgui")
    app.setWindowIcon(QIcon(str(ICON)))
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    preferences = Preferences(Path(folder), language)
    Appearance(app, preferences)
    sys.excepthook = show_error
    sys.setswitchinterval(0.001)  # or a busy solver keeps the GUI thread waiting at every turn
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
            windows[0].tutor.start(open_lesson(built_in()[lesson - 1]))

    QTimer.singleShot(0, begin)
    return app.exec()


def offer_recovery(windows: list[Window], *, spare_first: bool) -> None:
    """Each recovered scene gets a window: the first one if it is spare, else a new one."""
    preferences = windows[0].session.preferences
    for path, content in orphans(preferences.recovery_folder):
        question = _("svmgui ended before “{name}” was saved. Recover it? It has {count} points.")
        text = question.format(name=content.title, count=len(content.scene))
        answer = ask(windows[-1], text, [_("Recover"), _("Discard"), _("Not now")])
        if answer == 1:
            path.unlink()
        elif answer == 0:
            if not spare_first:
                windows.append(Window(preferences))
                windows[-1].show()
            spare_first = False
            session = windows[-1].session
            session.open(content, Source(content.title, None, None), _("Recover"))
            session.document.undo_stack.clear()  # or undoing would drop it without a word
            windows[-1].autosave.adopt(path)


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
