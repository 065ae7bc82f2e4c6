"""Chooses the sheet, label, two features and classes of a file that is not plain."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QWidget

from svmgui.formats import columns
from svmgui.formats.columns import Choices, Selection
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Data
from svmgui.formats.table import Table
from svmgui.gui.dialogs.preview import PreviewDialog
from svmgui.gui.theme import Theme
from svmgui.gui.widgets import set_role
from svmgui.gui.worker import Worker
from svmgui.i18n import _
from svmgui.scene import MAX_CLASSES
from svmgui.teaching.explanations import of_skipped_rows

_MAX_LISTED = 200  # classes


@dataclass(frozen=True)
class _Draft:
    """The choices, with a suggestion wherever the user has made none, and what they give."""

    choices: Choices
    table: Table | None = None
    classes: tuple[str, ...] = ()
    selection: Selection | None = None
    problem: str = ""


class ImportDialog(PreviewDialog):
    def __init__(self, parent: QWidget, theme: Theme, name: str, data: Data) -> None:
        super().__init__(parent, theme, _("Import {name}").format(name=name))
        self._data, self._draft, self.worker = data, _Draft(Choices()), Worker(self)
        self.finished.connect(self.worker.stop)
        self.sheet, self.header, self.decimal = QComboBox(), QComboBox(), QComboBox()
        self.label, self.across, self.up = QComboBox(), QComboBox(), QComboBox()
        self.classes, self.standardise = QListWidget(), QCheckBox(_("Standardise the features"))
        self.classes.setMaximumHeight(4 * theme.row_height)
        self.sheet.addItems(list(data.sheets))
        self.header.addItems([_("Automatic"), _("Yes"), _("No")])
        self.decimal.addItems([_("Automatic"), _("Point: 1,234.5"), _("Comma: 1.234,5")])
        for title, control in (
            *((_("Sheet"), self.sheet), (_("Label"), self.label)),
            *((_("Across"), self.across), (_("Up"), self.up), (_("Classes"), self.classes)),
            *((_("Header row"), self.header), (_("Decimal mark"), self.decimal)),
        ):
            self.form.addRow(title, control)
            control.setMinimumWidth(2 * theme.field_width)
        self.form.addRow(self.standardise)
        self.form.setRowVisible(self.sheet, len(data.sheets) > 1)

        for box in (self.sheet, self.header, self.decimal):
            box.activated.connect(lambda: self._try(self._layout_choices()))
        self.label.activated.connect(self._choose_label)
        self.across.activated.connect(self._choose_features)
        self.up.activated.connect(self._choose_features)
        self.classes.itemChanged.connect(self._choose_classes)
        self.standardise.toggled.connect(lambda: self._show(self._draft))
        self._try(Choices())

    @property
    def selection(self) -> Selection | None:
        return self._draft.selection

    def _layout_choices(self) -> Choices:
        return Choices(
            sheet=self.sheet.currentText(),
            header=(None, True, False)[self.header.currentIndex()],
            decimal=(None, ".", ",")[self.decimal.currentIndex()],
        )

    def _choose_label(self, label: int) -> None:
        features = self._draft.choices.features
        kept = None if features and label in features else features
        self._try(replace(self._draft.choices, label=label, features=kept, classes=None))

    def _choose_features(self) -> None:
        features = [self.across.currentIndex(), self.up.currentIndex()]
        self._try(replace(self._draft.choices, features=[k for k in features if k >= 0]))

    def _choose_classes(self) -> None:
        items = map(self.classes.item, range(self.classes.count()))
        names = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        self._try(replace(self._draft.choices, classes=names))

    def _try(self, choices: Choices) -> None:
        self.open_button.setEnabled(False)
        self.worker.submit(lambda _watch: _draft(self._data, choices), self._show)

    def _show(self, draft: _Draft) -> None:
        old, self._draft, choices = self._draft, draft, draft.choices
        self.sheet.setCurrentText(choices.sheet or "")
        count = len(draft.table.columns) if draft.table else 0
        chosen = [choices.label, *(choices.features or ()), None, None]
        for box, column in zip((self.label, self.across, self.up), chosen, strict=False):
            if (draft.table, choices.label) != (old.table, old.choices.label):
                box.clear()
                box.addItems(
                    [_title(draft.table, k, choices.label) for k in range(count) if draft.table]
                )
            box.setCurrentIndex(column if isinstance(column, int) else -1)
        if draft.classes != old.classes:
            with QSignalBlocker(self.classes):
                self.classes.clear()
                for name in draft.classes:
                    wanted = choices.classes is None or name in choices.classes
                    item = QListWidgetItem(name, self.classes)
                    item.setCheckState(Qt.CheckState.Checked if wanted else Qt.CheckState.Unchecked)

        scene = draft.selection.scene.in_the_plane() if draft.selection else None
        if scene and self.standardise.isChecked():
            scene = scene.standardised()
        notes = [draft.problem or _("Points: {count}.").format(count=len(scene or ()))]
        if draft.selection and draft.selection.skipped_lines:
            notes.append(of_skipped_rows(draft.selection.skipped_lines))
        if scene and 0 < 20 * (spreads := np.ptp(scene.X, axis=0)).min() < spreads.max():
            notes.append(
                _("One feature is far wider than the other. Standardising evens them out.")
            )
        self.message.setText(" ".join(notes))
        set_role(self.message, "warning" if draft.problem else "muted")
        self.show_scene(scene)


def _title(table: Table, k: int, label: object) -> str:
    title = table.columns[k].name or _("Column {number}").format(number=k + 1)
    if table.columns[k].name or not isinstance(label, int) or k == label:
        return title
    return f"{title} ({columns.feature_name(table, k, label)})"


def _likely_features(table: Table, label: int) -> list[int]:
    """The first two, passing over a first column of whole numbers that never repeat."""
    features, first = columns.default_features(table, label), table.columns[0].numbers
    is_id = len(first) > 20 and not (first % 1).any() and len(np.unique(first)) == len(first)
    return features[is_id and len(features) > 2 and features[0] == 0 :][:2]


def _draft(data: Data, choices: Choices) -> _Draft:
    draft = _Draft(choices)
    try:
        if choices.sheet is None:
            choices = replace(choices, sheet=data.likely_sheets()[0])
        table = data.table(choices)
        draft = _Draft(choices, table)
        label = choices.label if isinstance(choices.label, int) else columns.default_label(table)
        features = choices.features or _likely_features(table, label)
        classes = columns.classes_in(table.columns[label])
        wanted = choices.classes
        if wanted is None and len(classes) > MAX_CLASSES:
            wanted = classes[:2]
        choices = replace(choices, label=label, features=features, classes=wanted)
        draft = _Draft(choices, table, tuple(classes[:_MAX_LISTED]))
        return replace(draft, selection=columns.select(table, choices))
    except FileError as error:
        return replace(draft, problem=str(error))
