"""The decision line as it moves, and the picture of each verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

import numpy as np

from algorithms.numbers import Array, to_float, to_floats
from algorithms.perceptron import Assessment, Learning, output_of
from algorithms.separability import Verdict
from algorithms.surds import Number
from chalkboard import palette
from chalkboard.figures import wiring
from chalkboard.figures.classes import class_dots, marker_size, thinned
from chalkboard.figures.film import MARGIN, Film, Stage, frame_of, moving, unveiled
from chalkboard.figures.parts import (
    Figure,
    Trace,
    axis,
    curve,
    dots,
    figure,
    filled,
    line,
    literal,
)
from chalkboard.figures.planes import cut, pieces_of, positive_side
from chalkboard.figures.space import (
    ASPECT,
    in_scene,
    sheet,
)
from chalkboard.text import Words, sub

MAX_FRAMES = 60
HEIGHT = 350
FILM_MILLISECONDS = 3_000


@dataclass(frozen=True)
class Frame:
    """All that a film needs of one w. Whole assessments of 10,000 points would take 25 MB."""

    w: Array
    cost: float
    mistakes: Array

    @classmethod
    def of(cls, state: Assessment) -> "Frame":
        return cls(state.w, to_float(state.cost), np.array(state.mistakes, np.int32))


def _marks(learning: Learning, current: int) -> list[int]:
    last = len(learning.causes)
    spread = np.linspace(0, last, min(last + 1, MAX_FRAMES)).round().astype(int)
    return list(map(int, np.union1d(spread, [current])))


@dataclass(frozen=True)
class Scene:
    """Labelled points with up to three features. One feature is drawn in a plane, along its axis."""

    points: Array
    labels: Array
    names: dict[int, str]
    features: Sequence[str]
    bias: bool
    t: Words
    # Ranges that a drag holds still.
    held: Array | None = None

    @cached_property
    def places(self) -> Array:
        floats = to_floats(self.points)
        return np.column_stack([floats, 0 * floats]) if floats.shape[1] == 1 else floats

    @cached_property
    def ranges(self) -> Array:
        if self.held is not None:
            return self.held
        ranges = frame_of(self.places if self.bias else np.vstack([self.places, 0 * self.places[:1]]))
        widths = np.ptp(ranges, axis=1)
        if len(ranges) == 2 and self._equal_scales:
            widths = np.array([ASPECT, 1]) * max(widths[0] / ASPECT, widths[1])
        return np.asarray(ranges.mean(axis=1, keepdims=True) + np.outer(widths, [-0.7, 0.7]))

    def film(self, learning: Learning, current: int) -> Film:
        """The line and the network or, with too many features to draw, the costs."""
        marks = _marks(learning, current)
        states = [Frame.of(learning.at(n)) for n in marks]
        if self.points.shape[1] <= 3:
            weights, mistakes = [state.w for state in states], [state.mistakes for state in states]
            stages = [self._moving(weights, mistakes, learning.threshold)]
        else:
            stages = [self._costs(marks, states)]
        if len(learning.w) <= wiring.MAX_EDGES:
            stages.append(self.network([state.w[None] for state in states]))
        captions = [
            self.t(".caption", update=n, cost=f"{state.cost:.4g}", mistakes=len(state.mistakes))
            for n, state in zip(marks, states, strict=True)
        ]
        return Film(marks, stages, captions, min(max(FILM_MILLISECONDS // len(marks), 40), 600))

    def cost_film(self, learning: Learning, current: int) -> Film:
        marks = _marks(learning, current)
        return Film(marks, [self._costs(marks, [Frame.of(learning.at(n)) for n in marks])])

    def network(self, frames: Sequence[Array]) -> Stage:
        """Each frame has a row of weights for each neuron."""
        inputs, count = ["1"] * self.bias + [name[:8] for name in self.features], len(frames[0])
        sums = [sub("s", j + 1) for j in range(count)] if count > 1 else ["s"]
        return wiring.layer(self.t("common.network"), inputs, sums, [[w] for w in frames])

    def _costs(self, marks: Sequence[int], states: Sequence[Frame]) -> Stage:
        t, counts = self.t, [len(state.mistakes) for state in states]
        traces = [
            curve(marks, [state.cost for state in states], palette.RESULT, "J"),
            curve(marks, counts, palette.WRONG, t(".mistakes"), "dash", yaxis="y2"),
        ]
        counting = {
            "overlaying": "y",
            "side": "right",
            "rangemode": "tozero",
            "showgrid": False,
            "tickfont": {"color": palette.WRONG},
            "dtick": max(counts) // 3 + 1,
        }
        curves = figure(
            t(".plot.curves"),
            traces,
            180,
            xaxis=axis(t(".slider"), dtick=marks[-1] // 8 + 1),
            yaxis=axis("J", rangemode="tozero", nticks=4),
            yaxis2=counting,
        )
        stage = unveiled(curves, marks)
        curves["layout"]["margin"] = MARGIN | {"r": 40}
        return stage

    def regions(self, neurons: Sequence[Learning], codes: Sequence[Sequence[str]]) -> Figure:
        """Where several neurons end. A region has the colour of the points whose labels its outputs spell."""
        lines, labels = (
            np.array([self.full(each.w) for each in neurons]),
            np.transpose([each.labels for each in neurons]),
        )
        wanted = [tuple(row) for row in labels]
        kinds, traces = list(dict.fromkeys(wanted))[: len(palette.CLASSES)], []
        pieces = pieces_of(self.ranges, lines)
        outputs = [tuple(output_of(lines @ [1, *piece.mean(axis=0)], None)) for piece in pieces]
        for k, kind in enumerate(kinds):
            traces.append(
                filled(
                    [p for p, out in zip(pieces, outputs, strict=True) if out == kind],
                    palette.CLASSES[k],
                    0.2,
                )
            )
        for j, (w, dash) in enumerate(
            zip(lines, cycle(("solid", "dash", "dot", "dashdot")), strict=False), 1
        ):
            traces.append(line(cut(w, self.ranges), palette.INK, f"{sub('s', j)} = 0", dash, 2))
        for k, kind in enumerate(kinds):
            rows = thinned(np.flatnonzero([row == kind for row in wanted]))
            traces.append(
                class_dots(self.places[rows], k, " ".join(codes[rows[0]]), marker_size(len(wanted)))
            )
        return self._framed(self.t(".plot.regions"), traces, 420)

    def verdict(self, verdict: Verdict) -> Figure:
        t, traces = self.t, self._hulls()
        if verdict.w is not None:
            w = self.full(verdict.w)
            if len(self.ranges) == 3:
                traces.append(sheet(cut(w, self.ranges), palette.RESULT, ""))
            else:
                traces.append(line(cut(w, self.ranges), palette.RESULT, "w*"))
                edges = [cut(w + np.array([side, 0, 0]), self.ranges) for side in (-1, 1)] * (
                    verdict.kind == "separable"
                )
                traces += [
                    line(ends, palette.RESULT, t(".plot.margin") * k, "dot", 1.5)
                    for k, ends in enumerate(edges)
                ]
        traces += self._dots()
        if verdict.meeting is not None:
            meeting = np.append(to_floats(verdict.meeting), 0)[None, : len(self.ranges)]
            traces.append(dots(meeting, palette.WRONG, t(".plot.meeting"), "x", 14))
        return self._framed(t(".tab.proof"), traces, 420)

    @property
    def _equal_scales(self) -> bool:
        """Only then does the normal look perpendicular, but features of unlike size would be squashed."""
        if self.held is not None:
            return bool(np.isclose(np.divide(*np.ptp(self.held, axis=1)), ASPECT))
        widths = np.ptp(frame_of(self.places), axis=1)
        return bool(widths.max() < 12 * widths.min())

    def full(self, w: Array) -> Array:
        """With a bias, and a weight for each drawn axis."""
        return np.pad(to_floats(w), (int(not self.bias), len(self.ranges) - self.points.shape[1]))

    def _dots(self) -> list[Trace]:
        rows, size = thinned(np.arange(len(self.labels))), marker_size(len(self.labels))
        traces = []
        for sign, name in self.names.items():
            own = rows[self.labels[rows] == sign]
            traces.append(class_dots(self.places[own], max(sign, 0), name, size) | {"text": own + 1})
        return traces

    def _moving(self, weights: Sequence[Array], mistakes: Sequence[Array], threshold: Number | None) -> Stage:
        t, size, full = self.t, len(self.ranges), [self.full(w) for w in weights]
        drawn = thinned(np.arange(len(self.labels)))
        rings = [self.places[np.intersect1d(drawn, wrong).astype(int)][:300] for wrong in mistakes]
        most, nowhere = max(1, *map(len, rings)), np.full((6, size), np.nan)
        boundaries = np.array([cut(w, self.ranges) for w in full])
        paths = [
            boundaries,
            np.array([self._normal(w, ends) for w, ends in zip(full, boundaries, strict=True)]),
            np.array(
                [np.pad(ring, [(0, most - len(ring)), (0, 0)], constant_values=np.nan) for ring in rings]
            ),
        ]
        traces = [
            line(nowhere, palette.INK, "s = 0") if size == 2 else sheet(nowhere, palette.MUTED, ""),
            line(nowhere, palette.RESULT, t(".plot.normal")),
            dots(nowhere, palette.WRONG, t(".mistakes"), "circle-open", marker_size(len(self.labels)) + 12),
        ]
        if size == 3:
            traces[2]["marker"] |= {"symbol": "x", "size": 7}
        else:
            traces[2]["marker"]["line"] = {"width": 2}
            traces.append(filled([], palette.GIVEN, 0.14))
            paths.append(np.array([positive_side(w, self.ranges) for w in full]))
            for side in (-1, 1) if threshold else ():
                edge = np.array([side * to_float(threshold), 0, 0])
                traces.append(line(nowhere, palette.INK, "s = ±θ" * (side > 0), "dot", 1.2, hoverinfo="skip"))
                paths.append(np.array([cut(w + edge, self.ranges) for w in full]))
            start = t(".plot.start") * bool(full[0][1:].any())
            traces.append(line(boundaries[0], palette.HEBB, start, "dash", 1.5, hoverinfo="skip"))
        return moving(self._framed(t(".plot.line"), traces + self._dots(), HEIGHT), dict(enumerate(paths)))

    def _normal(self, w: Array, boundary: Array) -> Array:
        """An arrow from the middle of the boundary, towards the side that outputs +1."""
        foot, widths = np.unique(boundary, axis=0).mean(axis=0), np.ptp(self.ranges, axis=1)
        shaft = 0.2 * w[1:] / (np.hypot.reduce(w[1:] / widths) or 1)
        barb = 0.12 * np.linalg.svd(shaft[None])[2][1] * np.hypot.reduce(shaft) * self._equal_scales
        return np.asarray(
            foot + np.array([0 * shaft, shaft, 0.75 * shaft + barb, shaft, 0.75 * shaft - barb])
        )

    def _hulls(self) -> list[Trace]:
        from scipy.spatial import ConvexHull

        traces = []
        for sign in self.names if len(self.ranges) == 2 else ():
            own, colour = self.places[self.labels == sign], palette.CLASSES[max(sign, 0)]
            # QJ nudges the points, so that ones in a line still have a hull.
            scaled = (own - self.ranges[:, 0]) / np.ptp(self.ranges, axis=1)
            corners = (
                own[ConvexHull(np.repeat(scaled, 2, axis=0), qhull_options="QJ").vertices // 2]
                if len(own) > 2
                else own
            )
            traces.append(
                line(
                    np.vstack([corners, corners[:1]]),
                    colour,
                    width=2,
                    fill="toself",
                    fillcolor=palette.tint(colour, 0.18),
                    hoverinfo="skip",
                )
            )
        return traces

    def _framed(self, description: str, traces: list[Trace], height: int) -> Figure:
        names = [*map(literal, self.features), ""]
        if len(self.ranges) == 3:
            return in_scene(description, traces, self.ranges, names[:3], height + 40)
        across, up = (
            axis(name, range=span, constrain="domain", visible=bool(name))
            for name, span in zip(names, self.ranges.tolist(), strict=False)
        )
        return figure(
            description,
            traces,
            height,
            xaxis=across,
            yaxis=up | ({"scaleanchor": "x"} if self._equal_scales else {}),
        )
