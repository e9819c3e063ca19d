from dataclasses import replace

from algorithms.gram_schmidt import GramSchmidt, gram_schmidt, inner, orthogonalise
from algorithms.limits import Rounding, prepare, shows_working
from algorithms.numbers import Array, is_complex, to_floats
from algorithms.polynomials import integral_metric, orthogonal_polynomials, prepare_polynomials
from chalkboard.explain.document import Document, Program
from chalkboard.explain.gram_schmidt import Blackboard
from chalkboard.figures import gram_schmidt as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, tip_handles
from chalkboard.lessons.talks import Talk
from chalkboard.links import gram_schmidt as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.text import sub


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
    say = voice(inputs)
    return Blackboard(record, replace(say, tex=replace(say.tex, variable=_variable(inputs))), interval)


def _variable(inputs: Inputs) -> str:
    return link.FUNCTIONS.variable(inputs.text(link.FUNCTIONS))


def document(inputs: Inputs) -> Document:
    record, interval, rounding = process(inputs)
    if interval is None:
        program = Program([orthogonalise, inner], ["gram_schmidt", "arrows"], lambda: {"y": record.inputs})
    else:
        given = {"y": record.inputs, "interval": interval}
        program = Program([orthogonalise, inner, integral_metric], ["polynomials"], given.copy)
    return replace(blackboard(inputs).document(rounding), program=program)


def talk(inputs: Inputs) -> Talk:
    """A heatmap of the basis would give the answer away."""
    record, interval, _ = process(inputs)
    by_steps = (interval is not None or record.inputs.shape[1] <= 3) and not is_complex(record.inputs)
    return Talk.of(document(inputs), lambda step: figure(inputs, step) if by_steps else None)


def records(inputs: Inputs) -> list[object]:
    return [process(inputs)[0]]


def figure(inputs: Inputs, step: int | None = None) -> Figure | None:
    """Of this step, counted from 0, or else of the end."""
    (record, interval, _), t = process(inputs), inputs.t
    k = len(record.stages)
    if step is not None and shows_working(record.inputs):
        k = min(step, k)
    if interval is not None and not is_complex(record.inputs):
        return figures.polynomial_picture(record, interval, k, _variable(inputs), t)
    if record.inputs.shape[1] in (2, 3) and not is_complex(record.inputs):
        return _arrows(inputs, record, k)
    return figures.basis_heatmap(record, t) if record.rank else None


def _arrows(inputs: Inputs, record: GramSchmidt, k: int) -> Figure:
    y = to_floats(record.inputs[: figures.MAX_ARROWS])
    board = Board(inputs, "stage", y)
    if k < len(record.stages):
        drawn, movable = figures.stage_picture(record, k, inputs.t, board.ranges), y.shape[1] == 2
    else:
        drawn = figures.normalised_picture(record, inputs.t, board.ranges)
        movable = figures.shows_inputs_at_end(record, board.ranges)
    names = [sub("y", j + 1) for j in range(len(y))]
    return board.grabbable(drawn, tip_handles(link.VECTORS, y, names, [link.VECTORS])) if movable else drawn
