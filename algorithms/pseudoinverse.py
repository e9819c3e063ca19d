"""The Moore-Penrose pseudoinverse: by rank factorisation when exact, by the SVD in floats."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.arguments import Matrix, Vector, coerced
from algorithms.elimination import inverse, row_reduce
from algorithms.errors import InputError
from algorithms.floating import Svd, relative_error, scaled_svd
from algorithms.gram_schmidt import gram_matrix
from algorithms.numbers import ONE, Array, adjoint, alike, conjugate, is_exact, matmul, zeros
from algorithms.surds import Number

Case = Literal["zero", "invertible", "left", "right", "deficient"]

# In floats, a residual smaller than this share of b counts as none.
FLOAT_RESIDUAL = 1e-10


@dataclass(frozen=True)
class OneSided:
    """A left inverse (A*A)⁻¹A* or a right inverse A*(AA*)⁻¹, with the product that was inverted."""

    matrix: Array
    gram: Array
    gram_inverse: Array
    pinv: Array


@dataclass(frozen=True)
class Pseudoinverse:
    """`left` is of P, or of C in P = CF; `right` is of P, or of F. Floats have `svd` instead."""

    matrix: Array
    pinv: Array
    rank: int
    reduced: Array
    pivot_columns: list[int]
    left: OneSided | None = None
    right: OneSided | None = None
    svd: Svd | None = None

    @property
    def case(self) -> Case:
        rows, columns = self.matrix.shape
        if self.rank == 0:
            return "zero"
        if self.rank == columns:
            return "invertible" if rows == columns else "left"
        return "right" if self.rank == rows else "deficient"

    @property
    def projector(self) -> Array:
        """PP⁺, which projects on the column space."""
        return matmul(self.matrix, self.pinv)

    @cached_property
    def null_space(self) -> Array:
        """A basis of the solutions of Px = 0, one to a row: one for each column without a pivot."""
        if self.svd:
            return self.svd.null_space
        columns = self.matrix.shape[1]
        free = [j for j in range(columns) if j not in self.pivot_columns]
        basis = zeros((len(free), columns), self.matrix)
        basis[range(len(free)), free] = ONE
        basis[:, self.pivot_columns] = -self.reduced[:, free].T
        return basis

    @property
    def penrose(self) -> list[tuple[Array, Array]]:
        """Both sides of PP⁺P = P, P⁺PP⁺ = P⁺, (PP⁺)* = PP⁺ and (P⁺P)* = P⁺P."""
        p, pinv = self.matrix, self.pinv
        onto_columns, onto_rows = matmul(p, pinv), matmul(pinv, p)
        tall = len(p) >= len(pinv)
        return [
            (matmul(p, onto_rows) if tall else matmul(onto_columns, p), p),
            (matmul(onto_rows, pinv) if tall else matmul(pinv, onto_columns), pinv),
            (adjoint(onto_columns), onto_columns),
            (adjoint(onto_rows), onto_rows),
        ]


def difference(a: Array, b: Array) -> float:
    """How far two matrices are from equal, relatively. Exact numbers give 0 or 1."""
    return float((a != b).any()) if is_exact(a) else relative_error(a, b)


@dataclass(frozen=True)
class LeastSquares:
    """x = P⁺b, with Px and the residual b − Px."""

    b: Array
    x: Array
    fitted: Array
    residual: Array
    squared_error: Number
    solutions: Literal["one", "none", "many"]


@coerced
def left_inverse(matrix: Matrix) -> OneSided:
    """A⁺ = (A*A)⁻¹A*, for independent columns. A* is the transpose, conjugated if A is complex."""
    gram = gram_matrix(matrix)
    gram_inverse = inverse(gram)
    return OneSided(matrix, gram, gram_inverse, matmul(gram_inverse, adjoint(matrix)))


@coerced
def right_inverse(matrix: Matrix) -> OneSided:
    """A⁺ = A*(AA*)⁻¹, for independent rows: the left inverse of A*, turned round."""
    mirrored = left_inverse(adjoint(matrix))
    return OneSided(matrix, mirrored.gram, mirrored.gram_inverse, adjoint(mirrored.pinv))


@coerced
def pseudoinverse(matrix: Matrix) -> Pseudoinverse:
    """P⁺ by the rank of P. An (m, n) matrix gives an (n, m) one. Floats go by the SVD instead."""
    rows, columns = matrix.shape
    if not is_exact(matrix):
        factors = scaled_svd(matrix)
        return Pseudoinverse(matrix, factors.pinv, factors.rank, matrix[:0], [], svd=factors)
    reduced, pivot_columns = row_reduce(matrix)
    rank = len(pivot_columns)
    left = right = None
    if rank == 0:
        pinv = zeros((columns, rows), matrix)
    elif rank == rows == columns:
        pinv = inverse(matrix)
    elif rank == columns:
        left = left_inverse(matrix)
        pinv = left.pinv
    elif rank == rows:
        right = right_inverse(matrix)
        pinv = right.pinv
    else:
        # P = CF, where C holds the pivot columns and F the reduced rows, and P⁺ = F⁺C⁺.
        left, right = left_inverse(matrix[:, pivot_columns]), right_inverse(reduced)
        pinv = matmul(right.pinv, left.pinv)
    return Pseudoinverse(matrix, pinv, rank, reduced, pivot_columns, left, right)


@coerced
def least_squares(record: Pseudoinverse, b: Vector) -> LeastSquares:
    """x = P⁺b: of all the x that make ‖b − Px‖ least, the shortest. b has one entry for each row of P."""
    if len(b) != len(record.matrix):
        raise InputError("b_length", entries=len(b), rows=len(record.matrix))
    p, pinv, b = alike(record.matrix, record.pinv, b)
    return assessed(p, b, matmul(pinv, b), record.rank)


def assessed(p: Array, b: Array, x: Array, rank: int) -> LeastSquares:
    """How near Px comes to b, and so whether Px = b has one solution, none or many."""
    fitted = matmul(p, x)
    residual = b - fitted
    if is_exact(b):
        # The residual is orthogonal to Px, and b's entries are the shorter ones to multiply by.
        squared_error = matmul(conjugate(b), residual).item()
        solvable = squared_error == 0
    else:
        squared_error = np.vdot(residual, residual).real.item()
        solvable = rank == len(p) or squared_error**0.5 <= FLOAT_RESIDUAL * np.linalg.norm(b)
    if not solvable:
        return LeastSquares(b, x, fitted, residual, squared_error, "none")
    return LeastSquares(b, x, fitted, residual, squared_error, "one" if rank == len(x) else "many")
