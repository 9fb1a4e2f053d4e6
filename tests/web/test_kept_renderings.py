"""What a page gets from kept and shared renderings is what it would get from a table that has just been opened."""

import gc
import os
import weakref
from contextlib import contextmanager, suppress
from itertools import product
from random import Random

import pytest
from support.wandering import random_line

from affray.encounters import from_data
from affray.errors import AffrayError
from affray.games.dark_eye import view as dark_eye_view
from affray.i18n import Label, msg_in, reading_in
from affray.lab.map_svg import terrain, tokens
from affray.table.live import Table
from affray.table.memo import Memo
from affray.table.storage.backups import restore
from affray.table.storage.store import Store
from affray.table.views import fog
from affray.table.views.board import Detail, board
from affray.web.api.seats import chairs
from affray.web.pages import templates
from affray.web.play import map_regions
from affray.web.play.repeats import for_each
from affray.web.play.screens import seats_regions

SEEDS = int(os.environ.get("AFFRAY_TEST_SEEDS", "1"))
SHEETS = {"dark-eye": "bandit", "tarnished-tale": "footpad", "fear-the-dark": "ghoul"}
MAP = {"rows": ["....#...", "..o.+...", "....#.~.", "....#..."], "walls": ["1,3 3,3"]}
SEATS = [None, ["Ann"], ["Bo"], ["Ann", "Bo"], ["Cy"], []]


def encounter(game, on_map):
    def sheet(name, cell, **more):
        use = "odile" if game == "fear-the-dark" and "pc" in more else SHEETS[game]
        return {"use": use, "name": name, **more} | ({"cell": cell} if on_map else {})

    sides = {
        "party": [sheet("Ann", "D2", pc=True), sheet("Bo", "A1", pc=True)],
        "foes": [sheet("Wolf", "B3"), sheet("Orc", "G2", alias="Shape")],
        "rivals": [sheet("Cy", "H4", pc=True)],
    }
    if game == "fear-the-dark":  # it has only two sides
        sides["party"] += sides.pop("rivals")
    return from_data({"game": game, "sides": sides} | ({"map": MAP} if on_map else {}))


def page(table, seat):
    if seat is None:
        return seats_regions(table, None, 8, None, ["tools"], key="", seated={"Ann": "key"}, lan=False)
    return seats_regions(table, seat, 5, "CODE", ["own"], key="", seated={}, chairs=chairs(table, seat, {}))


@contextmanager
def nothing_kept(table):
    """Also bypasses the drawings and wordings that all tables share."""
    table.timeline.memo = Memo()
    with pytest.MonkeyPatch.context() as patch:
        for module in (dark_eye_view, fog, map_regions, terrain, tokens):
            for name, function in list(vars(module).items()):
                if hasattr(function, "cache_info"):
                    patch.setattr(module, name, function.__wrapped__)
        yield


def any_line(random, table):
    who = random.choice(["Ann", "Bo", "Cy", "Wolf", "Orc"])
    if random.random() < 0.4:
        rulings = [f"hide {who}", f"reveal {who}", f"reveal {who} numbers", f"hurt {who} 1", f"dice real {who}"]
        rulings.append(f"add Wolf{random.choice(['', ' hidden'])}")
        if table.fight.map is not None:
            rulings += ["ground E2 /", "ground C2 #", "fog reveal F1:H2", "fog hide A1:H4", "fog off", "fog on"]
        return random.choice([*rulings, "undo", "undo", "redo", f"correct {table.head.number - 1}.1 1"])
    return "ok" if table.head.question else random_line(random, table.fight, table.runner.verbs)


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_kept_and_fresh_pages_agree_over_random_play(tmp_path, game, on_map, seed):
    random, store = Random(f"{game} {on_map} {seed}"), Store(tmp_path)
    table = Table.start(store, encounter(game, on_map), seed=seed)
    elsewhere = Table.open(store, 1)
    for step in range(20):
        with suppress(AffrayError):
            (elsewhere if random.random() < 0.1 else table).play(any_line(random, table))
        table.refresh()
        fresh = Table.open(store, 1)
        for language in ["de", "en"] if step % 6 == 0 else ["de"]:
            for seat in random.sample(SEATS, len(SEATS)):
                with reading_in(language):
                    kept = page(table, seat)
                    with nothing_kept(fresh):
                        assert kept == page(fresh, seat)
    assert table.header.version > 6


