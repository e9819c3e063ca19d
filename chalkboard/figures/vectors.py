"""Two vectors, and the unit balls of the norms."""

import numpy as np

from algorithms.numbers import to_floats
from algorithms.vectors import Pair
from chalkboard import palette
from chalkboard.figures.parts import Figure, arrows, curve, dots, line, reach_of, space
from chalkboard.text import Words


def picture(pair: Pair, t: Words) -> Figure:
    u, v = to_floats(pair.u), to_floats(pair.v)
    reach = reach_of(u, v)
    traces = [*arrows([u, v], ["u", "v"], palette.GIVEN, "", reach)]
    extent = [u, v, *np.eye(len(u)) * reach / 2, *-np.eye(len(u)) * reach / 2]
    if pair.projection:
        along = to_floats(pair.projection.along)
        extent.append(along)
        traces += [
            *arrows([along], [""], palette.PROJECTION, t("common.plot.projection"), reach, width=4),
            line(np.array([along, v]), palette.RESULT, t("common.plot.remainder"), "dash"),
        ]
    return space(t(".plot.pair"), traces, np.array(extent))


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
    return space(t(".plot.balls"), traces, np.array([[-1.1, -1.1], [1.1, 1.1]]), 340)
