"""Reserving an action, and taking it when its condition is met."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, are_enemies
from affray.engine.map.layout import OFF_MAP, Layout
from affray.engine.map.space import NO_DISTANCES
from affray.engine.power_rules import USED_UP
from affray.engine.powers import ENEMY, Power
from affray.games.tarnished_tale.rules.battleground import map_of, observes
from affray.games.tarnished_tale.rules.conditions import STUNNED, suffers
from affray.games.tarnished_tale.rules.moves.actions import (
    Action,
    Aid,
    Attack,
    CloseIn,
    FallBack,
    GainPosition,
    MapAttack,
    TakeCover,
    Use,
)
from affray.games.tarnished_tale.rules.moves.walking import Walk
from affray.games.tarnished_tale.rules.opening import before_acting, is_yet_to_act, knows_of
from affray.games.tarnished_tale.rules.profile import Weapon
from affray.games.tarnished_tale.rules.state import (
    ATTACKS,
    ENTERS,
    IN_REACH,
    JOINED,
    MOVES,
    Character,
    Held,
    TaleFight,
)
from affray.i18n import Label, msg, msg_in

_NO_RESERVING: Final[str] = msg("This fight is played without reserved actions.")
_NO_CONDITION: Final[str] = msg("A reserved action needs a condition, such as: when any enemy moves.")
_OWN_ACTION: Final[str] = msg("You cannot wait for your own action.")
_NO_RANGED_WEAPON: Final[str] = msg("Overwatch needs a ranged weapon.")
_NO_PLACE: Final[str] = msg("Name a cell or a fighter for a reserved move, and no cell for any other action.")
_NO_ALLY: Final[str] = msg("Name the ally that you want to aid.")

# The actions that can be reserved, besides powers, and how each is shown.
DEEDS: Final[dict[str, str]] = {
    "attack": msg_in("reserved action", "attack"),
    "position": msg_in("reserved action", "position"),
    "cover": msg_in("reserved action", "cover"),
    "back": msg_in("reserved action", "back"),
    "close": msg_in("reserved action", "close"),
    "aid": msg_in("reserved action", "aid"),
}
MAP_DEEDS: Final[dict[str, str]] = {
    "attack": DEEDS["attack"],
    "move": msg_in("reserved action", "move"),
    "aid": DEEDS["aid"],
}
# How each trigger is shown, after the name of whoever is watched.
TRIGGER_WORDS: Final[list[str]] = [
    "",
    msg_in("trigger", "moves"),
    msg_in("trigger", "attacks"),
    msg_in("trigger", "appears"),
    msg_in("trigger", "is seen"),
    msg_in("trigger", "is in reach"),
    msg_in("trigger", "enters"),
]

# The trigger to wait for, who is watched (None for any enemy), and the text of one that is BY_GM or the cells to enter.
Condition = tuple[int, Character | None, str]


@final
class Reserve(Action):
    def __init__(
        self,
        actor: Character,
        deed: str,
        target: Character | None = None,
        weapon: Weapon | None = None,
        condition: Condition | None = None,
        cell: int | None = None,
    ) -> None:
        super().__init__(actor)
        self.deed = deed
        self.target = target
        self.weapon = weapon
        self.condition = condition
        self.cell = cell

    def cost(self, fight: TaleFight) -> i64:
        power = _power(self.actor, self.deed)
        return 1 if power is None else power.actions

    def rule_refusal(self, fight: TaleFight) -> str:
        if not fight.switches.may_reserve:
            return _NO_RESERVING
        if not fight.switches.distances and self.deed in ("back", "close"):
            return NO_DISTANCES
        if self.condition is None:
            return _NO_CONDITION
        if self.condition[1] is self.actor:
            return _OWN_ACTION
        if self.deed == "aid" and (self.target is None or are_enemies(self.actor, self.target)):
            return _NO_ALLY
        power = _power(self.actor, self.deed)
        if power is not None and self.actor.powers.is_used_up(power):
            return USED_UP
        return "" if fight.map is None else self._map_refusal(fight.map.layout, power is None and self.deed == "move")

    def _map_refusal(self, layout: Layout, moves: bool) -> str:
        if (self.cell is None) == (self.target is None) if moves else self.cell is not None:
            return _NO_PLACE
        if self.condition is not None and self.condition[0] == ENTERS:
            for name in self.condition[2].replace(":", ", ").split(", "):
                if layout.named(name) == OFF_MAP:
                    return msg("This map has no cell {cell}.", cell=name)
        return ""

    def take(self, fight: TaleFight) -> None:
        held = Held()
        held.deed, held.target = self.deed, self.target
        held.weapon = "" if self.weapon is None else self.weapon.name
        if self.cell is not None:
            held.cell = self.cell
        if self.condition is not None:
            held.trigger, held.watched, held.text = self.condition
        self.actor.held.append(held)
        fight.update_holding()
        if fight.log.on:
            data = {"deed": deed_label(held.deed), "sign": TRIGGER_WORDS[held.trigger], "text": held.text}
            others = [] if held.watched is None else [held.watched.name]
            if fight.map is not None and held.cell != OFF_MAP:
                data["cell"] = fight.map.layout.name(held.cell)
            if held.trigger == ENTERS:
                data = data | {"text": "", "sign": "", "cells": held.text}
            fight.log.event("holds", self.actor, held.target, {"others": others, **data})


@final
class Overwatch(Action):
    """A shot that is reserved for the first enemy who moves in sight."""

    def __init__(self, actor: Character, weapon: Weapon | None = None) -> None:
        super().__init__(actor)
        self.weapon = weapon

    def _reserve(self) -> Reserve:
        return Reserve(self.actor, "attack", None, self.weapon or self.actor.profile.ranged_weapon, (MOVES, None, ""))

    def rule_refusal(self, fight: TaleFight) -> str:
        weapon = self._reserve().weapon
        return self._reserve().rule_refusal(fight) if weapon is not None and weapon.ranged else _NO_RANGED_WEAPON

    def take(self, fight: TaleFight) -> None:
        self._reserve().take(fight)


def deed_label(deed: str) -> str:
    return DEEDS.get(deed) or MAP_DEEDS.get(deed) or Label(deed)


def _power(character: Character, name: str) -> Power | None:
    for power in character.powers.as_moves:
        if power.name == name:
            return power
    return None


def _deed(holder: Character, held: Held, target: Character | None) -> Action | None:
    power = _power(holder, held.deed)
    if power is not None:
        return Use(holder, power, target)
    if held.deed == "attack":
        named = [weapon for weapon in holder.profile.weapons if weapon.name == held.weapon]
        if target is None:
            return None
        weapon = named[0] if named else None
        return MapAttack(holder, target, weapon) if holder.on_map else Attack(holder, target, weapon)
    if held.deed == "move":
        return Walk(holder, None, target) if held.cell == OFF_MAP else Walk(holder, int(held.cell), None, True)
    if held.deed == "aid":
        return None if target is None else Aid(holder, target)
    if held.deed == "close":
        return CloseIn(holder, target)
    if held.deed == "back":
        return FallBack(holder)
    return TakeCover(holder) if held.deed == "cover" else GainPosition(holder)


def held_action(fight: TaleFight, holder: Character, held: Held, target: Character | None) -> Action | None:
    """Build the action that the holder would take now. With no target, use the first enemy that the rules allow."""
    action = _deed(holder, held, target)
    if target is None and (action is None or action.rule_refusal(fight)):
        for enemy in holder.side.enemies:
            aimed = _deed(holder, held, enemy)
            if aimed is not None and not aimed.rule_refusal(fight):
                return aimed
    return action


def _target(holder: Character, held: Held, cause: Character) -> Character | None:
    """The target that was named, or else the enemy who triggered the action, if the action can target an enemy."""
    if held.target is not None or not are_enemies(holder, cause):
        return held.target
    power = _power(holder, held.deed)
    return cause if power is None or power.targets == ENEMY else None


def set_off(fight: TaleFight, cause: Character, trigger: i64, before: bool) -> None:
    """Fire the reserved actions that wait for this trigger. It is called before the action and again after it."""
    if fight.awaits(trigger):
        _follow_up(fight, _fire_waiting(fight, cause, trigger, before))


def _follow_up(fight: TaleFight, taken: list[Action]) -> None:
    """Fire the reserved actions that these ones trigger in turn."""
    while taken:
        action = taken.pop(0)
        for before in (True, False):
            taken += _fire_waiting(fight, action.actor, action.trigger(), before)


def _fire_waiting(fight: TaleFight, cause: Character, trigger: i64, before: bool) -> list[Action]:
    taken: list[Action] = []
    if not fight.awaits(trigger):
        return taken
    for holder in fight.order:
        if not holder.held or not _may_react(fight, holder, cause, trigger):
            continue
        for held in holder.held.copy():  # firing one changes the list
            if held.trigger == trigger and held in holder.held and _reacts_to(fight, holder, held, cause):
                action = held_action(fight, holder, held, _target(holder, held, cause))
                if action is not None and _fires_now(action, trigger, before) and not action.rule_refusal(fight):
                    _take(fight, holder, held, action)
                    taken.append(action)
    return taken


def _may_react(fight: TaleFight, holder: Character, cause: Character, trigger: i64) -> bool:
    for held in holder.held:  # noqa: SIM110 - a generator is slow when compiled
        if held.trigger == trigger and _reacts_to(fight, holder, held, cause):
            return True
    return False


def _reacts_to(fight: TaleFight, holder: Character, held: Held, cause: Character) -> bool:
    if fight.over or fight.halt or holder.status != STANDING or cause.status != STANDING or suffers(holder, STUNNED):
        return False
    if not are_enemies(holder, cause):
        watches = held.watched is cause
    else:
        surprised = cause.has_surprise and not holder.has_surprise
        watches = (held.watched is None or held.watched is cause) and knows_of(fight, holder, cause) and not surprised
    return watches and (fight.map is None or _is_met_on_map(fight, holder, held, cause))


def _is_met_on_map(fight: TaleFight, holder: Character, held: Held, cause: Character) -> bool:
    """Nobody reacts to what it cannot see."""
    field = map_of(fight)
    if not observes(fight, holder, cause) or (cause.unnoticed and are_enemies(holder, cause)):
        return False
    if held.trigger == IN_REACH:
        return field.distance(holder, cause) <= _reach(fight, holder, held)
    if held.trigger == ENTERS:
        return any([_is_among(field.layout, cell, held.text) for cell in field.cells_of(cause)])  # noqa: C419
    return True


def _reach(fight: TaleFight, holder: Character, held: Held) -> i64:
    """The reach or range of the reserved power or weapon. If none was named, a melee weapon is preferred."""
    power, profile = _power(holder, held.deed), holder.profile
    if power is not None and power.is_aimed_at_foes():
        return fight.powers.range_in_cells(power)
    weapon = profile.melee_weapon or (profile.first_weapon if held.deed == "attack" else profile.weapons[-1])
    if held.weapon:
        for named in profile.weapons:
            if named.name == held.weapon:
                weapon = named
    return weapon.range or weapon.reach


def _is_among(layout: Layout, cell: i64, blocks: str) -> bool:
    """`blocks` is a text such as "A1:C4, D5"."""
    for block in blocks.split(", "):
        first, last = layout.named(block.split(":")[0]), layout.named(block.split(":")[-1])
        if first != OFF_MAP and last != OFF_MAP:
            across = (layout.column(cell) - layout.column(first)) * (layout.column(cell) - layout.column(last))
            down = (layout.row(cell) - layout.row(first)) * (layout.row(cell) - layout.row(last))
            if across <= 0 and down <= 0:
                return True
    return False


def _fires_now(action: Action, trigger: i64, before: bool) -> bool:
    """Whether a reserved action fires now. It comes before its trigger, except that a move comes after an attack.

    One that could not be made beforehand, such as an attack on someone who is closing in, comes straight after. A held
    move gets no such second chance, or nobody could ever be closed in on.
    """
    return action.trigger() != MOVES or before == (trigger != ATTACKS)


def fire(fight: TaleFight, holder: Character, held: Held, action: Action) -> None:
    """Fire a reserved action at the Facilitator's command."""
    _take(fight, holder, held, action)
    _follow_up(fight, [action])


def _take(fight: TaleFight, holder: Character, held: Held, action: Action) -> None:
    """Take a reserved action. One from before a surprise round counts among the actions of that round."""
    holder.held.remove(held)
    if fight.phase != JOINED:
        before_acting(fight, holder, action.trigger() == ATTACKS)
        if is_yet_to_act(fight, holder):
            holder.actions = max(holder.actions - action.cost(fight), 0)
    if holder.status == STANDING:  # a power may have felled it as the sides met
        fight.log.event("fires", holder)
        action.take(fight)
    fight.update_holding()
