"""The GM's moves in an adventure: going on to the next stage, and skipping, adding or replacing one."""

import re
from functools import partial
from typing import Any

from affray.encounters import adventure_from_data
from affray.encounters.adventure import Adventure
from affray.encounters.adventure_keys import MOST_STAGES
from affray.engine.between import RESTS
from affray.engine.course import EXPLORE, LOST, SKIP, TEND, TURNED_BACK, WANDERERS, WON, Course
from affray.engine.fight import AnyFight
from affray.engine.fighters import Fighter
from affray.errors import IllegalMoveError, UnreadableMoveError
from affray.formats.documents import read_document
from affray.formats.places import Report
from affray.game_api.protocol import Encounter
from affray.game_api.rest_moves import NOT_OVER
from affray.game_api.roster import prepare
from affray.game_api.syntax.spellings import word_meant
from affray.game_api.syntax.verbs import Count, Flag, Phrase, Verb
from affray.i18n import msg
from affray.table.playthrough import Playthrough, ending, wanderers_due
from affray.table.rulings import Runner, TableRuling, refusing_faults
from affray.table.settings import foes_in, names_meant

WORDING = {
    "stage_chance": "[gm#Stage {stage} [success?happens][success!is left out]: rolled {face}, needs {most} or less.]",
    "stage_skipped": "[gm#Stage {stage} is left out.]",
    "stage_changed": "[gm#[replaces?The GM changes stage {stage} to][replaces!The GM adds stage {stage}]: {title}.]",
    "wanderers_skipped": "[gm#The wandering group is left out.]",
    "goes_along": "[gm#{who} goes along for the rest of the adventure.]",
    "rule_lasts": "[gm#That holds for the rest of the adventure.]",
    "this_fight_alone": "[gm#That holds for this fight alone. {cause}]",
    "turns_back": "The party is too badly hurt, and turns back.",
    "goes_on": "The party goes on all the same.",
    "adventure_won": "The party has come through the adventure.",
    "adventure_lost": "The party gets no further.",
}


class StageMove(TableRuling):
    def carry_out(self, runner: Runner) -> None:
        playthrough = runner.playthrough
        assert playthrough is not None
        self.follow(playthrough, playthrough.course(), runner.fight)

    def follow(self, playthrough: Playthrough, course: Course, fight: AnyFight) -> None:
        raise NotImplementedError


class Proceed(StageMove):
    """Play the next stage by the rules. The stage with a given `number` is played whatever its chance."""

    def __init__(self, actor: Fighter, number: int = 0, hidden: bool = False, hiding: str = "") -> None:
        super().__init__(actor)
        self.number, self.hidden, self.hiding = number, hidden, hiding

    def follow(self, playthrough: Playthrough, course: Course, fight: AnyFight) -> None:
        if not fight.over:
            raise IllegalMoveError(NOT_OVER)
        adventure, seed, ended = playthrough.adventure(), course.seed, ending(course, fight)
        _check_number(self.number, len(adventure.stages))
        if ended == WON and not (self.number or wanderers_due(course, fight)):
            raise IllegalMoveError(msg("The adventure is over. `insert` adds another stage."))
        due = fight.between.encounters_due
        if playthrough.other_seed is not None:
            course.seed = course.step_seed = playthrough.other_seed
        if ended in (LOST, TURNED_BACK):
            fight.log.event("goes_on")
        if self.number or ended is not None:
            number = self.number or (course.stage + 1 if ended == TURNED_BACK else 0)
            _leave(course, fight)
            step = course.enter(number - 1) if number else _advance(course, fight)
        else:
            step = _advance(course, fight)
        played = playthrough.progress.played
        if step not in (SKIP, WANDERERS) and not course.is_over():
            played = sorted({*played, course.stage})
        if course.is_fighting():
            hidden = self._prepare_fight(adventure, course, fight, playthrough.progress.hides_foes)
            fight.between.encounters_due = due  # in case the fight is taken back
            course.seed = seed
            playthrough.call_for_fight(course, played, hidden)
        else:
            _play_stage(course, fight)
            course.seed = seed
            playthrough.keep(course, played)

    def _prepare_fight(self, adventure: Adventure, course: Course, fight: AnyFight, hides_foes: bool) -> list[str]:
        """Make the party ready for the fight, and return who is hidden in it."""
        fight.between.tend()
        if not fight.between.standing():
            raise IllegalMoveError(msg("Nobody in the party can fight. Let them rest, or heal someone."))
        coming = prepare(fight_of(adventure, course))
        hides_all = self.hidden or (hides_foes and not self.hiding)
        return sorted({*(foes_in(coming) if hides_all else ()), *names_meant(coming, self.hiding)})


class Skip(StageMove):
    def follow(self, playthrough: Playthrough, course: Course, fight: AnyFight) -> None:
        if not fight.over:
            raise IllegalMoveError(NOT_OVER)
        if wanderers_due(course, fight):
            course.groups_due += fight.between.encounters_due - 1
            fight.between.encounters_due = 0
            fight.log.event("wanderers_skipped")
            playthrough.keep(course, playthrough.progress.played)
            return
        _reopen(course)
        if not course.turns_left:
            if course.stage + 1 >= len(course.legs):
                raise IllegalMoveError(msg("No stage is left to skip."))
            course.stage += 1
        if ending(course, fight) == LOST:
            fight.log.event("goes_on")
        fight.between.tend()
        course.skip()
        fight.log.event("stage_skipped", None, None, {"stage": course.stage + 1})
        playthrough.keep(course, playthrough.progress.played)


