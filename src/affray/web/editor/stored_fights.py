"""The library's encounters by name, for the stages of an adventure that is being played."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from affray.formats.words import name_key
from affray.game_api.protocol import AnyGame
from affray.table.storage.library import Item, Library
from affray.web.editor.drafts import Draft, own_encounters


def named_encounters(library: Library, game: AnyGame) -> dict[str, Item]:
    """Each encounter under its title. A title that is missing or not unique is followed by `#` and the id."""
    items = own_encounters(library, game.name)
    uses = Counter(name_key(item.name) for item in items)
    return {
        item.name if item.name and uses[name_key(item.name)] == 1 else f"{item.name} #{item.id}".strip(): item
        for item in items
    }


def stored_fight(library: Library, game: AnyGame, name: str) -> Mapping[str, Any] | None:
    for known, item in named_encounters(library, game).items():
        if name_key(known) == name_key(name):
            return Draft.stored(item.id, library).checked().to_data()
    return None
