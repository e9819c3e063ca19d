"""Gram-Schmidt, one stage at a time."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from algorithms.floating import lauchli_losses
from algorithms.gram_schmidt import GramSchmidt
from algorithms.numbers import Array, exact, is_exact, to_floats
from algorithms.polynomials import evaluate
from chalkboard import palette
from chalkboard.figures.film import frame_of
from chalkboard.figures.parts import (
    Figure,
    Trace,
    axis,
    curve,
    figure,
    heatmap,
    line,
    played,
)
from chalkboard.figures.space import (
    arrows,
    fitted,
    reach_of,
    right_angles,
    size_of,
    space,
    span,
    unit_sphere,
)
from chalkboard.text import Words, sub

MAX_ARROWS = 12


def stage_picture(record: GramSchmidt, k: int, t: Words, held: Array | None = None) -> Figure:
    """Stage k: the projections grow, slide to y_k's tip, and are taken away. `held` are ranges to keep."""
    y, v = to_floats(record.inputs), to_floats(record.orthogonal)
    ranges = fitted(np.vstack([y, v])) if held is None else held
    reach = size_of(ranges) if len(ranges) == 2 else reach_of(y, v)
    against, projections = list(record.stages[k].against), to_floats(record.projections(k))
    found, waiting = [j for j in record.kept if j <= k], list(range(k + 1, min(len(y), MAX_ARROWS)))
    label = sub("y", k + 1) * bool((y[k] != v[k]).any() or k not in found)
    still = arrows([y[k]], [label], palette.GIVEN, t("common.plot.input"), reach)
    if waiting:
        still += arrows(list(y[waiting]), _names("y", waiting), palette.MUTED, "", reach, width=1)
    if against:
        line_reach = 6 * reach if len(ranges) == 2 else reach
        still += span(to_floats(record.orthonormal[: len(against)]), line_reach, t(".plot.span"))

    def traces(grown: float = 1, slid: float = 1, taken: float = 1) -> list[Trace]:
        moving = []
        if found:
            tips = [v[k] + (1 - taken) * (y[k] - v[k]) if j == k else v[j] for j in found]
            moving += arrows(tips, _names("v", found), palette.RESULT, t(".plot.orthogonal"), reach)
            moving.append(right_angles(0 * y[k], [v[j] * (j != k or taken) for j in found], reach))
        if against:
            name, blank = t("common.plot.projection"), [""] * len(against)
            # End to end from v_k, the projections make up y_k.
            feet = slid * (v[k] + np.cumsum(projections, axis=0) - projections)
            copies = np.stack([feet, feet + grown * projections, feet * np.nan], 1).reshape(-1, len(ranges))
            moving += [
                arrows(list(grown * projections), blank, palette.PROJECTION, name, reach, width=4)[0],
                line(copies, palette.PROJECTION, dash="dash", width=2, hoverinfo="skip"),
            ]
        return still + moving

    # The subtraction lies in the plane of v_k and the part that is taken away.
    facing = [v[k], y[k] - v[k], y[k]]
    drawn = space(t(".plot.stage"), traces(), ranges, facing=facing)
    return played(drawn, k, lambda: [traces(0, 0, 0), traces(1, 0, 0), traces(1, 1, 0)])


def shows_inputs_at_end(record: GramSchmidt, held: Array | None) -> bool:
    """In a plane, unless they or the unit circle would be a speck."""
    return held is not None or (
        record.inputs.shape[1] == 2 and 1 / 6 < reach_of(to_floats(record.inputs)) < 12
    )


def normalised_picture(record: GramSchmidt, t: Words, held: Array | None = None) -> Figure:
    """The last step: each v is scaled on to the unit circle or sphere."""
    y, v, q = (to_floats(rows) for rows in (record.inputs, record.orthogonal, record.orthonormal))
    size, beside = y.shape[1], shows_inputs_at_end(record, held)
    ranges = fitted(np.vstack([np.eye(size), -np.eye(size), *[y] * beside])) if held is None else held
    reach = size_of(ranges)
    still = [unit_sphere(q if record.rank else np.eye(size), t(f".plot.unit_{size}"))]
    if beside:
        shown = list(range(min(len(y), MAX_ARROWS)))
        still += arrows(
            list(y[shown]), _names("y", shown), palette.GIVEN, t("common.plot.input"), reach, width=1.5
        )

    def traces(tips: Array) -> list[Trace]:
        if not record.rank:
            return still
        basis = arrows(list(tips), _names("q", record.kept), palette.RESULT, t(".plot.orthonormal"), reach)
        return [*still, *basis, right_angles(np.zeros(size), list(q), reach)]

    drawn = space(t(".plot.orthonormal"), traces(q), ranges, facing=list(q))
    return played(drawn, len(y), lambda: [traces(v[record.kept])])


def polynomial_picture(record: GramSchmidt, interval: Array, k: int, variable: str, t: Words) -> Figure:
    # Evaluated exactly: far from 0 the terms cancel by more digits than a float has.
    shares = exact(range(61)) / 60 if is_exact(interval) else np.linspace(0, 1, 61)
    x = shares * (interval[1] - interval[0]) + interval[0]
    at, v = to_floats(x), to_floats(evaluate(record.orthogonal[: k + 1], x))
    pens = ("dot", "dash", "dashdot", "longdash")

    def curves(letter: str, numbers: Sequence[int], values: Array) -> list[Trace]:
        return [
            curve(at, row, palette.RESULT, sub(letter, j + 1), "solid" if j == numbers[-1] else pens[j % 4])
            for j, row in zip(numbers, values, strict=True)
        ]

    if k == len(record.stages):
        q = to_floats(record.normalised(evaluate(record.orthogonal, x)))
        traces, poses = curves("q", record.kept, q), [curves("q", record.kept, v[record.kept])]
    else:
        given = to_floats(evaluate(record.inputs[k], x))

        def stage(grown: float, taken: float) -> list[Trace]:
            removed = given - v[k]
            return curves("v", range(k + 1), np.vstack([v[:k], given - taken * removed])) + [
                curve(at, given, palette.GIVEN, sub("y", k + 1)),
                curve(at, grown * removed, palette.PROJECTION, t("common.plot.projection")),
            ] * (k > 0)

        traces, poses = stage(1, 1), [stage(0, 0), stage(1, 0)]
    # The axis holds still while the step plays.
    heights = [0, *(value for trace in traces for value in trace["y"])]
    upright = {"range": frame_of(np.array(heights)[:, None])[0].tolist()}
    drawn = figure(t(".plot.polynomials"), traces, xaxis=axis(variable), yaxis=upright)
    return played(drawn, k, lambda: poses)


def _names(letter: str, numbers: Sequence[int]) -> list[str]:
    return [sub(letter, j + 1) for j in numbers]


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
