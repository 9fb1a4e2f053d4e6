"""A sheet's values as a printed sheet has them, before conditions and situational modifiers."""

from typing import Any, get_args

from affray.engine.dice import Roll
from affray.games.dark_eye.bodies import overall_armour
from affray.games.dark_eye.catalogue import Learnt, find_ability, name_and_techniques
from affray.games.dark_eye.custom import Custom, Spell
from affray.games.dark_eye.rules.kinds import KINDS
from affray.games.dark_eye.rules.profile import half
from affray.games.dark_eye.sheet import NUMERALS, Armour, Rounding, Sheet, Switches, Weapon
from affray.games.dark_eye.spell_catalogue import shown_name, written_out
from affray.games.dark_eye.tables import SPECIES, TECHNIQUES
from affray.i18n import DiceText, FighterName, Label, ThingName, msg

UNARMED = Weapon(name="bare hands", technique="brawling", damage=Roll([(1, 6)], 0), reach="short", natural=False)
LAST_PAIN_STEP = 5


def bonus(attribute: int) -> int:
    return max((attribute - 8) // 3, 0)


def _stated(value: int | None, derived: int) -> int:
    return derived if value is None else value


def _sixth(total: int) -> int:
    return (total + 3) // 6


def even_steps(lp: int, parts: int, rounding: Rounding) -> list[int]:
    """The LP at which each level of Pain begins, with a level for each full part that is lost."""
    extra = {"down": 0, "nearest": parts // 2, "up": parts - 1}[rounding]
    return [(lp * left + extra) // parts for left in range(parts - 1, 0, -1)]


def rounding_of(steps: list[int], lp: int, parts: int) -> Rounding | None:
    """The first way of rounding that gives these steps, if any does."""
    ways: tuple[Rounding, ...] = get_args(Rounding)
    return next((way for way in ways if even_steps(lp, parts, way) == steps), None)


def levelled(name: str, level: int, levels: int) -> str:
    return _numbered(name, NUMERALS[level - 1]) if levels > 1 else name


def _numbered(name: str, number: int | str) -> str:
    return ThingName(f"{name} {number}") if isinstance(name, ThingName) else f"{name} {number}"


class Printed:
    def __init__(self, sheet: Sheet, switches: Switches, custom: Custom) -> None:
        self.sheet = sheet
        self.scores: dict[str, int] = dict.fromkeys(("cou", "sgc", "int", "cha", "dex", "agi", "con", "str"), 10)
        self.scores.update(sheet.attributes.items())
        self.hit_zones = switches.hit_zones and sheet.body != "shapeless" and sheet.swarm is None
        self.zone_armour = self.hit_zones and switches.zone_armour
        self.armour = worn_armour(sheet, self.zone_armour)
        self.switches = switches
        self.learnt = [as_played(one, switches) for one in _learnt(sheet, custom)]
        self.spells = _spells(sheet.spells, "ae", custom) + _spells(sheet.liturgies, "kp", custom)

        scores, species = self.scores, SPECIES[sheet.species]
        self.lp = _stated(sheet.lp, species.lp + 2 * scores["con"])
        self.lp *= 1 if sheet.swarm is None else sheet.swarm.members
        self.ini = _stated(sheet.ini, half(scores["cou"] + scores["agi"]) + self.total("ini"))
        self.dodge = _stated(sheet.dodge, half(scores["agi"]))
        self.mov = _stated(sheet.mov, species.mov)
        self.spirit = _stated(sheet.spirit, species.spirit + _sixth(scores["cou"] + scores["sgc"] + scores["int"]))
        self.toughness = _stated(sheet.toughness, species.toughness + _sixth(2 * scores["con"] + scores["str"]))
        steps = even_steps(self.lp, 4, sheet.pain_rounding) + ([LAST_PAIN_STEP] if switches.pain_at_5_lp else [])
        usual = steps if KINDS[sheet.creature_kind()].can_have("Pain") else []
        self.pain_at = [] if sheet.swarm else usual if sheet.pain_at is None else list(sheet.pain_at)

    def usable(self) -> list[Learnt]:
        """The sheet's abilities, less those that its armour rules out."""
        return [one for one in self.learnt if one.ability.when != "no_armour" or not self.armour.pro]

    def total(self, field: str) -> int:
        """What all the sheet's abilities add to one value."""
        return sum(one.ability.amount(field, one.level) for one in self.usable())

    def attack(self, weapon: Weapon) -> int:
        """A weapon's AT, or its RC if it is ranged."""
        derived = self._rating(weapon) + bonus(self.scores["dex" if weapon.ranged else "cou"]) + weapon.at_mod
        return _stated(weapon.rc if weapon.ranged else weapon.at, derived)

    def parry(self, weapon: Weapon) -> int | None:
        if weapon.technique == "lances":
            return None
        if weapon.pa is not None or weapon.ranged or weapon.technique is None:
            return weapon.pa
        if self.sheet.is_finished(weapon) or not TECHNIQUES[weapon.technique].parries:
            return None
        times = 2 if weapon.technique == "shields" else 1
        return half(self._rating(weapon)) + bonus(self._primary(weapon)) + times * weapon.pa_mod

    def damage(self, weapon: Weapon) -> Roll:
        return weapon.damage.plus(self._damage_bonus(weapon)[0])

    def _damage_bonus(self, weapon: Weapon) -> tuple[int, str]:
        """The points above the weapon's threshold, and the attribute that has them."""
        names = weapon.primary or (TECHNIQUES[weapon.technique].primary if weapon.technique else ())
        if weapon.threshold is None or not names:
            return 0, ""
        best = max(names, key=self.scores.__getitem__)
        return max(self.scores[best] - weapon.threshold, 0), best

    def _rating(self, weapon: Weapon) -> int:
        return self.sheet.techniques.get(weapon.technique or "", 6)

    def _primary(self, weapon: Weapon) -> int:
        return max(self.scores[name] for name in TECHNIQUES[weapon.technique].primary) if weapon.technique else 0

    def described(self) -> dict[str, Any]:
        sheet = self.sheet
        values = {name: getattr(self, name) for name in ("lp", "ini", "dodge", "mov")}
        values |= {"pro": self.armour.pro, "enc": self.armour.enc, "pain_at": self.pain_at}
        values |= {"spirit": self.spirit, "toughness": self.toughness}
        values["weapons"] = [self._described(weapon) for weapon in sheet.weapons or [UNARMED]]
        further = {
            **{name: getattr(sheet, name) for name in ("lp_lost", "ae", "kp", "fate")},
            "abilities": [Label(levelled(one.ability.name, one.level, one.ability.levels)) for one in self.learnt],
            "spells": [Label(_numbered(one.name, one.rating)) for one in self.spells if one.pool == "ae"],
            "liturgies": [Label(_numbered(one.name, one.rating)) for one in self.spells if one.pool == "kp"],
            "mount": sheet.mount and ThingName(sheet.mount.name),
        }
        return {"name": FighterName(sheet.name), **values, **{name: value for name, value in further.items() if value}}

    def _described(self, weapon: Weapon) -> dict[str, Any]:
        damage: dict[str, str] = {"damage": DiceText(str(self.damage(weapon)))}
        points, attribute = self._damage_bonus(weapon)
        if points:
            damage["damage_why"] = msg(
                "{dice}, +{points} for {attribute} {score}",
                dice=DiceText(str(weapon.damage)),
                points=points,
                attribute=Label(attribute.upper()),
                score=self.scores[attribute],
            )
        if not weapon.ranged:
            return {"name": ThingName(weapon.name), "at": self.attack(weapon), "pa": self.parry(weapon), **damage}
        shooting = {"reload": weapon.reload, "range": weapon.range}
        return {"name": ThingName(weapon.name), "rc": self.attack(weapon), **damage, **shooting}


def worn_armour(sheet: Sheet, by_zone: bool) -> Armour:
    """The sheet's armour. One that lists zones gets its overall values from them, if zones count or it has no PRO."""
    armour = sheet.armour
    if armour.zones is None or (armour.pro and not by_zone):
        return armour
    pro, enc, extra = overall_armour(armour.zones.values(armour.pro))
    # A creature's hide is no burden.
    return armour.model_copy(update={"pro": pro} if sheet.creature else {"pro": pro, "enc": enc, "extra": extra})


def as_played(one: Learnt, switches: Switches) -> Learnt:
    """The ability under the table's switches. Where anyone may grapple, Grapple has no conditions."""
    if switches.grapple == "anyone" and one.ability is find_ability("Grapple"):
        return one._replace(ability=one.ability.model_copy(update={"free_hands": False, "no_larger": False}))
    return one


def _learnt(sheet: Sheet, custom: Custom) -> list[Learnt]:
    learnt = []
    for text, level in (dict.fromkeys(sheet.styles, 1) | sheet.abilities).items():
        name, techniques = name_and_techniques(text)
        if level and (ability := find_ability(name, custom)):
            if find_ability(ability.name) is None:
                ability = ability.model_copy(update={"name": ThingName(ability.name)})
            learnt.append(Learnt(ability, min(level, ability.levels), techniques))
    return learnt


def _spells(stated: list[Spell], pool: str, custom: Custom) -> list[Spell]:
    spells = filter(None, (written_out(spell, custom, pool == "kp") for spell in stated))
    return [spell.model_copy(update={"pool": spell.pool or pool, "name": shown_name(spell)}) for spell in spells]
