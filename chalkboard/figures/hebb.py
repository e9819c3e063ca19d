"""The two rules, side by side."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle

import numpy as np

from algorithms.associator import Associator, Presentation, at_angle, size
from algorithms.numbers import Array, to_floats
from algorithms.vectors import compare
from chalkboard import palette
from chalkboard.figures.classes import by_class
from chalkboard.figures.parts import (
    Figure,
    axis,
    bars,
    curve,
    dots,
    figure,
    filled,
    line,
    literal,
)
from chalkboard.figures.planes import cut, positive_side
from chalkboard.figures.space import (
    all_round,
    arc,
    arrows,
    right_angles,
    size_of,
    space,
)
from chalkboard.text import Words, sub

MAX_BARS = 24
MAX_ARROWS = 12
CROSSTALK = [("#8f4a05", ""), (palette.PROJECTION, "/"), ("#eda04f", "x"), ("#f5d0a3", ".")]
HATCHED = {"color": palette.HEBB, "pattern": {"shape": "/", "fillmode": "overlay", "fgopacity": 0.4}}


def plane(patterns: Array, probe: Array | None, t: Words, held: Array | None) -> Figure:
    """The `patterns` as typed, with the angle between the first two. `held` are ranges to keep."""
    p = to_floats(patterns[:MAX_ARROWS])
    tips = p if probe is None else np.vstack([p, to_floats(probe)])
    ranges = all_round(tips) if held is None else held
    reach = 1.4 * size_of(ranges)
    traces = arrows(list(p), [sub("p", q + 1) for q in range(len(p))], palette.GIVEN, "", reach)
    if probe is not None:
        traces += arrows([tips[-1]], [t(".field.probe")], palette.MUTED, "", reach)
    if len(p) > 1 and (pair := compare(patterns[0], patterns[1])).degrees is not None:
        if pair.kind == "orthogonal":
            traces.append(right_angles(0 * p[0], list(p[:2]), reach))
        elif 0 < round(pair.degrees, 6) < 180:
            traces += arc(p[0], p[1], pair.degrees, reach)
    return space(t(".plot.plane"), traces, ranges, 310)


def boundaries(
    memory: Associator, patterns: Array, probe: Array | None, t: Words, held: Array | None
) -> Figure:
    """Where Hebb's one output changes sign, after each pair. The `patterns` are as typed, without a bias."""
    p, count = to_floats(patterns), len(patterns)
    ranges = all_round(p if probe is None else np.vstack([p, to_floats(probe)])) if held is None else held
    # Plotly stretches the frame across, to fill the plot.
    wide = ranges + np.outer(np.ptp(ranges, axis=1), [-2, 2])
    after = {
        n: np.pad(to_floats(memory.weights_after(n))[0], (3 - memory.patterns.shape[1], 0))
        for n in range(max(count - 5, 1), count + 1)
    }
    traces = [filled([positive_side(after[count], wide)], palette.GIVEN, 0.14)]
    for (n, w), dash in zip(
        reversed(after.items()), cycle(("solid", "dash", "dot", "dashdot", "longdash")), strict=False
    ):
        colour, width = (palette.HEBB, 3) if n == count else (palette.MUTED, 1.5)
        traces.insert(1, line(cut(w, wide), colour, t(".plot.after", n=n), dash, width))
    traces += by_class(p, (to_floats(memory.targets)[:, 0] >= 0).astype(int), ["", ""], 12)
    if probe is not None:
        traces.append(dots(to_floats(probe)[None], palette.MUTED, t(".field.probe"), "diamond"))
    return space(t(".plot.boundaries"), traces, ranges, 310)


def outputs(memory: Associator, t: Words, probe: Array | None = None, height: int = 380) -> Figure:
    """Each output beside its target or, where those are too many, each pattern's error."""
    count, length = memory.targets.shape
    if count * length > MAX_BARS:
        names, title, traces = [sub("p", q + 1) for q in range(count)], t(".plot.error"), []
        hebb, pinv = memory.hebb.errors, memory.pinv.errors
    else:
        names = [sub("p", q + 1) + f" [{i + 1}]" * (length > 1) for q in range(count) for i in range(length)]
        title, traces = (
            t(".plot.output"),
            [bars(names, to_floats(memory.targets).ravel(), palette.GIVEN, t(".target"))],
        )
        hebb, pinv = (to_floats(rule.outputs) for rule in (memory.hebb, memory.pinv))
        if probe is not None:
            names += [t(".field.probe") + f" [{i + 1}]" * (length > 1) for i in range(length)]
            hebb = np.vstack([hebb, to_floats(memory.hebb.recall(probe))])
            pinv = np.vstack([pinv, to_floats(memory.pinv.recall(probe))])
    traces += [
        bars(names, to_floats(hebb).ravel(), palette.HEBB, t("common.rule.hebb"), marker=HATCHED),
        bars(names, to_floats(pinv).ravel(), palette.RESULT, t("common.rule.pinv")),
    ]
    return figure(title, traces, height, yaxis=axis(title))


