"""An adventure as the builder keeps it.

Its party, wandering groups, scene and rules are laid out as in an encounter's draft, in which the party is the first
side and each group a further one. A stage has an `id` and its `keys` as a file has them. One that `uses` an encounter
of the library has no `fight` among them.
"""

from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from affray.encounters import Adventure
from affray.encounters.adventure import PARTY, WANDERERS
from affray.encounters.adventure_assembly import build_adventure
from affray.encounters.adventure_keys import MOST_STAGES
from affray.encounters.paths import SECTIONS
from affray.encounters.uses import Origin
from affray.errors import InputError
from affray.formats.places import PlacedList
from affray.game_api.protocol import FORMAT, AnyGame, find_game
from affray.i18n import msg
from affray.table.storage.library import Data, Library
from affray.web.editor.drafts import Draft, new_id, portable, readable_data
from affray.web.editor.edits import fingerprint
from affray.web.editor.problems import ProblemFinder, Problems
from affray.web.editor.words import typed

_LOST = msg("Its encounter is no longer in your library, or cannot be read.")


class Checked(NamedTuple):
    adventure: Adventure | None
    problems: Problems


class AdventureDraft:
    def __init__(self, game: AnyGame, data: Data, library: Library) -> None:
        self.game, self.data, self.library = game, data, library
        self.cast = Draft(game, data, library)  # the party and the wandering groups

    @classmethod
    def stored(cls, id: int, library: Library) -> "AdventureDraft":
        item, data = library.get("adventure", id)
        return cls(find_game(item.game), data, library)

    def store(self) -> int:
        return self.library.add("adventure", self.game.name, self.data)

    @classmethod
    def new(cls, game: AnyGame, library: Library) -> "AdventureDraft":
        sections: Data = {name: {} for name in SECTIONS}
        return cls(game, {"title": "", **sections, "sides": {PARTY: PARTY}, "fighters": {}, "stages": []}, library)

    @classmethod
    def of(cls, adventure: Adventure, library: Library, uses: Mapping[str, int] = {}) -> "AdventureDraft":
        """`uses` maps a fighter's name to the library sheet that it stays tied to."""
        return cls.of_data(adventure.game, adventure.to_data(), library, uses)

    @classmethod
    def of_data(cls, game: AnyGame, stated: Data, library: Library, uses: Mapping[str, int] = {}) -> "AdventureDraft":
        """The reverse of `as_typed`."""
        draft = cls.new(game, library)
        draft.data |= {key: stated[key] for key in ("turn_back_at", *SECTIONS) if key in stated}
        draft.data["title"] = typed(stated.get("title"))
        groups = {draft.add_group(): group for group in stated.get("wandering", ())}
        for side, sheets in {PARTY: stated.get("party", ()), **groups}.items():
            for sheet in sheets:
                draft.cast.add_fighter(side, sheet, uses.get(sheet.get("name")))
        for keys in stated["stages"]:
            draft.add_stage(keys)
        return draft

    @property
    def stages(self) -> list[Data]:
        stages: list[Data] = self.data["stages"]
        return stages

    @property
    def groups(self) -> list[str]:
        return [side for side in self.cast.sides if side != PARTY]

    def add_group(self) -> str:
        return self.cast.add_side(WANDERERS)

    def add_stage(self, keys: Data, uses: int | None = None) -> str:
        if len(self.stages) >= MOST_STAGES:
            raise InputError(msg("An adventure can have at most {count} stages.", count=MOST_STAGES))
        self.stages.append({"id": (id := new_id()), "keys": deepcopy(keys), "uses": uses})
        return id

    def take_party(self, encounter: Draft) -> None:
        """Add the encounter's first side, but for those who are in the party already. Ties to the library stay."""
        present = {sheet.get("name") for sheet in self.sheets(PARTY)}
        for id in encounter.on_side(next(iter(encounter.sides))):
            sheet = portable(encounter.sheet(id), encounter.data["scene"])
            if sheet.get("name") not in present and sheet.get("pc") is not False:
                uses = None if encounter.has_lost_its_sheet(id) else encounter.fighters[id]["uses"]
                self.cast.add_fighter(PARTY, sheet, uses)

    def new_encounter(self) -> Draft:
        """An encounter with the party on its first side, so that its own forecast and map have the heroes."""
        encounter = Draft.new(self.game, self.library)
        for id in self.cast.on_side(PARTY):
            uses = None if self.cast.has_lost_its_sheet(id) else self.cast.fighters[id]["uses"]
            sheet = portable(self.cast.sheet(id), self.data["scene"])
            encounter.add_fighter(next(iter(encounter.sides)), sheet, uses)
        return encounter

    def sheets(self, side: str) -> list[Data]:
        return list(map(self.cast.sheet, self.cast.on_side(side)))

    def keys_of(self, stage: Data) -> Data:
        """A stage as a file has it. It has no `fight` if its encounter is lost."""
        data = stage["uses"] and readable_data(self.library, "encounter", stage["uses"])
        keys: Data = stage["keys"]
        return keys | {"fight": Draft(self.game, data, self.library).as_typed()} if data else keys

    def as_typed(self) -> Data:
        """The unchecked data in a file's layout."""
        stated = {key: self.data.get(key) for key in ("title", *SECTIONS, "turn_back_at")}
        stated |= {"party": self.sheets(PARTY), "wandering": list(map(self.sheets, self.groups))}
        stated = {key: value for key, value in stated.items() if value}
        return {"format": FORMAT, "game": self.game.name, **stated, "stages": list(map(self.keys_of, self.stages))}

    def check(self) -> Checked:
        finder = ProblemFinder()
        stated = {key: self.data[key] for key in ("title", *SECTIONS, "turn_back_at") if self.data.get(key)}
        document = finder.placed({"game": self.game.name, **stated, "wandering": [], "stages": []}, ())
        for side in self.cast.sides:
            entries = PlacedList(finder.place(("sides", side)))
            for id in self.cast.on_side(side):
                entries.put(finder.placed(self.cast.sheet(id), ("fighters", id)), finder.place(("fighters", id)))
            if side == PARTY:
                document.put("party", entries, entries.place)
            else:
                document["wandering"].put(entries, entries.place)
        for stage in self.stages:
            path = ("stages", stage["id"])
            document["stages"].put(finder.placed(self.keys_of(stage), path), finder.place(path))
        is_empty = not (self.stages and document["party"])
        adventure = None if is_empty else finder.run(partial(build_adventure, document, "", Origin()))
        # These replace what the checks say in a file's words.
        for side in self.cast.sides:
            if not self.cast.on_side(side):
                cause = msg("Add the heroes." if side == PARTY else "A wandering group has no fighters.")
                finder.problems["sides", side] = [cause]
        if not self.stages:
            finder.problems["stages",] = [msg("Add the first stage.")]
        for stage in self.stages:
            if stage["uses"] and readable_data(self.library, "encounter", stage["uses"]) is None:
                finder.problems["stages", stage["id"]] = [_LOST]
        return Checked(None if finder.problems else adventure, dict(finder.problems))

    def checked(self) -> Adventure:
        adventure = self.check().adventure
        if adventure is None:
            raise InputError(msg("This adventure has errors. Open it in the builder to fix them."))
        return adventure

    def reading(self, adventure: Adventure) -> str:
        """Changes whenever the forecast could, or the stages that its parts are shown beside."""
        return fingerprint([adventure.to_data() | {"title": ""}, [stage["id"] for stage in self.stages]])


def adventures_using(library: Library, encounter: int) -> dict[int, str]:
    """The title of each adventure with a stage that follows this encounter, by its id."""
    found = ((item, readable_data(library, "adventure", item.id)) for item in library.items("adventure"))
    return {
        item.id: item.name for item, data in found if data and any(one["uses"] == encounter for one in data["stages"])
    }


def leave_copies(library: Library, encounter: int) -> None:
    """Give each stage that follows this encounter its own copy, before the encounter is deleted."""

    def write_out(data: Data) -> None:
        for stage in data["stages"]:
            if stage["uses"] == encounter:
                stage["keys"]["fight"], stage["uses"] = Draft.stored(encounter, library).as_typed(), None

    if readable_data(library, "encounter", encounter) is not None:
        for id in adventures_using(library, encounter):
            library.change("adventure", id, write_out)
