"""File ▸ Export. Each export waits for the final solution of the scene as it is now."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.formats.errors import FileError
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import (
    DPI,
    EXPORTS,
    FIGURES,
    MAX_DPI,
    MIN_DPI,
    Export,
    companions,
    write_file,
)
from svmgui.formats.writing.notebook import write_sklearn
from svmgui.formats.writing.predictions import write_unlabelled
from svmgui.gui.canvas.export import export_snapshot, plane_export
from svmgui.gui.dialogs.animating import FORMATS, AnimationDialog
from svmgui.gui.plotting.export import FigureExport
from svmgui.gui.state.moves import MoveRecorder
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.storage.animation import animation_file
from svmgui.gui.storage.files import Files
from svmgui.gui.storage.handout import handout
from svmgui.gui.storage.job import Job, Recipe
from svmgui.gui.widgets.diagram import DiagramView
from svmgui.i18n import N_, _
from svmgui.models.fits import Fit
from svmgui.models.training import train
from svmgui.numerals import listed
from svmgui.teaching.explanations import of_failure
from svmgui.teaching.lessons import Lesson

_Result = TypeVar("_Result")
_PREDICTIONS = Export(N_("Predictions as CSV"), write_unlabelled)


class Exports(QObject):
    def __init__(self, session: Session, files: Files, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._files, self._window = session, files, window
        self._workers: list[Worker] = []  # one each, so that no export displaces another
        self._jobs: list[Job] = []
        self._moves = MoveRecorder(session.document, self)

    @property
    def busy(self) -> bool:
        return bool(self._workers or self._jobs)

    def export_text(self, suffix: str) -> None:
        self._export(EXPORTS[suffix], suffix)

    def export_predictions(self) -> None:
        self._export(_PREDICTIONS, ".csv", "-predictions")

    def copy_as_sklearn(self) -> None:
        scene = self._session.scene
        QApplication.clipboard().setText(write_sklearn(scene.dataset, scene.model))
        self._session.notify(_("The model is on the clipboard, as scikit-learn code."))

    def _export(self, export: Export, suffix: str, tag: str = "") -> None:
        scene = self._session.scene
        try:
            export.check(scene.dataset, scene.model)
        except FileError as error:
            self._files.complain(_(export.title), error)
            return
        if not (path := self._files.choose_target(_(export.title), suffix, tag)):
            return
        further = companions(path, self._session.scene)
        if not all(map(self._files.may_replace, further)):
            return

        def write(solved: Callable[[], Fit]) -> None:
            fit = solved()
            if export.needs_solution and fit.status != "optimal":
                raise FileError(" ".join(of_failure(fit, fit.failure)))
            for target, text in {path: export.write(fit), **further}.items():
                write_file(target, text)

        names = listed([target.name for target in (path, *further)])
        self._when_solved(names, write, lambda _none: None)

    def export_figure(self, suffix: str, figure: FigureExport | None = None) -> None:
        """Of `figure`, or else of the main plot. An empty suffix means the clipboard."""
        figure = figure or self._in_place_of_the_canvas()
        dpi, accepted, path = DPI, True, None
        if suffix == ".png":
            question = _("Resolution in dots per inch:")
            dpi, accepted = QInputDialog.getInt(
                self._window, "PNG", question, DPI, MIN_DPI, MAX_DPI, 50
            )
        if suffix and not (
            accepted and (path := self._files.choose_target(_(FIGURES[suffix]), suffix))
        ):
            return
        session = self._session
        seen = replace(session.view.capture(), range=session.view.viewport.view)
        content, ghost = SceneFile(session.scene, seen), session.trainer.ghost

        def prepare(solved: Callable[[], Fit]) -> Callable[[], FigureExport]:
            if figure:
                return lambda: figure
            shot = export_snapshot(solved(), content, ghost)
            return partial(plane_export, shot)

        def deliver(make: Callable[[], FigureExport]) -> None:
            if path:
                write_file(path, make().encoded(suffix, dpi))
            else:
                QApplication.clipboard().setImage(make().image(dpi))

        self._when_solved(path.name if path else _("the clipboard"), prepare, deliver)

    def _in_place_of_the_canvas(self) -> FigureExport | None:
        """The lab's map, or an enlarged diagram."""
        if not (self._session.view.in_lab or self._session.view.enlarged):
            return None
        views = self._window.findChildren(DiagramView)
        return next((view.export() for view in views if view.isVisible() and view.diagram), None)

    def export_animation(self) -> None:
        settings = AnimationDialog(self._window, self._session, self._moves.drag).ask()
        if settings is None:
            return
        kind = _(FORMATS[settings.suffix])
        if path := self._files.choose_target(kind, settings.suffix, "-animation"):
            self._start(path, animation_file(settings, self._session))

    def export_handout(self, lesson: Lesson) -> None:
        kind, title = _("Handout as PDF"), str(lesson.title)
        if path := self._files.choose_target(kind, ".pdf", "-handout", title=title):
            self._start(path, handout(lesson, self._session, self._window))

    def _start(self, path: Path, recipe: Recipe) -> None:
        job = Job(self._window, path, recipe)

        def end(outcome: bool | Exception) -> None:
            self._jobs.remove(job)
            if isinstance(outcome, Exception):
                self._files.complain(path.name, outcome)
            elif outcome:
                self._session.notify(_("Exported to {name}").format(name=path.name))

        self._jobs.append(job)
        job.ended.connect(end)
        job.start()

    def _when_solved(
        self,
        name: str,
        prepare: Callable[[Callable[[], Fit]], _Result],
        use: Callable[[_Result], None],
    ) -> None:
        """`prepare` runs in the background and may ask for the solution; `use` runs after it."""
        scene, previous = self._session.scene, self._session.trainer.frame.answer
        worker = Worker(self)

        def task(watch: ProgressCallback) -> _Result:
            return prepare(lambda: train(scene.dataset, scene.model, previous, watch=watch))

        def finish(result: _Result) -> None:
            try:
                use(result)
            except Exception as error:
                fail(error)
            else:
                self._retire(worker, _("Exported to {name}").format(name=name))

        def fail(error: Exception) -> None:
            self._retire(worker, "")
            self._files.complain(name, error)

        self._workers.append(worker)
        self._session.notify(_("Exporting to {name}…").format(name=name))
        worker.submit(task, finish, fail)

    def _retire(self, worker: Worker, notice: str) -> None:
        worker.stop()
        worker.deleteLater()
        self._workers.remove(worker)
        self._session.notify(notice)
