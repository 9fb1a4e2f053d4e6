"""What some segments hide from a point. A rough test settles most places, and an exact one the rest."""

import math
from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.walls import Segment

_SECTORS: Final = 512
_SLACK: Final = 0.02  # in sectors and in cell widths: more than any rounding, or a line's sideways shift
_CLOSE: Final = 0.1  # from nearer than this, that shift may turn a line by more than the slack
_FIRST_RING: Final = 3.0
_NONE: Final[list[Segment]] = []


@final
class Horizon:
    """For each sector around a point, a distance beyond which all is hidden, and the segments that may hide more."""

    def __init__(self, segments: list[Segment], x: float, y: float) -> None:
        self._x: Final = x
        self._y: Final = y
        self._depths: Final = [math.inf] * _SECTORS
        self._within: Final = [_NONE] * _SECTORS
        self.reach = math.inf  # all is hidden beyond this
        # Near segments hide the most, and come first so that those behind them can be passed over.
        ring = _FIRST_RING
        while segments:
            segments = self._add_within(segments, ring)
            self.reach = max(self._depths)
            ring *= 2.0

    def blocks(self, x: float, y: float, shift: float) -> bool:
        """Whether a segment crosses the line to another point, once that line is moved sideways by `shift`."""
        sector, length = self._sector(x, y), self._distance(x, y)
        if length > self._depths[sector]:
            return True
        across, down = x - self._x, y - self._y
        start_x, start_y = self._x + shift * down / length, self._y - shift * across / length
        for one in self._within[sector]:  # noqa: SIM110
            if one.is_crossed_by(start_x, start_y, across, down):
                return True
        return False

    def hides(self, one: Segment) -> bool:
        """Whether all of a segment is surely hidden."""
        nearest = one.distance_to(self._x, self._y)
        if nearest <= _CLOSE:
            return False
        first, last = self._span(one)
        for turned in range(i64(first - _SLACK + _SECTORS), i64(last + _SLACK + _SECTORS) + 1):
            if nearest - _SLACK < self._depths[turned % _SECTORS]:
                return False
        return True

    def _add_within(self, segments: list[Segment], ring: float) -> list[Segment]:
        """Add those that come this near, and return the others that may matter."""
        farther = []
        for one in segments:
            nearest = one.distance_to(self._x, self._y)
            if nearest <= ring:
                self._add(one, nearest)
            elif nearest - _SLACK < self.reach:
                farther.append(one)
        return farther

    def _add(self, one: Segment, nearest: float) -> None:
        if nearest <= _CLOSE:
            self._file(one, nearest, 0, _SECTORS)
            return
        first, last = self._span(one)
        self._file(one, nearest, i64(first - _SLACK + _SECTORS), i64(last + _SLACK + _SECTORS) + 1)
        depth = max(self._distance(one.x, one.y), self._distance(one.end_x, one.end_y)) + _SLACK
        for sector in range(i64(first + _SLACK) + 1, i64(last - _SLACK)):
            if depth < self._depths[sector % _SECTORS]:
                self._depths[sector % _SECTORS] = depth

    def _file(self, one: Segment, nearest: float, first: i64, end: i64) -> None:
        for turned in range(first, end):
            sector = turned % _SECTORS
            if nearest - _SLACK < self._depths[sector]:
                if self._within[sector] is _NONE:
                    self._within[sector] = [one]
                else:
                    self._within[sector].append(one)

    def _span(self, one: Segment) -> tuple[float, float]:
        """The directions in which a segment begins and ends, the second being the greater."""
        first, last = _direction(one.x - self._x, one.y - self._y), _direction(one.end_x - self._x, one.end_y - self._y)
        if last < first:
            first, last = last, first
        if last - first > _SECTORS / 2.0:
            return last, first + _SECTORS
        return first, last

    def _sector(self, x: float, y: float) -> i64:
        return i64(_direction(x - self._x, y - self._y)) % _SECTORS

    def _distance(self, x: float, y: float) -> float:
        return math.sqrt((x - self._x) * (x - self._x) + (y - self._y) * (y - self._y))


def _direction(across: float, down: float) -> float:
    """In sectors. It grows with the angle, though not evenly, and opposite directions are half a turn apart."""
    quarters = down / (abs(across) + abs(down) + 1e-300)
    if across < 0.0:
        quarters = 2.0 - quarters
    return (quarters + 1.0) * (_SECTORS / 4.0)
