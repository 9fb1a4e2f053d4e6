"""The terminal table, which reads lines and prints what happened."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich.console import Console

from affray.cli import screen
from affray.cli.board_view import print_board
from affray.cli.help_view import print_help
from affray.cli.map_view import print_map, print_map_on_board, print_survey
from affray.cli.output import warn, worded
from affray.cli.stages_view import print_next, print_stages
from affray.cli.view_commands import view_command
from affray.errors import AffrayError, InputError, StaleMoveError, UnreadableMoveError
from affray.formats.words import quoted
from affray.game_api.seats import GM_EYES
from affray.game_api.syntax.advice import ambiguous
from affray.game_api.syntax.map_slots import CELL_NAME, NEEDS_A_MAP
from affray.game_api.syntax.spellings import in_any_language, move_word, option_in, word_meant
from affray.i18n import DiceText, FighterName, Joined, Label, ProperName, current_language, languages, msg
from affray.table import adventures
from affray.table.adventures import NO_ADVENTURE, PROCEED
from affray.table.live import Table
from affray.table.move_runner import ForbiddenError
from affray.table.playthrough import FindFight
from affray.table.views.adventure import adventure_recap, adventure_view, party_in_brief
from affray.table.views.board import Board, board, drawing_of
from affray.table.views.offers import offers, preview
from affray.table.views.recap import recap
from affray.table.views.survey import Survey
from affray.table.views.transcript import log, passages

_RECENT = 6
_STAGES_PRECISION = 0.03


class Terminal:
    def __init__(self, table: Table, out: Console, live: bool, find_fight: FindFight | None = None) -> None:
        """`live` means that a person is at the prompt, so the board is printed again after each move."""
        self.table, self.out, self.live = table, out, live
        self.find_fight, self.refused = find_fight, False
        self._shown: Board | None = None

    def open(self, resumed: bool) -> None:
        header = self.table.header
        title = Joined([ProperName(header.title), Label(self.table.encounter.game.title)], ", ")
        values = {"title": title, "fight": header.id, "seed": header.seed}
        if self.table.runner.party_alone:
            self.out.print(msg("{title} (adventure {fight}, seed {seed})", **values), style="bold")
        else:
            self.out.print(msg("{title} (fight {fight}, seed {seed})", **values), style="bold")
        screen.print_log(self.out, log(self.table, most=_RECENT if resumed else None))
        self._print_state()
        self._print_stalemate()
        if self.live and not self.table.runner.party_alone:
            self.out.print(msg("Enter takes the suggestion, Tab completes, `help` lists the moves."), style="dim")

    def _print_stalemate(self) -> None:
        fight, most = self.table.fight, self.table.encounter.rules.max_rounds
        on_auto = fight.to_act is not None and fight.to_act.name in self.table.header.settings.auto
        if on_auto and fight.round > most and not (fight.over or self.table.head.question):
            cause = msg("The tactics pause after round {round}. A simulation counts this as a draw.", round=most)
            self.out.print(cause, style="yellow")

    def play_adventure(self) -> None:
        """Go from stage to stage for as long as nobody has anything to decide."""
        while adventures.can_go_on(self.table):
            self._play(PROCEED, all_auto=True)

    def is_finished(self) -> bool:
        return self.table.fight.over and not self.table.head.question and not adventures.can_go_on(self.table)

    def run(self, lines: Iterable[str]) -> None:
        for line in lines:
            try:
                if not self._run_line(line):
                    return
            except AffrayError as error:
                if not self.live and not isinstance(error, InputError):
                    raise
                self.refused = True
                self.out.file.flush()
                warn(str(error))
                if self.live and isinstance(error, ForbiddenError):
                    self.out.print(msg("Put `force` before the move to make it anyway."), style="dim")
                if isinstance(error, StaleMoveError):
                    self._print_state()

    def _run_line(self, line: str) -> bool:
        """Return False if the line asks to quit."""
        word, _, rest = line.strip().partition(" ")
        command = None if rest.startswith(":") else view_command(word, [current_language.get()])
        if command is None:
            try:
                self._play(line)
                return True
            except UnreadableMoveError:
                # Other languages are tried last, as their catalogues take a moment to load.
                if rest.startswith(":") or not (command := view_command(word, languages())):
                    raise
        if command != "quit":
            self._run_view_command(command, rest.strip())
        return command != "quit"

    def close(self) -> None:
        if not self.live:
            self._print_state()
        if shown := adventure_view(self.table):
            saved = msg("Saved. `affray play --resume {number}` continues the adventure.", number=shown.id)
        else:
            saved = msg("Saved. `affray play --resume {fight}` continues the fight.", fight=self.table.header.id)
        waiting = msg("It waits at: {prompt}", prompt=self.prompt().rstrip("> ")) if self.table.head.question else ""
        self.out.print(Joined([saved, waiting]))

    def echoed(self, lines: Iterable[str]) -> Iterator[str]:
        """Yield a script's lines, printing each as if it had been typed."""
        for line in lines:
            if not line.strip() and self.is_finished():
                return
            if not line.lstrip().startswith("#"):
                self.out.print(Joined([self.prompt(), line.strip() or self.suggestion()], ""), soft_wrap=True)
                yield line

    def prompt(self) -> str:
        """The prompt, already in the reader's language."""
        shown = board(self.table)
        question = shown.question
        if question is None:
            return worded(FighterName(shown.to_act) if shown.to_act else msg("GM")) + "> "
        about = worded(Joined([FighterName(question.who), Label(question.purpose)], ", "))
        if not question.dice:
            return f"{about}: {_choices(question.options)}? "
        dice = DiceText(re.sub("^1d", "d", question.dice))
        roll = msg(
            "roll {dice}" if question.target is None else "roll {dice} against {target}",
            dice=dice,
            target=question.target,
        )
        return f"{about}: {worded(roll)}> "

    def suggestion(self) -> str:
        if question := self.table.head.question:
            return option_in(str(question.value or "roll"), current_language.get())
        if adventures.can_go_on(self.table):
            return move_word(PROCEED)
        return next((offer.line for offer in offers(self.table) if offer.suggested), "")

    def _play(self, line: str, all_auto: bool = False) -> None:
        table = self.table
        before = table.head
        said = before.events if before.question else []
        self.table, remark = adventures.play(table, line, None, table.header.version, self.find_fight, all_auto)
        if self.table.header.id < table.header.id:
            self.open(resumed=True)
            return
        fresh = table.timeline.new_rows
        again = next((row for row in fresh[:2] if row.line == before.line), None)
        if again is not None and _begins_with(again.events, said):
            # The half-made move has run again, perhaps after a ruling, and its beginning has been shown.
            fresh = [row._replace(events=row.events[len(said) :]) if row is again else row for row in fresh]
        screen.print_log(self.out, passages(table, fresh))
        if not fresh and table.head is not before:
            if before.id in table.header.redo:
                self.out.print(msg("Undone: {move}", move=table.runner.shown_line(before, GM_EYES)))
            line = table.runner.shown_line(table.head, GM_EYES)
            self.out.print(msg("Now after move {number}: {move}", number=table.head.number, move=line))
            screen.print_log(self.out, passages(table, [table.head] if table.head.question else []))
        elif not fresh:
            self.out.print(msg("Done."))
        if remark:
            self.out.print(remark, style="yellow")
        if self.table is not table:
            self.out.print()
            self.open(resumed=False)
        elif table.head is not before and (self.live or table.fight.over):
            self._print_state(whole=not fresh)

    def _print_state(self, whole: bool = True) -> None:
        shown = board(self.table)
        if shown.question is not None:
            return
        before, self._shown = None if whole else self._shown, shown
        if not shown.over:
            self._print_board(shown, before)
            return
        table, adventure = self.table, adventure_view(self.table)
        if not table.fight.closed:
            screen.print_recap(self.out, recap(table))
            self.out.print(shown.outcome, style="bold")
        elif adventure is None or not adventure.ended:
            self.out.print(party_in_brief(table))
        if adventure is not None:
            if adventure.ended:
                self._print_adventure_recap()
            elif table.runner.party_alone and whole:
                print_stages(self.out, adventure)
            print_next(self.out, adventure, self.live)
        elif self.live:
            onward = msg("`reopen` continues the fight, `undo` takes the last move back, `quit` leaves.")
            self.out.print(Joined([onward, msg("`rest short|night|full` lets the party rest.")]), style="dim")

    def _print_adventure_recap(self) -> None:
        self.out.print()
        self.out.print(msg("The whole adventure"), style="bold")
        screen.print_recap(self.out, adventure_recap(self.table))

    def _print_stages(self) -> None:
        shown = adventure_view(self.table)
        if shown is None:
            raise UnreadableMoveError(NO_ADVENTURE)
        from affray.table.views.prospects import position, prospects

        at = position(self.table)
        print_stages(self.out, shown, at and prospects(at, _STAGES_PRECISION))

    def _print_board(self, shown: Board, before: Board | None = None) -> None:
        """The map is printed again only when it has changed, or with a new round."""
        drawing = drawing_of(self.table, shown, self.out.options.ascii_only)
        if drawing and (before is None or (before.map, before.round) != (shown.map, shown.round)):
            self.out.print()
            same_ground = before and before.map and before.map.legend == drawing.view.legend
            print_map_on_board(self.out, drawing, with_key=not same_ground)
        print_board(self.out, shown, before)

    def _print_map(self, rest: str) -> None:
        drawing = drawing_of(self.table, board(self.table), self.out.options.ascii_only)
        if drawing is None:
            raise UnreadableMoveError(NEEDS_A_MAP)
        if not rest:
            return print_map(self.out, drawing)
        cells = {one.name: one.cell for one in drawing.view.fighters}
        ends = [_cell_meant(typed, cells) for typed in _two_ends(rest, cells)]
        return print_survey(self.out, drawing, Survey(drawing.grid, *ends))

    def _run_view_command(self, word: str, rest: str) -> None:
        table = self.table
        table.refresh()
        if word == "help":
            print_help(self.out, table, rest.casefold())
        elif word == "board" and rest:
            cards = {card.name: card for card in board(table).fighters}
            if not (names := in_any_language(rest, cards)):
                raise UnreadableMoveError(msg("There is no fighter called {name}.", name=quoted(rest)))
            for name in names:
                screen.print_fighter(self.out, table, cards[name])
        elif word == "board":
            self._print_board(board(table))
        elif word == "map":
            self._print_map(rest)
        elif word == "recap":
            if not table.runner.party_alone:
                screen.print_recap(self.out, recap(table))
            if table.runner.playthrough:
                self._print_adventure_recap()
        elif word == "stages":
            self._print_stages()
        elif word == "odds":
            self._odds(rest or self.suggestion())
        elif word == "advise":
            from affray.cli.advice_view import print_advice

            print_advice(self.out, table, _how_many(rest, 1, 60))
        else:
            told = log(table, most=_how_many(rest, _RECENT if word == "log" else 3, 100_000))
            (screen.print_log if word == "log" else screen.print_dice)(self.out, told)

    def _odds(self, line: str) -> None:
        seen = preview(self.table, line)
        parts = [seen.why, seen.refusal]
        if seen.chance is not None and seen.damage is not None:
            parts.append(
                msg("does damage {chance:.1%} of the time, {mean:.2f} on average", chance=seen.chance, mean=seen.damage)
            )
        self.out.print(Joined([seen.line, Joined(filter(None, parts), "; ") or msg("no odds to give")], ": "))


