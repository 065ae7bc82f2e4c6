"""What is being looked at and pointed at. None of it is undone, and all views share it."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from svmgui.core.arrays import Indices
from svmgui.gui.plotting.viewport import Viewport
from svmgui.scene import Scene
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import VIEWS
from svmgui.view import View, ViewState

LAB = "lab"


class ViewModel(QObject):
    """`capture` gives the lasting part as a value, and `restore` takes one back."""

    range_changed = Signal()
    viewport_changed = Signal()
    layers_changed = Signal()
    pair_changed = Signal()
    selection_changed = Signal()
    hover_changed = Signal()
    probe_moved = Signal()
    tool_changed = Signal()
    """What a click places or a drag does, or whether weights can be typed, has changed."""
    layout_changed = Signal()
    """Another tab or diagram is on show, or one has been enlarged or put back."""
    walk_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._scene = Scene()
        self.range = View()
        """The part of the plane that was asked for."""
        self.viewport = Viewport.showing(self.range, 800, 600)
        """That part as the canvas shows it, widened to its shape."""
        self.hidden_layers: frozenset[str] = frozenset()
        self.pair: frozenset[int] | None = None
        self.selection: frozenset[int] = frozenset()
        self.hover: int | None = None
        self.probe: tuple[float, float] | None = None
        self.placing = 0
        """The label of the class that a click places."""
        self.boxing = False
        """Whether a drag on empty space selects, as it does with Shift."""
        self.weights_wanted = False
        """Whether the table has a column of weights even while they are all 1."""
        self.tab, self.in_lab = ViewState.tab, False
        self.views: dict[str, int] = {}
        """Which diagram each tab, and the lab, shows."""
        self.enlarged: QObject | None = None
        self.walk = PRESETS[0].walk()

    def capture(self) -> ViewState:
        views = {name: index for name, index in self.views.items() if index and name in VIEWS}
        tab = LAB if self.in_lab else self.tab
        return ViewState(self.range, tab, views, self.hidden_layers, self.selection, self.pair)

    def restore(self, state: ViewState) -> None:
        self.show_range(state.range or self._scene.fitted_view())
        self.set_pair(state.pair)
        self.select(state.selection)
        self.hide_layers(state.hidden_layers)
        self.views = dict(state.views)
        self.show_tab(state.tab)

    def follow(self, scene: Scene) -> None:
        """Let go of any point or class that the scene no longer has."""
        old, new, self._scene = self._scene.dataset, scene.dataset, scene
        self.placing = min(self.placing, len(new.classes) - 1)  # before any signal is sent
        if new.ids is not old.ids:
            self.select(self.selection)
            self.set_hover(None)
        if len(new.classes) < len(old.classes):
            self.set_pair(None)

    # The canvas

    def show_range(self, view: View) -> None:
        self.range = view
        self.range_changed.emit()

    def fit_range(self) -> None:
        self.show_range(self._scene.fitted_view())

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

    def set_pair(self, labels: frozenset[int] | None) -> None:
        if labels != self.pair:
            self.pair = labels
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
            self.selection_changed.emit()

    def set_hover(self, point: int | None) -> None:
        if point != self.hover:
            self.hover = point
            self.hover_changed.emit()

    def set_probe(self, point: tuple[float, float] | None) -> None:
        self.probe = point
        self.probe_moved.emit()

    # Tools

    def set_placing(self, label: int) -> None:
        if label != self.placing:
            self.placing = label
            self.tool_changed.emit()

    def set_boxing(self, on: bool) -> None:
        self.boxing = on
        self.tool_changed.emit()

    def set_weights_wanted(self, on: bool) -> None:
        self.weights_wanted = on
        self.tool_changed.emit()

    # Tabs and the lab

    def show_tab(self, name: str, view: int | None = None) -> None:
        """A tab or the lab and, if given, one of its diagrams."""
        self.in_lab = name == LAB
        if not self.in_lab:
            self.tab = name
        if view is not None:
            self.views[name] = view
        self.enlarge(None)

    def leave_lab(self) -> None:
        if self.in_lab:
            self.show_tab(self.tab)

    def enlarge(self, widget: QObject | None) -> None:
        self.enlarged = widget
        self.layout_changed.emit()

    def set_walk(self, walk: Walk) -> None:
        self.walk = walk
        self.walk_changed.emit()
