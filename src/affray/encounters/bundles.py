"""The encounters and sheets that the games ship with."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from affray.formats.documents import read_document
from affray.formats.places import Report
from affray.formats.words import key, name_key
from affray.game_api.protocol import AnyGame, find_game, game_names

_KINDS = {"encounters": "encounter", "adventures": "adventure", "party": "party", "bestiary": "bestiary"}
_TITLE = re.compile(r"^(?:title|name): +[^\s>|].*", re.MULTILINE)


class Bundled(NamedTuple):
    name: str
    game: str
    kind: str  # encounter, adventure, party or bestiary
    path: Path

    @property
    def is_sheet(self) -> bool:
        return self.kind in ("party", "bestiary")

    @property
    def title(self) -> str:
        """The title, read from its one line so that a listing need not parse every file."""
        line = _TITLE.search(self.path.read_text(encoding="utf-8"))
        if line is None:
            return self.name.replace("-", " ").capitalize()
        (title,) = read_document(line[0], self.name, Report()).values()
        return str(title)


def installed_games(likely: str = "") -> Iterator[AnyGame]:
    """Yield each game, importing it only when it is reached. One whose name begins `likely` comes first."""
    for name in sorted(game_names(), key=lambda name: not key(likely).startswith(key(name))):
        try:
            yield find_game(name)
        except ModuleNotFoundError:
            # A game that is half uninstalled must not break the others. Asking for it by name still fails.
            continue


def bundled(game: AnyGame | str | None = None) -> list[Bundled]:
    """What one game ships with, or what all do."""
    if game is None:
        return [item for each in installed_games() for item in bundled(each)]
    game = find_game(game) if isinstance(game, str) else game
    return [
        Bundled(path.stem, game.name, kind, path)
        for folder, kind in _KINDS.items()
        for path in sorted((game.folder / "content" / folder).glob("*.yaml"))
    ]


def is_called(item: Bundled, name: str) -> bool:
    return name_key(name).removesuffix(".yaml") == name_key(item.name)


def bundled_encounter(name: str, kinds: Collection[str] = ("encounter",)) -> Bundled | None:
    for game in installed_games(name):
        for item in bundled(game):
            if item.kind in kinds and is_called(item, name):
                return item
    return None


def bundled_sheets(game: AnyGame) -> list[Bundled]:
    return [item for item in bundled(game) if item.is_sheet]
