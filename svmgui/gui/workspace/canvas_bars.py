"""What stands above and below the canvas when it is needed: for many features, and for drawing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QWidget

from svmgui.gui.state.session import Session
from svmgui.gui.state.view_model import BRUSH_RADII, Tool
from svmgui.gui.widgets.basic import Switch, button, label
from svmgui.gui.widgets.layouts import Item, row
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.i18n import _, ngettext
from svmgui.scene import Scene
from svmgui.teaching.projection import PROJECTION_TITLES, Features, Margin


class _Bar(QWidget):
    """It never widens the window."""

    def _arrange(self, gap: int, *items: Item) -> None:
        layout = row(*items, gap=gap // 2)
        layout.setContentsMargins(gap // 2, gap // 2, gap // 2, gap // 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


class ProjectionBar(_Bar):
    def __init__(self, session: Session, edit_features: QAction) -> None:
        super().__init__()
        self._session, view = session, session.view
        self._names: tuple[str, ...] = ()
        self.views = Switch(_("Projection"), [_(title) for title in PROJECTION_TITLES.values()])
        self.views.chosen.connect(self._choose)
        self.axes = [self._axis_chooser(name) for name in (_("Across"), _("Up"))]
        for axis, chooser in enumerate(self.axes):
            chooser.activated.connect(partial(view.choose_axis, axis))
        self.features = button("", edit_features.trigger)
        self._arrange(session.theme.gap, self.views, *self.axes, None, self.features)
        view.projection_changed.connect(self.refresh)

    def refresh(self) -> None:
        view, scene = self._session.view, self._session.scene
        names, many = scene.dataset.features, len(scene.dataset.features) > 2
        self.setVisible(many or len(scene.dataset.columns) > len(names))
        self.views.setVisible(many)
        self.views.show_choice([*PROJECTION_TITLES].index(view.projection.name))
        chooses_axes = many and isinstance(view.projection, Features)
        for chooser, prefix, k in zip(self.axes, "→↑", view.coordinates * 2, strict=False):
            if names != self._names:
                chooser.clear()
                chooser.addItems([f"{prefix} {name}" for name in names])
                chooser.view().setMinimumWidth(self._session.theme.panel_width // 2)
            chooser.setCurrentIndex(k)
            chooser.setVisible(chooses_axes)
        self._names = names
        self.features.setText(_features_title(scene, short=chooses_axes))

    def _axis_chooser(self, name: str) -> QComboBox:
        chooser = QComboBox(maxVisibleItems=20)
        chooser.setAccessibleName(name)
        chooser.setToolTip(name)
        chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        chooser.setMinimumWidth(self._session.theme.field_width)
        chooser.setMaximumWidth(self._session.theme.panel_width // 3)
        return chooser

    def _choose(self, index: int) -> None:
        session, name = self._session, [*PROJECTION_TITLES][index]
        session.view.choose_projection(name)
        if name == Margin.name != session.view.projection.name:
            hidden = session.scene.exercise.hidden
            session.notify(_("The answer is hidden.") if hidden else _("There is no solution yet."))
        self.refresh()


class BrushBar(_Bar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._view = view = session.view
        self.tools = Switch(_("Draw"), [_("Pointer"), _("Brush"), _("Eraser")])
        self.tools.chosen.connect(lambda k: view.set_tool([*Tool][k]))
        self.radius = Slider(_("Size"), *BRUSH_RADII, 1)
        self.radius.setMaximumWidth(3 * session.theme.field_width)
        self.radius.moved.connect(view.set_brush_radius)
        gap = session.theme.gap
        self._arrange(gap, self.tools, gap, label(_("Size"), "muted"), self.radius, None)
        self.radius.setMinimumWidth(2 * session.theme.field_width)
        view.tool_changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(self._view.tool is not Tool.POINTER)
        self.tools.show_choice([*Tool].index(self._view.tool))
        self.radius.show_value(self._view.brush_radius)


class Caption(QLabel):
    """One line, whatever it says, so that the canvas above it never jumps."""

    def __init__(self, session: Session) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, indent=session.theme.gap)
        self._view = session.view
        self.setProperty("role", "caption")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(session.theme.row_height - session.theme.gap // 2)
        self._view.projection_changed.connect(self.refresh)

    def refresh(self) -> None:
        projection = self._view.projection
        sentences = [projection.statement]
        if not projection.is_whole and projection.through is None:
            sentences.append(_("Select a point to slice through it."))
        self.setText(" ".join(sentences))
        self.setVisible(bool(projection.statement))


def _features_title(scene: Scene, *, short: bool) -> str:
    count, total = len(scene.dataset.features), len(scene.dataset.columns)
    title = ngettext("{count} feature", "{count} features", count).format(count=count)
    if count < total:
        title = _("{count} of {total} features").format(count=count, total=total)
    if scene.model.scaling and not short:
        return _("{features}, standardised").format(features=title)
    return title
