"""Puts an adventure's party in the place of a fight's first side."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from affray.encounters.adventure import PARTY, Data
from affray.encounters.assembly import outline
from affray.formats.models import field_names
from affray.formats.places import PlacedDict, PlacedList, Report, as_list, located, placed
from affray.formats.words import key, name_key, quoted
from affray.game_api.priorities import aims_at_no_name
from affray.game_api.protocol import AnyGame
from affray.game_api.sheets import Sheet, Start, starts_in
from affray.game_api.syntax.names import matches, same
from affray.game_api.syntax.spellings import in_any_language
from affray.i18n import FighterName, msg

# The keys of a sheet that say where it starts. The first three mean nothing in another fight.
LOCAL_KEYS = ("cell", "facing", "zone")
START_KEYS = (*LOCAL_KEYS, "position", "far", "cover", "water", "cramped", "surprise")


def seat_party(fight: PlacedDict, party: PlacedList, game: AnyGame, report: Report) -> tuple[Data, ...]:
    """Change a fight whose `use` is written out. Return where the fighters that were replaced would have started.

    A fight with a single side has only foes, and the party is added.
    """
    stated: PlacedDict = fight.value("sides")
    first = next(iter(stated)) if len(stated) > 1 or all(map(_is_party, stated)) else None
    replaced = [entry for entry in stated.get(first or "", []) if isinstance(entry, PlacedDict)]
    starts = [start for entry in replaced for start in _starts_of(entry, game)]
    heroes = _placed_party(party, starts, report)

    sides, renamed = PlacedDict(stated.place), {first: PARTY} if first else {}
    sides.put(PARTY, heroes, party.place)
    for side, entries in stated.items():
        if side != first:
            renamed[side] = (first or "others") if _is_party(side) else side
            sides.put(renamed[side], entries, stated.places[side])
            _make_npcs(entries, report)
            if _is_party(side):
                cause = msg("The party replaces the first side, so those listed under `party` here are its foes.")
                report.warn(located(stated.places[side], cause))
    fight.put("sides", sides, fight.place_of("sides"))

    _References(fight, renamed, _stand_ins(replaced, names_in(heroes)), report).follow(game)
    while starts and not starts[-1]:
        starts.pop()
    return tuple(map(dict, starts))


def _make_npcs(entries: PlacedList, report: Report) -> None:
    """Players' characters go on from stage to stage, so only the party can have any."""
    for position, entry in enumerate(entries):
        with suppress(ValidationError):
            if isinstance(entry, PlacedDict) and Sheet.model_validate({"name": "-", "pc": entry.value("pc")}).pc:
                entries[position] = entry.without("pc")
                cause = msg("{name} is not in the party, so is played as an NPC.", name=quoted(entry.value("name")))
                report.warn(located(entry.place, cause))


def _is_party(side: str) -> bool:
    return name_key(side) == PARTY


def names_in(entries: list[Any]) -> list[str]:
    return [name for entry in entries if (sheet := outline(entry)) for name in sheet.names()]


def _starts_of(entry: PlacedDict, game: AnyGame) -> Iterator[PlacedDict]:
    """The keys that say where it starts, for each fighter that an entry makes."""
    known = field_names(game.sheet)
    start = PlacedDict(entry.place)
    for name in START_KEYS:
        if name in known and entry.value(name) is not None:
            start.put(name, entry.value(name), entry.place_of(name))
    sheet = outline(entry)
    cells: list[Start] = []
    with suppress(ValueError):  # a wrong cell is reported with the hero who gets it
        typed = start.value("cell")
        cells = starts_in(", ".join(map(str, typed)) if isinstance(typed, list) else str(typed or ""))
    for number in range(len(sheet.names()) if sheet else 1):
        own = start.without()
        if cells:
            cell, facing = cells[min(number, len(cells) - 1)]
            own.put("cell", cell, start.place_of("cell"))
            if facing:
                own.put("facing", facing, start.place_of("cell"))
        yield own


def _placed_party(party: PlacedList, starts: list[PlacedDict], report: Report) -> PlacedList:
    """Those for whom there is no place share the last one, so that they stand near it."""
    heroes, seated = PlacedList(party.place), 0
    for entry, place in zip(party, party.places, strict=True):
        sheet = outline(entry)
        if sheet is None or not sheet.names():
            heroes.put(entry.without(*LOCAL_KEYS) if isinstance(entry, PlacedDict) else entry, place)
            continue
        own = [_start_number(starts, seated + number) for number in range(len(sheet.names()))]
        seated += len(own)
        apart = any(start != own[0] for start in own)
        for name, start in zip(sheet.names(), own if apart else own[:1], strict=False):
            hero = entry.without(*LOCAL_KEYS, *(("count", "short_name") if apart else ()))
            if apart:
                hero.put("name", name, place)
            for start_key, value in start.items():
                hero.put(start_key, value, start.places[start_key])
            heroes.put(hero, place)
    return heroes


def _start_number(starts: list[PlacedDict], number: int) -> Any:
    if number < len(starts):
        return starts[number]
    # Only the place is shared: a hero does not get the last one's cover or surprise.
    return starts[-1].without("far", "cover", "surprise") if starts else {}


