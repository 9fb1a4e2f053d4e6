"""Exact odds of dice, checks, attacks and duels, worked out by running the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from threading import Event

from affray.encounters import vary
from affray.encounters.change_text import read_value
from affray.encounters.overrides import several
from affray.engine.dice import Roll
from affray.engine.fight import AnyFight, AnyMove, everyone
from affray.engine.fighters import STANDING, WAITING, Fighter, is_down
from affray.engine.memory import Memory, Packer, Unpacker
from affray.engine.powers import FIGHT_STARTS, HITS, IS_HIT, ROUND_STARTS, SELF, TURN_STARTS, Power
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.formats.dice import read_dice
from affray.formats.places import Place, Report, placed
from affray.formats.validation import checked
from affray.formats.words import hint, quoted
from affray.game_api.protocol import AnyGame, Check, Encounter, find_game
from affray.game_api.sheets import Switches
from affray.game_api.syntax.format import quote, write_move
from affray.game_api.syntax.parser import read_move
from affray.game_api.syntax.spellings import move_word, word_meant
from affray.i18n import Deferred, Joined, Label, msg, plain, translate
from affray.lab.duels import DuelOdds, TooManyError, duel_odds, only_these_two
from affray.lab.kernel.branches import Branches, TooManyBranches, exact_chances, with_die
from affray.lab.results import Cells, Findings, Result, few, fraction_text, percent
from affray.lab.setups import fight_from, fighter_called

MOST_BRANCHES = 400_000
MOST_BRANCHES_AT_ONCE = 3000
FINEST_BRANCH_AT_ONCE = 0.0001


@dataclass(frozen=True)
class DiceOdds(Findings):
    dice: str
    mean: float
    totals: dict[int, Fraction]

    def _cells(self) -> Iterator[Cells]:
        return _distribution("total", self.totals)

    def _brief(self) -> str:
        return f"of {self.dice}: {min(self.totals)} to {max(self.totals)}, mean {self.mean:g}"


@dataclass(frozen=True)
class CheckOdds(Findings):
    game: str
    check: str
    numbers: dict[str, int]
    outcomes: dict[str, Fraction]  # they may overlap, as a success and its quality do
    _captions: list[str]  # the names of the outcomes as messages, for pages

    def _cells(self) -> Iterator[Cells]:
        for name, chance in self.outcomes.items():
            yield [("outcome", name), ("p", float(chance)), ("fraction", fraction_text(chance))]

    def _brief(self) -> str:
        chances = few([f"{name} {percent(chance)}" for name, chance in self.outcomes.items()])
        return f"of {' '.join([self.check, *map(str, self.numbers.values())])}: {chances}"


@dataclass(frozen=True)
class MoveOdds(Result):
    damage: dict[int, Fraction]
    any_damage: Fraction
    mean: float
    target_down: Fraction | None  # None if the move has no single target
    actor_down: Fraction  # as by the spines or the death burst of its target


@dataclass(frozen=True)
class AttackOdds(MoveOdds, Findings):
    game: str
    move: str
    refusal: str  # why the rules would not allow it as things stand, if they would not
    left_out: dict[str, list[str]]  # by fighter, the powers that act before the attack or in later rounds
    _move: str  # these two are the same as messages, for pages
    _refusal: str

    def _sentences(self) -> dict[str, str]:
        return {"refusal": self._refusal}

    def _cells(self) -> Iterator[Cells]:
        return _distribution("damage", self.damage)

    def _brief(self) -> str:
        return f"of {self.move!r}: damage {percent(self.any_damage)} of the time, mean {self.mean:.2f}"


def _distribution(column: str, chances: dict[int, Fraction]) -> Iterator[Cells]:
    at_least = Fraction(1)
    for value, chance in chances.items():
        yield [
            (column, value),
            ("p", float(chance)),
            ("fraction", fraction_text(chance)),
            ("at_least", float(at_least)),
        ]
        at_least -= chance


Odds = DiceOdds | CheckOdds | AttackOdds | DuelOdds


def odds(
    subject: str | Encounter,
    *words: str | int,
    duel: bool = False,
    fractions: bool = False,
    rules: Iterable[str] = (),
    state: State | None = None,
    cancel: Event | None = None,
) -> Odds:
    """Of dice, `odds("2d6+1")`; of a game's check, `odds(game, word, *numbers)`; of an attack,
    `odds(encounter, attacker, target)`; or of a fight of one against one to its end, `odds(encounter)`.
    """
    typed = list(map(str, words))
    if isinstance(subject, str):
        if not typed:
            return dice_odds(read_dice(subject))
        return check_odds(find_game(subject), typed[0], typed[1:], rules)
    encounter = vary(subject, rules=rules)
    if not typed:
        return duel_odds(encounter, fractions=fractions, state=state, cancel=cancel)
    if len(typed) < 2 or (duel and len(typed) > 2):
        raise InputError(msg("Name two fighters: who attacks, and whom. Put a name of several words in quotes."))
    if not duel:
        return attack_odds(fight_from(encounter, state), encounter.game, *typed)
    if state is not None:
        raise InputError(msg("A duel between two of the fighters starts afresh, and not from a saved fight."))
    return duel_odds(only_these_two(encounter, *typed), fractions=fractions, cancel=cancel)


def dice_odds(roll: Roll) -> DiceOdds:
    ways, least = [1], int(roll.bonus)
    for count, sides in roll.groups:
        least += count if count > 0 else count * sides
        for _ in range(abs(count)):
            ways = with_die(ways, sides)
    all_ways = sum(ways)
    return DiceOdds(
        plain(str(roll)), roll.mean, {total: Fraction(some, all_ways) for total, some in enumerate(ways, least)}
    )


def check_odds(game: AnyGame, word: str, typed: Sequence[str], rules: Iterable[str] = ()) -> CheckOdds:
    checks = {check.word: check for check in game.checks}
    if (meant := word_meant(word, checks)) is None:
        raise InputError(
            Joined(
                [
                    msg("{game} has no check {name}.", game=Label(game.title), name=quoted(word)),
                    hint(word, map(move_word, checks)),
                ]
            )
        )
    check = checks[meant]
    numbers, ways, all_ways = _numbers(check, typed), Counter[str](), 0
    for outcomes, some in check.throws(_switches(game, rules), **numbers):
        all_ways += some
        for outcome, holds in outcomes.items():
            ways[outcome] += some * holds
    return CheckOdds(
        game.name,
        check.word,
        numbers,
        {plain(name): Fraction(some, all_ways) for name, some in ways.items()},
        list(ways),
    )


def _switches(game: AnyGame, rules: Iterable[str]) -> Switches:
    parts = (rule.partition("=") for rule in several(rules))
    stated = {name.strip(): read_value(value.strip()) for name, _, value in parts}
    report, place = Report(), Place("--rule")
    switches = checked(game.switches, placed(stated, place, report), place, "", report)
    report.raise_any()
    assert switches is not None
    return switches


def usage(check: Check) -> str:
    names = [(_placeholder(number.caption), number.optional) for number in check.numbers]
    words = (Joined(["[", name, "]"], "") if optional else name for name, optional in names)
    return Joined([move_word(check.word), *words])


def _placeholder(caption: str) -> str:
    return Deferred(_in_capitals, caption)


def _in_capitals(caption: str, language: str) -> str:
    return translate(caption, language).upper().replace(" ", "_")


def _numbers(check: Check, typed: Sequence[str]) -> dict[str, int]:
    """Read a check's numbers, separated by spaces or by slashes (as a sheet prints attributes)."""
    texts = re.findall(r"[^\s/]+", " ".join(typed).replace("−", "-"))
    if not sum(number.required for number in check.numbers) <= len(texts) <= len(check.numbers):
        raise InputError(msg("Write it as: {usage}", usage=usage(check)))
    for number, text in zip(check.numbers, texts, strict=False):
        if not re.fullmatch(r"[-+]?\d{1,7}", text) or not number.least <= int(text) <= number.most:
            raise InputError(
                msg(
                    "{name} is a number from {least} to {most}, not {text}.",
                    name=_placeholder(number.caption),
                    least=number.least,
                    most=number.most,
                    text=quoted(text),
                )
            )
    return {number.name: int(text) for number, text in zip(check.numbers, texts, strict=False)}


