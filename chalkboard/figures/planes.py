"""Where w₀ + w·x = 0 crosses a plot's frame."""

from itertools import product

import numpy as np

from algorithms.numbers import Array


def cut(w: Array, ranges: Array) -> Array:
    """The line's 2 ends, or the plane's 6 corners in order, some repeated. NaN if it misses the frame."""
    return _in_order(_crossings(w, ranges), 2 if len(ranges) == 2 else 6)


def positive_side(w: Array, ranges: Array) -> Array:
    """The 5 corners, some repeated, of the part of a flat frame where the sum is not negative."""
    return _in_order(
        _crossings(w, ranges) + [c for c in map(np.array, product(*ranges)) if w[0] + w[1:] @ c >= 0], 5
    )


def pieces_of(ranges: Array, lines: Array) -> list[Array]:
    """The polygons that these lines, a w to a row, cut a flat frame into."""
    pieces = [np.array(list(product(*ranges)))[[0, 1, 3, 2]]]
    for w in lines:
        if w[1:].any():
            pieces = [part for piece in pieces for side in (w, -w) if len(part := _clipped(piece, side)) > 2]
    return pieces


def _clipped(corners: Array, w: Array) -> Array:
    """The part of a convex polygon where the sum is not negative."""
    sums, kept = w[0] + corners @ w[1:], []
    for a, b, at_a, at_b in zip(corners, np.roll(corners, -1, axis=0), sums, np.roll(sums, -1), strict=True):
        kept += [a] * bool(at_a >= 0)
        if np.sign(at_a) * np.sign(at_b) < 0:
            kept.append(a + (b - a) * at_a / (at_a - at_b))
    return np.array(kept)


def _crossings(w: Array, ranges: Array) -> list[Array]:
    found = []
    for axis in np.flatnonzero(w[1:]):
        for corner in product(*(span if j != axis else [0.0] for j, span in enumerate(ranges))):
            point = np.array(corner)
            point[axis] = -(w[0] + w[1:] @ point) / w[1 + axis]
            if ranges[axis, 0] <= point[axis] <= ranges[axis, 1]:
                found.append(point)
    return found or [np.full(len(ranges), np.nan)]


def _in_order(found: list[Array], count: int) -> Array:
    """Round their centre, within the plane that they lie in."""
    points = np.array([point for point in found if not np.isnan(point[0])])
    if not len(points):
        return np.repeat(found[:1], count, axis=0)
    offsets = (points - points.mean(axis=0)) / (np.ptp(points, axis=0) + 1e-300)
    distinct = np.unique(offsets.round(9), axis=0, return_index=True)[1]
    across, up = np.linalg.svd(offsets)[2][:2] @ offsets[distinct].T
    order = distinct[np.argsort(np.arctan2(up, across))]
    return np.asarray(points[order[np.minimum(np.arange(count), len(order) - 1)]])
