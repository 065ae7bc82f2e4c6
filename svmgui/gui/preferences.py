"""What is remembered from one run to the next."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication

from svmgui.gui.theme import DARK, LIGHT, THEMES, Theme

_MAX_RECENT = 8


class Preferences(QObject):
    changed = Signal()

    def __init__(self, folder: Path) -> None:
        """`folder` holds the settings file and the autosaved scenes."""
        super().__init__()
        self.recovery_folder = folder / "recovery"
        self._settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme = THEMES.get(str(self._settings.value("theme")), DARK if dark else LIGHT)
        self.snap = bool(self._settings.value("snap", False, bool))

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._store("theme", theme.name)

    def set_snap(self, snap: bool) -> None:
        self.snap = snap
        self._store("snap", snap)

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
