"""What the hand does on the trainer: to its points, its layers and the length of its run."""

from itertools import count

import numpy as np

from chalkboard.edits import points
from chalkboard.edits.actions import Draft, action, doing
from chalkboard.edits.dragging import Hand, dragged
from chalkboard.edits.loading import own_points
from chalkboard.figures.film import Stage
from chalkboard.lessons.handles import POINT_FINENESS, point_handles
from chalkboard.lessons.mlp import board, source, training
from chalkboard.links import mlp as link
from chalkboard.links.inputs import Inputs
from chalkboard.links.labelled import BRUSH, classes_in
from chalkboard.notation.samples import MAX_CLASSES

FIRST_LAYER_UNITS = 4


def is_a_plane(inputs: Inputs) -> bool:
    """Whether the plot shows the whole table."""
    if inputs[link.DATASET] == "own":
        return link.POINTS.is_a_plane(inputs)
    return len(source(inputs).features) == 2


def brushes(inputs: Inputs) -> list[str]:
    """The classes that can be painted, with one that is new."""
    # Removing points may have left one class, which trains nothing, and painting is the way out.
    lone = classes_in(inputs.text(link.LABELS)) if inputs[link.DATASET] == "own" else []
    classes = lone if len(lone) == 1 else source(inputs).classes
    if not (classes and is_a_plane(inputs)):
        return []
    unused = next(name for name in map(str, count(len(classes) * (len(classes) > 1))) if name not in classes)
    return [*classes, unused][:MAX_CLASSES]


def grabbable(inputs: Inputs, stage: Stage) -> Stage:
    if not is_a_plane(inputs):
        return stage
    table, rows = board(inputs), np.flatnonzero(source(inputs).complete)
    handles = point_handles(table.points, rows, doing(move_example), doing(remove_example))
    paint = doing(paint_examples) if brushes(inputs) else None
    drawn = table.grabbable(stage["figure"], handles, paint, 3 * POINT_FINENESS, always_decimals=True)
    return stage | {"figure": drawn}


@dragged
def move_example(inputs: Draft, hand: Hand, row: int) -> None:
    if is_a_plane(inputs):
        adopt_points(inputs)
        points.move_point(inputs, hand, link.POINTS, row)


@dragged
def paint_examples(inputs: Draft, hand: Hand) -> None:
    if classes := brushes(inputs):
        adopt_points(inputs)
        points.paint_points(inputs, hand, link.POINTS, classes)


@action
def remove_example(inputs: Draft, row: int) -> None:
    adopt_points(inputs)
    points.remove_point(inputs, link.POINTS.name, row)


@action
def change_units(inputs: Draft, layer: int, by: int) -> None:
    sizes = list(inputs[link.HIDDEN])
    if layer < len(sizes):
        sizes[layer] = min(max(sizes[layer] + by, 1), link.HIDDEN.high)
        _set_layers(inputs, sizes)


@action
def change_layers(inputs: Draft, by: int) -> None:
    """A new layer comes last, and is as wide as the one before it."""
    sizes = list(inputs[link.HIDDEN])
    _set_layers(inputs, sizes + (sizes[-1:] or [FIRST_LAYER_UNITS]) if by > 0 else sizes[:-1])


def _set_layers(inputs: Draft, sizes: list[int]) -> None:
    """Typed weights fit only the network that they were typed for."""
    inputs.set_texts(
        {link.HIDDEN.name: link.HIDDEN.write(tuple(sizes[: link.HIDDEN.most])) or "0", link.WEIGHTS.name: ""}
    )


@action
def adopt_points(inputs: Draft) -> None:
    """The built-in points become the user's own, and the settings stay."""
    if inputs[link.DATASET] == "own":
        return
    table = source(inputs)
    staying = (link.HIDDEN, link.RATE, link.EPOCHS, link.TEST, link.EXTRAS, link.WEIGHTS, BRUSH)
    kept = {field.name: inputs.text(field) for field in staying}
    rows = [[f"{x:.3g}" for x in row] for row in np.column_stack([table.data.points, table.answers])]
    own_points(inputs, link.POINTS, [row[:-1] for row in rows], [row[-1:] for row in rows])
    inputs.set_texts({link.DATASET.name: "own", **kept})


@action
def pin(inputs: Draft) -> None:
    names = {field.name for field in link.RUN}
    inputs.set(
        link.PIN, {name: text for name, text in link.SPEC.brief(inputs.texts).items() if name in names}
    )


@action
def stop_training(inputs: Draft) -> None:
    """Where the run has got to by now, so that nothing is trained again."""
    inputs.set(link.EPOCHS, min(max(training(inputs).result.epoch, 1), inputs[link.EPOCHS]))


@action
def train_further(inputs: Draft) -> None:
    inputs.set(link.EPOCHS, min(2 * inputs[link.EPOCHS], link.EPOCHS.high))
    inputs.set(link.STOP, False)
