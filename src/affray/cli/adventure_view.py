"""Prints an adventure's stages for `show`."""

from typing import Any

from affray.cli.output import bracketed, console, print_hanging
from affray.encounters import Adventure, Stage
from affray.encounters.adventure import PARTY
from affray.engine.between import option_label
from affray.engine.course import ALWAYS
from affray.game_api.incidents import ready_for
from affray.game_api.protocol import Encounter
from affray.game_api.sheets import counted_names
from affray.i18n import FighterName, Joined, msg, number


def described_stages(adventure: Adventure) -> dict[str, Any]:
    return {
        "turn_back_at": None if adventure.turn_back_at is None else adventure.turn_back_at / 100,
        "stages": [
            {
                "title": stage.name,
                "kind": stage.kind_word,
                "chance": stage.chance / 100,
                "text": _text(stage, adventure),
            }
            for stage in adventure.stages
        ],
        "wandering": [_foes(fight) for fight in adventure.wandering],
    }


def print_plan(adventure: Adventure) -> None:
    out = console()
    out.print()
    for count, stage in enumerate(adventure.stages, 1):
        chance = "" if stage.chance == ALWAYS else bracketed(number(stage.chance / 100, ".0%"))
        heading = Joined([f"{count}.", stage.name, chance])
        print_hanging(out, Joined([heading, _text(stage, adventure)], ": "), 0, 4)
    for count, fight in enumerate(adventure.wandering, 1):
        print_hanging(out, Joined([msg("Wandering group {number}", number=count), _foes(fight)], ": "), 0, 4)
    if adventure.turn_back_at is not None:
        share = number(adventure.turn_back_at / 100, ".0%")
        out.print(msg("The party turns back with {share} of its health or less.", share=share))


def _text(stage: Stage, adventure: Adventure) -> str:
    if stage.fight:
        return _foes(stage.fight)
    if stage.power:
        ready = ready_for(stage.power, adventure.camp.sides[PARTY][0], adventure.camp)
        return adventure.game.power_text.what_it_does(ready, _whom(stage.targets))
    return Joined([option_label(*option) for option in stage.options.items()], ", ")


def _whom(targets: int | tuple[str, ...]) -> str:
    if isinstance(targets, tuple):
        return Joined(map(FighterName, targets), ", ")
    return msg("{count} of the party, by lot", count=targets) if targets else msg("each of the party")


def _foes(fight: Encounter) -> str:
    return counted_names(sheet for side, sheet in fight.sheets() if side != PARTY and sheet.names())
