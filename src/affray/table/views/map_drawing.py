"""Draws a map in characters, for the terminal and for a page. It shows only the fighters of its view."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from affray.engine.map.grid import Grid
from affray.engine.map.layout import OFF_MAP, column_name
from affray.game_api.compass import COMPASS
from affray.game_api.map_view import MapView, Token, team_colour
from affray.i18n import Joined, Label, ProperName, msg, translate


class Ink(NamedTuple):
    """Some characters, and what they show. Each front has its own colour for each kind."""

    text: str
    kind: str = ""


class Window(NamedTuple):
    columns: range
    rows: range


Line = list[Ink]

_MARGIN = 4  # the row's number
_AROUND = 3  # cells that a cropped map shows around the fighters
_ZONE_LETTERS = re.sub("[ox]", "", string.ascii_lowercase) + string.ascii_uppercase  # o and x are grounds
_ARROWS: dict[str, str] = dict(zip(COMPASS, "↑↗→↘↓↙←↖", strict=True))
_PLAIN_ARROWS: dict[str, str] = dict(zip(COMPASS, "^ > v < ", strict=True))
_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"  # by the walls that meet: 1 up, 2 right, 4 down, 8 left
_PLAIN = str.maketrans("│─╱╲└┌├┘┴┐┤┬┼", "|-/\\||||||||-")
_CLOSED, _OPEN = Ink("+", "door"), Ink(":", "door")


class Drawing:
    """`names` are all that the reader knows, so that a fighter keeps its mark as others come into sight."""

    def __init__(self, grid: Grid, view: MapView, names: Sequence[str], acting: str = "", plain: bool = False) -> None:
        self.grid, self.layout, self.view, self.acting, self.plain = grid, grid.layout, view, acting, plain
        self.marks = fighter_marks(names)
        self.has_edges = bool(grid.walls.segments)
        self.has_facing = True  # false in a game whose rules do not ask for it
        self.pitch = 4  # characters to a cell
        self._zones = {
            self.layout.named(cell): letter
            for zone, letter in zip(view.zones, _ZONE_LETTERS, strict=False)
            for cell in zone.cells
        }

    # Which part is drawn.

    def fit(self, width: int) -> int:
        """The number of columns that fit. Squares close up if that saves room and no thin wall needs the gap."""
        is_tight = _MARGIN + 4 * self.layout.columns > width
        self.pitch = 3 if is_tight and not (self.has_edges or self.layout.hexes) else 4
        return max((width - _MARGIN - 2 * self.layout.hexes) // self.pitch, 1)

    def strips(self, width: int) -> list[Window]:
        """The whole map, in as many parts as this width needs."""
        columns = self.layout.columns
        each = -(-columns // -(-columns // self.fit(width)))
        return [Window(range(at, min(at + each, columns)), range(self.layout.rows)) for at in range(0, columns, each)]

    def around_fighters(self, width: int, height: int) -> Window:
        """The whole map if it fits. Otherwise the part with the fighters, or with whoever acts."""
        layout, tokens = self.layout, self.view.fighters
        tokens = [one for one in tokens if one.status == "standing"] or tokens
        cells = [layout.named(cell) for one in tokens for cell in one.covers] or [0]
        centre = next((layout.named(one.cell) for one in tokens if one.name == self.acting), cells[0])
        most_rows = height // 2 if self.has_edges else height
        return Window(
            _stretch([*map(layout.column, cells)], layout.column(centre), layout.columns, self.fit(width)),
            _stretch([*map(layout.row, cells)], layout.row(centre), layout.rows, most_rows),
        )

    def cropped(self, window: Window) -> str:
        """Which cells are shown, as a message. It is empty for the whole map."""
        layout = self.layout
        if len(window.columns) * len(window.rows) == layout.count:
            return ""
        first, last = (layout.name(layout.cell_at(window.columns[end], window.rows[end])) for end in (0, -1))
        return msg("{part} of A1:{last}", part=f"{first}:{last}", last=layout.name(layout.count - 1))

    # The picture.

    def lines(self, window: Window, over: Mapping[int, Ink] | None = None) -> list[Line]:
        """`over` has three characters for some cells, which replace their ground. The fighters are then left out."""
        layout, spots = self.layout, over or self._fighter_spots()
        canvas: dict[tuple[int, int], Ink] = {}
        for place, row in enumerate(window.rows):
            y = place * (1 + self.has_edges)
            _write(canvas, 0, y, Ink(f"{row + 1:>3}", "label"))
            for column in window.columns:
                cell, x = layout.cell_at(column, row), self._x(window, column, row)
                _write(canvas, x, y, spots.get(cell) or self._ground(cell))
                if self.pitch == 4 and column < window.columns[-1] and self._is_wall(cell) and self._is_wall(cell + 1):
                    _write(canvas, x + 3, y, Ink("#", "wall"))
                if self.has_edges:
                    self._draw_edges(canvas, cell, x, y, row < window.rows[-1])
        if self.has_edges and not layout.hexes:
            _join_walls(canvas, window, layout.columns)
        _write_all(canvas, -1, self._letters(window, 0))
        last = max(y for _, y in canvas)
        if layout.hexes:
            _write_all(canvas, last + 1, self._letters(window, 1))
        rows = groupby(sorted(canvas, key=lambda at: (at[1], at[0])), lambda at: at[1])
        drawn = {y: self._line(canvas, list(places)) for y, places in rows}
        return [drawn.get(y, []) for y in range(-1, max(drawn) + 1)]

    def _x(self, window: Window, column: int, row: int) -> int:
        return _MARGIN + (column - window.columns.start) * self.pitch + 2 * (self.layout.hexes and row % 2)

    def _letters(self, window: Window, row: int) -> Iterator[tuple[int, Ink]]:
        return ((self._x(window, at, row) + (at < 26), Ink(column_name(at), "label")) for at in window.columns)

    def _line(self, canvas: Mapping[tuple[int, int], Ink], places: list[tuple[int, int]]) -> Line:
        end, y = places[-1]
        inks = [canvas.get((x, y), Ink(" ")) for x in range(end + 1)]
        line = [Ink("".join(ink.text for ink in run), kind) for kind, run in groupby(inks, lambda ink: ink.kind)]
        return [self._typed(ink) for ink in line]

    def _typed(self, ink: Ink) -> Ink:
        return ink._replace(text=ink.text.translate(_PLAIN)) if self.plain and ink.kind == "wall" else ink

    def _mark(self, cell: int) -> str:
        """From the view, since the grid has ground that is hidden from the players."""
        return self.view.ground[self.layout.row(cell)][self.layout.column(cell)]

    def _is_wall(self, cell: int) -> bool:
        return self._mark(cell) == "#"

    def _ground(self, cell: int) -> Ink:
        mark = self._mark(cell)
        if mark == "#":
            return Ink("#" * 3, "wall")
        if mark == "." and cell in self._zones:
            return Ink(f" {self._zones[cell]} ", "open")
        return Ink(f" {_narrow(mark)}{self._zones.get(cell, ' ')}", self._kind(mark))

    def _kind(self, mark: str) -> str:
        kinds = {".": "open", "~": "difficult", "o": "cover", "*": "smoke", "x": "pit", "#": "wall"}
        return "door" if mark in "+/" else kinds.get(mark, "special")

    def _fighter_spots(self) -> dict[int, Ink]:
        spots: dict[int, Ink] = {}
        standing = Counter(cell for one in self.view.fighters if one.status == "standing" for cell in one.covers)
        arrows = _PLAIN_ARROWS if self.plain else _ARROWS
        for one in sorted(self.view.fighters, key=lambda one: (one.status == "standing", one.name == self.acting)):
            for cell in one.covers:
                sign = (
                    "&" if standing[cell] > 1 else arrows[one.facing] if cell == one.cell and self.has_facing else " "
                )
                sign = sign if one.status == "standing" else "_"
                spots[self.layout.named(cell)] = Ink(f"{self.marks[one.name]:>2}{sign}", self._team(one))
        return spots

    def _team(self, one: Token) -> str:
        if one.status != "standing":
            return "fallen"
        return f"team-{team_colour(one.team)}" + (" acting" if one.name == self.acting else "")

    def _draw_edges(self, canvas: dict[tuple[int, int], Ink], cell: int, x: int, y: int, has_row_below: bool) -> None:
        edges = [("east", 3, 0, "│")]
        if has_row_below:
            hex_edges = [("south-west", 0, 1, "╲"), ("south-east", 2, 1, "╱")]
            edges += hex_edges if self.layout.hexes else [("south", 0, 1, "───")]
        for direction, right, down, wall in edges:
            doors = _edge(self.grid, cell, self.layout.directions.index(direction))
            if doors is None:
                _write(canvas, x + right, y + down, Ink(wall, "wall"))
            elif doors:
                door = _CLOSED if self.grid.closed_among(doors) else _OPEN
                _write(canvas, x + right, y + down, Ink(door.text * len(wall), door.kind))

    # The key.

    def fighter_key(self) -> list[tuple[Ink, str]]:
        return [(Ink(self.marks[one.name], self._team(one)), ProperName(one.name)) for one in self.view.fighters]

    def ground_key(self) -> list[tuple[Ink, str]]:
        view = self.view
        key = [(Ink(_narrow(one.mark), self._kind(one.mark)), one.name) for one in view.legend if one.mark != "."]
        if view.walls:
            key.append((self._typed(Ink("╱│╲" if self.layout.hexes else "│─", "wall")), msg("thin wall")))
        if any(not door.open for door in view.doors) and all(one.mark != "+" for one in view.legend):
            key.append((_CLOSED, Label("closed door")))
        if any(door.open for door in view.doors):
            key.append((_OPEN, Label("open door")))
        zones = zip(view.zones, _ZONE_LETTERS, strict=False)
        key += [(Ink(letter, "open"), msg("zone {name}", name=zone.name)) for zone, letter in zones]
        if any(one.status != "standing" for one in view.fighters):
            key.append((Ink("_", "fallen"), msg("out of the fight")))
        if len({one.cell for one in view.fighters if one.status == "standing"}) < sum(
            one.status == "standing" for one in view.fighters
        ):
            key.append((Ink("&"), msg("shares its cell")))
        return key

    def caption(self, window: Window) -> str:
        hexes = msg("The letters below the map are those of the even rows.") if self.layout.hexes else ""
        return Joined([self.cropped(window), hexes], ". ")


def fighter_marks(names: Iterable[str]) -> dict[str, str]:
    """Two characters for each name. A copy has its number first, so that no mark looks like a cell."""
    shown = {name: translate(ProperName(name)) for name in sorted(names)}
    numbers = {name: found[1] for name, text in shown.items() if (found := re.search(r"\s([0-9]{1,2})$", text))}
    clash, marks = len(set(numbers.values())) < len(numbers), {}
    taken: set[str] = set()
    for name, text in shown.items():
        letters = [letter for letter in text if letter.isalpha() and _narrow(letter) == letter] or ["F"]
        first, number = letters[0].upper()[0], numbers.get(name, "")
        wanted = [number] if number and (len(number) == 2 or not clash) else []
        wanted += [number + letter.lower()[0] for letter in letters] if len(number) == 1 else []
        wanted += [first + letter.lower()[0] for letter in letters[1:]] + [first]
        spare = map("".join, product(string.ascii_letters, repeat=2))
        marks[name] = next((mark for mark in wanted if mark not in taken), "") or next(
            (mark for mark in spare if mark not in taken), "??"
        )
        taken.add(marks[name])
    return marks


def _narrow(character: str) -> str:
    """The character, or a stand-in if it would not take up exactly one column."""
    fits = unicodedata.east_asian_width(character) not in "WF" and unicodedata.category(character)[0] in "LNPS"
    return character if fits else "?"


def _stretch(wanted: list[int], centre: int, length: int, most: int) -> range:
    if length <= most:
        return range(length)
    low, high = min(wanted), max(wanted) + 1
    size = min(max(high - low + 2 * _AROUND, 12), most)
    first = (low + high - size) // 2
    margin = min(_AROUND, (size - 1) // 2)
    if high - low > size:
        first = min(max(first, centre + margin + 1 - size), centre - margin)
    first = min(max(first, 0), length - size)
    return range(first, first + size)


@lru_cache(maxsize=4)
def _known_edges(grid: Grid) -> dict[tuple[int, int], list[int] | None]:
    return {}


def _edge(grid: Grid, cell: int, direction: int) -> list[int] | None:
    """The thin doors between a cell and its neighbour, or None for a thin wall."""
    known, neighbour = _known_edges(grid), grid.layout.neighbour(cell, direction)
    if (cell, direction) not in known:
        known[cell, direction] = [] if neighbour == OFF_MAP else grid.doors_between(cell, neighbour)
    return known[cell, direction]


def _write(canvas: dict[tuple[int, int], Ink], x: int, y: int, ink: Ink) -> None:
    for place, character in enumerate(ink.text):
        if character != " ":
            canvas[x + place, y] = Ink(character, ink.kind)


def _write_all(canvas: dict[tuple[int, int], Ink], y: int, inks: Iterable[tuple[int, Ink]]) -> None:
    for x, ink in inks:
        _write(canvas, x, y, ink)


def _join_walls(canvas: dict[tuple[int, int], Ink], window: Window, columns: int) -> None:
    joints = len(window.columns) - (window.columns.stop == columns)
    for column, row in product(range(joints), range(len(window.rows) - 1)):
        x, y = _MARGIN + 4 * column + 3, 2 * row + 1
        around = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        _write(canvas, x, y, Ink(_JOINTS[sum(1 << bit for bit, at in enumerate(around) if at in canvas)], "wall"))
