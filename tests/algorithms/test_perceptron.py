import numpy as np
import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from algorithms.boolean import function_number, solution, truth_table
from algorithms.network import collapsed
from algorithms.numbers import ONE, ZERO, to_float, to_floats
from algorithms.perceptron import assess, learn, with_bias
from algorithms.separability import mistake_bound, verdict
from algorithms.shapes import two_clouds
from tests.support import CASES, matrix, same, vector

SQUARE = matrix([[0, 0], [1, 0], [0, 1], [1, 1]])


def test_batch_rule():
    inputs, steps = CASES["batch-or"]["input"], CASES["batch-or"]["expected"]["steps"]
    samples, labels = with_bias(matrix(inputs["points"])), np.array(inputs["labels"], int)
    learning = learn(samples, labels, vector(inputs["w"]), vector([inputs["rate"]])[0], False, 100)
    assert (learning.ending, len(learning.weights)) == ("converged", len(steps))
    for n, step in enumerate(steps):
        state = learning.at(n)
        assert same(state.w, step["w"])
        assert same(state.cost, step["J"])
        assert [k + 1 for k in state.mistakes] == step["mistakes"]


@pytest.mark.parametrize("name", ["online-no-bias", "online-and", "online-xor"])
def test_online_rule(name):
    inputs, expected = CASES[name]["input"], CASES[name]["expected"]
    bias, points = inputs["use_bias"], matrix(inputs["points"])
    labels, start = 2 * np.array(inputs["targets"], int) - 1, vector([inputs["b0"]] * bias + inputs["w0"])
    learning = learn(with_bias(points) if bias else points, labels, start, ONE, True, 100)
    assert learning.ending == ("cycle" if expected["status"] == "cycle" else "converged")
    assert learning.epoch == int(expected["epoch"])
    for w, cause, update in zip(learning.weights[1:], learning.causes, expected["updates"], strict=True):
        assert same(w, [update["b"]] * bias + update["w"])
        assert cause == (int(update["epoch"]), int(update["sample"]) - 1)


@pytest.mark.parametrize("w", [1, -1, 0])
def test_cost_is_not_a_count(w):
    inputs, expected = CASES["cost"]["input"], CASES["cost"]["expected"][f"w={w}"]
    state = assess(vector(inputs["x"])[:, None], np.array(inputs["targets"], int), vector([w]))
    assert len(state.mistakes) == int(expected["mistakes"])
    assert same(state.cost, expected["J"])


def test_floats_match_scikit_learn():
    rng = np.random.default_rng(0)
    samples, start = with_bias(rng.normal(size=(300, 5))), rng.normal(size=6)
    labels = np.where(samples[:, 1] + rng.normal(size=300) > 0, 1, -1)
    theirs = Perceptron(fit_intercept=False, shuffle=False, max_iter=3, tol=None)
    theirs.fit(samples, labels, coef_init=start[None].copy())
    assert np.allclose(learn(samples, labels, start, 1.0, True, 3).weights[-1], theirs.coef_[0])


def test_xor_has_the_textbook_certificate():
    found = verdict(SQUARE, np.array([-1, 1, 1, -1]), True)
    assert (found.kind, found.proved) == ("inseparable", True)
    assert same(np.array(list(found.shares.values())), ["1/2"] * 4)
    assert same(found.meeting, ["1/2", "1/2"])


def test_widest_margin_matches_a_support_vector_machine():
    points, labels = two_clouds(8, 60, 0)
    machine = SVC(kernel="linear", C=1e9, tol=1e-8).fit(points, labels)
    found = verdict(matrix(points.tolist()), labels, True)
    assert to_float(found.margin) == pytest.approx(1 / np.linalg.norm(machine.coef_), rel=1e-5)


samples = st.lists(
    st.tuples(st.integers(-2, 2), st.integers(-2, 2), st.sampled_from([-1, 1])), min_size=1, max_size=7
)


@given(samples, st.booleans(), st.booleans())
def test_verdict_agrees_with_a_linear_program_and_with_training(rows, bias, online):
    points, labels = matrix([row[:2] for row in rows]), np.array([row[2] for row in rows])
    extended = with_bias(points) if bias else points
    found = verdict(points, labels, bias)
    signed = to_floats(extended) * labels[:, None]
    feasible = linprog(0 * signed[0], -signed, -1.0 * (labels < 0), bounds=(None, None)).status == 0
    assert feasible == (found.kind != "inseparable")
    learning = learn(extended, labels, extended[0] * 0, ONE, online, 2000)
    assert feasible or learning.ending != "converged"
    if found.w is not None:
        assert not assess(extended, labels, found.w).mistakes
    if found.kind == "separable":
        assert learning.ending == "converged"
        assert not online or len(learning.causes) <= mistake_bound(points, labels, bias).mistakes


def test_awkward_data():
    assert verdict(SQUARE, np.ones(4), True).kind == "one_class"
    assert verdict(matrix([[1, 2], [1, 2]]), np.array([1, -1]), True).kind == "inseparable"
    close = matrix([[0, 0], [2, 2], [1, "1+1e-30"], [0, 5]])
    assert verdict(close, np.array([1, 1, -1, -1]), True).kind == "separable"
    labels, start = np.array([-1, 1, 1, 1]), vector([0, 0, 0])
    assert learn(with_bias(SQUARE), labels, start, ZERO, False, 9).ending == "cycle"
    slow = learn(with_bias(matrix([[1000], [1001]])), np.array([-1, 1]), start[:2], ONE, True, 50)
    assert slow.ending == "epochs"


@pytest.mark.parametrize("number", range(16))
def test_every_boolean_function_has_a_solution(number):
    targets = function_number(number)
    hidden, output = solution(targets)
    for corner, target in zip([(0, 0), (0, 1), (1, 0), (1, 1)], targets, strict=True):
        z = [1 if np.dot(unit, (1, *corner)) >= 0 else -1 for unit in hidden]
        assert (np.dot(output, (1, *z)) >= 0) == (target > 0)
    assert truth_table(matrix(hidden), vector(output), "step", targets).correct == 4


def test_linear_layers_multiply_out():
    assert same(collapsed([matrix([[1, 2, 3], [4, 5, 6]]), matrix([[7, 8, 9]])]), [[51, 61, 78]])


def test_mistakes_on_the_line_are_counted_exactly():
    # In floats, 0.3 − 0.1 − 0.2 is just below zero.
    learning = learn(
        matrix([["0.3", "-0.1", "-0.2"], [1, 0, 0]]), np.array([1, -1]), vector([1, 1, 1]), ZERO, False, 1
    )
    assert learning.mistake_counts.tolist() == [1, 1]


@pytest.mark.parametrize(("count", "bias"), [(60, True), (200, True), (60, False), (200, False)])
def test_fractions_too_long_for_a_proof_get_the_verdict_of_a_linear_programme(count, bias):
    rng = np.random.default_rng(count)
    tops, bottoms = rng.integers(-999, 1000, (count, 50)), rng.integers(100, 1000, (count, 50))
    points, labels = (
        np.frompyfunc(fmpq, 2, 1)(tops.astype(object), bottoms.astype(object)),
        rng.choice([-1, 1], count),
    )
    z = labels[:, None] * np.column_stack([np.full(count, bias), tops / bottoms])
    feasible = linprog(np.zeros(51), A_ub=-z, b_ub=-np.ones(count), bounds=(None, None)).success
    found = verdict(points, labels, bias)
    assert (found.kind, found.proved) == ("separable" if feasible else "inseparable", False)
    assert feasible == (count == 60)
