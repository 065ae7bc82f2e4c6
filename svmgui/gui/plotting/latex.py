"""General formulas, typeset from LaTeX. It takes some 20 ms each, so numbers use `text`."""

import threading
from functools import cache, lru_cache

from PySide6.QtSvg import QSvgRenderer

SIZE = 18
_INK = "#010203"  # stands for the theme's colour
_LOCK = threading.Lock()  # ziamath keeps its font's caches in globals


@cache
def typeset(latex: str) -> str:
    """The formula as SVG. This may be called on any thread."""
    # Importing takes a quarter of a second, which only the Derivation tab should cost.
    from ziamath.config import config
    from ziamath.zmath import Latex

    with _LOCK:
        config.svg2 = False  # Qt cannot draw SVG 2's symbols
        return Latex(latex, size=SIZE, color=_INK).svg()


@lru_cache(maxsize=64)
def renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(svg.replace(_INK, colour).encode())
