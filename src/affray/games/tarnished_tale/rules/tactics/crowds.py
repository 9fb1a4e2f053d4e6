"""Whom `smart` considers in a large fight."""

from typing import Final

from mypy_extensions import i64

from affray.engine.crowds import IN_VIEW, in_view
from affray.engine.fighters import STANDING, are_enemies, is_among
from affray.engine.powers import HEAL, Power
from affray.games.tarnished_tale.rules.distance import has_room
from affray.games.tarnished_tale.rules.state import Character, TaleFight
from affray.games.tarnished_tale.rules.tactics.estimates import threat_per_hp
from affray.games.tarnished_tale.rules.wounds import can_be_helped

SCANNED: Final = 32  # in a crowd, how many enemies it compares by threat and wounds alone


def foes_in_view(fight: TaleFight, me: Character) -> list[Character]:
    """The enemies to consider. In a crowd: a sample, the one it faces, and the best target among `SCANNED`."""
    enemies, beside = me.side.enemies, me.facing
    foes = in_view(me, enemies)
    if foes is enemies:
        return foes
    count: i64 = len(enemies)
    promising, most = foes[0], 0.0
    place = me.rank % count
    for _step in range(min(count, SCANNED)):  # compiled, a bare `_` is boxed
        enemy = enemies[place]
        worth = threat_per_hp(fight, enemy)
        if worth > most and has_room(me, enemy):
            promising, most = enemy, worth
        place += 1
        if place == count:
            place = 0
    if not is_among(promising, foes):
        foes.append(promising)
    if beside is not None and beside.status == STANDING and are_enemies(me, beside) and not is_among(beside, foes):
        foes.append(beside)
    return foes


def friends_in_view(fight: TaleFight, me: Character, power: Power) -> list[Character]:
    """The allies to consider for a power. In a crowd a healer samples only the wounded, so as not to miss them."""
    if len(fight.fighters) <= IN_VIEW:
        return fight.fighters
    if not power.only_does(HEAL):
        return in_view(me, [other for other in fight.fighters if can_be_helped(me, other)])
    return in_view(me, [other for other in fight.fighters if other.hp < other.profile.hp and can_be_helped(me, other)])
