"""Makes a copy of an adventure with other switches, values, tactics or rests."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar, cast

from affray.encounters import checks
from affray.encounters.adventure import NO_REST, PARTY, Adventure, Stage
from affray.encounters.adventure_assembly import build_adventure
from affray.encounters.adventure_keys import Rest
from affray.encounters.adventure_paths import Reach, reach_of, rest_meant, value_anywhere
from affray.encounters.change_text import adjusted, read_value, split_change
from affray.encounters.overrides import put_at, several, vary
from affray.encounters.paths import stem_and_number
from affray.encounters.seating import LOCAL_KEYS
from affray.encounters.uses import Origin
from affray.errors import EncounterError, InputError
from affray.formats.places import Place, Report, placed
from affray.formats.validation import checked
from affray.formats.words import key, name_key, quoted
from affray.game_api.protocol import Encounter, written
from affray.game_api.sheets import Sheet
from affray.i18n import msg

Varied = TypeVar("Varied", bound=Encounter | Adventure)


def vary_any(
    subject: Varied,
    *,
    rules: Iterable[str] = (),
    sets: Iterable[str] = (),
    tactic: str | Iterable[str] | None = None,
) -> Varied:
    """As `vary`, for an encounter or an adventure. Stages keep their numbers until all changes are made."""
    if isinstance(subject, Encounter):
        return cast(Varied, vary(subject, rules=rules, sets=sets, tactic=tactic))
    draft, report = _Draft(cast(Adventure, subject)), Report()
    steps: list[tuple[Callable[[str], None], list[str]]] = [
        (draft.set_tactic, several(tactic)),
        (draft.set_rule, several(rules)),
        (draft.set_value, several(sets)),
    ]
    for apply, texts in steps:
        for text in texts:
            try:
                apply(text)
            except EncounterError as error:
                for problem in error.problems:
                    report.add(Place(quoted(text)), problem.cause)
            except InputError as error:
                report.add(Place(quoted(text)), str(error))
    report.raise_any()
    return cast(Varied, draft.finish())


class _Draft:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.new_rests: dict[int, Stage] = {}  # by the stage that each goes before

    def finish(self) -> Adventure:
        stages = enumerate(self.adventure.stages)
        listed = (one for at, stage in stages for one in (self.new_rests.get(at), stage) if one)
        return _rebuilt(replace(self.adventure, stages=tuple(listed))) if self.new_rests else self.adventure

    def set_tactic(self, text: str) -> None:
        adventure, side = self.adventure, name_key(text.rpartition("=")[0])

        def changed(fight: Encounter) -> Encounter:
            return vary(fight, tactic=text) if not side or side in map(name_key, fight.sides) else fight

        sides = [name for fight in adventure.fights() for name in fight.sides]
        if side and side not in map(name_key, (PARTY, *sides)):
            raise InputError(checks.no_such_side(text.rpartition("=")[0], dict.fromkeys(sides)))
        self._change_fights(range(len(adventure.stages)), range(len(adventure.wandering)), changed)
        self._change_party(changed(adventure.camp), keep_priorities=True)

    def set_rule(self, text: str) -> None:
        path, sign, value = split_change(text, msg("KEY=VALUE, like max_rounds=20"))[0]
        self._set(reach_of(self.adventure, path, is_rule=True), path, sign, value)

    def set_value(self, text: str) -> None:
        path, sign, value = split_change(text, msg("NAME.KEY=VALUE, like Bandit.count=4"))[0]
        self._set(reach_of(self.adventure, path), path, sign, value)

    def _set(self, reach: Reach, path: str, sign: str, typed: str) -> None:
        if reach.kind in ("top", "stage"):
            value = adjusted(value_anywhere(self.adventure, path), sign, typed) if sign else read_value(typed)
            return self._set_own_key(reach, value)

        def changed(fight: Encounter) -> Encounter:
            return vary(fight, sets=[f"{reach.path}{sign}={typed}"])

        steps = [key(step) for step in reach.path.split(".")]
        if reach.kind == "party":
            if steps[-1] in LOCAL_KEYS:
                raise InputError(msg("The party takes the places of each fight's first side. Change them there."))
            return self._change_party(changed(self.adventure.camp), keep_priorities="priorities" not in steps)
        self._change_fights(reach.stages, reach.groups, changed)
        if reach.kind == "shared":
            section, stated = steps[0], written(getattr(changed(self.adventure.camp), steps[0]))
            before = written(getattr(self.adventure.camp, section))
            new = {name: value for name, value in stated.items() if key(name) == steps[1] or before.get(name) != value}
            shared = self.adventure.shared | {section: self.adventure.shared.get(section, {}) | new}
            self.adventure = _rebuilt(replace(self.adventure, shared=shared))
        elif steps[0] in ("rules", "scene"):
            self.adventure = _rebuilt(self.adventure)  # the camp follows the first fight
        return None

    def _set_own_key(self, reach: Reach, value: Any) -> None:
        adventure, place, report = self.adventure, Place(""), Report()
        data = placed(_data_of(adventure), place, report)
        if reach.kind == "top":
            is_dropped = key(str(value)) in ("none", "never")
            data.put(reach.path, None if is_dropped else placed(value, place, report), place)
        else:
            at: int | None = reach.stages[0]
            if key(reach.path) == "rest":
                at = rest_meant(adventure, reach.stages[0])
                rest = {"rest": value or NO_REST}
                if at is None:
                    keys = checked(Rest, rest, place, "", report)
                    report.raise_any()
                    assert keys is not None
                    self.new_rests[reach.stages[0]] = Stage(rest=keys.rest)
                    return
                if key(str(value)) != adventure.stages[at].rest:
                    data["stages"][at] = data["stages"][at].without("title", *adventure.game.rest_options)
            put_at(data["stages"][at], reach.path.split("."), placed(value, place, report), place)
        self.adventure = _rebuilt(adventure, data)

    def _change_fights(
        self, stages: Iterable[int], groups: Iterable[int], changed: Callable[[Encounter], Encounter]
    ) -> None:
        adventure = self.adventure
        listed, wandering = list(adventure.stages), list(adventure.wandering)
        for at in stages:
            if (fight := listed[at].fight) is not None:
                listed[at] = replace(listed[at], fight=changed(fight))
        for at in groups:
            wandering[at] = changed(wandering[at])
        self.adventure = replace(adventure, stages=tuple(listed), wandering=tuple(wandering))
        known = {warning for fight in adventure.fights() for warning in fight.warnings}
        new = [warning for fight in self.adventure.fights() for warning in fight.warnings if warning not in known]
        self.adventure = replace(self.adventure, warnings=(*adventure.warnings, *dict.fromkeys(new)))

    def _change_party(self, camp: Encounter, keep_priorities: bool) -> None:
        """The camp has none of the priorities that name a foe, so those are taken from the party as it was."""
        before = {sheet.name: sheet for sheet in self.adventure.party}

        def whole(sheet: Sheet) -> Sheet:
            old = before.get(sheet.name) or before.get(stem_and_number(sheet.name)[0])
            return sheet.model_copy(update={"priorities": old.priorities}) if old and old.priorities else sheet

        party = camp.sides[PARTY]
        self.adventure = _rebuilt(replace(self.adventure, party=tuple(map(whole, party) if keep_priorities else party)))


def _data_of(adventure: Adventure) -> dict[str, Any]:
    """Without the maps' pictures, whose files cannot be reached from data."""
    data = adventure.to_data()
    for stage in data["stages"]:
        stage.get("fight", {}).get("map", {}).pop("picture", None)
    return data


def _rebuilt(adventure: Adventure, data: Any = None) -> Adventure:
    """The adventure checked again, which puts its party and what it shares into every fight."""
    report = Report()
    built = build_adventure(data or placed(_data_of(adventure), Place(""), report), "", Origin(), report)
    stages = [
        replace(new, source=old.source, fight=replace(new.fight, map=old.fight.map)) if new.fight and old.fight else new
        for old, new in zip(adventure.stages, built.stages, strict=True)
    ]
    return replace(built, stages=tuple(stages), warnings=tuple(dict.fromkeys([*adventure.warnings, *built.warnings])))
