"""Keeps the whole application in the preferred theme and language."""

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QPointF, Qt, QTranslator
from PySide6.QtGui import QColor, QCursor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication

from svmgui import i18n
from svmgui.gui.desktop import theme
from svmgui.gui.desktop.preferences import Preferences
from svmgui.locations import RESOURCES

_LOCALES = {"zh": "zh_CN"}
_ARROW = ((0, 0), (0, 1), (0.27, 0.76), (0.45, 1.14), (0.6, 1.07), (0.43, 0.7), (0.76, 0.7))


class Appearance(QObject):
    """Make this before any window, so that it hears of a change before they do."""

    def __init__(self, app: QApplication, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._app, self._preferences = app, preferences
        self._translators = QTranslator(self), QTranslator(self)
        self._language = ""
        if not app.styleSheet():
            app.setStyle("Fusion")
        preferences.changed.connect(self._apply)
        self._apply()

    def _apply(self) -> None:
        app, preferences = self._app, self._preferences
        if preferences.language != self._language:
            self._language = preferences.language
            i18n.set_language(self._language)
            self._translate_qt()
        if (sheet := theme.style_sheet(preferences.theme)) != app.styleSheet():
            app.setFont(preferences.theme.font())
            app.setPalette(theme.palette(preferences.theme))
            app.setStyleSheet(sheet)
            # The first sheet brings back the system's own fonts for menus, messages and tooltips.
            app.setFont(preferences.theme.font())
            app.restoreOverrideCursor()
            if preferences.theme.projector:
                app.setOverrideCursor(_large_pointer(preferences.theme))

    def _translate_qt(self) -> None:
        """Qt's own catalogue has gaps, which ours fills. The last one installed is asked first."""
        locale = _LOCALES.get(self._language)
        QLocale.setDefault(QLocale(locale) if locale else QLocale.system())  # for types of files
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        paths = f"{folder}/qtbase_{locale}", RESOURCES / "translations" / f"qt-{self._language}"
        for translator, path in zip(self._translators, paths, strict=True):
            self._app.removeTranslator(translator)
            if locale and translator.load(f"{path}.qm"):
                self._app.installTranslator(translator)


def _large_pointer(look: theme.Theme) -> QCursor:
    size, rim = 2 * look.text, 3
    pixmap = QPixmap(size, round(1.2 * size) + 2 * rim)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(look.card), 2))
        painter.setBrush(QColor(look.warning))
        painter.drawPolygon([QPointF(rim + size * x, rim + size * y) for x, y in _ARROW])
    return QCursor(pixmap, rim, rim)
