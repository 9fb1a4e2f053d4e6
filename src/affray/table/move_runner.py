"""Holds a fight in its present state, and reads and makes one move on it."""

from collections.abc import Collection, Iterable
from contextlib import nullcontext
from dataclasses import asdict, astuple
from typing import Any, NamedTuple

from affray.encounters import Find
from affray.engine import saved_state
from affray.engine.field import GM
from affray.engine.fight import AnyFight, AnyMove, everyone
from affray.engine.fighters import Fighter
from affray.engine.log import Event
from affray.engine.saved_state import State
from affray.errors import IllegalMoveError, UnreadableMoveError
from affray.formats.words import key
from affray.game_api.placing import face_what_is_seen
from affray.game_api.protocol import Encounter
from affray.game_api.roster import enlist
from affray.game_api.seats import GM_EYES, Eyes, Mask
from affray.game_api.syntax.format import WORD, Written, in_pieces, verb_of
from affray.game_api.syntax.names import matches
from affray.game_api.syntax.parser import read_move
from affray.game_api.syntax.spellings import move_word, word_meant
from affray.game_api.syntax.verb_words import verbs_meant
from affray.game_api.syntax.verbs import ForEach, Verb
from affray.i18n import msg, plain
from affray.table.chosen_names import note_chosen_names, restore_chosen_names
from affray.table.consent import all_agree
from affray.table.fog import Fog
from affray.table.masks import (
    conceal,
    fill_masks,
    lasting_powers,
    note_who_is_noticed,
    usable_short_names,
    visible_masks,
)
from affray.table.playthrough import Playthrough, Progress
from affray.table.questions import Answers, TableChoices, TableDice, UnansweredError
from affray.table.rulings import Add, TableRuling, rulings
from affray.table.stage_moves import stage_verbs
from affray.table.storage.rows import Answer, By, Row, Settings
from affray.table.storage.store import HistoryRow

START = "start"


class ForbiddenError(IllegalMoveError):
    """The rules refuse the move. The GM can override that with `force`."""


class ParsedMove(NamedTuple):
    """A parsed move and the line to store for it, which has true names and every argument written out."""

    written: Written
    verb: Verb
    move: AnyMove
    forced: bool = False

    @property
    def line(self) -> str:
        return plain(self.written.line())


class MoveResult(NamedTuple):
    answers: list[Answer]
    question: Answer | None
    events: list[Event]
    masks: dict[str, list[object]]


