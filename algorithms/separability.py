"""Can a hyperplane part the classes? Either answer comes with a certificate, checked exactly.

Both follow from one problem: find the weighted mean of each class that lies nearest the other's.
If the two meet, no hyperplane can part them. If not, the widest margin runs between them.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithms.arguments import Matrix, Whole, coerced
from algorithms.elimination import solve
from algorithms.limits import prepare, seconds_to_certify
from algorithms.numbers import Array, approximate_parts, exact, is_rational, matmul, sqrt, to_floats, zeros
from algorithms.perceptron import Learning, with_bias
from algorithms.pseudoinverse import pseudoinverse
from algorithms.surds import Number

MAX_CORRECTIONS = 150
# Estimated seconds of exact arithmetic: for one correction, which nothing can interrupt, and for them all.
LONGEST_CORRECTION, LONGEST_SEARCH = 0.3, 3


class TooLong(Exception):
    """The exact numbers would have too many digits."""


@dataclass(frozen=True)
class Verdict:
    """Separable: `w` and its `margin`. Not: `shares` of the points that bring both classes to `meeting`.

    `touching` can arise without a bias: a separator exists only with some +1 point on it, where s = 0.
    `proved` is false if the points were rounded first, or if exact numbers would have been too long.
    Only in the last case is there no certificate.
    """

    kind: Literal["separable", "touching", "inseparable", "one_class"]
    proved: bool
    w: Array | None = None
    margin: Number | None = None
    shares: dict[int, Number] | None = None
    meeting: Array | None = None


@dataclass(frozen=True)
class Bound:
    """From w = 0 the online rule makes at most (R/γ)² mistakes. R and γ are measured with x₀ included."""

    radius_squared: Number
    margin_squared: Number
    mistakes: Number

    @staticmethod
    def covers(learning: Learning) -> bool:
        return bool(
            not learning.threshold
            and learning.online
            and learning.rate != 0
            and (learning.weights[0] == 0).all()
        )


@coerced
def verdict(points: Matrix, labels: Whole, bias: bool = True) -> Verdict:
    """Whether some w has wᵀx ≥ 0 at just the points labelled +1. `points` is (samples, features)."""
    points, proved = _exactly(points)
    positive = labels > 0
    if positive.all() or (bias and not positive.any()):
        return Verdict("one_class", proved)
    try:
        return _certified(points, positive, bias, proved)
    except TooLong:
        return Verdict(_likely_kind(to_floats(points), positive, bias), False)


def _certified(points: Array, positive: Array, bias: bool, proved: bool) -> Verdict:
    signed = np.where(positive[:, None], points, -points)
    shares, gap = _nearest(signed, np.array([positive, ~positive] if bias else [positive | ~positive]))
    kind: Literal["separable", "touching"] = "separable"
    if not bias and (gap == 0).all():
        kind = "touching"
        shares, gap = _nearest(signed, np.array([~positive]))
    negatives = [k for k in shares if not positive[k]]
    mean = matmul(np.array([shares[k] for k in negatives], object), points[negatives])
    if (gap == 0).all():
        return Verdict("inseparable", proved, shares=shares, meeting=mean)
    # Scaled so that the nearest points have s = ±1.
    squared = gap @ gap
    if bias:
        return Verdict(
            kind, proved, np.array([-(gap @ (mean + gap / 2)), *gap]) * 2 / squared, sqrt(squared / 4)
        )
    return Verdict(kind, proved, gap / squared, sqrt(squared) if kind == "separable" else 0)


def _likely_kind(x: Array, positive: Array, bias: bool) -> Literal["separable", "touching", "inseparable"]:
    """In floats: whether the origin lies outside the hull of the y_k x_k, with every feature at one scale."""
    x = x - bias * x.mean(axis=0)
    x = x / np.where(x.any(axis=0), np.abs(x).max(axis=0), 1)
    z = np.where(positive, 1, -1)[:, None] * (with_bias(x) if bias else x)

    def is_apart(group: Array) -> bool:
        shares = _rough_shares(z, group[None])
        return bool(np.linalg.norm(to_floats(np.array(list(shares.values()))) @ z[list(shares)]) > 1e-9)

    if is_apart(positive | ~positive):
        return "separable"
    return "touching" if not bias and is_apart(~positive) else "inseparable"


@coerced
def mistake_bound(points: Matrix, labels: Whole, bias: bool = True) -> Bound | None:
    """Novikoff's (R/γ)², for separable points. None if its exact numbers would be too long."""
    points = _exactly(points)[0]
    samples = with_bias(points) if bias else points
    try:
        _, gap = _nearest(np.where(labels[:, None] > 0, samples, -samples), np.array([labels != 0]))
    except TooLong:
        return None
    radius_squared = max((samples * samples).sum(axis=1))
    return Bound(radius_squared, gap @ gap, radius_squared / (gap @ gap))


