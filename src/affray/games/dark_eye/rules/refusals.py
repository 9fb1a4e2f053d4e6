"""The messages that say why a fighter's move is refused.

Tactics and priority lists try moves in every simulated turn, so each message is built only once.
"""

from functools import lru_cache
from typing import Final

from affray.i18n import FighterName, Label, msg

# Attacks.
OUT_OF_REACH: Final[str] = msg(
    "The target is out of reach, and the free action cannot get there safely. Move closer first."
)
VALUE_TOO_LOW: Final[str] = msg("No attack can be made at a value of 0 or less.")
ATTACKS_ITSELF: Final[str] = msg("A fighter cannot attack themselves.")
TARGET_ABSENT: Final[str] = msg("The target is not in the fight.")
TARGET_ON_FOOT: Final[str] = msg("The target is not mounted.")
LANCE_NEEDS_TILT: Final[str] = msg("A lance can be used only by a rider, in a Tilt.")
CROSSBOW_NOT_READY: Final[str] = msg("Readying a crossbow takes the free action, which is already spent.")
SHOT_UNDER_WATER: Final[str] = msg("Ranged weapons cannot be used under water.")
SHOT_IN_MELEE: Final[str] = msg("Ranged weapons cannot be used in melee.")
SHOT_AT_SEVERAL: Final[str] = msg("A ranged attack can have only one target.")
NO_SECOND_WEAPON: Final[str] = msg(
    "Two attacks need a one-handed melee weapon in each hand, or a manoeuvre such as Sweep."
)
TWO_WEAPONS_SPECIAL: Final[str] = msg("An attack with two weapons allows only basic manoeuvres.")
TWO_WEAPONS_TARGETS: Final[str] = msg("An attack with two weapons can have at most two targets.")
SWEEP_SAME_TARGET: Final[str] = msg("A sweep cannot strike the same target twice.")
SWEEP_TOO_MANY: Final[str] = msg("That is too many targets for this sweep.")
FURTHER_TARGET_AWAY: Final[str] = msg("Every target must be in reach.")
BARRED_FROM_ATTACK: Final[str] = msg("The target's critical defence allows no attack on it for now.")
WEAPON_SPENT: Final[str] = msg("That weapon has made all the attacks that it can in this turn.")
SWARM_TOO_SMALL: Final[str] = msg("Each part of a swarm must have at least its base size.")
IN_BLOODLUST: Final[str] = msg("Bloodlust allows only melee attacks, with no manoeuvre but Forceful Blow.")

