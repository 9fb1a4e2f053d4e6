"""Prints one fighter, the log, the dice and the recap of a fight."""

from collections.abc import Iterable

from rich.console import Console
from rich.table import Table as Grid

from affray.cli.output import bracketed, grid, print_hanging, worded
from affray.game_api.stat_blocks import Item
from affray.game_api.syntax.spellings import option_in
from affray.i18n import DiceText, FighterName, Joined, Label, current_language, msg, msg_in
from affray.table.live import Table
from affray.table.views.board import Card
from affray.table.views.powers import PowerState
from affray.table.views.recap import Recap
from affray.table.views.stat_block import stat_block
from affray.table.views.transcript import Passage


def print_fighter(out: Console, table: Table, card: Card) -> None:
    """Print each number on a fighter's card with the reason for it, then the fighter's stat block."""
    out.print(Joined([FighterName(card.name), " (", Label(card.side), ", ", Label(card.status), ")"], ""), style="bold")
    lines = Grid.grid(padding=(0, 2))
    for pool in [*card.pools[:1], *card.lesser_pools()]:
        lines.add_row(Label(pool.name), msg("{value} of {most}", value=pool.value, most=pool.most))
    for fact in card.facts:
        if fact.text:
            lines.add_row(Label(fact.label), Joined([Label(fact.text), bracketed(fact.why)], "  "))
    for effect in card.effects:
        lines.add_row(msg("Effect"), Label(effect))
    out.print(lines)
    out.print()
    block = stat_block(table, card.name)
    for section in block.sections:
        if section.title:
            out.print(section.title, style="dim")
        items = [_item(item, section.compact, block.powers.get(item)) for item in section.items]
        for line in [Joined(items, ", ")] if section.compact else items:
            print_hanging(out, line, 2, 4)
    for note in block.notes:
        print_hanging(out, msg("Note: {note}", note=note), 0, 2)


def _item(item: Item, compact: bool, power: PowerState | None) -> str:
    if compact:
        return Joined([item.name, item.value, bracketed(item.text)])
    name = Joined([item.name, bracketed(power.state if power else "")])
    return Joined([name, Joined([item.value, item.text], " – ")], ": ")


def print_log(out: Console, told: Iterable[Passage]) -> None:
    for passage in told:
        opening = True
        for sentence in passage.sentences:
            text = worded(sentence.text)
            if sentence.heading:
                out.print(f"\n== {text} ==", style="bold")
            else:
                print_hanging(out, text, 0 if opening or sentence.apart or passage.number < 2 else 2, 4)
            opening = sentence.heading


def print_dice(out: Console, told: Iterable[Passage]) -> None:
    rows = grid(msg_in("column", "Die"), msg("Who"), msg("Rolled for"), "", msg("Result"))
    for passage in told:
        for thrown in passage.dice:
            value = thrown.value if thrown.dice else option_in(thrown.value, current_language.get())
            rows.add_row(thrown.label, FighterName(thrown.who), Label(thrown.purpose), DiceText(thrown.dice), value)
    out.print(rows if rows.row_count else msg("No dice were rolled in the last moves."))


def print_recap(out: Console, told: Recap) -> None:
    rows = grid(msg("Fighter"), msg_in("column", "State"), msg("Health"), msg("Damage dealt"), msg("Damage taken"))
    for one in told.fighters:
        rows.add_row(FighterName(one.name), Label(one.status), Label(one.health), str(one.dealt), str(one.taken))
    out.print()
    out.print(rows)
    dice = grid(msg("Luck of the dice"), "", "")
    for luck in told.luck:
        dice.add_row(FighterName(luck.name), luck.verdict, luck.text)
    if told.luck:
        out.print()
        out.print(dice)
    if told.closest_call:
        out.print()
        out.print(Joined([msg("Closest call"), told.closest_call.text], ": "))
