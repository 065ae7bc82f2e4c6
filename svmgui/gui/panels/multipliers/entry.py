"""The line under the table where a point is typed in."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from svmgui.gui.panels.multipliers.pager import FeaturePager
from svmgui.gui.panels.multipliers.rows import COORDINATES
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button, caption, label
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import read_number
from svmgui.i18n import _
from svmgui.numerals import parse
from svmgui.teaching.formulas import feature_symbols, is_unnamed
from svmgui.teaching.projection import has_classes


class Entry(QWidget):
    """Enter moves on to the next feature, and after the last adds the point, ready for another.

    The fields are for the features that the table shows. Where there are more, one that is left
    empty takes its mean. In a regression, the target comes last.
    """

    def __init__(self, session: Session, pager: FeaturePager) -> None:
        super().__init__()
        self._session, self._pager = session, pager
        self._shown: object = None
        self._features: tuple[str, ...] = ()
        self._typed: dict[int, str] = {}
        self.kind = button("", self._next_class)
        self.kind.setToolTip(_("The class of the new point. Click for the next."))
        self.fields = [QLineEdit() for _field in COORDINATES]
        for slot, field in enumerate(self.fields):
            field.textChanged.connect(partial(self._note, slot))
            field.returnPressed.connect(partial(self._advance, slot))
        self.target = QLineEdit(placeholderText="t")
        self.target.setAccessibleName(_("Target"))
        self.target.returnPressed.connect(self._add)
        title, add = label(_("New point"), "muted"), button(_("Add"), self._add)
        self.setLayout(
            row(title, self.kind, *self.fields, self.target, add, gap=session.theme.gap // 2 + 1)
        )
        session.view.tools.changed.connect(self.refresh)
        pager.moved.connect(self.refresh)

    def refresh(self) -> None:
        session, dataset, first = self._session, self._session.scene.dataset, self._pager.first
        classed = has_classes(session.scene)
        look = session.view.tools.placing, session.theme
        state = (dataset.classes, dataset.columns, dataset.response, classed, first, look)
        if state == self._shown:
            return
        self._shown = state
        self.kind.setVisible(classed)
        self.target.setVisible(dataset.response is not None)
        if dataset.response is not None:
            name = dataset.columns[dataset.response].name
            self.target.setPlaceholderText("t" if is_unnamed(name) else name)
        self.kind.setIcon(class_icon(session.theme, session.view.tools.placing))
        self.kind.setText(caption(dataset.class_title(session.view.tools.placing), 12))
        if dataset.features != self._features:
            self._features, self._typed = dataset.features, {}
        symbols = feature_symbols(dataset.features)
        for k, field in enumerate(self.fields, first):
            field.setVisible(k < len(symbols))
            if k < len(symbols):
                name = dataset.features[k]
                field.setPlaceholderText(markup_as_plain(symbols[k]) if is_unnamed(name) else name)
                field.setAccessibleName(name)
                field.setText(self._typed.get(k, ""))

    def _next_class(self) -> None:
        tools, classes = self._session.view.tools, self._session.scene.dataset.classes
        tools.set_placing((tools.placing + 1) % len(classes))

    def _note(self, slot: int, text: str) -> None:
        self._typed[self._pager.first + slot] = text

    def _advance(self, slot: int) -> None:
        if (following := self._pager.first + slot + 1) < len(self._features):
            self._go_to(following)
        elif self.target.isVisible():
            self.target.setFocus()
            self.target.selectAll()
        else:
            self._add()

    def _go_to(self, feature: int) -> QLineEdit:
        if not 0 <= feature - self._pager.first < len(self.fields):
            self._pager.bar.setValue(feature)
        field = self.fields[feature - self._pager.first]
        field.setFocus()
        field.selectAll()
        return field

    def _add(self) -> None:
        session, dataset, count = self._session, self._session.scene.dataset, len(self._features)
        training = dataset.X[dataset.is_training]
        given = [k for k in range(count) if self._typed.get(k, "").strip()]
        if count <= len(self.fields) or not (given and len(training)):
            given = list(range(count))
        point = training.mean(axis=0) if len(given) < count else np.empty(count)
        for k in given:
            try:
                point[k] = parse(self._typed.get(k, ""))
            except ValueError:
                read_number(self._go_to(k), lambda _value: None)  # which says what is wrong
                return
        if dataset.response is not None:
            if (target := read_number(self.target, lambda _value: None)) is None:
                self.target.setFocus()
                return
            point = np.append(point, target)
        edits.add_point(session, point, session.view.tools.placing)
        if session.scene.dataset is dataset:  # it was refused
            return
        edits.reveal(session, point)
        if len(given) < count:
            session.notify(_("The features that were left empty are at their means."))
        self._typed = {}
        for field in (*self.fields, self.target):
            field.clear()
        self._go_to(0)
