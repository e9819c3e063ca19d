"""What a network computes as it learns: a decision surface, a fitted curve, and each unit's output."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from algorithms import network
from algorithms.datasets import plane_through
from algorithms.inspection import output_sums, unit_shares, values_at
from algorithms.numbers import Array
from algorithms.runs import Run
from chalkboard import palette
from chalkboard.figures.classes import by_class, class_dots, marker_size, thinned
from chalkboard.figures.film import Stage, frame_of, layered, outlines, packed, stroke
from chalkboard.figures.parts import DIVERGING, Trace, axis, curve, dots, figure, literal
from chalkboard.text import Words

SIDE, TILE_SIDE, CURVE_POINTS = 48, 12, 80
HEIGHT = 430
FLAT = 1e-4
# The height of the + and − buttons above the diagram.
LAYER_BUTTONS = 56
# With several classes, each has this many of the 256 levels, from unsure to sure.
SHADES = 21
MAX_FRAMES = 160
FILM_BYTES = 900_000
TWO_SIDES = [
    [0, palette.tint(palette.NEGATIVE, 0.55)],
    [0.499, palette.tint(palette.NEGATIVE, 0.03)],
    [0.501, palette.tint(palette.GIVEN, 0.03)],
    [1, palette.tint(palette.GIVEN, 0.55)],
]


def frame_count(sizes: Sequence[int]) -> int:
    """Fewer frames for a large network, so that its film is no slower to make and send."""
    return min(MAX_FRAMES, FILM_BYTES // (SIDE**2 + network.weight_count(sizes) + sum(sizes) * TILE_SIDE**2))


@dataclass(frozen=True)
class View:
    """A run at these recorded `frames`, over the one or two features in `axes`."""

    run: Run
    frames: Array
    axes: Sequence[int]
    features: Sequence[str]
    classes: Sequence[str]
    t: Words
    # Ranges that a drag holds still.
    held: Array | None = None

    @cached_property
    def ranges(self) -> Array:
        ranges = frame_of(self.run.data.points[:, self.axes]) if self.held is None else self.held
        return ranges if len(ranges) == 2 else np.vstack([ranges, [-1, 1]])

    def surface(self, unit: int) -> Stage:
        """The output's surface or, counting through the hidden layers from 1, a unit's."""
        data = self.run.data
        if len(self.axes) == 1 and not data.classes and not unit:
            return self._fit()
        grid = plane_through(data, self.axes, self.ranges, SIDE)
        # A few frames at a time, since ten classes' sums over a whole film would take 100 MB.
        blocks = [self._shading(values, unit) for values in self._values(grid)]
        levels, boundaries = np.concatenate([each for each, _ in blocks]), [p for _, ps in blocks for p in ps]
        colours = _class_colours() if data.classes > 2 and not unit else TWO_SIDES
        if unit:
            levels = _levels(levels)
        names = [literal(self.features[j]) for j in self.axes]
        axes = {
            f"{c}axis": axis(name, range=span, showgrid=False, zeroline=False, visible=bool(name))
            for c, name, span in zip("xy", [*names, ""], self.ranges.tolist(), strict=False)
        }
        drawn = figure(self.t(".plot.surface"), self._points(), HEIGHT, **axes)
        stage = layered(drawn, [stroke(boundaries, palette.INK, 2)], levels.reshape(-1, SIDE, SIDE), colours)
        # Features of like size get equal scales, so that a circle is round.
        aspect = float(np.divide(*np.ptp(self.ranges, axis=1)))
        return stage | ({"aspect": aspect} if len(self.axes) == 2 and 0.6 < aspect < 1.7 else {})

    def _shading(self, values: list[Array], unit: int) -> tuple[Array, list[Array]]:
        """For some frames: the levels and the boundaries, or else a hidden unit's outputs."""
        sums, classes = values[-1], self.run.data.classes
        if unit:
            outputs = np.concatenate([z[:, 1:] for z in values[1:-1]], 1)[:, unit - 1].copy()
            return outputs, [np.empty((0, 2))] * len(sums)
        if classes > 2:
            levels, sides = _regions(self.run.network.loss.output(sums), sums)
        else:
            levels, sides = self._output_levels(sums)[:, 0], sums[:, : bool(classes)]
        # Sums that are all but 0 everywhere cross it by rounding alone.
        sides = np.where(np.abs(sides).max(axis=-1, keepdims=True, initial=0) < FLAT, 1, sides)
        return levels, outlines(sides.reshape(*sides.shape[:2], SIDE, SIDE))

    def diagram(self, picked: int) -> Stage:
        run, data = self.run, self.run.data
        sizes, maps = data.sizes(run.settings.hidden), []
        for values in self._values(plane_through(data, self.axes, self.ranges, TILE_SIDE)):
            inputs = np.broadcast_to(values[0][1:], (len(values[-1]), *values[0][1:].shape))
            maps.append(
                np.concatenate(
                    [
                        _levels(inputs),
                        *(_levels(z[:, 1:]) for z in values[1:-1]),
                        self._output_levels(values[-1]),
                    ],
                    1,
                )
            )
        weights = run.parameters[self.frames]
        relative = weights / (np.abs(weights).max() or 1)
        return {
            "description": self.t(".plot.diagram", sizes="-".join(map(str, sizes))),
            "height": min(max(30 * max(sizes), 170), 520) + LAYER_BUTTONS,
            "top": LAYER_BUTTONS,
            "sizes": sizes,
            "weights": packed(127 * np.sign(relative) * np.abs(relative) ** 0.7, np.int8),
            "maps": packed(
                np.concatenate(maps).reshape(len(self.frames), -1, TILE_SIDE, TILE_SIDE)[:, :, ::-1], np.uint8
            ),
            "colours": packed(_tile_colours(), np.uint8),
            "positive": palette.GIVEN,
            "negative": palette.NEGATIVE,
            "inputs": [
                name[:12]
                for name in (*self.features, *(self.t(f".features.{extra}") for extra in data.features))
            ],
            "outputs": [name[:12] for name in self.classes] if data.classes > 2 else ["a"],
            "picked": picked or -1,
        }

    def _values(self, grid: Array) -> Any:
        return values_at(self.run, self.frames, grid, np.float32)

    def _output_levels(self, sums: Array) -> Array:
        data = self.run.data
        outputs = self.run.network.loss.output(sums)
        if data.classes:
            return np.asarray(255 * np.nan_to_num(outputs), np.uint8)
        low, high = data.answers.min(), data.answers.max()
        return np.asarray(
            255
            * np.clip(
                np.nan_to_num((data.in_user_units(outputs.astype(float)) - low) / (high - low or 1)), 0, 1
            ),
            np.uint8,
        )

    def _points(self) -> list[Trace]:
        data, size = self.run.data, marker_size(len(self.run.data.points))
        places = np.column_stack([data.points[:, self.axes], np.zeros(len(data.points))])[:, :2]
        train, test = thinned(data.train), thinned(data.test)
        if not data.classes:
            rows = np.concatenate([train, test])
            trace = dots(places[rows], data.answers[rows], size=size, text=data.answers[rows].round(4))
            trace["marker"] |= {"colorscale": DIVERGING, "line": {"color": palette.INK, "width": 0.7}}
            ends = (data.answers.min(), palette.NEGATIVE), (data.answers.max(), palette.GIVEN)
            return [trace, *(dots(np.full((1, 2), np.nan), colour, f"{value:.3g}") for value, colour in ends)]
        held = [
            class_dots(places[test[data.answers[test] == k]], k, "", size, hollow=True)
            for k in range(data.classes)
        ]
        key = dots(np.full((1, 2), np.nan), palette.MUTED, self.t(".plot.test"), "circle-open")
        return by_class(places[train], data.answers[train], self.classes, size) + (
            [*held, key] if len(test) else []
        )

    def _fit(self) -> Stage:
        """A curve through the points, above the share of it that each unit of the last hidden layer gives."""
        run, data, t = self.run, self.run.data, self.t
        xs = np.linspace(self.ranges[0, 0], self.ranges[0, 1], CURVE_POINTS)[:, None]
        pairs, size = np.column_stack([data.points[:, 0], data.answers]), marker_size(len(data.points)) * 0.7
        frame = frame_of(pairs)

        def paths(heights: Array) -> list[Array]:
            gapped = np.pad(
                np.stack(np.broadcast_arrays(xs[:, 0], heights), -1),
                [(0, 0), (0, 0), (0, 1), (0, 0)],
                constant_values=np.nan,
            )
            return [(lines.reshape(-1, 2) - frame[:, 0]) / np.ptp(frame, axis=1) for lines in gapped]

        fitted = paths(data.in_user_units(output_sums(run, self.frames, xs)))
        shares = (
            unit_shares(run, self.frames, xs)
            if run.settings.hidden
            else np.empty((len(self.frames), 0, len(xs)))
        )
        shares = shares - shares.mean(axis=2, keepdims=True) + data.answers.mean()
        traces = [
            curve([np.nan], [np.nan], palette.PROJECTION, t(".plot.shares"), width=1),
            dots(pairs[thinned(data.train)], palette.GIVEN, t(".plot.train"), size=size),
            dots(pairs[thinned(data.test)], palette.GIVEN, t(".plot.test"), "circle-open", size),
            curve([np.nan], [np.nan], palette.RESULT, t(".plot.fit"), width=3.5),
        ]
        drawn = figure(
            t(".plot.fit"),
            traces,
            HEIGHT,
            xaxis=axis(literal(self.features[0]), range=frame[0].tolist()),
            yaxis={"range": frame[1].tolist()},
        )
        return layered(
            drawn,
            [
                stroke(paths(shares), palette.tint(palette.PROJECTION, 0.7), 1),
                stroke(fitted, palette.RESULT, 3.5),
            ],
        )


