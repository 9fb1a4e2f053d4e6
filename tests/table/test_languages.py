"""Moves typed and shown in German, and saved fights that read in either language."""

import re
from collections import Counter
from dataclasses import asdict
from random import Random

import pytest
from support.tables import DUEL, health, play, table_of
from support.wandering import wandering_line

import affray
from affray.encounters import from_text
from affray.errors import MoveError
from affray.game_api.protocol import find_game
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.spellings import word_in
from affray.game_api.syntax.verb_words import find_verb
from affray.i18n import FighterName, Message, msg, reading_in, translate
from affray.i18n.languages import catalogue
from affray.i18n.values import translate_all
from affray.table.commands import COMMANDS
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.completion import completions
from affray.table.views.markdown import markdown
from affray.table.views.offers import offers
from affray.table.views.transcript import log

GAMES = ["dark-eye", "tarnished-tale", "fear-the-dark"]
BUNDLED = [path for game in GAMES for path in sorted(find_game(game).folder.glob("content/encounters/*.yaml"))]
BANDITS = DUEL.replace("name: Brega,", "name: Bandit, count: 2,")


def verbs_of(game):
    return Table.start(
        Store(None), affray.load(next(path for path in BUNDLED if game.replace("-", "_") in path.parts))
    ).runner.verbs


def german(text):
    return translate(text, "de")


def refusal(table, line, seat=None):
    with pytest.raises(MoveError) as caught:
        table.play(line, seat)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("schaden räuber1 1W6", "hurt Bandit 1 1d6"),
        ("schaden raeuber2, ortwin 3", "hurt Bandit 2, Ortwin 3"),
        ("hurt Räuber 1 2", "hurt Bandit 1 2"),
        ("erzwingen Ortwin: angriff räuber2 mit Schwert", "force Ortwin: attack Bandit 2"),
        ("effekt Ortwin Schmerz fuer 2", "effect Ortwin pain for 2"),
        ("setzen Ortwin LeP 40 über", "set Ortwin LP 40 over"),
        ("zeigen räuber1 zahlen", "show Bandit 1 numbers"),
        ("notiz Achtung: Falle", 'note "Achtung: Falle"'),
    ],
)
def test_a_move_typed_in_german_is_stored_in_english(typed, stored):
    table = play(table_of(BANDITS), "ask off all", typed)
    assert table.head.line.casefold().removesuffix(" with sword") == stored.casefold()


def test_commands_and_answers_can_be_typed_in_german():
    table = play(table_of(DUEL), "schaden ortwin 3", "rueckgaengig")
    assert health(table, "Ortwin") == 30
    play(table, "wiederholen", "würfel echt alle", "fragen aus helden", "schaden ortwin 1W6")
    assert table.header.settings.asked == [] and table.head.question.die == "1d6"
    play(table, "würfeln", "korrigieren schaden 5")
    assert health(table, "Ortwin") == 22


def test_an_english_reading_wins():
    table = play(table_of(BANDITS.replace("count: 2,", "").replace("Ortwin", "Räuber")), "hurt Räuber 3")
    assert (health(table, "Räuber"), health(table, "Bandit")) == (27, 30)
    play(table, "hurt Bandit 1")
    assert german(log(table)[-1].line) == "schaden Bandit 1"


def test_the_error_is_that_of_the_reading_that_got_furthest():
    text = german(refusal(table_of(BANDITS), "schaden Zwerg 3"))
    assert "Zwerg" in text and "Räuber 1" in text


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_line_shown_in_german_reads_back_as_the_same_move(path):
    random, table = Random(1), Table.start(Store(None), affray.load(path), seed=1)
    for _ in range(25):
        line = wandering_line(random, table)
        for one in [line, *(offer.line for offer in offers(table)[:6])]:
            try:
                english = table.runner.typed(one)
            except MoveError:
                continue
            shown = german(write_move(english.move, table.runner.verbs, table.fight))
            assert table.runner.typed(shown).line == english.line.removeprefix("force "), shown
        try:
            table.play(line)
        except MoveError as error:
            assert isinstance(str(error), Message) and german(str(error)) != str(error), line


@pytest.mark.parametrize("game", GAMES)
def test_every_word_of_a_move_has_a_translation(game):
    known, verbs = catalogue("de")._catalog, verbs_of(game)
    slots = [slot for verb in verbs for slot in verb.slots]
    words = {*COMMANDS, *(verb.word for verb in verbs), *(slot.word for slot in slots if slot.word)}
    captions = {slot.caption for slot in slots if not isinstance(slot.caption.parts[0], Message)}
    missing = [word for word in words if f"move\x04{word}" not in known]
    assert missing + [str(one) for one in captions if f"name\x04{one}" not in known] == []
    assert all(isinstance(verb.help, Message) for verb in verbs)


