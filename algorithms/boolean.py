"""A 2-2-1 network with chosen weights, on the four corners of a Boolean function."""

from dataclasses import dataclass

import numpy as np

from algorithms import network
from algorithms.activations import ACTIVATIONS
from algorithms.errors import InputError
from algorithms.limits import prepare, safe_floats
from algorithms.numbers import Array, exact, is_exact

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
PIECEWISE_LINEAR = ("step", "relu", "linear")


@dataclass(frozen=True)
class TruthTable:
    """One column for each corner. The class is the sign of the output's sum."""

    weights: list[Array]
    hidden_sums: Array
    hidden: Array
    output_sums: Array
    outputs: Array
    targets: Array

    @property
    def correct(self) -> int:
        return int((self.outputs == self.targets).sum())


def function_number(number: int) -> Array:
    """The ±1 targets whose bits, corner by corner, spell this number from 0 to 15."""
    return np.array([1 if bit == "1" else -1 for bit in f"{number:04b}"])


def truth_table(hidden: Array, output: Array, activation: str, targets: Array) -> TruthTable:
    if hidden.shape != (2, 3) or output.shape != (3,):
        raise InputError("xor_shape")
    weights = list(prepare(hidden, output[None]).arrays)
    if activation not in PIECEWISE_LINEAR:
        weights = [safe_floats(u) for u in weights]
    corners = exact(CORNERS.tolist()) if is_exact(weights[0]) else CORNERS.astype(float)
    values = network.forward(weights, ACTIVATIONS[activation], network.with_ones(corners))
    hidden_sums, output_sums = network.sums(weights, values)
    return TruthTable(
        weights, hidden_sums, values[1][1:], output_sums[0], np.where(output_sums[0] >= 0, 1, -1), targets
    )


def solution(targets: Array) -> tuple[list[list[int]], list[int]]:
    """Step-function weights for any target. The rarer class has at most two corners, so each hidden
    unit picks out one of them, and the output is their OR, or its opposite."""
    rare = 1 if (targets > 0).sum() <= 2 else -1
    units = [[1 - 2 * int(corner.sum()), *(4 * corner - 2).tolist()] for corner in CORNERS[targets == rare]]
    return [*units, [-1, 0, 0], [-1, 0, 0]][:2], [rare, rare, rare]
