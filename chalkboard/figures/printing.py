"""A figure as marks on paper, for documents. Plotly itself draws only in a browser."""

import html
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.figures.paper import Panel, flattened, panels
from chalkboard.figures.parts import Figure, Trace
from chalkboard.notation.marks import Clipped, Colour, Drawing, Label, Mark, Shape

WIDTH, HEIGHT, LEGEND_ROW = 600, 400, 20
MAX_HEATMAP_SIDE = 48
ON_PAPER = {palette.INK: "#1f2a27", palette.PAPER: "#ffffff"}
# Markers as regular polygons: their corners, and how far they are turned. Any other is a circle.
POLYGONS = {
    "square": (4, 45),
    "diamond": (4, 0),
    "x": (4, 0),
    "triangle-up": (3, 30),
    "triangle-down": (3, 90),
}


def drawing(figure: Figure) -> Drawing:
    figure = flattened(figure)
    legend, top = _legend([trace for trace in figure["data"] if trace.get("showlegend")])
    marks: list[Mark] = [*legend]
    for panel in panels(figure, (0, top, WIDTH, top + HEIGHT)):
        inside = [mark for trace in panel.traces for mark in _marks(trace, panel)]
        marks += [*panel.frame(), Clipped(panel.box, inside)]
    return Drawing(figure["description"], WIDTH, top + HEIGHT, marks)


def _colour(text: str, opacity: float = 1) -> Colour:
    text = ON_PAPER.get(text, text)
    parts = [*bytes.fromhex(text[1:]), 1] if text[0] == "#" else text.partition("(")[2][:-1].split(",")
    red, green, blue, own = map(float, [*parts, 1][:4])
    return int(red), int(green), int(blue), own * opacity


def _on_scale(values: Array, look: dict[str, Any]) -> list[Colour]:
    """Each value's colour, in 32 steps so that neighbours are often the same."""
    low, high = look.get("zmin", np.nanmin(values)), look.get("zmax", np.nanmax(values))
    shares = np.nan_to_num((values - low) / (high - low or 1))
    stops, colours = zip(*look["colorscale"], strict=True)
    channels = np.transpose(
        [np.interp(shares, stops, each) for each in np.transpose([*map(_colour, colours)])]
    )
    # Laid on white, since the seams between clear cells would show.
    solid = 255 + (channels[:, :3] - 255) * channels[:, 3:]
    return [(r, g, b, 1) for r, g, b in (solid // 8 * 8 + 7).astype(int).tolist()]


def _marks(trace: Trace, panel: Panel) -> Iterator[Shape | Label]:
    if trace["type"] == "heatmap":
        yield from _cells(trace, panel)
    elif trace["type"] == "bar":
        for corners in panel.bars(trace):
            yield Shape(panel.pixels(corners), fill=_colour(trace["marker"]["color"]))
    else:
        yield from _scatter(trace, panel.pixels(np.array([trace["x"], trace["y"]], float).T))


def _scatter(trace: Trace, places: Array) -> Iterator[Shape | Label]:
    mode, there = trace.get("mode", ""), np.isfinite(places.sum(axis=1))
    pieces = [places[list(rows)] for drawn, rows in groupby(range(len(places)), there.__getitem__) if drawn]
    if trace["type"] == "mesh3d":
        yield from (Shape(piece, fill=_colour(trace["color"], trace["opacity"])) for piece in pieces)
    if "lines" in mode:
        pen, fill = trace["line"], trace.get("fillcolor")
        stroke = _colour(pen["color"]) if pen["width"] else None
        for piece in pieces:
            yield Shape(piece, stroke, fill and _colour(fill), 0.8 * pen["width"], pen["dash"] != "solid")
    if "markers" in mode and there.any():
        look = trace["marker"]
        if isinstance(look["color"], str):
            colours = [_colour(look["color"])] * len(places)
        else:
            colours = _on_scale(np.array(look["color"], float), look)
        yield from (_marker(places[k], look, colours[k]) for k in np.flatnonzero(there))
    if "text" in mode:
        colour = _colour(trace.get("textfont", {}).get("color", palette.INK))
        yield from (
            Label(places[k, 0], places[k, 1], trace["text"][k], colour) for k in np.flatnonzero(there)
        )


def _marker(place: Array, look: dict[str, Any], colour: Colour) -> Shape:
    symbol, radius = look.get("symbol", "circle"), look["size"] / 2
    edge = _colour(look["line"]["color"]) if "color" in look.get("line", {}) else None
    shape = Shape(place[None], colour, width=1.5) if "open" in symbol else Shape(place[None], edge, colour)
    if not (polygon := POLYGONS.get(symbol.removesuffix("-open"))):
        return replace(shape, radius=radius)
    angles = np.radians(polygon[1] + np.linspace(0, 360, polygon[0] + 1))
    return replace(shape, points=place + 1.3 * radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def _cells(trace: Trace, panel: Panel) -> Iterator[Shape]:
    values, (across, up) = np.array(trace["z"], float), panel.edges(trace)
    down, along = (-(-side // MAX_HEATMAP_SIDE) for side in values.shape)
    for i in range(0, len(values), down):
        j = 0
        for colour, run in groupby(_on_scale(values[i, ::along], trace)):
            end = min(j + along * len(list(run)), len(across) - 1)
            x, y = across[[j, end]], up[[i, min(i + down, len(up) - 1)]]
            corners = np.array([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]]).T
            yield Shape(panel.pixels(corners), colour, colour, 0.5)
            j = end


def _legend(traces: list[Trace]) -> tuple[list[Mark], int]:
    """Its marks, and how far down it reaches."""
    marks: list[Mark] = []
    x, y = 50.0, LEGEND_ROW // 2
    for trace in traces:
        name = html.unescape(trace["name"])
        room = 44 + sum(7 if letter < "ᄀ" else 13 for letter in name)
        if x + room > WIDTH:
            x, y = 50, y + LEGEND_ROW
        if "lines" in trace.get("mode", ""):
            marks += _scatter(trace | {"mode": "lines"}, np.array([[x, y], [x + 24, y]]))
        else:
            look = {"symbol": "square", "color": trace.get("color")} | trace.get("marker", {}) | {"size": 10}
            marks.append(_marker(np.array([x + 14, y]), look, _colour(look["color"])))
        marks.append(Label(x + 29, y, name, anchor="start"))
        x += room
    return marks, y + LEGEND_ROW // 2
