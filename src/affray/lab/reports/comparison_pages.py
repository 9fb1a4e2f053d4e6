"""Comparisons, laid out for reading. The measures that moved come first, and the rest is folded away."""

from collections.abc import Iterable

from affray.game_api.protocol import find_game
from affray.i18n import Joined, Label, ProperName, and_list, msg, msg_in, number, plural
from affray.lab.comparison import Across, Comparison, Variant
from affray.lab.not_simulated import caveat_on
from affray.lab.reports.pages import INTERVAL, Bar, Cell, Fold, Page, Row, Table, brief, subtitle
from affray.lab.sweep import Sweep
from affray.lab.variants import HEADINGS, Difference, Measure, measures_of

_DIFFERENCE = msg("Difference")
_ONE_IN_TWENTY = msg(
    "Chances differ in percentage points. Each 95% interval is for one figure alone, so about one in twenty "
    "figures that the change does not affect will seem to have moved."
)


def measure_of(result: Comparison | Across | Sweep) -> Measure:
    return measures_of(find_game(result.game), result._of_runs)[result.measure]


def subtitle_of(result: Comparison | Sweep) -> str:
    return subtitle(result.game, _each(result.fights, result._of_runs), result.seed)


def _each(count: int, of_runs: bool) -> str:
    if of_runs:
        return plural("{count:,} run each", "{count:,} runs each", count)
    return plural("{count:,} fight each", "{count:,} fights each", count)


def comparison_page(result: Comparison) -> Page:
    """For each variant, a table of the measures that moved, and a fold with the others."""
    lead, tables, folds = [], [], []
    for variant in result.variants[1:]:
        seen = _measures_seen(result, variant)
        moved = [measure for measure in seen if variant.differences[measure.name].real]
        # If the main measure stayed, the news is what moved. But one that the user has chosen comes first.
        told = [*moved[:1], seen[0]] if result.measure == "win" else [seen[0], *moved[:1]]
        lead.append(_findings(result, variant, dict.fromkeys(told)))
        if moved:
            tables.append(_measures_table(result, variant, moved))
        if rest := [measure for measure in seen if measure not in moved]:
            summary = plural(
                "{variant}: {count} measure did not clearly move",
                "{variant}: {count} measures did not clearly move",
                len(rest),
                variant=Label(variant.name),
            )
            folds.append(Fold(summary, [_measures_table(result, variant, rest)]))
    title, caveat = ProperName(result.title) or msg("Comparison"), caveat_on(result.not_simulated)
    return Page(title, subtitle_of(result), Joined(lead, "\n"), tables, [_ONE_IN_TWENTY], caveat, folds)


def _measures_seen(result: Comparison, variant: Variant) -> list[Measure]:
    """The main measure, then each other that is not 0 both with and without the change."""
    first = result.variants[0]
    return [measure_of(result)] + [
        measure
        for name, measure in measures_of(find_game(result.game), result._of_runs).items()
        if name != result.measure and (first.figures[name].value or variant.figures[name].value)
    ]


def _measures_table(result: Comparison, variant: Variant, measures: Iterable[Measure], corner: str = "") -> Table:
    first = result.variants[0]
    rows: list[Row] = [[measure.caption, *_before_and_after(first, variant, measure)] for measure in measures]
    return Table([corner, Label(first.name), Label(variant.name), _DIFFERENCE, INTERVAL, ""], rows, labels=(0, 5))


def _before_and_after(first: Variant, variant: Variant, measure: Measure) -> Row:
    figures = [brief(one.figures[measure.name]) for one in (first, variant)]
    return [*figures, *_gap(variant.differences[measure.name], measure)]


def across_page(result: Across) -> Page:
    """For each change, a row for each encounter: of the main measure, and then of the others that moved."""
    main, measures = measure_of(result), measures_of(find_game(result.game), result._of_runs)
    comparisons = result.encounters
    first, *changes = next(iter(comparisons.values())).variants
    lead, tables, every_measure = [], [], []
    for place, change in enumerate(changes, 1):
        variants = {name: comparison.variants[place] for name, comparison in comparisons.items()}
        moved = [measures[name] for name in HEADINGS if any(one.differences[name].real for one in variants.values())]
        leading = main if any(one.differences[main.name].real for one in variants.values()) else [*moved, main][0]
        for measure in dict.fromkeys([leading, main]):
            lead.append(
                _count_of_moves(change.name, measure, [one.differences[measure.name] for one in variants.values()])
            )
        rows: list[Row] = [
            [name, *_before_and_after(comparisons[name].variants[0], one, main)] for name, one in variants.items()
        ]
        headers = [main.caption, Label(first.name), Label(change.name), _DIFFERENCE, INTERVAL, ""]
        tables.append(Table(headers, rows, labels=(0, 5)))
        if others := [measure for measure in moved if measure != main]:
            rows = [
                [name, *(_short_gap(one.differences[measure.name], measure) for measure in others)]
                for name, one in variants.items()
            ]
            tables.append(Table([msg("What else moved"), *(measure.heading for measure in others)], rows))
        every_measure += [
            _measures_table(comparisons[name], one, _measures_seen(comparisons[name], one), name)
            for name, one in variants.items()
        ]
    least, *_, most = sorted(2 * [comparison.fights for comparison in comparisons.values()])
    fights = _each(most, result._of_runs)
    if least < most:
        fights = msg(
            "{least:,} to {most:,} runs each" if result._of_runs else "{least:,} to {most:,} fights each",
            least=least,
            most=most,
        )
    return Page(
        plural("Across {count} encounter", "Across {count} encounters", len(comparisons)),
        subtitle(result.game, fights, result.seed),
        Joined(lead, "\n"),
        tables,
        [_ONE_IN_TWENTY],
        caveat_on(result.not_simulated),
        [Fold(msg("Every measure of each encounter"), every_measure)],
    )


