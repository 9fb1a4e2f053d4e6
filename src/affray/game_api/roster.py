"""Builds a fight that is ready to start from an encounter."""

from affray.engine import saved_state
from affray.engine.fight import AnyFight, everyone
from affray.engine.fighters import DEAD, Fighter
from affray.engine.map.grid import Grid
from affray.engine.powers import BY_RULE
from affray.errors import IllegalMoveError
from affray.game_api.incidents import ready_for
from affray.game_api.placing import place_fighters
from affray.game_api.priorities import orders_for
from affray.game_api.protocol import AnyGame, Encounter, Roster
from affray.game_api.sheets import Sheet
from affray.i18n import FighterName, Joined, Label, msg


def enlist(encounter: Encounter, grid: Grid | None = None) -> tuple[AnyFight, dict[str, Sheet]]:
    """A fight that has not started, with no round cap, and each fighter's sheet by name.

    `grid` is one that was built from the same map before, and is as that map states it.
    """
    game, roster = encounter.game, Roster(encounter, grid)
    fight: AnyFight = game.build(encounter, roster)
    sheets: dict[str, Sheet] = {entry.name: sheet for entry, sheet in roster.entries}
    if fight.map is not None:
        list(place_fighters(fight.map, sheets))
        _give_ground_powers(encounter, fight, sheets)
    fight.tallies = [0] * len(game.tallies)
    copies: dict[tuple[int, int], list[Fighter]] = {}
    led, verbs = {fighter.side for fighter in everyone(fight) if fighter.leader}, game.own_verbs_in(fight)
    for fighter in everyone(fight):
        fighter.tallies = [0] * len(game.fighter_tallies)
        sheet = sheets[fighter.name]
        group = copies.setdefault((id(sheet), fighter.side.index), [])
        group.append(fighter)
        if orders := orders_for(sheet, fighter, group, fighter.side in led, fight, verbs):
            fight.orders[fighter.name], fighter.has_orders = orders, True
    fight.between.prepare(fight.powers)
    fight.muster()
    return fight, sheets


def _give_ground_powers(encounter: Encounter, fight: AnyFight, sheets: dict[str, Sheet]) -> None:
    """The power of a ground is used by whoever enters it, on themselves."""
    legends = () if encounter.map is None else encounter.map.legend.values()
    stated = [legend.power for legend in legends if legend.power is not None]
    for fighter in everyone(fight) if stated else ():
        powers = [ready_for(one, sheets[fighter.name], encounter) for one in stated]
        for power in powers:
            power.when, power.of_ground = BY_RULE, True
        fighter.give_powers([*fighter.powers.listed, *powers])
        fight.tracks_powers |= fighter.powers.needs_rounds


def carry_over(earlier: AnyFight, its_game: AnyGame, fight: AnyFight, game: AnyGame) -> None:
    """Bring the party's wounds from an earlier fight into one that has not started."""
    if its_game is not game:
        raise IllegalMoveError(
            msg("Wounds from {game} cannot be carried into another game.", game=Label(its_game.title))
        )
    wounds = saved_state.wounds(earlier)
    if wounds["fighters"] and not any(fighter.name in wounds["fighters"] for fighter in everyone(fight)):
        party = Joined(map(FighterName, wounds["fighters"]), ", ")
        raise IllegalMoveError(msg("Wounds are carried by name, and this fight has none of: {party}.", party=party))
    saved_state.carry(fight, wounds)
    if fight.log.on and not earlier.closed:
        _note_what_is_lost(earlier, fight)


def _note_what_is_lost(earlier: AnyFight, fight: AnyFight) -> None:
    """Damage over time needs the power that caused it, which stays behind in the earlier fight."""
    named = {fighter.name: fighter for fighter in everyone(fight)}
    for hero in everyone(earlier):
        if hero.pc and hero.name in named and hero.status != DEAD:
            for name in dict.fromkeys(effect.name for effect in hero.effects if effect.source and not effect.lasting):
                fight.log.event("not_carried", named[hero.name], None, {"effect": name})


def prepare(encounter: Encounter, grid: Grid | None = None) -> AnyFight:
    """A fight for the tactics to play: it has not started, and it ends at the round cap."""
    fight, _ = enlist(encounter, grid)
    fight.max_rounds = encounter.rules.max_rounds
    return fight
