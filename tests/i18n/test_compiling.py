"""A compiled catalogue is kept in a cache, which must never change what is read."""

import gettext
import io

import platformdirs
import pytest

from affray.i18n import compiling

SOURCE = '#, proper-name\nmsgctxt "name"\nmsgid "Bandit"\nmsgstr "{}"\n\nmsgid "Round"\nmsgstr "Runde"\n'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def read(tmp_path, cache):
    def read(bandit="Räuber"):
        (tmp_path / "de.po").write_text(SOURCE.format(bandit), "utf-8")
        names, binary = compiling.compiled(tmp_path / "de.po")
        return names["proper-name"], gettext.GNUTranslations(io.BytesIO(binary)).pgettext("name", "Bandit")

    return read


def test_a_catalogue_is_compiled_only_once(read, monkeypatch):
    first = read()
    monkeypatch.setattr(compiling, "_compile", None)
    assert read() == first == (["Bandit"], "Räuber")


def test_an_edit_is_seen_at_once(read):
    assert [read()[1], read("Strolch")[1]] == ["Räuber", "Strolch"]


@pytest.mark.parametrize(
    "damage", [lambda kept: b"", lambda kept: kept[:-9], lambda kept: kept.replace(b"uber", b"ubez")]
)
def test_a_damaged_copy_is_made_again(read, cache, damage):
    read()
    (kept,) = cache.iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(damage(whole))
    assert read() == (["Bandit"], "Räuber")
    assert len(kept.read_bytes()) == len(whole)


def test_a_cache_that_cannot_be_written_is_done_without(read, cache):
    cache.write_text("a file, where the folder should be")
    assert read() == (["Bandit"], "Räuber")
