"""Any table, split and scaled for a network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arguments import Matrix, coerced
from algorithms.errors import InputError
from algorithms.network import with_node_0
from algorithms.numbers import Array, to_floats


def x1_squared(x: Array) -> Array:
    """x₁²."""
    return x[:, 0] * x[:, 0]


def x2_squared(x: Array) -> Array:
    """x₂²."""
    return x[:, 1] * x[:, 1]


def x1_times_x2(x: Array) -> Array:
    """x₁x₂."""
    return x[:, 0] * x[:, 1]


def sin_x1(x: Array) -> Array:
    """sin x₁."""
    return np.sin(x[:, 0])


def sin_x2(x: Array) -> Array:
    """sin x₂."""
    return np.sin(x[:, 1])


# Extra inputs, each made from points that are (samples, features).
FEATURES = {"x1sq": x1_squared, "x2sq": x2_squared, "x1x2": x1_times_x2, "sin1": sin_x1, "sin2": sin_x2}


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
        return with_node_0(((_expanded(points, self.features) - self.centre) / self.spread).T)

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


@coerced
def split(
    points: Matrix,
    answers: Array,
    classes: int,
    test_percent: int = 0,
    features: Sequence[str] = (),
    scale: bool = True,
    seed: int = 0,
) -> Data:
    """Hold out a share of each class. Means and spreads come from the training rows alone.

    `points` is (samples, features). `answers` are classes counted from 0 or, with no `classes`, values.
    """
    points, answers = to_floats(points), np.asarray(answers, int if classes else float)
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
    return np.column_stack([points, *(FEATURES[name](points) for name in features)])


def _moments(columns: Array, scale: bool) -> tuple[Array, Array]:
    if not scale:
        return np.zeros(columns.shape[1]), np.ones(columns.shape[1])
    return columns.mean(axis=0), np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), 1)
