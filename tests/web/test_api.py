import json
import re
from pathlib import Path

import pytest
from support.small_fights import FIGHTS

from affray.table.live import Table
from affray.table.storage.backups import restore
from affray.table.storage.store import Store
from affray.web.rate_limit import MOST_WRONG

AT = "/api/fights/1"
MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def move(client, line):
    return client.post(f"{AT}/moves", json={"line": line, "version": client.get(AT).json()["board"]["version"]})


def events(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith('data: {"'))


@pytest.fixture
def code(site, client):
    site.start(FIGHTS["dark-eye"])
    return client.get(f"{AT}/seats").json()["code"]


@pytest.fixture
def ann(site, code):
    with site.client(code) as watcher:
        key = watcher.post(f"{AT}/seats", json={"character": "Ann"}).json()["key"]
    with site.client(key) as seated:
        yield seated


def test_a_bot_starts_a_bundled_fight_and_plays_it_from_the_offers(client):
    view = client.post("/api/fights", json={"encounter": "brawl-last-orders", "seed": 1}).json()
    while not view["board"]["over"]:
        assert move(client, view["offers"][0]["line"] if view["offers"] else "ok").status_code == 200
        view = client.get(AT).json()
    assert view["board"]["outcome"].startswith("Victory")
    assert client.get("/api/fights").json()["fights"][0]["over"]


def test_a_move_is_in_the_store_when_it_is_acknowledged_and_is_made_once(site, client, code):
    sent = {"line": "hurt Ann 5", "version": 1}
    assert client.post(f"{AT}/moves", json=sent).json() == {"version": 2, "remark": "", "fight": 1}
    assert Table.open(Store(site.folder), 1).head.line == "hurt Ann 5"
    again = client.post(f"{AT}/moves", json=sent)
    assert (again.status_code, again.json()["error"]) == (409, "stale")


def test_a_move_that_cannot_be_stored_is_not_acknowledged(site, client, code):
    site.app_state.store.database.read("PRAGMA query_only = ON")
    refused = move(client, "hurt Ann 5")
    assert (refused.status_code, "read-only" in refused.json()["message"]) == (503, True)
    assert client.get(AT).json()["board"]["version"] == 1


def test_each_kind_of_refusal_has_its_own_word(client, code):
    lines = {"frobnicate": "unreadable", "dr": "ambiguous", "Thug: attack Ann": "illegal", "\ud800": "unreadable"}
    for line, error in lines.items():
        body = json.dumps({"line": line, "version": 1})
        answer = client.post(f"{AT}/moves", content=body, headers={"content-type": "application/json"})
        assert (answer.status_code, answer.json()["error"]) == (422, error)
    assert client.post(f"{AT}/moves", json={"line": "go"}).json()["message"] == "body.version: Field required."
    assert client.get(f"/api/fights/{10**30}").json()["error"] == "missing"


def test_a_seat_acts_only_for_its_own_character_and_has_none_of_the_gms_powers(site, client, code, ann):
    assert move(client, "turn Ann").status_code in (200, 422)
    for line in ("Bo: pass", "undo", "go", "heal Ann 5", "force attack Bo", "auto all", "correct 1.1 6"):
        assert move(ann, line).json()["error"] == "illegal"
    for path in (f"{AT}/chance", f"{AT}/advice", "/fights/1/dialogs/players", "/fights/1/dialogs/log"):
        assert ann.get(path).status_code == 403
    assert {ann.get(path).status_code for path in ("/", "/fights/1", "/fights/1/log.md")} == {401}
    assert ann.get("/fights/1/dialogs/move?verb=hurt").status_code == 422
    assert ann.post("/api/fights", json={"encounter": "dark-eye-duel"}).status_code == 403
    assert ann.delete(f"{AT}/seats").status_code == ann.delete(f"{AT}/seats?character=Bo").status_code == 403
    assert move(ann, "pass").status_code == 200


def test_a_refusal_does_not_list_what_is_hidden(client, code, ann):
    move(client, "effect Viscount cursed")
    secrets = {
        "Hooded one: attack Ann with x": "club",
        "Hooded one: draw": "club",
        "side Thug x": "conspirators",
        "clear Hooded one x": "cursed",
    }
    for line, secret in secrets.items():
        assert secret in move(client, line.replace("Hooded one", "Viscount")).text
        answers = [move(ann, line), ann.post(f"{AT}/previews", json={"lines": [line], "odds": False})]
        answers.append(ann.get("/fights/1/dialogs/move", params={"verb": "attack", "like": line}))
        assert answers[0].status_code == 422, answers[0].text
        assert answers[1].json()["previews"][0]["refusal"]
        assert not any(secret in answer.text for answer in answers for secret in secrets.values())


def test_a_code_watches_one_table_and_takes_only_free_player_characters(site, code, ann):
    other = site.start(FIGHTS["brawl"])
    with site.client(code.lower()) as watcher:
        assert [(one["id"], one["title"]) for one in watcher.get("/api/fights").json()["fights"]] == [
            (1, "The Dark Eye")
        ]
        assert watcher.get(f"/api/fights/{other}").status_code == ann.get(f"/api/fights/{other}").status_code == 403
        assert move(watcher, "pass").status_code == 403
        answers = {name: watcher.post(f"{AT}/seats", json={"character": name}) for name in ("Ann", "Thug", "Lurker")}
        assert [answer.status_code for answer in answers.values()] == [409, 404, 404]
        assert watcher.post(f"{AT}/seats", json={"character": "Bo", "beside": "Ann"}).status_code == 403


