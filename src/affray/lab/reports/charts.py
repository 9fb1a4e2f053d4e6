"""The charts of each kind of lab result. This module is slow to import, so import it only when needed."""

import math
import re
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from affray.game_api.protocol import find_game
from affray.i18n import Joined, Label, msg, msg_in, number, translate
from affray.lab.balance import Balance
from affray.lab.comparison import AS_IT_STANDS, Across, Comparison
from affray.lab.reports.adventure_page import arrivals, changing_resources, health_heading, run_outcomes, stages_ahead
from affray.lab.reports.comparison_pages import measure_of
from affray.lab.reports.heat_maps import heat_pictures
from affray.lab.reports.pages import heat_colour
from affray.lab.reports.simulation_page import length_bins, outcomes
from affray.lab.reports.svg import COLOURS, INK, Chart, chart
from affray.lab.reports.variant_pages import BEFORE, full_scale, heat_label
from affray.lab.results import Chance, percent
from affray.lab.simulation import Simulation
from affray.lab.stage_results import AdventureSimulation
from affray.lab.sweep import Sweep
from affray.lab.variants import HEADINGS, Difference, Measure, measures_of

LONGEST_LABEL = 36
MOST_TICKS = 15
MOST_LABELLED = 16
MOST_COMPARED = 4  # with more variants, each gets a row and no chart or table of its own
_PARTY_CHANCES = ("win", "down", "death", "wipe")
BLUE, ORANGE, _, PURPLE, GOLD, GREY = COLOURS
RED = "#c8453c"


def charts_of(result: Simulation | Comparison | Across | Sweep | Balance) -> list[Chart]:
    """The text inside each chart is drawn in the reader's language."""
    if isinstance(result, AdventureSimulation):
        return _adventure(result)
    if isinstance(result, Simulation):
        return _simulation(result)
    if isinstance(result, Balance):
        offers = [(BEFORE, result.before)] + [
            (Joined([f"{place}:", Joined(offer.changes, ", ") or AS_IT_STANDS]), offer.party)
            for place, offer in enumerate(result.offers, 1)
        ]
        aims = ({} if result.goal.win is None else {"win": result.goal.win}) | result.goal.at_most
        rows = {name: [(label, getattr(party, name)) for label, party in offers] for name in aims}
        return [
            chart(
                msg("{measure}, with the goal as a dashed line", measure=HEADINGS[name]),
                partial(_chances, rows[name], goal=aim),
                _height(len(offers)),
            )
            for name, aim in aims.items()
        ]
    if isinstance(result, Comparison) and len(result.variants) == 2 and result.measure in _PARTY_CHANCES:
        return _chances_moved(result)
    measure = measure_of(result)
    caption = measure.caption
    if isinstance(result, Comparison | Across):
        title = msg("{measure}: the difference that each change makes, with its 95% interval", measure=caption)
        gaps = _labelled_differences(result)
        main = chart(title, partial(_differences, gaps, measure), _height(len(gaps) + 1))
        return [main, *_chances_moved(result)] if isinstance(result, Comparison) else [main]
    if len(result.axes) == 1:
        return [chart(msg("{measure}, with its 95% interval", measure=caption), partial(_curve, result), 3.2)]
    return [chart(caption, partial(_heat_map, result), min(_height(len(next(iter(result.axes.values())))) + 0.6, 8))]


def _chances_moved(result: Comparison) -> list[Chart]:
    """For each of a few changes, what it does to the party's chances. The main measure alone may show nothing."""
    if len(result.variants) > MOST_COMPARED:
        return []
    measures = [measures_of(find_game(result.game))[name] for name in _PARTY_CHANCES]
    return [
        chart(
            msg("{variant}: the difference in each chance, with its 95% interval", variant=Label(variant.name)),
            partial(_differences, [(one.caption, variant.differences[one.name]) for one in measures], measures[0]),
            _height(len(measures) + 1),
        )
        for variant in result.variants[1:]
    ]


def _simulation(result: Simulation) -> list[Chart]:
    charts = [
        chart(msg("Outcomes"), partial(_chances, outcomes(result)), _height(len(outcomes(result)))),
        chart(msg("Length of the fight"), partial(_lengths, result), 2.4),
        chart(
            msg("Health by round: the median, the middle half and the middle 80% of fights"), partial(_health, result)
        ),
        chart(msg("How each fighter ends the fight"), partial(_fighters, result), _height(len(result.fighters) + 1)),
    ]
    if any(tally.mean for tally in result.tallies.values()):
        charts.append(chart(msg("The chance that each event has happened, by round"), partial(_events, result), 3.2))
    return charts + [Chart(*picture) for picture in heat_pictures(result)]


def _adventure(result: AdventureSimulation) -> list[Chart]:
    changing, outcomes = changing_resources(result), run_outcomes(result)
    spent = [name for name in changing if not result.resources[name].builds_up]
    reached = [(name, stage.reached) for name, stage in stages_ahead(result) if stage.reached]
    charts = [chart(msg("Health and resources on arriving at each stage"), partial(_by_stage, result, spent, True), 4)]
    if built_up := [name for name in changing if name not in spent]:
        charts.append(chart(msg("What has built up by each stage"), partial(_by_stage, result, built_up, False), 3.6))
    return [
        *charts,
        chart(msg("The parties that get to each stage"), partial(_chances, reached), _height(len(reached))),
        chart(msg("Outcomes"), partial(_chances, outcomes), _height(len(outcomes))),
    ]


