"""The Lessons menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from svmgui.formats import lesson_file
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _


def lessons_menu(builder: Builder, files: Files, exports: Exports, tutor: Tutor) -> None:
    menu, add, lectures = builder.menu(_("&Lessons")), builder.add, files.lectures

    def export_handout() -> None:
        exports.export_handout(tutor.lesson or tutor.lecture.lesson)

    for k, path in enumerate(lesson_file.built_in(), 1):
        add(menu, f"{k}. {lesson_file.title_of(path)}", partial(lectures.open, path))
    add(menu, _("Open Lesson…"), lectures.choose_and_open)
    menu.addSeparator()
    add(menu, _("Next step"), partial(tutor.click, 1), "PgDown", enabled=lambda: tutor.has_steps)
    add(menu, _("Previous step"), partial(tutor.click, -1), "PgUp", enabled=lambda: tutor.has_steps)
    add(menu, _("End Lesson"), builder.session.end_lesson, enabled=lambda: tutor.lesson)
    menu.addSeparator()
    add(menu, _("Add as a Step") + "…", lectures.add_step, "Ctrl+Return", "Ctrl+Enter")
    add(
        menu,
        _("Edit This Lesson"),
        lectures.edit_lesson,
        enabled=lambda: tutor.lesson and not tutor.shows_lecture,
    )
    _lecture_menu(builder, menu.addMenu(_("Your Lecture")), files, tutor)
    add(
        menu,
        _("Handout as PDF") + "…",
        export_handout,
        enabled=lambda: tutor.lesson or tutor.lecture.steps,
    )
    tutor.changed.connect(builder.refresh)
    tutor.lecture.changed.connect(builder.refresh)


def _lecture_menu(builder: Builder, menu: QMenu, files: Files, tutor: Tutor) -> None:
    add, lectures, lecture = builder.add, files.lectures, tutor.lecture
    for title, run, keys in (
        (_("Present"), partial(lectures.present, 0), []),
        (_("Present from This Step"), lambda: lectures.present(lecture.selected), ["Shift+F5"]),
        (_("Save Lecture"), lectures.save, []),
        (_("Save Lecture As…"), lectures.save_as, []),
    ):
        add(menu, title, run, *keys, enabled=lambda: lecture.steps)
    add(menu, _("Save the Scene Alone…"), files.save_scene_as, enabled=lambda: lecture.is_open)
    add(menu, _("Close Lecture"), lectures.close, enabled=lambda: lecture.is_open)
