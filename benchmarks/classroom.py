"""Thirty visitors on one server, over loopback. The argument is the length of the main run, in seconds.

Each speaks Streamlit's own protocol, since thirty browsers would use more processor than the server.
"""

import asyncio
import re
import sys
import time
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks import inputs
from tests.server import serving

VISITORS = 30
PAUSE_SECONDS = (2, 6)
EDITS_ON_A_PAGE = 8
FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
# Where a page adds to the mark, two more digits keep the sum from looking like a neighbour's mark.
MARKED = {
    "vectors": ("u", "[%s50,1]"),
    "gram_schmidt": ("interval", "[0,%s]"),
    "pseudoinverse": ("columns", "[a,b%s]"),
    "hebb": ("probe", "[%s50,1,1]"),
    "recall": ("names", '["%s"]'),
    "perceptron": ("seed", "%s"),
    "xor": ("output", "[%s50,1,1]"),
    "descent": ("w", "[%s50,1]"),
    "backprop": ("t", "[%s50,1]"),
    "mlp": ("data_seed", "%s"),
    "practice": ("answers", '["%s"]'),
}


def connection(address):
    stream = address.replace("http", "ws") + "/_stcore/stream"
    return connect(stream, subprotocols=["streamlit"], max_size=None, proxy=None)


async def until_finished(socket, request):
    """The seconds until the run has ended, and all that was sent."""
    start, received = time.perf_counter(), []
    await socket.send(request.SerializeToString())
    while True:
        received.append(message := ForwardMsg.FromString(await asyncio.wait_for(socket.recv(), 120)))
        assert not message.delta.new_element.HasField("exception"), request.rerun_script.page_name
        if message.HasField("script_finished") and message.script_finished in FINISHED:
            return time.perf_counter() - start, received


async def rerun(socket, page, link):
    request = BackMsg()
    request.rerun_script.page_name, request.rerun_script.query_string = page, urlencode(link)
    return await until_finished(socket, request)


async def visitor(address, number, seconds, draw, pause, seed):
    """Every input carries the visitor's own mark, which must come back, and no other."""
    rng, times, end = np.random.default_rng([seed, number]), [], time.monotonic() + seconds
    mark = f"1000077{number:03}"
    async with connection(address) as socket:
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(*pause))
            links = draw(rng)
            page = list(links)[(number + len(times) // (EDITS_ON_A_PAGE if pause[1] else 1)) % len(links)]
            name, form = MARKED[page]
            taken, messages = await rerun(socket, page, links[page] | {name: form % mark})
            received = b"".join(message.SerializeToString() for message in messages)
            assert set(re.findall(rb"1000077\d{3}", received)) == {mark.encode()}, page
            times.append(taken)
    return times


async def run(address, process, name, visitors, seconds, seed, pause=PAUSE_SECONDS, heavy=False):
    tasks = [
        asyncio.create_task(visitor(address, n, seconds, inputs.typical, pause, seed))
        for n in range(visitors)
    ]
    extra = (
        [asyncio.create_task(visitor(address, 999, seconds, inputs.at_the_limits, (0, 0), seed))]
        if heavy
        else []
    )
    memory, server = [], psutil.Process(process.pid)
    server.cpu_percent()
    while not all(task.done() for task in tasks):
        memory.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(0.5)
    load, times = server.cpu_percent(), np.concatenate(await asyncio.gather(*tasks)) * 1e3
    await asyncio.gather(*extra)
    fifths = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(memory, 5))
    print(
        f"| {name} | {len(times)} | {np.median(times):.0f} | {np.percentile(times, 95):.0f} |",
        f"{load:.0f}% | {fifths} | {max(memory):.0f} |",
        flush=True,
    )


async def main(seconds):
    seed = np.random.SeedSequence().entropy % 10**6
    print(
        f"Seed {seed}\n\n| Run | Reruns | Median, ms | 95th, ms | Core | MB by fifths | Peak MB |\n"
        + "|---" * 7
        + "|"
    )
    with serving() as (address, process):
        await visitor(address, 0, 8, inputs.typical, (0, 0), seed)
        await run(address, process, "One visitor", 1, 40, seed, pause=(0.1, 0.2))
        await run(address, process, f"{VISITORS} visitors, {seconds} s", VISITORS, seconds, seed)
        await run(address, process, "And one at the limits", VISITORS, seconds / 2, seed, heavy=True)


if __name__ == "__main__":
    asyncio.run(main(min(int(sys.argv[1]), 3600) if sys.argv[1:] else 600))
