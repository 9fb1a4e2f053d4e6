"""Situations such as darkness or cover, as bits. They apply to the scene, to one fighter or to one attack."""

from typing import Final

from mypy_extensions import i64

VISIBILITY_0: Final = 1 << 0
VISIBILITY_1: Final = 1 << 1
VISIBILITY_2: Final = 1 << 2
VISIBILITY_3: Final = 1 << 3
VISIBILITY_4: Final = 1 << 4
DRY: Final = 1 << 5
WAIST_DEEP: Final = 1 << 6
UNDER_WATER: Final = 1 << 7
CRAMPED: Final = 1 << 8
ADVANTAGE: Final = 1 << 9
BEHIND: Final = 1 << 10
HALF_COVER: Final = 1 << 11
FULL_COVER: Final = 1 << 12
STILL: Final = 1 << 13
MOVING: Final = 1 << 14
ZIGZAG: Final = 1 << 15
WALK: Final = 1 << 16
TROT: Final = 1 << 17
GALLOP: Final = 1 << 18
PRONE: Final = 1 << 19
CLOSE: Final = 1 << 20
MEDIUM: Final = 1 << 21
FAR: Final = 1 << 22
INTO_MELEE: Final = 1 << 23
AT_MOUNT: Final = 1 << 24
WEAPON_SIDE: Final = 1 << 40  # of a rider, where its shield does not reach
# These overrule a map for one attack.
NO_COVER: Final = 1 << 52
FROM_THE_FRONT: Final = 1 << 53
NOT_CRAMPED: Final = 1 << 54
WEAK_SPOT_KNOWN: Final = 1 << 55  # the bits above it are `zones.AIMED`

# Of each family only one holds at a time.
VISIBILITY: Final = VISIBILITY_0 | VISIBILITY_1 | VISIBILITY_2 | VISIBILITY_3 | VISIBILITY_4
WATER: Final = DRY | WAIST_DEEP | UNDER_WATER
COVER: Final = HALF_COVER | FULL_COVER
MOTION: Final = STILL | MOVING | ZIGZAG
GAIT: Final = WALK | TROT | GALLOP
BAND: Final = CLOSE | MEDIUM | FAR

OF_THE_SCENE: Final = {
    "visibility 0": VISIBILITY_0,
    "visibility 1": VISIBILITY_1,
    "visibility 2": VISIBILITY_2,
    "visibility 3": VISIBILITY_3,
    "visibility 4": VISIBILITY_4,
    "dry": DRY,
    "waist-deep": WAIST_DEEP,
    "under water": UNDER_WATER,
    "cramped": CRAMPED,
}
_PERSONAL: Final = {
    "advantage": ADVANTAGE,
    "from behind": BEHIND,
    "half cover": HALF_COVER,
    "full cover": FULL_COVER,
    "still": STILL,
    "moving": MOVING,
    "zigzag": ZIGZAG,
    "walk": WALK,
    "trot": TROT,
    "gallop": GALLOP,
}
OF_A_FIGHTER: Final = {"prone": PRONE, **_PERSONAL, **OF_THE_SCENE, "weak spot known": WEAK_SPOT_KNOWN}
OF_AN_ATTACK: Final = {
    **_PERSONAL,
    "close": CLOSE,
    "medium": MEDIUM,
    "far": FAR,
    "into melee": INTO_MELEE,
    "mount": AT_MOUNT,
    "weapon side": WEAPON_SIDE,
    **OF_THE_SCENE,
}
OVERRULING_A_MAP: Final = {"no cover": NO_COVER, "from the front": FROM_THE_FRONT, "not cramped": NOT_CRAMPED}
OF_THE_GROUND: Final = {**OF_THE_SCENE, "dark": VISIBILITY_3}


def overlaid(under: i64, over: i64) -> i64:
    """Combine two sets of situations. Where both have one of the same family, the one in `over` holds."""
    if not under or not over:
        return under | over
    if over & VISIBILITY:
        under &= ~VISIBILITY
    if over & WATER:
        under &= ~WATER
    if over & COVER:
        under &= ~COVER
    if over & MOTION:
        under &= ~MOTION
    if over & GAIT:
        under &= ~GAIT
    if over & BAND:
        under &= ~BAND
    return under | over


def darkness(situations: i64) -> i64:
    """The level of visibility, if it is 1, 2 or 3: those three bits read as 1, 2 and 4."""
    return min((situations >> 1) & 7, 3)


def clearer(situations: i64, levels: i64) -> i64:
    """The situations with the visibility so many levels better."""
    return situations & ~VISIBILITY | (situations & VISIBILITY) >> max(min(levels, 5), 0)


def named(situations: i64) -> list[str]:
    return [name for name, bit in (OF_A_FIGHTER | OF_AN_ATTACK).items() if situations & bit]
