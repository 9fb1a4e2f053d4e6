"""A whole fight or adventure as Markdown."""

import re
from collections.abc import Iterable

from affray.i18n import Joined, Label, msg, translate
from affray.table.adventures import open_present
from affray.table.live import Seat, Table
from affray.table.views.adventure import adventure_recap, outcome, tables_so_far
from affray.table.views.board import board
from affray.table.views.recap import Recap, recap
from affray.table.views.transcript import log


def markdown(table: Table, seat: Seat = None) -> str:
    """The fight as a document in the reader's language. An adventure's number gives the whole adventure."""
    lines = _adventure_lines(table, seat) if table.runner.party_alone else _fight_lines(table, seat, "#")
    return "\n".join(lines).rstrip() + "\n"


def _adventure_lines(first: Table, seat: Seat) -> list[str]:
    last = open_present(first.timeline.store, first.header.id)
    lines = [f"# {_escaped(board(first, seat).title or Label(first.encounter.game.title))}", ""]
    lines += [_escaped(ended), ""] if (ended := outcome(last)) else []
    lines += [*recap_lines(adventure_recap(last, seat)), *_log_lines(first, seat, "##")]
    for number, table in enumerate(tables_so_far(last)[1:], 1):
        title = "" if seat is None else msg("Fight {number}", number=number)
        lines += [*([""] if lines[-1] else []), *_fight_lines(table, seat, "##", title)]
    return lines


def _fight_lines(table: Table, seat: Seat, level: str, title: str = "") -> list[str]:
    shown = board(table, seat)
    if shown.over:
        ended = msg("It ended in round {round}." if shown.round else "It ended before round 1.", round=shown.round)
        state: str = Joined([shown.outcome, ended])
    else:
        state = msg("In round {round}." if shown.round else "Before round 1.", round=shown.round)
    lines = [f"{level} {_escaped(title or shown.title or Label(table.encounter.game.title))}", "", _escaped(state), ""]
    return lines + recap_lines(recap(table, seat)) + _log_lines(table, seat, f"{level}#")


def _log_lines(table: Table, seat: Seat, level: str) -> list[str]:
    lines: list[str] = []
    for passage in log(table, seat):
        opening = True
        for one in passage.sentences:
            if one.heading:
                lines += [*([""] if lines and lines[-1] else []), f"{level} {translate(one.text)}", ""]
            else:
                lines.append(f"{'- ' if opening or one.apart else '  - '}{_escaped(one.text)}")
            opening = one.heading
    return lines


def recap_lines(told: Recap) -> list[str]:
    """A recap as lines of Markdown, of which the last is empty."""
    heads = [msg("Fighter"), msg("State"), msg("Health"), msg("Damage dealt"), msg("Damage taken")]
    lines = [_table_row(heads), "|---" * len(heads) + "|"]
    for one in told.fighters:
        numbers = ["" if number is None else str(number) for number in (one.dealt, one.taken)]
        lines.append(_table_row([_escaped(one.name), one.status, one.health, *numbers]))
    if told.closest_call:
        lines += ["", _escaped(Joined([msg("Closest call"), told.closest_call.text], ": "))]
    if told.luck:
        lines += ["", _table_row([msg("Fighter"), msg("Luck of the dice"), ""]), "|---|---|---|"]
        lines += [_table_row([_escaped(one.name), one.verdict, one.text]) for one in told.luck]
    return [*lines, ""]


def _table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(translate, cells))} |"


def _escaped(text: str) -> str:
    """Escape Markdown, so that names and notes are shown as typed."""
    return re.sub(r"[\\`*_\[\]<>|#&~]|^[-+]|(?<=^\d)[.)]", r"\\\g<0>", " ".join(translate(text).split()))
