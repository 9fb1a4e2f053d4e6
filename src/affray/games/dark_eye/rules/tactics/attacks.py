"""Weighing attacks: whom to strike, with what, and with which manoeuvres."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, is_among
from affray.engine.kept_moves import KeptMoves
from affray.games.dark_eye.rules.attack_refusals import blow_refusal, clash, has_run_up, manoeuvre_refusal
from affray.games.dark_eye.rules.attack_values import added_damage, attack_value, band, manoeuvring
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.distance import gap
from affray.games.dark_eye.rules.holds import is_held, is_holding
from affray.games.dark_eye.rules.kind_damage import weapon_halves
from affray.games.dark_eye.rules.modifiers import QUIET
from affray.games.dark_eye.rules.movement import can_charge, can_close_in
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.power_words import UNHARMABLE
from affray.games.dark_eye.rules.profile import Profile, only_if
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import is_swarm
from affray.games.dark_eye.rules.tactics import estimates
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, NO_DEFENCE, ONE_LP, eighths, landing, through
from affray.games.dark_eye.rules.tactics.formation import needs_shielding
from affray.games.dark_eye.rules.tactics.power_gains import manoeuvre_gain
from affray.games.dark_eye.rules.weapons import HOLDS, Blow, Manoeuvre, Weapon
from affray.games.dark_eye.rules.zones import WEAK_SPOT, Body, aimed_zone, aiming_at

MOST_WEIGHED: Final = 6  # foes, so that a choice costs the same in a large fight
MOST_SHIELDED: Final = 2  # friends
FAIR_AT: Final = 9  # it takes no more foes into one roll than leave it this
AN_OPENING: Final = 2 * ONE_LP  # what a foe's attack of opportunity is likely to cost


def _combinations(profile: Profile, weapon: Weapon) -> list[Blow]:
    """Every allowed mix of manoeuvres with this weapon. Ordinary holds and blows at a shield are left to people."""
    suited = [
        one
        for one in profile.manoeuvres
        if one.weapons & weapon.bit
        and (one.inflicts != HOLDS or one.hold)
        and not (one.needs_hold or one.splits_shield)
    ]
    basics: list[Manoeuvre | None] = [None, *[one for one in suited if not one.special]]
    specials: list[Manoeuvre | None] = [None, *[one for one in suited if one.special]]
    return [
        Blow(weapon, basic, special)
        for special in specials
        for basic in basics
        if (basic is not None or special is not None)
        and (basic is None or special is None or not clash(basic, special))
    ]


@final
class AttackPlanner:
    """Finds the best attack. A `reckless` one ignores defences and risks; a `protective` one guards hurt allies."""

    def __init__(self, profile: Profile, reckless: bool, protective: bool) -> None:
        self.combinations: Final = [_combinations(profile, weapon) for weapon in profile.weapons]
        self.reckless: Final = reckless
        self.protective: Final = protective
        self.made: Final[KeptMoves[Attack]] = KeptMoves()
        self.wards: list[DarkEyeFighter] | None = None  # the fight's casters and shooters, found when first needed
        self.shielded: Final[list[DarkEyeFighter]] = []  # those of them whom it minds in the present choice

        # The best found since `forget`.
        self.target: DarkEyeFighter | None = None
        self.blow: Blow = profile.weapons[0].blow
        self.others: list[DarkEyeFighter] | None = None
        self.urge: i64 = 0  # its worth, weighted by how much that foe matters
        self.worth: i64 = 0
        self.value: i64 = 0
        self.defence: i64 = 0

    def forget(self) -> None:
        self.target, self.others, self.urge, self.worth = None, None, 0, 0

    def mind_friends(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
        """Note the friends who need shielding."""
        if self.wards is None:
            self.wards = [one for one in fight.fighters if one.hands.has_ranged_weapon or one.tactic.keeps_back]
        if len(self.wards) == 0 or self.reckless or not fight.switches.distances:
            return
        self.shielded.clear()
        for ward in self.wards:
            if ward.side is fighter.side and ward is not fighter and ward.status == STANDING and needs_shielding(ward):
                self.shielded.append(ward)
                if len(self.shielded) == MOST_SHIELDED:
                    return

    def weight(self, fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> i64:
        """How much this foe matters: 8 if it is fresh, and more if it is hurt, casting or at a caster or shooter."""
        if foe.has(UNHARMABLE):
            return 0
        if foe.running:
            return 2
        weight = 8 + 3 * estimates.quarters_lost(foe) + only_if(foe.spell is not None, 4)
        for ward in self.shielded:
            if gap(fight, foe, ward) <= fight.reach:
                weight += 4
                break
        if self.protective:
            for friend in fighter.side.standing:
                if friend.assailants and friend is not fighter and is_among(foe, friend.assailants):
                    weight += 4 + 4 * estimates.quarters_lost(friend)
        return weight

    def seek(self, fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon, closing: bool) -> bool:
        """Weigh plain attacks on foes in range. In melee those are in reach, or with `closing` a free move away.

        Return False if it has found that no foe is in range.
        """
        if fighter.has_spent(weapon):
            return True
        blow, damage = weapon.blow, eighths(weapon.damage)
        weighed: i64 = 0
        # A way on a map takes longer to find than an attack to weigh, so it comes last unless `weighed` needs it.
        may_put_off = closing and fight.map is not None and len(fighter.side.enemies) <= MOST_WEIGHED
        for foe in fighter.side.enemies:
            way_last = may_put_off and weighed > 0
            if weapon.ranged:
                if not band(fight, fighter, foe, blow):
                    continue
            elif (
                (gap(fight, fighter, foe) > fight.reach) != closing
                or not estimates.has_room(fight, fighter, foe)
                or (closing and not way_last and not can_close_in(fight, fighter, foe))
            ):
                continue
            value = attack_value(fight, fighter, foe, blow)
            defence: i64 = NO_DEFENCE
            if not self.reckless:
                defence = estimates.defence(fight, foe, fighter, blow)
            worth = landing(value, defence) * through(
                damage * weapon_halves(fighter, weapon, foe) >> 1, foe.profile.pro
            )
            urge = worth * self.weight(fight, fighter, foe)
            if urge > self.urge and (not way_last or can_close_in(fight, fighter, foe)):
                self.target, self.blow, self.urge = foe, blow, urge
                self.worth, self.value, self.defence = worth, value, defence
            weighed += 1
            if weighed == MOST_WEIGHED:
                break
        return weighed > 0

    def seek_charge(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
        """Weigh charges at foes whom no plain attack reaches."""
        weapon = fighter.hands.main
        for foe in fighter.side.enemies[:MOST_WEIGHED]:
            if not fight.switches.distances or not can_charge(fight, fighter, foe):
                continue
            value = attack_value(fight, fighter, foe, weapon.blow)
            defence = estimates.defence(fight, foe, fighter, weapon.blow)
            for blow in self.combinations[weapon.number]:
                if blow.charge and estimates.has_room(fight, fighter, foe):
                    worth = self._worth(fight, fighter, foe, blow, value, defence)
                    urge = worth * self.weight(fight, fighter, foe)
                    if urge > self.urge and not blow_refusal(fight, fighter, foe, blow):
                        self.target, self.blow, self.urge, self.worth = foe, blow, urge, worth

    def refine(self, fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter) -> None:
        """Try manoeuvres, and the second weapon, on the target that was found."""
        weapon, second = self.blow.weapon, fighter.hands.second
        for blow in self.combinations[weapon.number]:
            special = blow.special
            if special is not None and special.run_up and not _charges(fight, fighter, target, special):
                continue
            worth, others = self._worth(fight, fighter, target, blow, self.value, self.defence), None
            if special is not None and special.one_roll:
                others = _swept(fight, fighter, target, special)
                if others is not None and special.sweep < 0:
                    others = others[: max((self.value + special.modifier - FAIR_AT) // -special.sweep, 0)] or None
                worth = self._one_roll_worth(fight, fighter, target, blow, others or [])
            elif special is not None and special.foes > 1:
                others = _swept(fight, fighter, target, special)
                worth = self._sweep_worth(fight, fighter, blow, worth, others)
            elif special is not None and special.extra_blows:
                worth += special.extra_blows * self._worth(
                    fight, fighter, target, blow, self.value, self.defence - 2, True
                )
            if worth > self.worth and not manoeuvre_refusal(fight, fighter, target, blow):
                self._take(fight, fighter, target, blow, worth, others)
        if (
            second is not None
            and not second.shield
            and second is not weapon
            and not weapon.ranged
            and not fighter.in_special_stance()
        ):
            self._try_both(fight, fighter, target, weapon, second)
        if target.profile.body is not None:
            self._try_zones(fight, fighter, target, target.profile.body, weapon)

    def _try_zones(
        self, fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, body: Body, weapon: Weapon
    ) -> None:
        """Try aiming where the armour is thinner than elsewhere, with a manoeuvre that helps if it has one."""
        blows = [blow for blow in self.combinations[weapon.number] if blow.basic is None]
        helps = [blow.special for blow in blows if blow.special is not None and blow.special.halves_aim]
        for zone in [*body.zones, WEAK_SPOT]:
            if body.pro[zone] < target.profile.pro:
                for special in [None, *helps]:
                    blow = Blow(weapon, None, special, aiming_at(zone))
                    chance = landing(attack_value(fight, fighter, target, blow), self.defence)
                    worth = chance * through(eighths(weapon.damage), body.pro[zone])
                    if worth > self.worth and not blow_refusal(fight, fighter, target, blow):
                        self.blow, self.worth, self.others = blow, worth, None

    def _take(
        self,
        fight: DarkEyeFight,
        fighter: DarkEyeFighter,
        target: DarkEyeFighter,
        blow: Blow,
        worth: i64,
        others: list[DarkEyeFighter] | None,
    ) -> None:
        # In the dark, modifiers do not simply add up.
        if (
            not (fight.situations | fighter.situations | len(fight.grounds))
            or attack_value(fight, fighter, target, blow) > 0
        ):
            self.blow, self.worth, self.others = blow, worth, others

    def _worth(
        self,
        fight: DarkEyeFight,
        fighter: DarkEyeFighter,
        target: DarkEyeFighter,
        blow: Blow,
        value: i64,
        defence: i64,
        further: bool = False,
    ) -> i64:
        """Score an attack with its manoeuvres. `value` and `defence` are those of the attack without them."""
        value += manoeuvring(QUIET, blow, target)
        damage = eighths(blow.weapon.damage)
        gain: i64 = 0
        for manoeuvre in blow.manoeuvres:
            defence += manoeuvre.target_defence - only_if(manoeuvre.only_dodge and target.hands.main.parries, 3)
            if not target.had_turn:
                gain -= (manoeuvre.target_at + manoeuvre.target_at_on_hit) * (EIGHTHS // 2)
            if manoeuvre.hold:
                gain += _hold_gain(fighter, target, blow.weapon, manoeuvre)
            damage += EIGHTHS * (added_damage(manoeuvre, fighter) + only_if(further, manoeuvre.further_damage))
            if manoeuvre.extra_damage is not None:
                damage += eighths(manoeuvre.extra_damage)
            if manoeuvre.power is not None:
                gain += manoeuvre_gain(fight, fighter, manoeuvre.power, target)
        risk = only_if(blow.risky and not self.reckless, (20 - successful_faces(value)) * (AN_OPENING // 20))
        if blow.dice is not blow.weapon.damage:
            damage = eighths(blow.dice)
        damage = damage * weapon_halves(fighter, blow.weapon, target) >> 1
        worth = landing(value, defence) * (through(damage, target.profile.pro) + gain) - risk
        if blow.special is not None and blow.special.skill_check:
            worth = worth * estimates.passing(fighter.profile.skills[blow.special.skill_check]) // 20
        return worth

    def _one_roll_worth(
        self,
        fight: DarkEyeFight,
        fighter: DarkEyeFighter,
        target: DarkEyeFighter,
        blow: Blow,
        others: list[DarkEyeFighter],
    ) -> i64:
        value = self.value
        if blow.special is not None:
            value += blow.special.further_modifier(len(others))
        worth: i64 = 0
        for foe in [target, *others]:
            worth += self._worth(
                fight, fighter, foe, blow, value, estimates.defence(fight, foe, fighter, blow.weapon.blow)
            )
        return worth

    def _sweep_worth(
        self, fight: DarkEyeFight, fighter: DarkEyeFighter, blow: Blow, worth: i64, others: list[DarkEyeFighter] | None
    ) -> i64:
        if others is None or blow.special is None:
            return 0
        plain = blow.weapon.blow
        for place, other in enumerate(others):
            value = attack_value(fight, fighter, other, plain) + blow.special.further_modifier(place + 1)
            worth += self._worth(
                fight, fighter, other, blow, value, estimates.defence(fight, other, fighter, plain), True
            )
        return worth

    def _try_both(
        self, fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon, second: Weapon
    ) -> None:
        first, pro = weapon.one_of_two, target.profile.pro
        value = attack_value(fight, fighter, target, first)
        worth = landing(value, self.defence) * through(eighths(weapon.damage), pro)
        other = attack_value(fight, fighter, target, second.one_of_two)
        worth += landing(other, self.defence - 2) * through(eighths(second.damage), pro)
        # Its own defences suffer as much as its first attack.
        worth -= (self.value - value) * (ONE_LP // 8)
        if value > 0 and worth > self.worth:
            self.blow, self.worth, self.others = first, worth, None

    def attack(self, fighter: DarkEyeFighter, target: DarkEyeFighter) -> AnyMove:
        blow = self.blow
        weapon = None if blow.weapon is fighter.hands.main else blow.weapon
        if self.others is not None and not blow.ordinary:
            return _attack_with(fighter, target, weapon, blow, self.others)
        last = self.made.get(target)
        if last is None or last.weapon is not weapon or not _are_alike(last.blow(), blow):
            last = self.made.keep(target, _attack_with(fighter, target, weapon, blow, None))
        return last


def _attack_with(
    fighter: DarkEyeFighter,
    target: DarkEyeFighter,
    weapon: Weapon | None,
    blow: Blow,
    others: list[DarkEyeFighter] | None,
) -> Attack:
    zone = int(aimed_zone(blow.situations)) or None
    return Attack(fighter, target, weapon, blow.manoeuvres or None, None, others, blow.paired, zone)


def _are_alike(one: Blow, other: Blow) -> bool:
    """Whether two blows with the same weapon are declared in the same way."""
    return (
        one.basic is other.basic
        and one.special is other.special
        and one.paired == other.paired
        and one.situations == other.situations
    )


def _hold_gain(fighter: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon, manoeuvre: Manoeuvre) -> i64:
    """A creature's hold is worth about two more hits, while the creature is fit enough to go without defence."""
    if is_holding(fighter) or is_held(target) or is_swarm(target):
        return -ONE_LP
    if estimates.quarters_lost(fighter) >= 2 or estimates.quarters_lost(target) >= 3:
        return 0
    return 2 * through(eighths(weapon.damage) + EIGHTHS * manoeuvre.rising_damage, target.profile.pro) + EIGHTHS


def _charges(fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, charge: Manoeuvre) -> bool:
    """Whether a charge is possible. A tactic never charges at a table that plays without distances."""
    return fight.switches.distances and has_run_up(fight, fighter, target, charge)


def _swept(
    fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, sweep: Manoeuvre
) -> list[DarkEyeFighter] | None:
    if gap(fight, fighter, target) > fight.reach:
        return None
    others: list[DarkEyeFighter] = []
    for foe in fighter.side.enemies:
        if foe is not target and gap(fight, fighter, foe) <= fight.reach and estimates.has_room(fight, fighter, foe):
            others.append(foe)
            if len(others) + 1 == sweep.foes:
                break
    return others or None
