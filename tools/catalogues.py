"""Find the messages in the source, and bring a language's catalogue up to date with them.

    python tools/catalogues.py de

New messages are added with an empty translation, and messages that the source no longer has are removed. A language
that has no catalogue yet gets one.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog, pofile
from jinja2 import nodes
from ruamel.yaml import YAML

SOURCE = Path(__file__).resolve().parent.parent / "src/affray"
LOCALE = SOURCE / "i18n/locale"
LABELS = "name"
# Calls whose first argument, if it is written out, is a label. `term` and `base` are the log's.
LABELLING = {"Label", "ProperName", "term", "base"}
# Keys of bundled files whose values are shown as names.
NAMING = {"name", "title", "alias", "zones", "notes", "note", "text"}
# Keys of bundled files that hold fighters. The file's top holds one if it has a `name`.
FIGHTERS = {"", "party", "summon", "wandering"}
# What the code itself calls sides and fighters, besides what it writes out in `ProperName`.
GIVEN_NAMES = {
    *("party", "others", "foes", "Heroes", "Foes", "Foe", "New fighter", "Unnamed", "Stranger", "Lurker", "the GM"),
}
# What the code itself calls weapons, powers, zones and Fear the Dark's conditions.
GIVEN_THINGS = {"bare hands", "bite", "claws", "club", "New power", "here", "zone", "frightened", "slowed", "stunned"}
PROPER_NAME = re.compile(r'ProperName\("([^"]+)"\)')


class Key(NamedTuple):
    context: str | None
    id: str | tuple[str, str]


def keys_of_call(function: str, arguments: list[list[str]]) -> Iterator[Key]:
    """`arguments` has, for each argument, the strings that it may be."""
    if function in ("msg", "_") and arguments:
        yield from (Key(None, id) for id in arguments[0])
    elif function in LABELLING and arguments:
        yield from (Key(LABELS, id) for id in arguments[0] if id)
    elif function == "msg_in" and len(arguments) > 1:
        yield from (Key(context, id) for context in arguments[0] for id in arguments[1])
    elif function == "plural" and len(arguments) > 1:
        yield from (Key(None, ids) for ids in zip(*arguments[:2], strict=True))


def in_python(path: Path) -> Iterator[Key]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    constants: dict[str, list[str]] = {}

    def strings(node: ast.expr) -> list[str]:
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.IfExp():
                return strings(node.body) + strings(node.orelse)
            case ast.BinOp(op=ast.Add()):
                return [left + right for left in strings(node.left) for right in strings(node.right)]
            case ast.Name():
                return constants.get(node.id, [])
        return []

    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)) if statement.value:
                constants[name] = strings(statement.value)
                # The wording of events is a mapping from each kind of event to its template.
                if name in ("WORDING", "COMMON") and isinstance(statement.value, ast.Dict):
                    yield from (Key(None, id) for value in statement.value.values for id in strings(value))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            function = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            yield from keys_of_call(function, [strings(argument) for argument in node.args])


def in_template(path: Path) -> Iterator[Key]:
    def strings(node: nodes.Node | None) -> list[str]:
        if isinstance(node, nodes.CondExpr):
            return strings(node.expr1) + strings(node.expr2)
        return [node.value] if isinstance(node, nodes.Const) and isinstance(node.value, str) else []

    for call in jinja2.Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            yield from keys_of_call(call.node.name, [strings(argument) for argument in call.args])


def in_content(data: object, key: str = "") -> Iterator[Key]:
    if isinstance(data, dict):
        if key in ("sides", "zones"):
            yield from (Key(LABELS, name) for name in data)
        for inner, value in data.items():
            yield from in_content(value, inner)
    elif isinstance(data, list):
        for item in data:
            yield from in_content(item, key)
    elif isinstance(data, str) and key in NAMING:
        yield Key(LABELS, data)


def names_in(data: object, key: str = "") -> Iterator[str]:
    """What a bundled file calls its fighters, sides and fights."""
    if isinstance(data, list):
        for item in data:
            yield from names_in(item, key)
    elif isinstance(data, dict):
        yield from data if key == "sides" else ()
        for inner, value in data.items():
            if inner in ("title", "alias") or (inner == "name" and key in FIGHTERS):
                yield value
            yield from names_in(value, "party" if key == "sides" else inner)


def proper_names() -> set[str]:
    """Only these are translated where a person has chosen the name."""
    bundled = (names_in(YAML(typ="safe").load(path)) for path in SOURCE.rglob("*.yaml"))
    written_out = (PROPER_NAME.findall(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py"))
    return GIVEN_NAMES.union(*bundled, *written_out)


def thing_names() -> set[object]:
    """Only these, and the proper names, are translated where a person has named a weapon, a power or a zone."""
    bundled = (key.id for path in SOURCE.rglob("*.yaml") for key in in_content(YAML(typ="safe").load(path)))
    return {*GIVEN_THINGS, *bundled}


def messages() -> dict[Key, str]:
    """Every message, with the first file that has it."""
    found: dict[Key, str] = {}
    for path in sorted(SOURCE.rglob("*")):
        if path.suffix == ".yaml":
            keys = in_content(YAML(typ="safe").load(path))
        else:
            keys = in_python(path) if path.suffix == ".py" else in_template(path) if path.suffix == ".html" else ()
        for key in keys:
            found.setdefault(key, path.relative_to(SOURCE).as_posix())
    return found


def read(language: str) -> Catalog:
    path = LOCALE / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language, header_comment=f"# Affray in the language {language}.", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, locale=language)


def update(language: str) -> int:
    """Return the number of messages that have no translation."""
    old, found, names = read(language), messages(), proper_names()
    flagged = {"proper-name": names, "thing-name": thing_names() | names}
    new = Catalog(locale=language, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    # Labels that are built from data, such as a skill's name, cannot be found in the source and are never removed.
    for entry in [*old, *read("de")]:
        if entry.context in (LABELS, "move"):
            found.setdefault(Key(entry.context, entry.id), "")
    for key, file in found.items():
        known = old.get(key.id, key.context)
        flags = [flag for flag, ids in flagged.items() if key.context == LABELS and key.id in ids]
        new.add(key.id, known.string if known else None, [(file, None)] if file else [], flags, context=key.context)
    with (LOCALE / f"{language}.po").open("wb") as file:
        pofile.write_po(file, new, width=0, include_lineno=False)
    return sum(not (all(entry.string) if entry.pluralizable else entry.string) for entry in new if entry.id)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{update(sys.argv[1])} messages have no translation yet.")
