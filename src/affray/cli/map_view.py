"""Prints a map, and what can be seen and reached from one of its cells."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.text import Text

from affray.cli.output import TEAM_STYLES, print_hanging, worded
from affray.engine.map.search import NO_WAY
from affray.i18n import Label, msg
from affray.table.views.map_drawing import Drawing, Ink, Window
from affray.table.views.survey import Survey

_BOARD_LINES = 24
_STYLES = {
    "label": "dim",
    "open": "dim",
    "fallen": "dim",
    "difficult": "blue",
    "cover": "green",
    "pit": "magenta",
    "door": "bold yellow",
    "special": "bright_magenta",
    **{f"team-{colour}": f"bold {style}" for colour, style in enumerate(TEAM_STYLES)},
    "acting": "reverse",
    "none": "green",
    "half": "yellow",
    "total": "dim",
    "often": "bold red",
    "seldom": "yellow",
}
_COVER_SIGNS = {"none": " ", "half": "%", "total": "?"}


def print_map(out: Console, drawing: Drawing) -> None:
    """The whole map and its key."""
    _print_strips(out, drawing, {})
    _print_key(out, drawing.fighter_key())
    _print_key(out, drawing.ground_key())
    _print_caption(out, drawing, Window(range(drawing.layout.columns), range(drawing.layout.rows)))


def print_map_on_board(out: Console, drawing: Drawing, with_key: bool) -> None:
    window = drawing.around_fighters(out.width, _BOARD_LINES)
    print_window(out, drawing, window, {})
    _print_key(out, drawing.fighter_key())
    if with_key:
        _print_key(out, drawing.ground_key())
        _print_caption(out, drawing, window)
    if with_key and drawing.cropped(window):
        print_hanging(out, msg("`map` shows all of it."), 0, 0, "dim")


def print_survey(out: Console, drawing: Drawing, survey: Survey) -> None:
    """The map with the figures of every cell, or with those of the cheapest way to one."""
    cells, name = survey.cells(), drawing.layout.name
    if survey.end is not None and survey.search.cost(survey.end) != NO_WAY:
        cells = survey.search.path(survey.end)
    over = {cell: _figure_ink(survey.figures(cell)) for cell in cells} | {survey.start: Ink(" @ ", "door")}
    _print_strips(out, drawing, over)
    key = [(Ink("@", "door"), name(survey.start)), (Ink("4", "none"), msg("cost to walk there"))]
    key += [(Ink("-"), msg("no way")), (Ink("%", "half"), msg("half cover")), (Ink("?", "total"), msg("out of sight"))]
    _print_key(out, key)
    if survey.end is not None:
        print_hanging(out, survey.told(survey.end), 0, 2, "bold")


def _figure_ink(figures: Mapping[str, Any]) -> Ink:
    cost = figures["cost"]
    shown = "-" if cost is None else str(cost) if cost < 100 else ">>"
    return Ink(f"{shown:>2}{_COVER_SIGNS[figures['cover']]}", figures["cover"])


def _print_strips(out: Console, drawing: Drawing, over: Mapping[int, Ink]) -> None:
    for place, window in enumerate(drawing.strips(out.width)):
        if place:
            out.print()
        print_window(out, drawing, window, over)


def print_window(out: Console, drawing: Drawing, window: Window, over: Mapping[int, Ink]) -> None:
    for line in drawing.lines(window, over):
        out.print(Text.assemble(*map(_styled, line)), soft_wrap=True)


def _styled(ink: Ink) -> tuple[str, str]:
    return ink.text, " ".join(_STYLES[kind] for kind in ink.kind.split() if kind in _STYLES)


def _print_key(out: Console, key: Iterable[tuple[Ink, str]]) -> None:
    """Entries side by side, with none broken over two lines."""
    lines: list[Text] = []
    for ink, meaning in key:
        entry = Text.assemble(_styled(ink), " ", worded(Label(meaning)))
        if lines and lines[-1].cell_len + 3 + entry.cell_len <= out.width:
            lines[-1] += Text("   ") + entry
        else:
            lines.append(entry)
    for line in lines:
        out.print(line)


def _print_caption(out: Console, drawing: Drawing, window: Window) -> None:
    if caption := drawing.caption(window):
        print_hanging(out, caption, 0, 0, "dim")
