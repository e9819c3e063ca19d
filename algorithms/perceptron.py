"""The perceptron: output +1 if s = wᵀx ≥ 0, else −1, and w ← w + ρ Σ y_k x_k over the mistakes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.errors import InputError
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.numbers import ONE, Array, is_exact, is_rational, matmul, to_floats, zeros
from algorithms.surds import Number, field_degree

MAX_EXACT_ENTRIES = 1_000
MAX_UPDATES = 10_000
# Updates × entries: each update's weights are later tried on every sample.
EXACT_WORK, FLOAT_WORK = 1_000_000, 1_000_000_000
SCAN = 64


@dataclass(frozen=True)
class Assessment:
    """One w on every sample: J = Σ −y_k wᵀx_k and ∇J = −Σ y_k x_k, over the mistakes."""

    w: Array
    sums: Array
    outputs: Array
    mistakes: list[int]
    cost: Number
    gradient: Array


@dataclass(frozen=True)
class Learning:
    """`weights[n]` is w after n updates. `causes[n]` is the next update's epoch and, online, its sample."""

    samples: Array
    labels: Array
    rate: Number
    weights: list[Array]
    causes: list[tuple[int, int | None]]
    ending: Literal["converged", "cycle", "epochs", "updates"]
    epoch: int

    def at(self, n: int) -> Assessment:
        return assess(self.samples, self.labels, self.weights[n])

    @cached_property
    def mistake_counts(self) -> Array:
        """Counted in floats, except that a sum which rounding could tip is worked out as in training."""
        samples, counts = to_floats(self.samples).T, []
        for first in range(0, len(self.weights), 100):
            weights = np.array(self.weights[first : first + 100])
            floats = to_floats(weights)
            sums = floats @ samples
            positive = sums >= 0
            if is_exact(weights):
                n, k = np.nonzero(~(np.abs(sums) > 1e-12 * (np.abs(floats) @ np.abs(samples))))
                positive[n, k] = (weights[n] * self.samples[k]).sum(axis=1) >= 0
            counts.append((positive != (self.labels > 0)).sum(axis=1))
        return np.concatenate(counts)

    @property
    def best(self) -> int:
        """The first w with the fewest mistakes."""
        return int(self.mistake_counts.argmin())


def with_bias(points: Array) -> Array:
    """x₀ = 1 goes in front of each point, so that the bias is one more weight."""
    return np.column_stack([np.full(len(points), ONE if is_exact(points) else 1.0), points])


def assess(samples: Array, labels: Array, w: Array) -> Assessment:
    sums = matmul(samples, w)
    outputs = np.where(sums >= 0, 1, -1)
    mistakes = np.flatnonzero(outputs != labels).tolist()
    gradient = -matmul(labels[mistakes], samples[mistakes])
    return Assessment(w, sums, outputs, mistakes, gradient @ w, gradient)


def prepare_samples(samples: Array, start: Array, rate: Number) -> Prepared:
    if not start.size:
        start = zeros(samples.shape[1], samples)
    if len(start) != samples.shape[1]:
        raise InputError("weight_count", entries=len(start), needed=samples.shape[1])
    arrays = (samples, start, np.array([rate], object))
    return (
        Prepared(tuple(map(safe_floats, arrays)), "too_large")
        if samples.size > MAX_EXACT_ENTRIES
        else prepare(*arrays)
    )


def learn(samples: Array, labels: Array, start: Array, rate: Number, online: bool, epochs: int) -> Learning:
    """`labels` are ±1. An epoch is one pass over the samples, which the batch rule ends with one update."""
    most = _update_limit(samples, np.append(start, rate))
    positive, steps = labels > 0, samples * labels[:, None] * rate
    weights: list[Array] = [start]
    causes: list[tuple[int, int | None]] = []
    seen = set()

    def stop(ending: Literal["converged", "cycle", "epochs", "updates"]) -> Learning:
        return Learning(samples, labels, rate, weights, causes, ending, epoch)

    epoch = 0
    while True:
        epoch += 1
        w = weights[-1]
        wrong = (samples @ w >= 0) != positive
        if not wrong.any():
            return stop("converged")
        if tuple(w) in seen:
            return stop("cycle")
        if epoch > epochs or len(causes) >= most:
            return stop("epochs" if epoch > epochs else "updates")
        seen.add(tuple(w))
        if not online:
            weights.append(w + steps[wrong].sum(axis=0))
            causes.append((epoch, None))
            continue
        k = int(wrong.argmax())
        while k < len(samples):
            # Nothing changes until the next mistake, so it is looked for a block at a time.
            wrong = (samples[k : k + SCAN].dot(w) >= 0) != positive[k : k + SCAN]
            first = int(wrong.argmax())
            if not wrong[first]:
                k += SCAN
                continue
            if len(causes) >= most:
                return stop("updates")
            w = w + steps[k + first]
            weights.append(w)
            causes.append((epoch, k + first))
            k += first + 1


def _update_limit(samples: Array, others: Array) -> int:
    if not is_exact(samples):
        return min(MAX_UPDATES, FLOAT_WORK // samples.size)
    slowness = (
        1 if is_rational(samples) and is_rational(others) else 25 * field_degree([*samples.flat, *others], 64)
    )
    return max(min(MAX_UPDATES, EXACT_WORK // (samples.size * slowness)), 10)
