"""Several diagrams, shown one at a time, each with its caption."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from svmgui.formats.writing import FIGURES
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Paragraph, Switch, button, set_role
from svmgui.gui.widgets.diagram import Diagram, DiagramView
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.teaching.context import NotApplicable

_MAX_SIDE_BY_SIDE = 4
_LONG = 0.7  # seconds after which a diagram in the making gives way to a newer one


class PlotSwitcher(QWidget):
    def __init__(
        self,
        session: Session,
        diagrams: Sequence[type[Diagram[Any]]],
        context: Callable[[], object],
        name: str,
        camera: Camera = Camera(),
    ) -> None:
        """`context` gives what to show just now, or raises NotApplicable.

        The view model keeps the choice of diagram under `name`.
        """
        super().__init__()
        self._session, self.diagrams, self.context = session, diagrams, context
        self._name, self.index = name, session.view.views.get(name, 0)
        self.worker, self.view = Worker(self), DiagramView(session, camera)
        theme = session.theme
        self.caption = Paragraph("muted", 2)
        self.enlarge = button("", self._toggle_size)
        self.export = button(_("Export"), lambda: None)
        menu = QMenu(self.export)
        for suffix, title in (*FIGURES.items(), ("", "")):
            menu.addAction(_(title) + "…" if suffix else _("Copy"), partial(self._export, suffix))
        self.export.setMenu(menu)
        if theme.projector:
            self.export.hide()

        self.heading = row(*self._chooser(), None, self.enlarge, self.export, gap=theme.gap // 2)
        layout = column(self.heading, self.view, self.caption, gap=theme.gap // 2, margin=theme.gap)
        layout.setStretchFactor(self.view, 1)
        layout.setContentsMargins(theme.gap + 2, theme.gap - 2, theme.gap + 2, theme.gap - 2)
        self.setLayout(layout)
        session.view.layout_changed.connect(self._show_layout)
        self._show_choice(self.index)
        self._show_layout()

    def choose(self, index: int) -> None:
        self.index = index % len(self.diagrams)
        self._session.view.views[self._name] = self.index
        self._show_choice(self.index)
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
                partial(kind, context), self._show, self._show_reason, patience=_LONG
            )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.cancel()
        self._show_reason(NotApplicable())  # it would be out of date when next seen

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._session.view.enlarge(None)

    def _chooser(self) -> list[QWidget]:
        titles = [_(kind.title) for kind in self.diagrams]
        self._show_choice: Callable[[int], None] = lambda _index: None
        if len(titles) == 1:
            return []
        if self._session.projector and len(titles) == _MAX_SIDE_BY_SIDE:  # too wide in large type
            views = QComboBox()
            views.setAccessibleName(_("View"))
            views.addItems(titles)
            views.activated.connect(self.choose)
            self._show_choice = views.setCurrentIndex
            return [views]
        if len(titles) <= _MAX_SIDE_BY_SIDE:
            switch = Switch(_("View"), titles)
            switch.chosen.connect(self.choose)
            self._show_choice = switch.show_choice
            return [switch]
        steps = QComboBox()
        steps.setAccessibleName(_("Step"))
        steps.addItems([f"{k}. {title}" for k, title in enumerate(titles, 1)])
        steps.activated.connect(self.choose)
        self._show_choice = steps.setCurrentIndex
        self.view.stepped.connect(lambda arrow: self.choose(self.index + int(arrow[0] - arrow[1])))
        back, on = (
            button("←", lambda: self.choose(self.index - 1)),
            button("→", lambda: self.choose(self.index + 1)),
        )
        back.setAccessibleName(_("Previous step"))
        on.setAccessibleName(_("Next step"))
        return [back, steps, on]

    def _show(self, diagram: Diagram[Any] | None) -> None:
        self.view.show_diagram(diagram)
        self.caption.setText(diagram.caption if diagram else "")
        self.export.setEnabled(diagram is not None)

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
