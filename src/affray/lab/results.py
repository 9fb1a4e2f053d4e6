"""The parts of the lab's results: chances and means with their 95% intervals, as text and as JSON."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from statistics import NormalDist
from typing import Any

from affray.i18n import Joined, msg, number, plain

Z = NormalDist().inv_cdf(0.975)
MOST_LISTED = 4  # in a repr

Value = str | int | float | None
Cells = list[tuple[str, Value]]  # a row: each value with its column


@dataclass(frozen=True)
class Result:
    def __init_subclass__(cls) -> None:
        # `dataclass` would write a repr of every field, which runs to pages. It keeps one that the class has.
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._brief()}>"

    def _brief(self) -> str:
        """What the repr says after the class's name."""
        shown = (field.name for field in fields(self) if field.name[0] != "_")
        return " ".join(f"{name}={_short(getattr(self, name))}" for name in shown)

    def to_json(self) -> dict[str, Any]:
        """The result as plain data, which is what `--json` prints."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self) if field.name[0] != "_"}

    def _sentences(self) -> dict[str, str]:
        """The fields that hold prose, as messages that a front can translate."""
        return {}


@dataclass(frozen=True)
class Findings(Result):
    """What a function of the lab returns."""

    def rows(self) -> list[dict[str, Value]]:
        """Flat dictionaries that all have the same keys, for a data frame. They are the rows of `--csv`."""
        return as_rows(self._cells())

    def _cells(self) -> Iterable[Cells]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        # The reports build on the results, and are slow to import, so they are loaded only here.
        return str(import_module("affray.lab.reports.notebook").notebook_html(self))


def as_rows(table: Iterable[Cells]) -> list[dict[str, Value]]:
    """A column that has the name of an earlier one, as a switch may have an event's, gets `_` after it."""
    rows, columns = [], list[str]()
    for cells in table:
        for name, _ in cells[len(columns) :]:
            while name in columns:
                name += "_"
            columns.append(plain(name))
        values = (plain(value) if isinstance(value, str) else value for _, value in cells)
        rows.append(dict(zip(columns, values, strict=True)))
    return rows


def figure_cells(figures: "dict[str, Chance | Mean]") -> Cells:
    return [
        (name + end, float(value))
        for name, figure in figures.items()
        for end, value in (("", figure.value), ("_low", figure.low), ("_high", figure.high))
    ]


def few(texts: Sequence[str]) -> str:
    more = [f"and {len(texts) - MOST_LISTED} more"] if len(texts) > MOST_LISTED else []
    return ", ".join([*texts[:MOST_LISTED], *more])


def _short(value: object) -> str:
    if isinstance(value, Chance | Mean):
        return str(value)
    if isinstance(value, float | Fraction):
        return f"{float(value):.4g}"
    if isinstance(value, dict):
        return "{" + few([f"{name}: {_short(item)}" for name, item in value.items()]) + "}"
    return f"[{few(list(map(_short, value)))}]" if isinstance(value, list) else repr(value)


def _plain(value: object) -> object:
    if isinstance(value, Result):
        return value.to_json()
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, Fraction):
        return {"p": float(value), "fraction": fraction_text(value)}
    if isinstance(value, dict):
        return {plain(str(name)): _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class Chance(Result):
    """How often something happened, with its Wilson interval."""

    p: float
    low: float
    high: float
    _fights: int

    @classmethod
    def of(cls, hits: int, fights: int) -> "Chance":
        middle = (hits + Z * Z / 2) / (fights + Z * Z)
        reach = Z * math.sqrt(hits * (fights - hits) / fights + Z * Z / 4) / (fights + Z * Z)
        return cls(hits / fights, middle - reach if hits else 0.0, middle + reach if hits < fights else 1.0, fights)

    @property
    def value(self) -> float:
        return self.p

    @property
    def error(self) -> float:
        return max(self.p - self.low, self.high - self.p)

    def interval(self) -> str:
        places = self._places()
        # Rounded outward, so that a rare event's interval never shrinks to nothing.
        low, high = math.floor(self.low * 10 ** (places + 2)), math.ceil(self.high * 10 ** (places + 2))
        return Joined([number(low / 10**places, f".{places}f"), number(high / 10 ** (places + 2), f".{places}%")], "–")

    def _brief(self) -> str:
        return f"{self} ({self.interval()})"

    def _places(self) -> int:
        return 1 if self._fights < 500_000 else 2 if self._fights < 50_000_000 else 3

    def __str__(self) -> str:
        if self.p in (0, 1):
            return msg("all {fights:,}" if self.p else "none in {fights:,}", fights=self._fights)
        return percent(self.p, self._places())


@dataclass(frozen=True)
class Mean(Result):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, total: int, squares: int, fights: int) -> "Mean":
        reach = Z * standard_error(total, squares, fights)
        return cls(total / fights, total / fights - reach, total / fights + reach)

    @property
    def value(self) -> float:
        return self.mean

    @property
    def error(self) -> float:
        return self.high - self.mean

    def interval(self) -> str:
        return Joined([number(self.low, ".2f"), number(self.high, ".2f")], "–")

    def _brief(self) -> str:
        return f"{self.mean:.4g} ({self.low:.4g} to {self.high:.4g})"

    def __str__(self) -> str:
        return amount(self.mean)


def standard_error(total: int, squares: int, fights: int) -> float:
    return math.sqrt((squares * fights - total * total) / max(fights - 1, 1)) / fights


def student_t(fights: int) -> float:
    """What stands for Z when the spread is estimated from so few fights, by Fisher's series."""
    freedom = max(fights - 1, 1)
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Format a chance. Only an impossible event is shown as 0%, and only a certain one as 100%."""
    least, spec = 10**-places, f".{places}%"
    if chance in (0, 1):
        return number(int(chance), ".0%")
    if chance * 100 < least:
        return msg("under {figure}", figure=number(least / 100, spec))
    if chance * 100 > 100 - least:
        return msg("over {figure}", figure=number(1 - least / 100, spec))
    return number(float(chance), spec)


def amount(mean: float) -> str:
    return msg("under {figure}", figure=number(0.01)) if 0 < mean < 0.01 else number(mean, ",.2f")


def fraction_text(value: Fraction) -> str:
    # Python refuses to print a very long integer, but not a Decimal.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def quantile(counts: dict[int, int], share: float) -> int:
    """The least value at or under which this share of the counts lies."""
    wanted, seen = share * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            break
    return value


def roughly(chance: float) -> str:
    """A whole percentage that is never 0% or 100%, since a simulation cannot show certainty."""
    return percent(min(max(chance, 0.001), 0.999), 0)
