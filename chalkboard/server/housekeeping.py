"""Sharing one process: its turns between threads, and its memory."""

import asyncio
import ctypes
import gc
import platform
import sys

# A visitor's run needs the interpreter back some hundreds of times, and waits this long for each busy thread.
TURN_SECONDS = 0.001
TIDY_SECONDS = 15


async def keep_house() -> None:
    """glibc keeps the memory that is freed, until it is asked to give it back."""
    sys.setswitchinterval(TURN_SECONDS)
    if platform.libc_ver()[0] != "glibc":
        return
    allocator = ctypes.CDLL(None)
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        gc.collect()
        allocator.malloc_trim(0)
