"""One step of backpropagation, with everything that is computed on the way, by the functions that train.

Weights are as in `network`: a matrix for each layer, a row for each unit, the bias first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.activations import ACTIVATIONS, Activation, softmax
from algorithms.errors import InputError
from algorithms.limits import prepare, products_stay_short, safe_floats
from algorithms.losses import binary_cross_entropy, cross_entropy, squared_error, squared_error_delta
from algorithms.network import backward, forward, with_node_0
from algorithms.numbers import Array, is_exact, require_finite, to_floats
from algorithms.optimisers import descent
from algorithms.surds import Number

# Softmax mixes a layer's units, so it has no slope for each; `cost_and_delta` sees to it.
SOFTMAX = Activation(softmax, ACTIVATIONS["logistic"].slope)
LAYER_FUNCTIONS = {name: f for name, f in ACTIVATIONS.items() if f.trainable} | {"softmax": SOFTMAX}
LOSSES = ("half", "squared", "cross_entropy")
NUDGE = 1e-5


@dataclass(frozen=True)
class Problem:
    """x is (1 + inputs, samples), and t is (outputs, samples). There is an activation for every layer."""

    weights: list[Array]
    activations: list[str]
    loss: str
    x: Array
    t: Array
    rate: Number
    train_bias: bool = True

    @property
    def functions(self) -> list[Activation]:
        return [LAYER_FUNCTIONS[name] for name in self.activations]


def cost_and_delta(f: Activation, loss: str, s: Array, t: Array) -> tuple[Array, Array]:
    """Each sample's loss J, and δ = ∂J/∂s, for an output layer a = f(s)."""
    a, mixes = f.value(s), f.value is softmax
    if loss == "cross_entropy":
        return (cross_entropy if mixes else binary_cross_entropy)(s, t), a - t
    halves = 2 if loss == "half" else 1
    by_output = squared_error_delta(a, t) / halves
    delta = a * (by_output - (by_output * a).sum(axis=0)) if mixes else by_output * f.slope(a)
    return squared_error(a, t) / halves, delta


def one_step(
    weights: Sequence[Array], f: Sequence[Activation], loss: str, x: Array, t: Array
) -> tuple[list[Array], Number, list[Array], list[Array]]:
    """Forward, then backward. Returns each layer's values, the loss, each layer's δ and its ∂J/∂u.

    The loss and the gradients are means over the samples.
    """
    samples = x.shape[1]
    z, s = forward(weights, f[:-1], x)
    costs, delta = cost_and_delta(f[-1], loss, s, t)
    deltas, gradients = backward(weights, f[:-1], z, delta)
    return [*z, with_node_0(f[-1].value(s))], costs.sum() / samples, deltas, [g / samples for g in gradients]


@dataclass(frozen=True)
class Step:
    """`values` are z for the input and each layer, with node 0. Every array has a column for each sample."""

    problem: Problem
    values: list[Array]
    loss: Number
    deltas: list[Array]
    gradients: list[Array]

    @property
    def weights(self) -> list[Array]:
        return self.problem.weights

    @property
    def outputs(self) -> Array:
        return self.values[-1][1:]

    @cached_property
    def sums(self) -> list[Array]:
        return [u @ z for u, z in zip(self.weights, self.values, strict=False)]

    @cached_property
    def slopes(self) -> list[Array]:
        """f′(s) in each layer, in the same kind of number as its values."""
        pairs = zip(self.problem.functions, self.values[1:], strict=True)
        return [f.slope(z[1:]) + 0 * z[1:] for f, z in pairs]

    @cached_property
    def updated(self) -> list[Array]:
        """u − ρ ∂J/∂u. Frozen biases stay."""
        new = [descent(u, g, self.problem.rate)[0] for u, g in zip(self.weights, self.gradients, strict=True)]
        for u, old in zip(new, self.weights, strict=True):
            u[:, 0] = u[:, 0] if self.problem.train_bias else old[:, 0]
        return new

    @cached_property
    def loss_after(self) -> Number:
        return backprop(replace(self.problem, weights=self.updated)).loss

    def nudged(self, layer: int, unit: int, source: int) -> tuple[float, float]:
        """The loss with one weight NUDGE lower, and NUDGE higher. Their slope checks its gradient."""
        problem, losses = self.problem, []
        for by in (-NUDGE, NUDGE):
            weights = [to_floats(u).astype(float) for u in self.weights]
            weights[layer][unit, source] += by
            floats = replace(problem, weights=weights, x=to_floats(problem.x), t=to_floats(problem.t))
            losses.append(float(backprop(floats).loss))
        return losses[0], losses[1]


def backprop(problem: Problem) -> Step:
    """The record of one step."""
    with np.errstate(all="ignore"):
        step = Step(
            problem, *one_step(problem.weights, problem.functions, problem.loss, problem.x, problem.t)
        )
        for array in (np.array([step.loss]), *step.sums, *step.gradients):
            require_finite(array)
    return step


def posed(
    weights: Sequence[Array],
    activations: Sequence[str],
    loss: str,
    x: Array,
    t: Array,
    rate: Array,
    train_bias: bool,
) -> Problem:
    """Checks that the parts fit, with a sample in each row of x and t. Exact where that can be had."""
    _check(weights, activations, loss, x, t)
    arrays = prepare(*weights, x, t, rate).arrays
    # Every number occurs about four times a layer in the loss after the step.
    is_short = is_exact(arrays[0]) and products_stay_short(arrays, 4 * len(weights))
    if not (is_short and all(LAYER_FUNCTIONS[name].exact for name in activations)):
        arrays = tuple(map(safe_floats, arrays))
    *layers, x, t, rate = arrays
    return Problem(layers, list(activations), loss, with_node_0(x.T), t.T, rate[0], train_bias)


def _check(weights: Sequence[Array], activations: Sequence[str], loss: str, x: Array, t: Array) -> None:
    below = x.shape[1]
    for layer, u in enumerate(weights, 1):
        if u.shape[1] != below + 1:
            raise InputError("layer_shape", layer=layer, columns=u.shape[1] - 1, needed=below)
        below = len(u)
    if t.shape != (len(x), below):
        raise InputError("target_shape", rows=len(x), columns=below)
    if "softmax" in activations[:-1]:
        raise InputError("softmax_last")
    if loss == "cross_entropy":
        shares = to_floats(t)
        sums_right = activations[-1] != "softmax" or np.allclose(shares.sum(axis=1), 1, rtol=0, atol=1e-12)
        if activations[-1] not in ("logistic", "softmax"):
            raise InputError("entropy_output")
        if not (((shares >= 0) & (shares <= 1)).all() and sums_right):
            raise InputError("entropy_targets")
