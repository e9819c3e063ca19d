from dataclasses import replace

import numpy as np

from algorithms.limits import Rounding, prepare
from algorithms.numbers import to_floats
from algorithms.vectors import Pair, compare, project
from chalkboard.explain import vectors as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import vectors as figures
from chalkboard.figures.lecture import only_given
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, tip_handles
from chalkboard.lessons.talks import Talk
from chalkboard.links import vectors as link
from chalkboard.links.inputs import Inputs, remembered


@remembered
def pair(inputs: Inputs) -> tuple[Pair, Rounding | None]:
    prepared = prepare(inputs[link.U][None], inputs[link.V][None])
    return compare(*(rows[0] for rows in prepared.arrays)), prepared.rounding


def document(inputs: Inputs) -> Document:
    record, rounding = pair(inputs)
    program = Program([project, compare], ["vectors", "arrows"], lambda: {"u": record.u, "v": record.v})
    return replace(explain.document(record, rounding, voice(inputs)), program=program)


def talk(inputs: Inputs) -> Talk:
    def picture(step: int) -> Figure | None:
        drawn = figure(inputs, step)
        return only_given(drawn) if drawn and step < figures.PROJECTION_STEP else drawn

    return Talk.of(document(inputs), picture)


def records(inputs: Inputs) -> list[object]:
    return [pair(inputs)[0], pair(inputs)[0].projection]


def figure(inputs: Inputs, step: int = 0) -> Figure | None:
    record = pair(inputs)[0]
    if len(record.u) not in (2, 3):
        return None
    tips = to_floats(np.array([record.u, record.v]))
    board, both = Board(inputs, "pair", tips), (link.U, link.V)
    drawn = figures.picture(record, inputs.t, step, board.ranges)
    if len(record.u) == 3:
        return drawn
    return board.grabbable(
        drawn, tip_handles(link.U, tips[:1], "u", both) + tip_handles(link.V, tips[1:], "v", both)
    )
