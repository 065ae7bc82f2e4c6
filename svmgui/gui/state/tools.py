"""How points are edited: the tool in hand and its settings. None of it is saved."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

BRUSH_RADII = (8, 120)
"""The least and the most, in pixels."""


class Tool(Enum):
    """What the left button does on the canvas."""

    POINTER = auto()
    BRUSH = auto()
    ERASER = auto()


class Tools(QObject):
    changed = Signal()
    """What a click places or a drag does, or whether weights can be typed, has changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.in_hand, self.brush_radius = Tool.POINTER, 36
        self.placing = 0
        """The label of the class that a click places."""
        self.boxing = False
        """Whether a drag on empty space selects, as it does with Shift."""
        self.weights_wanted = False
        """Whether the table has a column of weights even while they are all 1."""

    def set_placing(self, label: int) -> None:
        if label != self.placing:
            self.placing = label
            self.changed.emit()

    def set_tool(self, tool: Tool) -> None:
        self.in_hand = tool
        self.changed.emit()

    def set_brush_radius(self, pixels: float) -> None:
        self.brush_radius = round(min(max(pixels, BRUSH_RADII[0]), BRUSH_RADII[1]))
        self.changed.emit()

    def set_boxing(self, on: bool) -> None:
        self.boxing = on
        self.changed.emit()

    def set_weights_wanted(self, on: bool) -> None:
        self.weights_wanted = on
        self.changed.emit()
