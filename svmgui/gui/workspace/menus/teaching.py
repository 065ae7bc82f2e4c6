"""The Teach menu."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from svmgui.gui.dialogs.homework import ExercisesDialog, set_question
from svmgui.gui.dialogs.marking import MarkingDialog
from svmgui.gui.panels.multipliers.answer import AnswerForm
from svmgui.gui.state import edits
from svmgui.gui.state.baselines import has_baselines
from svmgui.gui.storage.files import Files
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _


def teach_menu(builder: Builder, files: Files, canvas: QWidget) -> QAction:
    menu, add, session = builder.menu(_("&Teach")), builder.add, builder.session

    def begin_guess() -> None:
        edits.begin_guess(session)
        canvas.setFocus()  # for the arrow keys

    def begin_answer() -> None:
        """The form takes the keys even if it was open already."""
        session.view.set_answering(True)
        for form in builder.window.findChildren(AnswerForm):
            form.begin()

    def show(dialog: type[ExercisesDialog | MarkingDialog]) -> None:
        dialog(builder.window, session.theme, files.folder).ask()

    set_hidden, remove = partial(edits.set_hidden, session), partial(edits.set_guess, session, None)
    hide = builder.toggle(
        menu, _("Hide answer"), lambda: session.scene.exercise.hidden, set_hidden, "H"
    )
    add(menu, _("Guess a Line"), begin_guess, "Shift+H", enabled=partial(edits.can_guess, session))
    add(menu, _("Remove Guess"), remove, enabled=lambda: session.scene.exercise.guess)
    add(menu, _("Check my α"), begin_answer, "Ctrl+K", enabled=lambda: not session.view.in_lab)
    menu.addSeparator()
    builder.toggle(menu, _("Pin Boundary"), lambda: session.trainer.ghost, session.pin, "P")
    add(menu, _("Keep Only Support Vectors"), partial(edits.keep_support_vectors, session), "K")
    menu.addSeparator()
    view = session.view
    for title, name in (
        (_("Show the Perceptron"), "perceptron"),
        (_("Show Logistic Regression"), "logistic"),
    ):
        builder.toggle(
            menu,
            title,
            partial(lambda name: getattr(view.overlays, name), name),
            partial(lambda name, on: view.overlay(replace(view.overlays, **{name: on})), name),
            enabled=lambda: has_baselines(session.scene),
        )
    menu.addSeparator()
    add(menu, _("Set a Question") + "…", partial(set_question, builder.window, session))
    add(menu, _("Generate Exercises") + "…", partial(show, ExercisesDialog))
    add(menu, _("Mark Answers") + "…", partial(show, MarkingDialog))
    return hide
