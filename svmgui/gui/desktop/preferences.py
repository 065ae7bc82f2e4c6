"""What is remembered from one run to the next."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication

from svmgui.gui.desktop.theme import themed
from svmgui.i18n import LANGUAGES

_MAX_RECENT = 8


class Preferences(QObject):
    changed = Signal()

    def __init__(self, folder: Path, language: str | None = None) -> None:
        """`folder` holds the settings file and the autosaved scenes. `language` is for this run."""
        super().__init__()
        self.recovery_folder = folder / "recovery"
        self._settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(self._settings.value("dark", system_is_dark, bool))
        self.theme = themed(self.dark, None)
        self._screen: QSize | None = None
        wishes = (language, self._settings.value("language"), QLocale.system().uiLanguages()[0][:2])
        self.language = next((str(code) for code in wishes if code in tuple(LANGUAGES)), "en")
        self.snap = bool(self._settings.value("snap", False, bool))
        self.has_had_lesson = bool(self._settings.value("lesson", False, bool))

    def set_dark(self, dark: bool) -> None:
        self.dark, self.theme = dark, themed(dark, self._screen)
        self._store("dark", dark)

    def set_projector(self, screen: QSize | None) -> None:
        """Everything is sized for a screen of this size. This is not remembered."""
        self._screen, self.theme = screen, themed(self.dark, screen)
        self.changed.emit()

    def set_language(self, code: str) -> None:
        self.language = code
        self._store("language", code)

    def set_snap(self, snap: bool) -> None:
        self.snap = snap
        self._store("snap", snap)

    def note_lesson(self) -> None:
        if not self.has_had_lesson:
            self.has_had_lesson = True
            self._settings.setValue("lesson", True)

    @property
    def recent_files(self) -> list[Path]:
        """Newest first."""
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def note_file(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files])
        self._settings.setValue("recent", "\n".join(map(str, list(paths)[:_MAX_RECENT])))

    def layout(self, key: str) -> QByteArray:
        stored = self._settings.value(f"layout/{key}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def set_layout(self, key: str, state: QByteArray) -> None:
        self._settings.setValue(f"layout/{key}", state)
        self._settings.sync()

    def _store(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self.changed.emit()
