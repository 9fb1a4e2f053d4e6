"""What the trials play: bundled and random fights and adventures, and random lines for them."""

from contextlib import suppress
from itertools import count

from support.random_powers import with_powers
from support.wandering import wandering_line

from affray.encounters import Adventure, adventure_from_data, bundled, from_data, load
from affray.errors import EncounterError
from affray.game_api.syntax.format import quote
from affray.table import adventures
from affray.table.live import Table

GAMES = ("dark-eye", "tarnished-tale", "fear-the-dark")
ADVENTURES = [item.name for item in bundled() if item.kind == "adventure"]
TRAP = {"name": "Zqtrap", "power": {"effects": [{"damage": "1d6"}]}}
_PLACES = ("cell", "position", "far", "zone", "facing")


def random_map(random):
    """Three rooms in a row. One wall is made of cells and the other is thin, and each has a door."""
    columns, rows = random.randint(13, 18), random.randint(6, 9)
    cells = [random.choices(".o~#*xt", (78, 4, 5, 5, 3, 2, 3), k=columns) for _ in range(rows)]
    for row in cells:
        row[4] = "#"
    cells[1][3:6], cells[4][3:6] = ".+.", "./."
    return {
        "grid": random.choice(["square", "hex"]),
        "rows": ["".join(row) for row in cells],
        "legend": {"t": TRAP},
        "walls": ["9,0 9,2", f"9,3 9,{rows - 2}"],
        "doors": [{"from": "9,2", "to": "9,3"}],
    }


def on_random_map(random, data):
    sides = {side: [_without(sheet, _PLACES) for sheet in sheets] for side, sheets in data["sides"].items()}
    scene = _without(data.get("scene", {}), ("distance", "room", "zones", "wandering"))
    stated = random_map(random)
    if data["game"] == "fear-the-dark":
        stated["zones"] = {"hall": ["A1:D6"], "gallery": ["F1:I6"], "vault": ["J1:M6"]}
        scene["zones"] = list(stated["zones"])
        for place, sheets in enumerate(sides.values()):
            for sheet in sheets:
                sheet["zone"] = random.choice(scene["zones"]) if place else "hall"
    return data | {"sides": sides, "scene": scene, "map": stated}


def _without(data, keys):
    return {key: value for key, value in data.items() if key not in keys}


def _first_valid(make):
    """A random mix may be refused, such as a large creature on a map that has no room for it."""
    for _ in range(50):
        with suppress(EncounterError):
            return make()
    return make()


def random_fight(random, game):
    """A bundled fight with random powers, and often random house rules, on a random map."""
    return _first_valid(lambda: from_data(on_random_map(random, with_powers(game, random.randrange(10**6)))))


def random_adventure(random, game):
    return _first_valid(lambda: adventure_from_data(_two_fights(random, game)))


def _two_fights(random, game):
    """Two random fights with the party of the first, and a trap and rests."""
    first, second = (random_fight(random, game).to_data() for _ in range(2))
    party = [_without(sheet, (*_PLACES, "priorities")) for sheet in next(iter(first["sides"].values()))]
    stages = [
        {"fight": _without(one, ("game", "format", "rules")) | {"sides": dict([*one["sides"].items()][1:])}}
        for one in (first, second)
    ]
    stages[1:1] = [{"rest": "short"}, {"title": "Rocks", "targets": 2, "effects": [{"damage": "1d6"}]}]
    stages.insert(random.choice([0, 3]), {"rest": random.choice(["night", "full"])})
    return {"game": game, "party": party, "rules": first.get("rules", {}), "stages": stages}


def subjects(random, game, with_adventures=True):
    """Without end, and in turn: a random fight, a bundled fight, the bundled adventure and a random one."""
    fights = [item.name for item in bundled() if item.kind == "encounter" and item.game == game]
    random.shuffle(fights)
    for number in count():
        yield random_fight(random, game)
        yield load(fights[number % len(fights)])
        if with_adventures:
            yield load(random.choice([name for name in ADVENTURES if name.startswith(game)]))
            yield random_adventure(random, game)


def started(store, subject, seed):
    return (adventures.start_adventure if isinstance(subject, Adventure) else Table.start)(store, subject, seed=seed)


def winning_line(table):
    """It takes one of the sides that are against the party out of the fight."""
    party = table.fight.sides[0].team
    foes = [one.side.name for one in table.fight.fighters if one.side.team != party and one.health() > 0]
    return f"kill {quote(foes[0])}" if foes else "end"


def random_line(random, table):
    """As `wandering_line`. In an adventure the lines also end fights, rest and go from stage to stage."""
    luck = random.random()
    if table.runner.playthrough is None or table.head.question:
        return wandering_line(random, table)
    if table.fight.over and luck < 0.7:
        onward = ["proceed"] * 6 + ["proceed hidden", "proceed 1", "skip", "tend", "undo", "redo", "reroll"]
        return random.choice([*onward, "rest short", "rest night", "rest full", "explore 2", "insert rest short"])
    if adventures.can_take_back(table) and luck < 0.15:
        return "takeback"
    return winning_line(table) if luck < 0.05 else wandering_line(random, table)
