"""Events become sentences. One template gives both the GM's form and the players'.

- `{key}` is the event's value; `{key:+}` keeps a plus sign, and `{key:rounds}` reads "1 round" or "3 rounds".
  `who`, `whom` and `others` are named as the seat knows them. A list of terms reads "AT 14, -2 Encumbrance = 12", or
  with `:+` "-2 Encumbrance, -1 Pain". Any other list is joined with commas.
- A value that is a message is translated, and other text is looked up as a label. `text` and `alias` hold what a person
  typed, and stay as they are. `dice` holds a dice expression, and `move` a verb.
- `[who#...]` is shown to seats that see the numbers of `who`, `[who~...]` to those that know who it is, `[who*...]` to
  those that see it at all, and `[gm#...]` to the GM alone. The same goes for `whom`.
- `[key?...]` is shown when the event has a value for `key` that is not empty, zero or false; `[key!...]` if not.
- An effect that bears the name of a power which the seat does not know reads "unknown effect", also in a list of terms.
- Brackets nest. A line that comes out empty is dropped, as is one about nobody whom the seat can see.
  An event that is `out_of_sight` is told to the GM alone.

A template is its own id in the catalogues. A translation keeps its placeholders and brackets.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from affray.engine.log import Event
from affray.game_api.seats import ALIAS, NUMBERS, UNKNOWN_EFFECT, UNSEEN, WORDS, Eyes
from affray.game_api.syntax.spellings import word_in
from affray.i18n import Deferred, DiceText, Label, ProperName, plural, translate
from affray.i18n.languages import catalogue

COMMON: Mapping[str, str] = {
    "round": "Round {round}",
    "arrives": "{who} joins the fight.",
    "carries": "{who} comes into the fight[who#[pool? with {value} of {most} {pool}]].",
    "not_carried": (
        "[gm#{effect} was still at work on {who}, and is not carried over. `tend` in the earlier fight plays it out.]"
    ),
    "tends": "The party sees to its wounded.",
    "rejoins": "{who} rejoins the party.",
    "rest": "The party [short?takes a short rest][night?rests for the night][full?rests until all are well again]"
    "[options? ({options})].",
    "uses_return": "[who#{who} has all {uses} uses of {power} again.]",
    "dungeon_turn": "The party explores for a turn.",
    "incident": "The party comes upon: {power}.",
    "befalls": "{power} befalls {who}.",
    "passes": "{who} passes.",
    "improvises": "{who} spends an action[who~: {text}].",
    "proposes": "{who} asks {others} to agree to {move}.",
    "agrees": "[by_gm?The GM agrees for {who}][by_gm!{who} agrees].",
    "declines": "[by_gm?The GM declines for {who}][by_gm!{who} declines], so the move is not made.",
    "standing": "{who} is standing again.",
    "down": "{who} is down[who#[cause? ({cause})]].",
    "dead": "{who} is dead[who#[cause? ({cause})]].",
    "fled": "{who} has fled.",
    "surrendered": "{who} has surrendered.",
    "waiting": "{who} is out of the fight for now.",
    "removed": "{who} leaves the fight.",
    "effect": "[who~{who} gains {effect}[who#[on? ({amount:+} {on})][rounds? for {rounds:rounds}]].]",
    "effect_ends": "[who~{effect} ends for {who}.]",
    "adds_nothing": "[who~{spell} has no further effect on {who}: it is under one at least as strong already.]",
    "pays": "[who#{who} pays {cost} {pool}, and has {left} left.]",
    "power": "{who} uses a power[whom? on {whom}][others? on {others}][who~: {power}].",
    "power_chance": "[who#{power} of {who}: rolled {face} on {dice}, and needs {most} or less.]",
    "power_roll": "[who#{power} of {who}: {dice}, {sum}.]",
    "power_repeats": "[who~{power} goes on working on {who}.]",
    "power_note": "[who#{power} of {who}: {note}]",
    "ground_power": "{who} sets off {power}.",
    "ground_found": "[gm#The players see {ground} on {cell}.]",
    "walks": "[who*{who} moves[gm# from {from}][seen? to {to}][seen![gm# to {to}]].]",
    "runs_into": "{who} runs into {whom}, and stops.",
    "opens_door": "{who} opens a door.",
    "closes_door": "{who} closes a door.",
    "turns_to": "[seen?{who} turns to face {facing}.][seen![gm#{who} turns to face {facing}.]]",
    "gm_puts": "[gm#The GM places {who} on {cell}, facing {facing}.]",
    "gm_ground": "The GM changes {cells} to {ground}.",
    "gm_hides_ground": "[gm#The GM changes {cells} to {ground}.]",
    "gm_door": "[open?The GM opens the door at {cells}.][open!The GM closes the door at {cells}.]",
    "gm_fog": "[gm#[on?The GM turns the fog on.][off?The GM turns the fog off.][reveal?The GM reveals {cells}.]"
    "[explored?The GM marks {cells} as explored.][hide?The GM hides {cells}.]]",
    "gm_suppresses": "[gm#The GM suppresses {power} of {who}.]",
    "gm_allows": "[gm#The GM allows {power} of {who} again.]",
    "gm_set": "[who#The GM sets the {pool} of {who} to {value} (from {before})[capped?, which is the maximum].]",
    "gm_roll": "[gm#The GM rolls {dice}: {total}.]",
    "gm_order": "The GM moves {who} in the order.",
    "gm_turn": "The GM gives {who} the turn.",
    "gm_expects": "[gm#{who} will arrive in round {round}.]",
    "gm_side": "{who} changes sides[gm# to {side}].",
    "gm_shown": "[gm#What the players see of {who}: {level}[alias?, as {alias}].]",
    "gm_rule": "The GM sets the switch {switch} to {value}.",
    "gm_note": "[gm#Note: {text}]",
    "gm_say": "The GM: {text}",
    "gm_forces": "[gm#The GM overrules: {rule}]",
    "stalled": "Nobody has had a turn for {rounds:rounds}, so the fight is stopped.",
    "gm_end": "The GM ends the fight.",
    "gm_reopen": "The GM plays on.",
    "over": "The fight is over[gm#[winners?: victory for {winners}][winners!, and nobody has won]].",
}

_NEEDS = {"#": NUMBERS, "~": WORDS, "*": ALIAS}
_EFFECT_KEYS = ("effect", "condition", "peril", "power", "spell", "cause")
_PIECE = re.compile(r"\[(\w+)([#~*?!])|\]|\{(\w+):?(\+|rounds)?\}|[^\[\]{]+")


class _Value(NamedTuple):
    key: str
    style: str


class _Bracket(NamedTuple):
    key: str
    test: str
    parts: tuple["_Part", ...]


_Part = str | _Value | _Bracket


def sentence(event: Event, wording: Mapping[str, str], eyes: Eyes) -> str:
    """The event as a message that this seat may read; empty if it may not."""
    template = _template(event, wording, eyes)
    return Deferred(_sentence, template, event, eyes) if template else ""


def shown_keys(event: Event, wording: Mapping[str, str], eyes: Eyes) -> set[str]:
    """The keys of the event whose values stand in this seat's sentence."""
    shown = _shown_parts(_parts(_template(event, wording, eyes)), event, eyes)
    return {part.key for part in shown if isinstance(part, _Value)}


