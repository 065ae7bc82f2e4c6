"""The Lagrange lab: a workspace of its own, for the method before it is applied to SVMs."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QWidget

from svmgui.core.arrays import Floats
from svmgui.gui.lab.form import ProblemForm
from svmgui.gui.lab.mountain import Mountain, Sensitivity
from svmgui.gui.lab.plane import Plane
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.layouts import Loan, column, framed, is_wide, row, show_only
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import _
from svmgui.teaching.lagrange.expression import Expression, FormulaError, parse
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.problem import landscape
from svmgui.teaching.lagrange.walk import Walk

_ALL_SPARE_ROOM = 1000  # a stretch factor beside which that of an empty space is nothing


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
        self.form = ProblemForm(session)
        self.fields, self.message = self.form.fields, self.form.message
        self.c_slider, self.c_field = self.form.c_slider, self.form.c_field
        self._is_flat = False
        self._arrange()

        self.presets.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.presets.activated.connect(self.choose)
        for field in self.fields.values():
            field.textEdited.connect(self._read_formulas)
        self.form.relation.chosen.connect(lambda index: self._change(inequality=index == 1))
        for signal in (self.c_slider.moved, self.c_field.entered):
            signal.connect(lambda c: self._change(c=c))
        self.plane.view.dragged.connect(self._lead)
        self.plane.view.stepped.connect(
            lambda arrow: self._lead(self._session.view.walk.ahead(arrow))
        )
        self.plane.view.zoomed.connect(self._zoom)
        session.view.layout_changed.connect(self._show_layout)
        session.document.source_changed.connect(self._show_layout)
        session.view.walk_changed.connect(self._refresh)
        session.document.scene_changed.connect(self._redraw)  # which may hide the answer
        self._refresh()
        self._show_layout()

    def choose(self, index: int) -> None:
        self._session.view.set_walk(PRESETS[index].walk())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_layout()

    def _arrange(self) -> None:
        gap = self._session.theme.gap
        self.plane.heading.insertWidget(0, self.presets)
        self._map, self._side = (
            framed(column(each, gap=0), "card") for each in (self.plane, self.side)
        )
        self._left_column = column(self._map, self.form, gap=gap)
        self._left_column.setStretchFactor(self._map, 1)
        self._form_loan = Loan(self.form, self._left_column)
        self._place_for_c = row(gap=0)
        self._place_for_c.setContentsMargins(gap + 2, gap // 4, gap + 2, gap // 4)
        self._c_card = framed(self._place_for_c, "card")
        self.right_column = column(self._side, None, self._c_card, gap=gap // 2)
        """A lesson's card goes at its top, where it stays when it stands alone."""
        self.right_column.setStretchFactor(self._side, _ALL_SPARE_ROOM)
        self._left, self._right = framed(self._left_column), framed(self.right_column)
        self._columns = row(self._left, self._right, gap=gap)
        self._columns.setStretchFactor(self._left, 3)
        self._columns.setStretchFactor(self._right, 2)
        self.setLayout(self._columns)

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
                self.form.complain(f"{name}: {error}")
                return
        self.form.complain("")
        self._change(landscape=landscape(*found, self._session.view.walk.problem.landscape.radius))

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
            self.form.complain("")
        self.form.relation.show_choice(int(walk.problem.inequality))
        self.c_slider.show_value(walk.problem.c)
        self.c_field.show_value(walk.problem.c)
        self._redraw()

    def _redraw(self) -> None:
        self.plane.refresh()
        self.side.refresh()

    def _show_layout(self) -> None:
        """The map keeps its proportions, so it is given whichever the screen lacks.

        On a wide screen that is height: the form moves to the right or, in a lesson, lies flat.
        On a squarer one it is width.
        """
        view, theme = self._session.view, self._session.theme
        in_lesson = self._session.document.in_lesson
        side_alone = view.enlarged is self.side
        map_alone = view.enlarged is self.plane or view.alone or not view.panel
        wide = is_wide(self.window())
        is_flat = in_lesson and wide and not side_alone
        if is_flat != self._is_flat:
            self._is_flat = is_flat
            self.form.set_flat(is_flat)
            self.form.c_loan.lend(self._place_for_c if is_flat else None)
            for layout in (self._left_column, self._columns):
                layout.setSpacing(theme.gap // 2 if is_flat else theme.gap)
        has_side, has_card = side_alone or not map_alone, in_lesson and not view.alone
        is_form_beside = wide and not (in_lesson or map_alone or side_alone)
        self._form_loan.lend(self.right_column if is_form_beside else None)
        self.fields["g"].setMinimumWidth(2 * theme.field_width if is_form_beside else 0)
        is_bare = is_flat and theme.projector and view.enlarged is None
        show_only(
            {
                self._left: not side_alone,
                self._right: has_side or has_card,
                self._side: has_side,
                self._c_card: is_flat,
                self.form: not view.alone,
                self.presets: not is_bare,
                self.plane.enlarge: not is_bare,
            }
        )
        least = theme.least_panel_width if is_bare else theme.panel_width * 3 // 4
        self._right.setMinimumWidth(least if in_lesson and wide else 0)
        self._columns.setStretchFactor(self._left, 3 if wide and not in_lesson else 5)
