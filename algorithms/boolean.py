"""A 2-2-1 network with chosen weights, on the four corners of a Boolean function."""

from dataclasses import dataclass

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.arguments import Matrix, Vector, Whole, coerced
from algorithms.errors import InputError
from algorithms.limits import prepare, safe_floats
from algorithms.network import forward, with_node_0
from algorithms.numbers import Array, is_exact, like

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


@dataclass(frozen=True)
class TruthTable:
    """One column for each corner. `last` is the output unit: sign gives ±1, binary 0 or 1, linear its sum."""

    weights: list[Array]
    activation: str
    hidden_sums: Array
    hidden: Array
    output_sums: Array
    outputs: Array
    targets: Array
    last: str = "sign"

    @property
    def right(self) -> Array:
        """For each corner. A linear output must be its target, to within any rounding."""
        errors = np.abs(self.outputs - like(self.targets, self.outputs))
        return np.asarray(errors == 0 if is_exact(errors) else errors < 1e-9)

    @property
    def correct(self) -> int:
        return int(self.right.sum())


def function_number(number: int) -> Array:
    """The ±1 targets whose bits, corner by corner, spell this number from 0 to 15."""
    return np.array([1 if bit == "1" else -1 for bit in f"{number:04b}"])


@coerced
def truth_table(
    hidden: Matrix, output: Vector, activation: str, targets: Whole, last: str = "sign"
) -> TruthTable:
    """The four corners through a 2-2-1 network. `hidden` is (2, 3) and `output` has 3 weights, bias first."""
    if hidden.shape != (2, 3) or output.shape != (3,):
        raise InputError("xor_shape")
    f, weights = ACTIVATIONS[activation], list(prepare(hidden, output[None]).arrays)
    if not f.exact:
        weights = [safe_floats(u) for u in weights]
    (x, z), (s,) = forward(weights, [f], with_node_0(like(CORNERS.T, weights[0])))
    low = -1 if last == "sign" else 0
    outputs = s if last == "linear" else np.where(s >= 0, 1, low)
    return TruthTable(weights, activation, weights[0] @ x, z[1:], s, outputs, targets.clip(low), last)


def solution(targets: Array) -> tuple[list[list[int]], list[int]]:
    """Step-function weights for any target. The rarer class has at most two corners, so each hidden
    unit picks out one of them, and the output is their OR, or its opposite."""
    rare = 1 if (targets > 0).sum() <= 2 else -1
    units = [[1 - 2 * int(corner.sum()), *(4 * corner - 2).tolist()] for corner in CORNERS[targets == rare]]
    return [*units, [-1, 0, 0], [-1, 0, 0]][:2], [rare, rare, rare]
