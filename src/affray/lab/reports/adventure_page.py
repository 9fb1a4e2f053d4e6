"""The simulation of an adventure, laid out for reading."""

from collections.abc import Callable
from dataclasses import replace

from affray.i18n import Joined, Label, msg, msg_in, number, plural
from affray.lab.not_simulated import caveat_on
from affray.lab.reports.pages import INTERVAL, Bar, Cell, Page, Row, Table, brief, subtitle, with_interval
from affray.lab.reports.simulation_page import fighters_table, outcomes_table, replay_line, simulation_page
from affray.lab.results import Chance, amount, percent
from affray.lab.simulation import Simulation
from affray.lab.stage_results import AdventureSimulation, Arrival, StageOutcome

MOST_COLUMNS = 5  # of resources in one table
AT_THE_END = msg("At the end")


def page_of(result: Simulation, play: str = "") -> Page:
    """`play` is the command that runs this encounter or adventure, used in the lines that replay it."""
    return adventure_page(result, play) if isinstance(result, AdventureSimulation) else simulation_page(result, play)


def adventure_page(result: AdventureSimulation, play: str = "") -> Page:
    heroes = replace(result, fighters={name: result.fighters[name] for name in result._heroes})
    tables = [
        _stages(result),
        *_resources(result),
        _wandering(result),
        outcomes_table(run_outcomes(result)),
        fighters_table(heroes),
        _events(result),
    ]
    replays = [replay_line(kind, f"{play} --seed {seed}") for kind, seed in result.replays.items() if play]
    notes: list[str] = [
        msg("Health and resources are the party's on arriving. `Win` is among those who fight the stage.")
    ]
    return Page(
        Label(result.title) or msg("Adventure"),
        subtitle(result.game, plural("{count:,} run", "{count:,} runs", result.fights), result.seed),
        result._sentences()["verdict"],
        [table for table in tables if table.rows],
        [*notes, msg("To replay one of these runs move by move:"), *replays] if replays else notes,
        caveat_on(result.not_simulated),
    )


def stages_ahead(result: AdventureSimulation) -> list[tuple[str, StageOutcome]]:
    """The stages that the runs could get to, each with its number and title."""
    numbered = enumerate(result.stages, 1)
    return [(Joined([f"{count}.", stage.title]), stage) for count, stage in numbered if stage.reached is not None]


def arrivals(result: AdventureSimulation) -> list[tuple[str, Arrival]]:
    """The party on arriving at each stage that it got to, and after the last."""
    states = [
        (name, Arrival(stage.health, stage.standing or 0, stage.resources))
        for name, stage in stages_ahead(result)
        if stage.health is not None
    ]
    return [*states, *([(AT_THE_END, result.finished_with)] if result.finished_with else [])]


def changing_resources(result: AdventureSimulation) -> list[str]:
    """Those that are not always as on the sheets."""
    return [
        name
        for name, resource in result.resources.items()
        if any(
            abs(state.resources[name] - (0 if resource.builds_up else resource.most)) >= 0.05
            for _, state in arrivals(result)
            if state.resources
        )
    ]


def health_heading(result: AdventureSimulation) -> str:
    """It names the pool, as a party can be out of guard and yet unhurt."""
    return msg("{pool} left", pool=Label(result._health_pool))


def _maybe(chance: Chance | None) -> str | Cell:
    return "" if chance is None else brief(chance)


def _stages(result: AdventureSimulation) -> Table:
    columns: dict[str, Callable[[StageOutcome], str | Cell]] = {
        msg("Reached"): lambda stage: _maybe(stage.reached),
        msg("Win"): lambda stage: _maybe(stage.win),
        msg("Ends here"): lambda stage: _maybe(stage.ends) if stage.ends and stage.ends.p else "",
    }
    if result.turned_back.p:
        columns[msg("Turns back")] = lambda stage: (
            _maybe(stage.turned_back) if stage.turned_back and stage.turned_back.p else ""
        )
    rows: list[Row] = []
    for name, stage in stages_ahead(result):
        breaks = result.breaking_stage is not None and stage is result.stages[result.breaking_stage - 1]
        health: Row = ["", Bar(0)] if stage.health is None else [percent(stage.health, 0), Bar(stage.health)]
        rows.append([Cell(name, "bad" if breaks else ""), *(cell(stage) for cell in columns.values()), *health])
    if end := result.finished_with:
        rows.append(
            [AT_THE_END, brief(result.party.win), *[""] * (len(columns) - 1), percent(end.health, 0), Bar(end.health)]
        )
    return Table([msg_in("adventure", "Stage"), *columns, health_heading(result), ""], rows)


def _resources(result: AdventureSimulation) -> list[Table]:
    names, tables = changing_resources(result), []
    for first in range(0, len(names), MOST_COLUMNS):
        shown = names[first : first + MOST_COLUMNS]
        rows: list[Row] = [
            [stage, *(number(state.resources[name], ",.1f") for name in shown)]
            for stage, state in arrivals(result)
            if state.resources
        ]
        tables.append(Table([msg_in("adventure", "Stage"), *(_heading(name, result) for name in shown)], rows))
    return tables


def _heading(name: str, result: AdventureSimulation) -> str:
    resource = result.resources[name]
    return Label(name) if resource.builds_up else msg("{name} (of {most})", name=Label(name), most=resource.most)


def _wandering(result: AdventureSimulation) -> Table:
    rows: list[Row] = [[group.title, *with_interval(group.met), _maybe(group.win)] for group in result.wandering]
    return Table([msg("Wandering group"), msg_in("group", "Met"), INTERVAL, msg("Win")], rows)


def run_outcomes(result: AdventureSimulation) -> list[tuple[str, Chance]]:
    party = result.party
    rare = [(msg("The party turns back"), result.turned_back), (msg("A fight ends in a draw"), result.draw)]
    return [
        (msg("The party gets through"), party.win),
        *((label, chance) for label, chance in rare if chance.p),
        (msg("Someone in the party goes down"), party.down),
        (msg("Someone in the party dies"), party.death),
        (msg("The party is wiped out"), party.wipe),
    ]


def _events(result: AdventureSimulation) -> Table:
    rows: list[Row] = [
        [Label(name), amount(tally.mean), *with_interval(tally.any)]
        for name, tally in result.tallies.items()
        if tally.mean
    ]
    return Table([msg("Event"), msg("Per run"), msg("At least one"), INTERVAL], rows)
