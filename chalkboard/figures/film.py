"""What the player plays: stages that each change from frame to frame."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from algorithms.numbers import Array
from chalkboard.figures.parts import Figure, line

Stage: TypeAlias = dict[str, Any]

# The layers of a stage line up because their margins are fixed.
MARGIN = {"l": 52, "r": 12, "t": 30, "b": 46, "autoexpand": False}


@dataclass(frozen=True)
class Film:
    """`marks` number the frames, as epochs or updates. `pace` is the least time for one, in milliseconds."""

    marks: Sequence[int]
    stages: Sequence[Stage]
    captions: Sequence[str] = ()
    pace: int = 12


def packed(values: Array, kind: type = np.float32) -> dict[str, object]:
    """An array as the deflated bytes of a JavaScript typed array.

    Each byte is sent as its change since the row before, since one frame is much like the last.
    """
    array: Array = np.ascontiguousarray(values, kind)
    rows = array.reshape(len(array), array.size // max(len(array), 1)).view(np.uint8)
    deflater = zlib.compressobj(1, strategy=zlib.Z_RLE)
    data = deflater.compress(np.diff(rows, axis=0, prepend=np.uint8(0)).tobytes()) + deflater.flush()
    return {"type": array.dtype.name, "shape": array.shape, "bytes": base64.b64encode(data).decode()}


def unpacked(array: dict[str, Any]) -> Array:
    """The inverse of `packed`, as static/packing.js has it for the player."""
    changes = np.frombuffer(zlib.decompress(base64.b64decode(array["bytes"])), np.uint8)
    rows = changes.reshape(array["shape"][0], len(changes) // max(array["shape"][0], 1))
    return np.asarray(rows.cumsum(axis=0, dtype=np.uint8).view(array["type"]).reshape(array["shape"]))


def still(stage: Stage) -> Figure:
    """A stage's last frame, with its layers as the traces of one figure."""
    figure: Figure = stage["figure"]
    traces, layers = list(figure["data"]), []
    for move in stage.get("moves", []):
        traces[move["trace"]] = traces[move["trace"]] | dict(
            zip("xyz", unpacked(move["points"])[-1], strict=False)
        )
    if "strokes" in stage:
        low, high = np.transpose([figure["layout"][f"{c}axis"]["range"] for c in "xy"])
        if surface := stage["surface"]:
            levels = unpacked(surface["levels"])[-1]
            x, y = np.linspace(low, high, len(levels)).T
            scale = {"zmin": 0, "zmax": 255, "colorscale": surface["colours"], "showscale": False}
            layers.append({"type": "heatmap", "x": x, "y": y, "z": levels, "zsmooth": "best", **scale})
        for each in stage["strokes"]:
            shares = unpacked(each["points"])[each["starts"][-2] :]
            layers.append(line(low + shares * (high - low), each["colour"], width=each["width"]))
    layout = figure["layout"]
    if "aspect" in stage:
        across, up = (layout[f"{c}axis"] | {"constrain": "domain"} for c in "xy")
        layout = layout | {"xaxis": across, "yaxis": up | {"scaleanchor": "x"}}
    return figure | {"data": layers + traces, "layout": layout}


def moving(figure: Figure, paths: dict[int, Array]) -> Stage:
    """The figure, with these traces' points given for each frame: shaped (frames, points, 2 or 3)."""
    moves = [{"trace": trace, "points": packed(points.swapaxes(1, 2))} for trace, points in paths.items()]
    return {"figure": figure, "moves": moves}


def unveiled(figure: Figure, marks: Sequence[int], longest: int = 1) -> Stage:
    """Curves against the marks, faded after the present frame. One of them may go on to `longest`."""
    last = max(marks[-1], longest)
    figure["layout"]["xaxis"]["range"] = [0, last]
    figure["layout"] |= {"margin": MARGIN, "hovermode": "x unified"}
    return {"figure": figure, "veil": [mark / last for mark in marks]}


def stroke(paths: Sequence[Array], colour: str, width: float) -> dict[str, object]:
    """A line for each frame. Its points run from 0 to 1 across the plot, and NaN lifts the pen."""
    return {
        "colour": colour,
        "width": width,
        "starts": np.cumsum([0, *map(len, paths)]).tolist(),
        "points": packed((np.concatenate(list(paths)).clip(-9, 9) * 1024).round() / 1024),
    }


def layered(
    figure: Figure, strokes: Sequence[object], levels: Array | None = None, colours: object = None
) -> Stage:
    """A still figure over moving lines, and perhaps over a heatmap of levels 0…255."""
    letters = sum(len(trace["name"]) + 8 for trace in figure["data"] if trace["showlegend"])
    figure["layout"]["margin"] = MARGIN | {"t": MARGIN["t"] + 20 * min(letters // 72, 4)}
    surface = None if levels is None else {"levels": packed(levels, np.uint8), "colours": colours}
    return {"figure": figure, "strokes": strokes, "surface": surface}


def outlines(fields: Array) -> list[Array]:
    """For each frame, where any of its square grids of values crosses zero. Points run from 0 to 1."""
    from contourpy import contour_generator

    frames, grids, side, _ = fields.shape
    # One call traces every grid, since a call costs more than a grid. Rows of NaN keep them apart.
    strip = np.pad(fields, [(0, 0), (0, 0), (0, 1), (0, 0)], constant_values=np.nan).reshape(-1, side)
    found: Any = contour_generator(z=strip, line_type="ChunkCombinedNan").lines(0)[0][0] if grids else None
    if found is None:
        return [np.empty((0, 2))] * frames
    grid = np.floor((found[:, 1] + 0.5) / (side + 1))
    found[:, 1] -= grid * (side + 1)
    frame = np.where(np.isnan(grid), np.roll(grid, 1), grid) // grids
    order = np.argsort(frame, kind="stable")
    return np.split(found[order] / (side - 1), np.searchsorted(frame[order], range(1, frames)))


def frame_of(points: Array) -> Array:
    """A range for each coordinate, padded and rounded so that one more point seldom moves it."""
    low, high = points.min(axis=0), points.max(axis=0)
    width = np.where(high > low, high - low, np.maximum(np.abs(high), 1))
    unit = 10 ** np.floor(np.log10(width) + 0.3) / 20
    return np.asarray(
        np.column_stack([np.floor((low - width / 14) / unit), np.ceil((high + width / 14) / unit)])
        * unit[:, None]
    )
