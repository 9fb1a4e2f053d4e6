"""Imports sheets from other tools: shows a preview with every warning, then saves them to the library."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from starlette.datastructures import ImmutableMultiDict

from affray.encounters import Sheets, sheets_from_text, table_template
from affray.encounters.bundles import installed_games
from affray.errors import EncounterError, InputError, Problem
from affray.formats.words import name_key
from affray.game_api.protocol import Slot, find_game, written
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, ProperName, msg, translate
from affray.table.storage.library import Data, Library
from affray.web.app_state import AppStateDep
from affray.web.editor import words
from affray.web.editor.cache import EditorCache, EditorCacheDep
from affray.web.editor.downloads import download
from affray.web.editor.draft_edits import add_or_count
from affray.web.editor.drafts import Draft
from affray.web.editor.unfinished import read_unfinished
from affray.web.guards import Form, Upload
from affray.web.pages import go_to, page

router = APIRouter(prefix="/import")


class Entry(NamedTuple):
    key: str  # the prefix of its form fields' names
    sheet: Sheet  # with the gear that is chosen
    slots: list[Slot]
    problem: str
    wanted: bool
    earlier: Mapping[str, Any] | None  # the library's sheet of this name
    keeps_notes: bool
    figures: list[tuple[str, str]]

    @property
    def earlier_notes(self) -> list[str]:
        """The notes that only the stored sheet has. They may be the GM's own, or an earlier import's warnings."""
        return [note for note in (self.earlier or {}).get("notes", []) if note not in self.sheet.notes]

    def to_keep(self) -> Data:
        """The sheet to store. It keeps the stored sheet's tactic, alias and the like, which no export has."""
        data = {key: value for key, value in (self.earlier or {}).items() if key in Sheet.model_fields}
        data |= written(self.sheet) | {"notes": self.sheet.notes + (self.earlier_notes if self.keeps_notes else [])}
        return {key: value for key, value in data.items() if key != "count" and (value or key != "notes")}


class Preview(NamedTuple):
    token: str
    file: str
    read: Sheets
    entries: list[Entry]
    replaced: list[str]  # the keys of its sheets that a later paste has read again

    @property
    def warnings(self) -> list[str]:
        """The warnings, without the file's and the sheet's name, which the page shows already."""
        only = f"{self.read.sheets[0].name}: " if len(self.read.sheets) == 1 else ""
        file = f"{self.file or translate(msg('pasted text'))}: "
        return [translate(one).removeprefix(file).removeprefix(only) for one in self.read.warnings]


@router.post("/previews")
def read(
    content: Upload, app_state: AppStateDep, cache: EditorCacheDep, name: str = "", game: str = "", shown: str = ""
) -> dict[str, Any]:
    """Preview an upload. `shown` has the page's previews, with commas; a new paste replaces one of its name."""
    try:
        sheets = sheets_from_text(content, name, game or None, find=app_state.library.find)
    except EncounterError as error:
        if (found := read_unfinished(content)) is None or found.kind != "sheet":
            raise
        advice = Problem("", 0, msg("To finish this sheet in Affray, choose “Open a file” on the home page."))
        raise EncounterError([*error.problems, advice]) from None
    names, replaced = {name_key(sheet.name) for sheet in sheets.sheets}, []
    for token in [] if name else shown.split(","):
        file, earlier = cache.previews.get(token) or ("", None)
        if earlier is not None and not file and earlier.game is sheets.game:
            again = [place for place, sheet in enumerate(earlier.sheets) if name_key(sheet.name) in names]
            replaced += [f"{token}-{place}" for place in again]
    return {"preview": cache.previews.put((name, sheets)), "replaced": replaced}


