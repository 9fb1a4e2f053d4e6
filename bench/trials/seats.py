"""What a phone and the shared screen receive from a real server, in random play with hidden foes and fog."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from string import ascii_lowercase

from support.serving import Site
from support.wandering import random_line as any_move

from affray.encounters import Adventure, adventure_from_data, from_data
from affray.engine.fight import everyone
from affray.game_api.seats import NOTHING
from affray.game_api.syntax.format import quote
from affray.table.views.fog import known_cells
from affray.web.access import SEAT_COOKIE
from trials.subjects import GAMES, random_line, subjects

LINES = 40  # at each table
_SECRET = re.compile(r"xq(?:secret|foe[a-z]{2})", re.IGNORECASE)
_VERSION = re.compile(r'(version\\?"?[=:] ?\\?"?)\d+')


def seats(folder, random, times=400):
    with ThreadPoolExecutor(1) as pool, Site(folder, pool) as site:
        for game in GAMES:
            tally, each = Counter(), subjects(random, game)
            while tally["lines"] < times:
                subject, seed, lines = next(each), random.randrange(10**6), []
                try:
                    _play(_Evening(site, _with_secrets(subject, random), seed, tally), random, lines)
                except Exception as error:
                    raise AssertionError(f"{subject.title} with seed {seed}: {lines}") from error
            yield f"{game}: {dict(sorted(tally.items()))}"


def _with_secrets(subject, random):
    """Each foe, its weapons, the titles and the notes get names that are easy to find. Some foes are hidden."""
    data, numbers = subject.to_data() | {"title": "Xqsecret"}, count()
    is_adventure = isinstance(subject, Adventure)
    fights = [stage["fight"] for stage in data["stages"] if "fight" in stage] if is_adventure else [data]
    for sheet in data.get("party", []):
        sheet["priorities"] = []
    for fight in fights:
        fight["title"] = "Xqsecret"
        for place, (side, sheets) in enumerate(fight["sides"].items()):
            if side == "party" and is_adventure:
                continue
            for sheet in sheets:
                sheet["priorities"] = []
                if place or is_adventure:
                    _disguise(sheet, next(numbers), random)
    return (adventure_from_data if is_adventure else from_data)(data)


def _disguise(sheet, number, random):
    name = "Xqfoe" + ascii_lowercase[number // 26] + ascii_lowercase[number % 26]
    sheet |= {"name": name, "notes": ["Xqsecret"], "pc": False}
    sheet["shown"] = random.choice(["nothing", "alias", "words", "words", "numbers"])
    for key in ("alias", "short_name"):
        sheet.pop(key, None)
    for thing in (*sheet.get("weapons", []), *sheet.get("attacks", [])):
        thing["name"] = f"{name} {thing['name']}"
    if isinstance(sheet.get("abilities"), dict):  # those that name a weapon are then for any
        sheet["abilities"] = {one.partition(" (")[0]: level for one, level in sheet["abilities"].items()}
    for power in sheet.get("powers", []):
        if power.get("with", "bare hands") != "bare hands":  # those are on no sheet, and keep their name
            power["with"] = f"{name} {power['with']}"


class _Evening:
    """A table with a GM, one phone that holds every hero, and a shared screen."""

    def __init__(self, site, subject, seed, tally):
        self.app_state, self.tally, self.known = site.app_state, tally, set()
        begin = self.app_state.start_adventure if isinstance(subject, Adventure) else self.app_state.start
        self.first = self.id = begin(subject, seed=seed)
        self.gm, self.code = site.client(self.app_state.keys.gm), self.app_state.keys.code(self.id)
        self.heroes = [one.name for one in self.table.fight.fighters if one.pc]
        path = f"/api/fights/{self.id}/seats"
        for hero in self.heroes:
            beside = {} if hero == self.heroes[0] else {"beside": self.heroes[0]}
            key = self.gm.post(path, json={"character": hero} | beside).raise_for_status().json()["key"]
        self.phone, self.screen = site.client(key), site.client(self.code)
        self.phone.cookies.set(SEAT_COOKIE, key)
        self._note_who_is_known()

    @property
    def table(self):
        with self.app_state.table(self.id).held() as table:
            return table

    def play(self, client, line):
        """Return whether the line was taken."""
        answer = client.post(f"/api/fights/{self.id}/moves", json={"line": line, "version": self.table.header.version})
        assert answer.status_code in (200, 422), answer.text
        self.id = self.app_state.store.adventures.present(self.first)
        self._note_who_is_known()
        if client is not self.gm:
            self.check(answer, typed=line)
        return answer.is_success

    def _note_who_is_known(self):
        """Undo does not make a player forget, so a foe stays known."""
        for row in self.app_state.store.history(self.id, self.table.head.id, 60):
            names = [name for name, (level, alias) in row.masks.items() if level > NOTHING and not alias]
            self.known.update(_SECRET.findall(" ".join(names).lower()))

    def check(self, answer, typed=""):
        assert answer.status_code < 500, (answer.url, answer.text)
        return self.check_text(answer.text, answer.url, typed)

    def check_text(self, text, source, typed=""):
        allowed = self.known.union(_SECRET.findall(typed.lower()))
        for found in _SECRET.finditer(text):
            assert found[0].lower() in allowed, (source, text[max(found.start() - 300, 0) : found.end() + 100])
        self.tally["answers read"] += 1
        return _VERSION.sub(r"\1", text)

    def received(self, language, cells, with_recap=True):
        """All that the two devices can ask for, checked for names, by where it came from."""
        api, pages, join = f"/api/fights/{self.id}", f"/fights/{self.id}", f"/join/{self.code}"
        asked = [(self.phone, join), (self.screen, f"{join}?screen=true"), (self.phone, f"{api}?moves=3")]
        asked += [
            (self.phone, f"{pages}/map/options"),
            *((self.phone, f"{pages}/map/hint?cell={one}") for one in cells),
        ]
        asked += [(self.phone, path) for path in (f"{api}/recap", f"{api}/recap?adventure=true")] * with_recap
        headers = {"accept-language": language}
        return {path: self.check(client.get(path, headers=headers).raise_for_status()) for client, path in asked}

    def look_further(self, random):
        """The streams, the dialogs, the previews and the export."""
        api, dialogs, table = f"/api/fights/{self.id}", f"/fights/{self.id}/dialogs", self.table
        for client, path in (self.phone, f"/join/{self.code}"), (self.screen, f"/join/{self.code}?screen=true"):
            self._read_stream(client, path)
        self._read_stream(self.screen, api)
        who, verb = random.choice(table.fight.fighters).name, random.choice(table.runner.verbs).word
        for path in ("/api/fights", f"{api}/seats", f"{api}/adventure", f"{dialogs}/log"):
            self.check(self.phone.get(path))
        for name in ("stat-block", "powers"):
            self.check(self.phone.get(f"{dialogs}/{name}", params={"who": who}), who)
        self.check(self.phone.get(f"{dialogs}/move", params={"verb": verb, "who": random.choice(self.heroes)}))
        lines = [one["line"] for one in self.phone.get(api).json()["offers"][:4]] + ["attack Xq", "attack"]
        self.check(self.phone.post(f"{api}/previews", json={"lines": lines, "odds": False}))
        self.check(self.gm.get(f"/fights/{self.first}/log.md?players=true").raise_for_status())

    def _read_stream(self, client, path):
        with client.stream("GET", path, headers={"accept": "text/event-stream"}) as answer:
            self.check_text(next(answer.raise_for_status().iter_lines()), f"the stream of {path}")


def _play(evening, random, lines):
    if evening.table.fight.map is not None:
        evening.play(evening.gm, "fog on")
    for number in range(1, LINES + 1):
        table = evening.table
        is_players = table.fight.to_act is not None and table.fight.to_act.pc and random.random() < 0.5
        if is_players and not table.head.question:
            line = any_move(random, table.fight, [verb for verb in table.runner.verbs if not verb.gm])
        else:
            line, is_players = random_line(random, table), False
        if line.removeprefix("force ").startswith("add"):  # a copy of a foe would share its secret name
            continue
        lines.append(("a phone: " if is_players else "") + line)
        evening.play(evening.phone if is_players else evening.gm, line)
        evening.tally["lines"] += 1
        if number % 5 == 1:
            language, table = random.choice(["en", "de"]), evening.table
            if not _compare_out_of_sight(evening, language, random, lines):
                evening.received(language, [])
        if number % 20 == 0:
            evening.look_further(random)
    for client in (evening.gm, evening.phone, evening.screen):
        client.close()


def _compare_out_of_sight(evening, language, random, lines):
    """Put a foe on two cells that were never seen. The devices must get the same both times."""
    table = evening.table
    known = known_cells(table, ())
    if known is None or table.head.question or table.fight.over:
        return False
    teams, layout, grid = table.runner.fog.teams(), table.fight.map.layout, table.fight.map.grid
    foe = random.choice([one for one in table.fight.fighters if one.side.team not in teams] or [None])
    if foe is None:
        return False
    taken = known.union(one.cell for one in everyone(table.fight))
    fitting = [cell for cell in range(layout.count) if grid.fits(cell, foe.size)]
    cells = [cell for cell in fitting if taken.isdisjoint(layout.footprint(cell, foe.size))]
    if (zones := table.fight.map.zones) is not None:
        zone = set(random.choice(zones.cells))  # a foe's zone decides its threats, and players see them all
        cells = [cell for cell in cells if cell in zone]
    if len(cells) < 2:
        return False
    cells, sent = random.sample(cells, 2), []
    pointed = [layout.name(cells[0]), layout.name(random.randrange(layout.count))]
    for cell in cells:
        lines.append(f"place {quote(foe.name)} {layout.name(cell)}")
        before = evening.table.head.number
        if not evening.play(evening.gm, lines[-1]):
            return False
        if evening.table.head.number == before + 1:  # and no tactic has moved since
            sent.append(evening.received(language, pointed, with_recap=False))
        lines.append("undo")
        evening.play(evening.gm, "undo")
    if len(sent) < 2:
        return False
    for path, one in sent[0].items():
        other = sent[1][path]
        place = next((place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
        assert place is None, (path, *(text[max(place - 200, 0) : place + 200] for text in (one, other)))
    evening.tally["foes moved out of sight"] += 1
    return True
