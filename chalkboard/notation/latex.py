"""Numbers as LaTeX."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from flint import fmpq

from algorithms.limits import MAX_WORKING_SIDE
from algorithms.numbers import Array, OverRoot
from algorithms.surds import Number, Surd, parts, written_terms
from chalkboard.notation import plain

# An exact form with more digits than this, in one number or in all, is no longer read by eye.
LONG_NUMBER_BITS = 27
LONG_FORM_BITS = 100
# Past this a formula would stall the browser, so the exact value is left to the exports.
HUGE_FORM_BITS = 1_500


def exact_form(x: Number) -> str:
    if isinstance(x, OverRoot):
        root = rf"\sqrt{{{exact_form(x.radicand)}}}"
        return root if x.numerator == x.radicand else rf"\frac{{{exact_form(x.numerator)}}}{{{root}}}"
    if isinstance(x, Surd):
        terms = written_terms(x, lambda n: rf"\sqrt{{{n}}}", "i", "")
    else:
        terms = [str(x.numerator)]
    top = plain.signed_sum(terms)
    if x.denominator == 1:
        return top
    sign = "-" if len(terms) == 1 and top.startswith("-") else ""
    return rf"{sign}\frac{{{top.removeprefix(sign)}}}{{{x.denominator}}}"


def array(rows: Iterable[Iterable[str]]) -> str:
    lines = [" & ".join(row) for row in rows]
    gap = r" \\[6pt] " if any(r"\frac" in line for line in lines) else r" \\ "
    return rf"\begin{{bmatrix}} {gap.join(lines)} \end{{bmatrix}}"


def as_latex(matrix: Array) -> str:
    """Every entry in full, for copying."""
    return array(
        [exact_form(x) if _sizes(x) else _with_power_of_ten(plain.number(x)) for x in row] for row in matrix
    )


def bracket(tex: str) -> str:
    """Brackets round a factor that starts with a sign or holds a sum."""
    outside = tex
    while "{" in outside:
        outside = re.sub(r"\{[^{}]*\}", "", outside)
    return rf"\left({tex}\right)" if re.search("[+-]", outside) else tex


def total(terms: Iterable[str]) -> str:
    return plain.signed_sum(terms)


@dataclass(frozen=True)
class Printer:
    """`form` is auto (exact while short), exact or decimal. A rounded number ends in an ellipsis."""

    form: str = "auto"
    digits: int = 6
    variable: str = "x"

    def __call__(self, x: Number) -> str:
        if isinstance(x, np.ndarray):
            return self.matrix(x[:, None] if x.ndim == 1 else x)
        if self._fits(x):
            return exact_form(x)
        rounded = bool(_sizes(x)) and plain.is_rounded(x, self.digits)
        text = plain.decimal(x, self.digits, keep_zeros=rounded)
        return _with_power_of_ten(text, r"{\ldots}" if rounded else "")

    def with_decimal(self, x: Number) -> str:
        """The number, and its decimal value where that is not plain to see."""
        if not self._fits(x) or (isinstance(x, int | fmpq) and x.denominator == 1):
            return self(x)
        text = plain.decimal(x, self.digits)
        relation = r"\approx" if plain.is_rounded(x, self.digits) else "="
        return f"{self(x)} {relation} {_with_power_of_ten(text)}"

    def factor(self, x: Number) -> str:
        return bracket(self(x))

    def row(self, vector: Array) -> str:
        return self.matrix(vector[None, :])

    def listed(self, vector: Array) -> str:
        return r",\ ".join(r"\ldots" if i is None else self(vector[i]) for i in shown(len(vector)))

    def point(self, vector: Array) -> str:
        return rf"\left({self.listed(vector)}\right)"

    def matrix(self, matrix: Array) -> str:
        def entry(i: int | None, j: int | None) -> str:
            if i is None:
                return r"\ddots" if j is None else r"\vdots"
            return r"\cdots" if j is None else self(matrix[i, j])

        return array([entry(i, j) for j in shown(matrix.shape[1])] for i in shown(len(matrix)))

    def products(self, a: Array, b: Array) -> str:
        """An inner product written out: a₁·b₁ + a₂·b₂ + …"""
        terms = (
            r"\cdots" if i is None else rf"{self.factor(a[i])}\cdot {self.factor(b[i])}"
            for i in shown(len(a))
        )
        return " + ".join(terms)

    def combination(self, coefficients: Iterable[Number], symbols: Iterable[str]) -> str:
        """Such as 2y₁ − y₂, leaving out zero terms and coefficients of 1."""
        terms = []
        for c, symbol in zip(coefficients, symbols, strict=True):
            if c != 0:
                sign = "-" * self(c).startswith("-")
                size = self(c).removeprefix(sign)
                tex = sign + size if bracket(size) == size else bracket(sign + size)
                terms.append((sign if size == "1" and symbol else tex) + " " + symbol)
        return total(terms)

    def polynomial(self, coefficients: Array) -> str:
        symbols = ["", self.variable, *(f"{self.variable}^{{{n}}}" for n in range(2, len(coefficients)))][
            : len(coefficients)
        ]
        return self.combination(coefficients[::-1], symbols[::-1])

    def _fits(self, x: Number) -> bool:
        sizes = _sizes(x)
        if not sizes or self.form == "decimal":
            return False
        if self.form == "exact":
            return sum(sizes) <= HUGE_FORM_BITS
        return max(sizes) <= LONG_NUMBER_BITS and sum(sizes) <= LONG_FORM_BITS


def shown(count: int) -> list[int | None]:
    """The indices to typeset along one side, with None where the middle is left out."""
    return list(range(count)) if count <= MAX_WORKING_SIDE else [0, 1, 2, 3, None, count - 2, count - 1]


def _sizes(x: Number) -> list[int]:
    """The bits of each integer in the exact form; none for a float."""
    if isinstance(x, float | complex):
        return []
    if isinstance(x, OverRoot):
        return _sizes(x.numerator) + _sizes(x.radicand)
    terms, denominator = parts(x)
    integers: list[Number] = [denominator, *terms, *terms.values()]
    return [n.bit_length() for n in integers]


def _with_power_of_ten(text: str, mark: str = "") -> str:
    def typeset(match: re.Match[str]) -> str:
        return match[1] + mark + (rf"\times 10^{{{int(match[2])}}}" if match[2] else "")

    return re.sub(r"([\d.]+)(?:e([+-]?\d+))?", typeset, text)
