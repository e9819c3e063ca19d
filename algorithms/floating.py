"""What float64 makes of the same problems: three ways to orthogonalise, and the SVD's cut-off."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.arguments import Matrix, coerced
from algorithms.numbers import EPSILON, Array, require_finite, to_floats


@coerced
def classical(vectors: Matrix) -> Array:
    """Every coefficient is taken from the input itself, as at the blackboard."""
    q = to_floats(vectors).copy()
    for k, y in enumerate(q):
        q[k] = _unit(y - (q[:k].conj() @ y) @ q[:k])
    return q


@coerced
def modified(vectors: Matrix) -> Array:
    """Each new direction is removed at once from what remains of the later vectors."""
    q = to_floats(vectors).copy()
    for k in range(len(q)):
        q[k] = _unit(q[k])
        q[k + 1 :] -= np.outer(q[k + 1 :] @ q[k].conj(), q[k])
    return q


@coerced
def householder(vectors: Matrix) -> Array:
    """LAPACK's reflections, with signs turned so that R's diagonal is positive."""
    q, r = np.linalg.qr(to_floats(vectors).T)
    return np.asarray((q * np.where(np.diag(r).real < 0, -1, 1)).T)


METHODS: dict[str, Callable[[Array], Array]] = {
    "classical": classical,
    "modified": modified,
    "householder": householder,
}


def orthogonality_loss(q: Array) -> float:
    """The largest |⟨q_j, q_k⟩| between two different rows."""
    products = np.abs(q.conj() @ q.T)
    np.fill_diagonal(products, 0)
    return float(products.max())


@dataclass(frozen=True)
class Attempt:
    """One method's Q. `error` is against the right Q, and None for dependent vectors."""

    q: Array
    loss: float
    error: float | None


def attempts(vectors: Array, right: Array) -> dict[str, Attempt]:
    """Each method on the rows of `vectors`, whose orthonormal basis is the rows of `right`."""
    found = {name: method(vectors) for name, method in METHODS.items()}
    return {
        name: Attempt(q, orthogonality_loss(q), relative_error(q, right) if len(right) == len(q) else None)
        for name, q in found.items()
    }


def lauchli_losses(epsilons: Array) -> dict[str, list[float]]:
    """Each method's loss on (1, ε, 0, 0), (1, 0, ε, 0), (1, 0, 0, ε)."""
    inputs = [np.column_stack([np.ones(3), epsilon * np.eye(3)]) for epsilon in epsilons]
    return {name: [orthogonality_loss(method(y)) for y in inputs] for name, method in METHODS.items()}


@dataclass(frozen=True)
class Svd:
    """P = UΣV*, and P⁺ = VΣ⁺U*, where Σ⁺ inverts the singular values above the threshold."""

    values: Array
    threshold: float
    rank: int
    pinv: Array
    null_space: Array

    @property
    def condition(self) -> float:
        return float(self.values[0]) / float(self.values[-1]) if self.values[-1] else float("inf")

    def error_against(self, pinv: Array) -> float:
        return relative_error(self.pinv, to_floats(pinv))

    def solve(self, b: Array) -> Array:
        return require_finite(self.pinv @ b)


@coerced
def svd(matrix: Matrix, cutoff: float | None = None) -> Svd:
    """P⁺ = VΣ⁺U*, in floats. `cutoff` is a share of the largest singular value.

    By default it is the longer side times ε.
    """
    rows, columns = matrix.shape
    u, values, v_adjoint = np.linalg.svd(to_floats(matrix), full_matrices=rows < columns)
    threshold = float(values[0]) * (max(rows, columns) * EPSILON if cutoff is None else cutoff)
    rank = int((values > threshold).sum())
    pinv = (v_adjoint[:rank].conj().T / values[:rank]) @ u[:, :rank].conj().T
    return Svd(values, threshold, rank, require_finite(pinv), v_adjoint[rank:].conj())


@coerced
def scaled_svd(matrix: Matrix) -> Svd:
    """As `svd`, with a tall matrix's columns scaled to length 1, so that units do not decide its rank."""
    if len(matrix) < matrix.shape[1]:
        return svd(matrix)
    lengths = np.hypot.reduce(np.abs(to_floats(matrix)), axis=0)
    lengths[lengths == 0] = 1
    factors = svd(to_floats(matrix) / lengths)
    # Undoing the scaling gives a best x. The shortest one has no part in the null space.
    best, null = factors.pinv / lengths[:, None], np.linalg.qr((factors.null_space / lengths).T)[0]
    pinv = best - null @ (null.conj().T @ best)
    return Svd(factors.values, factors.threshold, factors.rank, require_finite(pinv), null.T)


def relative_error(computed: Array, right: Array) -> float:
    """The largest error in an entry, as a share of the largest right entry."""
    return float(np.abs(computed - right).max() / (np.abs(right).max() or 1))


def _unit(v: Array) -> Array:
    return np.asarray(v / (np.linalg.norm(v) or 1))
