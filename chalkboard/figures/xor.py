"""A 2-2-1 network: its input plane, its hidden space, its wiring and its activation."""

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.boolean import CORNERS, TruthTable
from algorithms.limits import safe_floats
from algorithms.network import forward, with_node_0
from algorithms.numbers import Array, to_floats
from chalkboard import palette
from chalkboard.figures.classes import by_class
from chalkboard.figures.film import frame_of, outlines
from chalkboard.figures.parts import Figure, Trace, axis, curve, dots, figure, line
from chalkboard.figures.planes import cut, positive_side
from chalkboard.figures.surface import TWO_SIDES
from chalkboard.notation import plain
from chalkboard.text import Words, sub

SQUARE = np.array([[-0.5, 1.5], [-0.5, 1.5]])
SIDE = 101
# How far along each first-layer edge its label sits, so that none covers another.
LABEL_PLACES = [[0.6, 0.3, 0.25], [0.2, 0.72, 0.55]]
UNITS = [(palette.PROJECTION, "dash"), (palette.HEBB, "dot")]


def input_plane(record: TruthTable, t: Words) -> Figure:
    name = record.activation
    weights, ticks = list(map(safe_floats, record.weights)), np.linspace(SQUARE[0, 0], SQUARE[0, 1], SIDE)
    grid = np.stack(np.meshgrid(ticks, ticks), -1).reshape(-1, 2)
    sums = forward(weights, [ACTIVATIONS[name]], with_node_0(grid.T))[1].reshape(SIDE, SIDE)
    shades = ACTIVATIONS["step"].value(sums) * 0.6 if name == "step" else np.tanh(sums)
    place = {"x0": ticks[0], "y0": ticks[0], "dx": ticks[1] - ticks[0], "dy": ticks[1] - ticks[0]}
    region = {
        "type": "heatmap",
        "z": (99 * shades).round().astype(int),
        "zmin": -99,
        "zmax": 99,
        "colorscale": TWO_SIDES,
        **place,
    }
    traces = [region | {"showscale": False, "hoverinfo": "skip", "zsmooth": "fast"}]
    traces += [
        line(cut(u, SQUARE), colour, f"{sub('s¹', j + 1)} = 0", dash)
        for j, (u, (colour, dash)) in enumerate(zip(weights[0], UNITS, strict=True))
    ]
    if name != "step":
        traces.append(
            line((outlines(sums[None, None])[0] * 2 - 0.5).round(3), palette.INK, "s² = 0", width=2)
        )
    return _plane(t(".plot.input"), traces + _corners(record, CORNERS.astype(float)), "x", SQUARE)


def hidden_space(record: TruthTable, t: Words) -> Figure:
    places, u = safe_floats(record.hidden.T), safe_floats(record.weights[1][0])
    ranges = frame_of(np.vstack([places, [-1, -1], [1, 1]])) * 1.3
    side = line(
        positive_side(u, ranges),
        palette.GIVEN,
        width=0,
        fill="toself",
        fillcolor=palette.tint(palette.GIVEN, 0.3),
        hoverinfo="skip",
    )
    names: dict[tuple[float, ...], list[str]] = {}
    for place, corner in zip(places.round(1), CORNERS, strict=True):
        names.setdefault(tuple(place), []).append("({},{})".format(*corner))
    labels = dots(
        np.array(list(names)),
        "rgba(0,0,0,0)",
        size=18,
        mode="markers+text",
        text=list(map(" ".join, names.values())),
        textposition="top center",
        hoverinfo="skip",
    )
    return _plane(
        t(".plot.hidden"),
        [side, line(cut(u, ranges), palette.INK, "s² = 0", width=2), labels, *_corners(record, places)],
        "z",
        ranges,
    )


def diagram(record: TruthTable, t: Words) -> Figure:
    layers = [
        np.array([[0, 2.0], [0, 1], [0, 0]]),
        np.array([[1, 2.0], [1, 1], [1, 0]]),
        np.array([[2, 2.0], [2, 0.5]]),
    ]
    traces, notes = [], []
    for layer, weights in enumerate(record.weights):
        for (j, i), u in np.ndenumerate(weights):
            start, end = layers[layer][i], layers[layer + 1][j + 1]
            traces.append(
                line(
                    np.array([start, end]),
                    palette.MUTED if u == 0 else palette.GIVEN if u > 0 else palette.NEGATIVE,
                    width=2,
                    hoverinfo="skip",
                )
            )
            x, y = start + (end - start) * (0.45 if layer else LABEL_PLACES[j][i])
            value = plain.number(u) if len(plain.number(u)) < 8 else plain.decimal(u, 3)
            notes.append(
                {
                    "x": x,
                    "y": y,
                    "text": f"u<sup>{layer + 1}</sup><sub>{j + 1}{i}</sub>={value}",
                    "showarrow": False,
                    "bgcolor": palette.PAPER,
                }
            )
    nodes = dots(
        np.vstack([*layers[:2], layers[2][1:]]),
        palette.PAPER,
        size=36,
        mode="markers+text",
        text=["1", "x₁", "x₂", "1", "z₁", "z₂", "s²"],
        hoverinfo="skip",
    )
    nodes["marker"]["line"] = {"color": palette.INK, "width": 1.5}
    return figure(
        t(".tab.network"),
        [*traces, nodes],
        340,
        annotations=notes,
        xaxis={"visible": False},
        yaxis={"visible": False},
    )


def activation(name: str, t: Words) -> Figure:
    function = ACTIVATIONS[name]
    # The pen lifts at 0, where the step jumps and ReLU has its corner.
    s = np.concatenate([np.linspace(-4, -1e-9, 60), [np.nan], np.linspace(1e-9, 4, 60)])
    with np.errstate(invalid="ignore"):
        values = function.value(s) + 0 * s
    traces = [
        curve(s, values, palette.RESULT, "f"),
        curve(s, function.slope(values), palette.PROJECTION, "f′", "dash"),
    ]
    traces += [
        curve([-4, 4], [end, end], palette.MUTED, dash="dot", width=1)
        for end in (function.low, function.high)
        if np.isfinite(end)
    ]
    return figure(t(".tab.activation"), traces, 260, xaxis=axis("s"))


def _corners(record: TruthTable, places: Array) -> list[Trace]:
    wrong = dots(places[record.outputs != record.targets], palette.WRONG, "", "circle-open", 26)
    wrong["marker"]["line"] = {"width": 2}
    return [*by_class(to_floats(places), record.targets.clip(0), ["−1", "+1"], 14), wrong]


def _plane(title: str, traces: list[Trace], symbol: str, ranges: Array) -> Figure:
    across, up = (
        axis(sub(symbol, j + 1), range=span, showgrid=False, nticks=5)
        for j, span in enumerate(ranges.tolist())
    )
    legend = {"orientation": "v", "x": 1.02, "y": 0.5, "yanchor": "middle"}
    heading = {"text": title, "x": 0.02, "font": {"size": 14}}
    return figure(
        title,
        traces,
        270,
        xaxis=across,
        yaxis=up,
        legend=legend,
        title=heading,
        margin={"l": 50, "r": 130, "t": 28, "b": 40},
    )
