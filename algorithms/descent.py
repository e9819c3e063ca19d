"""Walking down a quadratic hill: by its whole gradient, or by one sample's at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from algorithms.limits import FLOAT_EXPONENT, bits_in
from algorithms.numbers import Array, is_exact, to_float, to_floats
from algorithms.optimisers import Optimiser, descent
from algorithms.quadratics import Quadratic
from algorithms.surds import Number

# Fractions grow with each update. Past this length, or this many multiplications, floats take over.
MAX_EXACT_BITS = 200
MAX_EXACT_WORK = 30_000


def go_downhill(hill: Quadratic, w: Array, rate: Number, optimiser: Optimiser) -> Iterator[Array]:
    """Yields w after each step against the gradient ∇F = Aw + d."""
    memory: list[object] = []
    while True:
        w, *memory = optimiser(w, hill.gradient(w), rate, *memory)
        yield w


def lms(p: Array, t: Array, w: Array, rate: Number, factor: int, first: int = 0) -> Iterator[Array]:
    """Widrow and Hoff's rule: yields w after each sample, a row of p, taken in order from the `first`.

    With e = t − wᵀp, the gradient of e² is −2ep. `factor` is that 2, or 1 for ½e².
    """
    for k in count(first):
        q = k % len(p)
        e = t[q] - w @ p[q]
        w = w + factor * rate * e * p[q]
        yield w


@dataclass(frozen=True)
class Samples:
    """A linear unit's inputs, one to a row, its targets, and the `factor` of `lms`."""

    p: Array
    t: Array
    factor: int


@dataclass(frozen=True)
class Path:
    """`points` are w before and after each update. They stop short if w has `overflowed`."""

    points: list[Array]
    overflowed: bool

    @property
    def exact_updates(self) -> int:
        return sum(map(is_exact, self.points[1:]))


def in_floats(hill: Quadratic) -> Quadratic:
    """The same hill, to the nearest floats."""
    return Quadratic(to_floats(hill.a), to_floats(hill.d), to_float(hill.c))


def batch_path(hill: Quadratic, w: Array, rate: Number, updates: int) -> Path:
    """Plain descent, exact while that is short."""
    rough = in_floats(hill)
    return _followed(
        w,
        updates,
        go_downhill(hill, w, rate, descent),
        lambda start, _: go_downhill(rough, start, to_float(rate), descent),
    )


def lms_path(samples: Samples, w: Array, rate: Number, updates: int) -> Path:
    """LMS, exact while that is short."""
    p, t, factor = samples.p, samples.t, samples.factor
    return _followed(
        w,
        updates,
        lms(p, t, w, rate, factor),
        lambda start, done: lms(to_floats(p), to_floats(t), start, to_float(rate), factor, done),
    )


def rival_path(hill: Quadratic, w: Array, rate: Number, updates: int, optimiser: Optimiser) -> Path:
    """Another optimiser from the same start, in floats."""
    rough = in_floats(hill)
    return _followed(
        to_floats(w), updates, iter(()), lambda start, _: go_downhill(rough, start, to_float(rate), optimiser)
    )


def _followed(
    w: Array, updates: int, exactly: Iterator[Array], roughly: Callable[[Array, int], Iterator[Array]]
) -> Path:
    points = [w]
    for point in islice(exactly, min(updates, MAX_EXACT_WORK // len(w) ** 2) if is_exact(w) else 0):
        if bits_in(point) > MAX_EXACT_BITS:
            break
        points.append(point)
    done = len(points) - 1
    with np.errstate(all="ignore"):
        for point in islice(roughly(to_floats(points[-1]), done), updates - done):
            if not np.abs(point).max() < 10.0**FLOAT_EXPONENT:
                return Path(points, True)
            points.append(point)
    return Path(points, False)
