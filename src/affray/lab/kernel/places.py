"""Counts where on a map the fighters stand, are hit and fall."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.battlefield import Onlooker
from affray.engine.fighters import STANDING, Fighter, is_down

STAND: Final = 0
HIT: Final = 1
FALL: Final = 2
KINDS: Final = 3


@final
class _Watched:
    """A fighter, and how it was at the last look."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter: Final = fighter
        self.health: i64 = 0
        self.stood = False


@final
class PlaceCounter(Onlooker):
    """It needs no help from a game's rules: it compares each fighter's health with what it saw last."""

    def __init__(self, fighters: list[Fighter], cells: i64) -> None:
        self.fighters: Final = fighters
        self.cells: Final = cells
        self.counts: dict[int, int] = {}  # by (side * KINDS + kind) * cells + cell
        self._watched: Final = [_Watched(fighter) for fighter in fighters]

    def fight_begins(self) -> None:
        for watched in self._watched:
            watched.health, watched.stood = watched.fighter.health(), watched.fighter.status == STANDING

    def look_at(self, fighter: Fighter) -> None:
        self._look(self._watched[fighter.number])

    def move_ends(self) -> None:
        for watched in self._watched:
            self._look(watched)

    def round_ends(self) -> None:
        for fighter in self.fighters:
            if fighter.status == STANDING:
                self._count(fighter, STAND)

    def _look(self, watched: _Watched) -> None:
        fighter = watched.fighter
        health, stands = fighter.health(), fighter.status == STANDING
        if watched.stood:
            if health < watched.health:
                self._count(fighter, HIT)
            if not stands and is_down(fighter):
                self._count(fighter, FALL)
        watched.health, watched.stood = health, stands

    def _count(self, fighter: Fighter, kind: i64) -> None:
        key: int = (fighter.side.index * KINDS + kind) * self.cells + fighter.cell
        self.counts[key] = self.counts.get(key, 0) + 1
