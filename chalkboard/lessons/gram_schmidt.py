from algorithms.gram_schmidt import GramSchmidt, gram_schmidt
from algorithms.limits import Rounding, prepare
from algorithms.numbers import Array
from algorithms.polynomials import orthogonal_polynomials, prepare_polynomials
from chalkboard.explain.document import Document
from chalkboard.explain.gram_schmidt import Blackboard
from chalkboard.lessons.common import voice
from chalkboard.links import gram_schmidt as link
from chalkboard.links.inputs import Inputs, remembered


@remembered
def process(inputs: Inputs) -> tuple[GramSchmidt, Array | None, Rounding | None]:
    """The record, the interval if the vectors are polynomials, and any reason for rounding."""
    if inputs[link.SPACE] == "vectors":
        prepared = prepare(inputs[link.VECTORS])
        return gram_schmidt(*prepared.arrays), None, prepared.rounding
    prepared = prepare_polynomials(inputs[link.FUNCTIONS], inputs[link.INTERVAL])
    return orthogonal_polynomials(*prepared.arrays), prepared.arrays[1], prepared.rounding


def blackboard(inputs: Inputs) -> Blackboard:
    record, interval, _ = process(inputs)
    return Blackboard(record, voice(inputs), interval)


def document(inputs: Inputs) -> Document:
    return blackboard(inputs).document(process(inputs)[2])
