"""Turns what a sheet says of a creature into its `Nature`, and into powers."""

from affray.engine import powers
from affray.engine.powers import Op
from affray.games.dark_eye import sheet as stated
from affray.games.dark_eye.creature_model import Poison, Rage
from affray.games.dark_eye.power_building import effect_ops
from affray.games.dark_eye.printed import Printed
from affray.games.dark_eye.rules.kinds import KINDS, WERE_CREATURE
from affray.games.dark_eye.rules.nature import Nature
from affray.games.dark_eye.rules.power_words import BURNING, ENDURANCE, FEARSOME, SPIRIT, TOUGHNESS
from affray.games.dark_eye.rules.profile import DarkEyePower, Profile, half
from affray.games.dark_eye.rules.weapons import Disease, Weapon
from affray.i18n import Label, ThingName, plain

_ORDINARY_KINDS = ("people", "animal", "dragon", "plant")
_MIGHTY_FROM = 20  # STR above this makes a Mighty Blow harder to stand


def give_nature(profile: Profile, printed: Printed, carried: list[stated.Weapon]) -> None:
    """Call this once the profile has its manoeuvres and its other powers."""
    sheet = printed.sheet
    profile.darksight = printed.total("darksight")
    profile.regeneration = printed.total("regeneration")
    profile.poison_resistance = printed.total("poison_resistance")
    profile.disease_resistance = printed.total("disease_resistance")
    for weapon, given in zip(profile.weapons, carried, strict=True):
        _equip(profile, printed, weapon, given)

    nature = Nature(KINDS[profile.kind])
    nature.element, nature.weight = sheet.element or "", sheet.weight
    nature.frenzy = any(one.ability.frenzy for one in printed.usable())
    nature.mighty_blow = -half(max(printed.scores["str"] - _MIGHTY_FROM, 0))
    if sheet.swarm is not None:
        nature.member_lp, nature.base_size = printed.lp // sheet.swarm.members, sheet.swarm.base
    if sheet.regeneration is not None:
        healing = Op(powers.HEAL)
        healing.dice = [sheet.regeneration]
        nature.regeneration = _by_rule(Label("Regeneration"), [healing])
    if sheet.rage is not None:
        nature.rage, nature.rages_at = _rage(sheet.rage), printed.lp - sheet.rage.after_losing
    if (level := printed.total("fearsome")) > 0:
        nature.fearsome = _fearsome(level)
    own = [power for power in (nature.regeneration, nature.rage, nature.fearsome) if power is not None]
    profile.powers += own
    if own or nature.frenzy or sheet.swarm or profile.kind not in _ORDINARY_KINDS or _strikes_unusually(profile):
        profile.nature = nature


def _strikes_unusually(profile: Profile) -> bool:
    weapons = any(one.per_turn or one.knocks_down or one.coating or one.disease for one in profile.weapons)
    # Tactics watch for fires only where one can start.
    side_effects = [spell.side_effects for spell in profile.spells if spell.side_effects is not None]
    ignites = any(op.what == BURNING for power in (*profile.powers, *side_effects) for op in power.ops)
    return (
        weapons
        or ignites
        or any(one.hold or one.own_defence or one.target_at or one.target_at_on_hit for one in profile.manoeuvres)
    )


def _equip(profile: Profile, printed: Printed, weapon: Weapon, given: stated.Weapon) -> None:
    weapon.magical, weapon.consecrated = given.magical, given.consecrated or bool(given.bane)
    weapon.banes = [*given.bane, *[WERE_CREATURE] * given.silver]
    weapon.per_turn = given.per_turn or 0
    weapon.knocks_down = not given.ranged and any(
        one.ability.knocks_down and one.suits(given.technique, False, given.name) for one in printed.usable()
    )
    if (disease := given.disease) is not None:
        weapon.disease = Disease(ThingName(disease.name), disease.level, _resisting(disease.resist))
    if given.poison is not None:
        # Two weapons of one name share their poison, as a power goes by the weapon's name.
        twin = next((one for one in profile.poisons if (one.name, one.weapon) == (given.poison.name, given.name)), None)
        poison = twin or poison_power(given.poison, given.name)
        weapon.coating = poison if given.poison.coating else None
        if twin is None:
            profile.powers.append(poison)
            profile.poisons.append(poison)


def _resisting(word: str) -> str:
    return plain(SPIRIT if word == "spirit" else TOUGHNESS)


def poison_power(poison: Poison, weapon: str) -> DarkEyePower:
    power = DarkEyePower(ThingName(poison.name))
    power.when, power.targets, power.weapon, power.needs_wound = powers.HITS, powers.OTHER, weapon, True
    power.resist, power.poison_level, power.onset = _resisting(poison.resist), poison.level, poison.onset
    power.uses = int(poison.coating)
    for effects, weak in ((poison.strong, False), (poison.weak, True)):
        for effect in effects:
            kind = effect.kind or ("poison" if effect.damage is not None else None)
            power.ops += effect_ops([effect.model_copy(update={"if_resisted": weak, "armour": False, "kind": kind})])
    return power


def _by_rule(name: str, ops: list[Op]) -> DarkEyePower:
    power = DarkEyePower(plain(name))
    power.when, power.ops = powers.BY_RULE, ops
    return power


def _rage(rage: Rage) -> DarkEyePower:
    amounts = {ENDURANCE: rage.ignores_pain, "attack": rage.attack, "defence": rage.defence, "damage": rage.damage}
    ops = []
    for value, amount in amounts.items():
        if amount:
            ops.append(op := Op(powers.MODIFIER, plain(value)))
            op.amounts, op.rounds = [int(amount)], [rage.rounds]
    return _by_rule(Label("Rage"), ops)


def _fearsome(level: int) -> DarkEyePower:
    power = _by_rule(FEARSOME, [Op(powers.CONDITION, "Fear")])
    power.targets, power.resist, power.resisting_skill = powers.ENEMIES, "Willpower", "willpower"
    power.resist_modifier = -level
    return power
