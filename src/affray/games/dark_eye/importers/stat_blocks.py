"""Stat blocks in German or English, whose values are final."""

import re
from collections.abc import Iterator

from affray.formats.words import fold, pieces
from affray.games.dark_eye.importers.block_pain import read_pain
from affray.games.dark_eye.importers.block_traits import read_traits
from affray.games.dark_eye.importers.block_weapons import choose_weapons, read_attack
from affray.games.dark_eye.importers.draft import DERIVED, Draft, tidy_name
from affray.games.dark_eye.importers.kinds import read_kind, read_swarm
from affray.games.dark_eye.importers.labels import SKILL_GROUPS, Parts, take_apart
from affray.games.dark_eye.importers.pasted import LONGEST_BLOCK, Block, blocks_in, check_length
from affray.games.dark_eye.importers.potions import add_potion
from affray.games.dark_eye.importers.special_rules import (
    read_limits,
    read_rule,
    read_special_rules,
    read_weapon_remarks,
)
from affray.games.dark_eye.importers.spells import add_spell
from affray.games.dark_eye.importers.variants import Variant, count_variants, variant_labels
from affray.games.dark_eye.importers.vocabulary import (
    ATTRIBUTES,
    SIZES,
    is_not_humanoid,
    says_nothing,
    skill_named,
    technique_named,
)
from affray.i18n import Joined, Label, msg

_CERTAIN = 50  # a rating that no roll but a botch can use up
_MOST_ITEMS = 100
_PLAIN = {name: name.upper() for name in ("lp", "ae", "kp", "mov")}
_PLAIN |= {name: name.capitalize() for name in ("dodge", "spirit", "toughness", "fate")}
_AS_IF_LEFT_OUT = {"ae": (0,), "kp": (0,), "fate": (0,)}
_NEEDED = {"lp": "LP", "ini": "INI", "dodge": "Dodge", "mov": "MOV", "armour": "armour"}
_ANIMAL = re.compile(r"\([ta]\)", re.IGNORECASE)  # marks an animal's intelligence
_RATED = re.compile(r"([^\d(]{1,80}?)(?: ?\([^()]{1,80}\))? ?:? ?(\d{1,2}(?: ?/ ?\d{1,2}){0,5})\b")
_FIGHTING_VALUE = re.compile(r"\b(?:AT|PA|FK|RC|TP|DP|Le?P|RS|PRO|INI|AW|VW|GS|MOV|Schips?|FtP):? ?[+-]?\d")
_STONES = r"(\d{1,3}(?:[.,]\d{3})?)"
_WEIGHT = re.compile(
    rf"(?:Gewicht|Weight):\D{{0,12}}{_STONES}(?: ?(?:bis|to|-) ?{_STONES})?\s(?:Stein|stone)", re.IGNORECASE
)
_FOOTNOTE = re.compile(r"(?<!\S)\*{1,3}\)")
_ARMOUR_NOTE = re.compile(r"\([^()]*(?:eingerechnet|berücksichtigt|verrechnet|includ|factored)[^()]*\)", re.IGNORECASE)


def read_stat_blocks(text: str) -> Iterator[Draft]:
    characters = 0
    for block in blocks_in(text):
        labels = variant_labels(block.name)
        parts = take_apart(block.text[:LONGEST_BLOCK], labels)
        count = count_variants(parts, labels)
        characters += count * min(len(block.text), LONGEST_BLOCK)
        check_length(characters)
        yield from (_Reader(block, parts, Variant(block.name, parts, place, count)).read() for place in range(count))


def _size(text: str, *, anywhere: bool) -> str | None:
    words = re.findall(r"\w+", fold(text))
    return next((SIZES[word] for word in (words if anywhere else words[:1]) if word in SIZES), None)


def _with_footnotes_apart(kind: str, label: str, text: str) -> list[tuple[str, str, str]]:
    if kind == "rules" or not (footnote := _FOOTNOTE.search(text)):
        return [(kind, label, text)]
    return [(kind, label, text[: footnote.start()].strip()), ("rules", "", text[footnote.start() :])]


