"""The party's chance of winning, now and after earlier moves. Workers simulate it, so no move waits for it."""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from affray.encounters import from_data
from affray.errors import AffrayError, StoreError
from affray.game_api.protocol import Encounter
from affray.lab.advice import chance_from
from affray.lab.not_simulated import NotSimulated, caveat_on, not_simulated_in
from affray.lab.results import Chance
from affray.lab.workers.pool import Pool
from affray.table.live import Table
from affray.table.storage.rows import Row
from affray.table.storage.store import Store
from affray.table.views.prospects import state_to_simulate

PRECISION = 0.02
ROUGH_PRECISION = 0.05  # for the past, and for a first look at an adventure
PAST_POINTS = 12  # about how many earlier moves are simulated if no page was open for them
_MOST_POINTS = 100
_PAUSE_SECONDS = 0.08  # lets the pages and the buttons' odds be served first


class Point(NamedTuple):
    move: int
    round: int
    chance: Chance


class Estimate(NamedTuple):
    course: list[Point]  # oldest first
    fresh: bool  # its last point is the present, and is precise
    trouble: str = ""
    not_simulated: Sequence[NotSimulated] = ()

    def caveat(self, most: int | None = None) -> str:
        return caveat_on(self.not_simulated, most)


class WinChance:
    def __init__(self, store: Store, fight: int, pool: Pool, announce: Callable[[], None]) -> None:
        self._store, self._fight, self._pool, self._announce = store, fight, pool, announce
        self._points: dict[int, Point] = {}  # by row, as a row never changes
        self._encounters: dict[int, Encounter] = {}
        self._wanted, self._cancel = 0, threading.Event()
        self._found = (0, Estimate([], False))
        self._newest: Row | None = None
        self._not_simulated: dict[int, list[NotSimulated]] = {}  # by setup

    def is_outdated(self) -> bool:
        """Whether the cached points are wrong because a backup was restored, which reuses the ids of rows."""
        if self._newest is None:
            return False
        try:
            return json.dumps(self._store.row(self._fight, self._newest.id).state) != json.dumps(self._newest.state)
        except StoreError:
            return True

    def estimate(self, table: Table) -> Estimate:
        """The points known so far. The rest are simulated in the background and announced as they come."""
        if table.head.id != self._wanted:
            self.stop()
            self._note_newest(table.head)
            self._wanted, self._cancel = table.head.id, threading.Event()
            self._encounters[table.head.setup] = table.encounter
            threading.Thread(target=self._work, args=(table.head, self._cancel), daemon=True).start()
        row, estimate = self._found
        if table.head.setup not in self._not_simulated:
            self._not_simulated[table.head.setup] = not_simulated_in(table.encounter)
        estimate = estimate if row == table.head.id else Estimate(estimate.course, False)
        return estimate._replace(not_simulated=self._not_simulated[table.head.setup])

    def course(self, head: Row) -> list[Point]:
        """Simulate the present chance, and return it after the earlier points that are known."""
        self._note_newest(head)
        self._simulate(head, PRECISION, threading.Event())
        return self._course(self._store.lineage(self._fight, head.id))

    def stop(self) -> None:
        self._cancel.set()

    def _note_newest(self, head: Row) -> None:
        if self._newest is None or head.id > self._newest.id:
            self._newest = head

    def _work(self, head: Row, cancel: threading.Event) -> None:
        if cancel.wait(_PAUSE_SECONDS):
            return
        # RuntimeError: the pool has been shut down.
        with suppress(RuntimeError):
            try:
                rows = self._store.lineage(self._fight, head.id)
                self._simulate(
                    head, PRECISION, cancel, lambda: self._publish(head, Estimate(self._course(rows), False), cancel)
                )
                self._publish(head, Estimate(self._course(rows), True), cancel)
                # A power of two, so that a longer fight wants the same rows.
                for row in rows[:: 1 << (len(rows) // PAST_POINTS).bit_length()]:
                    if row not in self._points and not cancel.is_set():
                        self._simulate(self._store.row(self._fight, row), ROUGH_PRECISION, cancel)
                        self._publish(head, Estimate(self._course(rows), True), cancel)
            except AffrayError as error:
                self._publish(head, Estimate([], False, str(error)), cancel)

    def _publish(self, head: Row, estimate: Estimate, cancel: threading.Event) -> None:
        if not cancel.is_set():
            self._found = (head.id, estimate)
            self._announce()

    def _simulate(
        self, row: Row, precision: float, cancel: threading.Event, on_rough: Callable[[], None] = lambda: None
    ) -> None:
        if cancel.is_set() or (row.id in self._points and self._points[row.id].chance.error <= precision):
            return

        def keep(chance: Chance) -> None:
            if not cancel.is_set():
                self._points[row.id] = Point(row.number, row.state["round"], chance)

        def keep_rough(chance: Chance) -> None:
            keep(chance)
            on_rough()

        encounter, state = self._encounter(row), state_to_simulate(self._store, self._fight, row)
        keep(
            chance_from(encounter, state, precision=precision, meanwhile=keep_rough, executor=self._pool, cancel=cancel)
        )

    def _encounter(self, row: Row) -> Encounter:
        if row.setup not in self._encounters:
            self._encounters[row.setup] = from_data(self._store.row(self._fight, row.setup).encounter)
        return self._encounters[row.setup]

    def _course(self, rows: list[int]) -> list[Point]:
        known = [self._points[row] for row in rows if row in self._points]
        return known[::-1][:: len(known) // _MOST_POINTS + 1][::-1]
