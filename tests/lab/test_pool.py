import time

from affray.lab.workers.pool import Pool


def test_a_pool_ends_all_its_work_though_some_was_cancelled_before():
    pool = Pool(1)
    futures = [pool.submit(time.sleep, 20) for _ in range(12)]
    assert futures[-2].cancel()
    pool.shutdown(cancel_futures=True)
    assert all(future.done() for future in futures)
