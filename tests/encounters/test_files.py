import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.encounters import bundled, checks, encounter_schema, from_data, from_text, load, to_yaml
from affray.errors import EncounterError
from affray.game_api.protocol import Fault
from affray.i18n import msg

CLEAN = """game: tiny
rules: {stand_up: action}
sides:
  heroes:
    - name: Jürgen
      size: very_large
      leader: true
      armour: {pro: 3}
      weapons: [{name: sword, damage: 1d6-1}]
  bandits:
    - {use: bandit, count: 3}
"""


def with_hero(keys):
    return f"game: tiny\nsides:\n  b: [{{name: Foe}}]\n  a:\n    - {keys}\n"


def hero(encounter):
    return encounter.sides["a"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_reads_as_the_clean_file(encoding, line_end):
    assert from_text(CLEAN.replace("\n", line_end).encode(encoding)) == from_text(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("game: tiny", "GAME: Tiny\nformat: '1'\nscene:"),
        ("stand_up: action", "Stand Up: ACTION"),
        ("very_large", "Very-Large"),
        ("armour", "Armor"),
        ("pro: 3", "pro: '3'"),
        ("true", "Yes"),
        ("tiny", "ｔｉｎｙ"),
        pytest.param(CLEAN, f"```yaml\n{CLEAN}```\n", id="code fence"),
        ("1d6-1", "1W6 – 1"),
        ("[{name: sword, damage: 1d6-1}]", "{name: sword, damage: 1d6-1}"),
        ("use: bandit", "USE: Bandit"),
        ("size: very_large", "size:\tvery_large\t"),
        ("  ", "\xa0\xa0"),
        ("ü", "u\u0308"),
        ("count: 3}\n", "count: 3}\n---\n"),
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_file(clean, typed):
    assert clean in CLEAN
    assert from_text(CLEAN.replace(clean, typed)) == from_text(CLEAN)


@pytest.mark.parametrize("name", ["No", "1e3", "2024-01-01", "007", "1.50", "True", "true", "null", "12", "李白"])
def test_names_stay_text(name):
    assert hero(from_text(with_hero(f"name: {name}"))).name == name


def test_merge_keys_lend_what_is_not_written_beside_them():
    sheets = from_text(with_hero("&base {name: A, lp: 5, leader: yes}\n    - {<<: *base, Name: B, lp: 6}")).sides["a"]
    assert (sheets[1].name, sheets[1].lp, sheets[1].leader) == ("B", 6, True)


def test_all_of_a_files_errors_come_at_once_with_line_cause_and_nearest_word(problems):
    assert problems(
        """game: tiny
titel: Ford
rules: {stand_up: acton}
scene: {allies: [[heroes, bandit]], hazard: -1x}
sides:
  heroes:
    - name: Ortwin
      armur: {pro: 3}
      lp: 0
      LP: 4
      tactic: plane
      weapons:
        - name: sword
          at: true
    - name: ORTWÍN
    - lp: 3
  bandits:
    - use: bandid
      cuont: 2
"""
    ) == [
        "2: unknown key 'titel'. Did you mean 'title'?",
        "3: rules: stand_up cannot be 'acton'. Did you mean 'action'?",
        "4: scene: hazard: '-1x' cannot be read as dice. Write them like 1d6+4, 2W6 or 7.",
        "4: There is no side called 'bandit'. Did you mean 'bandits'?",
        "8: Ortwin: unknown key 'armur'. Did you mean 'armour'?",
        "9: Ortwin: lp must be at least 1, not 0.",
        "10: The key 'LP' is repeated: 'lp' is the same key, on line 9.",
        "11: Ortwin: There is no tactic called 'plane'. Did you mean 'plain'?",
        "13: Ortwin: weapons.0: The key 'damage' is missing.",
        "14: Ortwin: weapons.0.at must be a number, not true.",
        "15: The name 'ORTWÍN' is repeated. Rename one, or use `count` for several of a kind.",
        "16: sides.heroes.2: The key 'name' is missing.",
        "18: There is no sheet called 'bandid'. Did you mean 'bandit'?",
        "19: sides.bandits.0: unknown key 'cuont'. Did you mean 'count'?",
    ]


def test_json_has_lines_too(problems):
    data = {"game": "tiny", "sides": {"a": [{"name": "A 🐺", "lp": "x"}], "b": [{"name": "B", "alias": None}]}}
    assert problems(json.dumps(data, indent="\t")) == ["7: A 🐺: lp must be a number, not 'x'."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "0: The file is empty"),
        ("just words", "0: This is not an encounter"),
        ("name: Ada\nlp: 3", "1: This seems to be a sheet"),
        ("sides: {}", "1: The encounter needs the key game"),
        ("title: x\ngame: tinny", "2: There is no game called 'tinny'. Did you mean tiny?"),
        ("format: 2\ngame: tiny\nnew_key: 1", "1: This file is in format 2"),
        ("game: tiny\nsides: {a: [{name: A}]}", "2: The encounter needs two or more sides"),
        ("game: tiny\nsides:\n  a: [{name: A}]\n  b:", "4: The side 'b' has no fighters"),
        ("game: tiny\nsides:\n\ta: 1", "3: YAML is indented with spaces"),
        ("game: tiny\ntitle: [a, b\nsides: {}", "2: A [ is not closed"),
        ('{\n// note\n"game": "tiny"}', "2: A comment starts with #"),
        ("game: tiny\ntitle: a: b", "2: A colon is out of place"),
        ("game: tiny\n---\ngame: tiny", "3: A file holds one document"),
        ("game: !!python/name:os.system tiny", "1: The tag"),
        ("game: tiny\ntitle: \x1b[2J", "2: The control character '\\x1b'"),
        (b"PK\x03\x04\x00", "0: This seems to be a zip archive"),
        (with_hero("bandit"), "5: A sheet is keys with values"),
        (with_hero("{name: A, lp:5}"), "5: A: unknown key 'lp:5'. Put a space after the colon"),
        (with_hero('name: "A\\e[2J"'), "5: sides.a.0: name cannot hold line breaks or control characters"),
        (with_hero("{name: A, count: 2}\n    - name: a 2"), "6: The name 'a 2' is repeated"),
        (with_hero("name: A") + "scene: {allies: [a, B]}", "6: `allies` joins every side"),
        (with_hero("name: A") + "scene: {hazard: 2000000}", "6: scene: hazard must be between"),
        (with_hero("name: A") + "scene: {wandering: [[{name: E, tactic: x}]]}", "6: E: There is no tactic"),
        (with_hero("name: A") + "scene:\n  friction: 13", "7: There is no entry 13."),
    ],
)
def test_one_fault_gives_one_message_at_its_line(problems, text, expected):
    (problem,) = problems(text)
    assert problem.startswith(expected)