class _Reader:
    """Reads one fighter from a block, or from one of the block's variants."""

    def __init__(self, block: Block, parts: Parts, variant: Variant) -> None:
        self._block, self._parts, self._variant = block, parts, variant
        self._draft = Draft(variant.name)
        self._is_swarm = False

    def read(self) -> Draft:
        draft, parts = self._draft, self._parts
        if self._variant.count > 1:
            draft.warn(
                msg(
                    "The block has {variants} variants, and this is number {number}.",
                    variants=self._variant.count,
                    number=self._variant.place + 1,
                )
            )
        self._read_values()
        self._read_initiative()
        self._read_armour()
        sections = [(kind, label, self._variant.own_part(text)) for kind, label, text in parts.sections]
        sections = [part for section in sections for part in _with_footnotes_apart(*section)]
        kinds = " ".join(text for kind, _, text in sections if kind == "type")
        if "defence" in parts.values or is_not_humanoid(kinds):
            draft.data["creature"] = True
        self._is_swarm = read_swarm(self._block.text[:LONGEST_BLOCK], draft)
        read_kind(kinds, draft)
        for attack in parts.attacks:
            read_attack(attack, self._variant, draft)
        self._read_actions()
        if pain := [(label, text) for kind, label, text in sections if kind == "pain"]:
            read_pain(pain, self._variant, draft)
        for kind, label, text in sections:
            self._read_section(kind, label, text)
        read_weapon_remarks(draft)
        self._read_weight()
        choose_weapons(draft)
        self._report_gaps()
        # The formulas are for humanoids, and mean nothing where attributes had to be assumed.
        if not draft.data.get("creature") and len(draft.data.get("attributes", {})) == len(ATTRIBUTES):
            draft.drop_derived(DERIVED)
        return draft

    def _read_actions(self) -> None:
        value, remark = self._parts.values.get("actions"), self._parts.remarks.get("actions", "")
        unread = "" if read_limits(remark, self._draft) else remark
        if (actions := self._variant.single("Actions", value, self._draft, unread) or 1) > 1:
            self._draft.data["actions"] = actions

    def _read_weight(self) -> None:
        """Only Pounce needs it. Of a range, the middle is taken."""
        found = _WEIGHT.search(f"{self._block.head}\n{self._block.text[:LONGEST_BLOCK]}")
        if found and any(name.startswith("Pounce") for name in self._draft.data.get("abilities", {})):
            least, most = (int(re.sub("[.,]", "", figure or found[1])) for figure in found.groups())
            self._draft.state("weight", (least + most) // 2)

    def _read_values(self) -> None:
        draft, values, remarks = self._draft, self._parts.values, self._parts.remarks
        for name in ATTRIBUTES.values():
            remark = _ANIMAL.sub("", remarks.get(name, ""))
            if (score := self._variant.single(name.upper(), values.get(name), draft, remark)) is not None:
                draft.rate("attributes", name, score)
        for name in _PLAIN:
            source = "defence" if name == "dodge" and name not in values else name
            number = self._variant.single(_PLAIN[name], values.get(source), draft, remarks.get(source, ""))
            if number is None and source in values and name in ("dodge", "mov"):
                number = 0
            if number is not None and number not in _AS_IF_LEFT_OUT.get(name, ()):
                draft.data[name] = number

    def _read_initiative(self) -> None:
        if (printed := self._parts.values.get("ini")) is None:
            return
        dice = re.findall(r"\d*[WD]\d*", printed.upper())
        bases = re.sub(r"^\d*[WD]\d*\+|[+#]\d*[WD]\d*", "", printed.upper())
        base = self._variant.single("INI", bases, self._draft, self._parts.remarks["ini"])
        if base is not None:
            self._draft.data["ini"] = base
        if "#" in printed or not dice or not re.fullmatch("1?[WD]6?", dice[0]):
            self._draft.warn(msg("INI {printed} is played as {base} + 1d6.", printed=printed, base=base or 0))

    def _read_armour(self) -> None:
        values, remarks = self._parts.values, self._parts.remarks
        printed = values["armour"].split("/") if "armour" in values else [values.get("pro"), values.get("enc")]
        pro, enc = (self._variant.number(number) or 0 for number in [*printed, None][:2])
        if len(printed) > 2:
            self._draft.warn(
                msg(
                    "The armour {armour} is played as PRO {pro} and ENC {enc}.",
                    armour=values["armour"],
                    pro=pro,
                    enc=enc,
                )
            )
        remark = " ".join(remarks.get(name, "") for name in ("armour", "pro", "enc"))
        note = _ARMOUR_NOTE.search(remark)
        included = not (note and re.search(r"\b(nicht|not)\b", note[0]))
        if enc and note is None:
            self._draft.warn(
                msg("The block does not say so, but its values are taken to include the armour's penalty.")
            )
        remark = _ARMOUR_NOTE.sub("", remark)
        if re.search(r"\d", remark):
            self._draft.warn(msg("Not played, on its armour: {text}", text=remark.strip()))
            self._draft.not_simulated(remark.strip(" ()"))
        name = re.search(r"\(([^()]+)\)", remark)
        armour = {"name": name and tidy_name(name[1], "armour"), "pro": pro, "enc": enc, "included": included}
        if pro or enc:
            self._draft.wear({key: value for key, value in armour.items() if value}, [])

    def _read_section(self, kind: str, label: str, text: str) -> None:
        draft = self._draft
        if kind == "pain" or (kind == "swarm" and self._is_swarm):
            return
        if kind in ("size", "measure") and (size := _size(text, anywhere=kind == "size")):
            draft.data |= {} if size == "medium" else {"size": size}
        elif kind in ("peaceful", "measure"):
            # Such a section runs on to the next label that is known.
            if _FIGHTING_VALUE.search(text):
                draft.unread(f"{label}: {text}".strip())
        elif says_nothing(text) and kind != "other":
            return
        elif kind in ("traits", "abilities"):
            read_traits(self._items(text, ",;•"), self._variant, draft, has_slashes=kind == "traits")
        elif kind in ("skills", "summary", "techniques", "spells", "liturgies"):
            text = re.sub(rf"\b(?:{SKILL_GROUPS}) ?:|(?<=\d) (?=[^\W\d]{{4}})", ",", text, flags=re.IGNORECASE)
            for item in self._items(text, ",;•"):
                self._read_rating(kind, item)
        elif kind == "escape":
            draft.morale(self._variant.own_figures(text))
        elif kind in ("type", "behaviour", "noted"):
            draft.note(f"{label}: {text}")
            for item in self._items(text, ",;•") if kind == "noted" else ():
                add_potion(item, None, None, draft)
        elif kind == "rules":
            read_special_rules(text, draft)
        elif not read_rule(label, f"{label}: {text}", draft):
            draft.unread(f"{label}: {text}".strip())

    def _items(self, text: str, separators: str) -> list[str]:
        items = list(dict.fromkeys(pieces(text, separators)))
        if len(items) > _MOST_ITEMS:
            self._draft.unread(", ".join(items[_MOST_ITEMS:]))
        return items[:_MOST_ITEMS]

    def _read_rating(self, kind: str, item: str) -> None:
        draft, rated = self._draft, _RATED.match(item)
        name = (rated[1] if rated else re.split(r" -|\(", item)[0]).strip(" -")
        rating = self._variant.number(rated[2]) if rated else None
        if says_nothing(name):
            return
        if kind in ("spells", "liturgies"):
            # A bracket before the rating may belong to the name, as in `Attributo (Mut) 8`.
            add_spell(kind, item[: rated.start(2)].strip(" -:") if rated else name, rating, draft)
            return
        field, own = ("techniques", technique_named(name)) if kind == "techniques" else ("skills", skill_named(name))
        if own is not None and rating is not None:
            draft.rate(field, own, rating, 6 if field == "techniques" else 0)
        elif own is not None and "automati" in item:
            draft.rate(field, own, _CERTAIN)
            draft.list_under(msg("Always succeeds, which is played as a rating of {rating}", rating=_CERTAIN), name)
        else:
            draft.list_under(msg("Ratings that are not known, or are not a number"), item)

    def _report_gaps(self) -> None:
        draft, values = self._draft, self._parts.values
        has = {*draft.data, *(["armour"] if values.keys() & {"armour", "pro"} else [])}
        missing = [label for name, label in _NEEDED.items() if name not in has]
        missing += [name.upper() for name in ATTRIBUTES.values() if name not in draft.data.get("attributes", {})]
        if missing := missing + ([] if draft.weapons else ["weapons"]):
            draft.warn(
                msg(
                    "Not in the block, and so derived or left at the default: {values}.",
                    values=Joined(map(Label, missing), ", "),
                )
            )
        for text in self._parts.unread:
            draft.unread(text)
        if len(self._block.text) > LONGEST_BLOCK:
            draft.warn(msg("Only the first {limit:,} characters of the block were read.", limit=LONGEST_BLOCK))
