"""The perceptron: output +1 if s = wᵀx ≥ 0, else −1, and w ← w + ρ Σ y_k x_k over the mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Literal, TypeAlias

import numpy as np

from algorithms.arguments import Matrix, Scalar, Vector, Whole, coerced
from algorithms.errors import InputError
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.numbers import ONE, Array, is_exact, is_rational, matmul, to_float, to_floats, zeros
from algorithms.surds import Number, field_degree

MAX_EXACT_ENTRIES = 1_000
MAX_UPDATES = 10_000
# Limits on updates × entries, since each update's weights are later tried on every sample.
EXACT_WORK, FLOAT_WORK = 1_000_000, 1_000_000_000
BLOCK = 128

Update: TypeAlias = tuple[int, int | None, Array]
Ending: TypeAlias = Literal["converged", "cycle", "epochs", "updates"]


@dataclass(frozen=True)
class Assessment:
    """One w on every sample: J = Σ −y_k wᵀx_k and ∇J = −Σ y_k x_k, over the mistakes.

    `errors` is e = t − a, as books write it that have targets 0 and 1.
    """

    w: Array
    sums: Array
    outputs: Array
    errors: Array
    mistakes: list[int]
    cost: Number
    gradient: Array


@dataclass(frozen=True)
class Learning:
    """`weights[n]` is w after n updates. `causes[n]` is the next update's epoch and, online, its sample."""

    samples: Array
    labels: Array
    rate: Number
    online: bool
    bias: bool
    weights: list[Array]
    causes: list[tuple[int, int | None]]
    ending: Ending
    epoch: int
    threshold: Number | None = None

    @property
    def w(self) -> Array:
        """The last weights."""
        return self.weights[-1]

    def at(self, n: int) -> Assessment:
        """How w does after n updates."""
        return assess(self.samples, self.labels, self.weights[n], self.threshold)

    def first(self, updates: int) -> "Learning":
        """As if it had been stopped after so many updates."""
        if len(self.causes) <= updates:
            return self
        return replace(
            self, weights=self.weights[: updates + 1], causes=self.causes[:updates], ending="updates"
        )

    @cached_property
    def mistake_counts(self) -> Array:
        """For each w. Sums are taken in floats for speed, and again exactly where they are near an edge."""
        samples, counts = to_floats(self.samples).T, []
        for first in range(0, len(self.weights), 100):
            weights = np.array(self.weights[first : first + 100])
            floats = to_floats(weights)
            sums, edge = floats @ samples, None if self.threshold is None else to_float(self.threshold)
            outputs = output_of(sums, edge)
            if is_exact(weights):
                unsure = ~(np.abs(np.abs(sums) - (edge or 0)) > 1e-12 * (np.abs(floats) @ np.abs(samples)))
                n, k = np.nonzero(unsure)
                outputs[n, k] = output_of((weights[n] * self.samples[k]).sum(axis=1), self.threshold)
            counts.append((outputs != self.labels).sum(axis=1))
        return np.concatenate(counts)

    @property
    def best(self) -> int:
        """The first w with the fewest mistakes."""
        return int(self.mistake_counts.argmin())


def perceptron_rule(
    x: Array, y: Array, w: Array, rate: Number, online: bool, threshold: Number | None = None
) -> Iterator[Update]:
    """w ← w + ρ Σ y_k x_k: over all the mistakes at once or, if `online`, over one at a time, in order.

    x is (samples, weights) and y holds their labels, ±1. Yields each update's epoch, sample and new w.
    It ends at the first epoch with no mistake, and if there is none it goes on for ever.
    """
    pull = x * y[:, None] * rate
    positive = y > 0
    for epoch in count(1):
        k = next_mistake(x, positive, w, threshold, 0)
        if k is None:
            return
        if online:
            while k is not None:
                w = w + pull[k]
                yield epoch, k, w
                k = next_mistake(x, positive, w, threshold, k + 1)
        else:
            w = w + pull[is_mistake(x.dot(w), positive, threshold)].sum(axis=0)
            yield epoch, None, w


def output_of(s: Array, threshold: Number | None) -> Array:
    """+1 where s ≥ 0, and −1 elsewhere. With a threshold θ it is 0, which no label is, where |s| ≤ θ."""
    if threshold is None:
        return np.where(s >= 0, 1, -1)
    return np.where(s > threshold, 1, np.where(s < -threshold, -1, 0))


