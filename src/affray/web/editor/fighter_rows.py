"""The fighters on the page of an encounter or an adventure, and the sheets that can be added."""

import re
from collections import Counter
from typing import Any, NamedTuple

from affray.errors import InputError
from affray.formats.words import fold
from affray.game_api.protocol import Encounter
from affray.i18n import Joined, ProperName, msg, translate
from affray.table.storage.library import Data, Kind, Library
from affray.web.editor import words
from affray.web.editor.bundled_content import sheets_by_source
from affray.web.editor.drafts import (
    MAP_KEYS,
    Draft,
    count_of,
    name_of,
    names_in_scene,
    portable,
    readable_data,
    unlettered,
)
from affray.web.editor.edit_requests import described
from affray.web.editor.edits import EditConflictError
from affray.web.editor.forms import Field, Form
from affray.web.editor.problems import Problems
from affray.web.editor.shapes import Path, Shape


class Row(NamedTuple):
    id: str
    name: str
    counter: Field
    number: int
    figures: list[tuple[str, str]]
    entrance: list[str]  # when and where it joins the fight
    powers: list[str]
    faulty: bool
    uses: int | None
    altered: bool
    lost_its_sheet: bool
    form: Field | None


class Offer(NamedTuple):
    source: str
    name: str
    figures: list[tuple[str, str]]
    added: int


def save_to_library(draft: Draft, kind: Kind, id: int, fighter: str, library: Library) -> str:
    """Put a fighter's sheet in the library, and tie the fighter to it."""
    if fighter not in draft.fighters:
        raise EditConflictError(gone=True)
    whole = draft.sheet(fighter)
    sheet = portable(whole, draft.data["scene"])
    sheet.pop("count", None)
    if not str(sheet.get("name", "")).strip():
        raise InputError(msg("Give the fighter a name first."))
    known = library.sheet_called(draft.game.name, str(sheet["name"]))
    if known and known.id != draft.fighters[fighter]["uses"]:
        raise InputError(
            msg("Your library already has a sheet called {name}. Rename this one first.", name=name_of(sheet))
        )
    uses = library.keep_sheet(draft.game.name, sheet)
    library.change(kind, id, lambda data: Draft(draft.game, data, library).tie(fighter, uses, whole))
    return msg("{name} is saved in your library.", name=name_of(sheet))


def text_field(path: Path, label: str, value: Any, problems: Problems, example: str = "") -> Field:
    return Field(path, Shape("text"), label, value, problems=problems.get(path, ()), example=example)


def rows_of(draft: Draft, setting: Encounter, form: Form, opened: str) -> dict[str, list[Row]]:
    """Each side's rows. Only the `opened` fighter's has its form."""
    return {side: [_row(draft, id, setting, form, id == opened) for id in draft.on_side(side)] for side in draft.sides}


def _row(draft: Draft, id: str, setting: Encounter, form: Form, opened: bool) -> Row:
    sheet, path, fighter = draft.sheet(id), ("fighters", id), draft.fighters[id]
    lost_its_sheet = draft.has_lost_its_sheet(id)
    derived, name = described(sheet, setting), name_of(sheet)
    count = text_field((*path, "count"), msg("How many of {name}", name=name), sheet.get("count"), form.problems, "1")
    return Row(
        id,
        name,
        count,
        count_of(sheet),
        words.figures({key: value for key, value in derived.items() if key != "powers"}),
        entrance=_entrance(sheet, draft.data["scene"]),
        powers=_power_names(sheet),
        faulty=any(where[:2] == path for where in form.problems),
        uses=None if lost_its_sheet else fighter["uses"],
        lost_its_sheet=lost_its_sheet,
        altered=bool(fighter["sheet"].keys() - {"count", *MAP_KEYS}),
        form=form.of(draft.game.sheet, sheet, path, derived) if opened else None,
    )


def _power_names(sheet: Data) -> list[str]:
    powers = sheet.get("powers")
    listed = powers if isinstance(powers, list) else []
    return [words.thing(power.get("name")) or msg("Unnamed") for power in listed if isinstance(power, dict)]


def _entrance(sheet: Data, scene: Data) -> list[str]:
    places = [words.thing(value) for key, value in sheet.items() if names_in_scene(scene, key)]
    places += [", ".join(re.findall(r"[A-Za-z]+\d+", words.typed(sheet["cell"])))] if sheet.get("cell") else []
    return (
        [msg("Arrives in round {number}", number=words.typed(sheet["arrives"]))] if sheet.get("arrives") else []
    ) + places


def offers_for(draft: Draft, side: str, setting: Encounter, library: Library) -> dict[str, list[Offer]]:
    added: Counter[object] = Counter()
    for id in draft.on_side(side):
        sheet = draft.sheet(id)
        for name in {own := words.typed(sheet.get("name")), unlettered(own)}:
            added[name, draft.fighters[id]["uses"]] += count_of(sheet)
    offers: dict[str, list[Offer]] = {"own": [], "party": [], "bestiary": []}
    for item in sorted(library.items("sheet", draft.game.name), key=lambda item: item.name.casefold()):
        if (data := readable_data(library, "sheet", item.id)) is None:
            continue
        figures = words.figures(described(data, setting))
        offers["own"].append(Offer(f"own/{item.id}", name_of(data), figures, added[item.name, item.id]))
    for source, one in sheets_by_source(draft.game).items():
        name = ", ".join(sheet.name for sheet in one.sheets)
        caption = Joined([ProperName(sheet.name) for sheet in one.sheets], ", ")
        offers[one.item.kind].append(Offer(source, caption, words.figures(one.described), added[name, None]))
    offers["bestiary"].sort(key=lambda offer: fold(translate(offer.name)))
    is_first = side == next(iter(draft.sides))
    return offers if is_first else {kind: offers[kind] for kind in ("own", "bestiary", "party")}
