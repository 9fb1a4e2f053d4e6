"""What the board and the game's screen show of a round. Every seat sees the threats, but not a monster's guard."""

from typing import Any

from affray.engine.fighters import REMOVED, STANDING, STATUS_WORDS, WAITING
from affray.engine.powers import HEAL, RESISTED, SUMMON
from affray.game_api.seats import ALIAS, NUMBERS, WORDS, Eyes, Fact
from affray.game_api.sentences import sum_text
from affray.games.fear_the_dark.rules import forecast
from affray.games.fear_the_dark.rules.costs import agreed_cost, cost_text
from affray.games.fear_the_dark.rules.friction import MOST_DICE
from affray.games.fear_the_dark.rules.injuries import injury_die
from affray.games.fear_the_dark.rules.painted import is_parted
from affray.games.fear_the_dark.rules.power_data import DarkPower
from affray.games.fear_the_dark.rules.profile import NOWHERE
from affray.games.fear_the_dark.rules.resolution import conditions_due, guard_before_damage
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat, is_from
from affray.games.fear_the_dark.rules.threats import is_active
from affray.i18n import DiceText, Joined, Label, and_list, msg, msg_in, plural

Data = dict[str, Any]

_KINDS = {
    "attack": msg_in("intention", "attack"),
    "special": msg_in("intention", "special"),
    "move": msg_in("intention", "move"),
    "other": msg_in("intention", "other action"),
}


def resolves_next(fight: DarkFight) -> bool:
    return fight.to_act is not None and not fight.to_act.pc and not fight.over


def panel(fight: DarkFight, eyes: Eyes) -> Data:
    """Its text is all labels, which pages translate and which stay English in the JSON for programs."""
    zones = fight.zones
    present = [fighter for fighter in fight.fighters if fighter.status not in (WAITING, REMOVED) and eyes.sees(fighter)]
    return {
        "resolves_next": resolves_next(fight),
        "damage_adds_up": fight.switches.damage_adds_up,
        "zones": [
            {
                "name": Label(name),
                "next_to": [_zone_name(fight, beside) for beside in zones.neighbours[zone]],
                "closed_to": _closed_to(fight, zone),
                "fighters": [eyes.name(fighter) for fighter in present if fighter.zone == zone],
            }
            for zone, name in enumerate(zones.names)
        ],
        "fighters": [fighter_data(fight, fighter, eyes) for fighter in present],
        "environment": [
            {"name": Label(peril.name), "zone": _zone_name(fight, peril.zone)}
            for peril in fight.scene.environment
            if is_active(fight, peril)
        ],
        "friction": _friction(fight),
    }


def _zone_name(fight: DarkFight, zone: int) -> str:
    return "" if zone == NOWHERE else Label(fight.zones.names[zone])


def _closed_to(fight: DarkFight, zone: int) -> list[str]:
    """The zones that only a closed door parts from this one."""
    return [_zone_name(fight, far) for far in fight.ways.neighbours[zone] if is_parted(fight, zone, far)]


def _ways_text(fight: DarkFight, zone: int) -> str:
    """On a map the ways change, so the board explains them."""
    if fight.map is None:
        return ""
    opened, closed = [_zone_name(fight, far) for far in fight.zones.neighbours[zone]], _closed_to(fight, zone)
    next_to = msg("next to {zones}", zones=and_list(opened)) if opened else ""
    return Joined([next_to, msg("closed door to {zones}", zones=and_list(closed)) if closed else ""], "; ")


def _friction(fight: DarkFight) -> Data:
    return {
        "pool": fight.friction,
        "next_roll": min(fight.friction + fight.switches.friction_per_round, MOST_DICE),
        "last_roll": sorted(fight.friction_roll),
        "sides": fight.switches.friction_sides,
        "events": [
            {"face": face, "name": Label(entry.name)}
            for face in fight.switches.matches.faces(fight.friction_roll)
            if (entry := fight.scene.table[face - 1]) is not None
        ],
    }


