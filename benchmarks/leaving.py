"""Five visitors at the limits at once, and the server's memory once they have left."""

import asyncio
import io
import json
import time

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks import inputs
from benchmarks.classroom import connection, rerun, until_finished, visitor
from tests.server import serving

VISITORS = 5
ABSENCE_SECONDS = 35


def upload(name, rng, rows, columns, classes):
    """Of a CSV whose last column is the target."""
    table = np.column_stack([rng.normal(size=(rows, columns)), rng.integers(0, classes, rows)])
    text = io.StringIO()
    np.savetxt(
        text, table, "%.4g", ",", header=",".join([*(f"c{j}" for j in range(columns)), "y"]), comments=""
    )
    return inputs.uploading(name, text.getvalue())


def heavy(seed):
    """Each page's edits."""
    rng, deep = np.random.default_rng(seed), {"dataset": "own", "hidden": "32,32,32,32,32,32", "epochs": "60"}
    return [
        ("pseudoinverse", [upload("matrix", rng, 10_000, 20, 1000)]),
        ("perceptron", [upload("points", rng, 10_000, 20, 2)]),
        ("mlp", [{"do": "load", "link": deep}, upload("points", rng, 10_000, 20, 10)]),
        ("mlp", [{"do": "load", "link": {"dataset": "own"}}, upload("points", rng, 300, 2, 10)]),
        *(
            (page, [{"do": "load", "link": link}])
            for page, link in inputs.at_the_limits(rng).items()
            if page != "mlp"
        ),
    ]


async def stay(address, pages):
    async with connection(address) as socket:
        for number, (page, edits) in enumerate(pages, 1):
            drawn = (m.delta.new_element.bidi_component.id for m in (await rerun(socket, page, {}))[1])
            message = {"number": number, "language": "en", "texts": {}, "good": None, "long": {}, "held": []}
            request = BackMsg()
            request.rerun_script.page_name = page
            state = request.rerun_script.widget_states.widgets.add(
                id=next(i for i in drawn if i.endswith("-line"))
            )
            state.json_value = json.dumps({"message": message | {"edits": edits}})
            elements = [m.delta.new_element for m in (await until_finished(socket, request))[1]]
            assert not any(
                each.HasField("alert") and each.alert.format == Alert.ERROR for each in elements
            ), page
            assert any(f'number\\":{number},' in each.bidi_component.json for each in elements), page


async def main(seed):
    with serving() as (address, process):
        server = psutil.Process(process.pid)
        await visitor(address, 0, 3, inputs.typical, (0, 0), seed)
        await stay(address, [("perceptron", [upload("points", np.random.default_rng(seed), 20, 2, 2)])])
        before, peak, waits = server.memory_info().rss, 0, []
        visits = asyncio.gather(*(stay(address, heavy(seed + n)) for n in range(VISITORS)))
        async with connection(address) as socket:
            while not visits.done():
                peak = max(peak, server.memory_info().rss)
                waits.append((await rerun(socket, "vectors", {}))[0])
                await asyncio.sleep(0.1)
        await visits
        time.sleep(ABSENCE_SECONDS)
        sizes = (size / 1e6 for size in (before, peak, server.memory_info().rss))
        print("Seed {}. MB before {:.0f}, at the peak {:.0f}, afterwards {:.0f}.".format(seed, *sizes))
        print(f"A sixth visitor's edits: median {np.median(waits):.2f} s, longest {max(waits):.2f} s.")


if __name__ == "__main__":
    asyncio.run(main(np.random.SeedSequence().entropy % 10**6))
