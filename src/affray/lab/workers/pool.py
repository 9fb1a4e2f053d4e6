"""Worker processes on this machine, or a Dask cluster's."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from importlib import import_module
from multiprocessing import get_context, parent_process, resource_tracker
from pathlib import Path
from typing import Any, TypeVar, cast

from affray.errors import AffrayError, InputError
from affray.formats.words import quoted
from affray.i18n import msg

Answer = TypeVar("Answer")
CONNECT_SECONDS = 5
SENDER_SECONDS = 5


def cores() -> int:
    """The number of cores that this process may use. In a container it can be far fewer than the machine has."""
    from loky import cpu_count

    return int(cpu_count())


def can_fork() -> bool:
    """Whether a copy of this process would be safe: only on Linux, and if no other thread could be holding a lock."""
    # The system's list also has the threads that libraries such as NumPy start outside Python.
    return sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1


class Pool(Executor):
    """A process pool that threads can share. It starts new workers when one dies.

    Loky's workers never import the main script, so a script or a notebook needs no guard. With `used_at_once`, which
    promises that no thread starts before the first `submit`, they are forked if that is safe, and need no imports.
    """

    def __init__(self, jobs: int | None = None, *, low_priority: bool = False, used_at_once: bool = False) -> None:
        self._low_priority = low_priority
        self._max_workers = jobs or cores()  # the name under which the standard executors keep it
        self._lock = threading.Lock()
        self._workers = self._start_workers(forked=used_at_once and can_fork())

    def submit(self, fn: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        with self._lock, _interrupts_blocked():
            try:
                future = self._workers.submit(fn, *args, **kwargs)
            except BrokenExecutor:
                self._workers = self._start_workers()
                future = self._workers.submit(fn, *args, **kwargs)
        future.add_done_callback(_ignore_errors_once_cancelled)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, work that is under way is ended too."""
        workers = cast(Any, self._workers)
        calls = workers._call_queue
        workers.shutdown(wait, kill_workers=cancel_futures)
        if wait and calls is not None:
            _join_sender(calls)

    def _start_workers(self, forked: bool = False) -> Executor:
        from loky import ProcessPoolExecutor
        from loky.backend import resource_tracker as lokys_tracker

        if os.name == "posix" and not forked:
            # Starting a tracker unblocks interrupts, so it must not happen as a worker starts.
            lokys_tracker.ensure_running()
            resource_tracker.ensure_running()
        workers: Executor = ProcessPoolExecutor(
            self._max_workers,
            context=get_context("fork") if forked else None,
            initializer=_set_up_worker,
            initargs=(os.getpid(), self._low_priority),
        )
        return workers


def _join_sender(calls: Any) -> None:
    """Loky leaves the thread that sends calls running. Ended by the program's exit, it could half free a semaphore."""
    calls._reader.close()  # or the thread would wait for good to send a large call to workers that are gone
    if calls._thread is not None:
        calls._thread.join(SENDER_SECONDS)


def _ignore_errors_once_cancelled(future: Any) -> None:
    """Loky's shutdown sets an error on every waiting future. On a cancelled one that would raise, and end no worker."""
    if future.cancelled():
        future.set_exception = lambda error: None


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Block Ctrl-C. A new worker inherits the block, so that it cannot be interrupted while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up_worker(parent: int, low_priority: bool) -> None:
    gc.freeze()  # a forked worker must not close what its parent has open, or copy all its memory by searching it
    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
    import_module("affray.lab.setups")


def _exit_with_parent(parent: int) -> None:
    process = parent_process()
    if os.name == "nt" and process is not None:
        process.join()
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the Dask scheduler at an address, and how many tasks it runs at once."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError(msg("A cluster needs Dask. Install it with: pip install 'affray[cluster]'")) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(
            msg(
                "{address} is not a scheduler's address, like tcp://HOST:8786. ({cause})",
                address=quoted(address),
                cause=str(error),
            )
        ) from None
    except OSError:
        raise AffrayError(msg("No Dask scheduler answers at {address}.", address=quoted(address))) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise AffrayError(msg("The scheduler at {address} has no workers.", address=quoted(address))) from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except AffrayError:
            raise
        except Exception as error:
            # Dask has many errors for a lost scheduler, a killed worker or one that lacks a module.
            cause = f"{type(error).__name__}: {error}"
            raise AffrayError(
                msg("The cluster failed ({cause}). Its workers need this version of affray.", cause=cause)
            ) from error
