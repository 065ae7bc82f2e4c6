"""Keeps graphics items from one drawing to the next, since making them anew is slow."""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

_Item = TypeVar("_Item")


class ItemPool:
    def __init__(self) -> None:
        self._items: dict[tuple[str, int], Any] = {}
        self._heights: dict[tuple[str, int], int] = {}
        self._uses: Counter[str] = Counter()

    def begin(self) -> None:
        self._uses.clear()

    def take(self, name: str, make: Callable[[], _Item]) -> _Item:
        """An item of this name that the drawing has not used yet, stacked above all that it has."""
        key = name, self._uses[name]
        self._uses[name] += 1
        if key not in self._items:
            self._items[key] = make()
        if (height := self._uses.total()) != self._heights.get(key):
            self._heights[key] = height
            self._items[key].setZValue(height)
        item: _Item = self._items[key]
        return item

    def items(self) -> list[tuple[str, Any, bool]]:
        """Each item, after its name and before whether the present drawing has used it."""
        return [(name, item, k < self._uses[name]) for (name, k), item in self._items.items()]