def test_priority_lists_are_checked_last(problems, monkeypatch):
    monkeypatch.setattr(
        checks, "priority_faults", lambda _: [Fault(("sides", "a", 0, "priorities", 0), msg("No name was found."))]
    )
    assert problems(with_hero("name: A")) == ["5: No name was found."]
    assert problems(with_hero("name: A") + "scene: {friction: 13}") == ["6: There is no entry 13."]


def test_allies_take_the_spelling_of_their_sides():
    encounter = from_text(with_hero("name: A") + "  City Watch: {name: W}\nscene: {allies: [[A, city-watch]]}")
    assert encounter.scene.allies == [["a", "City Watch"]]


@pytest.mark.parametrize(("keys", "warnings"), [("count: 0", 1), ("arrives: 3", 1), ("count: 1", 0)])
def test_a_fight_with_one_side_present_is_warned_of(keys, warnings):
    assert len(from_text(with_hero(f"{{name: A, {keys}}}")).warnings) == warnings


def test_an_encounter_survives_data_yaml_and_pickle(ford):
    assert from_data(ford.to_data()) == ford
    assert from_text(to_yaml(ford)) == ford
    assert pickle.loads(pickle.dumps(ford)) == ford


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.text(max_size=8) | st.text("?:-#,[]{}&*!|>'\"%@~<= \n\t\xa0a1.", max_size=5))
def test_any_name_and_note_that_is_read_is_written_back(text):
    # Only a name that is blank or holds a control character may be refused. A note never is.
    name = text if text.strip() and text.replace("\xa0", " ").isprintable() else "A"
    sides = {name: [{"name": name, "notes": text}], "the other side": {"name": "The other one"}}
    encounter = from_data({"game": "tiny", "sides": sides})
    assert encounter.sides[" ".join(name.split())][0].name == " ".join(name.split())
    assert from_text(to_yaml(encounter).encode()) == encounter


def test_a_bundled_name_loads_like_a_file():
    assert load("Tiny Duel").title == "A duel: at dawn"
    with pytest.raises(EncounterError, match="Did you mean 'tiny-duel'"):
        load("tiny-dual")


def test_bundled_content_is_listed_with_kind_and_title():
    assert {(item.name, item.game, item.kind, item.title) for item in bundled()} == {
        ("tiny-duel", "tiny", "encounter", "A duel: at dawn"),
        ("bandit", "tiny", "bestiary", "Bandit"),
        ("bandit-chief", "tiny", "bestiary", "Chief"),
    }


def test_the_schema_asks_for_a_name_unless_a_sheet_is_used():
    definitions = encounter_schema()["$defs"]
    whole, used = definitions["tiny.TinySheet"]["anyOf"]
    assert (whole["required"], used["required"]) == (["name"], ["use"])
    assert "required" not in definitions[used["$ref"].rpartition("/")[2]]
    assert "guard" in definitions["other.OtherSheet"]["anyOf"][0]["properties"]
