"""The Lessons menu."""

from functools import partial
from pathlib import Path

from svmgui.formats import lesson_file
from svmgui.formats.errors import FileError
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _


def lessons_menu(builder: Builder, files: Files, exports: Exports, tutor: Tutor) -> None:
    menu, add = builder.menu(_("&Lessons")), builder.add

    def start(path: Path | None) -> None:
        if path:
            try:
                tutor.start(lesson_file.open_lesson(path))
            except FileError as error:
                files.complain(path.name, error)

    for k, path in enumerate(lesson_file.built_in(), 1):
        add(menu, f"{k}. {lesson_file.title_of(path)}", partial(start, path))
    add(menu, _("Open Lesson…"), lambda: start(files.choose(_("Open Lesson…"))))
    menu.addSeparator()
    for title, run, keys in (
        (_("Next step"), partial(tutor.go, 1), ["PgDown"]),
        (_("Previous step"), partial(tutor.go, -1), ["PgUp"]),
        (_("End Lesson"), builder.session.end_lesson, []),
    ):
        add(menu, title, run, *keys, enabled=lambda: builder.session.document.in_lesson)
