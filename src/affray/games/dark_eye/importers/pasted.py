"""Text copied from a PDF or a web page, cleaned and cut into stat blocks."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from affray.errors import InputError
from affray.formats import limits
from affray.formats.places import TOO_MANY_FIGHTERS
from affray.formats.words import DASHES
from affray.games.dark_eye.importers.upgrades import changed_values, goes_on_a_list
from affray.games.dark_eye.importers.vocabulary import VALUES
from affray.i18n import msg

LONGEST_BLOCK = 20_000
_LONGEST_TEXT = 600_000

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b]")
_MARKUP = re.compile(r"^[#>]+ |(?<!\S)(?:\*\*|__)([^\W\d][^*_\n]{0,80})(?:\*\*|__)|^```.*", re.MULTILINE)
_SOFT_BREAK = re.compile(r"(?<=[^\W\d])\xad\s{1,3}(?=[a-zäöüß])")
_BREAK = re.compile(r"(?<=[^\W\d_])(?:-\s|-? ?-\n)(?!(?:und|oder|and|or|bzw)\b)(?=[a-zäöüß])")
_TAKES_NO_NUMBER = re.compile(r"(?:[\d,.;)*]|[^\W\d]-|\xad|\b(?:kurz|mittel|lang|short|medium|long|weniger|less))$")
_VALUE = r"[:=]?\s?-?\d{1,4}(?:\s?/\s?\d{1,4}){0,5}"
_ATTRIBUTE = (
    r"(?:MU|KL|IN|CH|FF|GE|KO|KK|COU|SGC|INT|CHA|DEX|AGI|CON|STR)"
    rf"(?:{_VALUE}|:?\s?-)\*?(?:\s?\([^()]{{1,12}}\))?[\s,;]{{0,3}}"
)
_START = re.compile(
    rf"(?<![^\W\d])(?:(?P<attributes>(?:{_ATTRIBUTE}){{2,8}})"
    rf"|(?P<life>Le?P{_VALUE}[\s,;]{{0,3}}(?:AsP|KaP|AE|KP|INI|SK|ZK|AW|VW|GS|RS|SPI|TOU|DO|DE|DV|MOV|PRO)(?![a-z]))"
    r"|(?P<summary>(?:Wichtige\sWerte|Important\s(?:Values|Stats)|Key\s(?:Values|Stats))\s?:))",
    re.IGNORECASE,
)
_LONE_LIFE = re.compile(r"\bLe?P:? ?\d(?=(?s:.{0,300}?):\s?(?:AT|FK|RC)\s?\d)")
_NATURE = re.compile(r"(?:\n(?:Typus|Type?|Grö(?:ß|ss)enkategorie|Size Category) ?:.*){1,3}\Z", re.IGNORECASE)
_ABOVE_THE_VALUES = re.compile(r"(Größe|Grösse|Gewicht|Size|Weight|Height)\b[^:]{0,12}:", re.IGNORECASE)
_END_OF_LAST = re.compile(r".*(?:\b(?:weniger|less|LeP|LP)\b|[a-zäöüß]{3}[.!]|:)", re.DOTALL)


class Block(NamedTuple):
    name: str
    text: str
    head: str  # from the name to the values, where its size and weight may stand


def blocks_in(pasted: str) -> list[Block]:
    text = _cleaned(pasted[:_LONGEST_TEXT])
    starts = list(_starts(text)) or [found.start() for found in islice(_LONE_LIFE.finditer(text), 1)]
    check_length(len(pasted) if starts else 0)
    if len(starts) > limits.FIGHTERS:
        raise InputError(TOO_MANY_FIGHTERS)
    # Its type and size may stand between the name and the values.
    natures = [_NATURE.search(text[max(start - 300, 0) : start].rstrip()) for start in starts]
    starts = [
        text.rindex(found[0], 0, start) + 1 if found else start for start, found in zip(starts, natures, strict=True)
    ]
    names = [_name(text, after, start) for after, start in zip([0, *starts], starts, strict=False)]
    ends = [*(place for _, place in names[1:]), len(text)]
    return [
        Block(name, text[start:end], text[at:start])
        for (name, at), start, end in zip(names, starts, ends, strict=False)
    ]


def check_length(characters: int) -> None:
    if characters > _LONGEST_TEXT:
        raise InputError(
            msg("The text is too long for stat blocks: the limit is {limit:,} characters.", limit=_LONGEST_TEXT)
        )


def _cleaned(text: str) -> str:
    text = re.sub(r"[^\S\n]|\|", " ", re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", _INVISIBLE.sub("", text)))
    # In slices, as normalising is slow on a long run of accents.
    text = "".join(unicodedata.normalize("NFKC", part)[:4000] for part in re.findall(r".{1,1000}\n?|\n", text))
    text = _MARKUP.sub(lambda found: found[1] or "", text[: 2 * _LONGEST_TEXT].replace("⁄", "/"))
    text = re.sub("[‐‑]|(?<=[a-zäöüß])¬", "-", text)
    lines = [" ".join(words) for line in text.split("\n") if (words := line.split()) and not _is_divider(line)]
    text = "\n".join(_paired(_without_page_numbers(lines)))
    text = re.sub(r"\bAT ?/ ?PA:? ?(\d{1,2}) ?/ ?", r"AT \1 PA ", text)
    text = re.sub(r"\b((?:Le?P|AsP|KaP|AE|KP):?\s?\d{1,2})[.,](?=\d{3}\b)", r"\1", text)
    text = _BREAK.sub("", _SOFT_BREAK.sub("", text)).replace("\xad", "")
    return re.sub(f"[{DASHES}]", "-", re.sub(r"(?<=[^\W\d])-\n(?=[A-ZÄÖÜ][a-zäöüß]{3})", "-", re.sub(" +", " ", text)))


def _is_divider(line: str) -> bool:
    return not line.strip(" -=_:") and len(line.strip()) > 2


def _without_page_numbers(lines: list[str]) -> list[str]:
    """Drop each line that is only a number, unless a value is expected there."""
    kept: list[str] = []
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        if re.fullmatch(r"\d{1,3}", line) and not re.match(r"Le?P\b ?(,|$|od|or)", after):
            rival = re.match(r"\d{1,3}\b", after)
            if not kept or _TAKES_NO_NUMBER.search(kept[-1][-12:]) or (rival and int(rival[0]) < int(line)):
                continue
        kept.append(line)
    return kept


def _paired(lines: list[str]) -> Iterator[str]:
    """Join a row of labels with the row of values under it, which is how web pages show attributes."""
    done = False
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        labels, values = line.split(), after.replace(" (", "(").split()
        if done:
            done = False
        elif len(labels) == len(values) > 2 and all(label.lower() in (*VALUES, "vw", "rs") for label in labels):
            done = True
            yield " ".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))
        else:
            yield line


def _starts(text: str) -> Iterator[int]:
    """Where each block begins, which is where one of the leading labels appears again."""
    seen: set[str | None] = set()
    last = 0
    changes = {place for values in changed_values(text) for place in values}
    for found in _START.finditer(text):
        if seen and not found["summary"] and (found.start() in changes or goes_on_a_list(text, found.start())):
            continue
        if found["attributes"] and not _opens_a_block(
            found["attributes"], text[found.start() - 2 : found.start()] if seen else ""
        ):
            continue
        far = found.start() - last > 150 or ":" in text[last : found.start()]
        if not seen or found.lastgroup in seen or (far and found.lastgroup != "life"):
            seen = set()
            yield found.start()
        seen.add(found.lastgroup)
        last = found.end()


def _opens_a_block(attributes: str, before: str) -> bool:
    """Whether these labels begin a block. Two or three after a colon are a variant's: `Veteran: COU 15, STR 14`."""
    labels = re.findall(r"[A-Z]{2,3}", re.sub(r"\(.*?\)", "", attributes.upper()))
    if len(labels) > 3:
        return "MU" in labels or "COU" in labels
    return labels[0] in ("MU", "COU") and ":" not in before


