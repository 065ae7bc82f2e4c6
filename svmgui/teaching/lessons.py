"""A lesson: steps that show a scene, ask for something, and notice when it has been done."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from svmgui.i18n import language
from svmgui.scene import Scene
from svmgui.teaching.conditions import Condition, Situation
from svmgui.teaching.lagrange.walk import Walk
from svmgui.view import ViewState

DERIVATION = "derivation"

_BLANK_LINE = re.compile(r"\n\s*\n")
# A $ before a digit closes no formula, so that "$5 or $9" needs no backslashes. Nor does a $ after
# a space, unless the formula also begins with one.
_FORMULA = re.compile(r"(?<!\\)(\$\$?)((\s)?(?:[^$\\]|\\.)++)(?(3)|(?<!\s))\1(?![0-9])", re.DOTALL)


class Formula(NamedTuple):
    latex: str
    displayed: bool
    """Whether it stands on a line of its own."""

    @property
    def as_typed(self) -> str:
        dollars = "$$" if self.displayed else "$"
        return dollars + self.latex + dollars


Paragraph = list[str | Formula]


@dataclass(frozen=True)
class Text:
    """A text in one or more languages. The code "" stands for any language."""

    by_language: Mapping[str, str]
    has_markup: bool = False
    r"""Whether $…$ and $$…$$ are formulas, and \$ is a dollar."""

    def __str__(self) -> str:
        return self.by_language.get(self.code, "")

    @property
    def code(self) -> str:
        """The present language, or else the first in which there are words."""
        codes = [code for code, text in self.by_language.items() if text] or list(self.by_language)
        return language() if language() in codes else next(iter(codes), "")

    def reworded(self, text: str) -> "Text":
        """With other words in place of those that are shown."""
        return Text({**self.by_language, self.code: text}, self.has_markup)

    def marked_up(self) -> "Text":
        """The markup that reads the same."""
        if self.has_markup:
            return self
        escaped = {code: text.replace("$", r"\$") for code, text in self.by_language.items()}
        return Text(escaped, has_markup=True)

    def paragraphs(self) -> list[Paragraph]:
        """In the present language. A blank line ends a paragraph."""
        markup = str(self.marked_up()).strip()
        return [_pieces(paragraph) for paragraph in _BLANK_LINE.split(markup) if paragraph]


def _pieces(markup: str) -> Paragraph:
    pieces: Paragraph = []
    position = 0
    for match in _FORMULA.finditer(markup):
        pieces.append(markup[position : match.start()].replace(r"\$", "$"))
        pieces.append(Formula(match[2], displayed=match[1] == "$$"))
        position = match.end()
    pieces.append(markup[position:].replace(r"\$", "$"))
    return [piece for piece in pieces if piece]


@dataclass(frozen=True, eq=False)
class Step:
    text: Text
    until: tuple[Condition, ...]
    then: Text
    scene: Scene
    view: ViewState
    walk: Walk | None
    scale: float = 1.0
    """The factor by which the view of the margin multiplies w and b."""
    last_page: int = 0
    """The page of the derivation, counted from 0, up to which the clicker steps."""
    enlarged: bool = False
    """Whether the tab's view takes the place of the canvas."""

    @property
    def pages(self) -> range:
        """Those of the derivation that it shows."""
        if self.view.tab != DERIVATION or not self.view.panel:
            return range(0)
        first = self.view.views.get(DERIVATION, 0)
        return range(first, max(first, self.last_page) + 1)

    def is_done(self, situation: Situation) -> bool:
        return all(condition.holds(situation) for condition in self.until)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    steps: tuple[Step, ...]
