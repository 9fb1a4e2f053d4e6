"""What the players see and have seen of a map. It changes no rule, and is saved with each move."""

import base64
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from affray.engine.fight import AnyFight, everyone
from affray.engine.fighters import FLED, REMOVED, STANDING, WAITING, Fighter
from affray.engine.followers import Follower
from affray.engine.log import Event
from affray.game_api.map_building import cells_named
from affray.game_api.map_view import UNKNOWN, marks_of
from affray.game_api.seats import NOTHING, Mask
from affray.game_api.syntax.map_slots import map_of
from affray.table.sight import Sight
from affray.table.steps import Steps

OPEN, CLOSED = "/", "+"


class Seen(NamedTuple):
    """A mark for each cell and each thin door, as it was last seen, or UNKNOWN."""

    ground: list[str]
    doors: list[str]


class Fog:
    """Each team with a hero has seen for itself. In a game of zones sight is no rule, so the fog starts off."""

    def __init__(self, fight: AnyFight) -> None:
        self.attach(fight)
        self.on = self.field.zones is None
        self.revealed: frozenset[int] = frozenset()  # the GM shows these as if a hero saw them
        self.met: set[str] = set()  # the fighters whom the players have seen
        self._seen: dict[int, Seen] = {}

    def attach(self, fight: AnyFight) -> None:
        """Go on with a fight that has been built anew on the same map."""
        self.fight, self.field = fight, map_of(fight)
        self.sight = Sight(self.field.grid)

    # Saving.

    def save(self) -> dict[str, Any]:
        revealed = ("1" if cell in self.revealed else "0" for cell in range(self.field.layout.count))
        return {
            "on": self.on,
            "revealed": _packed(revealed) if self.revealed else "",
            "met": sorted(self.met),
            "seen": {str(team): [_packed(marks) for marks in seen] for team, seen in self._seen.items()},
        }

    def load(self, saved: Mapping[str, Any] | None) -> None:
        """In a fight that was saved without fog, the players have been shown the whole map and everyone on it."""
        if saved is None:
            self.on, self.revealed, self._seen = self.field.zones is None, frozenset(), {}
            self.met = {fighter.name for fighter in everyone(self.fight) if is_on_map(fighter)}
            self.explore(range(self.field.layout.count))
            return
        self.on, self.met = saved["on"], set(saved["met"])
        self.revealed = frozenset(cell for cell, mark in enumerate(_unpacked(saved["revealed"])) if mark == "1")
        self._seen = {int(team): Seen(*map(_unpacked, seen)) for team, seen in saved["seen"].items()}

    # What is seen.

    def teams(self) -> set[int]:
        return {one.side.team for one in everyone(self.fight) if one.pc} or {self.fight.sides[0].team}

    def in_sight(self, teams: Collection[int], masks: Mapping[str, Mask]) -> frozenset[int]:
        """An ally whom the GM hides does not see for the players."""
        own = [one for one in everyone(self.fight) if one.side.team in teams and is_on_map(one)]
        return _union(self.revealed, *[self._seen_by(one) for one in own if one.pc or masks[one.name].level > NOTHING])

    def _seen_by(self, fighter: Fighter) -> frozenset[int]:
        cells, zones = self.field.cells_of(fighter), self.field.zones
        if fighter.status != STANDING:
            return frozenset(cells)
        zone = () if zones is None else zones.around(fighter.cell)
        if len(cells) == 1 and not zone:
            return self.sight.cells_from(cells[0])
        return frozenset(zone).union(*map(self.sight.cells_from, cells))

    def seen(self, teams: Collection[int], now: Collection[int]) -> Seen:
        """What these teams remember, brought up to date with the cells that are in sight."""
        first, *others = [self._seen[team] for team in sorted(self._seen.keys() & set(teams))] or [self._nothing()]
        whole = Seen(first.ground.copy(), first.doors.copy())
        for seen in others:
            for marks, own in zip(whole, seen, strict=True):
                marks[:] = [other if mark == UNKNOWN else mark for mark, other in zip(marks, own, strict=True)]
        self._note(whole, now)
        return whole

    def shows(self, fighter: Fighter, cells: Collection[int]) -> bool:
        """Whether whoever sees these cells sees the fighter."""
        if not is_on_map(fighter) or (fighter.concealed and fighter.status == STANDING):
            return False
        return any(cell in cells for cell in self.field.cells_of(fighter))

    def unmet(self) -> set[str]:
        """Those whom the players know nothing of, as they have never been in sight."""
        teams = self.teams()
        return {one.name for one in everyone(self.fight) if self.on and one.side.team not in teams} - self.met

    # Changes.

    def explore(self, cells: Collection[int]) -> None:
        for team in self.teams():
            self._note(self._of(team), cells)

    def forget(self, cells: Collection[int]) -> None:
        self.revealed = self.revealed.difference(cells)
        for ground, doors in self._seen.values():
            for cell in cells:
                ground[cell] = UNKNOWN
            for door, beside in enumerate(self.sight.cells_at_doors):
                if all(ground[cell] == UNKNOWN for cell in beside):
                    doors[door] = UNKNOWN

    def look(self, masks: Mapping[str, Mask]) -> frozenset[int]:
        """Note what every team sees now, and return those cells."""
        views = {team: self.in_sight([team], masks) for team in self.teams()} if self.on else {}
        for team, cells in views.items():
            self._note(self._of(team), cells)
        cells = frozenset[int]().union(*views.values())
        self._meet(everyone(self.fight), cells, masks)
        return cells

    @contextmanager
    def following(self, masks: Mapping[str, Mask]) -> Iterator[None]:
        """Look at every step of the move in the block, and mark the events that happen out of sight."""
        teams, cells = self.teams(), self.look(masks)
        sighted = {one.name for one in everyone(self.fight) if self.shows(one, cells)}
        state, ever = self.field.grid.state, set(cells)
        everywhere = range(self.field.layout.count)
        steps = Steps(self.field.layout, lambda mover: self.shows(mover, cells if self.on else everywhere))

        def before_step(mover: Fighter) -> None:
            nonlocal cells, state
            if mover.side.team in teams or state != self.field.grid.state:
                cells, state = self.look(masks), self.field.grid.state
                ever.update(cells)
            self._meet([mover], cells, masks)
            steps.note(mover)
            if self.shows(mover, cells):
                sighted.add(mover.name)

        self.field.onlooker = Follower(before_step if self.on else steps.note)
        try:
            yield
        finally:
            self.field.onlooker = None
            # Whoever strikes down the last hero who could see has been seen doing it.
            self._meet(everyone(self.fight), cells if self._has_fallen(teams) else (), masks)
            ever.update(cells := self.look(masks))
            sighted |= {one.name for one in everyone(self.fight) if one.side.team in teams or self.shows(one, cells)}
            steps.add_to(self.fight.log.events, everyone(self.fight))
            for event in self.fight.log.events if self.on else ():
                if not self._is_seen(event, ever, sighted):
                    event["out_of_sight"] = True

    def _has_fallen(self, teams: Collection[int]) -> bool:
        return any(one.side.team in teams and one.status != STANDING for one in everyone(self.fight))

    def _is_seen(self, event: Event, cells: set[int], sighted: set[str]) -> bool:
        if event["kind"] in ("gm_ground", "gm_door"):
            return (all if event["kind"] == "gm_ground" else any)(
                cell in cells for cell in cells_named(self.field.layout, event["cells"])
            )
        return event["kind"] not in ("opens_door", "closes_door") or event["who"] in sighted

    def _meet(self, fighters: Iterable[Fighter], cells: Collection[int], masks: Mapping[str, Mask]) -> None:
        self.met.update(one.name for one in fighters if masks[one.name].level > NOTHING and self.shows(one, cells))

    def _nothing(self) -> Seen:
        return Seen([UNKNOWN] * self.field.layout.count, [UNKNOWN] * len(self.field.grid.walls.doors))

    def _of(self, team: int) -> Seen:
        if team not in self._seen:
            self._seen[team] = self._nothing()
        return self._seen[team]

    def _note(self, seen: Seen, cells: Collection[int]) -> None:
        grid, ground, marks = self.field.grid, seen.ground, marks_of(self.field.grid)
        for cell in cells:
            ground[cell] = marks[cell]
        for door, beside in enumerate(self.sight.cells_at_doors if seen.doors else ()):
            if any(cell in cells and not grid.ground(cell).is_wall for cell in beside):
                seen.doors[door] = OPEN if door in grid.opened else CLOSED


def is_on_map(fighter: Fighter) -> bool:
    return fighter.status not in (WAITING, REMOVED, FLED)


@lru_cache(maxsize=8)
def _union(*views: frozenset[int]) -> frozenset[int]:
    """It is asked for several times in each move, and most moves change no hero's view."""
    return frozenset[int]().union(*views)


def _packed(marks: Iterable[str]) -> str:
    return base64.b64encode(zlib.compress("".join(marks).encode(errors="surrogatepass"))).decode()


def _unpacked(text: str) -> list[str]:
    return list(zlib.decompress(base64.b64decode(text)).decode(errors="surrogatepass")) if text else []
