"""A full lecture hall on a small host: arrivals that fetch the real files, then steady work with drags.

The server is held to one core, and then to a quarter of one. It needs Linux.
"""

import asyncio
import multiprocessing
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import numpy as np
import psutil

from benchmarks import inputs
from benchmarks.arrival import first_visit
from benchmarks.classroom import PAUSE_SECONDS, connection, rerun, visitor
from benchmarks.crowd import dragger
from chalkboard.links.spec import PAGES
from tests.server import chromium, serving

# The share of a core, the arrivals in five seconds, and the steady visitors.
HOSTS = [(1, 100, 200), (0.25, 30, 60)]
ARRIVING_SECONDS, STEADY_SECONDS, CONNECTIONS = 5, 40, 6
PERIOD = 0.1


def ration(pid, share):
    """As a container's quota does: in each period the process runs until it has had its share."""
    process, clock = psutil.Process(pid), (~pid << 3) | 2  # Linux's number for a process's processor clock.
    while True:
        end, used = time.monotonic() + PERIOD, time.clock_gettime(clock)
        process.resume()
        while time.monotonic() < end and time.clock_gettime(clock) - used < share * PERIOD:
            time.sleep(0.001)
        if (rest := end - time.monotonic()) > 0:
            process.suspend()
            time.sleep(rest)


@contextmanager
def held_to(process, share):
    server = psutil.Process(process.pid)
    for thread in server.threads():
        psutil.Process(thread.id).cpu_affinity([0])
    keeper = multiprocessing.Process(target=ration, args=(process.pid, share), daemon=True)
    keeper.start()
    try:
        yield server
    finally:
        keeper.kill()
        keeper.join()
        server.resume()


async def fetch(address, paths):
    reader, writer = await asyncio.open_connection("localhost", urlsplit(address).port)
    for path in paths:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith((b"http/1.1 200", b"http/1.1 404")), path  # Streamlit probes for its root.
        await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
    writer.close()


async def arrival(address, page, paths, delay):
    await asyncio.sleep(delay)
    start = time.perf_counter()
    await asyncio.gather(*(fetch(address, paths[k::CONNECTIONS]) for k in range(CONNECTIONS)))
    async with connection(address) as socket:
        await rerun(socket, page, {})
    return time.perf_counter() - start


async def arrivals(address, files, count):
    delays = np.linspace(0, ARRIVING_SECONDS, count)
    pages = [PAGES[n % len(PAGES)] for n in range(count)]
    return max(await asyncio.gather(*map(arrival, [address] * count, pages, map(files.get, pages), delays)))


async def steady(address, count, draggers, seed):
    start = asyncio.Barrier(draggers or 1)
    typing = (visitor(address, n, STEADY_SECONDS, inputs.typical, PAUSE_SECONDS, seed) for n in range(count))
    times = await asyncio.gather(
        *typing, *(dragger(address, n, start, STEADY_SECONDS) for n in range(draggers))
    )
    return np.percentile(np.concatenate(times[:count]), 95)


def main(seed):
    print(f"Seed {seed}\n\n| Cores | Slowest arrival | Steady: 95th percentile | With two who drag | MB |")
    print("|---" * 5 + "|")
    with serving() as (address, process):
        with chromium() as browser:
            visits = {page: first_visit(browser, f"{address}/{page}")[1] for page in PAGES}
        files = {page: [urlsplit(url).path for url in urls] for page, urls in visits.items()}
        asyncio.run(visitor(address, 0, 3, inputs.typical, (0, 0), seed))
        for share, arriving, working in HOSTS:
            with held_to(process, share) as server:
                slowest = asyncio.run(arrivals(address, files, arriving))
                plain, dragged = (asyncio.run(steady(address, working, count, seed)) for count in (0, 2))
            print(
                f"| {share} | {arriving}: {slowest:.1f} s | {working}: {plain:.2f} s | {dragged:.2f} s |",
                f"{server.memory_info().rss / 1e6:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(np.random.SeedSequence().entropy % 10**6)
