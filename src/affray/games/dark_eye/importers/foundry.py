"""An actor of Foundry VTT's dsa5 system. Its stored totals are placeholders, so they are worked out again."""

from collections import Counter
from math import ceil

from affray.errors import InputError
from affray.formats.words import quoted
from affray.games.dark_eye.importers.draft import DERIVED, Draft
from affray.games.dark_eye.importers.exports import Node
from affray.games.dark_eye.importers.foundry_effects import read_effects
from affray.games.dark_eye.importers.foundry_gear import read_gear
from affray.games.dark_eye.importers.foundry_items import Item, read_ratings
from affray.games.dark_eye.importers.foundry_spells import read_spells
from affray.games.dark_eye.importers.foundry_traits import read_traits
from affray.games.dark_eye.importers.kinds import read_kind, read_swarm
from affray.games.dark_eye.importers.special_rules import read_limits, read_special_rules, read_weapon_remarks
from affray.games.dark_eye.importers.vocabulary import ATTRIBUTES, SIZES, is_not_humanoid
from affray.games.dark_eye.rules.profile import half
from affray.i18n import DiceText, Joined, Label, msg

_ACTORS = ("character", "npc", "creature")
_PAIN_BY_FIFTHS_BELOW = 20
_STONE_PER_LEVEL = 4
_DEEPEST_BAG = 8


def _system(document: Node) -> Node:
    """A document's `system`, which Foundry 9 and older call `data`."""
    return document["system"] if isinstance(document["system"].value, dict) else document["data"]


def is_actor(document: Node) -> bool:
    """Whether the document is a Foundry actor. Raises InputError for any other document from Foundry."""
    system, kind = _system(document), document["type"].text
    if system["characteristics.mu"] and system["status"] and kind in (*_ACTORS, ""):
        return True
    game = document["_stats.systemId"].text or document["flags.exportSource.system"].text
    if not (game or (document["name"] and kind and isinstance(system.value, dict))):
        return False
    if game not in ("", "dsa5"):
        raise InputError(
            msg(
                "This seems to be from Foundry VTT, but for the system {system}. Affray reads only actors of dsa5.",
                system=quoted(game),
            )
        )
    if not game and isinstance(document["items"].value, list):
        raise InputError(
            msg("This seems to be from Foundry VTT, but for another system. Affray reads only actors of dsa5.")
        )
    if kind in _ACTORS:
        cause = msg("This seems to be a Foundry VTT actor without its attributes.")
    elif kind:
        cause = msg("This seems to be a Foundry VTT item or other document of the type {type}.", type=quoted(kind))
    else:
        cause = msg("This seems to be a Foundry VTT item or other document.")
    advice = msg("Export a character, NPC or creature from the Actors directory.")
    raise InputError(Joined([cause, advice]))


def read_actor(actor: Node) -> Draft:
    draft, system = Draft(actor["name"].text, is_person=actor["type"].text == "character"), _system(actor)
    items = [Item(item["name"].text, item["type"].text.lower(), _system(item), item) for item in actor["items"]]
    beast = actor["type"].text == "creature"
    bonus = read_effects(actor["effects"], items, draft)
    for short, name in ATTRIBUTES.items():
        if not system["characteristics"][short]:
            draft.list_under(msg("Missing, and taken to be 8"), Label(name.upper()))
        stated = system["characteristics"][short]
        draft.rate("attributes", name, stated["initial"].number(8) + _sum(stated, "advances", "modifier") + bonus[name])
    read_ratings(items, draft)
    read_spells(items, draft)
    _state_values(system["status"], beast, bonus, draft)
    _state_pools(system, bonus, draft)
    _read_nature(system, beast, draft)
    read_gear(items, bonus["pro"], draft)
    read_traits(items, draft)
    if not beast:
        _warn_of_overload(items, 2 * draft.data["attributes"]["str"] + bonus["carrying capacity"], draft)
    if text := system["behaviour"].prose:
        draft.note(msg("Combat behaviour: {text}", text=text))
    if text := system["specialRules"].paragraphs:
        read_special_rules(text, draft)
    read_weapon_remarks(draft)
    _read_actions(system["actionCount.value"], draft)
    if flight := system["flight"].prose:
        draft.morale(flight)
    # Foundry derives only a creature's Dodge from its attributes.
    draft.drop_derived(["dodge"] if beast else DERIVED)
    return draft


def _sum(node: Node, *fields: str) -> int:
    return sum(node[field].number() for field in fields)


