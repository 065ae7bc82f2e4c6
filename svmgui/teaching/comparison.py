"""Two models on the same points: both sets of multipliers, and the support vectors they share."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.i18n import N_, _
from svmgui.models.fits import AnyPart, Fit
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.table import AlphaTable, Column

LETTERS = ("A", "B")


class Sharing(IntEnum):
    """Of which models a point is a support vector."""

    NEITHER = 0
    FIRST = 1
    SECOND = 2
    BOTH = 3


_WORDS = (N_("neither model"), N_("A only"), N_("B only"), N_("both"))


@dataclass(frozen=True, eq=False)
class Comparison:
    """Both fits are of one dataset and one task. The parts may lack a solution."""

    fits: tuple[Fit, Fit]
    parts: tuple[AnyPart, AnyPart]

    @classmethod
    def of(
        cls, first: Fit, second: Fit, labels: frozenset[int] | None = None
    ) -> "Comparison | None":
        """None unless both have a part for the same points. `labels` choose a pair of classes."""
        a, b = first.focused(labels), second.focused(labels)
        if a is None or b is None or not np.array_equal(a.rows, b.rows):
            return None
        return cls((first, second), (a, b))

    @cached_property
    def sharing(self) -> Indices:
        """The `Sharing` of each of the parts' rows."""
        codes = np.zeros(len(self.parts[0].rows), dtype=np.intp)
        for part, own in zip(self.parts, (Sharing.FIRST, Sharing.SECOND), strict=True):
            if part.solution:
                codes[part.solution.support] += own
        return codes

    def ids(self, sharing: Sharing) -> Indices:
        ids: Indices = self.fits[0].dataset.ids[self.parts[0].rows[self.sharing == sharing]]
        return ids

    def columns(self, X: Floats | None = None) -> list[Column]:
        """A table with each model's multipliers, and coordinates X: by default the user's."""
        X = self.fits[0].dataset.X if X is None else X
        tables = [AlphaTable.of(*each, X) for each in zip(self.fits, self.parts, strict=True)]
        multipliers = [
            replace(
                column,
                name=f"{name} {letter}",
                title=f"{column.title} ({letter})",
                symbol=f"{column.symbol}\u2009({letter})",
            )
            for table, letter in zip(tables, LETTERS, strict=True)
            for name, column in table.results.items()
            if name.startswith("alpha")
        ]
        shared = Column("support", _("Support vector of"), "", self.sharing, tuple(map(_, _WORDS)))
        table = tables[0]
        return [*table.identity, *table.features, *table.targets, *multipliers, shared]

    def explanation(self) -> Explanation:
        _neither, first, second, both = np.bincount(self.sharing, minlength=len(Sharing)).tolist()
        headline = _("Support vectors that the two models share: {count}.").format(count=both)
        detail = _("Model A has {first} more, and model B has {second} more.")
        return Explanation(headline, detail.format(first=first, second=second))
