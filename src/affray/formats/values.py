"""Reads single typed-in values. Each reader raises ValueError with a message about `THE_VALUE`."""

import math
import re
import unicodedata

from affray.engine.dice import Roll
from affray.errors import InputError
from affray.formats import limits
from affray.formats.dice import read_dice
from affray.formats.field_problems import THE_VALUE
from affray.formats.words import PLAIN_MINUS, choice_named, key, printable, quoted
from affray.i18n import msg

_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TRUTHS = {"true": True, "yes": True, "on": True, "y": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "n": False, "0": False}


class NotANumberError(ValueError):
    """The value is no number at all, as opposed to one that is out of range."""


def decimal(value: object) -> float:
    if isinstance(value, str) and len(value) <= limits.TEXT:
        tidy = unicodedata.normalize("NFKC", value).translate(PLAIN_MINUS).strip()
        if _GROUPED.fullmatch(tidy):
            raise ValueError(
                msg(
                    "{field} is unclear: {value} could be thousands or a fraction. Write plain digits.",
                    field=THE_VALUE,
                    value=quoted(value),
                )
            )
        if _DECIMAL.fullmatch(tidy):
            return _in_range(float(tidy.replace(",", ".")), value)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        return _in_range(value, value)
    raise NotANumberError(msg("{field} must be a number, not {value}.", field=THE_VALUE, value=quoted(value)))


def _in_range(amount: float, value: object) -> float:
    if not -limits.NUMBER <= amount <= limits.NUMBER:
        raise ValueError(
            msg(
                "{field} must be between -{limit:,} and {limit:,}, not {value}.",
                field=THE_VALUE,
                limit=limits.NUMBER,
                value=quoted(value),
            )
        )
    return amount


def number(value: object) -> int:
    amount = decimal(value)
    if amount != int(amount):
        raise ValueError(msg("{field} must be a whole number, not {value}.", field=THE_VALUE, value=quoted(value)))
    return int(amount)


def truth(value: object, *, translated: bool = True) -> bool | None:
    """Read a word for yes or no, in English or, if `translated`, in any language. None if the value is neither."""
    if isinstance(value, str):
        return _TRUTHS.get((choice_named(value, _TRUTHS) or "") if translated else key(value))
    return bool(value) if isinstance(value, int) and value in (0, 1) else None


def _as_text(value: object, longest: int) -> str:
    if isinstance(value, int | float) and abs(value) < 10**limits.NAME:
        value = str(value).lower()
    if not isinstance(value, str):
        if isinstance(value, dict | list):
            raise ValueError(
                msg(
                    "{field} must be text, not {value}. Put it in quotes if it holds a colon or brackets.",
                    field=THE_VALUE,
                    value=quoted(value),
                )
            )
        raise ValueError(msg("{field} must be text, not {value}.", field=THE_VALUE, value=quoted(value)))
    tidy = unicodedata.normalize("NFC", value) if len(value) <= 2 * longest else value
    if len(tidy.strip()) > longest:
        raise ValueError(msg("{field} is too long: the limit is {limit} characters.", field=THE_VALUE, limit=longest))
    return tidy


def name(value: object) -> str:
    tidy = _as_text(value, limits.NAME).strip()
    if not tidy:
        raise ValueError(msg("{field} cannot be empty.", field=THE_VALUE))
    if printable(tidy) != tidy or "\n" in tidy or "\t" in tidy:
        raise ValueError(
            msg(
                "{field} cannot hold line breaks or control characters, as {value} does.",
                field=THE_VALUE,
                value=quoted(tidy),
            )
        )
    return " ".join(tidy.split())


def text(value: object) -> str:
    tidy = printable(_as_text(value, limits.TEXT).replace("\r\n", "\n").replace("\xa0", " ")).strip()
    # Spelling out control characters makes the text longer.
    return _as_text(tidy, limits.TEXT)


def word(value: object) -> str:
    return name(key(name(value)))


def share(value: object) -> int:
    """A whole percentage, from `50%`, `50` or `0.5`."""
    marked = isinstance(value, str) and value.strip().endswith("%")
    try:
        amount = decimal(str(value).strip().removesuffix("%") if marked else value)
    except ValueError:
        raise ValueError(
            msg("{field} must be a share such as 50%, not {value}.", field=THE_VALUE, value=quoted(value))
        ) from None
    if not marked and amount == 1:
        raise ValueError(msg("{field} is unclear: write 1% or 100%.", field=THE_VALUE))
    percent = amount * 100 if not marked and amount < 1 else amount
    if not 0 <= percent <= 100 or not math.isclose(percent, round(percent)):
        raise ValueError(
            msg(
                "{field} must be a whole percentage from 0% to 100%, not {value}.", field=THE_VALUE, value=quoted(value)
            )
        )
    return round(percent)


def roll(value: object) -> Roll:
    if isinstance(value, Roll):
        return value
    if isinstance(value, float):
        value = number(value)
    if not isinstance(value, str | int):
        raise ValueError(msg("{field} must be dice such as 1d6+4, not {value}.", field=THE_VALUE, value=quoted(value)))
    try:
        return read_dice(value)
    except InputError as error:
        raise ValueError(str(error)) from None
