"""Checks across the sheets and sides of an encounter, for any game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from affray.engine.fight import everyone
from affray.errors import InputError
from affray.formats import limits
from affray.formats.field_problems import field_cause
from affray.formats.models import Model, written_key
from affray.formats.places import TOO_MANY_FIGHTERS
from affray.formats.words import fold, hint, key, name_key, quoted
from affray.game_api.priorities import read_order
from affray.game_api.protocol import AnyGame, Encounter, Fault, Roster, Trail, teams
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, Label, msg

NO_FIGHT = msg("Fewer than two hostile sides are there at the start, so the fight ends at once.")
_MOST_HINTS = 20  # each is a search through every side


def all_sheets(
    sides: Mapping[str, Sequence[Sheet | None]], scene: Model | None = None, custom: Model | None = None
) -> list[tuple[Trail, Sheet]]:
    """Every sheet in these sections, at any depth, with its path in the encounter."""
    return list(_sheets_in({"sides": sides, "scene": scene, "custom": custom}, ()))


def _sheets_in(value: object, trail: Trail) -> Iterator[tuple[Trail, Sheet]]:
    if isinstance(value, Sheet):
        yield trail, value
    if isinstance(value, Model):
        for name in type(value).model_fields:
            if name in value.model_fields_set:
                yield from _sheets_in(getattr(value, name), (*trail, written_key(type(value), name)))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _sheets_in(item, (*trail, name))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _sheets_in(item, (*trail, index))


def too_many_fighters(sheets: Sequence[tuple[Trail, Sheet]]) -> Iterator[Fault]:
    fighters = 0
    for trail, sheet in sheets:
        fighters += 1 if sheet.count is None else sheet.count
        if fighters > limits.FIGHTERS:
            yield Fault((*trail, "count"), TOO_MANY_FIGHTERS)
            return


def repeated_names(sheets: Sequence[tuple[Trail, Sheet]]) -> Iterator[Fault]:
    taken: set[str] = set()
    for trail, sheet in sheets:
        names = {fold(name): name for name in sheet.names()}
        again = next((name for folded, name in names.items() if folded in taken), None)
        if again is not None:
            yield Fault(
                trail,
                msg(
                    "The name {name} is repeated. Rename one, or use `count` for several of a kind.", name=quoted(again)
                ),
            )
        taken.update(names)


def unknown_tactics(game: AnyGame, sheets: Sequence[tuple[Trail, Sheet]]) -> Iterator[Fault]:
    known = {key(name) for name in game.tactics}
    for trail, sheet in sheets:
        if key(sheet.tactic) not in known:
            yield Fault((*trail, "tactic"), field_cause(sheet.name, (), no_such_tactic(game, sheet.tactic)))


def no_such_tactic(game: AnyGame, tactic: str) -> str:
    advice = hint(tactic, map(Label, game.tactics), msg("The tactics are"))
    return Joined([msg("There is no tactic called {name}.", name=quoted(tactic)), advice])


def no_such_side(side: str, sides: Iterable[str]) -> str:
    advice = hint(side, sides, msg("The sides are"))
    return Joined([msg("There is no side called {name}.", name=quoted(side)), advice])


def alliance_faults(sides: Sequence[str], allies: Sequence[Sequence[str]]) -> Iterator[Fault]:
    known = set(map(name_key, sides))
    wrong = 0
    for group, members in enumerate(allies):
        for index, side in enumerate(members):
            if name_key(side) not in known:
                wrong += 1
                cause = no_such_side(side, sides if wrong <= _MOST_HINTS else ())
                yield Fault(("scene", "allies", group, index), cause)
    if len(sides) > 1 and len(set(teams(sides, allies).values())) < 2:
        yield Fault(("scene", "allies"), msg("`allies` joins every side, which leaves nobody to fight."))


def priority_faults(encounter: Encounter) -> Iterator[Fault]:
    """Check every priority list, including those of reserves. This needs a fight, so one is built."""
    sheets = all_sheets(encounter.sides, encounter.scene, encounter.custom)
    listed = [(trail, sheet) for trail, sheet in sheets if sheet.priorities]
    if not listed:
        return
    roster = Roster(encounter)
    fight = encounter.game.build(encounter, roster)
    fight.muster()
    fighters = {fighter.name: fighter for fighter in everyone(fight)}
    actors = {id(sheet): fighters[entry.name] for entry, sheet in reversed(roster.entries)}
    for trail, sheet in listed:
        for line, priority in enumerate(sheet.priorities if id(sheet) in actors else []):
            try:
                read_order(priority, actors[id(sheet)], fight, encounter.game.own_verbs_in(fight))
            except InputError as error:
                yield Fault((*trail, "priorities", line), str(error))


def starts_with_a_fight(encounter: Encounter) -> bool:
    team = teams(list(encounter.sides), encounter.scene.allies)
    return len({team[side] for side, sheet in encounter.sheets() if sheet.names() and sheet.arrives == 0}) > 1
