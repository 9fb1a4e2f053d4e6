import threading
import time
from multiprocessing.connection import Connection

import pytest

from affray.lab.workers.pool import Pool


def test_a_pool_ends_all_its_work_though_some_was_cancelled_before():
    pool = Pool(1)
    futures = [pool.submit(time.sleep, 20) for _ in range(12)]
    assert futures[-2].cancel()
    pool.shutdown(cancel_futures=True)
    assert all(future.done() for future in futures)


@pytest.mark.parametrize("cancel", [True, False])
def test_a_pool_that_is_shut_down_leaves_no_thread_at_work(monkeypatch, cancel):
    """The program's exit would stop such a thread halfway through freeing a semaphore, and a leak would be reported."""
    close = Connection.close

    def close_slowly(connection):
        if threading.current_thread().daemon:
            time.sleep(0.3)
        close(connection)

    monkeypatch.setattr(Connection, "close", close_slowly)
    before = set(threading.enumerate())
    pool = Pool(1)
    assert pool.submit(abs, -1).result() == 1
    pool.shutdown(cancel_futures=cancel)
    assert set(threading.enumerate()) <= before


def test_a_pool_ends_though_its_workers_never_read_what_was_sent():
    before = set(threading.enumerate())
    pool = Pool(1)
    pool.submit(time.sleep, 20)
    unread = pool.submit(len, bytes(5_000_000))  # far more than a pipe holds
    while not unread.running():
        time.sleep(0.01)
    pool.shutdown(cancel_futures=True)
    assert set(threading.enumerate()) <= before
