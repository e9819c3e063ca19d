from dataclasses import replace

import numpy as np

from algorithms import capacity, pictures
from algorithms.errors import InputError
from algorithms.recall import Attempt, Memory, Probe, damaged, memories, recall, recall_in_turn
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import recall as explain
from chalkboard.explain.document import Document, Program
from chalkboard.figures import recall as figures
from chalkboard.figures.parts import Figure
from chalkboard.lessons import patterns
from chalkboard.lessons.common import Job, voice
from chalkboard.links import recall as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.spec import SEED
from chalkboard.notation.pictures import MAX_PICTURES
from chalkboard.text import sub

PROBES_PER_LEVEL = 400


def typed_names(inputs: Inputs) -> list[str]:
    count = len(inputs[link.PICTURES])
    return (inputs.value_or_default(link.NAMES) + [""] * count)[:count]


def names(inputs: Inputs) -> list[str]:
    return [name or sub("p", q + 1) for q, name in enumerate(typed_names(inputs))]


def probed(inputs: Inputs) -> int:
    return min(inputs[link.PROBE], len(inputs[link.PICTURES])) - 1


@remembered
def both_rules(inputs: Inputs, labelled: bool) -> tuple[dict[str, Memory], int]:
    stored = inputs[link.PICTURES]
    return memories(stored.reshape(len(stored), -1), labelled)


def probe(inputs: Inputs) -> Probe:
    picture, flips = inputs[link.PICTURES][probed(inputs)], inputs[link.FLIPS]
    if max(flips, default=0) > picture.size:
        raise InputError("integer", field=link.FLIPS.name, text=str(max(flips)), low=1, high=picture.size)
    hiding = inputs[link.HIDE], int(inputs[link.HIDDEN])
    return damaged(picture, inputs[link.NOISE], [k - 1 for k in flips], *hiding, inputs[SEED])


@remembered
def attempt(inputs: Inputs) -> Attempt:
    mode, given = inputs[link.MODE], probe(inputs)
    both, rank = both_rules(inputs, mode == "label")
    recalls = {
        rule: recall_in_turn(each, given.values, patterns.order_of(inputs, len(given.values)))
        if mode == "async"
        else recall(each, given.values, mode == "repeat")
        for rule, each in both.items()
    }
    return Attempt(inputs[link.PICTURES], names(inputs), rank, probed(inputs), given, mode, both, recalls)


def is_typed(inputs: Inputs) -> bool:
    return inputs.value_or_default(link.SOURCE) == "patterns"


def document(inputs: Inputs) -> Document:
    if is_typed(inputs):
        return patterns.document(inputs)
    record = attempt(inputs)
    if record.mode == "async":
        stored = record.pictures.reshape(len(record.pictures), -1)
        program = patterns.program(inputs, stored, record.probe.values, -1)
        return replace(explain.document(record, voice(inputs)), program=program)
    given = {"pictures": record.pictures, "probe": record.probe.values}
    options = {"labelled": record.mode == "label", "recurrent": record.mode == "repeat"}
    program = Program([recall, memories, Memory], ["recall"], lambda: {**given, **options})
    return replace(explain.document(record, voice(inputs)), program=program)


def records(inputs: Inputs) -> list[object]:
    return [patterns.exercise(inputs) if is_typed(inputs) else attempt(inputs)]


def figure(inputs: Inputs) -> Figure:
    """Each rule's net inputs, as a picture or, for labels, as one row. Or the falling energy."""
    record = patterns.exercise(inputs) if is_typed(inputs) else attempt(inputs)
    if record.mode == "async":
        return figures.energies(record.recalls, inputs.t)
    flat = is_typed(inputs) or record.mode == "label"
    return figures.nets(record.recalls, (1, -1) if flat else inputs[link.PICTURES].shape[1:], inputs.t)


@remembered
def against_noise(inputs: Inputs) -> dict[str, capacity.Estimate]:
    stored = inputs[link.PICTURES]
    options = inputs[link.MODE] == "repeat", PROBES_PER_LEVEL, inputs[SEED]
    return {
        rule: capacity.against_noise(memory, stored.reshape(len(stored), -1), *options)
        for rule, memory in both_rules(inputs, False)[0].items()
    }


@remembered
def capacity_sweep(inputs: Inputs) -> Job[dict[str, list[list[float]]]]:
    results: dict[str, list[list[float]]] = {}
    options = inputs[link.SIZE], inputs[link.NOISE], inputs[link.TRIALS], inputs[SEED]
    return Job(results, capacity.sweep(results, *options))


def _within(cells: list[list[int]], shape: tuple[int, ...]) -> list[list[int]]:
    """The pictures may have been replaced by smaller ones since these were drawn on."""
    return [[row, column] for row, column in cells if row < shape[-2] and column < shape[-1]]


@action
def paint(inputs: Draft, picture: int, cells: list[list[int]], bit: int) -> None:
    stored = inputs[link.PICTURES].copy()
    for row, column in _within(cells, stored.shape) if picture < len(stored) else []:
        stored[picture, row, column] = bit
    inputs.set(link.PICTURES, stored)


@action
def damage(inputs: Draft, picture: int, cells: list[list[int]], bit: int) -> None:
    """Painting on the probe flips, by hand, the pixels that the noise left otherwise."""
    shape, given, flips = inputs[link.PICTURES].shape, probe(inputs), set(inputs[link.FLIPS])
    for k in (row * shape[2] + column for row, column in _within(cells, shape)):
        if not given.hidden[k]:
            flips = flips - {k + 1} if given.noisy[k] == bit else flips | {k + 1}
    inputs.set(link.FLIPS, tuple(sorted(flips)))


@action
def add_picture(inputs: Draft) -> None:
    stored = inputs[link.PICTURES]
    inputs.set(link.PICTURES, np.concatenate([stored, np.full_like(stored[:1], -1)])[:MAX_PICTURES])


@action
def clear_picture(inputs: Draft, picture: int) -> None:
    stored = inputs[link.PICTURES].copy()
    stored[picture : picture + 1] = -1
    inputs.set(link.PICTURES, stored)


@action
def remove_picture(inputs: Draft, picture: int) -> None:
    stored, labels, source = inputs[link.PICTURES], typed_names(inputs), probed(inputs)
    if not picture < len(stored) > 1:
        return
    if picture == source:
        inputs.effects.notices.append(InputError("probe_removed"))
    # The probe keeps its picture, and its damage, though the picture's number may change.
    number, flips = (1, "") if picture == source else (source + (source < picture), inputs.text(link.FLIPS))
    inputs.set_texts({link.PROBE.name: str(number), link.FLIPS.name: flips})
    inputs.set(link.PICTURES, np.delete(stored, picture, axis=0))
    inputs.set(link.NAMES, labels[:picture] + labels[picture + 1 :])


@action
def resize_pictures(inputs: Draft, value: str) -> None:
    """Always from the pictures as they were drawn, so that going back to their size restores them."""
    drawn = inputs.note(link.PICTURES, "drawn") or inputs.text(link.PICTURES)
    inputs.set(link.PICTURES, pictures.resized(link.PICTURES.read(drawn), int(value)))
    inputs.set(link.FLIPS, ())
    inputs.set_note(link.PICTURES, "drawn", drawn)


@action
def randomise_pictures(inputs: Draft) -> None:
    drawn = pictures.correlated(inputs[link.PICTURES].shape, inputs[link.CORRELATION] / 100, inputs[SEED])
    inputs.set_texts(link.stored(drawn))
    inputs.set(link.FLIPS, ())
