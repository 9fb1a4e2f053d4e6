"""Playing an adventure. Each of its fights is a saved fight, and what follows a fight is played in its log.

The first saved fight has the party alone. It holds the stages before the first real fight.
"""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from affray.encounters import Find
from affray.encounters.adventure import Adventure
from affray.engine.course import WANDERERS
from affray.engine.field import GM
from affray.engine.fight import AnyFight, everyone
from affray.engine.memory import saved
from affray.engine.streams import SEEDS
from affray.errors import IllegalMoveError, StaleMoveError
from affray.formats.words import key
from affray.game_api.roster import prepare
from affray.game_api.syntax.format import quote
from affray.game_api.syntax.spellings import move_word, word_meant
from affray.i18n import Label, msg, msg_in, plain
from affray.lab.adventure_setups import Carried
from affray.table.live import Opening, Seat, Table
from affray.table.playthrough import FindFight, Playthrough, Progress, ending
from affray.table.settings import names_meant
from affray.table.stage_moves import fight_of
from affray.table.storage import adventures as stored
from affray.table.storage.pictures import Pictures
from affray.table.storage.store import Store

TAKE_BACK = msg_in("move", "takeback")
PROCEED = "proceed"
NO_ADVENTURE = msg("This fight is not part of an adventure.")
WANDERING_GROUP = Label("Wandering group")


class Played(NamedTuple):
    table: Table  # where play goes on: another than before if a fight has started or been taken back
    remark: str


def start_adventure(
    store: Store,
    adventure: Adventure,
    *,
    seed: int | None = None,
    auto: Iterable[str] = (),
    real: Iterable[str] = (),
    rolls: Sequence[int] = (),
    carry: Table | None = None,
    find: Find | None = None,
    hides_foes: bool = False,
) -> Table:
    """Save a new adventure, and return its table, which waits before the first stage.

    `auto` and `real` name heroes, `pcs`, `foes` or `all`.
    """
    seed = secrets.randbelow(SEEDS) if seed is None else seed % SEEDS
    keep = Pictures(store).with_picture_kept
    stages = tuple(replace(stage, fight=stage.fight and keep(stage.fight)) for stage in adventure.stages)
    adventure, course = replace(adventure, stages=stages), adventure.course()
    course.begin(seed)
    auto, real = _with_gm_for_foes(auto), _with_gm_for_foes(real)
    always = names_meant(prepare(adventure.camp), ", ".join(auto))
    playthrough = Playthrough(
        store, 0, Progress(0, saved(course.keep), auto=always, party_alone=True, hides_foes=hides_foes)
    )
    opening = Opening(playthrough, partial(stored.begin, adventure.to_data()))
    table = Table.start(
        store, adventure.camp, seed=seed, auto=auto, real=real, rolls=rolls, carry=carry, find=find, opening=opening
    )
    playthrough.fight = table.header.id
    return table


def play(
    table: Table,
    line: str,
    seat: Seat = None,
    version: int | None = None,
    find_fight: FindFight | None = None,
    all_auto: bool = False,
) -> Played:
    """As `Table.play`, which this extends by starting an adventure's next fight, and taking that back.

    With `all_auto`, tactics play everyone in a fight that the line starts.
    """
    table.refresh()
    playthrough = table.runner.playthrough
    if playthrough is None:
        return Played(table, table.play(line, seat, version))
    if table.timeline.store.adventures.present(table.header.id) != table.header.id:
        raise StaleMoveError(stored.MOVED_ON)
    if word_meant(line.strip(), [TAKE_BACK]):
        return Played(_take_back(table, seat, version), "")
    if seat is None and key(line) in ("", "ok") and can_go_on(table):
        line = PROCEED
    playthrough.find_fight, before = find_fight, table.head.id
    remark = table.play(line, seat, version)
    # A move or `redo` leads to a later row, and `undo` to an earlier one.
    called = playthrough.progress.next_fight if table.head.id > before and not table.head.question else None
    return Played(table if called is None else _next_fight(table, playthrough, called, all_auto), remark)


