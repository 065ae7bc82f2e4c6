"""A lesson: steps that show a scene, ask for something, and notice when it has been done."""

from collections.abc import Mapping
from dataclasses import dataclass

from svmgui.i18n import language
from svmgui.scene import Scene
from svmgui.teaching.conditions import Condition, Situation
from svmgui.teaching.lagrange.walk import Walk
from svmgui.view import ViewState


@dataclass(frozen=True)
class Text:
    """A text in one or more languages."""

    by_language: Mapping[str, str]

    def __str__(self) -> str:
        return self.by_language.get(language()) or next(iter(self.by_language.values()), "")


@dataclass(frozen=True, eq=False)
class Step:
    text: Text
    until: tuple[Condition, ...]
    then: Text
    scene: Scene
    view: ViewState
    walk: Walk | None

    def is_done(self, situation: Situation) -> bool:
        return all(condition.holds(situation) for condition in self.until)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    steps: tuple[Step, ...]
