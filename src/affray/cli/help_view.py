"""Prints the help at the prompt: what can be typed now, and how each word is used."""

from collections.abc import Iterable

from rich.console import Console

from affray.cli.output import grid, worded
from affray.cli.view_commands import VIEW_COMMANDS
from affray.game_api.syntax.spellings import move_word, option_in, word_meant
from affray.game_api.syntax.verb_words import find_verb
from affray.i18n import DiceText, Joined, current_language, msg
from affray.table.adventures import PROCEED, TAKE_BACK
from affray.table.commands import COMMANDS, FORCE, Command
from affray.table.live import Table
from affray.table.views.offers import offers

_MOST_OFFERS = 24
_TAKE_BACK_HELP = msg("Take back a fight of an adventure that was started by mistake.")


def print_help(out: Console, table: Table, topic: str) -> None:
    verbs = table.runner.verbs
    commands = {**COMMANDS, "force": FORCE, **VIEW_COMMANDS}
    commands |= {TAKE_BACK: Command(TAKE_BACK, _TAKE_BACK_HELP)} if table.runner.playthrough else {}
    groups = {
        msg("Moves"): {verb.word: Command(verb.usage(), verb.help) for verb in verbs if not verb.gm},
        msg("GM actions"): {verb.word: Command(verb.usage(), verb.help) for verb in verbs if verb.gm},
        msg("Commands"): commands,
    }
    if not topic:
        _print_offers(out, table)
        for title, group in groups.items():
            out.print(Joined([title, Joined(map(move_word, group), ", ")], ": "))
        words = msg("`help WORD` explains one word, and `help all` every word.")
        out.print(Joined([words, msg("`NAME: MOVE` makes a move for another fighter.")]), style="dim")
    elif (word := word_meant(topic, [*commands, "all"])) == "all":
        for title, group in groups.items():
            _print_usage(out, title, group.values())
    elif word:
        out.print(Joined([commands[word].usage, commands[word].help], "\n  "))
    else:
        verb = find_verb(topic, verbs)
        out.print(Joined([verb.usage(), verb.help], "\n  "))


def _print_offers(out: Console, table: Table) -> None:
    question = table.head.question
    lines: list[str] = [
        Joined([offer.line, msg("(Enter)") if offer.suggested else ""], "   ") for offer in offers(table)
    ]
    if question is not None and question.options:
        lines = [*(option_in(one, current_language.get()) for one in question.options), move_word("cancel")]
    elif question is not None:
        roll = Joined([move_word("roll"), msg("(the app rolls)")], "   ")
        lines = [msg("the result of the {dice}", dice=DiceText(question.die)), roll, move_word("cancel")]
    if len(lines) > _MOST_OFFERS:
        lines[_MOST_OFFERS:] = [msg("and {count} more", count=len(lines) - _MOST_OFFERS)]
    out.print(msg("You can type:"), style="bold")
    onward = [PROCEED, "skip", "stages"] if table.runner.playthrough else ["reopen"]
    for line in lines or map(move_word, [*onward, "undo", "quit"]):
        out.print(f"  {worded(line)}")


def _print_usage(out: Console, title: str, commands: Iterable[Command]) -> None:
    rows = grid(title, "")
    rows.columns[0].max_width = 50
    for command in commands:
        rows.add_row(command.usage, command.help)
    out.print(rows)
    out.print()
