from dataclasses import replace

from algorithms.activations import ACTIVATIONS
from algorithms.boolean import TruthTable, function_number, solution, truth_table
from algorithms.network import forward
from algorithms.numbers import Array, exact, like
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import xor as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import xor as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.links import xor as link
from chalkboard.links.inputs import Inputs, remembered


def targets(inputs: Inputs) -> Array:
    return function_number(link.FUNCTIONS.index(inputs[link.TARGET]))


@remembered
def table(inputs: Inputs) -> TruthTable:
    return truth_table(inputs[link.HIDDEN], inputs[link.OUTPUT], inputs[link.ACTIVATION], targets(inputs))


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
    return figures.input_plane(table(inputs), inputs.t)


@action
def solve_with_steps(inputs: Draft) -> None:
    hidden, output = solution(targets(inputs))
    inputs.set(link.HIDDEN, exact(hidden))
    inputs.set(link.OUTPUT, exact(output))
    inputs.set(link.ACTIVATION, "step")
