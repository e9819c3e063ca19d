"""How a training went: its loss, its gradients, its hidden space, and its luck."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from algorithms.inspection import gradient_sizes, values_at
from algorithms.luck import Trials
from algorithms.numbers import Array
from algorithms.runs import Run
from chalkboard import palette
from chalkboard.figures.classes import by_class, marker_size, thinned
from chalkboard.figures.film import MARGIN, Stage, frame_of, moving, unveiled
from chalkboard.figures.parts import Figure, Trace, axis, band, curve, figure
from chalkboard.figures.planes import cut
from chalkboard.figures.space import in_scene, sheet
from chalkboard.text import Words, sub

DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]
SERIES = palette.CLASSES[1:]


def losses(
    run: Run, frames: Array, test: Array | None, pinned: tuple[Array, Array] | None, t: Words
) -> Stage:
    marks = run.epochs[frames]
    traces = [curve(run.epochs, run.losses, palette.RESULT, t(".plot.train"), width=2)]
    if test is not None:
        traces.append(curve(marks, test, palette.PROJECTION, t(".plot.test"), "dash", width=2))
    if pinned:
        traces.append(curve(*pinned, palette.MUTED, t(".plot.pinned"), "dot", width=2))
    drawn = figure(
        t(".plot.loss"), traces, 150, xaxis=axis(t(".slider")), yaxis=_log_axis(t(".plot.loss"), traces)
    )
    return unveiled(drawn, marks.tolist(), max(int(pinned[0][-1]), 1) if pinned else 1)


def gradients(run: Run, frames: Array, t: Words) -> Figure:
    frames = frames[np.unique(np.linspace(0, len(frames) - 1, 40).astype(int))]
    traces = [
        curve(run.epochs[frames], sizes, colour, t(".layer", layer=layer), dash, width=2)
        for layer, (sizes, colour, dash) in enumerate(
            zip(gradient_sizes(run, frames).T, SERIES, cycle(DASHES), strict=False), 1
        )
    ]
    return figure(
        t(".tab.gradients"),
        traces,
        300,
        xaxis=axis(t(".slider")),
        yaxis=_log_axis(t(".plot.gradient"), traces),
        hovermode="x unified",
    )


def hidden_space(run: Run, frames: Array, layer: int, classes: Sequence[str], t: Words) -> Stage:
    """The training points where a layer of 2 or 3 units puts them. The last layer gets its boundary too."""
    data, rows = run.data, thinned(run.data.train)
    rows = rows[:: len(rows) // 400 + 1]
    places = np.concatenate(
        [values[layer + 1][:, 1:].mT for values in values_at(run, frames, data.points[rows])]
    )
    size, ranges = places.shape[2], frame_of(places.reshape(-1, places.shape[2]))
    groups = data.answers[rows] if data.classes else np.zeros(len(rows), int)
    traces = by_class(places[0], groups, classes or [""], marker_size(len(rows)))
    paths = {k: places[:, groups == k] for k in range(len(traces)) if (groups == k).any()}
    if data.classes == 2 and layer == len(run.settings.hidden) - 1:
        paths[len(traces)] = np.array([cut(w[0], ranges) for w in run.weights(frames)[-1]])
        traces.append(curve([], [], palette.INK) if size == 2 else sheet(np.zeros((6, 3)), palette.MUTED, ""))
    names = [sub("z", j + 1) for j in range(size)]
    if size == 3:
        return moving(in_scene(t(".tab.space"), traces, ranges, names, 360), paths)
    axes = {
        f"{c}axis": axis(name, range=span) for c, name, span in zip("xy", names, ranges.tolist(), strict=True)
    }
    return moving(figure(t(".tab.space"), traces, 320, margin=MARGIN, **axes), paths)


def luck(study: Sequence[Trials], names: Sequence[str], t: Words) -> Figure:
    traces = []
    for trials, name, colour, dash in zip(study, names, SERIES, DASHES, strict=False):
        low, middle, high = trials.spread
        traces += [
            band(np.array(trials.epochs), low, high, colour),
            curve(trials.epochs, middle, colour, name, dash),
        ]
    if len(study) == 1:
        alone = np.pad(np.array(study[0].losses[:40]), [(0, 0), (0, 1)], constant_values=np.nan)
        traces.append(
            curve(
                np.tile([*study[0].epochs, np.nan], len(alone)),
                alone.ravel(),
                palette.MUTED,
                width=0.5,
                hoverinfo="skip",
            )
        )
    return figure(
        t(".tab.luck"), traces, 300, xaxis=axis(t(".slider")), yaxis=_log_axis(t(".plot.loss"), traces)
    )


def _log_axis(title: str, traces: Sequence[Trace]) -> dict[str, object]:
    """Powers of ten, unless the values span too little for that to help."""
    values = np.concatenate([trace["y"] for trace in traces])
    decades = np.ptp(np.log10(values[values > 0])) if (values > 0).any() else 0
    if decades < 1.5:
        return axis(title, rangemode="tozero", nticks=4, hoverformat=".4~g")
    return axis(title, type="log", exponentformat="power", dtick=decades // 4 + 1, hoverformat=".4~g")
