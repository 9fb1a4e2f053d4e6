"""What a Dark Eye group needs of its pages over an evening: its own fights, spells, a map and a recap."""

import re

import pytest
from playwright.sync_api import expect
from support.adventures import Evening
from support.browsing import is_in_view, join_link, one_move, seated_phone, started
from support.maps import on_map
from support.tables import table_of

from affray.i18n import translate
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.play.captions import line_caption
from affray.web.play.menus import menus

MIRA = "{name: Mira, ini: 40, ae: 40, spells: {Flim Flam: 6, Ignifaxius: 11}, abilities: [Feint I]}"
YARD = on_map("dark-eye", " ".join(["." * 12] * 8), MIRA, "{use: bandit-chief, cell: E4}, {use: wolf, cell: E5}")
SMALL = {"width": 360, "height": 640, "locale": "de-DE"}
ADVENTURE = "{game: dark-eye, party: [{use: brannock}], stages: [{rest: short}]}"


def test_a_spells_button_has_its_price_and_one_that_is_left_to_the_gm_comes_last():
    [menu] = menus(table_of(YARD.replace("name: Mira,", "name: Mira, cell: A4,")), ["Mira"])
    [buttons] = [group.buttons for group in menu.groups if group.verb.word == "cast"]
    assert (buttons[0].title.split()[0], buttons[0].detail) == ("Ignifaxius", "(2 actions, 8 AE)")
    assert buttons[-1].title == "Flim Flam"


def test_a_caption_names_a_bundled_sheet_and_says_that_a_walker_faces_its_target():
    table = table_of(YARD)
    assert "Räuberschütze" in translate(line_caption(table, "add bandit-archer"), "de")
    assert line_caption(table, "Mira: move B2 Wolf") == "Move B2 facing Wolf"


def test_a_stages_chance_is_asked_for_with_the_number_to_roll_against():
    evening = Evening(ADVENTURE.replace("rest: short", "rest: short, chance: 80%"), real=["all"]).play("proceed")
    assert evening.table.head.question.target == 80


def test_reinforcements_are_listed_in_the_readers_alphabet(client, site):
    started(site, YARD)
    page = client.get("/fights/1/dialogs/move?verb=add", headers={"accept-language": "de"}).text
    names = re.findall(r">([^<>]+) \(mitgeliefert\)<", page)
    assert names.index("Armbrustschütze") < names.index("Eiferer") < names.index("Räuber") < names.index("Wolf")


def test_a_small_phone_with_a_map_shows_the_buttons_of_the_move_that_is_tapped(site, visitor):
    mira = seated_phone(visitor, site, started(site, YARD), "Mira", **SMALL)
    low = mira.locator("#turn").bounding_box()["height"]
    mira.get_by_role("radio", name="Zaubern").tap(force=True)
    spell = mira.locator(".offers .offer:visible").first
    assert is_in_view(spell)
    with one_move(mira):
        mira.get_by_role("button", name="Passen", exact=True).tap()
    assert mira.locator("#turn").bounding_box()["height"] <= low


@pytest.mark.parametrize("seat", ["phone", "gm"])
def test_a_recap_beside_a_map_fits_and_breaks_no_name(site, visitor, seat):
    table = started(site, YARD, "kill foes")
    if seat == "phone":
        page = seated_phone(visitor, site, table, "Mira", **SMALL)
    else:
        page = visitor(1366, 768, locale="de-DE")
        page.goto(site.link)
        page.goto(f"{site.address}/fights/1")
    lines = "cell => { const text = new Range(); text.selectNodeContents(cell); return text.getClientRects().length }"
    assert page.get_by_role("rowheader", name="Räuberhauptmann").evaluate(lines) == 1
    assert page.locator(".recap .scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_shared_screen_has_the_heroes_beside_the_map_when_the_recap_is_folded(site, visitor, client):
    fight = on_map("dark-eye", "..... .....", "{use: brannock}", "{use: wolf}").replace("\n", "\n      ")
    text = f"game: dark-eye\nparty: [{{use: brannock}}]\nstages:\n  - fight:\n      {fight}\n"
    address = client.post("/encounters/uploads", content=text + "  - rest: short\n  - rest: short\n").json()["go"]
    client.post("/adventures/start", data={"adventure": address.rpartition("/")[2]})
    for number, line in ((1, "proceed"), (2, "kill Wolf"), (2, "proceed")):
        version = client.get(f"/api/fights/{number}").json()["board"]["version"]
        client.post(f"/api/fights/{number}/moves", json={"line": line, "version": version}).raise_for_status()
    screen = visitor()
    screen.goto(f"{join_link(site, 2)}?screen=true")
    expect(screen.locator("#map")).to_be_visible()
    expect(screen.locator("#order").get_by_text("Brannock")).to_be_visible()


def test_an_adventure_gets_a_new_encounter_that_has_its_party(gm, site, client):
    address = client.post("/encounters/uploads", content=ADVENTURE).json()["go"]
    gm.goto(f"{site.address}{address}?picking=fight")
    assert gm.locator("#sift").bounding_box()["height"] < 60
    gm.get_by_role("button", name="New encounter").click()
    expect(gm.get_by_role("region", name="Heroes")).to_contain_text("Brannock")
    expect(gm.locator("#stage-of a")).to_have_attribute("href", address)
    draft = AdventureDraft.stored(int(address.rpartition("/")[2]), site.app_state.library)
    assert gm.url.endswith(f"/encounters/{draft.stages[1]['uses']}")
