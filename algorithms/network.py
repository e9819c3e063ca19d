"""A multilayer perceptron: the forward pass and backpropagation.

u[l][j, i] is the weight from node i of one layer to node j of the next. Node 0 is the constant 1,
so column 0 holds the biases. Values are shaped (nodes, samples). Any axes in front of those are
separate networks, such as many seeds or many epochs, which the same lines then serve at once.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from algorithms.activations import Activation
from algorithms.numbers import Array


def weight_count(sizes: Sequence[int]) -> int:
    return sum((below + 1) * above for below, above in pairwise(sizes))


def layers_of(flat: Array, sizes: Sequence[int]) -> list[Array]:
    """Each layer's matrix as a view of one flat array, which an optimiser can update in one move."""
    layers, start = [], 0
    for below, above in pairwise(sizes):
        end = start + (below + 1) * above
        layers.append(flat[..., start:end].reshape(*flat.shape[:-1], above, below + 1))
        start = end
    return layers


def with_ones(points: Array) -> Array:
    """Points, one to a row, as an input layer."""
    return np.vstack([np.ones(len(points), points.dtype), points.T])


def empty_values(weights: Sequence[Array], samples: int) -> list[Array]:
    """Room for each hidden layer, with its node 0, and for the output's sums."""
    hidden = [np.ones((*u.shape[:-2], u.shape[-2] + 1, samples), u.dtype) for u in weights[:-1]]
    return [*hidden, np.empty((*weights[-1].shape[:-1], samples), weights[-1].dtype)]


def forward(
    weights: Sequence[Array], activation: Activation, inputs: Array, room: list[Array] | None = None
) -> list[Array]:
    """Every layer's values, from the inputs to the output's sums s, before any output function."""
    values = [inputs, *(room or empty_values(weights, inputs.shape[-1]))]
    for layer, u in enumerate(weights[:-1]):
        activation.apply(np.matmul(u, values[layer], out=values[layer + 1][..., 1:, :]))
    np.matmul(weights[-1], values[-2], out=values[-1])
    return values


def sums(weights: Sequence[Array], values: Sequence[Array]) -> list[Array]:
    """Each layer's s, which the forward pass overwrote."""
    return [u @ below for u, below in zip(weights, values, strict=False)]


def backward(
    weights: Sequence[Array],
    activation: Activation,
    values: Sequence[Array],
    deltas: Sequence[Array],
    gradients: Sequence[Array],
) -> None:
    """From the output's δ = ∂J/∂s in deltas[-1], fill in the other deltas and every ∂J/∂u.

    ∂J/∂u_ji = δ_j z_i, and δ_i = f′(s_i) Σ_j u_ji δ_j.
    """
    for layer in range(len(weights) - 1, -1, -1):
        delta = deltas[layer]
        np.matmul(delta, values[layer].mT, out=gradients[layer])
        if layer:
            back = weights[layer][..., 1:].mT
            # With one unit above, the sum has one term, and a plain product is faster.
            product = np.multiply if delta.shape[-2] == 1 else np.matmul
            below = product(back, delta, out=deltas[layer - 1])
            below *= activation.slope(values[layer][..., 1:, :])


def collapsed(weights: Sequence[Array]) -> Array:
    """With the identity as activation, all the layers multiply out into this one."""
    total = weights[0]
    for u in weights[1:]:
        total = u[:, 1:] @ total
        total[:, 0] += u[:, 0]
    return total
