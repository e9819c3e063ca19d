"""Arrays that are either exact (dtype object) or floating, and the operations that serve both."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.surds import Number, Surd, approximate, exact_sqrt, real_and_imaginary

Array: TypeAlias = NDArray[Any]

ZERO, ONE = fmpq(0), fmpq(1)
EPSILON = float(np.finfo(float).eps)
WORDS_AT_ONCE = 200_000


@dataclass(frozen=True)
class OverRoot:
    """numerator/√radicand: a final result whose root does not simplify. Nothing computes with it."""

    numerator: Number
    radicand: Number

    def __float__(self) -> float:
        return float(to_float(self))

    def __complex__(self) -> complex:
        return complex(to_float(self))

    def __repr__(self) -> str:
        top, under = (
            f"({x})" if set(str(x)[1:]) & set("+-/") else str(x) for x in (self.numerator, self.radicand)
        )
        return f"√{under}" if self.numerator == self.radicand else f"{top}/√{under}"


def exact(rows: Iterable[Any]) -> Array:
    """An exact array from integers, `Fraction`s, FLINT fractions or Surds."""
    lift = np.frompyfunc(lambda x: x if isinstance(x, Surd) else fmpq(x.numerator, x.denominator), 1, 1)
    return np.asarray(lift(np.array(rows, dtype=object)), dtype=object)


def like(whole_numbers: Array | int, other: Array) -> Array:
    """In the other array's kind of number."""
    return (
        exact(np.asarray(whole_numbers).tolist())
        if is_exact(other)
        else np.asarray(whole_numbers, other.dtype)
    )


def is_exact(a: Array) -> bool:
    """Exact numbers are Python objects; floats have a dtype of their own."""
    return bool(a.dtype == object)


def is_rational(a: Array) -> bool:
    """Exact, with no root and no i."""
    return is_exact(a) and set(map(type, a.flat)) <= {fmpq}


def is_complex(a: Array) -> bool:
    """Whether i occurs."""
    if not is_exact(a):
        return bool(np.iscomplexobj(a))
    if is_rational(a):
        return False
    return any(isinstance(x, complex) or (isinstance(x, Surd) and min(x.terms) < 0) for x in a.flat)


def zeros(shape: int | tuple[int, ...], like: Array) -> Array:
    """In the same kind of number as `like`."""
    return np.full(shape, ZERO, dtype=object) if is_exact(like) else np.zeros(shape, like.dtype)


def identity(size: int, like: Array) -> Array:
    """The (size, size) identity matrix, in the same kind of number as `like`."""
    matrix = zeros((size, size), like)
    np.fill_diagonal(matrix, ONE if is_exact(like) else 1)
    return matrix


def conjugate(a: Array) -> Array:
    """With −i for i in every entry."""
    if not is_complex(a):
        return a
    return np.array([x if isinstance(x, fmpq) else x.conjugate() for x in a.flat], a.dtype).reshape(a.shape)


def adjoint(a: Array) -> Array:
    """The conjugate transpose, which for real numbers is the transpose."""
    return conjugate(a).T


def matmul(a: Array, b: Array) -> Array:
    """a @ b. FLINT takes the larger products of fractions, where it saves a gcd for each term."""
    if is_exact(a) and a.shape[-1] == 0:
        return zeros(a.shape[:-1] + b.shape[1:], a)
    if a.size * b.size < 400 or not (is_rational(a) and is_rational(b)):
        return np.asarray(a @ b)
    rows, right = a.reshape(-1, len(b)), to_flint(b.reshape(len(b), -1))
    # No other thread runs during one call of FLINT, so long fractions go a few rows at a time.
    words = 1 + sum(max(x.height_bits() for x in each.flat[:: 1 + each.size // 7]) for each in (a, b)) // 64
    at_once = 1 + WORDS_AT_ONCE // (right.ncols() * words)
    parts = [from_flint(to_flint(rows[k : k + at_once]) * right) for k in range(0, len(rows), at_once)]
    return np.concatenate(parts).reshape(a.shape[:-1] + b.shape[1:])


def to_flint(matrix: Array) -> fmpq_mat:
    """A matrix of fractions as FLINT's own."""
    return fmpq_mat(matrix.shape[0], matrix.shape[1], matrix.ravel().tolist())


def from_flint(matrix: fmpq_mat) -> Array:
    """The inverse of `to_flint`."""
    return np.fromiter(matrix.entries(), object).reshape(matrix.nrows(), matrix.ncols())


def over_root(x: Number, radicand: Number) -> Number:
    """x/√radicand for a number or an array, with the root simplified where it can be."""
    if isinstance(radicand, float):
        return x / np.sqrt(radicand)
    root = exact_sqrt(radicand)
    if root is not None:
        return x * (ONE / root)
    return np.frompyfunc(lambda top: OverRoot(top, radicand) if top else ZERO, 1, 1)(x)


def sqrt(x: Number) -> Number:
    """The root of a number that is not negative."""
    return over_root(x, x) if x else x


def approximate_parts(x: Number) -> tuple[fmpq, fmpq]:
    """The real and imaginary parts as fractions, good to about 35 digits at any magnitude."""
    if isinstance(x, OverRoot):
        radicand = approximate(x.radicand)
        root = fmpq((radicand.p * radicand.q << 256).isqrt(), radicand.q << 128)
        real, imaginary = approximate_parts(x.numerator)
        return real / root, imaginary / root
    if isinstance(x, float | complex):
        return fmpq(*x.real.as_integer_ratio()), fmpq(*x.imag.as_integer_ratio())
    if not isinstance(x, Surd):
        return fmpq(x.numerator, x.denominator), ZERO
    real, imaginary = real_and_imaginary(x)
    return approximate(real), approximate(imaginary)


def to_float(x: Number) -> Number:
    """The nearest float, or complex."""
    if isinstance(x, float | complex):
        return x
    try:
        if isinstance(x, fmpq):
            return int(x.p) / int(x.q)
        real, imaginary = (int(part.p) / int(part.q) for part in approximate_parts(x))
    except OverflowError:
        raise InputError("float_range") from None
    return complex(real, imaginary) if imaginary else real


def to_floats(a: Array) -> Array:
    """The nearest floats. An array of floats is returned as it is."""
    return np.array([to_float(x) for x in a.flat]).reshape(a.shape) if is_exact(a) else a


def alike(*arrays: Array) -> tuple[Array, ...]:
    """As they are if all are exact, and otherwise all in floats."""
    return arrays if all(map(is_exact, arrays)) else tuple(map(to_floats, arrays))


def require_finite(a: Array) -> Array:
    """The array itself, unless floats have overflowed in it."""
    if not is_exact(a) and not np.isfinite(a).all():
        raise InputError("float_range")
    return a
