"""How The Dark Eye's moves are typed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from affray.engine.fight import AnyFight
from affray.engine.fighters import DOWN, Fighter
from affray.game_api.gm_moves import AddEffect, gm_verbs
from affray.game_api.map_moves import FACE, OPEN, SHUT
from affray.game_api.syntax.map_slots import Cell, Direction
from affray.game_api.syntax.names import same
from affray.game_api.syntax.verbs import (
    IMPROVISE,
    PASS,
    SURRENDER,
    Clause,
    Count,
    Flag,
    Group,
    Pick,
    Verb,
    Who,
    foe,
    friend,
)
from affray.games.dark_eye import free_checks
from affray.games.dark_eye.names import english
from affray.games.dark_eye.optional_rules import zones_to_aim_at
from affray.games.dark_eye.rules import formations, situations
from affray.games.dark_eye.rules.modifiers import CONDITIONS
from affray.games.dark_eye.rules.moves import casting_skills, declarations, gm, hands, leading, on_map, postures, travel
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.moves.first_aid import EasePain, Treat
from affray.games.dark_eye.rules.moves.powers import Cast, UsePower
from affray.games.dark_eye.rules.moves.remedies import Extinguish, Staunch
from affray.games.dark_eye.rules.power_words import BURNING, POISONED, SICK, STATES
from affray.i18n import FighterName, Label, msg, msg_in

EFFECTS: dict[str, str] = {
    "attack": msg("AT and RC"),
    "defence": msg("parry and dodge"),
    "damage": msg("damage dealt"),
    "check": msg("3d20 checks"),
    "pro": Label("PRO"),
    **dict.fromkeys(CONDITIONS, msg("levels of that condition")),
    **dict.fromkeys(STATES, msg("that state")),
    BURNING: msg("the size of the fire, from 1 to 3"),
    **dict.fromkeys((POISONED, SICK), msg("a night's rest gives no LP")),
}


class AddCondition(AddEffect):
    """Adds an effect, but refuses a situation's name: an effect called prone would change no value."""

    known = EFFECTS

    def refusal(self, fight: AnyFight) -> str:
        known = situations.OF_A_FIGHTER
        for name in same(english(self.name, known) or self.name, known) if not self.on else ():
            fighter = FighterName(self.actor.name)
            return msg("That is a situation. Type: situation {name} {situation}", name=fighter, situation=Label(name))
        return super().refusal(fight)


def _own(kind: str) -> Callable[[Any, Any], Mapping[str, Any]]:
    return lambda _, actor: {one.name: one for one in getattr(actor.profile, kind)}


def _fixed(options: Mapping[str, int]) -> Callable[[Any, Any], Mapping[str, Any]]:
    return lambda *_: options


def _of_an_attack(fight: AnyFight, _: Fighter) -> Mapping[str, int]:
    return situations.OF_AN_ATTACK if fight.map is None else situations.OF_AN_ATTACK | situations.OVERRULING_A_MAP


def _fallen(actor: Fighter, other: Fighter) -> bool:
    return other.status == DOWN


def _fallen_friend(actor: Fighter, other: Fighter) -> bool:
    return _fallen(actor, other) and friend(actor, other)


_WEAPON = Pick("weapon", _own("weapons"), optional=True)
_SKILL = Pick(
    "skill",
    lambda _, actor: {skill.name: skill for skill in actor.profile.skills.values()},
    label=msg_in("The Dark Eye", "skill"),
)
_MODIFIER = Count("modifier", optional=True)
_ATTACK = [
    Who("target", likely=foe),
    Who("others", word="and", likely=foe, many=True, label=Label("further target")),
    Pick("weapon", _own("weapons"), word="with"),
    Pick("manoeuvres", _own("manoeuvres"), word="using", many=True, levelled=True, label=Label("manoeuvre")),
    Pick("situations", _of_an_attack, word="when", many=True, label=Label("situation")),
    Pick("zone", zones_to_aim_at, word="zone", label=Label("hit zone")),
    Flag("both", word="both", label=Label("both weapons")),
]
_WALK = [
    Count("yards", 1, travel.MOST_YARDS, optional=True),
    Who("target", optional=True, label=Label("toward")),
    Flag("back", word="back"),
    Count("place", -1_000_000, 1_000_000, word="place", zero_counts=True),
    Flag("zigzag", word="zigzag"),
]
_CAST = [
    Pick("spell", _own("spells"), optional=True),
    Who("target", optional=True),
    Count("cost", least=1, word="cost"),
    Count("actions", least=1, word="for"),
]
_SEVERAL = Who("fighters", many=True, label=Label("who"))
_OFF = Flag("off", word="off")

