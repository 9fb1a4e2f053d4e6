"""The keys of an adventure and its stages that are the same in every game."""

from typing import Annotated, Literal

from pydantic import Field

from affray.formats.models import Model, Number, Share, Text
from affray.game_api.rest_moves import MOST_TURNS
from affray.i18n import msg

MOST_STAGES = 100
MOST_GROUPS = 100

KEYS = ("format", "game", "title", "rules", "scene", "custom", "party", "turn_back_at", "wandering", "stages")
# A stage's power has no user, no place and no turn.
POWER_KEYS_WITHOUT_USE = (
    *("when", "with", "unless_hurt_by", "range", "area", "radius", "cone", "line", "actions", "uses", "recharge"),
)


class Heading(Model):
    title: Text = ""
    turn_back_at: Share | None = Field(
        None, description=msg("The party gives up when it has this share of its health or less.")
    )


class StageKeys(Model):
    title: Text = ""
    chance: Share = Field(100, description=msg("How likely the stage is to happen. Left out: always."))


class Rest(StageKeys):
    rest: Literal["short", "night", "full", "none"]


class Explore(StageKeys):
    explore: Annotated[Number, Field(ge=1, le=MOST_TURNS)] = Field(description=msg("So many dungeon turns."))
