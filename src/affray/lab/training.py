"""The fights that the build plays, so that the C compiler learns which paths are usual. Only speed depends on them.

What they never run is compiled to be small, and is slower than it would be with no training at all.
Each bundled scene is filled with fighters drawn at random, so that the build favours no fight that is measured.
"""

from contextlib import suppress
from random import Random

from affray.encounters import Bundled, bundled, from_data, load, load_encounter, vary
from affray.encounters.bundles import installed_games
from affray.engine import saved_state
from affray.engine.map.field_of_view import field_of_view
from affray.engine.map.wall_faces import wall_faces
from affray.game_api.protocol import Encounter
from affray.game_api.roster import prepare
from affray.lab.duels import TooManyError
from affray.lab.forecasts import simulate
from affray.lab.kernel.spending import Supplies
from affray.lab.kernel.tallies import TRACED_FIGHTS, take_census
from affray.lab.odds import odds
from affray.lab.setups import player_for

CASTS = 6  # for each scene
FIGHTS = 200
FIGHTS_ON_A_MAP = 20
RUNS = 20
CROWD = 10  # of each kind of fighter
CROWDED_FIGHTS = 20


def recast(scene: Bundled, dice: Random, times: int = 1) -> Encounter:
    """The encounter with other fighters: some of the bundled party on its first side, and any foes on the rest."""
    data, sheets = load_encounter(scene.name).to_data(), bundled(scene.game)
    party, foes = ([item.name for item in sheets if item.kind == kind] for kind in ("party", "bestiary"))
    first, *others = data["sides"]
    ours = [{"use": name, "count": times} for name in dice.sample(party, dice.randint(2, len(party)))]
    drawn = [{"use": name, "count": times * dice.randint(1, 3)} for name in dice.sample(foes, 2 * len(others))]
    theirs = {side: drawn[place :: len(others)] for place, side in enumerate(others)}
    return from_data(data | {"sides": {first: ours, **theirs}})


def short_duel(game: str, dice: Random) -> Encounter:
    one, other = dice.sample([item.name for item in bundled(game) if item.kind == "bestiary"], 2)
    sides = {"one": [{"use": one, "tactic": "plain"}], "other": [{"use": other, "tactic": "plain"}]}
    return from_data({"game": game, "rules": {"max_rounds": 1}, "sides": sides})


def play(encounter: Encounter, fights: int) -> None:
    """A fifth of the fights are traced."""
    player = player_for(encounter)
    take_census(player, Supplies(player.fight.fighters, player.party, []), 1, TRACED_FIGHTS - fights // 5, fights)


def play_at_a_table(encounter: Encounter) -> None:
    """Do what a live table asks of the core in each move."""
    fight = prepare(encounter)
    fight.log.on = True
    fight.seed(1)
    fight.start()
    while not fight.over and (actor := fight.to_act) is not None:
        fight.moves(actor)
        saved_state.load(fight, saved_state.save(fight))
        if fight.map is not None:
            wall_faces(fight.map.grid, actor.cell, field_of_view(fight.map.grid, actor.cell, []))
        fight.apply(fight.suggestion(actor))


def play_scene(scene: Bundled, dice: Random) -> None:
    casts = [recast(scene, dice) for _ in range(CASTS)]
    on_map = casts[0].map is not None
    for encounter in [*casts, vary(casts[0], tactic="plain"), vary(casts[-1], tactic="plain")]:
        play(encounter, FIGHTS_ON_A_MAP if on_map else FIGHTS)
    play_at_a_table(casts[0])
    if not on_map:
        play(recast(scene, dice, CROWD), CROWDED_FIGHTS)


def train() -> None:
    dice = Random(1)
    for item in bundled():
        if item.kind == "encounter":
            play_scene(item, dice)
        elif item.kind == "adventure":
            simulate(load(item.name), RUNS, 1, jobs=1, both_tactics=False)
    for game in installed_games():
        if game.exact_duels:
            with suppress(TooManyError):
                odds(short_duel(game.name, dice))


if __name__ == "__main__":
    train()
