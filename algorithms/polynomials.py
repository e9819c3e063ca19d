"""Polynomials as vectors of coefficients, lowest power first."""

from itertools import pairwise

import numpy as np

from algorithms.arguments import Matrix, Vector, coerced
from algorithms.errors import InputError
from algorithms.gram_schmidt import GramSchmidt, gram_schmidt
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.numbers import ONE, Array, is_exact, matmul, zeros


def powers(x: Array, degree: int) -> Array:
    """The columns 1, x, x², … x^degree."""
    columns = [zeros(len(x), x) + (ONE if is_exact(x) else 1)]
    for _ in range(degree):
        columns.append(columns[-1] * x)
    return np.column_stack(columns)


def are_powers(table: Array) -> bool:
    """Whether the columns are 1, x, x², … A column at a time, since high powers are long."""
    pairs = pairwise(table.T)
    return bool(
        table.shape[1] > 1
        and (table[:, 0] == 1).all()
        and all((higher == lower * table[:, 1]).all() for lower, higher in pairs)
    )


def evaluate(coefficients: Array, x: Array) -> Array:
    """Each row of coefficients at each x."""
    return matmul(coefficients, powers(x, coefficients.shape[-1] - 1).T)


def integral_metric(size: int, interval: Array) -> Array:
    """∫ₐᵇ xⁱxʲ dx = (bⁿ − aⁿ)/n, where n = i + j + 1."""
    at_a, at_b = powers(interval, 2 * size - 1)
    moments = [(at_b[n] - at_a[n]) / n for n in range(1, 2 * size)]
    return np.array([moments[i : i + size] for i in range(size)], interval.dtype)


def prepare_polynomials(coefficients: Array, interval: Array) -> Prepared:
    """The ends of the interval are raised to high powers, so their length counts towards the work too."""
    prepared = prepare(coefficients, interval)
    size = coefficients.shape[1]
    if not prepared.rounding and len(interval) == 2:
        reason = prepare(np.vstack([integral_metric(size, interval), coefficients])).rounding
        if reason:
            return Prepared((safe_floats(coefficients), safe_floats(interval)), reason)
    return prepared


@coerced
def orthogonal_polynomials(coefficients: Matrix, interval: Vector) -> GramSchmidt:
    """Gram-Schmidt under ⟨f, g⟩ = ∫ₐᵇ fg dx. Each row of coefficients is one polynomial."""
    if len(interval) != 2 or not interval[0] < interval[1]:
        raise InputError("interval")
    metric = integral_metric(coefficients.shape[1], interval)
    if not is_exact(metric):
        # The moments form a Hilbert-like matrix, on which floats soon lose every digit.
        scale = np.sqrt(np.abs(np.diag(metric)))
        usable = np.isfinite(metric).all() and scale.all()
        if not usable or np.linalg.cond(metric / np.outer(scale, scale)) > 1e9:
            raise InputError("polynomial_floats")
    return gram_schmidt(coefficients, metric)
