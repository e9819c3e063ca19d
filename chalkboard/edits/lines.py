"""Sliding, turning and flipping a line w₀ + w₁x₁ + w₂x₂ = 0, which is a row of a grid.

Each edit carries the row's `cells` as they were when the line was grabbed. Without a bias there are two.
"""

import numpy as np
from flint import fmpq

from algorithms.numbers import Array, to_floats
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.dragging import Hand, dragged
from chalkboard.edits.grid import grid_named
from chalkboard.edits.snapping import nearest, round_unit, simple_direction, written
from chalkboard.figures.space import ASPECT
from chalkboard.notation.matrices import read_numbers

# The normal's arrow is this share of the plot's height.
ARROW = 0.17


def screen_scale(ranges: Array) -> Array:
    """How much of each axis is as long on screen as the plot is high."""
    return np.asarray(np.ptp(ranges, axis=1) / [ASPECT, 1])


def anchor_and_arrow(w: Array, ranges: Array, share: float = 0) -> tuple[Array, Array]:
    """Where a line is held, and the tip of its normal from there. w is floats, with the bias first.

    The anchor is the point nearest to the middle, moved `share` of the height along the line.
    """
    middle, scale = ranges.mean(axis=1), screen_scale(ranges)
    normal = w[1:] * scale
    length = np.hypot(*normal)
    foot = -(w[0] + w[1:] @ middle) * (normal / length) / length
    along = np.array([-normal[1], normal[0]]) / length
    room = np.array([ASPECT, 1]) / 2 - 0.04
    anchor = (foot + share * along).clip(-room, room)
    return middle + anchor * scale, middle + (anchor + ARROW * normal / length).clip(-room, room) * scale


@dragged
def slide_line(inputs: Draft, hand: Hand, name: str, row: int, cells: list[str]) -> None:
    """Only the bias changes. Weights that are all zero make no line, and are given an upright one."""
    normal = read_numbers([cells])[0, 1:]
    if not normal.any():
        normal = _normal(hand, np.array([1.0, 0]), 1)
        cells = ["", *hand.written(normal)]
    _put(inputs, name, row, [*hand.written([_bias(hand, normal, hand.point)]), *cells[1:]])


@dragged
def turn_line(inputs: Draft, hand: Hand, name: str, row: int, cells: list[str], pivot: list[float]) -> None:
    """The normal points at the hand, and keeps about its length."""
    towards = (hand.point - pivot) / screen_scale(np.array(hand.frame["ranges"])) ** 2
    if towards.any():
        normal = _normal(hand, towards, float(np.hypot(*to_floats(read_numbers([cells])[0, -2:]))) or 1)
        _put(inputs, name, row, hand.written([_bias(hand, normal, np.array(pivot)), *normal][-len(cells) :]))


@action
def flip_line(inputs: Draft, name: str, row: int) -> None:
    field = grid_named(inputs, name)
    for cells in [] if inputs.error_in(field) else inputs.cells(field)[row : row + 1]:
        negated = zip(-read_numbers([cells])[0], cells, strict=True)
        _put(inputs, name, row, [written(value, "." in text) for value, text in negated])


def _normal(hand: Hand, towards: Array, length: float) -> Array:
    """A short vector of about this length, whose line passes through points of the grid."""
    across, up = hand.units
    whole = simple_direction(towards * hand.frame["units"])
    direction = np.array([int(whole[0]) * up / across, fmpq(int(whole[1]))], object)
    factor = length / np.hypot(*to_floats(direction))
    return np.asarray(direction * nearest(factor, fmpq(1) if 1 <= factor < 10 else round_unit(factor)))


def _bias(hand: Hand, normal: Array, through: Array) -> fmpq:
    """A round bias that puts the line within a step of the grid of this point."""
    floats = to_floats(normal)
    return nearest(-float(floats @ through), round_unit(np.abs(floats * hand.frame["units"]).max()))


def _put(inputs: Draft, name: str, row: int, cells: list[str]) -> None:
    field = grid_named(inputs, name)
    rows = inputs.cells(field)
    inputs.set_rows(field, [*rows[:row], cells, *rows[row + 1 :]])
