"""The line of a stat block that says what a spell or a liturgy takes and does."""

from collections.abc import Iterator

from affray.game_api.stat_blocks import Item
from affray.games.dark_eye.names import check_text
from affray.games.dark_eye.power_building import effect_ops
from affray.games.dark_eye.power_text import POWER_TEXT
from affray.games.dark_eye.rules.kinds import KINDS
from affray.games.dark_eye.spell_model import Spell
from affray.i18n import DiceText, Joined, Label, msg, or_list, plural


def spell_line(spell: Spell) -> Item:
    parts = [check_text(spell.check), _cost(spell), _time(spell), _range(spell), *_effects(spell), *_limits(spell)]
    return Item(Label(spell.name), str(spell.rating), Joined(parts, "; "))


def _cost(spell: Spell) -> str:
    if spell.lacks("cost"):
        return msg("the caster names the cost")
    costs = "/".join(map(str, spell.cost))
    cost = msg("{cost} AE", cost=costs) if spell.pool == "ae" else msg("{cost} KP", cost=costs)
    return {
        "fixed": cost,
        "named": msg("{cost} or more", cost=cost),
        "up_to_rating": msg("from {cost} up to the rating", cost=cost),
        "per_point": msg("{cost} for each", cost=cost),
    }[spell.costing]


def _time(spell: Spell) -> str:
    if spell.lacks("actions"):
        return msg("the caster names the actions")
    return plural("{count} action", "{count} actions", spell.actions)


def _range(spell: Spell) -> str:
    ranges = {"self": msg("on the caster"), "touch": msg("by touch"), "sight": msg("within sight")}
    return "" if spell.lacks("range") else ranges.get(str(spell.range)) or msg("range {yards} yards", yards=spell.range)


def _effects(spell: Spell) -> Iterator[str]:
    if not spell.has_effect():
        yield msg("the GM rules on its effect")
    per_level = msg("{n:+} per QL", n=spell.per_ql) if spell.per_ql else ""
    if spell.damage is not None:
        yield POWER_TEXT.damage(Joined([DiceText(str(spell.damage)), per_level]), spell.kind or "")
        yield "" if spell.armour else msg("ignores armour")
    if spell.healing is not None:
        yield msg("heals {dice}", dice=Joined([DiceText(str(spell.healing)), per_level]))
    if spell.effect is not None:
        effect = Label("PRO" if spell.effect == "pro" else spell.effect)
        amounts = "/".join(f"{n:+}" for n in spell.amount)
        if len(spell.amount) > 1:
            yield msg("{effect} {amounts} by QL", effect=effect, amounts=amounts)
        elif len(spell.cost) > 1:
            yield msg("{effect} {amounts} for each strength", effect=effect, amounts=amounts)
        else:
            yield Joined([effect, amounts])
        yield _duration(spell.rounds)
    yield from map(POWER_TEXT.effect, effect_ops(spell.effects))
    if spell.radius:
        yield msg(
            "hits everyone within {radius} yards, for {falloff} less a yard beyond the first",
            radius=spell.radius,
            falloff=spell.falloff,
        )
    if spell.side_effects:
        effects = Joined(map(POWER_TEXT.effect, effect_ops(spell.side_effects)), ", ")
        yield msg("on 1 to 3 of a d6: {effects}", effects=effects)


def _limits(spell: Spell) -> Iterator[str]:
    if spell.only_for:
        yield msg("only on: {kinds}", kinds=or_list(KINDS[kind].label for kind in spell.only_for))
    elif spell.living_only:
        yield msg("only on the living")
    if spell.resisted_by is not None:
        yield msg("resisted by {value}", value=Label(spell.resisted_by.capitalize()))
    if spell.defence:
        yield msg("can be defended like a shot")


def _duration(rounds: list[int]) -> str:
    if len(rounds) > 1:
        by_level = Joined([str(number) if number else msg("the whole fight") for number in rounds], "/")
        return msg("rounds by QL: {rounds}", rounds=by_level)
    return plural("for {count} round", "for {count} rounds", rounds[0]) if rounds[0] else msg("for the whole fight")
