"""What else must change on a sheet when some of its values are set, by `--set` or in a form."""

from collections.abc import Collection, Sequence

from affray.game_api.protocol import Trail
from affray.games.dark_eye.printed import LAST_PAIN_STEP, Printed, even_steps, rounding_of
from affray.games.dark_eye.sheet import Part, Sheet


def followed(before: Printed, after: Printed, changed: Collection[Trail]) -> Sheet:
    """The sheet of `after`, with Pain steps that fit its LP, and its newly stated values marked as `base`."""
    old, sheet = before.sheet, after.sheet
    if sheet.pain_at and after.lp != before.lp and not any(trail[0] == "pain_at" for trail in changed):
        sheet = sheet.model_copy(update={"pain_at": _moved_steps(sheet.pain_at, before.lp, after.lp)})
    weapons = list(sheet.weapons)
    for place, (was, now) in enumerate(zip(old.weapons, weapons, strict=False)):
        if now.technique and ("weapons",) not in changed and ("weapons", place) not in changed:
            weapons[place] = _with_base(was, now, ("at", "pa", "rc"))
    if weapons != sheet.weapons:
        sheet = sheet.model_copy(update={"weapons": weapons})
    return _with_base(old, sheet, ("ini", "dodge", "mov"))


def _with_base(was: Part, now: Part, names: Sequence[str]) -> Part:
    stated: list[str] = [name for name in names if getattr(was, name) is None and getattr(now, name) is not None]
    if not stated or now.base != was.base:
        return now
    return now.model_copy(update={"base": [name for name in names if name in (*now.base, *stated)]})


def _moved_steps(steps: list[int], old_lp: int, lp: int) -> list[int]:
    """Scale Pain steps to new LP. Each keeps its share of the LP, apart from the usual last step."""
    for parts in (4, 5):
        # Printed sheets round their quarters, or fifths, either way.
        even = zip(steps, range(parts - 1, 0, -1), strict=False)
        if len(steps) >= parts - 1 and all(abs(step * parts - old_lp * left) < parts for step, left in even):
            rounding = rounding_of(steps[: parts - 1], old_lp, parts) or "down"
            return even_steps(lp, parts, rounding) + _in_proportion(steps[parts - 1 :], old_lp, lp)
    return _in_proportion(steps, old_lp, lp)


def _in_proportion(steps: list[int], old_lp: int, lp: int) -> list[int]:
    fixed = steps[-1:] if steps[-1:] == [LAST_PAIN_STEP] else []
    return [step * lp // old_lp for step in steps[: len(steps) - len(fixed)]] + fixed
