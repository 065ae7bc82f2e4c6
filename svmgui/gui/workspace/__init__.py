"""Arranges all that is inside the window. It is built anew for another language or size of type."""

from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QLayout, QMainWindow, QSizePolicy, QWidget

from svmgui.gui.desktop.screens import ScreenFollower
from svmgui.gui.lab import Lab
from svmgui.gui.panels.multipliers import MultipliersPanel
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.widgets.basic import button, label, set_role
from svmgui.gui.widgets.layouts import Loan, column, framed, is_wide, row, show_only
from svmgui.gui.workspace.canvas_bars import BrushBar, Caption, ProjectionBar
from svmgui.gui.workspace.canvases import Canvases
from svmgui.gui.workspace.class_key import ClassKey
from svmgui.gui.workspace.columns import Columns
from svmgui.gui.workspace.controls import Controls
from svmgui.gui.workspace.lesson_bar import LessonBar
from svmgui.gui.workspace.menus import Commands
from svmgui.gui.workspace.perceptron_bar import PerceptronBar
from svmgui.gui.workspace.side_panel import SidePanel
from svmgui.gui.workspace.status import StatusLine
from svmgui.gui.workspace.tabs import Panels, Tabs
from svmgui.gui.workspace.toolbar import Toolbar
from svmgui.i18n import _
from svmgui.view import ViewState


class _Arrangement(NamedTuple):
    in_lab: bool
    in_lesson: bool
    alone: bool
    enlarged: bool
    panel: bool
    comparing: bool
    bars_beside: bool
    """Whether the toolbar and the status line join a lesson's card."""


