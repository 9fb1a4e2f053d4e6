"""The `affray` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated, Any

import typer

from affray.cli import file_commands, import_commands, lab_commands, serve_command, table_commands
from affray.cli.language import FLAG, translate_help, without_language
from affray.errors import AffrayError, InputError
from affray.formats.words import printable
from affray.i18n import ENGLISH, current_language, languages, msg, system_language, translate

_HELP_FLAGS = ["-h", "--help"]

app = typer.Typer(
    help=msg("Run and simulate tabletop RPG combat."),
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": _HELP_FLAGS},
)
for commands in (serve_command, table_commands, lab_commands, file_commands, import_commands):
    app.add_typer(commands.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"affray {version('affray')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help=msg("Print the version."))
    ] = False,
    # `main` reads this flag itself, so that it works on every command. It is declared here for the help.
    language: Annotated[
        str | None,
        typer.Option(
            FLAG,
            metavar="|".join(languages()),
            help=msg("The language, for any command. Default: AFFRAY_LANG, or the system's."),
        ),
    ] = None,
) -> None:
    pass


def _exit_cleanly_on_signals() -> None:
    """Exit normally on SIGTERM and SIGHUP, so that the store is closed."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    # Under nohup the hangup is ignored, and stays so. Otherwise it is passed on as the signal that uvicorn knows.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda number, frame: signal.raise_signal(signal.SIGTERM))


def _collect_garbage_less() -> None:
    """Nearly all that a short command imports lives to its end, so searching it only delays the start and the exit."""
    gc.set_threshold(100_000, 3, 3)
    atexit.register(gc.freeze)


def _run(typed: list[str]) -> None:
    arguments, language = without_language(typed)
    if language:
        current_language.set(language)
    if not arguments or arguments[0].partition("=")[0] in serve_command.FLAGS:
        arguments.insert(0, "serve")
    if arguments[0] in ("serve", "play"):
        _exit_cleanly_on_signals()
    else:
        _collect_garbage_less()
    command = typer.main.get_command(app)
    if current_language.get() != ENGLISH:
        translate_help(command)
    if {*_HELP_FLAGS} & {*arguments}:
        _hide_the_type_of_flags(command)
    command(arguments, prog_name="affray")


def _hide_the_type_of_flags(group: Any) -> None:
    """Typer's help would show `<bool>` beside each flag, although it takes no value."""
    for command in (group, *group.commands.values()):
        for parameter in command.get_params(typer.Context(command, help_option_names=_HELP_FLAGS)):
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A name in another script must not crash a terminal that cannot show it. Files and pipes hold UTF-8.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    current_language.set(system_language())
    try:
        _run(sys.argv[1:])
    except AffrayError as error:
        print(printable(translate(str(error))), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