def _stand_ins(replaced: list[PlacedDict], heroes: list[str]) -> dict[str, list[str]]:
    """For each name on the replaced side, the heroes who took those places. There may be none."""
    stand_ins: dict[str, list[str]] = {}
    seated = 0
    for sheet in filter(None, map(outline, replaced)):
        own = heroes[seated : seated + len(sheet.names())]
        stand_ins[sheet.name] = own
        stand_ins |= {name: own[number : number + 1] for number, name in enumerate(sheet.names())}
        seated += len(sheet.names())
    return {name: own for name, own in stand_ins.items() if not same(name, heroes)}


class _References:
    """Rewrites what names the replaced side or its fighters: in the scene, and in priority lists."""

    def __init__(
        self, fight: PlacedDict, sides: Mapping[str, str], stand_ins: Mapping[str, list[str]], report: Report
    ) -> None:
        self.fight, self.stand_ins, self.report = fight, stand_ins, report
        self.sides = {name_key(old): new for old, new in sides.items()}
        self.fighters = [name for entries in fight.value("sides").values() for name in names_in(entries)]

    def follow(self, game: AnyGame) -> None:
        scene = self.fight.value("scene")
        for name in list(scene) if isinstance(scene, PlacedDict) else ():
            if "side" in (kinds := game.references.get(key(name), ())):
                scene[name] = self._in_scene(scene[name], "character" in kinds, scene.places[name])
        for side, entries in self.fight.value("sides").items():
            for entry in entries:
                self._in_priorities(entry, side == PARTY)

    def _in_scene(self, value: Any, of_characters: bool, place: Any) -> Any:
        if isinstance(value, str):
            names = self._now_called(value, of_characters)
            return names[0] if len(names) == 1 else placed(names, place, self.report)
        if not isinstance(value, PlacedList):
            return value
        items = PlacedList(value.place)
        for item, at in zip(value, value.places, strict=True):
            is_name = isinstance(item, str)
            for new in self._now_called(item, of_characters) if is_name else [self._in_scene(item, False, at)]:
                items.put(new, at)
        return items

    def _now_called(self, name: str, of_characters: bool) -> list[str]:
        if name_key(name) in self.sides:
            return [self.sides[name_key(name)]]
        gone = same(name, self.stand_ins) if of_characters else []
        return self.stand_ins[gone[0]] if gone else [name]

    def _in_priorities(self, entry: Any, is_hero: bool) -> None:
        lines = entry.value("priorities") if isinstance(entry, PlacedDict) else None
        if isinstance(lines, PlacedDict):
            lines = as_list(lines, lines.place)
        if not isinstance(lines, PlacedList):
            return
        kept = PlacedList(lines.place)
        for line, place in zip(lines, lines.places, strict=True):
            if not isinstance(line, PlacedDict):
                kept.put(line, place)
            elif (changed := self._of_hero(line) if is_hero else self._of_foe(line, entry)) is not None:
                kept.put(changed, place)
        entry.put("priorities", kept, entry.place_of("priorities"))

    def _of_hero(self, line: PlacedDict) -> PlacedDict | None:
        """A hero's line that is aimed at the foe of another stage is left out of this one."""
        return (
            line if names_someone(str(line.value("at") or ""), [*self.fighters, *self.fight.value("sides")]) else None
        )

    def _of_foe(self, line: PlacedDict, entry: PlacedDict) -> PlacedDict | None:
        line, at, do = line.without(), str(line.value("at") or ""), line.value("do")
        gone = [name for name in self.stand_ins if isinstance(do, str) and _word(name).search(do)]
        if name_key(at) in self.sides and not same(at, self.fighters):
            line.put("at", self.sides[name_key(at)], line.place_of("at"))
        elif at and not aims_at_no_name(at) and not same(at, self.fighters):
            aimed = [name for name in matches(at, [*self.fighters, *self.stand_ins]) if name in self.stand_ins][:1]
            gone += aimed
            for name in aimed:
                line.put("at", next(iter(self.stand_ins[name]), at), line.place_of("at"))
        for name in sorted(gone, key=len, reverse=True):
            if not self.stand_ins[name]:
                cause = msg(
                    "{name}: a priority names {gone}, whose place no hero takes, so it is left out.",
                    name=FighterName(str(entry.value("name"))),
                    gone=quoted(name),
                )
                self.report.warn(located(line.place, cause))
                return None
            if isinstance(do, str):
                do = self.stand_ins[name][0].join(_word(name).split(do))
                line.put("do", do, line.place_of("do"))
        return line


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def names_someone(at: str, names: list[str]) -> bool:
    """Whether a priority's `at` can be followed among these fighters and sides."""
    return not at or aims_at_no_name(at) or bool(in_any_language(at, names))


def unfollowed_aims(party: list[Sheet], names: list[str]) -> Iterator[tuple[int, int, str]]:
    """The sheet, line and `at` of each of the party's priorities that names nobody in the whole adventure."""
    for number, sheet in enumerate(party):
        for line, priority in enumerate(sheet.priorities):
            if not names_someone(priority.at, names):
                yield number, line, priority.at
