"""A list of names, each with a box to tick."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _


class Checklist(QListWidget):
    changed = Signal()
    """By the user."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._titles: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> list[int]:
        states = (self.item(k).checkState() for k in range(self.count()))
        return [k for k, state in enumerate(states) if state == Qt.CheckState.Checked]

    def show_items(self, titles: Sequence[str], ticked: Collection[int]) -> None:
        """The list keeps its place if the titles are the same."""
        with QSignalBlocker(self):
            if titles != self._titles:
                self._titles = titles
                self.clear()
                self.addItems(titles)
            for k in range(len(titles)):
                state = Qt.CheckState.Checked if k in ticked else Qt.CheckState.Unchecked
                self.item(k).setCheckState(state)

    def tick_only(self, ticked: Collection[int]) -> None:
        self.show_items(self._titles, ticked)
        self.changed.emit()


class FeatureList(QWidget):
    """A checklist that can be long, and so has a count and buttons for all and for none."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.items, self._count = Checklist(_("Features")), label(role="muted")
        self._usable: Collection[int] = ()
        every = button(_("All"), lambda: self.items.tick_only({*self._usable, *self.items.ticked}))
        none = button(_("None"), lambda: self.items.tick_only(()))
        heading = row(label(_("Features")), self._count, None, every, none, gap=theme.gap // 2)
        self.setLayout(column(heading, self.items, gap=theme.gap // 2))
        self.items.changed.connect(self._show_count)

    def show_items(
        self, titles: Sequence[str], ticked: Collection[int], usable: Collection[int]
    ) -> None:
        """The button for all ticks those that are `usable`."""
        self._usable = usable
        self.items.show_items(titles, set(ticked))
        self._show_count()

    def _show_count(self) -> None:
        count, total = len(self.items.ticked), self.items.count()
        self._count.setText(_("{count} of {total}").format(count=count, total=total))
