"""Turns a stated power into the one that the rules read."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from affray.engine import powers
from affray.engine.map.areas import SHAPES
from affray.engine.powers import Op, Power
from affray.formats.words import choice_named, fold
from affray.game_api import power_sheets as stated
from affray.game_api.power_sheets import PowerWords
from affray.game_api.requirements import read_tests
from affray.game_api.sheets import Sheet, counted_names
from affray.i18n import ThingName, plain

WHEN = {
    "action": powers.ACTION,
    "fight_starts": powers.FIGHT_STARTS,
    "round_starts": powers.ROUND_STARTS,
    "round_ends": powers.ROUND_ENDS,
    "turn_starts": powers.TURN_STARTS,
    "hits": powers.HITS,
    "is_hit": powers.IS_HIT,
    "falls": powers.FALLS,
    "ally_falls": powers.ALLY_FALLS,
}
TARGETS = {
    "self": powers.SELF,
    "other": powers.OTHER,
    "ally": powers.ALLY,
    "enemy": powers.ENEMY,
    "allies": powers.ALLIES,
    "enemies": powers.ENEMIES,
}
PowerT = TypeVar("PowerT", bound=Power)
Item = TypeVar("Item")


def word_among(typed: str, known: Sequence[str]) -> str | None:
    """The known word that was typed, in any spelling or language."""
    found = next((word for word in known if fold(word) == fold(typed)), None) or choice_named(typed, known)
    return None if found is None else plain(found)


def _word(typed: str | None, known: Sequence[str] | None) -> str:
    return "" if typed is None else word_among(typed, known or ()) or ThingName(typed)


def ready(power: stated.Power, words: PowerWords, made: PowerT) -> PowerT:
    """Fill in `made`, which is a new `Power` of this name or the game's subclass of it."""
    made.when, made.targets = WHEN[power.when], TARGETS[power.whom()]
    made.requirement, made.tests = power.requirement, read_tests(power.requirement)
    made.weapon, made.unless_hurt_by = ThingName(_word(power.weapon, words.weapons)), power.stopped_by()
    made.chance = 100 if power.chance is None else power.chance
    made.range, made.area = powers.ANY_DISTANCE if power.range is None else power.range, power.area or 0
    for shape, length in power.shapes():
        made.shape, made.length, made.area = SHAPES.index(shape), length, power.area or stated.USUAL_CATCH
    made.actions, made.uses, made.recharge = power.actions, power.most_uses(), power.recharge
    made.cost, made.pool = power.cost, _word(power.pool or next(iter(words.pools), ""), words.pools)
    made.check, made.resist = _word(power.check, words.checks), _word(power.resist, words.resists)
    made.resist_modifier = power.resist_modifier
    made.ops = ops_of(power.effects, words)
    return made


def ops_of(effects: Sequence[stated.Effect], words: PowerWords) -> list[Op]:
    ops = []
    for effect in effects:
        for op in _ops(effect, words):
            op.rounds, op.if_resisted = _listed(effect.rounds), effect.if_resisted
            ops.append(op)
    # A wave is all whom the power summons, so one op brings it.
    summoned = [sheet for effect in effects for sheet in effect.summon]
    if summoned:
        ops.append(summon_op(summoned))
    return ops


def summon_op(sheets: Sequence[Sheet]) -> Op:
    return Op(powers.SUMMON, counted_names(sheets))


def _ops(effect: stated.Effect, words: PowerWords) -> Iterator[Op]:
    for code, dice in ((powers.DAMAGE, effect.damage), (powers.HEAL, effect.heal)):
        if dice is not None:
            op = Op(code, (effect.kind or "") if code == powers.DAMAGE else "")
            op.dice, op.per_quality = _listed(dice), effect.per_quality
            op.armour, op.drains = effect.armour, effect.drain
            yield op
    if effect.condition is not None:
        yield _with_amounts(Op(powers.CONDITION, _word(effect.condition, words.conditions)), effect.level)
    for value, amount in effect.modifier.items():
        yield _with_amounts(Op(powers.MODIFIER, _word(value, words.modifiers)), amount)
    if effect.push:
        yield _with_amounts(Op(powers.PUSH), effect.push)
    if effect.note:
        yield Op(powers.NOTE, effect.note)


def _with_amounts(op: Op, amounts: int | list[int]) -> Op:
    op.amounts = _listed(amounts)
    return op


def _listed(value: Item | list[Item]) -> list[Item]:
    return list(value) if isinstance(value, list) else [value]
