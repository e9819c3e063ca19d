"""A quadratic hill from above, with the paths down it."""

from collections.abc import Mapping

import numpy as np

from algorithms.descent import Path, in_floats
from algorithms.numbers import Array, to_floats
from algorithms.quadratics import Landscape
from chalkboard import palette
from chalkboard.figures.film import outlines
from chalkboard.figures.parts import Figure, Trace, axis, curve, dots, figure, line
from chalkboard.figures.space import space
from chalkboard.text import Words

SIDE, LEVELS = 49, 8
MAX_MARKED = 60
PENS = {
    "descent": (palette.RESULT, "solid"),
    "lms": (palette.RESULT, "solid"),
    "momentum": (palette.PROJECTION, "dash"),
    "adam": (palette.HEBB, "dot"),
}


def contours(
    land: Landscape, paths: Mapping[str, Path], t: Words, held: Array | None = None, solved: bool = True
) -> Figure:
    """The frame depends on the hill and the start alone, so it holds still as the rate changes.

    Until it is `solved`, the eigenvectors and the minimum are left out.
    """
    start = to_floats(next(iter(paths.values())).points[0])
    centre = to_floats(land.minimum_nearest(next(iter(paths.values())).points[0]))
    half = 1.25 * max(np.abs(start - centre).max() or 1, 1e-6 * np.abs(centre).max())
    ranges = (start + 2 * centre)[:, None] / 3 + half * np.array([-1, 1]) if held is None else held
    reach = np.ptp(ranges, axis=1).max()
    # Wider than the frame, which Plotly stretches to fill the plot.
    drawn = ranges.mean(axis=1)[:, None] + 0.9 * reach * np.array([-1, 1])
    axes = np.concatenate(
        [[centre - 9 * reach * v, centre + 9 * reach * v, v * np.nan] for v in land.eigenvectors]
    )
    traces = [
        line(_levels(land, drawn), palette.tint(palette.GIVEN, 0.55), width=1, hoverinfo="skip"),
        line(axes, palette.MUTED, t(".plot.eigenvectors"), "dot", 1.5, hoverinfo="skip"),
    ]
    if land.stationary.solutions != "none":
        name = t(".plot.minimum" if land.has_minimum else ".plot.stationary")
        traces.append(dots(centre[None], palette.INK, name, "diamond", 9))
    traces = traces if solved else traces[:1]
    for name, path in reversed(list(paths.items())):
        traces.append(_path(name, path, centre, reach, t))
    picture = space(t(".plot.contours"), traces, ranges, 490)
    for c, name in zip("xy", ("w₁", "w₂"), strict=True):
        picture["layout"][f"{c}axis"] |= axis(name, showgrid=False, zeroline=False)
    picture["layout"]["margin"] = picture["layout"]["margin"] | {"l": 52, "b": 42}
    return picture


def heights(land: Landscape, paths: Mapping[str, Path], t: Words) -> Figure:
    """Where there is no map to draw: F after each update."""
    hill, traces = in_floats(land.hill), []
    for name, path in paths.items():
        values = [hill.value(to_floats(w)) for w in path.points]
        traces.append(curve(range(len(values)), values, PENS[name][0], t(f".beside.{name}"), PENS[name][1]))
    return figure(
        t(".plot.heights"), traces, xaxis=axis(t(".field.updates")), yaxis=axis("F", exponentformat="power")
    )


def _levels(land: Landscape, ranges: Array) -> Array:
    """Contours whose heights above the level ground go as squares, so that they lie evenly in a bowl."""
    hill = in_floats(land.hill)
    grid = np.stack(np.meshgrid(*np.linspace(ranges[:, 0], ranges[:, 1], SIDE).T), -1) - to_floats(
        land.stationary.x
    )
    slope = hill.gradient(to_floats(land.stationary.x))
    rise = ((grid @ hill.a) * grid).sum(axis=-1) / 2 + grid @ slope
    top = np.percentile(np.abs(rise), 80) or 1
    levels = (np.arange(1, LEVELS + 1) / LEVELS) ** 2
    levels = levels if land.has_minimum else np.concatenate([-levels[::2], levels[::2]])
    shares = outlines((rise / top - levels[:, None, None])[None])[0]
    return np.asarray(ranges[:, 0] + shares.round(4) * np.ptp(ranges, axis=1))


def _path(name: str, path: Path, centre: Array, reach: float, t: Words) -> Trace:
    points = np.array([to_floats(w) for w in path.points])
    # A path that runs away is cut a little after it has left the picture.
    gone = np.flatnonzero(np.abs(points - centre).max(axis=1) > 20 * reach)
    points = points[: gone[0] + 1] if len(gone) else points
    colour, dash = PENS[name]
    trace = line(points, colour, t(f".beside.{name}"), dash, 2)
    marks = {"mode": "lines+markers", "marker": {"color": colour, "symbol": "circle", "size": 6}}
    return trace | marks if len(points) <= MAX_MARKED else trace
