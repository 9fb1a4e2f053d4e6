"""A simulation, laid out for reading."""

import math
from collections.abc import Callable

from affray.i18n import FighterName, Label, ProperName, msg, msg_in, number, plural
from affray.lab.not_simulated import by_fighter, caveat_on
from affray.lab.reports.pages import INTERVAL, Bar, Cell, Page, Row, Table, brief, subtitle, with_interval
from affray.lab.results import Chance, amount, percent, quantile
from affray.lab.simulation import FighterOutcome, Simulation
from affray.lab.verdict import verdict_on

MOST_BARS = 16
_PER_FIGHT, _AT_LEAST_ONE = msg("Per fight"), msg("At least one")


def simulation_page(result: Simulation, play: str = "") -> Page:
    """Lay out a simulation. `play` is the command that runs this encounter, used in the lines that replay a fight."""
    heading = subtitle(result.game, plural("{count:,} fight", "{count:,} fights", result.fights), result.seed)
    tables = [
        outcomes_table(outcomes(result)),
        _lengths(result),
        fighters_table(result),
        _powers(result),
        _spent(result),
        _fighter_tallies(result),
        _tallies(result),
    ]
    replays = [replay_line(kind, f"{play} --seed {seed}") for kind, seed in result.replays.items() if play]
    notes = [msg("To replay one of these fights move by move:"), *replays] if replays else []
    if unused := _unused_powers(result):
        notes.insert(0, msg("Never used: {powers}.", powers=by_fighter(unused)))
    title = ProperName(result.title) or msg("Simulation")
    return Page(
        title,
        heading,
        verdict_on(result.party),
        [table for table in tables if table.rows],
        notes,
        caveat_on(result.not_simulated),
    )


def replay_line(kind: str, command: str) -> str:
    return msg(
        "Best:    {command}" if kind == "best" else "Worst:   {command}" if kind == "worst" else "Typical: {command}",
        command=command,
    )


def outcomes(result: Simulation) -> list[tuple[str, Chance]]:
    party = result.party
    chances: list[tuple[str, Chance]] = [
        *((msg("Win for {side}", side=ProperName(name)), side.win) for name, side in result.sides.items()),
        (msg_in("outcome", "Draw"), result.draw),
        (msg("Someone in the party is down"), party.down),
        (msg("Someone in the party dies"), party.death),
        (msg("The party is wiped out"), party.wipe),
    ]
    if party.dying.p:
        chances.append((msg("Someone in the party is left dying"), party.dying))
    chances += [
        (msg("The party wins with plain tactics" if name == "plain" else "The party wins with smart tactics"), one.win)
        for name, one in party.tactics.items()
        if one.win != party.win
    ]
    return chances


def outcomes_table(chances: list[tuple[str, Chance]]) -> Table:
    rows: list[Row] = [[label, *with_interval(chance), Bar(chance.p)] for label, chance in chances]
    return Table([msg("Outcome"), msg("Chance"), INTERVAL, ""], rows)


def length_bins(result: Simulation) -> list[tuple[str, int]]:
    """Group the lengths of fights into a few ranges of rounds. Rare long fights all go into the last."""
    histogram = result.rounds.histogram
    first, last = min(histogram), quantile(histogram, 0.995)
    width = math.ceil((last - first + 1) / MOST_BARS)
    bins = []
    for low in range(first, last + 1, width):
        high = low + width - 1 if low + width <= last else max(histogram)
        label = str(low) if low == high else f"{low}–{high}"
        bins.append((label, sum(fights for rounds, fights in histogram.items() if low <= rounds <= high)))
    return bins


def _lengths(result: Simulation) -> Table:
    bins = length_bins(result)
    tallest = max(fights for _, fights in bins)
    rows: list[Row] = [
        [label, brief(Chance.of(fights, result.fights)), Bar(fights / tallest)] for label, fights in bins
    ]
    middle = msg("mean {mean}, median {median}", mean=str(result.rounds), median=result.rounds.median)
    return Table([msg("Rounds"), msg("Fights"), middle], rows, labels=())


