"""A weapon keeps its estimates, and each must be what a new calculation would give."""

from itertools import product

from affray.engine.effects import Effect
from affray.games.tarnished_tale.rules.profile import Weapon
from affray.games.tarnished_tale.rules.tactics.estimates import estimate

EFFECTS = [[], [Effect("feint", "defence", -20)], [Effect("ward", "deflect", 1)], [Effect("net", "pinned", 1)]]


def figures(attack):
    return attack.unopposed, attack.response, attack.opposed


def test_a_kept_estimate_follows_the_score_and_the_targets_sheet_wounds_and_effects(bout):
    fight = bout("Ada Rook Wren", Rook={"skills": {"block": 90, "dodge": 10}}, Wren={"armour": {"dr": 3}})
    seen = set()
    cases = product(fight["Ada"].profile.weapons, ("Rook", "Wren"), (60, 70, 60 + 1024), (1, 3, 10), EFFECTS)
    for weapon, name, score, hp, effects in list(cases) * 2:
        target = fight[name]
        target.hp, target.effects = hp, effects
        unused = Weapon(weapon.name, weapon.skill, weapon.damage, weapon.strength, weapon.ranged)
        kept = figures(estimate(fight.fight, score, weapon, target))
        assert kept == figures(estimate(fight.fight, score, unused, target))
        seen.add(kept[1])
    assert len(seen) == 3
