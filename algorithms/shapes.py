"""The built-in data sets, drawn from a seed. Points lie within about ±5."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from algorithms.boolean import CORNERS
from algorithms.errors import InputError
from algorithms.numbers import Array


@dataclass(frozen=True)
class Shape:
    """`draw` is given each point's class and a share from 0 to 1 along its arc, and returns the points.

    With no `classes` the task is regression, and `value` gives the answers. The other entries are
    settings that solve it from at least 95 of 100 seeds, which a test checks.
    """

    draw: Callable[[Generator, Array, Array], Array]
    classes: int
    hidden: tuple[int, ...]
    epochs: int
    rate: float = 0.03
    value: Callable[[Array], Array] | None = None
    # The same few points whatever the size and noise, of which none can be held out.
    fixed: bool = False


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _corners(rng: Generator, classes: Array, along: Array) -> Array:
    return CORNERS.astype(float)


def _quadrants(rng: Generator, classes: Array, along: Array) -> Array:
    side = rng.choice([-1, 1], len(classes))
    return rng.uniform(0.3, 5, (len(classes), 2)) * np.column_stack([side, side * (1 - 2 * classes)])


def _disc_in_ring(rng: Generator, classes: Array, along: Array) -> Array:
    inside, outside = 2.4 * rng.random(len(classes)) ** 0.5, rng.uniform(3.5, 5, len(classes))
    return _polar(np.where(classes, inside, outside), 2 * np.pi * along)


def _blobs(rng: Generator, classes: Array, along: Array) -> Array:
    return _polar(3, 2 * np.pi * classes / 3 + 0.5) + rng.normal(0, 0.7, (len(classes), 2))


def _moons(rng: Generator, classes: Array, along: Array) -> Array:
    return (_polar(3.2, np.pi * along) - [1.6, 0.8]) * (1 - 2 * classes)[:, None]


def _spiral(rng: Generator, classes: Array, along: Array) -> Array:
    return _polar(0.5 + 4.5 * along, 3.5 * np.pi * along + np.pi * classes)


def _uniform(features: int) -> Callable[[Generator, Array, Array], Array]:
    return lambda rng, classes, along: rng.uniform(-5, 5, (len(classes), features))


SHAPES = {
    "xor": Shape(_corners, 2, (8,), 400, 0.015, lambda x: x.sum(axis=1).astype(int) % 2, fixed=True),
    "xor_cloud": Shape(_quadrants, 2, (8,), 300),
    "circle": Shape(_disc_in_ring, 2, (6,), 300),
    "blobs": Shape(_blobs, 3, (4,), 300),
    "moons": Shape(_moons, 2, (8,), 400),
    "spiral": Shape(_spiral, 2, (16, 16), 800, 0.02),
    "curve": Shape(_uniform(1), 0, (8,), 600, value=lambda x: np.sin(x[:, 0]) + x[:, 0] / 5),
    "hills": Shape(_uniform(2), 0, (12,), 600, value=lambda x: np.sin(x[:, 0]) + np.cos(x[:, 1] / 2)),
}


def sample(name: str, size: int, noise: float, seed: int) -> tuple[Array, Array]:
    """(size, features) points, and their classes or values. `noise` blurs a value, or 5 × it a point."""
    if name not in SHAPES:
        raise InputError("choice", text=name, options=", ".join(SHAPES))
    shape, rng = SHAPES[name], np.random.default_rng(seed)
    classes = np.arange(size) % (shape.classes or 1)
    points = shape.draw(rng, classes, rng.random(size))
    if shape.value is None:
        return points + rng.normal(0, 5 * noise, points.shape), classes
    return points, shape.value(points) + (0 if shape.fixed else rng.normal(0, noise, size))


def two_clouds(distance: float, size: int, seed: int) -> tuple[Array, Array]:
    """Points in tenths, round two centres this far apart, with labels ±1."""
    labels = 1 - 2 * (np.arange(size) % 2)
    points = (
        np.random.default_rng(seed).normal(0, 1, (size, 2))
        + labels[:, None] * distance * np.array([0.4, 0.3])
        + 1
    )
    return points.round(1), labels
