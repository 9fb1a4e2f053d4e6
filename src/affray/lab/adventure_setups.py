"""Builds the lab's own copy of each fight of an adventure, once for all its runs."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from affray.encounters import Adventure, load
from affray.engine.course import FIGHT
from affray.engine.fight import everyone
from affray.engine.memory import Loader
from affray.engine.saved_state import State, save
from affray.errors import InputError
from affray.game_api.protocol import Encounter
from affray.game_api.roster import carry_over
from affray.i18n import FighterName, msg
from affray.lab.kernel.player import Player
from affray.lab.kernel.runs import Runs
from affray.lab.setups import fight_from, fight_to_repeat, player_for

Subject = Encounter | Adventure
Source = Subject | str | os.PathLike[str] | Mapping[str, Any]  # a subject, or what `load` makes one of


def loaded(source: Source) -> Subject:
    return source if isinstance(source, Encounter | Adventure) else load(source)


class Carried(NamedTuple):
    """A saved fight whose wounds the party brings along. Unlike a state, it fits every variant of a subject."""

    encounter: Encounter
    state: State

    def into(self, subject: Subject) -> State:
        """The state before the fight, or before an adventure's first."""
        encounter = subject.camp if isinstance(subject, Adventure) else subject
        earlier, fight = fight_from(self.encounter, self.state), fight_from(encounter)
        carry_over(earlier, self.encounter.game, fight, encounter.game)
        return save(fight)


class Start(NamedTuple):
    """Where the runs of an adventure begin, if not with a fresh party before the first stage."""

    stage: int = 0  # from 0; the first to be played
    place: dict[str, Any] | None = None  # a saved `Course`, in place of `stage`
    encounter: Encounter | None = None  # the fight that `state` is of; left out, the party alone
    state: State | None = None


def player_of(subject: Subject, state: State | Start | Carried | None = None) -> Player:
    if isinstance(state, Carried):
        state = state.into(subject)
    if isinstance(subject, Adventure):
        return runs_of(subject, state if isinstance(state, Start) else Start(state=state))
    if isinstance(state, Start):
        raise InputError(msg("Only an adventure can start from a stage."))
    return player_for(subject, state)


def runs_of(adventure: Adventure, start: Start) -> Runs:
    if not 0 <= start.stage < len(adventure.stages):
        raise InputError(msg("Stages count from 1 to {last}.", last=len(adventure.stages)))
    names = [name for sheet in adventure.party for name in sheet.names()]
    course = adventure.course()
    course.begin(0, start.stage)
    if start.place is not None:
        course.keep(Loader(start.place, {}))
    first = _player(start.encounter or adventure.camp, names, start.state)
    fights = [_player(stage.fight, names) if stage.fight else None for stage in adventure.stages]
    wandering = [_player(fight, names) for fight in adventure.wandering]
    if course.is_fighting():
        # The present fight may have been changed at the table, so it stands in for the one in the file.
        if course.step == FIGHT:
            fights[course.stage] = first
        else:
            wandering[course.groups_met - 1] = first
    return Runs(_player(adventure.camp, names), first, course, fights, wandering)


def _player(encounter: Encounter, names: list[str], state: State | None = None) -> Player:
    fight = fight_to_repeat(encounter, state)
    named = {fighter.name: fighter for fighter in everyone(fight)}
    for name in names:
        if name not in named:
            raise InputError(
                msg("The saved fight does not fit this encounter, which has no {name}.", name=FighterName(name))
            )
    return Player(fight, [named[name] for name in names])


def fights_of(subject: Subject) -> list[Encounter]:
    """Every encounter that it may play."""
    return [subject] if isinstance(subject, Encounter) else subject.fights() or [subject.camp]
