"""Two real vectors: their inner product, angle, projection and norms."""

import math
from dataclasses import dataclass

from algorithms.errors import InputError
from algorithms.numbers import Array, over_root, sqrt, to_float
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


def norms(x: Array) -> Norms:
    sizes = [abs(entry) for entry in x]
    squared = x @ x
    return Norms(sum(bool(size != 0) for size in sizes), sum(sizes), squared, sqrt(squared), max(sizes))


def project(v: Array, u: Array) -> Projection:
    coefficient = (v @ u) / (u @ u)
    along = u * coefficient
    return Projection(coefficient, over_root(v @ u, u @ u), along, v - along, (v - along) @ u)


def compare(u: Array, v: Array) -> Pair:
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
