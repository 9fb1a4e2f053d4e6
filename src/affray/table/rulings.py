"""The GM's moves that change the encounter, or what the players see of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from affray.encounters import Find, vary, with_sheet
from affray.encounters.bundles import bundled_sheets, is_called
from affray.engine.fight import AnyFight, Move, everyone
from affray.engine.fighters import DOWN, STANDING, Fighter
from affray.errors import EncounterError, IllegalMoveError, UnreadableMoveError
from affray.formats import limits
from affray.formats.documents import read_document
from affray.formats.places import Report
from affray.formats.words import quoted
from affray.game_api.placing import face_nearest_enemy
from affray.game_api.protocol import Encounter, written
from affray.game_api.seats import ALIAS, LEVELS, NOTHING, NUMBERS, WORDS, Mask
from affray.game_api.sheets import Sheet
from affray.game_api.syntax.advice import ambiguous
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.map_slots import Cell, Cells, cells_text, map_of
from affray.game_api.syntax.names import same
from affray.game_api.syntax.spellings import in_any_language
from affray.game_api.syntax.verbs import Count, Flag, Group, Phrase, Pick, Verb, Who, among
from affray.i18n import Joined, ProperName, msg, plain
from affray.table.fog import Fog
from affray.table.lasting_changes import keep_rule, take_along
from affray.table.masks import new_mask
from affray.table.playthrough import Playthrough


class Runner(Protocol):
    """What a ruling needs of the `MoveRunner` that makes it."""

    encounter: Encounter
    fight: AnyFight
    sheets: dict[str, Sheet]
    masks: dict[str, Mask]
    fog: Fog | None
    playthrough: Playthrough | None
    verbs: list[Verb]
    seed: int
    find: Find | None

    def rebuild(self, encounter: Encounter) -> None: ...

    def conceal(self) -> None: ...

    def face_what_is_seen(self, fighters: Iterable[Fighter]) -> None: ...


class TableRuling(Move[AnyFight, Fighter]):
    """A move that changes the encounter or the masks, so it needs the runner as well as the fight."""

    def carry_out(self, runner: Runner) -> None:
        raise NotImplementedError


@contextmanager
def refusing_faults() -> Iterator[None]:
    """A change that the checks of a file would refuse is an illegal move."""
    try:
        yield
    except EncounterError as error:
        raise IllegalMoveError(Joined(problem.cause for problem in error.problems)) from None


class Add(TableRuling):
    def __init__(
        self,
        actor: Fighter,
        sheet: str,
        count: int = 0,
        side: str = "",
        new_side: str = "",
        hidden: bool = False,
        cell: int | None = None,
        zone: str = "",
    ) -> None:
        super().__init__(actor)
        self.sheet, self.count, self.side, self.new_side, self.hidden = sheet, count, side, new_side, hidden
        self.cell, self.zone = cell, zone

    def refusal(self, fight: AnyFight) -> str:
        if self.cell is not None and self.zone:
            return msg("Name a zone or a cell.")
        if self.cell is None or map_of(fight).grid.fits(self.cell):
            return ""
        return msg("Nobody can stand on {cell}.", cell=map_of(fight).layout.name(self.cell))

    def _side(self, runner: Runner) -> str:
        fight = runner.fight
        names = [side.name for side in fight.sides]
        if self.side and self.new_side:
            raise UnreadableMoveError(msg("Name either a side that is in the fight or a new side, not both."))
        if not self.side:
            foes = [side.name for side in fight.sides if side.team != fight.sides[0].team]
            return self.new_side or foes[0]
        found = in_any_language(self.side, names)
        if len(found) > 1:
            raise ambiguous(self.side, [ProperName(name) for name in found])
        if not found:
            sides = Joined(map(ProperName, names), ", ")
            cause = msg("There is no side {side}. The sides are {sides}.", side=quoted(self.side), sides=sides)
            raise UnreadableMoveError(Joined([cause, self._new_side_advice(runner)]))
        return found[0]

    def _new_side_advice(self, runner: Runner) -> str:
        encounter = runner.encounter
        if not encounter.game.allows_sides(encounter, len(encounter.sides) + 1):
            return ""
        to_new_side = Add(self.actor, self.sheet, self.count, "", self.side, self.hidden, self.cell, self.zone)
        line = write_move(to_new_side, runner.verbs, runner.fight)
        return msg("For a new side that is hostile to all, type: {line}", line=line)

    def choose_zone(self, runner: Runner) -> None:
        """Fill in the zone if none was typed. The stored line then names it."""
        game = runner.encounter.game
        if self.cell is None and not self.zone and len(game.zones(runner.fight)) > 1:
            joined = self._joined(runner.encounter, self._side(runner), runner.find)
            names = [name for _, sheet in joined.sheets() for name in sheet.names() if name not in runner.sheets]
            self.zone = game.arrival_zone(joined, names) if names else ""

    def carry_out(self, runner: Runner) -> None:
        before = set(runner.sheets)
        runner.rebuild(self._joined(runner.encounter, self._side(runner), runner.find))
        newcomers = [fighter for fighter in everyone(runner.fight) if fighter.name not in before]
        for fighter in newcomers:
            fighter.stream.seed(runner.seed)
            if self.cell is not None:
                fighter.cell = self.cell
                face_nearest_enemy(map_of(runner.fight), fighter)
            if self.hidden:
                runner.masks[fighter.name] = runner.masks[fighter.name].hidden()
        runner.conceal()
        runner.face_what_is_seen(newcomers)
        for fighter in newcomers:
            if 0 <= fighter.arrives <= runner.fight.round:
                runner.fight.arrive(fighter)
            elif fighter.arrives > 0:
                runner.fight.log.event("gm_expects", fighter, None, {"round": fighter.arrives})
        if runner.playthrough is not None:
            take_along(runner.playthrough, runner.fight, {one: runner.sheets[one.name] for one in newcomers})

    def _joined(self, encounter: Encounter, side: str, find: Find | None) -> Encounter:
        with refusing_faults():
            data = self._data(encounter, find) | ({"count": self.count} if self.count else {})
            if self.zone:
                data = {key: value for key, value in data.items() if key != "cell"} | {"zone": plain(self.zone)}
            return with_sheet(encounter, side, data, find=find)

    def _data(self, encounter: Encounter, find: Find | None) -> dict[str, Any]:
        """The newcomer's sheet: written out in braces, copied from a fighter who is here, or looked up by name."""
        if self.sheet.startswith("{"):
            return dict(read_document(self.sheet, "", Report()))
        sheets = {name: sheet for _, sheet in encounter.sheets() for name in (sheet.name, *sheet.names())}
        for name in in_any_language(self.sheet, sheets, same):
            return {key: value for key, value in written(sheets[name]).items() if key not in ("count", "arrives")}
        bundled = bundled_sheets(encounter.game)
        if not (any(is_called(item, self.sheet) for item in bundled) or (find and find(encounter.game, self.sheet))):
            titles = {item.title: item.name for item in bundled}
            for title in in_any_language(self.sheet, titles, same):
                return {"use": titles[title]}
        return {"use": self.sheet}


