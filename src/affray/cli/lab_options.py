"""The flags that the lab's commands share, and progress and Ctrl-C during a long run."""

import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from affray.errors import InputError
from affray.formats.words import quoted
from affray.i18n import msg, translate

if TYPE_CHECKING:
    from affray.lab.workers.runner import RunOptions

Fights = Annotated[int | None, Option("-n", "--fights", metavar="N", help=msg("Play this many fights."))]
Precision = Annotated[
    str | None,
    Option("--precision", metavar=msg("POINTS"), help=msg("Play until the chances are this precise, such as 0.2%.")),
]
Jobs = Annotated[int | None, Option("--jobs", "-j", metavar="N", help=msg("Processes to use. Default: every core."))]
Cluster = Annotated[
    str | None, Option("--cluster", metavar=msg("ADDRESS"), help=msg("Run on this Dask scheduler's workers."))
]
Report = Annotated[Path | None, Option("--report", metavar=msg("FILE"), help=msg("Write an HTML page with charts."))]
Csv = Annotated[Path | None, Option("--csv", metavar=msg("FILE"), help=msg("Write the figures as CSV; - prints them."))]
Carry = Annotated[
    int | None, Option("--carry", metavar=msg("FIGHT"), help=msg("Bring the party's wounds from a saved fight."))
]
Measure = Annotated[str, Option(metavar="NAME", help=msg("win, down, death, wipe, rounds, health, or a game's own."))]

QUIET_SECONDS = 1.0
LOG_SECONDS = 5.0


def precision_from(text: str | None, fights: int | None) -> float:
    if text is None:
        return 0.01
    if fights is not None:
        raise InputError(msg("Give -n or --precision, not both."))
    number = _number(text, msg("{text} is not a precision. Write it like 0.5%.", text=quoted(text)))
    if "%" not in text and 0.1 <= number < 1:
        raise InputError(
            msg(
                "A precision of {small:g} is unclear. Write {small:g}% or {large:g}%.", small=number, large=number * 100
            )
        )
    return number / 100 if "%" in text or number >= 1 else number


def chance_from_text(text: str | None) -> float | None:
    """Read a chance. As in a file, 80%, 80 and 0.8 are the same."""
    if text is None:
        return None
    number = _number(text, msg("{text} is not a chance. Write it like 80%.", text=quoted(text)))
    if "%" not in text and number == 1:
        raise InputError(msg("A chance of 1 is unclear. Write 1% or 100%."))
    return number / 100 if "%" in text or number > 1 else number


def _number(text: str, error: str) -> float:
    """Read a number, which may have a decimal comma and a percent sign."""
    try:
        return float(re.sub(r",(?=\d{1,2}\s*%?$)", ".", text.strip()).removesuffix("%"))
    except ValueError:
        raise InputError(error) from None


@contextmanager
def long_run(jobs: int | None, address: str | None) -> Iterator["RunOptions"]:
    """Set up a long run, with progress on standard error. One Ctrl-C ends it with partial results; a second exits."""
    from affray.lab.workers.pool import cluster

    with ExitStack() as stack:
        executor, slots = (None, None) if address is None else stack.enter_context(cluster(address))
        cancel = stack.enter_context(interruptible())
        progress = _bar(stack) if sys.stderr.isatty() else _lines()
        yield {"jobs": slots if jobs is None else jobs, "executor": executor, "progress": progress, "cancel": cancel}


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    cancel = threading.Event()

    def stop(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


def _progress(done: int, planned: int) -> str:
    return translate(msg("{done:,} of {planned:,} fights", done=done, planned=planned))


def _bar(stack: ExitStack) -> Callable[[int, int], None]:
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    from affray.cli.output import console

    columns = (BarColumn(), "{task.description}", TimeRemainingColumn())
    bar = Progress(*columns, console=console(stderr=True), transient=True, auto_refresh=False)
    task, due = bar.add_task(""), time.monotonic() + QUIET_SECONDS

    def show(done: int, planned: int) -> None:
        nonlocal due
        bar.update(task, completed=done, total=planned, description=_progress(done, planned))
        if time.monotonic() > due:
            due = time.monotonic() + 0.1
            if not bar.live.is_started:
                stack.enter_context(bar)
            bar.refresh()

    return show


def _lines() -> Callable[[int, int], None]:
    due = time.monotonic() + LOG_SECONDS

    def show(done: int, planned: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + LOG_SECONDS
            print(_progress(done, planned), file=sys.stderr)

    return show
