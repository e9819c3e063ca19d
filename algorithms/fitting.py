"""Least squares on a table: the P of a polynomial fit, and a tall P solved without forming P⁺."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from algorithms.arguments import Matrix, Vector, coerced
from algorithms.errors import InputError
from algorithms.numbers import ONE, Array, is_exact, matmul, zeros
from algorithms.polynomials import powers
from algorithms.pseudoinverse import LeastSquares, Pseudoinverse, assessed, pseudoinverse
from algorithms.surds import Number

MAX_FIT_TERMS = 101
MAX_FIT_ENTRIES = 450_000


@dataclass(frozen=True)
class NormalEquations:
    """`gram` is the record of (PᵀP)⁺. PᵀP has the rank and the null space of P."""

    matrix: Array
    gram: Pseudoinverse
    moments: Array
    fit: LeastSquares

    @property
    def rank(self) -> int:
        return self.gram.rank

    @property
    def null_space(self) -> Array:
        return self.gram.null_space

    @property
    def pinv(self) -> Array:
        """P⁺ = (PᵀP)⁺Pᵀ, which has as many entries as P, and far longer ones."""
        return matmul(self.gram.pinv, self.matrix.T)


Solved: TypeAlias = Pseudoinverse | NormalEquations


@coerced
def normal_equations(p: Matrix, b: Vector) -> NormalEquations:
    """x = (PᵀP)⁺Pᵀb, which is P⁺b. For a real (m, n) P, only an (n, n) matrix is inverted.

    In floats this would square the condition number, but in exact numbers nothing is lost.
    """
    if len(b) != len(p):
        raise InputError("b_length", entries=len(b), rows=len(p))
    gram, moments = pseudoinverse(matmul(p.T, p)), matmul(b, p)
    x = matmul(gram.pinv, moments)
    return NormalEquations(p, gram, moments, assessed(p, b, x, gram.rank))


def terms_of(columns: int, degree: int, linear: Collection[int] = ()) -> list[tuple[int, int]]:
    """The column and the power of each term after the constant. `linear` columns get no higher power."""
    terms = [(j, power) for j in range(columns) for power in range(1, (1 if j in linear else degree) + 1)]
    if len(terms) >= MAX_FIT_TERMS:
        raise InputError("fit_terms", limit=MAX_FIT_TERMS - 1)
    return terms


@coerced
def design_matrix(table: Matrix, degree: int, linear: Collection[int] = ()) -> Array:
    """A column of ones, then the powers 1…degree of each column of the (rows, columns) table."""
    if len(table) * (terms := 1 + len(terms_of(table.shape[1], degree, linear))) > MAX_FIT_ENTRIES:
        raise InputError("fit_size", rows=len(table), terms=terms, limit=MAX_FIT_ENTRIES)
    ones = zeros((len(table), 1), table) + (ONE if is_exact(table) else 1)
    blocks = [
        x[:, None] if j in linear or degree == 1 else powers(x, degree)[:, 1:] for j, x in enumerate(table.T)
    ]
    return np.hstack([ones, *blocks])


def explained(fit: LeastSquares) -> Number | None:
    """R² = 1 − ‖b − Px‖²/‖b − mean‖², for a real b. None if b does not vary."""
    spread = fit.b - fit.b.sum() / len(fit.b)
    total = matmul(spread, spread).item()
    return 1 - fit.squared_error / total if total != 0 and len(set(fit.b)) > 1 else None
