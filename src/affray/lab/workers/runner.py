"""Plays the numbered fights of a run, in this process or on an executor.

Fight number n depends only on the run's seed, and answers are merged in order. The figures therefore do not depend on
how the work is divided or where it runs, and each piece can be sized by time to keep a run responsive.
"""

import math
import pickle
import secrets
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, Self, TypedDict, TypeVar

from affray.errors import AffrayError, InputError
from affray.i18n import msg, translate
from affray.lab.kernel import player
from affray.lab.workers.pool import Pool, can_fork, cores

Answer = TypeVar("Answer")

COMPILED = not player.__file__.endswith(".py")
MOST_FIGHTS = 10**10
MOST_JOBS = 1024
FIRST_LOOK = 400  # fights played before the error is first checked
PIECE_SECONDS = 0.1
POOL_PAYS_FROM = 1.2  # seconds of work
FORKED_POOL_PAYS_FROM = 0.25
RETRIES = 2


class RunOptions(TypedDict, total=False):
    """The keyword arguments that every long-running function of the lab takes."""

    jobs: int | None  # processes; left out, every core once the run is long enough to gain by it
    executor: Executor | None  # does all the work, and is left running
    progress: Callable[[int, int], None] | None  # gets the fights played, and those planned so far
    cancel: threading.Event | None  # once set, the function returns what it has, marked `stopped`


class StoppedError(AffrayError):
    def __init__(self) -> None:
        super().__init__(msg("Stopped before any fight was played."))


class Job(Generic[Answer]):
    """A run of fights that can be played in pieces.

    `recipe` can be pickled, and makes a function that plays `count` seeds from number `first` on. `here` makes the same
    function for this process, where it can watch for a cancellation and raise `StoppedError`.
    """

    def __init__(
        self,
        recipe: Callable[[], Callable[[int, int], Answer]],
        fights_a_seed: int = 1,
        here: Callable[[], Callable[[int, int], Answer]] | None = None,
    ) -> None:
        self.recipe = recipe
        self.here = here or recipe
        self.fights_a_seed = fights_a_seed
        self.played = 0
        self.pace = math.inf  # seconds a seed

    @cached_property
    def play(self) -> Callable[[int, int], Answer]:
        return self.here()

    @cached_property
    def packed(self) -> bytes:
        return pickle.dumps(self.recipe)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes, thread: int) -> Callable[[int, int], Any]:
    """Build a job's fights once for each worker thread, as threads must not share them."""
    play: Callable[[int, int], Any] = pickle.loads(packed)()
    return play


def _timed(play: Callable[[int, int], Answer], first: int, count: int) -> tuple[Answer, float]:
    started = time.perf_counter()
    return play(first, count), (time.perf_counter() - started) / count


def _work(packed: bytes, first: int, count: int) -> tuple[Any, float]:
    return _timed(_unpacked(packed, threading.get_ident()), first, count)


@cache
def warn_if_uncompiled() -> None:
    """Say so once. A server calls this at its start, so that its terminal is not told in a request's language."""
    if not COMPILED:
        warning = msg("affray is not compiled here, so it simulates more slowly. The figures are the same.")
        print(translate(warning), file=sys.stderr)


