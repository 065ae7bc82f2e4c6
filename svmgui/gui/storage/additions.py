"""Adds the rows of a further file to the scene: to test, to validate, or to be classified."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from svmgui.dataset import Dataset, Split
from svmgui.formats.errors import FileError, Question
from svmgui.formats.reading import Choices, Data
from svmgui.formats.reading.matching import new_rows, unused_values, with_held_out
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.reading.selection import Layout
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import is_among
from svmgui.gui.dialogs.messages import ask
from svmgui.gui.storage.reader import Reader
from svmgui.i18n import N_, _
from svmgui.models.dual import Task
from svmgui.scene import Scene

TITLES = {
    Split.TEST: N_("Load Test Points"),
    Split.VALIDATION: N_("Load Validation Points"),
    Split.UNLABELLED: N_("Classify New Rows"),
}
PREDICTIONS = ("accuracy", 3)
"""The tab and the view that list the unlabelled points."""

_Outcome = tuple[Scene, Omissions] | Question


@dataclass(frozen=True)
class Addition:
    reader: Reader
    name: str
    content: Callable[[], SceneFile | Data]
    """Called in the background."""
    split: Split
    path: Path | None = None

    def start(self, choices: Choices | None = None) -> None:
        session = self.reader.session
        scene, layout = session.scene, session.document.source.layout
        asked = choices or Choices(model=scene.model.svm.name)
        if choices is None and asked.task is Task.CLASSIFICATION:
            asked = replace(asked, classes=scene.dataset.classes)

        def match() -> _Outcome:
            try:
                dataset, omissions = added(scene.dataset, self.content(), asked, layout, self.split)
                return scene.with_dataset(dataset), omissions
            except Question as question:
                return question
            except ValueError as refusal:
                raise FileError(str(refusal)) from None

        def finish(outcome: _Outcome) -> None:
            if session.scene is not scene:  # or the edit made meanwhile would be lost
                self.start(choices)
            elif isinstance(outcome, Question):
                self._ask(outcome, asked)
            else:
                self._accept(*outcome)

        self.reader.read(self.name, match, finish)

    def _ask(self, question: Question, choices: Choices) -> None:
        answers = [answer for answer in question.answers if answer.value is not None]
        titles = [*(answer.meaning for answer in answers), _("Cancel")]
        if (k := ask(self.reader.window, f"{self.name}\n\n{question}", titles)) < len(answers):
            self.start(choices.answered(answers[k]))

    def _accept(self, scene: Scene, omissions: Omissions) -> None:
        session = self.reader.session
        source = session.document.source
        session.document.edit(scene, _(TITLES[self.split]))
        if self.path and not is_among(self.path, [source.path] if source.path else []):
            source.inputs += (self.path,)
        if self.split is Split.UNLABELLED:
            session.view.show_tab(*PREDICTIONS)
        self.reader.tell_of(omissions)


def added(
    dataset: Dataset,
    content: SceneFile | Data,
    choices: Choices,
    layout: Layout | None,
    split: Split,
) -> tuple[Dataset, Omissions]:
    if split is not Split.UNLABELLED:
        return with_held_out(dataset, content, choices, layout, split)
    rows = new_rows(dataset, content, choices, layout)
    unused = unused_values(dataset, rows.table, layout)[rows.complete]
    return dataset.added(rows.X, 0, split, unused=unused), rows.omissions


def lacks_only_labels(scene: Scene, data: Data, layout: Layout | None) -> bool:
    """Whether the rows have the dataset's features, but not its classes or targets."""
    dataset, choices = scene.dataset, Choices(model=scene.model.svm.name)

    def fits(split: Split) -> bool:
        try:
            added(dataset, data, choices, layout, split)
        except (FileError, ValueError):
            return False
        return True

    return bool(dataset.is_training.any()) and fits(Split.UNLABELLED) and not fits(Split.TEST)