# Manoeuvres and stances.
BARRED_FROM_MANOEUVRES: Final[str] = msg("The target's critical defence allows no manoeuvre against it for now.")
NO_ZONE_NAMED: Final[str] = msg("That manoeuvre needs a hit zone to aim at.")
NOT_FOR_RIDERS: Final[str] = msg("A rider can use no special manoeuvre except Mounted Charge.")
TOO_MANY_MANOEUVRES: Final[str] = msg("An attack takes at most one basic and one special manoeuvre.")
WRONG_WEAPON: Final[str] = msg("That manoeuvre does not suit the weapon.")
NEEDS_MOUNT: Final[str] = msg("That manoeuvre needs a mount.")
NEEDS_LONE_WEAPON: Final[str] = msg("That manoeuvre needs the other hand to be empty.")
NEEDS_FREE_HANDS: Final[str] = msg("That manoeuvre needs both hands to be empty.")
NEEDS_GALLOP: Final[str] = msg("That manoeuvre needs a gallop.")
NOT_WHILE_PRONE: Final[str] = msg("That cannot be done while prone.")
WRONG_KIND_OF_FOE: Final[str] = msg("That manoeuvre does not work on this kind of creature.")
TARGET_LARGER: Final[str] = msg("That manoeuvre does not work against a larger foe.")
BASIC_IN_STANCE: Final[str] = msg("The stance rules out basic manoeuvres this round.")
NEEDS_HOLD: Final[str] = msg("That manoeuvre needs a foe whom the fighter is holding.")
NO_SHIELD_TO_SPLIT: Final[str] = msg("The target holds no shield.")
NOT_A_LEADER: Final[str] = msg("That needs the ability Leader.")
NOBODY_TO_LEAD: Final[str] = msg("That needs a friend who is standing and has no orders yet.")
TOTAL_COVER: Final[str] = msg("The target has total cover.")
NO_WAY: Final[str] = msg("No known way leads there.")
WAY_BLOCKED: Final[str] = msg("Others block the way.")
NAME_A_DIRECTION: Final[str] = msg("No enemy is in sight. Name a direction.")
NO_ROOM_TO_MOUNT: Final[str] = msg("There is no room for the mount here.")
NO_FORMATION: Final[str] = msg("That needs the ability Skirmish Line or Formation.")
NOBODY_BESIDE: Final[str] = msg("A formation needs a friend who stands beside the fighter.")
FORMED_ALREADY: Final[str] = msg("That formation is already in place.")
FORMATION_TOO_LATE: Final[str] = msg("A formation can be changed once a round, before acting or defending.")
SPECIAL_IN_STANCE: Final[str] = msg("A stance rules out special manoeuvres this round.")
CANNOT_DISARM: Final[str] = msg("The target cannot be disarmed of a shield or a natural weapon.")
SECOND_STANCE: Final[str] = msg("Only one stance can be declared in a round.")
STANCE_TOO_LATE: Final[str] = msg("A stance must be declared before acting or defending in the round.")
STANCE_UNSUITED: Final[str] = msg("That stance needs another weapon in hand, or a mount.")
STANCE_NEEDS_FREE_ACTION: Final[str] = msg("That stance takes the free action, which is already spent.")

# Fate points and the timing of a turn.
BOON_IN_FORCE: Final[str] = msg("That already applies for this round.")
FIRST_TOO_LATE: Final[str] = msg("Acting first must be declared before the fighter's turn, and before defending.")
FREE_ACTION_SPENT: Final[str] = msg("The free action is already spent.")
LINGERS_ALREADY: Final[str] = msg("The turn already stays open for the free action.")
DELAY_TOO_LATE: Final[str] = msg("A turn can be delayed only before the fighter has done anything.")
SECOND_DELAY: Final[str] = msg("A turn can be delayed only once in a round.")
NOBODY_TO_AWAIT: Final[str] = msg("A fighter can wait only for someone whose turn is still to come.")

# Weapons in hand.
NEEDS_BOTH_HANDS: Final[str] = msg("A two-handed weapon needs both hands.")
CHAIN_ONLY_WITH_SHIELD: Final[str] = msg("A chain weapon allows only a shield in the other hand.")
NO_OTHER_GRIP: Final[str] = msg("That needs a one-handed weapon in hand, and not a dagger, fencing weapon or lance.")
GRIP_NEEDS_HAND: Final[str] = msg("That needs the other hand to be empty, and a rider needs it for the reins.")
NO_RANGED_WEAPON: Final[str] = msg("That needs a ranged weapon in hand.")
NOTHING_TO_DROP: Final[str] = msg("Only a weapon in hand can be dropped.")
FULLY_AIMED: Final[str] = msg("Aiming gives +4 at most.")

# Moving.
ROOTED: Final[str] = msg("A fighter with MOV 0 cannot move.")
PINNED: Final[str] = msg("A pinned fighter must break free first.")
FIELD_ENDS: Final[str] = msg("The field ends here. To leave it, flee.")
ZIGZAG_TOO_SHORT: Final[str] = msg("A zigzag must cover at least 3 yards.")
FLEES_PRONE: Final[str] = msg("A prone fighter cannot flee. Stand up first.")
MUST_DISMOUNT: Final[str] = msg("A rider must dismount first.")
CANNOT_MOUNT: Final[str] = msg("A fighter who is prone or held cannot mount.")
NO_COVER: Final[str] = msg("The scene has no cover to take. The GM can give some with `situation`.")
IN_COVER: Final[str] = msg("The fighter is in cover already.")
CANNOT_TAKE_COVER: Final[str] = msg("A fighter who is mounted or in melee cannot take cover.")
NO_POSITION_TO_GAIN: Final[str] = msg("Name a foe against whom the fighter has no advantageous position yet.")

