"""Turns a sheet's priority list and morale into orders. The list is parsed as data, never run as code."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile

from affray.engine import measures, orders
from affray.engine.fight import AnyFight, AnyMove, everyone
from affray.engine.fighters import Fighter, are_enemies
from affray.engine.measures import Test
from affray.engine.orders import Order, Priorities
from affray.errors import InputError, MoveError
from affray.formats.words import fold, key, nearest
from affray.game_api.requirements import read_tests
from affray.game_api.sheets import Priority, Sheet
from affray.game_api.syntax.format import quote
from affray.game_api.syntax.names import matches, same
from affray.game_api.syntax.parser import read_move
from affray.game_api.syntax.spellings import in_any_language, move_word, other_languages, typeable, word_keys
from affray.game_api.syntax.tokens import tokens
from affray.game_api.syntax.verb_words import find_verb
from affray.game_api.syntax.verbs import Clause, Verb, Who
from affray.i18n import Joined, languages, msg, msg_in, plain, translate

COWARD_FLEES_AT = 50

_AIMS = (
    msg_in("aim", "self"),
    msg_in("aim", "weakest enemy"),
    msg_in("aim", "strongest enemy"),
    msg_in("aim", "weakest ally"),
    msg_in("aim", "strongest ally"),
    msg_in("aim", "enemy leader"),
)
_SHORT_AIMS = {"weakest": "weakest enemy", "strongest": "strongest enemy", "leader": "enemy leader"}


def aims_at_no_name(at: str) -> bool:
    """Whether a priority's `at` is a choice such as `weakest enemy`, and not a fighter's or a side's name."""
    return _aim_named(fold(at)) is not None


def _aim_named(at: str) -> str | None:
    """English is tried first, so that an English list loads no catalogue."""
    if at in (*_AIMS, *_SHORT_AIMS):
        return _SHORT_AIMS.get(at, at)
    for language in other_languages():
        for aim in _AIMS:
            if at in map(fold, typeable(translate(aim, language))):
                return plain(aim)
    return None


def orders_for(
    sheet: Sheet, fighter: Fighter, copies: list[Fighter], led: bool, fight: AnyFight, verbs: Sequence[Verb]
) -> Priorities | None:
    """A fighter's orders: morale first, then its priority list. The baseline tactic `plain` gets none.

    `copies` are all the fighters that its sheet made, and `led` is whether its side has a leader.
    """
    if sheet.tactic == "plain":
        return None
    flees_at = COWARD_FLEES_AT if sheet.flees_at is None and sheet.tactic == "coward" else sheet.flees_at
    morale = [("surrender", _at_most(measures.HEALTH, sheet.surrenders_at))] if sheet.surrenders_at is not None else []
    morale += [("flee", _at_most(measures.HEALTH, flees_at))] if flees_at is not None else []
    if sheet.group_flees_at is not None:
        thinned = _at_most(measures.GROUP, sheet.group_flees_at)
        thinned.group = copies
        morale.append(("flee", thinned))
    if led and not fighter.pc and sheet.tactic != "brute":
        morale.append(("flee", Test(measures.LEADERS, 0.0, 0.0)))
    lines = [(Priority.model_validate({"do": do}), [test]) for do, test in morale]
    listed = []
    for priority, tests in [*lines, *((priority, []) for priority in sheet.priorities)]:
        # A reserve's list is not checked on loading, and may name someone who is not in this fight.
        with suppress(InputError):
            listed.append(read_order(priority, fighter, fight, verbs))
            listed[-1].tests.extend(tests)
    return Priorities(listed) if listed else None


def _at_most(measure: int, percent: int) -> Test:
    return Test(measure, -math.inf, float(percent))


