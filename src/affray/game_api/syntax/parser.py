"""Parses a line of text into a move: `[NAME:] VERB ARGUMENTS`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from affray.engine.fight import AnyFight, AnyMove, everyone
from affray.engine.fighters import Fighter
from affray.engine.moves import Increase
from affray.errors import IllegalMoveError, InputError, UnreadableMoveError
from affray.formats.dice import read_dice
from affray.formats.words import key, printable, quoted
from affray.game_api.seats import GM_EYES, Eyes
from affray.game_api.syntax.advice import ambiguous, either, how_to_type, name_advice, option_word
from affray.game_api.syntax.map_slots import CELL_NAME, Cell, MapPick
from affray.game_api.syntax.names import same, shortened
from affray.game_api.syntax.spellings import (
    Match,
    Spellings,
    move_word,
    spelled,
    spellings,
    word_keys,
)
from affray.game_api.syntax.tokens import Cursor
from affray.game_api.syntax.verb_words import verb_in
from affray.game_api.syntax.verbs import (
    Clause,
    Count,
    Flag,
    ForEach,
    Formula,
    Phrase,
    Pick,
    Slot,
    Verb,
    Who,
    standing,
)
from affray.i18n import Joined, languages, msg, msg_in, translate

LONGEST_LINE = 4000
LONGEST_NAME = 12  # in words
_FILLERS = msg_in("prepositions", "at on to toward towards from")


def read_move(
    line: str, verbs: Sequence[Verb], fight: AnyFight, eyes: Eyes = GM_EYES, actor: Fighter | None = None
) -> tuple[Verb, AnyMove]:
    """Parse a move, using the names that `eyes` know. Its actor defaults to `actor`, or to whoever is to act.

    A line that cannot be read in English is read in each other language, with which English words may be mixed.
    """
    refuse_long_line(line)
    line, actor = printable(" ".join(line.split())), actor or fight.to_act or everyone(fight)[0]
    failures: list[tuple[int, UnreadableMoveError]] = []
    for language in languages():
        reader = _Reader(line, fight, eyes, actor, language)
        try:
            return reader.move(verbs)
        except UnreadableMoveError as error:
            failures.append((reader.understood, error))
            if reader.incomplete:
                break
    raise max(failures, key=lambda failure: failure[0])[1]


def refuse_long_line(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise UnreadableMoveError(msg("A move has {most} characters at most.", most=LONGEST_LINE))


class _Reader(Cursor):
    def __init__(self, line: str, fight: AnyFight, eyes: Eyes, actor: Fighter, language: str) -> None:
        super().__init__(line)
        self.fight, self.eyes, self.actor, self.language = fight, eyes, actor, language
        self.takes_number = self.takes_cell = False
        self.understood = 0  # how many parts of the line have been read
        self.incomplete = False  # every word was understood, but one is missing

    def move(self, verbs: Sequence[Verb]) -> tuple[Verb, AnyMove]:
        self._take_actor(verbs)
        if not self.left:
            raise UnreadableMoveError(msg("Type a move, or help."))
        verb = verb_in(self.left.pop(0).text, verbs, [self.language])
        self.understood += 1
        self._check_seat(verb)
        self.keywords = {typed for slot in verb.slots if slot.word for typed in word_keys(slot.word, self.language)}
        self.takes_number = any(isinstance(slot, Count | Formula) and not slot.word for slot in verb.slots)
        self.takes_cell = any(isinstance(slot, Cell) for slot in verb.slots)
        return verb, self._filled(verb, {})

    def _filled(self, verb: Verb, values: dict[str, Any]) -> AnyMove:
        while self.skip(",", ":"):
            unfilled = [slot for slot in verb.slots if slot.name not in values]
            self._skip_filler(unfilled)
            slot = self._next_slot(unfilled, verb)
            values[slot.name] = self._value(slot)
            self.understood += 1
            if isinstance(values.get("actor"), list):
                return self._for_each(verb, values)
            self.actor = values.get("actor", self.actor)
            self._check_seat(verb)
        for slot in verb.slots:
            if slot.required and slot.name not in values:
                values[slot.name] = self._only_choice(slot, verb)
        return verb.move(**{"actor": self.actor} | values)

    def _for_each(self, verb: Verb, values: dict[str, Any]) -> AnyMove:
        """Parse the rest of the line once for each actor, since each may have different options."""
        rest, moves = self.left, []
        for actor in values["actor"]:
            self.left, self.actor = rest.copy(), actor
            moves.append(self._filled(verb, values | {"actor": actor}))
        return moves[0] if len(moves) == 1 else ForEach(moves)

    def _check_seat(self, verb: Verb) -> None:
        """Refuse a move that the seat may not make. This comes first, as a hint on a typo could list secrets."""
        if not self.eyes.gm and verb.gm:
            raise IllegalMoveError(msg("Only the GM can use {word}.", word=move_word(verb.word)))
        if not self.eyes.gm and self.actor.name not in self.eyes.own:
            raise IllegalMoveError(msg("You can act only for your own character."))

    def _take_actor(self, verbs: Sequence[Verb]) -> None:
        marks = [place for place, token in enumerate(self.left) if token.text == ":" and not token.quoted]
        if not marks or marks[0] == 0:
            return
        typed = self.typed(marks[0])
        opens_with_verb = any(key(self.left[0].text) in word_keys(verb.word, self.language) for verb in verbs)
        if not opens_with_verb or _matching(same, typed, self._fighters(), self._spellings(self._fighters())):
            rest, self.left = self.left[marks[0] + 1 :], self.left[: marks[0]]
            self.actor = self._value(Who("actor", likely=standing))
            self.refuse_rest()
            self.left = rest
            self.understood += 1

    def _skip_filler(self, unfilled: list[Slot]) -> None:
        """Skip a preposition that belongs to no slot, as in "shoot at ban" and "move to Ada"."""
        token = self.left[0]
        fillers = [*_FILLERS.split(), *translate(_FILLERS, self.language).split()]
        if len(self.left) > 1 and not token.quoted and token.text.lower() in fillers and not self.is_keyword(token):
            by_place = [slot for slot in unfilled if not slot.word]
            if by_place and not any(isinstance(slot, Phrase) or self._in_full(slot) for slot in by_place):
                del self.left[0]

    def _next_slot(self, unfilled: list[Slot], verb: Verb) -> Slot:
        token = self.left[0]
        by_place = [slot for slot in unfilled if not slot.word]
        # Free text and full names may begin with a slot's word: "attack With Axe".
        literal = by_place and by_place[0].required and (isinstance(by_place[0], Phrase) or self._in_full(by_place[0]))
        named = [slot for slot in unfilled if slot.word and key(token.text) in word_keys(slot.word, self.language)]
        if named and not literal and not token.quoted:
            del self.left[0]
            return named[-1]
        # A pick may be typed without its word, and a required fighter may be skipped if only one is likely.
        for slot in by_place + [slot for slot in unfilled if slot.word and isinstance(slot, Pick)]:
            if self._fits(slot):
                return slot
            if slot.required and not (isinstance(slot, Who) and len(self._likely(slot)) == 1):
                break
        if not by_place:
            self.refuse_rest(how_to_type(verb))
        # What looks like no cell gets the error of the slot that it was more likely meant for.
        skips_cell = isinstance(by_place[0], Cell) and by_place[0].optional and not CELL_NAME.fullmatch(token.text)
        return by_place[1] if skips_cell and by_place[1:] else by_place[0]

    def _only_choice(self, slot: Slot, verb: Verb) -> Any:
        if isinstance(slot, Who) and slot.name != "actor" and len(likely := self._likely(slot)) == 1:
            return list(likely.values()) if slot.many else next(iter(likely.values()))
        self.incomplete = True
        options = [option_word(name) for name in self._likely(slot)] if isinstance(slot, Who | Pick) else []
        values = {"move": move_word(verb.word), "what": slot.caption}
        if options:
            missing = msg("{move} needs {what} ({options}).", options=either(options), **values)
        else:
            missing = msg("{move} needs {what}.", **values)
        raise UnreadableMoveError(Joined([missing, how_to_type(verb)]))

    def _value(self, slot: Slot) -> Any:
        if isinstance(slot, Flag):
            return True
        if not self.left:
            raise UnreadableMoveError(msg("The {what} is missing.", what=slot.caption))
        if isinstance(slot, Count):
            return self._count(slot)
        if isinstance(slot, Cell):
            return slot.read(self, self.fight)
        if (value := self._short_form(slot)) is not None:
            del self.left[0]
            return value
        if isinstance(slot, Formula):
            try:
                return read_dice(self.phrase())
            except InputError as error:
                raise UnreadableMoveError(str(error)) from None
        if isinstance(slot, Clause):
            return slot.read(self.phrase(), self._fighters())
        if not isinstance(slot, Who | Pick):
            return self.phrase()
        if not slot.many:
            return self._option(slot)
        picked = [self._option(slot)]
        while self._list_goes_on(slot):
            picked.append(self._option(slot))
        flat = [one for some in picked for one in (some if isinstance(some, list) else [some])]
        return list(dict.fromkeys(flat)) if isinstance(slot, Who) else flat

    def _short_form(self, slot: Slot) -> int | None:
        if not isinstance(slot, MapPick) or self._find(slot)[0] > 1:
            return None
        return slot.short_form(self.left[0], self.fight, self.actor)

    def _list_goes_on(self, slot: Who | Pick) -> bool:
        before = len(self.left)
        if not self.skip(",", *word_keys("and", self.language)) or self.is_keyword(self.left[0]):
            return False
        # In "hurt ban1 2" the 2 is damage, though it also matches Bandit 2.
        if (
            (self.takes_number or slot.name == "actor")
            and not self._in_full(slot)
            and _number(self.left[0].text) is not None
        ):
            return False
        return (slot.name != "actor" or len(self.left) < before) and self._fits(slot)

    def _count(self, slot: Count) -> int | Increase:
        text = self.left.pop(0).text
        number = _number(text)
        if number is None or not slot.least <= number <= slot.most:
            raise UnreadableMoveError(
                msg(
                    "The {what} is a number from {least} to {most}, not {typed}.",
                    what=slot.caption,
                    least=slot.least,
                    most=slot.most,
                    typed=quoted(text),
                )
            )
        return Increase(number) if slot.adds and text.startswith("+") else number

    def _option(self, slot: Who | Pick) -> Any:
        length, found = self._find(slot)
        if found and isinstance(slot, Pick) and slot.levelled and self._is_level(length):
            unknown = msg("There is no {what} called {typed}.", what=slot.caption, typed=quoted(self.typed(length + 1)))
            raise UnreadableMoveError(Joined([unknown, name_advice("", found)]))
        if len(found) > 1:
            raise ambiguous(self.typed(length), [option_word(name) for name in found])
        if not found:
            typed, likely = self.left[0].text, list(self._likely(slot))
            if isinstance(slot, Who):
                unknown = msg("Nobody here is called {typed}.", typed=quoted(typed))
            else:
                unknown = msg("There is no {what} called {typed}.", what=slot.caption, typed=quoted(typed))
            raise UnreadableMoveError(Joined([unknown, name_advice(typed, likely)]))
        del self.left[:length]
        return self._options(slot)[found[0]]

    def _is_level(self, place: int) -> bool:
        if place >= len(self.left) or self.left[place].quoted:
            return False
        return re.fullmatch(r"\d+|i{1,3}|iv", self.left[place].text.lower()) is not None

    def _find(self, slot: Who | Pick) -> tuple[int, list[str]]:
        """The length of the longest run of words that matches an option, and the options that it matches."""
        options, likely = self._options(slot), self._likely(slot)
        reach = min(LONGEST_NAME, len(self.left))
        stops = [n for n, token in enumerate(self.left[:reach]) if n and (self.is_keyword(token) or token.text == ",")]
        others = self._spellings(options)
        likely_others = {text: kept for text, names in others.items() if (kept := [n for n in names if n in likely])}
        ways: list[tuple[Match, Mapping[str, Any], Spellings, int]] = [
            (same, options, others, reach),
            (shortened, likely, likely_others, stops[0] if stops else reach),
            (shortened, options, others, stops[0] if stops else reach),
        ]
        for length in range(1 if self.left[0].quoted else reach, 0, -1):
            for match, names, other_names, most in ways:
                whole = length <= most and (length == 1 or self._ends_name(length))
                if whole and (found := _matching(match, self.typed(length), names, other_names)):
                    return length, found
        return 0, []

    def _ends_name(self, length: int) -> bool:
        last = self.left[length - 1]
        if self.takes_cell and CELL_NAME.fullmatch(last.text):  # in "place bandit b2", b2 is no part of the name
            return False
        return not last.quoted and last.text != "," and not re.match(r"[-+−]\d", last.text)

    def _fits(self, slot: Slot) -> bool:
        if isinstance(slot, Count):
            return _number(self.left[0].text) is not None
        if isinstance(slot, Cell):
            return slot.is_next(self, self.fight)
        if self._short_form(slot) is not None:
            return True
        return not isinstance(slot, Who | Pick) or bool(self._find(slot)[1])

    def _in_full(self, slot: Slot) -> bool:
        if not isinstance(slot, Who | Pick):
            return False
        options = self._options(slot)
        return bool(_matching(same, self.typed(self._find(slot)[0]), options, self._spellings(options)))

    def _spellings(self, options: Mapping[str, Any]) -> Spellings:
        """Other ways to type the options: their names in this language, and fighters' short names."""
        found = spellings(options, self.language)
        for name, option in options.items() if self.eyes.short_names else ():
            if isinstance(option, Fighter) and (short := self.eyes.short_name(option)) != name:
                found |= {text: [name] for text in (short, *spellings([short], self.language))}
        return found

    def _options(self, slot: Who | Pick) -> Mapping[str, Any]:
        if isinstance(slot, Pick):
            return slot.options(self.fight, self.actor)
        groups = slot.groups(self.fight, self.actor) if self.eyes.gm else {}
        return {**groups, **self._fighters()}

    def _likely(self, slot: Who | Pick) -> Mapping[str, Any]:
        if isinstance(slot, Pick):
            return self._options(slot)
        return {name: fighter for name, fighter in self._fighters().items() if slot.likely(self.actor, fighter)}

    def _fighters(self) -> dict[str, Fighter]:
        return {self.eyes.name(fighter): fighter for fighter in everyone(self.fight) if self.eyes.sees(fighter)}


def _number(text: str) -> int | None:
    match = re.fullmatch(r"([-+−–]?)(\d{1,7})", text)
    return None if match is None else int(match[2]) * (-1 if match[1] not in ("", "+") else 1)


def _matching(match: Match, typed: str, names: Iterable[str], others: Spellings) -> list[str]:
    return match(typed, names) or spelled(match, typed, others)
