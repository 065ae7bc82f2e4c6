"""Names, weights, adds and removes classes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QLineEdit, QWidget

from svmgui.dataset import MAX_CLASSES, MAX_WEIGHT
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.gui.widgets.number_inputs import NumberField, must_be_within
from svmgui.i18n import _
from svmgui.models.model import BALANCED, ClassWeight
from svmgui.scene import Scene


class ClassesDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, scene: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Classes"))
        self._theme, self.scene = theme, scene
        self.names: list[QLineEdit] = []
        self.weights: list[NumberField] = []
        self.balanced = QCheckBox(_("Balance the classes"))
        self.balanced.setToolTip(_("Weights that give every class the same total"))
        self.balanced.setChecked(scene.model.class_weight == BALANCED)
        self.balanced.toggled.connect(lambda on: self._set_class_weight(BALANCED if on else ()))
        self._list: QWidget = QWidget()
        self.message = label(role="warning", wrap=True)
        self.add_button = button(_("Add a class"), partial(self._change, _with_another))
        self.ok_button = button(_("OK"), self._finish)
        self.ok_button.setDefault(True)
        cancel = button(_("Cancel"), self.reject)
        buttons = row(self.add_button, None, cancel, self.ok_button, gap=theme.gap)
        self._layout = column(
            self._list, self.balanced, self.message, buttons, gap=theme.gap, margin=theme.gap + 6
        )
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetFixedSize)
        self.setLayout(self._layout)
        self._rebuild()

    def ask(self) -> Scene | None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self.scene if accepted else None

    def _change(self, change: Callable[[Scene], Scene]) -> bool:
        """Take in the names as typed, then make the change; or say why not."""
        for field in self.weights:
            field.finish()  # a weight that is still being typed counts
        try:
            self.scene = change(
                self.scene.with_classes([name.text().strip() for name in self.names])
            )
        except ValueError as refusal:
            self.message.setText(str(refusal))
            return False
        self._rebuild()
        return True

    def _finish(self) -> None:
        if self._change(lambda scene: scene):
            self.accept()

    def _set_weight(self, label: int, weight: float) -> None:
        weights = self.scene.model.class_weights(self.scene.dataset)
        weights[label] = weight
        named = zip(self.scene.dataset.classes, weights.tolist(), strict=True)
        self._set_class_weight(tuple((name, weight) for name, weight in named if weight != 1))

    def _set_class_weight(self, class_weight: ClassWeight) -> None:
        self.scene = self.scene.with_model(replace(self.scene.model, class_weight=class_weight))
        self._show_weights()

    def _show_weights(self) -> None:
        weights = self.scene.model.class_weights(self.scene.dataset)
        for field, weight in zip(self.weights, weights.tolist(), strict=True):
            field.show_value(weight, 4)
            field.setEnabled(not self.balanced.isChecked())

    def _rebuild(self) -> None:
        scene, grid = self.scene, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        self.names = [QLineEdit(name) for name in scene.dataset.classes]
        self.weights, labels = [], scene.dataset.target[scene.dataset.is_labelled]
        for position, title in enumerate((_("Class"), _("Weight"))):
            grid.addWidget(label(title, "caption"), 0, position)
        for k, name in enumerate(self.names):
            weight = NumberField(
                _("Weight"), self._theme.field_width, must_be_within(0, MAX_WEIGHT)
            )
            weight.entered.connect(partial(self._set_weight, k))
            self.weights.append(weight)
            name.addAction(class_icon(self._theme, k), QLineEdit.ActionPosition.LeadingPosition)
            name.setMinimumWidth(3 * self._theme.field_width)
            count = _("Points: {count}").format(count=np.count_nonzero(labels == k))
            remove = button(
                _("Remove"), partial(self._change, partial(Scene.without_class, label=k))
            )
            remove.setEnabled(len(self.names) > 2)
            for position, widget in enumerate((name, weight, label(count, "muted"), remove)):
                grid.addWidget(widget, k + 1, position)
        old, self._list = self._list, framed(grid)
        self._layout.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()
        self.message.clear()
        self._show_weights()
        self.add_button.setEnabled(len(self.names) < MAX_CLASSES)
        self.names[-1].setFocus()
        self.names[-1].selectAll()


def _with_another(scene: Scene) -> Scene:
    name = next(str(k) for k in range(2, 2 + MAX_CLASSES) if str(k) not in scene.dataset.classes)
    return scene.with_classes([*scene.dataset.classes, name])
