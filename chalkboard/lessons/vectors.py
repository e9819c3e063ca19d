from dataclasses import replace

from algorithms.limits import Rounding, prepare
from algorithms.vectors import Pair, compare, project
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.points import snapped
from chalkboard.explain import vectors as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import vectors as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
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


def records(inputs: Inputs) -> list[object]:
    return [pair(inputs)[0], pair(inputs)[0].projection]


def figure(inputs: Inputs) -> Figure | None:
    record = pair(inputs)[0]
    return figures.picture(record, inputs.t) if len(record.u) in (2, 3) else None


@action
def place_vector(inputs: Draft, point: list[float], widths: list[float]) -> None:
    field = link.U if inputs.value_or_default(link.PLACE) == "u" else link.V
    inputs.set_rows(field, [snapped(point, widths, 16)])