def read_order(priority: Priority, actor: Fighter, fight: AnyFight, verbs: Sequence[Verb]) -> Order:
    tests = read_tests(priority.when)
    word, _, rest = priority.do.strip().partition(" ")
    verb = find_verb(word, [verb for verb in verbs if not verb.gm])
    slot = next((slot for slot in verb.slots if isinstance(slot, Who)), None)
    at = fold(priority.at)
    if at and slot is None:
        raise InputError(msg("{move} has no target, so it takes no `at`.", move=move_word(verb.word)))

    # A clause runs to the end of the line, so the target must come before it.
    cut = _clause_start(rest, verb)
    before, clause = rest[:cut], rest[cut:]

    def read(target: Fighter | None) -> AnyMove:
        aimed = f"{slot.word} {quote(target.name, verb)}," if slot and target else ""
        first = slot is verb.slots[0] and not slot.word if slot else False
        line = f"{verb.word} {aimed} {rest}" if first else f"{verb.word} {before} {aimed} {clause}"
        return read_move(line.strip(" ,"), [verb], fight, actor=actor)[1]

    if not at:
        try:
            move = read(None)
        except MoveError:
            if slot is None:
                raise
        else:
            # A move that names nobody must not stay fixed on whoever was the only choice when it was read.
            if slot is None or not slot.required or _names_someone(rest, getattr(move, slot.name), verb):
                return Order(tests, lambda _: move)
    return _aimed(tests, at or "weakest enemy", read, actor, fight)


def _clause_start(arguments: str, verb: Verb) -> int:
    """Where the verb's clause begins in its arguments, or else their end."""
    words = [slot.word for slot in verb.slots if isinstance(slot, Clause)]
    # The last token cannot begin a clause, which needs some text.
    unquoted = [token for token in tokens(arguments)[:-1] if not token.quoted]
    starts = (
        token.start
        for language in languages()
        for token in unquoted
        if any(key(token.text) in word_keys(word, language) for word in words)
    )
    return next(starts, len(arguments))


def _names_someone(text: str, target: Fighter | list[Fighter], verb: Verb) -> bool:
    names = [one.name for one in (target if isinstance(target, list) else [target])]
    keywords = [slot.word for slot in verb.slots]
    # Other languages are tried only where a target can stand, so that an English list loads no catalogue.
    leading = takewhile(lambda word: key(word) not in keywords, text.split())
    return any(matches(word, names) for word in text.split()) or any(in_any_language(word, names) for word in leading)


def _aimed(tests: list[Test], at: str, read: Callable[[Fighter], AnyMove], actor: Fighter, fight: AnyFight) -> Order:
    fighters = {fighter.name: fighter for fighter in everyone(fight)}
    is_a_name = same(at, fighters) or any(fold(one.side.name) == at for one in fighters.values())
    at = _SHORT_AIMS.get(at, at) if is_a_name else _aim_named(at) or at
    read(actor)  # so that an error in the line is reported on loading
    move = cache(read)
    if at == "self":
        return Order(tests, move, orders.SELF)
    if at in _AIMS:
        order = Order(tests, move, orders.ALLY if at.endswith("ally") else orders.ENEMY)
        order.weakest_first = not at.startswith("strongest")
        order.only = (lambda other: other.leader) if at == "enemy leader" else None
        return order
    # A fighter's whole name comes first, then a side's, and only then the start of a fighter's name.
    side = [] if same(at, fighters) else [one for one in fighters.values() if fold(one.side.name) == at]
    named = side or [fighters[name] for name in in_any_language(at, fighters)]
    if not named:
        closest = nearest(at, [*map(translate, _AIMS), *_AIMS, *fighters])
        advice = msg("It is a name, a side, or one of: {aims}.", aims=Joined(_AIMS, ", "))
        advice = msg("Did you mean {name}?", name=closest) if closest else advice
        raise InputError(Joined([msg("`at: {at}` names nobody.", at=at), advice]))
    order = Order(tests, move, orders.ENEMY if are_enemies(actor, named[0]) else orders.ALLY)
    order.only = named.__contains__
    return order
