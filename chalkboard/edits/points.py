"""Moving, adding and removing the points of a plot, and the tips of its arrows."""

from collections.abc import Sequence

import numpy as np

from algorithms.numbers import Array, is_complex, to_floats
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.dragging import Hand, dragged
from chalkboard.edits.grid import change_rows, grid_named
from chalkboard.edits.snapping import on_a_ray
from chalkboard.links.fields import Cells
from chalkboard.links.labelled import BRUSH
from chalkboard.notation.grid import all_cells
from chalkboard.notation.samples import read_measurements

# Each action first looks at the cells, since the data may have been replaced since the plot was drawn.


@dragged
def move_tip(inputs: Draft, hand: Hand, name: str, index: int, among: list[str]) -> None:
    """One vector of the field `name`. It snaps to being parallel or orthogonal to others `among` these."""
    vectors = {
        (each, k): vector
        for each in among
        if not inputs.error_in(field := grid_named(inputs, each))
        for k, vector in enumerate(np.atleast_2d(inputs[field]))
        if len(vector) == 2 and not is_complex(vector)
    }
    field, own = grid_named(inputs, name), vectors.pop((name, index), None)
    cells = list(all_cells(inputs.cells(field)))
    if own is None and any(cells):
        return
    directions = [way for x, y in vectors.values() for way in (np.array([x, y]), np.array([-y, x]))]
    tip = None if hand.stepping else on_a_ray(hand.point, directions, hand.frame["units"][1])
    place = slice(2 * index, 2 * index + 2)
    if tip is None and own is not None:
        cells[place] = hand.cells(cells[place], to_floats(own))
    else:
        cells[place] = hand.written(hand.snapped(hand.point) if tip is None else tip)
    inputs.set_rows(field, [cells[k : k + 2] for k in range(0, len(cells), 2)])


def move_point(inputs: Draft, hand: Hand, points: Cells, row: int) -> None:
    rows = list(inputs.cells(points))
    if row < len(rows) and len(rows[row]) == 2:
        rows[row] = hand.cells(rows[row], read_measurements([rows[row]])[0])
        inputs.set_rows(points, rows)


def paint_points(inputs: Draft, hand: Hand, points: Cells, classes: Sequence[str]) -> None:
    """Add a point of the brush's class at each place on the path that has none."""
    assert points.labels
    rows, labels = inputs.cells(points), inputs.cells(points.labels)
    if rows and len(rows[0]) == 2 and len(labels) == len(rows) and classes:
        new = [hand.written(place) for place in free_places(hand, read_measurements(rows))]
        brush = classes[min(inputs.value_or_default(BRUSH), len(classes)) - 1]
        inputs.set_rows(points, rows + new)
        inputs.set_rows(points.labels, labels + [[brush]] * len(new))


def free_places(hand: Hand, taken: Array) -> list[Array]:
    """The grid points along the hand's path, without those that are `taken`."""
    places = []
    for place in (np.array(hand.snapped(point), object) for point in hand.path):
        if not (np.abs(taken - to_floats(place)) < 1e-6 * np.array(hand.frame["units"])).all(axis=1).any():
            places.append(place)
            taken = np.vstack([taken, to_floats(place)])
    return places


@action
def remove_point(inputs: Draft, name: str, row: int) -> None:
    points = grid_named(inputs, name)
    assert points.labels
    change_rows(inputs, {name: "", points.labels.name: ""}, "remove", row)
