"""What a phone says of a hero's healing between fights."""

import pytest
from support.between import text
from support.tables import health, play, table_of

from affray.table.storage.library import Library
from affray.table.storage.store import Store
from affray.web.play.forms import move_form
from affray.web.play.menus import menus

SALVE = {"name": "salve", "targets": "ally", "actions": 2, "uses": 3, "recharge": 2, "effects": [{"heal": 1}]}
CASTER = {"ae": 20, "spells": {"healing balm": 10, "fire lance": 10}}


def won(game, ada, *lines):
    return play(table_of(text(game, {"Ada": ada, "Bo": {}})), "remove Orc", *lines)


def only_button(table):
    [button] = [button for menu in menus(table, ["Ada"]) for group in menu.groups for button in group.buttons]
    return button


@pytest.mark.parametrize(("lost", "energy", "paid"), [(2, 20, 4), (7, 20, 7), (14, 20, 10), (14, 6, 6)])
def test_a_balms_button_shows_what_will_be_paid(lost, energy, paid):
    table = won("dark-eye", CASTER, f"set Bo LP {30 - lost}", f"set Ada AE {energy}")
    button = only_button(table)
    assert button.detail == f"({paid} AE)"
    table.timeline.rolls = [2, 2, 3]
    table.play(button.line, ["Ada"])
    assert (table.fight.fighters[0].ae, health(table, "Bo")) == (energy - paid, min(30 - lost + paid, 30))


@pytest.mark.parametrize("game", ["dark-eye", "tarnished-tale", "fear-the-dark"])
def test_a_button_counts_the_uses_left_and_neither_actions_nor_recharge(game):
    table = won(game, {"powers": [SALVE]}, "hurt Bo 4")
    table.play(only_button(table).line, ["Ada"])
    assert only_button(table).detail == "(2 uses left)"


def test_the_form_has_only_remedies_and_does_not_ask_for_actions():
    def fields(table):
        form = move_form(table, ["Ada"], Library(Store(None)), "cast", "Ada", "")
        return {one.slot.name: set(one.options) for one in form.fields}

    table = won("dark-eye", CASTER)
    assert fields(table) == {"spell": {"healing balm"}, "target": {"Ada", "Bo"}, "cost": set()}
    in_a_fight = fields(play(table, "undo"))
    assert "actions" in in_a_fight and "fire lance" in in_a_fight["spell"]
