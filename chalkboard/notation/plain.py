"""Numbers as plain text that reads back: for cells, links, NumPy, MATLAB and CSV."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from typing import TYPE_CHECKING

from flint import fmpq

from algorithms.numbers import Array, OverRoot, approximate_parts
from algorithms.surds import Number, Surd, written_terms

if TYPE_CHECKING:
    from pandas import DataFrame

FLOAT_DIGITS = 17


def significant(x: fmpq, digits: int, keep_zeros: bool = False) -> str:
    """Correctly rounded, and with an exponent only when far from 1."""
    context = Context(prec=digits)
    value = context.divide(int(x.p), int(x.q))
    value = value if keep_zeros else context.normalize(value)
    # Zeros that only pad a rounded number would pass for its digits.
    whole = max(digits, 7) if value.adjusted() >= digits and x == int(value) else digits
    return format(value, "f" if -5 < value.adjusted() < whole else "e").replace("e+", "e")


def is_rounded(x: Number, digits: int) -> bool:
    return any(
        Decimal(significant(part, digits)) != Decimal(significant(part, digits + 60))
        for part in approximate_parts(x)
    )


def decimal(x: Number, digits: int = FLOAT_DIGITS, unit: str = "i", keep_zeros: bool = False) -> str:
    real, imaginary = (significant(part, digits, keep_zeros) for part in approximate_parts(x))
    if imaginary == "0":
        return real
    return signed_sum([imaginary + unit] if real == "0" else [real, imaginary + unit])


def signed_sum(terms: Iterable[str]) -> str:
    first, *rest = list(terms) or ["0"]
    return first + "".join(term if term.startswith("-") else "+" + term for term in rest)


def number(x: Number, sqrt: str = "sqrt", unit: str = "i") -> str:
    if isinstance(x, float):
        return repr(float(x) + 0).removesuffix(".0")
    if isinstance(x, complex | OverRoot):
        return decimal(x, unit=unit[-1])
    if not isinstance(x, Surd):
        return str(x)
    terms = written_terms(x, lambda n: f"{sqrt}({n})", unit, "*")
    if x.denominator == 1:
        return signed_sum(terms)
    return f"({signed_sum(terms)})/{x.denominator}" if len(terms) > 1 else f"{terms[0]}/{x.denominator}"


def polynomial(coefficients: Array) -> str:
    if len(coefficients) == 1:
        return number(coefficients[0])
    return "+".join(f"({number(c)})*x^{n}" for n, c in enumerate(coefficients) if c != 0)


def cells(matrix: Array) -> list[list[str]]:
    return [[number(x) for x in row] for row in matrix]


def _in_doubles(x: Number, sqrt: str, unit: str) -> str:
    """For a program that computes in doubles. An integer too long for one would be refused, or overflow."""
    text = number(x, sqrt, unit)
    is_long = not isinstance(x, float) and re.search(r"\d{16}", text)
    return decimal(x, unit=unit[-1]) if is_long else text


def as_numpy(matrix: Array) -> str:
    rows = ("[" + ", ".join(_in_doubles(x, "np.sqrt", "1j") for x in row) + "]" for row in matrix)
    return "np.array([" + ",\n          ".join(rows) + "])"


def as_matlab(matrix: Array) -> str:
    return "[" + ";\n ".join(", ".join(_in_doubles(x, "sqrt", "1i") for x in row) for row in matrix) + "]"


def as_csv(table: "DataFrame", header: bool = True) -> str:
    """Numbers go as decimals, since a spreadsheet reads 1/3 as a date. Text never starts a formula."""

    def field(value: object) -> str:
        if not isinstance(value, str):
            return number(value) if isinstance(value, float) else decimal(value)
        is_number = re.fullmatch(r"[+-]?\d+(\.\d+)?", value)
        return "'" + value if value.lstrip().startswith(tuple("=+-@")) and not is_number else value

    names = [field(str(name)) for name in table.columns]
    return str(table.map(field).to_csv(index=False, header=header and names, lineterminator="\r\n"))
