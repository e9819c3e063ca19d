from algorithms.floating import Svd, svd
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.pseudoinverse import LeastSquares, Pseudoinverse, design_matrix, least_squares, pseudoinverse
from chalkboard.explain import pseudoinverse as explain
from chalkboard.explain.document import Document
from chalkboard.lessons.common import voice
from chalkboard.links import pseudoinverse as link
from chalkboard.links.inputs import Inputs, remembered


@remembered
def prepared(inputs: Inputs) -> Prepared:
    """P and b."""
    matrix = inputs[link.MATRIX]
    if inputs[link.DEGREE]:
        matrix = design_matrix(prepare(matrix).arrays[0], inputs[link.DEGREE])
    return prepare(matrix, inputs[link.B])


@remembered
def inverse(inputs: Inputs) -> Pseudoinverse:
    return pseudoinverse(prepared(inputs).arrays[0])


@remembered
def fit(inputs: Inputs) -> LeastSquares | None:
    b = prepared(inputs).arrays[1]
    return least_squares(inverse(inputs), b) if b.size else None


@remembered
def in_floats(inputs: Inputs) -> Svd:
    return svd(safe_floats(inverse(inputs).matrix), 10.0 ** inputs[link.CUTOFF])


def document(inputs: Inputs, solution: LeastSquares | None) -> Document:
    return explain.document(inverse(inputs), solution, prepared(inputs).rounding, voice(inputs))
