"""A fighter's stat block, for the GM or for the fighter's own player."""

from dataclasses import dataclass, replace

from affray.engine.fight import everyone
from affray.engine.fighters import Fighter
from affray.errors import InputError
from affray.game_api.stat_blocks import Item, Section
from affray.i18n import FighterName, ThingName, msg
from affray.table.live import Seat, Table
from affray.table.views.powers import PowerState, power_state


@dataclass(frozen=True)
class StatBlock:
    name: str
    sections: list[Section]
    notes: list[str]  # for the GM alone
    powers: dict[Item, PowerState]  # for each item that is a power


def readable_fighter(table: Table, name: str, seat: Seat) -> Fighter:
    """The fighter of this name, if the seat may read its sheet."""
    fighter = next((one for one in everyone(table.fight) if one.name == name), None)
    # A player gets the same answer for a foe as for a wrong name, so that guessing reveals nobody.
    if fighter is None or (seat is not None and name not in seat):
        raise InputError(msg("There is no such fighter.") if seat is None else msg("You can see only your own sheet."))
    return fighter


def stat_block(table: Table, name: str, seat: Seat = None) -> StatBlock:
    fighter, sheet, game = readable_fighter(table, name, seat), table.runner.sheets[name], table.encounter.game
    sections = game.stat_block(fighter, sheet, table.encounter)
    # A game may print a power in words of its own. Those that it leaves out are added here.
    unfolded_last = sorted(sections, key=lambda section: not section.folded)
    printed = [item for section in unfolded_last if not section.compact for item in section.items]
    by_name = {item.name: item for item in printed}
    powers, left_out = {}, []
    for power in table.fight.powers.current(fighter):
        item = game.power_text.item(power)
        if item not in printed:
            item = by_name.pop(item.name, item)
        if item not in printed:
            left_out.append(item)
        powers[item] = power_state(table.fight, fighter, power)
    title = msg("Powers")
    if all(section.title != title for section in sections):
        sections = [*sections, Section(title, [])]
    sections = [replace(one, items=[*one.items, *left_out]) if one.title == title else one for one in sections]
    notes: list[str] = [ThingName(note) for note in sheet.notes if seat is None]
    return StatBlock(FighterName(name), [section for section in sections if section.items], notes, powers)
