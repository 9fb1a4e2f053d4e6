"""Prints an adventure's stages and what comes next."""

from typing import TYPE_CHECKING

from rich.console import Console

from affray.cli.output import bracketed, grid
from affray.i18n import Joined, msg, msg_in
from affray.lab.results import roughly
from affray.table.views.adventure import AdventureView

if TYPE_CHECKING:
    from affray.table.views.prospects import Prospects


def print_stages(out: Console, shown: AdventureView, prospects: "Prospects | None" = None) -> None:
    heads = [msg("Gets there"), msg("Wins it")] if prospects else []
    rows = grid(msg("Stage"), "", msg_in("column", "State"), *heads)
    for stage in shown.stages:
        odds = prospects.stages.get(stage.number, ()) if prospects and stage.state in ("now", "to come") else ()
        chances = [roughly(chance.p) for chance in odds if chance is not None]
        if chances and (stage.state == "now" or (shown.next and shown.next.number == stage.number)):
            chances[0] = "" if stage.state == "now" else msg("next")
        rows.add_row(str(stage.number), Joined([stage.title, _chance(stage.chance)]), stage.state, *chances)
    out.print()
    out.print(rows)
    if prospects:
        out.print(msg("{chance} to come through", chance=roughly(prospects.win.p)), style="bold")


def print_next(out: Console, shown: AdventureView, hints: bool) -> None:
    if shown.ended:
        out.print(shown.outcome, style="bold")
    elif shown.next is not None:
        out.print(Joined([msg("Next: {title}", title=shown.next.title), _chance(shown.next.chance)]), style="bold")
    if not hints:
        return
    if shown.left_out:
        out.print(
            msg("`proceed {number}` plays the stage that was left out.", number=shown.left_out.number), style="dim"
        )
    if not shown.ended:
        out.print(
            msg("Enter plays it. `skip`, `insert` and `replace` change the plan, and `stages` shows it."), style="dim"
        )
    elif shown.next is not None:
        out.print(msg("`proceed` goes on anyway, `undo` takes the last move back, `quit` leaves."), style="dim")


def _chance(share: int) -> str:
    return bracketed(msg("{chance:.0%} chance", chance=share / 100)) if share < 100 else ""
