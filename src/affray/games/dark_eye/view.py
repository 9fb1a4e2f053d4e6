"""What the board shows of a fight, as each seat may see it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from affray.engine.fighters import DOWN, REMOVED, STANDING, STATUS_WORDS, WAITING
from affray.engine.log import Log
from affray.game_api.seats import ALIAS, NUMBERS, WORDS, Eyes, Fact
from affray.game_api.sentences import sum_text
from affray.games.dark_eye.creature_lines import states_of
from affray.games.dark_eye.optional_rules import edge_texts
from affray.games.dark_eye.rules import situations
from affray.games.dark_eye.rules.defence_values import earlier_defences, may_defend, no_defence_reason
from affray.games.dark_eye.rules.distance import gap
from affray.games.dark_eye.rules.floor_plan import ground_at
from affray.games.dark_eye.rules.formations import FOR_ATTACK
from affray.games.dark_eye.rules.holds import is_held, is_holding
from affray.games.dark_eye.rules.modifiers import AFFLICTIONS, QUIET, initiative_value, movement
from affray.games.dark_eye.rules.moves.action_costs import has_free_action
from affray.games.dark_eye.rules.profile import ONCE, UNLIMITED
from affray.games.dark_eye.rules.state import BRACED, GUARDED, UNHINDERED, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.sheet import NUMERALS
from affray.i18n import Joined, Label, and_list, msg, msg_in, plural

_Terms = tuple[tuple[str, int], ...]


def facts(fight: DarkEyeFight, fighter: DarkEyeFighter, eyes: Eyes) -> list[Fact]:
    found = _numbers(fighter, eyes) if eyes.level(fighter) >= NUMBERS else []
    if _has_places(fight, eyes):
        found.append(Fact(Label("Place"), str(fighter.cell), msg("in yards along the line"), ALIAS))
    if held := _in_hand(fighter, eyes):
        found.append(Fact(Label("In hand"), Joined(held, ", "), needs=WORDS))
    if conditions := _conditions(fighter):
        found.append(Fact(Label("Conditions"), Joined(conditions, ", ")))
    if state := _state(fight, fighter, eyes):
        found.append(Fact(Label("State"), Joined(state, ", "), needs=ALIAS))
    return found


def _numbers(fighter: DarkEyeFighter, eyes: Eyes) -> list[Fact]:
    """Most of these are the same for many fighters and many moves, so their wording is kept."""
    return [
        _initiative(fighter.initiative, _worked_out(initiative_value, fighter, eyes)[1]),
        *([_defences(fighter)] if fighter.status == STANDING else []),
        _movement(*_worked_out(movement, fighter, eyes)),
    ]


def _worked_out(value: Callable[[Log, DarkEyeFighter], int], fighter: DarkEyeFighter, eyes: Eyes) -> tuple[int, _Terms]:
    log = Log()
    log.on = True
    return value(log, fighter), tuple([(eyes.effect_name(name), amount) for name, amount in log.terms])


@lru_cache(maxsize=256)
def _initiative(value: int, terms: _Terms) -> Fact:
    return Fact(Label("INI"), str(value), msg("{sum}, and 1d6 at the start", sum=sum_text(terms)))


@lru_cache(maxsize=256)
def _movement(value: int, terms: _Terms) -> Fact:
    return Fact(Label("MOV"), str(value), sum_text(terms))


def _has_places(fight: DarkEyeFight, eyes: Eyes) -> bool:
    """Whether to show places: distances are on, and the fighters that the seat can see are not all on one spot."""
    if fight.map is not None or not fight.switches.distances or len({one.cell for one in fight.fighters}) == 1:
        return False
    places = (one.cell for one in fight.fighters if _is_seen(one, eyes))
    first = next(places, None)
    return any(place != first for place in places)


def _is_seen(fighter: DarkEyeFighter, eyes: Eyes) -> bool:
    return fighter.status not in (WAITING, REMOVED) and eyes.sees(fighter)


def _defences(fighter: DarkEyeFighter) -> Fact:
    profile = fighter.profile
    eased_by = tuple([step.name for step in (profile.parry_step, profile.dodge_step) if step is not None])
    made, penalty = fighter.defences_made, earlier_defences(fighter)
    fact = _defences_made(made, penalty, profile.defences, profile.defence_step, eased_by)
    if may_defend(fighter):
        return fact
    text = msg("{made}, none left", made=made) if made else msg_in("defences", "none")
    reason = msg("It cannot defend now: {reason}.", reason=no_defence_reason(fighter))
    return Fact(fact.label, text, Joined([reason, fact.why]))


@lru_cache(maxsize=256)
def _defences_made(made: int, penalty: int, kind: int, step: int, eased_by: tuple[str, ...]) -> Fact:
    text: str
    rule: str
    if kind == ONCE:
        text, rule = msg("{made} of 1", made=made), msg("It defends once a round, as an NPC does.")
    elif kind == UNLIMITED:
        text = msg("{made}, no limit", made=made)
        rule = msg("It defends any number of times with no penalty, as a creature does.")
    else:
        text = msg("{made}, next {penalty}", made=made, penalty=penalty) if penalty else str(made)
        rule = msg("It defends any number of times, at -{step} for each earlier one, as a hero does.", step=step)
        if eased_by:
            eased = msg("The penalty is lower with {abilities}.", abilities=and_list(map(Label, eased_by)))
            rule = Joined([rule, eased])
    return Fact(Label("Defences"), text, rule)


def _in_hand(fighter: DarkEyeFighter, eyes: Eyes) -> list[str]:
    hands, exact = fighter.hands, eyes.level(fighter) >= NUMBERS
    names: list[str] = []
    for weapon in hands.held:
        left = hands.to_load[weapon.number] if weapon.ranged else 0
        name = Label(weapon.name)
        if exact and left > 1:
            names.append(msg("{weapon} ({actions} to load)", weapon=name, actions=left))
        elif hands.both_hands and weapon is hands.main:
            names.append(msg("{weapon} (in both hands)", weapon=name))
        else:
            names.append(msg("{weapon} (unloaded)", weapon=name) if left else name)
    return names


def _conditions(fighter: DarkEyeFighter) -> list[str]:
    levels = [("Pain", fighter.pain), ("Encumbrance", fighter.encumbrance)]
    levels += [(one, fighter.level(one)) for one in AFFLICTIONS] if fighter.effects else []
    return [Label(f"{name} {NUMERALS[level - 1]}") for name, level in levels if level and fighter.lp > 0]


def _state(fight: DarkEyeFight, fighter: DarkEyeFighter, eyes: Eyes) -> list[str]:
    """Words for a fighter's state: those that anyone can see, then those that need a higher level of knowledge."""
    level, profile = eyes.level(fighter), fighter.profile
    if fighter.status != STANDING:
        if fighter.status != DOWN or fighter.lp > 0 or level < WORDS:
            return []
        if not fighter.is_dying() or level < NUMBERS:
            return [Label("dying" if fighter.is_dying() else "stable")]
        rounds = profile.con + 1 - max(fighter.rounds_dying, 1)
        return [plural("dying ({count} round left)", "dying ({count} rounds left)", rounds)]
    known = fighter.situations if level >= NUMBERS else fighter.situations & ~situations.VISIBILITY
    if fight.map is not None and level >= NUMBERS and eyes.knows_cell:
        known = situations.overlaid(ground_at(fight, fight.map, fighter.cell, fighter.size), known)
    state: list[str] = [msg("ignores poor visibility")] if known & situations.VISIBILITY_0 else []
    state += map(Label, situations.named(known & ~situations.VISIBILITY_0)) if known else ()
    flags = {"surprised": fighter.surprised, "mounted": fighter.mounted, "running away": fighter.running}
    state += [Label(word) for word, holds in flags.items() if holds]
    state += states_of(fighter, level >= NUMBERS)
    if fighter.held_by is not None and is_held(fighter):
        state.append(msg("held by {name}", name=eyes.name(fighter.held_by)))
    if fighter.holding is not None and is_holding(fighter):
        state.append(msg("holding {name}", name=eyes.name(fighter.holding)))
    if foes := [eyes.name(foe) for foe in fighter.vantage if eyes.sees(foe) and foe.status == STANDING]:
        state.append(msg("advantage over {names}", names=and_list(foes)))
    if level >= WORDS and fighter.stance:
        state.append(Label(profile.stances[fighter.stance - 1].name))
    if level < NUMBERS:
        return state + [msg("aiming")] * bool(fighter.aim) + [msg("casting")] * (fighter.spell is not None)
    return state + _activities(fighter) + edge_texts(fight, fighter, eyes)


