"""The 3d20 check."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Reading
from affray.games.dark_eye.rules.fate import IMPROVE_DIE, RAISE_QUALITY, REROLL_CHECK, may_spend_fate, spends_fate
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL
from affray.games.dark_eye.rules.modifiers import check_modifier, is_its_action, signed_terms
from affray.games.dark_eye.rules.power_words import COURAGE
from affray.games.dark_eye.rules.profile import CHECK_DIE, Skill, only_if
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.i18n import Joined, Label, msg

FAILED: Final = -1
BOTCHED: Final = -100  # an outcome only for a caller that asks for it
BEST: Final = 6
# An outcome is a quality level, with this added if it was a critical success.
CRITICAL: Final = 8


def quality(points_left: i64) -> i64:
    """The quality level; 0 for a failure."""
    return only_if(points_left >= 0, min(max((points_left + 2) // 3, 1), BEST))


def _twice(faces: list[int], face: i64) -> bool:
    return i64(i64(faces[0]) == face) + i64(i64(faces[1]) == face) + i64(i64(faces[2]) == face) >= 2


@final
class Check(Reading):
    """One check: three attributes with the modifier added, and the rating that makes up for dice above them."""

    def __init__(self, skill: Skill, modifier: i64) -> None:
        first, second, third = skill.attributes
        self.first: i64 = modifier + first
        self.second: i64 = modifier + second
        self.third: i64 = modifier + third
        self.skill: Final = skill
        self.rating: Final = skill.rating
        self.on_critical: Final = skill.rating * skill.critical_factor
        self.graded = True  # the quality level matters, and not only success
        self.minds_botch = False
        self.may_reroll = False
        self.may_improve = False  # a fate point can make one die count 2 lower
        self.kept: list[int] | None = None  # in a reroll: the faces that stay, with 0 for each die that is thrown

    def attribute(self, die: i64) -> i64:
        if die == 0:
            return self.first
        return self.second if die == 1 else self.third

    def attributes(self) -> list[int]:
        return [self.first, self.second, self.third]

    def possible(self) -> bool:
        return self.first > 0 and self.second > 0 and self.third > 0

    def points_left(self, faces: list[int]) -> i64:
        if _twice(faces, 1):
            return self.on_critical
        if _twice(faces, 20):
            return FAILED
        excess = max(i64(faces[0]) - self.first, 0) + max(i64(faces[1]) - self.second, 0)
        return max(self.rating - excess - max(i64(faces[2]) - self.third, 0), FAILED)

    def is_near_miss(self, faces: list[int]) -> bool:
        """Whether a failed check would succeed if one die counted 2 lower."""
        excesses = [max(faces[die] - int(self.attribute(die)), 0) for die in range(3)]
        needed: i64 = sum(excesses) - min(max(excesses), 2)
        return needed <= self.rating

    def worth_keeping(self, faces: list[int]) -> list[int]:
        return [self._kept_face(faces, die) for die in range(3)]

    def _kept_face(self, faces: list[int], die: int) -> i64:
        face: i64 = faces[die]
        return only_if(face <= self.attribute(die) and face != 20, face)

    def completed(self, thrown: list[int]) -> list[int]:
        if self.kept is None:
            return thrown
        fresh = list(thrown)
        return [face or fresh.pop(0) for face in self.kept]

    def read(self, faces: list[int]) -> int:
        faces = self.completed(faces)
        outcome = quality(self.points_left(faces))
        if outcome:
            return outcome + only_if(_twice(faces, 1), CRITICAL) if self.graded else 1
        if self.minds_botch and _twice(faces, 20):
            return BOTCHED
        if not self.may_reroll or _twice(faces, 20):
            return 0
        # Failures differ by which dice would stay in a reroll, and by whether those show 1.
        staying = only_if(self.may_improve and self.is_near_miss(faces), 1)
        for die in range(3):
            staying = 3 * staying + min(self._kept_face(faces, die), 2)
        return -1 - staying

    def detail(self) -> str:
        """Such as "AGI 12, AGI 12, CON 11 (with -2), rating 6". In a reroll it names only the dice that are thrown."""
        skill = self.skill
        dice = [die for die in range(3) if self.kept is None or not self.kept[die]]
        values = Joined([Joined([Label(skill.attribute_names[die]), self.attribute(die)]) for die in dice], ", ")
        modifier = self.first - skill.attributes[0]
        if not modifier:
            return msg("{attributes}, rating {rating}", attributes=values, rating=self.rating)
        return msg(
            "{attributes} (with {modifier:+}), rating {rating}",
            attributes=values,
            modifier=modifier,
            rating=self.rating,
        )

    def key(self) -> object:
        kept = None if self.kept is None else tuple([min(face, 2) for face in self.kept])
        return (
            tuple(self.attributes()),
            self.rating,
            self.on_critical,
            self.graded,
            self.minds_botch,
            self.may_reroll,
            self.may_improve,
            kept,
        )


def check(fight: DarkEyeFight, fighter: DarkEyeFighter, skill: Skill, difficulty: i64 = 0) -> i64:
    """Roll a skill, and return the quality level."""
    modifier = check_modifier(fight, fighter, skill) + fight.log.term("difficulty", difficulty)
    return roll_check(fight, fighter, skill, modifier) % CRITICAL


def passes(
    fight: DarkEyeFight,
    fighter: DarkEyeFighter,
    skill: Skill,
    difficulty: i64 = 0,
    reason: str = "difficulty",
    vital: bool = False,
) -> bool:
    """Roll a skill where only success matters. A tactic spends a fate point on one that is `vital`."""
    modifier = check_modifier(fight, fighter, skill) + fight.log.term(reason, difficulty)
    return roll_check(fight, fighter, skill, modifier, vital, graded=False) > 0


def roll_check(
    fight: DarkEyeFight,
    fighter: DarkEyeFighter,
    skill: Skill,
    modifier: i64,
    vital: bool = False,
    resisting: DarkEyeFighter | None = None,
    graded: bool = True,
    minds_botch: bool = False,
) -> i64:
    """Roll a check whose modifier has just been summed. Return the quality level, plus CRITICAL for a critical."""
    test = _check_of(fighter, skill, modifier)
    test.graded, test.minds_botch = graded, minds_botch
    if fighter.fate > 0:
        test.may_improve = bool(fighter.profile.improves & CHECK_DIE)
        test.may_reroll = may_spend_fate(fight, fighter, vital) or (test.may_improve and fighter.asked)
    if fighter.effects:
        fight.use_up(fighter, "check")
        if is_its_action(fight, fighter, skill):
            fight.use_up(fighter, NEXT_ROLL)
    if not test.possible():
        _log_check(fight, fighter, skill, test, [], FAILED, resisting)
        return 0
    faces = fight.dice.several(fighter, skill.name, 3, 20, test)
    outcome = _outcome(fight, fighter, skill, test, faces, resisting)
    if not test.may_reroll or _twice(faces, 20):
        return outcome
    if outcome:
        can_rise = graded and outcome % CRITICAL < BEST
        return outcome + only_if(can_rise and spends_fate(fight, fighter, RAISE_QUALITY, False), 1)
    if test.may_improve and test.is_near_miss(faces) and spends_fate(fight, fighter, IMPROVE_DIE, vital, True):
        fight.log.event("improved", fighter)
        return 1
    if not spends_fate(fight, fighter, REROLL_CHECK, vital):
        return 0
    again = _check_of(fighter, skill, modifier)
    again.graded, again.minds_botch = graded, minds_botch
    kept = again.kept = test.worth_keeping(faces)
    faces = again.completed(fight.dice.several(fighter, skill.name, kept.count(0), 20, again))
    return _outcome(fight, fighter, skill, again, faces, resisting)


def _check_of(fighter: DarkEyeFighter, skill: Skill, modifier: i64) -> Check:
    test = Check(skill, modifier)
    if fighter.has_effects() and (courage := fighter.bonus(COURAGE)) and (names := skill.attribute_names):
        test.first += only_if(names[0] == "COU", courage)
        test.second += only_if(names[1] == "COU", courage)
        test.third += only_if(names[2] == "COU", courage)
    return test


def _outcome(
    fight: DarkEyeFight,
    fighter: DarkEyeFighter,
    skill: Skill,
    test: Check,
    faces: list[int],
    resisting: DarkEyeFighter | None,
) -> i64:
    left, critical = test.points_left(faces), _twice(faces, 1)
    if critical and skill.supernatural:
        left += fight.dice.die(fighter, "critical casting", 6)
    _log_check(fight, fighter, skill, test, faces, left, resisting)
    if test.minds_botch and _twice(faces, 20):
        return BOTCHED
    return quality(left) + CRITICAL if critical else quality(left)


def _log_check(
    fight: DarkEyeFight,
    fighter: DarkEyeFighter,
    skill: Skill,
    test: Check,
    faces: list[int],
    left: i64,
    resisting: DarkEyeFighter | None,
) -> None:
    if fight.log.on:
        data = {
            "skill": skill.name,
            "rating": skill.rating,
            "attributes": "/".join([str(value) for value in test.attributes()]),
            "modifiers": signed_terms(fight.log.sum()[1:]),
            "faces": faces,
            "left": left,
            "quality": quality(left),
            "critical": faces.count(1) > 1,
            "botch": faces.count(20) > 1,
        }
        fight.log.event("check" if resisting is None else "resisted_check", fighter, resisting, data)