class Runner:
    """Plays the jobs of one call to the lab. If it starts a pool, it shuts the pool down on exit."""

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[int, int], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise InputError(msg("The number of jobs is from 1 to {most}, not {jobs}.", most=MOST_JOBS, jobs=jobs))
        self.jobs, self.executor, self.progress, self.cancel = jobs, executor, progress, cancel
        self.deadline = math.inf
        self.stopped = False  # the run ended before all its fights were played
        self._pool: Pool | None = None
        self._fights = 0
        self._started = time.perf_counter()

    def __enter__(self) -> Self:
        warn_if_uncompiled()
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=self.stopped)

    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def play(self, job: Job[Answer], until: int) -> Iterator[Answer]:
        """Play up to seed number `until`, and yield the answers in order. Even a cancelled job yields one."""
        planned = self._fights + (until - job.played) * job.fights_a_seed
        for answer, count in self._pieces(job, until):
            job.played += count
            self._fights += count * job.fights_a_seed
            yield answer
            if self.progress is not None:
                self.progress(self._fights, planned)
            if job.played < until and self.must_stop():
                return

    def play_until_known(
        self, job: Job[Answer], fights: int | None, precision: float, error: Callable[[], float]
    ) -> Iterator[Answer]:
        """Play `fights` fights or, if that is None, until `error()` is within `precision`.

        `error` is called only after fixed numbers of fights, so the result does not depend on timing.
        """
        check_size(fights, precision)
        yield from self.play(job, fights or FIRST_LOOK)
        while fights is None and (ratio := error() / precision) > 1 and not self.must_stop():
            # The error of a rare event falls faster than this estimate, so each step is limited to 30-fold.
            wanted = min(job.played * ratio * ratio, job.played * 30)
            yield from self.play(job, math.ceil(wanted / 100) * 100)

    def must_stop(self) -> bool:
        if (self.cancel is not None and self.cancel.is_set()) or self.seconds() > self.deadline:
            self.stopped = True
        return self.stopped

    def _size(self, job: Job[Any], left: int) -> int:
        seconds = min(PIECE_SECONDS, self.deadline / 40)
        return max(1, min(left, int(seconds / max(job.pace, 1e-7))))

    def _pieces(self, job: Job[Answer], until: int) -> Iterator[tuple[Answer, int]]:
        while job.played < until and self.executor is None:
            if self._needs_pool(job, until):
                self.executor = self._pool = Pool(self.jobs, used_at_once=True)
                break
            # A few fights give a poor estimate of the pace, so the pieces grow gradually.
            count = self._size(job, min(until - job.played, 1 + 8 * job.played))
            try:
                answer, job.pace = _timed(job.play, job.played, count)
            except StoppedError:
                self.stopped = True
                if job.played:
                    return
                raise
            yield answer, count
        if self.executor is not None:
            yield from self._sent_pieces(job, until, self.executor)

    def _needs_pool(self, job: Job[Any], until: int) -> bool:
        spent, left = self.seconds(), job.pace * (until - job.played)
        if self.jobs == 1 or job.pace == math.inf or spent < PIECE_SECONDS / 2:
            return False
        if can_fork():
            worth_it = left > FORKED_POOL_PAYS_FROM
        else:
            worth_it = spent + left > POOL_PAYS_FROM and left > POOL_PAYS_FROM / 4
        return worth_it and (self.jobs or cores()) > 1

    def _sent_pieces(self, job: Job[Answer], until: int, executor: Executor) -> Iterator[tuple[Answer, int]]:
        workers = self.jobs or getattr(executor, "_max_workers", None) or cores()
        sent: deque[tuple[Future[tuple[Answer, float]], int]] = deque()
        unsent, failures = job.played, 0
        try:
            while job.played < until:
                try:
                    while unsent < until and len(sent) < 2 * workers:
                        # The last pieces get smaller, so that no worker is left to finish alone.
                        share = max(math.ceil((until - unsent) / workers), self._size(job, until) // 10)
                        count = self._size(job, min(until - unsent, share, 1 + 8 * job.played))
                        sent.append((executor.submit(_work, job.packed, unsent, count), count))
                        unsent += count
                    if not self._wait_for(sent[0][0], job):
                        return
                    answer, job.pace = sent[0][0].result()
                except (BrokenExecutor, CancelledError):
                    failures += 1
                    if failures > RETRIES:
                        raise AffrayError(_WORKERS_LOST) from None
                    sent.clear()
                    unsent = job.played
                else:
                    yield answer, sent.popleft()[1]
        finally:
            for future, _ in sent:
                future.cancel()

    def _wait_for(self, future: Future[Any], job: Job[Any]) -> bool:
        """Wait for a piece of work. Return False if the run was stopped first."""
        while not future.done():
            if job.played and self.must_stop():
                return False
            if self.cancel is not None and self.cancel.is_set() and not wait([future], 20 * PIECE_SECONDS).done:
                raise StoppedError
            wait([future], PIECE_SECONDS / 5)
        return True


_WORKERS_LOST = msg(
    "The workers died or went away, perhaps for lack of memory. Try again with fewer jobs, or --jobs 1."
)


def check_size(fights: int | None, precision: float) -> None:
    if fights is not None and not (isinstance(fights, int) and 1 <= fights <= MOST_FIGHTS):
        raise InputError(
            msg(
                "The number of fights is a whole number from 1 to {most:,}, not {fights}.",
                most=MOST_FIGHTS,
                fights=fights,
            )
        )
    if not 0.00001 <= precision < 0.5:
        raise InputError(msg("The precision is from 0.001% to under 50%, not {percent:g}%.", percent=precision * 100))


def chosen_seed(seed: int | None) -> int:
    """The given seed, or a random one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else seed
