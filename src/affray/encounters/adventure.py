"""An adventure: a party, and the stages that it goes through."""

from dataclasses import dataclass, field
from typing import Any

from affray.engine.between import RESTS, Rest
from affray.engine.course import ALWAYS, EXPLORE, FIGHT, NEVER_TURNS_BACK, POWER, REST, STEP_WORDS, Course, Leg
from affray.game_api.incidents import incident
from affray.game_api.power_sheets import Power
from affray.game_api.protocol import FORMAT, AnyGame, Encounter, written
from affray.game_api.sheets import Sheet
from affray.i18n import Joined, ProperName, ThingName, msg, plural

PARTY = "party"  # the name of the party's side in every fight
WANDERERS = "wanderers"
NO_REST = "none"
SECTIONS = ("rules", "scene", "custom")
REST_NAMES = {
    NO_REST: msg("No rest"),
    "short": msg("Short rest"),
    "night": msg("Night's rest"),
    "full": msg("Full rest"),
}

Data = dict[str, Any]


@dataclass(frozen=True)
class Stage:
    """One of `fight`, `rest`, `explore` and `power` is set."""

    title: str = ""  # as stated; `name` is never empty
    chance: int = ALWAYS  # in percent
    fight: Encounter | None = None  # with the party in place
    rest: str = ""
    options: dict[str, str] = field(default_factory=dict)  # of a night's rest
    explore: int = 0  # dungeon turns
    power: Power | None = None
    targets: int | tuple[str, ...] = 0  # of a power: so many by lot, 0 for everyone, or these
    starts: tuple[Data, ...] = ()  # where each fighter of the side that the party replaced would have started
    source: str = field(default="", compare=False)  # the file or bundled name that the fight came from

    @property
    def kind(self) -> int:
        return FIGHT if self.fight else REST if self.rest else EXPLORE if self.explore else POWER

    @property
    def kind_word(self) -> str:
        return STEP_WORDS[self.kind]

    @property
    def name(self) -> str:
        """Its title, or else what it is. This is a message."""
        if self.title or (self.fight and self.fight.title):
            return ProperName(self.title or (self.fight.title if self.fight else ""))
        if self.fight:
            foes = [ProperName(sheet.name) for side, sheet in self.fight.sheets() if side != PARTY]
            return Joined(list(dict.fromkeys(foes))[:3], ", ")
        if self.power:
            return ThingName(self.power.name)
        return REST_NAMES.get(self.rest) or plural(
            "Explore for {count} turn", "Explore for {count} turns", self.explore
        )

    @property
    def can_happen(self) -> bool:
        return self.chance > 0 and self.rest != NO_REST


@dataclass(frozen=True)
class Adventure:
    """Made by `affray.load`. Only `title` and `warnings` are public."""

    game: AnyGame
    title: str
    party: tuple[Sheet, ...]
    stages: tuple[Stage, ...]
    camp: Encounter  # the party alone, on which the stages before the first fight are played
    wandering: tuple[Encounter, ...] = ()  # a fight for each group
    turn_back_at: int | None = None  # in percent
    shared: Data = field(default_factory=dict)  # the rules, scene and custom that hold for every stage, as stated
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        return f"<Adventure {self.title!r}: {self.game.name}, {len(self.stages)} stages>"

    def course(self) -> Course:
        legs = [self._leg(stage) for stage in self.stages]
        return Course(legs, len(self.wandering), NEVER_TURNS_BACK if self.turn_back_at is None else self.turn_back_at)

    def fights(self) -> list[Encounter]:
        """The fights of the stages, and then those of the wandering groups."""
        return [*(stage.fight for stage in self.stages if stage.fight), *self.wandering]

    def _leg(self, stage: Stage) -> Leg:
        rest = Rest(RESTS.index(stage.rest), stage.options) if stage.rest in RESTS else None
        count, names = (stage.targets, ()) if isinstance(stage.targets, int) else (0, stage.targets)
        befalls = incident(stage.power, self.camp, count, names) if stage.power else None
        return Leg(stage.kind, stage.chance if stage.can_happen else 0, stage.explore, rest, befalls)

    def to_data(self) -> Data:
        """The adventure as the data of a file, with every `use` and every fight written out."""
        data = {
            "format": FORMAT,
            "game": self.game.name,
            "title": self.title,
            **self.shared,
            "party": [written(sheet) for sheet in self.party],
            "turn_back_at": None if self.turn_back_at is None else f"{self.turn_back_at}%",
            "wandering": [[written(sheet) for sheet in fight.sides[WANDERERS]] for fight in self.wandering],
            "stages": [self._stage_data(stage) for stage in self.stages],
        }
        return {key: value for key, value in data.items() if value}

    def _stage_data(self, stage: Stage) -> Data:
        data: Data = {"title": stage.title} if stage.title else {}
        if stage.fight:
            data |= self._fight_data(stage.fight, stage.starts)
        elif stage.power:
            targets = stage.targets if isinstance(stage.targets, int) else list(stage.targets)
            data |= written(stage.power) | {"targets": targets or PARTY}
        else:
            data |= {"rest": stage.rest, **stage.options} if stage.rest else {"explore": stage.explore}
        return data | ({"chance": f"{stage.chance}%"} if stage.chance != ALWAYS else {})

    def _fight_data(self, encounter: Encounter, starts: tuple[Data, ...]) -> Data:
        fight = {key: value for key, value in encounter.to_data().items() if key not in ("format", "game")}
        fight["sides"][PARTY] = list(starts)
        data = {"fight": fight}
        for section in SECTIONS:
            shared, stated = self.shared.get(section, {}), fight.pop(section, {})
            if own := {key: value for key, value in stated.items() if key not in shared}:
                fight[section] = own
            # Only the keys beside `fight` win over those that hold for every stage.
            if changed := {key: value for key, value in stated.items() if shared.get(key, value) != value}:
                data[section] = changed
        return data
