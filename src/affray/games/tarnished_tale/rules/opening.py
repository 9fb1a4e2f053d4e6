"""Before combat is joined: the maneuver phase and the surprise round."""

from affray.engine.fighters import STANDING, are_enemies, is_among
from affray.engine.powers import FIGHT_STARTS
from affray.games.tarnished_tale.rules import stealth
from affray.games.tarnished_tale.rules.checks import best_at, check, roll_margin, withstands, worst_at
from affray.games.tarnished_tale.rules.initiative import by_initiative, roll_order, with_the_rest
from affray.games.tarnished_tale.rules.state import APPEARS, JOINING, MANEUVER, SURPRISE, Character, TaleFight


def open_fight(fight: TaleFight) -> None:
    fight.phase = MANEUVER
    if fight.hidden is not None and (hidden := aggressors(fight)):
        _announce(fight, "maneuver", hidden)
        fight.order = roll_order(fight)
        return
    having = [character for character in fight.fighters if character.granted_surprise and character.status == STANDING]
    if fight.ambush is not None and goes_unnoticed(fight, fight.ambush.standing, fight.switches.ambush_skill):
        having = [one for one in fight.fighters if is_among(one, having) or is_among(one, fight.ambush.standing)]
    if having and fight.switches.surprise_actions:
        open_surprise(fight, having)
    else:
        fight.phase = JOINING
        fight.open_round()


def _announce(fight: TaleFight, kind: str, characters: list[Character]) -> None:
    if fight.log.on:
        fight.log.event(kind, None, None, {"others": [character.name for character in characters]})


def _announce_surprise(fight: TaleFight, kind: str, having: list[Character]) -> None:
    if fight.switches.surprise_actions == 1:
        _announce(fight, kind, having)
    elif fight.log.on:
        data = {"others": [character.name for character in having], "actions": fight.switches.surprise_actions}
        fight.log.event(kind, None, None, data)


# The maneuver phase.


def is_hidden(fight: TaleFight, character: Character) -> bool:
    return fight.phase == MANEUVER and fight.hidden is not None and character.side.team == fight.hidden.team


def aggressors(fight: TaleFight) -> list[Character]:
    if fight.hidden is None:
        return []
    return [character for character in fight.fighters if character.status == STANDING and is_hidden(fight, character)]


def knows_of(fight: TaleFight, character: Character, other: Character) -> bool:
    return not (is_hidden(fight, other) and are_enemies(character, other))


def stay_hidden(fight: TaleFight) -> bool:
    """Whether the aggressors stay hidden after a maneuver round: their worst stealth against the best observation."""
    hidden = aggressors(fight)
    if not hidden or not hidden[0].side.enemies or 0 < fight.max_rounds <= fight.maneuver_rounds:
        return False
    if fight.overlooked or fight.map is not None:  # on a map each has had its own contest
        return True
    keenest, loudest = best_at(fight, hidden[0].side.enemies, "observation"), worst_at(fight, hidden, "stealth")
    margin = roll_margin(fight, keenest, keenest.profile.skills["observation"])
    return withstands(fight, loudest, loudest.profile.skills["stealth"], margin)


def next_maneuver_round(fight: TaleFight) -> None:
    _announce(fight, "unnoticed", aggressors(fight))
    fight.maneuver_rounds += 1
    fight.overlooked = False
    fight.cursor = 0
    for character in fight.fighters:
        character.had_turn = False
    if fight.switches.roll_each_round:
        fight.order = roll_order(fight)


def join_combat(fight: TaleFight) -> None:
    """End the maneuver phase or the surprise round at once, and begin ordinary combat."""
    noticed, were_apart = _leave_hiding(fight), fight.phase == MANEUVER
    fight.cut_round()
    fight.phase = JOINING
    if noticed:
        _announce(fight, "noticed", noticed)
    if were_apart:
        _sides_meet(fight)
    for character in noticed:
        fight.set_off(character, APPEARS, True)


def _leave_hiding(fight: TaleFight) -> list[Character]:
    """The aggressors who are revealed as the maneuver phase ends. On a map, those in total cover stay hidden."""
    if fight.map is None:
        return aggressors(fight)
    seen = [character for character in aggressors(fight) if stealth.is_in_sight(fight, character)]
    for character in seen:
        stealth.reveal(fight, character)
    return seen


