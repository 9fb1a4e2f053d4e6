"""An encounter's `rules:`, as the rules read them."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Roll


@final
class Switches:
    def __init__(self, ambush_action: bool, standing_is_free: bool, distances: bool, questions: i64) -> None:
        self.ambush_action: Final = ambush_action
        self.standing_is_free: Final = standing_is_free
        self.distances: Final = distances
        self.questions: Final = questions
        self.full_stabilising = False
        self.regeneration = Roll([], 0)
        self.short_rest_minutes: i64 = 0
        self.hit_zones = False
        self.botch_tables = False
        self.critical_tables = False
