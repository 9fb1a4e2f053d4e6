"""`plain` on a map, and the way to an exit for whoever has orders to flee."""

from typing import final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.search import UNLIMITED
from affray.engine.moves import Pass
from affray.engine.orders import Priorities
from affray.games.tarnished_tale.rules.battleground import can_retreat, can_strike, planner_of
from affray.games.tarnished_tale.rules.moves.actions import MapAttack
from affray.games.tarnished_tale.rules.moves.endings import Retreat
from affray.games.tarnished_tale.rules.moves.positions import advance, way_out
from affray.games.tarnished_tale.rules.moves.walking import Walk, immobility
from affray.games.tarnished_tale.rules.state import MANEUVER, Character, TaleFight
from affray.games.tarnished_tale.rules.tactics.plain import Plain


@final
class PlainOnMap(Plain):
    def in_combat(self, fight: TaleFight, me: Character) -> AnyMove:
        """Attack its usual target, or go to where it can. If no way leads there, take the next."""
        planner, weapon, enemies = planner_of(fight), me.profile.first_weapon, me.side.enemies
        count: i64 = len(enemies)
        for place in range(me.rank, me.rank + count):
            target = enemies[place % count]
            if can_strike(fight, me, target, weapon):
                return MapAttack(me, target)
            if i64(target.seen_at[me.side.team]) != OFF_MAP and not immobility(me):
                way = planner.way_to_attack(me, target, weapon.reach, UNLIMITED)
                if way and (walked := planner.stretch(me, way, me.profile.speed)):
                    return Walk(me, walked[-1])
        for target in enemies:  # with no way to anyone, any weapon that reaches will do
            if not (other := MapAttack(me, target)).rule_refusal(fight):
                return other
        return advance(fight, me, enemies, weapon.reach, 0, False)


def ordered_on_map(fight: TaleFight, me: Character) -> AnyMove | None:
    """The first of its orders that it can follow. Ordered to retreat, it first walks to where it can."""
    priorities = fight.orders[me.name]
    assert isinstance(priorities, Priorities)
    for order in priorities.orders:
        for target in order.targets(fight, me) if order.applies(fight, me) else []:
            move = order.move(target)
            if move is not None and not move.refusal(fight):
                return move
            if isinstance(move, Retreat) and not (me.just_caught or immobility(me) or fight.phase == MANEUVER):
                if can_retreat(fight, me):
                    return Pass(me) if Retreat(me).refusal(fight) else Retreat(me)
                if (walk := way_out(fight, me)) is not None:
                    return walk
    return None
