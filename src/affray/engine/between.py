"""What the party does between two fights. These rules run on the fight that is over, and it stays over."""

from typing import Final, NamedTuple, final

from mypy_extensions import i64, mypyc_attr

from affray.engine.effects import Effect
from affray.engine.field import Field
from affray.engine.fighters import DOWN, FLED, STANDING, SURRENDERED, WAITING, Fighter, FighterT, uses_label
from affray.engine.healing import Healing, is_peaceful
from affray.engine.measures import Test
from affray.engine.memory import Memory, Packer, Snapshot, Unpacker
from affray.engine.power_effects import is_there
from affray.engine.power_rules import PowerRules
from affray.engine.power_targets import ONLY_ALLIES, ONLY_SELF
from affray.engine.powers import ACTION, HEAL, SELF, Power
from affray.i18n import Label

SHORT: Final = 0
NIGHT: Final = 1
FULL: Final = 2
RESTS: Final = ("short", "night", "full")


@final
class Rest:
    """`options` holds a choice for any of the game's `rest_options`, such as {"camp": "poor"}."""

    def __init__(self, kind: i64, options: dict[str, str]) -> None:
        self.kind: Final = kind
        self.options: Final = options


@final
class Incident:
    """A power without an owner, such as a trap. Each member of the party has it as that one's sheet reads it."""

    def __init__(self, name: str, powers: dict[str, Power], count: i64) -> None:
        self.name: Final = name
        self.powers: Final = powers  # by the names of those whom it can befall
        self.count: Final = count  # so many of them are picked by lot; 0 for all


