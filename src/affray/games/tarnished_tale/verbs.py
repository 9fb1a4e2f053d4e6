"""How this game's moves are typed."""

from typing import Any

from affray.engine.fighters import STANDING, WAITING, are_enemies
from affray.game_api.syntax.verbs import (
    IMPROVISE,
    PASS,
    Clause,
    Count,
    Flag,
    Group,
    Phrase,
    Pick,
    Verb,
    Who,
    among,
    foe,
)
from affray.games.tarnished_tale.conditions import EXAMPLES, read_condition, write_condition
from affray.games.tarnished_tale.rules.moves import actions, endings, gm
from affray.games.tarnished_tale.rules.moves.reserving import DEEDS, Reserve
from affray.games.tarnished_tale.rules.state import Character, TaleFight
from affray.i18n import msg, msg_in


def _far_foe(actor: Any, other: Any) -> bool:
    return foe(actor, other) and other.is_far()


def _dying_friend(actor: Any, other: Any) -> bool:
    return other.is_dying() and not are_enemies(actor, other)


def _deeds(fight: TaleFight, actor: Character) -> dict[str, str]:
    return {name: name for name in (*DEEDS, *(power.name for power in actor.powers.as_moves))}


def _any_skill(fight: TaleFight, actor: Character) -> dict[str, str]:
    return {name: name for character in fight.fighters for name in character.profile.skills}


_WHO = Who("actor")
_EACH = Who("actor", many=True)
WEAPON = Pick("weapon", lambda _, actor: {weapon.name: weapon for weapon in actor.profile.weapons}, word="with")
_POWER = Pick("power", lambda _, actor: {power.name: power for power in actor.powers.as_moves})
_SKILL = Pick("skill", lambda _, actor: actor.profile.skills)
_TARGET = Who("target", optional=True)
_WHOLE_SIDE = Flag("whole_side", word="all")
_HOLD = [
    Pick("deed", _deeds, label="action"),
    _TARGET,
    WEAPON,
    Clause(
        "condition",
        read_condition,
        write_condition,
        EXAMPLES,
        word="when",
        label=msg_in("reserved action", "condition"),
    ),
]
_CHECK = [_EACH, _SKILL, Count("boons", 1, 100, word="boons"), Count("banes", 1, 100, word="banes")]
_CONTEST = [
    _WHO,
    _SKILL,
    Who("other", word="against", label="who"),
    Pick("their_skill", _any_skill, optional=True),
    Flag("even", word="even"),
]
_BOON = [
    _EACH,
    Count("count", 1, 100, optional=True),
    Pick("on", among("attack", "defence", "initiative"), word="on", label="roll"),
    Count("turns", 1, 1000, word="for"),
    Phrase("reason", word="because"),
]
_FIRE = [
    Who("actor", likely=lambda _, other: isinstance(other, Character) and bool(other.held)),
    Count("number", 1, 1000, word="action", label=msg_in("reserved action", "number")),
    Who("target", word="at"),
]
_SURPRISE = [
    Who("having", likely=lambda _, other: other.status in (STANDING, WAITING), many=True, label="who"),
    Pick("skill", _any_skill, word="unless"),
]

