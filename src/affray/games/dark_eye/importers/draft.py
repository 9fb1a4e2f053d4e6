"""A sheet that is being imported, with notes on what was assumed or left out."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import accumulate, islice
from textwrap import shorten
from typing import Any

from affray.errors import InputError
from affray.formats import limits
from affray.formats.places import Place, Report, placed
from affray.formats.validation import ModelT, checked
from affray.formats.words import fold, key, printable, with_text_changed
from affray.games.dark_eye.custom import Ability, Custom
from affray.games.dark_eye.importers import gear
from affray.games.dark_eye.importers.morale import read_morale
from affray.games.dark_eye.importers.short_names import short_name
from affray.games.dark_eye.importers.vocabulary import is_peaceful
from affray.games.dark_eye.importers.weapon_names import nature_of
from affray.games.dark_eye.levels import read_levels
from affray.games.dark_eye.printed import LAST_PAIN_STEP, Printed, rounding_of
from affray.games.dark_eye.sheet import Sheet, Switches, Weapon
from affray.i18n import Joined, Label, msg, plain, translate

DERIVED = ("lp", "ini", "dodge", "mov", "spirit", "toughness")
_MOST_THINGS = 60
_MOST_NOTES = 100
_LONGEST_NOTE = 1500
_LONGEST_REMINDER = 60
_UNPLAYED = msg("Not played, so the GM must rule on")


def tidy_name(name: str, fallback: str) -> str:
    return " ".join(printable(" ".join(name.split())).split())[: limits.NAME - 4].strip() or fallback


def numbered_apart(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. Its folded form is added to `taken`."""
    folded = fold(name)
    suffixes = (f" {number}" if number > 1 else "" for number in range(1, len(taken) + 2))
    suffix = next(one for one in suffixes if folded + one not in taken)
    taken.add(folded + suffix)
    return name + suffix


def _one_short_line(text: str) -> str:
    line = re.sub(r"\s+", " ", text[: 4 * _LONGEST_NOTE])
    return line if len(line) <= _LONGEST_NOTE else line[:_LONGEST_NOTE] + "..."


def _listed(items: Collection[str]) -> str:
    """As many of the items as fit into a note."""
    fitting = sum(length <= _LONGEST_NOTE for length in accumulate(len(item) + 2 for item in items)) or 1
    return Joined([Joined(islice(items, fitting), ", "), "." if fitting == len(items) else ", ..."], "")


def with_remark(name: str, remark: str) -> str:
    return Joined([name, " (", remark, ")"], "") if remark else name


def _valid(model: type[ModelT], data: dict[str, Any]) -> ModelT:
    report = Report()
    found = checked(model, placed(data, Place(""), report), Place(""), "", report)
    if found is None:
        raise InputError(Joined(problem.cause for problem in list(report.problems)[:3]))
    return found