def fighter_data(fight: DarkFight, fighter: Combatant, eyes: Eyes) -> Data:
    """One fighter's data for the panel. A value that the seat may not know is None."""
    standing, numbers = fighter.status == STANDING, eyes.level(fighter) >= NUMBERS
    threats = [_threat(fight, threat, fighter, eyes) for threat in fighter.threats if standing and _is_shown(threat)]
    loss = _loss(fight, fighter, eyes) if standing else 0
    guard = guard_before_damage(fight, fighter)
    injured = standing and forecast.would_be_injured(fighter, guard, loss)
    cost = agreed_cost(fight, fighter)
    gained = [Label(eyes.effect_name(condition.name)) for condition in conditions_due(fight, fighter)]
    return {
        "name": eyes.name(fighter),
        "pc": fighter.pc,
        "status": Label(STATUS_WORDS[fighter.status]),
        "zone": _zone_name(fight, fighter.zone),
        "armoured": fight.is_armoured(fighter),
        "stage": Label(fighter.stage.name) if eyes.level(fighter) >= WORDS else None,
        "actions": fighter.actions if fighter.pc and standing else 0,
        "agreed_cost": "" if cost is None else Label(cost_text(cost)),
        "intention": _intention(fight, fighter, eyes) if standing and fighter.intention.declared else None,
        "threats": threats,
        "defended": fighter.defended if standing else 0,
        "would_lose": loss,
        "would_gain": gained if eyes.level(fighter) >= WORDS else None,
        "guard": fighter.guard if numbers else None,
        "guard_after": guard - loss if numbers else None,
        "would_be_injured": injured if numbers else None,
        "injury_die": Label(injury_die(fight.switches, loss - guard).name)
        if numbers and injured and fighter.pc
        else None,
    }


def _is_shown(threat: Threat) -> bool:
    """Help from an ally and a power that has been resisted are no threats, unless they deal damage."""
    power = threat.origin()
    return power is None or threat.amount > 0 or (power.aimed and threat.quality != RESISTED)


def _lands(fight: DarkFight, threat: Threat, target: Combatant, eyes: Eyes) -> bool:
    knows = threat.source is None or eyes.level(threat.source) >= NUMBERS
    return forecast.reaches(fight, threat, target) and not (knows and forecast.is_dropped(fight, threat))


def _loss(fight: DarkFight, fighter: Combatant, eyes: Eyes) -> int:
    values = [threat.value() for threat in fighter.threats if _lands(fight, threat, fighter, eyes)]
    loss = sum(values) if fight.switches.damage_adds_up else max(values, default=0)
    return max(loss - fighter.defended, forecast.piercing_loss(fight, fighter, False)) if fighter.defended else loss


