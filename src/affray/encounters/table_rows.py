"""Reads the rows under a table's header into unchecked sheets."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from affray.encounters.columns import Column, columns_of, form, has_assumed_health, singular
from affray.errors import EncounterError
from affray.formats import limits
from affray.formats.documents import read_document
from affray.formats.field_problems import said_of
from affray.formats.places import TOO_MANY_FIGHTERS, Place, PlacedDict, PlacedList, Report, as_list, located, placed
from affray.formats.tables import LostCell, Row, column_letters
from affray.formats.words import DASHES, did_you_mean, nearest, pieces, quoted
from affray.game_api.protocol import AnyGame
from affray.i18n import Joined, msg

_MOST_LISTED = 20  # hidden rows that a warning names
_BLANK = re.compile(rf"[:{DASHES}-]+|n/a|null", re.IGNORECASE)
# A spreadsheet takes 2/10/15 for a date, and saves it as text with the full year.
_DAY, _YEAR = "[0-3]?[0-9]", "(19|20)[0-9]{2}"
_SAVED_DATE = re.compile(rf"({_DAY}[/.-] ?{_DAY}[/.-] ?{_YEAR}|{_YEAR}[/.-]{_DAY}[/.-]{_DAY})([ T][0-9:]+( [AP]M)?)?")
_PAIR = re.compile(rf"(.*?[^\s:=]) ?[\s:=] ?([+{DASHES}-]?[0-9]+)|([^:=()]+?) ?[:=] ?(.+)")
_TRUTHS = dict.fromkeys(("x", "j", "wahr", "vrai", "oui", "✓", "✔"), "yes")
_TRUTHS |= dict.fromkeys(("falsch", "faux", "non"), "no")
_TOTALS = ("total", "totals", "sum", "average", "summe", "gesamt")


class RowReader:
    def __init__(self, file: str, header: Row, game: AnyGame, sheets: PlacedList, report: Report) -> None:
        self._file, self._header, self._sheets, self._report = file, header, sheets, report
        self._game, self._known = game, columns_of(game)
        self._columns: dict[int, Column] = {}
        self._unread: dict[int, None] = {}
        self._written = 0
        if len(header.cells) > limits.COLUMNS:
            report.stop(
                Place(file, header.number),
                msg("There are too many columns: the limit is {limit}.", limit=limits.COLUMNS),
            )
        for index, text in header.cells.items():
            column = self._known.find(text)
            # Weapon, Damage, Weapon, Damage: the second pair is the second weapon.
            while column in self._columns.values() and column and column.entry is not None:
                column = column._replace(entry=column.entry + 1)
            if column in self._columns.values() and column and column.kind != "lines":
                first = next(place for place, other in self._columns.items() if other == column)
                cause = msg(
                    "{header} says the same as column {column}. Remove one of them.",
                    header=quoted(text),
                    column=column_letters(first),
                )
                report.add(self._place(header, index), cause)
            elif column is not None:
                self._columns[index] = column

    def read(self, rows: Iterable[Row]) -> None:
        listed = list(self._within_limits(self._visible(rows)))
        self._learn_keys(listed)
        above: PlacedDict | None = None
        for own in listed:
            continues = above is not None and self._continues(own)
            row = self._with_merged(own, continues)
            used = [self._columns[index] for index in row.cells if index in self._columns]
            name = next((text for at, text in row.cells.items() if self._field(at) == "name"), "")
            if above is not None and continues:
                self._fill(above, row)
            elif not used or form(name) in _TOTALS or (len(used) == 1 and used[0].field != "use"):
                text = " ".join(row.cells.values())
                self._warn(self._place(row), msg("{text} is not a fighter's row, and was not read.", text=quoted(text)))
                above = None
            elif len(self._sheets) == limits.FIGHTERS:
                self._report.stop(self._place(row), TOO_MANY_FIGHTERS)
            else:
                above = PlacedDict(self._place(row))
                self._sheets.put(above, above.place)
                self._fill(above, row)
                self._warn_of_assumed_health(above, name)
        for index in self._unread:
            text = self._header.cells.get(index, "")
            closest = nearest(text, self._known.known) if text else None
            column = column_letters(index)
            if text:
                kept = msg(
                    "Column {column} ({header}) is not a key of a sheet, and is kept as a note.",
                    column=column,
                    header=quoted(text),
                )
            else:
                kept = msg("Column {column} has no header, and is kept as a note.", column=column)
            self._warn(Place(self._file), Joined([kept, did_you_mean(closest and closest.replace("_", " "))]))

    def _warn(self, place: Place, warning: str) -> None:
        self._report.warn(located(place, warning))

    def _field(self, index: int) -> str:
        return self._columns[index].field if index in self._columns else ""

    def _is_entry(self, index: int) -> bool:
        return index in self._columns and self._columns[index].entry is not None

    def _from_above(self, row: Row) -> dict[int, str]:
        """The cells that are merged down into this row from an earlier one under the header."""
        areas = (item for item in row.merged.items() if self._header.number < item[1].first_row < row.number)
        return {index: area.text for index, area in areas if index in self._columns and not _BLANK.fullmatch(area.text)}

    def _continues(self, row: Row) -> bool:
        """Whether a row adds to the fighter above: it shares that one's name cell, or has only a weapon's cells."""
        used = [index for index, text in row.cells.items() if index in self._columns and not _BLANK.fullmatch(text)]
        return "name" in map(self._field, self._from_above(row)) or (bool(used) and all(map(self._is_entry, used)))

    def _with_merged(self, row: Row, continues: bool) -> Row:
        """The row with the cells that are merged down into it: all for a new fighter, or a further weapon's own."""
        cells = self._from_above(row)
        if continues:
            adds_weapon = any(map(self._is_entry, row.cells))
            cells = {index: text for index, text in cells.items() if adds_weapon and self._is_entry(index)}
        return row._replace(cells=dict(sorted((row.cells | cells).items())))

    def _visible(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows that are not hidden, and do not add to a hidden fighter."""
        hidden: list[str] = []
        fighter_is_hidden = False
        for row in rows:
            if (row.hidden or fighter_is_hidden) and not self._continues(row):
                fighter_is_hidden = row.hidden
            if row.hidden or fighter_is_hidden:
                hidden.append(str(row.number))
            else:
                yield row
        if hidden:
            listed = ", ".join(hidden[:_MOST_LISTED]) + (", …" if len(hidden) > _MOST_LISTED else "")
            self._warn(Place(self._file), msg("Hidden or filtered rows were not read: {rows}.", rows=listed))

    def _warn_of_assumed_health(self, sheet: PlacedDict, name: str) -> None:
        index = next((index for index in self._columns if self._field(index) in self._game.stats[:1]), None)
        if index is not None and has_assumed_health(self._game, sheet):
            warning = msg(
                "{name} has no {header}, and nothing to derive it from, so a default is used. Fill in the cell.",
                name=quoted(name),
                header=quoted(self._header.cells[index]),
            )
            self._warn(Place(self._file, sheet.place.line, column_letters(index)), warning)

    def _within_limits(self, rows: Iterable[Row]) -> Iterator[Row]:
        cells = characters = 0
        for count, row in enumerate(rows):
            cells += len(row.cells)
            characters += sum(map(len, row.cells.values()))
            if count >= limits.ROWS:
                self._report.stop(self._place(row), TOO_MANY_FIGHTERS)
            if cells > limits.FILE_VALUES or characters > limits.TABLE_CHARACTERS:
                cause = msg(
                    "The table is too large: the limit is {cells:,} filled cells and {characters:,} characters.",
                    cells=limits.FILE_VALUES,
                    characters=limits.TABLE_CHARACTERS,
                )
                self._report.stop(self._place(row), cause)
            filled = {index: text for index, text in row.cells.items() if not _BLANK.fullmatch(text)}
            # A long table repeats its header on each page.
            if filled and row.cells != self._header.cells:
                yield row._replace(cells=filled)

    def _learn_keys(self, rows: list[Row]) -> None:
        """Where skills have any names, a column is a skill if some weapon's `skill` names it."""
        unknown = {form(text): index for index, text in self._header.cells.items() if index not in self._columns}
        for index, column in list(self._columns.items()):
            if field := self._known.mapping_for(column):
                for text in {row.cells[index] for row in rows if index in row.cells}:
                    if form(text) in unknown:
                        self._columns[unknown[form(text)]] = Column(field, text)

    def _place(self, row: Row, index: int | None = None) -> Place:
        return Place(self._file, row.number, "" if index is None else column_letters(index))

    def _fill(self, sheet: PlacedDict, row: Row) -> None:
        entries: dict[tuple[int, str], PlacedDict] = {}
        for index, text in row.cells.items():
            place, column = self._place(row, index), self._columns.get(index)
            if (
                column
                and index in row.merged
                and any(index < at <= row.merged[index].last_column for at in self._columns)
            ):
                warning = msg(
                    "{text} is merged across columns, and was read only as {header}.",
                    text=quoted(text),
                    header=quoted(self._header.cells[index]),
                )
                self._warn(place, warning)
            if column is None and index > max(self._header.cells):
                cause = msg(
                    "{text} lies beyond the last header. Add one, or put a cell with a separator in quotes.",
                    text=quoted(text),
                )
                self._report.add(place, cause)
            elif column is None:
                self._unread[index] = None
                note = f"{self._header.cells[index]}: {text}" if index in self._header.cells else text
                self._put(sheet, "notes", [] if isinstance(text, LostCell) else [note[: limits.TEXT]], place)
            elif isinstance(text, LostCell):
                self._report.add(place, said_of(quoted(self._header.cells[index]), text.reason))
            elif column.kind not in ("text", "lines") and _SAVED_DATE.fullmatch(text):
                cause = msg(
                    "{header} is {text}, so it was turned into a date by the spreadsheet. Format the column as "
                    "text, and type it again.",
                    header=quoted(self._header.cells[index]),
                    text=quoted(text),
                )
                self._report.add(place, cause)
            elif column.entry is not None:
                entry = entries.setdefault((column.entry, column.field), PlacedDict(place._replace(column="")))
                self._put(entry, column.inner, self._value(text, column, place), place)
            else:
                value = self._value(text, column, place)
                self._put(sheet, column.field, {column.inner: value} if column.inner else value, place)
        for (number, field), entry in sorted(entries.items()):
            if field in self._known.named and entry.spelling("name") is None:
                entry.put("name", singular(field) + (f" {number}" if number > 1 else ""), entry.place)
            self._put(sheet, field, as_list(entry, entry.place), entry.place)

    def _put(self, into: PlacedDict, name: str, value: Any, place: Place) -> None:
        """Set a key, or extend its list or mapping, as those may be spread over several cells."""
        value = value if isinstance(value, PlacedList | PlacedDict) else placed(value, place, self._report)
        there = into.value(name)
        if there is None:
            into.put(name, value, place)
        elif isinstance(there, PlacedList) and isinstance(value, PlacedList):
            for item, item_place in zip(value, value.places, strict=True):
                there.put(item, item_place)
        elif isinstance(there, PlacedDict) and isinstance(value, PlacedDict):
            for inner, item in value.items():
                self._put(there, inner, item, place)
        else:
            self._report.add(place, msg("{name} is given twice in this row.", name=quoted(name)))

    def _value(self, text: str, column: Column, place: Place) -> Any:
        if column.kind == "text":
            return " ".join(text.split())
        if column.kind == "lines":
            return [line for line in text.split("\n") if line.strip()]
        if column.kind == "truth":
            return _TRUTHS.get(text.casefold(), text)
        if len(text) > limits.TEXT:
            self._report.stop(place, msg("The cell is too long: the limit is {limit} characters.", limit=limits.TEXT))
        if text.startswith(("[", "{")):
            return self._written_out(text, place)
        if column.kind == "value":
            return self._known.word(text)
        if form(text) in ("none", "keine"):
            return {} if column.kind == "pairs" else []
        items = pieces(text, ",;\n" if re.search(r"[^\W\d]", text) else ",;\n/ ")
        pairs = [_PAIR.fullmatch(" ".join(item.split())) for item in items if len(item) < 2 * limits.NAME]
        if column.kind == "list" or len(list(filter(None, pairs))) < len(items):
            if column.kind == "pairs":
                self._report.add(
                    place, msg("{text} must be names with values, like 'stealth 5, riding 3'.", text=quoted(text))
                )
            return {} if column.kind == "pairs" else items
        mapping = PlacedDict(place)
        for pair in filter(None, pairs):
            self._put(mapping, self._known.word(pair[1] or pair[3]), pair[2] or pair[4], place)
        return mapping

    def _written_out(self, text: str, place: Place) -> Any:
        """Parse a cell that holds YAML in brackets, for a value that no column can express."""
        self._written += len(text)
        if self._written > limits.ENCOUNTER_BYTES // 4:
            self._report.stop(place, msg("Too much of the table is written in brackets. Put it in a sheet file."))
        own = Report()
        try:
            value = read_document(text, self._file, own)
            own.raise_any()
        except EncounterError as error:
            self._report.stop(place, error.problems[0].cause)
        return placed(value, place, self._report)
