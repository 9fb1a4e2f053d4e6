"""Which move a seat means by pointing at a cell of the map."""

import math
from typing import Any, NamedTuple

from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, Fighter, are_enemies
from affray.engine.map.search import UNLIMITED
from affray.engine.powers import Power
from affray.game_api.map_play import MapPlay, Reach
from affray.game_api.syntax.format import verb_of
from affray.game_api.syntax.verbs import Pick, Verb, Who
from affray.i18n import plain
from affray.table.views.known_fight import KnownFight, behind_doors

ATTACK, FACE, OPEN = "attack", "face", "open"


class Tool(NamedTuple):
    """A move other than the usual ones that can be aimed on the map: its verb, and the power or spell if it has one."""

    verb: Verb
    option: str = ""
    value: Any = None

    @property
    def key(self) -> str:
        return f"{self.verb.word} {plain(self.option)}".strip()

    def aimed(self, actor: Fighter, target: Fighter) -> AnyMove:
        chosen = {self.verb.slots[0].name: self.value} if self.option else {}
        return self.verb.move(actor=actor, **chosen, **{self.verb.target_slots()[0].name: target})


class Meant(NamedTuple):
    move: AnyMove | None
    other: Fighter | None = None  # who is pointed at
    obstacle: str = ""  # why the move is not the attack on them


def play_of(known: KnownFight) -> MapPlay:
    return known.runner.encounter.game.map_play


def actors(known: KnownFight) -> list[Fighter]:
    """Those whom the seat can play by pointing, the likeliest first."""
    fight, eyes = known.fight, known.eyes
    if fight.over or known.runner.encounter.game.awaits_gm(fight):
        return []
    own = [one for one in known.located if one.status == STANDING and (eyes.gm or one.name in eyes.own)]
    on_turn = [one for one in own if not fight.turn_refusal(one) and (one is fight.to_act or one.pc)]
    return sorted(on_turn, key=lambda one: one is not fight.to_act) or ([] if eyes.gm else own[:1])


def reach(known: KnownFight, actor: Fighter) -> Reach:
    """The cells that the actor can move to now."""
    if (actor, "reach") not in known.notes:
        play, fight = play_of(known), known.fight
        found = play.reach(fight, actor)
        # The nearest cells tell whether it may move at all.
        nearest = sorted(found.near, key=lambda cell: known.map.layout.distance(actor.cell, cell))[:8]
        moves = (play.move_to(fight, actor, cell, found) for cell in nearest)
        may_move = any(move is not None and not fight.refusal(move) for move in moves)
        known.notes[actor, "reach"] = Reach(*({*cells} - known.unknown for cells in found)) if may_move else Reach()
    cached: Reach = known.notes[actor, "reach"]
    return cached


def tools(known: KnownFight, actor: Fighter) -> dict[str, Tool]:
    """By key. A power is listed even if nobody is in its range, since pointing at someone then says so."""
    if (actor, "tools") not in known.notes:
        fight, found = known.fight, []
        for move in [] if fight.turn_refusal(actor) else _offers(known, actor):
            verb = verb_of(move, known.runner.verbs)
            if verb.gm or verb.word == ATTACK or verb.word in play_of(known).walks or not verb.target_slots():
                continue
            first, value = verb.slots[0], getattr(move, verb.slots[0].name)
            if isinstance(first, Pick) and isinstance(value, Power):
                found += [Tool(verb, name, one) for name, one in first.options(fight, actor).items() if one is value]
            elif isinstance(first, Who) and not any(slot.required for slot in verb.slots[1:]):
                found += [] if fight.refusal(move) or not _is_aimed(move, first) else [Tool(verb)]
        found += [Tool(verb) for verb in known.runner.verbs if verb.word == FACE and not fight.turn_refusal(actor)]
        known.notes[actor, "tools"] = {tool.key: tool for tool in found}
    cached: dict[str, Tool] = known.notes[actor, "tools"]
    return cached


def _is_aimed(move: AnyMove, slot: Who) -> bool:
    """A move such as fleeing can name someone, but is not made at them."""
    return getattr(move, slot.name) is not None or slot.name != "target"


