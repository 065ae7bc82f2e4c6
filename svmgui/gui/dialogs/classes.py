"""Names, adds and removes classes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QWidget

from svmgui.gui.layouts import column, framed, row
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.theme import Theme
from svmgui.gui.widgets import button, label
from svmgui.i18n import _
from svmgui.scene import MAX_CLASSES, Scene


class ClassesDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, scene: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Classes"))
        self._theme, self.scene = theme, scene
        self.names: list[QLineEdit] = []
        self._list: QWidget = QWidget()
        self.message = label(role="warning", wrap=True)
        self.add_button = button(_("Add a class"), partial(self._change, _with_another))
        self.ok_button = button(_("OK"), self._finish)
        self.ok_button.setDefault(True)
        cancel = button(_("Cancel"), self.reject)
        buttons = row(self.add_button, None, cancel, self.ok_button, gap=theme.gap)
        self._layout = column(
            self._list, self.message, buttons, gap=theme.gap, margin=theme.gap + 6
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

    def _rebuild(self) -> None:
        scene, grid = self.scene, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        self.names = [QLineEdit(name) for name in scene.classes]
        for k, name in enumerate(self.names):
            name.addAction(class_icon(self._theme, k), QLineEdit.ActionPosition.LeadingPosition)
            name.setMinimumWidth(3 * self._theme.field_width)
            count = _("Points: {count}").format(count=np.count_nonzero(scene.labels == k))
            remove = button(
                _("Remove"), partial(self._change, partial(Scene.without_class, label=k))
            )
            remove.setEnabled(len(self.names) > 2)
            for position, widget in enumerate((name, label(count, "muted"), remove)):
                grid.addWidget(widget, k, position)
        old, self._list = self._list, framed(grid)
        self._layout.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()
        self.message.clear()
        self.add_button.setEnabled(len(self.names) < MAX_CLASSES)
        self.names[-1].setFocus()
        self.names[-1].selectAll()


def _with_another(scene: Scene) -> Scene:
    name = next(str(k) for k in range(2, 2 + MAX_CLASSES) if str(k) not in scene.classes)
    return scene.with_classes([*scene.classes, name])
