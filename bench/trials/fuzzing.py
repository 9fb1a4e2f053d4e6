"""A seeded fuzzer for our own parsers. What they accept is then used. Only our own errors may be raised."""

import json
import signal
import traceback
from collections import Counter
from functools import cache
from itertools import cycle

from support.wandering import random_line

from affray.encounters import any_from_text, bundled, from_data, load, sheets_from_text, table_template, to_yaml
from affray.encounters.adventure_changes import vary_any
from affray.encounters.export import sheet_yaml
from affray.errors import InputError
from affray.formats import values
from affray.formats.dice import read_dice
from affray.formats.yaml_output import write_yaml
from affray.game_api.protocol import Encounter, find_game
from affray.game_api.requirements import read_tests, worded_tests
from affray.game_api.syntax.format import write_move
from affray.i18n import reading_in, translate
from affray.lab.odds import odds
from affray.table import adventures
from affray.table.storage.map_transfers import download
from affray.table.storage.pictures import Kept, Pictures
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.completion import completions
from affray.table.views.offers import offers
from affray.table.views.stat_block import stat_block
from affray.table.views.transcript import log
from affray.web.editor.maps.files import read_upload
from affray.web.editor.unfinished import read_unfinished
from trials import samples
from trials.mutations import changed_archive, changed_bytes, changed_data, changed_text
from trials.subjects import ADVENTURES, GAMES, random_fight, random_map, started

HANG_SECONDS = 10  # of CPU
DICE = ["2d6+1", "1W6 + 4", "d20+-5", "3", "1d4-2", "50%", "0.5", "1,5", "-2"]
TESTS = ["health below 60%", "allies = 0 and round >= 2", "leader down", "ally health at least 50% and enemies < 3"]
SETS = {
    "dark-eye-duel": ["Ortwin.armour={pro: 3, enc: 1}", "Ortwin.weapons.long sword.at=14", "Ortwin.lp+=3"],
    "dark-eye-mill": [
        "bandits.1.lp=20",
        "Wader.count=4",
        "Bandit 2.cell=A1",
        "Isaude.weapons.0.damage-=1",
        "map.scale=2",
    ],
    "tarnished-tale-alley": ["Mara.hp=4", "scene.ambush=party", "Mara.priorities=[{do: attack}]", "Mara.hp=null"],
    "fear-the-dark-salt-mine": ["2.Ghoul.count=3", "1.explore=2", "party.guard+=2", "6.chance=20%", "3.rest=night"],
}
COMMANDS = ["undo 2", "correct 2.1 5", "reroll damage", "dice real pcs", "ask off all", "rule max_rounds 9", "ok"]
COMMANDS += [
    "insert {rest: short} at 3",
    "replace explore 2",
    'add "{name: Zed}" hidden',
    "roll 2d6+1",
    "fog hide A1:C4",
]


class Hang(BaseException):
    """It is no Exception, so that no parser can catch it."""


def _hang(*_):
    raise Hang


# Each target yields, without end, a function and the input to call it with.


def move_lines(random):
    for game in cycle(GAMES):
        table = started(Store(None), load(random.choice([one for one in ADVENTURES if one.startswith(game)])), 1)
        table = adventures.play(table, "proceed 2" if game == "fear-the-dark" else "proceed").table
        verbs, lines = table.runner.verbs, [*COMMANDS]
        for _ in range(150):
            lines.append(line := str(random_line(random, table.fight, verbs)))
            try:
                lines.append(write_move(table.runner.read(line)[1], verbs, table.fight).in_language("de"))
            except InputError:
                continue

        def play(line, table=table):
            if table.head.question and random.random() < 0.3:
                table.play("cancel")
            completions(table, line[:200])
            table.play(line)
            log(table, None, 1)

        for _ in range(700):
            yield play, changed_text(random, random.choice(lines if random.random() < 0.8 else COMMANDS), lines)


def numbers(random):
    readers = [read_dice, values.number, values.decimal, values.share, values.roll, values.truth]

    def read(text):
        try:
            random.choice(readers)(text)
        except ValueError as error:  # a field's check, whose message the validation shows
            assert hasattr(error.args[0], "in_language"), error
            raise InputError(error.args[0]) from None

    checks = ["dark-eye check 13/14/12 7 -1", "tarnished-tale contest 60 45", "fear-the-dark injury 7"]
    while True:
        yield read, changed_text(random, random.choice(DICE), DICE)
        if random.random() < 0.05:
            game, text = random.choice(checks).split(" ", 1)
            yield lambda text, game=game: odds(game, *text.split()), changed_text(random, text, checks)


def priorities(random):
    def read(text):
        assert len(read_tests(translate(worded_tests(text)))) == len(read_tests(text))

    texts = [*TESTS, *(worded_tests(text).in_language("de") for text in TESTS)]
    for game in cycle(GAMES):
        table = started(Store(None), _duel(game), 1)
        moves = [offer.line for offer in offers(table)] + [verb.word for verb in table.runner.verbs if not verb.gm]
        for _ in range(10):
            for _ in range(5):
                yield read, changed_text(random, random.choice(texts), texts)
            priority = {"do": random.choice(moves), "if": random.choice(texts), "at": "weakest enemy"}
            key = random.choice(["do", "do", "at"])
            priority[key] = changed_text(random, priority[key], moves)
            yield lambda one, game=game: _use(_duel(game, {"priorities": [one]})), priority


def powers(random):
    for game in cycle(GAMES):
        sheets = [sheet for side in random_fight(random, game).to_data()["sides"].values() for sheet in side]
        known = [power for sheet in sheets for power in sheet.get("powers", [])]
        for _ in range(150 if known else 0):
            power = changed_data(random, random.choice(known), known)
            yield lambda one, game=game: _use(_duel(game, {"powers": [one]})), power


