"""The round: monsters declare, the players act, the threats resolve, and friction is rolled."""

from typing import final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, WAITING, Fighter
from affray.games.fear_the_dark.rules.friction import bring_perils, bring_wanderers, friction_turn, resume_grind
from affray.games.fear_the_dark.rules.injuries import lose_guard, regain_guard, update_guard_and_status
from affray.games.fear_the_dark.rules.moves.gm import Resolve
from affray.games.fear_the_dark.rules.moves.offers import offers
from affray.games.fear_the_dark.rules.painted import follow_token, has_way
from affray.games.fear_the_dark.rules.resolution import resolve, suffer
from affray.games.fear_the_dark.rules.state import ACTIONS, Combatant, DarkFight
from affray.games.fear_the_dark.rules.threats import is_active, threaten, threaten_newcomers, withdraw
from affray.i18n import FighterName, msg


@final
class Flow(DarkFight):
    """Only PCs are in the order. At a live table a monster then gets the turn, and its only move is `Resolve`."""

    def begin(self) -> None:
        self.open_round()

    def round_opens(self) -> None:
        self.released = False
        if self.round == 1:
            # This cannot be in `begin`: a fight that starts with one side and is reopened later never calls that.
            self.order = [fighter for fighter in self.fighters if fighter.pc and fighter.status != WAITING]
            resume_grind(self)
        if self.groups_come < self.groups_called:
            bring_wanderers(self)
        if self.tracks_powers:
            # Everyone acts at once, so all turns start with the round.
            for fighter in [fighter for fighter in self.fighters if fighter.status == STANDING]:
                self.powers.turn_starts(fighter)
        for pc in self.order:
            pc.actions = self.actions_of(pc) if pc.status == STANDING else i64(0)
        for monster in self.monsters:
            if monster.status == STANDING and not self.over:
                self._declare(monster)
        for peril in self.scene.environment:
            if is_active(self, peril):
                if self.log.on:
                    zone = self.zones.names[peril.zone] if peril.zone >= 0 else ""
                    self.log.event("environment", None, None, {"peril": peril.name, "zone": zone})
                threaten(self, peril)
        bring_perils(self)

    def _declare(self, monster: Combatant) -> None:
        if monster.effects and self.modifier(monster, ACTIONS) < 0:
            self.log.event("cannot_act", monster)
        else:
            self.suggestion(monster).make(self)

    def arrive(self, fighter: Combatant) -> None:
        if self.map is not None:
            follow_token(self, self.map, fighter)  # the GM may have added it on a cell
        super().arrive(fighter)

    def map_changed(self) -> None:
        assert self.map is not None
        self.link_zones()
        for fighter in self.fighters:
            if follow_token(self, self.map, fighter) and fighter.status == STANDING:
                self.log.event("gm_place", fighter, None, {"zone": self.zones.names[fighter.zone]})
        if self.to_act is not None:
            threaten_newcomers(self)

    def can_fight_on(self, fighter: Combatant) -> bool:
        return any([has_way(self, fighter, enemy) for enemy in fighter.side.enemies])  # noqa: C419

    def joins(self, fighter: Combatant) -> None:
        if fighter.pc:
            fighter.actions = self.actions_of(fighter)
            self.order.append(fighter)
            if self.to_act is not None:  # in mid-round, the threats are laid already
                threaten_newcomers(self)

    def turn_opens(self, fighter: Fighter) -> None:
        """Do nothing: PCs get their actions when the round opens, so that they can act in any order."""

    def lingers(self, fighter: Fighter) -> bool:
        return not self.released

    def turn_refusal(self, fighter: Combatant) -> str:
        if fighter.pc and fighter.actions <= 0:
            return msg("{name} has no action left this round.", name=FighterName(fighter.name))
        return ""

    def end_turn(self, fighter: Combatant) -> None:
        if fighter.pc:
            fighter.actions = 0
        elif fighter is self.to_act:
            self.released = True
        elif fighter.intention.declared:
            withdraw(self, fighter)

    def holds_round(self) -> Combatant | None:
        if not self.max_rounds and not self.released:
            for monster in self.monsters:
                if monster.status == STANDING:
                    return monster
        return None

    def round_closes(self) -> None:
        self.resolving = True
        resolve(self)
        if self.costs:
            self.costs = []
        if not self.over:
            friction_turn(self)
        self.resolving = False

    def anchor(self) -> str:
        return ""

    def can_play_on(self) -> bool:
        return any(fighter.status == STANDING and (fighter.pc or not self.max_rounds) for fighter in self.fighters)

    def suggestion(self, fighter: Combatant) -> AnyMove:
        if fighter is self.to_act and not fighter.pc:
            return Resolve(fighter)
        return fighter.tactic.move(self, fighter) if not fighter.has_orders else super().suggestion(fighter)

    def tactic_move(self, fighter: Combatant) -> AnyMove:
        return fighter.tactic.move(self, fighter)

    def offers(self, fighter: Combatant) -> list[AnyMove]:
        return offers(self, fighter)

    def changed(self, fighter: Combatant) -> None:
        was_standing = fighter.status == STANDING
        update_guard_and_status(self, fighter)
        self.armour_changed(fighter)
        if fighter.pc and fighter.status == STANDING and not was_standing and self.to_act is not None:
            threaten_newcomers(self)

    def end_effect(self, fighter: Combatant, effect: Effect) -> None:
        """A condition has an effect for each value that it changes, and its end is told only once."""
        for other in fighter.effects:
            if not effect.rounds and other.rounds == 1 and other.name == effect.name:
                fighter.effects.remove(effect)
                self.changed(fighter)
                return
        super().end_effect(fighter, effect)

    def hurt(self, fighter: Combatant, amount: i64) -> None:
        if fighter.status == STANDING:
            suffer(self, fighter, amount)
        else:
            lose_guard(self, fighter, amount)

    def heal(self, fighter: Combatant, amount: i64) -> None:
        regain_guard(self, fighter, amount)
        update_guard_and_status(self, fighter)

    def revive(self, fighter: Combatant) -> None:
        fighter.set_injuries(min(fighter.injuries, fighter.profile.injuries - 1))
        if not fighter.pc and fighter.guard < fighter.profile.least_guard:
            fighter.guard = fighter.full_health()
        self.set_status(fighter, STANDING)
        threaten_newcomers(self)