def sum_text(terms: Sequence[Sequence[Any]]) -> str:
    """Write terms as a sum, such as "AT 14, -2 Encumbrance, -1 Pain = 11"."""
    return Deferred(_sum, list(terms))


def known_terms(terms: Sequence[Sequence[Any]], eyes: Eyes) -> list[list[Any]]:
    """The terms of a sum, with each effect named as the seat knows it."""
    return [[eyes.effect_name(name), amount] for name, amount in terms]


def _template(event: Event, wording: Mapping[str, str], eyes: Eyes) -> str:
    named = [event[role] for role in ("who", "whom") if role in event] + event.get("others", [])
    if (named and not any(map(eyes.sees, named))) or (event.get("out_of_sight") and not eyes.gm):
        return ""
    return wording.get(event["kind"]) or COMMON[event["kind"]]


def _sentence(template: str, event: Event, eyes: Eyes, language: str) -> str:
    parts = list(_shown_parts(_parts(catalogue(language).gettext(template)), event, eyes))
    texts = [part if isinstance(part, str) else _value(part, event, eyes, language) for part in parts]
    first = parts[0] if parts else ""
    if isinstance(first, _Value) and _is_unknown(first.key, event, eyes):
        texts[0] = texts[0][:1].upper() + texts[0][1:]
    return "".join(texts).strip()


