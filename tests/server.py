"""The real app and a real browser, for the browser tests and the benchmarks."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]


@contextmanager
def serving(command=(sys.executable, "-m", "chalkboard"), prefix="", folder=ROOT, port=0):
    """Gives the address of a server that has run no page yet, and its process."""
    with socket.create_server(("localhost", port)) as probe:
        port = probe.getsockname()[1]
    flags = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={prefix}"]
    address = f"http://localhost:{port}/{prefix}".rstrip("/")
    process = subprocess.Popen([*command, *flags], cwd=folder, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 60
        while not _answers(address):
            assert process.poll() is None, "the server stopped"
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.05)
        yield address, process
    finally:
        process.kill()
        process.wait()


class Restartable(ExitStack):
    """A server that can be killed, and started again at the same address."""

    def __init__(self, **options):
        super().__init__()
        self.options = options
        self.address, _ = self.enter_context(serving(**options))

    def restart(self):
        self.close()
        self.enter_context(serving(**self.options, port=urlsplit(self.address).port))


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def _answers(address):
    try:
        return build_opener(ProxyHandler({})).open(f"{address}/_stcore/health", timeout=5).status == 200
    except OSError:
        return False