class MoveRunner:
    fight: AnyFight

    def __init__(
        self, encounter: Encounter, seed: int, find: Find | None, playthrough: Playthrough | None = None
    ) -> None:
        self.seed, self.find, self.playthrough = seed, find, playthrough
        self.masks: dict[str, Mask] = {}
        self.fog: Fog | None = None
        self._auto: Collection[str] = ()
        self._build(encounter)
        self.fight.seed(seed)

    def save(self) -> State:
        state = saved_state.save(self.fight) | {"masks": {name: list(mask) for name, mask in self.masks.items()}}
        note_chosen_names(state)
        if self.playthrough is not None:
            state["adventure"] = asdict(self.playthrough.progress)
        return state if self.fog is None else state | {"fog": self.fog.save()}

    def load(self, encounter: Encounter, state: State) -> None:
        if encounter is not self.encounter:
            self._build(encounter)
        restore_chosen_names(state)
        saved_state.load(self.fight, state)
        self.masks = {name: Mask(*mask) for name, mask in state["masks"].items()}
        if self.playthrough is not None:
            self.playthrough.progress = Progress(**state["adventure"])
        if self.fog is not None:
            self.fog.load(state.get("fog"))

    @property
    def party_alone(self) -> bool:
        """Whether this is no real fight, but holds an adventure's stages before the first."""
        return self.playthrough is not None and self.playthrough.progress.party_alone

    def reseed(self, seed: int) -> None:
        """Give the next move new dice."""
        self.fight.seed(seed)
        if self.playthrough is not None:
            self.playthrough.other_seed = seed

    def shown_masks(self) -> dict[str, list[Any]]:
        """What the players see of each fighter, for storing in a row."""
        unmet = () if self.fog is None else self.fog.unmet()
        return {name: mask for name, mask in visible_masks(self.masks, self.fight).items() if name not in unmet}

    def hand_to_tactics(self, auto: Collection[str]) -> None:
        self._auto = auto
        self.conceal()

    def conceal(self) -> None:
        """Tell the rules which foes are hidden. None is if every PC is on `auto`, as in a simulation."""
        fighters = everyone(self.fight)
        self.fight.has_players = any(fighter.pc and fighter.name not in self._auto for fighter in fighters)
        conceal(self.fight, self.masks, () if self.fog is None else self.fog.unmet())

    def face_what_is_seen(self, fighters: Iterable[Fighter]) -> None:
        """With every PC on `auto` they keep the facing that they have in a simulation, so that it can be replayed."""
        if self.fight.map is not None and self.fight.has_players:
            face_what_is_seen(self.fight.map, fighters, self.sheets)

    def rebuild(self, encounter: Encounter) -> None:
        """Switch to a changed encounter, keeping the fight's state and the move in progress."""
        old, state = self.fight, saved_state.save(self.fight)
        self._build(encounter)
        saved_state.load(self.fight, state)
        self.conceal()
        self.fight.dice.source, self.fight.choices, self.fight.log.events = old.dice.source, old.choices, old.log.events

    def suggestion(self) -> ParsedMove:
        assert self.fight.to_act is not None
        move = self.fight.suggestion(self.fight.to_act)
        return self._parsed(move)

    @property
    def short_names(self) -> dict[str, str]:
        return usable_short_names(self.fight, self.sheets, self.masks)

    def shown_line(self, row: Row | HistoryRow, eyes: Eyes = GM_EYES) -> str:
        """A stored move's line as a message. Fights that were saved in English alone have only the text."""
        if row.written is None:
            return move_word(START) if row.line == START else row.line
        return row.written.line(tuple(self.sheets), eyes.short_name)

    def read(self, line: str, eyes: Eyes = GM_EYES) -> tuple[Verb, AnyMove]:
        """Parse a line. A player's move defaults to their own character: the one to act, if they hold several."""
        own = [
            fighter for fighter in (self.fight.to_act, *everyone(self.fight)) if fighter and fighter.name in eyes.own
        ]
        try:
            return read_move(line, self.verbs, self.fight, eyes, own[0] if own else None)
        except UnreadableMoveError:
            advice = self._advice_on_a_map(line)
            if advice:
                raise UnreadableMoveError(advice) from None
            raise

    def _advice_on_a_map(self, line: str) -> str:
        """What to type in place of a move that the map does away with."""
        gone = {} if self.fight.map is None else self.encounter.game.not_on_maps
        actor, colon, rest = line.partition(":")
        words = (rest if colon and matches(actor.strip('"'), self.sheets) else line).split()
        return gone.get(word_meant(words[0], gone) or "", "") if words else ""

    def typed(self, line: str, eyes: Eyes = GM_EYES) -> ParsedMove:
        forced, line = self._without_force(line)
        if forced and not eyes.gm:
            raise IllegalMoveError(msg("Only the GM can force a move."))
        move = self.read(line, eyes)[1]
        if isinstance(move, Add):
            move.choose_zone(self)
        return self._parsed(move, forced)

    def stored(self, line: str) -> ParsedMove:
        """A line that was played before. Nothing is filled in, so it means what it meant then."""
        forced, line = self._without_force(line)
        return self._parsed(self.read(line)[1], forced)

    def verb_named(self, line: str) -> Verb | None:
        """The verb that the line's first word names in full, if any."""
        verbs = {word: verb for verb in reversed(self.verbs) for word in (verb.word, *verb.also)}
        return verbs.get(word_meant(self._without_force(line)[1].partition(" ")[0], verbs) or "")

    def command_meant(self, line: str, commands: Collection[str]) -> str | None:
        """The one of these words that begins the line. A line that is an English move is not read any further."""
        word = [*line.split(maxsplit=1), ""][0]
        if key(word) in commands:
            return key(word)
        if not word[:1].isalpha() or verbs_meant(word, self.verbs):
            return None
        actor, colon, _ = line.partition(":")
        return None if colon and matches(actor.strip('"'), self.sheets) else word_meant(word, commands)

    def _without_force(self, line: str) -> tuple[bool, str]:
        words = line.split(maxsplit=1)
        return (True, words[1]) if words[1:] and self.command_meant(line, ["force"]) else (False, line)

    def _parsed(self, move: AnyMove, forced: bool = False) -> ParsedMove:
        pieces, keywords = in_pieces(move, self.verbs, self.fight, named=True)
        verb = verb_of(move.moves[0] if isinstance(move, ForEach) else move, self.verbs)
        return ParsedMove(Written([(WORD, "force"), *pieces] if forced else pieces, keywords), verb, move, forced)

    def make(
        self,
        play: ParsedMove | None,
        by: By,
        known: Iterable[Answer],
        settings: Settings,
        rolls: list[int],
        begun: bool,
    ) -> MoveResult:
        """Make a move, or start the fight if `play` is None. After a question or an error, `load` must be called."""
        if play is not None and isinstance(play.move, TableRuling):
            # A newcomer does not inherit the settings of an undone one with the same name.
            settings = Settings(
                *([name for name in names if name in self.sheets or name == GM] for names in astuple(settings))
            )
        answers = Answers(known, settings, rolls)
        self.fight.dice.source, self.fight.choices = TableDice(answers, self.fight.log), TableChoices(answers)
        self.fight.log.take()
        was_over, question = self.fight.over and (play is not None or self.party_alone), None
        if self.playthrough is not None:
            self.playthrough.begin_move()
        try:
            with nullcontext() if self.fog is None else self.fog.following(self.masks):
                if self.fog is not None:
                    self.conceal()  # the fog has just looked at who is in sight
                if play is not None:
                    self._run(play, by, answers, begun)
                elif self.party_alone:
                    self.fight.between.tend()
                else:
                    self.fight.start()
                    self.face_what_is_seen(everyone(self.fight))  # only now are ambushers in hiding
                while self._notice() and begun:
                    self.fight.run_on()
        except UnansweredError as stop:
            question = stop.question
        finally:
            if self.playthrough is not None:
                self.playthrough.other_seed = None
        if self.fight.over and not was_over and question is None:
            winners = [side.name for side in self.fight.sides if side.team == self.fight.winner]
            self.fight.log.event("over", None, None, {"winners": winners})
        self._notice()
        self.conceal()
        kept = answers.used if question is None else answers.so_far()
        return MoveResult(kept, question, self.fight.log.take(), self.shown_masks())

    def _run(self, play: ParsedMove, by: By, answers: Answers, begun: bool) -> None:
        if refusal := play.verb.refusal(play.move, self.fight):
            if not play.forced:
                raise ForbiddenError(refusal)
            self.fight.log.event("gm_forces", None, None, {"rule": refusal})
        if isinstance(play.move, TableRuling):
            play.move.carry_out(self)
        elif by != "player" or all_agree(play.verb, play.move, self.fight, answers):
            play.verb.as_played(play.move, self.fight).make(self.fight)
        # A foe whom this move has given away counts for whatever the rules do next, such as new initiative.
        self._notice()
        if begun:
            self.fight.run_on()

    def _notice(self) -> bool:
        """Tell the rules of the hidden foes that have given themselves away. Return whether there are any new ones."""
        noticed = note_who_is_noticed(self.masks, self.fight, self.encounter.game.wording)
        if noticed:
            self.conceal()
        return noticed

    def _build(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.fight, self.sheets = enlist(encounter)
        self.verbs = [
            *encounter.game.verbs_in(self.fight),
            *rulings(encounter, encounter.game.zones(self.fight)),
            *(stage_verbs() if self.playthrough else ()),
        ]
        self.lasting_powers = lasting_powers(self.fight)
        self.fight.log.on = True
        # Every choice comes to the table, even those that a tactic makes, so that the GM can correct any of them.
        for fighter in everyone(self.fight):
            fighter.asked = True
        fill_masks(self.masks, self.fight, self.sheets)
        if self.fog is not None:
            self.fog.attach(self.fight)
        elif self.fight.map is not None:
            self.fog = Fog(self.fight)