def fighters_table(result: Simulation) -> Table:
    fates = list(result.fighters.values())
    columns: dict[str, Callable[[FighterOutcome], str | Cell]] = {
        msg("Side"): lambda fate: Cell(_side_of(fate), "faint")
    }
    if any(fate.present.p < 1 for fate in fates):
        columns[msg("Takes part")] = lambda fate: brief(fate.present)
    columns[msg_in("column", "Down")] = lambda fate: brief(fate.down)
    columns[INTERVAL] = lambda fate: Cell(fate.down.interval(), "faint")
    columns[msg("Dead")] = lambda fate: brief(fate.dead)
    if any(fate.fled.p for fate in fates):
        columns[msg("Fled")] = lambda fate: brief(fate.fled)
    if any(fate.surrendered.p for fate in fates):
        columns[msg("Surrendered")] = lambda fate: brief(fate.surrendered)
    columns[msg("Health left")] = lambda fate: (
        percent(fate.health, 0) if fate.health else Cell(msg_in("health", "none"), "faint")
    )
    columns[msg("Damage dealt")] = lambda fate: number(fate.dealt, ",.1f")
    rows: list[Row] = [
        [FighterName(name), *(cell(fate) for cell in columns.values())] for name, fate in result.fighters.items()
    ]
    return Table([msg("Fighter"), *columns], rows, labels=(0, 1))


def _side_of(fate: FighterOutcome) -> str:
    if fate.summoned_by is None:
        return ProperName(fate.side)
    return msg("summoned by {name}", name=FighterName(fate.summoned_by))


def _powers(result: Simulation) -> Table:
    rows: list[Row] = [
        [FighterName(fighter), Label(name), amount(tally.mean), *with_interval(tally.any)]
        for fighter, fate in result.fighters.items()
        for name, tally in fate.powers.items()
        if tally.mean
    ]
    return Table([msg("Fighter"), msg("Power"), msg("Uses per fight"), _AT_LEAST_ONE, INTERVAL], rows, labels=(0, 1))


def _unused_powers(result: Simulation) -> list[tuple[str, str]]:
    """Each power that nobody used, with the first fighter who has it."""
    powers = [(who, name, tally) for who, fate in result.fighters.items() for name, tally in fate.powers.items()]
    named, unused = {name for _, name, tally in powers if tally.mean}, []
    for fighter, name, _ in powers:
        if name not in named:
            named.add(name)
            unused.append((fighter, name))
    return unused


def _spent(result: Simulation) -> Table:
    rows: list[Row] = [
        [FighterName(fighter), Label(pool), *with_interval(spent), number(spent.start, ",")]
        for fighter, fate in result.fighters.items()
        for pool, spent in fate.spent.items()
        if spent.mean and pool.removesuffix(" uses") not in fate.powers  # those have their own table
    ]
    return Table([msg("Fighter"), msg("Spends"), _PER_FIGHT, INTERVAL, msg("Starts with")], rows, labels=(0, 1))


def _fighter_tallies(result: Simulation) -> Table:
    rows: list[Row] = [
        [FighterName(fighter), Label(name), amount(tally.mean), *with_interval(tally.any)]
        for fighter, fate in result.fighters.items()
        for name, tally in fate.tallies.items()
        if tally.mean
    ]
    return Table([msg("Fighter"), msg("Event"), _PER_FIGHT, _AT_LEAST_ONE, INTERVAL], rows, labels=(0, 1))


def _tallies(result: Simulation) -> Table:
    rows: list[Row] = [
        [
            Label(name),
            amount(tally.mean),
            *with_interval(tally.any),
            "" if tally.first_round is None else number(tally.first_round, ".1f"),
        ]
        for name, tally in result.tallies.items()
    ]
    seen = any(tally.mean for tally in result.tallies.values())
    return Table([msg("Event"), _PER_FIGHT, _AT_LEAST_ONE, INTERVAL, msg("First in round")], rows if seen else [])
