"""Fighters as tokens. Each side has its own shape, so that no meaning rests on colour."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from affray.game_api.map_sheets import Point
from affray.game_api.map_view import MapView, Token, team_colour
from affray.i18n import ProperName, plain, translate
from affray.lab.map_svg.labels import Box, Taken, text_width
from affray.lab.map_svg.shapes import centre, number, pair, size
from affray.lab.map_svg.terrain import heading

# A token is drawn in hundredths of a cell.
_SHAPES = (
    "M-38 0a38 38 0 1 0 76 0a38 38 0 1 0-76 0Z",
    "M-24-34h48q10 0 10 10v48q0 10-10 10h-48q-10 0-10-10v-48q0-10 10-10Z",
    "M-6-42q6-6 12 0l36 36q6 6 0 12l-36 36q-6 6-12 0l-36-36q-6-6 0-12Z",
    "M0-41L40-12L25 35H-25L-40-12Z",
)
_SCALES = {"tiny": 0.62, "ordinary": 1.0, "large": 1.85, "huge": 2.8}
_CORNERS = ((-0.22, -0.22), (0.22, 0.22), (0.22, -0.22), (-0.22, 0.22))
_LONGEST_NAME = 18
_NAME_SIZE = 0.23  # as in the style sheet
_CROSSED_EYE = "M-8 0q8-10 16 0q-8 10-16 0M-6 6L6-6"


@dataclass(frozen=True)
class Piece:
    """A token with what its reader may know of the fighter."""

    token: Token
    health: float | None = None  # the share that is left
    losing: float = 0  # the share that declared attacks would take
    rough: bool = False  # the health is known only in words, and is drawn in fifths
    conditions: Sequence[str] = ()
    acting: bool = False
    hidden: bool = False  # from the players
    faces: bool = False  # whether the game asks where it faces
    about: str = ""  # said on pointing at it, after its name
    way: Sequence[str] = ()  # the cells that it has just walked through, for the page to animate


class _Place(NamedTuple):
    """All of a token that decides where the names go."""

    name: str  # in the reader's language
    at: Point
    scale: float
    turn: int | None  # of the arrow that shows its facing
    team: int
    stands: bool
    has_badges: bool


class _Look(NamedTuple):
    """The rest of what is drawn of a token, in the reader's language."""

    english_name: str
    cell: str
    covers: str
    way: str
    about: str
    conditions: tuple[str, ...]
    health_bar: str
    acting: bool
    hidden: bool
    dead: bool


def tokens(view: MapView, pieces: Iterable[Piece], others: Iterable[Box] = ()) -> Markup:
    """The fallen lie below the rest. Names keep clear of `others`.

    A move changes few tokens, so drawings are kept by all that they show.
    """
    placed = sorted(_placed(view, pieces), key=lambda one: (one[1].stands, -one[1].at[1], one[0].acting))
    places = tuple([place for _, place in placed])
    labels = _names(places, tuple(others), size(view)[0])
    initials = _initials(frozenset([place.name for place in places]))
    drawn = [
        _token(place, _look(piece), initials[_split(place.name)[0]], label)
        for (piece, place), label in zip(placed, labels, strict=True)
    ]
    return Markup("".join(drawn))


def _placed(view: MapView, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, _Place]]:
    """Those who share a cell shrink into its corners."""
    hexes = view.grid == "hex"
    sharing: dict[tuple[str, ...], list[Piece]] = defaultdict(list)
    for piece in pieces:
        sharing[tuple(piece.token.covers)].append(piece)
    for covers, here in sharing.items():
        middle = centre(view, *covers)
        for number_here, piece in enumerate(here):
            one, at = piece.token, middle
            scale = _SCALES[one.size] * (0.88 if hexes and len(covers) > 1 else 1)
            if len(here) > 1 and (one.size == "tiny" or [other for other in here if _stands(other)] != [piece]):
                across, down = _CORNERS[number_here % 4]
                at, scale = (at[0] + across, at[1] + down), 0.52 * max(scale, 1)
            name, turn = translate(ProperName(one.name)), heading(one.facing, hexes) if piece.faces else None
            yield piece, _Place(name, at, scale, turn, one.team, _stands(piece), bool(piece.conditions))


def _stands(piece: Piece) -> bool:
    return piece.token.status == "standing"


def _look(piece: Piece) -> _Look:
    one = piece.token
    return _Look(
        plain(one.name),
        one.cell,
        " ".join(one.covers),
        " ".join(piece.way),
        translate(piece.about),
        tuple(map(translate, piece.conditions)),
        "" if piece.health is None else _health_bar(piece.health, piece.losing, piece.rough),
        piece.acting,
        piece.hidden,
        one.status == "dead",
    )


def body(team: int) -> str:
    return f'<path class="body" d="{_SHAPES[team_colour(team)]}"/>'


@lru_cache(maxsize=1024)
def _token(place: _Place, look: _Look, letters: str, label: str) -> str:
    name, at, scale, turn, team, stands, _ = place
    states = {"acting": look.acting, "unseen-by-players": look.hidden, "fallen": not stands, "small": scale < 0.7}
    classes = " ".join([f"token team-{team_colour(team)}", *(state for state, holds in states.items() if holds)])
    figure = '<circle class="halo" r="50"/>' * look.acting
    figure += body(team)
    if turn is not None and stands:
        figure += f'<path class="facing" transform="rotate({turn})" d="M-16-35L0-54L16-35Z"/>'
    copy = _split(name)[1]
    figure += f'<text class="initials{" long" * (len(letters + copy) > 2)}" y="5">{escape(letters)}{copy}</text>'
    figure += look.health_bar if stands else f'<path class="strike" d="M-27 27L27-27{"M-27-27L27 27" * look.dead}"/>'
    edge = 36 * scale
    label += f'<text class="name whole" y="{number(edge + 26)}">{escape(name)}</text>'
    told = ", ".join(filter(None, [name, look.cell, look.about, *look.conditions]))
    return (
        f'<g class="{classes}" data-about="{quote(look.english_name)}" data-name="{escape(look.english_name)}" '
        f'data-cell="{look.cell}" data-covers="{look.covers}" data-at="{pair(at)}" data-told="{escape(told)}" '
        f'data-way="{look.way}">'
        f'<g transform="translate({pair(at)}) scale(.01)"><g transform="scale({number(scale)})">{figure}</g>'
        f"{_badges(look.conditions if stands else (), look.hidden, edge)}{label}</g></g>"
    )


