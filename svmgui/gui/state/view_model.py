"""What is being looked at and pointed at. None of it is undone, and all views share it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from svmgui.core.arrays import Indices
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.frame import Frame, is_same_problem
from svmgui.gui.state.tools import Tools
from svmgui.scene import Scene
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.projection import (
    AlongF,
    Margin,
    axes_in_use,
    project,
    projection_titles,
    sides_of,
)
from svmgui.teaching.views import VIEWS
from svmgui.view import Overlays, View, ViewState

LAB = "lab"

_DRIFT = 0.1  # of its width, by which f may outgrow or desert the view before that is fitted again


class ViewModel(QObject):
    """`capture` gives the lasting part as a value, and `restore` takes one back."""

    range_changed = Signal()
    viewport_changed = Signal()
    projection_changed = Signal()
    """The canvas has other axes, or shows another slice."""
    layers_changed = Signal()
    pair_changed = Signal()
    selection_changed = Signal()
    hover_changed = Signal()
    probe_moved = Signal()
    layout_changed = Signal()
    """Another tab or diagram is on show, or a part of the window has come or gone."""
    walk_changed = Signal()
    overlays_changed = Signal()
    scale_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._scene = Scene()
        self._frame, self._solved = Frame(self._scene), True
        self._wanted, self._axes = ViewState.projection, ViewState.axes
        self._fitted = True
        """Whether the range is one that was fitted to the points, and not the user's own."""
        self.projection = project(self._scene, ViewState())
        self.range = View()
        """The part of the plane that was asked for."""
        self.viewport = Viewport.showing(self.range, 800, 600)
        """That part as the canvas shows it, widened to its shape."""
        self.hidden_layers: frozenset[str] = frozenset()
        self.overlays = Overlays()
        self.pair: frozenset[int] | None = None
        self.selection: frozenset[int] = frozenset()
        self.hover: int | None = None
        self.pointed_model = 0
        """Of two models side by side, the one on whose canvas the pointer last was."""
        self.probe: tuple[float, ...] | None = None
        """The point that was last pointed at, in the model's coordinates."""
        self.tools = Tools(self)
        self.tab, self.in_lab = ViewState.tab, False
        self.views: dict[str, int] = {}
        """Which diagram each tab, and the lab, shows."""
        self.enlarged: QObject | None = None
        self.panel = True
        """Whether the tabs stand beside the canvas."""
        self.alone = False
        """Whether the plot has the whole window, for the moment."""
        self.answering = False
        """Whether the learner's own α, w and b can be typed beside the canvas."""
        self.scale = 1.0
        """The factor by which the view of the margin multiplies w and b."""
        self.walk = PRESETS[0].walk()

    def capture(self) -> ViewState:
        views = {name: index for name, index in self.views.items() if index and name in VIEWS}
        tab = LAB if self.in_lab else self.tab
        stands_in = not self._solved and self.projection.name != self._wanted
        stands_in &= bool(projection_titles(self._scene))
        region = None if self._follows_f or stands_in else self.range
        state = replace(self._asked, range=region, hidden_layers=self.hidden_layers)
        return replace(state, tab=tab, views=views, overlays=self.overlays, panel=self.panel)

    def restore(self, state: ViewState) -> None:
        self._wanted, self._axes = state.projection, state.axes
        self.set_pair(state.pair)
        self.select(state.selection)
        self.fit_range()
        if state.range:
            self.show_range(state.range)
        self.projection_changed.emit()
        self.hide_layers(state.hidden_layers)
        self.overlay(state.overlays)
        self.set_scale(1.0)
        self.views, self.answering = dict(state.views), False
        self._show(state.tab, panel=state.panel)

    def follow(self, scene: Scene, *, is_another: bool = False) -> None:
        """Let go of any point or class that the scene no longer has."""
        is_another |= not is_same_problem(self._scene, scene)
        old, new, self._scene = self._scene.dataset, scene.dataset, scene
        # Before any signal is sent.
        self.tools.placing = min(self.tools.placing, len(new.classes) - 1)
        if is_another:
            self._frame, self._solved, self.probe = Frame(scene), True, None
        self._project()
        if new.ids is not old.ids:
            self.select(self.selection)
            self.set_hover(None)
        if len(new.classes) < len(old.classes):
            self.set_pair(None)

    # The projection

    @property
    def coordinates(self) -> tuple[int, ...]:
        """The one or two features that stand for a point, as positions among those in use."""
        return axes_in_use(self._scene.dataset, self._axes)

    def choose_projection(self, name: str) -> None:
        """The margin is that of two classes, so the first pair is shown if none is yet."""
        self._wanted, pairs = name, self._frame.pairs
        needs_pair = name == Margin.name and not sides_of(self._scene, self.pair)
        if needs_pair and pairs:
            self.set_pair(frozenset(pairs[0].sides))
        self._project()

    def choose_axis(self, axis: int, feature: int) -> None:
        """Choosing the feature of the other axis swaps the two."""
        chosen, used = list(self.coordinates), self._scene.dataset.used
        if chosen[1 - axis] == feature:
            chosen.reverse()
        chosen[axis] = feature
        self._axes = used[chosen[0]], used[chosen[1]]
        self._project()

    def follow_frame(self, frame: Frame, *, solved: bool, steady: bool) -> None:
        """Take f from a new frame. While the view must be `steady`, it is not fitted to that."""
        self._frame = frame
        if not (steady and solved):
            self._solved = solved
        if projection_titles(self._scene):
            self._project()
        if self._follows_f and not steady and self.projection.places[:, 0].min() < np.inf:
            fitted = self.projection.fitted_view()
            drift = abs(fitted.x - self.range.x) + abs(fitted.width - self.range.width) / 2
            if drift > _DRIFT * min(fitted.width, self.range.width) / 2:
                self._fit()

    @property
    def _asked(self) -> ViewState:
        return ViewState(
            selection=self.selection, pair=self.pair, projection=self._wanted, axes=self._axes
        )

    @property
    def _follows_f(self) -> bool:
        return self._fitted and isinstance(self.projection, AlongF)

    def _project(self, *, afresh: bool = False) -> None:
        old, held = self.projection, None if afresh else self.projection
        new = project(self._scene, self._asked, solved=self._solved, held=held)
        self.projection = new = self._frame.completing(new)
        if new.key != old.key:
            self._fit()
        if (new.key, new.through) != (old.key, old.through):
            self.projection_changed.emit()

    def _fit(self) -> None:
        self.range, self._fitted = self.projection.fitted_view(), True
        self.range_changed.emit()

    # The canvas

    def show_range(self, view: View) -> None:
        self.range, self._fitted = view, False
        self.range_changed.emit()

    def fit_range(self) -> None:
        """Any principal directions are also found anew."""
        self._project(afresh=True)
        self._fit()

    def set_viewport(self, viewport: Viewport, asked: View) -> None:
        """For the canvas to report what it shows."""
        self.range = asked
        if viewport != self.viewport:
            self.viewport = viewport
            self.viewport_changed.emit()

    def hide_layers(self, names: frozenset[str]) -> None:
        if names != self.hidden_layers:
            self.hidden_layers = names
            self.layers_changed.emit()

    def overlay(self, overlays: Overlays) -> None:
        if overlays != self.overlays:
            self.overlays = overlays
            self.overlays_changed.emit()

    def set_pair(self, labels: frozenset[int] | None) -> None:
        if labels != self.pair:
            self.pair = labels
            self._project()
            self.pair_changed.emit()

    # Points

    @property
    def selected_rows(self) -> Indices:
        return self._scene.dataset.rows_of(self.selection)

    def select(self, ids: Iterable[int]) -> None:
        """A view that is a moment behind may offer points that have gone."""
        dataset = self._scene.dataset
        selection = frozenset(dataset.ids[dataset.rows_of(list(ids))].tolist())
        if selection != self.selection:
            self.selection = selection
            self._project()
            self.selection_changed.emit()

    def set_hover(self, point: int | None) -> None:
        if point != self.hover:
            self.hover = point
            self.hover_changed.emit()

    def set_probe(self, point: tuple[float, ...] | None) -> None:
        self.probe = point
        self.probe_moved.emit()

    # Tabs and the lab

    def show_tab(self, name: str, view: int | None = None) -> None:
        """A tab or the lab and, if given, one of its diagrams."""
        if view is not None:
            self.views[name] = view
        self.alone = False
        self._show(name, panel=self.panel or name != LAB)

    def leave_lab(self) -> None:
        if self.in_lab:
            self._show(self.tab, panel=self.panel)

    def _show(self, name: str, *, panel: bool) -> None:
        self.in_lab, self.panel = name == LAB, panel
        if not self.in_lab:
            self.tab = name
        self.enlarge(None)

    def set_panel(self, shown: bool) -> None:
        self.panel, self.alone = shown, False
        self.enlarge(None)

    def set_alone(self, on: bool) -> None:
        self.alone = on
        self.layout_changed.emit()

    def set_answering(self, on: bool) -> None:
        """The answer is typed in the tab of the multipliers."""
        self.answering = on
        self.show_tab(ViewState.tab if on else self.tab)

    def enlarge(self, widget: QObject | None) -> None:
        self.enlarged = widget
        self.layout_changed.emit()

    def set_walk(self, walk: Walk) -> None:
        self.walk = walk
        self.walk_changed.emit()

    def set_scale(self, factor: float) -> None:
        if factor != self.scale:
            self.scale = factor
            self.scale_changed.emit()