def _count_of_moves(change: str, measure: Measure, differences: list[Difference]) -> str:
    higher = sum(one.real and one.mean > 0 for one in differences)
    lower = sum(one.real and one.mean < 0 for one in differences)
    unclear = len(differences) - higher - lower
    counts = [
        *([msg("higher in {some}", some=higher)] if higher else []),
        *([msg("lower in {some}", some=lower)] if lower else []),
        *([msg("not clearly different in {some}", some=unclear)] if unclear else []),
    ]
    return plural(
        "{variant}. {measure}: {moves} of {count} encounter.",
        "{variant}. {measure}: {moves} of {count} encounters.",
        len(differences),
        variant=Label(change),
        measure=measure.caption,
        moves=and_list(counts),
    )


def ranking_page(result: Comparison) -> Page:
    """A table with a row for each variant, showing only the main measure."""
    measure, (first, *others) = measure_of(result), result.variants
    widest = max(abs(variant.differences[measure.name].mean) for variant in others) or 1
    rows: list[Row] = [[Label(first.name), brief(first.figures[measure.name]), "", "", "", ""]]
    for variant in others:
        difference = variant.differences[measure.name]
        gap = _gap(difference, measure)
        bar = Bar(abs(difference.mean) / widest / 2 if difference.real else 0)
        rows.append([Label(variant.name), brief(variant.figures[measure.name]), *gap, bar])
    real = [variant for variant in others if variant.differences[measure.name].real]
    if real:
        lead = msg("What matters most is {finding}", finding=_findings(result, real[0], [measure]))
    else:
        lead = msg("None of these makes a clear difference.")
    table = Table([msg_in("column", "Change"), measure.heading, _DIFFERENCE, INTERVAL, "", ""], rows, labels=(0, 4))
    title = ProperName(result.title) or msg("Sweep")
    return Page(title, subtitle_of(result), lead, [table], caveat=caveat_on(result.not_simulated))


def _signed(gap: float, measure: Measure) -> str:
    scaled = gap * 100 if measure.is_chance else gap
    return number(scaled, "+.1f" if measure.is_chance and abs(scaled) >= 0.1 else "+.2f") if gap else "0"


def _gap(difference: Difference, measure: Measure) -> Row:
    low, high = _signed(difference.low, measure), _signed(difference.high, measure)
    doubt = msg("could be luck" if difference.mean else "no effect seen")
    return [
        Cell(_signed(difference.mean, measure), "strong" if difference.real else ""),
        Cell(msg("{low} to {high}", low=low, high=high), "faint"),
        Cell(msg_in("difference", "real")) if difference.real else Cell(doubt, "faint"),
    ]


def _short_gap(difference: Difference, measure: Measure) -> Cell:
    error = number(difference.error * 100, ".1f") if measure.is_chance else number(difference.error, ".2f")
    return Cell(Joined([_signed(difference.mean, measure), error], " ±"), "strong" if difference.real else "faint")


def in_unit(figure: str, measure: Measure) -> str:
    return msg("{figure} points", figure=figure) if measure.is_chance else figure


def _findings(result: Comparison, variant: Variant, measures: Iterable[Measure]) -> str:
    sentences = Joined([_sentence(result, variant, measure) for measure in measures])
    return Joined([Label(variant.name), sentences], ". ")


def _sentence(result: Comparison, variant: Variant, measure: Measure) -> str:
    difference = variant.differences[measure.name]
    figures = msg(
        "{measure}: {figure} against {baseline} ({gap}).",
        measure=measure.caption,
        figure=str(variant.figures[measure.name]),
        baseline=str(result.variants[0].figures[measure.name]),
        gap=in_unit(_signed(difference.mean, measure), measure),
    )
    doubt = msg("Could be luck." if difference.mean else "No effect seen.")
    return Joined([figures, msg("The difference is real.") if difference.real else doubt])
