"""The words of a step: typed on the left, and shown on the right as the class will see them."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QLayout, QPlainTextEdit, QWidget

from svmgui.formats.lesson_steps import MAX_TEXT
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Switch, button, label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.gui.widgets.prose import prepare
from svmgui.gui.widgets.prose_view import ProseView
from svmgui.i18n import LANGUAGES, _
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.lessons import Step, Text

_SIZE = (58, 25)  # in heights of the text


class StepDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, title: str, step: Step) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._theme, self._step, self._worker = theme, step, Worker(self)
        self._first = step.text.marked_up(), step.then.marked_up()
        self._words = [dict(text.by_language) for text in self._first]
        self._codes = list(dict.fromkeys([*self._words[0], *self._words[1]])) or [""]
        self._code = step.text.code if step.text.code in self._codes else self._codes[0]
        self.text_field, self.then_field = self._fields = QPlainTextEdit(), QPlainTextEdit()
        self.preview = ProseView()
        self.languages = Switch(_("Language"), [LANGUAGES.get(c, c or "…") for c in self._codes])
        self.last_page = QComboBox()
        self.setLayout(self._arranged())
        self.resize(_SIZE[0] * theme.text, _SIZE[1] * theme.text)
        self._choose_language(self._codes.index(self._code))
        self.languages.chosen.connect(self._choose_language)
        for field in self._fields:
            field.setTabChangesFocus(True)
            field.textChanged.connect(self._take_words)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        QTimer.singleShot(0, self, self.text_field.setFocus)

    def ask(self) -> Step | None:
        accepted, step = self.exec(), self._step
        self._worker.stop()
        self.deleteLater()
        if not accepted:
            return None
        text, then = self._texts
        last_page = self.last_page.currentData() if step.pages else step.last_page
        return replace(step, text=text, then=then, last_page=last_page)

    def accept(self) -> None:
        if any(len(text) > MAX_TEXT for words in self._words for text in words.values()):
            tell(self, _("A text can have at most {limit:,} characters.").format(limit=MAX_TEXT))
        else:
            super().accept()

    def reject(self) -> None:
        question, answers = _("Discard what you have typed?"), [_("Discard"), _("Cancel")]
        is_untouched = all(
            list(filter(None, new.by_language.values()))
            == list(filter(None, old.by_language.values()))
            for new, old in zip(self._texts, self._first, strict=True)
        )
        if is_untouched or ask(self, question, answers) == 0:
            super().reject()

    def _arranged(self) -> QLayout:
        step, gap = self._step, self._theme.gap
        hint = _(
            "A blank line begins a paragraph. Write $x_i$ for a formula, and \\$ for a dollar."
        )
        self.text_field.setAccessibleName(_("Text"))
        self.then_field.setAccessibleName(remark := _("What is said once the task is done"))
        typing = column(self.text_field, label(hint, "caption", wrap=True), gap=gap // 2)
        if step.until or str(step.then):
            typing.addWidget(label(remark, "muted"))
            typing.addWidget(self.then_field)
        if len(self._codes) > 1:
            typing.insertLayout(0, row(self.languages, None, gap=0))
        shown = framed(column(self.preview, gap=0, margin=gap), "card")
        sides = row(typing, shown, gap=gap)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        ok = button(_("OK"), self.accept)
        ok.setDefault(True)
        ok.setToolTip("Ctrl+Enter")
        buttons = row(None, button(_("Cancel"), self.reject), ok, gap=gap // 2)
        if pages := step.pages:
            for page in range(pages.start, len(STEPS)):
                self.last_page.addItem(f"{page + 1}. {_(STEPS[page].title)}", page)
            self.last_page.setCurrentIndex(len(pages) - 1)
            self.last_page.setAccessibleName(name := _("The clicker steps the derivation up to"))
            buttons.insertLayout(0, row(label(name), self.last_page, gap=gap // 2))
        return column(sides, buttons, gap=gap, margin=gap)

    @property
    def _texts(self) -> list[Text]:
        return [Text(dict(words), has_markup=True) for words in self._words]

    def _choose_language(self, index: int) -> None:
        self._code = self._codes[index]
        self.languages.show_choice(index)
        for field, words in zip(self._fields, self._words, strict=True):
            field.blockSignals(True)
            field.setPlainText(words.get(self._code, ""))
            field.blockSignals(False)
        self._show_preview()

    def _take_words(self) -> None:
        for field, words in zip(self._fields, self._words, strict=True):
            typed = field.toPlainText().strip()
            if typed or self._code in words:
                words[self._code] = typed
        self._show_preview()

    def _show_preview(self) -> None:
        text, then = (Text({"": words.get(self._code, "")}, True) for words in self._words)
        self._worker.submit(
            lambda _watch: prepare(text, then),
            lambda _none: self.preview.show_texts(text, then, self._theme),
        )