class Insert(StageMove):
    """Add a stage, before the next one or the one with this `number`."""

    replaces = False

    def __init__(self, actor: Fighter, stage: str, number: int = 0) -> None:
        super().__init__(actor)
        self.stage, self.number = stage, number

    def follow(self, playthrough: Playthrough, course: Course, fight: AnyFight) -> None:
        adventure = playthrough.adventure()
        _reopen(course)
        number = self.number or course.stage + 2
        if number <= course.stage + 1:
            raise IllegalMoveError(
                msg("Stage {number} is behind the party. Only later ones can change.", number=number)
            )
        _check_number(number, len(adventure.stages) + (not self.replaces))
        data = adventure.to_data()
        with refusing_faults():
            data["stages"][number - 1 : number - (not self.replaces)] = [self._data(playthrough, adventure)]
            changed = adventure_from_data(data)
        playthrough.change_plan(changed)
        if not fight.over:
            fight.fights_to_come = playthrough.course().fights_to_come()
        told = {"stage": number, "title": changed.stages[number - 1].name, "replaces": self.replaces}
        fight.log.event("stage_changed", None, None, told)
        played = [one + (not self.replaces and one >= number - 1) for one in playthrough.progress.played]
        playthrough.keep(course, played)

    def _data(self, playthrough: Playthrough, adventure: Adventure) -> dict[str, Any]:
        """The stage: written out in braces, a rest, so many turns of exploring, or the name of a fight."""
        if self.stage.startswith("{"):
            return dict(read_document(self.stage, "", Report()))
        *first, last = self.stage.split() or [""]
        word = word_meant(" ".join(first), ["rest", "explore"]) if first else "rest"
        if word == "rest" and (rest := word_meant(last, RESTS)):
            return {"rest": rest}
        if word == "explore" and re.fullmatch(r"\d{1,6}", last):
            return {"explore": int(last)}
        if word_meant(self.stage.partition(" ")[0], ["rest", "explore"]) and len(first) < 2:
            raise UnreadableMoveError(
                msg("A stage is `rest short`, `rest night`, `rest full`, `explore N` or a fight.")
            )
        found = playthrough.find_fight and playthrough.find_fight(adventure.game, self.stage)
        return {"fight": dict(found) if found else self.stage}


class Replace(Insert):
    replaces = True


def fight_of(adventure: Adventure, course: Course) -> Encounter:
    fight = (
        adventure.wandering[course.groups_met - 1] if course.step == WANDERERS else adventure.stages[course.stage].fight
    )
    assert fight is not None
    return fight


def _check_number(number: int, most: int) -> None:
    if number > most:
        raise IllegalMoveError(msg("There is no stage {number}.", number=number))


def _reopen(course: Course) -> None:
    """Undo the end of the adventure. The stage at which the party turned back is the next one again."""
    if course.step == TURNED_BACK:
        course.stage -= 1
    if course.is_over():
        course.skip()


def _leave(course: Course, fight: AnyFight) -> None:
    """Leave the present step behind, however it went."""
    fight.between.tend()
    course.step = SKIP


def _advance(course: Course, fight: AnyFight) -> int:
    while course.advance(fight) == TEND:
        course.play(fight)
    if course.step == SKIP and not course.legs[course.stage].chance:
        fight.log.event("stage_skipped", None, None, {"stage": course.stage + 1})
    if course.is_over():
        fight.log.event({WON: "adventure_won", LOST: "adventure_lost", TURNED_BACK: "turns_back"}[course.step])
    return course.step


def _play_stage(course: Course, fight: AnyFight) -> None:
    """Play a stage that is no fight. Exploring stops for an encounter, and the last stage ends the adventure."""
    while course.step != SKIP and not course.is_over():
        course.play(fight)
        if course.step != EXPLORE or not course.turns_left or wanderers_due(course, fight):
            break
        _advance(course, fight)
    is_last = course.stage + 1 >= len(course.legs) and not course.turns_left
    if is_last and not course.is_over() and not wanderers_due(course, fight):
        _advance(course, fight)


def stage_verbs() -> list[Verb]:
    verb = partial(Verb, gm=True)
    stage = [Phrase("stage"), Count("number", 1, MOST_STAGES, word="at")]
    start = [Count("number", 1, MOST_STAGES, optional=True), Flag("hidden", word="hidden")]
    return [
        verb(
            "proceed",
            Proceed,
            msg("Play the adventure's next stage, or the one with this number whatever its chance."),
            [*start, Phrase("hiding", word="hide", label="who")],
            title=msg("Play a stage"),
        ),
        verb("skip", Skip, msg("Leave out the adventure's next stage."), title=msg("Skip a stage")),
        verb(
            "insert",
            Insert,
            msg("Add a stage: rest short, rest night, rest full, explore 3, or the name of a fight."),
            stage,
            title=msg("Add a stage"),
        ),
        verb("replace", Replace, msg("Put another stage in the place of one."), stage, title=msg("Change a stage")),
    ]
