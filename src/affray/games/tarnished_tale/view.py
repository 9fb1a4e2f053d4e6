"""What the board and the game's own screen show, to each seat."""

from typing import Any

from affray.engine.fighters import DOWN, REMOVED, STANDING, WAITING
from affray.engine.map.layout import OFF_MAP
from affray.game_api.seats import ALIAS, NUMBERS, UNSEEN, WORDS, Eyes, Fact
from affray.game_api.syntax.format import write_move
from affray.games.tarnished_tale.conditions import write_condition
from affray.games.tarnished_tale.rules.endings import opponents
from affray.games.tarnished_tale.rules.moves.actions import actions_left
from affray.games.tarnished_tale.rules.moves.gm import Fire
from affray.games.tarnished_tale.rules.moves.reserving import deed_label
from affray.games.tarnished_tale.rules.opening import aggressors
from affray.games.tarnished_tale.rules.profile import Switches
from affray.games.tarnished_tale.rules.state import (
    BY_GM,
    CHASE,
    HALTS,
    JOINED,
    MANEUVER,
    PHASES,
    SURRENDER_OFFERED,
    Character,
    Held,
    TaleFight,
)
from affray.games.tarnished_tale.verbs import VERBS
from affray.i18n import Joined, Label, msg, msg_in, plural

_POSITIONS: dict[str, str] = {
    Label(msg_in("position", "far")): msg("Far: cannot attack or be attacked in melee, and shots have no bane."),
    Label(msg_in("position", "in position")): msg("A boon on its attacks, until it moves or is hit."),
    Label(msg_in("position", "in cover")): msg("A bane on shots at it, until it moves or attacks in melee."),
}
# Ordinary combat needs no name.
_PHASES: dict[str, str] = {
    "maneuver": msg_in("phase", "maneuver"),
    "surprise": msg_in("phase", "surprise"),
    "surrender": msg_in("phase", "surrender"),
    "chase": msg_in("phase", "chase"),
}
_LAPSES = msg("A reserved action is lost when the fighter's next turn begins.")


def facts(fight: TaleFight, character: Character, eyes: Eyes) -> list[Fact]:
    positions, initiative = _positions(character), _initiative(fight, character)
    holding = Joined([_held_text(fight, held, eyes) for held in _held(character)], "; ")
    return [
        Fact(msg("Init"), "" if initiative is None else str(initiative), _initiative_rule(fight.switches)),
        Fact(msg("Actions"), str(_actions(fight, character) or ""), needs=ALIAS),
        Fact(msg("Position"), Joined(positions, ", "), Joined(_POSITIONS[word] for word in positions), ALIAS),
        Fact(msg("Reserved"), holding, _LAPSES if holding and fight.switches.reserved_lapse else ""),
        Fact(msg("State"), _state(fight, character, eyes), needs=WORDS),
    ]


def banner(fight: TaleFight, eyes: Eyes) -> list[Fact]:
    phase = _phase(fight, eyes)
    shown = [Fact(msg("Phase"), _PHASES[phase])] if phase in _PHASES else []
    length = plural(
        "A round is about {count} second.", "A round is about {count} seconds.", fight.switches.round_seconds
    )
    shown.append(Fact(msg("Time"), _clock(fight.seconds), length))
    if phase == HALTS[CHASE]:
        why = msg("The runners escape at {lead}, and are caught at 0.", lead=fight.switches.escape_lead)
        shown.append(Fact(msg_in("chase", "Lead"), str(fight.lead), why))
    if fight.next_order and eyes.gm:
        shown.append(Fact(msg("Next order"), Joined(_names(fight.next_order, eyes), ", ")))
    return shown


def panel(fight: TaleFight, eyes: Eyes) -> dict[str, Any]:
    phase = _phase(fight, eyes)
    seen = [one for one in fight.order if eyes.sees(one) and one.status not in (WAITING, REMOVED)]
    leaving, others = _names(fight.leaving, eyes) or [UNSEEN], _names(opponents(fight), eyes)
    surrender = {"by": leaving, "to": others, "moves": ["accept", "refuse"]}
    chase = {"runners": leaving, "pursuers": others, "lead": fight.lead, "escape_lead": fight.switches.escape_lead}
    chase["moves"] = ["chase", "release", *(["escape"] if eyes.gm else [])]
    return {
        "phase": phase,
        "seconds": fight.seconds,
        "time": _clock(fight.seconds),
        "ladder": [_order_entry(fight, character, eyes) for character in seen],
        "next_order": _names(fight.next_order, eyes),
        "hidden": _names(aggressors(fight), eyes),
        "reserved": [
            _reserved(fight, character, number, eyes)
            for character in seen
            if eyes.level(character) >= NUMBERS
            for number in range(1, len(_held(character)) + 1)
        ],
        "surrender": surrender if phase == HALTS[SURRENDER_OFFERED] else None,
        "chase": chase if phase == HALTS[CHASE] else None,
    }


