"""Exact numbers with square roots and i, such as (1 + 2√3 − i)/5.

Roots of different square-free integers are linearly independent over the rationals, so every
such number has one form, and whether it is zero is read off, never guessed. A result with no
root left in it comes back as a plain FLINT fraction.
"""

from collections.abc import Callable, Iterable
from functools import total_ordering
from math import gcd, prod
from typing import Any, TypeAlias

from flint import fmpq, fmpz

# A fraction, a Surd, a float or a complex. They share the arithmetic operators.
Number: TypeAlias = Any
Terms: TypeAlias = dict[int, fmpz]

# Simplifying a root means factoring what is under it, which is quick up to about 30 digits.
MAX_FACTORED_BITS = 100


@total_ordering
class Surd:
    """Σ terms[n]·√n / denominator over square-free n, where a negative n stands for i√|n|."""

    __slots__ = ("denominator", "terms")

    def __init__(self, terms: Terms, denominator: fmpz) -> None:
        self.terms = terms
        self.denominator = denominator

    def __add__(self, other: Number) -> Number:
        if not isinstance(other, EXACT):
            return NotImplemented
        terms, denominator = parts(other)
        total = {n: c * denominator for n, c in self.terms.items()}
        for n, c in terms.items():
            total[n] = total.get(n, 0) + c * self.denominator
        return _in_lowest_terms(total, self.denominator * denominator)

    def __mul__(self, other: Number) -> Number:
        if not isinstance(other, EXACT):
            return NotImplemented
        terms, denominator = parts(other)
        total: Terms = {}
        for m, a in self.terms.items():
            for n, b in terms.items():
                outside, inside = _multiply_roots(m, n)
                total[inside] = total.get(inside, 0) + a * b * outside
        return _in_lowest_terms(total, self.denominator * denominator)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Surd":
        return self._negate_where(lambda _: True)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __truediv__(self, other: Number) -> Number:
        return self * (fmpq(1) / other)

    def __rtruediv__(self, other: Number) -> Number:
        """Rationalise the denominator: each multiplication by a conjugate removes one root."""
        if min(self.terms) < 0:
            partner = self.conjugate()
        else:
            factor = max(self.terms)
            for n in self.terms:
                if gcd(factor, n) > 1:
                    factor = gcd(factor, n)
            partner = self._negate_where(lambda n: n % factor == 0)
        return other / (self * partner) * partner

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and parts(self) == parts(other)

    def __hash__(self) -> int:
        return hash((frozenset(self.terms.items()), self.denominator))

    def __lt__(self, other: Number) -> bool:
        return bool(approximate(self - other) < 0)

    def __abs__(self) -> "Surd":
        return -self if self < 0 else self

    def __repr__(self) -> str:
        """As at a blackboard: √3/3, or (1+2√3-i)/5."""
        terms = written_terms(self, lambda n: f"√{n}", "i", "")
        top = "+".join(terms).replace("+-", "-")
        if self.denominator == 1:
            return top
        return f"({top})/{self.denominator}" if len(terms) > 1 else f"{top}/{self.denominator}"

    def __complex__(self) -> complex:
        return complex(*(float(approximate(part)) for part in real_and_imaginary(self)))

    def __float__(self) -> float:
        if min(self.terms) < 0:
            raise TypeError(f"{self} is not a real number")
        return float(approximate(self))

    def conjugate(self) -> "Surd":
        return self._negate_where(lambda n: n < 0)

    def _negate_where(self, chosen: Callable[[int], bool]) -> "Surd":
        return Surd({n: -c if chosen(n) else c for n, c in self.terms.items()}, self.denominator)


EXACT = (fmpq, Surd, int, fmpz)
IMAGINARY_UNIT = Surd({-1: fmpz(1)}, fmpz(1))


