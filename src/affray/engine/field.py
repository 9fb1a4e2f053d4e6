"""The fighters, who of them still stands, and their effects. `Fight` adds the flow of turns."""

from typing import Final, Generic

from mypy_extensions import i64, mypyc_attr

from affray.engine.battle_map import BattleMap
from affray.engine.choices import Choices
from affray.engine.dice import Dice, Roller
from affray.engine.effects import Effect
from affray.engine.fighters import DEAD, DOWN, STANDING, STATUS_WORDS, Fighter, FighterT, Side
from affray.engine.log import Log
from affray.engine.map.grid import Grid
from affray.engine.map.space import Space

NO_TEAM: Final = -1
GM: Final = "the GM"


@mypyc_attr(allow_interpreted_subclasses=True)
class Field(Generic[FighterT]):
    def __init__(self, fighters: list[FighterT], sides: list[Side[FighterT]], space: Space | None = None) -> None:
        self.fighters: Final = fighters
        for number, fighter in enumerate(fighters):
            fighter.number = number
        self.sides: Final = sides
        self.space: Final = Space() if space is None else space
        self.map: BattleMap[FighterT] | None = None
        if isinstance(space, Grid):
            self.map = BattleMap(space, fighters, sides)
        self.gm: Final = Roller(GM)
        self.dice: Final = Dice()
        self.log: Final = Log()
        self.choices = Choices()

        self.has_players = False  # a live table with someone to keep secrets from
        self.tracks_powers = any(fighter.powers.needs_rounds for fighter in fighters)
        self.fallen: Final[list[FighterT]] = []  # those whose fall has yet to set off powers; empty between moves

        self.round: i64 = 0
        self.called = False  # ended by the GM or by the round cap, whoever stands
        self.plays_on = False  # the GM carries on although one side has won
        self.closed = False  # the party has moved on, so the result stays whatever becomes of it
        self.timed = False  # some effect has a duration
        self.over = False
        self.winner: i64 = NO_TEAM

    # What a game fills in.

    def changed(self, fighter: FighterT) -> None:
        """Work out what follows from a change of the fighter's pools or effects, such as going down."""

    def hurt(self, fighter: FighterT, amount: i64) -> None:
        """Deal damage that ignores armour, and apply its consequences."""
        raise NotImplementedError

    def heal(self, fighter: FighterT, amount: i64) -> None:
        raise NotImplementedError

    def revive(self, fighter: FighterT) -> None:
        """Stand the fighter up for the GM, removing only what would put it straight back down."""
        self.set_status(fighter, STANDING)

    def lurks(self, fighter: FighterT) -> bool:
        """Whether the rules say that no player's character knows of this fighter, so that no player may see it."""
        return False

    def roll_off(self, fighter: FighterT) -> i64:
        """Roll to break a tie in `turn_order.ranked`. The highest roll goes first."""
        raise NotImplementedError

    def can_play_on(self) -> bool:
        raise NotImplementedError

    def arrive(self, fighter: FighterT) -> None:
        raise NotImplementedError

    def anchor(self) -> str:
        raise NotImplementedError

    def close(self) -> None:
        """Fix the result, as the party moves on."""
        self.closed = self.over = True

    # Who stands.

    def set_status(self, fighter: FighterT, status: i64, cause: str = "") -> None:
        if status == fighter.status:
            return
        stood = fighter.status == STANDING
        fighter.status = status
        if self.log.on:
            self.log.event(STATUS_WORDS[status], fighter, None, {"cause": cause})
        if stood:
            self._strike_off(fighter)
            if self.tracks_powers and status <= DEAD:
                self.fallen.append(fighter)
        elif status == STANDING:
            if self.map is not None:
                self.map.make_room(fighter)
            self.muster()

    def recover(self, fighter: FighterT) -> None:
        """Stand up a fighter whom no rule keeps down any longer, unless the GM has put it down."""
        if fighter.status == DOWN and not fighter.kept_down:
            self.set_status(fighter, STANDING)

    def set_helpless(self, fighter: FighterT, helpless: bool) -> None:
        fighter.helpless = helpless
        if fighter.status == STANDING:
            if self.map is not None and not helpless:
                self.map.make_room(fighter)
            self.muster()

    def muster(self) -> None:
        """Rebuild each side's lists of standing members and standing enemies."""
        for side in self.sides:
            side.standing.clear()
            side.enemies.clear()
        for fighter in self.fighters:
            if fighter.status == STANDING:
                fighter.rank = len(fighter.side.standing)
                fighter.side.standing.append(fighter)
                for side in self.sides:
                    if side.team != fighter.side.team and not (fighter.unnoticed or fighter.helpless):
                        side.enemies.append(fighter)
        self.judge()

    def judge(self) -> None:
        """Work out whether the fight is over, which it is when at most one team has anyone left who can fight."""
        if self.closed:
            return
        team: i64 = NO_TEAM
        for side in self.sides:
            if _can_fight(side):
                if team != NO_TEAM and team != side.team:
                    self.plays_on, self.over, self.winner = False, self.called, NO_TEAM
                    return
                team = side.team
        self.winner = team
        self.over = self.called or not (self.plays_on and self.can_play_on())

    def _strike_off(self, fighter: FighterT) -> None:
        standing = fighter.side.standing
        standing.pop(fighter.rank)
        for rank in range(fighter.rank, i64(len(standing))):
            standing[rank].rank = rank
        for side in self.sides:
            if side.team != fighter.side.team and not (fighter.unnoticed or fighter.helpless):
                side.enemies.pop(_place(side.enemies, fighter))
        self.judge()

    def resistance(self, target: Fighter, kind: str, damage: i64) -> i64:
        """What the target's resistance to this kind takes off the damage, or its weakness adds. Halves round up."""
        if damage <= 0 or kind not in target.resistances:
            return 0
        halves: i64 = target.resistances[kind]
        change = ((damage * halves + 1) >> 1) - damage
        return self.log.term("vulnerable" if halves > 2 else "resistant" if halves else "immune", change)

    # Effects.

    def add_effect(self, fighter: FighterT, effect: Effect) -> None:
        fighter.effects.append(effect)
        if effect.rounds:
            self.timed = True
        if self.log.on:
            data = {"effect": effect.name, "on": effect.on, "amount": effect.amount, "rounds": effect.rounds}
            self.log.event("effect", fighter, None, data | {"many": effect.rounds > 1})
        self.changed(fighter)

    def end_effect(self, fighter: FighterT, effect: Effect) -> None:
        fighter.effects.remove(effect)
        if self.log.on:
            self.log.event("effect_ends", fighter, None, {"effect": effect.name})
        self.changed(fighter)

    def modifier(self, fighter: Fighter, on: str) -> i64:
        """Sum the effects on one of the fighter's values, and name each in the log."""
        total: i64 = 0
        for effect in fighter.effects:
            if effect.on == on:
                total += self.log.term(effect.name, effect.amount)
        return total

    def use_up(self, fighter: Fighter, on: str) -> None:
        """Remove the fighter's one-off modifiers on a value that it has just rolled for."""
        if _has_one_off(fighter):
            fighter.effects = [effect for effect in fighter.effects if not (effect.once and effect.on == on)]

    def count_down(self, anchor: str, has_had_turn: bool = False) -> None:
        """Count a round off the effects tied to this fighter's place in the order, or with "" to the round's end.

        A turn that is taken early or late does not move the count: it stays at the fighter's usual place.
        """
        self.timed = False
        for fighter in self.fighters:
            if len(fighter.effects) == 0:
                continue
            # The end of an effect changes the list.
            for effect in fighter.effects.copy() if _has_count_at(fighter, anchor) else fighter.effects:
                if effect.rounds and effect.anchor == anchor:
                    shift, effect.shift = effect.shift, 0
                    if shift > 0 or (shift == 0 and not has_had_turn):
                        effect.rounds -= 1
                        if not effect.rounds:
                            self.end_effect(fighter, effect)
                if effect.rounds:
                    self.timed = True

    def shift_counts(self, anchor: str, shift: i64) -> None:
        """Note that this fighter's turn comes earlier (1) or later (-1) than its place."""
        for fighter in self.fighters:
            for effect in fighter.effects:
                if effect.rounds and effect.anchor == anchor:
                    effect.shift += shift


def _has_one_off(fighter: Fighter) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 - a generator is slow when compiled
        if effect.once:
            return True
    return False


def _has_count_at(fighter: Fighter, anchor: str) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 - a generator is slow when compiled
        if effect.rounds and effect.anchor == anchor:
            return True
    return False


def _can_fight(side: Side[FighterT]) -> bool:
    for fighter in side.standing:  # noqa: SIM110 - a generator is slow when compiled
        if not fighter.helpless:
            return True
    return False


def _place(among: list[FighterT], fighter: object) -> i64:
    place: i64 = 0
    anyone: list[object] = among  # type: ignore[assignment]
    while anyone[place] is not fighter:
        place += 1
    return place
