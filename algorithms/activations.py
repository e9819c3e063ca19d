"""Activation functions a = f(s), each beside its slope f′.

A slope is written in terms of the output a, because that is what the forward pass keeps.
Every function works entry by entry, on an array of any shape.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from algorithms.numbers import Array, like


def step(s: Array) -> Array:
    """+1 where s ≥ 0, and −1 elsewhere."""
    return like(np.where(s >= 0, 1, -1), s)


def step_slope(a: Array) -> Array:
    """f′ = 0, so no gradient passes through a step."""
    return a * 0


def logistic(s: Array) -> Array:
    """1/(1 + e⁻ˢ), written with tanh so that no s overflows."""
    return 0.5 + 0.5 * np.tanh(0.5 * s)


def logistic_slope(a: Array) -> Array:
    """f′ = f(1 − f)."""
    return a * (1 - a)


def tanh(s: Array) -> Array:
    """(eˢ − e⁻ˢ)/(eˢ + e⁻ˢ)."""
    return np.tanh(s)


def tanh_slope(a: Array) -> Array:
    """f′ = 1 − f²."""
    return 1 - a * a


def softplus(s: Array) -> Array:
    """ln(1 + eˢ)."""
    return np.logaddexp(0, s)


def softplus_slope(a: Array) -> Array:
    """f′ = 1/(1 + e⁻ˢ) = 1 − e⁻ᶠ."""
    return -np.expm1(-a)


def relu(s: Array) -> Array:
    """max(0, s)."""
    return np.maximum(s, like(0, s))


def relu_slope(a: Array) -> Array:
    """f′ = 1 where the unit is active, and 0 elsewhere."""
    return a > 0


def linear(s: Array) -> Array:
    """s itself."""
    return s


def linear_slope(a: Array) -> Array:
    """f′ = 1."""
    return a * 0 + 1


def softmax(s: Array) -> Array:
    """eˢʲ/Σₖeˢᵏ over the units of s: (…, units, samples). Shifting s first avoids overflow."""
    powers = np.exp(s - s.max(axis=-2, keepdims=True))
    return powers / powers.sum(axis=-2, keepdims=True)


@dataclass(frozen=True)
class Activation:
    """`formulas` are f, f′ and the range, in LaTeX. `exact` ones keep fractions as fractions."""

    value: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    low: float = field(default=-np.inf, compare=False)
    high: float = field(default=np.inf, compare=False)
    formulas: tuple[str, str, str] = field(default=("", "", ""), compare=False)
    in_torch: str = field(default="", compare=False)
    exact: bool = field(default=False, compare=False)
    trainable: bool = field(default=True, compare=False)

    @property
    def one_sided(self) -> bool:
        """Like ReLU, it passes about half of its input's variance."""
        return self.low == 0 and self.high == np.inf


ACTIVATIONS = {
    "step": Activation(
        step,
        step_slope,
        -1,
        1,
        (r"+1\ (s\ge 0),\ -1\ (s<0)", r"0\ (s\ne 0)", r"\{-1, 1\}"),
        exact=True,
        trainable=False,
    ),
    "logistic": Activation(
        logistic, logistic_slope, 0, 1, (r"\frac{1}{1+e^{-s}}", "f(1-f)", "(0, 1)"), "Sigmoid"
    ),
    "tanh": Activation(tanh, tanh_slope, -1, 1, (r"\tanh s", "1-f^2", "(-1, 1)"), "Tanh"),
    "softplus": Activation(
        softplus,
        softplus_slope,
        0,
        np.inf,
        (r"\ln(1+e^s)", r"\frac{1}{1+e^{-s}}", r"(0, \infty)"),
        "Softplus",
    ),
    "relu": Activation(
        relu,
        relu_slope,
        0,
        np.inf,
        (r"\max(0, s)", r"1\ (s>0),\ 0\ (s<0)", r"[0, \infty)"),
        "ReLU",
        exact=True,
    ),
    "linear": Activation(
        linear, linear_slope, -np.inf, np.inf, ("s", "1", r"(-\infty, \infty)"), "Identity", exact=True
    ),
}
