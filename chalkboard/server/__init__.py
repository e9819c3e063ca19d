"""What stands round Streamlit's server. The app also runs without it, only slower."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chalkboard.server.housekeeping import keep_house
from chalkboard.server.renewal import renew_after_a_push


@asynccontextmanager
async def with_chores(_: object) -> AsyncIterator[None]:
    chores = [asyncio.create_task(chore()) for chore in (keep_house, renew_after_a_push)]
    yield
    for chore in chores:
        chore.cancel()