def test_the_gm_reassigns_and_frees_seats_and_can_turn_everyone_out(site, client, code, ann):
    client.post(f"{AT}/seats", json={"character": "Bo", "beside": "Ann"})
    client.delete(f"{AT}/seats?character=Ann")
    assert [one["character"] for one in ann.get(f"{AT}/seats").json()["seats"] if one["own"]] == ["Bo"]
    with ann.stream("GET", AT, headers={"accept": "text/event-stream"}) as response:
        seen = events(response)
        next(seen)
        client.delete(f"{AT}/seats")
        move(client, "say Not for them.")
        assert list(seen) == []
    with site.client(code) as watcher:
        assert watcher.get(AT).status_code == ann.get(AT).status_code == 401


def test_guessing_codes_is_limited_but_a_seated_player_plays_on(site, code, ann):
    with site.client("") as guesser:
        assert {guesser.get("/join/AAAAAA").status_code for _ in range(MOST_WRONG + 1)} == {401}
        for number in range(1, MOST_WRONG):
            assert guesser.get(AT, headers={"authorization": f"Bearer AAAA{number:02}"}).status_code == 401
        assert guesser.get(f"/join/{code}").status_code == 429
        assert guesser.get(f"/join/{code}", headers={"cookie": f"affray-seat={code}"}).status_code == 429
    assert ann.get(AT).status_code == 200


def test_players_come_along_with_their_wounds_and_their_dice(client, code, ann):
    move(client, "hurt Ann 5")
    move(ann, "dice real")
    client.post("/api/fights", json={"encounter": FIGHTS["dark-eye"], "carry": 1})
    assert [one["id"] for one in ann.get("/api/fights").json()["fights"]] == [2]
    (own,) = [one for one in ann.get("/api/fights/2").json()["board"]["fighters"] if one["own"]]
    assert (own["name"], own["pools"][0]["value"], own["real_dice"]) == ("Ann", 55, True)


def test_the_stream_sends_the_view_after_every_change(client, code):
    with client.stream("GET", AT, headers={"accept": "text/event-stream"}) as response:
        seen = events(response)
        assert next(seen) == client.get(AT).json()
        move(client, "hurt Ann 5")
        assert next(seen) == client.get(AT).json()


def test_a_player_gets_odds_only_against_those_whose_numbers_are_shown(client, code, ann):
    move(client, "turn Ann")
    asked = {"lines": ["attack Thug", "attack Lurker"]}
    thug, lurker = ann.post(f"{AT}/previews", json=asked).json()["previews"]
    assert (thug["value"], thug["chance"], thug["damage"]) == (17, None, None)
    assert lurker["refusal"].startswith("Nobody here is called")
    move(client, "show Thug numbers")
    thug = ann.post(f"{AT}/previews", json=asked).json()["previews"][0]
    assert thug == client.post(f"{AT}/previews", json=asked).json()["previews"][0]
    assert 0.7 < thug["chance"] < 0.85


def test_the_lab_leaves_the_fights_own_dice_alone(site, client):
    first, second = site.start("brawl-last-orders"), site.start("brawl-last-orders")
    win = client.get(f"{AT}/chance").json()["win"]
    assert max(win["high"] - win["p"], win["p"] - win["low"]) <= 0.02
    advised = [one["line"] for one in client.get(f"{AT}/advice").json()["moves"]]
    assert sorted(advised) == sorted(offer["line"] for offer in client.get(AT).json()["offers"])
    for fight in (first, second):
        client.post(f"/api/fights/{fight}/moves", json={"line": "auto all", "version": 1})
    assert client.get(f"/fights/{first}/log.md").text == client.get(f"/fights/{second}/log.md").text


def test_the_chance_of_winning_is_reckoned_anew_for_a_fight_that_was_restored(site, client, tmp_path):
    site.start("game: brawl\nsides: {a: [{name: Ann}], b: [{name: Tar}]}")
    site.app_state.store.database.back_up(tmp_path / "backup")
    move(client, "kill Tar")
    assert client.get(f"{AT}/chance").json()["win"]["p"] == 1
    restore(tmp_path / "backup", site.folder)
    Table.open(Store(site.folder), 1).play("kill Ann")
    assert client.get(f"{AT}/chance").json()["win"]["p"] == 0


def test_the_manuals_bot_plays_its_seat_to_the_end_of_a_fight(site, client, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    table = Table.open(site.app_state.store, site.start("dark-eye-duel", real=["Ortwin"]))
    for line in ("ask off Brega", "auto Brega"):
        table.play(line)
    program = re.search(r"```text\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    exec(program.replace("http://127.0.0.1:8420", site.address).replace("CODE", site.app_state.keys.code(1)), {})
    view = client.get(f"{AT}?moves=1000").json()
    assert view["board"]["over"]
    assert any(passage["line"].startswith("Ortwin: attack Brega") for passage in view["log"])


def test_a_wrong_method_is_told_all_the_right_ones(client):
    assert client.put(f"{AT}/seats").headers["allow"] == "GET, POST, DELETE"


def test_the_description_holds_the_api_and_no_page(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    under = ["", "/adventure", "/adventure/chance", "/advice", "/chance", "/moves", "/previews", "/recap", "/seats"]
    assert sorted(paths) == ["/api/fights", *(f"/api/fights/{{fight}}{path}" for path in under)]
    for operation in (one for methods in paths.values() for one in methods.values()):
        assert operation["responses"]["422"]["content"]["application/json"]["schema"]["$ref"].endswith("/Failure")