VERBS = (
    Verb(
        "attack",
        actions.Attack,
        msg("Attack someone."),
        [Who("target", likely=foe), WEAPON],
        also=("a", "shoot"),
        title=msg_in("verb", "Attack"),
    ),
    Verb(
        "use",
        actions.Use,
        msg("Use a trait or a power."),
        [_POWER, _TARGET],
        also=("power",),
        title=msg("Use power"),
        uses_power=True,
    ),
    Verb(
        "position",
        actions.GainPosition,
        msg("Gain a boon on your attacks, until you move or are hit."),
        title=msg("Take position"),
    ),
    Verb(
        "cover",
        actions.TakeCover,
        msg("Put a bane on shots at you, until you move or attack in melee."),
        title=msg("Take cover"),
    ),
    Verb("back", actions.FallBack, msg("Leave the melee. You then count as far."), title=msg("Fall back")),
    Verb(
        "close",
        actions.CloseIn,
        msg("Return to the melee, or close in on a far enemy."),
        [Who("target", _far_foe, optional=True)],
        title=msg("Close in"),
    ),
    Verb(
        "handle",
        actions.Handle,
        msg("Handle something in the scene. This counts as moving."),
        [Phrase("text")],
        title=msg("Handle object"),
    ),
    Verb(
        "aid",
        actions.Aid,
        msg("Make a dying ally stable."),
        [Who("target", _dying_friend)],
        also=("stabilise", "stabilize"),
        title=msg("Aid"),
    ),
    Verb(
        "hold",
        Reserve,
        msg("Reserve an action for later, as in: hold attack when any enemy moves."),
        _HOLD,
        also=("reserve",),
        title=msg("Reserve action"),
    ),
    IMPROVISE,
    PASS,
    Verb("spring", actions.Spring, msg("Leave hiding and start the surprise round."), title=msg("Spring surprise")),
    Verb(
        "flee",
        endings.Retreat,
        msg("Retreat, alone or with your whole side."),
        [_WHOLE_SIDE],
        also=("retreat",),
        title=msg("Flee"),
    ),
    Verb("chase", endings.Pursue, msg("Roll one contest of the chase."), also=("pursue",), title=msg("Chase")),
    Verb("release", endings.Release, msg("Let the runners go."), title=msg("Let them go")),
    Verb(
        "surrender",
        endings.OfferSurrender,
        msg("Offer to surrender, alone or with your whole side."),
        [_WHOLE_SIDE],
        title=msg("Surrender"),
    ),
    Verb("accept", endings.Accept, msg("Accept an offer of surrender."), title=msg("Accept")),
    Verb("refuse", endings.Refuse, msg("Refuse an offer of surrender."), title=msg("Refuse")),
    Verb(
        "skill",
        actions.RollSkill,
        msg("Roll a skill at any time, without spending an action."),
        [_SKILL],
        title=msg("Roll a skill"),
    ),
    Verb(
        "check",
        gm.CallCheck,
        msg("Call for a check."),
        _CHECK,
        gm=True,
        title=msg_in("verb", "Check"),
        group=Group.DICE,
    ),
    Verb(
        "contest",
        gm.CallContest,
        msg("Call for a contest. The second fighter defends."),
        _CONTEST,
        gm=True,
        title=msg("Contest"),
        group=Group.DICE,
    ),
    Verb(
        "boon",
        gm.Boon,
        msg("Give boons on the next roll, or for some turns."),
        _BOON,
        gm=True,
        title=msg("Give boon"),
        group=Group.CONDITIONS,
    ),
    Verb(
        "bane",
        gm.Bane,
        msg("Give banes on the next roll, or for some turns."),
        _BOON,
        gm=True,
        title=msg("Give bane"),
        group=Group.CONDITIONS,
    ),
    Verb(
        "fire",
        gm.Fire,
        msg("Trigger a reserved action."),
        _FIRE,
        gm=True,
        title=msg("Trigger reserved action"),
        group=Group.ORDER,
    ),
    Verb(
        "surprise",
        gm.GrantSurprise,
        msg("Grant surprise, either outright or only if every target fails a check."),
        _SURPRISE,
        gm=True,
        title=msg("Grant surprise"),
        group=Group.ORDER,
    ),
    Verb(
        "join",
        gm.JoinCombat,
        msg("End the maneuver phase or surprise round, and begin combat."),
        also=("noticed",),
        gm=True,
        title=msg("Begin combat"),
        group=Group.SCENE,
    ),
    Verb(
        "unnoticed",
        gm.Overlook,
        msg("Rule that nobody is noticed after this maneuver round."),
        gm=True,
        title=msg("Nobody notices"),
        group=Group.SCENE,
    ),
    Verb(
        "interrupt",
        gm.Interrupt,
        msg("Roll initiative again, for the next round."),
        gm=True,
        title=msg("Reroll initiative"),
        group=Group.ORDER,
    ),
    Verb(
        "escape",
        gm.GrantEscape,
        msg("Grant the runners an immediate escape."),
        gm=True,
        title=msg("Grant escape"),
        group=Group.SCENE,
    ),
    Verb(
        "clock",
        gm.AdjustClock,
        msg("Move the clock forward or back."),
        [Count("seconds", -86400, 86400)],
        gm=True,
        title=msg("Adjust clock"),
        group=Group.SCENE,
    ),
)
