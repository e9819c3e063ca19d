"""What the output layer's sums s cost, and the δ = ∂J/∂s that starts backpropagation.

s and the targets t are shaped (…, outputs, samples). A cost is one number for each sample.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.activations import linear, logistic, logistic_slope, softmax
from algorithms.numbers import Array


@dataclass(frozen=True)
class Loss:
    """The output's activation a = output(s), with cost(s, t) and its derivative delta(s, t)."""

    output: Callable[[Array], Array]
    cost: Callable[[Array, Array], Array]
    delta: Callable[[Array, Array], Array]


def squared_error(s: Array, t: Array) -> Array:
    """J = Σ(t − s)², for linear outputs."""
    e = t - s
    return (e * e).sum(axis=-2)


def squared_error_delta(s: Array, t: Array) -> Array:
    """δ = 2(s − t)."""
    return 2 * (s - t)


def logistic_squared_error(s: Array, t: Array) -> Array:
    """J = Σ(t − a)², with a = logistic(s)."""
    return ((t - logistic(s)) ** 2).sum(axis=-2)


def logistic_squared_error_delta(s: Array, t: Array) -> Array:
    """δ = 2(a − t)f′(s)."""
    a = logistic(s)
    return 2 * (a - t) * logistic_slope(a)


def binary_cross_entropy(s: Array, t: Array) -> Array:
    """J = −Σ (t ln a + (1 − t) ln(1 − a)), with a = logistic(s), written so that no s overflows."""
    return (np.maximum(s, 0) - t * s + np.log1p(np.exp(-np.abs(s)))).sum(axis=-2)


def binary_cross_entropy_delta(s: Array, t: Array) -> Array:
    """δ = a − t: the logistic function's slope cancels."""
    return logistic(s) - t


def cross_entropy(s: Array, t: Array) -> Array:
    """J = −Σ t ln a, with a = softmax(s) and t = 1 for the right class."""
    shifted = s - s.max(axis=-2, keepdims=True)
    return np.log(np.exp(shifted).sum(axis=-2)) - (shifted * t).sum(axis=-2)


def cross_entropy_delta(s: Array, t: Array) -> Array:
    """δ = a − t."""
    return softmax(s) - t


def loss_for(classes: int, entropy: bool) -> Loss:
    """Regression has no classes and linear outputs. Two classes share one output, and more get one each."""
    if not classes:
        return Loss(linear, squared_error, squared_error_delta)
    if not entropy:
        return Loss(logistic, logistic_squared_error, logistic_squared_error_delta)
    if classes == 2:
        return Loss(logistic, binary_cross_entropy, binary_cross_entropy_delta)
    return Loss(softmax, cross_entropy, cross_entropy_delta)


def chosen_class(s: Array) -> Array:
    """Each sample's class: by the sign of a lone output, or else by the largest."""
    return (s[..., 0, :] >= 0).astype(int) if s.shape[-2] == 1 else s.argmax(axis=-2)


def score(s: Array, t: Array, classes: int) -> Array:
    """Accuracy for classes. For regression R², the share of the targets' variance that is explained."""
    if classes:
        return (chosen_class(s) == chosen_class(t - 0.5)).mean(axis=-1)
    return 1 - squared_error(s, t).mean(axis=-1) / (t.var() or 1)
