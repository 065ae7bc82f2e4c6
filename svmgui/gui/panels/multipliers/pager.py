"""Scrolls the table's two columns of coordinates through the features, so that α stays in sight."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.panels.multipliers.rows import COORDINATES
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.i18n import _

_PAGE = len(COORDINATES)


class FeaturePager(QWidget):
    """It is hidden while all the features fit."""

    moved = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._count, self.place = _PAGE, label(role="muted")
        self.bar = Slider(_("Features"), 0, 0, 1)
        self.bar.setPageStep(_PAGE)
        self.bar.valueChanged.connect(self._show_place)
        self.bar.valueChanged.connect(self.moved)
        back = button("←", lambda: self.bar.setValue(self.first - _PAGE))
        on = button("→", lambda: self.bar.setValue(self.first + _PAGE))
        back.setAccessibleName(_("Previous features"))
        on.setAccessibleName(_("Next features"))
        layout = row(back, on, self.bar, self.place, gap=theme.gap // 2 + 1)
        layout.setStretchFactor(self.bar, 1)
        self.setLayout(layout)
        self.hide()
        self._usable = not theme.projector  # where the table has no coordinates

    @property
    def first(self) -> int:
        """The position, among the features in use, of the first on show."""
        return self.bar.value()

    def set_count(self, count: int) -> None:
        if count != self._count:
            self._count = count
            self.bar.setMaximum(max(count - _PAGE, 0))
            self.setVisible(count > _PAGE and self._usable)
            self._show_place()

    def _show_place(self) -> None:
        text = _("Features {first} and {second} of {count}")
        self.place.setText(
            text.format(first=self.first + 1, second=self.first + 2, count=self._count)
        )
