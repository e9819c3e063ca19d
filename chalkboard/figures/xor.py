"""A 2-2-1 network: its input plane, its hidden space, its wiring and its activation."""

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.boolean import CORNERS, TruthTable
from algorithms.limits import safe_floats
from algorithms.network import forward, with_node_0
from algorithms.numbers import Array, to_floats
from chalkboard import palette
from chalkboard.figures.classes import by_class
from chalkboard.figures.film import MARGIN, frame_of, outlines
from chalkboard.figures.parts import Figure, Trace, axis, curve, dots, figure, filled, line
from chalkboard.figures.planes import cut, pieces_of, positive_side
from chalkboard.figures.space import ASPECT
from chalkboard.figures.surface import TWO_SIDES
from chalkboard.notation import plain
from chalkboard.text import Words, sub

FRAME = 0.5 + np.array([[-ASPECT, ASPECT], [-1, 1]])
SIDE = 61
# How far along each first-layer edge its label sits, so that none covers another.
LABEL_PLACES = [[0.6, 0.3, 0.25], [0.2, 0.72, 0.55]]
UNITS = [(palette.PROJECTION, "dash"), (palette.HEBB, "dot")]


def input_plane(record: TruthTable, t: Words) -> Figure:
    weights, edge = _shaded(record)
    traces = _regions(weights) if record.activation == "step" else _surface(weights, record.activation, edge)
    traces += [
        line(cut(u, FRAME), colour, f"{sub('s¹', j + 1)} = 0", dash, hoverinfo="skip")
        for j, (u, (colour, dash)) in enumerate(zip(weights[0], UNITS, strict=True))
    ]
    return _plane(t(".plot.input"), traces + _corners(record, CORNERS.astype(float)), "x", FRAME)


def hidden_space(record: TruthTable, t: Words, held: Array | None = None) -> Figure:
    """`held` are ranges to keep."""
    places, ((_, (u,)), edge) = safe_floats(record.hidden.T), _shaded(record)
    fitting = frame_of(np.vstack([places, [-1, -1], [1, 1]]))
    half = 0.8 * max(np.ptp(fitting, axis=1) / [ASPECT, 1])
    ranges = fitting.mean(axis=1)[:, None] + half * np.outer([ASPECT, 1], [-1, 1]) if held is None else held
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
    traces = [
        filled([positive_side(u, ranges)], palette.GIVEN, 0.3),
        line(cut(u, ranges), palette.INK, edge, width=2, hoverinfo="skip"),
        labels,
    ]
    return _plane(t(".plot.hidden"), traces + _corners(record, places), "z", ranges)


def _shaded(record: TruthTable) -> tuple[list[Array], str]:
    """Weights whose sum is 0 where the shading changes, and that line's name."""
    hidden, output = map(safe_floats, record.weights)
    return (
        ([hidden, output - [0.5, 0, 0]], "s² = ½")
        if record.last == "linear"
        else ([hidden, output], "s² = 0")
    )


def _output_sums(weights: list[Array], activation: str, points: Array) -> Array:
    return np.asarray(forward(weights, [ACTIVATIONS[activation]], with_node_0(points.T))[1][0])


def _regions(weights: list[Array]) -> list[Trace]:
    """Step units give one output all over each piece that their lines cut the frame into."""
    pieces = pieces_of(FRAME, weights[0])
    positive = _output_sums(weights, "step", np.array([piece.mean(axis=0) for piece in pieces])) >= 0
    return [
        filled([piece for piece, sign in zip(pieces, positive, strict=True) if sign == side], colour, 0.3)
        for side, colour in ((True, palette.GIVEN), (False, palette.NEGATIVE))
    ]


def _surface(weights: list[Array], activation: str, edge: str) -> list[Trace]:
    x, y = np.linspace(FRAME[:, 0], FRAME[:, 1], SIDE).T
    sums = _output_sums(weights, activation, np.stack(np.meshgrid(x, y), -1).reshape(-1, 2)).reshape(
        SIDE, SIDE
    )
    place = {"x0": x[0], "y0": y[0], "dx": x[1] - x[0], "dy": y[1] - y[0]}
    scale = {"zmin": -99, "zmax": 99, "colorscale": TWO_SIDES, "showscale": False, "zsmooth": "fast"}
    shades = (99 * np.tanh(sums)).round().astype(int)
    boundary = FRAME[:, 0] + outlines(sums[None, None])[0] * np.ptp(FRAME, axis=1)
    return [
        {"type": "heatmap", "z": shades, "hoverinfo": "skip", **scale, **place},
        line(boundary.round(3), palette.INK, edge, width=2, hoverinfo="skip"),
    ]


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
    wrong = dots(places[~record.right], palette.WRONG, "", "circle-open", 26)
    wrong["marker"]["line"] = {"width": 2}
    return [
        *by_class(
            to_floats(places),
            record.targets.clip(0),
            ["−1", "+1"] if record.last == "sign" else ["0", "1"],
            14,
        ),
        wrong,
    ]


def _plane(title: str, traces: list[Trace], symbol: str, ranges: Array) -> Figure:
    across, up = (
        axis(sub(symbol, j + 1), range=span, showgrid=False, nticks=5, constrain="domain")
        for j, span in enumerate(ranges.tolist())
    )
    legend = {"title": {"text": f"<b>{title}</b>"}, "itemclick": False, "itemdoubleclick": False}
    return figure(
        title,
        traces,
        286,
        xaxis=across,
        yaxis=up | {"scaleanchor": "x"},
        legend=legend,
        margin=MARGIN | {"autoexpand": True, "b": 36},
    )
