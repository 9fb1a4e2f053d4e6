"""A fight's rows: adding moves, going back and forward, and saving the result."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, replace

from affray.encounters import Find, from_data
from affray.engine.fight import everyone
from affray.engine.log import Event
from affray.engine.saved_state import State
from affray.errors import EncounterError, StoreError
from affray.game_api.protocol import Encounter
from affray.i18n import msg
from affray.table.memo import Memo
from affray.table.move_runner import START, MoveRunner, ParsedMove
from affray.table.playthrough import Playthrough, Progress
from affray.table.storage.rows import Answer, By, Header, Resumption, Row, Settings
from affray.table.storage.store import Batch, HistoryRow, Store, WriteMore

_RECENT_ROWS = 25  # one reading serves the logs of all seats


class Timeline:
    """`runner` always holds the state after `head`. Make changes inside `changing`, which saves them."""

    runner: MoveRunner
    head: Row

    def __init__(self, store: Store, header: Header, find: Find | None) -> None:
        self.store, self.header, self.find = store, header, find
        self.rolls: list[int] = []
        self.new_rows: list[HistoryRow] = []  # the rows that the last change added
        self.turn_goes_on = False  # the last move of this change left the turn with the same fighter
        self.memo = Memo()
        self._batch = Batch()
        self._encounters: dict[int, Encounter] = {}
        self._recent: tuple[Header, int, list[HistoryRow]] = (header, 0, [])
        self._events: dict[str, tuple[int, list[Event]]] = {}  # by kind: a row, and the events up to it

    def set_up(self, runner: MoveRunner, write_more: WriteMore | None) -> None:
        """Add row 0 of a new fight, which holds the encounter and the initial state."""
        self.runner, self._encounters[0] = runner, runner.encounter
        self._batch.write_more = write_more
        masks, events = runner.shown_masks(), runner.fight.log.take()
        self._append(
            Row(0, 0, 0, 0, "", "person", [], None, events, masks, runner.save(), 0, runner.encounter.to_data())
        )

    def open(self, header: Header) -> None:
        """Load the fight from the store, at the header's head row."""
        self.header, self.new_rows, self._encounters = header, [], {}
        self.memo, self._recent, self._events = Memo(), (header, 0, []), {}  # a restored backup reuses the ids of rows
        head = self.row(header.head)
        try:
            progress = head.state.get("adventure")
            playthrough = progress and Playthrough(self.store, header.id, Progress(**progress))
            self.runner = MoveRunner(self._encounter(head.setup), header.seed, self.find, playthrough)
            self.go_to(head)
        except (KeyError, TypeError, ValueError, EncounterError) as error:
            damaged = msg("Saved fight {id} is damaged, and cannot be opened: {cause}", id=header.id, cause=str(error))
            raise StoreError(damaged) from error

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Save all changes made in the block together. If anything fails, roll them all back."""
        header, head, rolls = self.header, self.head, list(self.rolls)
        self.new_rows = [] if header.id else self.new_rows
        try:
            yield
            fight = self.runner.fight
            self.header = self.store.save(
                replace(self.header, head=self.head.id, round=fight.round, over=fight.over), self._batch
            )
        except BaseException:
            self.header, self.rolls = header, rolls
            self.go_to(head)
            self.new_rows = []
            raise
        finally:
            self._batch, self.turn_goes_on = Batch(), False

    def row(self, id: int) -> Row:
        """Read a row from the store. Rows of the change in progress are not there yet."""
        return self.store.row(self.header.id, id)

    def history(self, most: int | None) -> list[HistoryRow]:
        """The last `most` rows up to `head`, or all. The last rows are cached, as every seat asks after each move."""
        if most is None:
            return self.store.history(self.header.id, self.head.id)
        header, read, rows = self._recent
        if header is not self.header or read < most:
            read = max(most, _RECENT_ROWS)
            rows = self.store.history(self.header.id, self.head.id, read, rows)
            self._recent = (self.header, read, rows)
        return rows[-most:]

    def events(self, kind: str) -> list[Event]:
        """All events of one kind up to `head`. Those of older moves are kept, so a long fight is read only once."""
        last, events = self._events.get(kind, (-1, []))
        rows = self.store.history(self.header.id, self.head.id, _RECENT_ROWS, self._recent[2])
        if all(row.id != last for row in rows):
            last, events, rows = -1, [], self.history(None)
        # Only up to a row some moves ago, which is still in the fight after an answer or an undo.
        settled = max(last, rows[-_RECENT_ROWS // 2 :][0].id)
        found = [(row.id, event) for row in rows if row.id > last for event in row.events if event["kind"] == kind]
        self._events[kind] = (settled, events + [event for id, event in found if id <= settled])
        return events + [event for _, event in found]

    def go_to(self, row: Row) -> None:
        self.runner.load(self._encounter(row.setup), row.state)
        self.runner.hand_to_tactics(self.header.settings.auto)
        self.head = row

    def set_settings(self, settings: Settings) -> None:
        self.header = replace(self.header, settings=settings)
        self.runner.hand_to_tactics(settings.auto)

    def add(
        self,
        move: ParsedMove | str,
        by: By,
        undo_to: int,
        known: Iterable[Answer] = (),
        resumption: Resumption | None = None,
    ) -> None:
        """Make a parsed move or a stored line after `head`. If it is refused, the runner is left unchanged."""
        before, runner = self.head, self.runner
        encounter, id = runner.encounter, self.header.last_row + 1
        line = move if isinstance(move, str) else move.line
        number = before.number + 1 if before.number or line == START else 0
        try:
            play = move if isinstance(move, ParsedMove) else None if move == START else runner.stored(move)
            made = runner.make(play, by, known, self.header.settings, self.rolls, begun=number > 0)
        except Exception:
            self.go_to(before)
            raise
        if made.masks == before.masks:
            made = made._replace(masks=before.masks)  # share one copy, to save memory in a long run of moves
        state: State = before.state if made.question else runner.save()
        row = Row(
            id, before.id, undo_to, number, line, by, *made, state, before.setup, written=play.written if play else None
        )
        if made.question:
            row = replace(row, resumption=resumption)
            self.go_to(before)
        elif runner.encounter is not encounter:
            row = replace(row, setup=id, encounter=runner.encounter.to_data())
            self._encounters[id] = runner.encounter
            self._give_newcomers_settings(before.state["fighters"], self.row(undo_to).state["fighters"])
        self._append(row)
        self.turn_goes_on = all(before.state[field] == state[field] for field in ("round", "to_act"))
        self.header = replace(self.header, last_row=id, redo=[])

    def _append(self, row: Row) -> None:
        self.head = row
        self._batch.add(row)
        self.new_rows.append(
            HistoryRow(row.id, row.number, row.line, row.by, row.answers, row.events, row.masks, row.written)
        )

    def _give_newcomers_settings(self, known: Collection[str], added_before: Collection[str]) -> None:
        """Give each newcomer the settings that all others on its side share.

        Those in `added_before` keep their settings: a correction is adding them again.
        """
        fighters, lists = everyone(self.runner.fight), astuple(self.header.settings)
        for newcomer in (
            fighter for fighter in fighters if fighter.name not in known and fighter.name not in added_before
        ):
            mates = {other.name for other in fighters if other.side is newcomer.side and other.name in known}
            for names in lists:
                names[:] = [name for name in names if name != newcomer.name]
                if (mates or set(known)) <= set(names):
                    names.append(newcomer.name)
        self.set_settings(Settings(*lists))

    def _encounter(self, setup: int) -> Encounter:
        if setup not in self._encounters:
            self._encounters[setup] = from_data(self.row(setup).encounter, f"saved fight {self.header.id}")
        return self._encounters[setup]
