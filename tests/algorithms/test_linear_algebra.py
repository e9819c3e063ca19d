import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from algorithms import floating
from algorithms.elimination import pivots
from algorithms.errors import InputError
from algorithms.fitting import design_matrix
from algorithms.gram_schmidt import gram_schmidt
from algorithms.limits import prepare
from algorithms.numbers import exact, to_float, to_floats
from algorithms.polynomials import orthogonal_polynomials
from algorithms.pseudoinverse import least_squares, pseudoinverse
from algorithms.vectors import compare, norms
from chalkboard.notation.cells import read_number
from chalkboard.notation.matrices import read_polynomials
from tests.support import ALGEBRAIC, CASES, RATIONAL, cases_on, grids, matrix, same, symbolic, vector


def check_basis(record, expected):
    assert same(record.orthogonal, expected["orthogonal"])
    assert same(np.array([stage.squared_norm for stage in record.stages]), expected["squared_norms"])
    assert record.rank == int(expected["rank"])


@pytest.mark.parametrize("name", cases_on("gram_schmidt"))
def test_gram_schmidt_cases(name):
    check_basis(gram_schmidt(matrix(CASES[name]["input"]["vectors"])), CASES[name]["expected"])


@pytest.mark.parametrize("name", cases_on("qr"))
def test_qr_cases(name):
    record = gram_schmidt(matrix(CASES[name]["input"]["matrix"]).T)
    assert same(record.orthonormal.T, CASES[name]["expected"]["Q"])
    assert same(record.r, CASES[name]["expected"]["R"])


def test_legendre():
    case = CASES["legendre"]
    functions = read_polynomials([[f] for f in case["input"]["functions"]])
    record = orthogonal_polynomials(functions, vector(case["input"]["interval"]))
    for stage, text, norm in zip(record.stages, *case["expected"].values(), strict=True):
        ours = sum(symbolic(c) * sympy.Symbol("x") ** n for n, c in enumerate(stage.remainder))
        assert ours == sympy.sympify(text)
        assert same(stage.squared_norm, norm)


@pytest.mark.parametrize("name", ["decimal-rank", "singular-gram", "tiny-singular-value"])
def test_pseudoinverse_cases(name):
    p, expected = matrix(CASES[name]["input"]["matrix"]), CASES[name]["expected"]
    record = pseudoinverse(p)
    assert same(record.pinv, expected["pinv"])
    assert record.rank == int(expected["rank"])
    if "gram_schmidt_of_columns" in expected:
        check_basis(gram_schmidt(p.T), expected["gram_schmidt_of_columns"])


@pytest.mark.parametrize("rows", CASES["non-finite"]["input"]["matrices"])
def test_infinite_entries_never_reach_the_svd(rows):
    with pytest.raises(InputError, match="not_finite"):
        matrix(rows)
    with pytest.raises(InputError, match="float_range"):
        pseudoinverse(np.array(rows, float))


def test_norms_neither_overflow_nor_underflow():
    case = CASES["norm-scale"]
    for entries, expected in zip(case["input"]["vectors"], case["expected"]["l2"], strict=True):
        assert to_float(norms(vector(entries)).l2) == pytest.approx(float(expected), rel=1e-13, abs=0)


@given(st.sampled_from(ALGEBRAIC), st.sampled_from(ALGEBRAIC), st.sampled_from(ALGEBRAIC))
def test_surd_arithmetic_agrees_with_sympy(a, b, c):
    x, y, z = map(read_number, (a, b, c))
    assert same(x * y - z, f"({a})*({b})-({c})")
    if y + z != 0:
        assert same(x / (y + z) * (y + z), a)


def test_surds_compare_through_cancellation():
    # 665857/470832 is a convergent of √2, and lies above it by 1.6e-12.
    assert read_number("sqrt(2)") < read_number("665857/470832")
    assert to_float(read_number("(sqrt(2)-1)^200")) == pytest.approx(float((sympy.sqrt(2) - 1) ** 200), abs=0)
    assert same(read_number("sqrt(3-2sqrt(2))"), "sqrt(2)-1")


@given(grids(ALGEBRAIC, most=3))
def test_orthogonal_with_equal_span_and_true_combinations(rows):
    record = gram_schmidt(matrix(rows))
    y, v = symbolic(record.inputs), symbolic(record.orthogonal)
    assert (v * v.H).expand().is_diagonal()
    for k in range(len(rows)):
        both = np.array(y[: k + 1, :].col_join(v[: k + 1, :]), complex)
        rank = sum(j <= k for j in record.kept)
        assert np.linalg.matrix_rank(both) == np.linalg.matrix_rank(both[: k + 1]) == rank
        if k and k not in record.kept:
            assert same(record.inputs[k], y[:k, :].T * symbolic(record.combination(k)))
    if record.rank:
        assert np.allclose(to_floats(record.orthonormal).T @ to_floats(record.r), np.array(y.T, complex))


