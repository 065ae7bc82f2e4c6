"""The Geometry tab: the same optimum, seen in other ways."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Floats
from svmgui.gui.panels.base import DiagramPanel, context_for
from svmgui.gui.panels.geometry.by_hand import ByHand
from svmgui.gui.panels.geometry.hulls import Hulls
from svmgui.gui.panels.geometry.margin import SCALES, Margin
from svmgui.gui.panels.geometry.path import PathOfAlpha
from svmgui.gui.panels.geometry.plane_of_w import PlaneOfW
from svmgui.gui.panels.geometry.weights import WByFeature
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Switch, button, label
from svmgui.gui.widgets.layouts import framed, row
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.context import Context
from svmgui.teaching.presentation import Tool
from svmgui.teaching.worked_by_hand import STAGES


class GeometryPanel(DiagramPanel):
    title = N_("Geometry")
    diagrams = (PlaneOfW, Hulls, PathOfAlpha, WByFeature, Margin, ByHand)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        view = self.switcher.view
        view.pressed.connect(session.document.begin_gesture)
        view.released.connect(session.document.end_gesture)
        view.dragged.connect(self._set_cap)
        self.switcher.add_control(self._scale_control(), Margin)
        self.switcher.add_control(self._stage_control(), ByHand)
        session.view.scale_changed.connect(self._show_scale)
        session.document.source_changed.connect(self._show_all_stages)
        self._show_scale()

    def context(self) -> Context:
        return replace(context_for(self.session, Tool.GEOMETRY), scale=self.session.view.scale)

    def _scale_control(self) -> QWidget:
        view, theme = self.session.view, self.session.theme
        self.scale, self._factor = Slider(_("Scale of w and b"), *SCALES, 10), label()
        self.scale.moved.connect(view.set_scale)
        self._factor.setMinimumWidth(round(1.4 * theme.field_width))
        reset = button(_("Fix at 1"), lambda: view.set_scale(1.0))
        return framed(row(self._factor, self.scale, reset, gap=theme.gap // 2))

    def _show_scale(self) -> None:
        factor = self.session.view.scale
        self.scale.show_value(factor)
        self._factor.setText(f"(w, b) × {significant(factor)}")
        self.refresh_if_shown()

    def _stage_control(self) -> QWidget:
        self.stages = Switch(_("Step"), list(map(_, STAGES)))
        self.stages.chosen.connect(self._show_stage)
        self._show_all_stages()
        return self.stages

    def _show_stage(self, index: int) -> None:
        self.stages.show_choice(index)
        self.switcher.view.set_progress(index / (len(STAGES) - 1))

    def _show_all_stages(self) -> None:
        self._show_stage(len(STAGES) - 1)

    def _set_cap(self, place: Floats) -> None:
        """Only the cursor on the path of α can be dragged, and its axis is log C."""
        if "C" in self.session.scene.model.parameters:
            edits.tune(self.session, C=float(f"{10 ** place[0]:.2g}"))
        else:
            self.session.notify(_("In this model, C follows from ν. Change ν instead."))
