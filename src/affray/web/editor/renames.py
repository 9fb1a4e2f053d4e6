"""Keeps the references in a draft pointing at the same sides, fighters and zones while their names change.

A name is saved at each keystroke, so it may be empty or equal to another for a time. References cannot take it. They
keep the last one that was clear, which the draft stores under `former_names` until the name is clear again.
A name may also pass through one that a reference still holds for something removed. That reference must not go along.
"""

from collections import defaultdict
from copy import deepcopy
from typing import Any

from affray.encounters.columns import singular
from affray.encounters.paths import stem_and_number
from affray.formats.words import name_key
from affray.game_api.priorities import aims_at_no_name
from affray.game_api.syntax.names import matches
from affray.web.editor.drafts import Draft, names_in_scene
from affray.web.editor.references import AIM, Rewrite, rewritten
from affray.web.editor.shapes import of_model, slots
from affray.web.editor.words import shown, typed

Names = dict[str, str]  # by `kind/id`, where a zone's id is its position
Target = tuple[str, int | None]  # `kind/id`, and the number of one copy

_FORMER = "former_names"  # by scope, as one name may be clear among the sides and unclear as a priority's aim
_PASSED = "passed_references"  # by scope: texts that named nothing until the last edit's rename reached them


def names_of(draft: Draft) -> Names:
    names = {f"character/{id}": typed(draft.sheet(id).get("name")) for id in draft.fighters}
    names |= {f"side/{id}": name for id, name in draft.sides.items()}
    for kind in _scene_kinds(draft):
        listed = names_in_scene(draft.data["scene"], kind) or []
        names |= {f"{kind}/{place}": typed(name) for place, name in enumerate(listed)}
    return names


def follow(draft: Draft, before: Names) -> None:
    """Bring the references up to date. `before` is `names_of` the draft before it was changed."""
    now, former = names_of(draft), draft.data.pop(_FORMER, {})
    passed = draft.data.pop(_PASSED, {})
    if now == before and not former:
        return
    texts: dict[str, set[str]] = defaultdict(set)

    def collect(scope: str, text: str) -> str:
        texts[scope].add(text)
        return text

    _rewrite(draft, collect)
    new_texts: dict[str, dict[str, str]] = {}
    for scope, used in texts.items():
        wanted = {thing: name for thing, name in now.items() if _kind(thing) in _kinds_in(scope)}
        old = {thing: former.get(scope, {}).get(thing, before.get(thing, "")) for thing in wanted}
        renamed = {thing for thing, name in wanted.items() if before.get(thing, name) != name}
        targets = {text: _target(scope, text, old) for text in used}
        targets |= {text: None for text, thing in passed.get(scope, {}).items() if thing in renamed and text in used}
        reached, new_texts[scope] = _nearest_clear(scope, targets, old, wanted)
        for text in (text for text, target in targets.items() if target is None):
            if (target := _target(scope, text, reached)) and target[0] in renamed:
                draft.data.setdefault(_PASSED, {}).setdefault(scope, {})[text] = target[0]
        if held := {thing: name for thing, name in reached.items() if name != wanted[thing]}:
            draft.data.setdefault(_FORMER, {})[scope] = held
    _rewrite(draft, lambda scope, text: new_texts[scope][text])


def use_stored_name(draft: Draft, text: str) -> None:
    """Where a reference is this text, and that is how a name is shown to the reader, give it the name as stored."""
    names = names_of(draft)
    meant = {thing: name for thing, name in names.items() if shown(name) == text}
    if not meant or text in names.values():
        return

    def stored(scope: str, reference: str) -> str:
        fitting = (name for thing, name in meant.items() if _kind(thing) in _kinds_in(scope))
        return next(fitting, reference) if reference == text else reference

    _rewrite(draft, stored)


def _kinds_in(scope: str) -> list[str]:
    return ["character", "side"] if scope == AIM else scope.split(",")


def unclear_names(draft: Draft) -> dict[str, tuple[str, str]]:
    """For each thing whose references could not follow it: its name, and the name that they still use."""
    former = {thing: name for held in draft.data.get(_FORMER, {}).values() for thing, name in held.items() if name}
    now = names_of(draft) if former else {}
    return {thing: (now[thing], name) for thing, name in former.items() if thing in now}