@given(grids(ALGEBRAIC, most=3))
def test_penrose_conditions(rows):
    record = pseudoinverse(matrix(rows))
    p, g = symbolic(record.matrix), symbolic(record.pinv)
    for difference in (p * g * p - p, g * p * g - g, (p * g).H - p * g, (g * p).H - g * p):
        assert difference.expand().is_zero_matrix
    assert all((left == right).all() for left, right in record.penrose)


@given(grids(RATIONAL, most=5))
def test_rational_matrices_agree_with_sympy(rows):
    record = pseudoinverse(matrix(rows))
    p = symbolic(record.matrix)
    assert same(record.pinv, p.pinv())
    assert [symbolic(n) for n in record.null_space] == p.nullspace()
    if steps := list(pivots(record.matrix)):
        assert same(steps[-1].result, p.rref()[0])


@given(grids(RATIONAL, most=5))
def test_floats_find_the_same_rank(rows):
    exact_record = gram_schmidt(matrix(rows))
    floats = gram_schmidt(to_floats(matrix(rows)) * np.pi)
    assert floats.rank == symbolic(matrix(rows)).rank()
    assert np.allclose(floats.orthogonal, to_floats(exact_record.orthogonal) * np.pi)


@pytest.mark.parametrize(
    ("rows", "b", "case", "solutions", "x"),
    [
        ([[1, 1], [1, 2], [1, 3]], [1, 2, 2], "left", "none", ["2/3", "1/2"]),
        ([[1, 2]], [5], "right", "many", [1, 2]),
        ([[2, 0], [0, 4]], [1, 1], "invertible", "one", ["1/2", "1/4"]),
        ([[1, 1], [1, 1]], [1, 3], "deficient", "none", [1, 1]),
        ([[0, 0]], [0], "zero", "many", [0, 0]),
    ],
)
def test_least_squares(rows, b, case, solutions, x):
    record = pseudoinverse(matrix(rows))
    answer = least_squares(record, vector(b))
    assert (record.case, answer.solutions) == (case, solutions)
    assert same(answer.x, x)


def test_a_degree_ten_fit_recovers_its_polynomial():
    xs = [sympy.Rational(-3_000_000_007 - 70_000_001 * k, 10**9) for k in range(82)]
    coefficients = list(range(-5, 6))
    ys = [sum(c * x**n for n, c in enumerate(coefficients)) for x in xs]
    prepared = prepare(design_matrix(matrix([[x] for x in xs]), 10), vector(ys))
    assert same(least_squares(pseudoinverse(prepared.arrays[0]), prepared.arrays[1]).x, coefficients)


def test_lauchli_parts_the_three_methods():
    y = to_floats(matrix(CASES["lauchli"]["input"]["vectors"]))
    classical, modified = floating.classical(y), floating.modified(y)
    assert classical[1] @ classical[2] == pytest.approx(0.5)
    assert abs(modified[1] @ modified[2]) < 1e-15
    assert floating.orthogonality_loss(floating.householder(y)) < 1e-15


@pytest.mark.parametrize("shape", [(40, 40), (200, 12), (12, 200)])
def test_the_stated_sizes_stay_exact(shape):
    sixteen_digits = exact(np.random.default_rng(0).integers(-(10**16), 10**16, shape).tolist()) / 10**16
    assert prepare(sixteen_digits).rounding is None


def test_rounding_has_a_reason():
    assert prepare(matrix([["sqrt(2)", "sqrt(3)"], ["sqrt(5)", "sqrt(7)"]])).rounding is None
    assert prepare(matrix([["pi"]])).rounding == "inexact_entry"
    assert prepare(matrix([[f"sqrt({p})" for p in (2, 3, 5, 7, 11, 13)]])).rounding == "many_roots"
    assert prepare(exact([[1] * 100] * 100)).rounding == "too_large"


def test_two_vectors():
    pair = compare(vector([3, 4]), vector([2, -1]))
    assert same(pair.cosine, "2/(5*sqrt(5))")
    assert pair.degrees == pytest.approx(np.degrees(np.arctan2(4, 3) + np.arctan2(1, 2)))
    assert same(pair.projection.along, ["6/25", "8/25"])
    assert same(pair.projection.scalar, "2/5")
    assert (pair.u_norms.l0, pair.u_norms.l1, pair.u_norms.l2, pair.u_norms.largest) == (2, 7, 5, 4)
    assert compare(vector([0, 0]), vector([1, 2])).projection is None
    assert compare(vector([1, 2]), vector([0, 0])).degrees is None
    assert compare(vector([1, 0]), vector([1, "1e-12"])).degrees == pytest.approx(np.degrees(1e-12), abs=0)
