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


@dataclass(frozen=True)
class OverRoot:
    """numerator/√radicand: a final result whose root does not simplify. Nothing computes with it."""

    numerator: Number
    radicand: Number


def exact(rows: Iterable[Any]) -> Array:
    """An exact array from integers, `Fraction`s, FLINT fractions or Surds."""
    lift = np.frompyfunc(lambda x: x if isinstance(x, Surd) else fmpq(x.numerator, x.denominator), 1, 1)
    return np.asarray(lift(np.array(rows, dtype=object)), dtype=object)


def is_exact(a: Array) -> bool:
    return bool(a.dtype == object)


def is_rational(a: Array) -> bool:
    return is_exact(a) and set(map(type, a.flat)) <= {fmpq}


def is_complex(a: Array) -> bool:
    if not is_exact(a):
        return bool(np.iscomplexobj(a))
    return any(isinstance(x, complex) or (isinstance(x, Surd) and min(x.terms) < 0) for x in a.flat)


def zeros(shape: int | tuple[int, ...], like: Array) -> Array:
    return np.full(shape, ZERO, dtype=object) if is_exact(like) else np.zeros(shape, like.dtype)


def identity(size: int, like: Array) -> Array:
    matrix = zeros((size, size), like)
    np.fill_diagonal(matrix, ONE if is_exact(like) else 1)
    return matrix


def conjugate(a: Array) -> Array:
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
    product = to_flint(a.reshape(-1, len(b))) * to_flint(b.reshape(len(b), -1))
    return from_flint(product).reshape(a.shape[:-1] + b.shape[1:])


def to_flint(matrix: Array) -> fmpq_mat:
    return fmpq_mat(matrix.shape[0], matrix.shape[1], matrix.ravel().tolist())


def from_flint(matrix: fmpq_mat) -> Array:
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
        return fmpq(x), ZERO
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
    return np.array([to_float(x) for x in a.flat]).reshape(a.shape) if is_exact(a) else a


def require_finite(a: Array) -> Array:
    if not is_exact(a) and not np.isfinite(a).all():
        raise InputError("float_range")
    return a
