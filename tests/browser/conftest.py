import os
import shlex
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.slow_line import SlowLine
from tests.server import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    """Under a path prefix, as on Community Cloud. CHALKBOARD_COMMAND starts an installed copy instead."""
    command = os.environ.get("CHALKBOARD_COMMAND")
    installed = (
        {"command": shlex.split(command), "folder": tmp_path_factory.mktemp("elsewhere")} if command else {}
    )
    with serving(prefix="class/room", **installed) as (url, _):
        yield url


@pytest.fixture
def line(address):
    """150 ms each way."""
    with SlowLine(address) as slow:
        yield slow


@pytest.fixture
def visit(browser, address):
    """Opens a page as a new visitor. Nothing may raise, fail to render or leave the machine."""
    pages, faults, direct = [], [], address

    def open_page(name, options=(), through=None, **link):
        address = through or direct
        page = browser.new_page(
            **{"viewport": {"width": 1366, "height": 768}, "locale": "en-GB", **dict(options)}
        )
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request",
            lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url),
        )
        page.goto(f"{address}/{name}?{urlencode(link)}")
        page.wait_for_selector("html[data-settled]", state="attached")
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        faults += page.locator(".katex-error, [data-testid=stException]").all_inner_texts()
        page.close()
    assert not faults
