"""Templates. Everything in them is escaped, and a name that is not defined is an error."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from affray import i18n
from affray.game_api.map_view import team_colour
from affray.game_api.protocol import find_game
from affray.lab.results import roughly


def _game_template(name: str) -> str | None:
    """Load the template `games/NAME/FILE` from that game's `templates` folder."""
    match name.split("/"):
        case ["games", game, file] if (path := find_game(game).folder / "templates" / file).is_file():
            return path.read_text(encoding="utf-8")
    return None


def _word(text: str) -> str:
    """Quote any text so that it is read as one word of a move."""
    return '"' + i18n.plain(text).replace('"', '""') + '"'


@lru_cache(maxsize=1024)
def _query(**values: str) -> str:
    """The query of an address, without the empty values."""
    return urlencode({name: i18n.plain(value) for name, value in values.items() if value}, errors="replace")


def _language_names() -> dict[str, str]:
    """Each installed language's name for itself, by its code."""
    return {code: i18n.msg_in("the name of this language", "English").in_language(code) for code in i18n.languages()}


def _translated(value: object) -> object:
    return i18n.translate(value) if isinstance(value, i18n.Message) else value


def _in_template(make: Callable[..., i18n.Message]) -> Callable[..., str]:
    """Let a template make a message and get its translation. Values that are markup, such as a link, stay markup."""

    def worded(*arguments: Any, **values: Any) -> str:
        if not any(isinstance(value, Markup) for value in values.values()):
            return i18n.translate(make(*arguments, **values))
        safe = {key: escape(_translated(value)) if isinstance(value, str) else value for key, value in values.items()}
        return Markup(i18n.translate(make(*arguments, **safe)))

    return worded


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of dictionaries is slow to copy, which it does for each rendering and each import."""
        return {**self.globals, **(d or {})}


templates = _Templates(
    loader=ChoiceLoader([PackageLoader("affray.web"), FunctionLoader(_game_template)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=_translated,
)
templates.globals |= {
    "_": _in_template(i18n.msg),
    "msg_in": _in_template(i18n.msg_in),
    "plural": _in_template(i18n.plural),
    "Label": _in_template(i18n.Label),
    "ProperName": _in_template(i18n.ProperName),
    "team_colour": team_colour,
    "DiceText": _in_template(i18n.DiceText),
    "and_list": _in_template(i18n.and_list),
    "or_list": _in_template(i18n.or_list),
    "number": _in_template(i18n.number),
    "query": _query,
    "language": i18n.current_language.get,
    "language_names": _language_names,
}
templates.filters |= {
    "word": _word,
    "roughly": roughly,
    "translate": _translated,
    "english": i18n.plain,
    "sentence": lambda text: (worded := i18n.translate(text))[:1].upper() + worded[1:],
}


def page(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Render a page, or a part of one that a script asked for."""
    return HTMLResponse(templates.get_template(template).render(context).encode(errors="replace"), status)


def picture_address(id: str) -> str:
    return f"/pictures/{id}.jpg"


def go_to(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
