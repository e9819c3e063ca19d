"""The points of a fit. A point is a row: x alone if there is a degree, and otherwise 1, x, x², …"""

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array, is_complex, to_float, to_floats
from algorithms.polynomials import are_powers, evaluate, powers
from algorithms.pseudoinverse import least_squares, pseudoinverse
from chalkboard.edits.actions import Draft
from chalkboard.edits.dragging import Hand, dragged
from chalkboard.edits.points import free_places
from chalkboard.edits.snapping import PULL, is_rational
from chalkboard.links.inputs import Inputs
from chalkboard.links.pseudoinverse import DEGREE, MATRIX, B
from chalkboard.notation.cells import read_number

# A point snaps on to the fit of the others if those are this few, and that puts it at a fraction this short.
MAX_OTHERS = 30
MAX_DENOMINATOR = 1_000


def is_movable(inputs: Inputs) -> bool:
    """Whether the plot shows the whole table, so that a point is all that its row holds."""
    try:
        features, b, layout = MATRIX.features(inputs), inputs[B], MATRIX.layout(inputs)
        width, degree = len(layout.others), inputs[DEGREE]
    except InputError:
        return False
    table = features.values
    if layout.used != layout.others or table.shape != (len(b), width) or is_complex(table) or is_complex(b):
        return False
    if features.missing.any() or B.gaps(inputs).any():
        return False
    return width == 1 if degree else are_powers(table)


@dragged
def move_fitted(inputs: Draft, hand: Hand, row: int) -> None:
    if not is_movable(inputs) or row >= len(inputs[B]):
        return
    rows, b, column = list(inputs.cells(MATRIX)), list(inputs.cells(B)), _x_column(inputs)
    x, y = hand.cells([rows[row][column], b[row][0]], to_floats(_points(inputs)[row]))
    if not hand.stepping and (on_fit := _on_the_others_fit(inputs, hand, row, x)) is not None:
        (y,) = hand.written([on_fit])
    if x != rows[row][column]:
        rows[row] = _row_for(inputs, hand, x)
    b[row] = [y]
    inputs.set_rows(MATRIX, rows)
    inputs.set_rows(B, b)


@dragged
def add_fitted(inputs: Draft, hand: Hand) -> None:
    if is_movable(inputs):
        new = [hand.written(place) for place in free_places(hand, to_floats(_points(inputs)))]
        inputs.set_rows(MATRIX, inputs.cells(MATRIX) + [_row_for(inputs, hand, x) for x, _ in new])
        inputs.set_rows(B, inputs.cells(B) + [[y] for _, y in new])


def _x_column(inputs: Inputs) -> int:
    return 0 if inputs[DEGREE] else 1


def _points(inputs: Inputs) -> Array:
    return np.column_stack([inputs[MATRIX][:, _x_column(inputs)], inputs[B]])


def _degree(inputs: Inputs) -> int:
    return int(inputs[DEGREE] or inputs[MATRIX].shape[1] - 1)


def _row_for(inputs: Inputs, hand: Hand, x: str) -> list[str]:
    if inputs[DEGREE]:
        return [x]
    return hand.written(powers(np.array([read_number(x)], object), _degree(inputs))[0])


def _on_the_others_fit(inputs: Inputs, hand: Hand, row: int, x: str) -> object:
    """The height at which this point would have no residual, if the hand is near it."""
    others = np.delete(_points(inputs), row, axis=0)
    if not (_degree(inputs) < len(others) <= MAX_OTHERS and is_rational(others)):
        return None
    fit = least_squares(pseudoinverse(powers(others[:, 0], _degree(inputs))), others[:, 1])
    heights = evaluate(fit.x, np.array([read_number(x)], object))
    near = abs(to_float(heights[0]) - hand.point[1]) <= 2 * PULL * hand.frame["units"][1]
    return heights[0] if near and is_rational(heights) and heights[0].denominator <= MAX_DENOMINATOR else None