def _levels(values: Array) -> Array:
    """Zero in the middle. Values beyond ±1 are scaled to fit, each map by itself."""
    values = np.nan_to_num(values)
    return np.asarray(
        127.5 + 127.5 * (values / np.maximum(np.abs(values).max(axis=-1, keepdims=True), 1)), np.uint8
    )


def _regions(outputs: Array, sums: Array) -> tuple[Array, Array]:
    """Each point in its class's colour, and for each class its lead over the best of the others."""
    second, best = np.moveaxis(np.sort(sums, axis=1)[:, -2:, None], 1, 0)
    levels = sums.argmax(axis=1) * SHADES + np.nan_to_num(outputs.max(axis=1)) * (SHADES - 1)
    return levels, sums - np.where(sums == best, second, best)


def _class_colours() -> list[list[Any]]:
    colours = [
        [(k * SHADES + shade) / 255, palette.tint(colour, opacity)]
        for k, colour in enumerate(palette.CLASSES)
        for shade, opacity in ((0, 0), (SHADES - 1, 0.45))
    ]
    return [*colours, [1, colours[-1][1]]]


def _tile_colours() -> Array:
    """RGBA for each level."""
    stops = np.array([[*bytes.fromhex(str(colour)[1:]), 255] for _, colour in DIVERGING])
    return np.column_stack([np.interp(np.arange(256), [0, 127.5, 255], channel) for channel in stops.T])
