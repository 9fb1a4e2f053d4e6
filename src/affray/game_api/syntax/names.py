"""Matches shortened names: `ban2` is Bandit 2, and `feint 2` is Feint II."""

import re
from collections.abc import Iterable
from functools import lru_cache

from affray.formats.words import fold, name_key

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


@lru_cache(maxsize=4096)
def _pieces(text: str) -> tuple[str, ...]:
    pieces = re.findall(r"\d+|[^\W\d_]+", name_key(text))
    if len(pieces) > 1:
        pieces[-1] = _ROMAN.get(pieces[-1], pieces[-1])
    return tuple(pieces)


def same(typed: str, names: Iterable[str]) -> list[str]:
    """The names that were typed in full, whatever the case, accents and spacing."""
    names = list(names)
    if typed in names:
        return [typed]
    pieces = _pieces(typed)
    return [name for name in names if fold(name) == fold(typed) or (pieces and _pieces(name) == pieces)]


def shortened(typed: str, names: Iterable[str]) -> list[str]:
    """The names whose words begin with what was typed, in order. Those that match from their first word win."""
    pieces = _pieces(typed)
    fitting = [name for name in names if pieces and _fits(pieces, _pieces(name))]
    if pieces and pieces[-1].isdigit():
        # `ban1` is Bandit 1, though there is a Bandit archer 1 as well.
        fitting = [name for name in fitting if len(_pieces(name)) == len(pieces)] or fitting
    return [name for name in fitting if _begins(_pieces(name)[0], pieces[0])] or fitting


def matches(typed: str, names: Iterable[str]) -> list[str]:
    names = list(names)
    return same(typed, names) or shortened(typed, names)


def _fits(pieces: tuple[str, ...], words: tuple[str, ...]) -> bool:
    rest = iter(words)
    return all(any(_begins(word, piece) for word in rest) for piece in pieces)


def _begins(word: str, piece: str) -> bool:
    return word == piece if piece.isdigit() else word.startswith(piece)
