"""Hopfield's recall: one unit at a time, with a zero diagonal, so that the energy E = −½aᵀWa never rises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from algorithms.numbers import Array, like, matmul
from algorithms.surds import Number


@dataclass(frozen=True)
class Visit:
    """One unit's net input, and the whole state and its energy once that unit is updated."""

    unit: int
    net: Number
    state: Array
    energy: Number


def energy(w: Array, state: Array) -> Number:
    """E = −½aᵀWa."""
    a = like(state, w)
    return -(a @ matmul(w, a)) / 2


def one_at_a_time(w: Array, state: Array, order: Sequence[int], off: int) -> Iterator[Visit]:
    """Goes round the units in this order until none changes. A net input of 0 or more gives 1, else `off`.

    W is symmetric with a zero diagonal, so changing unit i by Δ adds ΔW_i to the net inputs and −Δ·net to E.
    """
    nets, level, settled = matmul(w, like(state, w)), energy(w, state), set[int]()
    for unit in cycle(order):
        net = nets[unit]
        if change := (1 if net >= 0 else off) - int(state[unit]):
            state, nets, level, settled = state.copy(), nets + change * w[unit], level - change * net, set()
            state[unit] += change
        else:
            settled.add(unit)
        yield Visit(unit, net, state, level)
        if len(settled) == len(state):
            return


def full_order(first: Sequence[int], size: int) -> list[int]:
    """These units, and then those that they leave out."""
    return [*first, *(unit for unit in range(size) if unit not in first)]
