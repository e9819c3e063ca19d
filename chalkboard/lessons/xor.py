from algorithms.boolean import TruthTable, function_number, solution, truth_table
from algorithms.numbers import Array, exact
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import xor as explain
from chalkboard.explain.document import Document
from chalkboard.lessons.common import voice
from chalkboard.links import xor as link
from chalkboard.links.inputs import Inputs, remembered


def targets(inputs: Inputs) -> Array:
    return function_number(link.FUNCTIONS.index(inputs[link.TARGET]))


@remembered
def table(inputs: Inputs) -> TruthTable:
    return truth_table(inputs[link.HIDDEN], inputs[link.OUTPUT], inputs[link.ACTIVATION], targets(inputs))


def document(inputs: Inputs) -> Document:
    return explain.document(table(inputs), inputs[link.ACTIVATION], voice(inputs))


@action
def solve_with_steps(inputs: Draft) -> None:
    hidden, output = solution(targets(inputs))
    inputs.set(link.HIDDEN, exact(hidden))
    inputs.set(link.OUTPUT, exact(output))
    inputs.set(link.ACTIVATION, "step")
