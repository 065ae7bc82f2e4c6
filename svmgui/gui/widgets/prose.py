"""A lesson's text, with paragraphs and typeset formulas, for the screen and for print."""

import re
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPyTextObject,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.latex import SIZE, renderer, typeset
from svmgui.teaching.lessons import Formula, Paragraph, Text

_OBJECT = "\ufffc"  # the character that stands for a formula in a document
_LINE_BREAK = "\u2028"
_FORMULA_TYPE = QTextFormat.ObjectTypes.UserObject.value
_SVG = QTextFormat.Property.UserProperty.value
_MAX_LATEX = 1000  # characters, which take about a second to typeset
_OPERATOR = re.compile(r"\\(?:sum|prod)(?=\s*[_^])")
_MAX_HEIGHT = 40 * SIZE
# The font of formulas has no Chinese, so such words are taken out and set as text.
_CHINESE = "[\u2e80-\u9fff\uff00-\uffef]"
_CHINESE_WORDS = re.compile(rf"\\text\{{([^{{}}]*{_CHINESE}[^{{}}]*)\}}|({_CHINESE}+)")


def prose_document(text: Text, theme: Theme) -> QTextDocument:
    """In the present language. A formula that is wider than the document's text shrinks to fit."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(theme.font())
    document.documentLayout().registerHandler(_FORMULA_TYPE, _FormulaObject(document))
    append_prose(document, text, theme.ink, theme.gap)
    return document


def append_prose(document: QTextDocument, text: Text, colour: str, gap: int) -> None:
    """Add paragraphs to a `prose_document`."""
    cursor, style = QTextCursor(document), QTextCharFormat()
    cursor.movePosition(QTextCursor.MoveOperation.End)
    style.setForeground(QColor(colour))
    cursor.beginEditBlock()  # or each piece would lay the whole paragraph out again
    for pieces in (block for paragraph in text.paragraphs() for block in _blocks(paragraph)):
        block = QTextBlockFormat()
        if isinstance(pieces[0], Formula) and pieces[0].displayed:
            block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        if document.isEmpty():
            cursor.setBlockFormat(block)
        else:
            block.setTopMargin(0.6 * gap)
            cursor.insertBlock(block, style)
        for piece in pieces:
            if isinstance(piece, Formula):
                _insert_formula(cursor, piece, style)
            else:
                cursor.insertText(piece.replace("\n", _LINE_BREAK), style)
    cursor.endEditBlock()


def prepare(*texts: Text) -> None:
    """Typeset their formulas ahead of need. This may be called on any thread."""
    for formula in _formulas(texts):
        _typeset(formula)


def formulas_in(*texts: Text) -> list[str]:
    """In LaTeX, each only once."""
    return list(dict.fromkeys(formula.latex.strip() for formula in _formulas(texts)))


def _formulas(texts: Iterable[Text]) -> list[Formula]:
    paragraphs = (paragraph for text in texts for paragraph in text.paragraphs())
    return [piece for paragraph in paragraphs for piece in paragraph if isinstance(piece, Formula)]


def _blocks(paragraph: Paragraph) -> list[Paragraph]:
    """A displayed formula is a block of its own."""
    blocks: list[Paragraph] = [[]]
    for piece in paragraph:
        if isinstance(piece, Formula) and piece.displayed:
            blocks += [[piece], []]
        else:
            blocks[-1].append(piece)
    for block in filter(None, blocks):
        if isinstance(first := block[0], str):
            block[0] = first.lstrip()
        if isinstance(last := block[-1], str):
            block[-1] = last.rstrip()
    return [block for block in blocks if any(block)]


def _insert_formula(cursor: QTextCursor, formula: Formula, style: QTextCharFormat) -> None:
    for words, svg in _typeset(formula):
        if svg:
            picture = QTextCharFormat(style)
            picture.setObjectType(_FORMULA_TYPE)
            picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
            picture.setProperty(_SVG, svg)
            cursor.insertText(_OBJECT, picture)
        else:
            cursor.insertText(words.replace("\n", _LINE_BREAK), style)


@lru_cache(maxsize=1024)
def _typeset(formula: Formula) -> list[tuple[str, str]]:
    """Its parts, each either words or SVG. What cannot be typeset is given as it was typed."""
    as_typed = [(formula.as_typed, "")]
    if len(formula.latex) > _MAX_LATEX or not formula.latex.strip():
        return as_typed
    parts = []
    # Splitting gives LaTeX, then the pattern's two groups of words, and so on.
    for k, part in enumerate(_CHINESE_WORDS.split(formula.latex)):
        if k % 3 and part:
            parts.append((part, ""))
        elif part and part.strip():
            if (svg := _svg(part if formula.displayed else _inline(part))) is None:
                return as_typed
            parts.append(("", svg))
    return parts


def _inline(latex: str) -> str:
    """With small fractions, and with limits beside their operator, to keep the line low."""
    return r"\textstyle " + _OPERATOR.sub(r"{\g<0>}", latex)


def _svg(latex: str) -> str | None:
    if latex.count("{") - latex.count(r"\{") != latex.count("}") - latex.count(r"\}"):
        return None
    try:
        svg = typeset(latex)
    except Exception:  # the typesetter and its parsers have no common kind of error
        return None
    height = re.search(r' height="([0-9.]+)"', svg)
    return svg if height and float(height[1]) <= _MAX_HEIGHT else None


class _FormulaObject(QPyTextObject):
    """Draws formulas as outlines, on the baseline of the text around them."""

    def intrinsicSize(
        self, document: QTextDocument, _position: int, style: QTextFormat, /
    ) -> QSizeF:
        box = _box(document, style)
        middle = -QFontMetricsF(document.defaultFont()).xHeight() / 4  # as Qt makes room about it
        return QSizeF(box.width(), 2 * max(middle - box.top(), box.bottom() - middle))

    def drawObject(
        self,
        painter: QPainter,
        place: QRectF | QRect,
        document: QTextDocument,
        position: int,
        style: QTextFormat,
        /,
    ) -> None:
        """Qt centres the `place` in its line."""
        block = document.findBlock(position)
        line = block.layout().lineForTextPosition(position - block.position())
        baseline = place.center().y() + (line.ascent() - line.descent()) / 2
        _renderer(style).render(painter, _box(document, style).translated(place.left(), baseline))


def _renderer(style: QTextFormat) -> QSvgRenderer:
    return renderer(style.stringProperty(_SVG), style.foreground().color().name())


def _box(document: QTextDocument, style: QTextFormat) -> QRectF:
    """A formula's box, from x = 0 and with its baseline at y = 0."""
    box = _renderer(style).viewBoxF()
    scale = document.defaultFont().pixelSize() / SIZE
    if document.textWidth() > 0:
        scale = min(scale, document.textWidth() / max(box.width(), 1))
    return QRectF(QPointF(0, scale * box.top()), box.size() * scale)
