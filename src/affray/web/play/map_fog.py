"""The layers of a live map that depend on what the players have seen: the picture and the fog."""

from contextlib import suppress
from functools import lru_cache

from markupsafe import Markup

from affray.game_api.map_view import IN_SIGHT, REMEMBERED, UNKNOWN, MapView
from affray.i18n import msg
from affray.lab.map_svg.drawing import key_of, layer, picture
from affray.lab.map_svg.shapes import layout_of, outline_of
from affray.lab.map_svg.terrain import area_of
from affray.table.live import Table
from affray.table.storage.pictures import Kept, Pictures
from affray.table.storage.store import Store
from affray.table.views.fog import players_sight
from affray.web.pages import picture_address
from affray.web.play.tiles import Tile, tiles_of

_TILE = '<g data-about="{} {}">{image}</g>'  # a tile keeps its element as others appear, so that none flickers
_HATCH = (
    '<defs><pattern id="map-unexplored" width=".354" height=".354" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path class="fog-hatch" d="M.177 0V.354"/></pattern></defs>'
)


def fog_regions(table: Table, view: MapView | None, code: str | None) -> dict[str, Markup]:
    """The players' tiles are served under the table's `code`. Without one, the layers are the GM's."""
    if view is None:
        return {}
    under, over = (
        (_whole_picture(table, view), _shading(table, view)) if code is None else _for_players(table, view, code)
    )
    explained = _key(is_gm=code is None) if over else Markup()
    return {"map-picture": layer(view, under), "map-fog": layer(view, over), "map-fog-key": explained}


def _key(is_gm: bool) -> Markup:
    if is_gm:
        meanings = {
            "out-of-sight": msg("out of the heroes' sight"),
            "out-of-sight never-seen": msg("never seen by the heroes"),
            "revealed": msg("revealed to the players"),
        }
    else:
        meanings = {"remembered": msg("seen earlier"), "unexplored": msg("not seen yet")}
    return key_of(
        ("".join(f'<path class="{name}" d="M0 0H1V1H0Z"/>' for name in names.split()), meaning)
        for names, meaning in meanings.items()
    )


def _for_players(table: Table, view: MapView, code: str) -> tuple[str, str]:
    under = "".join(
        _TILE.format(*tile.pixels, image=picture(f"/join/{code}/tiles/{name}.jpg", tile.box()))
        for name, tile in seats_tiles(table, view).items()
    )
    if not view.sight:
        return under, ""
    whole, seen, in_sight = _outlines(view, view.sight)
    # The unexplored part lies under the walls, since a thin wall at its edge reaches into it.
    under += _area("unexplored", whole, seen)
    return under, _area("remembered", seen, in_sight) + _area("in-sight", in_sight)


def seats_tiles(table: Table, view: MapView) -> dict[str, Tile]:
    stated, kept = table.encounter.map and table.encounter.map.picture, kept_picture(table)
    return tiles_of(kept, stated, view) if kept and stated else {}


def kept_picture(table: Table) -> Kept | None:
    stated = table.encounter.map and table.encounter.map.picture
    with suppress(LookupError):
        return _kept(table.timeline.store, stated.id) if stated and stated.id else None
    return None


@lru_cache(maxsize=2)
def _kept(store: Store, id: str) -> Kept:
    """It raises for a missing picture, so that one which is added later is found."""
    kept = Pictures(store).get(id)
    if kept is None:
        raise LookupError(id)
    return kept


def _whole_picture(table: Table, view: MapView) -> str:
    stated, kept = table.encounter.map and table.encounter.map.picture, kept_picture(table)
    return picture(picture_address(kept.id), stated.box(layout_of(view))) if kept and stated else ""


def _shading(table: Table, view: MapView) -> str:
    """For the GM: what the players do not see is shaded, and what they have never seen is hatched as well."""
    fog, sight = table.runner.fog, players_sight(table)
    if fog is None or not sight:
        return ""
    revealed = outline_of(layout_of(view), fog.revealed)
    whole, seen, in_sight = _outlines(view, sight)
    shaded = _area("out-of-sight", whole, in_sight) + _area("never-seen", whole, seen)
    return f'<g class="players-sight">{_HATCH}{shaded}<path class="revealed" d="{revealed}"/></g>'


def _outlines(view: MapView, sight: list[str]) -> list[str]:
    """Of the whole map, of what has been seen, and of what is in sight. Each holds the next."""
    layout, marks = layout_of(view), "".join(sight)
    return [
        area_of(layout, marks, kinds) for kinds in (UNKNOWN + REMEMBERED + IN_SIGHT, REMEMBERED + IN_SIGHT, IN_SIGHT)
    ]


def _area(name: str, outline: str, hole: str = "") -> str:
    return f'<path class="{name}" fill-rule="evenodd" d="{outline}{hole}"/>' if outline != hole else ""
