"""Vectors in the plane and in space: arrows, spans and angles, in frames whose scales are equal."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.figures.parts import Figure, Trace, axis, figure, line, scatter

# A frame with equal scales, and no room to spare, is this many times as wide as it is high.
ASPECT = 1.6
# Fixed, so that a plot's area stays put while its contents are dragged.
PLANE_MARGIN = {"l": 40, "r": 8, "t": 30, "b": 28}


def arrows(
    tips: Sequence[Array], labels: Sequence[str], colour: str, name: str, reach: float, **style: Any
) -> list[Trace]:
    """Labelled arrows from the origin. `reach` is the picture's size, which sets the heads."""
    size = len(tips[0])
    rows: list[Array] = []
    beyond: list[Array] = []
    for tip in tips:
        length = float(np.hypot.reduce(tip))
        along = tip / length if length else tip
        across = np.linalg.svd(along[None])[2][1:] * bool(length)
        head = min(0.055 * reach, length / 2)
        barbs = [
            tip - head * along + side * 0.4 * head * direction for direction in across for side in (-1, 1)
        ]
        rows += [0 * tip, tip, *(point for barb in barbs for point in (barb, tip)), np.full(size, np.nan)]
        beyond.append(tip + (0.13 if size == 2 else 0.08) * reach * along)
    font = {"color": colour, "size": 16}
    return [
        line(np.array(rows), colour, name, hoverinfo="skip", **style),
        scatter(
            np.array(beyond),
            mode="text",
            # Plotly never brings back a text that was once empty.
            text=[label or " " for label in labels],
            textposition="middle center",
            textfont=font,
            hoverinfo="skip",
        ),
    ]


def span(basis: Array, reach: float, name: str) -> list[Trace]:
    """The line or plane that orthonormal rows span. The whole space needs no drawing."""
    if len(basis) == 1:
        return [
            line(np.array([-basis[0], basis[0]]) * reach, palette.MUTED, name, "dot", 1.5, hoverinfo="skip")
        ]
    if len(basis) != 2 or basis.shape[1] != 3:
        return []
    corners = np.array(list(product((-0.45, 1), repeat=2))) @ basis * reach * 0.85
    return [sheet(corners[[0, 1, 3, 2]], palette.MUTED, name)]


def sheet(corners: Array, colour: str, name: str) -> Trace:
    """A convex polygon in space, its corners in order."""
    fan = list(range(1, len(corners) - 1))
    faces = {"i": [0] * len(fan), "j": fan, "k": [n + 1 for n in fan]}
    return scatter(
        corners, name, color=colour, opacity=0.25, hoverinfo="skip", lighting={"ambient": 1}, **faces
    ) | {"type": "mesh3d"}


def reach_of(*points: Array) -> float:
    return max(float(np.abs(p).max()) for p in points) or 1


def right_angles(corner: Array, arms: Sequence[Array], reach: float) -> Trace:
    """A small square between each pair of these orthogonal arms. One of length 0 leaves its squares flat."""
    lengths = [float(np.hypot.reduce(arm)) for arm in arms]
    rows = [np.full(len(corner), np.nan)]
    for (a, length_a), (b, length_b) in combinations(zip(arms, lengths, strict=True), 2):
        side = min(0.07 * reach, length_a / 2, length_b / 2)
        p, q = a * side / (length_a or 1), b * side / (length_b or 1)
        rows += [corner + p, corner + p + q, corner + q, rows[0]]
    return line(np.array(rows), palette.INK, width=1.2, hoverinfo="skip")


def arc(u: Array, v: Array, degrees: float, reach: float) -> list[Trace]:
    """The angle between two vectors that are not parallel, with its size."""
    along = u / np.hypot.reduce(u)
    across = v - (v @ along) * along
    turns = np.radians(np.linspace(0, degrees, 25))[:, None]
    rim = np.cos(turns) * along + np.sin(turns) * across / (np.hypot.reduce(across) or 1)
    label: dict[str, Any] = {
        "mode": "text",
        "text": [f"{degrees:.3g}°"],
        "textposition": "middle center",
        "hoverinfo": "skip",
    }
    return [
        line(0.17 * reach * rim, palette.MUTED, width=1.5, hoverinfo="skip"),
        scatter(0.29 * reach * rim[12:13], **label),
    ]


def unit_sphere(frame: Array, name: str) -> Trace:
    """The unit circle or, in space, the three great circles through these orthonormal rows' directions."""
    whole = np.vstack([frame, np.linalg.svd(frame)[2][len(frame) :]])
    turns = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)[:, None]
    circles = [np.cos(turns) * a + np.sin(turns) * b for a, b in combinations(whole, 2)]
    return line(np.vstack(circles), palette.MUTED, name, width=1, hoverinfo="skip")


