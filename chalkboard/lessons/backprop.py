from dataclasses import replace

import numpy as np

from algorithms.backprop import Step, backprop, cost_and_delta, one_step, posed
from algorithms.errors import InputError
from algorithms.limits import bits_in
from algorithms.network import backward, forward
from algorithms.numbers import Array, is_exact, zeros
from algorithms.optimisers import descent
from chalkboard.edits.actions import Draft, action, assign, doing
from chalkboard.edits.scrubbing import scrub
from chalkboard.edits.snapping import written
from chalkboard.explain.backprop import Working
from chalkboard.explain.chain_rule import chain_rule
from chalkboard.explain.document import Block, Document, Fold, Program
from chalkboard.figures.backprop import Diagram, Place, places_of
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import typed_in_decimals, voice
from chalkboard.lessons.handles import Board, Handle
from chalkboard.lessons.talks import Talk
from chalkboard.links import backprop as link
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.notation import plain
from chalkboard.notation.grid import Rows

# New weights are written exactly up to this length, and otherwise to this many digits.
MAX_WRITTEN_BITS, WRITTEN_DIGITS = 60, 10


def layer_count(inputs: Inputs) -> int:
    return max((n for n, (w, _) in enumerate(link.LAYERS, 1) if inputs.text(w).strip()), default=1)


def activations(inputs: Inputs) -> list[str]:
    names = inputs.value_or_default(link.ACTIVATIONS)
    return (names + names[-1:] * link.MAX_LAYERS)[: layer_count(inputs)]


@remembered
def step(inputs: Inputs) -> Step:
    inputs[link.ACTIVATIONS]
    weights = []
    for layer, (w, b) in enumerate(link.LAYERS[: layer_count(inputs)], 1):
        if not inputs[w].size or len(inputs[b]) not in (0, len(inputs[w])):
            raise InputError("layer_rows", layer=layer, rows=len(inputs[w]), entries=len(inputs[b]))
        weights.append(
            np.column_stack([inputs[b] if inputs[b].size else zeros(len(inputs[w]), inputs[w]), inputs[w]])
        )
    x, t, rate = inputs[link.X], np.atleast_2d(inputs[link.T]), np.array([inputs[link.RATE]], object)
    # One output for each of several samples may be written as a flat list.
    t = t.T if t.shape == (1, len(x)) and len(weights[-1]) == 1 else t
    return backprop(
        posed(weights, activations(inputs), inputs[link.LOSS], x, t, rate, inputs[link.TRAIN_BIAS])
    )


def working(inputs: Inputs) -> Working:
    return Working(step(inputs), voice(inputs), min(inputs[link.SAMPLE], len(inputs[link.X])) - 1)


def picked(inputs: Inputs) -> Place:
    places = places_of(step(inputs).weights)
    return places[min(inputs[link.WEIGHT], len(places)) - 1]


def chain(inputs: Inputs) -> list[Block]:
    return chain_rule(working(inputs), *picked(inputs))


def document(inputs: Inputs) -> Document:
    problem = step(inputs).problem
    given = {
        "weights": problem.weights,
        "f": problem.functions,
        "loss": problem.loss,
        "x": problem.x,
        "t": problem.t,
        "rate": np.array([problem.rate]),
        "train_bias": problem.train_bias,
    }
    program = Program([one_step, forward, cost_and_delta, backward, descent], ["backprop"], given.copy)
    extras = [Fold(inputs.t(".tab.chain"), lambda: chain(inputs))]
    return replace(working(inputs).document(), extras=extras, program=program)


def talk(inputs: Inputs) -> Talk:
    """The diagram shows the problem."""
    written = document(inputs)
    return Talk([], written.steps, written.answer, lambda at: figure(inputs, at))


def records(inputs: Inputs) -> list[object]:
    return [step(inputs)]


def figure(inputs: Inputs, at_step: int | None = None) -> Figure:
    """At this step, counted from 0, or else at the last."""
    record = step(inputs)
    diagram = Diagram(record, working(inputs).sample, inputs.t)
    lit = picked(inputs) if inputs[link.TAB] == "chain" else None
    drawn = diagram.picture(2 * len(record.weights) + 1 if at_step is None else at_step, lit)
    handles = [
        _handle(diagram, place, number, place == lit)
        for number, place in enumerate(places_of(record.weights), 1)
    ]
    return Board(inputs, "network", np.empty((0, 2))).grabbable(drawn, handles)


