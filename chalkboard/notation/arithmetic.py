"""What the operators in a cell do, with a limit checked before any step that could be slow.

A value is an array of coefficients, lowest power of x first. A plain number has one.
"""

import cmath
import math
import re

import numpy as np
from flint import fmpq, fmpz

from algorithms.errors import InputError
from algorithms.limits import MAX_ROOTS, has_floats
from algorithms.numbers import ONE, ZERO, Array, approximate_parts, to_float, to_floats
from algorithms.surds import IMAGINARY_UNIT, Number, exact_sqrt, field_degree, parts

MAX_DIGITS = 2_000
MAX_EXPONENT = 300
MAX_ROOT_DIGITS = 100
MAX_DEGREE = 11
BITS_PER_DIGIT = math.log2(10)
LARGEST = fmpq(10) ** MAX_EXPONENT

DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d+))?", re.ASCII)
CONSTANTS = {"i": [IMAGINARY_UNIT], "j": [IMAGINARY_UNIT], "pi": [math.pi], "e": [math.e], "x": [ZERO, ONE]}
FUNCTIONS = {
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
}


def constant(x: Number) -> Array:
    return np.array([x], object)


def decimal(match: re.Match[str]) -> fmpq:
    """0.1 is 1/10: the digits never pass through a float."""
    sign, whole, fraction, exponent = match.groups()
    if not exponent and len(whole) + len(fraction) < 30:
        return fmpq(int(sign + whole + fraction), 10 ** len(fraction))
    if len(whole) + len(fraction) > MAX_DIGITS:
        raise InputError("digits", limit=MAX_DIGITS)
    if exponent and (len(exponent) > 8 or abs(int(exponent)) > MAX_DIGITS):
        raise InputError("magnitude", limit=MAX_EXPONENT)
    value = int(sign + whole + fraction) * fmpq(10) ** (int(exponent or 0) - len(fraction))
    return fmpq(within_range(value))


def within_range(x: Number) -> Number:
    size = max(map(abs, approximate_parts(x)))
    if size > LARGEST or 0 < size < 1 / LARGEST:
        raise InputError("magnitude", limit=MAX_EXPONENT)
    return x


def add(a: Array, b: Array) -> Array:
    shorter, longer = sorted(_alike(a, b), key=len)
    total = longer.copy()
    total[: len(shorter)] += shorter
    return _checked(total)


def multiply(a: Array, b: Array) -> Array:
    return _checked(np.convolve(*_alike(a, b)))


def divide(a: Array, b: Array) -> Array:
    a, b = _alike(a, b)
    if _number(b) == 0:
        raise InputError("zero_division")
    if not has_floats(b) and _bits(b[0]) * field_degree(b, 64) > 4 * MAX_DIGITS * BITS_PER_DIGIT:
        raise InputError("digits", limit=MAX_DIGITS)
    return _checked(a / b[0])


def power(base: Array, exponent: Array) -> Array:
    n = _number(exponent)
    if isinstance(n, fmpq) and n.q == 2:
        return power(root(base), constant(n * 2))
    if not isinstance(n, fmpq) or n.q != 1:
        x, y = to_float(_number(base)), to_float(n)
        if isinstance(x, float) and x < 0:
            raise InputError("undefined")
        return _checked(constant(x**y))
    if abs(n) > MAX_DIGITS:
        raise InputError("magnitude", limit=MAX_EXPONENT)
    result = constant(ONE)
    for bit in f"{abs(int(n.p)):b}":
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, base)
    return divide(constant(ONE), result) if n < 0 else result


def root(value: Array) -> Array:
    x = _number(value)
    if not has_floats(value):
        if _bits(x) > MAX_ROOT_DIGITS * BITS_PER_DIGIT:
            raise InputError("root_digits", limit=MAX_ROOT_DIGITS)
        if (found := exact_sqrt(x)) is not None:
            return constant(found)
    return _checked(constant(cmath.sqrt(to_float(x))))


def apply(name: str, value: Array) -> Array:
    x = to_float(_number(value))
    if isinstance(x, complex):
        raise InputError("undefined")
    # The float nearest π is not π, so sin(pi) would be 1e-16 and tan(pi/2) merely huge.
    quarter_turns = x / (math.pi / 2)
    if (
        name in ("sin", "cos", "tan")
        and abs(x) < 1e3
        and abs(quarter_turns - round(quarter_turns)) < 1e-15 * abs(x)
    ):
        sine, cosine = constant(fmpq(round(math.sin(x)))), constant(fmpq(round(math.cos(x))))
        return divide(sine, cosine) if name == "tan" else {"sin": sine, "cos": cosine}[name]
    return _checked(constant(FUNCTIONS[name](x)))


def _number(value: Array) -> Number:
    if len(value) > 1:
        raise InputError("not_polynomial")
    return value[0]


def _alike(a: Array, b: Array) -> tuple[Array, Array]:
    if has_floats(a) or has_floats(b):
        return to_floats(a).astype(object), to_floats(b).astype(object)
    if field_degree([*a, *b], 2 ** (MAX_ROOTS + 1)) > 2**MAX_ROOTS:
        raise InputError("cell_roots", limit=MAX_ROOTS)
    return a, b


def _bits(x: Number) -> int:
    terms, denominator = parts(x)
    return max(fmpz(n).bit_length() for n in (denominator, *terms.values()))


def _checked(value: Array) -> Array:
    while len(value) > 1 and value[-1] == 0:
        value = value[:-1]
    if len(value) - 1 > MAX_DEGREE:
        raise InputError("degree", limit=MAX_DEGREE)
    if has_floats(value):
        if not all(map(cmath.isfinite, value)):
            raise InputError("magnitude", limit=MAX_EXPONENT)
        return np.array([x if x.imag else x.real for x in value], object)
    if max(map(_bits, value)) > MAX_DIGITS * BITS_PER_DIGIT:
        raise InputError("digits", limit=MAX_DIGITS)
    return value
