"""What the players see of each fighter. The sheet sets it at first, and the GM can change it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from affray.engine.fight import AnyFight, everyone
from affray.engine.fighters import WAITING, Fighter
from affray.engine.powers import CONDITION, MODIFIER
from affray.formats.words import fold
from affray.game_api.seats import ALIAS, LEVELS, NOTHING, NUMBERS, WORDS, Eyes, LastingPower, Mask
from affray.game_api.sentences import shown_keys
from affray.game_api.sheets import Sheet
from affray.i18n.values import with_names

STRANGER = "Stranger"


def fill_masks(masks: dict[str, Mask], fight: AnyFight, sheets: Mapping[str, Sheet]) -> None:
    """Give a mask to each fighter that has none."""
    for fighter in everyone(fight):
        sheet = sheets[fighter.name]
        if fighter.name not in masks:
            usual = NUMBERS if fighter.pc else ALIAS if sheet.alias else WORDS
            level = usual if sheet.shown is None else LEVELS.index(sheet.shown)
            masks[fighter.name] = new_mask(level, sheet.alias or "", len(sheet.names()) > 1, masks, sheets)


def new_mask(level: int, alias: str, numbered: bool, masks: Mapping[str, Mask], names: Collection[str]) -> Mask:
    """Make a mask, numbering its alias if needed so that it differs from every other name and alias."""
    if not alias and level != ALIAS:
        return Mask(level)
    taken = {fold(name) for name in (*names, *(mask.alias for mask in masks.values()))}
    stem = alias or STRANGER
    choices = (f"{stem} {number}" if number else stem for number in range(int(numbered), len(taken) + 2))
    return Mask(level, next(choice for choice in choices if fold(choice) not in taken))


def visible_masks(masks: Mapping[str, Mask], fight: AnyFight) -> dict[str, list[Any]]:
    """Each fighter's level and alias, for storing in a row. Those who lurk or have not arrived are left out."""
    here = [fighter for fighter in everyone(fight) if fighter.status != WAITING and not fight.lurks(fighter)]
    return {fighter.name: list(masks[fighter.name][:2]) for fighter in here}


def conceal(fight: AnyFight, masks: Mapping[str, Mask], unmet: Collection[str] = ()) -> None:
    """Tell the rules which foes the players cannot see, so that no move or offer gives them away.

    `unmet` are those who have never been in sight on the map.
    """
    fighters = everyone(fight)
    party = {fighter.side.team for fighter in fighters if fighter.pc}
    changed = False
    for fighter in fighters:
        mask = masks[fighter.name]
        fighter.unknown = not fighter.pc and (mask.level == NOTHING or fighter.name in unmet)
        fighter.hidden = fight.has_players and mask.level == NOTHING and fighter.side.team not in party
        unnoticed = fighter.hidden and not mask.noticed
        changed |= unnoticed != fighter.unnoticed
        fighter.unnoticed = unnoticed
    if changed:
        fight.muster()


@contextmanager
def leaving_out(fight: AnyFight, fighters: Sequence[Fighter]) -> Iterator[None]:
    """Keep these fighters off every list of enemies for the length of the block."""
    noticed = [fighter for fighter in fighters if not fighter.unnoticed]
    try:
        for fighter in noticed:
            fighter.unnoticed = True
        fight.muster()
        yield
    finally:
        for fighter in noticed:
            fighter.unnoticed = False
        fight.muster()


def note_who_is_noticed(masks: dict[str, Mask], fight: AnyFight, wording: Mapping[str, str]) -> bool:
    """Mark a hidden foe as noticed once the players' log mentions something done by it or to it.

    Return whether anyone was newly noticed.
    """
    unnoticed = {name for name, mask in masks.items() if mask.level == NOTHING and not mask.noticed}
    if not unnoticed:
        return False
    eyes = players_eyes((), visible_masks(masks, fight))
    for event in fight.log.events:
        for role in ("who", "whom"):
            if event.get(role) in unnoticed and role in shown_keys(event, wording, eyes):
                masks[event[role]] = masks[event[role]]._replace(noticed=True)
    return any(masks[name].noticed for name in unnoticed)


def masked(text: str, names: Collection[str], eyes: Eyes) -> str:
    """The message with each true name among its values replaced by the name that the seat knows."""
    return text if eyes.gm else with_names(text, lambda name: eyes.name(name) if name in names else name)


def usable_short_names(fight: AnyFight, sheets: Mapping[str, Sheet], masks: Mapping[str, Mask]) -> dict[str, str]:
    """The short name of each fighter that has one which could mean nobody else. Copies keep their numbers."""
    short = {
        name: sheet.short_name + name.removeprefix(sheet.name) for name, sheet in sheets.items() if sheet.short_name
    }
    if not short:
        return {}
    others = [*sheets, *(mask.alias for mask in masks.values()), *(side.name for side in fight.sides), "all", "pcs"]
    uses = Counter(map(fold, [*short.values(), *others]))
    return {name: text for name, text in short.items() if uses[fold(text)] == 1}


def lasting_powers(fight: AnyFight) -> dict[str, LastingPower]:
    """By name, the powers that leave an effect. One that is called as the condition that it gives tells nothing."""
    owners: dict[str, list[str]] = {}
    for fighter in everyone(fight):
        for power in fighter.powers.listed:
            name = getattr(power, "family", power.name)  # the effects of a spell do not bear its strength
            lasting = [op for op in power.ops if op.code in (CONDITION, MODIFIER) or op.repeats()]
            if lasting and not power.of_ground and all(fold(op.what) != fold(name) for op in lasting):
                owners.setdefault(name, []).append(fighter.name)
    return {name: LastingPower(name, tuple(names)) for name, names in owners.items()}


def players_eyes(
    own: Collection[str],
    now: Mapping[str, Sequence[Any]],
    then: Mapping[str, Sequence[Any]] | None = None,
    short_names: Mapping[str, str] | None = None,
    powers: Mapping[str, LastingPower] | None = None,
) -> Eyes:
    """A player's view under the masks `now`.

    For an old move, pass its masks as `then`. The stricter level applies, so that revealing a foe does not show what
    it did while hidden.
    """
    masks = {}
    for name, (level, alias) in now.items():
        level_before, alias_before = (level, alias) if then is None else then.get(name, (NOTHING, ""))
        masks[name] = Mask(min(level, level_before), alias or alias_before)
    return Eyes(masks, own, short_names, powers)