def _state_values(status: Node, beast: bool, bonus: Counter[str], draft: Draft) -> None:
    score = draft.data["attributes"]
    sums = {"spirit": score["cou"] + score["sgc"] + score["int"], "toughness": 2 * score["con"] + score["str"]}
    values = {
        "lp": _sum(status["wounds"], "initial", "advances", "modifier") + (0 if beast else 2 * score["con"]),
        "ini": status["initiative.modifier"].number()
        + (status["initiative.current"].number() if beast else half(score["cou"] + score["agi"])),
        "dodge": half(score["agi"]) + status["dodge.modifier"].number(),
        "mov": _sum(status["speed"], "initial", "modifier"),
    }
    for name, field in (("spirit", "soulpower"), ("toughness", "toughness")):
        base = status[field]["value"].number() if beast else status[field]["initial"].number() + (sums[name] + 3) // 6
        values[name] = base + status[field]["modifier"].number()
    values = {name: value + bonus[name] for name, value in values.items()}
    draft.data |= values | {"mov": max(values["mov"], 0)}

    lp, left = values["lp"], status["wounds.value"].number()
    if beast and lp < _PAIN_BY_FIFTHS_BELOW:
        draft.state_pain([lp * fifths // 5 for fifths in (4, 3, 2, 1)])
    if 0 < left < lp:
        draft.data["lp_lost"] = lp - left
        draft.warn(
            msg(
                "It starts wounded, at {left} of {lp} LP, as in Foundry. Remove lp_lost to have it unhurt.",
                left=left,
                lp=lp,
            )
        )
    elif left != lp:
        draft.warn(msg("It has {left} of {lp} LP in Foundry, and starts with {lp} here.", left=left, lp=lp))
    if speed := status["speed.air"]:
        draft.warn(msg("Its speed of {speed} in the air is not played.", speed=speed.text))
    if speed := status["speed.water"]:
        draft.warn(msg("Its speed of {speed} in the water is not played.", speed=speed.text))
    die = status["initiative.die"].text + status["initiative.diemodifier"].text
    if die.lower() not in ("", "1d6", "1w6", "1d60"):
        draft.warn(msg("Its initiative die is {die}, and 1d6 is rolled instead.", die=DiceText(die)))


def _state_pools(system: Node, bonus: Counter[str], draft: Draft) -> None:
    status = system["status"]
    fate = max(_sum(status["fatePoints"], "current", "modifier") + bonus["fate"], 0)
    left = min(status["fatePoints.value"].number(fate), fate)
    if left < fate:
        draft.warn(msg("It has {left} of its {fate} fate points left, as in Foundry.", left=left, fate=fate))
    pools = {"fate": left}
    for pool, field, kind in (("ae", "astralenergy", "magical"), ("kp", "karmaenergy", "clerical")):
        stated = status[field]
        guide = draft.data["attributes"].get(ATTRIBUTES.get(system["guidevalue"][kind].text), 0)
        full = _sum(stated, "initial", "advances", "modifier", "rebuy") - stated["permanentLoss"].number()
        full += int(guide * system["energyfactor"][kind].decimal(1) + 0.5) + bonus[pool]
        pools[pool] = stated["value"].number() or full
        if stated["value"].number() < full:
            draft.warn(
                msg(
                    "It has {left} of {full} {pool} in Foundry, and starts with {start} here.",
                    left=stated["value"].number(),
                    full=full,
                    pool=Label(pool.upper()),
                    start=pools[pool],
                )
            )
    draft.data |= {pool: amount for pool, amount in pools.items() if amount > 0}


def _warn_of_overload(items: list[Item], capacity: int, draft: Draft) -> None:
    """Warn if the actor carries too much. Worn armour does not count, nor does a bag that was put down."""
    bags = {item.document["_id"].text: item for item in items if item["equipmentType"].text == "bags"}
    bags.pop("", None)
    load = 0.0
    for item in items:
        outermost = item
        for _ in range(_DEEPEST_BAG):
            outermost = bags.get(outermost.system["parent_id"].text, outermost)
        if item.kind != "money" and (outermost.worn or outermost["equipmentType"].text != "bags"):
            load += item["weight"].decimal() * max(
                item["quantity"].decimal(1) - (item.kind == "armor" and item.worn), 0
            )
    if (levels := ceil(round(load - capacity, 3) / _STONE_PER_LEVEL) - 1) > 0:
        draft.warn(
            msg(
                "It carries {load:g} stone and can bear {capacity}, which adds {levels} to its Encumbrance in"
                " Foundry. Here it fights without that load.",
                load=load,
                capacity=capacity,
                levels=levels,
            )
        )


def _read_actions(stated: Node, draft: Draft) -> None:
    number, _, remark = stated.text.partition("(")
    if (actions := (Node(number.strip(), "actionCount") if remark else stated).number(1)) > 1:
        draft.data["actions"] = actions
    if not read_limits(remark, draft):
        draft.unread(stated.text)


def _read_nature(system: Node, beast: bool, draft: Draft) -> None:
    kind, single = system["creatureClass.value"].text.lower(), system["config.defense"]
    humanoid = "humanoid" in kind and not is_not_humanoid(kind)
    if beast and (bool(single) or not humanoid) and not (single.value is False and not kind):
        draft.data["creature"] = True
    read_kind(kind, draft)
    size = system["status.size.value"].text
    if size and size not in SIZES:
        draft.warn(msg("The size {size} is not known, so medium is assumed.", size=size))
    elif SIZES.get(size, "medium") != "medium":
        draft.data["size"] = SIZES[size]
    members, base = system["swarm.count"].number(1), system["swarm.gg"].number(1)
    if members > 1 and not draft.state("swarm", {"members": members, "base": base}):
        draft.warn(msg("It is a swarm of {number}, and is played as one of them.", number=members))
    elif members <= 1:
        read_swarm(f"{system['specialRules'].prose} Anzahl: {system['count.value'].text}", draft)
    if system["horse.isRiding"]:
        draft.warn(msg("It is riding in Foundry. Its mount is another actor, so it is on foot here."))
    if system["status.temporaryLeP.value"]:
        draft.warn(msg("Its {lp} temporary LP are not counted.", lp=system["status.temporaryLeP.value"].text))
