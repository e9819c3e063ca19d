"""Looking inside a recorded run: predictions, gradients, and one step of backpropagation."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms import network
from algorithms.activations import ACTIVATIONS
from algorithms.losses import chosen_class
from algorithms.numbers import Array
from algorithms.optimisers import descent
from algorithms.training import Gradient, Run


@dataclass(frozen=True)
class BackpropStep:
    """One sample forward and back. `updated` is plain descent on that sample alone."""

    weights: list[Array]
    values: list[Array]
    sums: list[Array]
    outputs: Array
    target: Array
    loss: float
    deltas: list[Array]
    slopes: list[Array]
    gradients: list[Array]
    updated: list[Array]


def values_at(run: Run, indices: Array, points: Array, dtype: type = np.float64) -> Iterator[list[Array]]:
    """Every layer's values at these points, a few recorded epochs at a time so that memory stays small."""
    inputs: Array = np.ascontiguousarray(run.data.inputs(points), dtype)
    at_once = max(200_000 // (len(points) * sum(run.data.sizes(run.settings.hidden))), 1)
    for start in range(0, len(indices), at_once):
        weights: list[Array] = [u.astype(dtype) for u in run.weights(indices[start : start + at_once])]
        with np.errstate(all="ignore"):
            values = network.forward(weights, ACTIVATIONS[run.settings.activation], inputs)
        yield values


def output_sums(run: Run, indices: Array, points: Array, dtype: type = np.float64) -> Array:
    return np.concatenate([values[-1] for values in values_at(run, indices, points, dtype)])


def on_test_rows(run: Run, indices: Array) -> tuple[Array, Array]:
    """Loss and score on the held-out rows."""
    objective, targets = run.settings.objective(run.data), run.data.batch(run.data.test)[1]
    blocks = (values[-1] for values in values_at(run, indices, run.data.points[run.data.test]))
    losses, scores = zip(
        *((objective.loss(s, targets), objective.score(s, targets)) for s in blocks), strict=True
    )
    return np.concatenate(losses), np.concatenate(scores)


def predictions(run: Run, index: int, points: Array) -> Array:
    """Each point's class, or its value in the user's units."""
    sums = output_sums(run, np.array([index]), points)[0]
    return chosen_class(sums) if run.data.classes else run.data.in_user_units(sums[0])


def confusion(run: Run, index: int, rows: Array) -> Array:
    """Counts by true class (down) and predicted class (across)."""
    counts = np.zeros((run.data.classes, run.data.classes), int)
    np.add.at(counts, (run.data.answers[rows], predictions(run, index, run.data.points[rows])), 1)
    return counts


def gradient_sizes(run: Run, indices: Array) -> Array:
    """The root mean square of each layer's gradient, one row for each of these recorded epochs."""
    inputs, targets = run.data.batch(run.data.train)
    gradient, sizes = Gradient(run.parameters[0].copy(), run.data, run.settings), []
    for index in indices:
        gradient.parameters[:] = run.parameters[index]
        gradient(inputs, targets)
        sizes.append([np.sqrt((layer**2).mean()) for layer in gradient.layers])
    return np.array(sizes)


def unit_shares(run: Run, indices: Array, points: Array) -> Array:
    """u_j z_j for each unit of the last hidden layer, in the user's units."""
    hidden = np.concatenate([values[-2][:, 1:] for values in values_at(run, indices, points)])
    return np.asarray(run.weights(indices)[-1][:, 0, 1:, None] * hidden * run.data.answer_spread)


def backprop_step(run: Run, index: int, row: int) -> BackpropStep:
    """By the very code that trains."""
    parameters = run.parameters[index].copy()
    gradient = Gradient(parameters, run.data, run.settings)
    inputs, target = run.data.batch(np.array([row]))
    values, deltas = gradient.passes(inputs, target, gradient.layers)
    gradient(inputs, target)
    weights, objective = run.weights(index), gradient.objective
    descent(parameters, run.settings.rate)(gradient.flat)
    return BackpropStep(
        weights,
        values,
        network.sums(weights, values),
        objective.outputs(values[-1]),
        target,
        float(objective.loss(values[-1], target)),
        deltas,
        [gradient.activation.slope(z[1:]).astype(float) for z in values[1:-1]],
        gradient.layers,
        gradient.weights,
    )


def telling_frames(run: Run, count: int) -> Array:
    """Up to `count` recorded epochs, dense where the loss moves and sparse along a flat tail."""
    if len(run.epochs) <= count:
        return np.arange(len(run.epochs))
    change = np.abs(np.diff(np.sqrt(run.losses), prepend=run.losses[0] ** 0.5))
    share = change / (change.sum() or 1) + 0.5 / len(change)
    # No epoch can give more than one frame, so what the busiest cannot use goes to the rest.
    for _ in range(20):
        share = np.minimum(share * (count - 1) / share.sum(), 1)
    marks = np.floor(np.cumsum(share))
    return np.unique([0, *np.flatnonzero(np.diff(marks, prepend=0) > 0), len(marks) - 1])
