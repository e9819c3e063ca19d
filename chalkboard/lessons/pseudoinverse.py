from collections.abc import Callable
from dataclasses import replace

from algorithms.floating import Svd, svd
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.pseudoinverse import (
    LeastSquares,
    Pseudoinverse,
    design_matrix,
    least_squares,
    left_inverse,
    pseudoinverse,
    right_inverse,
)
from chalkboard.explain import pseudoinverse as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import pseudoinverse as figures
from chalkboard.figures.parts import Figure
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


def document(inputs: Inputs, with_b: bool = True) -> Document:
    record, solution = inverse(inputs), fit(inputs) if with_b else None
    core: list[Callable[..., object]] = [svd] if record.svd else [pseudoinverse, left_inverse, right_inverse]
    given: dict[str, object] = {"P": record.matrix, "b": solution.b if solution else []}
    program = Program([*core, least_squares], ["pseudoinverse"], given.copy, [pseudoinverse])
    return replace(
        explain.document(record, solution, prepared(inputs).rounding, voice(inputs)), program=program
    )


def records(inputs: Inputs) -> list[object]:
    return [inverse(inputs), fit(inputs)]


def figure(inputs: Inputs) -> Figure:
    solution = fit(inputs)
    if views := figures.views(inverse(inputs), solution, inputs.t) if solution else {}:
        return views.get(inputs[link.VIEW], next(iter(views.values())))()
    return figures.singular_values(in_floats(inputs), inputs.t)
