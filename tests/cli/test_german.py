"""The command line in German: choosing the language, no English left over, and the same JSON."""

import io
import json
import pickle
import re
import shlex
import sys

import pytest
from ruamel.yaml import YAML
from support.command import affray

import affray as library
from affray.cli.main import app
from affray.i18n import reading_in

# None of these is a German word. One that is part of a flag, key, path or bundled name is not counted.
ENGLISH = re.compile(
    r"(?<![-\w.=/`'])(the(?! Dark\b)|of|and|for|with|is|to|from|by|each|this|no|not|fights?|rounds?|wins?"
    r"|damage|dead|mean|under|over|against|usage|options|error|default|required|fighter|health|standing|hit|rolled"
    r"|dice|check)(?![-\w=.]?[-\w=])",
    re.IGNORECASE,
)
FIGHTS = ["dark-eye-troll", "tarnished-tale-alley", "fear-the-dark-crypt"]
RUN = "-n 20 --seed 1 -j 1"
COMMANDS = [
    *(f"show {fight}" for fight in FIGHTS),
    *(f"simulate {fight} {RUN}" for fight in FIGHTS),
    *(f"play {fight} --auto all --seed 1" for fight in FIGHTS),
    "examples",
    "odds 2d6+1",
    "odds dark-eye check 12 13 14 5",
    "odds tarnished-tale contest 60 45",
    "odds fear-the-dark friction 4",
    "odds dark-eye-troll Dorn Troll",
    "odds dark-eye-troll Sile Rat1 --duel --tactic plain --set Sile.lp=4",
    f"compare fear-the-dark-crypt --set Ghoul.count=4 {RUN}",
    f"sweep dark-eye-troll Rat.count=1..2 {RUN}",
    f"sweep dark-eye-duel --worth Ortwin {RUN}",
    f"balance dark-eye-troll Rat.count=1..3 --win 80% --death 10% {RUN}",
]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process, and return what it printed."""

    def command(line, language, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with reading_in(language):
            app(shlex.split(line), standalone_mode=False)
        return capsys.readouterr()

    return command


def without_text(data):
    if isinstance(data, dict):
        # Each run saves a fight of its own, whose number is under `id` and `fight`.
        return {key: without_text(value) for key, value in data.items() if key not in ("seconds", "id", "fight")}
    return [without_text(item) for item in data] if isinstance(data, list) else "" if isinstance(data, str) else data


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_prints_no_english(run, line):
    out, err = run(line, "de")
    assert out
    # A command to copy keeps its English name and flags.
    assert not ENGLISH.findall(re.sub(r"affray .*", "", out + err))


@pytest.mark.parametrize("line", [*COMMANDS, "rules"])
def test_json_has_the_same_keys_and_numbers(run, line):
    english, german = (json.loads(run(f"{line} --json", language).out) for language in ("en", "de"))
    assert without_text(english) == without_text(german)


def test_json_translates_prose_but_not_names_or_statuses(run):
    assert "Gruppe" in json.loads(run(f"simulate dark-eye-troll {RUN} --json", "de").out)["verdict"]
    played = json.loads(run("play dark-eye-troll --seed 1 --json", "de").out)
    assert ("Rat 1", "standing") in [(card["name"], card["status"]) for card in played["fighters"]]
    assert any("Ratte 1" in line for line in played["log"])


@pytest.mark.parametrize("fight", FIGHTS)
def test_the_terminals_own_commands_are_typed_and_answered_in_german(run, fight):
    name = next(iter(library.load(fight).sheets()))[1].name
    typed = f"hilfe\nübersicht\nuebersicht {name}\nchancen\nok\nwürfe\nprotokoll\nverlassen\nunsinn\n"
    out, err = run(f"play {fight} --seed 1", "de", typed)
    assert not err
    assert "unsinn" not in out
    assert not ENGLISH.findall(out)


def test_german_words_work_at_an_english_prompt(run):
    assert "Rolled for" in run("play dark-eye-duel", "en", "würfe\n").out


def test_a_german_report_has_german_charts(run, tmp_path):
    run(f"simulate fear-the-dark-crypt {RUN} --report {shlex.quote(str(tmp_path / 'report.html'))}", "de")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '<html lang="de">' in page
    assert "Nach Runde" in page
    assert not ENGLISH.findall(re.sub(r"<style>.*?</style>|<[^>]*>|affray [^\n]*", " ", page, flags=re.DOTALL))


@pytest.mark.parametrize(
    ("arguments", "variables", "german"),
    [
        ("--lang de fights", {}, True),
        ("fights --lang=de", {}, True),
        ("fights", {"AFFRAY_LANG": "de"}, True),
        ("fights", {"AFFRAY_LANG": "", "LANGUAGE": "", "LC_ALL": "de_AT.UTF-8"}, True),
        ("fights --lang en", {"AFFRAY_LANG": "de"}, False),
    ],
)
def test_the_flag_or_else_the_environment_chooses_the_language(arguments, variables, german):
    assert ("Kämpfe" in affray(*arguments.split(), **variables).stdout) == german


def test_an_unknown_language_is_refused_with_the_choices():
    done = affray("fights", "--lang", "xx")
    assert done.returncode == 2
    assert "en, de" in done.stderr


@pytest.mark.parametrize("line", ["--help", "play --help", "compare --help", "fights --jsn", "show", "simulate -n x"])
def test_help_and_usage_errors_are_german(line):
    done = affray(*line.split(), "--lang", "de", COLUMNS="300")
    text = done.stdout + done.stderr
    assert "Aufruf:" in text
    assert not ENGLISH.findall(re.sub(r"\bfights\b|win \(Sieg\).*", "", text))


def test_english_help_does_not_import_babel():
    assert "babel" not in affray("--help", PYTHONPROFILEIMPORTTIME="1").stderr


def test_help_shows_no_value_for_a_flag_that_takes_none():
    shown = affray("serve", "--help").stdout
    assert "--no-browser" in shown
    assert "bool" not in shown


def test_results_in_python_are_plain_english_in_any_language():
    troll = library.load("dark-eye-troll")
    with reading_in("de"):
        simulated, attack = library.simulate(troll, 5, 1, jobs=1), library.odds(troll, "Dorn", "Ratte 1")
        ranked = library.sweep(troll, worth="Dorn", fights=2, seed=1, jobs=1)
    assert "The party wins" in simulated.verdict
    assert "Rat 1" in attack.move
    for result in (simulated, attack, ranked):
        assert pickle.loads(pickle.dumps(result)) == result
        YAML(typ="safe").dump(result.to_json(), io.StringIO())
    YAML(typ="safe").dump([simulated.verdict, attack.move, attack.refusal, ranked.variants[0].name], io.StringIO())
