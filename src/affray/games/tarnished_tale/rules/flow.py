"""The flow of a fight: phases, rounds, turns, reinforcements and the clock."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, is_among
from affray.engine.moves import Pass
from affray.engine.powers import FALLS, HITS, IS_HIT
from affray.games.tarnished_tale.rules import opening, stealth
from affray.games.tarnished_tale.rules.battleground import map_of, planner_of
from affray.games.tarnished_tale.rules.checks import roll_margin
from affray.games.tarnished_tale.rules.conditions import SLOWED, STUNNED, level_of, suffers
from affray.games.tarnished_tale.rules.endings import HALTED, awaits_answer
from affray.games.tarnished_tale.rules.initiative import (
    place_newcomers,
    roll_anew,
    roll_order,
    rolls_next_round,
    with_the_rest,
)
from affray.games.tarnished_tale.rules.moves.endings import Answer
from affray.games.tarnished_tale.rules.moves.offers import offers
from affray.games.tarnished_tale.rules.moves.reserving import set_off
from affray.games.tarnished_tale.rules.state import (
    APPEARS,
    IN_REACH,
    JOINED,
    MANEUVER,
    SEEN,
    SURPRISE,
    Character,
    TaleFight,
)
from affray.games.tarnished_tale.rules.tactics.plain_on_map import ordered_on_map
from affray.games.tarnished_tale.rules.wounds import lose_hp, regain_hp, roll_dying_check, take_stock
from affray.i18n import msg

_IS_STUNNED: Final[str] = msg("This fighter is stunned, and can only pass.")
_OWN_TURN: Final = " "  # as an anchor, it stands for whoever gets the effect


@final
class Flow(TaleFight):
    # Rounds.

    def start(self) -> None:
        if self.hidden is not None and self.hidden.standing:
            self.phase = MANEUVER  # already for the powers that fire at the start
            if self.map is not None:
                self._hide_aggressors()
        super().start()

    def _hide_aggressors(self) -> None:
        """They know where their targets are, or there would be no maneuver phase."""
        for character in opening.aggressors(self):
            character.concealed = True
            for enemy in character.side.enemies:
                enemy.seen_at[character.side.team] = enemy.cell

    def begin(self) -> None:
        self.seconds = 0
        self.newcomers.clear()
        opening.open_fight(self)

    def round_closes(self) -> None:
        for character in self.fighters:
            character.has_surprise = False
            if self.phase == JOINED:
                character.just_caught = False
            if character.is_dying():
                roll_dying_check(self, character)
        if self.phase == MANEUVER or self.phase == SURPRISE:
            self.spend_a_round()
        if self.map is not None and not self.over:
            opening.note_found(self, stealth.round_ends(self))

    def open_round(self) -> None:
        if self.phase == MANEUVER:
            self._take_next_order()
            if opening.stay_hidden(self):
                opening.next_maneuver_round(self)
                return
            opening.join_combat(self)
        if self.next_order:
            self._take_next_order()
            self.phase = JOINED  # an order that is kept from the maneuver phase needs no roll
        if not self.over:
            if self.round:
                self.spend_a_round()
            super().open_round()

    def _take_next_order(self) -> None:
        if self.next_order:
            self.order, self.next_order = with_the_rest(self, self.next_order), []

    def round_opens(self) -> None:
        if self.planner is not None:
            self.planner.round_opens()
        all_roll = self.phase != JOINED or self.switches.roll_each_round
        if all_roll or self.newcomers:
            newcomers = self._take_newcomers()
            for newcomer in [*newcomers, *self.newcomers]:
                newcomer.had_turn = False
            self.phase = JOINED
            if all_roll or (newcomers and self.switches.reroll_on_arrival):
                self.order = roll_order(self)
            else:
                place_newcomers(self, newcomers)
            self._resolve_arrival(newcomers)

    def roll_off(self, fighter: Character) -> i64:
        if self.switches.ties_by_file:
            return -self.fighters.index(fighter)
        return roll_margin(self, fighter, fighter.profile.initiative, "initiative")

    def lurks(self, fighter: Character) -> bool:
        """Whether it is hidden from every player's character. One who retreats is no longer hidden."""
        if not opening.is_hidden(self, fighter) or fighter in self.leaving:
            return False
        return not any(other.pc and opening.is_hidden(self, other) for other in self.fighters)

    # Reinforcements.

    def arrive(self, fighter: Character) -> None:
        if self.map is not None:
            fighter.concealed = opening.is_hidden(self, fighter)
        super().arrive(fighter)

    def joins(self, fighter: Character) -> None:
        if not is_among(fighter, self.order):
            self.order.append(fighter)
        fighter.had_turn = True  # one who arrives in mid-round first acts in the next
        self.newcomers.append(fighter)

    def _take_newcomers(self) -> list[Character]:
        """Remove and return the noticed newcomers. The unnoticed wait, since an initiative roll would reveal them."""
        known = [newcomer for newcomer in self.newcomers if not newcomer.unnoticed]
        self.newcomers = [newcomer for newcomer in self.newcomers if newcomer.unnoticed]
        return known

    def _join_in_mid_round(self) -> None:
        if newcomers := self._take_newcomers():
            if self.switches.reroll_on_arrival:
                roll_anew(self)
            elif not rolls_next_round(self):
                place_newcomers(self, newcomers)
            self._resolve_arrival(newcomers)

    def _resolve_arrival(self, newcomers: list[Character]) -> None:
        opening.act_at_once(self, [newcomer for newcomer in newcomers if newcomer.granted_surprise])
        for newcomer in newcomers:
            self.set_off(newcomer, APPEARS, True)

    # Turns.

    def run_on(self) -> None:
        if self.tracks_powers:
            self.powers.settle()
        if self.newcomers:
            self._join_in_mid_round()
        if not (self.halt and awaits_answer(self)):
            super().run_on()

    def turn_opens(self, fighter: Character) -> None:
        fighter.actions = self.actions_in_a_turn()
        if fighter.effects and self.phase != SURPRISE:
            fighter.actions = max(fighter.actions - max(level_of(fighter, SLOWED), 0), 1)
        fighter.has_surprise = self.phase == SURPRISE
        fighter.surrender_refused = False
        if self.map is not None:
            stealth.turn_ends(self)
            self.last_to_act, fighter.struck_freely = fighter, False
        if self.holding and fighter.held and self.phase != SURPRISE and self.switches.reserved_lapse:
            self.forfeit(fighter)

    def end_turn(self, fighter: Character) -> None:
        opening.before_acting(self, fighter, False)
        fighter.actions = 0

    def turn_refusal(self, fighter: Character) -> str:
        return "" if opening.may_act_out_of_turn(self, fighter) else super().turn_refusal(fighter)

    def refusal(self, move: AnyMove) -> str:
        if self.halt and not self.over and not isinstance(move, Answer):
            return HALTED[self.halt]
        refusal = super().refusal(move)
        if not refusal and move.needs_turn() and suffers(move.actor, STUNNED) and not isinstance(move, Pass):
            return _IS_STUNNED
        return refusal

    def suggestion(self, fighter: Character) -> AnyMove:
        """Morale and priority lists do not apply while combat is halted for a surrender or a chase."""
        if self.halt:
            return self.tactic_move(fighter)
        if suffers(fighter, STUNNED):
            return Pass(fighter)
        if not fighter.has_orders:
            return self.tactic_move(fighter)
        if self.map is None:
            return super().suggestion(fighter)
        return ordered_on_map(self, fighter) or self.tactic_move(fighter)

    def tactic_move(self, fighter: Character) -> AnyMove:
        return fighter.tactic.move(self, fighter)

    def offers(self, fighter: Character) -> list[AnyMove]:
        return offers(self, fighter)

    def set_off(self, cause: Character, trigger: i64, before: bool) -> None:
        if self.holding:
            set_off(self, cause, trigger, before)
            if trigger == APPEARS and self.map is not None:
                set_off(self, cause, SEEN, before)
                set_off(self, cause, IN_REACH, before)

    def can_fight_on(self, fighter: Character) -> bool:
        steps: i64 = 1
        for weapon in fighter.profile.weapons:
            steps = max(steps, weapon.reach)
        for power in fighter.powers.listed:
            if (
                power.is_aimed_at_foes()
                and power.when not in (HITS, IS_HIT, FALLS)
                and not fighter.powers.is_used_up(power)
            ):
                steps = max(steps, self.powers.range_in_cells(power))
        if fighter.profile.speed:
            return planner_of(self).can_get_at_anyone(fighter, steps)
        return any([map_of(self).reaches(fighter, enemy, steps) for enemy in fighter.side.enemies])  # noqa: C419

    # Effects and wounds.

    def anchor(self) -> str:
        return _OWN_TURN

    def add_effect(self, fighter: Character, effect: Effect) -> None:
        """An effect from the GM ends as the affected character's turn opens."""
        if effect.anchor == _OWN_TURN:
            effect.anchor = fighter.name
        super().add_effect(fighter, effect)

    def end_effect(self, fighter: Character, effect: Effect) -> None:
        """A power with several effects is said to end once, with the last of them."""
        for other in fighter.effects:
            if other.name == effect.name and other.on != effect.on:
                fighter.effects.remove(effect)
                return
        super().end_effect(fighter, effect)

    def set_status(self, fighter: Character, status: i64, cause: str = "") -> None:
        """One who stops standing forfeits its reserved actions now, since its turn will not open."""
        if self.map is not None:
            fighter.concealed = fighter.obscured = False
        super().set_status(fighter, status, cause)
        if fighter.held and status != STANDING:
            self.forfeit(fighter)

    def changed(self, fighter: Character) -> None:
        take_stock(self, fighter)

    def hurt(self, fighter: Character, amount: i64) -> None:
        lose_hp(self, fighter, amount)

    def heal(self, fighter: Character, amount: i64) -> None:
        regain_hp(self, fighter, amount)

    def revive(self, fighter: Character) -> None:
        fighter.hp, fighter.carried = min(max(fighter.hp, self.switches.out_at + 1), fighter.profile.hp), False
        self.set_status(fighter, STANDING)
        take_stock(self, fighter)
