"""The game's words in German and English, as books and other tools have them."""

import re
from collections.abc import Mapping

from affray.formats.words import fold
from affray.games.dark_eye.catalogue import ABILITIES, STYLES
from affray.games.dark_eye.custom import Ability
from affray.games.dark_eye.importers.trait_list import trait_named
from affray.games.dark_eye.names import letters_only
from affray.games.dark_eye.tables import SKILLS, TECHNIQUES

ATTRIBUTES = {"mu": "cou", "kl": "sgc", "in": "int", "ch": "cha", "ff": "dex", "ge": "agi", "ko": "con", "kk": "str"}
VALUES = {"lep": "lp", "asp": "ae", "kap": "kp", "aw": "dodge", "do": "dodge", "gs": "mov", "sk": "spirit"}
VALUES |= {"spi": "spirit", "zk": "toughness", "tou": "toughness", "schip": "fate", "schips": "fate", "ftp": "fate"}
VALUES |= {name: name for name in ("lp", "ae", "kp", "ini", "mov", *ATTRIBUTES.values())} | ATTRIBUTES
REACHES = {"kurz": "short", "nah": "short", "mittel": "medium", "lang": "long", "überlang": "long"}
REACHES |= {"short": "short", "close": "short", "medium": "medium", "long": "long", "extra long": "long"}
SIZES = {"winzig": "tiny", "klein": "small", "mittel": "medium", "gross": "large", "riesig": "huge"}
SIZES |= {"average": "medium", "big": "large", "giant": "huge"}
SIZES |= {size: size for size in SIZES.values()}

# In the order of Optolith's ids, from CT_1.
TECHNIQUE_NAMES = {
    "crossbows": "Armbrüste",
    "bows": "Bögen",
    "daggers": "Dolche",
    "fencing_weapons": "Fechtwaffen",
    "impact_weapons": "Hiebwaffen",
    "chain_weapons": "Kettenwaffen",
    "lances": "Lanzen",
    "whips": "Peitschen",
    "brawling": "Raufen",
    "shields": "Schilde",
    "slings": "Schleudern, Slingshots",
    "swords": "Schwerter",
    "polearms": "Stangenwaffen, Pole Weapons",
    "throwing_weapons": "Wurfwaffen, Thrown Weapons",
    "two_handed_impact_weapons": "Zweihandhiebwaffen",
    "two_handed_swords": "Zweihandschwerter",
    "spitting_fire": "Feuerspeien, Spit Fire",
    "blowguns": "Blasrohre, Blowpipes",
    "discuses": "Diskusse, Discus",
    "fans": "Fächer",
    "pikes": "Spießwaffen",
}
_SINGULARS = {"crossbows": "Armbrust", "bows": "Bogen", "daggers": "Dolch", "swords": "Schwert", "shields": "Schild"}
_SINGULARS |= {"blowguns": "Blasrohr", "discuses": "Diskus", "two_handed_swords": "Zweihandschwert"}
_PEACEFUL = re.compile(
    r"ortskenntnis|gelandekunde|sprache|schrift|berufsgeheimnis|fertigkeitsspezialisierung|schlechte eigenschaft|"
    r"personlichkeitsschw|verpflichtung|prinzipientreue|richtungssinn|zeitgefuhl|gutaussehend|adel|tradition|zauberer|"
    r"geweihte|area knowledge|terrain knowledge|language|literacy|trade secret|skill speciali|negative trait|"
    r"personality flaw|obligation|principles|direction sense|good looks|spellcaster|blessed"
)
_IN_THE_VALUES = re.compile(
    r"(hohe|niedrige) (lebenskraft|seelenkraft|zahigkeit|astralkraft|karmalkraft)|flink|behabig|gluck|pech|"
    r"(in|de)creased (life points|spirit|toughness|arcane power|karma points)|nimble|slow|(bad )?luck"
)
_HEADERS = {
    "lp": "life points, hit points, hp, health, Lebenspunkte, Lebensenergie, LE",
    "ini": "initiative",
    "dodge": "Ausweichen, VW, defence",
    "mov": "movement, speed, Geschwindigkeit",
    "fate": "fate points, Schicksalspunkte",
    "spirit": "Seelenkraft",
    "toughness": "Zähigkeit",
    "cou": "courage, Mut",
    "sgc": "sagacity, Klugheit",
    "int": "intuition",
    "cha": "charisma",
    "dex": "dexterity, Fingerfertigkeit",
    "agi": "agility, Gewandtheit",
    "con": "constitution, Konstitution",
    "str": "strength, Körperkraft",
    "armour": "Rüstung",
    "armour.pro": "pro",
    "pro": "RS, protection, Rüstungsschutz",
    "enc": "BE, encumbrance, Belastung",
    "weapon": "Waffe, Waffen",
    "at": "attack, Attacke",
    "pa": "parry, Parade",
    "rc": "FK, Fernkampf",
    "damage": "TP, DP, Schaden, Trefferpunkte",
    "reach": "RW, Reichweite",
    "reload": "LZ, Ladezeit",
    "technique": "Kampftechnik, combat technique",
    "techniques": "Kampftechniken, combat techniques",
    "threshold": "Schadensschwelle",
    "skills": "Talente",
    "abilities": "Sonderfertigkeiten, special abilities",
    "spells": "Zauber",
    "liturgies": "Liturgien",
    "actions": "Aktionen",
    "size": "Größe, Größenkategorie",
    "creature": "Kreatur",
    "pain_at": "pain, Schmerz",
    "species": "Spezies",
    "human": "Mensch",
    "half-elf": "Halbelf",
    "dwarf": "Zwerg",
}


