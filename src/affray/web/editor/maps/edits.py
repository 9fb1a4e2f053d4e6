"""What each edit in the map editor does to a draft."""

import string
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from affray.encounters.bundles import bundled
from affray.engine.map.layout import OFF_MAP
from affray.errors import InputError
from affray.formats import limits, values
from affray.formats.field_problems import read_field
from affray.formats.words import quoted
from affray.game_api.map_sheets import Map
from affray.game_api.protocol import written
from affray.i18n import Joined, and_list, msg, translate
from affray.table.storage.library import Data, Library
from affray.table.storage.pictures import Kept, Pictures
from affray.web.editor import draft_edits
from affray.web.editor.bundled_content import encounter_of
from affray.web.editor.drafts import Draft
from affray.web.editor.edit_requests import Outcome
from affray.web.editor.edits import Edit, EditConflictError
from affray.web.editor.maps import geometry, zones
from affray.web.editor.maps.alignment import Placement, aligned, first_placement
from affray.web.editor.maps.fighters import Lineup, forget_starts, resettle, starts_of
from affray.web.editor.maps.sketch import OPEN, Sketch, drawable, rows_for
from affray.web.editor.power_edits import edit_form
from affray.web.editor.shapes import Path

NEW_SIZE = (16, 12)
_NUDGE = 0.05
_NUDGES = {"left": (-_NUDGE, 0), "right": (_NUDGE, 0), "up": (0, -_NUDGE), "down": (0, _NUDGE)}
_Coordinate = Annotated[float, Field(ge=-2 * limits.MAP_SIDE, le=2 * limits.MAP_SIDE)]


class MapEdit(BaseModel):
    """An edit of a field, as in the builder, or a stroke with one of the tools."""

    do: Literal["set", "add", "remove", "become", "undo", "redo", "stroke"]
    path: Path = Field((), max_length=12)  # for a stroke, the tool
    text: str = ""
    was: str | None = None
    points: list[tuple[_Coordinate, _Coordinate]] = Field([], max_length=2000)
    shape: Literal["brush", "rectangle", "fill"] = "brush"
    snaps: bool = True
    confirmed: bool = False
    id: str = Field("", max_length=40)

    def of_form(self, path: Path) -> Edit:
        if self.do == "stroke" or self.do == "redo":
            raise EditConflictError(gone=True)
        return Edit(do=self.do, path=path, text=self.text, was=self.was)


class WouldLoseError(InputError):
    """The edit is made only once it is confirmed."""


