"""Shows a step's text, and the remark under it."""

import math

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from svmgui.gui.desktop.theme import LIGHT, Theme
from svmgui.gui.widgets.basic import offer_latex
from svmgui.gui.widgets.prose import append_prose, formulas_in, prose_document
from svmgui.i18n import _
from svmgui.teaching.lessons import Text
from svmgui.teaching.markup import displayed


class ProseView(QTextEdit):
    """As high as its text. Where there is no room, the type shrinks, and at last it scrolls."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(_("Text"))
        self.setAcceptDrops(False)  # so that a file can be dropped on the window here too
        self.viewport().setAutoFillBackground(False)
        self._text, self._remark, self._theme = Text({}), Text({}), LIGHT
        self._most, self._large, self._height = math.inf, False, 0
        self._shown: QTextDocument | None = None

    def text(self) -> str:
        """As it was typed."""
        return "\n\n".join(filter(None, (str(self._text), str(self._remark))))

    def show_texts(self, text: Text, remark: Text, theme: Theme) -> None:
        if (text, remark, theme) == (self._text, self._remark, self._theme):
            return
        is_same_step = text == self._text
        self._text, self._remark, self._theme = text, remark, theme
        self.setDocument(document := self._new_document())
        self._shown = document  # which the view does not own
        self._fit()
        if is_same_step:
            QTimer.singleShot(0, self, self._show_the_remark)

    def set_room(self, height: float, *, large: bool) -> None:
        """The most that it may take, and whether its type is `large` where that fits."""
        if (height, large) != (self._most, self._large):
            self._most, self._large = height, large
            self._fit()

    def turn_page(self, direction: int) -> bool:
        """Scroll down by 1 or up by −1, keeping a line in view. False if there is no more."""
        bar, line = self.verticalScrollBar(), 2 * self._theme.math_text
        before = bar.value()
        if self.isVisible():
            bar.setValue(before + direction * max(bar.pageStep() - line, line))
        return bar.value() != before

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._height, 2 * self._theme.text))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The formulas alone, since the words around them are not LaTeX."""
        if formulas := formulas_in(self._text, self._remark):
            offer_latex(self, event.globalPos(), displayed(formulas))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._fit)  # a layout at work would not hear of it

    def _fit(self) -> None:
        """A copy is measured, since the view's own document is as wide as its scroll bar allows."""
        theme, trial = self._theme, self._new_document()
        trial.setTextWidth(self.width())
        largest = theme.large_text if self._large else theme.math_text
        for size in range(largest, theme.small_text - 1, -1):
            trial.setDefaultFont(theme.font(size))
            if (height := math.ceil(trial.size().height())) <= self._most:
                break
        # A bar that came for a moment would narrow the text, and so would have to stay.
        fits, bar = height <= self._most, Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOff if fits else bar.ScrollBarAsNeeded)
        self.document().setDefaultFont(trial.defaultFont())
        self._height = int(min(height, self._most))
        self.updateGeometry()

    def _new_document(self) -> QTextDocument:
        document = prose_document(self._text, self._theme)
        append_prose(document, self._remark, self._theme.good, self._theme.gap)
        return document

    def _show_the_remark(self) -> None:
        if str(self._remark):
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
