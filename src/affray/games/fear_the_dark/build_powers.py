"""Turns a sheet's attacks, specials and powers into the one form that the rules read."""

from typing import cast

from affray.engine import powers
from affray.engine.powers import Op
from affray.game_api.power_building import ready, summon_op, word_among
from affray.game_api.power_sheets import PowerWords
from affray.game_api.protocol import Encounter
from affray.games.fear_the_dark import sheet as stated
from affray.games.fear_the_dark.rules.power_data import DarkPower
from affray.games.fear_the_dark.rules.rolls import ATTACK
from affray.games.fear_the_dark.rules.state import ACTIONS, GUARD, MOVE
from affray.i18n import ThingName

USUAL_ATTRIBUTES = ("strength", "agility", "will", "toughness")
# What each level of these conditions lowers, if a power gives one without a modifier.
USUAL_CONDITIONS = {"frightened": ("attack", "defend"), "slowed": (MOVE,), "stunned": (ACTIONS,)}
MODIFIERS = ("attack", "defend", GUARD, ACTIONS, MOVE, "check", "save")


def attributes_in(encounter: Encounter) -> list[str]:
    """The attributes of the fighters on both sides, and then the usual ones."""
    stated_ones = [name for _, sheet in encounter.sheets() for name in cast(stated.Sheet, sheet).attributes]
    return list(dict.fromkeys([*stated_ones, *USUAL_ATTRIBUTES]))


def power_words(sheet: stated.Sheet, encounter: Encounter) -> PowerWords:
    attacks = [*sheet.attacks, *(attack for stage in sheet.stages() for attack in stage.attacks or [])]
    # A save may name any attribute, since a sheet in the library does not know whom it will meet.
    resists = attributes_in(encounter)
    resists += [power.resist for power in sheet.powers if power.resist and not word_among(power.resist, resists)]
    perils = cast(stated.Scene, encounter.scene).environment
    kinds = [sheet.kind, *(attack.kind for attack in attacks), *(peril.kind for peril in perils)]
    return PowerWords(
        modifiers=MODIFIERS,
        checks=list(sheet.attributes),
        resists=resists,
        pools=[GUARD],
        weapons=list(dict.fromkeys(attack.name for attack in attacks)) or [ATTACK],
        kinds=[kind for kind in kinds if kind],
    )


def from_power(power: stated.Power, known: PowerWords) -> DarkPower:
    effects = [_with_usual_changes(effect) for effect in power.effects]
    made = ready(power.model_copy(update={"effects": effects}), known, DarkPower(ThingName(power.name)))
    made.whole_zone = power.targets == "zone"
    return made.complete(carried=False)


def _with_usual_changes(effect: stated.Effect) -> stated.Effect:
    usual = word_among(effect.condition or "", list(USUAL_CONDITIONS))
    if usual is None or effect.modifier:
        return effect
    lost = [-level for level in effect.level] if isinstance(effect.level, list) else -effect.level
    return effect.model_copy(update={"condition": usual, "modifier": dict.fromkeys(USUAL_CONDITIONS[usual], lost)})


def from_attack(attack: stated.Attack, sheet: stated.Sheet) -> DarkPower:
    made = _aimed(attack, sheet, attack.kind or sheet.kind or "")
    made.special = False
    return made.complete(carried=False)


def from_special(special: stated.Special, sheet: stated.Sheet, wave: list[int]) -> DarkPower:
    made = _aimed(special, sheet, "")
    if not special.is_aimed():
        made.targets, made.area, made.whole_zone = powers.SELF, 0, False
    if special.push:
        made.ops.append(_op(powers.PUSH, "", special.push))
    if condition := special.condition:
        made.ops.append(_op(powers.CONDITION, ThingName(condition.name), 1, condition.rounds))
        made.ops += [_op(powers.MODIFIER, on, amount, condition.rounds) for on, amount in condition.changes()]
    if special.summons:
        made.ops.append(summon_op(special.summons))
    made.regains, made.wave, made.uses = special.guard, wave, 1 if special.summons else special.uses or 0
    return made.complete(carried=True)


def _aimed(stated_one: stated.Attack | stated.Special, sheet: stated.Sheet, kind: str) -> DarkPower:
    made = DarkPower(ThingName(stated_one.name))
    made.range = sheet.range if stated_one.range is None else stated_one.range
    if stated_one.targets == "zone":
        made.targets, made.whole_zone = powers.ENEMIES, True
    else:
        made.targets, made.area = powers.ENEMY, stated_one.targets if stated_one.targets > 1 else 0
    if stated_one.damage is not None:
        made.ops.append(Op(powers.DAMAGE, kind))
        made.ops[0].dice = [stated_one.damage]
    return made


def _op(code: int, what: str, amount: int, rounds: int = 0) -> Op:
    op = Op(code, what)
    op.amounts, op.rounds = [amount], [rounds]
    return op
