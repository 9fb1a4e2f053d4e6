"""A made-up language without ASCII letters and 40% longer than English, and what is wrong with a page in it."""

import re
import string
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from babel.messages import Catalog, pofile

import affray.i18n

# Greek's code, so that the words which Babel supplies, such as "and" and "2 minutes ago", have no ASCII letters either.
CODE = "el"
GROWTH = 0.4
_ACCENTED = "áƀçðéƒĝĥîĵķļḿñöþɋŕšţûṽŵẋýž"
_ACCENTS = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())
_KEPT = re.compile(r"(\{[^{}]*\}|\[\w+[#~*?!]|%\(\w+\)\w|%[sdr])")
# A word of two letters or more, or dice with the English letter. One letter alone is a key or a copy's letter.
_ENGLISH = re.compile(r"[A-Za-z]{2,}|d\d+")
_NUMERAL = re.compile(r"[IVX]+")

# Text that is hidden now counts too, since it is shown at some time.
_TEXTS = """root => [root, ...root.querySelectorAll("*")]
    .filter(one => !one.closest("script, style, metadata, kbd, datalist, textarea, option[lang]"))
    .flatMap(one => [
        ...[...one.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data),
        ...["title", "placeholder", "aria-label"].map(name => one.getAttribute(name) ?? ""),
    ])"""
_CUT_OFF = """root => [...root.querySelectorAll("button, .button")].filter(button => {
    const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT), range = document.createRange();
    while (texts.nextNode()) {
        const holder = texts.currentNode.parentElement;
        range.selectNodeContents(texts.currentNode);
        const text = range.getBoundingClientRect();
        // These are cut on purpose: text for screen readers, the summary of a sheet, and the powers in a compact row.
        if (!text.width || holder.closest(".unseen, .skip, .figures, #order .powers")) continue;
        for (let box = holder; box; box = box.parentElement) {
            const overflow = getComputedStyle(box).overflowX, edge = box.getBoundingClientRect();
            if (["auto", "scroll"].includes(overflow)) break;
            if (box !== button && overflow === "visible") continue;
            const beyond = [edge.left - text.left, text.right - edge.right, (text.bottom - edge.bottom) / 4];
            if (Math.max(...beyond) > 1) return true;
        }
    }
}).map(button => button.textContent.trim().replace(/\\s+/g, " "))"""
# A live page scrolls in boxes of its own. Wide tables and rows of tabs are meant to scroll.
_SIDEWAYS = """(root, width) => [root, ...root.querySelectorAll("*:not(.scrolls, .tabs, textarea)")]
    .filter(box => box === root || box.matches("main") || ["auto", "scroll"].includes(getComputedStyle(box).overflowX))
    .filter(box => box.scrollWidth > Math.min(box.clientWidth, width) + 1)
    .map(box => box.id || box.className || box.localName)"""
# One call and one string, since Playwright is slow to hand over long lists.
_LOOK = f"""([within, width]) => {{
    const root = document.querySelector(within);
    root.querySelectorAll("details").forEach(fold => (fold.open = true));
    return [[...new Set(({_TEXTS})(root))].join("\\0"), ({_CUT_OFF})(root), ({_SIDEWAYS})(root, width)];
}}"""


def pseudo(english):
    """The text with accents and some letters doubled. Placeholders and the log's brackets stay as they are."""
    pieces, owed = _KEPT.split(english), 0.5
    for place in range(0, len(pieces), 2):
        longer = ""
        for character in pieces[place]:
            owed += GROWTH
            is_doubled = owed >= 1 and character.isalpha()
            owed -= is_doubled
            longer += character + character.lower() * is_doubled
        pieces[place] = longer.translate(_ACCENTS)
    return "".join(pieces)


def write_catalogue(folder):
    """Translate every id that the German catalogue has."""
    made = Catalog(locale=CODE, fuzzy=False)
    with (Path(affray.i18n.__file__).with_name("locale") / "de.po").open("rb") as file:
        for entry in pofile.read_po(file):
            if entry.id:
                text = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
                made.add(entry.id, text, flags=entry.flags, context=entry.context)
    with (folder / f"{CODE}.po").open("wb") as file:
        pofile.write_po(file, made, width=0)


@contextmanager
def installed(folder):
    """Install a folder's catalogues, in this process and in those that it starts."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("AFFRAY_CATALOGUES", str(folder))
            _forget_languages()
            yield
    finally:
        _forget_languages()


def _forget_languages():
    """Clear the caches that depend on which languages are installed."""
    for name in ("affray.i18n.languages", "affray.i18n.messages", "affray.games.dark_eye.names"):
        for value in vars(sys.modules[name]).values() if name in sys.modules else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def faults(page, allowed=(), within="html"):
    """What is wrong with the page, as pairs of a kind and a text. `allowed` are texts that may stay as they are."""
    width, found = page.viewport_size["width"], set()
    texts, cut_off, too_wide = page.evaluate(_LOOK, [within, width])
    names = "|".join(map(re.escape, sorted(["Affray", CODE.upper(), *allowed], key=len, reverse=True)))
    for text in texts.split("\0"):
        words = _ENGLISH.findall(re.sub(rf"(?<![A-Za-z])(?:{names})(?![A-Za-z])", " ", text))
        if not all(map(_NUMERAL.fullmatch, words)):
            found.add(("English", " ".join(text.split())))
    found |= {("cut off", text) for text in cut_off}
    return found | {("scrolls sideways", f"{box} at {width} px") for box in too_wide}