def _exactly(points: Array) -> tuple[Array, bool]:
    if is_rational(points) or not prepare(points).rounding:
        return points, True
    return exact([[approximate_parts(x)[0] for x in row] for row in to_floats(points)]), False


def _nearest(z: Array, groups: Array) -> tuple[dict[int, Number], Array]:
    """The shortest Σ λ_k z_k with λ ≥ 0 and the λ of each group summing to 1, and its non-zero λ.

    SciPy says which points take part. Their λ are then solved for exactly, and the result is returned
    only once it meets the conditions for a minimum exactly. Until then, Wolfe's steps correct it.
    """
    shares, spent = _rough_shares(z, groups), 0.0
    for _ in range(MAX_CORRECTIONS):
        support = list(shares)
        spent += (seconds := seconds_to_certify(z[support], len(z)))
        if seconds > LONGEST_CORRECTION or spent > LONGEST_SEARCH:
            break
        wanted, levels = _solve_on(z[support], groups[:, support])
        if (wanted >= 0).all():
            gap = matmul(wanted, z[support])
            shares = {k: share for k, share in sorted(zip(support, wanted, strict=True)) if share != 0}
            if (gap == 0).all():
                return shares, gap
            slack = matmul(z, gap)
            for group, level in zip(groups, levels, strict=True):
                slack[group] -= level
            if (slack >= 0).all():
                return shares, gap
            shares[int(slack.argmin())] = zeros(1, z)[0]
        else:
            # Move towards the wanted shares until the first one reaches zero, and drop that point.
            now = np.array(list(shares.values()), object)
            step = min(old / (old - new) for old, new in zip(now, wanted, strict=True) if new < 0)
            moved = now + (wanted - now) * step
            shares = {
                k: share for k, share, new in zip(support, moved, wanted, strict=True) if share > 0 or new > 0
            }
    raise TooLong


def _rough_shares(z: Array, groups: Array) -> dict[int, Number]:
    from scipy.optimize import nnls

    floats = to_floats(z)
    if len(groups) == 2:
        # Moving both classes together changes nothing, and keeps a far-off cloud well scaled.
        floats = floats - np.outer(np.where(groups[0], 1, -1), floats[groups[0]].mean(axis=0))
    floats = floats / (np.abs(floats).max() or 1)
    # nnls takes no equations, so that each group sums to 1 goes in as a row with a large weight.
    system = np.vstack([floats.T, 100.0 * groups])
    rough = nnls(system, np.r_[np.zeros(z.shape[1]), np.full(len(groups), 100.0)], maxiter=50 * len(z) + 500)[
        0
    ]
    shares = {int(k): approximate_parts(rough[k])[0] for k in np.flatnonzero(rough > 1e-12)}
    for group in groups:
        total = sum(share for k, share in shares.items() if group[k])
        shares = {k: share / total if group[k] else share for k, share in shares.items()}
    return shares


def _solve_on(z: Array, groups: Array) -> tuple[Array, Array]:
    """Lagrange's conditions with the signs of λ left free: ZZᵀλ = Aᵀμ and Aλ = 1."""
    a = exact(groups.astype(int).tolist())
    system = np.block([[matmul(z, z.T), -a.T], [a, zeros((len(a), len(a)), z)]])
    sides = zeros(len(system), z) + (np.arange(len(system)) >= len(z)).astype(int).astype(object)
    solution = solve(system, sides)
    if solution is None:
        solution = matmul(pseudoinverse(system).pinv, sides)
    return solution[: len(z)], solution[len(z) :]
