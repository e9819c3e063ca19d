from dataclasses import replace

import numpy as np

from algorithms.associator import (
    Associator,
    Presentation,
    associate,
    hebb_rule,
    present_in_turn,
    pseudoinverse_rule,
    unit_length,
)
from algorithms.limits import Rounding, prepare, safe_floats
from algorithms.numbers import Array, exact
from algorithms.pseudoinverse import pseudoinverse
from chalkboard import palette
from chalkboard.explain import hebb as explain
from chalkboard.explain.document import Block, Document, Program
from chalkboard.figures import hebb as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, tip_handles
from chalkboard.links import hebb as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.text import sub


@remembered
def memory(inputs: Inputs) -> tuple[Associator, Rounding | None]:
    patterns = unit_length(inputs[link.PATTERNS]) if inputs[link.NORMALIZE] else inputs[link.PATTERNS]
    prepared = prepare(patterns, inputs[link.TARGETS] if inputs[link.TARGETS].size else patterns)
    return associate(*prepared.arrays), prepared.rounding


def probe(inputs: Inputs) -> Array:
    given = inputs[link.PROBE] if inputs[link.PROBE].size else inputs[link.PATTERNS][0]
    return unit_length(given[None])[0] if inputs[link.NORMALIZE] and (given != 0).any() else given


def usual_start(inputs: Inputs) -> Array:
    rows, columns = memory(inputs)[0].hebb.weights.shape
    return exact(np.eye(rows, columns, dtype=int).tolist())


@remembered
def presentations(inputs: Inputs) -> tuple[list[Presentation], Rounding | None]:
    start = inputs[link.START] if inputs[link.START].size else usual_start(inputs)
    return present_in_turn(memory(inputs)[0], start, inputs[link.RATE], inputs[link.DECAY], link.SHOWN.high)


def document(inputs: Inputs) -> Document:
    record, rounding = memory(inputs)
    typed = inputs[link.PATTERNS] if inputs[link.NORMALIZE] else None
    probed = probe(inputs) if inputs.value_or_default(link.PROBE).size else None
    given = {"P": record.patterns.T, "T": record.targets.T}
    program = Program([hebb_rule, pseudoinverse_rule], ["hebb"], given.copy, [pseudoinverse])
    return replace(explain.document(record, typed, probed, rounding, voice(inputs)), program=program)


def answer(inputs: Inputs) -> list[Block]:
    return [*[inputs.t(".auto")] * (not inputs[link.TARGETS].size), *document(inputs).answer]


def records(inputs: Inputs) -> list[object]:
    return [memory(inputs)[0]]


def figure(inputs: Inputs) -> Figure:
    record = memory(inputs)[0]
    if not is_flat(inputs):
        return figures.outputs(record, inputs.t)
    return figures.outputs(record, inputs.t, None if _probe_in_plane(inputs) is None else probe(inputs), 230)


def is_flat(inputs: Inputs) -> bool:
    return bool(inputs[link.PATTERNS].shape[1] == 2)


def plane(inputs: Inputs) -> Figure:
    patterns, given = inputs[link.PATTERNS], _probe_in_plane(inputs)
    p = safe_floats(patterns[: figures.MAX_ARROWS])
    tip = p[:0] if given is None else safe_floats(given[None])
    board, among = Board(inputs, "plane", np.vstack([p, tip])), (link.PATTERNS, link.PROBE)
    handles = tip_handles(link.PATTERNS, p, [sub("p", q + 1) for q in range(len(p))], among[:1])
    handles += tip_handles(link.PROBE, tip, [inputs.t(".field.probe")], among, palette.MUTED)
    return board.grabbable(figures.plane(patterns, given, inputs.t, board.ranges), handles)


def _probe_in_plane(inputs: Inputs) -> Array | None:
    """As typed. On its own tab, a probe that is not typed is the first pattern."""
    given = inputs.value_or_default(link.PROBE)
    if not given.size and inputs[link.TAB] == "probe" and not inputs.error_in(link.PROBE):
        given = inputs[link.PATTERNS][0]
    return given if len(given) == 2 else None
