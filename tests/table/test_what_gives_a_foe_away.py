"""Neither the name of an effect nor a tie in initiative tells the players of a foe whom they do not know."""

from dataclasses import asdict

import pytest
from support.maps import on_map
from support.tables import card, play, table_of, told

from affray.table.views.board import board
from affray.table.views.offers import offers, preview

CURSE = "Grave chill"
HERO = {
    "dark-eye": ("lp: 30, weapons: [{name: sword, at: 12, damage: 1d6}]", "{attack: -2}"),
    "tarnished-tale": ("skills: {melee: 50}, weapons: [{name: sword, skill: melee, damage: 1d6}]", "{attack: -10}"),
    "fear-the-dark": ("guard: 30, attack: 2", "{attack: -2}"),
}


def cursed(game, shown):
    sheet, modifier = HERO[game]
    effects = f"[{{damage: 1, rounds: 2}}, {{modifier: {modifier}, rounds: 2}}]"
    power = f"{{name: {CURSE}, targets: enemy, range: 9, effects: {effects}}}"
    witch = f"{{name: Witch, shown: {shown}, {sheet}, powers: [{power}]}}"
    text = f"game: {game}\nsides: {{party: [{{name: Ada, {sheet}}}], foes: [{witch}, {{name: Orc, {sheet}}}]}}"
    return play(table_of(text), "ask off all", f'trigger Witch "{CURSE}" on Ada', "force turn Ada")


def received(table):
    moves = offers(table, ["Ada"])
    previews = [preview(table, offer.line, ["Ada"], odds=False) for offer in moves]
    return f"{asdict(board(table, ['Ada']))} {previews} {told(table, ['Ada'])}"


@pytest.mark.parametrize("shown", ["nothing", "alias"])
@pytest.mark.parametrize("game", HERO)
def test_a_lasting_effect_does_not_name_the_power_of_a_foe_whom_the_players_do_not_know(game, shown):
    table = cursed(game, shown)
    assert card(table, "Ada", ["Ada"]).effects
    assert CURSE not in received(table)
    play(table, "force Ada: attack Orc")
    while table.fight.round < 4 and not table.fight.over:
        table.play("pass" if table.fight.to_act is not None else "")
    assert CURSE not in received(table)
    assert CURSE in told(table)


@pytest.mark.parametrize("game", HERO)
def test_an_effect_gets_its_name_once_the_foe_is_revealed(game):
    table = play(cursed(game, "nothing"), "reveal Witch")
    assert all(effect.startswith(CURSE) for effect in card(table, "Ada", ["Ada"]).effects)
    assert CURSE not in told(table, ["Ada"])


@pytest.mark.parametrize(("rows", "rolls_off"), [("..#.. ..#..", False), ("..... .....", True)])
def test_a_hero_rolls_off_a_tie_only_with_a_foe_who_is_in_sight(rows, rolls_off):
    text = on_map("dark-eye", rows, "{name: Ada, ini: 10, cell: A1}", "{name: Orc, ini: 10, cell: E1}")
    table = table_of(text, rolls=[3, 3, 1, 6])
    assert any(event["kind"] == "roll_off" for event in table.head.events) == rolls_off
    assert table.fight.order[0].name == ("Orc" if rolls_off else "Ada")


def test_a_hidden_ally_loses_a_tie_without_a_roll():
    party = "[{name: Ada, ini: 10}, {name: Spy, ini: 10, pc: false, shown: nothing}]"
    table = table_of(f"game: dark-eye\nsides: {{party: {party}, foes: [{{name: Orc, ini: 1}}]}}", rolls=[3, 3, 3])
    assert "roll_off" not in [event["kind"] for event in table.head.events]


@pytest.mark.parametrize(
    ("foes", "lines"),
    [
        ("{use: wolf, name: Grey wolf, shown: nothing}, {use: wolf}", []),
        ("{use: wolf}", ["add {use: wolf, name: Grey wolf} hidden"]),
    ],
)
def test_a_hidden_foe_with_a_name_of_its_own_leaves_no_gap_in_the_numbers(foes, lines):
    table = play(table_of(f"game: dark-eye\nsides: {{party: [{{use: brannock}}], foes: [{foes}]}}"), *lines, "add wolf")
    assert {one.name for one in board(table, ()).fighters if not one.pc} == {"Wolf", "Wolf 2"}
