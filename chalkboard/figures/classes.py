"""Labelled points: each class has its own colour and marker."""

from collections.abc import Sequence

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.figures.parts import Trace, dots, literal

MAX_DRAWN = 1_500


def thinned(rows: Array) -> Array:
    """Evenly spaced rows, since more markers than this only hide each other."""
    return rows.take(np.unique(np.linspace(0, len(rows) - 1, min(len(rows), MAX_DRAWN)).astype(int)))


def marker_size(count: int) -> float:
    return 14 if count <= 20 else 8 if count <= 400 else 5


def class_dots(points: Array, number: int, name: str, size: float, hollow: bool = False) -> Trace:
    # Plotly has few markers in three dimensions.
    markers = palette.MARKERS if points.shape[1] == 2 else ["square", "circle", "diamond", "cross"] * 3
    trace = dots(points, palette.CLASSES[number], literal(name), markers[number] + "-open" * hollow, size)
    trace["marker"]["line"] = {"width": 1.5} if hollow else {"color": palette.INK, "width": 0.7}
    return trace


def by_class(points: Array, classes: Array, names: Sequence[str], size: float) -> list[Trace]:
    return [class_dots(points[classes == k], k, name, size) for k, name in enumerate(names)]
