"""The linear associator a = Wp, trained by Hebb's rule W = TPᵀ or the pseudoinverse rule W = TP⁺.

Patterns and targets come one to a row, so P and T are their transposes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.arguments import Matrix, Scalar, Vector, coerced
from algorithms.errors import InputError
from algorithms.floating import relative_error
from algorithms.gram_schmidt import GramSchmidt, gram_matrix, gram_schmidt
from algorithms.limits import Rounding, has_floats, prepare, safe_floats
from algorithms.numbers import (
    Array,
    OverRoot,
    is_exact,
    matmul,
    over_root,
    require_finite,
    to_floats,
    zeros,
)
from algorithms.pseudoinverse import Pseudoinverse, pseudoinverse
from algorithms.recall import sign
from algorithms.surds import field_degree

Diagnosis = Literal["orthonormal", "orthogonal", "correlated", "dependent"]


@dataclass(frozen=True)
class Rule:
    """One rule's weights, and its output and squared error ‖t − a‖² for each stored pattern."""

    weights: Array
    outputs: Array
    errors: Array

    @coerced
    def recall(self, probe: Vector) -> Array:
        """a = Wp."""
        if len(probe) != self.weights.shape[1]:
            raise InputError("probe_length", entries=len(probe), length=self.weights.shape[1])
        if (
            has_floats(self.weights)
            or has_floats(probe)
            or field_degree([*self.weights.flat, *probe], 64) > 32
        ):
            return require_finite(to_floats(self.weights) @ safe_floats(probe))
        return matmul(self.weights, probe)


@dataclass(frozen=True)
class Bridge:
    """Hebb's rule on orthonormalised patterns, with the same operations done to the targets."""

    process: GramSchmidt
    targets: Array
    weights: Array


@dataclass(frozen=True)
class Associator:
    patterns: Array
    targets: Array
    inverse: Pseudoinverse
    hebb: Rule
    pinv: Rule

    @cached_property
    def gram(self) -> Array:
        return gram_matrix(self.patterns.T)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        if self.inverse.rank < len(self.patterns):
            return "dependent"
        lengths = np.diag(self.gram)
        off_diagonal = self.gram - np.diag(lengths)
        if is_exact(self.gram):
            orthogonal, unit = (off_diagonal == 0).all(), (lengths == 1).all()
        else:
            orthogonal = (np.abs(off_diagonal) <= 1e-12 * np.outer(lengths**0.5, lengths**0.5)).all()
            unit = (np.abs(lengths - 1) <= 1e-12).all()
        if not orthogonal:
            return "correlated"
        return "orthonormal" if unit else "orthogonal"

    def outer_product(self, q: int) -> Array:
        """t_q p_qᵀ."""
        return np.outer(self.targets[q], self.patterns[q])

    def weights_after(self, count: int) -> Array:
        """Hebb's W once the first `count` pairs are stored."""
        return hebb_rule(self.patterns[:count].T, self.targets[:count].T)

    def recall_terms(self, k: int) -> Array:
        """Row q is t_q (p_qᵀp_k). Row k is the signal, the others are crosstalk, and they sum to Wp_k."""
        return np.asarray(self.gram[:, k, None] * self.targets)

    def interferers(self, k: int) -> list[int]:
        """The other patterns, from the one that adds most crosstalk to pattern k."""
        sizes = np.abs(to_floats(self.recall_terms(k))).max(axis=1)
        return [int(q) for q in np.argsort(-sizes, kind="stable") if q != k]

    def right_by_sign(self, rule: Rule) -> Array:
        """For each pair, whether the signs of the outputs are its target. A sum of 0 gives +1."""
        return np.asarray((sign(rule.outputs) == to_floats(self.targets)).all(axis=1))

    @cached_property
    def bridge(self) -> Bridge:
        """(TR⁻¹)Qᵀ. R⁻¹ and Q each divide by ‖v‖, so the product divides by ‖v‖² and takes no root."""
        process = gram_schmidt(self.patterns)
        carried = process.carry(self.targets)
        squared_norms = np.array([process.stages[k].squared_norm for k in process.kept], carried.dtype)
        scaled = carried[process.kept] / squared_norms[:, None]
        return Bridge(
            process, process.normalised(carried), matmul(scaled.T, process.orthogonal[process.kept])
        )

    @property
    def bridge_agrees(self) -> bool:
        """Always, for independent patterns. Gram-Schmidt drops a dependent one, where TP⁺ compromises."""
        ours, theirs = self.bridge.weights, self.pinv.weights
        return bool((ours == theirs).all() if is_exact(ours) else relative_error(ours, theirs) < 1e-9)


