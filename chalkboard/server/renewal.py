"""A push to Community Cloud replaces the files under a running server, whose old modules would then meet
new pages. So the server starts again. The tabs hold the inputs, and lose nothing.
"""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
FOLDERS = ("algorithms", "chalkboard", "pages")
PAUSE_SECONDS = 2


def _sources() -> list[tuple[str, float]]:
    paths = (
        Path(folder, file) for name in FOLDERS for folder, _, files in os.walk(ROOT / name) for file in files
    )
    return sorted((str(path), path.stat().st_mtime) for path in paths if path.suffix != ".pyc")


async def renew_after_a_push() -> None:
    """Not on Windows, where a process cannot replace itself."""
    running = last = _sources()
    while os.name == "posix":
        await asyncio.sleep(PAUSE_SECONDS)
        with suppress(FileNotFoundError):  # The push is under way.
            now = _sources()
            if now == last != running:
                # The listening socket would outlive the process, and keep the port from the next.
                os.closerange(3, 4096)
                os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
            last = now
