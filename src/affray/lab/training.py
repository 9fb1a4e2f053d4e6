"""The fights that the build plays, so that the C compiler learns which paths are usual. Only speed depends on them.

Each bundled scene is filled with fighters drawn at random, so that the build favours no fight that is measured.
"""

from contextlib import suppress
from random import Random

from affray.encounters import Bundled, bundled, from_data, load, load_encounter, vary
from affray.encounters.bundles import installed_games
from affray.game_api.protocol import Encounter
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


def recast(scene: Bundled, dice: Random) -> Encounter:
    """The encounter with other fighters: some of the bundled party on its first side, and any foes on the rest."""
    data, sheets = load_encounter(scene.name).to_data(), bundled(scene.game)
    party, foes = ([item.name for item in sheets if item.kind == kind] for kind in ("party", "bestiary"))
    first, *others = data["sides"]
    ours = [{"use": name} for name in dice.sample(party, dice.randint(2, len(party)))]
    drawn = [{"use": name, "count": dice.randint(1, 3)} for name in dice.sample(foes, 2 * len(others))]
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


def train() -> None:
    dice = Random(1)
    for item in bundled():
        if item.kind == "encounter":
            casts = [recast(item, dice) for _ in range(CASTS)]
            for encounter in [*casts, vary(casts[0], tactic="plain")]:
                play(encounter, FIGHTS_ON_A_MAP if encounter.map else FIGHTS)
        elif item.kind == "adventure":
            simulate(load(item.name), RUNS, 1, jobs=1, both_tactics=False)
    for game in installed_games():
        if game.exact_duels:
            with suppress(TooManyError):
                odds(short_duel(game.name, dice))


if __name__ == "__main__":
    train()
