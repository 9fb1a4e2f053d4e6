import re

import pytest

import affray
from affray.encounters import from_data
from affray.lab.map_svg.heat import shares
from affray.lab.reports.heat_maps import heats_of
from affray.lab.reports.html import report
from affray.lab.reports.simulation_page import simulation_page

CLUB = {"name": "club", "at": 15, "pa": 4, "damage": "1d6+4"}


def simulated(columns=6, lp=8):
    def one(name, cell, **more):
        return [{"name": name, "lp": lp, "cell": cell, "weapons": [CLUB], **more}]

    sides = {
        "<b>foes</b>": one("Tar", "C1", lp=30, pc=False),
        "guard": one("Ada", "B1", pc=True),
        "scouts": one("Bo", "D1", pc=True),
    }
    data = {"game": "dark-eye", "map": {"rows": ["." * columns] * 2}, "scene": {"allies": [["guard", "scouts"]]}}
    return affray.simulate(from_data(data | {"sides": sides}), 20, 1, both_tactics=False, jobs=1)


def test_a_share_under_one_percent_is_not_rounded_up():
    assert shares({"A1": 0.9, "A2": 74.1, "A3": 25}) == {"A1": 0, "A2": 74, "A3": 25}


def test_the_heat_is_that_of_every_side_of_the_party_and_not_of_its_foes():
    result = simulated()
    assert all(places.hit for places in result.places.values())
    for heat in heats_of(result):
        rows = [row for row in result.rows("places") if row["side"] in ("guard", "scouts") and row[heat.kind]]
        assert heat.means.keys() == {row["cell"] for row in rows}
        assert sum(heat.means.values()) == pytest.approx(sum(row[heat.kind] for row in rows))


def test_a_report_has_a_number_in_every_shaded_cell_shows_a_wide_map_in_part_and_loads_nothing():
    result = simulated(columns=60)
    page = report(result, simulation_page(result))
    numbers = [(cell, int(text)) for cell, text in re.findall(r'<text data-cell="(\w+)"[^>]*>(\d+)<', page)]
    assert numbers == [pair for heat in heats_of(result) for pair in shares(heat.means).items()] != []
    assert float(re.search(r'class="map" viewBox="\S+ \S+ (\S+)', page)[1]) < 20
    assert ".heat-4" in page and "<b>" not in page and not re.search(r'<script|<link|href="[^#]|src=', page)


def test_where_nobody_falls_there_is_no_picture_of_it():
    result = simulated(lp=200)
    assert [heat.kind for heat in heats_of(result) if heat.means] == ["stand", "hit"]
    assert report(result, simulation_page(result)).count('<div class="heat-map">') == 2
