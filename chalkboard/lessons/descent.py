from dataclasses import replace
from itertools import islice

import numpy as np

from algorithms import descent as method
from algorithms.errors import InputError
from algorithms.limits import prepare, safe_floats
from algorithms.numbers import Array, like, to_float, to_floats, zeros
from algorithms.optimisers import OPTIMISERS, descent
from algorithms.quadratics import Landscape, Quadratic, mean_squared_error, quadratic
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.snapping import round_unit
from chalkboard.explain import descent as explain
from chalkboard.explain.descent import Walk
from chalkboard.explain.document import Document, Program
from chalkboard.figures import descent as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, tip_handles
from chalkboard.lessons.talks import Talk
from chalkboard.links import descent as link
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.notation import plain
from chalkboard.notation.grid import all_cells

# The rate's slider has about this many stops below the limit, and goes this far past it.
STOPS, PAST_LIMIT = 40, 1.25
# F multiplies four entries together, and its picture is in floats.
MAX_EXPONENT = 30


def given(inputs: Inputs) -> tuple[Array, Array]:
    """A and d, or else the patterns, with any bias input, and their targets."""
    if inputs[link.SOURCE] == "formula":
        a, d = inputs[link.HESSIAN], inputs[link.D]
        return a, d if d.size else zeros(len(a), a)
    p = inputs[link.PATTERNS]
    return np.hstack([like(np.ones((len(p), 1), int), p), p]) if inputs[link.BIAS] else p, inputs[
        link.TARGETS
    ]


@remembered
def _landscape(inputs: Inputs, in_floats: bool) -> tuple[Landscape, method.Samples | None]:
    matrix, vector = (safe_floats(each) if in_floats else each for each in given(inputs))
    if inputs[link.SOURCE] == "formula":
        return Landscape(quadratic(matrix, vector)), None
    samples = method.Samples(matrix, vector, 2 if inputs[link.LOSS] == "squared" else 1)
    return Landscape(mean_squared_error(matrix, vector, samples.factor)), samples


@remembered
def walk(inputs: Inputs) -> Walk:
    matrix, vector = given(inputs)
    w = inputs[link.W] if inputs[link.W].size else zeros(matrix.shape[1], matrix)
    for each in (matrix, vector, w):
        safe_floats(each, MAX_EXPONENT)
    prepared = prepare(matrix, vector, w, np.array([inputs[link.RATE]], object))
    land, samples = _landscape(inputs, prepared.rounding is not None)
    if len(w) != matrix.shape[1]:
        raise InputError("start_length", entries=len(w), needed=matrix.shape[1])
    *_, w, (rate,) = prepared.arrays
    updates, online = inputs[link.UPDATES], samples is not None and inputs[link.RULE] == "lms"
    if samples and online:
        path = method.lms_path(samples, w, rate, updates)
    else:
        path = method.batch_path(land.hill, w, rate, updates)
    rivals = {
        name: method.rival_path(land.hill, w, rate, updates, OPTIMISERS[name]) for name in inputs[link.BESIDE]
    }
    symmetrised = samples is None and bool((matrix != matrix.T).any())
    return Walk(land, samples, online, rate, path, rivals, symmetrised, prepared.rounding)


def document(inputs: Inputs) -> Document:
    record = walk(inputs)
    hill, samples = record.landscape.hill, record.samples
    start = {
        "w": record.path.points[0],
        "rate": np.array([record.rate]),
        "updates": len(record.path.points) - 1,
    }
    if samples and record.online:
        data = start | {"p": samples.p, "t": samples.t, "factor": samples.factor}
        program = Program([method.lms], ["lms", "path"], data.copy, [islice])
    else:
        data = start | {"A": hill.a, "d": hill.d}
        program = Program([method.go_downhill, descent, Quadratic], ["descent", "path"], data.copy, [islice])
    return replace(explain.document(record, voice(inputs)), program=program)


def talk(inputs: Inputs) -> Talk:
    """After the hill, each step adds an update to the path. The last ones show it whole."""
    written = document(inputs)
    return Talk.of(written, lambda step: figure(inputs, step if step < len(written.steps) - 1 else None))


def records(inputs: Inputs) -> list[object]:
    return [walk(inputs), walk(inputs).path, walk(inputs).landscape]


def figure(inputs: Inputs, updates: int | None = None) -> Figure:
    """After so many updates, or else all."""
    record = walk(inputs)
    paths = {"lms" if record.online else "descent": record.path} | record.rivals
    if updates is not None:
        paths = {name: replace(path, points=path.points[: updates + 1]) for name, path in paths.items()}
    start = to_floats(record.path.points[0])[None]
    if start.shape[1] != 2:
        return figures.heights(record.landscape, paths, inputs.t)
    board = Board(inputs, "hill", start)
    drawn = figures.contours(record.landscape, paths, inputs.t, board.ranges, solved=updates is None)
    return board.grabbable(drawn, tip_handles(link.W, start, ["w"], [link.W]))


def rate_stops(inputs: Inputs) -> tuple[list[str], float | None]:
    """Round rates to slide over, and the share of the way at which the stable limit lies."""
    limit, highest = to_float(walk(inputs).landscape.rate_limit or 0), link.RATE.high / PAST_LIMIT
    marked = 0 < limit < highest and walk(inputs).landscape.has_minimum
    top = min(limit or 1, highest)
    unit = round_unit(top / STOPS)
    count = int(PAST_LIMIT * top / float(unit))
    share = top / float(count * unit) if marked else None
    return [plain.decimal(k * unit) for k in range(count + 1)], share


def link_for(patterns: Array, targets: Array) -> Texts:
    """Batch descent from zero on these samples, at a round rate that is stable."""
    steepest = np.linalg.norm(to_floats(patterns), 2) ** 2 / len(patterns)
    rate = min(round_unit(0.9 / steepest), link.RATE.high) if 1e-50 < steepest < 1e50 else 0
    texts = {"patterns": link.PATTERNS.write(patterns), "targets": link.TARGETS.write(targets)}
    return texts | {"rule": "batch", "rate": plain.number(rate), "updates": "50", "tab": "bridge"}


@action
def set_weight_count(inputs: Draft, value: str) -> None:
    """A, d and w change size together. A new weight has a bowl of its own."""
    size, a = range(int(value)), inputs.cells(link.HESSIAN)
    rows = [[a[i][j] if i < len(a) and j < len(a[i]) else str(int(i == j)) for j in size] for i in size]
    inputs.set_rows(link.HESSIAN, rows)
    for field in (link.D, link.W):
        if cells := list(all_cells(inputs.cells(field))):
            inputs.set_rows(field, [(cells + ["0"] * len(size))[: len(size)]])
