"""A live fight. The terminal and the browser pass it one line at a time, from the GM or from a player."""

import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from affray.encounters import Find
from affray.engine.fight import AnyFight, everyone
from affray.engine.streams import SEEDS
from affray.errors import IllegalMoveError, MoveError, StaleMoveError, UnreadableMoveError
from affray.formats.words import key, quoted
from affray.game_api.protocol import Encounter
from affray.game_api.roster import carry_over
from affray.game_api.seats import Eyes
from affray.game_api.syntax.names import same
from affray.game_api.syntax.parser import refuse_long_line
from affray.game_api.syntax.spellings import in_any_language, move_word
from affray.i18n import Joined, msg, plural
from affray.table import corrections, replay, undo
from affray.table.commands import COMMANDS
from affray.table.consent import own_consent
from affray.table.masks import masked, players_eyes
from affray.table.memo import Memo
from affray.table.move_runner import START, MoveRunner, ParsedMove
from affray.table.playthrough import Playthrough
from affray.table.questions import answer_first, answered, is_asked
from affray.table.settings import FIELDS, changed_settings, first_settings, names_meant
from affray.table.storage.pictures import Pictures
from affray.table.storage.rows import CHOICE, Answer, By, Header, Row
from affray.table.storage.store import Store, WriteMore
from affray.table.timeline import Timeline

Seat = Collection[str] | None
"""The names of the characters that a player holds, none for a shared screen; or None for the GM."""

NO_REDO = msg("The fight has moved on, so what was undone can no longer be redone.")


class Opening(NamedTuple):
    """What makes a new fight one of an adventure."""

    playthrough: Playthrough | None = None
    write_more: WriteMore | None = None
    fights_to_come: int = 0
    not_asked: Collection[str] = ()


