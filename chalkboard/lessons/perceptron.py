from dataclasses import replace
from itertools import islice

import numpy as np

from algorithms.limits import Rounding, safe_floats
from algorithms.numbers import Array
from algorithms.perceptron import Learning, is_mistake, learn, next_mistake, perceptron_rule, prepare_samples
from algorithms.separability import Verdict, mistake_bound, verdict
from chalkboard import palette
from chalkboard.edits.actions import Draft, action, assign, doing
from chalkboard.edits.dragging import Hand, dragged
from chalkboard.edits.loading import own_points
from chalkboard.edits.points import move_point, paint_points, remove_point
from chalkboard.explain import separability
from chalkboard.explain.document import Block, Document, Fold, Program
from chalkboard.explain.perceptron import Homework
from chalkboard.figures.film import Film, still
from chalkboard.figures.parts import Figure
from chalkboard.figures.perceptron import Scene
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import POINT_FINENESS, Board, line_handles, point_handles
from chalkboard.lessons.table import complete_rows, labels_of, remarks
from chalkboard.links import perceptron as link
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.labelled import classes_in
from chalkboard.links.perceptron import LABELS
from chalkboard.links.spec import SEED
from chalkboard.links.table import KINDS
from chalkboard.notation.samples import gaps_among, signs_of


@remembered
def classes(inputs: Inputs) -> list[str]:
    return classes_in(inputs.text(LABELS))


@remembered
def complete(inputs: Inputs) -> Array:
    """Only a loaded table has gaps. Among typed labels, an empty one is still to be filled in."""
    labels = labels_of(inputs, link.POINTS)
    return complete_rows(inputs, link.POINTS, gaps_among(labels) & bool(inputs.text(KINDS)))


@remembered
def samples(inputs: Inputs) -> Array:
    points: Array = inputs[link.POINTS]
    return points.compress(complete(inputs), axis=0)


@remembered
def signs(inputs: Inputs) -> tuple[dict[int, str], Array]:
    labels = inputs[LABELS][complete(inputs)].tolist()
    return signs_of(labels, len(labels), inputs[link.POSITIVE], inputs[link.SWAP])


@remembered
def learning(inputs: Inputs) -> tuple[Learning, Rounding | None]:
    points, labels = samples(inputs), signs(inputs)[1]
    prepared = prepare_samples(
        points, inputs[link.W], inputs[link.RATE], inputs[link.BIAS], inputs[link.THRESHOLD]
    )
    points, start, (rate,) = prepared.arrays
    online = inputs[link.RULE] == "online"
    return learn(
        points, labels, start, rate, online, inputs[link.EPOCHS], inputs[link.BIAS], inputs[link.THRESHOLD]
    ), prepared.rounding


@remembered
def separation(inputs: Inputs) -> Verdict:
    return verdict(samples(inputs), signs(inputs)[1], inputs[link.BIAS])


@remembered
def proof(inputs: Inputs) -> list[Block]:
    found, data = separation(inputs), (samples(inputs), signs(inputs)[1], inputs[link.BIAS])
    blocks = separability.proof(found, *data, voice(inputs))
    if found.kind != "separable" or not (bound := mistake_bound(*data)):
        return blocks
    return blocks + separability.mistakes_allowed(bound, learning(inputs)[0], voice(inputs))


@remembered
def scene(inputs: Inputs) -> Scene:
    names, labels = signs(inputs)
    features = link.POINTS.features(inputs).names
    return Scene(samples(inputs), labels, names, features, inputs[link.BIAS], inputs.t, board(inputs).ranges)


@remembered
def film(inputs: Inputs, including: int) -> Film:
    made = scene(inputs).film(learning(inputs)[0], including)
    first, *others = made.stages
    return replace(made, stages=[first | {"figure": _grabbable(inputs, first["figure"], True)}, *others])


@remembered
def cost_film(inputs: Inputs, including: int) -> Film:
    return scene(inputs).cost_film(learning(inputs)[0], including)


