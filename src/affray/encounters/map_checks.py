"""Checks a map, and where an encounter puts its fighters on it."""

from collections.abc import Iterator
from typing import Any

from affray.encounters.checks import all_sheets
from affray.encounters.power_checks import wrong_words
from affray.engine.fight import everyone
from affray.engine.map.ground import usual_grounds
from affray.errors import InputError, Problem
from affray.formats import limits
from affray.formats.field_problems import THE_VALUE, field_cause, with_advice
from affray.formats.places import Place, Report, follow
from affray.formats.universal_vtt import wrong_size
from affray.formats.validation import checked
from affray.formats.words import hint, quoted
from affray.game_api.map_building import cell_named, cells_named, layout_of
from affray.game_api.map_sheets import Map
from affray.game_api.placing import place_fighters
from affray.game_api.power_building import word_among
from affray.game_api.protocol import Encounter, Fault, Roster, Trail
from affray.game_api.sheets import starts_in
from affray.i18n import FighterName, Label, Message, msg


def checked_map(data: Any, place: Place, report: Report) -> Map | None:
    """The map, or None with its problems reported."""
    stated = checked(Map, data, place, "map", report)
    if stated is None:
        return None
    problems = list(_row_problems(stated, follow(data, place, ["rows"]).place))
    if not problems:
        problems = [
            (follow(data, place, path).place, field_cause("map", path, cause)) for path, cause in _named_cells(stated)
        ]
    for where, cause in problems:
        report.add(where, cause)
    return None if problems else stated


def _marks(stated: Map) -> list[str]:
    return [*(ground.mark for ground in usual_grounds()), *stated.legend]


def _unknown_mark(mark: str, stated: Map) -> str:
    return msg(
        "There is no ground with the mark {mark}. The marks are {marks}, and `legend` can add more.",
        mark=quoted(mark),
        marks=" ".join(_marks(stated)),
    )


def _row_problems(stated: Map, place: Place) -> Iterator[tuple[Place, str]]:
    rows, marks = stated.marks(), set(_marks(stated))
    if not rows or max(len(rows), len(rows[0])) > limits.MAP_SIDE:
        yield place, wrong_size(len(rows[0]) if rows else 0, len(rows))
        return
    # In YAML the rows are a block that begins on the line after their key.
    in_block = place.line and "\n" in stated.rows and not place.file.endswith(".json")
    lines = [number for number, line in enumerate(stated.rows.splitlines(), 1) if line.strip()]
    lengths = list(map(len, rows))
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        where = place._replace(line=place.line + line) if in_block else place
        if len(row) != usual:
            cause = msg(
                "Row {row} has {count} cells, and the others have {usual}.", row=number, count=len(row), usual=usual
            )
            yield where, field_cause("map", [], cause)
        if unknown := next((mark for mark in row if mark not in marks), None):
            yield where, field_cause("map", [], _unknown_mark(unknown, stated))
            marks.add(unknown)


def _named_cells(stated: Map) -> Iterator[tuple[Trail, str]]:
    layout, usual = layout_of(stated, "square"), _marks(stated)[: -len(stated.legend) or None]
    for mark in stated.legend:
        if mark in usual:
            yield ("legend", mark), msg("The mark {mark} has a meaning already. Choose another.", mark=quoted(mark))
    for names, mark in stated.cells.items():
        if mark not in _marks(stated):
            yield ("cells", names), _unknown_mark(mark, stated)
    named: list[tuple[Trail, str]] = [(("cells", names), names) for names in stated.cells]
    named += [(("zones", zone, at), names) for zone, parts in stated.zones.items() for at, names in enumerate(parts)]
    for path, names in named:
        try:
            cells_named(layout, names)
        except InputError as error:
            yield path, str(error)


def map_faults(encounter: Encounter) -> Iterator[Fault]:
    """What is wrong with the map in this game, and with the names of the fighters' cells."""
    stated, game = encounter.map, encounter.game
    if stated is None:
        return
    if not game.usual_grid:
        yield Fault(("map",), msg("This game is not played on a map."))
        return
    sheets = all_sheets(encounter.sides, encounter.scene, encounter.custom)
    for mark, legend in stated.legend.items():
        if legend.situation and word_among(legend.situation, game.ground_situations) is None:
            wrong = msg("{field} cannot be {value}.", field=THE_VALUE, value=quoted(legend.situation))
            advice = hint(legend.situation, map(Label, game.ground_situations)) or msg("This game has no situations.")
            path: Trail = ("legend", mark, "situation")
            yield Fault(("map", *path), field_cause("map", path, with_advice(wrong, advice)))
        for inner, cause in (
            wrong_words(legend.power, game.power_words(sheets[0][1], encounter)) if legend.power else ()
        ):
            yield Fault(
                ("map", "legend", mark, "power", *inner), field_cause("map", ("legend", mark, "power", *inner), cause)
            )
    layout = layout_of(stated, game.usual_grid)
    for trail, sheet in sheets:
        try:
            for start in starts_in(sheet.cell or ""):
                cell_named(layout, start.cell or "")
        except InputError as error:
            yield Fault((*trail, "cell"), field_cause(sheet.name, ["cell"], str(error)))


def placing_faults(encounter: Encounter) -> Iterator[Fault]:
    """Check that everyone can stand where the file says. This needs their sizes, so a fight is built."""
    if encounter.map is None:
        return
    roster = Roster(encounter)
    fight = encounter.game.build(encounter, roster)
    assert fight.map is not None
    sheets = {entry.name: sheet for entry, sheet in roster.entries}
    trails = {id(sheet): trail for trail, sheet in all_sheets(encounter.sides, encounter.scene, encounter.custom)}
    grid, misplaced = fight.map.grid, False
    for fighter in everyone(fight):
        sheet = sheets[fighter.name]
        stated = sheet.start_of(fighter.name).cell
        if stated and not grid.fits(cell := cell_named(grid.layout, stated), fighter.size):
            cause = msg("It is too large to stand on {cell}.", cell=grid.layout.name(cell))
            if not grid.fits(cell):
                cause = msg(
                    "Nobody can stand on {cell} ({ground}).", cell=grid.layout.name(cell), ground=grid.ground(cell).name
                )
            misplaced = True
            yield Fault((*trails[id(sheet)], "cell"), field_cause(sheet.name, ["cell"], cause))
    for fighter in () if misplaced else place_fighters(fight.map, sheets):
        yield Fault(trails[id(sheets[fighter.name])], _no_room(fighter.name))
        return


def _no_room(name: str) -> Message:
    return msg("There is no room for {name} on the map.", name=FighterName(name))


def is_lack_of_room(problem: Problem) -> bool:
    return isinstance(problem.cause, Message) and problem.cause.parts[0] == _no_room("").parts[0]


def map_warnings(encounter: Encounter) -> Iterator[str]:
    placed = [sheet.name for _, sheet in encounter.sheets() if sheet.cell]
    if placed and encounter.map is None:
        yield msg("{name} has a `cell`, but the encounter has no map.", name=FighterName(placed[0]))