def _offers(known: KnownFight, actor: Fighter) -> list[AnyMove]:
    if (actor, "offers") not in known.notes:
        known.notes[actor, "offers"] = known.fight.offers(actor)
    cached: list[AnyMove] = known.notes[actor, "offers"]
    return cached


def meant(known: KnownFight, actor: Fighter, cell: int, tool: Tool | None = None) -> Meant:
    fight, play = known.fight, play_of(known)
    there = [one for one in known.located if cell in known.map.cells_of(one)]
    other = next((one for one in there if one.status == STANDING), None)
    if tool is not None and tool.verb.word == FACE:
        return Meant(_turn_to(known, actor, cell, tool.verb))
    if tool is not None:
        other = other or next(iter(there), None) or _nearest_target(known, actor, cell, tool)
        return Meant(None if other is None else tool.aimed(actor, other), other)
    if other is None:
        return Meant(_move_to(known, actor, cell))
    if not are_enemies(actor, other):
        return Meant(play.move_for_friend(fight, actor, other), other)
    attack = _attack(known, actor, other)
    obstacle = fight.refusal(attack)
    closer = play.move_up_to(fight, actor, other) if obstacle else None
    return Meant(attack, other) if closer is None or fight.refusal(closer) else Meant(closer, other, obstacle)


def _move_to(known: KnownFight, actor: Fighter, cell: int) -> AnyMove | None:
    ground = known.map.grid.ground(cell)
    if cell in known.unknown:
        is_by_door = cell in behind_doors(known.map.layout, known.view)
        move = play_of(known).move_to(known.fight, actor, cell, reach(known, actor)) if is_by_door else None
        if move is not None and verb_of(move, known.runner.verbs).word == OPEN:
            return move
        return _move_near(known, actor, cell)
    if ground.is_wall and not ground.is_door:
        return None
    return play_of(known).move_to(known.fight, actor, cell, reach(known, actor))


def _move_near(known: KnownFight, actor: Fighter, unseen: int) -> AnyMove | None:
    """Pointing into the fog means going as near to that place as the seat knows a way."""
    battlefield, layout = known.map, known.map.layout
    if battlefield.zones is not None:
        return None

    def gap(cell: int) -> float:
        return math.hypot(layout.x(cell) - layout.x(unseen), layout.y(cell) - layout.y(unseen))

    if (actor, "walkable") not in known.notes:
        battlefield.explore(actor, UNLIMITED, opens_doors=False)
        known.notes[actor, "walkable"] = [cell for cell in battlefield.search.reached if cell not in known.unknown]
    nearest = min(known.notes[actor, "walkable"], key=gap, default=actor.cell)
    return None if nearest == actor.cell else play_of(known).move_to(known.fight, actor, nearest, reach(known, actor))


def _attack(known: KnownFight, actor: Fighter, foe: Fighter) -> AnyMove:
    """The plain attack or, if the rules refuse that, the first one on offer that they allow."""
    fight, verb = known.fight, next(verb for verb in known.runner.verbs if verb.word == ATTACK)
    usual, slot = Tool(verb).aimed(actor, foe), verb.target_slots()[0].name
    if not fight.refusal(usual) or fight.turn_refusal(actor):
        return usual
    others = (move for move in _offers(known, actor) if type(move) is verb.move and getattr(move, slot) is foe)
    return next((move for move in others if not fight.refusal(move)), usual)


def _nearest_target(known: KnownFight, actor: Fighter, cell: int, tool: Tool) -> Fighter | None:
    """The rules aim an area at a fighter, so on free ground it goes to the nearest one that they allow."""
    place = known.map.middle(cell, 1)
    for one in sorted(known.located, key=lambda one: math.dist(place, known.map.middle(one.cell, one.size))):
        move = tool.aimed(actor, one)
        if not known.fight.refusal(move):
            return one if play_of(known).area(known.fight, move).cells else None
    return None


def _turn_to(known: KnownFight, actor: Fighter, cell: int, verb: Verb) -> AnyMove | None:
    layout = known.map.layout
    x, y = known.map.middle(actor.cell, actor.size)
    if cell in known.map.cells_of(actor):
        return None
    return verb.move(actor=actor, direction=layout.direction_of(layout.x(cell) - x, layout.y(cell) - y))
