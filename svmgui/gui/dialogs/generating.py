"""Chooses the size, noise and seed of a generated example."""

import math

from PySide6.QtWidgets import QWidget

from svmgui.dataset import MAX_POINTS, Generator
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.preview import PreviewDialog
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import LogSlider, NumberField, Slider, must_be_within
from svmgui.i18n import _
from svmgui.teaching.generators import ALL_SHAPES, generate


class GenerateDialog(PreviewDialog):
    def __init__(self, parent: QWidget, theme: Theme, shape: str) -> None:
        super().__init__(parent, theme, _(ALL_SHAPES[shape].title))
        self._shape = shape
        self._settings = {"size": 120.0, "noise": ALL_SHAPES[shape].noise, "seed": 1.0}
        self.size_slider = LogSlider(_("Points"), 1, 4)
        self.noise_slider = Slider(_("Noise"), 0, 2, 50)
        self.fields = {
            "size": NumberField(_("Points"), theme.field_width, must_be_within(2, MAX_POINTS)),
            "noise": NumberField(_("Noise"), theme.field_width, must_be_within(0, 100)),
            "seed": NumberField(_("Seed"), theme.field_width, must_be_within(0, 999_999)),
        }
        another = button(_("Draw again"), lambda: self._set("seed", self._settings["seed"] + 1))
        controls = (self.size_slider, self.noise_slider, another)
        for control, (key, field) in zip(controls, self.fields.items(), strict=True):
            self.form.addRow(field.accessibleName(), row(control, field, gap=theme.gap))
            field.entered.connect(lambda value, key=key: self._set(key, value))
        self.size_slider.moved.connect(
            lambda size: self._set("size", min(max(size, 2), MAX_POINTS))
        )
        self.noise_slider.moved.connect(lambda noise: self._set("noise", noise))
        self.message.setText(_("The same three numbers always give the same points."))
        self._set("seed", 1)
        self.open_button.setFocus()

    def _set(self, key: str, value: float) -> None:
        self._settings[key] = value if key == "noise" else math.floor(value + 0.5)
        size, noise, seed = self._settings.values()
        for field, number in zip(self.fields.values(), (size, noise, seed), strict=True):
            field.show_value(number)
        if key != "size" or not self.size_slider.hasFocus():
            self.size_slider.show_value(size)
        self.noise_slider.show_value(noise)
        self.show_scene(generate(Generator(self._shape, noise), int(size), int(seed)))
