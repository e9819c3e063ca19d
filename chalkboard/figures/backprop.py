"""A small network with its numbers on it, at one step of the way forward and back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from algorithms.backprop import Step
from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.figures.parts import Figure, Trace, dots, figure, labels, line, played
from chalkboard.figures.wiring import short
from chalkboard.text import Words, sub

# A layer, a unit of it, and the node below that the weight comes from. Node 0 is the bias.
Place: TypeAlias = tuple[int, int, int]

# A layer with more edges than this has no room for their numbers.
MAX_LABELLED = 16
NODE_PIXELS, ROW_PIXELS = 46, 96


def places_of(weights: Sequence[Array]) -> list[Place]:
    """Every weight, layer by layer and unit by unit."""
    return [(layer, unit, source) for layer, u in enumerate(weights) for unit, source in np.ndindex(u.shape)]


@dataclass(frozen=True)
class Diagram:
    """Steps count as in the working: each layer forward, each layer's δ back, the gradients, the update."""

    record: Step
    sample: int
    t: Words

    @property
    def sizes(self) -> list[int]:
        return [len(z) - 1 for z in self.record.values]

    @property
    def height(self) -> int:
        return min(max(ROW_PIXELS * max(self.sizes), 300), 720)

    def node(self, layer: int, unit: int) -> Array:
        """The input is layer 0. Across is a unit a layer, and up is in pixels."""
        return np.array([layer, self.height * (1 - (unit + 0.5) / self.sizes[layer])])

    def ends(self, place: Place) -> Array:
        layer, unit, source = place
        return np.array([self.node(layer, source - 1), self.node(layer + 1, unit)])

    def label_at(self, place: Place) -> Array:
        """A bias sits above its node. Edges are labelled where a layer's fans lie side by side."""
        layer, unit, source = place
        if not source:
            return np.asarray(self.node(layer + 1, unit) + np.array([0, NODE_PIXELS / 2 + 10]))
        below, above = self.sizes[layer : layer + 2]
        share = 1 / (below + 1) if below <= above else above / (above + 1)
        start, end = self.ends(place)
        return np.asarray(start + np.clip(share, 0.27, 0.73) * (end - start))

    def picture(self, step: int, lit: Place | None = None) -> Figure:
        """With a weight `lit`, all the values are there, and its paths to the outputs stand out."""
        last = len(self.record.weights)
        step = 2 * last - 1 if lit else min(step, 2 * last + 1)
        active = None if lit or step >= 2 * last else step if step < last else 2 * last - step
        edges = [place for place in places_of(self.record.weights) if place[2]]
        moving = [place for place in edges if place[0] == active]
        strong = [place for place in edges if _on_path(place, lit)] if lit else moving
        colour = palette.GIVEN if step < last else palette.PROJECTION
        under = [self._lines(edges, palette.tint(palette.MUTED, 0.6), 1.2), self._lines(strong, colour, 3)]

        def pulses(end: int) -> list[Trace]:
            at = np.array([self.ends(place)[end] for place in moving]).reshape(-1, 2)
            return [*under, dots(at, colour, size=13, hoverinfo="skip")]

        arrival = int(step < last)
        traces = [*pulses(arrival), *self._weights(step, lit), *self._nodes(step)]
        drawn = figure(
            self.t(".plot.network", sizes="-".join(map(str, self.sizes))),
            traces,
            self.height + 10,
            xaxis={"visible": False, "range": [-0.17 * last**0.7 - 0.08, last + 0.2 * last**0.7 + 0.08]},
            yaxis={"visible": False, "range": [-5, self.height + 5]},
            margin=dict.fromkeys("lrtb", 0),
        )
        return played(drawn, step, lambda: [pulses(1 - arrival)])

    def _lines(self, places: Sequence[Place], colour: str, width: float) -> Trace:
        gap = np.full((1, 2), np.nan)
        rows = np.vstack([gap, *(part for place in places for part in (self.ends(place), gap))])
        return line(rows, colour, width=width, hoverinfo="skip")

    def _weights(self, step: int, lit: Place | None) -> Iterator[Trace]:
        record, past = self.record, max(step - 2 * len(self.record.weights) + 1, 0)
        numbers = (record.weights, record.gradients, record.updated)[past]
        colour = (palette.INK, palette.PROJECTION, palette.RESULT)[past]
        places = [
            place
            for place in places_of(numbers)
            if place == lit or not place[2] or numbers[place[0]][:, 1:].size <= MAX_LABELLED
        ]
        texts = ["b " * (not source) + short(numbers[n][unit, source]) for n, unit, source in places]
        # Each number stands on a patch of paper as wide as it is, which hides its edge.
        on_edges = np.array([self.label_at(place) for place in places if place[2]]).reshape(-1, 2)
        for across in (-0.035, 0, 0.035):
            shift = [across * len(record.weights) / 2, 0]
            yield dots(on_edges + shift, palette.PAPER, size=17, hoverinfo="skip")
        yield labels([self.label_at(place) for place in places], texts, colour)

    def _nodes(self, step: int) -> Iterator[Trace]:
        record, q, last = self.record, self.sample, len(self.record.weights)
        nodes = [(layer, unit) for layer, size in enumerate(self.sizes) for unit in range(size)]
        rings = dots(
            np.array([self.node(*node) for node in nodes]), palette.PAPER, size=NODE_PIXELS, hoverinfo="skip"
        )
        rings["marker"]["line"] = {"color": palette.MUTED, "width": 1.5}
        yield rings
        values = [short(record.values[n][j + 1, q]) if n <= step + 1 else "?" for n, j in nodes]
        yield labels([self.node(*node) for node in nodes], values, palette.GIVEN)
        below = np.array([0, -NODE_PIXELS / 2 - 10])
        known = [(n, j) for n, j in nodes if n > 0 and 2 * last - n <= step]
        deltas = ["δ " + short(record.deltas[n - 1][j, q]) for n, j in known]
        yield labels([self.node(*node) + below for node in known], deltas, palette.PROJECTION)
        aside = np.array([0.13 * last**0.7 + 0.04, 0])
        names = [sub("x", j + 1) for j in range(self.sizes[0])] + [
            "t " + short(t) for t in record.problem.t[:, q]
        ]
        sides = [self.node(0, j) - aside for j in range(self.sizes[0])]
        yield labels(
            sides + [self.node(last, j) + 1.15 * aside for j in range(self.sizes[-1])], names, palette.MUTED
        )


def _on_path(edge: Place, lit: Place) -> bool:
    layer, unit, _ = lit
    return edge == lit or edge[0] > layer + 1 or (edge[0] == layer + 1 and edge[2] == unit + 1)
