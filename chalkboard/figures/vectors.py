"""Two vectors, and the unit balls of the norms."""

import numpy as np

from algorithms.numbers import Array, to_floats
from algorithms.vectors import Pair
from chalkboard import palette
from chalkboard.figures.parts import (
    Figure,
    Trace,
    curve,
    dots,
    line,
    played,
)
from chalkboard.figures.space import (
    all_round,
    arc,
    arrows,
    fitted,
    reach_of,
    right_angles,
    size_of,
    space,
    span,
)
from chalkboard.text import Words

PROJECTION_STEP = 2


def picture(pair: Pair, t: Words, step: int = 0, held: Array | None = None) -> Figure:
    """`held` are ranges to keep."""
    u, v = to_floats(pair.u), to_floats(pair.v)
    along = to_floats(pair.projection.along) if pair.projection else 0 * u
    extent = np.array([u, v, along])
    ranges = held if held is not None else all_round(extent) if len(u) == 2 else fitted(extent)
    reach = size_of(ranges) if len(u) == 2 else reach_of(extent)
    given = arrows([u, v], ["u", "v"], palette.GIVEN, "", reach)
    if pair.degrees is not None and pair.kind != "orthogonal" and 0 < round(pair.degrees, 6) < 180:
        given += arc(u, v, pair.degrees, reach)

    def traces(grown: float = 1, risen: float = 1) -> list[Trace]:
        if not pair.projection:
            return given
        rest = risen * (v - along)
        return [
            *given,
            *span(u[None] / np.hypot.reduce(u), 6 * reach if len(u) == 2 else reach, ""),
            arrows([grown * along], [""], palette.PROJECTION, t("common.plot.projection"), reach, width=4)[0],
            line(
                np.array([along, along + rest]),
                palette.RESULT,
                t("common.plot.remainder"),
                "dash",
                hoverinfo="skip",
            ),
            right_angles(along, [-along if np.hypot.reduce(along) > 0.2 * reach else u, rest], reach),
        ]

    drawn = space(t(".plot.pair"), traces(), ranges, facing=[u, v - along])
    return played(drawn, step, lambda: [traces(0, 0), traces(1, 0)] if step == PROJECTION_STEP else [])


def unit_balls(t: Words) -> Figure:
    angles = np.linspace(0, 2 * np.pi, 121)
    gap = np.nan
    traces = [
        curve([-1.3, 1.3, gap, 0, 0], [0, 0, gap, -1.3, 1.3], palette.MUTED, "L0", "dot"),
        curve([1, 0, -1, 0, 1], [0, 1, 0, -1, 0], palette.INK, "L1", "dash", width=1.5),
        curve(np.cos(angles), np.sin(angles), palette.INK, "L2"),
        curve([1, -1, -1, 1, 1], [1, 1, -1, -1, 1], palette.INK, "L∞", "dashdot", width=1.5),
        dots(np.zeros((1, 2)), palette.MUTED, symbol="circle-open"),
    ]
    return space(t(".plot.balls"), traces, np.array([[-1.35, 1.35]] * 2), 340)
