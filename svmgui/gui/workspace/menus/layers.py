"""The switches for the layers of the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _
from svmgui.view import LAYERS

_KEY = "V"


class LayersMenu(QMenu):
    """It stays open while layers are switched, so that a picture can be built up in a talk."""

    def __init__(self, builder: Builder, canvases: QWidget) -> None:
        super().__init__(_("Layers"), builder.window)
        self._builder, self._canvases, self._view = builder, canvases, builder.session.view
        builder.destroyed.connect(self.deleteLater)
        for name, title in LAYERS.items():
            self._add_switch(name, _(title))
        self.addSeparator()
        builder.add(
            self,
            _("Show All Layers"),
            lambda: self._view.hide_layers(frozenset()),
            f"Shift+{_KEY}",
            enabled=lambda: self._view.hidden_layers,
        )

    def join(self, menu: QMenu) -> None:
        menu.addMenu(self)
        self._builder.add(
            menu,
            _("Layers Beside the Plot"),
            self._pop_up,
            _KEY,
            enabled=lambda: not self._view.in_lab,
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action and action.isCheckable():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self.activeAction()
        if event.key() == Qt.Key.Key_Space and action:
            action.trigger()
        elif event.text().upper() == _KEY:
            self.close()
        else:
            super().keyPressEvent(event)

    def _add_switch(self, name: str, title: str) -> None:
        self._builder.toggle(
            self,
            title,
            lambda: name not in self._view.hidden_layers,
            lambda _shown: self._view.hide_layers(self._view.hidden_layers ^ {name}),
        )

    def _pop_up(self) -> None:
        """To the right of the canvases or, without room there, over their edge."""
        self.popup(self._canvases.mapToGlobal(self._canvases.rect().topRight()))
