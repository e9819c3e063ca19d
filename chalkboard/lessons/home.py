"""The home page's one neuron."""

from dataclasses import dataclass

import numpy as np

from algorithms.errors import InputError
from algorithms.limits import prepare, safe_floats
from algorithms.numbers import Array
from algorithms.perceptron import output_of, with_bias
from algorithms.surds import Number
from chalkboard import palette
from chalkboard.explain.document import Block, math
from chalkboard.figures import home as figures
from chalkboard.figures import wiring
from chalkboard.figures.film import Stage
from chalkboard.figures.parts import Figure
from chalkboard.lessons.handles import Board, line_handles, tip_handles
from chalkboard.links import home as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.notation.latex import Printer


@dataclass(frozen=True)
class Neuron:
    """`w` has the bias first."""

    x: Array
    w: Array
    s: Number
    output: int


@remembered
def neuron(inputs: Inputs) -> Neuron:
    (x,), (w,) = prepare(inputs[link.X][None], inputs[link.W][None]).arrays
    if (len(x), len(w)) != (2, 3):
        raise InputError("neuron_size")
    sums = with_bias(x[None]) @ w
    return Neuron(x, w, sums[0], int(output_of(sums, None)[0]))


def records(inputs: Inputs) -> list[object]:
    return [neuron(inputs)]


def answer(inputs: Inputs) -> list[Block]:
    record, tex = neuron(inputs), Printer("auto", 6)
    terms = [rf"{tex.factor(w)}\cdot{tex.factor(x)}" for w, x in zip(record.w[1:], record.x, strict=True)]
    return [
        inputs.t(".fires" if record.output > 0 else ".rests"),
        math(f"s = {tex(record.w[0])} + {' + '.join(terms)} = {tex(record.s)}"),
    ]


def network(inputs: Inputs) -> Stage:
    record = neuron(inputs)
    values = ["1", *map(wiring.short, record.x)]
    output = f"{record.output:+}".replace("-", "−")
    drawn = wiring.layer(inputs.t(".network"), values, [wiring.short(record.s)], [[record.w[None]]], 190)
    return drawn | {"before": [inputs.t(".bias"), "x₁", "x₂"], "after": [output], "over": inputs.t(".sum")}


def figure(inputs: Inputs) -> Figure:
    record = neuron(inputs)
    x, w = safe_floats(record.x), safe_floats(record.w)
    colour = palette.GIVEN if record.output > 0 else palette.NEGATIVE
    look = {"name": inputs.t(".line"), "colour": palette.RESULT}
    handles = line_handles(link.W, 0, inputs.cells(link.W)[0], w, figures.FRAME, look, -0.2)
    handles += tip_handles(link.X, x[None], ["x"], [link.X], colour)
    drawn = figures.plane(x, w, colour, inputs.t)
    return Board(inputs, "neuron", np.empty((0, 2))).grabbable(drawn, handles, fineness=0.5)
