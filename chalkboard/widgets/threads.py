"""Streamlit starts a thread for each edit. FLINT keeps a pool of big integers for each thread, for ever."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import flint

_local = threading.local()


class _Pool:
    def __del__(self) -> None:
        flint.ctx.cleanup()


def free_pool_at_thread_end() -> None:
    """A thread drops its own locals as it ends, which is the one place where its pool can be reached."""
    if not hasattr(_local, "pool"):
        _local.pool = _Pool()


def apart(build: Callable[[], str]) -> str:
    """On a thread that ends with the work. Streamlit's threads for downloads live on, with their pools."""
    with ThreadPoolExecutor(1, initializer=free_pool_at_thread_end) as worker:
        return worker.submit(build).result()
