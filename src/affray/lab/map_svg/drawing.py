"""A whole map: a stack of layers for a page, or one picture for a report, and its key."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from pathlib import Path

from markupsafe import Markup, escape

from affray.engine.map.layout import Layout
from affray.game_api.map_view import MapView, team_colour
from affray.i18n import Label, msg, translate
from affray.lab.map_svg import terrain
from affray.lab.map_svg.labels import Box
from affray.lab.map_svg.shapes import number, pair, size
from affray.lab.map_svg.tokens import Piece, body, tokens

LAYERS = ("picture", "ground", "zones", "walls", "fog", "marks", "tokens", "arrows")  # from the bottom up
STYLE = Path(__file__).with_name("static") / "map-drawing.css"
_MARGIN = 0.6  # for the names of the rows and columns
_ONE_SQUARE = Layout(1, 1, False)


def layer(view: MapView, content: str) -> Markup:
    """Some SVG in the map's coordinates, as one layer of a page's stack."""
    return Markup(
        f'<svg viewBox="0 0 {pair(size(view))}" data-grid="{view.grid}" data-columns="{view.columns}" '
        f'data-rows="{view.rows}">{content}</svg>'
    )


def layers(
    view: MapView, pieces: Iterable[Piece] | None = None, taken: Sequence[Box] = (), /, **more: str
) -> dict[str, Markup]:
    """Every layer by the id of its element.

    `more` has the SVG for any of `LAYERS`, such as `marks`. Names keep clear of `taken`.
    """
    return {f"map-{name}": layer(view, content) for name, content in _contents(view, pieces, more, taken).items()}


def picture(address: str, box: tuple[float, float, float, float]) -> Markup:
    """For the layer `picture`. `box` is its left, top, width and height."""
    left, top, width, height = map(number, box)
    return Markup(
        f'<image href="{escape(address)}" x="{left}" y="{top}" width="{width}" height="{height}" '
        'preserveAspectRatio="none"/>'
    )


def standalone(
    view: MapView,
    title: str,
    pieces: Iterable[Piece] | None = None,
    window: tuple[float, float, float, float] = (-inf, -inf, inf, inf),
    **more: str,
) -> Markup:
    """One SVG element that needs no script. Its page needs the style sheet `STYLE`.

    `window` is the left, top, right and bottom of the part to show.
    """
    left, top = (max(edge, -_MARGIN) for edge in window[:2])
    right, bottom = (min(edge, most + _MARGIN) for edge, most in zip(window[2:], size(view), strict=True))
    box = f"{pair((left, top))} {pair((right - left, bottom - top))}"
    drawn = "".join(f'<g class="map-{name}">{content}</g>' for name, content in _contents(view, pieces, more).items())
    return Markup(f'<svg class="map" viewBox="{box}" role="img" aria-label="{escape(translate(title))}">{drawn}</svg>')


def _contents(
    view: MapView, pieces: Iterable[Piece] | None, more: Mapping[str, str], taken: Sequence[Box] = ()
) -> dict[str, str]:
    zones, zone_names = terrain.zones(view, taken)
    drawn = {
        "ground": terrain.ground(view),
        "zones": zones,
        "walls": terrain.walls(view),
        "tokens": tokens(view, map(Piece, view.fighters) if pieces is None else pieces, [*taken, *zone_names]),
    }
    return {name: more.get(name, drawn.get(name, "")) for name in LAYERS}


def key(view: MapView, sides: Mapping[int, str] | None = None, more: Iterable[tuple[str, str]] = ()) -> Markup:
    """What the signs on this map mean. `sides` names the teams. The patterns are those of the map's ground layer."""
    signs = [
        (f'<g class="token team-{team_colour(team)}" transform="translate(.5 .5) scale(.011)">{body(team)}</g>', name)
        for team, name in sorted((sides or {}).items())
    ]
    plain_ground = [kind for kind in view.legend if kind.mark != "." and kind.like not in "+/"]
    signs += [(terrain.ground_of_kind(_ONE_SQUARE, kind.mark, kind, view.legend), kind.name) for kind in plain_ground]
    if view.walls:
        signs.append((terrain.thin_walls([[(0.1, 0.5), (0.9, 0.5)]]), msg("thin wall")))
    if view.doors or any(kind.like in "+/" for kind in view.legend):
        signs.append((terrain.door((0, 0.5), (1, 0.5), False), Label("closed door")))
        signs.append((terrain.door((0, 0.85), (1, 0.85), True), Label("open door")))
    return key_of([*signs, *more])


def key_of(signs: Iterable[tuple[str, str]]) -> Markup:
    """Each sign is the SVG of one cell, with its meaning."""
    items = "".join(
        f'<li><svg viewBox="-.1 -.1 1.2 1.2" aria-hidden="true">{sign}</svg>{escape(translate(name))}</li>'
        for sign, name in signs
    )
    return Markup(f'<ul class="map map-key">{items}</ul>')