def crosstalk(memory: Associator, k: int, patterns: Sequence[str], t: Words) -> Figure:
    """The largest terms each have a shade and a hatching of their own. `patterns` are their names."""
    terms, others = to_floats(memory.recall_terms(k)), memory.interferers(k)
    names = [sub("a", i + 1) for i in range(terms.shape[1])]
    traces = [bars(names, terms[k], palette.RESULT, t(".plot.signal"))]
    for q, (colour, hatching) in zip(others, CROSSTALK, strict=False):
        marker = {"color": colour, "pattern": {"shape": hatching, "fillmode": "overlay"}}
        name = t(".plot.crosstalk", pattern=literal(patterns[q]))
        traces.append(bars(names, terms[q], colour, name, marker=marker))
    if rest := others[len(CROSSTALK) :]:
        traces.append(bars(names, terms[rest].sum(axis=0), palette.MUTED, t(".plot.rest", count=len(rest))))
    for values, colour, name, symbol in (
        (memory.targets, palette.GIVEN, t(".target"), "circle"),
        (memory.hebb.outputs, palette.HEBB, t(".plot.sum"), "diamond"),
    ):
        dot = {"color": colour, "size": 13, "symbol": symbol, "line": {"color": palette.INK, "width": 1}}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": names,
                "y": to_floats(values[k]),
                "name": name,
                "marker": dot,
            }
        )
    return figure(
        t(".tab.crosstalk"),
        traces,
        380,
        barmode="relative",
        bargap=0.5,
        yaxis=axis(t(".plot.output")),
    )


def by_angle(degrees: int, t: Words) -> Figure:
    angles, rules = _angle_sweep()
    traces = []
    for (name, (errors, sizes)), colour, dash in zip(
        rules.items(), (palette.HEBB, palette.RESULT), ("dash", "solid"), strict=True
    ):
        traces += [
            curve(angles, errors, colour, t(f"common.rule.{name}"), dash),
            curve(angles, sizes, colour, dash=dash, yaxis="y2"),
        ]
    marker = {
        "type": "line",
        "x0": degrees,
        "x1": degrees,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": palette.INK, "width": 1},
    }
    return figure(
        t(".tab.angle"),
        traces,
        xaxis=axis(t(".field.angle"), dtick=30, anchor="y2"),
        yaxis=axis(t(".plot.error"), domain=[0.55, 1]),
        yaxis2=axis("‖W‖", domain=[0, 0.47], type="log", dtick=1),
        shapes=[marker],
    )


def growth(history: Sequence[Presentation], shown: int, t: Words) -> Figure:
    steps = range(1, len(history) + 1)
    traces = [
        curve(steps, [size(p.unsupervised) for p in history], palette.INK, t(".unsupervised.without")),
        curve(steps, [size(p.supervised) for p in history], palette.HEBB, t(".unsupervised.with"), "dash"),
    ]
    marker = {
        "type": "line",
        "x0": shown,
        "x1": shown,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": palette.MUTED},
    }
    return figure(
        t(".tab.unsupervised"),
        traces,
        380,
        xaxis=axis(t(".field.shown")),
        yaxis=axis("‖W‖", type="log"),
        shapes=[marker],
    )


@cache
def _angle_sweep() -> tuple[list[int], dict[str, tuple[list[float], list[float]]]]:
    angles = list(range(1, 180))
    memories = [at_angle(angle) for angle in angles]
    rules = {"hebb": [m.hebb for m in memories], "pinv": [m.pinv for m in memories]}
    return angles, {
        name: ([float(np.round(r.errors.sum(), 12)) for r in each], [size(r.weights) for r in each])
        for name, each in rules.items()
    }
