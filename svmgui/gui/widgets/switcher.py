"""Several diagrams, shown one at a time, each with its caption."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from svmgui.formats.writing import FIGURES
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Paragraph, Switch, button, set_role
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.diagram import Diagram, DiagramView, Formulas
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.markup import displayed

_MAX_SIDE_BY_SIDE = 3  # titles; more go in a list
_LONG = 0.7  # seconds after which a diagram in the making gives way to a newer one


class PlotSwitcher(QWidget):
    def __init__(
        self,
        session: Session,
        diagrams: Sequence[type[Diagram[Any]]],
        context: Callable[[], object],
        name: str,
        camera: Camera = Camera(),
        *,
        numbered: bool = False,
    ) -> None:
        """`context` gives what to show just now, or raises NotApplicable.

        The view model keeps the choice of diagram under `name`. Diagrams that are `numbered` are
        the steps of one argument.
        """
        super().__init__()
        self._session, self.diagrams, self.context = session, diagrams, context
        self._name, self.index = name, session.view.views.get(name, 0)
        self.worker, self.view = Worker(self), DiagramView(session, camera)
        theme = session.theme
        self.caption = Paragraph("muted", 2)
        self.enlarge = button("", self._toggle_size)
        self.export = button(_("Export"), lambda: None)
        self._controls: list[tuple[QWidget, Sequence[type[Diagram[Any]]]]] = []
        self.export.setMenu(self._export_menu())
        self.view.menu_wanted.connect(self._offer_export)
        if theme.projector:
            self.export.hide()

        self.heading = row(
            *self._chooser(numbered), None, self.enlarge, self.export, gap=theme.gap // 2
        )
        self._column = layout = column(self.heading, self.view, self.caption, gap=theme.gap // 2)
        layout.setStretchFactor(self.view, 1)
        layout.setContentsMargins(theme.gap + 2, theme.gap - 2, theme.gap + 2, theme.gap - 2)
        self.setLayout(layout)
        session.view.layout_changed.connect(self._show_layout)
        self._show_choice(self.index)
        self._show_layout()

    def add_control(self, control: QWidget, *kinds: type[Diagram[Any]]) -> None:
        """It stands under these diagrams, and no other."""
        self._column.insertWidget(self._column.indexOf(self.caption), control)
        self._controls.append((control, kinds))
        self._show_controls()

    def choose(self, index: int) -> None:
        self.index = index % len(self.diagrams)
        self._session.view.views[self._name] = self.index
        self._show_choice(self.index)
        self._show_controls()
        self.worker.cancel()
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        kind, shown = self.diagrams[self.index], self.view.diagram
        try:
            context = self.context()
        except NotApplicable as reason:
            self.worker.cancel()
            self._show_reason(reason)
            return
        if type(shown) is kind and shown.follow(context):
            self.worker.cancel()
            self._show(shown)
        else:
            self.worker.submit(
                partial(kind.after, shown, context), self._show, self._show_reason, patience=_LONG
            )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.cancel()
        self._show_reason(NotApplicable())  # it would be out of date when next seen

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._session.view.enlarge(None)

    def _chooser(self, numbered: bool) -> list[QWidget]:
        titles = [_(kind.title) for kind in self.diagrams]
        self._show_choice: Callable[[int], None] = lambda _index: None
        if len(titles) == 1:
            return []
        if len(titles) <= _MAX_SIDE_BY_SIDE:
            switch = Switch(_("View"), titles)
            switch.chosen.connect(self.choose)
            self._show_choice = switch.show_choice
            return [switch]
        back = button("←", lambda: self.choose(self.index - 1))
        on = button("→", lambda: self.choose(self.index + 1))
        back.setAccessibleName(_("Previous step") if numbered else _("Previous view"))
        on.setAccessibleName(_("Next step") if numbered else _("Next view"))
        if numbered:
            titles = [f"{k}. {title}" for k, title in enumerate(titles, 1)]
            self.view.stepped.connect(lambda key: self.choose(self.index + int(key[0] - key[1])))
        views = Chooser(_("Step") if numbered else _("View"))
        views.activated.connect(self.choose)
        self._show_choice = partial(views.show_items, titles)
        return [back, on, views]  # the arrows first, so that they stay under the pointer

    def _export_menu(self) -> QMenu:
        menu = QMenu(self.export)
        for suffix, title in FIGURES.items():
            menu.addAction(_(title) + "…", partial(self._export, suffix))
        menu.addSeparator()
        self._latex_commands = [
            menu.addAction(title, partial(self._copy_latex, k))
            for k, title in enumerate(
                (_("Copy as LaTeX, in General"), _("Copy as LaTeX, with Numbers"))
            )
        ]
        menu.addAction(_("Copy as a Picture"), partial(self._export, ""))
        return menu

    def _offer_export(self, place: QPoint) -> None:
        if self.view.diagram:
            self.export.menu().popup(place)

    def _copy_latex(self, which: int) -> None:
        if self.view.diagram:
            QGuiApplication.clipboard().setText(displayed(self.view.diagram.formulas[which]))
            self._session.notify(_("The formulas were copied as LaTeX."))

    def _show_controls(self) -> None:
        for control, kinds in self._controls:
            control.setVisible(self.diagrams[self.index] in kinds)
            control.setEnabled(self.view.diagram is not None)

    def _show(self, diagram: Diagram[Any] | None) -> None:
        self.view.show_diagram(diagram)
        self.caption.setText(diagram.caption if diagram else "")
        self.export.setEnabled(diagram is not None)
        formulas = diagram.formulas if diagram else Formulas()
        for command, lines in zip(self._latex_commands, formulas, strict=True):
            command.setVisible(bool(lines))
        self._show_controls()

    def _show_reason(self, reason: Exception) -> None:
        expected = isinstance(reason, NotApplicable)
        self.view.unavailable_reason = str(reason) if expected else _("The solve failed.")
        self._show(None)
        if not expected:
            raise reason

    def _toggle_size(self) -> None:
        self._session.view.enlarge(None if self._session.view.enlarged else self)
        self.view.setFocus()

    def _show_layout(self) -> None:
        if (index := self._session.view.views.get(self._name, 0)) != self.index:
            self.choose(index)
        # On a projector, a lesson's own words are enough.
        self.caption.setHidden(self._session.projector and self._session.document.in_lesson)
        enlarged = self._session.view.enlarged is not None
        self.enlarge.setText(_("Shrink") if enlarged else _("Enlarge"))
        set_role(self.caption, "lead" if enlarged and not self._session.projector else "muted")

    def _export(self, suffix: str) -> None:
        self._session.dialogs.export_figure(suffix, self.view.export())
