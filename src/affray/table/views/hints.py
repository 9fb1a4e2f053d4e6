"""What a move would do on the map, as far as one seat can foresee it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, Fighter
from affray.engine.powers import Power
from affray.game_api.map_play import Area, Outlook
from affray.game_api.syntax.format import verb_of, write_move
from affray.game_api.syntax.verbs import Verb
from affray.table.masks import masked
from affray.table.views.known_fight import KnownFight
from affray.table.views.pointing import ATTACK, play_of
from affray.table.views.trials import HIGH, LOW, NO_DICE, Trial, tried


class Risk(NamedTuple):
    """What comes of it if the actor fails a roll on the way."""

    roll: str
    strikers: list[Fighter]  # who gets a free attack then
    end: int  # the cell that it gets to


@dataclass
class Hint:
    """Its cells and fighters are those of the known fight."""

    verb: Verb
    move: AnyMove
    line: str  # as the seat would send it
    refusal: str
    targets: list[Fighter]
    area: Area
    way: list[int] = field(default_factory=list)  # from the actor's cell; empty if it stays
    cost: int = 0  # of the way, in cells
    actions: int | None = None  # what a move on foot spends
    facing: int | None = None  # where the actor ends up facing, if it moves or turns
    hazards: list[str] = field(default_factory=list)  # the ground with a power on the way
    stops_at_door: bool = False
    strikers: list[Fighter] = field(default_factory=list)  # who gets a free attack
    risk: Risk | None = None
    pushed: dict[Fighter, int] = field(default_factory=dict)  # the cells on which others end up
    outlooks: list[Outlook] = field(default_factory=list)  # afterwards, with the lowest dice and with the highest


def hint(known: KnownFight, move: AnyMove) -> Hint:
    fight, runner, play = known.fight, known.runner, play_of(known)
    verb = verb_of(move, runner.verbs)
    found = Hint(
        verb,
        move,
        write_move(move, runner.verbs, fight, known.eyes),
        masked(fight.refusal(move), runner.sheets, known.eyes),
        [one for one in verb.targets(move) if one in known.located],
        Area(),
    )
    if found.refusal:
        return found
    cells, caught = play.area(fight, move)
    found.area = Area({*cells} - known.unknown, [one for one in caught if one in known.located])
    # What follows the dice of an attack or a power depends on numbers that the seat may not know.
    strikes = verb.word == ATTACK or any(isinstance(getattr(move, slot.name), Power) for slot in verb.slots)
    trial = _try(known, found, NO_DICE if strikes or found.area.caught else LOW)
    if trial.rolls:
        _try_bad_luck(known, found, trial)
    if len(trial.way) > 1:
        found.way = trial.way
        if known.map.zones is None:
            found.cost = [0, *known.map.costs(move.actor, trial.way[1:])][-1]
            grounds = [known.map.grid.ground(cell) for cell in trial.way[1:]]
            found.hazards = list(dict.fromkeys(ground.name for ground in grounds if ground.power))
    return found


def _try(known: KnownFight, found: Hint, dice: str) -> Trial:
    actor, play = found.move.actor, play_of(known)
    heading, cells = actor.heading, {one: one.cell for one in known.located if one is not actor}
    with tried(known.fight, found.move, dice) as trial:
        found.strikers = _strikers(known, trial, actor)
        found.stops_at_door = any(event["kind"] == "stops_at_door" for event in trial.events)
        if len(trial.way) > 1 or actor.heading != heading:
            found.facing = actor.heading
        if found.verb.word in play.walks:
            found.actions = max(trial.actions, 0)
        if dice != NO_DICE:
            found.pushed = {one: one.cell for one, cell in cells.items() if one.cell != cell}
            _note_outlook(known, found)
    return trial


def _try_bad_luck(known: KnownFight, found: Hint, lucky: Trial) -> None:
    with tried(known.fight, found.move, HIGH) as trial:
        more = [one for one in _strikers(known, trial, found.move.actor) if one not in found.strikers]
        if more or trial.way != lucky.way:
            found.risk = Risk(lucky.rolls[0], more, trial.way[-1])
        _note_outlook(known, found)


def _note_outlook(known: KnownFight, found: Hint) -> None:
    outlook = play_of(known).outlook(known.fight, known.eyes)
    if outlook is not None and found.move.actor.status == STANDING:
        found.outlooks.append(outlook)


def _strikers(known: KnownFight, trial: Trial, actor: Fighter) -> list[Fighter]:
    kinds = play_of(known).free_attacks
    names = [event["who"] for event in trial.events if event["kind"] in kinds and event["whom"] == actor.name]
    return [one for one in known.located if one.name in names]