class Table:
    """A live fight. It is not thread-safe. Two processes may share a fight: the later of two moves is refused."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._players_eyes: dict[frozenset[str], Eyes] = {}
        self._eyes_made_from: object = None

    @classmethod
    def start(
        cls,
        store: Store,
        encounter: Encounter,
        *,
        seed: int | None = None,
        auto: Iterable[str] = (),
        real: Iterable[str] = (),
        hidden: Iterable[str] = (),
        rolls: Sequence[int] = (),
        carry: "Table | None" = None,
        find: Find | None = None,
        opening: Opening | None = None,
    ) -> Self:
        """Start and save a new fight. `auto`, `real` and `hidden` name fighters, sides, `pcs` or `all`.

        The players see nothing of those who are `hidden`. `carry` is an earlier fight whose wounds are carried over.
        """
        seed = secrets.randbelow(SEEDS) if seed is None else seed % SEEDS
        encounter = Pictures(store).with_picture_kept(encounter)
        opening = opening or Opening()
        runner = MoveRunner(encounter, seed, find, opening.playthrough)
        runner.fight.fights_to_come = opening.fights_to_come
        settings = first_settings(runner.fight, auto, real, opening.not_asked)
        for name in runner.masks.keys() & names_meant(runner.fight, ", ".join(hidden)):
            runner.masks[name] = runner.masks[name].hidden()
        runner.hand_to_tactics(settings.auto)
        timeline = Timeline(store, Header(0, encounter.title, encounter.game.name, seed, 0, 0, 0, [], settings), find)
        if carry is not None:
            carry_over(carry.fight, carry.encounter.game, runner.fight, encounter.game)
        runner.face_what_is_seen(everyone(runner.fight))  # the map is shown while the first dice are asked for
        timeline.set_up(runner, opening.write_more)
        timeline.rolls = list(rolls)
        table = cls(timeline)
        with timeline.changing():
            timeline.add(START, "person", 0)
            table._play_tactics(timeline.head.id)
        return table

    @classmethod
    def open(cls, store: Store, fight: int, find: Find | None = None) -> Self:
        timeline = Timeline(store, store.header(fight), find)
        timeline.open(timeline.header)
        return cls(timeline)

    @property
    def header(self) -> Header:
        return self.timeline.header

    @property
    def head(self) -> Row:
        return self.timeline.head

    @property
    def runner(self) -> MoveRunner:
        return self.timeline.runner

    @property
    def fight(self) -> AnyFight:
        return self.runner.fight

    @property
    def encounter(self) -> Encounter:
        return self.runner.encounter

    @property
    def memo(self) -> Memo:
        """Only for the fight as it is saved, not in the middle of a change."""
        self.timeline.memo.move_to(self.header.version)
        return self.timeline.memo

    def eyes(self, seat: Seat) -> Eyes:
        short_names, powers = self.runner.short_names, self.runner.lasting_powers
        if seat is None:
            return Eyes(short_names=short_names, powers=powers)
        if self._eyes_made_from != (self.head.masks, short_names, powers):
            self._eyes_made_from, self._players_eyes = (self.head.masks, short_names, powers), {}
        if (own := frozenset(seat)) not in self._players_eyes:
            self._players_eyes[own] = players_eyes(own, self.head.masks, short_names=short_names, powers=powers)
        return self._players_eyes[own]

    def can_undo(self) -> bool:
        return self.head.undo_to > 0

    def refresh(self) -> bool:
        """Load any changes that another process has saved. Return whether there were any."""
        header = self.timeline.store.header(self.header.id)
        if header == self.header:
            return False
        self.timeline.open(header)
        return True

    def play(self, line: str, seat: Seat = None, version: int | None = None) -> str:
        """Play a move, an answer or a command, and return a remark, often empty. An empty line takes the suggestion.

        The change is saved before this returns. If it raises, nothing has changed. `version` is the version of the
        fight that the sender saw; the line is refused if that is out of date.
        """
        self.refresh()
        if version is not None and version != self.header.version:
            raise StaleMoveError(msg("The fight has moved on since you chose that. Look again, then make your move."))
        refuse_long_line(line)
        eyes = self.eyes(seat)
        try:
            with self.timeline.changing():
                return self._play_line(line.strip(), eyes)
        except MoveError as error:
            raise type(error)(self.masked(str(error), eyes)) from None

    def masked(self, text: str, eyes: Eyes) -> str:
        """Replace each true name in the message with the name that the seat knows."""
        return masked(text, self.runner.sheets, eyes)

    def _play_line(self, line: str, eyes: Eyes) -> str:
        line = "" if key(line) == "ok" else line
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        question, present = self.head.question, self.head.id
        answers_it = question is not None and key(line) in map(key, question.options)
        names_actor = rest.startswith(":") or word.endswith(":")
        command = None if answers_it or names_actor else self.runner.command_meant(line, COMMANDS)
        if command and question is not None and command != key(word) and in_any_language(line, question.options, same):
            command = None
        if command == "go" and rest and self.runner.verb_named(line):
            command = None  # "go D4" is a move
        if command:
            if not eyes.gm and command not in ("dice", "ask"):
                raise IllegalMoveError(msg("Only the GM can use {word}.", word=move_word(command)))
            return self._command(command, rest, eyes)
        if question is not None:
            return self._answer(question, line, eyes)
        if not line and not eyes.gm:
            raise UnreadableMoveError(msg("Choose a move."))
        play = self.runner.typed(line, eyes) if line else self._suggestion()
        agreed = own_consent(play.verb, play.move, self.fight, eyes.own)
        self.timeline.add(play, "person" if eyes.gm else "player", present, agreed)
        return self._play_tactics(present)

    def _answer(self, question: Answer, line: str, eyes: Eyes) -> str:
        """Take a line as the answer to the waiting move or, failing that, as a ruling by the GM."""
        if not eyes.gm and question.who not in eyes.own:
            raise IllegalMoveError(msg("Another move is waiting for an answer."))
        try:
            answer = answered(question, line, eyes.gm)
        except UnreadableMoveError:
            verb, present = self.runner.verb_named(line), self.head.id
            if verb is None and ":" not in line:
                raise
            if verb is None or not (verb.gm and eyes.gm):
                raise UnreadableMoveError(answer_first(question, eyes.gm and self.head.number > 1)) from None
            return Joined([replay.rule_meanwhile(self.timeline, line, eyes), self._play_tactics(present)])
        return self._resume([answer], eyes)

    def _command(self, word: str, rest: str, eyes: Eyes) -> str:
        timeline, present = self.timeline, self.head.id
        if word in (*FIELDS, "correct", "reroll"):
            could_redo = bool(self.header.redo)
            remark = self._set(word, rest, eyes) if word in FIELDS else self._correct(word, rest)
            return Joined([remark, NO_REDO if could_redo and not self.header.redo else ""])
        if rest and (word != "undo" or not re.fullmatch(r"[1-9]\d{0,5}", rest)):
            usage = msg("Type it as: {usage}", usage=COMMANDS[word].usage)
            raise UnreadableMoveError(Joined([msg("What does {text} mean here?", text=quoted(rest)), usage]))
        if word == "go":
            if self.head.question:
                return self._resume([answered(self.head.question, "")], eyes)
            timeline.add(self._suggestion(), "turn", present)
            return self._play_tactics(present)
        if word == "redo":
            undo.redo(timeline)
            return ""
        return undo.undo(timeline, int(rest or 0)) if word == "undo" else undo.cancel(timeline)

    def _set(self, word: str, rest: str, eyes: Eyes) -> str:
        """Change a setting. Play on only if it hands the waiting answer or the present turn to the app."""
        settings, named = changed_settings(self.header.settings, word, rest, self.fight, eyes)
        self.timeline.set_settings(settings)
        question, acting = self.head.question, self.fight.to_act
        if question is None:
            handed_over = word == "auto" and acting is not None and acting.name in named
            return self._play_tactics(self.head.id) if handed_over else ""
        about_it = question.who in named and word in (("ask", "auto") if question.die == CHOICE else ("dice",))
        supplied = question.die != CHOICE and bool(self.timeline.rolls)
        return self._resume([], eyes) if supplied or (about_it and not is_asked(question, settings)) else ""

    def _correct(self, word: str, rest: str) -> str:
        present = self.head.id
        remark = (corrections.correct if word == "correct" else corrections.reroll)(self.timeline, rest)
        return remark or self._play_tactics(present)

    def _suggestion(self) -> ParsedMove:
        if self.fight.over:
            raise IllegalMoveError(
                msg("The fight is over. `reopen` continues it, and `undo` takes back the last move.")
            )
        return self.runner.suggestion()

    def _resume(self, answers: list[Answer], eyes: Eyes) -> str:
        remark, undo_to = replay.resume(self.timeline, answers, eyes.gm)
        return remark or self._play_tactics(undo_to or self.head.id)

    def _play_tactics(self, undo_to: int) -> str:
        """Let tactics play the fighters on `auto`, and the rest of a turn that `go` began."""
        last_round = max(self.fight.round, 1) + self.encounter.rules.max_rounds - 1
        while not self.fight.over and not self.head.question and self.fight.to_act is not None:
            by: By = "turn" if self.head.by == "turn" and self.timeline.turn_goes_on else "tactic"
            if by == "tactic" and self.fight.to_act.name not in self.header.settings.auto:
                break
            if self.fight.round > last_round:
                return plural(
                    "The tactics have played {count} round without an end, and pause.",
                    "The tactics have played {count} rounds without an end, and pause.",
                    self.encounter.rules.max_rounds,
                )
            self.timeline.add(self.runner.suggestion(), by, undo_to)
        return ""