def attack_odds(fight: AnyFight, game: AnyGame, attacker: str, target: str, *rest: str) -> AttackOdds:
    """The odds of an attack, as if it were the attacker's turn. `rest` ends the move, such as "with axe"."""
    actor, victim = fighter_called(attacker, fight), fighter_called(target, fight)
    for fighter in (actor, victim):
        if fighter.status == WAITING:
            fighter.status = STANDING
            if fight.map is not None:
                fight.map.make_room(fighter)
    fight.muster()
    if fight.map is not None:
        fight.map.everyone_looks()
    if fight.to_act is not actor:
        fight.round, actor.actions = max(fight.round, 1), 1
        fight.turn_opens(actor)
    _, move = read_move(
        " ".join(["attack", quote(victim.name) + ",", *rest]), game.own_verbs_in(fight), fight, actor=actor
    )
    line = write_move(move, game.own_verbs_in(fight), fight, named=True)
    found, refusal = move_odds(fight, move), move.refusal(fight)
    return AttackOdds(
        **vars(found),
        game=game.name,
        move=plain(line),
        refusal=plain(refusal),
        left_out=_left_out(fight, actor, victim),
        _move=line,
        _refusal=refusal,
    )


def _left_out(fight: AnyFight, actor: Fighter, victim: Fighter) -> dict[str, list[str]]:
    def is_left_out(owner: Fighter, power: Power) -> bool:
        if power.when & (FIGHT_STARTS | ROUND_STARTS | TURN_STARTS):
            return not fight.order and (owner in (actor, victim) or power.targets != SELF)
        on_this_hit = (owner is actor and power.when == HITS) or (owner is victim and power.when == IS_HIT)
        return on_this_hit and any(op.repeats() for op in power.ops)

    present = [fighter for fighter in everyone(fight) if fighter.status == STANDING]
    found = {one.name: [power.name for power in one.powers.triggered if is_left_out(one, power)] for one in present}
    return {name: powers for name, powers in found.items() if powers}