class SetSwitch(TableRuling):
    def __init__(self, actor: Fighter, switch: str, value: str) -> None:
        super().__init__(actor)
        self.switch, self.value = switch, value

    def carry_out(self, runner: Runner) -> None:
        change = f"{self.switch}={self.value.lstrip('= ')}"
        with refusing_faults():
            runner.rebuild(vary(runner.encounter, rules=[change]))
        value = getattr(runner.encounter.rules, self.switch)
        data = {"switch": self.switch, "value": str(value).lower()}
        runner.fight.log.event("gm_rule", None, None, data)
        if runner.playthrough is not None:
            keep_rule(runner.playthrough, runner.fight, change)
        for fighter in everyone(runner.fight):
            if fighter.status in (STANDING, DOWN):
                runner.fight.changed(fighter)


class Show(TableRuling):
    def __init__(self, actor: Fighter, fighters: list[Fighter], level: str = "", alias: str = "") -> None:
        super().__init__(actor)
        self.fighters, self.level, self.alias = fighters, level, alias

    def refusal(self, fight: AnyFight) -> str:
        return msg("An alias has {most} characters at most.", most=limits.NAME) if len(self.alias) > limits.NAME else ""

    def carry_out(self, runner: Runner) -> None:
        for fighter in self.fighters:
            mask = runner.masks[fighter.name] = self._mask(fighter, runner.masks.pop(fighter.name), runner)
            runner.fight.log.event("gm_shown", fighter, None, {"level": LEVELS[mask.level], "alias": mask.alias})
            if runner.fog is not None and mask.level > NOTHING:
                runner.fog.met.add(fighter.name)
        runner.conceal()

    def _mask(self, fighter: Fighter, before: Mask, runner: Runner) -> Mask:
        level = LEVELS.index(self.level) if self.level else ALIAS if self.alias else WORDS
        if before.alias and not self.alias:
            return Mask(level, before.alias)
        return new_mask(level, self.alias, len(self.fighters) > 1, runner.masks, runner.sheets)