def _handle(diagram: Diagram, place: Place, number: int, chosen: bool) -> Handle:
    layer, unit, source = place
    w, b = link.LAYERS[layer]
    cell = {"name": (w if source else b).name, "row": unit, "column": max(source - 1, 0)}
    name = diagram.t(".weight" if source else ".bias", layer=layer + 1, unit=unit + 1, source=source)
    return {
        "kind": "chosen" if chosen else "weight",
        "name": name,
        "at": diagram.label_at(place).tolist(),
        "along": diagram.ends(place).tolist() if source else None,
        "press": doing(assign, texts={link.WEIGHT.name: str(number), link.TAB.name: "chain"}),
        "scrub": doing(scrub, **cell, start=[["0"]] * diagram.sizes[layer + 1]),
    }


def link_for(record: Step) -> Texts | None:
    """This step as the page's inputs, unless its network is too large for the page."""
    problem = record.problem
    if (
        len(problem.weights) > link.MAX_LAYERS
        or max(max(u[:, 1:].shape) for u in problem.weights) > link.MAX_UNITS
    ):
        return None
    return _layer_texts(problem.weights, True) | {
        link.X.name: link.X.write_rows(_cells(problem.x[1:].T, True)),
        link.T.name: link.T.write_rows(_cells(problem.t.T, True)),
        link.ACTIVATIONS.name: link.ACTIVATIONS.write(problem.activations),
        link.LOSS.name: problem.loss,
        link.RATE.name: link.RATE.write(problem.rate),
    }


def _cells(matrix: Array, in_decimals: bool) -> Rows:
    if is_exact(matrix) and bits_in(matrix) <= MAX_WRITTEN_BITS:
        return [[written(x, in_decimals) for x in row] for row in matrix]
    return [[plain.decimal(x, WRITTEN_DIGITS) for x in row] for row in matrix]


def _layer_texts(weights: list[Array], in_decimals: bool) -> Texts:
    return {
        field.name: field.write_rows(_cells(part, in_decimals))
        for u, fields in zip(weights, link.LAYERS, strict=False)
        for field, part in zip(fields, (u[:, 1:], u[:, :1]), strict=True)
    }


@action
def step_again(inputs: Draft) -> None:
    inputs.set_texts(_layer_texts(step(inputs).updated, typed_in_decimals(inputs)))


@action
def set_activation(inputs: Draft, layer: int, value: str) -> None:
    inputs.set(
        link.ACTIVATIONS, [value if n == layer else name for n, name in enumerate(activations(inputs))]
    )


@action
def set_size(inputs: Draft, layer: int, value: str) -> None:
    """Of a layer, or of the input if `layer` is 0."""
    _resize(inputs, [int(value) if n == layer else size for n, size in enumerate(sizes(inputs))])


@action
def set_layers(inputs: Draft, value: str) -> None:
    """The output layer keeps its size and its activation."""
    (*below, outputs), (*hidden, last), count = sizes(inputs), activations(inputs), int(value)
    _resize(inputs, [*(below + below[-1:] * count)[:count], outputs])
    inputs.set(link.ACTIVATIONS, [*(hidden + (hidden[-1:] or ["logistic"]) * count)[: count - 1], last])


def sizes(inputs: Inputs) -> list[int]:
    layers = [len(inputs.cells(w)) or 1 for w, _ in link.LAYERS[: layer_count(inputs)]]
    return [len((inputs.cells(link.X) or [[""]])[0]), *layers]


def _resize(inputs: Draft, wanted: list[int]) -> None:
    """Cells that fit stay. New weights differ from each other, so that new units are no copies."""

    def fitted(rows: Rows, height: int, width: int, weights: bool = False) -> Rows:
        def cell(i: int, j: int) -> str:
            new = f"{((3 * i + 2 * j) % 7 - 3 or 4) / 10:g}" if weights else "0"
            return rows[i][j] if i < len(rows) and j < len(rows[i]) else new

        return [[cell(i, j) for j in range(width)] for i in range(height)]

    samples = len(inputs.cells(link.X)) or 1
    texts = {
        field.name: field.write_rows(fitted(inputs.cells(field), samples, width))
        for field, width in ((link.X, wanted[0]), (link.T, wanted[-1]))
    }
    for n, (w, b) in enumerate(link.LAYERS, 1):
        there = n < len(wanted)
        texts[w.name] = w.write_rows(fitted(inputs.cells(w), wanted[n], wanted[n - 1], True)) if there else ""
        texts[b.name] = b.write_rows(fitted(inputs.cells(b), wanted[n], 1)) if there else ""
    inputs.set_texts(texts)