def can_go_on(table: Table) -> bool:
    """Whether the adventure waits for its next stage, and has not ended."""
    playthrough = table.runner.playthrough
    if playthrough is None or not table.fight.over or table.head.question:
        return False
    return ending(playthrough.course(), table.fight) is None


def can_take_back(table: Table) -> bool:
    """Whether this is a fight of an adventure in which no person has made a move."""
    return table.runner.playthrough is not None and not table.runner.party_alone and not table.can_undo()


def open_present(store: Store, fight: int, find: Find | None = None) -> Table:
    """The fight with this number or, if it belongs to an adventure, the fight at which that stands."""
    store.header(fight)
    return Table.open(store, store.adventures.present(fight), find)


def _with_gm_for_foes(names: Iterable[str]) -> list[str]:
    return ["gm" if word_meant(name, ["foes"]) else name for name in names]


def _next_fight(earlier: Table, before: Playthrough, called: dict[str, Any], all_auto: bool) -> Table:
    """Start the fight. Whoever was in the earlier one is run as they were there, and new foes like its foes."""
    store, settings = earlier.timeline.store, earlier.header.settings
    adventure, course = before.adventure(), before.course(called["course"])
    title = WANDERING_GROUP if course.step == WANDERERS else adventure.stages[course.stage].name
    encounter = replace(fight_of(adventure, course), title=plain(title))
    heroes, foes = _party_and_others(prepare(encounter))
    earlier_foes = _party_and_others(earlier.fight)[1] or [GM]

    def carried(names: list[str]) -> list[str]:
        kept = [name for name in heroes if name in names] + (foes if set(earlier_foes) <= set(names) else [])
        return [*map(quote, kept), *(["gm"] if GM in names else [])]

    # Handing one fight to the tactics does not hand them the next.
    always = before.progress.auto + (earlier_foes if GM in before.progress.auto else [])
    opening = Opening(
        Playthrough(
            store,
            before.fight,
            Progress(
                before.progress.plan,
                called["course"],
                called["played"],
                before.progress.auto,
                hides_foes=before.progress.hides_foes,
            ),
        ),
        partial(stored.follow, earlier.header, heroes),
        fights_to_come=course.fights_to_come(),
        not_asked=[name for name in heroes if name in earlier.runner.sheets and name not in settings.asked],
    )
    return Table.start(
        store,
        encounter,
        seed=course.step_seed,
        auto=["all"] if all_auto else carried([name for name in settings.auto if name in always]),
        real=carried(settings.real),
        hidden=map(quote, called["hidden"]),
        rolls=earlier.timeline.rolls,
        carry=earlier,
        find=earlier.timeline.find,
        opening=opening,
    )


def _party_and_others(fight: AnyFight) -> tuple[list[str], list[str]]:
    party = [member.name for member in fight.between.party]
    return party, [one.name for one in everyone(fight) if one.name not in party]


def _take_back(table: Table, seat: Seat, version: int | None) -> Table:
    if seat is not None:
        raise IllegalMoveError(msg("Only the GM can use {word}.", word=move_word(TAKE_BACK)))
    if version is not None and version != table.header.version:
        raise StaleMoveError(stored.MOVED_ON)
    if table.runner.party_alone:
        raise IllegalMoveError(msg("No fight has started yet."))
    if not can_take_back(table):
        raise IllegalMoveError(msg("Moves have been made in this fight. Undo them first."))
    store = table.timeline.store
    earlier = Table.open(store, store.adventures.fights_with(table.header.id)[-2], table.timeline.find)
    store.adventures.take_back(table.header, earlier.header.id)
    earlier.play("undo 1")
    return earlier


def wounds_of(store: Store, fight: int) -> Carried:
    """What the party of a saved fight brings into a simulation."""
    earlier = open_present(store, fight)
    return Carried(earlier.encounter, earlier.head.state)
