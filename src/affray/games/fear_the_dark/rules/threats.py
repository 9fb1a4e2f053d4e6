"""Declaring intentions and laying threats, which begins each round."""

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.powers import RESISTED, UNAFFECTED
from affray.games.fear_the_dark.rules.forecast import aimed_zone, still_acts
from affray.games.fear_the_dark.rules.power_data import EVERYONE, WHOLE_ZONE, DarkPower
from affray.games.fear_the_dark.rules.power_rolls import log_threat, roll_check, roll_damage, roll_healing, roll_save
from affray.games.fear_the_dark.rules.profile import NOWHERE, Peril
from affray.games.fear_the_dark.rules.rolls import resist
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat, is_from


def withdraw(fight: DarkFight, monster: Combatant) -> None:
    """Take back the monster's intention and its threats."""
    remove_threats(fight, monster)
    monster.intention.clear()


def possible_targets(fight: DarkFight, monster: Combatant) -> list[Combatant]:
    """Where to look for the threats of an intention. Most have one target, which saves a search of a large fight."""
    intention = monster.intention
    if intention.beyond_target:
        return fight.fighters
    return [] if intention.target is None else [intention.target]


def remove_threats(fight: DarkFight, monster: Combatant) -> None:
    for fighter in possible_targets(fight, monster):
        fighter.remove_threats_of(monster)


def begin_intention(fight: DarkFight, monster: Combatant) -> None:
    if monster.intention.declared:
        withdraw(fight, monster)
    monster.intention.declared = True


def declare(
    fight: DarkFight, monster: Combatant, power: DarkPower, target: Combatant | None, others: list[Combatant] | None
) -> None:
    """Declare a power and lay its threats. Without `others`, further targets are the enemies after `target`."""
    begin_intention(fight, monster)
    intention = monster.intention
    intention.power = power
    if fight.log.on:
        _announce(fight, monster, power, target)
    if power.special and not _comes_off(fight, monster, power):
        return
    if not power.aimed:
        if power.touches_targets:
            _lay_on_allies(fight, monster, power, target)
        return
    if target is None:
        return
    intention.target = target
    if power.count == WHOLE_ZONE:
        intention.zone = target.zone
        for enemy in monster.side.enemies:
            if enemy.zone == target.zone:
                _lay(fight, monster, power, enemy)
        return
    _lay(fight, monster, power, target)
    if others is not None or power.count > 1:
        for other in _those_after(monster, target, power.count - 1) if others is None else others:
            if other is not target:
                _lay(fight, monster, power, other)


def _comes_off(fight: DarkFight, monster: Combatant, power: DarkPower) -> bool:
    intention = monster.intention
    intention.quality = roll_check(fight, monster, power) if fight.powers.comes_off(monster, power) else i64(UNAFFECTED)
    if intention.quality == UNAFFECTED:
        fight.log.event("fails", monster)
    return intention.quality != UNAFFECTED


def _lay_on_allies(fight: DarkFight, monster: Combatant, power: DarkPower, named: Combatant | None) -> None:
    for ally in fight.powers.targets(monster, power, named):
        _lay(fight, monster, power, ally)


def _announce(fight: DarkFight, monster: Combatant, power: DarkPower, target: Combatant | None) -> None:
    zone = fight.zones.names[target.zone] if target is not None and power.aimed and power.count == WHOLE_ZONE else ""
    fight.log.event("intends", monster, None, {"power": power.name, "special": power.special, "zone": zone})


def _those_after(monster: Combatant, target: Combatant, count: i64) -> list[Combatant]:
    enemies = monster.side.enemies
    first = enemies.index(target) + 1 if target in enemies else 0
    return [enemies[(first + step) % len(enemies)] for step in range(min(count, i64(len(enemies))))]