def quick_odds(fight: AnyFight, move: AnyMove) -> MoveOdds:
    """Odds that a live table need not wait for. They are exact, unless the move has very many results."""
    try:
        return move_odds(fight, move, MOST_BRANCHES_AT_ONCE)
    except TooManyError:
        return move_odds(fight, move, finest=FINEST_BRANCH_AT_ONCE)


def move_odds(fight: AnyFight, move: AnyMove, limit: int = MOST_BRANCHES, finest: float = 0.0) -> MoveOdds:
    """What a move would deal, with every choice in it left to the tactics. The fight is left as it was."""
    actor, target = move.actor, getattr(move, "target", None)
    aimed_at = target if isinstance(target, Fighter) else None

    def make() -> tuple[int, bool, bool]:
        actor.dealt = 0
        move.make(fight)
        fight.powers.settle()
        return actor.dealt, aimed_at is not None and is_down(aimed_at), is_down(actor)

    with _branching_dice(fight, finest) as branches:
        try:
            chances = exact_chances(branches.explore(fight, make, limit))
        except TooManyBranches:
            raise TooManyError(msg("This move has too many possible results for exact odds.")) from None
    damage: dict[int, Fraction] = {}
    for (dealt, _, _), chance in sorted(chances.items()):
        damage[dealt] = damage.get(dealt, 0) + chance
    down = sum((chance for (_, felled, _), chance in chances.items() if felled), Fraction(0))
    falls = sum((chance for (_, _, fallen), chance in chances.items() if fallen), Fraction(0))
    mean = float(sum(dealt * chance for dealt, chance in damage.items()))
    return MoveOdds(damage, 1 - damage.get(0, Fraction(0)), mean, None if aimed_at is None else down, falls)


@contextmanager
def _branching_dice(fight: AnyFight, finest: float) -> Iterator[Branches]:
    """Give the fight `Branches` as its dice, with logging and questions off. Restore the fight afterwards."""
    origin, source, logged, branches = fight.snapshot(), fight.dice.source, fight.log.on, Branches(finest)
    asked, tallies = [fighter for fighter in everyone(fight) if fighter.asked], Packer()
    _keep_tallies(fight, tallies)
    fight.dice.source, fight.log.on = branches, False
    for fighter in asked:
        fighter.asked = False
    try:
        yield branches
    finally:
        fight.restore(origin)
        _keep_tallies(fight, Unpacker(tallies.snapshot()))
        fight.dice.source, fight.log.on = source, logged
        for fighter in asked:
            fighter.asked = True


def _keep_tallies(fight: AnyFight, memory: Memory) -> None:
    fight.keep_tallies(memory)
    for fighter in everyone(fight):
        fighter.keep_tallies(memory)
