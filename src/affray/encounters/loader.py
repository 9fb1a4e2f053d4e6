"""Loads an encounter or sheets from a path, a bundled name, text or data."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from affray.encounters import checks, dictionaries
from affray.encounters.adventure import Adventure
from affray.encounters.adventure_assembly import build_adventure, is_adventure
from affray.encounters.adventure_changes import vary_any
from affray.encounters.assembly import build, check_sheet
from affray.encounters.bundles import bundled, bundled_encounter, bundled_sheets, installed_games, is_called
from affray.encounters.headers import stated_game
from affray.encounters.map_checks import checked_map
from affray.encounters.map_files import is_encounter, map_in, read_map_file, written_out_map
from affray.encounters.sheet_files import read_contents
from affray.encounters.uses import Find, Origin, Resolver
from affray.errors import EncounterError, InputError, Problem
from affray.formats import limits, universal_vtt
from affray.formats.documents import read_document, read_export
from affray.formats.places import TOO_MANY_FIGHTERS, Place, PlacedDict, Report, follow, placed
from affray.formats.text import decode, read_bytes
from affray.formats.words import did_you_mean, nearest
from affray.game_api.map_sheets import Map
from affray.game_api.protocol import AnyGame, Encounter, Trail, find_game
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, msg

_UNNAMED = msg("pasted text")
_MOST_FAULTS = 100  # each may search for the nearest word
_TOP_KEY = re.compile(
    r"""(?:^|[{,])[ \t\xa0]{0,40}["']?(game|scene|sides?|stages|party)["']? ?[:：]""", re.IGNORECASE | re.MULTILINE
)
_MAP_KEY = re.compile(rb"^(?:map|rows):", re.MULTILINE)


class Sheets(NamedTuple):
    game: AnyGame
    sheets: list[Sheet]
    warnings: list[str]
    kind: str  # what sort of file they came from

    def alone(self) -> Encounter:
        """The sheets as an encounter under the default rules, with their warnings."""
        encounter = Encounter.usual(self.game, self.sheets)
        return replace(encounter, warnings=(*self.warnings, *self.game.warnings(encounter)))


def load(
    source: str | os.PathLike[str] | Mapping[str, Any],
    *,
    rules: Iterable[str] = (),
    sets: Iterable[str] = (),
    tactic: str | Iterable[str] | None = None,
) -> Encounter | Adventure:
    """Read an encounter or adventure: a file, a bundled name or a dictionary. The other arguments are `vary`'s."""
    return vary_any(_built(*_opened(source)), rules=rules, sets=sets, tactic=tactic)


def load_encounter(source: str | os.PathLike[str]) -> Encounter:
    """As `load`, where an adventure will not do."""
    return build(*_opened(source))


def _opened(source: str | os.PathLike[str] | Mapping[str, Any]) -> tuple[Any, str, Origin, Report]:
    report = Report()
    if isinstance(source, Mapping):
        return dictionaries.read_dictionary(source, report), dictionaries.NAME, Origin(Path()), report
    if not isinstance(source, str | os.PathLike):
        raise InputError(msg("Give a file, a bundled name or a dictionary, not {kind}.", kind=type(source).__name__))
    name = os.fspath(source)
    if _is_readable(name):
        path, origin = Path(name), Origin().inside(Path(name))
    elif (item := bundled_encounter(name, ("encounter", "adventure"))) is not None:
        path, origin = item.path, Origin()
    else:
        report.stop(Place(name), _not_found(name, "encounter"))
    return read_document(_content(path, name, limits.ENCOUNTER_BYTES), name, report), name, origin, report


def _built(document: Any, name: str, origin: Origin, report: Report) -> Encounter | Adventure:
    return (build_adventure if is_adventure(document) else build)(document, name, origin, report)


def any_from_text(content: str | bytes, name: str = "", *, find: Find | None = None) -> Encounter | Adventure:
    """As `from_text`, for an encounter or an adventure. A stage's `fight` may name what `find` gives."""
    name, report = name or _UNNAMED, Report()
    return _built(read_document(content, name, report), name, Origin(find=find), report)


def adventure_from_data(data: Any, name: str = "", *, find: Find | None = None) -> Adventure:
    """As `from_data`, for an adventure."""
    report = Report()
    return build_adventure(placed(data, Place(name), report), name, Origin(find=find), report)


def from_text(content: str | bytes, name: str = "", *, find: Find | None = None) -> Encounter:
    """Read an encounter that was sent in. Its `use` reaches only bundled sheets and what `find` gives."""
    name, report = name or _UNNAMED, Report()
    return build(read_document(content, name, report), name, Origin(find=find), report)


def from_data(data: Any, name: str = "", *, find: Find | None = None) -> Encounter:
    """As `from_text`, for data that is already parsed."""
    report = Report()
    return build(placed(data, Place(name), report), name, Origin(find=find), report)


def read_sheets(source: str | os.PathLike[str], game: AnyGame | str | None = None) -> Sheets:
    """Read a file of one or more sheets, an importable file, or a bundled sheet by its name."""
    name, games = os.fspath(source), _games(game)
    if _is_readable(name):
        return _sheets(_content(Path(name), name, limits.IMPORT_BYTES), name, games, Origin().inside(Path(name)))
    found = [(each, item) for each in games for item in bundled_sheets(each) if is_called(item, name)]
    if not found:
        Report().stop(Place(name), _not_found(name, "sheet"))
    owner, item = found[0]
    sheets = _sheets(_content(item.path, name, limits.IMPORT_BYTES), item.path.name, [owner], Origin())
    others = [each.name for each, _ in found if each is not owner]
    if others:
        sheets.warnings.append(
            msg(
                "This is the {name} of {game}. There is also one in {others}.",
                name=item.name,
                game=owner.name,
                others=", ".join(others),
            )
        )
    return sheets


def read_any(source: str | os.PathLike[str], game: AnyGame | str | None = None) -> Encounter | Adventure | Sheets:
    """An encounter, an adventure or sheets, whichever the file or the bundled name turns out to be."""
    name = os.fspath(source)
    if not _is_readable(name):
        sheet = any(item.is_sheet and is_called(item, name) for item in bundled())
        return read_sheets(name, game) if sheet else load(name)
    content, origin = _content(Path(name), name, limits.IMPORT_BYTES), Origin().inside(Path(name))
    if not _has_sides(content):
        return _sheets(content, name, _games(game), origin)
    report = Report()
    return _built(read_document(content, name, report), name, origin, report)


def read_map(source: str | os.PathLike[str]) -> Encounter | Map:
    """An encounter that has a map, or the map of a map file or a Universal VTT file."""
    name, report = os.fspath(source), Report()
    document = read_map_file(Path(name), name, report) if _is_readable(name) else None
    if not _is_readable(name) or is_encounter(document) or is_adventure(document):
        encounter = load_encounter(name)
        if encounter.map is None:
            report.stop(Place(name), msg("There is no map in this file."))
        return encounter
    data = written_out_map(map_in(document, name, report), Place(name), Origin().inside(Path(name)), report)
    stated = checked_map(data, Place(name), report)
    report.raise_any()
    assert stated is not None
    game = stated_game(document, report) if isinstance(document, PlacedDict) and document.value("game") else None
    if game is None or not game.usual_grid:
        return stated
    return stated.model_copy(update={"grid": stated.grid or game.usual_grid, "scale": stated.scale or game.usual_scale})


def is_map_file(name: str) -> bool:
    """Whether the file looks like a map without fighters. A pipe does not count, as it can be read only once."""
    if not _is_readable(name) or not Path(name).is_file():
        return False
    if Path(name).suffix.casefold() in universal_vtt.SUFFIXES:
        return True
    content = _content(Path(name), name, limits.IMPORT_BYTES)
    return _MAP_KEY.search(content[: limits.ENCOUNTER_BYTES]) is not None and not _has_sides(content)


def _has_sides(content: bytes) -> bool:
    """Whether the text looks like an encounter. It need not parse, so that a broken one gets the right errors."""
    try:
        text = decode(content)
        keys = {found.casefold() for found in _TOP_KEY.findall(text[: limits.ENCOUNTER_BYTES])}
        # Another tool's export may have any of these words deep inside.
        if keys and (export := read_export(text)) is not None:
            keys &= {name.strip().casefold() for name in export} if isinstance(export, dict) else set()
    except InputError:
        return False
    return (
        "sides" in keys
        or ("game" in keys and bool(keys & {"scene", "side", "stages", "party"}))
        or {"party", "stages"} <= keys
    )


def sheets_from_text(
    content: str | bytes, name: str = "", game: AnyGame | str | None = None, *, find: Find | None = None
) -> Sheets:
    """As `read_sheets`, for a file that was sent in. Its `use` never reaches the disk."""
    return _sheets(content, name or _UNNAMED, _games(game), Origin(find=find))


def _sheets(content: str | bytes, name: str, games: Sequence[AnyGame], origin: Origin) -> Sheets:
    report = Report()
    contents = read_contents(content, name, games, report)
    if contents.game is not None:
        if contents.game not in games:
            report.stop(
                Place(name),
                msg("This file is for {stated}, not {wanted}.", stated=contents.game.name, wanted=games[0].name),
            )
        games = [contents.game]
    fitting: list[Sheets] = []
    failures: list[EncounterError] = []
    for game in games:
        attempt = report.copy()
        try:
            sheets = _checked_sheets(game, contents.sheets, origin, attempt)
            fitting.append(Sheets(game, sheets, attempt.warnings, contents.kind))
        except EncounterError as error:
            failures.append(error)
    if not fitting:
        # The game with the fewest problems is most likely the one that was meant.
        raise min(failures, key=lambda error: len(error.problems))
    if len(fitting) > 1:
        also = ", ".join(other.game.name for other in fitting[1:])
        fitting[0].warnings.append(
            msg(
                "The file was read for {game}, though it also fits {others}. Add the key game to it.",
                game=fitting[0].game.name,
                others=also,
            )
        )
    return fitting[0]


def _checked_sheets(game: AnyGame, entries: list[PlacedDict], origin: Origin, report: Report) -> list[Sheet]:
    resolver = Resolver(game, report)
    # 4 is a sheet's depth in an encounter, so a sheet that passes the depth limit here passes it there.
    written = [data for entry in entries for data in resolver.several(entry, origin, 4)]
    if len(written) > limits.FIGHTERS:
        report.stop(written[limits.FIGHTERS].place, TOO_MANY_FIGHTERS)
    sheets: list[tuple[Trail, Sheet]] = []
    for index, data in enumerate(written):
        if (sheet := check_sheet(game, data, data.place, msg("sheet {number}", number=index + 1), report)) is not None:
            sheets.append(((index,), sheet))
    faults = list(checks.too_many_fighters(sheets)) or list(checks.repeated_names(sheets))
    for (first, *rest), cause in [*faults, *checks.unknown_tactics(game, sheets)]:
        data = written[int(first)]
        report.add(follow(data, data.place, rest).place, cause)
    report.raise_any()
    found = [sheet for _, sheet in sheets]
    # Only warnings, as the encounter that uses a sheet may define what the sheet names.
    for path, cause in islice(game.faults(Encounter.usual(game, found)), _MOST_FAULTS):
        if path[0] == "sides" and len(path) > 3:
            place = follow(data := written[int(path[2])], data.place, path[3:]).place
            report.warn(str(Problem(place.file, place.line, cause)))
    return found


def _games(game: AnyGame | str | None) -> list[AnyGame]:
    if game is None:
        return list(installed_games())
    return [find_game(game) if isinstance(game, str) else game]


def _is_readable(name: str) -> bool:
    """Whether a file or a pipe has this name. A folder does not count, as it may share a bundled name."""
    try:
        return Path(name).exists() and not Path(name).is_dir()
    except OSError:
        return False


def _content(path: Path, name: str, limit: int) -> bytes:
    try:
        return read_bytes(path, limit)
    except InputError as error:
        Report().stop(Place(name), str(error))


def _not_found(name: str, kind: str) -> str:
    names = [item.name for item in bundled() if item.is_sheet != (kind == "encounter")]
    closest = nearest(name, names + Origin(Path()).files_like(name))
    if closest is not None and Path(closest) == Path(name):
        return msg("This is a folder, not a file.")
    missing = msg(
        "There is no such file or bundled encounter."
        if kind == "encounter"
        else "There is no such file or bundled sheet."
    )
    return Joined([missing, did_you_mean(closest) or msg("`affray examples` lists what is bundled.")])