def set_paths(random):
    loaded, texts = {name: load(name) for name in SETS}, [text for each in SETS.values() for text in each]
    for name, each in SETS.items():
        for text in each:
            vary_any(loaded[name], sets=[text])
    while True:
        name, key = random.choice(list(SETS)), random.choice(["sets"] * 6 + ["rules", "tactic"])
        text = {"rules": "max_rounds=10", "tactic": "party=plain"}.get(key) or random.choice(SETS[name])
        yield (
            lambda text, name=name, key=key: vary_any(loaded[name], **{key: [text]}),
            changed_text(random, text, texts),
        )


def map_text(random):
    texts = [path.read_text() for path in sorted(samples.MAPS.glob("*.yaml"))]
    while True:
        stated = random_map(random) | {"zones": {"hall": "A1:D6"}, "scale": 1.5}
        yield _use_upload, changed_text(random, random.choice([*texts, write_yaml(stated)]), texts).encode()
        yield _use_upload, json.dumps({"map": changed_data(random, stated, [stated])}).encode()


def universal_vtt(random):
    plan = samples.universal_vtt()
    while True:
        yield _use_upload, json.dumps(changed_data(random, plan, [plan])).encode()


def pictures(random):
    sound = [samples.picture(kind) for kind in ("PNG", "JPEG", "WEBP")] + [samples.picture(mode="P")]
    data = _duel(GAMES[0], stated=read_upload(json.dumps(samples.universal_vtt()).encode(), "", _pictures()).keys)
    archive = download(data.to_data(), _pictures()).content
    while True:
        yield _use_upload, changed_bytes(random, random.choice(sound))
        yield _use_upload, changed_archive(random, archive)


def stat_blocks(random):
    texts = [path.read_text() for path in sorted(samples.IMPORTS.glob("statblocks/*.txt"))]
    while True:
        yield _import, changed_text(random, random.choice(texts), texts)


def exports(random):
    paths = sorted(path for path in samples.IMPORTS.glob("foundry/*.json") if path.stem != "expected")
    documents = [json.loads(path.read_bytes()) for path in paths]
    while True:
        yield _import, json.dumps(changed_data(random, random.choice(documents), documents))


def csv_tables(random):
    tables = _tables()
    while True:
        text = changed_text(random, random.choice(tables), tables)
        yield _import, text.encode(random.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), errors="replace")


def workbooks(random):
    books = [samples.workbook(table) for table in _tables()]
    while True:
        yield _import, changed_archive(random, random.choice(books))


def encounters(random):
    texts = [item.path.read_text() for item in bundled() if not item.is_sheet]
    while True:
        text = random.choice(texts)
        data = any_from_text(text).to_data()
        for _ in range(10):
            yield _open, changed_text(random, text, texts)
            yield _open, json.dumps(changed_data(random, data, [data]))


@cache
def _pictures():
    return Pictures(Store(None))


def _tables():
    tables = []
    for language in ("en", "de"):
        with reading_in(language):
            tables += [table_template(find_game(game)) for game in GAMES]
    return tables


def _duel(game, keys=None, stated=None):
    foe = find_game(game).quick_foe
    hero = {"use": "brannoch"} if game == "fear-the-dark" else foe
    sides = {"ours": [{**hero, "name": "Ada", "pc": True}], "theirs": [{**foe, "name": "Bo", **(keys or {})}]}
    return from_data({"game": game, "sides": sides} | ({"map": stated} if stated else {}))


def _use(subject):
    table, is_fight = started(Store(None), subject, 1), isinstance(subject, Encounter)
    for _ in range(3):
        table = adventures.play(table, "go" if not table.fight.over else "reopen" if is_fight else "proceed").table
    board(table, ()), log(table), stat_block(table, table.fight.fighters[-1].name)


def _use_upload(content):
    found = read_upload(content, "upload", _pictures())
    if not isinstance(found, Kept):
        _use(_duel(GAMES[0], stated=found.keys))


def _import(content):
    read = sheets_from_text(content)
    for sheet in read.sheets[:2]:
        try:
            assert sheets_from_text(sheet_yaml(read.game, sheet)).sheets == [sheet], "it reads back differently"
        except InputError as error:
            raise AssertionError(f"what was imported does not read back: {error}") from None


def _open(text):
    try:
        subject = any_from_text(text)
    except InputError:
        read_unfinished(text.encode(errors="replace"))
        raise
    to_yaml(subject).encode()
    _use(subject)


# With how many inputs each is tried, for each of `times`.
TARGETS = {move_lines: 30, numbers: 100, priorities: 20, powers: 5, set_paths: 10, map_text: 4, universal_vtt: 3}
TARGETS |= {pictures: 4, stat_blocks: 10, exports: 3, csv_tables: 5, workbooks: 4, encounters: 2}


def fuzz(folder, random, times=100):
    signal.signal(signal.SIGVTALRM, _hang)
    faults = {}
    for target, share in TARGETS.items():
        tally, cases = Counter(), target(type(random)(random.random()))
        for number in range(share * times):
            read, given = next(cases)
            with reading_in("de" if number % 2 else "en"):
                tally[_outcome(read, given, faults)] += 1
        yield f"{target.__name__}: {tally.total():,} inputs, {dict(sorted(tally.items()))}"
    assert not faults, "\n\n".join(faults.values())


def _outcome(read, given, faults):
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        try:
            read(given)
        except InputError as error:
            assert translate(str(error)).strip(), "the error says nothing"
            return "refused"
    except (Exception, Hang) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        told = f"{given!r:.1500}\n{traceback.format_exc(-6)[-2000:]}"
        faults.setdefault((type(error), place.filename, place.lineno), told)
        return "FAULT"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return "accepted"
