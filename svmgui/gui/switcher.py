"""Several diagrams of one subject, shown one at a time, each with its caption."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from svmgui.formats.writing import FIGURES
from svmgui.gui.diagram import Diagram, DiagramView
from svmgui.gui.document import Document
from svmgui.gui.layouts import column, row
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.widgets import Paragraph, Switch, button, set_role
from svmgui.gui.worker import Worker
from svmgui.i18n import _
from svmgui.teaching.subject import NotApplicable

_MAX_SIDE_BY_SIDE = 4
_LONG = 0.7  # seconds after which a diagram in the making gives way to a newer one


class PlotSwitcher(QWidget):
    def __init__(
        self,
        document: Document,
        diagrams: Sequence[type[Diagram[Any]]],
        subject: Callable[[], object],
        name: str,
        camera: Camera = Camera(),
    ) -> None:
        """`subject` gives what to show just now, or raises NotApplicable.

        The document keeps the choice of diagram under `name`.
        """
        super().__init__()
        self._document, self.diagrams, self.subject = document, diagrams, subject
        self._name, self.index = name, document.views.get(name, 0)
        self.worker, self.view = Worker(self), DiagramView(document, camera)
        theme = document.theme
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
        document.layout_changed.connect(self._show_layout)
        self._show_choice(self.index)
        self._show_layout()

    def choose(self, index: int) -> None:
        self.index = index % len(self.diagrams)
        self._document.views[self._name] = self.index
        self._show_choice(self.index)
        self.worker.cancel()
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        kind, shown = self.diagrams[self.index], self.view.diagram
        try:
            subject = self.subject()
        except NotApplicable as reason:
            self.worker.cancel()
            self._show_reason(reason)
            return
        if type(shown) is kind and shown.follow(subject):
            self.worker.cancel()
            self._show(shown)
        else:
            self.worker.submit(
                partial(kind, subject), self._show, self._show_reason, patience=_LONG
            )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.cancel()
        self._show_reason(NotApplicable())  # it would be out of date when next seen

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._document.enlarge(None)

    def _chooser(self) -> list[QWidget]:
        titles = [_(kind.title) for kind in self.diagrams]
        self._show_choice: Callable[[int], None] = lambda _index: None
        if len(titles) == 1:
            return []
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
        self.view.unavailable_reason = str(reason)
        self._show(None)
        if not isinstance(reason, NotApplicable):
            raise reason

    def _toggle_size(self) -> None:
        self._document.enlarge(None if self._document.enlarged else self)
        self.view.setFocus()

    def _show_layout(self) -> None:
        if (index := self._document.views.get(self._name, 0)) != self.index:
            self.choose(index)
        # On a projector, a lesson's own words are enough.
        self.caption.setHidden(self._document.projector and self._document.is_lent)
        enlarged = self._document.enlarged is not None
        self.enlarge.setText(_("Shrink") if enlarged else _("Enlarge"))
        set_role(self.caption, "lead" if enlarged and not self._document.projector else "muted")

    def _export(self, suffix: str) -> None:
        self._document.figure_requested.emit(suffix, self.view.export())