class Workspace(QWidget):
    """The plot is on the left and the tabs are on the right, between the toolbar and the status.

    In a lesson the plot has the whole height, and those two bars join the card on the right.
    """

    def __init__(
        self, window: QMainWindow, session: Session, files: Files, exports: Exports, tutor: Tutor
    ) -> None:
        super().__init__(window)
        self._session, theme = session, session.theme
        self._gap = theme.gap * 2 // 3 if theme.projector else theme.gap
        self._arranged: object = None
        self._lab: Lab | None = None
        self.side_panel = SidePanel(session, self)
        self._make_frames()
        self.canvases, self.tabs = Canvases(session), Tabs(session)
        self.model_in_tab = label(role="strong")
        """Of two models, the table has both, and every other tab has only the first."""
        self.model_in_tab.setContentsMargins(theme.gap + 2, 0, 0, theme.gap // 2)
        self._tabs_card.setLayout(card := column(self.tabs, self.model_in_tab, gap=0))
        card.setStretchFactor(self.tabs, 1)
        self.canvas, self.panels = self.canvases.first, Panels(self.tabs)
        table = next(each.table for each in self.panels if isinstance(each, MultipliersPanel))
        self.commands = Commands(
            window, session, files, exports, tutor, self.canvases, table, self.side_panel
        )
        self.toolbar = Toolbar(session, self.commands, self.side_panel)
        self.lesson_bar = LessonBar(session, tutor)
        self.controls, self.status = Controls(session), StatusLine(session, self.commands.lessons)
        self.projection_bar = ProjectionBar(session, self.commands.edit_features)
        self.brush_bar, self.caption = BrushBar(session), Caption(session)
        self.perceptron_bar, self.class_key = PerceptronBar(session), ClassKey(session, self.canvas)
        self.second_controls: Controls | None = None
        """Those of model B, which are made when they are first needed."""
        self._fit_controls()
        self._fill_frames()
        self._escape = QShortcut(Qt.Key.Key_Escape, self)
        self._escape.activated.connect(self._come_back)
        self.canvas.installEventFilter(self)
        self._screen_follower = ScreenFollower(session.preferences, self)
        self.toolbar.naming_changed.connect(self._name_classes)
        session.document.scene_changed.connect(self._follow_scene)
        self.side_panel.changed.connect(self._show_layout)
        self.splitter.shut.connect(self._close_panel)
        self._follow_scene()

    @property
    def lab(self) -> Lab:
        """It is made when it is first needed."""
        if not self._lab:
            self._lab = Lab(self._session)
            self._middle.insertWidget(0, self._lab)
            self._lab.hide()
        return self._lab

    def restore_layout(self) -> None:
        self.splitter.share_out()

    def remember_layout(self) -> None:
        self.splitter.remember()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_controls()
        self._show_layout()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """During a drag, Escape is the canvas's."""
        if event.type() == QEvent.Type.ShortcutOverride and self.canvas.pointer.gesture:
            event.setAccepted(cast(QKeyEvent, event).key() == Qt.Key.Key_Escape)
        return False

    def _make_frames(self) -> None:
        """From the outside in, since Qt styles a widget anew each time that it changes parents."""
        self.splitter = Columns(self._session, self._gap)
        self.edge = button("‹", self._come_back)
        self.edge.setAccessibleName(_("Bring back the rest of the window"))
        self.edge.setToolTip(self.edge.accessibleName())
        self.edge.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        set_role(self.edge, "edge")
        self._middle = row(self.splitter, self.edge, gap=0)
        self._whole = column(self._middle, gap=0)
        self._whole.setStretchFactor(self._middle, 1)
        self.setLayout(self._whole)
        self._canvas_card, self._tabs_card = QFrame(), QFrame()
        for card in (self._canvas_card, self._tabs_card):
            card.setProperty("role", "card")
        self._lesson_frame = framed(column(gap=0))
        self._left = column(self._canvas_card, gap=0)
        self._left.setStretchFactor(self._canvas_card, 1)
        self._right = column(self._lesson_frame, self._tabs_card, gap=0)
        self._right.setStretchFactor(self._tabs_card, 1)
        self._right.addStretch()  # keeps a lesson's card at the top while the tabs are closed
        self.splitter.left.setLayout(self._left)
        self.splitter.right.setLayout(self._right)

    def _fill_frames(self) -> None:
        theme = self._session.theme
        bars = (self.projection_bar, self.brush_bar, self.perceptron_bar)
        card = column(
            *bars, self.class_key, self.canvases, self.caption, gap=0, margin=theme.radius // 4
        )
        card.setStretchFactor(self.canvases, 1)
        self._canvas_card.setLayout(card)
        self._left.addWidget(self.controls)
        self._whole.insertWidget(0, self.toolbar)
        self._whole.addWidget(self.status)
        cast(QLayout, self._lesson_frame.layout()).addWidget(self.lesson_bar)
        for bar in (*bars, self.caption, self.lesson_bar, self.status):
            bar.refresh()  # only now, as a widget without a parent would show as a window
        self._toolbar_loan = Loan(self.toolbar, self._whole)
        self._status_loan = Loan(self.status, self._whole)
        self._lesson_loan = Loan(self._lesson_frame, self._right)

    def _follow_scene(self) -> None:
        if is_comparing(self._session.scene) and not self.second_controls:
            self.second_controls = Controls(self._session, 1)
            self._left.addWidget(self.second_controls)
            self._fit_controls()
        self._show_layout()

    def _fit_controls(self) -> None:
        for controls in filter(None, (self.controls, self.second_controls)):
            controls.set_cramped(self.splitter.is_cramped)

    def _come_back(self) -> None:
        self._session.view.set_alone(False)

    def _close_panel(self) -> None:
        self.side_panel.set_open(False)

    def _show_layout(self) -> None:
        session, view = self._session, self._session.view
        if not view.in_lab:
            self.tabs.show_tab(view.tab)
        self.model_in_tab.setText(self.canvases.titles[0].text())
        self.model_in_tab.setVisible(is_comparing(session.scene) and view.tab != ViewState.tab)
        arrangement = _Arrangement(
            view.in_lab,
            session.document.in_lesson,
            view.alone,
            view.enlarged is not None,
            self.side_panel.is_open,
            is_comparing(session.scene),
            # On a squarer screen the lab's map has height to spare, and needs the toolbar's width.
            session.document.in_lesson and (is_wide(self.window()) or not view.in_lab),
        )
        if (arrangement, session.document.source) != self._arranged:
            self._arranged = arrangement, session.document.source
            self._move_bars(arrangement)
            show_only(self._wanted(arrangement))
            self._escape.setEnabled(view.alone)
            self.splitter.share_out()
            self._name_classes()

    def _name_classes(self) -> None:
        self.class_key.set_wanted(self._session.view.alone or not self.toolbar.names_classes)

    def _move_bars(self, now: _Arrangement) -> None:
        theme, gap = self._session.theme, self._gap
        beside, right = now.in_lesson, self.lab.right_column if now.in_lab else self._right
        self._lesson_loan.lend(right if beside and now.in_lab else None, 0)
        self._toolbar_loan.lend(right if now.bars_beside else None, 0)
        self._status_loan.lend(right if now.bars_beside else None, -1)
        self.tabs.tabBar().setVisible(not (theme.projector or beside or now.alone))
        space = theme.gap // 4 if beside or now.alone else gap - 2
        has_status = not (theme.projector or beside or now.alone)
        self._whole.setContentsMargins(space + 2, space, space + 2, 2 if has_status else space)
        for layout in (self._whole, self._left):
            layout.setSpacing(space)
        self._right.setSpacing(theme.gap // 2)

    def _wanted(self, now: _Arrangement) -> dict[QWidget, bool]:
        has_tabs = now.enlarged or (now.panel and not now.alone)
        has_card = now.in_lesson and not now.alone
        wanted: dict[QWidget, bool] = {
            self.toolbar: not now.alone,
            self.edge: now.alone,
            self.splitter: not now.in_lab,
            self.splitter.left: not now.enlarged,
            self.splitter.right: has_tabs or has_card,
            self.controls: not now.alone,
            self._tabs_card: has_tabs,
            self._lesson_frame: has_card,
        }
        if self.second_controls:
            wanted[self.second_controls] = now.comparing and not now.alone
        if now.in_lab or self._lab:
            wanted[self.lab] = now.in_lab
        return wanted
