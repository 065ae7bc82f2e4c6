"""Chooses what a file is read as, and which of its columns and classes. It asks about any doubt."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLabel, QWidget

from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices, Data, read_file
from svmgui.formats.reading.classes import chosen_classes
from svmgui.formats.reading.draft import Draft, draft
from svmgui.formats.reading.roles import TEXT, has_categories
from svmgui.formats.reading.table import Table
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.checklist import Checklist, FeatureList
from svmgui.gui.dialogs.preview import PreviewDialog
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import button, caption, set_role
from svmgui.gui.widgets.layouts import column, framed
from svmgui.i18n import N_, _
from svmgui.models.c_svc import CSVC
from svmgui.models.dual import Task
from svmgui.models.one_class import OneClass
from svmgui.models.svr import SVR

_MAX_LISTED = 200  # classes
_MAX_ANSWERS = 4
_READ_AS = {
    CSVC.name: N_("Points in classes"),
    SVR.name: N_("A regression"),
    OneClass.name: N_("Points without labels"),
}
_ENCODINGS = (
    *("UTF-8", "GBK", "Big5", "Shift-JIS", "EUC-KR", "UTF-16"),
    *(f"Windows-{page}" for page in (1250, 1251, 1252, 1253, 1254, 1256)),
)


class ImportDialog(PreviewDialog):
    def __init__(
        self, parent: QWidget, theme: Theme, name: str, data: Data, path: Path | None
    ) -> None:
        """With the `path`, the file can be read again in another encoding, or with labels."""
        super().__init__(parent, theme, _("Import {name}").format(name=name))
        self._path, self._draft, self.worker = path, Draft(Choices()), Worker(self)
        self._readings: dict[tuple[str | None, Path | None], Data] = {(None, None): data}
        self._asked = Choices()
        self._standardise: bool | None = None  # until the user says, it is as the data need
        self._listed: list[int] = []  # the column of each entry in the list of features
        self.finished.connect(self.worker.cancel)
        self.sheet, self.header, self.decimal, self.encoding = (QComboBox() for _k in range(4))
        self.read_as, self.label, self.weights = QComboBox(), QComboBox(), QComboBox()
        self.read_as.addItems([_(title) for title in _READ_AS.values()])
        self.features, self.classes = FeatureList(theme), Checklist(_("Classes"))
        self.standardise = QCheckBox(_("Standardise the features"))
        self.answers = [button("", partial(self._answer, k)) for k in range(_MAX_ANSWERS)]
        self.classes.setMaximumHeight(3 * theme.row_height)
        self.sheet.addItems(list(data.sheets))
        self.header.addItems([_("Automatic"), _("Yes"), _("No")])
        self.decimal.addItems([_("Automatic"), _("Point: 1,234.5"), _("Comma: 1.234,5")])
        self.encoding.addItems([_("Automatic"), *_ENCODINGS])
        self._arrange(theme, data)

        for box in (self.sheet, self.header, self.decimal, self.encoding):
            box.activated.connect(self._choose_layout)
        self.read_as.activated.connect(lambda k: self._choose_model(list(_READ_AS)[k]))
        self.label.activated.connect(self._choose_label)
        self.features.items.changed.connect(self._choose_features)
        self.weights.activated.connect(self._choose_weights)
        self.classes.changed.connect(self._choose_classes)
        self.standardise.toggled.connect(self._choose_standardising)
        self._try(Choices())

    @property
    def draft(self) -> Draft:
        return self._draft

    def _arrange(self, theme: Theme, data: Data) -> None:
        has_cells = any(isinstance(sheet, list) for sheet in data.sheets.values())
        for title, control, applies in (
            (_("Sheet") if has_cells else _("Matrix"), self.sheet, len(data.sheets) > 1),
            (_("Read as"), self.read_as, True),
            (_("Label"), self.label, True),
            (_("Weights"), self.weights, True),
            (_("Classes"), self.classes, True),
            (_("Header row"), self.header, has_cells),
            (_("Decimal mark"), self.decimal, has_cells),
            (_("Encoding"), self.encoding, data.encoding not in (None, "ascii")),
        ):
            self.form.addRow(title, control)
            self.form.setRowVisible(control, applies)
            control.setMinimumWidth(2 * theme.field_width)
        self.body.insertLayout(1, column(self.features, self.standardise, gap=theme.gap))
        self.features.setMinimumWidth(9 * theme.field_width // 2)
        for answer in self.answers:
            answer.setAutoDefault(False)
            answer.hide()
        self.form.addRow(self.message)
        self.form.addRow(framed(column(*self.answers, gap=theme.gap // 2)))

    def _choose_layout(self) -> None:
        self._try(
            Choices(
                sheet=self.sheet.currentText() or None,
                header=(None, True, False)[self.header.currentIndex()],
                decimal=(None, "point", "comma")[self.decimal.currentIndex()],
                encoding=(None, *_ENCODINGS)[self.encoding.currentIndex()],
                labels=self._draft.choices.labels,
                model=self._draft.choices.model,
            )
        )

    def _choose_model(self, name: str) -> None:
        """The columns get their roles afresh. A column of classes stays out of the features."""
        old = self._draft
        choices = replace(old.choices, model=name, label=None, features=None, classes=None)
        if old.selection and old.classes and choices.task is Task.OUTLIER_DETECTION:
            choices = replace(choices, label=old.label)
        elif old.selection and old.classes and choices.task is Task.REGRESSION:
            *features, target = old.features  # as the window does when its model is changed
            if features and old.table and old.table.columns[target].numeric:
                choices = replace(choices, label=target, features=features)
        self._try(choices)

    def _choose_label(self, index: int) -> None:
        choices, table = self._draft.choices, self._draft.table
        if table and index == len(table.columns):
            self._choose_labels_file()
        else:
            kept = choices.features if index not in self._draft.features else None
            self._try(replace(choices, label=index, features=kept, classes=None))

    def _choose_labels_file(self) -> None:
        folder = str(self._path.parent) if self._path else ""
        name, _filter = QFileDialog.getOpenFileName(self, _("File of Labels"), folder)
        choices = self._draft.choices
        if name:
            choices = replace(choices, labels=Path(name), label=None, features=None, classes=None)
        self._try(choices)

    def _choose_features(self) -> None:
        if features := [self._listed[k] for k in self.features.items.ticked]:
            self._try(replace(self._draft.choices, features=features))
        else:
            self._refuse(_("At least one feature must be in use."))

    def _choose_standardising(self, on: bool) -> None:
        self._standardise = on
        if self.features.items.ticked and (self.classes.ticked or not self._draft.classes):
            self._try(self._asked)

    def _choose_weights(self, index: int) -> None:
        """The first entry is for no weights, and the columns follow."""
        choices, weights = self._draft.choices, index - 1 if index else None
        kept = None if weights in self._draft.features else choices.features
        self._try(replace(choices, weights=weights, features=kept))

    def _choose_classes(self) -> None:
        if names := [self._draft.classes[k] for k in self.classes.ticked]:
            self._try(replace(self._draft.choices, classes=names))
        else:
            self._refuse(_("Choose the classes to use."))

    def _answer(self, k: int) -> None:
        if (answer := self._draft.answers[k]).option == "model":
            self._choose_model(str(answer.value))
        elif answer.value is not None:
            self._try(self._draft.choices.answered(answer))
        elif answer.option == "labels":
            self._choose_labels_file()
        elif answer.option == "label":
            self.label.showPopup()
        else:
            self._try(replace(self._draft.choices, classes=self._draft.classes[:2]))

    def _try(self, choices: Choices) -> None:
        self._asked = choices
        self.open_button.setEnabled(False)
        self.worker.cancel()  # or its outcome would undo a box that has been ticked since
        self.worker.submit(lambda _watch: self._read(choices), self._show, self._fail)

    def _refuse(self, problem: str) -> None:
        self.worker.cancel()
        self._show_outcome(self._stuck(problem))

    def _stuck(self, problem: str) -> Draft:
        return replace(self._draft, selection=None, scene=None, problem=problem, answers=())

    def _fail(self, error: Exception) -> None:
        self._show(self._stuck(str(error)))
        raise error

    def _read(self, choices: Choices) -> Draft:
        """On the worker's thread."""
        if (key := (choices.encoding, choices.labels)) not in self._readings and self._path:
            try:
                if isinstance(data := read_file(self._path, choices), Data):
                    self._readings[key] = data
            except FileError as error:
                return self._stuck(str(error))
        return draft(
            self._readings.get(key, self._readings[None, None]), choices, self._standardise
        )

    def _show(self, new: Draft) -> None:
        old, self._draft, choices = self._draft, new, new.choices
        self.sheet.setCurrentIndex(-1 if new.sheet is None else self.sheet.findText(new.sheet))
        self.header.setCurrentIndex((None, True, False).index(choices.header))
        self.decimal.setCurrentIndex((None, "point", "comma").index(choices.decimal))
        self._show_task(choices)
        if (new.table, new.label) != (old.table, old.label):
            self._list_columns(new)
        self.label.setCurrentIndex(-1 if new.label is None else new.label)
        weights = choices.weights if isinstance(choices.weights, int) else None
        if weights is None and new.table:
            weights = new.table.weights
        self.weights.setCurrentIndex(0 if weights is None else weights + 1)
        self._list_features(new, weights)
        self._list_classes(new)
        self._show_outcome(new)

    def _show_task(self, choices: Choices) -> None:
        self.read_as.setCurrentIndex(list(_READ_AS).index(choices.model or CSVC.name))
        self.form.setRowVisible(self.label, choices.task is not Task.OUTLIER_DETECTION)
        self.form.setRowVisible(self.classes, choices.task is Task.CLASSIFICATION)
        title = cast(QLabel, self.form.labelForField(self.label))
        title.setText(_("Target") if choices.task is Task.REGRESSION else _("Label"))

    def _list_columns(self, new: Draft) -> None:
        titles = _titles(new.table, new.label) if new.table else []
        if new.choices.labels and titles:
            titles[-1] = new.choices.labels.name
        self.label.clear()
        self.label.addItems(titles)
        self.weights.clear()
        self.weights.addItems([_("All equal"), *titles])
        if self._path and titles:
            self.label.addItem(_("From another file…"))

    def _list_features(self, new: Draft, weights: int | None) -> None:
        settled = new.label is not None or new.choices.task is Task.OUTLIER_DETECTION
        titles = _titles(new.table, new.label) if new.table and settled else []
        for k, reason in new.reasons.items():
            assert new.table
            indicators = reason == TEXT and has_categories(new.table.columns[k])
            remark = _("text: one indicator for each value") if indicators else _(reason)
            titles[k] += f"  –  {remark}"
        self._listed = [k for k in range(len(titles)) if k not in (new.label, weights)]
        chosen = set(new.features)
        self.features.show_items(
            [titles[k] for k in self._listed],
            [place for place, k in enumerate(self._listed) if k in chosen],
            [place for place, k in enumerate(self._listed) if k not in new.reasons],
        )

    def _list_classes(self, new: Draft) -> None:
        asked, names = new.choices.classes, new.classes[:_MAX_LISTED]
        kept = names if asked is None else chosen_classes(new.classes, asked)
        self.classes.show_items(names, [k for k, name in enumerate(names) if name in kept])

    def _show_outcome(self, new: Draft) -> None:
        scene, notes = new.scene, [new.problem]
        if scene is not None and new.selection:
            notes = [_("Points: {count}.").format(count=len(scene))]
            with QSignalBlocker(self.standardise):
                self.standardise.setChecked(scene.model.scaling is not None)
            if self._standardise is None and scene.model.scaling:
                notes[0] += " " + _(
                    "The features differ widely in spread, so they are standardised."
                )
            notes += new.selection.omissions.sentences()
        self.message.setText("\n".join(notes))
        set_role(self.message, "warning" if new.problem else "muted")
        for k, answer in enumerate(self.answers):
            offered = k < len(new.answers) and bool(self._path or new.answers[k].option != "labels")
            answer.setVisible(offered)
            answer.setText(caption(new.answers[k].meaning, 40) if offered else "")
        self.show_scene(scene)


def _titles(table: Table, label: int | None) -> list[str]:
    titles = []
    for k, each in enumerate(table.columns):
        title = each.name or _("Column {number}").format(number=k + 1)
        is_named = each.name or label is None or k == label
        titles.append(title if is_named else f"{title} ({table.feature_name(k, label)})")
    return titles
