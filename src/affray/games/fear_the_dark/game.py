"""Fear the Dark, as the rest of Affray sees it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from affray.game_api.power_sheets import Power, PowerWords
from affray.game_api.protocol import Encounter, Fault, Game, Roster, written
from affray.game_api.seats import Eyes, Fact
from affray.game_api.sheets import Sheet
from affray.game_api.stat_blocks import Section
from affray.games.fear_the_dark import build, build_powers, validate, view
from affray.games.fear_the_dark import sheet as stated
from affray.games.fear_the_dark.arrivals import arrival_zone
from affray.games.fear_the_dark.events import WORDING
from affray.games.fear_the_dark.map_play import DarkMapPlay
from affray.games.fear_the_dark.map_verbs import MAP_VERBS, NOT_ON_MAPS
from affray.games.fear_the_dark.odds import CHECKS
from affray.games.fear_the_dark.power_text import TEXT
from affray.games.fear_the_dark.recap import DarkRecapping
from affray.games.fear_the_dark.rules.power_data import DarkPower
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.games.fear_the_dark.stat_block import stat_block
from affray.games.fear_the_dark.switches import Switches
from affray.games.fear_the_dark.verbs import VERBS
from affray.i18n import Label, msg


class FearTheDark(Game[DarkFight, Combatant]):
    name = "fear-the-dark"
    title = "Fear the Dark"
    folder = Path(__file__).parent
    sheet = stated.Sheet
    scene = stated.Scene
    switches = Switches
    verbs = VERBS
    map_verbs = MAP_VERBS
    not_on_maps = NOT_ON_MAPS
    map_play = DarkMapPlay()
    has_dungeon_turns = True
    lasting_scene = ("base_friction", "grind", "mishap", "hazard", "events")
    opening_scene = ("friction",)
    usual_grid = "square"
    wording = WORDING
    recapping = DarkRecapping()
    tactics = {
        "plain": msg("The baseline: attacks, and defends when threatened. A monster uses its first attack."),
        "smart": msg(
            "Weighs attacks, defences, moves and maneuvers. Monsters spread their threats, and use their specials."
        ),
        "brute": msg("Attacks, and seldom defends. A monster chooses whatever deals the most damage."),
        "coward": msg("Protects itself, and flees at half its guard. A monster attacks the weak."),
        "guardian": msg("Protects its allies first. A monster attacks those who are near its leader or a hurt ally."),
        "skirmisher": msg("Attacks and then moves away. A monster prefers ranged attacks and pushes."),
    }
    effects = {
        "attack": msg("a PC's attacks, or a monster's threats"),
        "defend": msg("defence rolls"),
        "guard": msg("current and maximum guard"),
        "actions": msg("a PC's actions in a round; below 0, a monster declares nothing"),
        "move": msg("the zones that one move covers"),
        "check": msg("the attribute in a check"),
        "save": msg("the attribute in a save"),
    }
    tallies = (*build.EVENT_TALLIES, Label("grind conditions gained"), Label("wandering groups arrived"))
    fighter_tallies = (Label("injuries"), Label("injury levels"), Label("maneuvers"))
    checks = CHECKS
    power_text = TEXT
    exact_duels = False  # the friction pool has no bound
    stats = ("guard", "attack", "defend", "attacks.0.damage")
    references = {"allies": ["side"], "links": ["zone"], "zone": ["zone"]}
    quick_foe = {"guard": 6, "armoured": False, "attacks": [{"name": "claws", "damage": "1d6+2"}]}
    new_scene = {
        "hazard": "1d6",
        "grind": [{"name": "Weary", "attack": -1}, {"name": "Shaken", "defend": -1}],
        "mishap": {"name": "Fumbling", "attack": -2, "rounds": 1},
        "wandering": [[{"name": "Lurker", "guard": 4, "attacks": [{"name": "bite", "damage": "1d6"}]}]],
    }

    def build(self, encounter: Encounter, roster: Roster) -> DarkFight:
        return build.build(encounter, roster)

    def faults(self, encounter: Encounter) -> Iterator[Fault]:
        return validate.faults(encounter)

    def warnings(self, encounter: Encounter) -> Iterator[str]:
        return validate.warnings(encounter)

    def power_words(self, sheet: Sheet, encounter: Encounter) -> PowerWords:
        return build_powers.power_words(cast(stated.Sheet, sheet), encounter)

    def ready_power(self, power: Power, sheet: Sheet, encounter: Encounter) -> DarkPower:
        return build_powers.from_power(cast(stated.Power, power), self.power_words(sheet, encounter))

    def not_simulated(self, sheet: Sheet, encounter: Encounter) -> list[str]:
        """A power's condition is only a reminder if it is none of the usual ones and has no modifier."""
        powers = [self.ready_power(power, sheet, encounter) for power in cast(stated.Sheet, sheet).powers]
        idle = [
            one.name for power in powers for result in power.results for one in result.conditions if not one.changes
        ]
        return [*super().not_simulated(sheet, encounter), *dict.fromkeys(idle)]

    def describe(self, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
        own = cast(stated.Sheet, sheet)
        shown: dict[str, Any] = {"name": own.name, "guard": own.guard, "armoured": own.armoured, "attack": own.attack}
        if own.has_monster_keys():
            shown |= {
                "injuries": build.injuries_to_fall(own),
                "attacks": [_described(attack, own) for attack in own.attacks],
                "specials": [_described(special, own) for special in own.specials],
                "stages": [written(stage) for stage in own.stages()],
            }
        else:
            shown |= {"defend": own.defend, "range": own.range}
        others: dict[str, Any] = {
            "zone": own.zone,
            "attributes": own.attributes,
            "kind": own.kind,
            "resistances": dict(own.resistances),
        }
        others["powers"] = [written(power) for power in own.powers]
        return shown | {key: value for key, value in others.items() if value}

    def stat_block(self, fighter: Combatant, sheet: Sheet, encounter: Encounter) -> list[Section]:
        return stat_block(fighter)

    def facts(self, fight: DarkFight, fighter: Combatant, eyes: Eyes) -> list[Fact]:
        return view.facts(fight, fighter, eyes)

    def zones(self, fight: DarkFight) -> list[str]:
        return fight.zones.names

    def arrival_zone(self, encounter: Encounter, newcomers: list[str]) -> str:
        return arrival_zone(encounter, newcomers)

    def awaits_gm(self, fight: DarkFight) -> bool:
        return view.resolves_next(fight)

    def banner(self, fight: DarkFight, eyes: Eyes) -> list[Fact]:
        return view.banner(fight)

    def panel(self, fight: DarkFight, eyes: Eyes) -> dict[str, Any]:
        return view.panel(fight, eyes)


def _described(power: stated.Attack | stated.Special, sheet: stated.Sheet) -> dict[str, Any]:
    shown = written(power)
    if isinstance(power, stated.Attack) or power.is_aimed():
        shown |= {"range": sheet.range if power.range is None else power.range, "targets": power.targets}
    if isinstance(power, stated.Special) and power.summons:
        shown["summons"] = [name for summoned in power.summons for name in summoned.names()]
    return shown


GAME = FearTheDark()
