"""Data to learn from: seeded samples, and any table split and scaled for a network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.boolean import CORNERS
from algorithms.errors import InputError
from algorithms.network import with_ones
from algorithms.numbers import Array

FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1sq": lambda x1, x2: x1 * x1,
    "x2sq": lambda x1, x2: x2 * x2,
    "x1x2": lambda x1, x2: x1 * x2,
    "sin1": lambda x1, x2: np.sin(x1),
    "sin2": lambda x1, x2: np.sin(x2),
}
CLASS_COUNTS = {
    "xor": 2,
    "xor_cloud": 2,
    "circle": 2,
    "blobs": 3,
    "moons": 2,
    "spiral": 2,
    "curve": 0,
    "hills": 0,
}


def sample(name: str, size: int, noise: float, seed: int) -> tuple[Array, Array]:
    """Points within about ±5, and their classes or values. `noise` is the spread added, as a share of 5."""
    if name == "xor":
        return CORNERS.astype(float), CORNERS.sum(axis=1) % 2
    rng = np.random.default_rng(seed)
    classes = np.arange(size) % (CLASS_COUNTS[name] or 1)
    along = rng.random(size)

    def polar(radius: Array | float, angle: Array) -> Array:
        return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])

    if name in ("curve", "hills"):
        points = rng.uniform(-5, 5, (size, 1 if name == "curve" else 2))
        values = np.sin(points[:, 0]) + (points[:, 0] / 5 if name == "curve" else np.cos(points[:, 1] / 2))
        return points, values + rng.normal(0, noise, size)
    if name == "xor_cloud":
        side = rng.choice([-1, 1], size)
        points = rng.uniform(0.3, 5, (size, 2)) * np.column_stack([side, side * (1 - 2 * classes)])
    elif name == "circle":
        points = polar(
            np.where(classes, 2.4 * rng.random(size) ** 0.5, rng.uniform(3.5, 5, size)), 2 * np.pi * along
        )
    elif name == "blobs":
        points = polar(3, 2 * np.pi * classes / 3 + 0.5) + rng.normal(0, 0.7, (size, 2))
    elif name == "moons":
        points = (polar(3.2, np.pi * along) - [1.6, 0.8]) * (1 - 2 * classes)[:, None]
    else:
        points = polar(0.5 + 4.5 * along, 3.5 * np.pi * along + np.pi * classes)
    return points + rng.normal(0, 5 * noise, points.shape), classes


def two_clouds(distance: float, size: int, seed: int) -> tuple[Array, Array]:
    """Points in tenths, round two centres this far apart, with labels ±1."""
    labels = 1 - 2 * (np.arange(size) % 2)
    points = (
        np.random.default_rng(seed).normal(0, 1, (size, 2))
        + labels[:, None] * distance * np.array([0.4, 0.3])
        + 1
    )
    return points.round(1), labels


@dataclass(frozen=True)
class Data:
    """`points` and `answers` are in the user's units. With no `classes`, the task is regression."""

    points: Array
    answers: Array
    classes: int
    train: Array
    test: Array
    features: Sequence[str]
    centre: Array
    spread: Array
    answer_centre: float
    answer_spread: float

    def inputs(self, points: Array) -> Array:
        """An input layer for points in the user's units."""
        return with_ones((_expanded(points, self.features) - self.centre) / self.spread)

    def batch(self, rows: Array) -> tuple[Array, Array]:
        """The inputs and targets of these rows. Two classes share one output; more get one each."""
        answers = self.answers[rows]
        if self.classes > 2:
            targets = np.eye(self.classes)[:, answers]
        else:
            targets = (answers[None] - self.answer_centre) / self.answer_spread
        return np.ascontiguousarray(self.inputs(self.points[rows])), np.ascontiguousarray(targets)

    def in_user_units(self, outputs: Array) -> Array:
        return outputs * self.answer_spread + self.answer_centre

    def sizes(self, hidden: Sequence[int]) -> list[int]:
        return [len(self.centre), *hidden, self.classes if self.classes > 2 else 1]


def split(
    points: Array,
    answers: Array,
    classes: int,
    test_percent: int = 0,
    features: Sequence[str] = (),
    scale: bool = True,
    seed: int = 0,
) -> Data:
    """Hold out a share of each class. Means and spreads come from the training rows alone."""
    if points.shape[1] < 2 and any("2" in name for name in features):
        raise InputError("needs_two_features")
    order = np.random.default_rng(seed).permutation(len(points))
    groups = [order[answers[order] == c] for c in range(classes)] or [order]
    held = np.zeros(len(points), bool)
    for rows in groups:
        held[rows[: len(rows) * test_percent // 100]] = True
    train = np.flatnonzero(~held)
    centre, spread = _moments(_expanded(points[train], features), scale)
    answer_centre, answer_spread = _moments(answers[train, None], scale and not classes)
    return Data(
        points,
        answers,
        classes,
        train,
        np.flatnonzero(held),
        features,
        centre,
        spread,
        answer_centre[0],
        answer_spread[0],
    )


def plane_through(data: Data, axes: Sequence[int], ranges: Array, side: int) -> Array:
    """A grid over one or two features, row by row, with the others held at their training means."""
    points = np.tile(data.points[data.train].mean(axis=0), (side * side, 1))
    for axis, values in zip(
        axes, np.meshgrid(*np.linspace(ranges[:, 0], ranges[:, 1], side).T), strict=False
    ):
        points[:, axis] = values.ravel()
    return points


def _expanded(points: Array, features: Sequence[str]) -> Array:
    x1, x2 = points[:, 0], points[:, min(1, points.shape[1] - 1)]
    return np.column_stack([points, *(FEATURES[name](x1, x2) for name in features)])


def _moments(columns: Array, scale: bool) -> tuple[Array, Array]:
    if not scale:
        return np.zeros(columns.shape[1]), np.ones(columns.shape[1])
    return columns.mean(axis=0), np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), 1)