def _threat(fight: DarkFight, threat: Threat, target: Combatant, eyes: Eyes) -> Data:
    source, power = threat.source, threat.origin()
    level = NUMBERS if source is None else eyes.level(source)
    terms: list[list[Any]] = [[Label("threat"), threat.amount - threat.resisted]]
    terms += [[Label("resistant" if threat.resisted < 0 else "vulnerable"), threat.resisted]] if threat.resisted else []
    terms += [[Label("halved"), threat.amount // 2 - threat.amount]] if threat.halved else []
    for name, points in ((Label("armour"), threat.armour), (Label("defended"), threat.defended)):
        terms += [[name, -min(points, sum(amount for _, amount in terms))]] if points else []
    terms += [[Label("cancelled"), -sum(amount for _, amount in terms)]] if threat.cancelled else []
    return {
        "from": None if source is None else eyes.name(source),
        "to": eyes.name(target),
        "name": Label(threat.name if power is None else power.name) if level >= WORDS else "",
        "value": threat.value(),
        "why": Label(sum_text(terms)),
        "pierces": threat.pierces(),
        "lands": _lands(fight, threat, target, eyes),
    }


def _intention(fight: DarkFight, monster: Combatant, eyes: Eyes) -> Data:
    intention, known = monster.intention, eyes.level(monster) >= WORDS
    power = intention.power
    text = _door_text(fight, monster) or intention.text
    kind = "other" if text else "move" if power is None else "special" if power.special else "attack"
    destination = forecast.destination(fight, monster)
    at_zone = kind == "move" or intention.zone != NOWHERE
    name = (text if power is None else Label(power.name)) if known else ""
    return {
        "kind": kind,
        "name": name,
        "title": name or Label(_KINDS[kind]),
        "effects": _effects(power, monster, eyes) if power is not None and known else [],
        "opens": [_zone_name(fight, far) for _, far in forecast.doors_on_way(fight, monster)],
        "targets": [
            eyes.name(fighter)
            for fighter in fight.fighters
            if eyes.sees(fighter)
            and fighter.status == STANDING
            and any(is_from(threat, monster) and forecast.reaches(fight, threat, fighter) for threat in fighter.threats)
        ],
        "zone": _zone_name(fight, forecast.aimed_zone(monster)) if at_zone else "",
        "moves_to": "" if destination == monster.zone else _zone_name(fight, destination),
        "halved": intention.halved,
        "stopped": not forecast.still_acts(monster) or intention.quality < 0,
        "pursuing": monster.eluded > 0,
    }


def _door_text(fight: DarkFight, monster: Combatant) -> str:
    if monster.intention.door_to == NOWHERE:
        return ""
    zone = _zone_name(fight, monster.intention.door_to)
    return Label(_opening(zone) if monster.intention.opens else msg("shuts the door to {zone}", zone=zone))


def _opening(zone: str) -> str:
    return msg("opens the door to {zone}", zone=zone)


def _effects(power: DarkPower, monster: Combatant, eyes: Eyes) -> list[str]:
    effects: list[str] = []
    result = power.results[max(monster.intention.quality, 0)]
    if power.regains and eyes.level(monster) >= NUMBERS:
        effects.append(msg("regains {amount} guard", amount=forecast.after_halving(monster, power.regains)))
    elif power.regains or result.drains:
        effects.append(msg("regains guard"))
    if result.healing:
        effects.append(msg("restores guard"))
    if any(op.code != HEAL for op in result.lasting):
        effects.append(msg("lasting damage"))
    if zones := forecast.after_halving(monster, result.push):
        effects.append(plural("pushes {count} zone", "pushes {count} zones", zones))
    effects += [condition.name for condition in result.conditions]
    if power.does(SUMMON):
        effects.append(msg("summons monsters"))
    return [Label(effect) for effect in effects]


def facts(fight: DarkFight, fighter: Combatant, eyes: Eyes) -> list[Fact]:
    shown = fighter_data(fight, fighter, eyes)
    threats = shown["threats"]
    values = ", ".join(str(threat["value"]) if threat["lands"] else f"({threat['value']})" for threat in threats)
    return [
        *(
            [Fact(Label("Zone"), shown["zone"], _ways_text(fight, fighter.zone), needs=ALIAS)]
            if fight.zones.count > 1
            else []
        ),
        Fact(Label("Armour"), *_armour(fight, fighter), needs=ALIAS),
        Fact(Label("Injured" if fighter.pc else "Stage"), *_injuries(fighter)),
        Fact(Label("Actions"), str(shown["actions"]) if fighter.pc else "", needs=ALIAS),
        Fact(Label("Intends"), _intention_text(shown["intention"]), needs=ALIAS),
        Fact(Label("Threats"), values, Joined(map(_threat_text, threats), "; "), needs=ALIAS),
        Fact(Label("Would suffer"), _loss_text(shown), _loss_reason(fight, shown), needs=ALIAS),
    ]


def _armour(fight: DarkFight, fighter: Combatant) -> tuple[str, str]:
    """A word for the state of the fighter's armour, and a sentence on its damage. Both are empty without armour."""
    if not fighter.stage.armoured:
        return "", ""
    damage, most = fighter.armour_damage, fight.switches.armour_durability
    wear = msg("Damage {damage} of {most}.", damage=damage, most=most) if damage else ""
    if fight.is_armoured(fighter):
        return msg_in("armour", "damaged" if wear else "yes"), wear
    return msg_in("armour", "stripped" if fighter.stripped else "ruined"), wear


def _injuries(fighter: Combatant) -> tuple[str, str]:
    """The text and explanation of a PC's injury levels, or of a monster's stage."""
    if fighter.pc:
        return Joined([Label(f"level {level}") for level in fighter.levels], ", "), injury_limit(fighter)
    return Label(fighter.stage.name), injury_limit(fighter)


def injury_limit(fighter: Combatant) -> str:
    most = fighter.profile.injuries
    if fighter.pc:
        return msg("Down when the injury levels add up to {total}.", total=most)
    return plural("Down after {count} injury.", "Down after {count} injuries.", most)


def _threat_text(threat: Data) -> str:
    text = Joined([Joined(filter(None, [threat["from"], threat["name"]]), ", "), threat["why"]], ": ")
    text = Joined([text, msg("no defence reduces it")], ", ") if threat["pierces"] else text
    return text if threat["lands"] else Joined([text, msg("would not hit")], ", ")


def _loss_reason(fight: DarkFight, shown: Data) -> str:
    if fight.switches.damage_adds_up:
        rule = msg("What happens if the round resolves now. All threats add up.")
    else:
        rule = msg("What happens if the round resolves now. Only the highest threat counts, not the sum.")
    defence = msg("Defence takes {amount} off the total.", amount=shown["defended"]) if shown["defended"] else ""
    return Joined([rule, defence])


def _loss_text(shown: Data) -> str:
    injury = Label("injury") if shown["would_be_injured"] else ""
    return Joined([shown["would_lose"] or "", injury, *(shown["would_gain"] or [])], ", ")


def _intention_text(intention: Data | None) -> str:
    if intention is None:
        return ""
    text: str = intention["title"]
    moves = msg("moves to {zone}", zone=intention["moves_to"]) if intention["moves_to"] else ""
    moves = Joined([*map(_opening, intention["opens"]), moves], ", ") if intention["opens"] else moves
    if intention["stopped"]:
        return _with_notes(text, [Label("stopped")])
    if intention["kind"] == "move":
        return moves or msg("stays in its zone")
    if intention["targets"]:
        text = msg("{action} at {targets}", action=text, targets=Joined(intention["targets"], ", "))
    elif intention["zone"]:
        text = msg("{action} at {zone}", action=text, zone=intention["zone"])
    notes = [*intention["effects"], *(Label(word) for word in ("halved", "pursuing") if intention[word])]
    notes += [msg("reaches nobody")] if intention["kind"] == "attack" and not intention["targets"] else []
    return _with_notes(text, [*notes, moves])


def _with_notes(text: str, notes: list[str]) -> str:
    return msg("{text} ({notes})", text=text, notes=Joined(notes, ", ")) if any(notes) else text


def banner(fight: DarkFight) -> list[Fact]:
    friction = _friction(fight)
    next_roll = msg(
        "This round ends with a roll of {dice}.", dice=DiceText(f"{friction['next_roll']}d{friction['sides']}")
    )
    shown = [Fact(Label("Friction"), DiceText(f"{friction['pool']}d{friction['sides']}"), next_roll)]
    if friction["last_roll"]:
        matched = fight.switches.matches.read(fight.friction_roll)
        events = [event["name"] for event in friction["events"]] or [msg("no event") if matched else msg("no match")]
        shown.append(Fact(Label("Last roll"), _with_notes(" ".join(map(str, friction["last_roll"])), events)))
    return shown
