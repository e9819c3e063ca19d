"""Ways to turn a gradient g into a step of the weights u, at the learning rate ρ.

u and g are arrays of one shape. Each function returns the new u, and then whatever it must remember,
which is passed back in with the next gradient.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from algorithms.numbers import Array

Optimiser: TypeAlias = Callable[..., tuple[Any, ...]]


def descent(u: Array, g: Array, rate: float) -> tuple[Array]:
    """u ← u − ρg."""
    return (u - rate * g,)


def momentum(u: Array, g: Array, rate: float, v: Array | float = 0) -> tuple[Array, Array]:
    """v ← 0.9v + g, then u ← u − ρv (Polyak, 1964)."""
    v = 0.9 * v + g
    return u - rate * v, v


def adam(
    u: Array, g: Array, rate: float, m: Array | float = 0, v: Array | float = 0, t: int = 0
) -> tuple[Array, Array, Array, int]:
    """Steps along the running mean m of g, scaled by the running mean v of g² (Kingma and Ba, 2015)."""
    t += 1
    m = 0.9 * m + 0.1 * g
    v = 0.999 * v + 0.001 * g * g
    # Both means start at 0, so early on they are too small. Section 2 of the paper corrects the rate for it.
    m_share, v_share = 1 - 0.9**t, (1 - 0.999**t) ** 0.5
    return u - rate * v_share / m_share * m / (np.sqrt(v) + 1e-8 * v_share), m, v, t


OPTIMISERS: dict[str, Optimiser] = {"descent": descent, "momentum": momentum, "adam": adam}
