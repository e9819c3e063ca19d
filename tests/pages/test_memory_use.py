import threading

import psutil
from flint import fmpq

from chalkboard.widgets.threads import free_pool_at_thread_end


def test_ended_threads_leave_their_numbers_but_not_their_pools():
    kept = []

    def rerun(n):
        free_pool_at_thread_end()
        kept[:] = [*kept[-1:], [fmpq(10**40 + k, n) for k in range(5000)]]

    before = psutil.Process().memory_info().rss
    for n in range(1, 301):
        thread = threading.Thread(target=rerun, args=(n,))
        thread.start()
        thread.join()
    assert kept[0][7] * 299 == 10**40 + 7
    assert psutil.Process().memory_info().rss - before < 10e6