def test_kept_cards_and_tokens_follow_each_ruling_and_its_undo_in_both_languages(tmp_path):
    store = Store(tmp_path)
    table = Table.start(store, encounter("dark-eye", True), seed=1)
    rulings = ["hurt Ann 9", "effect Ann Fear by 2", "set Bo LP 3", "hide Wolf", "add Wolf", "place Bo C1"]
    shown = []
    for line in [*rulings, *["undo"] * len(rulings)]:
        table.play(line)
        fresh = Table.open(store, 1)
        for language, seat in product(["en", "de"], [None, ["Ann"]]):
            with reading_in(language):
                kept = page(table, seat)
                with nothing_kept(fresh):
                    assert kept == page(fresh, seat)
        shown.append(page(table, None)["order"])
    assert len(set(shown)) == len(rulings) + 1


def test_a_move_made_while_a_hero_was_hidden_is_in_the_log_of_their_player_alone(tmp_path):
    table = Table.start(Store(tmp_path), encounter("dark-eye", False), seed=1)
    for line in ["hide Ann", "hurt Ann 1", "reveal Ann"]:
        table.play(line)
    assert ['id="move-3"' in page(table, [name])["log"] for name in ("Ann", "Bo")] == [True, False]


def test_a_restored_backup_does_not_show_the_moves_whose_rows_it_reuses(tmp_path):
    store = Store(tmp_path / "data")
    table = Table.start(store, encounter("dark-eye", False), seed=1)
    store.database.back_up(tmp_path / "backup")
    table.play("note first")
    assert "first" in page(table, None)["log"]
    restore(tmp_path / "backup", tmp_path / "data")
    Table.open(store, 1).play("note second")
    table.refresh()
    assert page(table, None) == page(Table.open(store, 1), None)


def test_kept_events_are_those_of_the_whole_log_after_any_undo(tmp_path):
    table = Table.start(Store(tmp_path), encounter("dark-eye", False), seed=1)
    for step in range(70):
        table.play({40: "undo 20", 41: "redo", 55: "undo 3"}.get(step) or f"note {step}")
        logged = [event for row in table.timeline.history(None) for event in row.events]
        kind = logged[-1]["kind"]
        assert table.timeline.events(kind) == [event for event in logged if event["kind"] == kind]
    assert len(table.timeline.events(kind)) > 25


@pytest.mark.parametrize("game", SHEETS)
def test_a_page_leaves_no_cards_for_the_garbage_collector(tmp_path, game):
    """A macro in a region's own template would tie the board into a cycle, and collecting those delays moves."""
    table = Table.start(Store(tmp_path), encounter(game, False), seed=1)
    gc.disable()
    try:
        page(table, None), page(table, ["Ann"])
        cards = [weakref.ref(card) for seat in (None, ["Ann"]) for card in board(table, seat, table.memo).fighters]
        table.timeline.memo = Memo()
        assert {card() is None for card in cards} == {True}
    finally:
        gc.enable()


def test_items_that_differ_only_in_translation_are_rendered_apart():
    macro = templates.from_string("{% macro text(one) %}{{ one.text }};{% endmacro %}").module.text
    items = [Detail("", text, "") for text in ("E", msg_in("compass", "E"), Label("E"))]
    with reading_in("de"):
        assert for_each(Memo(), macro, items) == "E;O;E;"


def test_a_result_is_dropped_once_a_version_has_not_used_it():
    memo, results = Memo(), []
    for version, key in enumerate("aaba"):
        memo.move_to(version)
        results.append(memo.lasting(key, lambda version=version: [version]))
    assert results == [[0], [0], [2], [3]]
