"""The state of a fight, limited to what one seat may see."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from affray.engine.field import GM, NO_TEAM
from affray.engine.fight import AnyFight, everyone
from affray.engine.fighters import REMOVED, STANDING, STATUS_WORDS, WAITING, Fighter, all_pools
from affray.engine.map.layout import OFF_MAP
from affray.game_api.map_view import MapView, Token, has_facing, token
from affray.game_api.seats import LEVELS, NUMBERS, WORDS, Eyes, Fact
from affray.i18n import DiceText, FighterName, Joined, Label, Message, ProperName, ThingName, and_list, msg, plural
from affray.table.live import Seat, Table
from affray.table.memo import Memo
from affray.table.questions import purpose_label
from affray.table.storage.rows import CHOICE
from affray.table.views.battle_map import cell_fact
from affray.table.views.fog import on_seats_map, seat_map
from affray.table.views.map_drawing import Drawing
from affray.table.views.powers import PowerState, each_round, in_brief, power_states
from affray.table.views.ways import halfway

_WOUNDED = 50
HEALTH_WORDS = (
    (100, Label("unhurt")),
    (75, Label("scratched")),
    (_WOUNDED, Label("wounded")),
    (25, Label("badly wounded")),
    (0, Label("barely standing")),
)


@dataclass(frozen=True)
class Detail:
    label: str
    text: str
    why: str


@dataclass(frozen=True)
class Gauge:
    name: str
    value: int
    most: int
    marks: list[int]


@dataclass(frozen=True)
class Handling:
    """How the GM runs a fighter."""

    shown: str
    alias: str
    auto: bool
    notes: list[str]


@dataclass(frozen=True)
class Card:
    name: str
    side: str  # for players "party" or "others", as a side's name can give a secret away
    team: int  # 0 for the first side and its allies
    pc: bool
    own: bool
    status: str
    acting: bool
    health: str  # in words; empty if the seat may not know
    pools: list[Gauge]
    effects: list[str]
    facts: list[Detail]
    real_dice: bool
    asked: bool
    gm: Handling | None
    powers: list[PowerState]  # only for the GM and the fighter's own player

    def lesser_pools(self) -> list[Gauge]:
        """The pools beside health, without the uses that `powers` gives."""
        uses = {f"{power.name} uses" for power in self.powers}
        return [pool for pool in self.pools[1:] if pool.name not in uses]

    def powers_in_brief(self, most: int = 4) -> str:
        return in_brief(self.powers, most)


@dataclass(frozen=True)
class Question:
    """What a half-made move waits for. Only a seat that may answer learns more than who."""

    who: str
    own: bool
    purpose: str
    dice: str  # such as "3d20"; empty for a choice
    summed: bool  # the total alone will do
    options: dict[str, str]  # what to send -> its label
    suggested: str
    target: int | None = None  # the number that the dice are rolled against
    detail: str = ""  # what else the roller needs to know, such as the attributes of a check


@dataclass(frozen=True)
class Board:
    id: int
    version: int
    game: str
    title: str
    round: int
    over: bool
    outcome: str
    banner: list[Detail]
    fighters: list[Card]  # in the order of play, then those who have no place in it
    to_act: str | None
    question: Question | None
    panel: dict[str, Any]
    can_undo: bool
    can_redo: bool
    map: MapView | None = None


def board(table: Table, seat: Seat = None, memo: Memo | None = None) -> Board:
    """With a `memo`, seats with the same `viewpoint` share all but their question and their own cards."""
    eyes = table.eyes(seat)
    shared = (memo or Memo()).present(("board", viewpoint(table, eyes)), partial(_SharedBoard, table, eyes))
    return shared.seen_by(table, eyes)


class _SharedBoard:
    """What is the same for all seats with one `viewpoint`."""

    def __init__(self, table: Table, eyes: Eyes) -> None:
        fight, game = table.fight, table.encounter.game
        self._shown = [one for one in dict.fromkeys([*fight.order, *everyone(fight)]) if _on_board(one, eyes)]
        # Players get the teams numbered without gaps, since a gap would give away a hidden side.
        self._teams = sorted({0, *(fighter.side.team for fighter in self._shown)})
        self._acting = acting = None if fight.over or game.awaits_gm(fight) else fight.to_act
        self._tokens = _tokens(table, eyes, self._teams)
        self._cards: dict[tuple[Fighter, bool], Card] = {}  # a fighter's own player gets another card
        self._board = Board(
            id=table.header.id,
            version=table.header.version,
            game=game.name,
            title=ProperName(table.header.title) if eyes.gm else Label(game.title),
            round=fight.round,
            over=fight.over,
            outcome=_outcome(table, eyes),
            banner=[_detail(fact) for fact in game.banner(fight, eyes)],
            fighters=[],
            to_act=eyes.name(acting) if acting is not None and eyes.sees(acting) else None,
            question=None,
            panel=game.panel(fight, eyes),
            can_undo=eyes.gm and table.can_undo(),
            can_redo=eyes.gm and bool(table.header.redo),
            map=seat_map(table, eyes, self._tokens.values()),
        )

    def seen_by(self, table: Table, eyes: Eyes) -> Board:
        keys = [(one, one.name in eyes.own) for one in self._shown]
        for one, own in keys:
            if (one, own) not in self._cards:
                self._cards[one, own] = _card(table, one, eyes, one is self._acting, self._teams, self._tokens.get(one))
        return replace(self._board, fighters=[self._cards[key] for key in keys], question=_question(table, eyes))


def viewpoint(table: Table, eyes: Eyes) -> Hashable:
    """Equal for seats that know the same of everyone, see with the same teams and have the same fighters listed."""
    own = [one for one in everyone(table.fight) if one.name in eyes.own]
    waiting = frozenset(one.name for one in own if one.status == WAITING)
    return eyes.knowledge(), bool(eyes.own), frozenset(one.side.team for one in own), waiting


def drawing_of(table: Table, shown: Board, plain: bool = False) -> Drawing | None:
    """The map of a board, ready to be drawn. With `plain` it needs only ASCII."""
    if table.fight.map is None or shown.map is None:
        return None
    names = [card.name for card in shown.fighters]
    drawing = Drawing(table.fight.map.grid, shown.map, names, shown.to_act or "", plain)
    drawing.has_facing = has_facing(table.encounter.game)
    return drawing


def health_in_words(fighter: Fighter) -> str:
    percent = 100 * fighter.health() // max(fighter.full_health(), 1)
    if fighter.is_injured():
        percent = min(percent, _WOUNDED)
    return next(words for least, words in HEALTH_WORDS if max(percent, 0) >= least)


def _on_board(fighter: Fighter, eyes: Eyes) -> bool:
    if fighter.status == WAITING:
        return fighter.arrives > 0 and (eyes.gm or fighter.name in eyes.own)
    return fighter.status != REMOVED and eyes.sees(fighter)


def _team(fighter: Fighter, eyes: Eyes, teams: list[int]) -> int:
    return fighter.side.team if eyes.gm else teams.index(fighter.side.team)


def _tokens(table: Table, eyes: Eyes, teams: list[int]) -> dict[Fighter, Token]:
    if table.fight.map is None:
        return {}
    grid = table.fight.map.grid
    cells = {one: one.cell for one in on_seats_map(table, eyes)}
    cells |= {one: grid.layout.named(cell) for one, cell in halfway(table, eyes).items()}
    return {
        one: token(grid, one, eyes.name(one), _team(one, eyes, teams), cell)
        for one, cell in cells.items()
        if cell != OFF_MAP
    }


def _card(table: Table, fighter: Fighter, eyes: Eyes, acting: bool, teams: list[int], place: Token | None) -> Card:
    runner, settings, level = table.runner, table.header.settings, eyes.level(fighter)
    fight, game = runner.fight, runner.encounter.game
    friendly, own = fighter.side.team == fight.sides[0].team, fighter.name in eyes.own
    facts = [cell_fact(place, game)] if place else []
    told = game.facts(fight, fighter, eyes if place or fight.map is None else eyes.without_cell())
    facts += [fact for fact in told if level >= fact.needs]
    if fighter.status == WAITING:
        facts.append(Fact(Label("Arrives"), msg("round {number}", number=fighter.arrives)))
    # A pool of uses would name a power that the players have not seen.
    pools = all_pools(fighter) if eyes.gm or own or (friendly and fighter.pc) else fighter.pools()
    return Card(
        name=eyes.name(fighter),
        side=ProperName(fighter.side.name if eyes.gm else "party" if friendly else "others"),
        team=_team(fighter, eyes, teams),
        pc=fighter.pc,
        own=own,
        status=Label(STATUS_WORDS[fighter.status]),
        acting=acting,
        health=health_in_words(fighter) if level >= WORDS and fighter.status == STANDING else "",
        pools=[Gauge(Label(pool.name), pool.value, pool.most, list(pool.marks)) for pool in pools if level >= NUMBERS],
        effects=_effects(fight, fighter, level, eyes) if level >= WORDS else [],
        facts=[_detail(fact) for fact in facts],
        real_dice=(eyes.gm or own) and fighter.name in settings.real,
        asked=(eyes.gm or own) and fighter.name in settings.asked,
        gm=_handling(table, fighter.name) if eyes.gm else None,
        powers=power_states(fight, fighter, eyes),
    )


def _handling(table: Table, name: str) -> Handling:
    mask, notes = table.runner.masks[name], table.runner.sheets[name].notes
    is_auto = name in table.header.settings.auto
    return Handling(Label(LEVELS[mask.level]), FighterName(mask.alias), is_auto, [*map(ThingName, notes)])


def _detail(fact: Fact) -> Detail:
    return Detail(Label(fact.label), fact.text, fact.why)


def _effects(fight: AnyFight, fighter: Fighter, level: int, eyes: Eyes) -> list[str]:
    """One text for each name, such as "Hex (-1 attack, -1 defence, 2 rounds; -2 damage, once)"."""
    found: dict[str, dict[tuple[bool, int], list[str]]] = {}
    for effect in fighter.effects:
        changes = found.setdefault(eyes.effect_name(effect.name), {}).setdefault((effect.once, effect.rounds), [])
        changes.append(each_round(fight, effect, eyes))
        if effect.on:
            on = "" if effect.on.casefold() == effect.name.casefold() else Label(effect.on)
            changes.append(Joined([f"{effect.amount:+}", on]))
    texts: list[str] = []
    for name, by_duration in found.items():
        details = Joined([Joined([*changes, *_duration(*key)], ", ") for key, changes in by_duration.items()], "; ")
        told = details and level >= NUMBERS
        texts.append(msg("{name} ({details})", name=Label(name), details=details) if told else Label(name))
    return texts


def _duration(once: bool, rounds: int) -> list[str]:
    return [msg("once") if once else "", plural("{count} round", "{count} rounds", rounds) if rounds else ""]


def _question(table: Table, eyes: Eyes) -> Question | None:
    asked = table.head.question
    if asked is None:
        return None
    if not eyes.gm and asked.who not in eyes.own:
        pc = any(fighter.pc and fighter.name == asked.who and eyes.sees(fighter) for fighter in everyone(table.fight))
        return Question(eyes.name(asked.who) if pc else Label(GM), False, "", "", False, {}, "")
    who, purpose = FighterName(asked.who), purpose_label(asked.purpose)
    if asked.die == CHOICE:
        options = {word: text if isinstance(text, Message) else Label(text) for word, text in asked.options.items()}
        return Question(who, True, purpose, "", False, dict(options), str(asked.value))
    return Question(who, True, purpose, DiceText(asked.die), asked.summed, {}, "", asked.target, asked.detail)


def _outcome(table: Table, eyes: Eyes) -> str:
    fight = table.fight
    if not fight.over:
        return ""
    if table.runner.party_alone:
        return msg("The party sets out.")
    if fight.winner == NO_TEAM:
        return msg("Nobody has won.")
    if not eyes.gm:
        return msg("The party has won." if fight.winner == fight.sides[0].team else "The party has lost.")
    return msg(
        "Victory for {sides}.",
        sides=and_list(ProperName(side.name) for side in fight.sides if side.team == fight.winner),
    )
