"""Ways to turn a gradient into a step. Each returns a function that updates the weights in place."""

from collections.abc import Callable
from itertools import count

import numpy as np

from algorithms.numbers import Array

Update = Callable[[Array], None]


def descent(weights: Array, rate: float) -> Update:
    """u ← u − ρg."""

    def update(gradient: Array) -> None:
        np.subtract(weights, rate * gradient, out=weights)

    return update


def momentum(weights: Array, rate: float) -> Update:
    """v ← 0.9v + g, then u ← u − ρv."""
    velocity, descend = np.zeros_like(weights), descent(weights, rate)

    def update(gradient: Array) -> None:
        np.add(0.9 * velocity, gradient, out=velocity)
        descend(velocity)

    return update


def adam(weights: Array, rate: float) -> Update:
    """u ← u − ρm/(√v + ε), with m and v the running means of g and g² (Kingma and Ba, 2015)."""
    # Running sums stand in for the means. The factors that they lack are folded into two scalars.
    first, second, steps = np.zeros_like(weights), np.zeros_like(weights), count(1)
    decays = np.array(0.9), np.array(0.999)

    def update(gradient: Array) -> None:
        nonlocal first, second, weights
        t = next(steps)
        first *= decays[0]
        first += gradient
        second *= decays[1]
        second += gradient * gradient
        root = (0.001 / (1 - 0.999**t)) ** 0.5
        step = np.sqrt(second)
        step += 1e-8 / root
        np.divide(first, step, out=step)
        step *= rate * 0.1 / (1 - 0.9**t) / root
        weights -= step

    return update


OPTIMISERS = {"descent": descent, "momentum": momentum, "adam": adam}
