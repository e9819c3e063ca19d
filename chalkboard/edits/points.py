"""Clicks on a plot, which come as a point in the plot's own units with the widths of its axes."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from chalkboard.edits.actions import Draft
from chalkboard.links.fields import Cells
from chalkboard.links.labelled import BRUSH
from chalkboard.notation.samples import read_measurements

# A click removes a point that lies within this share of the plot's width.
REACH = 0.025


def snapped(point: Sequence[float], widths: Sequence[float], divisions: int) -> list[str]:
    """As round numbers: multiples of the 1, 2 or 5 that divides each axis at least this finely."""
    texts = []
    for value, width in zip(point, widths, strict=True):
        finest = Decimal(width) / divisions
        unit = max(step for n in (1, 2, 5) if (step := Decimal(n).scaleb(finest.adjusted())) <= finest)
        texts.append(f"{(round(Decimal(value) / unit) * unit).normalize():f}")
    return texts


def add_or_remove(
    inputs: Draft, points: Cells, classes: Sequence[str], point: Sequence[float], widths: Sequence[float]
) -> None:
    """Remove the labelled point that was clicked, or add one of the brush's class."""
    assert points.labels
    rows, labels = list(inputs.cells(points)), list(inputs.cells(points.labels))
    # The data may have been replaced since the plot was drawn.
    if not rows or len(rows[0]) != 2 or len(labels) != len(rows) or not classes:
        return
    distances = np.nan_to_num(np.hypot(*((read_measurements(rows) - point) / widths).T), nan=1)
    if distances.min() > REACH:
        rows.append(snapped(point, widths, 40))
        labels.append([classes[min(inputs.value_or_default(BRUSH), len(classes)) - 1]])
    elif len(rows) > 1:
        nearest = int(distances.argmin())
        del rows[nearest], labels[nearest]
    inputs.set_rows(points, rows)
    inputs.set_rows(points.labels, labels)
