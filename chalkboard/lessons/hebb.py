from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.associator import (
    Associator,
    Presentation,
    associate,
    hebb_rule,
    present_in_turn,
    pseudoinverse_rule,
    unit_length,
)
from algorithms.errors import InputError
from algorithms.limits import Rounding, prepare, safe_floats
from algorithms.numbers import Array, exact
from algorithms.perceptron import with_bias
from algorithms.pseudoinverse import pseudoinverse
from chalkboard import palette
from chalkboard.explain import hebb as explain
from chalkboard.explain.document import Block, Document, Fold, Program, math
from chalkboard.figures import hebb as figures
from chalkboard.figures import wiring
from chalkboard.figures.film import Stage
from chalkboard.figures.lecture import only_given
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, tip_handles
from chalkboard.lessons.talks import Talk
from chalkboard.links import hebb as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.text import sub

UNSUPERVISED = (link.START, link.RATE, link.DECAY)


@remembered
def memory(inputs: Inputs) -> tuple[Associator, Rounding | None]:
    patterns = unit_length(inputs[link.PATTERNS]) if inputs[link.NORMALIZE] else inputs[link.PATTERNS]
    targets = inputs[link.TARGETS] if inputs[link.TARGETS].size else patterns
    prepared = prepare(with_bias(patterns) if inputs[link.BIAS] else patterns, targets)
    return associate(*prepared.arrays), prepared.rounding


def probe(inputs: Inputs) -> Array:
    given = inputs[link.PROBE] if inputs[link.PROBE].size else inputs[link.PATTERNS][0]
    if len(given) != (length := inputs[link.PATTERNS].shape[1]):
        raise InputError("probe_length", field=link.PROBE.name, entries=len(given), length=length)
    given = unit_length(given[None])[0] if inputs[link.NORMALIZE] and (given != 0).any() else given
    return with_bias(given[None])[0] if inputs[link.BIAS] else given


def names(inputs: Inputs) -> list[str]:
    count = len(inputs[link.PATTERNS])
    return [name or sub("p", q + 1) for q, name in enumerate((inputs[link.NAMES] + [""] * count)[:count])]


def reading(inputs: Inputs) -> explain.Reading:
    return explain.Reading(inputs[link.BIAS], inputs[link.OUTPUT] == "sign")


def usual_start(inputs: Inputs) -> Array:
    rows, columns = memory(inputs)[0].hebb.weights.shape
    return exact(np.eye(rows, columns, dtype=int).tolist())


@remembered
def presentations(inputs: Inputs) -> tuple[list[Presentation], Rounding | None]:
    start = inputs[link.START] if inputs[link.START].size else usual_start(inputs)
    record, rate, decay = memory(inputs)[0], inputs[link.RATE], inputs[link.DECAY]
    try:
        return present_in_turn(record, start, rate, decay, link.SHOWN.high)
    except InputError as error:
        raise (error.at(field=link.START.name) if error.code == "start_shape" else error) from None


def document(inputs: Inputs) -> Document:
    record, rounding = memory(inputs)
    typed = inputs[link.PATTERNS] if inputs[link.NORMALIZE] else None
    probed = (
        probe(inputs)
        if inputs.value_or_default(link.PROBE).shape == inputs[link.PATTERNS].shape[1:]
        else None
    )
    given = {"P": record.patterns.T, "T": record.targets.T}
    program = Program([hebb_rule, pseudoinverse_rule], ["hebb"], given.copy, [pseudoinverse])
    written = explain.document(record, typed, probed, rounding, voice(inputs), reading(inputs))
    on_show = inputs[link.TAB] == "unsupervised" and not any(map(inputs.error_in, UNSUPERVISED))
    extras = [*written.extras, *(_unsupervised_run(inputs) if on_show else [])]
    return replace(written, extras=extras, program=program)


