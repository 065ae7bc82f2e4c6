"""The bar above the canvas: the class to place, the common actions, and the pair on show."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolButton, QWidget

from svmgui.gui.panels import PANELS
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.state.session import Session
from svmgui.gui.state.view_model import LAB
from svmgui.gui.widgets.basic import Switch, button, caption, label, tooltip
from svmgui.gui.widgets.layouts import Item, framed, row
from svmgui.gui.workspace.menus import Commands
from svmgui.i18n import _
from svmgui.teaching.explanations import pair_title
from svmgui.teaching.projection import has_classes

_TABS = (*(panel.title.lower() for panel in PANELS), LAB)


class Toolbar(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._shown_classes: object = None
        self._choices: list[tuple[str, frozenset[int] | None]] = []
        self.classes = Switch(_("Class to place"))
        self.classes.chosen.connect(session.view.set_placing)
        self.pairs = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.pairs.setAccessibleName(_("Pair to show"))
        self.pairs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pairs.setMaximumWidth(session.theme.panel_width * 2 // 5)
        self.pairs.activated.connect(lambda index: session.view.set_pair(self._choices[index][1]))
        self._pairs_title = label(_("Show"), "muted")
        self.pairs.hide()
        self._pairs_title.hide()

        self.workspace = Switch(_("Workspace"), [_("Classifier"), _("Lagrange lab")])
        self.workspace.chosen.connect(
            lambda k: session.view.show_tab(LAB if k else session.view.tab)
        )
        self.tab = QComboBox()
        self.tab.setAccessibleName(_("View"))
        self.tab.addItems([*(_(panel.title) for panel in PANELS), _("Lagrange lab")])
        self.tab.activated.connect(lambda k: session.view.show_tab(_TABS[k]))
        self._arrange(commands)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        for signal in (
            session.document.scene_changed,
            session.view.tool_changed,
            session.preferences.changed,
        ):
            signal.connect(self._refresh_classes)
        for signal in (session.trainer.changed, session.view.pair_changed):
            signal.connect(self._refresh_pairs)
        session.view.layout_changed.connect(self._refresh_layout)
        self._refresh_classes()
        self._refresh_pairs()
        self._refresh_layout()

    def _arrange(self, commands: Commands) -> None:
        """A talk gets only what it needs, and one button for every menu."""
        gap, pairs = self._session.theme.gap, (self._pairs_title, self.pairs)
        first: QWidget = self.workspace
        self._of_classes: list[QWidget] = [self.classes]
        last: list[QWidget] = [_button(commands.projector)]
        if self._session.projector:
            first, everything = button(_("Menu"), lambda: None), QMenu(self)
            everything.addActions([menu.menuAction() for menu in commands.menus])
            first.setMenu(everything)
            self._optional: list[QWidget] = list(
                map(_button, (commands.clear, commands.hide_answer))
            )
            items: list[Item] = [
                self.classes,
                _button(commands.undo),
                *self._optional,
                None,
                *pairs,
            ]
            last.insert(0, self.tab)
        else:
            names = (
                commands.redo,
                commands.snap,
                commands.fit,
                commands.clear,
                commands.hide_answer,
            )
            self._optional = [label(_("Place"), "muted"), *map(_button, names)]
            place, redo, snap, fit, clear, hide = self._optional
            classes, undo = _button(commands.edit_classes), _button(commands.undo)
            self._of_classes += [place, classes]
            items = [
                place,
                self.classes,
                classes,
                gap,
                undo,
                redo,
                gap,
                snap,
                fit,
                clear,
                None,
                *pairs,
                hide,
            ]
        self._tools = framed(row(*items, gap=gap // 2 + 1))
        layout = row(first, gap, self._tools, None, *last, gap=gap // 2 + 1)
        layout.setStretchFactor(self._tools, 1000)
        self.setLayout(layout)

    def _refresh_layout(self) -> None:
        session = self._session
        self.workspace.show_choice(int(session.view.in_lab))
        self.tab.setCurrentIndex(_TABS.index(LAB if session.view.in_lab else session.view.tab))
        self._tools.setVisible(not session.view.in_lab)

    def _fit(self) -> None:
        """In a narrow bar, classes lose their names, and then buttons go to the menus."""
        session, scene = self._session, self._session.scene
        names = [
            caption(scene.dataset.class_title(k), 16) for k in range(len(scene.dataset.classes))
        ]
        only_chosen = [name * (k == session.view.placing) for k, name in enumerate(names)]
        count = len(self._optional)
        for titles, kept in [
            (names, count),
            *((only_chosen, k) for k in range(count, -1, -1)),
            ([""] * len(names), 0),
        ]:
            self.classes.set_titles(titles)
            for k, widget in enumerate(self._optional):
                widget.setVisible(
                    k < kept and (has_classes(scene) or widget not in self._of_classes)
                )
            for part in (self.classes, self._tools, self):
                if layout := part.layout():
                    layout.invalidate()
                part.updateGeometry()
            if self.sizeHint().width() <= self.width():
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_classes()

    def _refresh_classes(self) -> None:
        session, scene = self._session, self._session.scene
        state = (
            scene.dataset.classes,
            session.view.placing,
            session.theme,
            self.width(),
            has_classes(scene),
        )
        if state == self._shown_classes:
            return
        self._shown_classes = state
        titles = [scene.dataset.class_title(k) for k in range(len(scene.dataset.classes))]
        self.classes.set_titles(titles)
        for k, (chip, title) in enumerate(zip(self.classes.buttons, titles, strict=True)):
            chip.setIcon(class_icon(session.theme, k))
            chip.setAccessibleName(title)
            chip.setToolTip(tooltip(_("{name} (key {key})").format(name=title, key=(k + 1) % 10)))
            chip.setIconSize(QSize(session.theme.icon, session.theme.icon))
        self.workspace.set_titles(
            [_("Classifier") if has_classes(scene) else _("Model"), _("Lagrange lab")]
        )
        for widget in self._of_classes:
            widget.setVisible(has_classes(scene))
        self.classes.show_choice(min(session.view.placing, len(titles) - 1))
        self._fit()

    def _refresh_pairs(self) -> None:
        frame = self._session.trainer.frame
        pairs = frame.pairs
        choices = [
            (_("All classes"), None),
            *((pair_title(frame.scene.dataset, p), frozenset(p.sides)) for p in pairs),
        ]
        with QSignalBlocker(self.pairs):
            if choices != self._choices:
                self._choices = choices
                self.pairs.clear()
                self.pairs.addItems([title for title, _labels in choices])
            keys = [labels for _title, labels in choices]
            focus = self._session.view.pair
            self.pairs.setCurrentIndex(keys.index(focus) if focus in keys else 0)
        if self.pairs.isHidden() == (len(pairs) > 1):
            for widget in (self.pairs, self._pairs_title):
                widget.setVisible(len(pairs) > 1)
            self._fit()


def _button(action: QAction) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    return result
