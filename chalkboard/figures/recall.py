"""Both memories as heatmaps, and the experiments on them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from algorithms.capacity import (
    HOPFIELD_CAPACITY,
    NOISE_LEVELS,
    Estimate,
    across_trials,
    hebb_bit_error,
    loads_for,
)
from algorithms.numbers import Array, to_floats
from algorithms.recall import Recall
from chalkboard import palette
from chalkboard.figures.parts import Figure, Trace, axis, band, curve, figure, heatmap
from chalkboard.text import Words

PENS = {"hebb": (palette.HEBB, "dash"), "pinv": (palette.RESULT, "solid")}


def side_by_side(description: str, matrices: Mapping[str, Array], t: Words) -> Figure:
    traces, layout = [], dict[str, Any]()
    for k, (rule, values) in enumerate(matrices.items()):
        number, left = "2" * k, 0.54 * k
        scale = {"thickness": 8, "x": left + 0.385, "len": 0.9, "nticks": 5}
        traces.append(
            heatmap(
                values.round(4), xaxis=f"x{number}", yaxis=f"y{number}", colorbar=scale, x0=1, y0=1, name=""
            )
        )
        layout[f"xaxis{number}"] = axis(
            t(f"common.rule.{rule}"),
            domain=[left, left + 0.38],
            anchor=f"y{number}",
            showticklabels=False,
            showgrid=False,
            zeroline=False,
        )
        layout[f"yaxis{number}"] = {"anchor": f"x{number}", "autorange": "reversed", "visible": False}
        if values.shape[0] == values.shape[1]:
            layout[f"xaxis{number}"]["constrain"] = "domain"
            layout[f"yaxis{number}"] |= {"scaleanchor": f"x{number}", "constrain": "domain"}
    return figure(description, traces, 270, **layout)


def against_noise(estimates: Mapping[str, Estimate], t: Words) -> Figure:
    traces = [
        trace
        for rule, each in estimates.items()
        for trace in _measured(NOISE_LEVELS, each, rule, t(f"common.rule.{rule}"))
    ]
    return figure(
        t(".tab.noise"),
        traces,
        300,
        xaxis=axis(t(".field.noise")),
        yaxis=axis(t(".plot.perfect"), tickformat=".0%", range=[-0.03, 1.03]),
    )


def bit_errors(results: Mapping[str, list[list[float]]], size: int, percent: int, t: Words) -> Figure:
    loads = loads_for(size)
    traces = [
        trace
        for rule in PENS
        for trace in _measured(loads, across_trials(np.array(results[rule])), rule, t(f"common.rule.{rule}"))
    ]
    traces.append(
        curve(
            loads,
            [hebb_bit_error(size, load, percent) for load in loads],
            palette.INK,
            t(".plot.theory"),
            "dot",
            width=1.5,
        )
    )
    return figure(
        t(".plot.bits"),
        traces,
        280,
        xaxis=axis(t(".plot.load")),
        yaxis=axis(t(".plot.bits"), tickformat=".1~%"),
    )


def hopfield(results: Mapping[str, list[list[float]]], size: int, t: Words) -> Figure:
    estimate = across_trials(np.array(results["hopfield"]))
    traces = _measured(loads_for(size)[: len(estimate.mean)], estimate, "hebb", t(".plot.hopfield"))
    traces.append(
        curve([HOPFIELD_CAPACITY * size] * 2, [0, 1], palette.INK, f"{HOPFIELD_CAPACITY} N", "dot", width=1.5)
    )
    return figure(
        t(".plot.hopfield"),
        traces,
        280,
        xaxis=axis(t(".plot.load")),
        yaxis=axis(t(".plot.recalled"), tickformat=".0%"),
    )


def _measured(x: Sequence[int], estimate: Estimate, rule: str, name: str) -> list[Trace]:
    colour, dash = PENS[rule]
    return [
        band(np.array(x), estimate.low, estimate.high, colour),
        curve(x, estimate.mean, colour, name, dash),
    ]


def nets(recalls: Mapping[str, Recall], shape: tuple[int, ...], t: Words) -> Figure:
    values = {rule: to_floats(each.net).reshape(shape) for rule, each in recalls.items()}
    return side_by_side(t(".tab.outputs"), values, t)


def energies(recalls: Mapping[str, Recall], t: Words) -> Figure:
    """The two rules' weights differ in size, so each has an axis of its own."""
    traces, layout = [], dict[str, Any]()
    for (rule, each), (name, domain) in zip(
        recalls.items(), (("y", [0.55, 1]), ("y2", [0, 0.45])), strict=True
    ):
        levels = to_floats(np.array([each.start_energy, *(visit.energy for visit in each.visits)], object))
        colour = palette.HEBB if rule == "hebb" else palette.RESULT
        traces.append(curve(range(len(levels)), levels, colour, t(f"common.rule.{rule}"), yaxis=name))
        layout[name.replace("y", "yaxis")] = axis("E", domain=domain)
    return figure(t(".plot.energy"), traces, 360, xaxis=axis(t(".plot.updates"), anchor="y2"), **layout)