@router.get("")
def importing(
    request: Request, app_state: AppStateDep, cache: EditorCacheDep, into: int = 0, side: str = ""
) -> Response:
    """The import page. With `into` and `side`, the saved sheets also join that encounter."""
    return page(
        "editor/import.html",
        games=list(installed_games()),
        into=app_state.library.get("encounter", into)[0] if into else None,
        side=side,
        previews=list(_previews(request.query_params, cache, app_state.library)),
        expired=_any_expired(request.query_params, cache),
    )


@router.post("")
def save(form: Form, app_state: AppStateDep, cache: EditorCacheDep, into: int = 0, side: str = "") -> Response:
    library, previews = app_state.library, list(_previews(form, cache, app_state.library))
    if _any_expired(form, cache):
        raise InputError(msg("This preview has expired, so nothing was saved. Choose the file again."))
    wanted = [(preview.read.game, entry) for preview in previews for entry in preview.entries if entry.wanted]
    if problems := [entry.problem for _, entry in wanted if entry.problem]:
        raise InputError(Joined(problems, "\n"))
    if into and side not in Draft.stored(into, library).sides:
        raise InputError(
            msg("That side was removed from the encounter, so nothing was saved. Import from another side.")
        )
    saved = [(game, library.keep_sheet(game.name, entry.to_keep()), entry.sheet) for game, entry in wanted]
    if not into:
        return go_to("/#sheets")
    game = Draft.stored(into, library).game

    def join(data: Data) -> None:
        draft = Draft(game, data, library)
        used = {fighter["uses"] for fighter in draft.fighters.values()}
        for its_game, id, sheet in saved:
            if its_game is game and id not in used and side in draft.sides:
                count = {} if sheet.count is None else {"count": sheet.count}
                add_or_count(draft, side, library.get("sheet", id)[1] | count, id)

    library.change("encounter", into, join)
    return go_to(f"/encounters/{into}")


@router.get("/template")
def template(game: str) -> Response:
    found = find_game(game)
    return download(f"\ufeff{table_template(found)}", msg("{game} fighters", game=found.name), ".csv", "text/csv")


def _any_expired(chosen: ImmutableMultiDict[str, Any], cache: EditorCache) -> bool:
    return any(cache.previews.get(token) is None for token in chosen.getlist("preview"))


def _previews(chosen: ImmutableMultiDict[str, Any], cache: EditorCache, library: Library) -> Iterator[Preview]:
    taken: set[tuple[str, str]] = set()
    for token in dict.fromkeys(chosen.getlist("preview")):
        if (found := cache.previews.get(token)) is None:
            continue
        preview = Preview(token, *found, [], [])
        for place, sheet in enumerate(preview.read.sheets):
            if (key := f"{token}-{place}") in chosen.getlist("replaced"):
                preview.replaced.append(key)
                continue
            entry = _entry(key, sheet, preview.read, chosen, library)
            if entry.wanted:
                if (name := (preview.read.game.name, name_key(sheet.name))) in taken:
                    twice = msg("{name} is here twice. Untick one of the two.", name=ProperName(sheet.name))
                    entry = entry._replace(problem=twice)
                taken.add(name)
            preview.entries.append(entry)
        if preview.entries:
            yield preview


def _entry(key: str, sheet: Sheet, read: Sheets, chosen: Mapping[str, Any], library: Library) -> Entry:
    game, problem, offered = read.game, "", read.game.gear(sheet)
    slots = [slot._replace(chosen=str(chosen.get(f"{key}-{slot.name}", slot.chosen))) for slot in offered]
    try:
        sheet = game.equip(sheet, {slot.name: slot.chosen for slot in slots}) if slots else sheet
    except InputError as error:
        problem = str(error)
    # A browser sends no unticked box, so `-seen` tells one from a box that has not been shown yet.
    wanted, keeps_notes = (f"{key}-seen" not in chosen or name in chosen for name in (key, f"{key}-notes"))
    return Entry(
        key,
        sheet,
        slots,
        problem,
        wanted,
        library.find(game, sheet.name),
        keeps_notes,
        words.figures(game.describe(sheet, read.alone())),
    )
