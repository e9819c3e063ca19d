import numpy as np
import pytest
import sympy
from hypothesis import given

from algorithms import capacity, pictures
from algorithms.associator import associate, at_angle, present_in_turn, size, unit_length
from algorithms.errors import InputError
from algorithms.recall import damaged, memories, recall, winners
from tests.support import CASES, RATIONAL, grids, matrix, same, symbolic, vector


@pytest.mark.parametrize("name", ["course-hebb-a", "course-hebb-b", "course-hebb-b-raw"])
def test_course_examples(name):
    inputs, expected = CASES[name]["input"], CASES[name]["expected"]
    memory = associate(matrix(inputs["patterns"]), matrix(inputs["targets"]))
    assert same(memory.hebb.weights, expected["W_hebb"])
    assert same(memory.hebb.outputs, expected["hebb_outputs"])
    assert same(memory.inverse.pinv, expected["P_pinv"])
    assert same(memory.pinv.weights, expected["W_pinv"])
    assert same(memory.pinv.outputs, expected["pinv_outputs"])


def test_normalising_keeps_roots():
    raw = matrix(CASES["course-hebb-b-raw"]["input"]["patterns"])
    assert same(unit_length(raw), CASES["course-hebb-b"]["input"]["patterns"])
    with pytest.raises(InputError, match="zero_pattern"):
        unit_length(matrix([[0, 0]]))


@pytest.mark.parametrize(
    ("patterns", "diagnosis"),
    [
        ([[1, 0], [0, 1]], "orthonormal"),
        ([[1, 1], [1, -1]], "orthogonal"),
        ([[1, 0], [1, 1]], "correlated"),
        ([[1, 2], [2, 4]], "dependent"),
    ],
)
def test_diagnosis(patterns, diagnosis):
    assert associate(matrix(patterns), matrix([[1], [-1]])).diagnosis == diagnosis


@given(grids(RATIONAL))
def test_signal_and_crosstalk_sum_to_recall_and_the_bridge_gives_the_pseudoinverse_rule(rows):
    patterns, targets = matrix(rows), matrix([[k, 1 - k * k] for k in range(len(rows))])
    memory, p, t = associate(patterns, targets), symbolic(patterns).T, symbolic(targets).T
    for k in range(len(rows)):
        assert same(memory.recall_terms(k).sum(axis=0), t * p.T * p[:, k])
    if p.rank() == len(rows):
        assert same(memory.bridge.weights, t * p.pinv())


def test_unsupervised_rule_by_hand():
    memory = associate(matrix([[1, 1]]), matrix([[5]]))
    rate, decay = vector(["1/2", "1/4"])
    history, _ = present_in_turn(memory, matrix([[1, 0]]), rate, decay, 2)
    # a = 1, so W = ¾(1, 0) + ½(1, 1). Then a = 7/4, so W = ¾(5/4, 1/2) + ⅞(1, 1).
    assert same(history[0].unsupervised, [["5/4", "1/2"]])
    assert same(history[1].unsupervised, [["29/16", "5/4"]])
    assert same(history[1].supervised, [[10, 10]])


@pytest.mark.parametrize("degrees", [5, 60, 90, 150])
def test_weights_at_an_angle(degrees):
    assert size(at_angle(degrees).pinv.weights) == pytest.approx(1 / np.sin(np.radians(degrees) / 2))


def test_hebb_merges_similar_pictures_and_the_pseudoinverse_keeps_them():
    case = CASES["correlated"]
    patterns = np.array(case["input"]["patterns"], int)
    for rule, memory in memories(patterns, False)[0].items():
        assert (recall(memory, patterns, False).output == np.array(case["expected"][rule], int)).all()


def test_a_net_input_of_exactly_zero_gives_plus_one():
    both, _ = memories(np.array([[1, 1, -1, -1, 1, 1], [1, -1, 1, -1, 1, 1]]), False)
    for memory in both.values():
        answer = recall(memory, np.array([0, 0, 0, 0, 1, -1]), False)
        assert answer.ties == 6
        assert (answer.output == 1).all()


def test_a_cycle_is_reported_as_one():
    hebb = memories(np.array([[1, -1]]), False)[0]["hebb"]
    assert recall(hebb, np.array([1, 1]), True).ending == "cycle"
    assert recall(hebb, np.array([1, -1]), True).ending == "settled"


def test_duplicates_tie_for_the_label():
    both, rank = memories(np.array([[1, 1, -1], [1, 1, -1], [1, -1, 1]]), True)
    assert rank == 2
    assert winners(recall(both["pinv"], np.array([1, 1, -1]), False).net) == [0, 1]


def test_more_patterns_than_pixels_project_like_sympy():
    patterns = np.random.default_rng(0).choice([-1, 1], (12, 9))
    p = sympy.Matrix(patterns.T)
    assert same(
        recall(memories(patterns, False)[0]["pinv"], patterns[0] * -1, False).net, -p * p.pinv() * p[:, 0]
    )


def test_damage():
    probe = damaged(np.ones((4, 5), int), 25, [], "none", 0, seed=3)
    assert (probe.values == -1).sum() == 5
    probe = damaged(np.ones((4, 5), int), 0, [19], "top", 0, seed=3)
    assert probe.values.tolist() == [0] * 10 + [1] * 9 + [-1]


def test_picture_sets():
    flat = pictures.orthogonal().reshape(6, -1)
    assert (flat @ flat.T == 64 * np.eye(6)).all()
    flat = pictures.correlated((20, 16, 16), 0.4, 0).reshape(20, -1)
    assert (flat @ flat.T / 256)[np.triu_indices(20, 1)].mean() == pytest.approx(0.4, abs=0.04)


def test_one_qr_equals_a_pseudoinverse_at_each_load_even_with_dependent_patterns():
    patterns = np.random.default_rng(1).choice([-1.0, 1.0], (30, 12))
    patterns[3], patterns[7] = patterns[1], -patterns[2]
    loads = range(1, 31)
    for load, projected in zip(loads, capacity.projections(patterns, patterns[-4:], loads), strict=True):
        p = patterns[:load].T
        assert np.allclose(projected, patterns[-4:] @ p @ np.linalg.pinv(p))


@pytest.mark.parametrize("percent", [0, 10])
def test_measured_capacity_follows_theory(percent):
    results = {}
    assert list(capacity.sweep(results, 300, percent, 20, seed=0))[-1] == 1
    loads = capacity.loads_for(300)
    theory = [capacity.hebb_bit_error(300, load, percent) for load in loads]
    assert np.mean(results["hebb"], axis=0) == pytest.approx(theory, abs=0.004)
    recalled = dict(zip(loads, np.mean(results["hopfield"], axis=0), strict=False))
    assert recalled[30] > 0.9
    assert recalled[72] < 0.15


def test_wilson_interval_matches_scipy():
    from scipy.stats import binomtest

    ours, theirs = capacity.wilson(np.array(7), 20), binomtest(7, 20).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))