class Supply(NamedTuple):
    """Something that the party runs out of, or with `builds_up` something that it wants none of."""

    owner: str  # empty if it belongs to the whole party
    name: str
    most: int  # 0 if there is no limit
    builds_up: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Between(Healing[FighterT]):
    """The party is the players' characters and their side. A game that fills in nothing has only the full rest."""

    def __init__(self, field: Field[FighterT], powers: PowerRules[FighterT]) -> None:
        super().__init__(field, powers)
        self._sheets: Final[list[Snapshot]] = []

        # These two are saved only while the fight is `closed`.
        self.encounters_due: i64 = 0  # exploring has brought them about, and no fight has been started for them
        self.scene_is_fresh = False  # after a full rest, the next fight has its own scene as that is written

    # What a game fills in.

    def leave_fight(self) -> None:
        """End what the party was doing, and whatever else ends with a fight apart from effects."""

    def outlasts_fight(self, member: FighterT, effect: Effect) -> bool:
        return effect.lasting

    def after_incident(self, member: FighterT, incident: Incident) -> None:
        """Called for each whom it has befallen."""

    def tend_dying(self) -> None:
        """Go on by the game's rules until each who is dying is saved or dead."""

    def short_rest(self, rest: Rest) -> None:
        """The game's rules for a short rest."""

    def night_rest(self, rest: Rest) -> None:
        """The game's rules for a night's rest, including whatever it shares with a short one."""

    def refresh_scene(self) -> None:
        """On a full rest, put back what the fight's `keep_wounds` lists."""

    def dungeon_turn(self) -> None:
        """The game's rules for one turn of exploring."""

    def restores(self, user: FighterT, power: Power) -> bool:
        """Whether a hero may choose to use the power between fights."""
        return self.heals(user, power)

    def remedy_hindrance(self, user: FighterT, power: Power, cost: i64) -> str:
        return self.powers.hindrance(user, power)

    def would_help(self, power: Power, patient: FighterT) -> bool:
        """Whether a remedy is worth offering for the patient."""
        return _gives_what_is_lacking(power, patient)

    def supply_names(self, party: list[FighterT]) -> list[Supply]:
        """What `supplies` counts. It is the same in every fight with these sheets."""
        names: list[Supply] = []
        for member in party:
            names += [Supply(member.name, pool.name, pool.most) for pool in member.pools()[1:]]
            for power in member.powers.carried:
                names.append(Supply(member.name, uses_label(power), power.uses))
        return names

    def supplies(self, party: list[FighterT]) -> list[int]:
        """What these fighters have left besides health, in the order of `supply_names`."""
        left: list[int] = []
        for member in party:
            member.list_supplies(left)
            for power in member.powers.carried:
                left.append(member.powers.uses_left[power.place])
        return left

    # The same in every game.

    def prepare(self, powers: PowerRules[FighterT]) -> None:
        """Call this once the fight is built, while everyone is as their sheet has them."""
        self.powers = powers
        self.list_remedies()
        for member in self.party:
            packer = Packer()
            member.keep_pools(packer)
            self._sheets.append(packer.snapshot())

    def keep(self, memory: Memory) -> None:
        self.encounters_due = memory.number("encounters_due", self.encounters_due)
        self.scene_is_fresh = memory.flag("scene_is_fresh", self.scene_is_fresh)

    def tend(self) -> None:
        """Wind the fight up, and tend the dying. Everything else here begins with it, and twice does no harm."""
        if self.field.closed:
            self._settle()
        else:
            self._close()

    def rest(self, rest: Rest) -> None:
        self.tend()
        if self.field.log.on:
            data = {RESTS[rest.kind]: True, "options": [option_label(*option) for option in rest.options.items()]}
            self.field.log.event("rest", None, None, data)
        self.scene_is_fresh = rest.kind == FULL
        if rest.kind == SHORT:
            self.short_rest(rest)
        elif rest.kind == NIGHT:
            self._end_effects()
            self.night_rest(rest)
        else:
            self._full_rest()
        self._settle()

    def explore(self) -> None:
        """One dungeon turn. It may add to `encounters_due`."""
        self.tend()
        self.field.log.event("dungeon_turn")
        self.scene_is_fresh = False
        self.dungeon_turn()
        self._settle()

    def befall(self, incident: Incident) -> None:
        """Each whom it befalls rolls its dice alone. What it leaves on them goes into the next fight."""
        self.tend()
        self.field.log.event("incident", None, None, {"power": incident.name})
        caught = [one for one in self.party if one.name in incident.powers and self._is_caught(one, incident)]
        if incident.count:
            caught = self._draw(caught, incident.count)
        for member in caught:
            power = incident.powers[member.name]
            self.field.log.event("befalls", member, None, {"power": incident.name})
            if self.powers.comes_off(member, power):
                self.powers.resolve(member, power, [member])
                self.powers.land(member)
                self.after_incident(member, incident)
        self._settle()

    def remedies(self, user: FighterT) -> list[Power]:
        """The powers that a hero may choose to use once the fight is over."""
        if user not in self.party or user.status != STANDING or user.helpless:
            return []
        moves = [power for power in self.powers.current(user) if power.when == ACTION]
        return [power for power in moves if is_peaceful(power) and self.restores(user, power)]

    def remedy_refusal(self, user: FighterT, power: Power, named: list[FighterT], cost: i64) -> str:
        """All of the party are in reach, and there is time for the power to recharge."""
        for patient in named:
            if power.targets == SELF and patient is not user:
                return ONLY_SELF
            if patient not in self.party or not self.powers.can_be_helped(patient):
                return ONLY_ALLIES
        waits = user.powers.waits
        wait, waits[power.place] = waits[power.place], 0
        hindrance = self.remedy_hindrance(user, power, cost)
        waits[power.place] = wait
        return hindrance

    def use_remedy(self, user: FighterT, power: Power, named: list[FighterT], cost: i64) -> None:
        """Healing that takes time arrives at once, and whatever else would end with a fight ends."""
        patients = self.patients(power, named)
        earlier = [effect for patient in patients for effect in patient.effects]
        self.use_on(user, power, patients, cost)
        user.powers.waits[power.place] = 0
        for patient in patients:
            for effect in patient.effects.copy():
                if effect not in earlier and not self.outlasts_fight(patient, effect):
                    self.play_out(patient, effect)

    def standing(self) -> list[FighterT]:
        """Those of the party who can act. With none, it cannot go on."""
        return [member for member in self.party if member.status == STANDING and not member.helpless]

    def dying(self) -> list[FighterT]:
        return [member for member in self.party if member.status == DOWN and member.is_dying()]

    def _close(self) -> None:
        field = self.field
        field.close()
        self.encounters_due, self.scene_is_fresh = 0, False
        self.leave_fight()
        for member in self.party:
            member.kept_down = member.absent = False
            if len(member.powers.hurt_by) > 0:
                member.powers.hurt_by = []
            if member.side.team == field.winner:
                self._rejoin(member)
        for member in self.party:
            if len(member.effects) > 0 and is_there(member):
                self.run_course(member)
        self.tend_dying()
        for member in self.party:
            self._rejoin(member)  # after a defeat they come back too late to help
            for effect in member.effects.copy() if len(member.effects) > 0 else member.effects:
                effect.lasting = self.outlasts_fight(member, effect)
                if not effect.lasting and effect in member.effects:
                    member.effects.remove(effect)
                    field.changed(member)
            if member.status == DOWN:
                field.changed(member)
        self._settle()

    def _settle(self) -> None:
        self.tend_dying()
        if self.field.tracks_powers:
            self.powers.forget_falls()  # no trigger fires between fights

    def _rejoin(self, member: FighterT) -> None:
        if member.status == FLED or member.status == SURRENDERED or member.status == WAITING:
            field = self.field
            member.status = STANDING
            field.log.event("rejoins", member)
            if field.map is not None:
                field.map.make_room(member)
            field.muster()
            field.changed(member)

    def _end_effects(self) -> None:
        """What an incident has left for the next fight does not outlast a night."""
        for member in self.party:
            for effect in member.effects.copy():
                if effect in member.effects and not self.outlasts_fight(member, effect):
                    self.field.end_effect(member, effect)

    def _full_rest(self) -> None:
        for member, sheet in zip(self.party, self._sheets, strict=True):
            if is_there(member):
                member.effects, member.kept_down = [], False
                member.keep_pools(Unpacker(sheet))
                self.field.changed(member)
        self.refresh_scene()

    def _is_caught(self, member: FighterT, incident: Incident) -> bool:
        power = incident.powers[member.name]
        if member.status != STANDING and not (power.does(HEAL) and self.powers.can_be_helped(member)):
            return False
        if member.status == STANDING and _is_needless_healing(power, member):
            return False
        tests: list[Test] = power.tests
        for test in tests:
            if not test.holds(self.field, member):
                return False
        return not power.cost or self.powers.can_pay(member, power)

    def _draw(self, among: list[FighterT], count: i64) -> list[FighterT]:
        if len(among) <= count:
            return among
        return [among.pop(self.field.dice.die(self.field.gm, "who is caught", len(among)) - 1) for _ in range(count)]


def _is_needless_healing(power: Power, member: Fighter) -> bool:
    """Whether the power only gives back what the member has in full."""
    return (not power.ops or power.only_does(HEAL)) and not _gives_what_is_lacking(power, member)


def _gives_what_is_lacking(power: Power, member: Fighter) -> bool:
    """A healing effect names its pool, if not health."""
    for op in power.ops:
        if op.code == HEAL and op.what:
            for pool in member.pools():
                if pool.name == op.what and pool.value < pool.most:
                    return True
        elif op.code == HEAL and member.health() < member.full_health():
            return True
    return False


def option_label(name: str, choice: str) -> str:
    return Label(f"{name}: {choice}")