def restore_clear_names(draft: Draft) -> None:
    """Give each of the `unclear_names` its former name, since a file has nothing but names to refer by."""
    before = names_of(draft)
    for thing, (_, name) in unclear_names(draft).items():
        kind, _, id = thing.partition("/")
        if kind == "side":
            draft.sides[id] = name
        elif kind == "character":
            draft.put_sheet(id, draft.sheet(id) | {"name": name})
        else:
            draft.data["scene"][f"{kind}s"][int(id)] = name
    follow(draft, before)


def drop_position(draft: Draft, before: Names, kind: str, removed: int) -> None:
    """Renumber the recorded names after an entry is removed from one of the scene's lists."""
    for names in (before, *draft.data.get(_FORMER, {}).values()):
        listed = {int(thing.partition("/")[2]): names.pop(thing) for thing in list(names) if _kind(thing) == kind}
        names |= {f"{kind}/{place - (place > removed)}": name for place, name in listed.items() if place != removed}


def _kind(thing: str) -> str:
    return thing.partition("/")[0]


def _scene_kinds(draft: Draft) -> list[str]:
    """The scene's lists of plain names, such as `zones`."""
    lists = (slot for slot in slots(draft.game.scene).values() if slot.shape.kind == "list")
    return [singular(slot.key) for slot in lists if slot.shape.entry(0).is_name and slot.key.endswith("s")]


def _rewrite(draft: Draft, rewrite: Rewrite) -> None:
    kinds = ["character", "side", *_scene_kinds(draft)]

    def within(model: Any, data: Any) -> Any:
        return rewritten(draft.game, of_model(model), deepcopy(data), kinds, rewrite)

    draft.data["scene"] = within(draft.game.scene, draft.data["scene"])
    if "zone" in kinds and (zones := draft.data.get("map", {}).get("zones")):
        draft.data["map"]["zones"] = {rewrite("zone", name): cells for name, cells in zones.items()}
    for id in draft.fighters:
        sheet = draft.sheet(id)
        if (changed := within(draft.game.sheet, sheet)) != sheet:
            draft.put_sheet(id, changed)


def _nearest_clear(
    scope: str, targets: dict[str, Target | None], old: Names, wanted: Names
) -> tuple[Names, dict[str, str]]:
    """Apply as many new names as keep every reference's meaning. Returns them and each reference's new text."""

    def reworded(names: Names) -> dict[str, str] | None:
        new = {}
        for text, target in targets.items():
            new[text] = text
            if target and (names[target[0]] != old[target[0]] or _target(scope, text, names) != target):
                new[text] = names[target[0]] + ("" if target[1] is None else f" {target[1]}")
                if _target(scope, new[text], names) != target:
                    return None
        return new

    # Try all the names together first, since two things may have swapped their names.
    if (new_texts := reworded(wanted)) is not None:
        return wanted, new_texts
    reached, new_texts = old, {text: text for text in targets}
    for thing, name in wanted.items():
        if name != old[thing] and (tried := reworded(reached | {thing: name})) is not None:
            reached, new_texts = reached | {thing: name}, tried
    return reached, new_texts


def _target(scope: str, text: str, names: Names) -> Target | None:
    """The one thing that a reference names, if there is one."""
    if not text.strip() or (scope == AIM and aims_at_no_name(text)):
        return None
    fighters = {thing: name for thing, name in names.items() if _kind(thing) == "character" and name.strip()}
    stem, number = stem_and_number(text.strip())

    def called(name: str, among: Names, copy: int | None = None) -> list[Target]:
        return [(thing, copy) for thing, own in among.items() if name_key(own) == name_key(name)]

    found = called(text, fighters if scope == AIM else names) or called(stem, fighters, number)
    if scope == AIM:
        abbreviated = matches(text, list(fighters.values()))
        found = found or called(text, names) or [(one, None) for one, name in fighters.items() if name in abbreviated]
    return found[0] if len(found) == 1 else None
