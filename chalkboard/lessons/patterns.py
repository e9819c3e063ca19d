"""The recall page on typed patterns, as a textbook states them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.errors import InputError
from algorithms.hopfield import energy, full_order, one_at_a_time
from algorithms.numbers import Array
from algorithms.recall import Memory, memories, recall, recall_in_turn
from chalkboard.explain import patterns as explain
from chalkboard.explain.document import Document, Program
from chalkboard.lessons.common import voice
from chalkboard.links import recall as link
from chalkboard.links.fields import Cells
from chalkboard.links.inputs import Inputs, remembered


def order_of(inputs: Inputs, size: int) -> list[int]:
    if max(inputs[link.ORDER], default=0) > size:
        raise InputError(
            "integer", field=link.ORDER.name, text=str(max(inputs[link.ORDER])), low=1, high=size
        )
    return full_order([unit - 1 for unit in inputs[link.ORDER]], size)


def _bits(inputs: Inputs, field: Cells) -> Array:
    values = inputs[field]
    for place in np.ndindex(values.shape):
        if values[place] not in (-1, 0, 1):
            row, column = (0, *place)[-2:]
            raise InputError("not_a_bit", field=field.name, row=row + 1, column=column + 1)
    return np.array([int(x) for x in values.flat]).reshape(values.shape)


@remembered
def exercise(inputs: Inputs) -> explain.Exercise:
    patterns = _bits(inputs, link.PATTERNS)
    start = _bits(inputs, link.START) if inputs[link.START].size else patterns[0]
    # Beside patterns of ±1, a 0 in the start is an unknown entry.
    signed = (patterns < 0).any() or (start < 0).any()
    if signed and (patterns == 0).any():
        raise InputError("mixed_bits")
    if not 1 < len(start) == patterns.shape[1]:
        raise InputError("pattern_length", entries=len(start), length=patterns.shape[1])
    mode, off = inputs[link.MODE] if inputs[link.MODE] != "label" else "once", -1 if signed else 0
    both = memories(np.where(patterns > 0, 1, -1))[0]
    recalls = {
        rule: recall_in_turn(each, start, order_of(inputs, len(start)), off)
        if mode == "async"
        else recall(each, start, mode == "repeat", off)
        for rule, each in both.items()
    }
    return explain.Exercise(patterns, start, off, mode, both, recalls)


def program(inputs: Inputs, patterns: Array, start: Array, off: int) -> Program:
    in_turn = inputs[link.MODE] == "async"
    given = {"patterns": patterns, "probe": start, "off": off, "mode": inputs[link.MODE]}
    given["order"] = order_of(inputs, len(start)) if in_turn else []
    core: list[Callable[..., object]] = [one_at_a_time, energy, recall_in_turn] if in_turn else [recall]
    return Program([*core, memories, Memory], ["patterns"], given.copy, [recall, recall_in_turn])


def document(inputs: Inputs) -> Document:
    record = exercise(inputs)
    code = program(inputs, record.patterns, record.start, record.off)
    return replace(explain.document(record, voice(inputs)), program=code)