def picture_at(inputs: Inputs, update: int) -> Figure:
    made = scene(inputs).film(learning(inputs)[0].first(update), 0)
    return _grabbable(inputs, still(made.stages[0]), True)


def verdict_picture(inputs: Inputs) -> Figure:
    return _grabbable(inputs, scene(inputs).verdict(separation(inputs)), False)


def can_paint(inputs: Inputs) -> bool:
    return link.POINTS.is_a_plane(inputs) and len(classes(inputs)) <= 2


def board(inputs: Inputs) -> Board:
    return Board(inputs, "samples", safe_floats(samples(inputs)))


def _grabbable(inputs: Inputs, drawn: Figure, with_start: bool) -> Figure:
    plane, view = board(inputs), scene(inputs)
    if plane.points.shape[1] != 2:
        return drawn
    handles = []
    if link.POINTS.is_a_plane(inputs):
        edits = doing(move_sample), doing(remove_point, name=link.POINTS.name)
        handles += point_handles(plane.points, np.flatnonzero(complete(inputs)), *edits)
    if with_start:
        w, look = learning(inputs)[0].weights[0], {"name": inputs.t(".plot.start"), "colour": palette.HEBB}
        cells = inputs.cells(link.W)[0] if inputs[link.W].size else ["0"] * len(w)
        handles += line_handles(link.W, 0, cells, view.full(w), view.ranges, look)
    return plane.grabbable(
        drawn, handles, doing(paint_samples) if can_paint(inputs) else None, POINT_FINENESS
    )


def homework(inputs: Inputs) -> Homework:
    return Homework(
        learning(inputs)[0],
        voice(inputs),
        inputs[link.NOTATION] == "hagan" and inputs[link.THRESHOLD] is None,
    )


def document(inputs: Inputs) -> Document:
    work = homework(inputs)
    summary = separability.summary(separation(inputs), inputs[link.BIAS], voice(inputs))
    if separation(inputs).kind == "touching" and inputs[link.THRESHOLD] is not None:
        summary += " " + inputs.t(".verdict.no_margin")
    proved = Fold(inputs.t(".tab.proof"), lambda: proof(inputs))
    record, rounding = learning(inputs)
    given = {
        "x": record.samples,
        "y": record.labels,
        "w": record.weights[0],
        "rate": np.array([record.rate]),
        "online": record.online,
        "threshold": np.array([record.threshold] * (record.threshold is not None)),
        "updates": len(record.causes),
    }
    program = Program([perceptron_rule, is_mistake, next_mistake], ["perceptron"], given.copy, [islice])
    return replace(
        work.document(
            signs(inputs)[0], [summary, *remarks(inputs, link.POINTS, complete(inputs))], proved, rounding
        ),
        program=program,
    )


def records(inputs: Inputs) -> list[object]:
    return [learning(inputs)[0], separation(inputs)]


def figure(inputs: Inputs) -> Figure:
    """The last boundary or, with too many features to draw, the cost at each update."""
    return still(film(inputs, 0).stages[0])


def brushes(inputs: Inputs) -> list[str]:
    """The classes that a click can add, −1 first."""
    return [signs(inputs)[0].get(sign, str(sign)) for sign in (-1, 1)]


@dragged
def move_sample(inputs: Draft, hand: Hand, row: int) -> None:
    move_point(inputs, hand, link.POINTS, row)


@dragged
def paint_samples(inputs: Draft, hand: Hand) -> None:
    if can_paint(inputs):
        paint_points(inputs, hand, link.POINTS, brushes(inputs))


@action
def draw_clouds(inputs: Draft, texts: Texts) -> None:
    assign(inputs, texts)
    if not (inputs.error_in(link.GAP) or inputs.error_in(SEED)):
        clouds = link.clouds(inputs[link.GAP], inputs[SEED])
        own_points(inputs, link.POINTS, link.POINTS.rows(clouds["points"]), LABELS.rows(clouds["labels"]))