def hebb_rule(p: Array, t: Array) -> Array:
    """W = Σ_q t_q p_qᵀ = TPᵀ: each pair adds its outer product.

    P is (inputs, pairs) and T is (outputs, pairs), so W is (outputs, inputs).
    """
    return matmul(t, p.T)


def pseudoinverse_rule(p_plus: Array, t: Array) -> Array:
    """W = TP⁺, which makes Σ_q ‖t_q − Wp_q‖² least. P⁺ is (pairs, inputs)."""
    return matmul(t, p_plus)


@coerced
def associate(patterns: Matrix, targets: Matrix) -> Associator:
    """Both rules on these pairs, one pair to a row, and what each then recalls."""
    if len(patterns) != len(targets):
        raise InputError("pair_count", patterns=len(patterns), targets=len(targets))
    p, t = patterns.T, targets.T

    def recalled_by(w: Array) -> Rule:
        a = matmul(w, p)
        return Rule(w, a.T, errors=require_finite(((t - a) * (t - a)).sum(axis=0)))

    inverse = pseudoinverse(p)
    hebb, pinv = hebb_rule(p, t), pseudoinverse_rule(inverse.pinv, t)
    return Associator(patterns, targets, inverse, recalled_by(hebb), recalled_by(pinv))


@coerced
def unit_length(patterns: Matrix) -> Array:
    """Each row over its length: exactly, unless a root has no simple form."""
    if has_floats(patterns):
        patterns = safe_floats(patterns)
    for q, p in enumerate(patterns):
        if (p == 0).all():
            raise InputError("zero_pattern", pattern=q + 1)
    units = np.array([over_root(p, p @ p) for p in patterns], patterns.dtype)
    return to_floats(units) if any(isinstance(x, OverRoot) for x in units.flat) else units


@dataclass(frozen=True)
class Presentation:
    """One pattern shown to both rules: the unsupervised output a, and both W afterwards."""

    index: int
    pattern: Array
    before: Array
    output: Array
    unsupervised: Array
    supervised: Array


@coerced
def present_in_turn(
    memory: Associator, start: Matrix, rate: Scalar, decay: Scalar, count: int
) -> tuple[list[Presentation], Rounding | None]:
    """W ← (1 − γ)W + αapᵀ with the actual output a = Wp, beside W ← W + tpᵀ from zero."""
    shape = memory.hebb.weights.shape
    if start.shape != shape:
        raise InputError("start_shape", rows=shape[0], columns=shape[1])
    # Exact numbers grow with each presentation, so the choice of exact or floating counts them all.
    sequence = memory.patterns[np.arange(count) % len(memory.patterns)]
    prepared = prepare(sequence, memory.patterns, memory.targets, start, np.array([rate, decay], object))
    _, patterns, targets, start, (rate, decay) = prepared.arrays
    unsupervised, supervised = start, zeros(shape, start)
    history = []
    for step in range(count):
        q = step % len(patterns)
        before, output = unsupervised, matmul(unsupervised, patterns[q])
        with np.errstate(all="ignore"):
            unsupervised = unsupervised * (1 - decay) + np.outer(output, patterns[q]) * rate
        supervised = supervised + np.outer(targets[q], patterns[q])
        history.append(Presentation(q, patterns[q], before, output, require_finite(unsupervised), supervised))
    return history, prepared.rounding


def size(weights: Array) -> float:
    """The Frobenius norm: unit noise on each input moves the output by this much, in the mean square."""
    return float(np.hypot.reduce(to_floats(weights).ravel(), initial=0))


def at_angle(degrees: float) -> Associator:
    """Two unit patterns this far apart, with the targets −1 and 1."""
    angle = np.radians(degrees)
    return associate(np.array([[1, 0], [np.cos(angle), np.sin(angle)]]), np.array([[-1.0], [1.0]]))
