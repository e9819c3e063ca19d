"""Worked cases, and bridges to SymPy, which is the independent oracle."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
import sympy
from hypothesis import strategies as st

from algorithms.numbers import OverRoot
from algorithms.surds import parts
from chalkboard.notation.matrices import read_numbers

ROOT = Path(__file__).parent.parent


def load(name):
    return {
        case["id"]: case for case in json.loads((ROOT / "tests/cases" / name).read_text(encoding="utf-8"))
    }


CASES = load("mathematics.json")


def cases_on(topic):
    return [name for name, case in CASES.items() if case["topic"] == topic]


def matrix(rows):
    return read_numbers([[str(x) for x in row] for row in rows])


def vector(entries):
    return matrix([entries])[0]


def symbolic(x):
    if isinstance(x, np.ndarray):
        return sympy.Matrix(np.frompyfunc(symbolic, 1, 1)(x).tolist())
    if isinstance(x, OverRoot):
        return symbolic(x.numerator) / sympy.sqrt(symbolic(x.radicand))
    terms, denominator = parts(x)
    return sum(int(c) * sympy.sqrt(n) for n, c in terms.items()) / sympy.Integer(int(denominator))


def same(ours, expected):
    """Exactly equal to a SymPy matrix, or to text that SymPy reads."""
    if not isinstance(ours, np.ndarray):
        return sympy.expand(symbolic(ours) - sympy.sympify(expected, rational=True)) == 0
    if not isinstance(expected, sympy.MatrixBase):
        expected = sympy.Matrix(sympy.sympify(expected, rational=True))
    return (symbolic(ours) - expected).expand().is_zero_matrix


def grids(entries, most=4):
    """Small matrices with few distinct entries, so that dependent rows are common."""
    shapes = st.tuples(st.integers(1, most), st.integers(1, most))
    return shapes.flatmap(
        lambda shape: st.lists(
            st.lists(st.sampled_from(entries), min_size=shape[1], max_size=shape[1]),
            min_size=shape[0],
            max_size=shape[0],
        )
    )


RATIONAL = ["0", "0", "1", "-1", "2", "1/2", "-0.3"]
ALGEBRAIC = [*RATIONAL, "sqrt(2)", "sqrt(6)/2", "1-sqrt(3)", "I", "2-I"]


def program(name):
    """CI installs it, and so never skips."""
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name} on PATH")
    return name
