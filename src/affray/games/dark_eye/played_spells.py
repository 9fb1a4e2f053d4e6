"""What the spells and liturgies that Affray plays do, by id. The spell list has their checks, times and costs."""

from typing import Any

from affray.i18n import Label

MINUTE = 12  # in rounds
_QL = range(1, 7)
_LADDER = [1, 1, 2, 3, 4, 4]


def _times_ql(amount: int) -> list[int]:
    return [amount * level for level in _QL]


def _ladder_rounds(for_each_ql: int, at_ql_1: int) -> list[int]:
    """A ladder lasts only briefly at QL 1, and twice as long at QL 6."""
    return [at_ql_1, *_times_ql(for_each_ql)[1:-1], 12 * for_each_ql]


def _ladder(condition: str, for_each_ql: int, at_ql_1: int) -> dict[str, Any]:
    return {"effect": condition, "amount": _LADDER, "rounds": _ladder_rounds(for_each_ql, at_ql_1)}


def _gives(rounds: int | list[int], modifiers: dict[str, int | list[int]]) -> dict[str, Any]:
    return {"effects": [{"modifier": modifiers, "rounds": rounds}]}


def _slow_healing(rounds: int | list[int]) -> dict[str, Any]:
    return {"costing": "up_to_rating", **_gives(rounds, {"slow healing": 0})}


_LIVING = {"living_only": True}
_INFLUENCE = {**_LIVING, "school": "influence"}
_HEALING = {**_LIVING, "school": "healing"}
_CHANGE = {**_LIVING, "school": "change"}
_LANCE = {"damage": "2d6", "per_ql": 2, "defence": True}
_DIRECT = {"damage": "2d6", "per_ql": 2, "armour": False}
_FIRE = {"kind": "fire", "side_effects": [{"condition": "Burning"}]}
_DAZZLE = {"effect": "Confusion", "rounds": _times_ql(1)}
_SLUMBER = _ladder("Stupor", 3 * MINUTE, MINUTE)
_LONG = _times_ql(3 * MINUTE)

# Each has a short English name as well, unless one of our own patterns bears that.
PLAYED: dict[str, tuple[str, dict[str, Any]]] = {
    "SPELL_3": ("", {"school": "healing", "cost": [4, 8, 16], "effect": "pro", "rounds": _LONG}),
    "SPELL_4": (Label("haste"), {**_HEALING, **_gives(_times_ql(5), {"defence": 1, "haste": 1})}),
    "SPELL_5": (Label("healing balm"), {**_HEALING, **_slow_healing([(6 - level) * MINUTE for level in _QL])}),
    "SPELL_8": ("", {**_INFLUENCE, **_DAZZLE}),
    "SPELL_9": (Label("cramp"), {**_CHANGE, **_ladder("Pain", 2, 1)}),
    "SPELL_11": (
        Label("doubles"),
        {**_LIVING, "school": "illusion", "costing": "per_point", **_gives(_ladder_rounds(3, 2), {"doubles": _LADDER})},
    ),
    "SPELL_12": (Label("true aim"), {**_LIVING, **_gives(_times_ql(2), {"next shot": _times_ql(1)})}),
    "SPELL_14": ("", {**_CHANGE, **_DIRECT}),
    "SPELL_15": (Label("spell ward"), {"costing": "named", **_gives(5 * MINUTE, {"spell ward": _times_ql(3)})}),
    "SPELL_18": (
        Label("acid spit"),
        {"school": "change", "range": 3, "damage": "1d6", "per_ql": 1, "kind": "acid", "defence": True},
    ),
    "SPELL_19": (Label("claws"), {"school": "change", **_gives(_LONG, {"claws": 3})}),
    "SPELL_20": ("", {**_INFLUENCE, **_ladder("Fear", 3 * MINUTE, 2)}),
    "SPELL_21": ("", {**_LANCE, **_FIRE}),
    "SPELL_96": (
        Label("stone lance"),
        {**_LANCE, "kind": "ore", "side_effects": [{"condition": "Encumbrance", "rounds": 5 * MINUTE}]},
    ),
    "SPELL_150": (Label("wind lance"), {**_LANCE, "kind": "air", "side_effects": [{"condition": "prone"}]}),
    "SPELL_31": (
        Label("stiffen"),
        {
            **_CHANGE,
            **_ladder("Paralysis", 2 * MINUTE, 2),
            **_gives(_ladder_rounds(2 * MINUTE, 2), {"unharmable": [0, 0, 0, 0, 1]}),
        },
    ),
    "SPELL_40": (Label("slumber"), {**_INFLUENCE, **_SLUMBER}),
    "SPELL_72": (
        Label("chill"),
        {
            **_LIVING,
            "effects": [
                {"damage": ["1d6", "1d6+2", "1d6+2", "1d6+4", "1d6+6"], "kind": "cold", "armour": False},
                {"condition": "Paralysis", "level": [0, 0, 1, 1, 1, 2]},
            ],
        },
    ),
    "SPELL_80": (Label("fireball"), {"damage": "2d6", "per_ql": 3, "radius": 5, "falloff": 3, **_FIRE}),
    "SPELL_81": (Label("purge"), {**_HEALING, **_gives(0, {"antidote": _times_ql(1)})}),
    "SPELL_154": (
        Label("leaden arm"),
        {**_INFLUENCE, "only_for": "people", **_gives(5, {"melee attack": _times_ql(-1)})},
    ),
    "SPELL_179": ("", {**_HEALING, **_gives(0, {"regeneration": _times_ql(2)})}),
    "LITURGY_2": (Label("calm"), {**_LIVING, "effects": [{"condition": "Fear", "level": _times_ql(-1)}]}),
    "LITURGY_4": ("", {**_LIVING, **_DAZZLE}),
    "LITURGY_7": (
        Label("hearten"),
        {
            **_LIVING,
            **_gives(_LONG, {"courage": [1, 1, 2, 2, 3], "melee attack": [0, 1, 1, 2], "Spirit": [0, 0, 0, 0, 0, 1]}),
        },
    ),
    "LITURGY_9": (Label("peace"), _gives(_times_ql(3), {"peace": _times_ql(1)})),
    "LITURGY_13": (Label("healing prayer"), {**_LIVING, **_slow_healing(5 * MINUTE)}),
    "LITURGY_14": (Label("smite undead"), {"only_for": "undead", **_DIRECT}),
    "LITURGY_15": (Label("smite demon"), {"only_for": "demon", **_DIRECT}),
    "LITURGY_26": ("", {**_LIVING, "only_for": "people", **_SLUMBER}),
    "LITURGY_29": (Label("endure"), _gives(_times_ql(3), {"endurance": 1})),
}
