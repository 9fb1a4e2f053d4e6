"""The GM's forms for adding fighters and setting values."""

import pytest
from support.browsing import press, started
from support.small_fights import FIGHTS

from affray.table.views.board import board


@pytest.mark.parametrize(
    ("chosen", "typed", "side"), [("", "", "conspirators"), ("heroes", "", "heroes"), ("", "The watch", "The watch")]
)
def test_reinforcements_join_a_listed_side_or_a_new_one(gm, site, chosen, typed, side):
    table = started(site, FIGHTS["dark-eye"])
    gm.goto(f"{site.address}/fights/1")
    gm.get_by_role("button", name="Add fighter").click()
    gm.locator('[name="slot-sheet"]').select_option("bandit")
    gm.locator(f'[name="slot-side"][value="{chosen}"]').check()
    gm.get_by_label("Or a new side").fill(typed)
    press(gm, "Add fighter", "dialog")
    table.refresh()
    assert [one.side.name for one in table.fight.fighters if one.name == "Bandit"] == [side]


def test_in_fear_the_dark_the_form_asks_for_a_zone_and_offers_no_third_side(gm, site):
    table = started(site, "fear-the-dark-chasm")
    gm.goto(f"{site.address}/fights/1")
    gm.get_by_role("button", name="Add fighter").click()
    gm.locator('[name="slot-sheet"]').select_option("ghoul")
    gm.locator('[name="slot-zone"][value="culvert"]').check()
    assert gm.get_by_label("Or a new side").count() == 0
    press(gm, "Add fighter", "dialog")
    table.refresh()
    assert [table.fight.zones.names[one.zone] for one in table.fight.fighters if one.name == "Ghoul"] == ["culvert"]


@pytest.mark.parametrize(("typed", "left"), [("+4", 54), ("4", 4)])
def test_a_plus_sign_in_the_set_form_adds(gm, site, typed, left):
    table = started(site, FIGHTS["dark-eye"], "hurt Ann 10")
    gm.goto(f"{site.address}/fights/1")
    gm.get_by_role("button", name="GM actions").click()
    gm.locator('dialog [data-dialog$="verb=set"]').click()
    gm.locator('[name="slot-value"]').press_sequentially(typed)
    press(gm, "Set a value", "dialog")
    table.refresh()
    assert next(one for one in board(table, None).fighters if one.name == "Ann").pools[0].value == left
