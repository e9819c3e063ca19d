"""Gram-Schmidt: v_k = y_k − Σ_{j<k} (⟨y_k, v_j⟩ / ⟨v_j, v_j⟩) v_j, over the non-zero v_j."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.arguments import Matrix, coerced
from algorithms.numbers import (
    EPSILON,
    Array,
    adjoint,
    conjugate,
    identity,
    is_exact,
    matmul,
    over_root,
    require_finite,
    zeros,
)
from algorithms.surds import Number


@dataclass(frozen=True)
class Stage:
    """What happened to one input. `products` and `coefficients` follow the order of `against`."""

    given: Array
    against: list[int]
    products: Array
    coefficients: Array
    remainder: Array
    squared_norm: Number


@dataclass(frozen=True)
class GramSchmidt:
    """Vectors are rows here: `inputs[k]` is y_k and `orthogonal[k]` is v_k."""

    inputs: Array
    orthogonal: Array
    stages: list[Stage]
    metric: Array | None

    @cached_property
    def kept(self) -> list[int]:
        """The inputs that added a direction."""
        return [k for k, stage in enumerate(self.stages) if stage.squared_norm != 0]

    @property
    def rank(self) -> int:
        return len(self.kept)

    @cached_property
    def orthonormal(self) -> Array:
        return self.normalised(self.orthogonal)

    @cached_property
    def r(self) -> Array:
        """R of Y = QR, where Y and Q hold the inputs and the orthonormal vectors as columns."""
        products = zeros((len(self.stages), len(self.stages)), self.orthogonal)
        for k, stage in enumerate(self.stages):
            products[stage.against, k] = stage.products
            products[k, k] = stage.squared_norm
        return self.normalised(products)

    @property
    def gram(self) -> Array:
        """Every ⟨v_j, v_k⟩, worked out afresh: diagonal if the method did its job."""
        measured = self.orthogonal.T if self.metric is None else matmul(self.metric, self.orthogonal.T)
        return matmul(conjugate(self.orthogonal), measured)

    def projections(self, k: int) -> Array:
        """The projection of y_k on each earlier non-zero v_j, one to a row."""
        stage = self.stages[k]
        return np.asarray(stage.coefficients[:, None] * self.orthogonal[stage.against])

    def normalised(self, rows: Array) -> Array:
        """Row k divided by ‖v_k‖, for the k that were kept."""
        scaled = [over_root(rows[k], self.stages[k].squared_norm) for k in self.kept]
        return np.array(scaled, rows.dtype).reshape(self.rank, rows.shape[1])

    def carry(self, rows: Array) -> Array:
        """Do to other rows the subtractions that were done to the inputs."""
        carried = rows.copy()
        for k, stage in enumerate(self.stages):
            carried[k] = rows[k] - matmul(stage.coefficients, carried[stage.against])
        return carried

    def combination(self, k: int) -> Array:
        """The c with y_k = Σ_{j<k} c_j y_j, for an input whose remainder is zero."""
        return -self._in_terms_of_inputs[k, :k]

    @cached_property
    def _in_terms_of_inputs(self) -> Array:
        return self.carry(identity(len(self.stages), self.orthogonal))


def orthogonalise(y: Array, metric: Array | None = None) -> list[Stage]:
    """v_k = y_k − Σ_j (⟨y_k, v_j⟩ / ⟨v_j, v_j⟩) v_j, over all the earlier v_j that are not zero.

    y is (vectors, length), one vector to a row. Returns what happened to each.
    """
    v = zeros(y.shape, y)
    one_over_square = zeros(len(y), y)
    kept: list[int] = []
    stages = []
    for k in range(len(y)):
        products = inner(y[k], v[kept], metric)
        coefficients = products * one_over_square[kept]
        remainder = y[k]
        for j, coefficient in zip(kept, coefficients, strict=True):
            remainder = remainder - v[j] * coefficient
        v[k] = remainder if is_exact(y) else without_rounding_error(remainder, y[k], y[kept], v[kept], metric)
        square = squared_length(v[k], metric)
        stages.append(Stage(y[k], kept, products, coefficients, v[k], square))
        if square != 0:
            one_over_square[k] = 1 / square
            kept = [*kept, k]
    return stages


@coerced
def gram_schmidt(vectors: Matrix, metric: Array | None = None) -> GramSchmidt:
    """The record of `orthogonalise` on the rows of `vectors`, with the bases, the rank and Y = QR."""
    stages = orthogonalise(vectors, metric)
    orthogonal = np.array([stage.remainder for stage in stages], vectors.dtype)
    return GramSchmidt(vectors, require_finite(orthogonal), stages, metric)


def inner(y: Array, rows: Array, metric: Array | None) -> Array:
    """⟨y, v⟩ = v*·metric·y for each row v. With no metric and real numbers, that is the dot product."""
    return conjugate(matmul(rows, conjugate(y if metric is None else matmul(metric, y))))


def squared_length(v: Array, metric: Array | None) -> Number:
    """⟨v, v⟩, which is real."""
    square = inner(v, v, metric).item()
    return square if is_exact(v) else square.real


def gram_matrix(columns: Array) -> Array:
    """P*P: the inner product of every column with every other. (rows, n) gives (n, n)."""
    return matmul(adjoint(columns), columns)


def without_rounding_error(v: Array, y: Array, inputs: Array, basis: Array, metric: Array | None) -> Array:
    """The repair that floats need. v is what remained of y, and `basis` of the earlier `inputs`.

    Rounding leaves a little of each earlier direction in v, so they are taken away a second time.
    If no more is left than rounding could have caused, y was dependent, and v becomes 0.
    """
    measured = basis if metric is None else basis @ metric
    squares = (basis.conj() * measured).sum(axis=1).real
    v = v - (inner(v, basis, metric) / squares) @ basis
    # A basis vector far shorter than its input lost digits in the subtraction, and passes that error on.
    shrinkage = np.max(np.linalg.norm(inputs, axis=1) / np.linalg.norm(basis, axis=1), initial=1)
    tolerance = min(8 * len(y) * EPSILON * shrinkage, 1e-6)
    return v if np.linalg.norm(v) > tolerance * np.linalg.norm(y) else np.zeros_like(v)
