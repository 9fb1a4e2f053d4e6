"""Renders the items of a list, such as cards and log passages, only if they have changed."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any

from jinja2.runtime import Macro
from markupsafe import Markup

from affray.i18n import ENGLISH, current_language, translate
from affray.table.memo import Memo

_SIMPLE = (str, int, type(None))


def for_each(memo: Memo, macro: Macro, items: Iterable[object], *arguments: object) -> Markup:
    """Call the macro for each item. It must be an imported macro, since those see nothing but their arguments."""
    language = current_language.get()
    # A token that stands for the macro and its arguments, which are slow to compare for each item.
    call = memo.lasting((macro, _content(arguments, language)), object)

    def rendered(item: object) -> tuple[object, str]:
        return item, memo.lasting((call, _content([item], language)), partial(macro, item, *arguments))

    # Seats share their items, and an id is quicker to look up. The result holds the item, so its id is not reused.
    by_id: dict[int, tuple[object, str]] = memo.present(call, dict)
    parts = []
    for item in items:
        if id(item) not in by_id:
            by_id[id(item)] = memo.lasting((call, id(item)), partial(rendered, item))
        parts.append(by_id[id(item)][1])
    return Markup("".join(parts))


def _content(parts: Iterable[Any], language: str) -> Hashable:
    """Messages compare by their English alone, so their translations are added."""
    found: list[Hashable] = []
    for part in parts:
        if type(part) is list:
            found.append(_content(part, language) if part else ())
        elif isinstance(part, _SIMPLE):
            found.append(part)
            if language != ENGLISH:
                found.append(translate(part, language) if isinstance(part, str) else None)
        else:
            found.append(_content(part if isinstance(part, tuple) else vars(part).values(), language))
    return tuple(found)
