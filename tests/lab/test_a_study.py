"""What a designer needs to study a house rule: differences as data, and answers that say what they assume."""

import csv
import io
import shlex
import sys

import pytest

import affray
from affray.cli.main import main
from affray.lab.reports.charts import charts_of, places_along
from affray.lab.reports.comparison_pages import comparison_page
from affray.lab.reports.variant_pages import balance_page
from affray.table.live import Table
from affray.table.storage.store import Store

FIGHT = "brawl-last-orders"
# Whatever the dice, the hero takes one injury in each fight, from the blow of the monster that it fells.
CRUSHER = {"name": "Crusher", "guard": 1, "attacks": [{"name": "fist", "damage": 40}]}
DELVE = {
    "game": "fear-the-dark",
    "rules": {"fatal_level": 7, "out_at_total": 20},
    "party": [{"name": "Ada", "guard": 5, "attack": 9, "tactic": "plain"}],
    "stages": [{"fight": [{**CRUSHER, "tactic": "plain"}]}] * 2,
}


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFRAY_DATA", str(tmp_path))

    def command(line):
        monkeypatch.setattr(sys, "argv", ["affray", *shlex.split(line), "--jobs", "1"])
        with pytest.raises(SystemExit) as ended:
            main()
        out, errors = capsys.readouterr()
        assert ended.value.code == 0, errors
        return out

    return command


def test_a_comparisons_rows_have_each_difference_with_its_paired_interval(brawl):
    result = affray.compare([brawl(), brawl(ann={"grit": 30})], 40, 1, jobs=1)
    first, second = result.rows()
    gap = result.variants[1].differences["win"]
    assert [second[f"win_difference{end}"] for end in ("", "_low", "_high")] == [gap.mean, gap.low, gap.high]
    assert gap.mean == pytest.approx(second["win"] - first["win"])
    assert first["win_difference"] is None


def test_the_partys_injuries_are_a_measure_summed_over_the_adventure():
    spared = affray.load(DELVE, rules={"felled_monsters_strike": False})
    result = affray.compare({"book": DELVE, "mine": spared}, 5, 1, measure="injuries", jobs=1)
    assert [variant.figures["injuries"].mean for variant in result.variants] == [2, 0]
    assert result.variants[1].verdict == "really lower"


def test_changes_may_be_a_dictionary():
    texts = affray.load(DELVE, rules=["damage=sum", "injury_bands=[3,6]", "injury_at_zero=yes"], sets="Ada.guard+=2")
    rules = {"damage": "sum", "injury_bands": (3, 6), "injury_at_zero": True}
    assert affray.load(DELVE, rules=rules, sets={"Ada.guard": 7}).to_data() == texts.to_data()


def test_a_name_stands_for_its_encounter():
    for ask in (
        lambda subject: affray.simulate(subject, 5, 1, jobs=1),
        lambda subject: affray.sweep(subject, "Sailor.count=1..2", fights=5, seed=1, jobs=1),
        lambda subject: affray.balance(subject, "Sailor.count=1..2", win=0.5, fights=5, seed=1, jobs=1),
    ):
        assert ask(FIGHT).rows() == ask(affray.load(FIGHT)).rows()


@pytest.mark.parametrize("wrong", [FIGHT, 7, [FIGHT, 7]])
def test_what_is_no_list_of_encounters_is_refused(wrong):
    with pytest.raises(affray.InputError):
        affray.compare(wrong, 5)


def test_one_change_is_charted_on_all_the_partys_chances(brawl):
    [chart] = charts_of(affray.compare([brawl(), brawl(ann={"grit": 30})], 20, 1, jobs=1))
    assert "The party wins" in chart.svg
    assert "Someone dies" in chart.svg


@pytest.mark.parametrize(
    ("values", "places"), [("1 2 10", [1, 2, 10]), ("-5% +5%", [-5, 5]), ("highest sum", []), ("3 1 2", []), ("4", [])]
)
def test_a_sweeps_curve_is_to_scale_and_joins_no_choices(values, places):
    assert places_along(values.split()) == places


def test_a_sweep_of_choices_is_charted():
    [chart] = charts_of(affray.sweep(FIGHT, "Sailor.leader=yes,no", fights=5, seed=1, jobs=1))
    assert ">yes<" in chart.svg


def test_the_chosen_measure_is_told_first_and_no_difference_is_not_called_luck():
    spared = affray.load(DELVE, rules={"felled_monsters_strike": False})
    lead = comparison_page(affray.compare({"book": DELVE, "mine": spared}, 5, 1, measure="death", jobs=1)).lead
    assert lead.startswith("mine. Someone dies")
    assert lead.count("mine") == 1
    assert "luck" not in lead


@pytest.mark.parametrize(("fights", "doubted"), [(30, True), (2000, False)])
def test_balance_says_when_it_has_too_few_fights_to_judge_an_offer(brawl, fights, doubted):
    result = affray.balance(brawl(), "Bob.grit=1..2", win=0.97, fights=fights, seed=1, jobs=1)
    assert ("may be luck" in balance_page(result).lead) == doubted


def test_balance_gives_the_interval_of_a_risk_that_has_a_limit(brawl):
    result = affray.balance(brawl(), "Bob.grit=1..2", down=0.3, fights=30, seed=1, jobs=1)
    [table] = balance_page(result).tables
    assert table.rows[0][table.headers.index("Down") + 1].text == result.before.down.interval()


COMMANDS = ["simulate", "compare --vs Sailor.count=1", "sweep Sailor.count=1..2", "balance Sailor.count=1..2 --win 50%"]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_answer_and_its_report_name_the_changes_that_all_its_figures_assume(run, tmp_path, command):
    name, *rest = command.split()
    out = run(shlex.join([name, FIGHT, *rest]) + " --rule max_rounds=77 -n 5 --report r.html")
    assert "max_rounds=77" in out.splitlines()[0]
    assert "with max_rounds=77" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", COMMANDS[1:])
def test_every_variant_starts_with_the_wounds_carried_over(run, tmp_path, command):
    earlier = Table.start(Store(tmp_path), affray.load(FIGHT), seed=1)
    earlier.play("down regulars")
    name, *rest = command.split()

    def wins(flags):
        out = run(shlex.join([name, FIGHT, *rest]) + f" -n 20 --seed 1 --csv - {flags}")
        return [float(row["win"]) for row in csv.DictReader(io.StringIO(out))]

    assert max(wins("")) > 0
    assert max(wins(f"--carry {earlier.header.id}")) == 0
