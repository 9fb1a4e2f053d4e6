"""One thing that the lab can vary, and how what is typed for it becomes a change or a range."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from affray.encounters.adventure_paths import value_anywhere
from affray.errors import EncounterError, InputError
from affray.formats import values
from affray.formats.field_problems import said_of
from affray.formats.words import quoted
from affray.i18n import Joined, msg
from affray.lab.adventure_setups import Subject
from affray.lab.changes import MOST_VALUES, Knob, as_typed, changed, listed_values
from affray.web.editor import words
from affray.web.editor.problems import with_captions

_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-"}
_SPAN = re.compile(r"(.+?)\.\.(.+?)(?::(.+))?")


class Variable(NamedTuple):
    path: str  # as the lab spells it
    group: str
    label: str
    now: Any
    choices: tuple[str, ...] = ()
    fighter: str = ""  # the name of the sheet that it belongs to, if any
    sheet_path: str = ""  # the start of `path` that means that sheet
    mixed: bool = False  # it belongs to several sheets whose values differ, so it has no `now`
    whole: bool = False  # a list, dice or a word: it is replaced by what is typed, and never added to

    @property
    def is_relative(self) -> bool:
        """Whether it is varied by adding to it, as dice are, and not by setting it."""
        return not (self.choices or self.whole) and (self.mixed or not isinstance(self.now, int | None))

    @property
    def choice_terms(self) -> str:
        return Joined(map(words.term, self.choices), ", ")

    @property
    def _step(self) -> int:
        least = 1 if self.is_relative else abs(self.now or 0) // 12 + 1
        return least if least < 5 else 5 * round(least / 5)

    def span(self, encounter: Subject) -> tuple[str, str, str]:
        """The suggested range within the game's limits: its first value, its last and its step."""
        if self.whole:
            return self.now, "", ""
        now = 0 if self.is_relative else self.now or 0
        near = [now + steps * self._step for steps in (range(-2, 3) if self.is_relative else range(-4, 5))]
        allowed = [value for value in near if (value > 0 or now <= 0) and self._allows(value, encounter)] or [now]
        return self._typed(allowed[0]), self._typed(allowed[-1]), str(self._step)

    def another(self, encounter: Subject) -> str:
        """The suggested value for a comparison. If it is a number or a choice, it differs from the present one."""
        if self.is_relative or self.whole:
            return "+1" if self.mixed else words.typed(self.now)
        if self.choices:
            return next((choice for choice in self.choices if choice != words.typed(self.now)), self.choices[0])
        more = (self.now or 0) + self._step
        return self._typed(more if self._allows(more, encounter) else more - 2 * self._step)

    def _typed(self, value: int) -> str:
        """A value as it must be typed. A negative one needs `=`, or it would be subtracted."""
        return f"={value}" if value < 0 and self.now and not self.is_relative else str(value)

    def change(self, text: str) -> str:
        """Turn the text under To into the lab's syntax. A sign adds or subtracts, and `=-2` is the value -2."""
        sign, amount = _sign_and_amount(text)
        if not amount:
            raise InputError(msg("Enter a new value for “{name}”.", name=self.label))
        if self.whole:
            return f"{self.path}={self._whole_value(text)}"
        if not sign or self.choices:
            return f"{self.path}={text if self.choices else amount}"
        if self.now is None and not self.mixed:
            raise InputError(
                msg("“{name}” has no value to add to. Type the new value without a sign.", name=self.label)
            )
        try:
            values.roll(amount.removesuffix("%") if str(self.now).endswith("%") else amount)
        except ValueError:
            raise InputError(
                msg("“{name}” needs a number or dice after the sign, not {text}.", name=self.label, text=quoted(amount))
            ) from None
        return f"{self.path}{sign}={amount}"

    def _whole_value(self, text: str) -> str:
        """A list may be typed without its brackets."""
        return f"[{text}]" if len(listed_values(text)) > 1 else text

    def value_in(self, encounter: Subject) -> str:
        value = value_anywhere(encounter, self.path if "." in self.path else f"rules.{self.path}")
        return as_typed(value) if isinstance(value, list) else words.term(value)

    def _allows(self, value: int, encounter: Subject) -> bool:
        try:
            changed(encounter, [Knob(self.path, [], self.is_relative).change(str(value))])
        except InputError:
            return False
        return True

    def knob(self, first: str, last: str, step: str) -> str:
        if self.choices:
            return f"{self.path}={','.join(self.choices)}"
        if self.whole:
            typed = listed_values(first, ";" if ";" in first else ",")
            if not typed:
                raise InputError(msg("Enter a new value for “{name}”.", name=self.label))
            return f"{self.path}={','.join(map(self._whole_value, typed))}"
        low, high = self._end(msg("Add from" if self.is_relative else "From"), first), self._end(msg("To"), last)
        by = self._whole(msg("In steps of"), step)
        if low > high:
            raise InputError(
                msg(
                    "“{name}”: the range must run upward, not from {low} to {high}.",
                    name=self.label,
                    low=low,
                    high=high,
                )
            )
        if by < 1:
            raise InputError(msg("“{name}”: “In steps of” must be 1 or more.", name=self.label))
        if len(range(low, high + 1, by)) > MOST_VALUES:
            raise InputError(
                msg(
                    "“{name}”: the range has over {most:,} values. Take larger steps.",
                    name=self.label,
                    most=MOST_VALUES,
                )
            )
        return f"{self.path}{'+' if self.is_relative else ''}={low}..{high}:{by}"

    def _end(self, field: str, text: str) -> int:
        sign, amount = _sign_and_amount(text)
        number = self._whole(field, amount)
        start = 0 if self.is_relative or not sign else self.now or 0
        return start - number if sign == "-" else start + number

    def _whole(self, field: str, text: str) -> int:
        try:
            return values.number(text.removesuffix("%"))
        except ValueError as error:
            raise InputError(about(self.label, about(field, str(error)))) from None


def _sign_and_amount(text: str) -> tuple[str, str]:
    if text[:1] in _SIGNS:
        return _SIGNS[text[0]], text[1:].strip()
    return "", text.removeprefix("=").strip().removeprefix("+")


def about(label: str, detail: str) -> str:
    """What is wrong with a value, said of the field with this label."""
    return said_of(msg("“{name}”", name=label), detail)


def in_the_forms_words(error: EncounterError, changes: Mapping[str, Variable]) -> InputError:
    """Reword the lab's error with the form's labels. `changes` maps each change to its variable."""
    variables, lines = {quoted(change): variable for change, variable in changes.items()}, []
    for problem in error.problems:
        variable = variables.get(problem.file)
        lines.append(with_captions(about(variable.label, problem.detail) if variable else problem.cause))
    return InputError(Joined(dict.fromkeys(lines), "\n"))


def in_words(change: str, variables: dict[str, Variable]) -> str:
    """Turn a change, a range or an axis's caption from the lab's syntax into the form's words."""
    left, equals, value = change.partition("=")
    path, sign = (left[:-1].rstrip(), left[-1]) if left not in variables and left.endswith(("+", "-")) else (left, "")
    if path not in variables:
        return change
    if not equals:
        return Joined([variables[path].label, sign])
    if span := _SPAN.fullmatch(value):
        first, last, step = span.groups("1")
        worded: str = msg(
            "{first} to {last}" if step == "1" else "{first} to {last} by {step}", first=first, last=last, step=step
        )
    else:
        worded = Joined(
            [words.term({"true": True, "false": False}.get(one, one)) for one in listed_values(value)], ", "
        )
    return Joined([variables[path].label, " ", sign or "→ ", worded], "")
