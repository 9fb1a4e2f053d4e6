"""The map of a live fight, as one region for each layer, so that a move sends only the layers that it changes."""

from functools import lru_cache

from markupsafe import Markup

from affray.game_api.map_view import Token, has_facing
from affray.i18n import Label, and_list, msg, translate
from affray.lab.map_svg import threats
from affray.lab.map_svg.drawing import key, layers
from affray.lab.map_svg.tokens import Piece
from affray.table.live import Seat, Table
from affray.table.views.board import HEALTH_WORDS, Board, Card
from affray.table.views.ways import latest_ways
from affray.web.play.threat_arrows import threat_arrows


def map_regions(table: Table, seat: Seat, shown: Board) -> dict[str, Markup]:
    """`shown` is the seat's board. A fight without a map has none of these regions."""
    if shown.map is None:
        return {}
    cards, faces = {card.name: card for card in shown.fighters}, has_facing(table.encounter.game)
    ways = latest_ways(table, seat)
    eyes = table.eyes(seat)
    outlook = None if shown.over else table.encounter.game.map_play.outlook(table.fight, eyes)
    arrows = threats.Drawn() if outlook is None else threat_arrows(shown.map, eyes, outlook)
    losses = {} if outlook is None else {eyes.name(one): loss for one, loss in outlook.losses.items()}
    pieces = [
        _piece(one, cards[one.name], faces, ways.get(one.name, []), losses.get(one.name, 0))
        for one in shown.map.fighters
    ]
    drawn = layers(shown.map, pieces, arrows.boxes, marks=arrows.below, arrows=arrows.above)
    return drawn | {"map-key": key(shown.map, _sides(shown), () if outlook is None else threats.signs())}


def _piece(token: Token, card: Card, faces: bool, way: list[str], loss: int) -> Piece:
    """Everything comes from the card, which holds only what the seat may know."""
    health, pool = None, card.pools[0] if card.pools else None
    if pool:
        health = pool.value / max(pool.most, 1)
    elif card.health:
        health = 1 - [words for _, words in HEALTH_WORDS].index(Label(card.health)) / len(HEALTH_WORDS)
    stands, hidden = token.status == "standing", card.gm is not None and card.gm.shown == "nothing"
    in_words = (
        f"{pool.value}/{pool.most} {translate(pool.name)}" if pool and card.health else card.health or card.status
    )
    about = [
        in_words if not stands or health is not None else "",
        _facing(token.facing) if faces and stands else "",
        msg("hidden") if hidden else "",
    ]
    states = [translate(fact.text) for fact in card.facts if fact.label in ("Conditions", "State") and fact.text]
    return Piece(
        token,
        health=health,
        losing=loss / max(pool.most, 1) if pool else 0,
        rough=not card.pools,
        conditions=[*map(Label, card.effects), *(one for listed in states for one in listed.split(", "))],
        acting=card.acting,
        hidden=hidden,
        faces=faces,
        way=way,
        about=", ".join(map(translate, filter(None, about))),
    )


@lru_cache
def _facing(direction: str) -> str:
    return msg("facing {direction}", direction=Label(direction))


def _sides(shown: Board) -> dict[int, str]:
    teams = {card.team for card in shown.fighters}
    return {team: and_list(dict.fromkeys(card.side for card in shown.fighters if card.team == team)) for team in teams}