def _choices(options: dict[str, str]) -> str:
    """List the options' labels. If a label does not begin with the word to type, that word comes first."""
    shown = ((option_in(word, current_language.get()), worded(Label(label))) for word, label in options.items())
    return " / ".join(
        label if label.casefold().startswith(word.casefold()) else f"{word} ({label})" for word, label in shown
    )


def _two_ends(text: str, names: Iterable[str]) -> list[str]:
    """Split "B2 D4" or "Ada to Bandit 2". A single name may have several words."""
    words = [word for word in text.replace(",", " ").split() if not word_meant(word, ["to", "from"])] or [text]
    splits = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(len(words) - 1, 0, -1)]
    tried = [[" ".join(words)], *splits]
    known = (ends for ends in tried if all(CELL_NAME.fullmatch(end) or in_any_language(end, names) for end in ends))
    return next(known, tried[0])


def _cell_meant(typed: str, cells: dict[str, str]) -> str:
    if CELL_NAME.fullmatch(typed):
        return typed
    names = in_any_language(typed, cells)
    if len(names) > 1:
        raise ambiguous(typed, [Label(name) for name in names])
    if not names:
        raise UnreadableMoveError(msg("There is no fighter called {name}.", name=quoted(typed)))
    return cells[names[0]]


def _how_many(text: str, usual: int, most: int) -> int:
    if text and not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
        raise UnreadableMoveError(msg("Give a number from 1 to {most}, not {text}.", most=most, text=quoted(text)))
    return int(text or usual)


def _begins_with(events: Sequence[Mapping[str, Any]], said: Sequence[Mapping[str, Any]]) -> bool:
    """Only the keys that both have count, since only the last part of an interrupted walk has the whole way."""
    return len(events) >= len(said) and all(
        event[key] == earlier[key]
        for event, earlier in zip(events, said, strict=False)
        for key in {*event} & {*earlier}
    )
