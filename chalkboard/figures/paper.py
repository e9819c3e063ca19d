"""Where a printed figure's axes lie, and how its points fall on them."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.numbers import Array
from chalkboard.figures.parts import Figure, Trace
from chalkboard.notation.marks import Label, Mark, Shape

Box = tuple[float, float, float, float]

RULE = (135, 145, 141, 0.6)
MARGINS = np.array([58, 22, -34, -44])
# TeX cannot measure further than this.
FARTHEST = 9_000


def flattened(figure: Figure) -> Figure:
    """A figure in space, as its camera sees it."""
    if not (scene := figure["layout"].get("scene")):
        return figure
    eye = np.array([scene.get("camera", {}).get("eye", {"x": 1.5, "y": 1, "z": 0.8})[c] for c in "xyz"])
    across = np.cross([0, 0, 1], eye)
    view = np.array([way / np.linalg.norm(way) for way in (across, np.cross(eye, across))])

    def seen(trace: Trace) -> Trace:
        x, y = view @ np.array([trace[c] for c in "xyz"], float)
        # Lines in space are drawn twice as wide, and markers half as large.
        pen = {"line": trace["line"] | {"width": trace["line"]["width"] / 2}} if "line" in trace else {}
        dot = {"marker": trace["marker"] | {"size": trace["marker"]["size"] * 2}} if "marker" in trace else {}
        return trace | pen | dot | {"x": x, "y": y}

    layout = {"xaxis": {"visible": False}, "yaxis": {"visible": False, "scaleanchor": "x"}}
    return figure | {"data": list(map(seen, figure["data"])), "layout": layout}


@dataclass
class Panel:
    """The traces that share a pair of axes. `ranges` are logarithms on an axis of that type."""

    traces: list[Trace]
    axes: tuple[dict[str, Any], dict[str, Any]]
    box: Box
    on_the_right: bool

    def __post_init__(self) -> None:
        points = self._scaled(np.vstack([[np.nan] * 2, *map(self._extent, self.traces)]))
        self.ranges = np.array(
            [self._range(axis, each) for axis, each in zip(self.axes, points.T, strict=True)]
        )
        if "scaleanchor" in self.axes[1]:
            self._equalise()

    def pixels(self, points: Array) -> Array:
        left, top, right, bottom = self.box
        shares = (self._scaled(points) - self.ranges[:, 0]) / (self.ranges[:, 1] - self.ranges[:, 0])
        return np.asarray(([left, bottom] + shares * [right - left, top - bottom]).clip(-FARTHEST, FARTHEST))

    def bars(self, trace: Trace) -> Iterator[Array]:
        """Each bar's corners. A group's bars stand side by side about a whole number."""
        width = 0.8 / len(self.traces)
        for k, height in enumerate(trace["y"]):
            left = k - 0.4 + width * [id(each) for each in self.traces].index(id(trace))
            yield np.array([[left, 0], [left, height], [left + width, height], [left + width, 0]])

    @staticmethod
    def edges(trace: Trace) -> list[Array]:
        """Of a heatmap's columns, and of its rows."""
        found = []
        for c, count in zip("xy", np.shape(trace["z"])[::-1], strict=True):
            numbered = c in trace and count > 1 and not isinstance(trace[c][0], str)
            start = trace[c][0] if numbered else trace.get(f"{c}0", 1)
            step = trace[c][1] - start if numbered else trace.get(f"d{c}", 1)
            found.append(start + step * (np.arange(count + 1) - 0.5))
        return found

    def frame(self) -> Iterator[Mark]:
        (left, top, right, bottom), (across, up) = self.box, self.axes
        if across.get("visible", True) and not self.on_the_right:
            yield Shape(np.array([[left, top], [left, bottom], [right, bottom]]), RULE)
            for share, text in self._ticks(0) if across.get("showticklabels", True) else ():
                yield Label(left + share * (right - left), bottom + 12, text)
            yield Label((left + right) / 2, bottom + 32, _title(across))
        if up.get("visible", True):
            x, anchor = (right + 6, "start") if self.on_the_right else (left - 6, "end")
            for share, text in self._ticks(1):
                yield Label(x, bottom + share * (top - bottom), text, anchor=anchor)
            yield Label(left, top - 12, _title(up), anchor="start")

    def _ticks(self, axis: int) -> list[tuple[float, str]]:
        low, high = self.ranges[axis]
        if axis == 0 and self.traces[0]["type"] == "bar":
            names = self.traces[-1]["x"]
            return [((k - low) / (high - low), names[k]) for k in range(0, len(names), len(names) // 9 + 1)]
        is_whole = self.traces[0]["type"] == "heatmap" and "range" not in self.axes[axis]
        is_log, rough = self.axes[axis].get("type") == "log", abs(high - low) / 6
        power = 10 ** np.floor(np.log10(rough))
        step = max(next(n * power for n in (1, 2, 5, 10) if n * power >= rough), is_log or is_whole)
        values = step * np.arange(np.ceil(min(low, high) / step), np.floor(max(low, high) / step) + 1) + 0.0
        return [((v - low) / (high - low), f"{10**v if is_log else v:.6g}".replace("-", "−")) for v in values]

    def _extent(self, trace: Trace) -> Array:
        if trace["type"] == "bar":
            return np.vstack(list(self.bars(trace)))
        ends = [each[[0, -1]] for each in self.edges(trace)] if "zmax" in trace else [trace["x"], trace["y"]]
        return np.array(ends, float).T

    def _scaled(self, points: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where([axis.get("type") == "log" for axis in self.axes], np.log10(points), points)

    def _range(self, axis: dict[str, Any], values: Array) -> list[float]:
        if "range" in axis:
            return list(axis["range"])
        low, high = np.quantile(found if len(found := values[np.isfinite(values)]) else [0], [0, 1])
        pad = 0.06 * (high - low) * (self.traces[0]["type"] != "heatmap") if high > low else abs(high) or 1
        return [high + pad, low - pad] if axis.get("autorange") == "reversed" else [low - pad, high + pad]

    def _equalise(self) -> None:
        """The box shrinks until a unit is as long across as it is up."""
        corner, far = np.reshape(self.box, (2, 2))
        spans = np.abs(self.ranges[:, 1] - self.ranges[:, 0])
        spare = (far - corner - spans * min((far - corner) / spans)) / 2
        self.box = (*(corner + spare).tolist(), *(far - spare).tolist())


def panels(figure: Figure, box: Box) -> Iterator[Panel]:
    left, top, right, bottom = np.add(box, MARGINS).tolist()
    shared: dict[tuple[str, str], list[Trace]] = {}
    for trace in figure["data"]:
        shared.setdefault((trace.get("xaxis", "x")[1:], trace.get("yaxis", "y")[1:]), []).append(trace)
    for (x, y), traces in shared.items():
        across, up = figure["layout"].get(f"xaxis{x}", {}), figure["layout"].get(f"yaxis{y}", {})
        start, end = (left + share * (right - left) for share in across.get("domain", (0, 1)))
        yield Panel(traces, (across, up), (start, top, end, bottom), up.get("side") == "right")


def _title(axis: dict[str, Any]) -> str:
    return html.unescape(axis.get("title", {}).get("text", ""))
