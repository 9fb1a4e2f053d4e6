"""What the rules of every game ask about the ground."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from affray.i18n import msg

NO_DISTANCES: Final[str] = msg("This fight is played without distances.")


@mypyc_attr(allow_interpreted_subclasses=True)
class Space:
    """Cells are integers, and no fight changes the space. This base is a single spot on which everyone stands."""

    def distance(self, start: i64, end: i64) -> i64:
        """The number of steps on a shortest path."""
        return 0

    def toward(self, start: i64, goal: i64, steps: i64) -> i64:
        """The cell that so many steps along a shortest path reach. It is never beyond the goal."""
        return start