@lru_cache(maxsize=1024)
def _split(name: str) -> tuple[str, str]:
    """A name, and its number if it is one of several copies."""
    found = re.fullmatch(r"(.+) ([0-9]{1,3})", name)
    return (found[1], found[2]) if found else (name, "")


@lru_cache(maxsize=8)
def _initials(names: frozenset[str]) -> dict[str, str]:
    """One or two letters for each name without its number, different where the names allow it."""
    chosen: dict[str, str] = {}
    for stem, copy in sorted(map(_split, names)):
        if stem in chosen:
            continue
        words = re.findall(r"\w+", stem) or [stem.strip() or "?"]
        first = words[0][0].upper()[0]
        wanted = [first] if copy else [first + word[0].upper()[0] for word in words[:0:-1]]
        wanted += [first + letter.lower()[0] for letter in "".join(words)[1:]]
        chosen[stem] = next((letters for letters in wanted if letters not in chosen.values()), first)
    return chosen


@lru_cache(maxsize=8)
def _names(places: tuple[_Place, ...], others: tuple[Box, ...], map_width: float) -> list[str]:
    """The SVG of each token's name. Those of the first side get their places first."""
    taken, names = Taken([*others, *(box for one in places for box in _boxes(one))]), [""] * len(places)
    for index, place in sorted(enumerate(places), key=lambda one: one[1].team):
        if place.stands and place.scale >= 0.7:
            names[index] = _name(place, map_width, taken)
    return names


def _boxes(place: _Place) -> list[Box]:
    """What a token covers, with its badges."""
    (x, y), edge = place.at, 0.36 * place.scale
    covered = Box(x, y, 2 * edge, 2 * edge)
    return [covered, Box(x + edge - 0.04, y - edge + 0.02, 0.24, 0.24)] if place.has_badges else [covered]


def _name(place: _Place, map_width: float, taken: Taken) -> str:
    """Below the token, or else above or beside it. In a crowd it is left out, and the token's letters must do."""
    name, at, scale, turn, *_ = place
    if len(name) > _LONGEST_NAME:
        stem, copy = _split(name)
        name = f"{stem[: _LONGEST_NAME - 1 - len(copy)].rstrip()}…{copy}"

    def edge(side: int) -> float:
        """It keeps clear of the arrow that shows the facing."""
        return scale * (0.52 if turn is not None and abs((turn - side + 180) % 360 - 180) < 40 else 0.4)

    width = text_width(name, _NAME_SIZE) + 0.06
    above = edge(0) + 0.07 * place.has_badges
    for across, down, gap in ((0, 1, edge(180)), (0, -1, above), (1, 0, edge(90)), (-1, 0, edge(270))):
        box = Box(at[0] + across * (gap + width / 2), at[1] + down * (gap + 0.11), width, 0.2)
        # Between two tokens, a name could belong to either.
        beyond = Box(box.x + 0.15 * across, box.y + 0.18 * down, width, box.height)
        is_on_map = down > 0 or (box.y > 0 and width / 2 - 0.1 < box.x < map_width + 0.1 - width / 2)
        if is_on_map and taken.is_free(box) and taken.is_free(beyond):
            taken.add(box)
            position = f'x="{number(100 * across * (gap + 0.04))}" y="{number(100 * (box.y - at[1]) + 8)}"'
            return f'<text class="name{("", " after", " before")[across]}" {position}>{escape(name)}</text>'
    return ""


@lru_cache(maxsize=1024)
def _health_bar(health: float, losing: float, rough: bool) -> str:
    share = min(max(health, 0), 1)
    state = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    bar = '<rect class="track" x="-25" y="15" width="50" height="10" rx="1"/>'
    bar += f'<rect class="left {state}" x="-25" y="15" width="{number(50 * share)}" height="10" rx="1"/>'
    if lost := min(losing, share):
        stretch = f"M{number(50 * share - 25)} 20h{number(-50 * lost)}"
        bar += f'<g class="losing"><path d="{stretch}"/><path class="stripes" d="{stretch}"/></g>'
    return bar + '<path class="fifths" d="M-15 15v10M-5 15v10M5 15v10M15 15v10"/>' * rough


def _badges(conditions: Sequence[str], hidden: bool, edge: float) -> str:
    """A condition shows its first letter. From the third on they are counted."""
    letters = [one.strip()[:1].upper() for one in conditions]
    letters = letters if len(letters) <= 2 else [letters[0], f"+{len(letters) - 1}"]
    badges = "".join(
        f'<g class="badge" transform="translate({pair((edge - 4 - 26 * place, 2 - edge - 4 * place))})">'
        f'<circle r="13"/><text y="7">{escape(letter)}</text></g>'
        for place, letter in enumerate(letters)
    )
    if hidden:
        badges += (
            f'<g class="badge eye" transform="translate({pair((-edge, 4 - edge))})">'
            f'<circle r="14"/><path d="{_CROSSED_EYE}"/></g>'
        )
    return badges
