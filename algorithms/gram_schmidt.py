"""Gram-Schmidt: v_k = y_k − Σ_{j<k} (⟨y_k, v_j⟩ / ⟨v_j, v_j⟩) v_j, over the non-zero v_j."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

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
        return matmul(_duals(self.orthogonal, self.metric), self.orthogonal.T)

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


def gram_schmidt(vectors: Array, metric: Array | None = None) -> GramSchmidt:
    """Orthogonalise the rows of `vectors` under ⟨y, v⟩ = v*·metric·y, by default the dot product."""
    orthogonal, duals = zeros(vectors.shape, vectors), zeros(vectors.shape, vectors)
    reciprocals = zeros(len(vectors), vectors)
    stages: list[Stage] = []
    kept: list[int] = []
    for k, y in enumerate(vectors):
        products = matmul(duals[kept], y)
        coefficients = products * reciprocals[kept]
        v = y
        # One at a time and in order: each partial remainder then has a short denominator.
        for j, coefficient in zip(kept, coefficients, strict=True):
            v = v - orthogonal[j] * coefficient
        if not is_exact(vectors):
            # Rounding leaves a little of each earlier direction in v; a second pass removes it.
            v = v - (duals[kept] @ v * reciprocals[kept]) @ orthogonal[kept]
            if _is_rounding_noise(v, y, vectors[kept], orthogonal[kept]):
                v = np.zeros_like(v)
        orthogonal[k], duals[k] = v, _duals(v, metric)
        squared_norm = matmul(duals[k], v).item()
        if not is_exact(vectors):
            squared_norm = squared_norm.real
        stages.append(Stage(y, kept, products, coefficients, v, squared_norm))
        if squared_norm != 0:
            reciprocals[k] = 1 / squared_norm
            kept = [*kept, k]
    return GramSchmidt(vectors, require_finite(orthogonal), stages, metric)


def gram_matrix(columns: Array) -> Array:
    """P*P: the inner product of every column with every other."""
    return matmul(adjoint(columns), columns)


def _duals(vectors: Array, metric: Array | None) -> Array:
    """The row v*·metric for each v, so that an inner product with v is one dot product."""
    return conjugate(vectors) if metric is None else matmul(conjugate(vectors), metric)


def _is_rounding_noise(remainder: Array, given: Array, inputs: Array, basis: Array) -> bool:
    """An earlier remainder that shrank a thousandfold has a direction a thousand times less sure."""
    shrinkage = np.max(np.linalg.norm(inputs, axis=1) / np.linalg.norm(basis, axis=1), initial=1)
    tolerance = min(8 * len(given) * EPSILON * shrinkage, 1e-6)
    return bool(np.linalg.norm(remainder) <= tolerance * np.linalg.norm(given))
