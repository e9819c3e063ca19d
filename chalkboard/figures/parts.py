"""The marks and frames that the figures are made of."""

import html
from collections.abc import Callable, Sequence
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
    return filled([np.column_stack([[*x, *x[::-1]], [*low, *high[::-1]]])], colour, 0.18)


def filled(polygons: Sequence[Array], colour: str, opacity: float) -> Trace:
    """Polygons in a plane, without an outline."""
    gap = np.full((1, 2), np.nan)
    rows = np.vstack([gap, *(part for corners in polygons for part in (corners, gap))])
    return line(
        rows, colour, width=0, fill="toself", fillcolor=palette.tint(colour, opacity), hoverinfo="skip"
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


def labels(places: Sequence[Any], texts: Sequence[str], colour: str) -> Trace:
    look: dict[str, Any] = {"textposition": "middle center", "textfont": {"color": colour, "size": 13}}
    return scatter(np.array(places).reshape(-1, 2), mode="text", text=list(texts), hoverinfo="skip", **look)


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


def ranges_of(figure: Figure) -> Array:
    return np.array([figure["layout"][name]["range"] for name in ("xaxis", "yaxis")], float)


def played(figure: Figure, step: int, poses: Callable[[], Sequence[Sequence[Trace]]]) -> Figure:
    """On arriving at this step, the first traces glide through these poses to their places.

    The figure's `motion` is a function, since a drag has no time for it.
    """

    def motion() -> dict[str, object]:
        found = poses()
        every = [*found, figure["data"][: len(found[0]) if found else 0]]
        axes = "xyz" if "scene" in figure["layout"] else "xy"
        moving = [
            n
            for n, last in enumerate(every[-1])
            if any(not np.array_equal(pose[n][c], last[c], equal_nan=True) for pose in found for c in axes)
        ]
        places = [{c: [pose[n][c] for n in moving] for c in axes} for pose in every]
        return {"step": step, "traces": moving, "poses": places}

    return figure | {"motion": motion}
