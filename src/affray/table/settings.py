"""The commands that say how the table is run: who is on `auto`, whose dice are real, and who is asked."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from affray.engine.field import GM
from affray.engine.fight import AnyFight, everyone
from affray.errors import UnreadableMoveError
from affray.formats.words import key, quoted
from affray.game_api.seats import GM_EYES, Eyes
from affray.game_api.syntax.advice import ambiguous, name_advice, option_word
from affray.game_api.syntax.spellings import in_any_language
from affray.game_api.syntax.tokens import tokens
from affray.i18n import Joined, Message, msg, msg_in, translations
from affray.table.commands import COMMANDS
from affray.table.storage.rows import Settings

FIELDS = {"auto": "auto", "manual": "auto", "dice": "real", "ask": "asked"}
# The word that follows each of these commands, and whether it turns the setting on.
HOW: dict[str, dict[Message, bool]] = {
    "dice": {msg_in("setting", "real"): True, msg_in("setting", "app"): False},
    "ask": {msg_in("setting", "on"): True, msg_in("setting", "off"): False},
}


def first_settings(fight: AnyFight, auto: Iterable[str], real: Iterable[str], not_asked: Collection[str]) -> Settings:
    asked = [name for name in names_meant(fight, "pcs") if name not in not_asked]
    return Settings(names_meant(fight, ", ".join(auto)), names_meant(fight, ", ".join(real)), asked)


def foes_in(fight: AnyFight) -> list[str]:
    """The names of the non-player fighters who are hostile to the first side.

    A side's name would not do: if a fighter has the same name, it means that fighter alone.
    """
    return [one.name for one in everyone(fight) if not one.pc and one.side.team != fight.sides[0].team]


def changed_settings(
    settings: Settings, word: str, rest: str, fight: AnyFight, eyes: Eyes
) -> tuple[Settings, list[str]]:
    """The settings after the command `word`, and the fighters it names. A player can change only their own."""
    on = word == "auto"
    usage = msg("Type it as: {usage}", usage=COMMANDS[word].usage)
    if word in HOW:
        how, _, rest = rest.partition(" ")
        how = "real" if (word, key(how)) == ("dice", "ask") else key(how)
        meant = [one for one in HOW[word] if how == one] or [one for one in HOW[word] if how in translations(one)]
        if not meant:
            raise UnreadableMoveError(usage)
        on, rest = HOW[word][meant[0]], rest or "all"
    if not rest:
        raise UnreadableMoveError(Joined([msg("Say for whom: a name, a side or all."), usage]))
    named = names_meant(fight, rest, eyes) if eyes.gm else list(eyes.own)
    others = [name for name in getattr(settings, FIELDS[word]) if name not in named]
    return replace(settings, **{FIELDS[word]: others + named if on else others}), named


def names_meant(fight: AnyFight, text: str, eyes: Eyes = GM_EYES) -> list[str]:
    """The fighters meant by a list of names, sides, `pcs` or `all`, including those who have yet to arrive."""
    fighters = everyone(fight)
    groups = {"all": [*(fighter.name for fighter in fighters), GM], "pcs": [one.name for one in fighters if one.pc]}
    groups |= {"gm": [GM]} | {side.name: [one.name for one in fighters if one.side is side] for side in fight.sides}
    groups |= {fighter.name: [fighter.name] for fighter in fighters}
    groups = {eyes.short_name(fighter): [fighter.name] for fighter in fighters} | groups
    parts = [""]
    for token in tokens(text):
        parts[-1:] = [parts[-1], ""] if token.text == "," and not token.quoted else [f"{parts[-1]} {token.text}"]
    named: list[str] = []
    for part in [text] if text in groups else filter(None, map(str.strip, parts)):
        found = in_any_language(part, groups)
        if len({tuple(groups[name]) for name in found}) > 1:
            raise ambiguous(part, [option_word(name) for name in found])
        if not found:
            unknown = msg("There is no fighter or side {name}.", name=quoted(part))
            raise UnreadableMoveError(Joined([unknown, name_advice(part, list(groups))]))
        named += groups[found[0]]
    return list(dict.fromkeys(named))
