"""What stands above and below the canvas when it is needed: for many features, and for drawing."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QWidget

from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import BRUSH_RADII, Tool
from svmgui.gui.widgets.basic import Switch, button, label
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.layouts import Item, Loan, column, framed, is_wide, row, show_only
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.i18n import _, ngettext
from svmgui.scene import Scene
from svmgui.teaching.formulas import is_unnamed
from svmgui.teaching.projection import Features, Margin, projection_titles

_CHINESE_LINE = 1.45  # of the size of its type, the height of the highest line of text


class Bar(QWidget):
    """It never widens the window."""

    def _arrange(self, gap: int, *items: Item) -> QHBoxLayout:
        layout = row(*items, gap=gap // 2)
        layout.setContentsMargins(gap // 2, gap // 2, gap // 2, gap // 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return layout


class ProjectionBar(Bar):
    def __init__(self, session: Session, edit_features: QAction) -> None:
        super().__init__()
        self._session, view = session, session.view
        self.views = Switch(_("Projection"))
        self.views.chosen.connect(self._choose)
        self.view_list = Chooser(_("Projection"))
        """It stands in for the switch where that has no room."""
        self.view_list.activated.connect(self._choose)
        self.axes = [Chooser(name) for name in (_("Across"), _("Up"))]
        for axis, chooser in enumerate(self.axes):
            chooser.activated.connect(partial(view.choose_axis, axis))
        self.target = Chooser(_("Target"))
        self.target.activated.connect(lambda k: edits.set_target(session, self._targets()[k]))
        self.features = button("", edit_features.trigger)
        gap = session.theme.gap
        self._axes_row = framed(row(*self.axes, None, gap=gap // 2))  # where long names have room
        self._choices = row(
            self.views, self.view_list, self.target, None, self.features, gap=gap // 2
        )
        lines = column(self._choices, self._axes_row, gap=gap // 2)
        self._layout = self._arrange(gap, lines)
        self._axes_loan = Loan(self._axes_row, lines)
        session.document.source_changed.connect(self.refresh)
        view.projection_changed.connect(self.refresh)

    def refresh(self) -> None:
        view, scene = self._session.view, self._session.scene
        dataset, titles = scene.dataset, projection_titles(scene)
        has_target = dataset.response is not None
        is_named = has_target and not all(is_unnamed(name) for name in dataset.features)
        in_lesson = self._session.document.in_lesson
        has_more = len(dataset.columns) > len(dataset.placed) or is_named
        self.setVisible(bool(titles) or (has_more and not in_lesson))
        self._fit_into_lesson(in_lesson=in_lesson)
        if titles:
            names, chosen = (
                [_(each) for each in titles.values()],
                [*titles].index(view.projection.name),
            )
            self.views.set_titles(names)
            self.views.show_choice(chosen)
            self.view_list.show_items(names, chosen)
        chooses_axes = bool(titles) and isinstance(view.projection, Features)
        for chooser, prefix, k in zip(self.axes, "→↑", view.coordinates * 2, strict=False):
            chooser.show_items([f"{prefix} {name}" for name in dataset.features], k)
        self._axes_row.setVisible(chooses_axes)
        self.axes[1].setVisible(not has_target)
        self.target.setVisible(has_target)
        if dataset.response is not None:
            names = [f"↑ {dataset.columns[k].name}" for k in self._targets()]
            self.target.show_items(names, self._targets().index(dataset.response))
        self.features.setText(_features_title(scene))
        self._show_switch_or_list()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_switch_or_list()

    def _show_switch_or_list(self) -> None:
        has_views = bool(projection_titles(self._session.scene))
        others = (self.target, self._axes_row, self.features)
        beside = [w for w in others if self._choices.indexOf(w) >= 0 and not w.isHidden()]
        needed = self.views.sizeHint().width()
        needed += sum(w.sizeHint().width() + self._choices.spacing() for w in beside)
        fits = needed <= self.width() - self._session.theme.gap
        show_only({self.views: has_views and fits, self.view_list: has_views and not fits})

    def _fit_into_lesson(self, *, in_lesson: bool) -> None:
        """There it is one low row, and the features are the lesson's own."""
        gap = self._session.theme.gap
        above, below = (0, 0) if in_lesson else (gap // 2, gap // 4)
        self._layout.setContentsMargins(gap // 2, above, gap // 2, below)
        self._axes_loan.lend(self._choices if in_lesson and is_wide(self.window()) else None, 2)
        self.features.setVisible(not in_lesson)

    def _targets(self) -> list[int]:
        return sorted(self._session.scene.dataset.placed)

    def _choose(self, index: int) -> None:
        session, name = self._session, [*projection_titles(self._session.scene)][index]
        session.view.choose_projection(name)
        if name == Margin.name != session.view.projection.name:
            hidden = session.scene.exercise.hidden
            session.notify(_("The answer is hidden.") if hidden else _("There is no solution yet."))
        self.refresh()


class BrushBar(Bar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._view = view = session.view
        self.tools = Switch(_("Draw"), [_("Pointer"), _("Brush"), _("Eraser")])
        self.tools.chosen.connect(lambda k: view.tools.set_tool([*Tool][k]))
        self.radius = Slider(_("Size"), *BRUSH_RADII, 1)
        self.radius.setMaximumWidth(3 * session.theme.field_width)
        self.radius.moved.connect(view.tools.set_brush_radius)
        gap = session.theme.gap
        self._arrange(gap, self.tools, gap, label(_("Size"), "muted"), self.radius, None)
        self.radius.setMinimumWidth(2 * session.theme.field_width)
        view.tools.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(self._view.tools.in_hand is not Tool.POINTER)
        self.tools.show_choice([*Tool].index(self._view.tools.in_hand))
        self.radius.show_value(self._view.tools.brush_radius)


class Caption(QLabel):
    """One line, whatever it says, so that the canvas above it never jumps."""

    def __init__(self, session: Session) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, indent=session.theme.gap)
        self._view = session.view
        self.setProperty("role", "caption")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(math.ceil(_CHINESE_LINE * session.theme.small_text))
        self._view.projection_changed.connect(self.refresh)

    def refresh(self) -> None:
        projection = self._view.projection
        sentences = [projection.statement]
        if not projection.is_whole and projection.through is None:
            sentences.append(_("Select a point to slice through it."))
        self.setText(" ".join(sentences))
        self.setVisible(bool(projection.statement))


def _features_title(scene: Scene) -> str:
    count, total = len(scene.dataset.features), len(scene.dataset.columns)
    if scene.dataset.response is not None:
        total -= 1
    title = ngettext("{count} feature", "{count} features", count).format(count=count)
    if count < total:
        title = _("{count} of {total} features").format(count=count, total=total)
    if scene.model.scaling:
        return _("{features}, standardised").format(features=title)
    return title
