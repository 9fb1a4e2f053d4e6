"""The GM's moves that every game has. Those that change the encounter are in `affray.table.rulings`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fight import AnyFight, Move
from affray.engine.fighters import (
    DEAD,
    DOWN,
    FLED,
    REMOVED,
    STANDING,
    STATUS_WORDS,
    SURRENDERED,
    WAITING,
    Fighter,
    Pool,
    Side,
    all_pools,
    set_any_pool,
)
from affray.engine.moves import Increase, new_value
from affray.engine.turn_order import moved
from affray.game_api.syntax.names import same
from affray.game_api.syntax.spellings import in_any_language
from affray.game_api.syntax.verbs import Count, Flag, Formula, Group, Phrase, Pick, Verb, Who, present, standing
from affray.i18n import FighterName, Label, ProperName, ThingName, msg, plain

Ruling = Move[AnyFight, Fighter]


class SetPool(Ruling):
    """Set a pool, capped at its maximum unless the GM says `over`."""

    def __init__(self, actor: Fighter, pool: str, value: int | Increase, over: bool = False) -> None:
        super().__init__(actor)
        self.pool, self.value, self.over = pool, value, over

    def refusal(self, fight: AnyFight) -> str:
        if isinstance(self.value, int) and self.value < 0 and not self._now().signed:
            return msg(
                "{pool} cannot be below 0. Give the new value; it is {value} now.",
                pool=Label(self.pool),
                value=self._now().value,
            )
        return ""

    def make(self, fight: AnyFight) -> None:
        before = self._now()
        wanted = new_value(self.value, before.value)
        set_any_pool(self.actor, self.pool, wanted if self.over else min(wanted, max(before.most, before.value)))
        value = self._now().value
        data = {"pool": self.pool, "value": value, "before": before.value, "capped": value < wanted}
        fight.log.event("gm_set", self.actor, None, data)
        fight.changed(self.actor)

    def _now(self) -> Pool:
        return next(pool for pool in all_pools(self.actor) if pool.name == self.pool)


class Hurt(Ruling):
    def __init__(self, actor: Fighter, amount: Roll) -> None:
        super().__init__(actor)
        self.amount = amount

    def make(self, fight: AnyFight) -> None:
        fight.hurt(self.actor, max(fight.dice.total(fight.gm, "damage", self.amount), 0))


class Heal(Hurt):
    def refusal(self, fight: AnyFight) -> str:
        if self.actor.status != DEAD:
            return ""
        return msg("{name} is dead. To bring them back, type: revive {name}", name=FighterName(self.actor.name))

    def make(self, fight: AnyFight) -> None:
        self.actor.kept_down = False
        fight.heal(self.actor, max(fight.dice.total(fight.gm, "healing", self.amount), 0))


class AddEffect(Ruling):
    """Add an effect. If its name is in `Game.effects`, such as a condition, it adds one level of that by default."""

    known: Mapping[str, str] = {}

    def __init__(self, actor: Fighter, name: str, on: str = "", amount: int = 0, rounds: int = 0) -> None:
        super().__init__(actor)
        # A known effect is stored under its English name, in whatever language it was typed.
        translated = [] if same(name, self.known) else in_any_language(name, self.known, same)
        self.name = Label(translated[0]) if translated else Label(name) if name in self.known else name
        self.on, self.amount, self.rounds = on, amount, rounds

    def refusal(self, fight: AnyFight) -> str:
        if self.amount and not self._on():
            example = Label(next(iter(self.known), "attack"))
            return msg("Say what the {amount:+} applies to, such as: on {value}.", amount=self.amount, value=example)
        return ""

    def make(self, fight: AnyFight) -> None:
        on = self._on()
        name = plain(on if same(self.name, [on]) else self.name)
        name = name if name == on or same(name, self.known) else ThingName(name)
        effect = Effect(name, on, self.amount or (1 if on else 0), self.rounds, fight.anchor())
        effect.lasting = not self.rounds
        fight.add_effect(self.actor, effect)

    def _on(self) -> str:
        return self.on or next(iter(same(self.name, self.known)), "")


class Modify(Ruling):
    def __init__(self, actor: Fighter, amount: int, on: str, reason: str = "") -> None:
        super().__init__(actor)
        self.amount, self.on, self.reason = amount, on, reason

    def make(self, fight: AnyFight) -> None:
        effect = Effect(ThingName(self.reason) or "the GM's word", self.on, self.amount)
        effect.once = True
        fight.add_effect(self.actor, effect)


class ClearEffect(Ruling):
    def __init__(self, actor: Fighter, name: str) -> None:
        super().__init__(actor)
        self.name = name

    def make(self, fight: AnyFight) -> None:
        for effect in [effect for effect in self.actor.effects if effect.name == self.name]:
            fight.end_effect(self.actor, effect)


class Mark(Ruling):
    def __init__(self, actor: Fighter, status: int) -> None:
        super().__init__(actor)
        self.status = status

    def refusal(self, fight: AnyFight) -> str:
        if self.actor.status != self.status:
            return ""
        status = Label(STATUS_WORDS[self.status])
        return msg("{name} is marked as {status} already.", name=FighterName(self.actor.name), status=status)

    def make(self, fight: AnyFight) -> None:
        fighter = self.actor
        fighter.kept_down = self.status == DOWN
        if self.status != STANDING:
            fight.set_status(fighter, self.status, "the GM's word")
        elif fighter.status == WAITING:
            fight.arrive(fighter)
        else:
            fight.revive(fighter)
            if fighter not in fight.order:
                fight.joins(fighter)
                fight.judge()


def _marking(word: str, status: int, title: str, help: str, likely: Any = present, also: tuple[str, ...] = ()) -> Verb:
    class Marking(Mark):
        def __init__(self, actor: Fighter) -> None:
            super().__init__(actor, status)

    whom = Who("actor", likely=likely, many=True)
    return Verb(word, Marking, help, [whom], also=also, gm=True, title=title, group=Group.FIGHTERS)


class Reorder(Ruling):
    def __init__(self, actor: Fighter, before: Fighter | None = None, after: Fighter | None = None) -> None:
        super().__init__(actor)
        self.before, self.after = before, after

    def refusal(self, fight: AnyFight) -> str:
        for fighter in (self.actor, self.before, self.after):
            if fighter is not None and fighter not in fight.order:
                return msg("{name} is not in the turn order.", name=FighterName(fighter.name))
        return ""

    def make(self, fight: AnyFight) -> None:
        if self.actor not in fight.order:
            return
        beside, after = self.before or self.after, self.before is None
        fight.reorder(moved(fight.order, self.actor, beside, after))
        if fight.next_order:
            fight.next_order = moved(fight.next_order, self.actor, beside, after)
        fight.log.event("gm_order", self.actor)


class GiveTurn(Ruling):
    """Let a fighter act now. Whoever was acting takes the rest of their turn afterwards."""

    def refusal(self, fight: AnyFight) -> str:
        name = FighterName(self.actor.name)
        if self.actor.status != STANDING or self.actor not in fight.order:
            return msg("{name} cannot take a turn.", name=name)
        return msg("{name} has had a turn this round.", name=name) if self.actor.had_turn else ""

    def make(self, fight: AnyFight) -> None:
        if self.actor in fight.order:
            fight.log.event("gm_turn", self.actor)
            fight.give_turn(self.actor)


class ChangeSide(Ruling):
    def __init__(self, actor: Fighter, side: Side[Any]) -> None:
        super().__init__(actor)
        self.side = side

    def refusal(self, fight: AnyFight) -> str:
        name = FighterName(self.actor.name)
        return msg("{name} is on that side already.", name=name) if self.actor.side is self.side else ""

    def make(self, fight: AnyFight) -> None:
        fight.log.event("gm_side", self.actor, None, {"side": self.side.name})
        fight.change_side(self.actor, self.side)


class RollDice(Ruling):
    def __init__(self, actor: Fighter, dice: Roll) -> None:
        super().__init__(actor)
        self.dice = dice

    def make(self, fight: AnyFight) -> None:
        total = fight.dice.total(fight.gm, "roll", self.dice)
        fight.log.event("gm_roll", None, None, {"dice": str(self.dice), "total": total})


class Note(Ruling):
    kind = "gm_note"

    def __init__(self, actor: Fighter, text: str) -> None:
        super().__init__(actor)
        self.text = text

    def make(self, fight: AnyFight) -> None:
        fight.log.event(self.kind, None, None, {"text": self.text})


class Say(Note):
    kind = "gm_say"


class End(Ruling):
    def refusal(self, fight: AnyFight) -> str:
        return msg("The fight has been ended already.") if fight.called else ""

    def make(self, fight: AnyFight) -> None:
        fight.log.event("gm_end")
        fight.called = True
        fight.judge()


class Reopen(Ruling):
    def refusal(self, fight: AnyFight) -> str:
        if not fight.over:
            return msg("The fight is not over.")
        return "" if fight.can_play_on() else msg("Nobody is left to take a turn. Revive or add someone.")

    def make(self, fight: AnyFight) -> None:
        fight.log.event("gm_reopen")
        fight.reopen()


def gm_verbs(effects: Mapping[str, str]) -> list[Verb]:
    class AddKnownEffect(AddEffect):
        known = effects

    def targets(fight: AnyFight, actor: Fighter) -> dict[str, str]:
        return {name: name for name in effects}

    who, whom = Who("actor"), Who("actor", many=True)
    pool = Pick("pool", lambda _, actor: {pool.name: pool.name for pool in all_pools(actor)})
    carried = Pick("name", lambda _, actor: {effect.name: effect.name for effect in actor.effects}, label="effect")
    side = Pick("side", lambda fight, _: {ProperName(side.name): side for side in fight.sides})
    effect = [Phrase("name"), Count("amount", word="by"), Pick("on", targets, word="on", label="value")]
    effect.append(Count("rounds", word="for", least=1))
    modifier = [Count("amount"), Pick("on", targets, label="roll"), Phrase("reason", word="because")]
    places = [Who("before", word="before", label="who"), Who("after", word="after", label="who")]
    value = [Count("value", -1_000_000, 1_000_000, adds=True), Flag("over", word="over", label="over the maximum")]
    health, conditions = partial(Verb, gm=True, group=Group.HEALTH), partial(Verb, gm=True, group=Group.CONDITIONS)
    dice, order = partial(Verb, gm=True, group=Group.DICE), partial(Verb, gm=True, group=Group.ORDER)
    fighters, other = partial(Verb, gm=True, group=Group.FIGHTERS), partial(Verb, gm=True)
    amount, text = [whom, Formula("amount")], [Phrase("text")]
    return [
        health("hurt", Hurt, msg("Deal damage that ignores armour."), amount, also=("damage",), title=msg("Damage")),
        health("heal", Heal, msg("Give health back."), amount, title=msg("Heal")),
        health(
            "set",
            SetPool,
            msg("Set a value such as health, or add to it with a plus sign."),
            [who, pool, *value],
            title=msg("Set a value"),
        ),
        conditions(
            "effect",
            AddKnownEffect,
            msg("Add a condition or an effect."),
            [whom, *effect],
            also=("condition",),
            title=msg("Add condition"),
        ),
        conditions(
            "clear", ClearEffect, msg("Remove a condition or an effect."), [who, carried], title=msg("Remove condition")
        ),
        conditions(
            "modify",
            Modify,
            msg("Put a one-off modifier on someone's next roll."),
            [whom, *modifier],
            title=msg("Modify next roll"),
        ),
        dice("roll", RollDice, msg("Roll any dice in secret."), [Formula("dice")], title=msg("Roll dice")),
        order("turn", GiveTurn, msg("Let someone take their turn now."), [who], title=msg("Give the turn")),
        order(
            "order",
            Reorder,
            msg("Move someone in the turn order. With no place given, they go first."),
            [who, *places],
            title=msg("Change turn order"),
        ),
        _marking("down", DOWN, msg("Mark as down"), msg("Mark someone as down."), standing),
        _marking("kill", DEAD, msg("Mark as dead"), msg("Mark someone as dead.")),
        _marking(
            "revive",
            STANDING,
            msg("Bring back"),
            msg("Bring someone back into the fight, or let them arrive now."),
            _not_standing,
            ("arrive",),
        ),
        _marking("fled", FLED, msg("Mark as fled"), msg("Mark someone as fled."), standing),
        _marking(
            "surrendered", SURRENDERED, msg("Mark as surrendered"), msg("Mark someone as having surrendered."), standing
        ),
        _marking("remove", REMOVED, msg("Remove fighter"), msg("Take someone out of the fight.")),
        fighters("side", ChangeSide, msg("Move someone to another side."), [whom, side], title=msg("Change side")),
        other("note", Note, msg("Write a note that only the GM sees."), text, title=msg("Private note")),
        other("say", Say, msg("Write a line in everyone's log."), text, title=msg("Tell the players")),
        other("end", End, msg("End the fight."), title=msg("End the fight")),
        other(
            "reopen",
            Reopen,
            msg("Continue a fight that has ended."),
            also=("continue",),
            title=msg("Continue the fight"),
        ),
    ]


def _not_standing(actor: Fighter, other: Fighter) -> bool:
    return other.status != STANDING
