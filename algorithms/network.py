"""A multilayer perceptron: the forward pass and backpropagation.

A layer's matrix u has u[j, i] as the weight from node i below to node j above. Node 0 is the constant 1,
so column 0 holds the biases. Values are shaped (nodes, samples). Any axes in front of those are
separate networks, such as many seeds or many epochs, which the same lines then serve at once.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from algorithms.activations import Activation
from algorithms.numbers import Array


def forward(
    weights: Sequence[Array], activations: Sequence[Activation], x: Array
) -> tuple[list[Array], Array]:
    """s = uz and then z = f(s), layer by layer.

    x is (1 + inputs, samples), and there is one activation for each hidden layer.
    Returns the values z that go into each layer, x first, and the output layer's sums s.
    """
    z = [x]
    for layer, f in enumerate(activations):
        s = weights[layer] @ z[layer]
        z.append(with_node_0(f.value(s)))
    return z, weights[-1] @ z[-1]


def backward(
    weights: Sequence[Array], activations: Sequence[Activation], z: Sequence[Array], delta: Array
) -> tuple[list[Array], list[Array]]:
    """δ_i = f′(s_i) Σ_j u_ji δ_j going down, and ∂J/∂u_ji = δ_j z_i.

    `delta` is the output layer's δ = ∂J/∂s, shaped (outputs, samples), and z is from `forward`.
    Returns each layer's δ, and its ∂J/∂u summed over the samples.
    """
    deltas, gradients = [delta], [delta @ z[-1].mT]
    for layer in range(len(weights) - 1, 0, -1):
        u, f = weights[layer], activations[layer - 1]
        # Node 0 is a constant, so no δ flows back to it.
        delta = f.slope(z[layer][..., 1:, :]) * (u[..., 1:].mT @ delta)
        deltas.insert(0, delta)
        gradients.insert(0, delta @ z[layer - 1].mT)
    return deltas, gradients


def with_node_0(values: Array) -> Array:
    """A row of ones above the values: (…, nodes, samples) becomes (…, 1 + nodes, samples)."""
    shape = list(values.shape)
    shape[-2] += 1
    z = np.empty(shape, values.dtype)
    z[..., 0, :] = 1
    z[..., 1:, :] = values
    return z


def weight_count(sizes: Sequence[int]) -> int:
    """Of a network with this many nodes in each layer, the inputs first. Biases count."""
    return sum((below + 1) * above for below, above in pairwise(sizes))


def layers_of(flat: Array, sizes: Sequence[int]) -> list[Array]:
    """Each layer's matrix, from all the weights in one row, which an optimiser updates in one move."""
    layers, start, networks = [], 0, flat.shape[:-1]
    for below, above in pairwise(sizes):
        end = start + (below + 1) * above
        layers.append(flat[..., start:end].reshape(*networks, above, below + 1))
        start = end
    return layers


def flattened(layers: Sequence[Array]) -> Array:
    """The inverse of `layers_of`."""
    one_row = (*layers[0].shape[:-2], -1)
    return np.concatenate([u.reshape(one_row) for u in layers], -1)


def collapsed(weights: Sequence[Array]) -> Array:
    """With the identity as activation, all the layers multiply out into this one: (outputs, 1 + inputs)."""
    total = weights[0]
    for u in weights[1:]:
        total = u[:, 1:] @ total
        total[:, 0] += u[:, 0]
    return total