def _unsupervised_run(inputs: Inputs) -> list[Fold]:
    """Each presentation so far, unless the starting W does not fit."""
    t, say, count = inputs.t, voice(inputs), inputs[link.SHOWN]
    try:
        history = presentations(inputs)[0][:count]
    except InputError:
        return []
    rates = math(rf"\alpha = {say.tex(inputs[link.RATE])}", rf"\gamma = {say.tex(inputs[link.DECAY])}")
    return [
        Fold(t(".tab.unsupervised"), lambda: [rates]),
        *(
            Fold(f"{t('.tab.unsupervised')} {n}", partial(explain.presentation, shown, say))
            for n, shown in enumerate(history, 1)
        ),
    ]


def answer(inputs: Inputs) -> list[Block]:
    return [*[inputs.t(".auto")] * (not inputs[link.TARGETS].size), *document(inputs).answer]


def talk(inputs: Inputs) -> Talk:
    written, drawn = document(inputs), plane(inputs) if is_flat(inputs) else figure(inputs)
    return Talk.of(written, lambda step: drawn if step == len(written.steps) else only_given(drawn))


def records(inputs: Inputs) -> list[object]:
    return [memory(inputs)[0]]


def figure(inputs: Inputs) -> Figure:
    record = memory(inputs)[0]
    if not is_flat(inputs):
        return figures.outputs(record, inputs.t)
    return figures.outputs(record, inputs.t, None if _probe_in_plane(inputs) is None else probe(inputs), 230)


def has_room_for_network(inputs: Inputs) -> bool:
    return bool(memory(inputs)[0].hebb.weights.size <= wiring.MAX_EDGES)


def network(inputs: Inputs) -> Stage:
    """Each edge has the weight that each rule gives it."""
    record = memory(inputs)[0]
    nodes = ["1"] * inputs[link.BIAS] + [f"p[{i + 1}]" for i in range(inputs[link.PATTERNS].shape[1])]
    outputs = (
        [f"a[{j + 1}]" for j in range(record.targets.shape[1])] if record.targets.shape[1] > 1 else ["a"]
    )
    both, colours = [record.hebb.weights, record.pinv.weights], (palette.HEBB, palette.RESULT)
    return wiring.layer(inputs.t(".network"), nodes, outputs, [both], colours=colours)


def is_flat(inputs: Inputs) -> bool:
    return bool(inputs[link.PATTERNS].shape[1] == 2)


def plane(inputs: Inputs) -> Figure:
    patterns, given = inputs[link.PATTERNS], _probe_in_plane(inputs)
    p = safe_floats(patterns[: figures.MAX_ARROWS])
    tip = p[:0] if given is None else safe_floats(given[None])
    board, among = Board(inputs, "plane", np.vstack([p, tip])), (link.PATTERNS, link.PROBE)
    handles = tip_handles(link.PATTERNS, p, [sub("p", q + 1) for q in range(len(p))], among[:1])
    handles += tip_handles(link.PROBE, tip, [inputs.t(".field.probe")], among, palette.MUTED)
    if draws_boundaries(inputs):
        drawn = figures.boundaries(memory(inputs)[0], patterns, given, inputs.t, board.ranges)
    else:
        drawn = figures.plane(patterns, given, inputs.t, board.ranges)
    return board.grabbable(drawn, handles)


def draws_boundaries(inputs: Inputs) -> bool:
    """A bias beside normalised patterns makes a boundary that is no line among the typed ones."""
    straight = not (inputs[link.BIAS] and inputs[link.NORMALIZE])
    return inputs[link.OUTPUT] == "sign" and memory(inputs)[0].targets.shape[1] == 1 and straight


def _probe_in_plane(inputs: Inputs) -> Array | None:
    """As typed. On its own tab, a probe that is not typed is the first pattern."""
    given = inputs.value_or_default(link.PROBE)
    if not given.size and inputs[link.TAB] == "probe" and not inputs.error_in(link.PROBE):
        given = inputs[link.PATTERNS][0]
    return given if len(given) == 2 else None