def _lay(fight: DarkFight, monster: Combatant, power: DarkPower, target: Combatant) -> None:
    intention = monster.intention
    threat = fight.lay(target, monster, power.name, 0)
    threat.intended = True
    threat.halved = intention.halved
    if target is not intention.target:
        intention.beyond_target = True
    result = power.usual
    if power.special:
        threat.quality = roll_save(fight, monster, power, target, intention.quality)
        threat.healing = roll_healing(fight, monster, power, threat.quality)
        result = power.results[threat.quality]
    if result.damage:
        roll_damage(fight, monster, target, threat, result.damage, True)
    if fight.log.on:
        if result.damage or (power.aimed and threat.quality != RESISTED):
            log_threat(fight, monster, target, threat, len(result.damage) > 0)
        elif not power.aimed and target is not monster:
            fight.log.event("intends_help", monster, target)


def threaten(fight: DarkFight, peril: Peril) -> None:
    """Lay a peril's threat in front of each standing PC in its zone, or in any zone if it has none."""
    for pc in fight.order:
        lay_peril(fight, peril, pc)


def _is_within(peril: Peril, pc: Combatant) -> bool:
    return pc.status == STANDING and (peril.zone == NOWHERE or peril.zone == pc.zone)


def lay_peril(fight: DarkFight, peril: Peril, pc: Combatant) -> None:
    if peril.damage is not None and _is_within(peril, pc):
        threat = fight.lay(pc, None, peril.name, max(fight.dice.total(fight.gm, "threat", peril.damage), 0))
        threat.zone = peril.zone
        resist(fight, threat, pc, peril.kind, threat.amount)
        if fight.log.on:
            fight.log.event(
                "peril", pc, None, {"peril": peril.name, "dice": str(peril.damage), "value": threat.value()}
            )


def _has_peril(pc: Combatant, peril: Peril) -> bool:
    for threat in pc.threats:
        if threat.source is None and threat.zone == peril.zone and threat.name == peril.name:
            return True
    return False


def is_active(fight: DarkFight, peril: Peril) -> bool:
    return fight.round >= peril.first_round and (fight.round - peril.first_round) % peril.every == 0


def threaten_newcomers(fight: DarkFight) -> None:
    """Lay this round's zone threats and perils on those who have since joined, been revived or moved in."""
    for monster in fight.monsters:
        power = monster.intention.power
        if (
            power is not None
            and is_widespread(monster)
            and monster.intention.target is not None
            and still_acts(monster)
        ):
            for enemy in monster.side.enemies:
                if (power.count == EVERYONE or enemy.zone == aimed_zone(monster)) and not is_target(monster, enemy):
                    _lay(fight, monster, power, enemy)
    for peril in fight.scene.environment:
        if is_active(fight, peril):
            lay_peril_where_missing(fight, peril)
    if fight.perils_now:
        for peril in friction_perils(fight):
            lay_peril_where_missing(fight, peril)


def is_widespread(monster: Combatant) -> bool:
    """Whether its intention is for a whole zone or for every enemy, and has not been redirected."""
    intention = monster.intention
    if intention.power is None:
        return False
    return intention.zone != NOWHERE or (intention.power.count == EVERYONE and not intention.redirected)


def is_target(monster: Combatant, fighter: Combatant) -> bool:
    for threat in fighter.threats:  # noqa: SIM110 - a generator is slow when compiled
        if is_from(threat, monster):
            return True
    return False


def lay_peril_where_missing(fight: DarkFight, peril: Peril) -> None:
    for pc in fight.order:
        if _is_within(peril, pc) and not _has_peril(pc, peril):
            lay_peril(fight, peril, pc)


def friction_perils(fight: DarkFight) -> list[Peril]:
    """The threats that last round's friction roll has brought into this round."""
    perils: list[Peril] = []
    if fight.perils_now & 1 and fight.scene.hazard is not None:
        perils.append(fight.scene.hazard)
    if fight.perils_now > 1:
        for place, entry in enumerate(fight.scene.table):
            if entry is not None and entry.peril is not None and fight.perils_now >> i64(place + 1) & 1:
                perils.append(entry.peril)
    return perils


def threat_from(source: Combatant, target: Combatant) -> Threat | None:
    for threat in target.threats:
        if threat.source is source:
            return threat
    return None
