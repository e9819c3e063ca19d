"""The marks and frames that the figures are made of."""

import html
from collections.abc import Sequence
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette

Figure: TypeAlias = dict[str, Any]
Trace: TypeAlias = dict[str, Any]

DIVERGING = [[0, palette.NEGATIVE], [0.5, "#eeeee8"], [1, palette.GIVEN]]


def literal(text: str) -> str:
    """A user's text, kept from being read as Plotly's own markup."""
    return html.escape(text[:40], quote=False).replace("%{", "% {").replace("$", "&#36;")


def figure(description: str, traces: Sequence[Trace], height: int = 400, **layout: Any) -> Figure:
    """`description` is what a screen reader says."""
    return {
        "description": description,
        "data": list(traces),
        "layout": {"height": height, "dragmode": False, **layout},
    }


def axis(title: str, **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **settings}


def scatter(points: Array, name: str = "", **style: Any) -> Trace:
    """Points in the plane or in space, one to a row. A row of NaN lifts the pen."""
    kind = "scatter3d" if points.shape[1] == 3 else "scatter"
    coordinates = dict(zip("xyz", points.T.tolist(), strict=False))
    return {"type": kind, **coordinates, "name": name, "showlegend": bool(name), **style}


def line(
    points: Array, colour: str, name: str = "", dash: str = "solid", width: float = 2.5, **style: Any
) -> Trace:
    pen = {"color": colour, "dash": dash, "width": width * (2 if points.shape[1] == 3 else 1)}
    return scatter(points, name, mode="lines", line=pen, **style)


def curve(x: Any, y: Any, colour: str, name: str = "", dash: str = "solid", **style: Any) -> Trace:
    return line(np.column_stack([x, y]), colour, name, dash, **style)


def band(x: Array, low: Array, high: Array, colour: str) -> Trace:
    return curve(
        [*x, *x[::-1]],
        [*low, *high[::-1]],
        colour,
        width=0,
        fill="toself",
        fillcolor=palette.tint(colour, 0.18),
        hoverinfo="skip",
    )


def dots(
    points: Array, colour: Any, name: str = "", symbol: Any = "circle", size: float = 10, **style: Any
) -> Trace:
    if points.shape[1] == 3:
        size /= 2
    return scatter(
        points,
        name,
        **{"mode": "markers", "marker": {"color": colour, "symbol": symbol, "size": size}, **style},
    )


def bars(x: Sequence[str], y: Any, colour: str, name: str = "", **style: Any) -> Trace:
    return {
        "type": "bar",
        "x": list(x),
        "y": y,
        "marker": {"color": colour},
        "name": name,
        "showlegend": bool(name),
        **style,
    }


def heatmap(values: Array, **style: Any) -> Trace:
    """Blue is positive and gold negative, with zero in the middle."""
    top = float(np.abs(values).max()) or 1
    return {
        "type": "heatmap",
        "z": values,
        "zmin": -top,
        "zmax": top,
        "colorscale": DIVERGING,
        "colorbar": {"thickness": 10},
        **style,
    }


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
        beyond.append(tip + 0.08 * reach * along)
    font = {"color": colour, "size": 16}
    return [
        line(np.array(rows), colour, name, hoverinfo="skip", **style),
        scatter(
            np.array(beyond),
            mode="text",
            text=list(labels),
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


def space(description: str, traces: Sequence[Trace], extent: Array, height: int = 440) -> Figure:
    """Equal scales round the origin and the `extent`, so that a right angle looks right."""
    pad = 0.25 * reach_of(extent)
    low, high = np.minimum(extent.min(axis=0), 0) - pad, np.maximum(extent.max(axis=0), 0) + pad
    if extent.shape[1] == 2:
        return figure(
            description,
            traces,
            height,
            xaxis={"range": [low[0], high[0]]},
            yaxis={"range": [low[1], high[1]], "scaleanchor": "x"},
        )
    half = (high - low).max() / 2
    return in_scene(description, traces, (low + high) / 2 - half, (low + high) / 2 + half, "xyz", height)


def in_scene(
    description: str, traces: Sequence[Trace], low: Array, high: Array, names: Sequence[str], height: int
) -> Figure:
    scene: dict[str, Any] = {
        f"{c}axis": axis(name, range=[a, b]) for c, name, a, b in zip("xyz", names, low, high, strict=True)
    }
    scene |= {
        "aspectmode": "cube",
        "dragmode": "turntable",
        "camera": {"eye": {"x": 1.65, "y": -0.95, "z": 0.7}, "center": {"z": -0.15}},
    }
    return figure(
        description, traces, height, scene=scene, uirevision="kept", margin={"l": 0, "r": 0, "t": 30, "b": 0}
    )
