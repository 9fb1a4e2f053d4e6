"""What the form for powers draws on: ready-made powers, sheets to summon, and a sheet's words and sentences."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from affray.encounters import sheets_from_text
from affray.encounters.power_checks import wrong_words
from affray.errors import InputError
from affray.formats.documents import read_document
from affray.formats.places import Report
from affray.formats.words import fold
from affray.game_api.power_sheets import PowerWords, powers_of
from affray.game_api.protocol import AnyGame, Encounter, written
from affray.game_api.sheets import Sheet
from affray.i18n import Label, translate
from affray.table.storage.library import Data, Library
from affray.web.editor.bundled_content import sheets_by_source
from affray.web.editor.drafts import readable_data
from affray.web.editor.shapes import Path, slots


class ReadyMade(NamedTuple):
    name: str
    sentence: str
    data: Data


@cache
def ready_made(game: AnyGame) -> list[ReadyMade]:
    """The powers in the game's `content/powers.yaml`."""
    path = game.folder / "content" / "powers.yaml"
    if not path.is_file():
        return []
    found, setting = [], Encounter.usual(game)
    for stated in read_document(path.read_bytes(), path.name, Report()):
        # Each is read as a file would be, since it may summon a bundled sheet by its name.
        text = json.dumps({**game.quick_foe, "name": "-", "powers": [stated]})
        [sheet] = sheets_from_text(text, path.name, game).sheets
        [power] = powers_of(sheet)
        sentence = game.power_text.sentence(game.ready_power(power, sheet, setting))
        found.append(ReadyMade(power.name, sentence, written(power)))
    return found


def summonable(game: AnyGame, library: Library | None) -> dict[str, str]:
    """The name of each sheet in the library and then the bestiary, by its source."""
    own = {f"own/{item.id}": item.name for item in (library.items("sheet", game.name) if library else ()) if item.name}
    bundled = {source: one.sheets[0].name for source, one in sheets_by_source(game).items() if one.item.kind != "party"}
    return {
        source: Label(name)
        for group in (own, bundled)
        for source, name in sorted(group.items(), key=lambda item: fold(translate(Label(item[1]))))
    }


def sheet_to_summon(game: AnyGame, library: Library | None, source: str) -> Data | None:
    if source not in summonable(game, library):
        return None
    if library and source.startswith("own/"):
        return readable_data(library, "sheet", int(source.removeprefix("own/")))
    return written(sheets_by_source(game)[source].sheets[0])


class Owner:
    """The sheet that powers belong to, as far as it is valid. It may be half typed."""

    def __init__(self, data: Data, setting: Encounter) -> None:
        self.game, self.setting = setting.game, setting
        self.sheet: Sheet | None = None
        self.words = PowerWords()
        self.is_whole = False  # nothing had to be left out, so `words` has all that the sheet offers
        for attempt, sheet in _valid_parts(self.game, data):
            with suppress(ValueError, InputError):
                self.sheet, self.words, self.is_whole = sheet, self.game.power_words(sheet, setting), attempt == 0
                break

    def read(self, data: Any) -> tuple[str, list[tuple[Path, str]]]:
        """A power's sentence, which is empty while it has a fault, and the words in it that the game does not know."""
        model = slots(self.game.sheet)["powers"].shape.entry(0).model
        if self.sheet is None or model is None or not isinstance(data, dict):
            return "", []
        try:
            power: Any = model.model_validate(data | {"name": "-"})
            if faults := list(wrong_words(power, self.words)):
                return "", faults if self.is_whole else []
            return self.game.power_text.sentence(self.game.ready_power(power, self.sheet, self.setting)), []
        except (ValueError, InputError):
            return "", []


def _valid_parts(game: AnyGame, data: Data) -> Iterator[tuple[int, Sheet]]:
    """The sheet without its powers; failing that, without the keys that have faults; and last a quick foe."""
    rest = {key: value for key, value in data.items() if key != "powers"}
    for attempt in range(3):
        try:
            yield attempt, game.sheet.model_validate({**(rest if attempt < 2 else game.quick_foe), "name": "-"})
        except ValidationError as error:
            faulty = {found["loc"][0] for found in error.errors() if found["loc"]}
            rest = {key: value for key, value in rest.items() if key not in faulty}
