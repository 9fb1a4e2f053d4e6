"""Small random changes to text, to data and to the parts of an archive."""

import copy
import io
import re
import zipfile

NUMBERS = [
    "0",
    "-0",
    "-1",
    "1.5",
    "1,5",
    "1e9",
    "1e999",
    "nan",
    "inf",
    "999",
    "1000001",
    "9" * 30,
    "9" * 5000,
    "²",
    "٣",
]
NUMBERS += ["½", "１２", "1_0", "0x10", "007", "+", "1/0", "50%", "1.000,5", "1d", "d0", "0d6", "100d1000", "①"]
MARKS = [
    *"\"'„“:,;.=+-−–*/\\|()[]{}<>#&!%@`?_\t\n\r\0\x1b\x85\xa0\xad\u2028\u202e\ufeffßİﬁ🎲",
    "  ",
    "\n\n",
    "{0}",
    "%s",
]
VALUES = [None, True, False, 0, -1, 1, 2, 40, 201, 10**6, 10**30, 0.5, 1e-9, 1e308, float("nan"), "", " ", "x", "A1"]
VALUES += [[], {}, [[]], [None], [{}], [0, 1], ["x"], {"x": 1}, {"use": "x"}, "x" * 5000, "\ud800", *NUMBERS]
EXTREMES = [0, 1, 2, -1, -30, 12, 20, 100, 200, 1000, 10**6, -(10**6)]
_WORD = re.compile(r"\w+|\W", re.DOTALL)


def changed_text(random, text, others):
    """`others` are texts of the same kind, from which pieces are taken."""
    words = _WORD.findall(text) or [""]
    for _ in range(random.choice([1, 1, 1, 2, 3, 6])):
        start = random.randrange(len(words))
        end, luck = start + random.choice([1, 1, 2, 5, 20]), random.random()
        numbers = [place for place, word in enumerate(words) if word[:1].isdigit()]
        if luck < 0.25 and numbers:
            words[random.choice(numbers)] = random.choice(NUMBERS if luck < 0.15 else list(map(str, EXTREMES)))
        elif luck < 0.45:
            words.insert(start, random.choice(MARKS))
        elif luck < 0.6:
            words[start:end] = [""]
        elif luck < 0.65:
            words[start] = "".join(words[start:end])[:30] * random.choice([2, 2, 40, 3000])
        elif luck < 0.7:
            words[start:] = [""]
        elif luck < 0.75:
            words[start] = random.choice([str.upper, str.title, lambda word: word[:2]])(words[start])
        else:
            other = _WORD.findall(random.choice(others)) or [""]
            first = random.randrange(len(other))
            words[start : random.choice([start, end])] = other[first : first + random.choice([1, 3, 9])]
    return "".join(words)


def changed_data(random, data, others):
    data = copy.deepcopy(data)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        if not (places := list(_places(data))):
            break
        (holder, key), luck = random.choice(places), random.random()
        other_holder, other_key = random.choice(list(_places(random.choice(others))))
        other = copy.deepcopy(other_holder[other_key])
        alike = [one[key] for each in others for one, its_key in _places(each) if its_key == key]
        if alike and random.random() < 0.5:  # a value of the right kind gets past the first checks
            is_number = type(holder[key]) in (int, float)
            holder[key] = random.choice(EXTREMES) if is_number else copy.deepcopy(random.choice(alike))
        elif luck < 0.15:
            del holder[key]
        elif luck < 0.4 and isinstance(holder[key], str):
            holder[key] = changed_text(random, holder[key], [str(other)])
        elif luck < 0.55 and isinstance(holder, dict) and isinstance(other_key, str):
            holder[other_key] = other
        elif luck < 0.65:
            holder[key] = random.choice([other, [holder[key]], [holder[key], copy.deepcopy(holder[key])]])
        else:
            holder[key] = copy.deepcopy(random.choice(VALUES))
    return data


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from _places(value)


def changed_bytes(random, content):
    """Most changes fall on the two ends, where formats keep their headers."""
    content = bytearray(content)
    for _ in range(random.choice([1, 2, 8])):
        place = random.randrange(min(len(content), random.choice([40, 200, len(content)]))) * random.choice([1, 1, -1])
        content[place] = random.choice([0, 255, content[place] ^ 1 << random.randrange(8)])
    return bytes(content[: random.randrange(len(content))] if random.random() < 0.1 else content)


def changed_archive(random, content):
    if random.random() < 0.25:
        return changed_bytes(random, content)
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        parts = {name: source.read(name) for name in source.namelist()}
        chosen = random.choice([name for name in parts for _ in range(8 if "sheet" in name else 1)])
        text = parts.pop(chosen).decode("latin-1")
        # Whole values are changed more often than marks, so that the XML still parses.
        values = list(re.finditer(r'(?<==")[^"<>]*(?=")|(?<=>)[^<>]+(?=<)', text))
        if values and random.random() < 0.7:
            one = random.choice(values)
            value = random.choice([*NUMBERS, "", "A1:XFD1048576", "XFD1048576", *(other[0] for other in values)])
            parts[chosen] = (text[: one.start()] + value + text[one.end() :]).encode()
        elif random.random() < 0.9:
            parts[chosen] = changed_text(random, text, [text]).encode()
        for name, part in parts.items():
            target.writestr(name, part)
    return out.getvalue()
