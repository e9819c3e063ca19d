"""Sharing one process: its turns between threads, and its memory."""

import asyncio
import ctypes
import gc
import platform
import sys

# A visitor's run needs the interpreter back some hundreds of times, and waits this long for each busy thread.
TURN_SECONDS = 0.001
TIDY_SECONDS = 15
M_ARENA_MAX = -8


async def keep_house() -> None:
    """glibc keeps a heap for each thread, and keeps what is freed, unless it is told otherwise."""
    sys.setswitchinterval(TURN_SECONDS)
    if platform.libc_ver()[0] != "glibc":
        return
    allocator = ctypes.CDLL(None)
    allocator.mallopt(M_ARENA_MAX, 1)
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        gc.collect()
        allocator.malloc_trim(0)
