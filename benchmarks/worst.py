"""A seeded search for the inputs that cost a server most. Arguments: a seed, a count, and perhaps pages.

Each input opens in a copy of a warm process, with a random tab, and is then exported in every form.
A stall is the longest that another thread had to wait. It needs Linux.
"""

import multiprocessing
import re
import sys
import threading
import time
from pathlib import Path

import numpy as np

from benchmarks import inputs
from chalkboard.widgets import shell, takeaway
from tests.pages.visiting import SPECS, edit, visit

MOST_MEGABYTES, LONGEST_STALL, PATIENCE = 60, 0.5, 90
KINDS = ("integer", "integer", "decimal", "decimal", "fraction", "fraction", "root", "float")
MAX_CHARACTERS = 3_000_000


class Dice:
    """Sizes crowd towards their limits, and `notes` says what was drawn."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.kind, self.digits = self.one(KINDS), self.one([1, 1, 2, 3, 3, 6, 15, 40, 90])
        self.notes = [f"{self.digits}-digit {self.kind}s"]

    def one(self, options):
        return options[self.rng.integers(len(options))]

    def size(self, most, least=1):
        return int(np.clip(most * 1.3 / most ** (self.rng.random() ** 2), least, most))

    def whole(self):
        return str(self.rng.integers(1, 10)) + "".join(map(str, self.rng.integers(0, 10, self.digits - 1)))

    def cell(self):
        sign, whole = self.one(["", "-"]), self.whole()
        forms = {
            "decimal": f"{whole[0]}.{whole}",
            "fraction": f"{whole}/{self.whole()}",
            "root": f"{whole}*sqrt({self.one([1, 2, 3, 5])})",
            "float": f"{whole}*pi",
        }
        return sign + forms.get(self.kind, whole)

    def table(self, rows, columns):
        rows, columns = self.size(rows, 2), self.size(columns)
        return min(rows, 200_000 // columns, MAX_CHARACTERS // (columns * (len(self.cell()) + 3))), columns

    def matrix(self, rows, columns):
        self.notes.append(f"{rows}×{columns}")
        cells = [self.cell() for _ in range(min(rows * columns, 5000))]
        return "[" + ",".join(f"[{','.join(self.rng.choice(cells, columns))}]" for _ in range(rows)) + "]"

    def labels(self, count, classes):
        return str(self.rng.integers(0, classes, count).tolist())


def draw(page, dice):
    size, matrix, one = dice.size, dice.matrix, dice.one
    match page:
        case "vectors":
            length = size(200)
            return {"u": matrix(1, length), "v": matrix(1, length)}
        case "gram_schmidt":
            return {"vectors": matrix(*dice.table(200, 200))}
        case "pseudoinverse":
            rows, columns = dice.table(one([60, 1000, 10_000]), 200)
            b = one([{}, *[{"b": matrix(rows, 1)}] * 3])
            return {
                "matrix": matrix(rows, columns),
                "degree": one([0, 0, min(size(12), 100 // columns)]),
                **b,
            }
        case "hebb":
            rows, columns = dice.table(60, 200)
            return {
                "patterns": matrix(rows, columns),
                "targets": matrix(rows, size(200)),
                "normalize": one([0, 1]),
            }
        case "recall":
            side = size(16, 3)
            return {
                "pictures": inputs.write_pictures(dice.rng.choice([-1, 1], (size(24), side, side))),
                "mode": one(SPECS[page].by_name["mode"].options),
                "size": size(400, 20),
                "trials": size(200, 5),
            }
        case "perceptron":
            rows, columns = dice.table(one([200, 10_000]), 100)
            rule = {"rule": one(["batch", "online"]), "epochs": size(10_000)}
            return {"points": matrix(rows, columns), "labels": dice.labels(rows, 2), **rule}
        case "xor":
            activation = one(SPECS[page].by_name["activation"].options)
            return {"hidden": matrix(2, 3), "output": matrix(1, 3), "activation": activation}
        case "descent":
            rows, columns = dice.table(1000, 60)
            samples = {"patterns": matrix(rows, columns), "targets": matrix(rows, 1)}
            hill = one([samples, {"hessian": matrix(columns, columns)}])
            return hill | {"updates": size(1000), "rate": "1e-6", "beside": one(["", "momentum,adam"])}
        case "backprop":
            units, samples = size(8), size(8)
            layers = {f"w{n + 1}": matrix(units, units) for n in range(size(4))}
            data = {"x": matrix(samples, units), "t": matrix(samples, units)}
            return layers | data | {"activations": one(["relu", "linear", "tanh"])}
        case "mlp":
            rows, columns = dice.table(10_000, one([2, 100]))
            data = {
                "points": matrix(rows, columns),
                "labels": dice.labels(rows, size(12, 2)),
                "task": "classes",
            }
            hidden = ",".join([str(size(32))] * size(6))
            return data | {"hidden": hidden, "epochs": size(2000), "seeds": size(500, 10)}
    topic = one(["gram_schmidt", "pseudoinverse", "hebb"])
    return {"topic": topic, "own": matrix(size(12), size(12)), "count": size(30)}


def megabytes(name):
    return int(re.search(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3


def cost(work):
    """Megabytes added at the peak, the longest stall, and the seconds of processor."""
    Path("/proc/self/clear_refs").write_text("5")
    before, ticks, done = megabytes("VmRSS"), [time.process_time()], threading.Event()

    def bystander():
        while not done.wait(0.01):
            ticks.append(time.process_time())

    threading.Thread(target=bystander).start()
    try:
        work()
    finally:
        done.set()
    ticks.append(time.process_time())
    return megabytes("VmHWM") - before, max(np.diff(ticks)), ticks[-1] - ticks[0]


def edits_for(link, as_file):
    """A table may come as a CSV, with its target as the last column."""
    name, target = ("matrix", "b") if "matrix" in link else ("points", "labels")
    if not (as_file and name in link and target in link):
        return [{"do": "load", "link": link}]
    rows, targets = link[name][2:-2].split("],["), re.findall(r"[^][, ]+", link[target])
    header = [f"c{j}" for j in range(rows[0].count(",") + 1)]
    lines = [",".join([*header, "y"]), *map(",".join, zip(rows, targets, strict=True))]
    others = {key: text for key, text in link.items() if key not in (name, target)}
    return [inputs.uploading(name, "\n".join(lines)), {"do": "assign", "texts": others}]


def open_and_export(page, edits, results):
    downloads = []
    shell.toolbar = lambda shown: (
        downloads.extend(takeaway.every_export(shown)) if not shown.unfinished else None
    )
    app = visit(page, {"dataset": "own"} if page == "mlp" else {})
    downloads.clear()
    results.put(("page", *cost(lambda: edit(app, *edits))))
    for name, build in downloads:
        results.put((name, *cost(build)))


def search(seed, count, pages):
    for page, link in inputs.typical(np.random.default_rng(0)).items():
        open_and_export(page, edits_for(link, as_file=True), multiprocessing.SimpleQueue())
    fork, worst, over = multiprocessing.get_context("fork"), np.zeros(3), 0
    for number in range(seed, seed + count):
        page, dice = pages[number % len(pages)], Dice(number)
        link = {name: str(value) for name, value in draw(page, dice).items()}
        link["tab"] = dice.one(SPECS[page].by_name["tab"].options)
        edits = edits_for(link, as_file=dice.kind not in ("root", "float") and dice.one([True, False]))
        dice.notes += ["as a file"] * (len(edits) > 1)
        results, found = fork.SimpleQueue(), []
        child = fork.Process(target=open_and_export, args=(page, edits, results))
        child.start()
        child.join(PATIENCE)
        child.kill()
        while not results.empty():
            found.append(results.get())
        worst = np.max([worst, *(figures for _, *figures in found)], axis=0)
        faults = [
            f"{name} {added:.0f} MB, stall {stall:.1f} s of {seconds:.1f}"
            for name, added, stall, seconds in found
            if added > MOST_MEGABYTES or stall > LONGEST_STALL
        ] + ["did not finish"] * (child.exitcode != 0)
        if faults:
            over += 1
            short = {name: text for name, text in link.items() if len(text) < 20}
            print(number, page, *dice.notes, short, "; ".join(faults), flush=True)
    print(
        "{} of {} over. The worst: {:.0f} MB, a stall of {:.2f} s, {:.0f} s in all".format(
            over, count, *worst
        )
    )


if __name__ == "__main__":
    search(int(sys.argv[1]), min(int(sys.argv[2]), 5000), sys.argv[3:] or list(SPECS))
