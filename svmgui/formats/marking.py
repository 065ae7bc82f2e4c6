"""Students' saved copies, marked against the lecturer's own copy of each exercise."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.formats.errors import FileError
from svmgui.formats.reading import read_bytes, read_file
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import write_file
from svmgui.formats.writing.alpha_table import BOM, delimited
from svmgui.i18n import N_, _
from svmgui.models.training import train
from svmgui.numerals import listed
from svmgui.scene import Answer, Scene
from svmgui.teaching import checking
from svmgui.teaching.checking import Question
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.explanations import of_failure

_MAX_ID = 100  # characters that are shown of an id which no exercise has
_SCENE_NAME = re.compile(r"\.(svm|json)", re.I)  # also “me.svm (1).json” and “me.svm.json.txt”


class Verdict(StrEnum):
    """The table has these words in any language, so that scripts can rely on them."""

    RIGHT = N_("right")
    INCOMPLETE = N_("incomplete")
    WRONG = N_("wrong")
    UNANSWERED = N_("unanswered")
    UNMATCHED = N_("unmatched")
    UNREADABLE = N_("unreadable")


class Row(NamedTuple):
    file: str
    exercise: str
    verdict: Verdict
    reason: str


@dataclass(frozen=True)
class Marks:
    rows: list[Row]
    warnings: list[str]
    """About files that have no row."""

    def summary(self) -> str:
        counts = Counter(row.verdict for row in self.rows)
        return "   ".join(f"{_(each.value)}: {counts[each]}" for each in Verdict if counts[each])

    def as_csv(self) -> str:
        return delimited([Row._fields, *self.rows], ",")

    def write(self, path: Path) -> None:
        check_target(path)
        write_file(path, BOM + self.as_csv())


def check_target(path: Path) -> None:
    """An earlier table of marks may be replaced, unless a column such as grades has been added."""
    start = read_bytes(path, 100).removeprefix(BOM.encode()) if os.path.lexists(path) else b""
    if start.splitlines()[:1] not in ([], [",".join(Row._fields).encode()]):
        raise FileError(_("This file holds other work, which would be lost. Choose another name."))


def mark_files(
    exercises: Path, answers: Sequence[Path], watch: ProgressCallback = ignore_progress
) -> Marks:
    """Each path is a file or a folder. It is a FileError only if there is nothing to mark."""
    originals, warnings = _read_originals(exercises, watch)
    paths, others = _files_at(answers, watch, deep=True)
    if not paths:
        raise FileError(_("There is no saved answer in {name}.").format(name=_names(answers)))
    if others:
        warnings.append(
            _("Passed over, as they are not scenes: {names}").format(names=_names(others))
        )
    rows = []
    for done, path in enumerate(paths):
        watch(done / len(paths))
        rows.append(Row(_name(path), *_mark(path, originals)))
    return Marks(rows, warnings)


_Originals = dict[str, Question | str]
"""For each id, the lecturer's question, or else the reason why it cannot be marked."""


def _read_originals(path: Path, watch: ProgressCallback) -> tuple[_Originals, list[str]]:
    """The folders inside a folder are left out, since the answers may be kept there."""
    originals: _Originals = {}
    warnings, first_files = [], dict[str, Path]()
    for file in _files_at([path], watch, deep=False)[0]:
        watch(0)
        try:
            scene = _read_scene(file)
            if not (identifier := scene.exercise.id):
                raise FileError(_("This scene is not an exercise. Give it a question first."))
        except FileError as error:
            warnings.append(f"{_name(file)}: {error}")
            continue
        question, first = _solvable_question(scene), first_files.setdefault(identifier, file)
        if first != file and not _is_same(question, originals[identifier]):
            question = _(
                "{first} and {second} are different exercises with one id. Remove one, or set "
                "its question again."
            ).format(first=_name(first), second=_name(file))
        if isinstance(question, str):
            warnings.append(f"{_name(file)}: {question}")
        originals[identifier] = question
    if not any(isinstance(question, Question) for question in originals.values()):
        absent = _("There is no exercise in {name}.").format(name=_name(path))
        raise FileError(warnings[0] if warnings else absent)
    return originals, warnings


def _solvable_question(scene: Scene) -> Question | str:
    if isinstance(question := _question(scene), Question):
        fit = train(scene.dataset, scene.model)
        if fit.status != "optimal":
            return " ".join(of_failure(fit, fit.failure))
    return question


def _question(scene: Scene) -> Question | str:
    try:
        return checking.question_of(scene)
    except NotApplicable as reason:
        return str(reason)


def _is_same(first: Question | str, second: Question | str) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return False
    return first.ids.tolist() == second.ids.tolist() and first.problem.same_as(second.problem)


def _mark(path: Path, originals: _Originals) -> tuple[str, Verdict, str]:
    try:
        copy = _read_scene(path)
    except FileError as error:
        return "", Verdict.UNREADABLE, str(error)
    identifier, answer = copy.exercise.id, copy.exercise.answer
    if not identifier:
        return "", Verdict.UNMATCHED, _("This scene is not a copy of an exercise.")
    if (question := originals.get(identifier)) is None:
        return identifier[:_MAX_ID], Verdict.UNMATCHED, _("None of the exercises has this id.")
    if isinstance(question, str):
        reason = _("Its exercise cannot be marked. {reason}").format(reason=question)
        return identifier, Verdict.UNMATCHED, reason
    verdict, reason = _verdict(question, answer)
    if not _is_same(question, _question(copy)):
        note = _("The points or the model of this copy were changed. The original was used.")
        reason = f"{reason} {note}"
    return identifier, verdict, reason


def _verdict(question: Question, answer: Answer) -> tuple[Verdict, str]:
    if not any(text.strip() for _i, text in answer.alpha):
        if any(text.strip() for text in (*answer.w, answer.b)):
            return Verdict.WRONG, _("No α is given.")
        return Verdict.UNANSWERED, _("No answer was typed into this copy.")
    mark = checking.mark(question, answer)
    if not mark.right:
        return Verdict.WRONG, mark.message
    return Verdict.RIGHT if mark.complete else Verdict.INCOMPLETE, mark.message


def _read_scene(path: Path) -> Scene:
    if not isinstance(content := read_file(path), SceneFile):
        raise FileError(_("This file is not an svmgui scene."))
    return content.scene


def _files_at(
    paths: Sequence[Path], watch: ProgressCallback, *, deep: bool
) -> tuple[list[Path], list[Path]]:
    """The scenes at or in these paths, each once, and the other files that the folders hold.

    A path that cannot be listed counts as a scene, so that reading it gives the reason.
    """
    scenes: list[Path] = []
    others: list[Path] = []
    for path in paths:
        walk = os.walk(path, onerror=lambda error: scenes.append(Path(error.filename)))
        for folder, inner, names in walk:
            watch(0)
            inner[:] = _visible(inner) if deep else []
            for name in _visible(names):
                (scenes if _SCENE_NAME.search(name) else others).append(Path(folder, name))
    return list({path.absolute(): path for path in scenes}.values()), others


def _visible(names: Sequence[str]) -> list[str]:
    """In order, without hidden files and what a Mac adds to an archive."""
    return sorted(name for name in names if not name.startswith((".", "__MACOSX")))


def _name(path: Path) -> str:
    """A name from an archive may be in an encoding that the system does not know."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _names(paths: Sequence[Path]) -> str:
    return listed(list(map(_name, paths)))