def _activities(fighter: DarkEyeFighter) -> list[str]:
    """What a fighter is in the middle of, with its numbers, and what its fate points give it this round."""
    found: list[str] = []
    spell, done = fighter.spell, fighter.progress
    if spell is not None:
        found.append(
            msg(
                "casting {spell} ({done} of {actions})",
                spell=Label(spell.name),
                done=done,
                actions=fighter.casting_time(spell),
            )
        )
    if fighter.task:
        found.append(msg("at work on {skill} ({done})", skill=Label(fighter.task), done=done))
    if fighter.aim:
        found.append(msg("aiming {bonus:+}", bonus=fighter.aim))
    if fighter.formation:
        found.append(msg("formation for attack" if fighter.formation == FOR_ATTACK else "formation for defence"))
    if fighter.boons & BRACED and not fighter.had_turn:
        found.append(msg("an action already spent"))
    if fighter.paired:
        found.append(Label("two weapons"))
    if fighter.boons & GUARDED:
        found.append(msg("fate: +4 defence"))
    if fighter.boons & UNHINDERED:
        found.append(msg("fate: no conditions"))
    return found


def banner(fight: DarkEyeFight, eyes: Eyes) -> list[Fact]:
    found = []
    if scene := situations.named(fight.situations & ~(situations.VISIBILITY_0 | situations.DRY)):
        found.append(Fact(Label("Scene"), Joined(map(Label, scene), ", ")))
    acting = fight.to_act
    if acting is not None and not fight.over and eyes.level(acting) >= NUMBERS:
        left = [plural("{count} action", "{count} actions", acting.actions)] * (acting.actions > 0)
        left += [msg("the free action")] * (not acting.free_spent)
        found.append(Fact(Label("Left"), and_list(left)))
    return found


