from algorithms.limits import Rounding, prepare
from algorithms.vectors import Pair, compare
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.points import snapped
from chalkboard.explain import vectors as explain
from chalkboard.explain.document import Document
from chalkboard.lessons.common import voice
from chalkboard.links import vectors as link
from chalkboard.links.inputs import Inputs, remembered


@remembered
def pair(inputs: Inputs) -> tuple[Pair, Rounding | None]:
    prepared = prepare(inputs[link.U][None], inputs[link.V][None])
    return compare(*(rows[0] for rows in prepared.arrays)), prepared.rounding


def document(inputs: Inputs) -> Document:
    return explain.document(*pair(inputs), voice(inputs))


@action
def place_vector(inputs: Draft, point: list[float], widths: list[float]) -> None:
    field = link.U if inputs.value_or_default(link.PLACE) == "u" else link.V
    inputs.set_rows(field, [snapped(point, widths, 16)])
