"""All that a file held and the model does not use, for the report, the JSON and the dialog."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from svmgui.i18n import _, ngettext
from svmgui.numerals import listed


class IgnoredColumn(NamedTuple):
    name: str
    """Its heading, or else its position."""
    reason: str


@dataclass(frozen=True)
class Omissions:
    columns: tuple[IgnoredColumn, ...] = ()
    skipped_lines: tuple[int, ...] = ()
    """Rows with a missing value, or with a slip for a label."""
    passed_lines: tuple[int, ...] = ()
    """Lines that hold no row of data."""
    classes: dict[str, int] = field(default_factory=dict)
    """The classes that were not chosen, with their numbers of rows."""
    notes: tuple[str, ...] = ()

    def sentences(self) -> list[str]:
        return [*self.notes, *self._of_columns(), *self.of_rows(), *self._of_lines()]

    def of_rows(self) -> list[str]:
        """About points that are lost, which the user must not overlook."""
        sentences = []
        if lines := self.skipped_lines:
            sentence = ngettext(
                "Line {lines} was left out for a missing value.",
                "{count} rows were left out for a missing value: lines {lines}.",
                len(lines),
            )
            sentences.append(sentence.format(count=len(lines), lines=listed(lines, 20)))
        if count := sum(self.classes.values()):
            sentence = ngettext(
                "{count} row of another class was left out: {names}.",
                "{count} rows of other classes were left out: {names}.",
                count,
            )
            sentences.append(sentence.format(count=count, names=listed(list(self.classes))))
        return sentences

    def _of_columns(self) -> list[str]:
        by_reason = defaultdict(list)
        for name, reason in self.columns:
            by_reason[reason].append(name)
        return [
            ngettext(
                "Column {names} was left out ({reason}).",
                "Columns {names} were left out ({reason}).",
                len(names),
            ).format(names=listed(names, 6), reason=_(reason))
            for reason, names in by_reason.items()
        ]

    def _of_lines(self) -> list[str]:
        sentence = ngettext(
            "Line {lines} was passed over as a title, units or a note.",
            "Lines {lines} were passed over as titles, units or notes.",
            len(self.passed_lines),
        )
        return [sentence.format(lines=listed(self.passed_lines))] if self.passed_lines else []