class MapEditor:
    def __init__(self, draft: Draft, library: Library, pictures: Pictures) -> None:
        self.draft, self._library, self._pictures = draft, library, pictures

    @property
    def keys(self) -> Data:
        if "map" not in self.draft.data:
            raise EditConflictError(gone=True)
        keys: Data = self.draft.data["map"]
        return keys

    def sketch(self) -> Sketch:
        return Sketch(self.keys, self.draft.game.usual_grid)

    def lineup(self) -> Lineup:
        return Lineup(self.draft, self.draft.check().encounter)

    def change(self, edit: MapEdit) -> Outcome:
        match edit.do, edit.path:
            case "stroke", (str(tool),) if edit.points:
                return self._stroke(tool, edit)
            case "add", ("map",):
                return self.replace(self._chosen(edit.text))
            case "remove", ("map",):
                return self._remove()
            case "set", ("size",):
                return self._resize(edit)
            case "set", ("grid",):
                self._change_grid(edit.text == "hex")
            case "set", ("turn",) if "map" in self.draft.data:
                key, _, way = edit.text.rpartition(" ")
                (lineup := self.lineup()).turn(lineup.piece(key), -1 if way == "left" else 1)
            case "set", ("picture", "width"):
                width = read_field(msg("Cells across"), values.decimal, edit.text.strip())
                self._place_picture(self._placement().widened(width))
            case "set", ("picture", "nudge") if edit.text in _NUDGES:
                now, (across, down) = self._placement(), _NUDGES[edit.text]
                self._place_picture(now._replace(left=now.left + across, top=now.top + down), fits_map=False)
            case "remove", ("picture",):
                self.keys.pop("picture", None)
                return Outcome(said=msg("The picture is removed."))
            case _, ("scene", "zones", int()) if "map" in self.draft.data:
                zones.list_zones(self.draft)
                return draft_edits.change(self.draft, edit.of_form(edit.path), self._library)
            case "add", ("map", "legend"):
                return self._add_ground()
            case "add", ("map", "legend", str(mark), "power") if mark in self.keys.get("legend", ()):
                self.keys["legend"][mark]["power"] = {"name": translate(msg("Trap")), "effects": [{"damage": "1d6"}]}
                return Outcome((*edit.path, "name"))
            case "remove", ("map", "legend", str(mark)) if mark in self.keys.get("legend", ()):
                self._remove_ground(mark)
                return Outcome(said=msg("Removed."), view={})
            case (_, ("map", "legend", _, _, *_)) | ("set", ("map", "scale" | "diagonals")):
                return self._fill_in(edit)
            case _:
                raise EditConflictError(gone=True)
        return Outcome()

    def _fill_in(self, edit: MapEdit) -> Outcome:
        if edit.path[1] == "diagonals" and edit.text not in ("", "equal", "alternate"):
            raise EditConflictError(gone=True)
        return Outcome(("map", *edit_form(self.draft.game, edit.of_form(edit.path), Map, self.keys, edit.path[1:])))

    # The whole map.

    def _chosen(self, source: str) -> Data:
        if source in ("hex", "square"):
            return {"grid": source, "rows": (OPEN * NEW_SIZE[0] + "\n") * NEW_SIZE[1]}
        for item in self._library.items("map"):
            if source == f"own/{item.id}":
                return self._library.map_for(self.draft.game, item.id)
        for one in bundled(self.draft.game):
            if source == f"bundled/{one.name}" and one.kind == "encounter" and (stated := encounter_of(one).map):
                return written(stated)
        raise InputError(msg("There is no map called {name}.", name=quoted(source)))

    def replace(self, keys: Data) -> Outcome:
        had_one, sketch = "map" in self.draft.data, Sketch(keys, self.draft.game.usual_grid)
        forget_starts(self.draft)
        zones.fit_zones(self.draft, sketch)
        self.draft.data["map"] = sketch.as_keys()
        return Outcome(said=msg("The map is replaced.") if had_one else "", view={})

    def _remove(self) -> Outcome:
        """In a game of zones, each fighter stays in its zone."""
        sketch = self.sketch()
        if zones.has_zones(self.draft):
            zones.list_zones(self.draft)
            for id in self.draft.fighters:
                cells = [sketch.layout.named(start.cell or "") for start in starts_of(self.draft, id, sketch.layout)]
                if zone := next((name for name, own in sketch.zones.items() if own.intersection(cells[:1])), None):
                    self.draft.put_sheet(id, self.draft.sheet(id) | {"zone": zone})
        forget_starts(self.draft)
        del self.draft.data["map"]
        return Outcome(said=msg("The map is removed."))

    def _resize(self, edit: MapEdit) -> Outcome:
        columns, _, rows = edit.text.partition("×")
        self._hold_fighters()
        lost, moved = self._resized(_whole(columns, msg("Columns")), _whole(rows, msg("Rows")))
        if (lost or moved) and not edit.confirmed:
            cut = msg("That would cut off {things}.", things=and_list(lost)) if lost else ""
            raise WouldLoseError(Joined([cut, msg("It would move {names}.", names=and_list(moved)) if moved else ""]))
        return Outcome()

    def _resized(self, columns: int, rows: int) -> tuple[list[str], list[str]]:
        """What is lost, and who is moved."""
        sketch = self.sketch()
        old, lost = sketch.layout, sketch.resize(columns, rows)
        self.draft.data["map"] = self._with_picture_fixed(sketch.as_keys())

        def is_lost(cell: int) -> bool:
            return sketch.layout.cell_at(old.column(cell), old.row(cell)) == OFF_MAP

        return lost, resettle(self.draft, old, sketch.grid(), is_lost)

    def _change_grid(self, hexes: bool) -> None:
        sketch = self.sketch()
        if (old := sketch.layout).hexes != hexes:
            sketch.change_grid(hexes)
            self.draft.data["map"] = self._with_picture_fixed(sketch.as_keys())
            resettle(self.draft, old, sketch.grid(), lambda _: True)

    # Strokes.

    def _stroke(self, tool: str, edit: MapEdit) -> Outcome:
        sketch, points = self.sketch(), edit.points
        if tool == "fighter":
            self._place(edit)
            return Outcome()
        if tool == "align":
            picture = self._pictures.get(self.keys.get("picture", {}).get("id", ""))
            self._place_picture(aligned(self._placement(), (points[0], points[-1]), sketch.layout, picture))
            return Outcome()
        self._hold_fighters()
        match tool:
            case "ground" if edit.text in sketch.known_marks:
                sketch.paint(_cells(sketch, edit, same_ground=True), edit.text)
            case "zone" if zones.has_zones(self.draft):
                if cells := _cells(sketch, edit, same_ground=False):
                    sketch.paint_zone(cells, self._zone(edit.text))
            case "room":
                sketch.add_room(sketch.block(points))
            case "wall":
                sketch.draw_wall(points, edit.snaps)
            case "door":
                sketch.draw_door(points, edit.snaps)
            case "erase" if edit.shape == "brush":
                sketch.erase_along(points)
            case "erase":
                sketch.erase_block(sketch.block(points))
            case _:
                raise EditConflictError(gone=True)
        return self._keep(sketch)

    def _hold_fighters(self) -> None:
        """Those without a cell would move as the map changes. In a game of zones they are meant to."""
        if not zones.has_zones(self.draft) and not all(self.draft.sheet(id).get("cell") for id in self.draft.fighters):
            self.lineup().pin()

    def _keep(self, sketch: Sketch) -> Outcome:
        self.draft.data["map"], grid = sketch.as_keys(), sketch.grid()
        moved = resettle(self.draft, sketch.layout, grid, lambda cell: not grid.fits(cell))
        return Outcome(said=msg("Moved out of the way: {names}.", names=and_list(moved)) if moved else "")

    def _zone(self, chosen: str) -> str | None:
        zones.list_zones(self.draft)
        if chosen == "none":
            return None
        name = zones.painted_name(self.draft, zones.add_zone(self.draft) if chosen == "new" else _whole(chosen, "zone"))
        return read_field(msg("Zone"), values.name, name)

    def _place(self, edit: MapEdit) -> None:
        """A fighter goes to the stroke's end. If the stroke began on a large one, it moves as far as the pointer."""
        lineup = self.lineup()
        layout = lineup.layout
        start, end = (geometry.nearest_cell(layout, point) for point in (edit.points[0], edit.points[-1]))
        if edit.text in self.draft.sides:
            lineup.gather(edit.text, end)
            return
        fighter = (piece := lineup.piece(edit.text)).fighter
        if edit.points[1:] and start in layout.footprint(fighter.cell, fighter.size):
            x, y = layout.x(fighter.cell) - layout.x(start), layout.y(fighter.cell) - layout.y(start)
            end = geometry.nearest_cell(layout, (layout.x(end) + x, layout.y(end) + y))
        lineup.move(piece, end)

    # Custom grounds.

    def _add_ground(self) -> Outcome:
        legend = self.keys.setdefault("legend", {})
        if len(legend) >= 50:
            raise InputError(msg("A map can have up to {limit} custom grounds.", limit=50))
        mark = next(mark for mark in string.ascii_letters if mark not in self.sketch().known_marks)
        legend[mark] = {"name": translate(msg("New ground")), "like": "~"}
        return Outcome(("map", "legend", mark, "name"), view={"ground": mark})

    def _remove_ground(self, mark: str) -> None:
        sketch, like = self.sketch(), drawable(self.keys).legend[mark].like
        sketch.paint([cell for cell, own in enumerate(sketch.marks) if own == mark], like)
        del self.keys["legend"][mark]
        self._keep(sketch)

    # The picture.

    def put_picture(self, picture: Kept, file: str) -> Outcome:
        """Lay a picture under the map, or under a new one."""
        if is_new := "map" not in self.draft.data:
            self.draft.data["map"] = self._chosen(self.draft.game.usual_grid)
        self.keys["picture"] = {"id": picture.id}
        self._place_picture(first_placement(picture, file, self.sketch().layout.columns))
        if is_new:
            self.replace(self.keys)
        return Outcome(view={})

    def _placement(self) -> Placement:
        picture = drawable(self.keys).picture
        if picture is None:
            raise EditConflictError(gone=True)
        return Placement(*picture.box(self.sketch().layout))

    def _with_picture_fixed(self, keys: Data) -> Data:
        """A picture without a size would stretch with the map."""
        return keys | {"picture": keys["picture"] | self._placement()._asdict()} if "picture" in keys else keys

    def _place_picture(self, placement: Placement, fits_map: bool = True) -> None:
        """With `fits_map`, the map takes the picture's size, but loses nothing that is drawn."""
        sketch = self.sketch()
        columns = rows_for(placement.left + placement.width, hexes=False)
        rows = rows_for(placement.top + placement.height, sketch.layout.hexes)
        if rows > limits.MAP_SIDE:
            raise InputError(msg("The picture would be more than {limit} cells high.", limit=limits.MAP_SIDE))
        self.keys["picture"] |= {key: round(value, 4) for key, value in placement._asdict().items()}
        if fits_map:
            least = sketch.used_size()
            self._resized(min(max(columns, least[0]), limits.MAP_SIDE), max(rows, least[1]))


def _cells(sketch: Sketch, edit: MapEdit, same_ground: bool) -> set[int]:
    if edit.shape == "fill":
        return sketch.flooded(edit.points[-1], same_ground)
    return sketch.brushed(edit.points) if edit.shape == "brush" else sketch.block(edit.points)


def _whole(text: str, field: str) -> int:
    return read_field(field, values.number, text.strip())
