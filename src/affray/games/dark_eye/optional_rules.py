"""The optional rules outside the fight itself: a sheet's body, the zones that a move offers, and what is shown."""

from collections.abc import Iterator, Mapping

from affray.engine.fighters import STANDING, WAITING
from affray.game_api.seats import Eyes
from affray.game_api.stat_blocks import Item
from affray.games.dark_eye.bodies import PARTS, ZoneArmour, pro_by_zone, zone_rows
from affray.games.dark_eye.printed import Printed
from affray.games.dark_eye.rules import edges
from affray.games.dark_eye.rules.profile import half
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.zones import HEAD, RIGHT_FORELEG, WEAK_SPOT, ZONES, Body
from affray.i18n import Joined, Label, ThingName, msg


def _kind(printed: Printed) -> str:
    return printed.sheet.body or ("four_legs" if printed.sheet.creature else "humanoid")


def body_of(printed: Printed) -> Body | None:
    """None if it has no zones, or the fight is played without them."""
    if not printed.hit_zones:
        return None
    sheet, spot = printed.sheet, printed.sheet.weak_spot
    stated = sheet.armour.zones if printed.zone_armour else None
    suit = printed.armour.pro if stated is None else sheet.armour.pro
    pro = pro_by_zone((stated or ZoneArmour()).values(suit), suit, spot.pro if spot else 0)
    body = Body(zone_rows(_kind(printed), sheet.tentacles), pro)
    body.threshold = max(half(printed.scores["con"]) + printed.total("wound_threshold"), 1)
    body.wound_check = printed.total("wound_check")
    if spot is not None:
        body.weak_spot, body.weak_spot_known = ThingName(spot.name or "") or ZONES[PARTS[spot.zone]], spot.known
        body.weak_zone, body.weak_penalty = PARTS[spot.zone], -spot.modifier
    return body


def zones_to_aim_at(fight: DarkEyeFight, actor: DarkEyeFighter) -> Mapping[str, int]:
    """A humanoid's zones, and those of the other bodies in the fight. A player's list gives away nobody unseen."""
    if not fight.switches.hit_zones:
        return {}
    found = {*range(HEAD, RIGHT_FORELEG), WEAK_SPOT}
    for other in fight.fighters:
        unseen = actor.pc and (other.hidden or (other.status == WAITING and fight.has_players))
        if other.profile.body is not None and not unseen:
            found.update(other.profile.body.zones)
    return {ZONES[zone]: zone for zone in sorted(found)}


def body_items(body: Body | None, printed: Printed) -> Iterator[Item]:
    if body is None:
        return
    yield Item(Label("Body"), Label(_kind(printed).replace("_", " ")))
    yield Item(Label("Wound threshold"), str(body.threshold))
    if printed.zone_armour:
        yield Item(Label("PRO"), "", Joined([Joined([ZONES[zone], body.pro[zone]]) for zone in body.zones], ", "))
    if body.weak_spot:
        values = msg("{modifier} to hit, PRO {pro}", modifier=-body.weak_penalty, pro=body.pro[WEAK_SPOT])
        yield Item(Label("Weak spot"), Label(body.weak_spot), values)


def edge_texts(fight: DarkEyeFight, fighter: DarkEyeFighter, eyes: Eyes) -> list[str]:
    """What critical defences have left on a fighter."""
    texts: list[str] = []
    for edge in fight.edges:
        foe, amount = edge.foe, edge.amount
        if edge.who is None and foe is fighter:
            texts.append(msg("attacks on it {amount:+}", amount=amount))
        elif edge.who is fighter and foe is None:
            texts.append(msg("ignores up to {amount} of its attack penalties", amount=amount))
        elif edge.who is fighter and foe is not None and foe.status == STANDING and eyes.sees(foe):
            name = eyes.name(foe)
            by_kind: dict[int, str] = {
                edges.ON_ATTACK: msg("{amount:+} AT against {name}", amount=amount, name=name),
                edges.ON_DEFENCE: msg("{amount:+} defence against {name}", amount=amount, name=name),
                edges.NO_MANOEUVRES: msg("no manoeuvres against {name}", name=name),
                edges.NO_ATTACK: msg("cannot attack {name}", name=name),
            }
            texts += [by_kind[edge.kind]] if edge.kind in by_kind else []
    return texts
