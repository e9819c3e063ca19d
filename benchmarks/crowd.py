"""Thirty visitors drag at once, while another types. They speak Streamlit's protocol, as in `classroom`."""

import asyncio
import json
import math
import time

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.classroom import connection, rerun, until_finished
from chalkboard.edits.actions import Draft
from chalkboard.figures.parts import ranges_of
from chalkboard.lessons import gram_schmidt, perceptron, pseudoinverse, vectors, xor
from tests.pages.visiting import SPECS
from tests.server import serving

VISITORS = 30
SECONDS = 20
DRAGS = [
    ("vectors", {}, vectors.figure),
    ("gram_schmidt", {"vectors": "[[3,1],[2,2]]", "step": "2"}, lambda draft: gram_schmidt.figure(draft, 1)),
    ("pseudoinverse", {}, pseudoinverse.figure),
    ("xor", {}, xor.figure),
    ("perceptron", {}, lambda draft: perceptron.film(draft, 0).stages[0]["figure"]),
]


async def dragger(address, number, start, seconds=SECONDS):
    """Sends the next place as soon as the last is answered, and gives the seconds that each took."""
    page, link, picture = DRAGS[number % len(DRAGS)]
    draft = Draft(SPECS[page], SPECS[page].complete(link))
    drawn, times = picture(draft), []
    grab, ranges = drawn["grab"], ranges_of(drawn)
    async with connection(address) as socket:
        _, messages = await rerun(socket, page, link)
        (end,) = (m.delta for m in messages if m.delta.new_element.bidi_component.id.endswith("-preview"))
        await start.wait()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            turn = len(times) / 2
            point = ranges.mean(axis=1) + np.ptp(ranges, axis=1) * [math.cos(turn), math.sin(turn)] / 3
            hand = {
                "path": [point.tolist()],
                "frame": grab["frame"] | {"ranges": ranges.tolist()},
                "held": True,
            }
            message = {"number": len(times) + 1, "language": "en", "texts": draft.texts, "good": {}}
            message |= {"edits": [grab["handles"][1]["edit"] | hand], "long": {}, "held": []}
            request = BackMsg()
            request.rerun_script.page_name, request.rerun_script.fragment_id = page, end.fragment_id
            state = request.rerun_script.widget_states.widgets.add(id=end.new_element.bidi_component.id)
            state.json_value = json.dumps({"message": message})
            taken, messages = await until_finished(socket, request)
            assert any(b"views" in each.SerializeToString() for each in messages), page
            times.append(taken)
    return times


async def typist(address, start):
    times = []
    async with connection(address) as socket:
        await rerun(socket, "gram_schmidt", {})
        await start.wait()
        deadline = time.monotonic() + SECONDS
        while time.monotonic() < deadline:
            link = {"vectors": f"[[1,1,1],[1,0,0],[0,1,{len(times)}]]", "step": "3"}
            times.append((await rerun(socket, "gram_schmidt", link))[0])
            await asyncio.sleep(0.3)
    return times


async def main():
    print(
        "| Dragging | Updates/s each | Longest wait, ms | Typed edit: median, longest, ms |\n"
        + "|---" * 4
        + "|"
    )
    with serving() as (address, _):
        for count in (len(DRAGS), VISITORS):
            start = asyncio.Barrier(count + 1)
            typed, *drags = await asyncio.gather(
                typist(address, start), *(dragger(address, n, start) for n in range(count))
            )
            rate, longest = np.median(list(map(len, drags))) / SECONDS, 1e3 * max(map(max, drags))
            typing = f"{1e3 * np.median(typed):.0f}, {1e3 * max(typed):.0f}"
            print(f"| {count} | {rate:.1f} | {longest:.0f} | {typing} |")


if __name__ == "__main__":
    asyncio.run(main())
