"""How the party uses its healing powers between fights, when nobody is in a hurry and everyone is in reach."""

from typing import Final, Generic

from mypy_extensions import i64, mypyc_attr

from affray.engine.effects import Effect
from affray.engine.field import Field
from affray.engine.fighters import DOWN, NEVER, STANDING, FighterT
from affray.engine.measures import health_percent
from affray.engine.power_rules import PowerRules
from affray.engine.powers import ALLIES, DAMAGE, HEAL, SELF, SUMMON, Power

# Whom a power that can run out is spent on.
DYING: Final = 0
BADLY_HURT: Final = 1  # those who are down, or have lost a quarter of their health and would waste little of it
HURT: Final = 2

_MOST_TRIES: Final = 50


@mypyc_attr(allow_interpreted_subclasses=True)
class Healing(Generic[FighterT]):
    def __init__(self, field: Field[FighterT], powers: PowerRules[FighterT]) -> None:
        self.field: Final = field
        self.powers = powers
        listed = [one for one in field.fighters if one.arrives != NEVER]
        sides = {one.side for one in listed if one.pc} or {*field.sides[:1]}
        self.party: Final[list[FighterT]] = [one for one in listed if one.side in sides]
        self._remedies: Final[list[tuple[FighterT, Power]]] = []

    # What a game may override.

    def heals(self, healer: FighterT, power: Power) -> bool:
        """Whether the power is one to use between fights. One that costs health is not."""
        return power.does(HEAL) and not power.cost

    def is_renewed(self, healer: FighterT, power: Power) -> bool:
        """Whether a night's rest gives back what the power uses up."""
        return False

    def mean_healing(self, power: Power) -> float:
        mean = 0.0
        for op in power.ops:
            if op.code == HEAL:
                mean += op.mean_at(1) * float(1 + op.rounds_at(1))
        return mean

    def would_use(self, healer: FighterT, power: Power, patient: FighterT) -> bool:
        """The game's further say on a use that is called for."""
        return True

    def use_on(self, healer: FighterT, power: Power, patients: list[FighterT], cost: i64) -> None:
        """A `cost` of 0 is the usual one."""
        self.powers.use(healer, power, patients)

    def run_course(self, member: FighterT) -> None:
        """Play out what is still at work on the member, such as a poison."""
        for effect in member.effects.copy():
            if effect.source:
                self.play_out(member, effect)

    # The same in every game.

    def play_out(self, member: FighterT, effect: Effect) -> None:
        """Let the effect's time pass."""
        if effect.source:
            for _ in range(effect.rounds):
                self.powers.repeat(member, effect)
                self.powers.land(member)
        else:
            effect.rounds = 0
        if effect in member.effects:
            self.field.end_effect(member, effect)

    def patients(self, power: Power, named: list[FighterT]) -> list[FighterT]:
        """Those named, and as many more of the party as the power takes in."""
        if power.targets != ALLIES and power.area <= 1:
            return named[:1]
        everyone = named + [one for one in self.party if one not in named and self.powers.can_be_helped(one)]
        return everyone[: int(power.area)] if power.area else everyone

    def list_remedies(self) -> None:
        """Those that cannot run out come first."""
        found = [(one, power) for one in self.party for power in one.powers.as_moves if self._is_remedy(one, power)]
        self._remedies.extend([remedy for remedy in found if _is_free(remedy[1])])
        self._remedies.extend([remedy for remedy in found if not _is_free(remedy[1])])

    def _is_remedy(self, healer: FighterT, power: Power) -> bool:
        return self.heals(healer, power) and is_peaceful(power)

    def use_healing(self, need: i64, renewed: bool) -> None:
        """Use the powers that cannot run out or that a night renews, or else all others, such as potions."""
        for healer, power in self._remedies:
            if (_is_free(power) or self.is_renewed(healer, power)) == renewed:
                for _ in range(_MOST_TRIES):
                    if not self._use_once(healer, power, need):
                        break

    def _use_once(self, healer: FighterT, power: Power, need: i64) -> bool:
        if healer.status != STANDING or healer.helpless:
            return False
        worst: FighterT | None = None
        for member in self.party:
            is_worse = worst is None or health_percent(member) < health_percent(worst)
            if is_worse and self._needs(member, power, need) and (power.targets != SELF or member is healer):
                worst = member if self.would_use(healer, power, member) else worst
        healer.powers.waits[power.place] = 0
        if worst is None or self.powers.hindrance(healer, power):
            return False
        patients = self.patients(power, [worst])
        self.use_on(healer, power, patients, 0)
        for patient in patients:
            if len(patient.effects) > 0:
                self.run_course(patient)
        return True

    def _needs(self, member: FighterT, power: Power, need: i64) -> bool:
        lost = member.full_health() - member.health()
        if lost <= 0 or member.kept_down or not self.powers.can_be_helped(member):
            return False
        if need == DYING:
            return member.is_dying()
        if need == HURT or member.status == DOWN or _is_free(power):
            return True
        return 4 * lost >= member.full_health() and (float(lost) >= self.mean_healing(power) or lost > member.health())


def is_peaceful(power: Power) -> bool:
    return not (power.is_aimed_at_foes() or power.does(DAMAGE) or power.does(SUMMON))


def _is_free(power: Power) -> bool:
    return not power.uses and not power.cost
