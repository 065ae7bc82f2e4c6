"""Check my α: the question, a field for each α, for w and for b, and what KKT says of them."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QScrollArea, QWidget

from svmgui.gui.plotting.features import as_model_sees
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Paragraph, button, label, set_role
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.numerals import MINUS, listed, significant
from svmgui.scene import Answer, Scene
from svmgui.teaching import checking, guessing, homework
from svmgui.teaching.checking import Place, Question
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.formulas import feature_numbers

_MAX_COORDINATES = 3
_LEADING = QLineEdit.ActionPosition.LeadingPosition
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class AnswerForm(QWidget):
    """Each keystroke edits the scene, so that whatever is typed is saved and undone with it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, gap = session, session.theme.gap
        self._question: Question | None = None
        self._shown: tuple[Scene, frozenset[int] | None] | None = None
        self._last_typed: tuple[Place, Scene] | None = None
        self._typing = False
        self.fields: dict[Place, QLineEdit] = {}
        self._points: list[MathLabel] = []
        self.question = label(wrap=True)
        self.question.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.warning = label(role="warning", wrap=True)
        self._grids, self._multipliers = QWidget(), QFormLayout()
        self._page = column(self.question, self.warning, self._grids, None, gap=gap)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(framed(self._page))
        self.verdict = Paragraph("muted", 2)
        self._close = button(_("Close"), partial(session.view.set_answering, False))
        self._check = button(_("Check"), self.check)
        self._check.setDefault(True)
        buttons = row(None, self._close, self._check, gap=gap)
        self.setLayout(column(self._scroll, self.verdict, buttons, gap=gap - 4, margin=gap + 2))
        session.document.scene_changed.connect(self.refresh)
        session.view.pair_changed.connect(self.refresh)

    def refresh(self) -> None:
        scene, pair = self._session.scene, self._session.view.pair
        if self.isHidden() or self._typing or self._shown == (scene, pair):
            return
        self._shown = scene, pair
        self.question.setText(scene.exercise.question)
        self.question.setVisible(bool(scene.exercise.question))
        self.warning.setText(_("The points or the model have changed since the question was set."))
        self.warning.setVisible(homework.has_changed(scene))
        try:
            self._question = checking.question_of(scene, pair)
        except NotApplicable as reason:
            self._question = None
            self._say(str(reason))
        else:
            hints = [_("Type fractions such as 1/4, or at least three digits. An empty α is 0.")]
            if not self._question.problem.hard:
                hints.append(_("C stands for the cap."))
            self._say(" ".join(hints))
            self._show(self._question, scene)
        self._grids.setVisible(self._question is not None)
        self._check.setEnabled(self._question is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap_if_narrow()

    def begin(self) -> None:
        self.refresh()
        if self._question:
            next(iter(self.fields.values())).setFocus()

    def check(self) -> None:
        if not (question := self._question):
            return
        scene = self._session.scene
        if line := guessing.line_of(question, scene.exercise.answer):
            self._session.document.edit(scene.with_guess(line), _("Guess a Line"))
        mark = checking.mark(question, scene.exercise.answer)
        self._say(mark.message, "good" if mark.right else "warning")
        if mark.place:
            self.fields[mark.place].setFocus()
            self.fields[mark.place].selectAll()
            self._scroll.ensureWidgetVisible(self.fields[mark.place])

    def _say(self, text: str, role: str = "muted") -> None:
        set_role(self.verdict, role)
        self.verdict.setText(text)

    def _show(self, question: Question, scene: Scene) -> None:
        ids, problem, answer = question.ids.tolist(), question.problem, scene.exercise.answer
        alpha = dict(answer.alpha)
        texts = {("alpha", i): alpha.get(i, "") for i in ids}
        texts |= {("w", k): answer.w_at(k) for k in range(question.w_size)} | {("b", 0): answer.b}
        if list(texts) != list(self.fields):
            self._build(list(texts), feature_numbers(scene.dataset.features))
        for place, text in texts.items():
            if self.fields[place].text() != text:
                self.fields[place].setText(text)
        labels = scene.dataset.target[scene.dataset.rows_of(ids)].tolist()
        for k, (i, point) in enumerate(zip(ids, self._points, strict=True)):
            shown = problem.X[k, : _MAX_COORDINATES + 1]
            x = listed([significant(value) for value in shown], _MAX_COORDINATES, ", ")
            y = "+1" if problem.y[k] > 0 else MINUS + "1"
            point.set_markup(as_model_sees(scene, f"𝐱_{{{i}}} = ({x}),  y_{{{i}}} = {y}"))
            marker = self.fields["alpha", i].actions()[0]
            marker.setIcon(class_icon(self._session.theme, labels[k]))
        self._wrap_if_narrow()

    def _wrap_if_narrow(self) -> None:
        """Each α goes under its point if any one has no room beside it."""
        if self._points and (entry := self._multipliers.itemAt(0, QFormLayout.ItemRole.FieldRole)):
            widest = max(point.sizeHint().width() for point in self._points)
            needed = widest + entry.minimumSize().width() + 2 * self._session.theme.gap
            policy, fits = QFormLayout.RowWrapPolicy, needed <= self._scroll.width()
            self._multipliers.setRowWrapPolicy(policy.DontWrapRows if fits else policy.WrapAllRows)

    def _build(self, places: list[Place], features: list[int]) -> None:
        preferences, theme = self._session.preferences, self._session.theme
        self.fields = {place: _Field(theme.field_width * 3 // 4) for place in places}
        self._points, gap, in_a_row = [], theme.gap // 2, 2 if theme.projector else 3
        multipliers = QFormLayout(verticalSpacing=gap, horizontalSpacing=theme.gap)
        self._multipliers, names = multipliers, []
        plane = QGridLayout()
        plane.setSpacing(gap)
        for position, ((kind, k), field) in enumerate(self.fields.items()):
            field.textEdited.connect(partial(self._type, (kind, k)))
            field.returnPressed.connect(partial(self._advance, position))
            if kind == "alpha":
                self._points.append(MathLabel(preferences))
                field.setAccessibleName(_("α of point {i}").format(i=k))
                field.setPlaceholderText("0")
                field.addAction(class_icon(theme, 0), _LEADING)
                field.setMinimumWidth(theme.field_width + theme.icon)
                names.append(MathLabel(preferences, f"α_{{{k}}} ="))
                multipliers.addRow(self._points[-1], row(names[-1], field, gap=gap))
            else:
                field.setAccessibleName(f"w{features[k]}" if kind == "w" else "b")
                symbol = f"w_{{{features[k]}}}" if kind == "w" else "b"
                down, across = divmod(position - len(self._points), in_a_row)
                plane.addWidget(MathLabel(preferences, symbol + " ="), down, 2 * across)
                plane.addWidget(field, down, 2 * across + 1)
        for name in names:
            name.setFixedWidth(names[-1].sizeHint().width())  # the last has the most digits
        old, self._grids = self._grids, framed(column(multipliers, plane, gap=theme.gap))
        self._page.replaceWidget(old, self._grids)
        old.hide()
        old.deleteLater()
        chain = [*self.fields.values(), self._check, self._close]
        for before, after in pairwise(chain):
            self.setTabOrder(before, after)

    def _type(self, place: Place, text: str) -> None:
        """The keystrokes in one field make one step of undo."""
        document, question = self._session.document, self._question
        assert question
        scene = guessing.answered(document.scene, question, _typed(document.scene, place, text))
        self._typing = True
        if self._last_typed == (place, document.scene):
            document.undo_stack.undo()
        before = document.scene
        document.edit(scene, _("Type an Answer"))
        self._last_typed = None if document.scene is before else (place, document.scene)
        self._typing = False
        self.refresh()

    def _advance(self, position: int) -> None:
        fields = list(self.fields.values())
        if position + 1 < len(fields):
            fields[position + 1].setFocus(Qt.FocusReason.TabFocusReason)
            self._scroll.ensureWidgetVisible(fields[position + 1])
        else:
            self.check()


def _typed(scene: Scene, place: Place, text: str) -> Answer:
    """The scene's answer with one field changed."""
    answer, (kind, k) = scene.exercise.answer, place
    alpha, w = dict(answer.alpha), [answer.w_at(j) for j in range(checking.MAX_FEATURES)]
    if kind == "alpha":
        alpha[k] = text
    elif kind == "w":
        w[k] = text
    return Answer.of(alpha, w, text if kind == "b" else answer.b)


class _Field(QLineEdit):
    """It leaves undo and redo to the document."""

    def __init__(self, least_width: int) -> None:
        super().__init__()
        self.setMinimumWidth(least_width)

    def clearFocus(self) -> None:
        """Saving calls this so that a field takes in its text. Here the typing can go on."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)
