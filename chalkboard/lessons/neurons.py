"""Several output neurons. Each learns its own column of the labels, just as a lone one would."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array, alike
from algorithms.perceptron import Learning
from chalkboard.edits.actions import doing
from chalkboard.edits.points import remove_point
from chalkboard.explain.document import Block, Document, Failed, Fold, math
from chalkboard.figures.film import Stage
from chalkboard.figures.parts import Figure
from chalkboard.lessons import perceptron as lone
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import POINT_FINENESS, point_handles
from chalkboard.lessons.talks import Talk
from chalkboard.links import perceptron as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.palette import RESULT, paint

MAX_NEURONS = 6


@dataclass(frozen=True)
class Layer:
    """`w` has a row for each neuron, with any bias first."""

    neurons: list[Learning]

    @property
    def w(self) -> Array:
        return np.array(alike(*(each.w for each in self.neurons)))


def count(inputs: Inputs) -> int:
    return len((inputs.cells(link.LABELS) or [[""]])[0])


@remembered
def each_alone(inputs: Inputs) -> list[Inputs]:
    labels, starts = inputs.cells(link.LABELS), inputs.cells(link.W) if inputs[link.W].size else []
    if len(starts) not in (0, count(inputs)) or count(inputs) > MAX_NEURONS:
        raise InputError("neuron_count", columns=count(inputs), rows=len(starts), limit=MAX_NEURONS)
    own = [
        {
            link.LABELS.name: link.LABELS.write_rows([[row[j]] for row in labels]),
            link.W.name: link.W.write_rows(starts[j : j + 1]),
        }
        for j in range(count(inputs))
    ]
    return [Inputs(link.SPEC, inputs.texts | texts, inputs.t.language) for texts in own]


def on_show(inputs: Inputs) -> Inputs:
    """The inputs of the neuron whose working is shown, which are the page's own if it is alone."""
    if count(inputs) == 1 and inputs[link.W].ndim == 1:
        return inputs
    alone = each_alone(inputs)
    return alone[min(inputs[link.NEURON], len(alone)) - 1]


def layer(inputs: Inputs) -> Layer:
    return Layer([lone.learning(one)[0] for one in each_alone(inputs)])


def document(inputs: Inputs) -> Document:
    if on_show(inputs) is inputs:
        return lone.document(inputs)
    t, tex, record, alone = inputs.t, voice(inputs).tex, layer(inputs), each_alone(inputs)
    documents, bias = [lone.document(one) for one in alone], inputs[link.BIAS]
    answer: list[Block] = []
    for j, each in enumerate(documents, 1):
        ending = each.answer[0]
        assert isinstance(ending, str)
        answer.append(Failed.unless(not isinstance(ending, Failed), f"{t('.neuron', number=j)}: {ending}"))
    weights = [f"W = {tex(record.w[:, int(bias) :])}", *[f"b = {tex(record.w[:, 0])}"] * bias]
    answer += [math(*(paint(RESULT, part) for part in weights)), lone.homework(alone[0]).convention()]
    steps = [
        Fold(f"{t('.neuron', number=j)}: {step.title}", step.build)
        for j, each in enumerate(documents, 1)
        for step in each.steps
    ]
    return replace(
        lone.document(on_show(inputs)), answer=answer, steps=steps, results=lambda: {"w": record.w}
    )


def figure(inputs: Inputs) -> Figure:
    """With several neurons on a plane, the regions that their lines make."""
    one = on_show(inputs)
    if one is inputs or lone.samples(one).shape[1] != 2:
        return lone.figure(one)
    board, rows = lone.board(one), np.flatnonzero(lone.complete(one))
    drawn = lone.scene(one).regions(layer(inputs).neurons, [inputs.cells(link.LABELS)[k] for k in rows])
    edits = doing(lone.move_sample), doing(remove_point, name=link.POINTS.name)
    handles = point_handles(board.points, rows, *edits) if link.POINTS.is_a_plane(inputs) else []
    return board.grabbable(drawn, handles, None, POINT_FINENESS)


def network(inputs: Inputs) -> Stage:
    return lone.scene(on_show(inputs)).network([layer(inputs).w])


def talk(inputs: Inputs) -> Talk:
    """The picture shows the points. Of several neurons, the steps are those of the one on show."""
    one = on_show(inputs)
    steps = lone.homework(one).steps()

    def picture(step: int) -> Figure:
        if step == len(steps) and one is not inputs:
            return figure(inputs)
        drawn = lone.picture_at(one, step)
        return drawn if one is inputs else drawn | {"grab": None}

    rate = math(rf"\rho = {voice(inputs).tex(inputs[link.RATE])}")
    return Talk([rate], steps, document(inputs).answer, picture)


def records(inputs: Inputs) -> list[object]:
    return (
        lone.records(inputs) if on_show(inputs) is inputs else [layer(inputs), *lone.records(on_show(inputs))]
    )
