"""Gauss-Jordan elimination in exact numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arguments import Matrix, coerced, sped_up_by
from algorithms.numbers import ONE, ZERO, Array, from_flint, identity, is_rational, to_flint
from algorithms.surds import Number


@dataclass(frozen=True)
class Pivot:
    """Row `source` swaps into `row` and is divided by `value`; `multiples` of it leave the others."""

    row: int
    source: int
    value: Number
    multiples: Array
    result: Array


@coerced
def pivots(matrix: Matrix) -> Iterator[Pivot]:
    """The row operations that clear one column after another."""
    row = 0
    for column in range(matrix.shape[1]):
        source = next((i for i in range(row, len(matrix)) if matrix[i, column] != 0), None)
        if source is None:
            continue
        matrix = matrix.copy()
        matrix[[row, source]] = matrix[[source, row]]
        value = matrix[row, column]
        matrix[row] = matrix[row] * (ONE / value)
        multiples = matrix[:, column].copy()
        multiples[row] = ZERO
        matrix[:, column:] -= np.outer(multiples, matrix[row, column:])
        yield Pivot(row, source, value, multiples, matrix)
        row += 1


def _reduced_by_flint(matrix: Array) -> tuple[Array, list[int]] | None:
    if not is_rational(matrix):
        return None
    echelon, rank = to_flint(matrix).rref()
    reduced = from_flint(echelon)[:rank]
    return reduced, leading_columns(reduced)


@coerced
@sped_up_by(_reduced_by_flint)
def row_reduce(matrix: Matrix) -> tuple[Array, list[int]]:
    """The non-zero rows of an exact matrix's reduced echelon form, and the column of each one's leading 1."""
    reduced = matrix[:0]
    for pivot in pivots(matrix):
        reduced = pivot.result[: pivot.row + 1]
    return reduced, leading_columns(reduced)


def leading_columns(rows: Array) -> list[int]:
    """The column of each row's first non-zero entry."""
    return [next(j for j, x in enumerate(row) if x != 0) for row in rows]


def solve(square: Array, b: Array) -> Array | None:
    """The x with Ax = b, or None if A is singular. [A | b] reduces to [I | x]."""
    reduced, columns = row_reduce(np.column_stack([square, b]))
    return reduced[:, -1] if columns == list(range(len(square))) else None


def beside_identity(square: Array) -> Array:
    """[A | I]."""
    return np.hstack([square, identity(len(square), square)])


def _inverse_by_flint(square: Array) -> Array | None:
    return from_flint(to_flint(square).inv()) if is_rational(square) else None


@coerced
@sped_up_by(_inverse_by_flint)
def inverse(square: Matrix) -> Array:
    """[A | I] reduces to [I | A⁻¹], for an invertible A."""
    return row_reduce(beside_identity(square))[0][:, len(square) :]
