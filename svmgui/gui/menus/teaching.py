"""The Teach and Lessons menus."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction

from svmgui.formats import lesson_file
from svmgui.formats.errors import FileError
from svmgui.gui import edits
from svmgui.gui.dialogs.checking import CheckDialog
from svmgui.gui.dialogs.messages import tell
from svmgui.gui.menus.builder import Builder
from svmgui.gui.panels.base import subject_of
from svmgui.gui.storage.files import Files
from svmgui.gui.tutor import Tutor
from svmgui.i18n import _
from svmgui.teaching import checking
from svmgui.teaching.subject import NotApplicable


def teach_menu(builder: Builder) -> QAction:
    menu, add, document = builder.menu(_("&Teach")), builder.add, builder.document
    hide = add(
        *(
            menu,
            _("Hide answer"),
            lambda: edits.set_hidden(document, not document.scene.hidden),
            "H",
        ),
        checked=lambda: document.scene.hidden,
    )
    add(menu, _("Guess a Line"), partial(edits.begin_guess, document), "Shift+H")
    add(
        menu,
        _("Remove Guess"),
        partial(edits.set_guess, document, None),
        enabled=lambda: document.scene.guess,
    )
    check = add(menu, _("Check my α") + "…", partial(_check, builder), "Ctrl+K")
    document.check_requested.connect(check.trigger)
    menu.addSeparator()
    add(
        *(menu, _("Pin Boundary"), lambda: document.pin(document.trainer.ghost is None), "P"),
        checked=lambda: document.trainer.ghost,
    )
    add(menu, _("Keep Only Support Vectors"), partial(edits.keep_support_vectors, document), "K")
    return hide


def lessons_menu(builder: Builder, files: Files, tutor: Tutor) -> None:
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
        (_("End Lesson"), builder.document.give_back, []),
    ):
        add(menu, title, run, *keys, enabled=lambda: builder.document.is_lent)


def _check(builder: Builder) -> None:
    document = builder.document
    try:
        subject = subject_of(document)
        subject.require_few(checking.MAX_POINTS)
    except NotApplicable as reason:
        tell(builder.window, str(reason))
    else:
        if subject.classifier.scene is not document.scene:
            tell(
                builder.window, _("The solution is still being worked out. Try again in a moment.")
            )
        elif CheckDialog(builder.window, document, subject.pair).ask():
            document.set_checked()
