from dataclasses import replace

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.boolean import TruthTable, function_number, solution, truth_table
from algorithms.limits import safe_floats
from algorithms.network import forward
from algorithms.numbers import Array, exact, like
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import xor as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import xor as figures
from chalkboard.figures.parts import Figure, ranges_of
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, line_handles
from chalkboard.links import xor as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.text import sub


def targets(inputs: Inputs) -> Array:
    return function_number(link.FUNCTIONS.index(inputs[link.TARGET]))


@remembered
def table(inputs: Inputs) -> TruthTable:
    return truth_table(
        inputs[link.HIDDEN], inputs[link.OUTPUT], inputs[link.ACTIVATION], targets(inputs), inputs[link.LAST]
    )


def document(inputs: Inputs) -> Document:
    record = table(inputs)
    f = ACTIVATIONS[record.activation]
    program = Program(
        [forward, f.value], ["xor"], lambda: {"weights": record.weights, "activations": [f]}, [like]
    )
    return replace(explain.document(record, voice(inputs)), program=program)


def records(inputs: Inputs) -> list[object]:
    return [table(inputs)]


def figure(inputs: Inputs) -> Figure:
    record, cells = table(inputs), inputs.cells(link.HIDDEN)
    handles = [
        handle
        for j, (w, (colour, _)) in enumerate(zip(safe_floats(record.weights[0]), figures.UNITS, strict=True))
        for handle in line_handles(
            link.HIDDEN,
            j,
            cells[j],
            w,
            figures.FRAME,
            {"name": sub("s¹", j + 1), "colour": colour},
            0.3 * j - 0.15,
        )
    ]
    drawn = figures.input_plane(record, inputs.t)
    return Board(inputs, "input", np.empty((0, 2))).grabbable(drawn, handles, fineness=0.5)


def hidden_space(inputs: Inputs) -> Figure:
    record = table(inputs)
    board, w = Board(inputs, "hidden", safe_floats(record.hidden.T)), safe_floats(record.weights[1][0])
    drawn = figures.hidden_space(record, inputs.t, board.ranges)
    handles = line_handles(link.OUTPUT, 0, inputs.cells(link.OUTPUT)[0], w, ranges_of(drawn), {"name": "s²"})
    # A linear output has no boundary to grab.
    return board.grabbable(drawn, handles * (record.last != "linear"), fineness=0.9)


@action
def solve_with_steps(inputs: Draft) -> None:
    hidden, output = solution(targets(inputs))
    inputs.set(link.HIDDEN, exact(hidden))
    inputs.set(link.OUTPUT, exact(output))
    inputs.set(link.ACTIVATION, "step")
    if inputs.value_or_default(link.LAST) == "linear":
        inputs.set(link.LAST, "binary")
