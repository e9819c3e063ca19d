"""Problems on LMS and on one step of backpropagation: how they are drawn, and their questions and slips."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from flint import fmpq

from algorithms.backprop import Step, backprop, posed
from algorithms.descent import Samples, lms
from algorithms.numbers import Array, exact, to_float, to_floats
from algorithms.practice.question import Question
from algorithms.surds import Number


@dataclass(frozen=True)
class Updates:
    """`points` are w before and after each LMS update. With `bias`, each sample starts with a 1."""

    samples: Samples
    bias: bool
    rate: Number
    points: list[Array]

    def error(self, k: int) -> Number:
        """e = t − wᵀp, before update k + 1."""
        return self.samples.t[k] - self.points[k] @ self.samples.p[k]


def integers(rng: np.random.Generator, low: int, high: int, *shape: int) -> Array:
    """Drawn evenly from low to high, as exact numbers."""
    return exact(rng.integers(low, high + 1, shape).tolist())


def draw_lms(rng: np.random.Generator, level: int) -> Updates | None:
    """The first level has ½e², and the others e² and a bias."""
    count, bias = 2 + (level == 3), level > 1
    p = integers(rng, -2, 2, count, 2)
    p = np.column_stack([exact([1] * count), p]) if bias else p
    samples, rate = Samples(p, integers(rng, -2, 2, count), 1 + bias), fmpq(1, 10 if bias else 5)
    w = integers(rng, -1, 1, p.shape[1])
    drawn = Updates(samples, bias, rate, [w, *islice(lms(p, samples.t, w, rate, samples.factor), count)])
    return drawn if all(map(drawn.error, range(count))) and (p != 0).all() and w[0] != 0 else None


def draw_backprop(rng: np.random.Generator, level: int) -> Step | None:
    """One hidden layer: ReLU with one unit off, which stays exact, or else logistic."""
    inputs = 1 if level == 1 else 2
    weights = [integers(rng, -2, 2, *shape) / (1 if level == 1 else 2) for shape in ((2, inputs + 1), (1, 3))]
    x, t = integers(rng, -2, 2, 1, inputs), integers(rng, 0, 1, 1, 1)
    names, loss = ["logistic"] * 2 if level == 3 else ["relu", "linear"], "squared" if level == 2 else "half"
    step = backprop(posed(weights, names, loss, x, t, np.array([fmpq(1, 2 if level == 3 else 10)]), True))
    # A zero would let a slip go unnoticed.
    busy = all((part != 0).all() for part in (*weights, x, step.sums[0], step.deltas[-1]))
    return (
        step
        if busy and (level == 3 or (step.sums[0] > 0).sum() == 1) and abs(step.deltas[-1][0, 0]) <= 4
        else None
    )


def lms_questions(updates: Updates) -> Iterator[Question]:
    """Each sample's error, and the w that it gives."""
    for k, new in enumerate(updates.points[1:]):
        w, e = to_floats(updates.points[k]), np.array([updates.error(k)], object)
        forgotten = [("no_bias", to_floats(e) + w[0])] * updates.bias
        yield Question("error", k + 1, e, [("error_sign", -to_floats(e)), *forgotten])
        yield Question(
            "lms_update", k + 1, new, _step_slips(w, new, updates.rate, updates.samples.factor, updates.bias)
        )


def backprop_questions(step: Step) -> Iterator[Question]:
    """Forward, the loss, each δ, and each layer's new weights."""
    problem, (first, second) = step.problem, map(to_floats, step.weights)
    factor = 2 if problem.loss == "squared" else 1
    other = 2 if factor == 1 else 0.5
    (z,), (a,) = (values[1:].T for values in step.values[1:])
    (inner,), (outer,) = (delta.T for delta in step.deltas)

    def unbiased(layer: int) -> Step:
        weights = [
            u * ([0] + [1] * (u.shape[1] - 1)) if n == layer else u for n, u in enumerate(step.weights)
        ]
        return backprop(replace(problem, weights=weights))

    yield Question(
        "hidden",
        0,
        z,
        [
            ("no_bias", to_floats(unbiased(0).values[1][1:, 0])),
            ("no_activation", to_floats(step.sums[0][:, 0])),
        ],
    )
    yield Question(
        "output",
        0,
        a,
        [("no_bias", to_floats(unbiased(1).outputs[:, 0])), ("no_activation", to_floats(step.sums[1][:, 0]))],
    )
    loss = np.array([step.loss])
    yield Question("loss", 0, loss, [("half", other * to_floats(loss))])
    delta, slopes = to_floats(outer), to_floats(step.slopes[0][:, 0])
    unsloped = factor * to_floats(a - problem.t[:, 0])
    yield Question(
        "outer_delta", 0, outer, [("error_sign", -delta), ("half", other * delta), ("no_slope", unsloped)]
    )
    slips = [
        ("no_slope", second[0, 1:] * delta),
        ("new_weights", slopes * to_floats(step.updated[1])[0, 1:] * delta),
        ("error_sign", -to_floats(inner)),
        ("half", other * to_floats(inner)),
    ]
    yield Question("inner_delta", 0, inner, slips)
    yield Question(
        "layer", 2, step.updated[1], _step_slips(second, step.updated[1], problem.rate, factor, True)
    )
    carried = [
        (name, first - to_float(problem.rate) * np.outer(wrong, to_floats(problem.x[:, 0])))
        for name, wrong in slips[:2]
    ]
    yield Question(
        "layer",
        1,
        step.updated[0],
        [*_step_slips(first, step.updated[0], problem.rate, factor, True), *carried],
    )


def _step_slips(old: Array, new: Array, rate: Number, factor: int, bias: bool) -> list[tuple[str, Array]]:
    step = to_floats(new) - old
    return [
        ("error_sign", old - step),
        ("half", old + step * (2 if factor == 1 else 0.5)),
        ("no_rate", old + step / to_float(rate)),
        *[("no_bias", old + step * (np.arange(old.shape[-1]) > 0))] * bias,
    ]
