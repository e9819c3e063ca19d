"""Two real vectors: their inner product, angle, projection and norms."""

import math
from dataclasses import dataclass

from algorithms.arguments import Vector, coerced
from algorithms.errors import InputError
from algorithms.numbers import EPSILON, Array, is_exact, over_root, sqrt, to_float
from algorithms.surds import Number


@dataclass(frozen=True)
class Norms:
    l0: int
    l1: Number
    squared: Number
    l2: Number
    largest: Number


@dataclass(frozen=True)
class Projection:
    """v split along u and across it: `along` = (⟨v,u⟩/⟨u,u⟩)u, and `scalar` = ⟨v,u⟩/‖u‖."""

    coefficient: Number
    scalar: Number
    along: Array
    remainder: Array
    check: Number


@dataclass(frozen=True)
class Pair:
    """A zero u has no `projection` onto it, and a zero vector makes no angle."""

    u: Array
    v: Array
    product: Number
    u_norms: Norms
    v_norms: Norms
    projection: Projection | None
    cosine: Number | None
    degrees: float | None

    @property
    def kind(self) -> str:
        """In floats, a product that is only rounding error counts as 0."""
        rounding = 0 if is_exact(self.u) else len(self.u) * EPSILON * self.u_norms.l2 * self.v_norms.l2
        return "acute" if self.product > rounding else "obtuse" if self.product < -rounding else "orthogonal"


@coerced
def norms(x: Vector) -> Norms:
    """L0 counts the non-zero entries, L1 = Σ|x_i|, L2 = √(Σx_i²) and L∞ = max|x_i|."""
    sizes = [abs(entry) for entry in x]
    squared = x @ x
    return Norms(sum(bool(size != 0) for size in sizes), sum(sizes), squared, sqrt(squared), max(sizes))


@coerced
def project(v: Vector, u: Vector) -> Projection:
    """proj_u(v) = (⟨v,u⟩/⟨u,u⟩)u, for two vectors of one length, with u not zero."""
    coefficient = (v @ u) / (u @ u)
    along = u * coefficient
    remainder = v - along
    signed_length = over_root(v @ u, u @ u)
    return Projection(coefficient, signed_length, along, remainder, check=remainder @ u)


@coerced
def compare(u: Vector, v: Vector) -> Pair:
    """⟨u,v⟩ = ‖u‖‖v‖cos θ, with the projection of v on u and the norms of both."""
    if len(u) != len(v):
        raise InputError("pair_length", u=len(u), v=len(v))
    of_u, of_v = norms(u), norms(v)
    projection = project(v, u) if of_u.l0 else None
    cosine = degrees = None
    if projection and of_v.l0:
        cosine = over_root(projection.coefficient, of_v.squared / of_u.squared)
        # From the sine as well: arccos alone loses half the digits of a small angle.
        sine = sqrt(projection.remainder @ projection.remainder / of_v.squared)
        degrees = math.degrees(math.atan2(to_float(sine), to_float(cosine)))
    return Pair(u, v, u @ v, of_u, of_v, projection, cosine, degrees)
