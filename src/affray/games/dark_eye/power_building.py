"""Turns a sheet's powers and spells, and what a manoeuvre does to its target, into powers that the rules read."""

from collections.abc import Sequence

from affray.engine import powers
from affray.engine.dice import Roll
from affray.engine.powers import Op
from affray.formats.words import key
from affray.game_api.power_building import ops_of, ready
from affray.game_api.power_sheets import PowerWords
from affray.games.dark_eye import power_model
from affray.games.dark_eye.ability_model import Ability
from affray.games.dark_eye.power_model import RESISTS, SKILL_NAMES, USUAL_POISON_LEVEL, Effect
from affray.games.dark_eye.printed import levelled
from affray.games.dark_eye.rules.distance import REACH
from affray.games.dark_eye.rules.kinds import KINDS
from affray.games.dark_eye.rules.power_words import (
    AE,
    CONDITIONS,
    FATE,
    KP,
    LP,
    MODIFIERS,
    SPIRIT,
    TOUGHNESS,
    WITH_LEVELS,
)
from affray.games.dark_eye.rules.profile import COSTINGS, NAMED, DarkEyePower, Skill
from affray.games.dark_eye.rules.weapons import DISARMS, FELLS, HOLDS, Weapon
from affray.games.dark_eye.sheet import Sheet
from affray.games.dark_eye.spell_model import Spell
from affray.games.dark_eye.tables import TECHNIQUES
from affray.i18n import ThingName, plain

INFLICTS = {None: "", "disarm": DISARMS, "prone": FELLS, "hold": HOLDS}
_WORDS = PowerWords(CONDITIONS, MODIFIERS)


def power_words(sheet: Sheet, weapons: Sequence[str]) -> PowerWords:
    pools = [pool for pool, has in ((AE, sheet.ae), (KP, sheet.kp), (LP, True), (FATE, sheet.fate)) if has]
    kinds = [weapon.kind for weapon in sheet.weapons if weapon.kind]
    kinds += [technique for technique in sheet.resistances if technique in TECHNIQUES]
    return PowerWords(CONDITIONS, MODIFIERS, SKILL_NAMES, RESISTS, pools, weapons, kinds)


def stated_power(given: power_model.Power, words: PowerWords, skills: dict[str, Skill]) -> DarkEyePower:
    power = ready(given, words, DarkEyePower(ThingName(given.name)))
    power.ops = effect_ops(given.effects) + [op for op in power.ops if op.code == powers.SUMMON]
    power.skill, power.needs_wound = skills.get(key(power.check)), given.needs_wound
    power.rc, power.onset = given.rc or 0, given.onset
    _prepare_rolls(power, given.defence or given.rc is not None, given.poison_level)
    return power


def manoeuvre_power(ability: Ability, name: str) -> DarkEyePower | None:
    """What a manoeuvre does to its target once it lands, if anything."""
    if not ability.inflicts and not ability.effects:
        return None
    power = DarkEyePower(name)
    power.when, power.targets = powers.BY_RULE, powers.OTHER
    power.ops = [Op(powers.CONDITION, INFLICTS[ability.inflicts])] if ability.inflicts else []
    power.ops += effect_ops(ability.effects)
    power.resist, power.resist_modifier = plain(ability.resist or ""), ability.resist_modifier
    power.needs_wound, power.harder_by_damage = ability.needs_wound, ability.harder_by_damage
    power.adds_up = True
    power.quiet = not ability.effects and not ability.resist
    _prepare_rolls(power, False, None)
    return power


def spell_powers(given: Spell, skill: Skill) -> list[DarkEyePower]:
    """One power for each strength of a spell or a liturgy."""
    return [_strength(given, skill, strength) for strength in range(1, len(given.cost) + 1)]


def _strength(given: Spell, skill: Skill, strength: int) -> DarkEyePower:
    power = DarkEyePower(levelled(given.name, strength, len(given.cost)))
    power.family, power.skill, power.is_spell = given.name, skill, True
    power.actions, power.cost = given.actions, given.cost[strength - 1]
    power.pool = plain(KP if given.pool == "kp" else AE)
    power.costing = COSTINGS.index(given.costing) if given.has_effect() else NAMED
    power.for_gm, power.lacks_cost, power.lacks_time = (
        not given.has_effect(),
        given.lacks("cost"),
        given.lacks("actions"),
    )
    if given.range != "sight" and not given.lacks("range"):
        power.range = given.range if isinstance(given.range, int) else REACH
    power.resist = (given.resisted_by or "").capitalize()
    power.ops = _spell_ops(given, strength) + effect_ops(given.effects)
    power.radius, power.falloff = given.radius, given.falloff
    power.spares = [kind for kind in KINDS if _spares(given, kind)]
    if given.side_effects:
        side = power.side_effects = DarkEyePower(given.name)
        side.chance, side.is_spell, side.pool, side.ops = 50, True, power.pool, effect_ops(given.side_effects)
    hostile = given.resisted_by is not None or any(map(_harms, power.ops))
    power.targets = powers.SELF if given.range == "self" else powers.ENEMY if hostile else powers.ALLY
    _prepare_rolls(power, given.defence, None)
    return power


def _spares(spell: Spell, kind: str) -> bool:
    if spell.only_for and kind not in spell.only_for:
        return True
    return (spell.living_only and not KINDS[kind].living) or spell.school in KINDS[kind].schools


def _harms(op: Op) -> bool:
    if op.code == powers.CONDITION or op.what in WITH_LEVELS:
        return max(op.amounts) > 0
    return op.code in (powers.DAMAGE, powers.PUSH) or (op.code == powers.MODIFIER and min(op.amounts) < 0)


def _spell_ops(given: Spell, strength: int) -> list[Op]:
    ops = []
    for code, dice in ((powers.DAMAGE, given.damage), (powers.HEAL, given.healing)):
        if dice is not None:
            op = Op(code, (given.kind or "") if code == powers.DAMAGE else "")
            op.dice, op.per_quality, op.armour = [dice], given.per_ql, given.armour
            ops.append(op)
    if given.effect is not None:
        afflicts = given.effect in WITH_LEVELS and min(given.amount) >= 0
        op = Op(powers.CONDITION if afflicts else powers.MODIFIER, given.effect)
        op.amounts, op.rounds = [strength * amount for amount in given.amount], list(given.rounds)
        ops.append(op)
    return ops


def effect_ops(effects: Sequence[Effect]) -> list[Op]:
    """The ops of these effects, apart from summons. The healing of another pool than LP names that pool."""
    ops = []
    for effect in effects:
        for op in ops_of([effect], _WORDS):
            if op.code == powers.HEAL and effect.restores:
                restoring = Op(powers.HEAL, effect.restores.upper())
                restoring.dice, restoring.per_quality, restoring.if_resisted = op.dice, op.per_quality, op.if_resisted
                ops.append(restoring)
            elif op.code != powers.SUMMON:
                ops.append(op)
    return ops


def _prepare_rolls(power: DarkEyePower, defended: bool, poison_level: int | None) -> None:
    if power.resist not in (SPIRIT, TOUGHNESS):
        power.resisting_skill = key(power.resist)
    elif power.skill is None:
        power.poison_level = poison_level or USUAL_POISON_LEVEL
    if defended:
        dice = next((op.dice[0] for op in power.ops if op.code == powers.DAMAGE), Roll([(1, 6)], 0))
        power.missile = Weapon(power.family, 0, dice)
        power.missile.ranged = True
