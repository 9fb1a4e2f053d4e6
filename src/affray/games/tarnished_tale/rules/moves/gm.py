"""The Facilitator's own moves in this game."""

from typing import final

from affray.engine.effects import Effect
from affray.engine.fighters import STANDING, WAITING
from affray.games.tarnished_tale.rules import opening
from affray.games.tarnished_tale.rules.checks import check, roll_margin, withstands
from affray.games.tarnished_tale.rules.endings import HALTED, let_go
from affray.games.tarnished_tale.rules.initiative import roll_anew, rolls_next_round
from affray.games.tarnished_tale.rules.moves.actions import Action
from affray.games.tarnished_tale.rules.moves.endings import NO_CHASE
from affray.games.tarnished_tale.rules.moves.reserving import fire, held_action
from affray.games.tarnished_tale.rules.profile import Skill
from affray.games.tarnished_tale.rules.state import (
    CHASE,
    MANEUVER,
    SURPRISE,
    Character,
    Held,
    TaleFight,
    TaleMove,
)
from affray.i18n import FighterName, Label, ThingName, msg


@final
class CallCheck(TaleMove):
    def __init__(self, actor: Character, skill: Skill, boons: int = 0, banes: int = 0) -> None:
        super().__init__(actor)
        self.skill, self.boons, self.banes = skill, boons, banes

    def make(self, fight: TaleFight) -> None:
        check(fight, self.actor, self.skill, self.boons - self.banes)


@final
class CallContest(TaleMove):
    """A contest in which the other party defends, by default with the same skill. An `even` one has no defender."""

    def __init__(
        self, actor: Character, skill: Skill, other: Character | None = None, their_skill: str = "", even: bool = False
    ) -> None:
        super().__init__(actor)
        self.skill, self.other, self.their_skill, self.even = skill, other, their_skill, even

    def _theirs(self) -> Skill | None:
        return None if self.other is None else self.other.profile.skills.get(self.their_skill or self.skill.name)

    def refusal(self, fight: TaleFight) -> str:
        if self.other is None or self.other is self.actor:
            return msg("A contest needs an opponent. Type: contest WHO SKILL against WHO.")
        if self._theirs():
            return ""
        skill = Label(self.their_skill or self.skill.name)
        return msg("{name} has no {skill} skill.", name=FighterName(self.other.name), skill=skill)

    def make(self, fight: TaleFight) -> None:
        theirs = self._theirs()
        if self.other is None or theirs is None:
            return
        if self.even:
            ahead = 0
            while not ahead:
                ahead = roll_margin(fight, self.actor, self.skill) - roll_margin(fight, self.other, theirs)
            wins = ahead > 0
        else:
            wins = not withstands(fight, self.other, theirs, roll_margin(fight, self.actor, self.skill))
        fight.log.event("wins", self.actor if wins else self.other)


class Boon(TaleMove):
    """Give boons for one roll, or for a number of the character's turns."""

    word = "boon"
    sign = 1

    def __init__(self, actor: Character, count: int = 1, on: str = "", turns: int = 0, reason: str = "") -> None:
        super().__init__(actor)
        self.count, self.on, self.turns, self.reason = count, on, turns, reason

    def make(self, fight: TaleFight) -> None:
        amount = self.sign * self.count * fight.switches.boon_step
        effect = Effect(ThingName(self.reason) or self.word, self.on or "check", amount, self.turns, self.actor.name)
        effect.once = not self.turns
        fight.add_effect(self.actor, effect)


@final
class Bane(Boon):
    word = "bane"
    sign = -1


@final
class Fire(TaleMove):
    """Fire one of a character's reserved actions. `number` counts them from 1."""

    def __init__(self, actor: Character, number: int = 0, target: Character | None = None) -> None:
        super().__init__(actor)
        self.number, self.target = number, target

    def _held(self) -> Held | None:
        place = max(self.number - 1, 0)
        return self.actor.held[place] if self.actor.status == STANDING and place < len(self.actor.held) else None

    def _action(self, fight: TaleFight, held: Held) -> Action | None:
        return held_action(fight, self.actor, held, self.target or held.target)

    def refusal(self, fight: TaleFight) -> str:
        held = self._held()
        if held is None:
            return msg("{name} has no such reserved action.", name=FighterName(self.actor.name))
        action = self._action(fight, held)
        return HALTED[fight.halt] or (
            msg("There is no enemy within reach.") if action is None else action.rule_refusal(fight)
        )

    def make(self, fight: TaleFight) -> None:
        held = self._held()
        if held is not None and (action := self._action(fight, held)) is not None:
            fire(fight, self.actor, held, action)


@final
class GrantSurprise(TaleMove):
    """Grant surprise: a surprise round in the maneuver phase, and otherwise its actions at once for each."""

    def __init__(self, actor: Character, having: list[Character], skill: str = "") -> None:
        super().__init__(actor)
        self.having, self.skill = having, skill

    def _able(self) -> list[Character]:
        return [character for character in self.having if character.status in (STANDING, WAITING)]

    def refusal(self, fight: TaleFight) -> str:
        if not fight.switches.surprise_actions:
            return msg("Surprise gives no actions in this fight.")
        return HALTED[fight.halt] or ("" if self._able() else msg("None of them can act."))

    def make(self, fight: TaleFight) -> None:
        having = self._able()
        granted = not self.skill or opening.goes_unnoticed(fight, having, self.skill)
        arriving = [character for character in having if character.status == WAITING]
        for character in arriving:
            fight.arrive(character)
        if granted and having and fight.phase == MANEUVER:
            opening.open_surprise(fight, having)
        elif granted:
            # Those whose sheets give them surprise get their action by arriving.
            opening.act_at_once(fight, [one for one in having if not (one.granted_surprise and one in arriving)])


@final
class JoinCombat(TaleMove):
    def refusal(self, fight: TaleFight) -> str:
        return HALTED[fight.halt] or ("" if fight.phase in (MANEUVER, SURPRISE) else msg("Combat has already begun."))

    def make(self, fight: TaleFight) -> None:
        opening.join_combat(fight)


@final
class Overlook(TaleMove):
    def refusal(self, fight: TaleFight) -> str:
        return "" if fight.phase == MANEUVER else msg("That is possible only in a maneuver phase.")

    def make(self, fight: TaleFight) -> None:
        fight.log.event("overlooked")
        fight.overlooked = fight.phase == MANEUVER


@final
class Interrupt(TaleMove):
    def refusal(self, fight: TaleFight) -> str:
        return msg("Initiative is rolled after this round anyway.") if rolls_next_round(fight) else ""

    def make(self, fight: TaleFight) -> None:
        roll_anew(fight)


@final
class GrantEscape(TaleMove):
    def refusal(self, fight: TaleFight) -> str:
        return "" if fight.halt == CHASE else NO_CHASE

    def make(self, fight: TaleFight) -> None:
        if fight.halt == CHASE:
            fight.log.event("escape")
            let_go(fight)


@final
class AdjustClock(TaleMove):
    def __init__(self, actor: Character, seconds: int) -> None:
        super().__init__(actor)
        self.seconds = seconds

    def refusal(self, fight: TaleFight) -> str:
        return "" if fight.seconds + self.seconds >= 0 else msg("The clock cannot go back past the start.")

    def make(self, fight: TaleFight) -> None:
        seconds = max(self.seconds, -fight.seconds)
        fight.seconds += seconds
        fight.log.event("clock", None, None, {"seconds": seconds})