def _by_stage(result: AdventureSimulation, names: list[str], as_shares: bool, axes: Axes) -> None:
    states, lines, labels = arrivals(result), [], list[str]()
    if as_shares:
        lines += axes.plot([state.health for _, state in states], color=RED, linewidth=3, marker="o", zorder=3)
        labels.append(health_heading(result))
        axes.set_ylim(-0.02, 1.04)
        _percent_up(axes)
    else:
        axes.yaxis.set_major_formatter(_tick_format())
        axes.grid(True, axis="y")
    for place, (name, colour) in enumerate(zip(names, cycle(COLOURS))):
        scale = result.resources[name].most if as_shares else 1
        values = [state.resources.get(name, math.nan) / scale for _, state in states]
        style = ("-", "--", ":")[place // len(COLOURS) % 3]
        lines += axes.plot(values, color=colour, linewidth=1.6, linestyle=style, marker="o", markersize=3)
        labels.append(name)
    axes.set_xticks(*_ticks([name for name, _ in states]), rotation=25, ha="right", rotation_mode="anchor")
    _legend(axes, lines, labels)


def _height(rows: int) -> float:
    return 0.5 + 0.3 * rows


def _label(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in translate(Label(text)))
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def _rows(axes: Axes, labels: Sequence[str]) -> range:
    axes.set_yticks(range(len(labels)), list(map(_label, labels)))
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x")
    return range(len(labels))


def _tick_format(unit: str = "") -> FuncFormatter:
    """Writes an axis's numbers with the reader's decimal mark. With the unit `%`, they are shares."""

    def tick(value: float, _: int) -> str:
        places = len(f"{value * (100 if unit else 1):.6f}".rstrip("0").partition(".")[2])
        return translate(number(float(value), f"z.{places}{unit or 'f'}"))

    return FuncFormatter(tick)


def _percent_across(axes: Axes, most: float = 1) -> None:
    axes.set_xlim(0, most)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(_tick_format("%"))


def _percent_up(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(_tick_format("%"))
    axes.grid(True, axis="y")


def _legend(axes: Axes, handles: Sequence[Any], labels: Sequence[str]) -> None:
    axes.figure.legend(handles, list(map(_label, labels)), loc="outside upper center", ncols=min(len(labels), 4))


def _chances(chances: Sequence[tuple[str, Chance]], axes: Axes, goal: float | None = None) -> None:
    for row, (_, chance) in zip(_rows(axes, [label for label, _ in chances]), chances, strict=True):
        axes.barh(row, chance.p, 0.62, color=BLUE)
        axes.plot([chance.low, chance.high], [row, row], color=INK, linewidth=1, solid_capstyle="butt")
        axes.text(chance.high + 0.012, row, translate(str(chance)), va="center")
    if goal is not None:
        axes.axvline(goal, color=ORANGE, linestyle="--")
    _percent_across(axes, 1.14)


def _lengths(result: Simulation, axes: Axes) -> None:
    bins = length_bins(result)
    axes.bar([label for label, _ in bins], [fights / result.fights for _, fights in bins], 0.85, color=BLUE)
    axes.tick_params(axis="x", labelsize=8 if len(bins) > 10 else None)
    axes.set_xlabel(
        translate(msg("Rounds (mean {mean}, median {median})", mean=str(result.rounds), median=result.rounds.median))
    )
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    _percent_up(axes)


def _health(result: Simulation, axes: Axes) -> None:
    lines = []
    for bands, colour in zip(result._health.values(), cycle(COLOURS)):
        low, lower, median, upper, high = ([band[place] / 100 for band in bands.values()] for place in range(5))
        axes.fill_between(list(bands), low, high, color=colour, alpha=0.14, linewidth=0)
        axes.fill_between(list(bands), lower, upper, color=colour, alpha=0.22, linewidth=0)
        lines += axes.plot(list(bands), median, color=colour, linewidth=2)
    axes.set(xlabel=translate(msg("After round")), ylim=(-0.02, 1.02), xmargin=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _percent_up(axes)
    _legend(axes, lines, list(result._health))


def _fighters(result: Simulation, axes: Axes) -> None:
    fates = list(result.fighters.values())
    shares = {
        (msg("Dead"), RED): [fate.dead.p for fate in fates],
        (msg_in("column", "Down"), ORANGE): [fate.down.p - fate.dead.p for fate in fates],
        (msg("Fled"), GOLD): [fate.fled.p for fate in fates],
        (msg("Surrendered"), PURPLE): [fate.surrendered.p for fate in fates],
        (msg("Still standing"), BLUE): [
            fate.present.p - fate.down.p - fate.fled.p - fate.surrendered.p for fate in fates
        ],
        (msg("Did not take part"), GREY): [1 - fate.present.p for fate in fates],
    }
    rows, left, bars = _rows(axes, list(result.fighters)), [0.0] * len(fates), {}
    for (name, colour), widths in shares.items():
        if any(widths):
            bars[name] = axes.barh(rows, widths, 0.7, left=left, color=colour)
            labels = [translate(percent(width, 0)) if 0.08 < width < 0.99 else "" for width in widths]
            axes.bar_label(bars[name], labels, label_type="center", color="#ffffff", fontsize=8.5)
            left = [start + width for start, width in zip(left, widths, strict=True)]
    _percent_across(axes)
    _legend(axes, list(bars.values()), list(bars))


def _events(result: Simulation, axes: Axes) -> None:
    seen = {name: tally.by_round for name, tally in result.tallies.items() if tally.mean}
    last = min(max(map(len, seen.values())), 3 * result.rounds.median + 2)
    lines = []
    for place, (chances, colour) in enumerate(zip(seen.values(), cycle(COLOURS))):
        padded = (chances + chances[-1:] * last)[:last]
        lines += axes.plot(padded, color=colour, linewidth=2, linestyle="-" if place < len(COLOURS) else "--")
    axes.set(xlabel=translate(msg("After round")), ylim=(0, None), xmargin=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _percent_up(axes)
    _legend(axes, lines, list(seen))


def _labelled_differences(result: Comparison | Across) -> list[tuple[str, Difference]]:
    if isinstance(result, Comparison):
        return [(variant.name, variant.differences[result.measure]) for variant in result.variants[1:]]
    return [
        (Joined([name, change], ": ") if len(comparison.variants) > 2 else name, gap)
        for name, comparison in result.encounters.items()
        for change, gap in _labelled_differences(comparison)
    ]


def _differences(gaps: Sequence[tuple[str, Difference]], measure: Measure, axes: Axes) -> None:
    scale = 100 if measure.is_chance else 1
    for row, (_, gap) in zip(_rows(axes, [label for label, _ in gaps]), gaps, strict=True):
        colour = GREY if not gap.real else BLUE if gap.mean > 0 else ORANGE
        axes.plot([gap.low * scale, gap.high * scale], [row, row], color=colour, linewidth=2.5)
        axes.plot(gap.mean * scale, row, "o", color=colour)
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_xlabel(translate(msg("Percentage points")) if measure.is_chance else "")
    axes.xaxis.set_major_formatter(_tick_format())


def _ticks(values: Sequence[str]) -> tuple[range, list[str]]:
    step = (len(values) - 1) // MOST_TICKS + 1
    return range(0, len(values), step), list(map(_label, values[::step]))


def places_along(values: Sequence[str]) -> list[int]:
    """The numbers that a range's values stand for. Empty for choices or numbers out of order, which no line joins."""
    if len(values) < 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,9}%?", value) for value in values):
        return []
    places = [int(value.removesuffix("%")) for value in values]
    return places if places in (sorted(places), sorted(places, reverse=True)) else []


def _curve(result: Sweep, axes: Axes) -> None:
    [(name, values)] = result.axes.items()
    figures, places = [point.figures[result.measure] for point in result.points], places_along(values)
    means, lows, highs = ([getattr(figure, part) for figure in figures] for part in ("value", "low", "high"))
    if places:
        axes.fill_between(places, lows, highs, color=BLUE, alpha=0.25, linewidth=0)
        axes.plot(places, means, color=BLUE, marker="o" if len(values) < 40 else "", markersize=4)
    else:
        places = list(range(len(values)))
        axes.vlines(places, lows, highs, color=BLUE, linewidth=2.5)
        axes.plot(places, means, "o", color=BLUE)
        axes.set_xlim(-0.5, len(values) - 0.5)
    ticked, labels = _ticks(values)
    axes.set_xticks([places[tick] for tick in ticked], labels)
    axes.set_xlabel(_label(name))
    axes.grid(True, axis="y")
    axes.yaxis.set_major_formatter(_tick_format())
    if measure_of(result).is_chance:
        axes.set_ylim(0, 1.02 if max(figure.value for figure in figures) > 0.5 else None)
        _percent_up(axes)


def _heat_map(result: Sweep, axes: Axes) -> None:
    (down, rows), (across, columns) = result.axes.items()
    scale, figures = full_scale(result), [point.figures[result.measure] for point in result.points]
    places = [divmod(place, len(columns)) for place in range(len(figures))]
    colours = [heat_colour(figure.value / scale) for figure in figures]
    bottoms = [row - 0.48 for row, _ in places]
    axes.bar([column for _, column in places], 0.96, 0.98, bottom=bottoms, color=colours)
    row_step, column_step = (len(rows) - 1) // (2 * MOST_LABELLED) + 1, (len(columns) - 1) // MOST_LABELLED + 1
    for (row, column), figure in zip(places, figures, strict=True):
        if row % row_step == 0 and column % column_step == 0:
            axes.text(
                column, row, translate(heat_label(figure)), ha="center", va="center", color="#1b1b1b", fontsize=8.5
            )
    axes.set_xticks(*_ticks(columns))
    axes.set_yticks(*_ticks(rows))
    axes.set(xlabel=_label(across), ylabel=_label(down), xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
