import os

import pytest
from hypothesis import settings

from tests.server import CHROMIUM, chromium

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with chromium() as running:
        yield running
