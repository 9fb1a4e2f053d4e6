"""How this game's moves are typed."""

from collections.abc import Mapping

from affray.engine.fighters import STANDING, Fighter, are_enemies
from affray.engine.powers import ACTION
from affray.game_api.syntax.verbs import (
    FLEE,
    PASS,
    SURRENDER,
    Count,
    Flag,
    Formula,
    Group,
    Phrase,
    Pick,
    Verb,
    Who,
    foe,
    standing,
)
from affray.games.fear_the_dark.rules.friction import MOST_DICE
from affray.games.fear_the_dark.rules.moves import actions, gm, maneuvers
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.i18n import Label, msg, msg_in


def _ally(actor: Fighter, other: Fighter) -> bool:
    return other.status == STANDING and not are_enemies(actor, other)


def zones_by_name(fight: DarkFight, actor: Combatant) -> dict[str, int]:
    return {Label(name): place for place, name in enumerate(fight.zones.names)}


def _powers(special: bool, word: str = "") -> Pick:
    """A slot for the powers of all stages, so that a priority list can name them. The present stage wins a tie."""

    def options(_: object, actor: Combatant) -> dict[str, object]:
        powers = [*actor.profile.powers, *actor.stage.attacks, *actor.stage.specials]
        return {Label(power.name): power for power in powers if power.special == special and power.when == ACTION}

    return Pick("power", options, word=word, label=msg_in("intention", "special" if special else "attack"))


def _power_moves(fight: DarkFight, actor: Combatant) -> Mapping[str, object]:
    return _powers(special=True).options(fight, actor)


_WHO = Who("actor")
_EACH = Who("actor", many=True)
_MONSTER = Who("target", likely=foe, label=Label("monster"))
_WARD = [Who("ally", optional=True, likely=_ally), Who("against", word="against", likely=foe, label=Label("monster"))]
_OTHERS = Who("others", word="and", likely=foe, many=True, label=Label("more targets"))
_ATTRIBUTE = [
    Pick("attribute", lambda _, actor: {Label(name): name for name in actor.profile.attributes}, optional=True),
    Count("against", word="against", least=0, label=Label("number")),
]

VERBS = (
    Verb(
        "attack",
        actions.Attack,
        msg("Attack with the higher die, or the lower against armour. A monster declares its attack."),
        [Who("target", likely=foe), _OTHERS, _powers(special=False, word="with")],
        title=msg("Attack"),
    ),
    Verb(
        "defend",
        actions.Defend,
        msg("Reduce the threats to you or an ally in your zone by the lower die, or the higher in armour."),
        _WARD,
        title=msg("Defend"),
    ),
    Verb(
        "move",
        actions.Step,
        msg("Move toward a zone or a fighter."),
        [Pick("zone", zones_by_name, optional=True), Who("toward", word="toward", likely=standing, label=Label("who"))],
        title=msg("Change zone"),
    ),
    Verb(
        "halve",
        maneuvers.Halve,
        msg("Maneuver, one cost roll: halve what a monster intends."),
        [_MONSTER],
        title=msg("Halve"),
    ),
    Verb(
        "block",
        maneuvers.Block,
        msg("Maneuver, one cost roll: cancel one threat to yourself or to an ally."),
        _WARD,
        title=msg("Block threat"),
    ),
    Verb(
        "stop",
        maneuvers.Stop,
        msg("Maneuver: cancel a whole intention. One cost roll, or two for a special or several targets."),
        [_MONSTER],
        title=msg("Stop monster"),
    ),
    Verb(
        "push",
        maneuvers.Push,
        msg("Maneuver, one cost roll: push a monster one zone. It cannot follow anyone this round."),
        [_MONSTER, Pick("zone", zones_by_name, word="to")],
        title=msg("Push monster"),
    ),
    Verb(
        "strip",
        maneuvers.Strip,
        msg("Maneuver, one cost roll: strip a monster's armour for the round."),
        [_MONSTER],
        title=msg("Strip armour"),
    ),
    Verb(
        "redirect",
        maneuvers.Redirect,
        msg("Maneuver, two cost rolls: redirect a monster's intention to another target."),
        [_MONSTER, Who("victim", likely=standing, label=Label("new target"))],
        title=msg("Redirect"),
    ),
    Verb(
        "maneuver",
        maneuvers.OtherManeuver,
        msg("Any other maneuver, for one cost roll or the agreed cost."),
        [Phrase("text")],
        title=msg("Other maneuver"),
    ),
    Verb(
        "special",
        actions.Special,
        msg("A monster declares a special."),
        [_powers(special=True), Who("target", word="on", likely=foe), _OTHERS],
        title=msg("Use special"),
    ),
    Verb(
        "use",
        actions.Use,
        msg("Use a power. A monster declares it, as it does a special."),
        [Pick("power", _power_moves), Who("target", word="on", likely=standing), _OTHERS],
        also=("power",),
        title=msg("Use power"),
        uses_power=True,
    ),
    Verb(
        "do",
        actions.Improvise,
        msg("Spend an action on something that the rules do not list. A monster declares it."),
        [Phrase("text")],
        title=msg("Other action"),
    ),
    PASS,
    FLEE,
    SURRENDER,
    Verb(
        "resolve",
        gm.Resolve,
        msg("Resolve all threats, roll friction and start the next round."),
        gm=True,
        title=msg("Resolve the round"),
        group=Group.ORDER,
    ),
    Verb(
        "threat",
        gm.SetThreat,
        msg("Change a threat to a fighter, or add a new one."),
        [_WHO, Formula("amount"), Who("source", word="from", label=Label("monster")), Phrase("name", word="as")],
        gm=True,
        title=msg("Set a threat"),
        group=Group.HEALTH,
    ),
    Verb(
        "cost",
        gm.AgreeCost,
        msg("Agree the whole cost of a PC's next maneuver in this round."),
        [
            _WHO,
            Count("guard", optional=True, least=0),
            Count("rolls", word="rolls", least=0, most=10, label=Label("cost rolls")),
            Count("friction", word="friction", least=0, most=MOST_DICE, label=Label("friction dice")),
        ],
        gm=True,
        title=msg("Agree a cost"),
        group=Group.CONDITIONS,
    ),
    Verb(
        "place",
        gm.Place,
        msg("Put a fighter in a zone."),
        [_EACH, Pick("zone", zones_by_name)],
        gm=True,
        title=msg("Put in a zone"),
        group=Group.SCENE,
    ),
    Verb(
        "armour",
        gm.SetArmourDamage,
        msg("Set the damage to a fighter's armour."),
        [_WHO, Count("damage", least=0, adds=True)],
        gm=True,
        title=msg("Set armour damage"),
        group=Group.HEALTH,
    ),
    Verb(
        "friction",
        gm.SetFriction,
        msg("Set the friction pool, or roll it now."),
        [Count("dice", optional=True, least=0, most=MOST_DICE, adds=True), Flag("roll", word="roll")],
        gm=True,
        title=msg("Friction pool"),
        group=Group.SCENE,
    ),
    Verb(
        "check",
        gm.Check,
        msg("Call for a check with 2d20. It needs two of time, skill and tools."),
        [_EACH, *_ATTRIBUTE, *(Flag(means, word=means) for means in ("time", "skill", "tools"))],
        gm=True,
        title=msg("Call for a check"),
        group=Group.DICE,
    ),
    Verb(
        "save",
        gm.Save,
        msg("Call for a save with 1d20."),
        [_EACH, *_ATTRIBUTE],
        gm=True,
        title=msg("Call for a save"),
        group=Group.DICE,
    ),
)
