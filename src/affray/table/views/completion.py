"""Completion of a line that is being typed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from affray.engine.fight import everyone
from affray.engine.fighters import STANDING, Fighter
from affray.engine.map_moves import door_cells
from affray.errors import MoveError
from affray.game_api.syntax.format import quote
from affray.game_api.syntax.map_slots import CELL_NAME, DOOR, Cell, Door
from affray.game_api.syntax.names import shortened
from affray.game_api.syntax.parser import read_move
from affray.game_api.syntax.spellings import in_any_language, option_in, typeable, word_in
from affray.game_api.syntax.verb_words import find_verb
from affray.game_api.syntax.verbs import Pick, Verb, Who
from affray.i18n import ENGLISH, ProperName, current_language, translate
from affray.table.commands import COMMANDS
from affray.table.live import Table
from affray.table.settings import FIELDS, HOW


def completions(table: Table, typed: str, more_words: Iterable[str] = ()) -> list[tuple[str, int]]:
    """The completions of the GM's line, each with the number of characters that it replaces at the end of `typed`.

    They are in the reader's language, or in English if nothing fits in that.
    """
    more_words = list(more_words)
    found = (_completions(table, typed, more_words, one) for one in dict.fromkeys([current_language.get(), ENGLISH]))
    return next(filter(None, found), [])


def _completions(table: Table, typed: str, more_words: list[str], language: str) -> list[tuple[str, int]]:
    fight, question = table.fight, table.head.question
    named, colon, line = typed.removeprefix("force ").removeprefix(f"{word_in('force', language)} ").rpartition(": ")
    word, space, rest = line.lstrip().partition(" ")
    if not space:
        words = ["roll", "cancel"] if question else []
        words += [
            verb.word for verb in table.runner.verbs if not question or (verb.gm and word and verb.word != "roll")
        ]
        words += [] if colon or question else [*COMMANDS, "force", *more_words]
        options = [option_in(one, language) for one in question.options] if question else []
        options += [word_in(one, language) for one in words]
        if word and not colon and not question:
            options += [f"{quote(translate(ProperName(one.name), language))}:" for one in _standing(table)]
        return [(option, len(word)) for option in options if _begins(option, word)]
    fighters = {fighter.name: fighter for fighter in everyone(fight)}
    options = []
    if command := table.runner.command_meant(word, FIELDS):
        if command in HOW and " " not in rest:
            options = [translate(how, language) for how in HOW[command]]
        else:
            options = [word_in("all", language), word_in("pcs", language)]
            options += [
                translate(ProperName(name), language) for name in (*(side.name for side in fight.sides), *fighters)
            ]
    else:
        meant = in_any_language(named, fighters) if named else []
        actor = fighters[meant[0]] if meant else fight.to_act or everyone(fight)[0]
        with suppress(MoveError):
            options = list(_arguments(table, find_verb(word, table.runner.verbs), actor, rest, language))
    return _fitting(rest, list(dict.fromkeys(options)))


def _begins(option: str, typed: str) -> bool:
    return any(text.casefold().startswith(typed.casefold()) for text in typeable(option))


def _standing(table: Table) -> list[Fighter]:
    return [fighter for fighter in everyone(table.fight) if fighter.status == STANDING]


def _arguments(table: Table, verb: Verb, actor: Fighter, rest: str, language: str) -> Iterator[str]:
    """The values of the slot that is being typed, and the optional words once every required slot is filled."""
    done = rest.rpartition(" ")[0].casefold()
    complete = _is_complete(table, verb, actor, rest.rpartition(" ")[0])
    if any(slot.name == "actor" for slot in verb.slots):
        actor = next(
            (one for one in everyone(table.fight) if done.startswith(option_in(one.name, language).casefold())), actor
        )
    words = {slot.name: word_in(slot.word, language) for slot in verb.slots if slot.word}
    worded = [slot for slot in verb.slots if words.get(slot.name) in done.split()]
    last = sorted(worded, key=lambda slot: done.rfind(words[slot.name]))[-1:]
    by_place = [slot for slot in verb.slots if not slot.word and (not last or (slot.required and not complete))]
    for slot in last + by_place:
        if isinstance(slot, Door) and (field := table.fight.map) is not None:
            cells = door_cells(field, actor, verb.word == "open")
            yield from map(field.layout.name, cells) if done else [word_in(DOOR, language)]
        elif isinstance(slot, Cell) and slot.required and not any(map(CELL_NAME.match, done.split())):
            return
        if isinstance(slot, Who | Pick):
            offered = slot.offered(table.fight, actor) if isinstance(slot, Who) else []
            names = [one.name for one in offered] if isinstance(slot, Who) else list(slot.options(table.fight, actor))
            names += slot.groups(table.fight, actor) if isinstance(slot, Who) else []
            names = [option_in(name, language) for name in names]
            more = slot.many and (slot.name != "actor" or done.endswith(","))
            if more or not any(name.casefold() in done for name in names):
                yield from (quote(name, verb, language) for name in names)
                if not done:
                    return
                break
    if complete:
        yield from (words[slot.name] for slot in verb.slots if slot.word and slot not in worded)


def _is_complete(table: Table, verb: Verb, actor: Fighter, arguments: str) -> bool:
    try:
        read_move(f"{verb.word} {arguments}", [verb], table.fight, actor=actor)
    except MoveError:
        return False
    return True


def _fitting(rest: str, options: list[str]) -> list[tuple[str, int]]:
    words = rest.rpartition(",")[2].lstrip().split(" ")
    for start in range(len(words)):
        tail = " ".join(words[start:])
        found = [option for option in options if _begins(option, tail)]
        if found := found or (shortened(tail, options) if words[-1] else []):
            return [(option, len(tail)) for option in found]
    return []
