"""Adds commands to a menu bar, and keeps each one's state true to the session."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from svmgui.gui.state.session import Session

Test = Callable[[], object]
_Value = TypeVar("_Value")


class Builder(QObject):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        self.menus: list[QMenu] = []
        self.actions: list[QAction] = []
        self._states: list[tuple[Callable[[bool], None], Test]] = []
        session.document.scene_changed.connect(self._refresh_unless_dragging)
        for signal in (
            session.document.gesture_ended,
            session.view.selection_changed,
            session.view.tools.changed,
            session.view.layout_changed,
            session.view.layers_changed,
            session.view.projection_changed,
            session.view.overlays_changed,
            session.trainer.pin_changed,
            session.preferences.changed,
        ):
            signal.connect(self.refresh)

    def menu(self, title: str) -> QMenu:
        self.menus.append(QMenu(title, self.window))
        self.window.menuBar().addMenu(self.menus[-1])
        return self.menus[-1]

    def add(
        self,
        menu: QMenu,
        title: str,
        run: Callable[[], object],
        *keys: str,
        short: str = "",
        enabled: Test | None = None,
        checked: Test | None = None,
    ) -> QAction:
        """`short` is its name on a button."""
        action = QAction(title, self, checkable=checked is not None)
        action.triggered.connect(lambda: run())
        for setter, test in ((action.setEnabled, enabled), (action.setChecked, checked)):
            if test:
                self._states.append((setter, test))
        if checked:
            action.triggered.connect(self.refresh)
        return self.adopt(menu, action, keys, short)

    def toggle(
        self,
        menu: QMenu,
        title: str,
        is_on: Test,
        switch: Callable[[bool], object],
        *keys: str,
        short: str = "",
        enabled: Test | None = None,
    ) -> QAction:
        return self.add(
            menu,
            title,
            lambda: switch(not is_on()),
            *keys,
            short=short,
            enabled=enabled,
            checked=is_on,
        )

    def choice(
        self,
        menu: QMenu,
        title: str,
        value: _Value,
        current: Callable[[], _Value],
        choose: Callable[[_Value], object],
        *keys: str,
        enabled: Test | None = None,
    ) -> QAction:
        """One of several values, which is ticked while it is the current one."""
        return self.add(
            menu,
            title,
            lambda: choose(value),
            *keys,
            enabled=enabled,
            checked=lambda: current() == value,
        )

    def adopt(self, menu: QMenu, action: QAction, keys: tuple[str, ...], short: str) -> QAction:
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setIconText(short)
        menu.addAction(action)
        self.window.addAction(action)  # so that its key works without the menu bar
        self.actions.append(action)
        return action

    def refresh(self) -> None:
        for setter, test in self._states:
            setter(bool(test()))

    def _refresh_unless_dragging(self) -> None:
        if not self.session.document.in_gesture:
            self.refresh()

    def remove(self) -> None:
        for action in self.actions:
            self.window.removeAction(action)
        self.window.menuBar().clear()
        for part in (*self.menus, self):
            part.deleteLater()
