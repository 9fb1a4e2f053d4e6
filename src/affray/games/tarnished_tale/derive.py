"""Converts sheets and switches to the forms that the rules use."""

from affray.engine.dice import Roll
from affray.engine.map.search import UNLIMITED
from affray.engine.powers import (
    ALLY,
    ANY_DISTANCE,
    BY_TARGET,
    BY_USER,
    DAMAGE,
    ENEMIES,
    ENEMY,
    HEAL,
    MODIFIER,
    SELF,
    Op,
    Power,
)
from affray.game_api.power_building import ready
from affray.game_api.power_sheets import PowerWords
from affray.games.tarnished_tale import sheet as stated
from affray.games.tarnished_tale.rules.attack import DEFLECT
from affray.games.tarnished_tale.rules.conditions import CONDITIONS
from affray.games.tarnished_tale.rules.powers import MELEE_RANGE
from affray.games.tarnished_tale.rules.profile import RESPONSES, Profile, Skill, Switches, Weapon
from affray.games.tarnished_tale.rules.tactics.estimates import threat_of
from affray.i18n import ThingName

FISTS = Roll([(1, 3)], 0)
_TARGETS = {"self": SELF, "ally": ALLY, "enemy": ENEMY, "all_enemies": ENEMIES}


def derive(sheet: stated.Sheet, rules: stated.Switches) -> Profile:
    skills = {name: Skill(name, score) for name, score in sheet.scores().items()}
    strength = max((sheet.aptitude("strength") - 10) // 3, 0)
    weapons = [
        Weapon(
            ThingName(one.name),
            skills[one.skill],
            one.damage,
            0 if one.ranged else strength,
            one.ranged,
            one.kind or "",
        )
        for one in sheet.weapons
    ]
    for weapon, one in zip(weapons, sheet.weapons, strict=True):
        weapon.reach, weapon.range = (UNLIMITED, one.range or 0) if one.ranged else (one.reach, 0)
    weapons.append(Weapon(stated.BARE_HANDS, skills["unarmed"], FISTS, strength, False))
    profile = Profile(skills, weapons)
    profile.trait_count = len(sheet.traits)
    profile.hp = sheet.hit_points()
    profile.full_initiative = sheet.aptitude(rules.initiative_aptitude)
    profile.keeps_initiative = not rules.reroll_on_arrival
    profile.dr = sheet.armour.dr
    melee = [weapon for weapon in sheet.weapons if not weapon.ranged]
    profile.can_block = bool(melee)
    profile.blocks = melee[0].block if melee else 0
    profile.blocks_shots = sheet.blocks_shots or any(weapon.blocks_shots for weapon in sheet.weapons)
    profile.respond = RESPONSES.index(sheet.respond)
    profile.far = sheet.far
    profile.speed = sheet.speed
    strikes = [weapon for weapon in weapons[:-1] if not weapon.ranged]
    profile.melee_weapon = max(strikes, key=lambda weapon: weapon.reach, default=None)
    profile.ranged_weapon = next((weapon for weapon in weapons if weapon.ranged), None)
    profile.threat = threat_of(weapons)
    return profile


def power_words(sheet: stated.Sheet) -> PowerWords:
    return PowerWords(
        conditions=CONDITIONS,
        modifiers=("attack", "defence", "initiative", "check", "damage", "boon", "bane", DEFLECT),
        checks=list(sheet.scores()),
        resists=[*stated.APTITUDES, *stated.STOCK_SKILLS],
        pools=["HP"],
        weapons=[*(weapon.name for weapon in sheet.weapons), stated.BARE_HANDS],
        kinds=[weapon.kind for weapon in sheet.weapons if weapon.kind],
    )


def derive_powers(sheet: stated.Sheet, rules: stated.Switches) -> list[Power]:
    powers = [_trait(trait, rules.boon_step) for trait in sheet.traits]
    return powers + [ready(power, power_words(sheet), Power(ThingName(power.name))) for power in sheet.powers]


def _trait(trait: stated.Trait, boon_step: int) -> Power:
    power = Power(ThingName(trait.name))
    power.actions, power.uses, power.targets = trait.actions, trait.uses or 0, _TARGETS[trait.targets]
    power.range = MELEE_RANGE if trait.melee else ANY_DISTANCE
    power.check, power.resist = trait.skill or "", trait.against or ""
    for code, dice in ((DAMAGE, trait.damage), (HEAL, trait.healing)):
        if dice is not None:
            op = Op(code)
            op.dice, op.armour = [dice], False
            power.ops.append(op)
    if trait.boons != trait.banes:
        op = Op(MODIFIER, trait.affects)
        op.amounts, op.rounds = [(trait.boons - trait.banes) * boon_step], [trait.turns]
        op.timed_by = BY_USER if trait.tied_to == "user" or trait.targets == "self" else BY_TARGET
        power.ops.append(op)
    return power


def derive_switches(rules: stated.Switches) -> Switches:
    switches = Switches()
    switches.boon_step = rules.boon_step
    switches.pass_cancels = rules.contest == "pass_cancels"
    switches.defend_when_surprised = rules.defend_when_surprised
    switches.ambush_skill = rules.ambush_skill
    switches.actions_per_turn = rules.actions_per_turn
    switches.round_seconds = rules.round_seconds
    switches.roll_each_round = rules.initiative == "each_round"
    switches.initiative_aptitude = rules.initiative_aptitude
    switches.failing_gives_zero = rules.failed_initiative == "zero"
    switches.ties_by_file = rules.initiative_ties == "file_order"
    switches.reroll_on_arrival = rules.reroll_on_arrival
    switches.reroll_after_maneuver = rules.reroll_after_maneuver
    switches.surprise_actions = rules.surprise_actions
    switches.may_reserve = rules.reserving != "never"
    switches.reserved_lapse = rules.reserving != "until_used"
    switches.chases = rules.retreat == "chase"
    switches.distances = rules.distances
    switches.out_at = rules.out_at
    switches.dying_failures = rules.dying_failures
    switches.escape_lead = rules.escape_lead
    switches.waking_hp, switches.night_hp = rules.waking_hp, rules.night_hp
    return switches
