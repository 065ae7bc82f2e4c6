"""Every colour and size in the app."""

import sys
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import Template
from typing import Any

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette

from svmgui.locations import RESOURCES

SANS = "Source Sans 3"
SERIF = "STIXGeneral"
SPARE_CHINESE, SPARE_SUBSCRIPTS = "svmgui Chinese", "svmgui Subscripts"
_CHINESE = {"win32": "Microsoft YaHei", "darwin": "PingFang SC"}.get(
    sys.platform, "Noto Sans CJK SC"
)
_FALLBACKS = (SERIF, SPARE_SUBSCRIPTS, _CHINESE, SPARE_CHINESE)


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    well: str  # tracks, highlighted rows and notes
    raised: str  # buttons, and the chosen segment of a switch
    border: str
    ink: str
    muted: str
    faint: str  # what cannot be used just now
    ghost: str  # a pinned boundary
    accent: str
    good: str
    warning: str
    heat: str  # large values and maxima, which belong to no class
    cold: str  # negative values
    classes: tuple[str, ...]
    """Blue and orange first, which every kind of colour blindness tells apart."""
    shading: float  # the strength of a class's colour far from the boundary

    projector: bool = False

    # Sizes, in pixels
    small_text: int = 13
    text: int = 15
    large_text: int = 21
    line: int = 20  # the height of a line of text on a button
    math_text: int = 17
    formula_text: int = 20
    gap: int = 10
    radius: int = 8
    row_height: int = 26
    bar_width: int = 40
    field_width: int = 68
    panel_width: int = 550
    least_panel_width: int = 360
    small_window: int = 1150  # a narrower one has no room for every control
    icon: int = 16
    marker: float = 7.0  # radius, while there are few points
    smallest_marker: float = 1.8
    ring: float = 15.0  # how far the ring of the largest α stands off its marker
    boundary_line: float = 2.8
    margin_line: float = 1.8
    thin_line: float = 1.3
    dash: float = 8.0
    reach: float = 11.0  # how near the pointer must be to pick a point
    window_size: tuple[int, int] = (1440, 860)
    figure_size: tuple[int, int] = (800, 640)
    diagram_size: tuple[int, int] = (620, 440)  # beyond which a diagram is magnified
    preview_size: tuple[int, int] = (480, 420)

    def legible(self, colour: str) -> str:
        """A class's colour moved towards the ink, far enough for text."""
        return mixed(colour, self.ink, 0.4).name() if colour in self.classes else colour

    def font(self, size: int | None = None, *, bold: bool = False) -> QFont:
        return font(SANS, size or self.text, bold, False)


LIGHT = Theme(
    window="#f4f5f7",
    card="#ffffff",
    well="#ebeef2",
    raised="#ffffff",
    border="#d9dee5",
    ink="#1a2230",
    muted="#5b6678",
    faint="#9aa3b1",
    ghost="#b9c0cb",
    accent="#1765c4",
    good="#0e7049",
    warning="#b42318",
    heat="#5b2fa8",
    cold="#0b7a75",
    classes=(
        *("#1c6dd0", "#e07b14", "#009e73", "#b8479a", "#4b5563"),
        *("#3fb0e0", "#b39b00", "#c8321e", "#6d4bd1", "#8a5a2b"),
    ),
    shading=0.21,
)
DARK = replace(
    LIGHT,
    window="#11151c",
    card="#1a202a",
    well="#262e3b",
    raised="#364052",
    border="#343e4e",
    ink="#eef2f7",
    muted="#a3afc0",
    faint="#687487",
    ghost="#566175",
    accent="#5aa5ff",
    good="#4fd29a",
    warning="#ff8f85",
    heat="#c4a5ff",
    cold="#5fd6cd",
    classes=(
        *("#5aa5ff", "#ffa23e", "#2fd0a0", "#ee82d0", "#c3cad6"),
        *("#8fe3ff", "#e8d84a", "#ff6b57", "#a88cff", "#c99763"),
    ),
    shading=0.24,
)
_PROJECTOR_SIZE = (900, 590)  # the screen on which a talk's controls just fit, at usual sizes


def themed(dark: bool, screen: QSize | None) -> Theme:
    """For a desk or, given its screen, for a projector: larger, bolder and starker."""
    theme = DARK if dark else LIGHT
    if screen is None:
        return theme
    stark = {
        "ink": "#ffffff",
        "muted": "#d5dce6",
        "border": "#66738a",
        "card": "#0b0e13",
        "window": "#000000",
    }
    if not dark:
        stark = {"ink": "#000000", "muted": "#303846", "border": "#98a2b3"}
    bold = {"marker": 8.0, "boundary_line": 4.0, "margin_line": 2.8, "thin_line": 1.8, "dash": 10.0}
    sizes = {k: v for k, v in vars(theme).items() if type(v) in (int, float) and k != "shading"}
    sizes |= bold | {"small_text": 14, "panel_width": 500, "least_panel_width": 295}
    del sizes["small_window"]
    scale = min(screen.width() / _PROJECTOR_SIZE[0], screen.height() / _PROJECTOR_SIZE[1])
    scaled = {k: round(v * scale) if isinstance(v, int) else v * scale for k, v in sizes.items()}
    changes: dict[str, Any] = {**stark, **scaled}
    width, height = (round(side * scale) for side in theme.diagram_size)
    return replace(theme, projector=True, diagram_size=(width, height), **changes)


@cache
def font(family: str, size: int, bold: bool, italic: bool) -> QFont:
    _load_fonts()
    result = QFont([family, *_FALLBACKS])
    result.setPixelSize(size)
    result.setBold(bold)
    result.setItalic(italic)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@lru_cache(maxsize=512)
def mixed(paper: str, ink: str, share: float) -> QColor:
    under, over = (np.array(QColor(colour).getRgb()) for colour in (paper, ink))
    return QColor(*np.rint(under + share * (over - under)).astype(int).tolist())


def style_sheet(theme: Theme) -> str:
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    return template.substitute(vars(theme), icons=(RESOURCES / "icons").as_posix())


def palette(theme: Theme) -> QPalette:
    """For what the style sheet does not reach."""
    result = QPalette(QColor(theme.raised), QColor(theme.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    return result


@cache
def _load_fonts() -> None:
    for path in sorted((RESOURCES / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
