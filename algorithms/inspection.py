"""Looking inside a recorded run: predictions, gradients, and one step of backpropagation."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.backprop import Problem, Step, backprop
from algorithms.losses import chosen_class, score
from algorithms.network import forward, layers_of
from algorithms.numbers import Array
from algorithms.runs import HEALTHY, Run
from algorithms.training import penalty_gradient, summed_gradient


def values_at(run: Run, indices: Array, points: Array, dtype: type = np.float64) -> Iterator[list[Array]]:
    """Each layer's z, then the output's s, at these points. A few epochs at a time keep memory small."""
    inputs: Array = np.ascontiguousarray(run.data.inputs(points), dtype)
    at_once = max(200_000 // (len(points) * sum(run.data.sizes(run.settings.hidden))), 1)
    for start in range(0, len(indices), at_once):
        weights: list[Array] = [u.astype(dtype) for u in run.weights(indices[start : start + at_once])]
        with np.errstate(all="ignore"):
            z, s = forward(weights, run.network.activations, inputs)
        yield [*z, s]


def output_sums(run: Run, indices: Array, points: Array, dtype: type = np.float64) -> Array:
    """The output's s at these recorded epochs: (epochs, outputs, points)."""
    return np.concatenate([values[-1] for values in values_at(run, indices, points, dtype)])


def on_test_rows(run: Run, indices: Array) -> tuple[Array, Array]:
    """Loss and score on the held-out rows."""
    loss, targets = run.network.loss, run.data.batch(run.data.test)[1]
    blocks = (values[-1] for values in values_at(run, indices, run.data.points[run.data.test]))
    losses, scores = zip(
        *((loss.cost(s, targets).mean(axis=-1), score(s, targets, run.data.classes)) for s in blocks),
        strict=True,
    )
    return np.concatenate(losses), np.concatenate(scores)


def generalises(run: Run) -> bool:
    """Solved on the training rows, and healthy on any that were held out."""
    return run.solved and (not len(run.data.test) or on_test_rows(run, np.array([-1]))[1][0] >= HEALTHY)


def misses(run: Run, index: int, rows: Array) -> tuple[float, float]:
    """A regression's root mean square error on these rows, and its largest, in the user's units."""
    errors = np.abs(predictions(run, index, run.data.points[rows]) - run.data.answers[rows])
    return float(np.sqrt((errors**2).mean())), float(errors.max())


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
    network, (x, t), sizes = run.network, run.data.batch(run.data.train), []
    for u in run.parameters[indices]:
        g = summed_gradient(network, u, x, t)[0] / x.shape[-1] + penalty_gradient(network, u)
        sizes.append([np.sqrt((layer**2).mean()) for layer in layers_of(g, network.sizes)])
    return np.array(sizes)


def unit_shares(run: Run, indices: Array, points: Array) -> Array:
    """u_j z_j for each unit of the last hidden layer, in the user's units."""
    hidden = np.concatenate([values[-2][:, 1:] for values in values_at(run, indices, points)])
    return np.asarray(run.weights(indices)[-1][:, 0, 1:, None] * hidden * run.data.answer_spread)


def backprop_step(run: Run, index: int, row: int) -> Step:
    """Plain descent on one row of the data, from a recorded epoch. The gradients include any penalty."""
    settings, classes, network = run.settings, run.data.classes, run.network
    output, loss = (
        network.loss.output.__name__,
        "cross_entropy" if classes and settings.cross_entropy else "squared",
    )
    names = [settings.activation] * len(settings.hidden) + [output]
    step = backprop(Problem(run.weights(index), names, loss, *run.data.batch(np.array([row])), settings.rate))
    penalties = layers_of(penalty_gradient(network, run.parameters[index]), network.sizes)
    return replace(step, gradients=[g + more for g, more in zip(step.gradients, penalties, strict=True)])


def telling_frames(run: Run, count: int) -> Array:
    """Up to `count` recorded epochs, dense where the loss moves and sparse along a flat tail."""
    if len(run.epochs) <= count:
        return np.arange(len(run.epochs))
    change = np.abs(np.diff(np.sqrt(run.losses), prepend=run.losses[0] ** 0.5))
    share = change / (change.sum() or 1) + 0.5 / len(change)
    # Each epoch gets a share of the frames. None can use more than one, so the excess is shared out again.
    for _ in range(20):
        share = np.minimum(share * (count - 1) / share.sum(), 1)
    marks = np.floor(np.cumsum(share))
    return np.unique([0, *np.flatnonzero(np.diff(marks, prepend=0) > 0), len(marks) - 1])
