"""The plane of one neuron's inputs. It is drawn without Plotly, so its axes are traces too."""

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.figures.parts import Figure, dots, filled, labels, line
from chalkboard.figures.planes import cut, positive_side
from chalkboard.figures.space import space
from chalkboard.text import Words

FRAME = np.array([[-6.2, 6.2], [-3.2, 3.2]])


def plane(x: Array, w: Array, colour: str, t: Words) -> Figure:
    def rules(places: range) -> Array:
        gap = [np.nan] * 2
        return np.array([end for k in places for end in ([k, -9], [k, 9], gap, [-9, k], [9, k], gap)])

    traces = [
        filled([positive_side(w, FRAME)], palette.GIVEN, 0.2),
        filled([positive_side(-w, FRAME)] * bool(w.any()), palette.NEGATIVE, 0.14),
        line(rules(range(-6, 7)), palette.tint(palette.MUTED, 0.2), width=1),
        line(rules(range(1)), palette.MUTED, width=1),
        labels([[5.7, -0.35], [-0.35, 2.7]], ["x₁", "x₂"], palette.INK),
        line(cut(w, FRAME), palette.INK),
        dots(x[None], colour, size=14),
    ]
    return space(t(".plane"), traces, FRAME)