def is_mistake(s: Array, positive: Array, threshold: Number | None) -> Array:
    """Whether each sum's output differs from its label. With a threshold θ, so does any with |s| ≤ θ."""
    if threshold is None:
        return (s >= 0) != positive
    return np.where(positive, s, -s) <= threshold


def next_mistake(x: Array, positive: Array, w: Array, threshold: Number | None, start: int) -> int | None:
    """The first mistake from sample `start` on. Trying a block at a time is far quicker than one by one."""
    while start < len(x):
        wrong = is_mistake(x[start : start + BLOCK].dot(w), positive[start : start + BLOCK], threshold)
        first = int(wrong.argmax())
        if wrong[first]:
            return start + first
        start += BLOCK
    return None


@coerced
def learn(
    points: Matrix,
    labels: Whole,
    start: Vector,
    rate: Scalar,
    online: bool,
    epochs: int,
    bias: bool = False,
    threshold: Number | None = None,
) -> Learning:
    """The record of `perceptron_rule`, until it ends, repeats itself or reaches a limit.

    With `bias`, each point gets x₀ = 1 in front, and `start` has one more entry, the bias, first.
    """
    samples = with_bias(points) if bias else points
    if len(labels) != len(samples):
        raise InputError("label_count", points=len(samples), labels=len(labels))
    if len(start) != samples.shape[1]:
        raise InputError("weight_count", entries=len(start), needed=samples.shape[1])
    if threshold is not None and not is_exact(samples):
        threshold = to_float(threshold)
    most = _update_limit(samples, np.append(start, rate))
    weights: list[Array] = [start]
    causes: list[tuple[int, int | None]] = []
    epoch_starts: set[tuple[Number, ...]] = set()

    def ended(ending: Ending, epoch: int) -> Learning:
        return Learning(samples, labels, rate, online, bias, weights, causes, ending, epoch, threshold)

    for epoch, sample, w in perceptron_rule(samples, labels, start, rate, online, threshold):
        if epoch > len(epoch_starts):
            if tuple(weights[-1]) in epoch_starts:
                return ended("cycle", epoch)
            if epoch > epochs:
                return ended("epochs", epoch)
            epoch_starts.add(tuple(weights[-1]))
        if len(causes) >= most:
            return ended("updates", epoch)
        weights.append(w)
        causes.append((epoch, sample))
    return ended("converged", len(epoch_starts) + 1)


@coerced
def with_bias(points: Matrix) -> Array:
    """x₀ = 1 goes in front of each point, so that the bias is one more weight."""
    return np.column_stack([np.full(len(points), ONE if is_exact(points) else 1.0), points])


@coerced
def assess(samples: Matrix, labels: Whole, w: Vector, threshold: Number | None = None) -> Assessment:
    """s = wᵀx on each of the (samples, weights), with J = Σ −y_k s_k over the mistakes, and ∇J."""
    sums = matmul(samples, w)
    outputs = output_of(sums, threshold)
    mistakes = np.flatnonzero(outputs != labels).tolist()
    gradient = -matmul(labels[mistakes], samples[mistakes])
    return Assessment(w, sums, outputs, (labels - outputs) // 2, mistakes, gradient @ w, gradient)


def prepare_samples(
    points: Array, start: Array, rate: Number, bias: bool, threshold: Number | None = None
) -> Prepared:
    """The points, the start and the rate, all exact if training on them will be quick. No start means 0."""
    samples = with_bias(points) if bias else points
    arrays = (samples, start if start.size else zeros(samples.shape[1], samples), np.array([rate], object))
    if samples.size > MAX_EXACT_ENTRIES:
        prepared = Prepared(tuple(map(safe_floats, arrays)), "too_large")
    else:
        prepared = prepare(*arrays, np.array([threshold or 0], object))
    return Prepared((prepared.arrays[0][:, int(bias) :], *prepared.arrays[1:3]), prepared.rounding)


def _update_limit(samples: Array, others: Array) -> int:
    if not is_exact(samples):
        return min(MAX_UPDATES, FLOAT_WORK // samples.size)
    slowness = (
        1 if is_rational(samples) and is_rational(others) else 25 * field_degree([*samples.flat, *others], 64)
    )
    return max(min(MAX_UPDATES, EXACT_WORK // (samples.size * slowness)), 10)
