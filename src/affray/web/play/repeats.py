"""Renders the items of a list, such as cards and log passages, only if they have changed."""

from collections.abc import Hashable, Iterable
from functools import partial

from jinja2.runtime import Macro
from markupsafe import Markup

from affray.i18n import ENGLISH, Message, current_language
from affray.table.memo import Memo

_SIMPLE = (str, int, type(None))


def for_each(memo: Memo, macro: Macro, items: Iterable[object], *arguments: object) -> Markup:
    """Call the macro for each item. It must be an imported macro, since those see nothing but their arguments."""

    language = current_language.get()
    # A token that stands for the macro and its arguments, which are slow to compare for each item.
    call = memo.lasting((macro, _content(arguments, language)), object)

    def rendered(item: object) -> tuple[object, str]:
        return item, memo.lasting((call, _content(item, language)), partial(macro, item, *arguments))

    # Seats share their items, and an id is quicker to look up. The result holds the item, so its id is not reused.
    return Markup("".join([memo.lasting((call, id(one)), partial(rendered, one))[1] for one in items]))


def _content(value: object, language: str) -> Hashable:
    """Messages compare by their English alone, so their translations are added."""
    if isinstance(value, Message):
        return value if language == ENGLISH else (value, value.in_language(language))
    if isinstance(value, _SIMPLE):
        return value
    parts = value if isinstance(value, (list, tuple)) else vars(value).values()
    if language == ENGLISH:
        return tuple([part if isinstance(part, _SIMPLE) else _content(part, language) for part in parts])
    return tuple([_content(part, language) for part in parts])
