"""Gram-Schmidt, one stage at a time."""

from functools import cache

import numpy as np

from algorithms.floating import lauchli_losses
from algorithms.gram_schmidt import GramSchmidt
from algorithms.numbers import Array, exact, is_exact, to_floats
from algorithms.polynomials import evaluate
from chalkboard import palette
from chalkboard.figures.parts import Figure, arrows, axis, curve, figure, heatmap, line, reach_of, space, span
from chalkboard.text import Words, sub


def stage_picture(record: GramSchmidt, k: int, t: Words) -> Figure:
    """Stage k; past the last stage, the finished basis beside the inputs."""
    y, v = to_floats(record.inputs), to_floats(record.orthogonal)
    reach = reach_of(y, v)
    found = [j for j in record.kept if j <= k]
    given = [k] if k < len(y) else list(range(min(len(y), 12)))
    labels = [sub("y", j + 1) if (y[j] != v[j]).any() or j not in found else "" for j in given]
    traces = [*arrows(list(y[given]), labels, palette.GIVEN, t("common.plot.input"), reach)]
    if waiting := list(range(k + 1, min(len(y), 12))):
        traces.extend(
            arrows(list(y[waiting]), [sub("y", j + 1) for j in waiting], palette.MUTED, "", reach, width=1)
        )
    if k < len(y) and (against := record.stages[k].against):
        projections = to_floats(record.projections(k))
        traces += span(to_floats(record.orthonormal[: len(against)]), reach, t(".plot.span"))
        traces.extend(
            arrows(
                list(projections),
                [""] * len(against),
                palette.PROJECTION,
                t("common.plot.projection"),
                reach,
                width=5,
            )
        )
        # The remainder again, standing on the sum of the projections.
        traces.append(
            line(
                np.array([projections[0], y[k] - v[k], y[k], v[k]]),
                palette.MUTED,
                dash="dash",
                width=1,
                hoverinfo="skip",
            )
        )
    if found:
        traces.extend(
            arrows(
                list(v[found]), [sub("v", j + 1) for j in found], palette.RESULT, t(".plot.orthogonal"), reach
            )
        )
    return space(t(".plot.stage"), traces, np.vstack([y, v]))


def polynomial_picture(record: GramSchmidt, interval: Array, k: int, t: Words) -> Figure:
    # Evaluated exactly: far from 0 the terms cancel by more digits than a float has.
    shares = exact(range(61)) / 60 if is_exact(interval) else np.linspace(0, 1, 61)
    x = shares * (interval[1] - interval[0]) + interval[0]
    at = to_floats(x)
    traces = []
    for j, values in enumerate(to_floats(evaluate(record.orthogonal[: k + 1], x))):
        pen = (
            "solid" if j == min(k, len(record.stages) - 1) else ("dot", "dash", "dashdot", "longdash")[j % 4]
        )
        traces.append(curve(at, values, palette.RESULT, sub("v", j + 1), pen))
    if 0 < k < len(record.stages):
        given, removed = to_floats(
            evaluate(np.array([record.inputs[k], record.inputs[k] - record.orthogonal[k]]), x)
        )
        traces += [
            curve(at, given, palette.GIVEN, sub("y", k + 1)),
            curve(at, removed, palette.PROJECTION, t("common.plot.projection")),
        ]
    return figure(t(".plot.polynomials"), traces, xaxis=axis("x"))


def basis_heatmap(record: GramSchmidt, t: Words) -> Figure:
    """Where there is no room to draw: the cosine between each input and each new direction."""
    r = np.abs(to_floats(record.r))
    cosines = r / np.where(r.any(axis=0), np.hypot.reduce(r, axis=0), 1)
    rows, columns = [sub("v", k + 1) for k in record.kept], [sub("y", k + 1) for k in range(r.shape[1])]
    trace = heatmap(
        cosines.round(3), x=columns, y=rows, zmin=0, zmax=1, colorscale=[[0, "#eeeee8"], [1, palette.RESULT]]
    )
    return figure(
        t(".plot.cosines"),
        [trace],
        360,
        xaxis=axis(t(".plot.cosines"), showgrid=False),
        yaxis={"autorange": "reversed", "showgrid": False},
    )


@cache
def lauchli_picture(t: Words) -> Figure:
    epsilons = np.logspace(-10, 0, 41)
    pens = {
        "classical": (palette.WRONG, "solid"),
        "modified": (palette.INK, "dash"),
        "householder": (palette.MUTED, "dot"),
    }
    traces = [
        curve(epsilons, np.maximum(losses, 1e-17), pens[name][0], t(f".method.{name}"), pens[name][1])
        for name, losses in lauchli_losses(epsilons).items()
    ]
    scale = {"type": "log", "exponentformat": "power"}
    return figure(
        t(".plot.loss"), traces, 320, xaxis=axis("ε", **scale), yaxis=axis(t(".plot.loss"), **scale)
    )
