"""Training by backpropagation: the gradient of a network's loss, and the loop that follows it down.

u holds every weight in one row. With a row for each of many seeds, the same lines train them all at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.activations import Activation
from algorithms.arguments import sped_up_by
from algorithms.losses import Loss
from algorithms.network import backward, flattened, forward, layers_of, weight_count
from algorithms.numbers import Array
from algorithms.optimisers import Optimiser

# This many samples' values fit in the processor's cache.
BLOCK = 500


@dataclass(frozen=True)
class Network:
    """`sizes` counts the nodes of each layer, the inputs first. `l1` and `l2` penalise large weights."""

    sizes: Sequence[int]
    activations: Sequence[Activation]
    loss: Loss
    l1: float = 0
    l2: float = 0


def descend(
    network: Network, u: Array, batches: Iterable[tuple[Array, Array]], optimiser: Optimiser, rate: float
) -> Iterator[tuple[Array, Array]]:
    """One step of the optimiser for each batch (x, t). Before each, yields u and its output sums on x."""
    memory: list[object] = []
    for x, t in batches:
        g, s = summed_gradient(network, u, x, t)
        yield u, s
        g = g / x.shape[-1]
        if network.l1 or network.l2:
            g = g + penalty_gradient(network, u)
        u, *memory = optimiser(u, g, rate, *memory)


def _block_by_block(network: Network, u: Array, x: Array, t: Array) -> tuple[Array, Array] | None:
    """A sum over many samples is the sum of its blocks' sums."""
    if x.shape[-1] <= BLOCK:
        return None
    blocks = (np.s_[..., first : first + BLOCK] for first in range(0, x.shape[-1], BLOCK))
    gradients, sums = zip(*(summed_gradient(network, u, x[block], t[block]) for block in blocks), strict=True)
    return np.sum(gradients, axis=0), np.concatenate(sums, axis=-1)


@sped_up_by(_block_by_block)
def summed_gradient(network: Network, u: Array, x: Array, t: Array) -> tuple[Array, Array]:
    """∂J/∂u summed over the samples, shaped like u, and the output sums s that gave it.

    x is (1 + inputs, samples) and t is (outputs, samples).
    """
    weights = layers_of(u, network.sizes)
    z, s = forward(weights, network.activations, x)
    _, gradients = backward(weights, network.activations, z, network.loss.delta(s, t))
    return flattened(gradients), s


def penalty_gradient(network: Network, u: Array) -> Array:
    """Of λ₁Σ|u| + ½λ₂Σu², over the weights but not the biases."""
    g = network.l1 * np.sign(u) + network.l2 * u
    for layer in layers_of(g, network.sizes):
        layer[..., 0] = 0
    return g


def batches_of(
    x: Array, t: Array, size: int, rngs: Sequence[np.random.Generator]
) -> Iterator[tuple[Array, Array]]:
    """Epoch after epoch: every sample at once if `size` is 0, or else in batches, shuffled for each seed."""
    count = x.shape[-1]
    while True:
        if not 0 < size < count:
            yield x, t
            continue
        order = np.squeeze([rng.permutation(count) for rng in rngs])
        x_shuffled, t_shuffled = (np.moveaxis(a.take(order, axis=1), 0, -2) for a in (x, t))
        for first in range(0, count, size):
            yield x_shuffled[..., first : first + size], t_shuffled[..., first : first + size]


def initial_weights(sizes: Sequence[int], activation: Activation, rng: np.random.Generator) -> Array:
    """Uniform in Glorot's range, or in He's for a one-sided activation. Biases get half the range."""
    flat = rng.uniform(-1, 1, weight_count(sizes))
    for u in layers_of(flat, sizes):
        above, below = u.shape[0], u.shape[1] - 1
        u *= (6 / (below if activation.one_sided else below + above)) ** 0.5
        u[:, 0] /= 2
    return flat
