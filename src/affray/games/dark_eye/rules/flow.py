"""The round: ambush, initiative and turns."""

from typing import final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, Side
from affray.engine.turn_order import ranked
from affray.games.dark_eye.rules.care import finish_care, has_time, is_tended, slow_healing_ends
from affray.games.dark_eye.rules.checks import CRITICAL, check, roll_check
from affray.games.dark_eye.rules.creatures import creature_round_ends, end_fear, frighten
from affray.games.dark_eye.rules.critical_table import count_down_edges
from affray.games.dark_eye.rules.distance import gap
from affray.games.dark_eye.rules.enchantments import change_initiative
from affray.games.dark_eye.rules.floor_plan import OUT_OF_SIGHT, in_cells
from affray.games.dark_eye.rules.holds import let_go
from affray.games.dark_eye.rules.modifiers import QUIET, bonuses, check_modifier, initiative_value
from affray.games.dark_eye.rules.moves.declarations import pay_for_stance
from affray.games.dark_eye.rules.moves.leading import follow_orders
from affray.games.dark_eye.rules.moves.offers import offers
from affray.games.dark_eye.rules.poisons import roll_diseases
from affray.games.dark_eye.rules.power_words import BLOODLUST, HASTE, ONSET, SLOW_HEALING, STATE_SET
from affray.games.dark_eye.rules.powers import power_rules
from affray.games.dark_eye.rules.situations import ZIGZAG
from affray.games.dark_eye.rules.state import BRACED, HIGHEST_LEVEL, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import as_round_ends, as_round_starts, bloodlust_ends, gain_state, is_immune
from affray.games.dark_eye.rules.tactics.compelled import compelled_move, state_refusal
from affray.games.dark_eye.rules.weapons import Blow
from affray.games.dark_eye.rules.wounds import (
    bleed,
    fall_prone,
    lose_lp,
    regain_lp,
    revive_fighter,
    update_status,
)