@pytest.mark.parametrize("game", GAMES)
def test_no_two_german_words_of_a_game_collide(game):
    verbs = verbs_of(game)
    words = [*COMMANDS, "force", *(verb.word for verb in verbs)]
    assert [word for word, uses in Counter(word_in(word, "de") for word in words).items() if uses > 1] == []
    for verb in verbs:
        assert all(find_verb(word_in(word, "de"), verbs) is verb for word in (verb.word, *verb.also)), verb.word
        keywords = {slot.word for slot in verb.slots if slot.word}
        assert len({word_in(word, "de") for word in keywords}) == len(keywords), verb.word
        assert all(re.fullmatch(r"[\w-]+", word_in(word, "de")) for word in (verb.word, *keywords)), verb.word


def test_completion_offers_the_readers_language():
    table = table_of(BANDITS)
    assert completions(table, "rück") == []
    with reading_in("de"):
        assert completions(table, "rueck") == [("rückgängig", 5)]
        assert completions(table, "schaden Rä") == [("Räuber 1", 2), ("Räuber 2", 2)]
        assert completions(table, "würfel e") == [("echt", 1)]
        assert completions(table, "hur") == [("hurt", 3)]


def test_a_reopened_fight_reads_in_either_language(tmp_path):
    table = play(table_of(BANDITS, Store(tmp_path)), "ask off all", "force Ortwin: attack ban1")
    reopened = Table.open(Store(tmp_path), table.header.id)
    last = log(reopened)[-1]
    assert last.line.startswith("force Ortwin: attack Bandit 1")
    assert german(last.line).startswith("erzwingen Ortwin: angriff Räuber 1")
    assert "Ortwin ist nicht am Zug" in german(last.sentences[0].text)
    with reading_in("de"):
        assert "| Räuber 1 | kampffähig |" in markdown(reopened)


def test_programs_get_english_moves_and_ordinary_text():
    table = table_of(BANDITS)
    offer = offers(table)[0]
    assert german(offer.line) != offer.line == translate_all(asdict(offer), "de")["line"]
    with reading_in("de"):
        fight = affray.Fight(from_text(BANDITS), seed=1)
        texts = [*fight.play("hurt ban1 1"), *fight.moves(), *fight.log(), fight.board()["fighters"][0]["status"]]
    assert {type(text) for text in texts} == {str}


def test_a_name_is_masked_in_every_language_and_typed_text_is_not():
    table = play(table_of(BANDITS), "show ban1 alias")
    message = msg("{name} cannot act: {status}.", name=FighterName("Bandit 1"), status="Bandit 1")
    masked = table.masked(message, table.eyes(["Ortwin"]))
    assert masked.values == {"name": "Stranger", "status": "Bandit 1"}
    assert german(masked).startswith("Unbekannt ")


ELF = DUEL.replace("name: Ortwin,", "name: Layariel Wipfelglanz, short_name: Lia,")


def test_a_short_name_is_shown_and_accepted_but_not_stored():
    table = play(table_of(ELF), "fled lia")
    assert table.head.line == "fled Layariel Wipfelglanz"
    assert log(table)[-1].line == "fled Lia"
    assert [log(table, seat)[-1].sentences[0].text for seat in (None, ())] == ["Lia has fled."] * 2
    assert "Layariel Wipfelglanz" in [card.name for card in board(table).fighters]
    assert play(table, "undo", "dice real lia").header.settings.real == ["Layariel Wipfelglanz"]


def test_a_short_name_gives_way_to_an_alias_and_to_another_fighter():
    table = play(table_of(ELF), "show lia as Elf")
    assert table.eyes(()).short_name("Layariel Wipfelglanz") == "Elf"
    assert table_of(ELF.replace("Brega", "Lia")).runner.short_names == {}


def test_the_advice_for_an_unknown_side_keeps_the_rest_of_the_move():
    table = table_of(DUEL)
    (_, advice), _ = refusal(table, "add 3 Brega to wolves hidden").parts
    line = advice.values["line"]
    assert line == "add 3 Brega new-side wolves hidden"
    table.play(line)
    assert [fighter.hidden for fighter in table.fight.fighters if fighter.side.name == "wolves"] == [True] * 3


def test_a_foe_who_gives_itself_away_counts_for_the_rules_in_that_same_move():
    table = Table.start(Store(None), affray.load("tarnished-tale-alley"), seed=2)
    play(table, "ask off all", "go", "go", "go", "dice real Osk", "add footpad hidden", "force Footpad: attack Mara")
    assert table.head.question.who == "Osk" and table.head.line.startswith("force Footpad")
    play(table, "hurt Thug 1 1", "note x")
    assert table.head.question.who == "Osk"