def look_for_hidden(fight: TaleFight, bumped: list[Character] | None = None) -> None:
    """On a map, hold the contests of the hidden who are in sight. Those who have `bumped` into a foe get none."""
    if bumped is None:
        note_found(fight, stealth.search_for_hidden(fight))
        return
    for character in bumped:
        stealth.reveal(fight, character)
    note_found(fight, bumped)


def note_found(fight: TaleFight, found: list[Character]) -> None:
    """Finding one aggressor ends the maneuver phase."""
    for character in found:
        if is_hidden(fight, character):
            join_combat(fight)
        else:
            fight.set_off(character, APPEARS, True)


def _sides_meet(fight: TaleFight) -> None:
    """Fire the powers that would have struck enemies at the start of the fight, had it no maneuver phase."""
    for character in fight.fighters:
        if character.triggers & FIGHT_STARTS:
            for power in character.powers.triggered:
                if power.when == FIGHT_STARTS and power.is_aimed_at_foes() and character.status == STANDING:
                    fight.powers.set_off(character, power, None)


# Surprise.


def goes_unnoticed(fight: TaleFight, ambushers: list[Character], skill: str) -> bool:
    """Whether every target fails its check to notice the ambush. One who lacks the skill uses observation."""
    if not ambushers:
        return False
    unnoticed = True
    for target in ambushers[0].side.enemies:
        if check(fight, target, target.profile.skills.get(skill, target.profile.skills["observation"])):
            unnoticed = False
    if not unnoticed:
        _announce(fight, "noticed", ambushers)
    return unnoticed


def open_surprise(fight: TaleFight, having: list[Character]) -> None:
    """Begin a surprise round for these characters. Everyone else forfeits their reserved actions."""
    if not fight.switches.surprise_actions:
        join_combat(fight)
        return
    were_apart = fight.phase == MANEUVER
    if fight.map is not None:
        _leave_hiding(fight)
    fight.cut_round()
    fight.phase = SURPRISE
    _announce_surprise(fight, "surprise", having)
    for character in fight.fighters:
        character.has_surprise = is_among(character, having)
        character.had_turn = not character.has_surprise
        if not fight.next_order:
            character.initiative = 0
        if character.held and not character.has_surprise:
            fight.forfeit(character)
    fight.order = with_the_rest(fight, having if _one_side_has_surprise(fight) else by_initiative(fight, having))
    fight.cursor = 0
    if were_apart:
        _sides_meet(fight)


def _one_side_has_surprise(fight: TaleFight) -> bool:
    first: Character | None = None
    for character in fight.fighters:
        if character.has_surprise:
            if first is None:
                first = character
            elif character.side is not first.side:
                return False
    return True


def may_act_out_of_turn(fight: TaleFight, character: Character) -> bool:
    """Where only one side has surprise, its members choose their own order."""
    if fight.phase != SURPRISE or not character.has_surprise:
        return False
    return (character.actions > 0 or not character.had_turn) and _one_side_has_surprise(fight)


def before_acting(fight: TaleFight, actor: Character, combat_action: bool) -> None:
    """Update the phase for an action. A combat action ends the maneuver phase; from hiding it springs the surprise."""
    if combat_action and fight.phase == MANEUVER:
        if is_hidden(fight, actor):
            open_surprise(fight, aggressors(fight))
        else:
            join_combat(fight)
    if fight.phase == SURPRISE:
        if not actor.had_turn:
            # They choose their own order, so this is the actor's place in it.
            fight.give_turn(actor)
            fight.count_down(actor.name, True)
        # Actions that were reserved before the surprise round do not add to those that it gives.
        if actor.held and is_yet_to_act(fight, actor):
            fight.forfeit(actor)


def is_yet_to_act(fight: TaleFight, actor: Character) -> bool:
    """Whether it has all the actions of a surprise round left."""
    return fight.phase == SURPRISE and actor.actions >= fight.switches.surprise_actions


def act_at_once(fight: TaleFight, having: list[Character]) -> None:
    """Grant surprise in mid-fight: each takes its actions now, and then the round goes on."""
    if not having or not fight.switches.surprise_actions:
        return
    _announce_surprise(fight, "surprise_action", having)
    fight.pause_turn()
    for character in reversed(having):
        character.has_surprise = True
        character.actions += fight.switches.surprise_actions
        fight.interrupted.append(character)
