"""The commands that play a fight and manage the saved ones."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from affray.cli.options import Data, Json, Rules, Seed, Sets, Tactics, encounter_or_adventure, open_store
from affray.errors import InputError, StoreError
from affray.i18n import Joined, Label, ProperName, msg, msg_in

if TYPE_CHECKING:
    from affray.table.storage.rows import Header
    from affray.table.storage.store import Store

app = typer.Typer()
_PANEL = msg("At the table")
FightNumber = Annotated[int, Argument(metavar=msg("FIGHT"), help=msg("Its number, as `affray fights` lists it."))]


@app.command(rich_help_panel=_PANEL, help=msg("Run a fight or an adventure in the terminal."))
def play(
    file: Annotated[
        str | None,
        Argument(
            metavar=msg("FILE"), help=msg("An encounter file or a bundled name; with --resume, a fight's number.")
        ),
    ] = None,
    auto: Annotated[
        list[str] | None, Option(metavar=msg("SIDE"), help=msg("Let tactics play a side, a fighter or all."))
    ] = None,
    dice: Annotated[
        list[str] | None, Option(metavar=msg("WHO"), help=msg("Real dice: `ask` for all, or pcs, a side or a fighter."))
    ] = None,
    rolls: Annotated[
        str | None, Option(metavar="7,12,4", help=msg("Dice results to use first, in this order."))
    ] = None,
    script: Annotated[Path | None, Option(metavar=msg("FILE"), help=msg("Take the moves from a file."))] = None,
    resume: Annotated[
        bool, Option("--resume", help=msg("Continue a saved fight: the last one, unless you give its number."))
    ] = False,
    carry: Annotated[
        int | None, Option(metavar=msg("FIGHT"), help=msg("Bring the party's wounds from a saved fight."))
    ] = None,
    seed: Seed = None,
    tactic: Tactics = None,
    rule: Rules = None,
    set_: Sets = None,
    as_json: Json = False,
    data: Data = None,
) -> None:
    from affray.cli import play_session

    faces, moves = play_session.read_rolls(rolls), play_session.read_script(script)
    real = [{"ask": "all", "real": "all", "app": ""}.get(who.casefold(), who) for who in dice or []]
    if resume:
        if tactic or rule or set_ or seed is not None or carry is not None:
            raise InputError(msg("A resumed fight keeps its seed, rules and sheets. Change them at the prompt."))
        table = play_session.resumed(open_store(data), file, auto or [], real, faces)
    elif file is None:
        raise InputError(msg("Name an encounter file or a bundled fight (see `affray examples`), or use --resume."))
    else:
        encounter = encounter_or_adventure(file, tactic, rule, set_)
        table = play_session.started(open_store(data), encounter, seed, auto or [], real, faces, carry)
    if not play_session.run(table, moves, resume, as_json, any(who.casefold() == "all" for who in auto or [])):
        raise typer.Exit(2)


@app.command(rich_help_panel=_PANEL, help=msg("List the saved fights."))
def fights(as_json: Json = False, data: Data = None) -> None:
    from datetime import datetime

    from affray.cli.output import console, grid, print_json

    store = open_store(data)
    saved, adventures = store.fights(), store.adventures.all()
    part_of = {fight: adventure for adventure, members in adventures.items() for fight in members}
    if as_json:
        keys = ("id", "title", "game", "round", "over", "updated")
        listed = [{key: getattr(one, key) for key in keys} | {"adventure": part_of.get(one.id)} for one in saved]
        return print_json({"fights": listed})
    rows = grid(msg("Fight"), msg("Title"), msg("Game"), msg_in("column", "State"), msg("Last played"))
    headers = {header.id: header for header in saved}

    def add(header: "Header", title: str, state: str) -> None:
        at = datetime.fromisoformat(header.updated).astimezone()
        when = msg("{year}-{month:02}-{day:02} {time}", year=at.year, month=at.month, day=at.day, time=f"{at:%H:%M}")
        rows.add_row(str(header.id), title, header.game, state, when)

    for id in dict.fromkeys(part_of.get(header.id, header.id) for header in saved):
        first, *later = (headers[fight] for fight in adventures.get(id, [id]))
        if id in adventures:
            latest = replace(first, updated=max(header.updated for header in (first, *later)))
            add(
                latest,
                msg("Adventure: {title}", title=ProperName(first.title) or msg("untitled")),
                _whereabouts(store, id),
            )
        else:
            add(first, ProperName(first.title), _state(first))
        for header in later:
            add(header, Joined(["  ", ProperName(header.title)], ""), _state(header))
    return console().print(rows if saved else msg("There are no saved fights. `affray play` starts one."))


def _state(header: "Header") -> str:
    if header.round:
        return msg("over in round {round}" if header.over else "in round {round}", round=header.round)
    return msg("over before round 1" if header.over else "before round 1")


def _whereabouts(store: "Store", adventure: int) -> str:
    from affray.table.adventures import open_present
    from affray.table.views.adventure import whereabouts

    try:
        return whereabouts(open_present(store, adventure))
    except StoreError:
        return msg("Cannot be read")


@app.command(rich_help_panel=_PANEL, help=msg("Print a saved fight's log as Markdown."))
def export(
    fight: FightNumber,
    players: Annotated[bool, Option("--players", help=msg("Only what the players saw."))] = False,
    data: Data = None,
) -> None:
    from affray.cli.output import worded
    from affray.table.live import Table
    from affray.table.views.markdown import markdown

    sys.stdout.write(worded(markdown(Table.open(open_store(data), fight), () if players else None)))


@app.command(rich_help_panel=_PANEL, help=msg("Delete a saved fight permanently."))
def delete(
    fight: FightNumber, yes: Annotated[bool, Option("--yes", "-y", help=msg("Do not ask."))] = False, data: Data = None
) -> None:

    from affray.cli.output import confirmed, say

    store = open_store(data)
    title = Label(store.header(fight).title) or msg("untitled")
    values = {"fight": fight, "title": title}
    question, done = msg("Delete fight {fight} ({title})?", **values), msg("Deleted fight {fight} ({title}).", **values)
    if store.adventures.fights_with(fight)[:1] == [fight]:
        question = msg("Delete adventure {fight} ({title}) with all its fights?", **values)
        done = msg("Deleted adventure {fight} ({title}).", **values)
    if yes or not sys.stdin.isatty() or confirmed(question):
        store.delete(fight)
        say(done)


@app.command(rich_help_panel=_PANEL, help=msg("Copy everything that is saved into one file."))
def backup(
    file: Annotated[Path, Argument(metavar=msg("FILE"), help=msg("A new file to write."))], data: Data = None
) -> None:
    from affray.cli.output import say

    open_store(data).database.back_up(file)
    say(msg("Saved a backup in {path}.", path=file))


@app.command(
    rich_help_panel=_PANEL,
    help=msg("Replace everything that is saved with a backup. The replaced data is kept in a file."),
)
def restore(file: Annotated[Path, Argument(metavar=msg("FILE"), help=msg("A backup."))], data: Data = None) -> None:
    from affray.cli.output import say
    from affray.table.storage import backups, database

    kept = backups.restore(file, database.data_folder(data))
    say(
        Joined(
            [msg("Restored {path}.", path=file), msg("What was there before is in {path}.", path=kept) if kept else ""]
        )
    )
    say(msg("Players may need to join again. In the browser, each fight's Players button shows its code."))
