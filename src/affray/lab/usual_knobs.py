"""The ranges that `balance` searches if it is given none: the number and the health of the foes."""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress

from affray.encounters import Adventure, value_at
from affray.encounters.paths import sheet_paths
from affray.engine.fight import AnyFight, everyone
from affray.errors import InputError
from affray.formats import limits
from affray.game_api.protocol import Encounter
from affray.i18n import msg
from affray.lab.adventure_setups import Subject
from affray.lab.changes import changed
from affray.lab.setups import fight_from, party_of, summoners_in


def usual_knobs(subject: Subject, widening: int) -> list[str]:
    """In an adventure: the number of every stage's foes, the last stage's first, and the health of those."""
    if not isinstance(subject, Adventure):
        return _foes_knobs(subject, widening)
    fights = [
        (number, stage.fight) for number, stage in enumerate(subject.stages, 1) if stage.fight and stage.can_happen
    ]
    if not fights:
        raise InputError(msg("The party has no foes to balance."))
    return [
        f"{number}.{knob}"
        for number, fight in reversed(fights)
        for knob in _foes_knobs(fight, widening)
        if number == fights[-1][0] or ".count=" in knob
    ]


def _foes_knobs(encounter: Encounter, widening: int) -> list[str]:
    fight = fight_from(encounter)
    teams = {fighter.side.team for fighter in party_of(fight)}
    hostile = [side.name for side in fight.sides if side.team not in teams]
    paths = zip(sheet_paths(encounter).values(), encounter.sheets(), strict=True)
    foes = {path: len(sheet.names()) for path, (side, sheet) in paths if side in hostile and sheet.names()}
    if not foes:
        raise InputError(msg("The party has no foes to balance."))
    room = (limits.FIGHTERS - len(everyone(fight))) // len(foes) // _most_brought_by_one(fight)
    knobs = []
    for path, count in foes.items():
        least = _least_allowed(encounter, f"{path}.count", range(1, count + 1))
        knobs.append(f"{path}.count={least}..{min((2 * count + 3) * 2**widening, count + room)}")
        for stat in encounter.game.stats[:1]:
            with suppress(InputError):
                health = int(value_at(encounter, f"{path}.{stat}"))
                step = health // 100 + 1
                least, most = health - health * 3 // 4 // step * step, min(4 * health, limits.NUMBER)
                least = _least_allowed(encounter, f"{path}.{stat}", range(least, health + 1, step))
                knobs.append(f"{path}.{stat}={least}..{most}" + (f":{step}" if step > 1 else ""))
    return knobs


def _most_brought_by_one(fight: AnyFight) -> int:
    """The most places on the roster that one fighter takes, with all whom it and its summons can summon."""
    places = Counter(everyone(fight))
    for summoned, summoner in reversed(summoners_in(fight).items()):
        places[summoner] += places[summoned]
    return max(places.values())


def _least_allowed(encounter: Encounter, path: str, values: range) -> int:
    """The lowest of `values` that gives a valid encounter. The last of them is the present value.

    For example, a foe that starts wounded needs more health than it has lost.
    """

    def allowed(value: int) -> bool:
        try:
            changed(encounter, [f"{path}={value}"])
        except InputError:
            return False
        return True

    return values[0] if allowed(values[0]) else values[bisect_left(values[:-1], True, key=allowed)]
