"""The bar above the canvas: the class to place, the common actions, and the pair on show."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolButton, QWidget

from svmgui.gui.panels import PANELS
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.state.session import Session
from svmgui.gui.state.view_model import LAB
from svmgui.gui.widgets.basic import Switch, button, caption, label, tooltip
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.layouts import Loan, column, framed, row, show_only
from svmgui.gui.workspace.menus import Commands
from svmgui.gui.workspace.side_panel import SidePanel
from svmgui.gui.workspace.tabs import TAB_NAMES
from svmgui.i18n import _
from svmgui.teaching.explanations import pair_title
from svmgui.teaching.projection import has_classes

_PLACES = (*TAB_NAMES, LAB)
_LONGEST_NAME = 16  # letters of a class's name on its button


class Toolbar(QWidget):
    """A talk or a lesson gets only what it needs. What finds no room is left to the menus."""

    naming_changed = Signal()

    def __init__(self, session: Session, commands: Commands, panel: SidePanel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self._shown_classes: object = None
        self._fitted: object = None
        self._choices: list[tuple[str, frozenset[int] | None]] = []
        self.names_classes = True
        """Whether there is room for the name of every class."""
        self.classes = Switch(_("Class to place"))
        self.classes.chosen.connect(session.view.tools.set_placing)
        self.pairs = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.pairs.setAccessibleName(_("Pair to show"))
        self.pairs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pairs.setMaximumWidth(session.theme.panel_width * 2 // 5)
        self.pairs.activated.connect(lambda index: session.view.set_pair(self._choices[index][1]))
        self.workspace = Switch(_("Workspace"), [_("Classifier"), _("Lagrange lab")])
        self.workspace.chosen.connect(self._choose_workspace)
        self.tab = Chooser(_("View"))
        self.tab.activated.connect(lambda k: session.view.show_tab(_PLACES[k]))
        self.reopen = button("", panel.open)
        self._arrange(commands)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        for signal in (
            session.document.scene_changed,
            session.view.tools.changed,
            session.preferences.changed,
        ):
            signal.connect(self._refresh_classes)
        for signal in (session.trainer.changed, session.view.pair_changed):
            signal.connect(self._refresh_pairs)
        panel.changed.connect(self._refresh_layout)
        self._refresh_pairs()
        self._refresh_layout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _arrange(self, commands: Commands) -> None:
        gap = self._session.theme.gap
        self._menu, everything = button(_("Menu"), lambda: None), QMenu(self)
        everything.addActions([menu.menuAction() for menu in commands.menus])
        self._menu.setMenu(everything)
        self._layers = button(_("Layers"), lambda: None)
        self._layers.setMenu(commands.layers)
        self._place = label(_("Place"), "muted")
        self._edit_classes = _button(commands.edit_classes)
        self._undo, self._redo = _button(commands.undo), _button(commands.redo)
        self._snap, self._fit_points = _button(commands.snap), _button(commands.fit)
        self._clear, self._hide = _button(commands.clear), _button(commands.hide_answer)
        self._projector = _button(commands.projector)
        self._pairs = framed(row(label(_("Show"), "muted"), self.pairs, None, gap=gap // 2 + 1))
        self._spaces = [QWidget(minimumWidth=gap // 2) for _space in range(3)]
        left = [
            *(self._menu, self.workspace, self._spaces[0]),
            *(self._place, self.classes, self._edit_classes, self._spaces[1]),
            *(self._undo, self._redo, self._spaces[2]),
            *(self._snap, self._fit_points, self._clear),
        ]
        right = [self._pairs, self.reopen, self._layers, self._hide, self.tab, self._projector]
        self._parts: list[QWidget] = [*left, *right]
        self._row = row(*left, None, *right, gap=gap // 2 + 1)
        self._lines = column(self._row, gap=gap // 2)
        self.setLayout(self._lines)
        self._pairs_loan = Loan(self._pairs, self._row)

    @property
    def _is_narrow(self) -> bool:
        """Whether it stands above a lesson's card."""
        return self._session.document.in_lesson

    def _wanted(self) -> tuple[list[QWidget], list[QWidget]]:
        """What must stay, and what may give way, the last first."""
        session, view = self._session, self._session.view
        fixed: list[QWidget]
        optional: list[QWidget]
        if self._is_narrow:
            fixed = [self._menu, self.tab] if session.projector else [self.tab]
            optional = [self._hide, self._projector, self._undo, self._layers]
        elif session.projector:
            fixed = [self._menu, self.tab, self._projector]
            optional = [self.reopen, self._hide, self._layers, self._undo, self._clear]
        else:
            fixed = [self.workspace, self._projector, self.reopen, *self._spaces]
            optional = [self._hide, self._undo, self._edit_classes, self._place, self._redo]
            optional += [self._snap, self._fit_points, self._clear]
        fixed += [self.classes, self._pairs]
        unwanted: set[QWidget] = set()
        if view.in_lab:
            in_lab = {self._menu, self.workspace, self._hide, self.tab, self._projector}
            unwanted |= set(self._parts) - in_lab - {self.reopen}
        if not has_classes(session.scene):
            unwanted |= {self._place, self.classes, self._edit_classes}
        if self._panel.is_open:
            unwanted.add(self.reopen)
        if self.pairs.count() <= 2:
            unwanted.add(self._pairs)
        return [w for w in fixed if w not in unwanted], [w for w in optional if w not in unwanted]

    def _fit(self) -> None:
        """In a narrow bar, buttons and the names of classes give way in turn."""
        fixed, optional = self._wanted()
        state = (fixed, optional, self._shown_classes, self._choices, self.width())
        if state == self._fitted:
            return
        self._fitted, dataset = state, self._session.scene.dataset
        is_narrow = self._is_narrow
        self._pairs_loan.lend(self._lines if is_narrow else None)

        def fits(parts: list[QWidget]) -> bool:
            in_row = (part for part in parts if not (is_narrow and part is self._pairs))
            widths = [max(part.sizeHint().width(), part.minimumWidth()) for part in in_row]
            return sum(widths) + self._row.spacing() * (len(widths) - 1) <= self.width()

        titles = [dataset.class_title(k) for k in range(len(dataset.classes))]
        names = [caption(title, _LONGEST_NAME) for title in titles]
        self.classes.set_titles(names)
        are_named = fits(fixed if is_narrow else [*fixed, *optional[:2]])
        if not are_named:
            self.classes.set_titles([""] * len(names))
        while optional and not fits([*fixed, *optional]):
            optional = optional[:-1]
        if not fits(fixed):
            fixed = [part for part in fixed if part is not self.classes]
        show_only({part: part in fixed or part in optional for part in self._parts})
        are_named &= all(len(title) <= _LONGEST_NAME for title in titles)
        if are_named != self.names_classes:
            self.names_classes = are_named
            self.naming_changed.emit()

    def _choose_workspace(self, index: int) -> None:
        if index:
            self._session.view.show_tab(LAB)
        else:
            self._session.view.leave_lab()

    def _refresh_layout(self) -> None:
        view = self._session.view
        titles = [*(_(panel.title) for panel in PANELS), _("Lagrange lab")]
        self.workspace.show_choice(int(view.in_lab))
        self.tab.show_items(titles, _PLACES.index(LAB if view.in_lab else view.tab))
        self.reopen.setText(self._panel.title)
        self._fitted = None
        self._refresh_classes()

    def _refresh_classes(self) -> None:
        session, scene = self._session, self._session.scene
        state = (
            scene.dataset.classes,
            session.view.tools.placing,
            session.theme,
            has_classes(scene),
        )
        if state != self._shown_classes:
            self._shown_classes = state
            titles = [scene.dataset.class_title(k) for k in range(len(scene.dataset.classes))]
            self.classes.set_titles(titles)
            for k, (chip, title) in enumerate(zip(self.classes.buttons, titles, strict=True)):
                chip.setIcon(class_icon(session.theme, k))
                chip.setAccessibleName(title)
                hint = _("{name} (key {key})").format(name=title, key=(k + 1) % 10)
                chip.setToolTip(tooltip(hint))
                chip.setIconSize(QSize(session.theme.icon, session.theme.icon))
            self.workspace.set_titles(
                [_("Classifier") if has_classes(scene) else _("Model"), _("Lagrange lab")]
            )
            self.classes.show_choice(min(session.view.tools.placing, len(titles) - 1))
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
        self._fit()


def _button(action: QAction) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    return result
