"""The Dark Eye's implementation of the game protocol."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from affray.engine.fight import AnyMove
from affray.engine.powers import Power as ReadyPower
from affray.game_api.power_sheets import Power, PowerWords
from affray.game_api.protocol import Encounter, Fault, Game, Imported, Roster, Slot, Trail
from affray.game_api.seats import Eyes, Fact
from affray.game_api.sheets import Sheet
from affray.game_api.stat_blocks import Section
from affray.games.dark_eye import sheet as stated
from affray.games.dark_eye import view
from affray.games.dark_eye.build import build
from affray.games.dark_eye.custom import Custom
from affray.games.dark_eye.dependent_values import followed
from affray.games.dark_eye.derive import derive, words_for_powers
from affray.games.dark_eye.events import WORDING
from affray.games.dark_eye.importers import gear
from affray.games.dark_eye.map_play import DarkEyeMapPlay
from affray.games.dark_eye.not_simulated import named_in
from affray.games.dark_eye.odds import CHECKS
from affray.games.dark_eye.power_building import stated_power
from affray.games.dark_eye.power_text import POWER_TEXT
from affray.games.dark_eye.printed import Printed
from affray.games.dark_eye.recap import DarkEyeRecapping
from affray.games.dark_eye.rules.attack_values import attack_value
from affray.games.dark_eye.rules.movement import striking_cell
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.regeneration import CAMPS, WATCHES, WEATHERS
from affray.games.dark_eye.rules.situations import OF_THE_GROUND
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.sheet_warnings import forbidden
from affray.games.dark_eye.spell_catalogue import is_played, misnamed
from affray.games.dark_eye.stat_block import stat_block
from affray.games.dark_eye.validate import faults
from affray.games.dark_eye.verbs import EFFECTS, MAP_VERBS, VERBS
from affray.i18n import FighterName, msg, msg_in

NOT_ON_MAPS = {"distance": msg("On a map, put a fighter on a cell with `place NAME D4`.")}


class DarkEye(Game[DarkEyeFight, DarkEyeFighter]):
    name = "dark-eye"
    title = "The Dark Eye"
    folder = Path(__file__).parent
    sheet = stated.Sheet
    scene = stated.Scene
    switches = stated.Switches
    custom = Custom
    verbs = VERBS
    map_verbs = MAP_VERBS
    not_on_maps = NOT_ON_MAPS
    map_play = DarkEyeMapPlay()
    usual_grid = "square"
    length_unit = msg_in("unit", "yd")
    ground_situations = tuple(OF_THE_GROUND)
    rest_options = {"camp": tuple(CAMPS), "watch": tuple(WATCHES), "weather": WEATHERS}
    wording = WORDING
    recapping = DarkEyeRecapping()
    effects = EFFECTS
    power_text = POWER_TEXT
    tactics = {
        "plain": msg("The baseline tactic: plain attacks, for comparing results."),
        "smart": msg("Fights as a sensible person would."),
        "brute": msg("Hits as hard as it can, ignores risks, and chases those who run."),
        "coward": msg("Keeps its distance, waits for the foe, and flees at half its LP."),
        "guardian": msg("Attacks whoever attacks its friends, holds its ground, and gives first aid to the dying."),
        "skirmisher": msg("Shoots for as long as it can, and falls back to do so."),
    }
    checks = CHECKS
    health_pools = ("Mount",)
    idle = ("initiative",)
    stats = ("lp", "weapons.0.at", "weapons.0.pa", "weapons.0.rc", "weapons.0.damage", "armour.pro", "dodge", "ini")
    references = dict.fromkeys(("allies", "ambush", "surprise"), ("side",))
    quick_foe = {"lp": 25, "ini": 11, "dodge": 5, "weapons": [{"name": "club", "at": 11, "pa": 5, "damage": "1d6+3"}]}

    def build(self, encounter: Encounter, roster: Roster) -> DarkEyeFight:
        return build(encounter, roster)

    def faults(self, encounter: Encounter) -> Iterator[Fault]:
        return faults(encounter)

    def describe(self, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
        return _printed(sheet, encounter).described()

    def describe_as_json(self, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
        """The released key `spells` holds the liturgies too."""
        values = self.describe(sheet, encounter)
        if liturgies := values.pop("liturgies", None):
            values["spells"] = [*values.get("spells", ()), *liturgies]
        return values

    def followed(self, before: Sheet, after: Sheet, changed: Collection[Trail], encounter: Encounter) -> Sheet:
        return followed(_printed(before, encounter), _printed(after, encounter), changed)

    def has_exact_duels(self, encounter: Encounter) -> bool:
        rules = cast(stated.Switches, encounter.rules)
        return not (rules.botch_tables or rules.critical_tables)  # their timed effects combine in too many ways

    def warnings(self, encounter: Encounter) -> Iterator[str]:
        rules = cast(stated.Switches, encounter.rules)
        if rules.zone_armour and not rules.hit_zones:
            yield msg("The switch zone_armour does nothing without hit_zones.")
        for _, sheet in encounter.sheets():
            yield from _misnamed_spells(cast(stated.Sheet, sheet), cast(Custom, encounter.custom))
            yield from forbidden(_printed(sheet, encounter))
            if (steps := cast(stated.Sheet, sheet).pain_at) and max(steps) >= (lp := _printed(sheet, encounter).lp):
                yield msg(
                    "{name} is in Pain while unhurt: it has {lp} LP, and pain_at begins at {step}. "
                    "Lower the steps, or leave pain_at out for the usual quarters.",
                    name=FighterName(sheet.name),
                    lp=lp,
                    step=max(steps),
                )

    def power_words(self, sheet: Sheet, encounter: Encounter) -> PowerWords:
        return words_for_powers(cast(stated.Sheet, sheet))

    def ready_power(self, power: Power, sheet: Sheet, encounter: Encounter) -> ReadyPower:
        rules, custom = cast(stated.Switches, encounter.rules), cast(Custom, encounter.custom)
        skills = derive(cast(stated.Sheet, sheet), rules, custom, False).skills
        return stated_power(cast(stated.Power, power), self.power_words(sheet, encounter), skills)

    def not_simulated(self, sheet: Sheet, encounter: Encounter) -> list[str]:
        left_to_gm = [spell.name for spell in _printed(sheet, encounter).spells if not spell.has_effect()]
        return [
            *super().not_simulated(sheet, encounter),
            *left_to_gm,
            *named_in([] if sheet.not_simulated else sheet.notes),
        ]

    def read_foreign(self, document: Any) -> Imported | None:
        from affray.games.dark_eye.importers.file_kinds import read_foreign

        return read_foreign(document)

    def table_words(self) -> Mapping[str, str]:
        from affray.games.dark_eye.importers.vocabulary import table_words

        return table_words()

    def gear(self, sheet: Sheet) -> list[Slot]:
        return gear.slots(cast(stated.Sheet, sheet))

    def equip(self, sheet: Sheet, choices: Mapping[str, str]) -> Sheet:
        return gear.equip(cast(stated.Sheet, sheet), choices)

    def facts(self, fight: DarkEyeFight, fighter: DarkEyeFighter, eyes: Eyes) -> list[Fact]:
        return view.facts(fight, fighter, eyes)

    def stat_block(self, fighter: DarkEyeFighter, sheet: Sheet, encounter: Encounter) -> list[Section]:
        return stat_block(fighter, _printed(sheet, encounter))

    def banner(self, fight: DarkEyeFight, eyes: Eyes) -> list[Fact]:
        return view.banner(fight, eyes)

    def panel(self, fight: DarkEyeFight, eyes: Eyes) -> dict[str, Any]:
        return view.panel(fight, eyes)

    def preview(self, fight: DarkEyeFight, move: AnyMove) -> list[list[Any]]:
        if not isinstance(move, Attack):
            return []
        actor, blow, start = move.actor, move.blow(), move.actor.cell
        if fight.map is not None and not blow.weapon.ranged:
            actor.cell = striking_cell(fight, actor, move.target, blow.charge)  # the ground there is what counts
        attack_value(fight, actor, move.target, blow)
        actor.cell = start
        return fight.log.sum()


def _misnamed_spells(sheet: stated.Sheet, custom: Custom) -> Iterator[str]:
    for spells, liturgy in ((sheet.spells, False), (sheet.liturgies, True)):
        for spell in spells:
            if (real := misnamed(spell, custom, liturgy)) is None:
                continue
            values = {"name": FighterName(sheet.name), "spell": spell.name}
            if is_played(real.id):
                yield msg("{name}: {spell} is played by its own rule, so `like` does nothing. Leave it out.", **values)
            else:
                yield msg("{name}: with `like`, {spell} does not have its real figures. Leave `like` out.", **values)


def _printed(sheet: Sheet, encounter: Encounter) -> Printed:
    return Printed(cast(stated.Sheet, sheet), cast(stated.Switches, encounter.rules), cast(Custom, encounter.custom))


GAME = DarkEye()
