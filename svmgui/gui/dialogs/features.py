"""Switches features on and off, and chooses whether the model standardises them."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.checklist import FeatureList
from svmgui.gui.widgets.basic import Paragraph, button
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _, ngettext
from svmgui.scene import Scene


class FeaturesDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, scene: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Features"))
        self.scene, self._gaps = scene, np.isnan(scene.dataset.values)
        self.features, self.message = FeatureList(theme), Paragraph("warning", 2)
        gaps = self._gaps.sum(axis=0).tolist()
        titles = [
            _("{name} ({count} missing)").format(name=each.name, count=count)
            if count
            else each.name
            for each, count in zip(scene.dataset.columns, gaps, strict=True)
        ]
        self._listed = [k for k in range(len(titles)) if k != scene.dataset.response]
        """The column of each entry. A regression's target is no feature."""
        used = [place for place, k in enumerate(self._listed) if scene.dataset.columns[k].on]
        self.features.show_items([titles[k] for k in self._listed], used, range(len(self._listed)))
        self.features.items.changed.connect(self._show_outcome)
        self.standardise = QCheckBox(_("Standardise the features"))
        self.standardise.setChecked(scene.model.scaling is not None)
        self.ok_button = button(_("OK"), self._finish)
        self.ok_button.setDefault(True)
        buttons = row(None, button(_("Cancel"), self.reject), self.ok_button, gap=theme.gap)
        parts = self.features, self.standardise, self.message, buttons
        self.setLayout(column(*parts, gap=theme.gap, margin=theme.gap + 6))
        self.resize(*theme.preview_size)

    def ask(self) -> Scene | None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self.scene if accepted else None

    @property
    def _ticked(self) -> list[int]:
        return [self._listed[place] for place in self.features.items.ticked]

    def _show_outcome(self) -> None:
        on = self._ticked
        lost = int(self._gaps[:, on].any(axis=1).sum())
        warning = ngettext(
            "{count} point lacks a value and will be left out.",
            "{count} points lack a value and will be left out.",
            lost,
        )
        self.message.setText(warning.format(count=lost) if lost else "")
        if not on:
            self.message.setText(_("At least one feature must be in use."))
        self.ok_button.setEnabled(bool(on))

    def _finish(self) -> None:
        if (on := self._ticked) != self.scene.dataset.used:
            self.scene = self.scene.switched(set(on))
        if self.standardise.isChecked() != (self.scene.model.scaling is not None):
            self.scene = self.scene.standardised(self.standardise.isChecked())
        self.accept()
