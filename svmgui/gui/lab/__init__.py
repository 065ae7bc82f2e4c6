"""The Lagrange lab: a workspace of its own, for the method before it is applied to SVMs."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from svmgui.core.arrays import Floats
from svmgui.gui.lab.mountain import Mountain, Sensitivity
from svmgui.gui.lab.plane import Plane
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Paragraph, Switch, label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.gui.widgets.number_inputs import NumberField, Slider, must_be_within
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import _
from svmgui.teaching.lagrange.expression import Expression, FormulaError, parse
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.problem import C_RANGE, landscape
from svmgui.teaching.lagrange.walk import Walk


class Lab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.plane = PlotSwitcher(session, (Plane,), self._walk_to_show, "map")
        self.side = PlotSwitcher(
            session, (Mountain, Sensitivity), self._walk_to_show, "lab", Camera(-0.4, 0.6)
        )
        self.presets = QComboBox(placeholderText=_("Your own formulas"))
        self.presets.setAccessibleName(_("Example"))
        self.presets.addItems([_(preset.title) for preset in PRESETS])
        self.fields = {"f": QLineEdit(), "g": QLineEdit()}
        self.relation = Switch(_("Constraint"), ["g = c", "g ≥ c"])
        self.c_slider = Slider("c", -C_RANGE, C_RANGE, 50)
        self.c_field = NumberField(
            "c", session.theme.field_width, must_be_within(-C_RANGE, C_RANGE)
        )
        self.message = Paragraph("warning", 1)
        self._arrange()

        self.presets.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.presets.activated.connect(self.choose)
        for field in self.fields.values():
            field.textEdited.connect(self._read_formulas)
        self.relation.chosen.connect(lambda index: self._change(inequality=index == 1))
        for signal in (self.c_slider.moved, self.c_field.entered):
            signal.connect(lambda c: self._change(c=c))
        self.plane.view.dragged.connect(self._lead)
        self.plane.view.stepped.connect(
            lambda arrow: self._lead(self._session.view.walk.ahead(arrow))
        )
        self.plane.view.zoomed.connect(self._zoom)
        session.view.layout_changed.connect(self._show_layout)
        session.view.walk_changed.connect(self._refresh)
        session.document.scene_changed.connect(self._redraw)  # which may hide the answer
        self._refresh()
        self._show_layout()

    def choose(self, index: int) -> None:
        self._session.view.set_walk(PRESETS[index].walk())

    def _arrange(self) -> None:
        gap = self._session.theme.gap
        self.plane.heading.insertWidget(0, self.presets)
        self._map, self._side = (
            framed(column(each, gap=0), "card") for each in (self.plane, self.side)
        )
        self._formulas = framed(self._formula_grid(), "card")
        left = column(self._map, self._formulas, gap=gap)
        left.setStretchFactor(self._map, 1)
        self._left = framed(left)
        self.right_column = column(self._side, gap=gap)
        """A lesson's card goes at its top."""
        self.right_column.setStretchFactor(self._side, 1)
        self.right_column.addStretch()  # keeps that card at the top when it stands alone
        self._columns = row(self._left, self.right_column, gap=gap)
        self._columns.setStretchFactor(self._left, 3)
        self.setLayout(self._columns)

    def _formula_grid(self) -> QGridLayout:
        preferences, gap = self._session.preferences, self._session.theme.gap
        grid = QGridLayout()
        grid.setContentsMargins(gap + 4, gap - 2, gap + 4, gap - 2)
        grid.setVerticalSpacing(gap // 2)
        for k, (title, name) in enumerate(((_("Minimise"), "f"), (_("subject to"), "g"))):
            grid.addWidget(label(title, "muted"), k, 0)
            grid.addWidget(MathLabel(preferences, f"{name}(x, y) ="), k, 1)
            grid.addWidget(self.fields[name], k, 2)
            self.fields[name].setAccessibleName(name)
        grid.addWidget(MathLabel(preferences, "L = f − λ(g − c)", muted=True), 0, 3)
        grid.addWidget(self.relation, 1, 3)
        c = row(MathLabel(preferences, "c"), self.c_slider, self.c_field, gap=gap // 2)
        grid.addLayout(c, 2, 0, 1, 4)
        grid.addWidget(self.message, 3, 0, 1, 4)
        grid.setColumnStretch(2, 1)
        return grid

    def _walk_to_show(self) -> Walk:
        walk = self._session.view.walk
        return replace(walk, hidden=True) if self._session.scene.exercise.hidden else walk

    def _read_formulas(self) -> None:
        """A formula that cannot be read leaves the last good picture, and says what is wrong."""
        self.presets.setCurrentIndex(-1)
        found: list[Expression] = []
        for name, field in self.fields.items():
            try:
                found.append(parse(field.text()))
            except FormulaError as error:
                self._complain(f"{name}: {error}")
                return
        self._complain("")
        self._change(landscape=landscape(*found, self._session.view.walk.problem.landscape.radius))

    def _complain(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))

    def _zoom(self, notches: float) -> None:
        old = self._session.view.walk.problem.landscape
        radius = float(np.clip(old.radius / 1.2 ** np.clip(notches, -5, 5), 0.01, 1000))
        self._change(landscape=landscape(old.f, old.g, radius))

    def _lead(self, point: Floats) -> None:
        self._session.view.set_walk(Walk(self._session.view.walk.problem, point))

    def _change(self, **changes: Any) -> None:
        self._session.view.set_walk(
            Walk(replace(self._session.view.walk.problem, **changes), self._session.view.walk.lead)
        )

    def _refresh(self) -> None:
        walk = self._session.view.walk
        land = walk.problem.landscape
        if land is not self._shown:
            self._shown, texts = land, (land.f.text, land.g.text)
            for field, text in zip(self.fields.values(), texts, strict=True):
                if field.text() != text:
                    field.setText(text)
            presets = [(preset.f, preset.g) for preset in PRESETS]
            self.presets.setCurrentIndex(presets.index(texts) if texts in presets else -1)
            self._complain("")
        self.relation.show_choice(int(walk.problem.inequality))
        self.c_slider.show_value(walk.problem.c)
        self.c_field.show_value(walk.problem.c)
        self._redraw()

    def _redraw(self) -> None:
        self.plane.refresh()
        self.side.refresh()

    def _show_layout(self) -> None:
        view = self._session.view
        side_alone = view.enlarged is self.side
        map_alone = view.enlarged is self.plane or view.alone or not view.panel
        self._left.setVisible(not side_alone)
        self._side.setVisible(side_alone or not map_alone)
        self._formulas.setVisible(not view.alone)
        self._columns.setStretchFactor(self.right_column, 0 if self._side.isHidden() else 2)
