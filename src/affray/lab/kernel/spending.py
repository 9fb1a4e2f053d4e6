"""What the fighters use up in a fight, read from their pools."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import Fighter, all_pools

Account = tuple[str, str]  # owner, pool
PARTY: Final = ""


@final
class _Supply:
    """One fighter's pool, with what it holds at the start and its place in what `_list_left` gives."""

    def __init__(self, accounts: list[Account], place: i64, start: i64) -> None:
        self.accounts: Final = accounts
        self.place: Final = place
        self.start: Final = start


def _list_left(fighter: Fighter, left: list[int]) -> None:
    """Append the value of each of `all_pools` after the first."""
    fighter.list_supplies(left)
    for power in fighter.powers.limited:
        left.append(fighter.powers.uses_left[power.place])


@final
class Supplies:
    """The pools that fighters can spend, with what each holds at the start.

    An account is one fighter's pool or, with the owner PARTY, all of the party's pools of one name.
    """

    def __init__(self, fighters: list[Fighter], party: list[Fighter], health_pools: list[str]) -> None:
        self.owners: Final[list[Fighter]] = []
        self.listed: Final[list[_Supply]] = []
        self.start: Final[dict[Account, int]] = {}
        first = 0
        for fighter in fighters:
            pools = all_pools(fighter)[1:]
            if all(pool.name in health_pools for pool in pools):
                continue
            self.owners.append(fighter)
            names = [fighter.name, PARTY] if fighter in party else [fighter.name]
            for place, pool in enumerate(pools):
                if pool.name not in health_pools:
                    self._add([(name, pool.name) for name in names], first + place, pool.value)
            first += len(pools)

    def _add(self, accounts: list[Account], place: int, start: int) -> None:
        self.listed.append(_Supply(accounts, place, start))
        for account in accounts:
            self.start[account] = self.start.get(account, 0) + start

    def spent(self) -> dict[Account, int]:
        """How far each account is below its start, leaving out those that are not."""
        left: list[int] = []
        for fighter in self.owners:
            _list_left(fighter, left)
        spent: dict[Account, int] = {}
        for supply in self.listed:
            used = supply.start - i64(left[supply.place])
            if used > 0:
                for account in supply.accounts:
                    spent[account] = spent.get(account, 0) + int(used)
        return spent
