"""Activation functions, each beside its derivative.

A function overwrites its array, which spares training an allocation. A derivative is written in
terms of the function's output a, because that is what the forward pass keeps.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.numbers import Array

# NumPy converts a Python number on every use, which a small network feels.
HALF = np.array(0.5)


@dataclass(frozen=True)
class Activation:
    apply: Callable[[Array], object]
    slope: Callable[[Array], Array]
    low: float
    high: float

    def of(self, s: Array) -> Array:
        a = s.copy()
        self.apply(a)
        return a


def _step(s: Array) -> None:
    s[...] = np.where(s >= 0, 1, -1)


def _logistic(s: Array) -> None:
    """1/(1 + e⁻ˢ) = (1 + tanh(s/2))/2."""
    s *= HALF
    _tanh(s)
    s *= HALF
    s += HALF


def _tanh(s: Array) -> None:
    """Without AVX-512, 1 − 2/(e²ˢ + 1) takes half the time of NumPy's tanh. They agree to 1e-15."""
    if s.size < 600 or s.dtype != np.float64:
        np.tanh(s, out=s)
        return
    with np.errstate(over="ignore"):
        s += s
        np.exp(s, out=s)
    s += 1
    np.divide(-2, s, out=s)
    s += 1


def _tanh_slope(a: Array) -> Array:
    slope = a * a
    np.subtract(1, slope, out=slope)
    return slope


def softmax(s: Array) -> None:
    """Across the units, which are the last axis but one."""
    s -= s.max(axis=-2, keepdims=True)
    np.exp(s, out=s)
    s /= s.sum(axis=-2, keepdims=True)


ACTIVATIONS = {
    "step": Activation(_step, np.zeros_like, -1, 1),
    "logistic": Activation(_logistic, lambda a: a * (1 - a), 0, 1),
    "tanh": Activation(_tanh, _tanh_slope, -1, 1),
    "softplus": Activation(lambda s: np.logaddexp(0, s, out=s), lambda a: -np.expm1(-a), 0, np.inf),
    "relu": Activation(lambda s: np.maximum(s, 0, out=s), lambda a: a > 0, 0, np.inf),
    "linear": Activation(lambda s: None, np.ones_like, -np.inf, np.inf),
}
