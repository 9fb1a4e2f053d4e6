"""The GM's moves after a fight: tending the fallen, resting and exploring."""

from collections.abc import Mapping, Sequence
from functools import partial

from affray.engine.between import NIGHT, RESTS, Rest
from affray.engine.fight import AnyFight, Move
from affray.engine.fighters import DEAD, REMOVED, Fighter
from affray.game_api.syntax.verbs import Count, Pick, Verb, among
from affray.i18n import msg

MOST_TURNS = 100
NOT_OVER = msg("The fight is not over. `end` ends it.")


class AfterTheFight(Move[AnyFight, Fighter]):
    """If the GM forces one of these in mid-fight, the fight ends there."""

    def refusal(self, fight: AnyFight) -> str:
        if not fight.over:
            return NOT_OVER
        if all(member.status in (DEAD, REMOVED) for member in fight.between.party):
            return msg("No player's character is left.")
        return ""


class Tend(AfterTheFight):
    def make(self, fight: AnyFight) -> None:
        fight.log.event("tends")
        fight.between.tend()


class TakeRest(AfterTheFight):
    """Each of the game's `rest_options` is a further argument."""

    def __init__(self, actor: Fighter, kind: str, **options: str) -> None:
        super().__init__(actor)
        self.kind, self.options = kind, {name: choice for name, choice in options.items() if choice}
        for name, choice in self.options.items():
            setattr(self, name, choice)

    def refusal(self, fight: AnyFight) -> str:
        if self.options and self.kind != RESTS[NIGHT]:
            return msg("Camp, watch and weather count only for a night's rest.")
        return super().refusal(fight)

    def make(self, fight: AnyFight) -> None:
        fight.between.rest(Rest(RESTS.index(self.kind), self.options))


class Explore(AfterTheFight):
    def __init__(self, actor: Fighter, turns: int = 1) -> None:
        super().__init__(actor)
        self.turns = turns

    def make(self, fight: AnyFight) -> None:
        """It stops at an encounter, and when nobody can go on."""
        between = fight.between
        between.tend()
        due = between.encounters_due
        for _ in range(self.turns):
            between.explore()
            if between.encounters_due > due or not between.standing():
                break


def rest_verbs(options: Mapping[str, Sequence[str]]) -> list[Verb]:
    verb = partial(Verb, gm=True)
    circumstances = [Pick(name, among(*choices), word=name) for name, choices in options.items()]
    return [
        verb("tend", Tend, msg("After the fight, tend the dying."), title=msg("Tend the fallen")),
        verb(
            "rest",
            type("Rest", (TakeRest,), dict.fromkeys(options, "")),  # an option that is left out reads as empty
            msg("After the fight, let the party rest."),
            [Pick("kind", among(*RESTS), label="length"), *circumstances],
            title=msg("Rest"),
        ),
        verb(
            "explore",
            Explore,
            msg("After the fight, let so many dungeon turns pass. It stops at an encounter."),
            [Count("turns", 1, MOST_TURNS, optional=True)],
            title=msg("Explore"),
        ),
    ]
