"""Turns the arguments of a lab command into encounters, ranges and variants."""

import re
from collections import defaultdict
from contextlib import nullcontext
from itertools import filterfalse, product
from pathlib import Path

from affray.cli.options import Data, Rules, Sets, Tactics, encounter_or_adventure, open_store, saved_fight
from affray.encounters import vary_any
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.formats.words import DASHES, key
from affray.game_api.protocol import AnyGame, find_game
from affray.i18n import Joined, msg
from affray.lab.adventure_setups import Carried, Start, Subject
from affray.lab.changes import changed, is_range
from affray.lab.comparison import AS_IT_STANDS, errors_about

MOST_VARIANTS = 100


def is_dice(text: str) -> bool:
    looks_so = re.fullmatch(rf"[-+{DASHES}\d\sdw%]+", text, re.IGNORECASE) is not None
    return looks_so and (len(text) > 200 or not Path(text).is_file())


def game_called(name: str) -> AnyGame | None:
    try:
        return find_game(name)
    except InputError:
        return None


def saved_start(
    number: int, data: Data, tactics: Tactics, rules: Rules, sets: Sets
) -> tuple[Subject, State | None, Start | None]:
    """A saved fight as it stands or, between the fights of an adventure, what is left of that."""
    from affray.table.adventures import open_present

    table = open_present(open_store(data), number)
    playthrough = table.runner.playthrough
    if playthrough is None or not table.fight.over:
        return *saved_fight(table.header.id, data, tactics, rules, sets), None
    before = playthrough.adventure()
    adventure = vary_any(before, tactic=tactics, rules=rules or (), sets=sets or ())
    place = playthrough.progress.course
    if [one.kind for one in adventure.stages[: place["stage"] + 1]] != [
        one.kind for one in before.stages[: place["stage"] + 1]
    ]:
        raise InputError(msg("A rest cannot be added before a stage that the party has reached."))
    return adventure, None, Start(place=place, encounter=table.encounter, state=table.head.state)


def carried_from(number: int | None, data: Data) -> Carried | None:
    if number is None:
        return None
    from affray.table.adventures import wounds_of

    return wounds_of(open_store(data), number)


def fixed_changes(tactics: Tactics, rules: Rules, sets: Sets, carry: int | None = None) -> list[str]:
    """What the flags change for every figure of a result, which is all but the ranges."""
    changes = [
        *(f"tactic={tactic}" for tactic in tactics or ()),
        *filterfalse(is_range, [*(rules or ()), *(sets or ())]),
    ]
    return changes if carry is None else [*changes, msg("the wounds of fight {number}", number=carry)]


def encounter_and_ranges(
    file: str, ranges: list[str] | None, tactics: Tactics, rules: Rules, sets: Sets
) -> tuple[Subject, list[str]]:
    """Load the encounter, and collect the ranges to sweep, including any given with --set or --rule."""
    fixed_rules, fixed_sets = ([text for text in texts or [] if not is_range(text)] for texts in (rules, sets))
    swept = [*(ranges or []), *filter(is_range, [*(rules or []), *(sets or [])])]
    return encounter_or_adventure(file, tactics, fixed_rules, fixed_sets), swept


def variants_across(
    files: list[str], versus: list[str], tactics: list[str], rules: list[str], sets: list[str]
) -> dict[str, dict[str, Subject]]:
    """For each file, the variants that it would have if it were the only one."""
    if not (versus or tactics or rules or sets):
        raise InputError(msg("--across needs a change to try in each file: --rule, --set, --tactic or --vs."))
    return {file: variants_from([file], versus, tactics, rules, sets, one_of_several=True) for file in files}


def variants_from(
    files: list[str],
    versus: list[str],
    tactics: list[str],
    rules: list[str],
    sets: list[str],
    one_of_several: bool = False,
) -> dict[str, Subject]:
    shared, rivals, own = _sorted_changes(files, versus, tactics, rules, sets)
    variants: dict[str, Subject] = {}
    for place, file in enumerate(files):
        encounter = encounter_or_adventure(file, None, None, None)
        for more, picked in product([[], *own] if place == 0 else [[]], product(*rivals)):
            name = "; ".join([*([file] if len(files) > 1 else []), *picked, *more]) or AS_IT_STANDS
            if name in variants:
                name = Joined([name, f"({len(variants) + 1})"])
            with errors_about(file) if one_of_several or len(files) > 1 else nullcontext():
                variants[name] = changed(encounter, [*shared, *picked, *more])
            if len(variants) > MOST_VARIANTS:
                raise InputError(msg("That is over {most} variants. Try `affray sweep`.", most=MOST_VARIANTS))
    return variants


def shared_changes(
    files: list[str], versus: list[str], tactics: list[str], rules: list[str], sets: list[str]
) -> list[str]:
    """The changes that all variants of a comparison have, and that their names therefore leave out."""
    return _sorted_changes(files, versus, tactics, rules, sets)[0]


def _sorted_changes(
    files: list[str], versus: list[str], tactics: list[str], rules: list[str], sets: list[str]
) -> tuple[list[str], list[list[str]], list[list[str]]]:
    """The changes for every variant, the groups of which each variant has one, and those that make up a variant."""
    by_target: dict[str, list[str]] = defaultdict(list)
    for tactic in tactics:
        by_target[f"tactic {key(tactic.rpartition('=')[0])}"].append(f"tactic={tactic}")
    for change in (*rules, *sets):
        by_target[key(change.partition("=")[0].rstrip("+-"))].append(change)
    shared = [changes[0] for changes in by_target.values() if len(changes) == 1]
    rivals = [changes for changes in by_target.values() if len(changes) > 1]
    own = [[part.strip() for part in text.split(";") if part.strip()] for text in versus]
    if len(files) == 1 and not rivals and not own:
        if not shared:
            raise InputError(msg("Give something to compare it with: another file, --vs, --set, --rule or --tactic."))
        # If there are other changes, the tactics apply to both variants.
        split = len(tactics) if rules or sets else 0
        shared, own = shared[:split], [shared[split:]]
    return shared, rivals, own