@final
class Flow(DarkEyeFight):
    # Before round 1.

    def begin(self) -> None:
        ambushers = self._ambushers()
        for side in ambushers:
            for target in side.enemies:
                if not target.surprised:
                    target.surprised = True
                    self.log.event("surprised", target)
        present = [fighter for fighter in self.fighters if fighter.status == STANDING]
        self.order = ranked(self, present, [self._roll_initiative(fighter) for fighter in present])
        if ambushers and self.switches.ambush_action:
            for fighter in self.order:
                fighter.had_turn = fighter.side not in ambushers
        else:
            self.open_round()

    def _ambushers(self) -> list[Side[DarkEyeFighter]]:
        if self.ambush is not None and self.ambush not in self.surprise and self._ambush_succeeds(self.ambush):
            return [*self.surprise, self.ambush]
        return self.surprise

    def _ambush_succeeds(self, side: Side[DarkEyeFighter]) -> bool:
        if not side.standing or not side.enemies:
            return False
        loudest, keenest = side.standing[0], side.enemies[0]
        for fighter in side.standing:
            if fighter.profile.skills["stealth"].rating < loudest.profile.skills["stealth"].rating:
                loudest = fighter
        for fighter in side.enemies:
            if fighter.profile.skills["perception"].rating > keenest.profile.skills["perception"].rating:
                keenest = fighter
        stealth = check(self, loudest, loudest.profile.skills["stealth"])
        perception = keenest.profile.skills["perception"]
        modifier = check_modifier(self, keenest, perception) + bonuses(self.log, keenest.profile.on_noticing, keenest)
        noticed = stealth <= roll_check(self, keenest, perception, modifier) % CRITICAL
        if noticed:
            self.log.event("notices", keenest)
        return not noticed

    def _roll_initiative(self, fighter: DarkEyeFighter) -> i64:
        value = initiative_value(self.log, fighter)
        fighter.initiative = value + self.log.term("rolled", self.dice.die(fighter, "initiative", 6))
        if fighter.profile.ini_dice is not None and not fighter.encumbrance:
            fighter.initiative += self.log.term(
                "further dice", self.dice.total(fighter, "initiative", fighter.profile.ini_dice)
            )
        if self.log.on:
            self.log.event("initiative", fighter, None, {"sum": self.log.sum()})
        if fighter.encumbrance == HIGHEST_LEVEL or fighter.pain == HIGHEST_LEVEL:
            update_status(self, fighter)
        return _precedence(fighter)

    def roll_off(self, fighter: DarkEyeFighter) -> i64:
        face = self.dice.die(fighter, "roll-off", 6)
        if self.log.on:
            self.log.event("roll_off", fighter, None, {"face": face})
        return face

    def joins(self, fighter: DarkEyeFighter) -> None:
        usual = self.next_order or self.order
        place = self._place_for(fighter, usual)
        if self.next_order:
            self.next_order = [*usual[:place], fighter, *usual[place:]]
            ahead = [other for other in usual[:place] if other not in self.postponed]
            place = self.order.index(ahead[-1]) + 1 if ahead else 0
        self.reorder([*self.order[:place], fighter, *self.order[place:]])

    def _place_for(self, newcomer: DarkEyeFighter, order: list[DarkEyeFighter]) -> int:
        """Roll its initiative, and find the place that agrees with most of the others'. The GM may have moved some."""
        own = self._roll_initiative(newcomer)
        wins_ties, agreement, most, best = False, 0, 0, 0
        for place, other in enumerate(order):
            theirs = _precedence(other)
            if theirs == own and not wins_ties:
                wins_ties = ranked(self, [newcomer, other], [own, theirs])[0] is newcomer
            agreement += -1 if own > theirs or (own == theirs and wins_ties) else 1
            if agreement >= most:
                most, best = agreement, place + 1
        return best

    # Turns and rounds.

    def round_opens(self) -> None:
        if self.planner is not None:
            self.planner.round_opens()
        if self.has_leaders:
            follow_orders(self)
        for fighter in self.fighters:
            if fighter.has_effects():
                as_round_starts(self, fighter)
        if self.has_creatures:
            frighten(self)

    def turn_opens(self, fighter: DarkEyeFighter) -> None:
        fighter.actions = fighter.profile.actions
        if not self.round:
            fighter.actions = 1
        fighter.free_spent, fighter.may_linger, fighter.moved, fighter.run_up = False, False, 0, 0
        fighter.situations &= ~ZIGZAG
        if self.has_creatures:
            for number in range(i64(len(fighter.attacks_made))):
                fighter.attacks_made[number] = 0
        if fighter.boons & BRACED:
            fighter.actions -= 1
        if fighter.stance:
            pay_for_stance(fighter)

    def lingers(self, fighter: DarkEyeFighter) -> bool:
        return not fighter.free_spent

    def end_turn(self, fighter: DarkEyeFighter) -> None:
        fighter.actions, fighter.may_linger, fighter.running = 0, False, False

    def round_closes(self) -> None:
        for fighter in self.fighters:
            fighter.defences_made, fighter.relief, fighter.stance, fighter.boons, fighter.paired = 0, 0, 0, 0, False
            if fighter.guard_down is not None:
                fighter.guard_down = None
            if len(fighter.assailants) > 0:
                fighter.assailants.clear()
            if self.round:
                fighter.surprised = False
            if fighter.has_effects():
                as_round_ends(self, fighter)
            if self.has_creatures:
                creature_round_ends(self, fighter)
            if fighter.is_dying() and not is_tended(self, fighter):
                bleed(self, fighter)
        if self.postponed:
            self.postponed.clear()
        if self.has_edges():
            count_down_edges(self)

    def run_on(self) -> None:
        super().run_on()
        if (self.timed or self.switches.full_stabilising) and ((self.over and not self.called) or has_time(self)):
            finish_care(self)
        if self.has_creatures and self.over:
            roll_diseases(self)

    def set_status(self, fighter: DarkEyeFighter, status: i64, cause: str = "") -> None:
        super().set_status(fighter, status, cause)
        if self.has_creatures:
            end_fear(self)

    def add_effect(self, fighter: DarkEyeFighter, effect: Effect) -> None:
        if effect.amount > 0 and is_immune(self, fighter, effect.on):
            self.log.event("immune_to", fighter, None, {"condition": effect.on})
        elif effect.amount > 0 and effect.on in STATE_SET:
            gain_state(self, fighter, effect)
        else:
            super().add_effect(fighter, effect)

    def end_effect(self, fighter: DarkEyeFighter, effect: Effect) -> None:
        if effect not in fighter.effects:
            return  # what followed from the end of another has removed it
        if effect.on == ONSET and not effect.rounds:
            fighter.effects.remove(effect)
        else:
            super().end_effect(fighter, effect)
        if effect.name == BLOODLUST and (effect.on == BLOODLUST or effect.on == ONSET):
            bloodlust_ends(self, fighter, effect)
        elif effect.on == ONSET and not effect.rounds:
            power_rules(self).onset_passes(fighter, effect)
        elif effect.on == SLOW_HEALING:
            slow_healing_ends(self, fighter, effect)
        elif effect.on == HASTE and effect.amount > 0 and fighter.bonus(HASTE) <= 0:
            change_initiative(self, fighter, -fighter.profile.ini)

    def after_hit(self, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, damage: i64, lost: i64) -> None:
        power_rules(self).after_hit(attacker, target, blow, damage, lost)

    def suggestion(self, fighter: DarkEyeFighter) -> AnyMove:
        if fighter.has_effects() and (move := compelled_move(self, fighter)) is not None:
            return move
        return super().suggestion(fighter) if fighter.has_orders else fighter.tactic.move(self, fighter)

    def tactic_move(self, fighter: DarkEyeFighter) -> AnyMove:
        if fighter.has_effects() and (move := compelled_move(self, fighter)) is not None:
            return move
        return fighter.tactic.move(self, fighter)

    def refusal(self, move: AnyMove) -> str:
        actor: DarkEyeFighter = move.actor
        hindered = actor.has_effects() and actor.status == STANDING and not self.over
        return (state_refusal(actor, move) if hindered else "") or super().refusal(move)

    def offers(self, fighter: DarkEyeFighter) -> list[AnyMove]:
        return offers(self, fighter)

    def can_fight_on(self, fighter: DarkEyeFighter) -> bool:
        planner = self.planner
        if planner is None or planner.can_get_at_anyone(fighter, self.reach_in_cells):
            return True
        plan = planner.field
        cells: i64 = 0
        for weapon in fighter.profile.weapons:
            if weapon.ranged and fighter.ammunition_left(weapon):
                cells = max(cells, in_cells(plan, weapon.far or OUT_OF_SIGHT))
        for power in [*fighter.profile.spells, *fighter.powers.listed]:
            if power.is_aimed_at_foes() and not power.of_ground and not self.powers.hindrance(fighter, power):
                cells = max(cells, self.powers.range_in_cells(power))
        return cells > 0 and planner.can_get_at_anyone(fighter, cells)

    # The GM's moves.

    def map_changed(self) -> None:
        for holder in self.fighters:
            if holder.holding is not None and gap(self, holder, holder.holding) > self.reach:
                let_go(self, holder)

    def changed(self, fighter: DarkEyeFighter) -> None:
        if fighter.mounted and not fighter.mount_lp:
            if self.order:
                fall_prone(self, fighter)
            fighter.set_mounted(False)  # a mount that fell in the last fight throws nobody in this one
        update_status(self, fighter)

    def hurt(self, fighter: DarkEyeFighter, amount: i64) -> None:
        lose_lp(self, fighter, amount)

    def heal(self, fighter: DarkEyeFighter, amount: i64) -> None:
        regain_lp(self, fighter, amount)

    def revive(self, fighter: DarkEyeFighter) -> None:
        revive_fighter(self, fighter)


def _precedence(fighter: DarkEyeFighter) -> i64:
    """A number to sort by: initiative first, and INI among equals."""
    return (fighter.initiative << 24) + initiative_value(QUIET, fighter)