class Draft:
    def __init__(self, name: str, *, is_person: bool = False) -> None:
        """`is_person` says that the name is known to be one character's, and not that of a kind of foe."""
        self._is_person = is_person
        self.data: dict[str, Any] = {"name": tidy_name(name, "Unnamed")}
        self.weapons: list[dict[str, Any]] = []
        self.checked: list[Weapon] = []  # the weapons again, as the rules see them
        self.remarks: dict[str, list[str]] = {}  # what is said of each weapon, and is not played so far
        self._names: set[str] = set()
        self._notes: dict[str, bool] = {}  # each with whether it is a warning too
        self._lists: dict[tuple[str, bool], dict[str, None]] = {}
        if not name.strip():
            self.warn(msg("No name was found."))

    def note(self, text: str, *, warning: bool = False) -> None:
        self._notes[printable(with_text_changed(text, _one_short_line))] = warning
        if len(self._notes) > _MOST_NOTES:
            self._notes.popitem()
            self._notes[msg("More was not understood than can be listed here.")] = True

    def warn(self, text: str) -> None:
        self.note(text, warning=True)

    def unread(self, text: str) -> None:
        self.warn(msg("Not read: {text}", text=text))

    def unknown_reach(self, weapon: str) -> None:
        self.warn(msg("{name} has no known reach, so medium is assumed.", name=weapon))

    def unclear_reload(self, weapon: str, assumed: object) -> None:
        self.warn(msg("{name} has no single reload time, so {time} is assumed.", name=weapon, time=assumed))

    def list_under(self, heading: str, item: str, *, warning: bool = True) -> None:
        """Add an item to a list that becomes one note under `heading`."""
        self._lists.setdefault((heading, warning), {})[item] = None

    def unplayed(self, printed: str, name: str = "", *, matters: bool | None = None) -> None:
        """Note a trait that is not played. Unless `matters` says so, its name tells whether it bears on a fight."""
        name = name or read_levels(printed).name or printed
        if not is_peaceful(name) if matters is None else matters:
            self.list_under(_UNPLAYED, printed)
            self.not_simulated(name)
        else:
            self.list_under(msg("Also has"), printed, warning=False)

    def not_simulated(self, name: str) -> None:
        """Keep a name on the sheet, so that every forecast mentions it."""
        names = self.data.setdefault("not_simulated", [])
        name = shorten(name[: limits.TEXT], _LONGEST_REMINDER, placeholder="...")
        if (name := tidy_name(name, "?")) not in names and len(names) < _MOST_NOTES:
            names.append(name)

    def rate(self, field: str, name: str, rating: int, usual: int | None = None) -> None:
        if rating != usual:
            self.data.setdefault(field, {})[name] = rating

    def drop_derived(self, names: Iterable[str]) -> None:
        """Remove those of these values that the rules would derive the same, so that they follow a later change."""
        sheet = self.printed().sheet
        derived = Printed(sheet.model_copy(update=dict.fromkeys(DERIVED)), Switches(), Custom())
        # A derived value would take the armour's penalty or an ability's bonus, which the stated one has already.
        needed = {"ini", "dodge", "mov"} if sheet.armour.included and sheet.armour.enc else set()
        needed |= {"dodge"} if derived.total("dodge") or derived.total("defence") else set()
        # Without these two it might not count as a stat block, and abilities would change its weapons a second time.
        if any(one.technique and sheet.is_finished(one) for one in self.checked) and not derived.sheet.is_stat_block():
            needed |= {"ini", "dodge"}
        for name in names:
            if name not in needed and self.data.get(name) == getattr(derived, name):
                del self.data[name]

    def state_pain(self, steps: list[int]) -> None:
        """Store the Pain steps, unless they are the ones that the rules derive. Call this once its LP are known."""
        self.data.pop("pain_at", None)
        self.data.pop("pain_rounding", None)
        rounding = rounding_of(steps[:3], self.printed().lp, 4) if steps[3:] == [LAST_PAIN_STEP] else None
        if rounding is None:
            self.data["pain_at"] = steps
            if steps:
                self.note(
                    msg("Its Pain steps stay if lp is edited in a file. Remove pain_at to have the usual quarters.")
                )
        elif rounding != "down":
            self.data["pain_rounding"] = rounding

    def learn(self, ability: Ability, level: int, only: Iterable[str] = ()) -> None:
        """Add an ability. `only` lists the techniques or weapons that it is limited to."""
        if level > ability.levels:
            self.warn(
                msg(
                    "{ability} goes up to level {highest} here, not {level}.",
                    ability=Label(ability.name),
                    highest=ability.levels,
                    level=level,
                )
            )
        known = self.data.setdefault("abilities", {})
        # If one entry's name would be too long, each technique gets an entry of its own.
        words = list(dict.fromkeys(word.replace("_", " ") for word in only))
        for group in [", ".join(words)] if len(ability.name + ", ".join(words)) < limits.NAME - 3 else words:
            name = f"{ability.name} ({group})" if group else ability.name
            if len(name) > limits.NAME or len(known) >= _MOST_THINGS:
                self.unplayed(name)
                continue
            name = next((other for other in known if key(other) == key(name)), name)
            self.rate("abilities", name, min(max(level, known.get(name, 1)), ability.levels))

    def add_weapon(self, weapon: dict[str, Any]) -> dict[str, Any] | None:
        """Add a weapon and return it. An invalid one is left out with a warning, and None is returned."""
        if len(self._names) >= _MOST_THINGS:
            self.list_under(msg("Left out, as a sheet holds {limit} weapons", limit=_MOST_THINGS), weapon["name"])
            return None
        name = numbered_apart(tidy_name(weapon["name"], "weapon"), self._names)
        weapon = {field: value for field, value in weapon.items() if value is not None} | {"name": name}
        weapon |= nature_of(name)
        try:
            self.checked.append(_valid(Weapon, weapon))
        except InputError as error:
            self.warn(msg("The weapon {name} was left out: {reason}", name=name, reason=str(error)))
            return None
        self.weapons.append(weapon)
        return weapon

    def amend(self, weapon: str, keys: dict[str, Any]) -> bool:
        """Add keys to a weapon, unless there is no such weapon or they are not valid."""
        for place, stated in enumerate(self.weapons):
            if stated["name"] == weapon:
                with suppress(InputError):
                    self.checked[place] = _valid(Weapon, stated | keys)
                    stated |= keys
                    return True
        return False

    def state(self, name: str, value: Any) -> bool:
        """Set a key of the sheet, unless the value is not valid."""
        try:
            _valid(Sheet, {"name": self.data["name"], name: value})
        except InputError:
            return False
        self.data[name] = value
        return True

    def add_power(self, power: dict[str, Any]) -> str:
        """Return the name that it has on the sheet."""
        name = numbered_apart(tidy_name(power["name"], "power"), self._names)
        if not self.state("powers", [*self.data.get("powers", []), power | {"name": name}]):
            self.unplayed(name, matters=True)
        return name

    def ranges(self, weapon: str, text: str) -> list[int] | None:
        bands = [int(band) for band in re.findall(r"[0-9]{1,6}", text)]
        if len(bands) == 3 and bands == sorted(bands) and bands[2]:
            return bands
        if text:
            self.warn(
                msg(
                    "{weapon} has the range {text}, and not three bands, so every shot counts as medium range.",
                    weapon=weapon,
                    text=text,
                )
            )
        else:
            self.warn(msg("{weapon} has no range, so every shot counts as medium range.", weapon=weapon))
        return None

    def wear(self, worn: dict[str, Any] | None, spare: list[dict[str, Any]]) -> None:
        if worn:
            self.data["armour"] = worn
        if spare:
            self.data["spare_armour"] = spare[:_MOST_THINGS]

    def hold(self, among: list[int], *, by_order: bool = False, second: int | None = None) -> list[str]:
        """Put the likeliest of these weapons in hand, with a shield if a hand is free. Return their names."""
        printed, weapons = self.printed(), self.checked
        guards = [place for place in among if weapons[place].technique == "shields" or weapons[place].parrying]
        arms = [place for place in among if place not in (*guards, second)]
        arms = [place for place in arms if weapons[place].technique != "brawling"] or arms or among
        if not arms:
            return []
        melee = [place for place in arms if not weapons[place].ranged]
        # Someone who is much the better shot starts with the bow.
        best = max((printed.attack(weapons[place]) for place in melee), default=0)
        shots = [place for place in arms if weapons[place].ranged and printed.attack(weapons[place]) > best + 2]
        shots = [place for place in shots if weapons[place].technique in ("bows", "crossbows", "slings")]
        likely = (melee if by_order else shots or melee) or arms
        main = likely[0] if by_order else max(likely, key=lambda place: _weapon_score(printed, weapons[place]))
        if second is None and not weapons[main].ranged and (by_order or weapons[main].technique != "polearms"):
            second = max(guards, key=lambda place: printed.attack(weapons[place]), default=None)
        free = second is not None and second != main and not gear.takes_both_hands(weapons[main])
        held = [weapons[place].name for place in (main, second if free else None) if place is not None]
        gear.hold(self.weapons, *held)
        return held

    def assume_in_use(self, things: list[str]) -> None:
        if things:
            self.warn(Joined([gear.ASSUMED, _listed(things)], ": "))

    def morale(self, text: str) -> None:
        """Set when the fighter flees or surrenders. Call this once its LP and Pain steps are known."""
        printed = self.printed()
        morale = read_morale(text, printed.lp, printed.pain_at)
        if morale is None:
            self.warn(msg("When it flees is left to the GM: {text}", text=text))
            return
        self.data |= {name: f"{percent}%" for name, percent in morale.shares.items()}
        self.note(
            msg("Escape: {text}", text=text) if morale.whole else msg("Escape, only partly played: {text}", text=text),
            warning=not morale.whole,
        )

    def printed(self) -> Printed:
        try:
            return Printed(_valid(Sheet, self.data), Switches(), Custom())
        except InputError as error:
            raise InputError(Joined([self.data["name"], str(error)], ": ")) from None

    def finished(self) -> tuple[dict[str, Any], list[str]]:
        """The sheet, whose notes are text in the reader's language, and its warnings, which are messages."""
        for weapon, remarks in self.remarks.items():
            if remarks:
                self.warn(msg("Not played, on {name}: {text}", name=weapon, text=Joined(remarks, ", ")))
                self.not_simulated(f"{weapon}: {', '.join(remarks)}")
        for (heading, warning), items in self._lists.items():
            self.note(Joined([heading, _listed(items)], ": "), warning=warning)
        parts = {
            "weapons": self.weapons,
            "notes": [plain(translate(note))[: limits.TEXT].strip() for note in self._notes],
        }
        short = None if self.data.get("creature") else short_name(self.data["name"], is_person=self._is_person)
        sheet = {"name": self.data["name"]} | ({"short_name": short} if short else {})
        sheet |= self.data | {name: part for name, part in parts.items() if part}
        return sheet, [Joined([self.data["name"], text], ": ") for text, warning in self._notes.items() if warning]


def _weapon_score(printed: Printed, weapon: Weapon) -> float:
    damage = printed.damage(weapon)
    mean = float(damage.bonus) + sum(count * (sides + 1) / 2 for count, sides in damage.groups)
    return float(printed.attack(weapon) * mean / (1 + weapon.reload if weapon.ranged else 1))
