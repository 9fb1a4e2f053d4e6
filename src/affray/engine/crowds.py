"""Whom a tactic weighs in a large fight, so that a choice costs about the same however many take part."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import FighterT

IN_VIEW: Final = 16  # a list of up to so many is weighed whole
SAMPLE: Final = 8


def in_view(viewer: FighterT, crowd: list[FighterT]) -> list[FighterT]:
    """The list itself if it is short, and otherwise an evenly spaced sample that starts at the viewer's own rank.

    The spacing takes in every large group of a kind. Between them, those who stand on a side see the whole crowd.
    """
    count: i64 = len(crowd)
    if count <= IN_VIEW:
        return crowd
    viewers: i64 = max(len(viewer.side.standing), 1)
    size: i64 = max((count + viewers - 1) // viewers, SAMPLE)
    seen = [viewer] * size
    first = viewer.rank % count
    for step in range(size):
        place = first + step * count // size
        if place >= count:
            place -= count
        seen[step] = crowd[place]
    return seen


def each_stands_for(seen: list[FighterT], crowd: list[FighterT]) -> float:
    """What to multiply a sum over a sample by, to estimate the sum over the whole crowd."""
    return 1.0 if seen is crowd else float(len(crowd)) / float(len(seen))
