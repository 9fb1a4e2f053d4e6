"""What a stat block and the board say of a creature."""

from collections.abc import Iterator

from affray.game_api.stat_blocks import Item
from affray.games.dark_eye.ability_model import Ability
from affray.games.dark_eye.power_text import POWER_TEXT
from affray.games.dark_eye.rules import kinds, swarms
from affray.games.dark_eye.rules.holds import grip_on
from affray.games.dark_eye.rules.power_words import BURNING, STATES
from affray.games.dark_eye.rules.state import DarkEyeFighter
from affray.games.dark_eye.rules.weapons import PINS
from affray.games.dark_eye.sheet import Sheet, Weapon
from affray.i18n import DiceText, Joined, Label, ThingName, and_list, msg, plural

_FACTORS = {0: "0", 1: "½", 4: "2"}
_FIRES = (msg("Burning (small fire)"), msg("Burning (large fire)"), msg("Burning (all over)"))


def creature_items(fighter: DarkEyeFighter, sheet: Sheet) -> Iterator[Item]:
    nature = fighter.profile.nature
    if sheet.kind is not None:
        kind = kinds.KINDS[sheet.kind]
        name = Joined([kind.label, Label(sheet.element or "")], ", ")
        yield Item(msg("Kind of creature"), name, Joined(list(_kind_rules(kind)), "; "))
    if sheet.swarm is not None:
        size = msg("{members} members, base size {base}", members=sheet.swarm.members, base=sheet.swarm.base)
        yield Item(
            msg("Swarm"), size, msg("each step gives +1 AT and damage, and -1 to its own and its target's defence")
        )
    if sheet.regeneration is not None:
        yield Item(
            Label("Regeneration"),
            DiceText(str(sheet.regeneration)),
            msg("as each round ends, but not LP lost to its bane"),
        )
    if sheet.rage is not None and nature is not None and nature.rage is not None:
        when = msg("after losing {lp} LP", lp=sheet.rage.after_losing)
        yield Item(Label("Rage"), when, POWER_TEXT.what_it_does(nature.rage))
    if sheet.weight:
        yield Item(msg("Weight"), msg("{weight} stone", weight=sheet.weight))


def _kind_rules(kind: kinds.Kind) -> Iterator[str]:
    sources: dict[int, str] = {
        kinds.ORDINARY: msg("ordinary weapons"),
        kinds.MAGICAL: msg("magical weapons"),
        kinds.CONSECRATED: msg("consecrated weapons"),
        kinds.BANE: Label("its bane"),
        kinds.SPELL: msg("spells"),
    }
    for halves, factor in _FACTORS.items():
        if names := [name for source, name in sources.items() if kind.factor(source) == halves]:
            yield msg("damage × {factor} from {sources}", factor=factor, sources=and_list(names))
    if kind.wards_spells:
        yield msg("adds Spirit to PRO against spells")
    if not kind.can_be_poisoned:
        yield msg("immune to poison and disease")
    if kind.conditions:
        yield msg("no conditions but {conditions}", conditions=and_list(map(Label, kind.conditions)))
    elif kind.conditions is not None:
        yield msg("no conditions")
    if kind.schools:
        yield msg("immune to spells of {schools}", schools=and_list(map(Label, kind.schools)))


def weapon_details(weapon: Weapon) -> Iterator[str]:
    qualities = {msg("magical"): weapon.magical, msg("consecrated"): weapon.consecrated, Label("silver"): weapon.silver}
    yield from (text for text, holds in qualities.items() if holds)
    if weapon.bane:
        yield msg("bane: {kinds}", kinds=and_list(kinds.KINDS[kind].label for kind in weapon.bane))
    if weapon.per_turn:
        yield plural("at most {count} attack a turn", "at most {count} attacks a turn", weapon.per_turn)
    if weapon.disease is not None:
        disease = weapon.disease
        yield msg("carries {disease} (level {level})", disease=ThingName(disease.name), level=disease.level)


def creature_rules(ability: Ability, level: int) -> Iterator[str]:
    """The parts of an ability's line that only creatures' abilities have."""
    if n := ability.approach:
        yield msg("needs an approach of {yards} yards", yards=n)
    if n := ability.own_defence:
        yield msg("{n:+} to its own defence this round", n=n)
    if n := ability.target_at:
        yield msg("{n:+} to the target's AT against it this round", n=n)
    if n := ability.target_at_on_hit:
        yield msg("after a hit, {n:+} to the target's AT against it this round", n=n)
    if n := ability.opening_at:
        yield msg("that attack of opportunity is at another {n:+}", n=n)
    if ability.one_roll_for:
        yield msg(
            "one roll against up to {foes} foes, at {n:+} for each", foes=ability.one_roll_for, n=ability.at_per_foe
        )
    rules = {
        msg("only a dodge defends"): ability.only_dodge,
        msg("the target is Bound"): ability.hold == "bind",
        msg("the target is prone until it gets free"): ability.hold == "pin",
        msg("in each later round it hits without a roll"): ability.repeats_damage,
        msg("unless it dodges, a target up to medium size passes Feat of Strength or falls"): ability.knocks_down,
        msg("an attack that adds Pain starts Bloodlust"): ability.frenzy,
    }
    yield from (text for text, holds in rules.items() if holds)
    if n := ability.rising_damage:
        yield msg("{n:+} damage more each time", n=n)
    if n := ability.amount("darksight", level):
        yield msg("poor visibility counts {n} lower, unless it is 4", n=n)
    if n := ability.amount("fearsome", level):
        yield msg("each foe passes Willpower at {n:+} or has a level of Fear", n=-n)
    if n := ability.amount("poison_resistance", level):
        yield msg("{n:+} against poison", n=n)
    if n := ability.amount("disease_resistance", level):
        yield msg("{n:+} against disease", n=n)
    if n := ability.amount("regeneration", level):
        yield msg("{n:+} LP from a night's rest", n=n)


def states_of(fighter: DarkEyeFighter, exact: bool) -> Iterator[str]:
    for state in STATES:
        if fighter.has(state):
            yield _FIRES[min(fighter.level(state), len(_FIRES)) - 1] if state == BURNING else state
    if (grip := grip_on(fighter)) is not None and grip.hold == PINS:
        yield msg("pinned")
    if exact and swarms.is_swarm(fighter):
        yield msg("members {members}, steps {steps}", members=swarms.members(fighter), steps=swarms.steps(fighter))