def _phase(fight: TaleFight, eyes: Eyes) -> str:
    """The phase's name. Empty for a seat that must not learn that someone is hiding."""
    if fight.halt and _names([*fight.leaving, *opponents(fight)], eyes):
        return HALTS[fight.halt]
    return "" if fight.phase == MANEUVER and not _names(aggressors(fight), eyes) else PHASES[fight.phase]


def _order_entry(fight: TaleFight, character: Character, eyes: Eyes) -> dict[str, Any]:
    return {
        "name": eyes.name(character),
        "initiative": _initiative(fight, character) if eyes.level(character) >= NUMBERS else None,
        "acting": character is fight.to_act and not fight.over,
        "had_turn": character.had_turn,
        "actions": _actions(fight, character),
        "surprise": character.has_surprise,
        "ground": _positions(character),
    }


def _initiative(fight: TaleFight, character: Character) -> int | None:
    """The score to show. None if it was rolled for the next round, as the present order does not follow it."""
    has_rolled = fight.phase in (JOINED, MANEUVER) and character.status == STANDING and character not in fight.newcomers
    if fight.next_order or not (character.initiative or (fight.switches.failing_gives_zero and has_rolled)):
        return None
    return character.initiative


def _initiative_rule(switches: Switches) -> str:
    aptitude = Label(switches.initiative_aptitude)
    if switches.failing_gives_zero:
        return msg("The {aptitude} score if the initiative check passed, 0 if not.", aptitude=aptitude)
    return msg("The {aptitude} score if the initiative check passed, half if not.", aptitude=aptitude)


def _reserved(fight: TaleFight, holder: Character, number: int, eyes: Eyes) -> dict[str, Any]:
    held = holder.held[number - 1]
    return {
        "who": eyes.name(holder),
        "text": _held_text(fight, held, eyes),
        "automatic": held.trigger != BY_GM,
        "fire": write_move(Fire(holder, number), VERBS, fight) if eyes.gm else None,
    }


def _held(character: Character) -> list[Held]:
    return character.held if character.status == STANDING else []


def _held_text(fight: TaleFight, held: Held, eyes: Eyes) -> str:
    action = deed_label(held.deed)
    if held.target is not None:
        action = msg_in("reserved action", "{action} {target}", action=action, target=eyes.name(held.target))
    if fight.map is not None and held.cell != OFF_MAP:
        action = msg_in("reserved action", "{action} {target}", action=action, target=fight.map.layout.name(held.cell))
    if held.weapon:
        action = msg_in("reserved action", "{action} with {weapon}", action=action, weapon=Label(held.weapon))
    if condition := write_condition((held.trigger, held.watched, held.text), eyes):
        return msg_in("reserved action", "{action} when {condition}", action=action, condition=condition)
    return action


def _actions(fight: TaleFight, character: Character) -> int:
    return max(actions_left(fight, character), 0) if character.status == STANDING and not fight.over else 0


def _positions(character: Character) -> list[str]:
    holds = (character.is_far(), character.in_position, character.in_cover)
    return [word for word, so in zip(_POSITIONS, holds, strict=True) if so and character.status == STANDING]


def _state(fight: TaleFight, character: Character, eyes: Eyes) -> str:
    states: list[tuple[bool, str]]
    if character.status == DOWN:
        most = fight.switches.dying_failures
        counted = msg("dying ({failures} of {most} failures)", failures=character.failures, most=most)
        states = [
            (character.is_dying(), counted if eyes.level(character) >= NUMBERS else msg("dying")),
            (character.stable, msg_in("state", "stable")),
            (character.carried, msg_in("state", "carried")),
        ]
    else:
        states = [
            (character in aggressors(fight) or character.concealed, msg_in("state", "hidden")),
            # It would tell a player whether an unseen foe has sight of the character.
            (character.obscured and eyes.gm, msg_in("state", "obscured")),
            (bool(_held(character)) and eyes.level(character) >= NUMBERS, msg_in("state", "ready")),
            (character.has_surprise, msg("has surprise")),
            (
                character in fight.leaving,
                msg_in("state", "running") if fight.halt == CHASE else msg("offers surrender"),
            ),
        ]
    return Joined([word for applies, word in states if applies], ", ")


def _names(characters: list[Character], eyes: Eyes) -> list[str]:
    return [eyes.name(character) for character in characters if eyes.sees(character) and character.status == STANDING]


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
