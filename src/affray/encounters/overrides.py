"""Makes a copy of an encounter with other switches, values or tactics."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from unicodedata import normalize

from affray.encounters import checks
from affray.encounters.assembly import build
from affray.encounters.change_text import adjusted, read_value, split_change
from affray.encounters.map_paths import cells_meant, mark_meant
from affray.encounters.paths import MAP, Target, current, entry_names, fighter_names, outlines, position_in, split_path
from affray.encounters.uses import Origin
from affray.errors import EncounterError, InputError
from affray.formats.places import Place, PlacedDict, PlacedList, Report, follow, placed
from affray.formats.words import choice_named, hint, key, name_key, quoted
from affray.game_api.protocol import Encounter, Trail
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, msg


class _History(NamedTuple):
    """A sheet as it was, and the keys of it that have been set."""

    before: Sheet
    changed: list[Trail]


def vary(
    encounter: Encounter,
    *,
    rules: Iterable[str] = (),
    sets: Iterable[str] = (),
    tactic: str | Iterable[str] | None = None,
) -> Encounter:
    """`tactic` is NAME or SIDE=NAME, `rules` are KEY=VALUE and `sets` are PATH=VALUE. They apply in that order."""
    tactics, rules, sets = several(tactic), several(rules), several(sets)
    if not (tactics or rules or sets):
        return encounter
    draft = Draft(encounter)
    steps: list[tuple[Callable[[str, Place], None], list[str]]] = [
        (draft.set_tactic, tactics),
        (draft.set_rule, rules),
        (draft.set_value, sets),
    ]
    for apply, texts in steps:
        for text in texts:
            # There is no file to point to, so a problem is placed at the change that brought it.
            place = Place(quoted(text))
            try:
                apply(text, place)
            except EncounterError:
                raise
            except InputError as error:
                draft.report.add(place, str(error))
    return draft.finish()


def several(texts: str | Iterable[str] | None) -> list[str]:
    """Changes as text. From Python they may come as a dictionary, such as `{"damage": "sum"}`."""
    if isinstance(texts, Mapping):
        return [f"{path}={_as_typed(value)}" for path, value in texts.items()]
    return [texts] if isinstance(texts, str) else list(texts or ())


def _as_typed(value: object) -> str:
    return json.dumps(value, default=str) if isinstance(value, list | tuple | dict | None) else str(value)


class Draft:
    """An encounter as plain data, to which changes are applied before it is checked again."""

    def __init__(self, encounter: Encounter) -> None:
        self.report = Report()
        rechecked = {checks.NO_FIGHT, *encounter.game.warnings(encounter)}
        self.report.warnings = [warning for warning in encounter.warnings if warning not in rechecked]
        self.data: PlacedDict = placed(encounter.to_data(), Place(""), self.report)
        self._original = encounter
        self._changed = False
        self._histories = {side: [_History(sheet, []) for sheet in sheets] for side, sheets in encounter.sides.items()}

    def finish(self) -> Encounter:
        return self._built()[0]

    def _built(self) -> tuple[Encounter, dict[Target, Target]]:
        """Build the encounter, and map each sheet of the draft to its position there.

        A counted sheet whose fighters must skip a number is split into one sheet for each fighter.
        """
        data, sides = self.data.without("sides"), PlacedDict(self.data["sides"].place)
        data.put("sides", sides, sides.place)
        recounted = self._recounted()
        sheets = outlines(self.data) if recounted else {}
        names = fighter_names(sheets, recounted)
        moved: dict[Target, Target] = {}
        sources: list[tuple[str, int, _History]] = []
        for side, entries in self.data["sides"].items():
            sides.put(side, PlacedList(entries.place), self.data["sides"].places[side])
            for position, (entry, place) in enumerate(zip(entries, entries.places, strict=True)):
                target = Target(side, position)
                moved[target] = Target(side, len(sides[side]))
                skips = target in sheets and names[target] != sheets[target].names()
                for part in self._copies(entry, names[target], place) if skips else [entry]:
                    sources.append((side, len(sides[side]), self._histories[side][position]))
                    sides[side].put(part, place)
        picture = self._original.map and self._original.map.picture
        encounter = build(data, "", Origin(picture=picture.file if picture else None), self.report.copy())
        game = encounter.game
        stale = set(game.warnings(encounter))
        for side, position, (before, changed) in sources:
            if changed:
                after = encounter.sides[side][position]
                encounter.sides[side][position] = game.followed(before, after, changed, encounter)
        kept = [warning for warning in encounter.warnings if warning not in stale]
        return replace(encounter, warnings=(*kept, *game.warnings(encounter))), moved

    def _recounted(self) -> set[Target]:
        return {
            Target(side, position)
            for side, histories in self._histories.items()
            for position, history in enumerate(histories)
            if ("count",) in history.changed
        }

    def _copies(self, entry: PlacedDict, names: list[str], place: Place) -> list[Any]:
        copies = [{**entry.without("name", "count", "short_name"), "name": name} for name in names]
        if isinstance(cells := entry.get("cell"), str):
            own = cells.split(", ")
            for number, copy in enumerate(copies):
                copy["cell"] = own[min(number, len(own) - 1)]
        return [placed(copy, place, self.report) for copy in copies]

    def set_tactic(self, text: str, place: Place) -> None:
        side, _, tactic = (part.strip() for part in text.rpartition("="))
        encounter = self._original
        if choice_named(tactic, encounter.game.tactics) is None:
            raise InputError(checks.no_such_tactic(encounter.game, tactic))
        sides = {name: sheets for name, sheets in encounter.sides.items() if _is_meant(side, name)}
        if not sides:
            raise InputError(checks.no_such_side(side, encounter.sides))
        sheets = checks.all_sheets(sides) if side else checks.all_sheets(sides, encounter.scene, encounter.custom)
        for trail, _ in sheets:
            follow(self.data, place, trail).value.put("tactic", tactic, place)

    def set_rule(self, text: str, place: Place) -> None:
        path, sign, value = split_change(text, msg("KEY=VALUE, like max_rounds=20"))[0]
        self._change([Target("rules")], [step.strip() for step in path.split(".")], sign, value, place)

    def set_value(self, text: str, place: Place) -> None:
        # A name may hold an = of its own, so the first one that follows a whole path counts.
        readings = split_change(text, msg("NAME.KEY=VALUE, like Bandit.count=4"))
        path, sign, value = next((one for one in readings[:-1] if self._is_path(one[0])), readings[-1])
        targets, steps = split_path(self.data, path, self._recounted())
        if key(steps[0]) == "count" and len(targets) > 1 and not self._is_side(path.rpartition(".")[0]):
            one = quoted(f"{targets[0].holder}.{targets[0].position}.count")
            raise InputError(
                msg(
                    "This names several sheets. Set a count before changing single copies, or name one sheet, "
                    "like {example}.",
                    example=one,
                )
            )
        if targets == [Target(MAP)] and key(steps[0]) == "doors" and steps[1:] and not self.data[MAP].value("doors"):
            raise InputError(msg("The map has no `doors`. Change a door in its rows by its cell, like map.D3=/."))
        if targets == [Target(MAP)] and not sign and (cells := cells_meant(steps)):
            self._set_ground(cells, value, place)
        else:
            self._change(targets, steps, sign, value, place)

    def _set_ground(self, cells: str, typed: str, place: Place) -> None:
        """The new mark goes last in `cells`, so that it wins over any range that has the same cell."""
        stated = self.data.value(MAP)
        marks = {name: mark for name, mark in (stated.value("cells") or {}).items() if key(name) != key(cells)}
        stated.put("cells", placed(marks | {cells: mark_meant(self._original, typed)}, place, self.report), place)
        self._changed = True

    def _is_path(self, path: str) -> bool:
        try:
            split_path(self.data, path, self._recounted())
        except InputError:
            return False
        return True

    def _is_side(self, name: str) -> bool:
        return any(_is_meant(name, side) for side in self.data["sides"])

    def _change(self, targets: list[Target], steps: list[str], sign: str, text: str, place: Place) -> None:
        if sign:
            changed = [adjusted(start, sign, text) for start in self._current(targets, steps)]
        else:
            self._check_sign(targets, steps, text)
            changed = [read_value(text)] * len(targets)
        self._changed = True
        for target, value in zip(targets, changed, strict=True):
            holder = self._holder(target, place)
            if target.position is not None and self._original.map is not None:
                _drop_other_start(holder, steps)
            trail = put_at(holder, steps, placed(value, place, self.report), place)
            if target.position is not None:
                self._histories[target.holder][target.position + (target.copy or 0)].changed.append(trail)

    def _current(self, targets: list[Target], steps: list[str]) -> list[Any]:
        now, moved = self._built() if self._changed else (self._original, {})
        if list(map(key, steps)) == ["count"] and targets[0].position is not None:
            sheets = outlines(self.data)
            return [1 if target.copy is not None else len(sheets[target].names()) for target in targets]
        return [current(now, moved.get(target._replace(copy=None), target), steps) for target in targets]

    def _check_sign(self, targets: list[Target], steps: list[str], text: str) -> None:
        """Refuse `=+5`, or `=-1` for dice, where adding the number and setting it give different results."""
        sign, amount = normalize("NFKC", text[0]), text[1:].strip()
        if sign not in ("+", "-") or (sign == "-" and not amount.isdecimal()):
            return
        unclear = []
        with suppress(InputError):
            starts = self._current(targets, steps)
            unclear = [
                start
                for start in starts
                if (sign == "+" or isinstance(start, str)) and str(adjusted(start, sign, amount)) != amount
            ]
        if unclear and sign == "+":
            raise InputError(
                msg(
                    "{text} is unclear, as the value is {now} now. Write +={amount} to add to it, or ={amount} to"
                    " replace it.",
                    text=quoted(text),
                    now=unclear[0],
                    amount=amount,
                )
            )
        if unclear:
            raise InputError(
                msg(
                    "This would replace {now} with {text}. Write -={amount} to take {amount} off it.",
                    now=unclear[0],
                    text=text,
                    amount=amount,
                )
            )

    def _holder(self, target: Target, place: Place) -> Any:
        if target.position is None:
            if self.data.value(target.holder) is None:
                self.data.put(target.holder, PlacedDict(place), place)
            return self.data.value(target.holder)
        entries: PlacedList = self.data["sides"][target.holder]
        if target.copy is None:
            return entries[target.position]
        names = fighter_names(outlines(self.data), self._recounted())[target._replace(copy=None)]
        copies = self._copies(entries[target.position], names, place)
        before, changed = self._histories[target.holder][target.position]
        self._histories[target.holder][target.position : target.position + 1] = [
            _History(before, [trail for trail in changed if trail != ("count",)]) for _ in copies
        ]
        entries[target.position : target.position + 1] = copies
        entries.places[target.position : target.position + 1] = [place] * len(copies)
        return copies[target.copy]


def _drop_other_start(sheet: PlacedDict, steps: list[str]) -> None:
    """A new `cell` replaces a sheet's `zone`, and a new `zone` its `cell`."""
    other = {"cell": "zone", "zone": "cell"}.get(key(steps[0]))
    if other is not None and (spelling := sheet.spelling(other)):
        del sheet[spelling]


def _is_meant(typed: str, side: str) -> bool:
    return not typed or name_key(typed) == name_key(side)


def put_at(node: Any, steps: Sequence[str], value: Any, place: Place) -> Trail:
    """Set the value at a path. Return the keys and list positions that the steps resolved to."""
    step, rest = steps[0], steps[1:]
    if isinstance(node, PlacedList):
        position = position_in(node, step)
        if position is None:
            options = [name or str(index) for index, name in enumerate(entry_names(node))]
            advice = hint(step, options, msg("Counting from 0, there are"))
            raise InputError(Joined([msg("There is no entry {entry}.", entry=quoted(step)), advice]))
        node.places[position] = place
        if rest:
            return (position, *put_at(node[position], rest, value, place))
        node[position] = value
        return (position,)
    if isinstance(node, PlacedDict):
        inner = PlacedDict(place) if node.value(step) is None else node.value(step)
        trail = put_at(inner, rest, value, place) if rest else ()
        if key(step) == "name" and (short := node.spelling("short_name")):
            # It was short for the name that is being replaced.
            del node[short]
        node.put(step, inner if rest else value, place)
        return (key(step), *trail)
    raise InputError(msg("{value} is a single value, and has no {key}.", value=quoted(node), key=quoted(step)))
