"""What can be grabbed in a figure: each handle has a place, a name, and the edit that dragging it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from algorithms.numbers import Array
from chalkboard import palette
from chalkboard.edits.actions import Edit, doing
from chalkboard.edits.dragging import Frame, held_frame, units_for
from chalkboard.edits.lines import anchor_and_arrow, flip_line, slide_line, turn_line
from chalkboard.edits.points import move_tip
from chalkboard.figures.parts import Figure, ranges_of
from chalkboard.figures.planes import cut
from chalkboard.lessons.common import typed_in_decimals
from chalkboard.links.fields import Cells
from chalkboard.links.inputs import Inputs

Handle: TypeAlias = dict[str, Any]

MAX_HANDLES = 500
# The points of a data set stand closer together than vectors do.
POINT_FINENESS = 1.4


@dataclass(frozen=True)
class Board:
    """A plot that can be dragged in. `points` are what must stay in view."""

    inputs: Inputs
    name: str
    points: Array

    @cached_property
    def held(self) -> Frame | None:
        return held_frame(self.inputs, self.name, self.points)

    @property
    def ranges(self) -> Array | None:
        """The axes that a drag holds still, or None if they are free to fit the data."""
        return np.array(self.held["ranges"]) if self.held else None

    def grabbable(
        self,
        figure: Figure,
        handles: Sequence[Handle],
        paint: Edit | None = None,
        fineness: float = 1,
        always_decimals: bool = False,
    ) -> Figure:
        """`paint` is the edit for a press or a stroke on an empty place."""
        equal = "scaleanchor" in figure["layout"]["yaxis"]
        frame = self.held or {
            "plot": self.name,
            "units": units_for(ranges_of(figure), equal, fineness),
            "decimals": always_decimals or typed_in_decimals(self.inputs),
        }
        # Handles cover what Plotly would label under the pointer.
        layout = figure["layout"] | ({"hovermode": False} if handles else {})
        return figure | {"layout": layout, "grab": {"frame": frame, "handles": handles, "paint": paint}}


def tip_handles(
    field: Cells, tips: Array, names: Sequence[str], among: Sequence[Cells], colour: str = palette.GIVEN
) -> list[Handle]:
    edit = doing(move_tip, name=field.name, among=[each.name for each in among])
    return [
        {"kind": "tip", "name": name, "at": tip.tolist(), "colour": colour, "edit": edit | {"index": k}}
        for k, (name, tip) in enumerate(zip(names, tips, strict=False))
    ]


def point_handles(places: Array, rows: Array, move: Edit, remove: Edit) -> list[Handle]:
    """`rows` are the points' rows in the grid. Too many points get none."""
    if len(places) > MAX_HANDLES:
        return []
    return [
        {
            "kind": "point",
            "name": row + 1,
            "at": at,
            "edit": move | {"row": row},
            "remove": remove | {"row": row},
        }
        for at, row in zip(places.tolist(), rows.tolist(), strict=True)
    ]


def line_handles(
    field: Cells, row: int, cells: list[str], w: Array, ranges: Array, look: Handle, share: float = 0
) -> list[Handle]:
    """One to slide the line, and one on its normal to turn or flip it. `look` has a name and a colour.

    w is the `cells` as floats, with a bias of 0 if they have none: such a line only turns, about the origin.
    """
    place, biased = {"name": field.name, "row": row}, len(cells) == 3
    slide = look | {"kind": "slide", "edit": doing(slide_line, cells=cells, **place)}
    if biased and not w[1:].any():
        waiting = ranges[:, 0] + np.ptp(ranges, axis=1) * [0.06, 0.88 - share]
        return [slide | {"kind": "new", "at": waiting.tolist()}]
    anchor, arrow = anchor_and_arrow(w if w[1:].any() else np.array([0, 1.0, 0]), ranges, share)
    if not biased:
        anchor, arrow = 0 * anchor, arrow - anchor
    turn = look | {
        "kind": "turn",
        "at": arrow.tolist(),
        "pivot": anchor.tolist(),
        "edit": doing(turn_line, cells=cells, pivot=anchor.tolist(), **place),
        "press": doing(flip_line, **place),
    }
    ends = cut(w, ranges)
    along = {} if np.isnan(ends).any() else {"along": ends.tolist()}
    return [slide | along | {"at": anchor.tolist()}, turn] if biased else [turn]
