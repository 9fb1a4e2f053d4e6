"""Keeps the names on a map clear of tokens, of numbers and of each other."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import floor
from typing import NamedTuple
from unicodedata import east_asian_width


class Box(NamedTuple):
    """By its middle."""

    x: float
    y: float
    width: float
    height: float

    def shared(self, other: "Box") -> float:
        across = min((self.width + other.width) / 2 - abs(self.x - other.x), self.width, other.width)
        down = min((self.height + other.height) / 2 - abs(self.y - other.y), self.height, other.height)
        return across * down if across > 0 and down > 0 else 0

    def rows(self) -> range:
        return range(floor(self.y - self.height / 2), floor(self.y + self.height / 2) + 1)


class Taken:
    """The places where something is already drawn."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._by_row: dict[int, list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for row in box.rows():
            self._by_row[row].append(box)

    def overlap(self, box: Box) -> float:
        return sum(map(box.shared, {other for row in box.rows() for other in self._by_row[row]}))

    def is_free(self, box: Box) -> bool:
        x, _, width, _ = box
        for row in box.rows():
            for one in self._by_row[row]:
                if 2 * abs(x - one.x) < width + one.width and box.shared(one):
                    return False
        return True

    def clearest(self, boxes: Iterable[Box]) -> Box:
        """The first that is free, or else the one that is least covered."""
        tried = []
        for box in boxes:
            if not (overlap := self.overlap(box)):
                return box
            tried.append((overlap, box))
        return min(tried, key=lambda one: one[0])[1]


@lru_cache(maxsize=1024)
def text_width(text: str, size: float) -> float:
    """An estimate for bold type, since only the browser knows the font."""
    return size * sum(
        1 if east_asian_width(sign) == "W" else 0.3 if sign in " fijlrtI" else 0.72 if sign.isupper() else 0.58
        for sign in text
    )
