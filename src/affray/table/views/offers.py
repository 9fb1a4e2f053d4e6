"""The moves that a seat can make now, with what it may know of their chances."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.fight import AnyFight, AnyMove, everyone
from affray.engine.fighters import STANDING, Fighter, are_enemies
from affray.engine.powers import ALLIES, Power
from affray.game_api.seats import NUMBERS, Eyes
from affray.game_api.sentences import known_terms, sum_text
from affray.game_api.syntax.format import verb_of, write_move
from affray.game_api.syntax.map_slots import Cell
from affray.game_api.syntax.verbs import Pick
from affray.lab.duels import TooManyError
from affray.lab.odds import quick_odds
from affray.table.live import Seat, Table
from affray.table.masks import leaving_out
from affray.table.views.fog import known_cells, on_seats_map
from affray.table.views.known_fight import known_fight


@dataclass(frozen=True)
class Offer:
    line: str  # as this seat would send it
    verb: str
    actor: str
    targets: list[str]
    suggested: bool


class OfferedMove(NamedTuple):
    offer: Offer
    move: AnyMove


@dataclass(frozen=True)
class Preview:
    """A move before it is made. `chance` is that of doing any damage; both figures are exact, or else None."""

    line: str
    refusal: str
    value: int | None  # the number to roll against
    why: str
    chance: float | None
    damage: float | None


def offers(table: Table, seat: Seat = None, actor: str | None = None) -> list[Offer]:
    """The moves of `actor`, by default of whoever is to act or the seat's characters. The suggestion comes first."""
    return [one.offer for one in offered_moves(table, seat, actor)]


def offered_moves(table: Table, seat: Seat = None, actor: str | None = None) -> list[OfferedMove]:
    """Each of `offers` with the move that it stands for."""
    fight, eyes = table.fight, table.eyes(seat)
    if table.head.question:
        return []
    acting = None if fight.over else fight.to_act
    found: dict[str, OfferedMove] = {}
    for fighter in everyone(fight):
        chosen = eyes.name(fighter) == actor if actor else fighter is acting or not eyes.gm
        if chosen and (eyes.gm or fighter.name in eyes.own) and (moves := _moves(table, fighter)):
            suggested = None if fight.over or fight.turn_refusal(fighter) else _suggestion(table, fighter, eyes, moves)
            if suggested and _tells_of_unseen_ground(table, suggested, eyes, known_cells(table, seat)):
                suggested = None
            moves = [suggested, *moves] if suggested else moves
            for move in moves:
                if offer := _offer(table, move, eyes, move is suggested):
                    found.setdefault(offer.line, OfferedMove(offer, move))
    return list(found.values())


def _moves(table: Table, fighter: Fighter) -> list[AnyMove]:
    """Once the fight is over, the fighter's remedies for those whom they would help."""
    fight = table.fight
    if not fight.over:
        return fight.moves(fighter)
    uses = [
        (verb, verb.move(fighter, power, None if patient is fighter else patient))
        for verb in table.runner.verbs
        if verb.uses_power and isinstance(slot := verb.slots[0], Pick)
        for power in fight.between.remedies(fighter)
        if power in slot.options(fight, fighter).values()
        for patient in _patients(fight, fighter, power)
    ]
    return [move for verb, move in uses if not verb.refusal(move, fight)]


def _patients(fight: AnyFight, user: Fighter, power: Power) -> list[Fighter]:
    """Those on whom a remedy is worth using. One that reaches the whole party is offered once, with no target."""
    between = fight.between
    helped = [one for one in between.party if between.powers.can_be_helped(one) and between.would_help(power, one)]
    return [user] if helped and power.targets == ALLIES and not power.area else helped


def _suggestion(table: Table, fighter: Fighter, eyes: Eyes, moves: list[AnyMove]) -> AnyMove | None:
    """The tactic's move. If it targets someone whom the seat cannot see, a move that ignores the unseen."""
    fight = table.fight
    move = fight.suggestion(fighter)
    if fight.refusal(move):
        return None
    if _is_seen(table, move, eyes):
        return move
    with leaving_out(fight, [other for other in everyone(fight) if not eyes.sees(other)]):
        move = fight.suggestion(fighter)
    return next((one for one in [move, *moves] if _is_seen(table, one, eyes) and not fight.refusal(one)), None)


def _tells_of_unseen_ground(table: Table, move: AnyMove, eyes: Eyes, known: frozenset[int] | None) -> bool:
    """A tactic knows the whole ground, so its way of searching is kept from players, as is any cell new to them."""
    if known is None:
        return False
    slots = [slot for slot in verb_of(move, table.runner.verbs).slots if type(slot) is Cell]
    cells = {getattr(move, slot.name) for slot in slots} - {None}
    if not cells or not cells <= known:
        return bool(cells)
    return not any(are_enemies(move.actor, other) and other.status == STANDING for other in on_seats_map(table, eyes))


def _is_seen(table: Table, move: AnyMove, eyes: Eyes) -> bool:
    return all(map(eyes.sees, verb_of(move, table.runner.verbs).targets(move)))


def preview(table: Table, line: str, seat: Seat = None, odds: bool = True) -> Preview:
    """Work out a move's target number and odds without making it. Players get odds only if they see the numbers."""
    fight, eyes = table.fight, table.eyes(seat)
    verb, move = table.runner.read(line, eyes)
    written = write_move(move, table.runner.verbs, fight, eyes)
    is_remedy = verb.as_played(move, fight) is not move
    if fight.map is not None and not (eyes.gm or is_remedy):
        # The way to a target may lead over a hidden trap, or past a hidden foe.
        known = known_fight(table, seat)
        names = {one.name for one in known.located}
        if all(one.name in names for one in [move.actor, *verb.targets(move)]):
            fight, move = known.fight, known.runner.read(written, eyes)[1]
    refusal = table.masked(verb.refusal(move, fight), eyes)
    terms = known_terms(table.encounter.game.preview(fight, move), eyes)
    targets = verb.targets(move)
    chance = damage = None
    if (
        odds
        and targets
        and not (refusal or verb.gm or fight.over)
        and all(eyes.level(target) >= NUMBERS for target in targets)
    ):
        with suppress(TooManyError):
            found = quick_odds(fight, move)
            chance, damage = (float(found.any_damage), found.mean) if found.mean else (None, None)
    value = sum(amount for _, amount in terms) if terms else None
    return Preview(written, refusal, value, sum_text(terms) if terms else "", chance, damage)


def _offer(table: Table, move: AnyMove, eyes: Eyes, suggested: bool) -> Offer | None:
    verb = verb_of(move, table.runner.verbs)
    targets = verb.targets(move)
    if not all(map(eyes.sees, targets)):
        return None
    line = write_move(move, table.runner.verbs, table.fight, eyes)
    return Offer(line, verb.word, eyes.name(move.actor), [eyes.name(target) for target in targets], suggested)
