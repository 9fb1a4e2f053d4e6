"""Moves that a tactic keeps and makes again. A move never changes, and building one costs as much as choosing it."""

from typing import Final, Generic, TypeVar, final

from affray.engine.fighters import Fighter

MoveT = TypeVar("MoveT")  # compiled code would check a bound at each use


@final
class KeptMoves(Generic[MoveT]):
    """One fighter's latest move of one kind for each target."""

    def __init__(self) -> None:
        self._moves: Final[list[MoveT | None]] = []  # by the target's number

    def get(self, target: Fighter) -> MoveT | None:
        if target.number < len(self._moves):
            return self._moves[target.number]
        return None

    def keep(self, target: Fighter, move: MoveT) -> MoveT:
        while len(self._moves) <= target.number:
            self._moves.append(None)
        self._moves[target.number] = move
        return move
