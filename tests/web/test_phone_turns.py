"""What a phone shows of its own turn, its results and its dice."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import is_in_view, one_move, press, seated_phone, shows, started
from support.small_fights import FIGHTS

from affray.table.views.offers import Offer, OfferedMove
from affray.table.views.transcript import log
from affray.web.play.menus import button_for, menus
from affray.web.play.screens import seen_from

GAMES = ["dark-eye", "tarnished-tale", "fear-the-dark"]
SMALL = {"width": 320, "height": 568}


def to_turn_of(table, name):
    while table.fight.to_act.name != name:
        table.play("pass")


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_stays_the_players_own_when_every_foe_is_hidden(site, visitor, game):
    table = started(site, FIGHTS[game], "ask off all")
    to_turn_of(table, "Ann")
    table.play("hide conspirators")
    ann = seated_phone(visitor, site, table, "Ann")
    expect(ann.locator("#turn .eyebrow").first).to_have_text("Your turn")
    expect(ann.locator(".meanwhile")).to_have_count(0)
    press(ann, "Pass", "#turn")
    expect(ann.locator("#turn .eyebrow").first).to_have_text("Now acting")


def test_hiding_the_suggested_target_takes_no_form_away(site):
    table = started(site, FIGHTS["dark-eye"])
    to_turn_of(table, "Ann")
    [before] = menus(table, ["Ann"])
    table.play(f"hide {before.suggestion.targets[0]}")
    [after] = menus(table, ["Ann"])
    assert after.forms == before.forms != []


@pytest.mark.parametrize("game", GAMES)
def test_the_result_of_an_attack_is_in_view_whoever_acts_next(site, visitor, game):
    table = started(site, FIGHTS[game], "ask off all", "auto conspirators")
    to_turn_of(table, "Ann")
    table.play("auto Bo")
    ann = seated_phone(visitor, site, table, "Ann", **SMALL)
    number = table.head.number + 1
    with one_move(ann):
        ann.locator('.offers [data-move^="attack"]').last.tap()
    table.refresh()
    [passage] = [one for one in log(table, ["Ann"]) if one.number == number]
    expect(ann.locator(".result")).to_have_text(" ".join(one.text for one in passage.sentences if not one.heading))
    assert is_in_view(ann.locator(".result"))


def test_a_die_prompt_names_the_target_as_the_seat_knows_it_and_not_the_move_before(site):
    table = started(site, FIGHTS["dark-eye"], "dice real Ann", "say Thunder", "force Ann: attack Viscount")
    lately = seen_from(table, ["Ann"], 12)["lately"]
    assert (lately.subject, lately.own, lately.latest) == ("Attack → Hooded one", [], [])
    assert seen_from(table, ["Bo"], 12)["lately"].subject == ""


@pytest.mark.parametrize(("attacker", "subject"), [("Viscount", "Hooded one → Ann"), ("Lurker", "")])
def test_a_defence_prompt_names_the_attacker_as_the_seat_knows_it(site, attacker, subject):
    table = started(site, FIGHTS["dark-eye"], f"dice real {attacker}", f"force {attacker}: attack Ann", "5")
    assert table.head.question.who == "Ann"
    assert seen_from(table, ["Ann"], 12)["lately"].subject == subject


def test_a_small_phone_shows_the_whole_pad_and_takes_several_dice_with_digits_alone(site, visitor):
    table = started(site, "dark-eye-duel", "dice real Ortwin", "check Ortwin body control")
    phone = seated_phone(visitor, site, table, "Ortwin", **SMALL)
    expect(phone.locator("#turn .detail")).to_have_text(re.compile(r"AGI \d+.*AGI \d+.*CON \d+"))
    assert all(map(is_in_view, phone.locator("#turn button").all()))
    phone.get_by_label("What the dice show").tap()
    for face in ("1", "12"):
        phone.keyboard.type(face)
        phone.get_by_role("button", name="Next die").tap()
    phone.keyboard.type("3")
    press(phone, "Enter")
    table.refresh()
    assert table.head.answers[0].value == [1, 12, 3]


def test_a_move_that_gets_no_answer_can_be_tried_again_and_is_made_once(site, visitor):
    table = started(site, FIGHTS["dark-eye"])
    to_turn_of(table, "Ann")
    version = table.header.version
    ann = seated_phone(visitor, site, table, "Ann")
    ann.clock.install()
    held = []
    ann.route("**/moves", lambda route: held.append(route.request), times=1)
    with ann.expect_request("**/moves"):
        ann.get_by_role("button", name="Pass", exact=True).tap()
    ann.clock.fast_forward(11_000)
    expect(ann.locator(".toast.bad")).to_be_visible()
    press(ann, "Pass")
    with site.client(site.app_state.keys.holders(1)["Ann"]) as late:
        assert late.post(held[0].url, json=held[0].post_data_json).status_code == 409
    shows(ann, version + 1)
    expect(ann.locator(".toast.bad")).to_have_count(0)


def test_a_button_with_two_names_says_which_is_the_new_target(site):
    table = started(site, FIGHTS["fear-the-dark"])
    offer = Offer("redirect Thug Lurker", "redirect", "Ann", ["Thug", "Lurker"], suggested=False)
    button = button_for(table, table.eyes(None), OfferedMove(offer, table.runner.read(offer.line)[1]))
    assert (button.title, button.detail) == ("Thug", "(new target: Lurker)")
