"""The installed languages, the choice among them, and each one's catalogue."""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from affray.i18n.compiling import PROPER_NAME, compiled

ENGLISH = "en"
_FOLDER = Path(__file__).with_name("locale")

current_language: ContextVar[str] = ContextVar("language", default=ENGLISH)
"""The language of whoever is reading. A front sets it for each command or request."""


@cache
def _files() -> dict[str, Path]:
    """Each language's catalogue. AFFRAY_CATALOGUES names a folder with further ones."""
    folders = [_FOLDER, *map(Path, filter(None, [os.environ.get("AFFRAY_CATALOGUES")]))]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.po"))}


def languages() -> list[str]:
    return [ENGLISH, *_files()]


def choose_language(wishes: Iterable[str | None]) -> str:
    """The first installed language among tags such as `de`, `de-AT` or `de_DE.UTF-8`, or else English."""
    codes = (re.split(r"[-_.@;]", wish.strip().lower())[0] for wish in wishes if wish)
    return next((code for code in codes if code in languages()), ENGLISH)


def system_language() -> str:
    """The language that AFFRAY_LANG names, or else that of the system's locale."""
    for variable in ("AFFRAY_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wishes := os.environ.get(variable):
            return choose_language(wishes.split(":"))
    # Windows sets none of these, and names its locale as in "German_Germany".
    name = (locale.getlocale()[0] or "").partition("_")[0]
    return choose_language([locale.normalize(name)])


@contextmanager
def reading_in(language: str) -> Iterator[None]:
    token = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(token)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return _read(language)[0]


def proper_names(language: str) -> frozenset[object]:
    """The catalogue's names of bundled fighters, sides and fights."""
    return flagged(language, PROPER_NAME)


def flagged(language: str, flag: str) -> frozenset[object]:
    return _read(language)[1].get(flag, frozenset())


@cache
def _read(language: str) -> tuple[gettext.NullTranslations, dict[str, frozenset[object]]]:
    if language not in _files():
        return gettext.NullTranslations(), {}
    names, binary = compiled(_files()[language])
    return gettext.GNUTranslations(io.BytesIO(binary)), {flag: frozenset(ids) for flag, ids in names.items()}
