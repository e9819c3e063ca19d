"""What every drag shares. static/handles.js is the other end.

A drag's edit says where the hand is, never how far it has come. So a later one can replace it, or follow it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypedDict

import numpy as np
from flint import fmpq

from algorithms.numbers import Array
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.snapping import nearest, round_unit, written
from chalkboard.figures.space import ASPECT
from chalkboard.links.inputs import Inputs

BY_HAND = "by_hand"
# A plot's height is at least this many steps of the grid.
STEPS_UP = 14
# A handle that is let go within this share of the frame's edge makes the axes fit the data again.
EDGE = 0.03


class Frame(TypedDict):
    """A plot's axes, its grid, and whether numbers are written as decimals: all hold still in a drag."""

    plot: str
    ranges: list[list[float]]
    units: list[float]
    decimals: bool


@dataclass(frozen=True)
class Hand:
    """`path` ends where the pointer is, in the plot's own units. Arrow keys are `stepping`."""

    path: Array
    frame: Frame
    stepping: bool

    @property
    def point(self) -> Array:
        return np.asarray(self.path[-1])

    @property
    def units(self) -> list[fmpq]:
        return [round_unit(unit) for unit in self.frame["units"]]

    def snapped(self, point: Array) -> list[fmpq]:
        return [nearest(value, unit) for value, unit in zip(point, self.units, strict=True)]

    def written(self, values: Any) -> list[str]:
        return [written(value, self.frame["decimals"]) for value in values]

    def cells(self, before: list[str], at: Array) -> list[str]:
        """For a point that was `at` these cells. A coordinate that has not moved keeps its text."""
        still = np.abs(self.point - at) < 1e-6 * np.array(self.frame["units"])
        moved = self.written(self.snapped(self.point))
        return [old if same else new for old, new, same in zip(before, moved, still, strict=True)]


def units_for(ranges: Array, equal: bool, fineness: float = 1) -> list[float]:
    across, up = np.ptp(ranges, axis=1) / (STEPS_UP * fineness)
    return [float(round_unit(most)) for most in (up if equal else across / ASPECT, up)]


def dragged(function: Callable[..., None]) -> Callable[..., None]:
    """An action that is given a Hand, and whose plot keeps its axes."""

    @wraps(function)
    def with_hand(
        inputs: Draft, path: list[list[float]], frame: Frame, held: bool, stepping: bool = False, **rest: Any
    ) -> None:
        before = inputs.texts
        function(inputs, Hand(np.array(path, float), frame, stepping), **rest)
        # A drag that ends where it began leaves no trace, and so is no step of undo.
        if held or inputs.texts != before or by_hand(inputs):
            note_hand(inputs, frame=frame, held=held)

    return action(with_hand)


def note_hand(inputs: Inputs, **facts: object) -> None:
    inputs.set_note(None, BY_HAND, json.dumps(facts))


def by_hand(inputs: Inputs) -> dict[str, Any]:
    """What the last drag or scrub noted. Empty once the inputs have been changed in another way."""
    return dict(json.loads(inputs.note(None, BY_HAND) or "{}"))


def held_frame(inputs: Inputs, plot: str, points: Array) -> Frame | None:
    """The frame of the last drag in this plot, while it lasts, and after it if the `points` have room."""
    facts = by_hand(inputs)
    frame: Frame | None = facts.get("frame")
    if frame is None or frame["plot"] != plot or points.shape[1] != 2:
        return None
    low, high = np.transpose(frame["ranges"])
    shares = (points - low) / (high - low)
    return frame if facts["held"] or (np.abs(shares - 0.5) < 0.5 - EDGE).all() else None
