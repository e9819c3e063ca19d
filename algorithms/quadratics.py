"""The hill F(w) = ½wᵀAw + dᵀw + c, and its shape: eigenvalues, minimum and largest stable rate."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.arguments import Matrix, Vector, coerced
from algorithms.errors import InputError
from algorithms.limits import MAX_WORKING_SIDE
from algorithms.numbers import EPSILON, Array, identity, is_exact, is_rational, matmul, to_flint, to_floats
from algorithms.pseudoinverse import LeastSquares, Pseudoinverse, least_squares, pseudoinverse
from algorithms.surds import Number, exact_sqrt

# A trough has a whole line of minima, a chute's floor slopes for ever, and a ridge curves only down.
Shape = Literal["bowl", "trough", "chute", "saddle", "ridge"]
Sign = Literal["definite", "semidefinite", "neither"]


@dataclass(frozen=True)
class Quadratic:
    """A is symmetric, (n, n), and d has n entries."""

    a: Array
    d: Array
    c: Number = 0

    def value(self, w: Array) -> Number:
        """F(w)."""
        return w @ self.a @ w / 2 + self.d @ w + self.c

    def gradient(self, w: Array) -> Array:
        """∇F = Aw + d."""
        return np.asarray(self.a @ w + self.d)


@coerced
def quadratic(hessian: Matrix, d: Vector) -> Quadratic:
    """wᵀAw is the same for A as for (A + Aᵀ)/2, so any square matrix will do."""
    rows, columns = hessian.shape
    if not rows == columns == len(d):
        raise InputError("hessian_shape", rows=rows, columns=columns, entries=len(d))
    return Quadratic((hessian + hessian.T) / 2, d)


@coerced
def mean_squared_error(p: Matrix, t: Vector, factor: int) -> Quadratic:
    """The mean of (t − wᵀp)² over the rows p if `factor` is 2, and half of that if it is 1."""
    if len(p) != len(t):
        raise InputError("pair_count", patterns=len(p), targets=len(t))
    count = len(p)
    return Quadratic(
        factor * matmul(p.T, p) / count, -factor * (t @ p) / count, factor * (t @ t) / (2 * count)
    )


@dataclass(frozen=True)
class Landscape:
    """What can be said of a hill before taking a step on it."""

    hill: Quadratic

    @cached_property
    def inverse(self) -> Pseudoinverse:
        return pseudoinverse(self.hill.a)

    @cached_property
    def stationary(self) -> LeastSquares:
        """Of Aw = −d, whose solutions are where the gradient vanishes."""
        return least_squares(self.inverse, -self.hill.d)

    @cached_property
    def shape(self) -> Shape:
        if sign_of(self.hill.a) == "neither":
            return "saddle" if sign_of(-self.hill.a) == "neither" else "ridge"
        if self.inverse.rank == len(self.hill.d):
            return "bowl"
        return "chute" if self.stationary.solutions == "none" else "trough"

    @property
    def has_minimum(self) -> bool:
        return self.shape in ("bowl", "trough")

    def minimum_nearest(self, w: Array) -> Array:
        """w − A⁺(Aw + d), which is where descent from w ends. A bowl has only the one."""
        if self.shape == "bowl":
            return self.stationary.x
        return np.asarray(w - matmul(self.inverse.pinv, self.hill.gradient(w)))

    @cached_property
    def eigenvalues(self) -> Array:
        """In rising order. Exact where each is a fraction or needs one square root."""
        if (found := _exact_eigenvalues(self.hill.a)) is not None:
            return found
        values = np.linalg.eigvalsh(to_floats(self.hill.a))
        values[np.argsort(np.abs(values))[: len(values) - self.inverse.rank]] = 0
        return values

    @cached_property
    def eigenvectors(self) -> Array:
        """Of length 1, one to a row, in floats and in the eigenvalues' order."""
        vectors = np.linalg.eigh(to_floats(self.hill.a))[1].T
        largest = vectors[np.arange(len(vectors)), np.abs(vectors).round(12).argmax(axis=1)]
        return np.asarray(vectors * np.sign(largest)[:, None])

    @property
    def rate_limit(self) -> Number | None:
        """2/λ_max, if the hill curves upward in any direction."""
        return 2 / self.eigenvalues[-1] if self.eigenvalues[-1] > 0 else None

    def stability(self, rate: Number) -> Sign:
        """Definite below the limit, since 2I − ρA has the eigenvalues 2 − ρλ. Semidefinite just on it."""
        return sign_of(2 * identity(len(self.hill.d), self.hill.a) - rate * self.hill.a)


def sign_of(a: Array) -> Sign:
    """Whether wᵀAw is always positive, never negative, or neither. Elimination tells that exactly."""
    if not is_exact(a):
        values = np.linalg.eigvalsh(a)
        near_zero = len(a) * EPSILON * np.abs(values).max()
        return (
            "definite" if values[0] > near_zero else "neither" if values[0] < -near_zero else "semidefinite"
        )
    found: Sign = "definite"
    while len(a):
        pivot, row, rest = a[0, 0], a[0, 1:], a[1:, 1:]
        if pivot < 0 or (pivot == 0 and row.any()):
            return "neither"
        found, a = ("semidefinite", rest) if pivot == 0 else (found, rest - np.outer(row, row / pivot))
    return found


def _exact_eigenvalues(a: Array) -> Array | None:
    if not is_rational(a) or len(a) > MAX_WORKING_SIDE:
        return None
    values = []
    for factor, repeats in to_flint(a).charpoly().factor()[1]:
        c, b, *higher = factor.coeffs()
        if not higher:
            values += [-c / b] * repeats
        elif len(higher) == 1 and (root := exact_sqrt(b * b - 4 * higher[0] * c)) is not None:
            values += [(-b + sign * root) / (2 * higher[0]) for sign in (-1, 1)] * repeats
        else:
            return None
    return np.array(sorted(values), object)