VERBS = (
    Verb(
        "attack",
        Attack,
        msg("Attack in melee or at range, moving into reach if needed."),
        _ATTACK,
        also=("a", "shoot", "throw"),
        title=msg("Attack"),
    ),
    Verb(
        "move",
        travel.Walk,
        msg("Move up to MOV yards: toward someone or the nearest enemy, or back."),
        _WALK,
        also=("m",),
        title=msg("Move"),
    ),
    Verb("run", travel.Run, msg("Move twice, with the free action and an action."), _WALK, title=msg("Run")),
    Verb(
        "cast",
        Cast,
        msg("Spend an action on a spell or a liturgy. With no name, continue the one begun."),
        _CAST,
        also=("c",),
        title=msg("Cast"),
        uses_power=True,
    ),
    Verb(
        "power",
        UsePower,
        msg("Spend an action on a power, such as a breath or a potion. With no name, continue the one begun."),
        [Pick("power", _own("action_powers"), optional=True), Who("target", optional=True)],
        title=msg("Use power"),
        uses_power=True,
    ),
    Verb("load", hands.Load, msg("Spend an action on loading."), [_WEAPON], also=("reload",), title=msg("Reload")),
    Verb("aim", hands.Aim, msg("Aim for +2 on the next shot, twice at most."), [_WEAPON], title=msg("Aim")),
    Verb(
        "draw",
        hands.Draw,
        msg("Draw a weapon, or pick it up."),
        [Pick("weapon", _own("weapons")), Flag("off_hand", word="off-hand")],
        title=msg("Draw weapon"),
    ),
    Verb("drop", hands.Drop, msg("Drop a weapon."), [_WEAPON], title=msg("Drop weapon")),
    Verb(
        "grip",
        hands.Grip,
        msg("Take a one-handed weapon in both hands for +1 damage and -1 PA, or go back to one hand."),
        title=msg("Change grip"),
    ),
    Verb("stand", postures.StandUp, msg("Stand up from prone."), title=msg("Stand up")),
    Verb("prone", postures.LieDown, msg("Lie down on the ground."), title=msg("Drop prone")),
    Verb("cover", postures.TakeCover, msg("Take the cover that the scene offers."), title=msg("Take cover")),
    Verb("face", postures.TurnRound, msg("Turn to face the enemies behind."), title=msg("Turn round")),
    Verb(
        "position",
        postures.TakePosition,
        msg("Take an advantageous position. A risky one needs a Body Control check."),
        [Who("foes", optional=True, likely=foe, many=True, label=Label("against")), Flag("risky", word="risky")],
        title=msg("Take position"),
    ),
    Verb("mount", postures.Ride, msg("Get on the mount."), title=msg("Mount up")),
    Verb("dismount", postures.Dismount, msg("Get off the mount."), title=msg("Dismount")),
    Verb(
        "escape",
        postures.Escape,
        msg("Try to break out of a hold."),
        [Flag("stand", word="stand", label=Label("and stand up"))],
        title=msg("Break free"),
    ),
    Verb("release", postures.Release, msg("Let go of someone."), title=msg("Let go")),
    Verb(
        "declare",
        declarations.Declare,
        msg("Take a stance for the round."),
        [Pick("stance", _own("stances"))],
        title=msg("Declare stance"),
    ),
    Verb(
        "lead",
        leading.Lead,
        msg("As a Leader, roll Fast-Talk to give friends +1 to attack and defence in the next round."),
        [Who("friends", optional=True, likely=friend, many=True, label=Label("who"))],
        title=msg("Give orders"),
    ),
    Verb(
        "form",
        leading.FormUp,
        msg("Share a formation's bonus to attack or to defence with the friends beside you."),
        [Pick("purpose", _fixed(formations.PURPOSES), label="effect")],
        title=msg("Form up"),
    ),
    Verb(
        "fate",
        declarations.CallOnFate,
        msg("Spend a fate point on this round. `ready` is free, and has every reroll offered."),
        [Pick("boon", _fixed(declarations.BOONS), label="effect")],
        title=msg("Use fate point"),
    ),
    Verb(
        "delay",
        declarations.Delay,
        msg("Delay the turn to the end of the round, or until someone has acted."),
        [Who("after", word="after", label=Label("who"))],
        also=("wait",),
        title=msg("Delay turn"),
    ),
    Verb(
        "linger",
        declarations.Linger,
        msg("Keep the turn open after the action, to use the free action then."),
        title=msg("Keep free action"),
    ),
    Verb(
        "treat",
        Treat,
        msg("Try to stabilise someone who is dying."),
        [Who("target", likely=_fallen_friend)],
        title=msg("Give first aid"),
    ),
    Verb(
        "extinguish",
        Extinguish,
        msg("Try to put out the fire on yourself or someone else, with Body Control."),
        [Who("target", optional=True, likely=friend)],
        title=msg("Put out a fire"),
    ),
    Verb(
        "staunch",
        Staunch,
        msg("Try to shorten a Bleeding, with Treat Wounds."),
        [Who("target", optional=True, likely=friend)],
        title=msg("Stop a bleeding"),
    ),
    Verb(
        "ease",
        EasePain,
        msg("Ease someone's Pain with Treat Wounds, by one level for each QL."),
        [Who("target", optional=True, likely=friend)],
        title=msg("Ease Pain"),
    ),
    Verb(
        "use",
        casting_skills.UseSkill,
        msg("Spend an action on a skill. If it takes several, repeat the move."),
        [_SKILL, _MODIFIER, Count("actions", least=1, word="for")],
        title=msg("Use skill"),
    ),
    Verb(
        "skill",
        casting_skills.RollSkill,
        msg("Roll a skill at any time, without spending an action."),
        [_SKILL],
        title=msg("Roll a skill"),
    ),
    replace(IMPROVISE, move=casting_skills.Improvise),
    PASS,
    Verb(
        "flee",
        travel.Flee,
        msg("Spend the turn running from the fight."),
        [Who("target", optional=True, likely=foe, label=msg_in("flee", "from"))],
        title=msg("Flee"),
    ),
    SURRENDER,
    replace(next(verb for verb in gm_verbs(EFFECTS) if verb.word == "effect"), move=AddCondition),
    Verb(
        "check",
        gm.CallCheck,
        msg("Roll a skill check."),
        [Who("actor", many=True), _SKILL, _MODIFIER],
        gm=True,
        title=msg("Skill check"),
        group=Group.DICE,
    ),
    Verb(
        "test",
        gm.CallFreeCheck,
        msg("Roll 3d20 on any three attributes, with any rating."),
        [
            Who("actor", many=True),
            Clause("attributes", free_checks.read_attributes, free_checks.write_attributes, free_checks.EXAMPLES),
            Count("rating", least=0, word="rating"),
            Count("modifier", word="by"),
        ],
        gm=True,
        title=msg("Any 3d20 check"),
        group=Group.DICE,
    ),
    Verb(
        "stable",
        gm.MakeStable,
        msg("Stabilise someone who is dying."),
        [Who("actor", likely=_fallen)],
        gm=True,
        title=msg("Stabilise"),
        group=Group.HEALTH,
    ),
    Verb(
        "place",
        gm.Place,
        msg("Put fighters at a position on the line."),
        [_SEVERAL, Count("place", -1000000, 1000000)],
        gm=True,
        title=msg("Set position"),
        group=Group.SCENE,
    ),
    Verb(
        "distance",
        gm.SetDistance,
        msg("Put a fighter at a distance from another, in yards."),
        [Who("actor"), Who("other"), Count("yards", least=0)],
        gm=True,
        title=msg("Set distance"),
        group=Group.SCENE,
    ),
    Verb(
        "scene",
        gm.SetScene,
        msg("Add or remove a situation for everyone, such as poor visibility."),
        [Pick("situation", _fixed(situations.OF_THE_SCENE)), _OFF],
        gm=True,
        title=msg("Change scene"),
        group=Group.SCENE,
    ),
    Verb(
        "situation",
        gm.SetSituation,
        msg("Add or remove a situation for some fighters, such as prone or cover."),
        [_SEVERAL, Pick("situation", _fixed(situations.OF_A_FIGHTER)), _OFF],
        gm=True,
        title=msg("Set situation"),
        group=Group.CONDITIONS,
    ),
)

_WALK_ON_A_MAP = [
    Cell("cell", optional=True),
    *(slot for slot in _WALK if slot.name != "place"),
    Direction("facing", word="facing"),
]
MAP_VERBS = (
    Verb(
        "move",
        travel.Walk,
        msg("Move up to MOV yards: to a cell, toward someone or the nearest enemy, or back."),
        _WALK_ON_A_MAP,
        also=("m",),
        title=msg("Move"),
    ),
    replace(next(verb for verb in VERBS if verb.word == "run"), slots=_WALK_ON_A_MAP),
    replace(
        FACE,
        move=on_map.Turn,
        help=msg("Turn to face a direction, or the nearest enemy."),
        slots=[Direction("direction", optional=True)],
    ),
    replace(OPEN, move=on_map.Open),
    replace(SHUT, move=on_map.Shut),
)
