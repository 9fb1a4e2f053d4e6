"""Notes the cells that fighters walk through, so that a page can animate their moves."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from affray.engine.fighters import Fighter
from affray.engine.log import Event
from affray.engine.map.layout import Layout


class Steps:
    """The steps of one move. `is_seen` says whether the players see a fighter where it now stands."""

    def __init__(self, layout: Layout, is_seen: Callable[[Fighter], bool]) -> None:
        self._layout, self._is_seen = layout, is_seen
        self._taken: dict[str, list[tuple[str, bool]]] = {}

    def note(self, mover: Fighter) -> None:
        taken, cell = self._taken.setdefault(mover.name, []), self._layout.name(mover.cell)
        if not taken or taken[-1][0] != cell:
            taken.append((cell, self._is_seen(mover)))

    def add_to(self, events: Iterable[Event], fighters: Iterable[Fighter]) -> None:
        """A fighter's last `walks` gets its `way`, and in `steps_seen` how many of the last cells were in sight."""
        walks = {event["who"]: event for event in events if event["kind"] == "walks"}
        for mover in fighters:
            if mover.name in walks:
                self.note(mover)
                taken = self._taken[mover.name]
                taken[-1] = taken[-1][0], self._is_seen(mover)  # it may have been spotted there since
                walks[mover.name]["way"] = [cell for cell, _ in taken]
                walks[mover.name]["steps_seen"] = len([*takewhile(lambda step: step[1], reversed(taken))])
