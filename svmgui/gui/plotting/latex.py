"""General formulas, typeset from LaTeX. It takes some 20 ms each, so numbers use `text`."""

import re
import threading
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtSvg import QSvgRenderer

SIZE = 18
_INK = "#010203"  # stands for the theme's colour
_LOCK = threading.Lock()  # ziamath keeps its font's caches in globals
_PIECES = re.compile(r"\\text\{([^}]*)\}|(?<=,)\s*\\qquad")
_SPACES = re.compile(r"^(\s|\\quad|\\;)+|(\s|\\quad|\\;)+$")


class Typeset(NamedTuple):
    """A piece of a formula: symbols, after any words that introduce them."""

    words: str
    svg: str


def in_pieces(latex: str) -> list[Typeset]:
    """The formula, cut wherever it may be wrapped.

    Its words are left for Qt to draw, since ziamath's font has no Chinese.
    """
    parts = ["", *_PIECES.split(latex)]
    pieces = zip(parts[::2], (_SPACES.sub("", part) for part in parts[1::2]), strict=True)
    return [Typeset(words or "", typeset(symbols)) for words, symbols in pieces if symbols]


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
    # Qt 6.12's PDF writer strokes an SVG's outlines even where they have no stroke.
    svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)
    return QSvgRenderer(svg.replace(_INK, colour).encode())