def written_terms(x: Surd, root: Callable[[int], str], unit: str, times: str) -> list[str]:
    """The terms above the fraction bar: rational first, then real roots, then imaginary ones."""
    terms = []
    for n in sorted(x.terms, key=lambda n: (n < 0, abs(n))):
        symbols = [root(abs(n))] * (abs(n) > 1) + [unit] * (n < 0)
        size = [str(abs(x.terms[n]))] * (abs(x.terms[n]) != 1 or not symbols)
        terms.append("-" * (x.terms[n] < 0) + times.join(size + symbols))
    return terms


def parts(x: Number) -> tuple[Terms, fmpz]:
    """The coefficient of each root, and their common denominator."""
    terms = x.terms if isinstance(x, Surd) else {1: fmpz(x.numerator)}
    return terms, fmpz(x.denominator)


def real_and_imaginary(x: Number) -> tuple[Number, Number]:
    """The a and b of x = a + bi."""
    terms, denominator = parts(x)
    real = {n: c for n, c in terms.items() if n > 0}
    imaginary = {-n: c for n, c in terms.items() if n < 0}
    return _in_lowest_terms(real, denominator), _in_lowest_terms(imaginary, denominator)


def approximate(x: Number, bits: int = 128) -> fmpq:
    """A fraction within a relative 2^-bits of the real number x, however much its terms cancel."""
    if not isinstance(x, Surd):
        return fmpq(x)
    error: Number = sum((abs(c) for c in x.terms.values()), fmpz(0))
    precision = 2 * bits
    while True:
        scaled = sum(c * (fmpz(n) << 2 * precision).isqrt() for n, c in x.terms.items())
        if abs(scaled) > error << bits:
            return fmpq(scaled, x.denominator << precision)
        precision *= 2


def exact_sqrt(x: Number) -> Number | None:
    """√x as a fraction or a Surd, or None where it has no such form that is quick to find."""
    if isinstance(x, Surd):
        return _denest(x)
    # √(p/q) = √(pq)/q
    under = abs(fmpz(x.numerator) * x.denominator)
    if under.is_square():
        outside, inside = under.isqrt(), 1
    elif under.bit_length() <= MAX_FACTORED_BITS:
        factors = [(int(prime), power) for prime, power in under.factor()]
        outside = fmpz(prod(prime ** (power // 2) for prime, power in factors))
        inside = prod(prime for prime, power in factors if power % 2)
    else:
        return None
    return _in_lowest_terms({-inside if x < 0 else inside: outside}, fmpz(x.denominator))


def field_degree(numbers: Iterable[Number], stop_at: int) -> int:
    """How many terms arithmetic on these numbers can reach: 2 to the count of independent roots."""
    reachable = {1}
    for n in {n for x in numbers if isinstance(x, Surd) for n in x.terms}:
        if n not in reachable and len(reachable) < stop_at:
            reachable |= {_multiply_roots(n, m)[1] for m in reachable}
    return len(reachable)


def _denest(x: Surd) -> Number | None:
    """√(a ± b√n) = √((a + d)/2) ± √((a − d)/2), where d = √(a² − b²n) is rational."""
    n = max(x.terms)
    if set(x.terms) != {1, n} or x.terms[1] < 0:
        return None
    a, b = fmpq(x.terms[1], x.denominator), fmpq(x.terms[n], x.denominator)
    d = exact_sqrt(a * a - b * b * n)
    if not isinstance(d, fmpq):
        return None
    larger, smaller = exact_sqrt((a + d) / 2), exact_sqrt((a - d) / 2)
    if larger is None or smaller is None:
        return None
    return larger + smaller if b > 0 else larger - smaller


def _multiply_roots(m: int, n: int) -> tuple[int, int]:
    """√m·√n = outside·√inside."""
    common = gcd(m, n)
    return -common if m < 0 and n < 0 else common, (m // common) * (n // common)


def _in_lowest_terms(terms: Terms, denominator: fmpz) -> Number:
    terms = {n: c for n, c in terms.items() if c}
    if terms.keys() <= {1}:
        return fmpq(terms.get(1, 0), denominator)
    common = denominator
    for c in terms.values():
        common = common.gcd(c)
        if common == 1:
            return Surd(terms, denominator)
    return Surd({n: c // common for n, c in terms.items()}, denominator // common)
