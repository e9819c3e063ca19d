"""The choice between exact and floating arithmetic, made before any work starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from flint import fmpz

from algorithms.errors import InputError
from algorithms.numbers import Array, is_exact, is_rational, to_floats
from algorithms.surds import field_degree, parts

MAX_WORKING_SIDE = 12
MAX_ROOTS = 5
MAX_EXACT_CELLS = 4_000
MAX_EXACT_SECONDS, MAX_FIT_SECONDS = 0.8, 2.5
MAX_PRODUCT_BITS = 30_000
# Floats square their entries, and the squares must stay within 1e±308.
FLOAT_EXPONENT = 100

Rounding = Literal["inexact_entry", "many_roots", "too_large"]


@dataclass(frozen=True)
class Prepared:
    """Arrays of one kind: all exact, or all floating with the reason why."""

    arrays: tuple[Array, ...]
    rounding: Rounding | None


def prepare(matrix: Array, *others: Array) -> Prepared:
    """Keep the arrays exact if eliminating on `matrix` will be quick, else round them all."""
    arrays = (matrix, *others)
    rounding = reason_to_round(*arrays)
    return Prepared(tuple(map(safe_floats, arrays)) if rounding else arrays, rounding)


def normal_equations_are_quick(table: Array, b: Array, degree: int = 1) -> bool:
    """Whether a fit of fractions to the powers of these columns can stay exact. Fitted to timings."""
    if not (is_rational(table) and is_rational(b)):
        return False
    bits = [_bits_of_fractions(column) * power for column in table.T for power in range(1, degree + 1)]
    rows, terms, words = (
        len(table),
        len(bits) + 1,
        (2 * sum(bits) + _bits_of_fractions(b)) / 64 + len(bits) / 4,
    )
    products = rows * terms * (1.5 + terms * (0.01 + 0.004 * (max(bits) / 64) ** 1.5) + words * 0.004)
    return (
        rows >= terms - 1 and (products + (rows + 3 * terms**2) * 0.04 * words**1.5) * 1e-6 < MAX_FIT_SECONDS
    )


def seconds_to_certify(support: Array, samples: int) -> float:
    """To solve for the shares of these points, and check the result on every sample. Fitted to timings."""
    count, features = support.shape
    words = 1 + (_bits_of_fractions(support.ravel()) if is_rational(support) else bits_in(support)) / 32
    solution = count * words
    return float(
        (
            0.05 * count**3 * words**2
            + (samples + count) * 0.3 * features * solution
            + (samples + count + 10 * features) * 2 * solution**1.6
        )
        * 1e-8
    )


def products_stay_short(arrays: Sequence[Array], factors: int) -> bool:
    """Whether this many factors from each exact array can be multiplied out in a moment."""
    bits = (_bits_of_fractions(a.ravel()) if is_rational(a) else a.size * bits_in(a) for a in arrays)
    return factors * sum(bits) <= MAX_PRODUCT_BITS


def _bits_of_fractions(column: Array) -> int:
    """Of the largest numerator, once the column has one denominator."""
    denominator = fmpz(1)
    for each in {x.q for x in column}:
        denominator = denominator.lcm(each)
        if denominator.bit_length() > 10**5:
            break
    return int((max(max(column), -min(column)) * denominator).height_bits())


def bits_in(a: Array) -> int:
    """The length of the longest integer among these exact numbers."""
    return max(int(n.bit_length()) for terms, under in map(parts, a.flat) for n in (under, *terms.values()))


def safe_floats(a: Array, exponent: int = FLOAT_EXPONENT) -> Array:
    """As floats, unless an entry is so large or small that its square would be lost."""
    floats = to_floats(a)
    sizes = np.abs(floats[a != 0])
    if not ((sizes >= 10.0**-exponent) & (sizes <= 10.0**exponent)).all():
        raise InputError("float_entries", exponent=exponent)
    return floats


def has_floats(a: Array) -> bool:
    """Whether any entry is a float, even in an array of objects."""
    return not is_exact(a) or any(issubclass(kind, float | complex) for kind in set(map(type, a.flat)))


def shows_working(matrix: Array) -> bool:
    """Whether the matrix is small enough to have its steps written out."""
    return bool(max(matrix.shape) <= MAX_WORKING_SIDE)


def reason_to_round(*arrays: Array) -> Rounding | None:
    """None if exact elimination on the first array will be quick."""
    if any(map(has_floats, arrays)):
        return "inexact_entry"
    if max(a.size for a in arrays) > MAX_EXACT_CELLS:
        return "too_large"
    degree = field_degree((x for a in arrays for x in a.flat), stop_at=2 ** (MAX_ROOTS + 1))
    if degree > 2**MAX_ROOTS:
        return "many_roots"
    return "too_large" if _estimated_seconds(arrays[0], degree) > MAX_EXACT_SECONDS else None


def _estimated_seconds(matrix: Array, degree: int) -> float:
    """Operations × the cost of one, on numbers as long as the Gram determinant. Fitted to timings."""
    tall = matrix if matrix.shape[0] >= matrix.shape[1] else matrix.T
    long, short = tall.shape
    words = 2 * degree * sum(_bits_without_denominators(column) + 2 for column in tall.T) / 64
    if degree == 1:
        return float(long * (short**2 + long) * (0.3 + 0.03 * words**1.4) * 1e-6)
    return float(long * short * (short + long) * (10 + degree**2 * (0.6 + 0.001 * words**1.5)) * 1e-6)


def _bits_without_denominators(vector: Array) -> int:
    split = [parts(x) for x in vector]
    common = split[0][1]
    for _, denominator in split:
        common = common.lcm(denominator)
    return common.bit_length() + max(
        c.bit_length() + n.bit_length() // 2 - denominator.bit_length()
        for terms, denominator in split
        for n, c in terms.items()
    )