class Hide(Show):
    def _mask(self, fighter: Fighter, before: Mask, runner: Runner) -> Mask:
        return before.hidden()


class Reveal(Show):
    """Show a hidden fighter as before, alias included. For a visible fighter, drop the alias."""

    def _mask(self, fighter: Fighter, before: Mask, runner: Runner) -> Mask:
        usual = NUMBERS if fighter.pc else WORDS
        if before.level == NOTHING:
            return Mask(before.before_hiding or (ALIAS if before.alias else usual), before.alias)
        return Mask(max(before.level, usual))


class SetFog(TableRuling):
    """Without cells, it applies to the whole map."""

    def __init__(self, actor: Fighter, change: str, cells: list[int] | None = None) -> None:
        super().__init__(actor)
        self.change, self.cells = change, cells

    def carry_out(self, runner: Runner) -> None:
        fog, layout = runner.fog, map_of(runner.fight).layout
        assert fog is not None
        cells = self.cells or range(layout.count)
        if self.change in ("on", "off") and self.cells:
            raise UnreadableMoveError(msg("Fog is on or off for the whole map. For some cells, reveal or hide them."))
        if self.change == "reveal":
            fog.revealed = fog.revealed.union(cells)
        elif self.change == "explored":
            fog.explore(cells)
        elif self.change == "hide":
            fog.forget(cells)
        if self.change in ("on", "off", "hide"):
            fog.on = self.change != "off"
        runner.fight.log.event("gm_fog", None, None, {self.change: True, "cells": cells_text(layout, cells)})


def rulings(encounter: Encounter, zones: Sequence[str] = ()) -> list[Verb]:
    whom = Who("fighters", many=True, label="who", likely=lambda actor, other: True)
    newcomer = [Count("count", 1, limits.FIGHTERS, optional=True), Phrase("sheet"), Phrase("side", word="to")]
    newcomer += [Phrase("new_side", word="new-side"), Flag("hidden", word="hidden")]
    newcomer += [Cell("cell", word="at")] if encounter.map else []
    newcomer += [Pick("zone", among(*zones), word="into")] if len(zones) > 1 else []
    shown = [whom, Pick("level", among(*LEVELS), optional=True), Phrase("alias", word="as")]
    switch = [Pick("switch", among(*encounter.game.switches.model_fields)), Phrase("value")]
    sight = partial(Verb, gm=True, group=Group.PLAYERS)
    fog = sight(
        "fog",
        SetFog,
        msg("Turn the fog on or off. Or reveal cells such as A1:C4, mark them as explored, or hide them again."),
        [
            Pick("change", among("reveal", "explored", "hide", "on", "off"), label="action"),
            Cells("cells", optional=True),
        ],
        title=msg("Fog on the map"),
        map_only=True,
    )
    return [
        Verb(
            "add",
            Add,
            msg("Bring in reinforcements."),
            newcomer,
            gm=True,
            title=msg("Add fighter"),
            group=Group.FIGHTERS,
        ),
        sight(
            "show",
            Show,
            msg("Choose what the players see: nothing, alias, words or numbers."),
            shown,
            title=msg("Set what players see"),
        ),
        sight("hide", Hide, msg("Hide someone from the players."), [whom], title=msg("Hide fighter")),
        sight(
            "reveal",
            Reveal,
            msg("Show someone who is hidden, or drop the alias of someone in sight."),
            [whom],
            title=msg("Reveal fighter"),
        ),
        Verb("rule", SetSwitch, msg("Change a rule switch."), switch, gm=True, title=msg("Change a rule")),
        *([fog] if encounter.map else []),
    ]
