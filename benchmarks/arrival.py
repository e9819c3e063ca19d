"""A first and a second visit in Chromium, beside a bare Streamlit page. Arguments name pages to time."""

import sys
import time
from statistics import median

import psutil

from benchmarks.responsiveness import BARE, DRAWN
from chalkboard.links.spec import PAGES
from tests.server import chromium, serving

VISITS = 5
TEN_MEGABITS = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
LINKS = {"home": "", **{page: page for page in PAGES}, "3-D": "gram_schmidt?step=2"}


def arrive(context, url, throttled=False):
    """The seconds until the answer and the picture are there, and the bytes of each file."""
    page, addresses, sizes = context.new_page(), {}, {}
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    if throttled:
        network.send("Network.emulateNetworkConditions", TEN_MEGABITS)
    network.on("Network.requestWillBeSent", lambda e: addresses.update({e["requestId"]: e["request"]["url"]}))
    network.on(
        "Network.loadingFinished",
        lambda e: sizes.update({addresses.get(e["requestId"], ""): e["encodedDataLength"]}),
    )
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function(
        "(parts) => parts.every((part) => document.querySelector(part))", arg=[".st-key-answer p", DRAWN]
    )
    seconds = time.perf_counter() - start
    page.wait_for_timeout(500)
    page.close()
    return seconds, {url: size for url, size in sizes.items() if url.startswith("http")}


def first_visit(browser, url, throttled=False):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        return arrive(context, url, throttled)


def megabytes_again(browser, url):
    with browser.new_context() as context:
        arrive(context, url)
        return sum(arrive(context, url)[1].values()) / 1e6


def row(browser, name, url, process, bare):
    """Visits alternate with the baseline's, so that both meet the same machine."""
    first_visit(browser, url)
    server, ratios, cpu = psutil.Process(process.pid), [], []
    for _ in range(VISITS):
        before = sum(server.cpu_times()[:2])
        seconds, sizes = first_visit(browser, url)
        cpu.append(sum(server.cpu_times()[:2]) - before)
        ratios.append((seconds, seconds / first_visit(browser, bare)[0]))
    seconds, ratio = map(median, zip(*ratios, strict=True))
    return (
        f"| `{name}` | {seconds:.2f} s, {ratio:.2f}× | {first_visit(browser, url, True)[0]:.1f} s |"
        f" {sum(sizes.values()) / 1e6:.1f} | {megabytes_again(browser, url):.2f} | {1e3 * median(cpu):.0f} |"
    )


if __name__ == "__main__":
    print("| Page | First visit | At 10 Mbit/s | MB | MB again | Server, ms |\n" + "|---" * 6 + "|")
    with chromium() as browser, serving(**BARE) as (bare, bare_process), serving() as (address, process):
        print(row(browser, "baseline", bare, bare_process, bare), flush=True)
        for name in sys.argv[1:] or LINKS:
            print(row(browser, name, f"{address}/{LINKS[name]}", process, bare), flush=True)