def _name(text: str, after: int, start: int) -> tuple[str, int]:
    """The name above the values at `start`, and where it begins."""
    begin = max(after, start - 600)
    above = text[begin:start].rstrip()
    if (measures := _ABOVE_THE_VALUES.search(above, max(len(above) - 250, 0))) and "\nTyp" not in above[
        measures.end() :
    ]:
        wrapped = above[measures.start() :].count("\n") < 5 and not re.search(r"kategorie|category", measures[0], re.I)
        above = above[: measures.start()].rstrip() if wrapped else above
    lines = above.split("\n")
    name = lines.pop()
    if lines and _runs_on(lines[-1], name):
        name = f"{lines.pop()} {name}"
    place = begin + len(above) - len(name)
    name = re.sub(r"^Name ?: ?", "", name, flags=re.IGNORECASE).removesuffix(":")
    if (after or len(name) > limits.NAME) and (tail := _END_OF_LAST.match(name)):
        name, place = name[tail.end() :], place + tail.end()
    prose = name.endswith(".") and len(name.split()) > 2
    if (
        prose
        or len(name) > limits.NAME
        or not re.search(r"[^\W\d]", name)
        or (after and re.search(r"\b(AT|RW|TP|DP|RS) ?\d", name))
    ):
        return (_heading(text[:start]) if not after else ""), start
    return re.sub(r"^\W*(?:\d{1,3}\W* |\d(?=[A-ZÄÖÜ][a-zäöü]))?", "", name).rstrip("* "), place


def _runs_on(before: str, name: str) -> bool:
    """Whether a long name was wrapped."""
    wrapped = before.endswith((",", "/")) or before.count("(") > before.count(")")
    wrapped = wrapped or name.startswith("(") or (name[:1].islower() and before[:1].isupper())
    return wrapped and len(before + name) < limits.NAME and not re.search(r"[:.\d]", before[2:])


def _heading(introduction: str) -> str:
    """The first line, which is the name where a description stands between the name and the values."""
    first = introduction[:200].split("\n")[0]
    return first if len(first) <= limits.NAME // 2 and not first.endswith(".") else ""
