"""Sweeps and balanced encounters, laid out for reading."""

from affray.i18n import Joined, ProperName, and_list, msg, msg_in, number, plural
from affray.lab.balance import NEAR_ENOUGH, Balance, Goal
from affray.lab.comparison import AS_IT_STANDS
from affray.lab.not_simulated import caveat_on
from affray.lab.reports.comparison_pages import in_unit, measure_of, subtitle_of
from affray.lab.reports.pages import INTERVAL, Bar, Cell, Page, Row, Table, brief, subtitle, with_interval
from affray.lab.results import Chance, Mean, percent
from affray.lab.sweep import Sweep
from affray.lab.variants import HEADINGS, Measure
from affray.lab.verdict import Party

BEFORE = msg("before")
_RISKS = ("down", "death", "wipe")


def sweep_page(result: Sweep) -> Page:
    measure = measure_of(result)
    table = _curve(result, measure) if len(result.axes) == 1 else _heat_map(result, measure)
    worst = max(point.figures[measure.name].error for point in result.points)
    lead = msg(
        "{measure}, by {axes}. Each figure is known to within {error}.",
        measure=measure.caption,
        axes=and_list(result.axes),
        error=in_unit(number(worst * 100, ".1f") if measure.is_chance else number(worst, ".2f"), measure),
    )
    return Page(
        ProperName(result.title) or msg("Sweep"),
        subtitle_of(result),
        lead,
        [table],
        caveat=caveat_on(result.not_simulated),
    )


def full_scale(result: Sweep) -> float:
    measure = measure_of(result)
    return 1 if measure.is_chance else max(point.figures[measure.name].value for point in result.points) or 1


def _curve(result: Sweep, measure: Measure) -> Table:
    scale = full_scale(result)
    besides = [name for name in ("win", "down", "death", "rounds") if name != measure.name]
    rows: list[Row] = [
        [
            *point.values,
            *with_interval(point.figures[measure.name]),
            Bar(point.figures[measure.name].value / scale),
            *(brief(point.figures[name]) for name in besides),
        ]
        for point in result.points
    ]
    return Table([*result.axes, measure.heading, INTERVAL, "", *(HEADINGS[name] for name in besides)], rows, ())


def _heat_map(result: Sweep, measure: Measure) -> Table:
    (down, downward), (across, columns) = result.axes.items()
    scale, figures = full_scale(result), [point.figures[measure.name] for point in result.points]
    cells: Row = [Cell(heat_label(figure), heat=figure.value / scale) for figure in figures]
    rows = [[value, *cells[place * len(columns) : (place + 1) * len(columns)]] for place, value in enumerate(downward)]
    return Table([Joined([down, across], " \\ "), *columns], rows, ())


def heat_label(figure: Chance | Mean) -> str:
    if not isinstance(figure, Chance):
        return str(figure)
    if 0.01 <= figure.p <= 0.99:
        return percent(figure.p, 0)
    return Joined(["<", number(0.01, ".0%")] if figure.p < 0.01 else [">", number(0.99, ".0%")], "")


def balance_page(result: Balance) -> Page:
    best = result.offers[0]
    if not best.meets_goal:
        outcome = msg(
            "Nothing that was tried meets it. These come nearest; wider ranges or other changes may reach it."
        )
    elif best.changes:
        outcome = msg("The nearest that meets it: {changes}.", changes=Joined(best.changes, ", "))
    else:
        outcome = msg("The adventure already meets it." if result._of_runs else "The encounter already meets it.")
    rows: list[Row] = [["", Cell(BEFORE, "faint"), *_chances(result.before, result.goal), ""]]
    for place, offer in enumerate(result.offers, 1):
        met = Cell(msg_in("goal", "met"), "good") if offer.meets_goal else Cell(msg_in("goal", "missed"), "bad")
        rows.append([str(place), Joined(offer.changes, "\n") or AS_IT_STANDS, *_chances(offer.party, result.goal), met])
    risks = [part for name in _RISKS for part in (HEADINGS[name], INTERVAL)[: 1 + (name in result.goal.at_most)]]
    headings: list[str] = ["", msg("Changes"), HEADINGS["win"], INTERVAL, *risks, msg_in("goal", "Goal")]
    table = Table(headings, rows, labels=(1, len(headings) - 1))
    tried = plural(
        "Tried {count:,} setting of {ranges}.",
        "Tried {count:,} settings of {ranges}.",
        result.tried,
        ranges=Joined(result.knobs, ", "),
    )
    fights = plural("{count:,} fight each, on fresh seeds", "{count:,} fights each, on fresh seeds", result.fights)
    if result._of_runs:
        fights = plural("{count:,} run each, on fresh seeds", "{count:,} runs each, on fresh seeds", result.fights)
    lead = Joined([_goal(result.goal, result._of_runs), outcome, _doubt(result)])
    return Page(
        ProperName(result.title) or msg_in("title", "Balance"),
        subtitle(result.game, fights, result.seed),
        lead,
        [table],
        [tried],
        caveat_on(result.not_simulated),
    )


def _goal(goal: Goal, of_runs: bool) -> str:
    limits = {name: limit * 100 for name, limit in goal.at_most.items()}
    wins = msg(
        "the party gets through in about {percent:g}% of runs"
        if of_runs
        else "the party wins about {percent:g}% of fights",
        percent=(goal.win or 0) * 100,
    )
    wishes = [] if goal.win is None else [wins]
    if "down" in limits:
        wishes.append(msg("someone goes down in at most {percent:g}%", percent=limits["down"]))
    if "death" in limits:
        wishes.append(msg("someone dies in at most {percent:g}%", percent=limits["death"]))
    if "wipe" in limits:
        wishes.append(msg("the party is wiped out in at most {percent:g}%", percent=limits["wipe"]))
    return msg("Goal: {wishes}.", wishes=Joined(wishes, "; "))


def _doubt(result: Balance) -> str:
    """A warning, if too few fights were played to tell an offer that meets the goal from one that misses it."""
    error = max(getattr(offer.party, name).error for offer in result.offers for name in result.goal.measures)
    if error <= NEAR_ENOUGH or result.fights >= result.goal.fights:
        return ""
    return msg(
        "The chances are known only to within {error} points, so whether an offer meets the goal may be luck.",
        error=number(error * 100, ".1f"),
    )


def _chances(party: Party, goal: Goal) -> Row:
    """Each risk that has a limit is given with its interval."""
    row = with_interval(party.win)
    for name in _RISKS:
        row += with_interval(getattr(party, name)) if name in goal.at_most else [brief(getattr(party, name))]
    return row
