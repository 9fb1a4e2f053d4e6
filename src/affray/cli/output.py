"""Results go to standard output, and all else to standard error.

These helpers translate every message, and users' text is never read as markup.
"""

import json
import sys
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from affray.formats.words import printable
from affray.i18n import Joined, msg, msg_in, translate
from affray.i18n.values import translate_all

# A pipe has no width, and a wrapped line is hard to search.
_PIPE_WIDTH = 200

TEAM_STYLES = ("cyan", "red", "yellow", "magenta")  # by `team_colour`


def worded(text: str) -> str:
    """Text in the reader's language, safe to print. Needed only to measure or style it before it is printed."""
    return printable(translate(text))


class TranslatingConsole(Console):
    """Words each string that it prints, also in a table's cells."""

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(worded(text), **options)


def console(stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPE_WIDTH
    return TranslatingConsole(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def bracketed(text: str) -> str:
    return Joined(["(", text, ")"], "") if text else ""


def grid(*headers: str) -> Table:
    return Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")


def print_hanging(out: Console, text: str, first: int, later: int, style: str = "") -> None:
    """Print text wrapped to the terminal, indenting the first line by `first` and the others by `later`."""
    text = worded(text)
    lines = Text(text).wrap(out, max(out.width - later, 10)) if out.is_terminal else [Text(text)]
    for number, line in enumerate(lines):
        out.print(" " * (later if number else first) + line.plain.rstrip(), style=style, soft_wrap=True)


def say(message: str) -> None:
    print(worded(message), flush=True)


def warn(message: str) -> None:
    print(worded(message), file=sys.stderr)


def confirmed(question: str) -> bool:
    answer = input(worded(msg("{question} [y/N] ", question=question))).strip().casefold()
    return bool(answer) and any(word.startswith(answer) for word in ("yes", translate(msg_in("move", "yes"))))


def print_json(data: object) -> None:
    print(json.dumps(translate_all(data), indent=1))
