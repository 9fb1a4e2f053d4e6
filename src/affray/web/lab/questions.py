"""Each of the lab's forms, turned into a call of the lab."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from affray.encounters import Adventure
from affray.encounters.paths import sheet_paths
from affray.errors import EncounterError, InputError
from affray.formats import values
from affray.i18n import Joined, ProperName, current_language, msg, msg_in, reading_in, translate
from affray.lab.adventure_setups import Carried, Subject
from affray.lab.balance import Balance, balance
from affray.lab.changes import Knob, changed
from affray.lab.comparison import AS_IT_STANDS, Comparison, compare
from affray.lab.forecasts import simulate
from affray.lab.reports.adventure_page import page_of
from affray.lab.reports.comparison_pages import comparison_page, ranking_page
from affray.lab.reports.pages import Page
from affray.lab.reports.variant_pages import balance_page, sweep_page
from affray.lab.simulation import Simulation
from affray.lab.sweep import MOST_POINTS, Sweep, sweep
from affray.lab.workers.runner import RunOptions
from affray.table.storage.library import Library
from affray.web.lab.subjects import stored_subject
from affray.web.lab.variables import Variable, about, in_the_forms_words, in_words

Result = Simulation | Comparison | Sweep | Balance

MOST_ROWS = 6
PRECISIONS = {"quick": 0.02, "usual": 0.01, "fine": 0.0025, "finest": 0.0005}
GOALS = {
    "win": msg("The party wins about"),
    "down": msg("Someone goes down in at most"),
    "death": msg("Someone dies in at most"),
    "wipe": msg("The party is wiped out in at most"),
}


@dataclass
class Answer:
    result: Result
    page: Page
    _charts: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # by language

    def charts(self, workers: Executor) -> list[tuple[str, str]]:
        """Each chart's title and SVG in the reader's language."""
        if (language := current_language.get()) not in self._charts:
            # Drawing holds the GIL for a while, which would delay moves at the table, so a worker does it.
            self._charts[language] = workers.submit(_drawn, self.result, language).result()
        return self._charts[language]


@dataclass
class Question:
    encounter: Subject
    variables: dict[str, Variable]
    others: Mapping[str, tuple[int, str]]  # the GM's other encounters of this game, with id and title
    library: Library
    fields: Mapping[str, str]
    state: Carried | None = None  # the wounds that the party starts with

    def rows(self) -> Iterator[tuple[int, str]]:
        """The row number and the value of each pick-list in which something is picked."""
        for row in range(MOST_ROWS):
            if (picked := self.fields.get(f"what{row}", "")) in self.variables or picked in self.others:
                yield row, picked

    def lost(self) -> list[str]:
        """The labels of the picks that no longer exist."""
        picks = filter(None, (self.fields.get(f"what{row}") for row in range(MOST_ROWS)))
        lost = [picked for picked in picks if picked not in self.variables and picked not in self.others]
        named = [msg("another encounter") if re.fullmatch(r"#\d+", one) else one.replace(".", " › ") for one in lost]
        who = self.fields.get("who")
        return named + ([ProperName(who)] if who and who not in self.sheets() else [])

    def sheets(self) -> dict[str, str]:
        """Each sheet's label by its path, in the encounter's order. Both differ even for two sheets of one name."""
        labels = {one.sheet_path: one.group for one in self.variables.values()}
        fight = self.encounter.camp if isinstance(self.encounter, Adventure) else self.encounter
        return {path: labels[path] for path in sheet_paths(fight).values() if path in labels}

    def fighters(self) -> set[str]:
        """The names of the fighters that the picks are about."""
        picked = {self.variables[path].fighter for _, path in self.rows() if path in self.variables}
        return (picked | {self.fields.get("who", "")}) - {""}

    def part(self, name: str, row: int, picked: str, usual: object = "") -> str:
        """The text in one of a row's fields. Their names include the pick, so a new pick starts with fresh values."""
        return self.fields.get(f"{name}{row}:{picked}", str(usual)).strip()

    def ask(self, tool: str, how: RunOptions) -> Answer:
        try:
            result, page = TOOLS[tool].answer(self, how)
        except EncounterError as error:
            raise in_the_forms_words(error, self._changes() if tool == "compare" else self._steps()) from None
        assert how["executor"] is not None
        answer = Answer(result, page.assuming([msg("the wounds that are carried over")] if self.state else []))
        answer.charts(how["executor"])
        return answer

    def _number(self, name: str, label: str) -> int | None:
        typed = self.fields.get(name, "").strip().removesuffix("%")
        try:
            return values.number(typed) if typed else None
        except ValueError as error:
            raise InputError(about(label, str(error))) from None

    @property
    def _seed(self) -> int | None:
        return self._number("seed", msg("Seed"))

    @property
    def _precision(self) -> float:
        return PRECISIONS.get(self.fields.get("precision", ""), PRECISIONS["usual"])

    def _picked_variables(self) -> list[tuple[int, Variable]]:
        return [(row, self.variables[path]) for row, path in self.rows() if path in self.variables]

    def _changes(self) -> dict[str, Variable]:
        return {
            variable.change(self.part("to", row, variable.path)): variable for row, variable in self._picked_variables()
        }

    def _knobs(self) -> list[str]:
        picked = self._picked_variables()
        return [
            variable.knob(*(self.part(end, row, variable.path) for end in ("from", "to", "by")))
            for row, variable in picked
        ]

    def _steps(self) -> dict[str, Variable]:
        """Every change that the ranges stand for."""
        knobs = zip(map(Knob.read, self._knobs()), self._picked_variables(), strict=True)
        return {knob.change(value): variable for knob, (_, variable) in knobs for value in knob.values}

    def _caption(self, change: str, variable: Variable, variant: Subject) -> str:
        """A change's caption. An addition or subtraction is shown with its result."""
        caption = in_words(change, self.variables)
        if variable.mixed or change.startswith(f"{variable.path}="):
            return caption
        return Joined([caption, "→", variable.value_in(variant)])

    def simulate(self, how: RunOptions) -> tuple[Result, Page]:
        result = simulate(self.encounter, seed=self._seed, precision=self._precision, state=self.state, **how)
        return result, page_of(result)

    def compare(self, how: RunOptions) -> tuple[Result, Page]:
        variants: dict[str, Subject] = {AS_IT_STANDS: self.encounter}
        changes = self._changes()
        for id, title in (self.others[picked] for _, picked in self.rows() if picked in self.others):
            if (other := stored_subject(id, self.library).subject) is None:
                raise InputError(msg("“{title}” has errors. Open it in the builder to fix them.", title=title))
            variants[Joined([title, f"({id})"]) if title in variants else title] = other
        for group in [list(changes)] if changes and "together" in self.fields else [[change] for change in changes]:
            variant = changed(self.encounter, group)
            variants[Joined([self._caption(change, changes[change], variant) for change in group], ", ")] = variant
        if len(variants) < 2:
            raise InputError(msg("Pick something to change first."))
        measure = self.fields.get("measure", "win")
        result = compare(variants, seed=self._seed, measure=measure, precision=self._precision, state=self.state, **how)
        return result, comparison_page(result)

    def sweep(self, how: RunOptions) -> tuple[Result, Page]:
        mode = self.fields.get("mode", "range")
        if mode == "range" and not self._knobs():
            raise InputError(msg("Pick something to vary first."))
        if mode == "range" and math.prod(len(Knob.read(knob).values) for knob in self._knobs()) > MOST_POINTS:
            raise InputError(msg("Together the ranges have over {most:,} points. Take larger steps.", most=MOST_POINTS))
        result = sweep(
            self.encounter,
            *(self._knobs() if mode == "range" else ()),
            worth=self.fields.get("who") if mode == "worth" else None,
            rulings=mode == "rulings",
            measure=self.fields.get("measure", "win"),
            seed=self._seed,
            precision=self._precision,
            state=self.state,
            **how,
        )
        if isinstance(result, Sweep):
            result = replace(result, axes={in_words(name, self.variables): run for name, run in result.axes.items()})
            return result, sweep_page(result)
        result = replace(
            result, variants=[replace(one, name=in_words(one.name, self.variables)) for one in result.variants]
        )
        return result, ranking_page(result)

    def balance(self, how: RunOptions) -> tuple[Result, Page]:
        stated = [self._number(name, label) for name, label in GOALS.items()]
        if all(goal is None for goal in stated) or not all(0 <= (goal or 0) <= 100 for goal in stated):
            raise InputError(msg("Give at least one goal, from 0% to 100%."))
        win, down, death, wipe = (None if goal is None else goal / 100 for goal in stated)
        result = balance(
            self.encounter,
            *self._knobs(),
            win=win,
            down=down,
            death=death,
            wipe=wipe,
            seed=self._seed,
            state=self.state,
            **how,
        )
        offers = [
            replace(one, changes=[in_words(change, self.variables) for change in one.changes]) for one in result.offers
        ]
        result = replace(result, offers=offers, knobs=[in_words(knob, self.variables) for knob in result.knobs])
        return result, balance_page(result)


class Tool(NamedTuple):
    title: str
    purpose: str
    answer: Callable[[Question, RunOptions], tuple[Result, Page]]
    purpose_of_runs: str  # for an adventure


TOOLS = {
    "simulate": Tool(
        msg("Simulate"),
        msg("How does this fight usually go, and who is in danger?"),
        Question.simulate,
        msg("How far does the party get, and what does it run out of?"),
    ),
    "compare": Tool(
        msg("Compare"),
        msg("What would a change do, and is the difference more than chance?"),
        Question.compare,
        msg("What would a change do, such as a night’s rest before a fight?"),
    ),
    "sweep": Tool(
        msg_in("lab", "Sweep"),
        msg("How does the result change as a value goes up or down?"),
        Question.sweep,
        msg("How does the result change with each kind of rest, or with more foes?"),
    ),
    "balance": Tool(
        msg("Balance"),
        msg("Say how hard the fight should be, and get versions of it that match."),
        Question.balance,
        msg("Say how often the party should get through, and get versions that match."),
    ),
}


def _drawn(result: Result, language: str) -> list[tuple[str, str]]:
    from affray.lab.reports.charts import charts_of

    with reading_in(language):
        return [(translate(chart.title), chart.svg) for chart in charts_of(result)]
