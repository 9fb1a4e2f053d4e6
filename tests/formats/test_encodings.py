"""Short files give an encoding away least, so these are short."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.errors import InputError
from affray.formats.text import decode

WESTERN = [
    "Ada",
    "Räuber",
    "Thorbjørn",
    "Zoë",
    "Ælfrið",
    "Muñoz",
    "Ü",
    "ÄÖÜ",
    "O’Neil",
    "„Wolf“",
    "Šárka",
    "½ Ork",
    "×××",
]
OTHERS = ["Łucja", "Иван", "Ἀχιλλεύς", "דוד", "龍王", "🐺", "Ra\u0308uber", "Waﬀe"]
FORMS = [
    "{}",
    "name: {}\n",
    "name,lp\n{},30\n",
    ",,,,,,,,,,,,\nname,lp\n{},30\n",
    "Name;LeP;Rüstung\n{};30;3",
    "{}\nMU 12 KL 11\nLeP 32 AsP – INI 12+1W6\n",
    "# coding: cp1252\nname: {}\n",
]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def texts(names):
    """Of even and of odd length."""
    return [form.format(name + more) for form in FORMS for name in names for more in ("", "x")]


@pytest.mark.parametrize(("encoding", "names"), [("cp1252", WESTERN), ("utf-8", WESTERN + OTHERS)])
def test_a_short_file_without_a_byte_order_mark_is_read(encoding, names):
    assert [decode(text.encode(encoding)) for text in texts(names)] == texts(names)


@pytest.mark.parametrize("encoding", MARKED)
def test_a_short_file_with_a_byte_order_mark_is_read(encoding):
    assert [decode(f"\ufeff{text}".encode(encoding)) for text in texts(WESTERN + OTHERS)] == texts(WESTERN + OTHERS)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark_if_it_begins_in_latin_1(encoding):
    latin = [text for text in texts(WESTERN + OTHERS) if ord(text[0]) < 256]
    assert [decode(text.encode(encoding)) for text in latin] == latin


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")), st.sampled_from(["utf-8", "utf-16"]))
def test_any_text_is_read_back_from_utf_8_and_utf_16(text, encoding):
    assert decode(text.encode(encoding)) == decode(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\x1a", "\0" * 200])
def test_the_padding_of_windows_tools_is_dropped(encoding, end):
    assert decode(f"name: Jörg\r\n{end}".encode(encoding)) == "name: Jörg\n"


@pytest.mark.parametrize("content", [b"a\0b", b"name: \x81\x8d", "Иван: 3".encode("utf-16-le"), b"\xff\xfea\0b"])
def test_other_bytes_are_refused(content):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(content)
