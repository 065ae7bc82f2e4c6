"""The note on the canvas when there is no boundary, or a poor one, and what to do about it."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from svmgui.core.kernels import RBF
from svmgui.gui.state import edits
from svmgui.gui.state.comparing import applied_to
from svmgui.gui.state.session import Session
from svmgui.gui.state.trainer import State
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.teaching import explanations
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.fixes import Fix
from svmgui.teaching.guessing import judge
from svmgui.teaching.presentation import Tool, kind_of
from svmgui.teaching.projection import has_classes
from svmgui.view import ViewState

_MAX_OFFERS = 3
_WORDS_STRETCH = 1000  # so that the words take all the room that the buttons leave
Offer = tuple[str, Callable[[], object]]


class Banner(QFrame):
    """Clicks beside its buttons go through to the canvas."""

    def __init__(self, session: Session, which: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._which = session, which
        self._offers: list[Offer] = []
        self.setProperty("role", "banner")
        self.headline, self.detail = (
            label(role="strong", wrap=True),
            label(role="caption", wrap=True),
        )
        self.buttons: list[QPushButton] = [
            button("", partial(self._accept, k)) for k in range(_MAX_OFFERS)
        ]
        gap = session.theme.gap
        words = column(self.headline, self.detail, gap=0)
        self._layout = row(words, row(None, *self.buttons, gap=gap // 2), gap=gap // 2)
        self._layout.setStretchFactor(words, _WORDS_STRETCH)
        self.setLayout(self._layout)
        self.hide()
        session.view.layout_changed.connect(self._follow_answering)

    def refresh(self, most_width: int, *, stretched: bool) -> None:
        message, self._offers = self._message()
        if message:
            self.headline.setText(message.headline)
            self.detail.setText(message.detail)
            for k, each in enumerate(self.buttons):
                each.setVisible(k < len(self._offers))
                each.setText(self._offers[k][0] if k < len(self._offers) else "")
            self.ensurePolished()
            gap = self._session.theme.gap
            flow, is_narrow = QBoxLayout.Direction, most_width < self._least_width_in_a_row()
            self._layout.setDirection(flow.TopToBottom if is_narrow else flow.LeftToRight)
            self.setContentsMargins(*((gap, 1, 4, 3) if stretched else (2 * gap,) * 4))
            natural = self.detail.fontMetrics().horizontalAdvance(message.detail) + 5 * gap
            width = most_width if stretched else min(natural, most_width)
            self.resize(width, self.heightForWidth(width))
        self.setVisible(message is not None)

    def _least_width_in_a_row(self) -> int:
        """A row is lower than a column, so hides less of the plot. A lone button leaves it room."""
        usual = self._session.theme.panel_width
        is_low = self._session.scene.exercise.hidden or len(self._offers) == 1
        return usual * 2 // 3 if is_low else usual

    def _follow_answering(self) -> None:
        if self._session.scene.exercise.hidden and len(self._session.scene):
            self.refresh(self.width(), stretched=True)

    def _message(self) -> tuple[Explanation | None, list[Offer]]:
        session, frame = self._session, self._session.frame_of(self._which)
        if session.trainer.state in (State.CANCELLED, State.CRASHED):
            cancelled = session.trainer.state is State.CANCELLED
            headline = _("The solve was cancelled.") if cancelled else _("The solve failed.")
            retry = (_("Solve again"), lambda: session.trainer.follow(session.scene))
            return Explanation(headline, _("Your points are untouched.")), [retry]
        verdict = judge(session.scene) if has_classes(session.scene) else None
        if session.scene.exercise.hidden:
            advice = _("Drag on empty space to guess a line.") if edits.can_guess(session) else ""
            advice = verdict.describe() if verdict else advice
            reveal = (_("Reveal"), partial(edits.set_hidden, session, False))
            can_check = not kind_of(session.scene.model.svm.name).unavailable_reason(Tool.CHECKING)
            check = (_("Check my α"), partial(session.view.set_answering, True))
            view = session.view
            is_open = view.answering and view.panel and view.tab == ViewState.tab
            knows_alpha = not {"rings", "labels"} <= view.hidden_layers  # as early lessons do not
            offers: list[Offer] = [check] if can_check and knows_alpha and not is_open else []
            return Explanation(_("The answer is hidden."), advice), [*offers, reveal]
        if verdict and frame.solution and not frame.iterate:
            remove = (_("Remove Guess"), partial(edits.set_guess, session, None))
            return Explanation(verdict.describe(), verdict.compare(frame.solution)), [remove]
        shown = frame.presentation()
        if shown and frame.dual and frame.dual.flat and not (frame.iterate or shown.plots_target):
            use_rbf = partial(edits.set_kernel, session, RBF.name, self._which)
            curved: Offer = (_("Try the RBF kernel"), use_rbf)
            offers = [curved] if frame.scene.model.kernel.linear else []
            return (shown.remarks() or [shown.of_whole()])[0], offers
        if not (frame.fit and frame.failed):
            return self._advice()
        if shown and shown.part.status == "empty":
            return shown.of_whole()._replace(detail=_("Click to place a point.")), []
        if shown:
            return shown.of_whole(), self._offers_of(shown.fixes()[:_MAX_OFFERS])

        assert frame.classifier
        message = explanations.of_failure(frame.classifier, None)
        if not frame.classifier.labels:
            advice = _("Click to place a point, and right-click to place one of the other class.")
        elif (
            len(frame.scene.dataset.classes) == 2
            and session.view.tools.placing in frame.classifier.labels
        ):
            advice = _("Right-click to place a point of the other class.")
        else:
            advice = _("Choose another class above, and click to place a point.")
        return message._replace(detail=advice), []

    def _advice(self) -> tuple[Explanation | None, list[Offer]]:
        adviser = self._session.adviser
        if self._which or not (advice := adviser.advice):
            return None, []
        offers = [*self._offers_of(advice.fixes), (_("Dismiss"), adviser.dismiss)]
        return Explanation(advice.headline, advice.detail), offers

    def _offers_of(self, offered: Iterable[Fix]) -> list[Offer]:
        attempt = partial(edits.attempt, self._session)
        return [
            (fix.title, partial(attempt, applied_to(self._which, fix.apply), fix.title))
            for fix in offered
        ]

    def _accept(self, index: int) -> None:
        self._offers[index][1]()
