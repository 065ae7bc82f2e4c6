"""Opening and saving from the window. Reading is done in the background."""

import contextlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication, QWidget

from svmgui.dataset import Dataset, Feature, Split
from svmgui.formats import lesson_file, scene_file
from svmgui.formats.errors import FileError, Question
from svmgui.formats.reading import Choices, Data, read_file, read_text
from svmgui.formats.reading.selection import Selection, select
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.dialogs.generating import GenerateDialog
from svmgui.gui.dialogs.importing import ImportDialog
from svmgui.gui.dialogs.messages import ask
from svmgui.gui.state.document import Version
from svmgui.gui.state.session import Session
from svmgui.gui.state.source import Source
from svmgui.gui.storage.additions import PREDICTIONS, TITLES, Addition, lacks_only_labels
from svmgui.gui.storage.lectures import Lectures
from svmgui.gui.storage.writer import CANCEL, DISCARD, SAVE, Writer, checksum_of, finish_typing
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.advice import proposed
from svmgui.teaching.generators import ALL_SHAPES


class _Plain(NamedTuple):
    """A file of points that leaves nothing to choose."""

    selection: Selection
    scene: Scene


_Found = SceneFile | _Plain | Data


class Files(Writer):
    def __init__(self, session: Session, window: QWidget, lectures: Lectures) -> None:
        super().__init__(session, window)
        self.lectures = lectures

    def new(self, features: int = 2) -> None:
        columns = tuple(Feature(f"x{k + 1}") for k in range(features))
        dataset = Dataset(np.empty((0, features)), columns=columns)
        self.show(SceneFile(Scene(dataset, (Model().tuned(hard=True),))), _("Untitled"))

    def generate(self, shape: str) -> None:
        if (scene := GenerateDialog(self.window, self.session.theme, shape).ask()) is not None:
            self.show(SceneFile(scene), _(ALL_SHAPES[shape].title))

    def choose_and_open(self) -> None:
        if path := self.choose(_("Open")):
            self.open(path)

    def choose_and_import(self) -> None:
        """Through the import dialog, even if the file leaves no doubt."""
        if path := self.choose(_("Import")):
            self.open(path, always_ask=True)

    def open(
        self, path: Path, then: Callable[[], None] = lambda: None, *, always_ask: bool = False
    ) -> None:
        if lesson_file.is_lesson(path):
            self.lectures.open(path, then)
            return

        def read() -> tuple[int | None, _Found]:
            checksum, content = checksum_of(path), read_file(path)
            return checksum, content if always_ask else _plain(content)

        def opened(result: tuple[int | None, _Found]) -> None:
            self._opened(path.name, path, *result)
            then()

        self.read(path.name, read, opened)

    def paste(self) -> None:
        """Rows that only lack their labels are offered for classifying. Others make a new scene."""
        text, name = "\n".join(QApplication.clipboard().text().splitlines()), _("Pasted data")
        content, view = cache(partial(read_text, text)), self.session.view
        classify = Addition(self, name, content, Split.UNLABELLED).start
        scene, layout = self.session.scene, self.session.document.source.layout
        width = len(scene.dataset.used)

        def look() -> _Found | None:
            data = content()
            if isinstance(data, Data) and lacks_only_labels(scene, data, layout):
                with contextlib.suppress(FileError):  # they may have classes of their own
                    found = _plain(data)
                    if isinstance(found, _Plain) and len(found.scene.dataset.used) == width:
                        return found
                return None
            return _plain(data)

        def decide(found: _Found | None) -> None:
            if found is not None:
                self._opened(name, None, None, found)
                return
            question = _("These rows have the features of your points, but not their classes.")
            answers = [_("Classify Them"), _("Open as New Data"), _("Cancel")]
            if scene.dataset.response is not None:
                question = _("These rows have the features of your points, but no target.")
                answers[0] = _("Predict Them")
            if (answer := ask(self.window, question, answers)) == 0:
                classify()
            elif answer == 1:
                self.read(name, lambda: _plain(content()), decide)

        if (view.tab, view.views.get(view.tab)) == PREDICTIONS and not view.in_lab:
            classify()
        else:
            self.read(name, look, decide)

    def load_points(self, split: Split) -> None:
        if path := self.choose(_(TITLES[split])):
            Addition(self, path.name, cache(partial(read_file, path)), split, path).start()

    def show(self, content: SceneFile, title: str) -> bool:
        return self._replace_scene(content, Source(title, None, content.scene))

    def may_discard(self) -> bool:
        """Of the user's own scene. If so, any lesson ends."""
        finish_typing()
        own = self.session.document.own
        answer = self.ask_to_save(own.source.title) if self._is_at_risk(own) else DISCARD
        if answer == CANCEL:
            return False
        self.session.end_lesson()
        if answer == SAVE:
            return self._save(own)
        self.session.document.give_up(own.source)
        return True

    def may_close(self) -> bool:
        """Asks about all that is unsaved: the lecture, the scenes set aside, and the scene."""
        return self.lectures.may_discard() and self._may_discard_others() and self.may_discard()

    def save(self) -> bool:
        """The lecture while one is open, or else the scene."""
        finish_typing()
        return self.lectures.save() if self.lectures.lecture.steps else self._save(self._on_show)

    def save_as(self) -> bool:
        return self.lectures.save_as() if self.lectures.lecture.steps else self.save_scene_as()

    def save_scene_as(self) -> bool:
        finish_typing()
        return self._save_to(self.choose_target(_("Scene"), scene_file.SUFFIX), self._on_show)

    @property
    def _on_show(self) -> Version:
        return Version(self.session.scene, self.session.document.source)

    def _is_at_risk(self, version: Version) -> bool:
        is_kept = self._is_a_step(version) and not self.lectures.lecture.modified
        return version.is_unsaved and not is_kept

    def _is_a_step(self, version: Version) -> bool:
        """Whether saving the lecture saves it. A scene with a file of its own needs more."""
        return version.source.path is None and self.lectures.lecture.holds(version.scene)

    def _may_discard_others(self) -> bool:
        waiting = list(filter(self._is_at_risk, self.session.document.set_aside))
        question = _("“{name}” was changed, and then set aside for another scene. Save it?")
        for version in waiting:
            answers = [_("Save"), _("Discard"), _("Discard All"), _("Cancel")]
            if version is waiting[-1]:
                answers.remove(_("Discard All"))
            answer = answers[ask(self.window, question.format(name=version.source.title), answers)]
            if answer == _("Discard All"):
                break
            if answer == _("Cancel") or (answer == _("Save") and not self._save(version)):
                return False
        return True

    def _save(self, version: Version) -> bool:
        source = version.source
        choose = partial(self.choose_target, _("Scene"), scene_file.SUFFIX, title=source.title)
        return self._save_to(self.target_for(source.file, choose), version)

    def _save_to(self, path: Path | None, version: Version) -> bool:
        session, (scene, source) = self.session, version
        view = session.view.capture() if source is session.document.source else source.view
        content = SceneFile(scene, view)
        if file := path and self.write(path, lambda: scene_file.write_scene(content).encode()):
            session.document.mark_saved(scene, *file, source)
        return file is not None

    def _opened(self, name: str, path: Path | None, checksum: int | None, found: _Found) -> None:
        inputs: tuple[Path, ...] = (path,) if path else ()
        if isinstance(found, SceneFile):
            opened = self._replace_scene(found, Source(name, path, found.scene, on_disk=checksum))
        elif isinstance(found, _Plain):
            source = Source(name, None, found.scene, found.selection.layout, inputs)
            if opened := self._replace_scene(SceneFile(found.scene), source):
                self.tell_of(found.selection.omissions)
        else:
            dialog = ImportDialog(self.window, self.session.theme, name, found, path)
            if (chosen := dialog.ask()) is None or not dialog.draft.selection:
                return
            if labels := dialog.draft.choices.labels:
                inputs += (labels,)
            source = Source(name, None, chosen, dialog.draft.selection.layout, inputs)
            opened = self._replace_scene(SceneFile(chosen), source)
        if opened and path:
            self.session.preferences.note_file(path)

    def _replace_scene(self, content: SceneFile, source: Source) -> bool:
        """Unless the user wants to keep the present one. No question interrupts a talk."""
        document = self.session.document
        finish_typing()
        if self.session.projector or document.in_lesson or self._is_a_step(document.own):
            self.lectures.tutor.break_off()
            if self._is_at_risk(document.own):
                document.put_aside()
        elif not self.may_discard():
            return False
        self.session.open(content, source, _("Open"))
        return True


def _plain(content: SceneFile | Data) -> _Found:
    """What can be opened at once, or else the Data to ask about."""
    if isinstance(content, SceneFile) or content.guessed_encoding:
        return content
    try:
        selection = select(content.table(Choices()), Choices(), keep_others=True)
    except Question:
        return content
    except FileError:
        if len(content.table(Choices()).columns) > 3:  # other columns may avoid the fault
            return content
        raise
    if not len(selection.dataset):
        raise FileError(_("The file holds no complete row of data."))
    if len(selection.layout.features) > 2:
        return content
    return _Plain(selection, proposed(selection.dataset))