def _is_unknown(key: str, event: Event, eyes: Eyes) -> bool:
    if key in ("who", "whom"):
        return eyes.name(event[key]) is UNSEEN
    return key in _EFFECT_KEYS and eyes.effect_name(event[key]) is UNKNOWN_EFFECT


def _sum(terms: Sequence[Sequence[Any]], language: str) -> str:
    (name, base), *modifiers = terms
    text = f"{_label(name, language)} {base}"
    if not modifiers:
        return text
    return f"{text}, {_modifiers(modifiers, language)} = {sum(amount for _, amount in terms)}"


def _modifiers(terms: Sequence[Sequence[Any]], language: str) -> str:
    return ", ".join(f"{amount:+} {_label(reason, language)}" for reason, amount in terms)


def _label(value: object, language: str) -> str:
    return Label(value).in_language(language) if isinstance(value, str) else str(value)


@cache
def _parts(template: str) -> tuple[_Part, ...]:
    return _until_close(_PIECE.finditer(template))


def _until_close(pieces: Iterator[re.Match[str]]) -> tuple[_Part, ...]:
    parts: list[_Part] = []
    for piece in pieces:
        if piece[0] == "]":
            break
        if piece[1]:
            parts.append(_Bracket(piece[1], piece[2], _until_close(pieces)))
        else:
            parts.append(_Value(piece[3], piece[4] or "") if piece[3] else piece[0])
    return tuple(parts)


def _shown_parts(parts: tuple[_Part, ...], event: Event, eyes: Eyes) -> Iterator[str | _Value]:
    for part in parts:
        if not isinstance(part, _Bracket):
            yield part
        elif _shown(part, event, eyes):
            yield from _shown_parts(part.parts, event, eyes)


def _shown(bracket: _Bracket, event: Event, eyes: Eyes) -> bool:
    if bracket.test in "?!":
        return bool(event.get(bracket.key)) == (bracket.test == "?")
    if bracket.key == "gm":
        return eyes.gm
    return bracket.key in event and eyes.level(event[bracket.key]) >= _NEEDS[bracket.test]


def _value(part: _Value, event: Event, eyes: Eyes, language: str) -> str:
    value = event[part.key]
    if part.key in ("who", "whom"):
        return translate(eyes.short_name(value), language)
    if part.key == "others":
        return ", ".join(translate(eyes.short_name(name), language) for name in value if eyes.sees(name))
    if part.key in ("text", "alias"):
        return translate(value, language)
    if part.key in ("side", "winners", "title"):
        return ", ".join(
            translate(ProperName(name), language) for name in ([value] if isinstance(value, str) else value)
        )
    if part.key == "move":
        return word_in(value, language)
    if part.key == "dice":
        return DiceText(value).in_language(language)
    if part.key in _EFFECT_KEYS:
        return _label(eyes.effect_name(value), language)
    if isinstance(value, list):
        if value and isinstance(value[0], list):
            terms = known_terms(value, eyes)
            return _modifiers(terms, language) if part.style else _sum(terms, language)
        return ", ".join(_label(item, language) for item in value)
    if part.style == "rounds":
        return plural("{count} round", "{count} rounds", value).in_language(language)
    return f"{value:+}" if part.style else _label(value, language)
