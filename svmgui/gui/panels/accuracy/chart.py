"""The scores of the search as they come in, and the choice of a model by pointing at one."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.panels.accuracy.score_plot import ScorePlot
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.heading import add_fitted_legend
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.models.metrics import SCORERS
from svmgui.models.model import Model
from svmgui.models.validation import Cell, Score, Search, Trial, winner
from svmgui.numerals import significant


class Chart(PlotView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.theme)
        self._session, self.scorer = session, "accuracy"
        self.model = session.scene.model
        """The model in use as of the last refresh. The scene's may already be of another kind."""
        self.setAccessibleName(_("Scores of the models tried"))
        self.setMinimumHeight(5 * session.theme.row_height)
        self.begin(None)

    def begin(self, search: Search | None, unavailable_reason: str = "") -> None:
        self.search, self.unavailable_reason = search, unavailable_reason
        self.setAccessibleDescription(unavailable_reason)
        self.scores: dict[Cell, Score] = {}
        self.own_trial: Trial | None = None
        """That of the model in use."""
        self._trials: dict[Cell, Trial] = {}
        self._hover: Cell | None = None
        self.redraw()

    def add(self, cell: Cell, trial: Trial) -> None:
        self._trials[cell], self.scores[cell] = trial, trial.score(self.scorer)
        self.redraw()

    def score_by(self, scorer: str) -> None:
        """Each trial holds every metric, so nothing is fitted again."""
        if scorer != self.scorer:
            self.scorer = scorer
            self.scores = {cell: trial.score(scorer) for cell, trial in self._trials.items()}
        self.redraw()

    def use(self, cell: Cell | None) -> None:
        scene = self._session.scene
        if self.search and cell and searched_in(scene.model) == searched_in(self.model):
            tried = self.search.model(cell)
            values = {name: tried.values[name] for name in searched_in(scene.model)}
            model = scene.model.tuned(**values)
            self._session.document.edit(scene.with_model(model), _("Choose Model"))

    @property
    def theme(self) -> Theme:
        return self._session.theme

    @property
    def in_per_cent(self) -> bool:
        """A classifier's scores are shares, and a regression's are plain numbers."""
        return self.scorer in SCORERS

    def worded(self, score: float) -> str:
        return f"{score:.1%}" if self.in_per_cent else significant(score, 3)

    @property
    def complete(self) -> bool:
        return self.search is not None and len(self.scores) == math.prod(self.search.shape)

    @property
    def best(self) -> Cell | None:
        return winner(self.scores) if self.complete else None

    @property
    def own_cell(self) -> Cell | None:
        """That of the model in use, if it is exactly one of the grid's."""
        if not self.search:
            return None
        x, y = self._own_place(self.search).tolist()
        cell = round(y), round(x)
        return cell if cell == (y, x) and cell in self.scores else None

    @property
    def own_score(self) -> Score | None:
        if cell := self.own_cell:
            return self.scores[cell]
        return self.own_trial.score(self.scorer) if self.own_trial else None

    def described(self, model: Model, score: Score | None) -> str:
        values = model.values | {"C": model.svm.cap}
        names = (
            f"{model.parameters[k].symbol} = {significant(values[k])}" for k in searched_in(model)
        )
        result = "…"
        if score:
            result = (
                _("no score") if math.isnan(score.validation) else self.worded(score.validation)
            )
        return f"{', '.join(names)}:  {result}"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.use(self._cell_at(event.position()))

    mouseDoubleClickEvent = mousePressEvent

    def draw(self, figure: Figure) -> None:
        if not (search := self.search):
            figure.add_notice(self.unavailable_reason)
            return
        theme, plot = figure.theme, figure.add_plot()
        own_score = self.own_score.validation if self.own_score else math.nan
        scores = ScorePlot(
            search,
            self.scores,
            self.in_per_cent,
            hover=self._hover,
            best=self.best,
            own_place=self._own_place(search),
            own_cell=self.own_cell,
            own_score=own_score,
        )
        legend = scores.draw(figure, plot)
        place = plot.area.left(), 0.7 * theme.text
        if self._hover and (score := self.scores.get(self._hover)):
            # In the legend's place, so that nothing moves as the pointer does.
            text = self.described(search.model(self._hover), score)
            if not math.isnan(score.training):
                text += "  " + _("({score} on the points trained on)").format(
                    score=self.worded(score.training)
                )
            line = plain_text(text, theme.small_text, most=plot.area.width())
            figure.add_overlay().text(line, place, theme.ink)
        else:
            add_fitted_legend(figure, [colour_entry(theme, *entry) for entry in legend], *place)

    def _cell_at(self, position: QPointF) -> Cell | None:
        if not (self.search and (plot := self.drawn_figure().plots[0]).area.contains(position)):
            return None
        (rows, columns), (x, y) = self.search.shape, plot.from_figure(np.array(position.toTuple()))
        return min(max(round(y), 0), rows - 1), min(max(round(x), 0), columns - 1)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self._hover:
            self._hover = cell
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor
            )
            self.redraw()

    def _own_place(self, search: Search) -> Floats:
        model = self.model
        gamma = model.values.get("gamma")
        y = _place_among(search.gammas, gamma) if search.gammas and gamma else 0.0
        own = (model.values | {"C": model.svm.cap})[search.parameter]
        return np.array([_place_among(search.caps, own), y])


def searched_in(model: Model) -> list[str]:
    """The parameters that a search varies. The range of ν comes from the data."""
    return [name for name, each in model.parameters.items() if each.search or name == "nu"]


def _place_among(values: tuple[float, ...], value: float) -> float:
    """On a logarithmic scale where each of the values is at its index, and a little beyond them."""
    if values[0] > values[-1]:
        return len(values) - 1 - _place_among(values[::-1], value)
    logs = np.log10([values[0] / 3, *values, 3 * values[-1]])
    if value in values:
        return float(values.index(value))
    return float(np.interp(math.log10(value), logs, np.arange(len(logs)) - 1))
