"""Thin walls and doors, filed under the cells that they touch."""

import math
from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.layout import OFF_MAP, Layout

NO_DOOR: Final = -1
_MARGIN: Final = 0.01  # a segment is filed under every cell that it comes this close to
_THROUGH_CENTRE: Final = 1e-4
# Where a segment runs through a cell's centre, lines start this far from it, so that the cell lies on one side.
_ASIDE_X: Final = 0.002
_ASIDE_Y: Final = 0.0013

_NONE: Final[list["Segment"]] = []


@final
class Segment:
    def __init__(self, x: float, y: float, end_x: float, end_y: float, door: i64 = NO_DOOR) -> None:
        self.x: Final = x
        self.y: Final = y
        self.end_x: Final = end_x
        self.end_y: Final = end_y
        self.door: Final = door  # its number among the thin doors

    def is_crossed_by(self, x: float, y: float, across: float, down: float) -> bool:
        """Whether the line from a point to that point plus an offset crosses it."""
        start = across * (self.y - y) - down * (self.x - x)
        end = across * (self.end_y - y) - down * (self.end_x - x)
        if (start > 0.0) == (end > 0.0):
            return False
        wide, high = self.end_x - self.x, self.end_y - self.y
        before = wide * (y - self.y) - high * (x - self.x)
        return (before > 0.0) != (before + wide * down - high * across > 0.0)

    def distance_to(self, x: float, y: float) -> float:
        wide, high = self.end_x - self.x, self.end_y - self.y
        share = ((x - self.x) * wide + (y - self.y) * high) / max(wide * wide + high * high, 1e-18)
        share = min(max(share, 0.0), 1.0)
        across, down = self.x + share * wide - x, self.y + share * high - y
        return math.sqrt(across * across + down * down)  # unlike hypot, it is compiled to plain C


@final
class Walls:
    def __init__(self, layout: Layout, segments: list[Segment]) -> None:
        self.layout: Final = layout
        self.segments: Final = segments
        self.doors: Final = [segment for segment in segments if segment.door != NO_DOOR]
        self._filed: Final = [_NONE] * int((layout.columns + 2) * (layout.rows + 2))
        self._aside: Final = [False] * int(layout.count)
        for segment in segments:
            self._file(segment)

    def touching(self, place: i64) -> list[Segment]:
        """The segments near the cell with this padded number."""
        return self._filed[place]

    def eye_x(self, cell: i64) -> float:
        return self.layout.x(cell) + (_ASIDE_X if self._aside[cell] else 0.0)

    def eye_y(self, cell: i64) -> float:
        return self.layout.y(cell) + (_ASIDE_Y if self._aside[cell] else 0.0)

    def _file(self, segment: Segment) -> None:
        layout = self.layout
        wide, high = segment.end_x - segment.x, segment.end_y - segment.y
        first, last = _inside(segment.x, wide, float(layout.columns) + 1.0, 0.0, 1.0)
        first, last = _inside(segment.y, high, layout.centre_y(layout.rows), first, last)
        length = math.hypot(wide, high)
        if first >= last or length == 0.0:
            return
        step_x, step_y = _MARGIN * wide / length, _MARGIN * high / length
        x, y = segment.x + first * wide - step_x, segment.y + first * high - step_y
        across, down = (last - first) * wide + 2.0 * step_x, (last - first) * high + 2.0 * step_y
        left, right = (
            layout.crossed(x + step_y, y - step_x, across, down),
            layout.crossed(x - step_y, y + step_x, across, down),
        )
        for place in {*left, *right} - {OFF_MAP}:
            if self._filed[place] is _NONE:
                self._filed[place] = []
            self._filed[place].append(segment)
            cell = layout.unpadded(place)
            if cell != OFF_MAP and segment.distance_to(layout.x(cell), layout.y(cell)) < _THROUGH_CENTRE:
                self._aside[cell] = True


def _inside(start: float, change: float, most: float, first: float, last: float) -> tuple[float, float]:
    """Narrow a stretch of a segment to where one of its coordinates lies between -0.5 and `most`."""
    if change == 0.0:
        return (first, last) if -0.5 <= start <= most else (1.0, 0.0)
    enters, leaves = (-0.5 - start) / change, (most - start) / change
    return max(first, min(enters, leaves)), min(last, max(enters, leaves))
