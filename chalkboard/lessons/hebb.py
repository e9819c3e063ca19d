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
from algorithms.limits import Rounding, prepare
from algorithms.numbers import Array, exact
from algorithms.pseudoinverse import pseudoinverse
from chalkboard.explain import hebb as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import hebb as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.links import hebb as link
from chalkboard.links.inputs import Inputs, remembered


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


def records(inputs: Inputs) -> list[object]:
    return [memory(inputs)[0]]


def figure(inputs: Inputs) -> Figure:
    return figures.outputs(memory(inputs)[0], inputs.t)
