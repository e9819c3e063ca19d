"""Round numbers near the pointer, so that an exact answer stays short."""

import math
from collections.abc import Iterable

import numpy as np
from flint import fmpq

from algorithms.numbers import Array, to_floats
from chalkboard.notation import plain

# A line draws the pointer to it from this near, in steps of the grid.
PULL = 0.36
# A direction snaps to whole numbers up to this size.
STEEPEST = 5


def round_unit(most: float) -> fmpq:
    """The largest 1, 2 or 5 times a power of ten that is no more than `most`. A quarter stands for 0.2."""
    power = fmpq(10) ** math.floor(math.log10(most))
    unit = power * max(n for n in (1, 2, 5) if n == 1 or float(power * n) <= most * (1 + 1e-9))
    return fmpq(1, 4) if unit == fmpq(1, 5) else unit


def nearest(value: float, unit: fmpq) -> fmpq:
    return round(value / float(unit)) * unit


def written(value: object, in_decimals: bool) -> str:
    """As a decimal if those are wanted and one is exact."""
    if in_decimals and isinstance(value, fmpq) and not plain.is_rounded(value, plain.FLOAT_DIGITS):
        return plain.decimal(value)
    return plain.number(value)


def is_rational(values: Array) -> bool:
    return all(isinstance(value, int | fmpq) for value in values.flat)


def on_a_ray(point: Array, directions: Iterable[Array], unit: float) -> Array | None:
    """A short multiple of the direction whose line through the origin the point is nearest, if it is near."""
    found = []
    for direction in directions:
        if is_rational(direction) and direction.any():
            whole = _in_lowest_terms(direction)
            along = to_floats(whole)
            length = float(np.hypot(*along))
            miss = abs(along[0] * point[1] - along[1] * point[0]) / length
            multiple = nearest(point @ along / length**2, round_unit(2.5 * unit / length))
            found += [(miss, whole * multiple)] if multiple and miss <= PULL * unit else []
    return min(found, key=lambda each: each[0])[1] if found else None


def simple_direction(towards: Array) -> Array:
    """The pair of small whole numbers, with no common factor, that points most nearly this way."""
    span = range(-STEEPEST, STEEPEST + 1)
    pairs = np.array([(a, b) for a in span for b in span if math.gcd(a, b) == 1])
    lengths = np.hypot(*pairs.T)
    misses = np.arccos(np.clip(pairs @ towards / lengths / np.hypot(*towards), -1, 1))
    # The simplest directions get a little more than their share of the circle.
    return np.asarray(pairs[np.argmin(misses - 0.06 / lengths)])


def _in_lowest_terms(direction: Array) -> Array:
    x, y = map(fmpq, direction)
    a, b = int(x.p * y.q), int(y.p * x.q)
    return np.array([fmpq(a // math.gcd(a, b)), fmpq(b // math.gcd(a, b))], object)