_TECHNIQUES = {letters_only(name): own for own in TECHNIQUES for name in (own, *TECHNIQUE_NAMES[own].split(", "))}
_ONE_OF_A_TECHNIQUE = {name[:-1]: own for name, own in _TECHNIQUES.items() if name.endswith(("s", "n"))}
_ONE_OF_A_TECHNIQUE |= {letters_only(name): own for own, name in _SINGULARS.items()}
_SKILLS = {letters_only(name): own for own, row in SKILLS.items() for name in (row.name, row.german)}
_SKILLS |= {"geografie": "geography", "alchemie": "alchemy"}
_ABILITIES = {
    letters_only(name): ability for ability in (*ABILITIES, *STYLES) for name in (ability.name, *ability.also)
}
_OTHER_TRANSLATIONS = {"Locked Jaws": "Verbeißen", "Flying Attack": "Flugangriff", "Tail Swipe": "Schwanzschwung"}
_OTHER_TRANSLATIONS |= {"Darkvision": "Dunkelsicht", "Stranglehold": "Klammergriff"}
_ABILITIES |= {letters_only(name): _ABILITIES[letters_only(german)] for name, german in _OTHER_TRANSLATIONS.items()}


def technique_named(name: str, *, singular: bool = False) -> str | None:
    return (_ONE_OF_A_TECHNIQUE if singular else _TECHNIQUES).get(letters_only(name))


def skill_named(name: str) -> str | None:
    return _SKILLS.get(letters_only(re.sub(" (und|and) ", " ", name)))


def ability_named(name: str) -> Ability | None:
    listed = trait_named(name)
    forms = (letters_only(one) for one in ((name, listed.name, listed.german) if listed else (name,)))
    return next((_ABILITIES[form] for form in forms if form in _ABILITIES), None)


def is_not_humanoid(kind: str) -> bool:
    return bool(re.search(r"(nicht|non|not).?humanoid", kind, re.IGNORECASE))


def says_nothing(text: str) -> bool:
    return bool(re.fullmatch(r"\W*(keine?|none|no)?\W*", text, re.IGNORECASE))


def is_peaceful(trait: str) -> bool:
    """Whether a trait is known to have no effect on a fight."""
    listed = trait_named(trait)
    return not listed.group if listed else bool(_PEACEFUL.match(fold(trait)))


def is_in_the_values(trait: str) -> bool:
    """Whether a trait only changes a value that a stat block prints."""
    return bool(_IN_THE_VALUES.fullmatch(fold(trait)))


def table_words() -> Mapping[str, str]:
    words = {word: own for own, listed in (_HEADERS | TECHNIQUE_NAMES).items() for word in listed.split(", ")}
    return words | VALUES | REACHES | SIZES | {row.german: own for own, row in SKILLS.items()}
