"""Between fights: the dungeon turns of a delve, breathers, and the night."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.between import Between, Rest, Supply
from affray.engine.fighters import STANDING, uses_label
from affray.engine.power_effects import is_there
from affray.engine.power_rules import PowerRules
from affray.games.fear_the_dark.rules.friction import friction_turn, resume_grind
from affray.games.fear_the_dark.rules.injuries import regain_guard
from affray.games.fear_the_dark.rules.resolution import clear_round
from affray.games.fear_the_dark.rules.state import INJURIES, Combatant, DarkFight
from affray.games.fear_the_dark.rules.threats import friction_perils, lay_peril
from affray.i18n import Label

ARMOUR_DAMAGE: Final[str] = Label("armour damage")
GRIND: Final[str] = Label("grind conditions")
POOL: Final[str] = Label("friction pool")


@final
class DarkBetween(Between[Combatant]):
    def __init__(self, fight: DarkFight) -> None:
        super().__init__(fight, fight.powers)
        self.fight: Final = fight
        self.first_pool: i64 = 0

    def prepare(self, powers: PowerRules[Combatant]) -> None:
        super().prepare(powers)
        self.first_pool = self.fight.friction

    def leave_fight(self) -> None:
        """What was only threatened when the fight ended does not land."""
        fight = self.fight
        for fighter in fight.fighters:
            clear_round(fighter)
        fight.hazard_looms, fight.entries_looming = False, 0
        if not fight.round:
            resume_grind(fight)

    def dungeon_turn(self) -> None:
        """Friction as after a round. With no round to defend in, a threat that comes of it lands at once."""
        fight = self.fight
        friction_turn(fight)
        if fight.hazard_looms or fight.entries_looming:
            fight.perils_now = fight.entries_looming | i64(fight.hazard_looms)
            for member in self.party:
                for peril in friction_perils(fight):
                    lay_peril(fight, peril, member)
                self.powers.land(member)
            fight.hazard_looms, fight.entries_looming, fight.perils_now = False, 0, 0

    def short_rest(self, rest: Rest) -> None:
        """Guard comes back before the breather's dungeon turns. What their hazards take of it is given back too."""
        fight = self.fight
        for member in self.party:
            if member.status == STANDING:
                full = member.full_health()
                self._regain(member, (full * fight.switches.breather_guard + 99) // 100 - member.guard)
        guards = [int(member.guard - member.guard_change) for member in self.party]
        for _ in range(fight.switches.breather_turns):
            self.dungeon_turn()
        for member, guard in zip(self.party, guards, strict=True):
            self._regain(member, guard + member.guard_change - member.guard)

    def night_rest(self, rest: Rest) -> None:
        fight = self.fight
        self.short_rest(rest)
        for member in self.party:
            if is_there(member):
                self._sleep(member)
        if fight.switches.night_ends_grind:
            fight.grinds = 0
        if fight.friction != fight.scene.base_friction:
            fight.friction = fight.scene.base_friction
            if fight.log.on:
                fight.log.event("pool", None, None, {"pool": fight.friction})

    def _sleep(self, member: Combatant) -> None:
        fight = self.fight
        if fight.switches.night_ends_grind:
            for name in member.grind:
                if any([effect.name == name for effect in member.effects]):  # noqa: C419
                    member.effects = [effect for effect in member.effects if effect.name != name]
                    fight.log.event("effect_ends", member, None, {"effect": name})
            member.grind = []
            fight.changed(member)
        if fight.switches.night_mends_armour and member.armour_damage:
            member.armour_damage = 0
            fight.log.event("armour_mended", member)

    def _regain(self, member: Combatant, guard: i64) -> None:
        if guard > 0 and member.status == STANDING:
            regain_guard(self.fight, member, guard)

    def refresh_scene(self) -> None:
        self.fight.friction, self.fight.grinds, self.fight.spoors = self.first_pool, 0, 0

    def supply_names(self, party: list[Combatant]) -> list[Supply]:
        names: list[Supply] = []
        for member in party:
            names.append(Supply(member.name, Label(INJURIES), member.profile.injuries, True))
            if member.stage.armoured:
                names.append(Supply(member.name, ARMOUR_DAMAGE, self.fight.switches.armour_durability, True))
            names += [Supply(member.name, uses_label(power), power.uses) for power in member.powers.carried]
        return [*names, Supply("", GRIND, 0, True), Supply("", POOL, 0, True)]

    def supplies(self, party: list[Combatant]) -> list[int]:
        """The party has as many grind conditions as the living member who has the most."""
        left: list[int] = []
        grind: i64 = 0
        for member in party:
            left.append(member.injuries)
            if member.stage.armoured:
                left.append(member.armour_damage)
            for power in member.powers.carried:
                left.append(member.powers.uses_left[power.place])
            if is_there(member):
                grind = max(grind, i64(len(member.grind)))
        left.append(grind)
        left.append(self.fight.friction)
        return left
