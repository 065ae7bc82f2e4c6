"""File ▸ Export. Each export waits for the final solution of the scene as it is now."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from svmgui.classifier import Classifier, train
from svmgui.core.problem import Watch
from svmgui.formats.errors import FileError
from svmgui.formats.writing import DPI, EXPORTS, FIGURES, MAX_DPI, MIN_DPI, companions, write_file
from svmgui.gui.canvas.export import export_snapshot, plane_export
from svmgui.gui.document import Document
from svmgui.gui.plotting.export import FigureExport
from svmgui.gui.storage.files import Files
from svmgui.gui.worker import Worker
from svmgui.i18n import _
from svmgui.numerals import listed
from svmgui.teaching.explanations import of_failure

_Result = TypeVar("_Result")


class Exports(QObject):
    def __init__(self, document: Document, files: Files, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._files, self._window = document, files, window
        self._workers: list[Worker] = []  # one each, so that no export displaces another
        document.figure_requested.connect(self.export_figure)

    @property
    def busy(self) -> bool:
        return bool(self._workers)

    def export_text(self, suffix: str) -> None:
        export = EXPORTS[suffix]
        if not (path := self._files.choose_target(_(export.title), suffix)):
            return
        further = companions(path, self._document.scene)
        if not all(map(self._files.may_replace, further)):
            return

        def write(solved: Callable[[], Classifier]) -> None:
            classifier = solved()
            if export.needs_solution and classifier.status != "optimal":
                raise FileError(" ".join(of_failure(classifier, classifier.failure)))
            for target, text in {path: export.write(classifier), **further}.items():
                write_file(target, text)

        names = listed([target.name for target in (path, *further)])
        self._when_solved(names, write, lambda _none: None)

    def export_figure(self, suffix: str, figure: FigureExport | None = None) -> None:
        """Of `figure`, or else of the canvas. An empty suffix means the clipboard."""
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
        focus, view = self._document.focus, self._document.viewport.view
        ghost = self._document.trainer.ghost

        def prepare(classifier: Callable[[], Classifier]) -> Callable[[], FigureExport]:
            if figure:
                return lambda: figure
            return partial(plane_export, export_snapshot(classifier(), focus, view, ghost))

        def deliver(make: Callable[[], FigureExport]) -> None:
            if path:
                write_file(path, make().encoded(suffix, dpi))
            else:
                QApplication.clipboard().setImage(make().image(dpi))

        self._when_solved(path.name if path else _("the clipboard"), prepare, deliver)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _when_solved(
        self,
        name: str,
        prepare: Callable[[Callable[[], Classifier]], _Result],
        use: Callable[[_Result], None],
    ) -> None:
        """`prepare` runs in the background and may ask for the solution; `use` runs after it."""
        scene, previous = self._document.scene, self._document.trainer.frame.answer
        worker = Worker(self)

        def task(watch: Watch) -> _Result:
            return prepare(lambda: train(scene, previous, watch=watch))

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
        self._document.notice.emit(_("Exporting to {name}…").format(name=name))
        worker.submit(task, finish, fail)

    def _retire(self, worker: Worker, notice: str) -> None:
        worker.stop()
        worker.deleteLater()
        self._workers.remove(worker)
        self._document.notice.emit(notice)
