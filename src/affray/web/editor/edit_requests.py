"""Stores an edit from any of the editor's pages, and answers the page's script."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from affray.errors import InputError
from affray.game_api.protocol import AnyGame, Encounter, find_game, written
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, msg, translate
from affray.table.storage.library import Data, Kind, Library
from affray.web.editor.cache import EditorCache, Removal, Typing
from affray.web.editor.drafts import WITH_FIGHTERS, Draft, name_of
from affray.web.editor.edits import Edit, EditConflictError
from affray.web.editor.forms import element_id
from affray.web.editor.power_edits import edit_form, follow_weapon
from affray.web.editor.renames import follow, names_of
from affray.web.editor.shapes import Path


@dataclass
class Outcome:
    focus: Path = ()
    said: str = ""
    view: dict[str, str] | None = None  # what the page should now have open

    def reply(self, *, can_undo: bool) -> dict[str, Any]:
        focus = element_id(self.focus) if self.focus else ""
        return {"focus": focus, "said": translate(self.said), "undo": can_undo, "view": self.view}


def conflict_reply(error: EditConflictError) -> dict[str, Any]:
    return {"said": translate(str(error)), "overtaken": "gone" if error.gone else "changed"}


def store_edit(
    cache: EditorCache, library: Library, kind: Kind, id: int, edit: Edit, do: Callable[[Data], Outcome]
) -> dict[str, Any]:
    """Apply and store an edit, and return the reply for the page's script."""
    outcome = Outcome()

    def draft_of(data: Data) -> Draft | None:
        return Draft(find_game(library.get(kind, id)[0].game), data, library) if kind in WITH_FIGHTERS else None

    def change(data: Data) -> None:
        nonlocal outcome
        if edit.do == "undo":
            removal = cache.removals.get(id)
            if removal is None or removal.after != data:
                raise InputError(msg("That can no longer be undone, as something else has changed since."))
            data.clear()
            data.update(deepcopy(removal.before))
            if draft := draft_of(data):
                outcome = _catch_up_with_library(draft, removal)
            return
        before = deepcopy(data)
        outcome = do(data)
        if edit.do == "set" and kind != "map":
            _follow_typing(cache, library, kind, id, edit, before, data)
        if edit.do in ("remove", "become"):
            draft = draft_of(before)
            sheets, names = ({one: draft.sheet(one) for one in draft.fighters}, names_of(draft)) if draft else ({}, {})
            cache.removals.put(Removal(before, data, sheets, names), id)
            outcome.said = outcome.said or msg("Removed." if edit.do == "remove" else "Changed.")

    try:
        library.change(kind, id, change)
    except EditConflictError as error:
        return conflict_reply(error)
    return outcome.reply(can_undo=edit.do in ("remove", "become"))


def _follow_typing(
    cache: EditorCache, library: Library, kind: Kind, id: int, edit: Edit, before: Data, data: Data
) -> None:
    """Update what depends on the value that was typed in a sheet, as `--set` does."""
    game = find_game(library.get(kind, id)[0].game)

    def update(old: Data, sheet: Data, path: Path, setting: Encounter) -> Data:
        # Each keystroke is an edit, so compare with the value before the first. Else LP 24 would pass through LP 2.
        last = cache.typing.get(id)
        start = last.start if last and (last.path, last.result) == (edit.path, old) else old
        plain, followed = _retyped(game, old, path, edit.text), _retyped(game, start, path, edit.text)
        follow_weapon(start, followed, path)
        with suppress(ValueError, InputError):
            was, now = _unnamed(game, start), _unnamed(game, followed)
            stated, updated = written(now), written(game.followed(was, now, [path], setting))
            followed |= {key: value for key, value in updated.items() if value != stated.get(key)}
        for key in plain.keys() - followed.keys():
            del sheet[key]
        sheet |= {key: value for key, value in followed.items() if value != plain.get(key)}
        cache.typing.put(Typing(edit.path, start, deepcopy(sheet)), id)
        return sheet

    if kind == "sheet":
        update(before, data, edit.path, Encounter.usual(game))
    elif edit.path[:1] == ("fighters",):
        draft, fighter = Draft(game, data, library), str(edit.path[1])
        old = Draft(game, before, library).sheet(fighter)
        draft.put_sheet(fighter, update(old, draft.sheet(fighter), edit.path[2:], draft.setting()))


def _retyped(game: AnyGame, sheet: Data, path: Path, text: str) -> Data:
    sheet = deepcopy(sheet)
    edit_form(game, Edit(do="set", text=text), game.sheet, sheet, path)
    return sheet


def _unnamed(game: AnyGame, sheet: Data) -> Sheet:
    return game.sheet.model_validate(sheet | {"name": "-", "count": 1})


def _catch_up_with_library(draft: Draft, removal: Removal) -> Outcome:
    """After an undo, account for library sheets that were deleted or renamed since the removal."""
    lost = list(filter(draft.has_lost_its_sheet, draft.fighters))
    for id in lost:
        draft.tie(id, None, removal.sheets[id])
    follow(draft, removal.names)
    if not lost:
        return Outcome()
    names = Joined([name_of(removal.sheets[id]) for id in lost], ", ")
    return Outcome(said=msg("Restored as a copy, since the sheet was deleted from your library: {names}.", names=names))


def described(sheet: Data, setting: Encounter) -> dict[str, Any]:
    """A sheet's derived values, or none while it has a fault. It need not have a name yet."""
    try:
        return setting.game.describe(_unnamed(setting.game, sheet), setting)
    except (ValueError, InputError):
        return {}


def quick_foe(game: AnyGame, name: str) -> Data:
    return written(game.sheet.model_validate({**game.quick_foe, "name": name}))
