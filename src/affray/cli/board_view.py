"""Prints the board at any terminal width: a line for each fighter, with whatever does not fit beneath it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from affray.cli.output import TEAM_STYLES, print_hanging, worded
from affray.game_api.map_view import team_colour
from affray.i18n import Joined, Label, ProperName, msg
from affray.table.views.board import Board, Card, Gauge

_BAR = 8
_GAP = 2
_NARROW = 12  # a column that is wider is kept only if it leaves `_STATE` free
_STATE = 30


def print_board(out: Console, board: Board, before: Board | None = None) -> None:
    """Print the board. If `before` has the same round and order, list only the acting and changed fighters."""
    heading = msg("Round {round}", round=board.round) if board.round else msg("Before round 1")
    banner = [f"{_term(fact.label)}: {_term(fact.text)}" for fact in board.banner if fact.text]
    out.print()
    out.print(Joined([heading, *banner], "   "), style="bold")
    if not board.fighters:
        return
    names = _short_names([_term(card.name) for card in board.fighters], out)
    gauges = [_gauge(card.pools[0], out) for card in board.fighters]
    lead = [max(map(cell_len, names)) + 2, max(map(len, gauges))]
    columns = _columns(board, out.width - sum(lead) - _GAP)
    widths = [*lead, *columns.values()]
    out.print(_row(map(Text, ["", _term(board.fighters[0].pools[0].name), *columns]), widths), style="dim underline")
    printed = _cards_to_print(board, before)
    for card, name, gauge in zip(board.fighters, names, gauges, strict=True):
        if card in printed:
            facts = {label: text for label, text in _facts(card) if text}
            row = _row([_name(card, name), gauge, *(Text(facts.pop(label, "")) for label in columns)], widths)
            _print_row(out, row, _state(card, facts), "" if card.status == "standing" else "dim")


def _term(text: str) -> str:
    return worded(Label(text))


def _facts(card: Card) -> list[tuple[str, str]]:
    return [(_term(fact.label), _term(fact.text)) for fact in card.facts]


def _cards_to_print(board: Board, before: Board | None) -> list[Card]:
    if before is None or before.round != board.round or _order(before) != _order(board):
        return board.fighters
    return [
        card
        for card, was in zip(board.fighters, before.fighters, strict=True)
        if card.acting or card != replace(was, acting=False)
    ]


def _order(board: Board) -> list[str]:
    return [card.name for card in board.fighters]


def _short_names(names: list[str], out: Console) -> list[str]:
    """Truncate long names, unless that would make two of them equal."""
    most, cut = max(out.width // 4, 12), "." if out.options.ascii_only else "…"
    short = [name if cell_len(name) <= most else set_cell_size(name, most - 1).rstrip(" ,") + cut for name in names]
    return short if len(set(short)) == len(short) else names


def _columns(board: Board, room: int) -> dict[str, int]:
    """The width of each fact that gets a column. The widest are dropped until the rest fit, and shown as text."""
    widths = {label: 0 for card in board.fighters for label, _ in _facts(card)}
    for card in board.fighters:
        for label, text in _facts(card):
            if text:
                widths[label] = max(widths[label], cell_len(text), cell_len(label))
    widths = {label: wanted for label, wanted in widths.items() if wanted}
    while widths:
        widest = max(reversed(widths), key=widths.__getitem__)
        if sum(widths.values()) + _GAP * len(widths) <= room - (_STATE if widths[widest] > _NARROW else 0):
            break
        del widths[widest]
    return widths


def _row(cells: Iterable[Text], widths: list[int]) -> Text:
    padded = (cell + " " * (width - cell.cell_len) for cell, width in zip(cells, widths, strict=True))
    return Text(" " * _GAP).join(padded)


def _print_row(out: Console, row: Text, state: str, style: str) -> None:
    beside = row.cell_len + _GAP + cell_len(state) <= out.width
    row.append(" " * _GAP + state if beside else "")
    row.rstrip()
    out.print(row, style=style)
    if state and not beside:
        print_hanging(out, state, 6, 6, style)


def _name(card: Card, name: str) -> Text:
    style = TEAM_STYLES[team_colour(card.team)] + (" bold" if card.acting else "")
    return Text.assemble((f"{'>' if card.acting else ' '} {name}", style))


def _gauge(pool: Gauge, out: Console) -> Text:
    share = min(max(pool.value / max(pool.most, 1), 0), 1)
    filled = max(round(share * _BAR), int(share > 0))
    full, empty = "#-" if out.options.ascii_only else "█░"
    colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
    return Text.assemble((full * filled, colour), (empty * (_BAR - filled), "dim"), f" {pool.value}/{pool.most}")


def _state(card: Card, facts: Mapping[str, str]) -> str:
    parts = [] if card.status == "standing" else [card.status]
    parts += [f"{label}: {text}" for label, text in facts.items()] + card.effects
    parts += [f"{_term(pool.name)} {pool.value}/{pool.most}" for pool in card.lesser_pools()]
    parts += [card.powers_in_brief()] if card.powers else []
    if card.gm and card.gm.shown == "nothing":
        parts.append(msg("hidden from players"))
    elif card.gm and card.gm.alias:
        parts.append(msg("seen as {alias}", alias=ProperName(card.gm.alias)))
    return "; ".join(map(_term, parts))
