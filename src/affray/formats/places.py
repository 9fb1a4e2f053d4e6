"""Data that records the file and line of each part, and the report of its problems."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, NoReturn

from affray.errors import EncounterError, Problem
from affray.formats import limits
from affray.formats.shapes import repeated
from affray.formats.words import key, printable, quoted
from affray.i18n import msg


class Place(NamedTuple):
    file: str
    line: int = 0
    column: str = ""  # in a table, whose lines are its rows


class PlacedDict(dict[str, Any]):
    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: dict[str, Place] = {}
        self._spellings: dict[str, str] = {}

    def put(self, name: str, value: Any, place: Place) -> None:
        """Set a key, replacing any other spelling of it."""
        spelling = self._spellings.setdefault(key(name), name)
        self[spelling] = value
        self.places[spelling] = place

    def spelling(self, name: str) -> str | None:
        """A key as it was typed, if it is there."""
        spelling = self._spellings.get(key(name))
        return spelling if spelling in self else None

    def value(self, name: str) -> Any:
        spelling = self.spelling(name)
        return None if spelling is None else self[spelling]

    def place_of(self, name: str) -> Place:
        spelling = self.spelling(name)
        return self.place if spelling is None else self.places[spelling]

    def without(self, *names: str) -> "PlacedDict":
        rest = type(self)(self.place)
        for name, value in self.items():
            if key(name) not in names:
                rest.put(name, value, self.places[name])
        return rest


class PlacedList(list[Any]):
    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: list[Place] = []

    def put(self, value: Any, place: Place) -> None:
        self.append(value)
        self.places.append(place)


def as_list(value: Any, place: Place) -> PlacedList:
    """A lone entry may stand without a list around it."""
    if isinstance(value, PlacedList):
        return value
    items = PlacedList(place)
    if value is not None:
        items.put(value, place)
    return items


class Report:
    """Collects problems, so that a person sees them all at once."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        self.warnings: list[str] = []
        self._added = 0

    def copy(self) -> "Report":
        other = Report()
        other.problems, other.warnings = dict(self.problems), list(self.warnings)
        return other

    def add(self, place: Place, cause: str) -> None:
        cause = _in_column(place, cause)
        self.problems[Problem(printable(place.file), place.line, printable(cause))] = None
        self._added += 1
        if self._added > limits.PROBLEMS:
            raise EncounterError(
                [*self._in_order(), Problem("", 0, msg("There are too many problems to list them all."))]
            )

    def warn(self, warning: str) -> None:
        if printable(warning) not in self.warnings[: limits.PROBLEMS]:
            self.warnings.append(printable(warning))

    def stop(self, place: Place, cause: str) -> NoReturn:
        """Add a problem after which nothing more can be read, and raise all problems so far."""
        self.add(place, cause)
        raise EncounterError(self._in_order())

    def raise_any(self) -> None:
        if self.problems:
            raise EncounterError(self._in_order())

    def _in_order(self) -> list[Problem]:
        files = {file: rank for rank, file in enumerate(dict.fromkeys(problem.file for problem in self.problems))}
        return sorted(self.problems, key=lambda problem: (files[problem.file], problem.line))


TOO_DEEP = msg("This is nested too deeply: the limit is {limit} levels.", limit=limits.DEPTH)
TOO_MANY_FIGHTERS = msg("There are too many fighters: the limit is {limit}.", limit=limits.FIGHTERS)


def _in_column(place: Place, cause: str) -> str:
    return msg("column {column}: {cause}", column=place.column, cause=cause) if place.column else cause


def located(place: Place, warning: str) -> str:
    """A warning that begins with its place, as a problem does."""
    return str(Problem(place.file, place.line, _in_column(place, warning)))


class Budget:
    """Limits how large data may grow while its references are expanded."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._values = self._characters = 0

    def spend(self, value: object, depth: int, place: Place) -> None:
        self._values += 1
        self._characters += len(value) if isinstance(value, str) else 0
        if depth > limits.DEPTH and isinstance(value, dict | list | tuple):
            self._report.stop(place, TOO_DEEP)
        if self._values > limits.WRITTEN_OUT_VALUES or self._characters > limits.WRITTEN_OUT_CHARACTERS:
            self._report.stop(place, msg("This is too large once all its references are filled in."))


def placed(
    data: object,
    place: Place,
    report: Report,
    convert: Callable[[object], object] = lambda value: value,
    within: Callable[[Place, str | int], Place] = lambda place, _: place,
) -> Any:
    """Copy plain data into placed data. Every part is at `place`, unless `within` gives it a place of its own."""
    budget = Budget(report)

    def copy(value: object, depth: int, place: Place) -> Any:
        value = convert(value)
        budget.spend(value, depth, place)
        if isinstance(value, dict):
            mapping = PlacedDict(place)
            for typed, item in zip(map(convert, value), value.values(), strict=True):
                name = typed if isinstance(typed, str) else quoted(typed)
                budget.spend(name, depth, place)
                if (first := mapping.spelling(name)) is None:
                    mapping.put(name, copy(item, depth + 1, inner := within(place, name)), inner)
                else:
                    report.add(place, repeated(name, first).cause)
            return mapping
        if isinstance(value, list | tuple):
            items = PlacedList(place)
            for index, item in enumerate(value):
                items.put(copy(item, depth + 1, inner := within(place, index)), inner)
            return items
        return value

    return copy(data, 1, place)


class Spot(NamedTuple):
    """The value and place at the end of a path. `steps` are the parts of the path that exist in the data."""

    value: Any
    place: Place
    steps: tuple[str | int, ...]


def follow(data: Any, place: Place, path: Iterable[str | int]) -> Spot:
    """Go as far along `path` as the data allows, passing over steps that it does not have."""
    steps: list[str | int] = []
    for step in path:
        if isinstance(data, PlacedDict) and (spelling := data.spelling(str(step))) is not None:
            data, place = data[spelling], data.places[spelling]
            steps.append(spelling)
        elif isinstance(data, PlacedList) and isinstance(step, int) and 0 <= step < len(data):
            data, place = data[step], data.places[step]
            steps.append(step)
    return Spot(data, place, tuple(steps))
