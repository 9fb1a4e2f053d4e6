"""The lab's commands."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from affray.cli.lab_options import (
    Carry,
    Cluster,
    Csv,
    Fights,
    Jobs,
    Measure,
    Precision,
    Report,
    chance_from_text,
    interruptible,
    long_run,
    precision_from,
)
from affray.cli.options import (
    Data,
    File,
    Json,
    Rules,
    Seed,
    Sets,
    Tactics,
    encounter_from,
    encounter_or_adventure,
)
from affray.errors import InputError
from affray.i18n import Joined, msg

app = typer.Typer()
_PANEL = msg("In the lab")


@app.command(rich_help_panel=_PANEL, help=msg("Play a fight many times, and say how it tends to go."))
def simulate(
    file: Annotated[
        str | None, Argument(metavar=msg("FILE"), help=msg("An encounter or adventure file, or a bundled name."))
    ] = None,
    saved: Annotated[
        int | None,
        Option("--from", metavar=msg("FIGHT"), help=msg("Start from a saved fight as it stands, in place of FILE.")),
    ] = None,
    carry: Carry = None,
    stage: Annotated[
        str | None,
        Option("--stage", metavar="N", help=msg("Start an adventure at the stage with this number or title.")),
    ] = None,
    fights: Fights = None,
    precision: Precision = None,
    seed: Seed = None,
    tactics: Tactics = None,
    rules: Rules = None,
    sets: Sets = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    report: Report = None,
    csv: Csv = None,
    draws_map: Annotated[
        bool, Option("--map", help=msg("Draw on the map where each side stands, is hit and falls."))
    ] = False,
    as_json: Json = False,
    data: Data = None,
) -> None:
    from affray.cli.lab_inputs import carried_from, fixed_changes, saved_start
    from affray.cli.lab_views import Outputs
    from affray.game_api.protocol import Encounter
    from affray.lab import forecasts
    from affray.lab.reports.adventure_page import page_of

    within, outputs = precision_from(precision, fights), Outputs(as_json, report, csv)
    if file is not None and saved is None:
        subject = encounter_or_adventure(file, tactics, rules, sets)
        carried = carried_from(carry, data)
        state, start = carried.into(subject) if carried else None, None
    elif saved is not None and file is None and carry is None and stage is None:
        subject, state, start = saved_start(saved, data, tactics, rules, sets)
    elif saved is not None and file is None:
        raise InputError(msg("--from goes on from where the saved fight stands, so it takes no --carry or --stage."))
    else:
        raise InputError(msg("Name either an encounter (see `affray examples`), or a saved fight with --from."))
    if draws_map and not isinstance(subject, Encounter):
        raise InputError(msg("--map draws one fight, and this is an adventure. Name one of its fights."))
    if draws_map and isinstance(subject, Encounter) and subject.map is None:
        raise InputError(msg("That needs a map, and this fight has none."))
    if draws_map and (as_json or str(csv) == "-"):
        raise InputError(msg("--map draws in the terminal. With --json, the same figures are under `places`."))
    with long_run(jobs, cluster) as how:
        result = forecasts.simulate(subject, fights, seed, precision=within, state=state, start=start or stage, **how)
    flags = {"--tactic": tactics, "--rule": rules, "--set": sets, "--carry": [] if carry is None else [str(carry)]}
    changes = [word for flag, values in flags.items() for value in values or () for word in (flag, value)]
    page = page_of(result, shlex.join(["affray", "play", file or "", *changes, "--auto", "all"]))
    outputs.give(result, page.assuming(fixed_changes(tactics, rules, sets, carry)))
    if draws_map and isinstance(subject, Encounter):
        from affray.cli.places_view import print_places

        print_places(subject, state, result.places)


# A modifier such as -2 must not be taken for a flag.
@app.command(
    rich_help_panel=_PANEL,
    context_settings={"ignore_unknown_options": True},
    help=msg("Give exact odds: of dice, a game's check, an attack, or a duel to the end."),
)
def odds(
    subject: Annotated[
        str, Argument(metavar=msg("WHAT"), help=msg("Dice, a game, an encounter file or a bundled name."))
    ],
    words: Annotated[
        list[str] | None,
        Argument(
            metavar=msg("[WORDS]..."),
            help=msg("For a game, a check and its numbers. For a fight, attacker and target."),
        ),
    ] = None,
    duel: Annotated[bool, Option("--duel", help=msg("Let the two named fighters fight alone, to the end."))] = False,
    fractions: Annotated[bool, Option("--fractions", help=msg("Solve a duel in fractions, which is slower."))] = False,
    tactics: Tactics = None,
    rules: Rules = None,
    sets: Sets = None,
    as_json: Json = False,
) -> None:
    from affray.cli.lab_inputs import game_called, is_dice
    from affray.cli.lab_views import print_page, print_result
    from affray.lab.odds import odds as exact
    from affray.lab.reports.odds_pages import checks_page, odds_page

    words = words or []
    if unknown := [word for word in (subject, *words) if word.startswith("--")]:
        raise InputError(msg("There is no option {option}. See `affray odds --help`.", option=unknown[0]))
    if is_dice(" ".join([subject, *words])):
        result = exact(" ".join([subject, *words]))
    elif game := game_called(subject):
        if not words:
            return print_page(checks_page(game))
        result = exact(game.name, *words, rules=rules or ())
    else:
        encounter = encounter_from(subject, tactics, rules, sets)
        with interruptible() as cancel:
            result = exact(encounter, *words, duel=duel, fractions=fractions, cancel=cancel)
    return print_result(result, odds_page(result), as_json)


@app.command(
    rich_help_panel=_PANEL,
    help=msg(
        "Play variants of a fight on the same dice, and say whether they really differ.\n\nThe variants are the "
        "files, each --vs, and each value of a --set, --rule or --tactic that is given more than once. If "
        "that makes only one, the file is compared with itself as those flags change it."
    ),
)
def compare(
    files: Annotated[list[str], Argument(metavar=msg("FILE..."), help=msg("Encounter files or bundled names."))],
    versus: Annotated[
        list[str] | None,
        Option(
            "--vs", metavar=msg("CHANGES"), help=msg("A variant of the first file: 'Bandit.count=4; tactic=plain'.")
        ),
    ] = None,
    across: Annotated[
        bool, Option("--across", help=msg("Try the same change in each file, and give a row for each."))
    ] = False,
    unfolded: Annotated[bool, Option("--all", help=msg("Show the measures that did not move too."))] = False,
    measure: Measure = "win",
    fights: Fights = None,
    precision: Precision = None,
    seed: Seed = None,
    tactics: Tactics = None,
    rules: Rules = None,
    sets: Sets = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    report: Report = None,
    csv: Csv = None,
    as_json: Json = False,
    carry: Carry = None,
    data: Data = None,
) -> None:
    from affray.cli.lab_inputs import carried_from, fixed_changes, shared_changes, variants_across, variants_from
    from affray.cli.lab_views import Outputs
    from affray.lab import comparison
    from affray.lab.reports.comparison_pages import across_page, comparison_page

    within, outputs = precision_from(precision, fights), Outputs(as_json, report, csv)
    changes = (versus or [], tactics or [], rules or [], sets or [])
    if across and carry is not None:
        raise InputError(msg("A change across encounters starts each afresh, and not from a saved fight."))
    if across:
        encounters = variants_across(files, *changes)
        with long_run(jobs, cluster) as how:
            rows = comparison.compare_across(encounters, fights, seed, measure=measure, precision=within, **how)
        return outputs.give(rows, across_page(rows).assuming(shared_changes(files[:1], *changes)), unfolded)
    variants, carried = variants_from(files, *changes), carried_from(carry, data)
    with long_run(jobs, cluster) as how:
        result = comparison.compare(variants, fights, seed, measure=measure, precision=within, state=carried, **how)
    shared = [*shared_changes(files, *changes), *fixed_changes(None, None, None, carry)]
    return outputs.give(result, comparison_page(result).assuming(shared), unfolded)


@app.command(
    rich_help_panel=_PANEL, help=msg("Show how the result changes with one or two values, or what it depends on most.")
)
def sweep(
    file: File,
    ranges: Annotated[
        list[str] | None,
        Argument(
            metavar=msg("[RANGE]..."), help=msg("One or two, like Bandit.count=1..6, Ortwin.lp=20..40:5 or KEY=a,b.")
        ),
    ] = None,
    worth: Annotated[
        str | None, Option(metavar="NAME", help=msg("Show what one more point of each stat is worth to this fighter."))
    ] = None,
    rulings: Annotated[
        bool, Option("--rulings", help=msg("Show which of our own rulings the result depends on."))
    ] = False,
    measure: Measure = "win",
    fights: Fights = None,
    precision: Precision = None,
    seed: Seed = None,
    tactics: Tactics = None,
    rules: Rules = None,
    sets: Sets = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    report: Report = None,
    csv: Csv = None,
    as_json: Json = False,
    carry: Carry = None,
    data: Data = None,
) -> None:
    from affray.cli.lab_inputs import carried_from, encounter_and_ranges, fixed_changes
    from affray.cli.lab_views import Outputs
    from affray.lab import sweep
    from affray.lab.reports.comparison_pages import ranking_page
    from affray.lab.reports.variant_pages import sweep_page

    within, outputs = precision_from(precision, fights) if precision else None, Outputs(as_json, report, csv)
    encounter, swept = encounter_and_ranges(file, ranges, tactics, rules, sets)
    with long_run(jobs, cluster) as how:
        result = sweep.sweep(
            encounter,
            *swept,
            worth=worth,
            rulings=rulings,
            measure=measure,
            fights=fights,
            seed=seed,
            precision=within,
            state=carried_from(carry, data),
            **how,
        )
    page = sweep_page(result) if isinstance(result, sweep.Sweep) else ranking_page(result)
    outputs.give(result, page.assuming(fixed_changes(tactics, rules, sets, carry)))


@app.command(rich_help_panel=_PANEL, help=msg("Find the smallest changes that make an encounter as hard as you want."))
def balance(
    file: File,
    ranges: Annotated[
        list[str] | None,
        Argument(
            metavar=msg("[RANGE]..."),
            help=msg("What may change, like Bandit.count=1..8. Default: foes' number and health."),
        ),
    ] = None,
    win: Annotated[str | None, Option(metavar="80%", help=msg("The party should win about this often."))] = None,
    down: Annotated[str | None, Option(metavar="50%", help=msg("At most this chance that someone goes down."))] = None,
    death: Annotated[str | None, Option(metavar="10%", help=msg("At most this chance that someone dies."))] = None,
    wipe: Annotated[str | None, Option(metavar="5%", help=msg("At most this chance that all go down."))] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar=msg("FILE"), help=msg("Write the chosen encounter."))
    ] = None,
    pick: Annotated[int, Option(metavar="N", min=1, help=msg("The offer to write."))] = 1,
    force: Annotated[bool, Option("--force", help=msg("Replace the file if it is there."))] = False,
    fights: Annotated[
        int | None, Option("-n", "--fights", metavar="N", help=msg("Check each offer with this many fights."))
    ] = None,
    seed: Seed = None,
    tactics: Tactics = None,
    rules: Rules = None,
    sets: Sets = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    report: Report = None,
    csv: Csv = None,
    as_json: Json = False,
    carry: Carry = None,
    data: Data = None,
) -> None:
    from affray.cli.lab_inputs import carried_from, encounter_and_ranges, fixed_changes
    from affray.cli.lab_views import Outputs
    from affray.cli.output import warn
    from affray.lab import balance
    from affray.lab.files import check_writable
    from affray.lab.reports.variant_pages import balance_page

    wins, downs, deaths, wipes = map(chance_from_text, (win, down, death, wipe))
    outputs = Outputs(as_json, report, csv)
    if out is not None:
        check_writable(out, force)
    encounter, knobs = encounter_and_ranges(file, ranges, tactics, rules, sets)
    with long_run(jobs, cluster) as how:
        result = balance.balance(
            encounter,
            *knobs,
            win=wins,
            down=downs,
            death=deaths,
            wipe=wipes,
            fights=fights,
            seed=seed,
            state=carried_from(carry, data),
            **how,
        )
    page = balance_page(result).assuming(fixed_changes(tactics, rules, sets, carry))
    if out is None:
        page.notes.append(msg("To save an offer as a file, add: --seed {seed} --pick 1 --out FILE", seed=result.seed))
    outputs.give(result, page)
    if out is not None:
        if pick > len(result.offers):
            raise InputError(msg("There is no offer {pick}: the last is {last}.", pick=pick, last=len(result.offers)))
        result.offers[pick - 1].write(out, overwrite=force)
        missed = "" if result.offers[pick - 1].meets_goal else msg("It misses the goal.")
        warn(Joined([msg("Wrote offer {pick} to {path}.", pick=pick, path=out), missed]))