def all_round(points: Array) -> Array:
    """Ranges with room to drag any of these points to any side of the origin."""
    return fitted(np.vstack([points, np.full((1, 2), 0.4 * reach_of(points)) * [[1], [-1]]]))


def size_of(ranges: Array) -> float:
    """The reach that arrows' heads and marks are sized by."""
    return float(np.ptp(ranges, axis=1).min()) / 2


def fitted(extent: Array) -> Array:
    """Ranges round the origin and the `extent`."""
    pad = (0.3 if extent.shape[1] == 2 else 0.13) * reach_of(extent)
    return np.column_stack([np.minimum(extent.min(axis=0), 0) - pad, np.maximum(extent.max(axis=0), 0) + pad])


def space(
    description: str, traces: Sequence[Trace], ranges: Array, height: int = 520, facing: Sequence[Array] = ()
) -> Figure:
    """Equal scales and no perspective. In space, the view shows the vectors that it is `facing`."""
    if len(ranges) == 2:
        across, up = ranges.tolist()
        axes = {"xaxis": {"range": across}, "yaxis": {"range": up, "scaleanchor": "x"}}
        return figure(description, traces, height, margin=PLANE_MARGIN, **axes)
    eye, hidden = best_view(facing), {"visible": False}
    drawn = in_scene(description, [*traces, *_bare_axes(ranges)], ranges, "xyz", height)
    scene = drawn["layout"]["scene"]
    sides = np.ptp(ranges, axis=1) * _zoom(traces, ranges)
    scene |= {f"{c}axis": scene[f"{c}axis"] | hidden for c in "xyz"} | {
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", sides.tolist(), strict=True)),
        "camera": {
            "eye": dict(zip("xyz", (2 * eye).tolist(), strict=True)),
            "projection": {"type": "orthographic"},
        },
    }
    return drawn


def _bare_axes(ranges: Array) -> list[Trace]:
    """Through the origin, since a box round the arrows would leave them a fraction of the frame."""
    low, high = np.diag(ranges[:, 0]) * 0.9, np.diag(ranges[:, 1]) * 0.9
    rows = np.stack([low, high, low * np.nan], axis=1).reshape(-1, 3)
    names: dict[str, Any] = {"text": ["e₁", "e₂", "e₃"], "textfont": {"color": palette.MUTED}}
    return [
        line(rows, palette.MUTED, width=0.6, hoverinfo="skip"),
        scatter(high, mode="text", hoverinfo="skip", **names),
    ]


def _zoom(traces: Sequence[Trace], ranges: Array) -> float:
    """Plotly shows 1 unit each way from a scene's middle. At this scale the traces fit, however turned."""
    points = np.vstack(
        [np.transpose([trace[c] for c in "xyz"]) for trace in traces if trace["type"] != "mesh3d"]
    )
    offsets = points[~np.isnan(points[:, 0])].clip(*ranges.T) - ranges.mean(axis=1)
    return float(0.98 / max(np.hypot.reduce(offsets, axis=1).max(), np.ptp(ranges, axis=1).max() / 2))


def best_view(vectors: Sequence[Array]) -> Array:
    """The direction, from a little above, in which these vectors and their angles are least distorted."""
    around, up = np.radians(np.meshgrid(np.arange(-35, 325, 10), [18, 28, 38])).reshape(2, -1)
    eyes = np.column_stack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)])
    units = np.array([v / np.hypot.reduce(v) for v in vectors if v.any()]).reshape(-1, 3)
    # Seen along e, an inner product loses (a·e)(b·e). The slight rise prefers the first of equal views.
    lost = ((eyes @ units.T) ** 4).sum(axis=1) + 0.002 * np.abs(around + np.radians(35))
    return np.asarray(eyes[lost.argmin()])


def in_scene(
    description: str, traces: Sequence[Trace], ranges: Array, names: Sequence[str], height: int
) -> Figure:
    scene: dict[str, Any] = {
        f"{c}axis": axis(name, range=span)
        for c, name, span in zip("xyz", names, ranges.tolist(), strict=True)
    }
    scene |= {
        "aspectmode": "cube",
        "dragmode": "turntable",
        "camera": {"eye": {"x": 1.65, "y": -0.95, "z": 0.7}, "center": {"z": -0.15}},
    }
    return figure(description, traces, height, scene=scene, margin={"l": 0, "r": 0, "t": 30, "b": 0})