def panel(fight: DarkEyeFight, eyes: Eyes) -> dict[str, Any]:
    """The line, from `low` to `high` yards, with everyone on it whom the seat can see. A map has no line."""
    if fight.map is not None:
        return {"distances": False, "on_map": True, "low": 0, "high": 0, "ends": None, "fighters": []}
    seen = [one for one in fight.fighters if one.status in (STANDING, DOWN) and eyes.sees(one)]
    places = [one.cell for one in seen] or [0]
    # The ends of the field would tell where someone unseen began.
    ends = [fight.low, fight.high] if eyes.gm else None
    line = {"distances": fight.switches.distances, "low": min(places), "high": max(places), "ends": ends}
    return line | {"fighters": [_on_the_line(fight, fighter, eyes) for fighter in seen]}


def _on_the_line(fight: DarkEyeFight, fighter: DarkEyeFighter, eyes: Eyes) -> dict[str, Any]:
    foes = [foe for foe in fighter.side.enemies if eyes.sees(foe) and gap(fight, fighter, foe) <= fight.reach]
    entry = {
        "name": eyes.name(fighter),
        "place": fighter.cell,
        "status": STATUS_WORDS[fighter.status],
        "party": fighter.side.team == 0,
        "to_act": fighter is fight.to_act,
        "in_melee": bool(foes) and fight.switches.distances and fighter.status == STANDING,
        "prone": fighter.prone(),
        "mounted": fighter.mounted,
    }
    if eyes.level(fighter) >= NUMBERS:
        bow = fighter.hands.main
        entry["mov"] = movement(QUIET, fighter)
        entry["range"] = [bow.close, bow.medium, bow.far] if bow.far else None
        entry["free_action"] = fighter.status == STANDING and has_free_action(fight, fighter)
    return entry