# Spells and skills.
NOT_ENOUGH_KP: Final[str] = msg("There are not enough KP left for that.")
NOT_ENOUGH_AE: Final[str] = msg("There is not enough AE left for that.")
CONFUSED: Final[str] = msg("Casting is impossible at Confusion III or above.")
CASTS_BLIND: Final[str] = msg("A target that the caster cannot see must be touched.")
NO_SPELL_NAMED: Final[str] = msg("Name the spell or liturgy.")
NO_TARGET_NAMED: Final[str] = msg("Name a target that is in the fight.")
NOT_DYING: Final[str] = msg("Only someone who is dying can be stabilised.")


@lru_cache
def no_action_left(name: str) -> str:
    return msg("{name} has no action left.", name=FighterName(name))


@lru_cache
def no_fate_left(name: str) -> str:
    return msg("{name} has no fate point left.", name=FighterName(name))


@lru_cache
def no_condition(name: str) -> str:
    return msg("{name} has no condition to ignore.", name=FighterName(name))


@lru_cache
def not_prone(name: str) -> str:
    return msg("{name} is not prone.", name=FighterName(name))


@lru_cache
def already_prone(name: str) -> str:
    return msg("{name} is already prone.", name=FighterName(name))


@lru_cache
def nobody_behind(name: str) -> str:
    return msg("Nobody is behind {name}.", name=FighterName(name))


@lru_cache
def already_mounted(name: str) -> str:
    return msg("{name} is already mounted.", name=FighterName(name))


@lru_cache
def no_mount(name: str) -> str:
    return msg("{name} has no mount to ride.", name=FighterName(name))


@lru_cache
def not_mounted(name: str) -> str:
    return msg("{name} is not mounted.", name=FighterName(name))


@lru_cache
def not_held(name: str) -> str:
    return msg("Nobody is holding {name}.", name=FighterName(name))


@lru_cache
def not_holding(name: str) -> str:
    return msg("{name} is not holding anyone.", name=FighterName(name))


@lru_cache
def already_there(name: str) -> str:
    return msg("{name} is already there.", name=FighterName(name))


@lru_cache
def not_in_hand(weapon: str) -> str:
    return msg("The {weapon} is not in hand. Draw it first.", weapon=Label(weapon))


@lru_cache
def already_in_hand(weapon: str) -> str:
    return msg("The {weapon} is already in hand.", weapon=Label(weapon))


@lru_cache
def not_loaded(weapon: str) -> str:
    return msg("The {weapon} is not loaded.", weapon=Label(weapon))


@lru_cache
def already_loaded(weapon: str) -> str:
    return msg("The {weapon} is already loaded.", weapon=Label(weapon))


@lru_cache
def no_ammunition(weapon: str) -> str:
    return msg("There is no ammunition left for the {weapon}.", weapon=Label(weapon))


@lru_cache
def out_of_range(yards: int) -> str:
    return msg("The target is beyond the weapon's range of {yards} yards.", yards=yards)


@lru_cache
def not_for_a_rider(weapon: str) -> str:
    return msg("A rider cannot use the {weapon}.", weapon=Label(weapon))


@lru_cache
def needs_mov(least: int) -> str:
    return msg("That manoeuvre needs at least MOV {least}.", least=least)


@lru_cache
def needs_run_up(yards: int) -> str:
    return msg("That manoeuvre needs a run-up of {yards} yards.", yards=yards)


@lru_cache
def cannot_combine(special: str, basic: str) -> str:
    return msg("{special} cannot be combined with {basic}.", special=Label(special), basic=Label(basic))


@lru_cache
def only_on_caster(spell: str) -> str:
    return msg("{spell} can target only its caster.", spell=Label(spell))


@lru_cache
def out_of_spell_range(spell: str, yards: int) -> str:
    return msg("The range of {spell} is {yards} yards.", spell=Label(spell), yards=yards)
