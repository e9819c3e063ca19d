"""What the player plays: stages that each change from frame to frame."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from algorithms.numbers import Array
from chalkboard.figures.parts import Figure

Stage: TypeAlias = dict[str, Any]

# The layers of a stage line up because their margins are fixed.
MARGIN = {"l": 52, "r": 12, "t": 30, "b": 40, "autoexpand": False}


@dataclass(frozen=True)
class Film:
    """`marks` number the frames, as epochs or updates. `pace` is the least time for one, in milliseconds."""

    marks: Sequence[int]
    stages: Sequence[Stage]
    captions: Sequence[str] = ()
    pace: int = 12


def packed(values: Array, kind: type = np.float32) -> dict[str, object]:
    """An array whose first axis is the frames, as the bytes of a JavaScript typed array."""
    array: Array = np.ascontiguousarray(values, kind)
    return {"type": array.dtype.name, "shape": array.shape, "bytes": base64.b64encode(array.data).decode()}


def moving(figure: Figure, paths: dict[int, Array]) -> Stage:
    """The figure, with these traces' points given for each frame: shaped (frames, points, 2 or 3)."""
    moves = [{"trace": trace, "points": packed(points.swapaxes(1, 2))} for trace, points in paths.items()]
    return {"figure": figure, "moves": moves}


def unveiled(figure: Figure, marks: Sequence[int]) -> Stage:
    """Curves against the marks, with what lies after the present frame faded."""
    last = max(marks[-1], 1)
    figure["layout"]["xaxis"]["range"] = [0, last]
    figure["layout"] |= {"margin": MARGIN, "hovermode": "x unified"}
    return {"figure": figure, "veil": [mark / last for mark in marks]}


def stroke(paths: Sequence[Array], colour: str, width: float) -> dict[str, object]:
    """A line for each frame. Its points run from 0 to 1 across the plot, and NaN lifts the pen."""
    return {
        "colour": colour,
        "width": width,
        "starts": np.cumsum([0, *map(len, paths)]).tolist(),
        "points": packed(np.concatenate(list(paths))),
    }


def layered(
    figure: Figure, strokes: Sequence[object], levels: Array | None = None, colours: object = None
) -> Stage:
    """A still figure over moving lines, and perhaps over a heatmap of levels 0…255."""
    letters = sum(len(trace["name"]) + 8 for trace in figure["data"] if trace["showlegend"])
    figure["layout"]["margin"] = MARGIN | {"t": MARGIN["t"] + 20 * min(letters // 72, 4)}
    surface = None if levels is None else {"levels": packed(levels, np.uint8), "colours": colours}
    return {"figure": figure, "strokes": strokes, "surface": surface}


def outline(fields: Array) -> Array:
    """Where any of these square grids of values crosses zero."""
    from contourpy import contour_generator

    lines: list[Any] = [np.empty((0, 2))]
    for values in fields:
        found: Any = contour_generator(z=values, line_type="ChunkCombinedNan").lines(0)[0][0]
        lines += [] if found is None else [found / (len(values) - 1), [[np.nan, np.nan]]]
    return np.concatenate(lines)


def frame_of(points: Array) -> Array:
    """A range for each coordinate, padded and rounded so that one more point seldom moves it."""
    low, high = points.min(axis=0), points.max(axis=0)
    width = np.where(high > low, high - low, np.maximum(np.abs(high), 1))
    unit = 10 ** np.floor(np.log10(width) + 0.3) / 20
    return np.asarray(
        np.column_stack([np.floor((low - width / 14) / unit), np.ceil((high + width / 14) / unit)])
        * unit[:, None]
    )
