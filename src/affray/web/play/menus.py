"""The moves on offer, laid out as buttons."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.fight import everyone
from affray.engine.fighters import Fighter
from affray.engine.powers import Power
from affray.game_api.seats import Eyes
from affray.game_api.syntax.format import quote, verb_of
from affray.game_api.syntax.verbs import FLEE, SURRENDER, Flag, Pick, Verb, Who
from affray.i18n import Joined
from affray.table.live import Seat, Table
from affray.table.views.offers import Offer, OfferedMove, offered_moves
from affray.web.play.captions import PREPOSITIONS, caption, verb_title, with_verb

_ALL_SHOWN = 8  # with more, a target gets one button, and the verb's form has the rest
_MOST_SHOWN = 30


class Button(NamedTuple):
    line: str
    verb_title: str
    title: str
    detail: str
    targets: list[str]
    help: str
    verb: str

    @property
    def label(self) -> str:
        """For a button that stands apart from its verb's tab."""
        return with_verb(self.verb_title, self.title)


class Group(NamedTuple):
    verb: Verb
    buttons: list[Button]


@dataclass(frozen=True)
class Menu:
    """What one fighter can do."""

    actor: str
    on_turn: bool  # otherwise its moves are those that can be made out of turn
    suggestion: Button | None
    groups: list[Group]  # verbs that are offered with something to choose
    plain: list[Button]  # those with nothing to choose
    leaving: list[Button]  # flee and surrender, set apart because a player cannot undo a wrong tap
    forms: list[Verb]  # those that are not offered, but may be tried


def menus(table: Table, seat: Seat, actor: str | None = None) -> list[Menu]:
    by_actor: dict[str, list[OfferedMove]] = {}
    for one in offered_moves(table, seat, actor):
        by_actor.setdefault(one.offer.actor, []).append(one)
    return [_menu(table, table.eyes(seat), name, found) for name, found in by_actor.items()]


def _menu(table: Table, eyes: Eyes, actor: str, found: list[OfferedMove]) -> Menu:
    fighter = next(one for one in everyone(table.fight) if eyes.name(one) == actor)
    menu = Menu(
        actor,
        not (table.fight.over or table.fight.turn_refusal(fighter)),
        _priced_button(table, eyes, found[0]) if found[0].offer.suggested else None,
        [],
        [],
        [],
        [],
    )
    for verb in table.runner.verbs:
        offered = [one for one in found if one.offer.verb == verb.word]
        if offered and not any(one.offer.targets for one in offered) and _needs_no_choice(verb):
            row = menu.leaving if verb.word in (FLEE.word, SURRENDER.word) else menu.plain
            row.extend(button_for(table, eyes, one) for one in offered)
        elif offered:
            kept = _thinned(offered, {eyes.name(one): eyes.short_name(one) for one in everyone(table.fight)})
            menu.groups.append(Group(verb, [_priced_button(table, eyes, one) for one in kept]))
        elif not verb.gm and verb.slots and menu.on_turn and _can_be_filled(verb, table, fighter, eyes):
            menu.forms.append(verb)
    return menu


def _power_of(offered: OfferedMove) -> Power | None:
    """The spell or other power that the move names."""
    named = (getattr(offered.move, slot, None) for slot in ("spell", "power"))
    return next((one for one in named if isinstance(one, Power)), None)


def _is_left_to_the_gm(offered: OfferedMove) -> bool:
    power = _power_of(offered)
    return power is not None and not power.ops


def _priced_button(table: Table, eyes: Eyes, offered: OfferedMove) -> Button:
    button, power = button_for(table, eyes, offered), _power_of(offered)
    if power is None or button.detail:
        return button
    text, move = table.encounter.game.power_text, offered.move
    if table.fight.over:
        patients = verb_of(move, table.runner.verbs).targets(move) or [move.actor]
        price = text.price_between_fights(move.actor, power, patients[0])
    else:
        price = text.price(power)
    return button._replace(detail=Joined(["(", price, ")"], "")) if price else button


def _needs_no_choice(verb: Verb) -> bool:
    return all(isinstance(slot, Flag | Who) and not slot.required for slot in verb.slots)


def _can_be_filled(verb: Verb, table: Table, fighter: Fighter, eyes: Eyes) -> bool:
    # The first slot counts as needed even if it is optional, so a fighter without spells gets no form to cast.
    needed = [slot for slot in verb.slots if slot.required or (slot is verb.slots[0] and not slot.word)]
    picks = [slot.options(table.fight, fighter) for slot in needed if isinstance(slot, Pick)]
    whos = [slot.offered(table.fight, fighter) for slot in verb.slots if isinstance(slot, Who) and slot.required]
    return all(picks) and all(any(map(eyes.sees, likely)) for likely in whos)


def _thinned(found: list[OfferedMove], short_names: dict[str, str]) -> list[OfferedMove]:
    """Sort the offers by target, the plainest move first. If there are many, keep one for each target."""
    names = short_names.values()
    places = {f"{word} {name}".strip(): place for place, name in enumerate(names) for word in ("", *PREPOSITIONS)}
    parts = {offer.line: _split(offer, short_names) for offer, _ in found}
    found = sorted(found, key=lambda one: (places.get(parts[one.offer.line][0], -1), bool(parts[one.offer.line][1])))
    found.sort(key=_is_left_to_the_gm)
    if len(found) <= _ALL_SHOWN:
        return found
    firsts: dict[str, OfferedMove] = {}
    for one in found:
        firsts.setdefault(parts[one.offer.line][0], one)
    return list(firsts.values())[:_MOST_SHOWN]


def _split(offer: Offer, short_names: dict[str, str]) -> tuple[str, str]:
    """The line's arguments up to its first target, and those after it."""
    rest = (
        offer.line.removeprefix(f"{quote(short_names[offer.actor])}: ")
        .removeprefix(offer.verb)
        .replace('"', "")
        .strip()
    )
    before, target, after = rest.partition(short_names[offer.targets[0]]) if offer.targets else (rest, "", "")
    return before + target, after


def button_for(table: Table, eyes: Eyes, offered: OfferedMove) -> Button:
    offer, move = offered
    verb = verb_of(move, table.runner.verbs)
    return Button(offer.line, verb_title(verb), *caption(table, eyes, verb, move), offer.targets, verb.help, verb.word)
