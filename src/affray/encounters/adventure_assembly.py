"""Turns placed data into a checked adventure."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from affray.encounters import checks
from affray.encounters.adventure import PARTY, SECTIONS, WANDERERS, Adventure, Stage
from affray.encounters.adventure_keys import (
    KEYS,
    MOST_GROUPS,
    MOST_STAGES,
    POWER_KEYS_WITHOUT_USE,
    Explore,
    Heading,
    Rest,
    StageKeys,
)
from affray.encounters.assembly import build, check_sheet
from affray.encounters.fight_files import override, read_fight
from affray.encounters.headers import check_format, required_game
from affray.encounters.power_checks import wrong_words
from affray.encounters.seating import names_in, seat_party, unfollowed_aims
from affray.encounters.uses import Origin, Resolver
from affray.engine.between import RESTS
from affray.errors import EncounterError, Problem
from affray.formats import limits, values
from affray.formats.field_problems import field_cause
from affray.formats.models import Model, field_names
from affray.formats.places import Place, PlacedDict, PlacedList, Report, as_list, follow, placed
from affray.formats.validation import KEYS_ARE, Incomplete, checked, unknown_key
from affray.formats.words import choice_named, did_you_mean, hint, key, nearest, quoted
from affray.game_api.incidents import power_model
from affray.game_api.protocol import AnyGame, Encounter, game_names, written
from affray.game_api.syntax.names import matches
from affray.i18n import Joined, Label, msg

Part = TypeVar("Part")
_KINDS = ("fight", "rest", "explore", "effects")
_SHEETS = "[{use: wolf, count: 2}]"
_FIGHT_KEYS = ("title", "chance", "fight", *SECTIONS)
_TAKE_TIME = ("short", "night")  # the rests during which friction is rolled
_STAGE_KINDS = msg("A stage has one of the keys `fight`, `rest`, `explore` and `effects`.")


def is_adventure(document: Any) -> bool:
    if not isinstance(document, PlacedDict):
        return False
    return bool(document.spelling("stages") or (document.spelling("party") and not document.spelling("sides")))


def build_adventure(document: Any, file: str, origin: Origin, report: Report) -> Adventure:
    """Check a document and return its adventure. One EncounterError has all problems."""
    if not is_adventure(document):
        report.stop(Place(file), msg("This is not an adventure, which needs the keys game, party and stages."))
    check_format(document, report)
    missing = msg("The adventure needs the key game: one of {games}.", games=", ".join(game_names()))
    game = required_game(document, KEYS, missing, report)
    return _Assembly(document, game, origin, report).adventure()


def _only(data: PlacedDict, *names: str) -> PlacedDict:
    return data.without(*(key(name) for name in data if key(name) not in names))


def _as_a_stage(text: str) -> str:
    """How to write a stage that is only words, such as `short rest` or `wolves.yaml`."""
    words = key(text).split("_")
    if "rest" in words:
        length = next((word for word in words if word in RESTS), "night" if "long" in words else "short")
        return msg("For a rest, write {line}.", line=quoted(f"rest: {length}"))
    return msg("For a fight, write {line}.", line=quoted(f"fight: {text}"))


class _Assembly:
    def __init__(self, document: PlacedDict, game: AnyGame, origin: Origin, report: Report) -> None:
        self.document, self.game, self.origin, self.report = document, game, origin, report
        self.resolver = Resolver(game, report)
        self.shared = self._sections(document)
        self.party = self._listed(
            "party", limits.FIGHTERS, msg("The adventure needs a `party` with one or more sheets.")
        )
        self.party = self.resolver.value(self.party, self.party.place, origin, 3)
        self.setting = PlacedDict(document.place)  # the rules and scene of the camp and the wandering groups
        self.camp: Encounter | None = None
        self.common: set[Problem] = set()  # faults of the party and the shared sections, which every stage would repeat

    def adventure(self) -> Adventure:
        document, report = self.document, self.report
        heading = checked(Heading, _only(document, "title", "turn_back_at"), document.place, "", report)
        party = [
            check_sheet(self.game, entry, place, f"party.{number}", report)
            for number, (entry, place) in enumerate(zip(self.party, self.party.places, strict=True))
        ]
        self._check_party(party)
        self._leave_out_unread()
        self.camp = self._checked("", document.place, self._camp)
        self.common = set(report.problems)
        listed = self._listed("stages", MOST_STAGES, msg("The adventure needs one or more `stages`."))
        stages = [
            self._checked(msg("Stage {number}", number=number), place, partial(self._stage, entry, place))
            for number, (entry, place) in enumerate(zip(listed, listed.places, strict=True), 1)
        ]
        groups = self._listed("wandering", MOST_GROUPS)
        wandering = [
            self._checked(msg("Wandering group {number}", number=number), place, partial(self._wandering, group, place))
            for number, (group, place) in enumerate(zip(groups, groups.places, strict=True), 1)
        ]
        camp = self._checked("", document.place, self._camp) if self.setting else self.camp
        report.raise_any()
        assert heading is not None and camp is not None
        adventure = Adventure(
            game=self.game,
            title=heading.title,
            party=tuple(filter(None, party)),
            stages=tuple(filter(None, stages)),
            camp=replace(camp, title=heading.title, warnings=()),
            wandering=tuple(filter(None, wandering)),
            turn_back_at=heading.turn_back_at,
            shared=self._shared_as_stated(camp),
        )
        self._check_aims(adventure)
        report.raise_any()
        if adventure.wandering and not any(stage.explore or stage.rest in _TAKE_TIME for stage in adventure.stages):
            report.warn(msg("No stage explores, so no group under `wandering` can be met."))
        return replace(adventure, warnings=tuple(report.warnings))

    def _shared_as_stated(self, camp: Encounter) -> dict[str, Any]:
        shared = {}
        for section, stated in self.shared.items():
            model: Model = getattr(camp, section)
            names = field_names(model.__class__)
            own = {names[key(name)] for name in stated}
            shared[section] = {name: value for name, value in written(model).items() if names[key(name)] in own}
        return {section: values for section, values in shared.items() if values}

    def _listed(self, name: str, most: int, if_empty: str = "") -> PlacedList:
        place = self.document.place_of(name)
        items = as_list(self.document.value(name), place)
        if len(items) > most:
            self.report.stop(
                items.places[most], msg("{field} is too long: the limit is {limit}.", field=name, limit=most)
            )
        if if_empty and not items:
            self.report.stop(place, if_empty)
        return items

    def _sections(self, data: PlacedDict, report: Report | None = None) -> PlacedDict:
        resolver = self.resolver if report is None else Resolver(self.game, report)
        sections = PlacedDict(data.place)
        for name in SECTIONS:
            if data.value(name) is not None:
                sections.put(
                    name, resolver.value(data.value(name), data.place_of(name), self.origin, 2), data.place_of(name)
                )
        return sections

    def _check_party(self, party: list[Any]) -> None:
        for sheet, entry in zip(party, self.party, strict=True):
            if sheet is not None and sheet.arrives:
                cause = msg("The party goes through every stage together, so nobody in it `arrives` later.")
                self.report.add(entry.place_of("arrives"), field_cause(sheet.name, (), cause))
        if all(sheet is not None and sheet.pc is False for sheet in party):
            self.report.add(self.party.place, msg("The party needs at least one player's character."))
        if all(sheet is not None and not sheet.names() for sheet in party):
            self.report.stop(self.party.place, msg("The adventure needs a `party` with one or more sheets."))

    def _leave_out_unread(self) -> None:
        """A hero whose `use` was not found has been reported. The stages are checked with the others."""
        listed, self.party = self.party, PlacedList(self.party.place)
        for entry, place in zip(listed, listed.places, strict=True):
            if not isinstance(entry, Incomplete):
                self.party.put(entry, place)
        if not self.party:
            self.report.raise_any()

    def _check_aims(self, adventure: Adventure) -> None:
        fights = [adventure.camp, *adventure.fights()]
        names = [name for fight in fights for side, sheet in fight.sheets() for name in (side, *sheet.names())]
        for number, line, at in unfollowed_aims(list(adventure.party), list(dict.fromkeys(names))):
            place = follow(self.party, self.party.place, (number, "priorities", line)).place
            self.report.add(place, msg("`at: {at}` names nobody.", at=at))

    def _checked(self, owner: str, place: Place, make: Callable[[Report], Part | None]) -> Part | None:
        """Make one part. Its problems and warnings name it, and its place too where they lie in another file."""
        own = Report()
        try:
            part = make(own)
            own.raise_any()
        except EncounterError as error:
            for problem in error.problems:
                if problem not in self.common:
                    elsewhere = problem.file != place.file and place.line and owner
                    named = f"({place.file}:{place.line})" if elsewhere else ""
                    cause = Joined([Joined([owner, named]), problem.cause], ": ") if owner else problem.cause
                    self.report.add(Place(problem.file or place.file, problem.line), cause)
            return None
        for warning in own.warnings:
            if warning not in self.report.warnings and (owner or warning != checks.NO_FIGHT):
                self.report.warn(Joined([owner, warning], ": ") if owner else warning)
        return part

    # Fights.

    def _camp(self, report: Report) -> Encounter:
        nobody = {"name": "Nobody", "count": 0, **self.game.quick_foe}
        return self._against("nobody", placed([nobody], self.document.place, report), report)

    def _wandering(self, group: Any, place: Place, report: Report) -> Encounter:
        if isinstance(group, PlacedDict) and (group.spelling("fight") or group.spelling("sides")):
            report.stop(place, msg("A wandering group is a list of sheets, like {example}.", example=_SHEETS))
        foes = Resolver(self.game, report).value(as_list(group, place), place, self.origin, 3)
        report.raise_any()
        return self._against(WANDERERS, foes, report)

    def _against(self, side: str, foes: PlacedList, report: Report) -> Encounter:
        fight: PlacedDict = placed({"game": self.game.name, "sides": {}}, foes.place, report)
        fight["sides"].put(side, foes, foes.place)
        override(fight, self.setting)
        seat_party(fight, self.party, self.game, report)
        override(fight, self.shared)
        return build(fight, foes.place.file, self.origin, report)

    def _fight(self, entry: PlacedDict, report: Report) -> Stage | None:
        for name in entry.without(*_FIGHT_KEYS):
            report.add(entry.places[name], unknown_key(name, hint(name, _FIGHT_KEYS, KEYS_ARE)))
        keys = checked(StageKeys, _only(entry, "title", "chance"), entry.place, "", report)
        fight, origin, source = read_fight(
            entry.value("fight"), entry.place_of("fight"), self.game, self.origin, report
        )
        if any(isinstance(sheet, Incomplete) for sheets in fight["sides"].values() for sheet in sheets):
            report.raise_any()
        starts = seat_party(fight, self.party, self.game, report)
        override(fight, self.shared)
        override(fight, self._sections(entry, report))
        encounter = build(fight, fight.place.file, origin, report)
        self._note_setting(fight)
        return Stage(keys.title, keys.chance, fight=encounter, starts=starts, source=source) if keys else None

    def _note_setting(self, fight: PlacedDict) -> None:
        """The first fight gives its rules. The game says which keys of a scene hold between fights."""
        is_first = not self.setting
        if is_first:
            self.setting.put("rules", fight.value("rules"), fight.place)
            self.setting.put("scene", PlacedDict(fight.place), fight.place)
        scene, lasting = fight.value("scene"), self.setting["scene"]
        keys = (*self.game.lasting_scene, *(self.game.opening_scene if is_first else ()))
        for name in _only(scene, *keys) if isinstance(scene, PlacedDict) else ():
            if lasting.spelling(name) is None:
                lasting.put(name, scene[name], scene.places[name])

    # The other stages.

    def _stage(self, entry: Any, place: Place, report: Report) -> Stage | None:
        if not isinstance(entry, PlacedDict):
            report.stop(place, Joined([_STAGE_KINDS, _as_a_stage(entry) if isinstance(entry, str) else ""]))
        kinds = [kind for kind in _KINDS if entry.spelling(kind)]
        if len(kinds) > 1:
            report.stop(place, Joined([_STAGE_KINDS, msg("This one has {keys}.", keys=", ".join(kinds))]))
        if kinds == ["fight"]:
            return self._fight(entry, report)
        if kinds == ["rest"]:
            return self._rest(entry, report)
        if kinds == ["explore"]:
            explore = checked(Explore, entry, place, "", report)
            return Stage(explore.title, explore.chance, explore=explore.explore) if explore else None
        if not kinds and not any(map(entry.spelling, ("damage", "heal", "condition", "modifier"))):
            advice = next((did_you_mean(nearest(name, _KINDS)) for name in entry.without("title", "chance")), "")
            if entry and not entry.without("title", "chance", "targets"):
                advice = msg("If this line belongs to the stage above it, leave out its `-`.")
            report.stop(place, Joined([_STAGE_KINDS, advice]))
        return self._power(entry, report)

    def _rest(self, entry: PlacedDict, report: Report) -> Stage | None:
        rest, options = checked(Rest, entry.without(*self.game.rest_options), entry.place, "", report), {}
        for name, choices in self.game.rest_options.items():
            if (typed := entry.value(name)) is None:
                continue
            if (choice := choice_named(str(typed), choices)) is None:
                wrong = msg("{field} cannot be {value}.", field=name, value=quoted(typed))
                report.add(entry.place_of(name), Joined([wrong, hint(str(typed), map(Label, choices))]))
            elif rest and rest.rest != "night":
                cause = msg("`{key}` does nothing without `{needed}`.", key=name, needed="rest: night")
                report.add(entry.place_of(name), cause)
            options[name] = str(choice)
        return Stage(rest.title, rest.chance, rest=rest.rest, options=options) if rest else None

    def _targets(self, typed: Any, place: Place, report: Report) -> int | tuple[str, ...]:
        heroes = names_in(self.party)
        if typed is None or (word := choice_named(str(typed), (PARTY, "all", "allies", "one"))):
            return int(typed is not None and word == "one")
        with suppress(ValueError):
            if (count := values.number(typed)) > 0:
                return count
        found = [matches(str(name), heroes) for name in as_list(typed, place)]
        if not found or not all(found):
            cause = msg(
                "`targets` is party, one, a number, or names out of {heroes}, not {value}.",
                heroes=", ".join(heroes),
                value=quoted(typed),
            )
            report.add(place, cause)
        return tuple(dict.fromkeys(name for names in found for name in names))

    def _power(self, entry: PlacedDict, report: Report) -> Stage | None:
        model, place = power_model(self.game), entry.place
        if model is None:
            report.stop(place, msg("This game has no powers."))
        keys = checked(StageKeys, _only(entry, "title", "chance"), place, "", report)
        targets = self._targets(entry.value("targets"), entry.place_of("targets"), report)
        for name in _only(entry, *POWER_KEYS_WITHOUT_USE):
            report.add(entry.places[name], msg("Nobody uses the power of a stage, so it takes no `{key}`.", key=name))
        data = entry.without("title", "chance", "targets", *POWER_KEYS_WITHOUT_USE)
        if data.value("name") is None:
            data.put("name", (keys.title if keys else "")[: limits.NAME].strip() or "Event", place)
        power = checked(model, Resolver(self.game, report).value(data, place, self.origin, 3), place, "", report)
        if power is None or keys is None:
            return None
        if any(effect.summon or effect.push or effect.drain for effect in power.effects):
            report.add(entry.place_of("effects"), msg("The power of a stage cannot `summon`, `push` or `drain`."))
        for sheet in self.camp.sides[PARTY] if self.camp else ():
            if self.camp and (isinstance(targets, int) or set(targets) & set(sheet.names())):
                for path, cause in wrong_words(power, self.game.power_words(sheet, self.camp)):
                    report.add(follow(data, place, path).place, field_cause("", path, cause))
        return Stage(keys.title, keys.chance, power=power, targets=targets)
