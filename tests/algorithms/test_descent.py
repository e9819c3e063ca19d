"""Descent and one step of backpropagation, against textbooks, SymPy and finite differences."""

import numpy as np
import pytest
import sympy

import chalkboard
from algorithms.backprop import LAYER_FUNCTIONS, Problem, backprop
from algorithms.numbers import exact
from algorithms.quadratics import Landscape, quadratic
from chalkboard.notation import plain


def floats(values):
    return np.array(values, float)


def test_hagans_quadratic():
    walk = chalkboard.descent([[10, -6], [-6, 10]], [4, 4], w=[-1, -2.5], rate=0.05, updates=2)
    assert [list(map(str, w)) for w in walk.points[1:]] == [["-29/20", "-7/4"], ["-29/20", "-151/100"]]
    assert (walk.minimum.tolist(), walk.eigenvalues.tolist(), str(walk.rate_limit)) == (
        [-1, -1],
        [4, 16],
        "1/8",
    )


def test_lms_takes_its_samples_in_order():
    # Hagan and others, chapter 10: the orange and the apple.
    walk = chalkboard.descent(patterns=[[1, -1, -1], [1, 1, -1]], targets=[-1, 1], rate=0.2, updates=3)
    assert floats(walk.points[1:]) == pytest.approx(
        np.array([[-0.4, 0.4, 0.4], [0.16, 0.96, -0.16], [0.016, 1.104, -0.016]])
    )
    assert (walk.eigenvalues.tolist(), walk.minimum.tolist()) == ([0, 2, 4], [0, 1, 0])


def test_half_the_error_is_half_the_rate():
    link = {"patterns": [[1, 2], [0, 1], [3, 1]], "targets": [1, 0, 2], "bias": 1}
    for rule in ("lms", "batch"):
        full, half = (
            chalkboard.descent(**link, rule=rule, loss=loss, rate=rate)
            for loss, rate in (("squared", 0.01), ("half", 0.02))
        )
        assert full.w.tolist() == half.w.tolist()
        assert half.rate_limit == 2 * full.rate_limit


@pytest.mark.parametrize("seed", range(6))
def test_from_zero_the_first_step_is_hebbs_and_the_limit_is_the_pseudoinverses(seed):
    rng = np.random.default_rng(seed)
    p, t = rng.integers(-2, 3, (4, 2)) @ rng.integers(-1, 2, (2, 3)), rng.integers(-3, 4, 4)
    rate = round(3.6 / np.linalg.norm(p, 2) ** 2, 4)
    walk = chalkboard.descent(patterns=p, targets=t, rule="batch", rate=rate, updates=1000)
    assert floats(walk.points[1]) == pytest.approx(rate / 2 * t @ p)
    assert floats(walk.minimum) == pytest.approx(np.linalg.pinv(p) @ t)
    # In closed form, what is left of the way is multiplied by I − ρA at each update.
    left = np.linalg.matrix_power(np.eye(3) - rate / 2 * p.T @ p, 1000)
    assert floats(walk.w) == pytest.approx((np.eye(3) - left) @ np.linalg.pinv(p) @ t)


def test_shapes_and_eigenvalues_against_sympy():
    rng = np.random.default_rng(0)
    for _ in range(150):
        size = rng.integers(1, 4)
        half, d = rng.integers(-1, 2, (size, size)), rng.integers(-1, 2, size)
        a = half @ half.T if rng.random() < 0.6 else half + half.T
        land, oracle = Landscape(quadratic(a, d)), sympy.Matrix(a)
        assert floats(land.eigenvalues) == pytest.approx(np.linalg.eigvalsh(a), abs=1e-12)
        if oracle.is_positive_semidefinite:
            solvable = oracle.rank() == oracle.row_join(sympy.Matrix(d)).rank()
            assert land.shape == ("bowl" if oracle.det() else "trough" if solvable else "chute")
        else:
            assert land.shape == ("ridge" if oracle.is_negative_semidefinite else "saddle")


def test_the_stable_limit_is_judged_exactly():
    land = Landscape(quadratic([[10, -6], [-6, 10]], [0, 0]))
    eighth, hair = exact([1])[0] / 8, exact([1])[0] / 10**30
    assert [land.stability(eighth + k * hair) for k in (-1, 0, 1)] == ["definite", "semidefinite", "neither"]


def test_a_long_walk_goes_on_in_floats_and_stops_before_it_overflows():
    walk = chalkboard.descent([[2]], w=[1], rate="1/3", updates=300)
    assert float(walk.w[0]) == pytest.approx(3.0**-300, rel=1e-10)
    assert chalkboard.descent([[2]], w=[1], rate=500, updates=1000).overflowed


def test_the_race_in_the_valley_is_as_its_prompt_says():
    link = {"w": [-4, 1], "rate": 0.01, "updates": 60, "beside": "momentum,adam"}
    walk = chalkboard.descent([[2, 0], [0, 50]], **link)
    momentum, adam, simple = (
        floats(w) ** 2 @ [1, 25] for w in (*(p.points[-1] for p in walk.rivals.values()), walk.w)
    )
    assert momentum < simple < 10 < adam


def test_the_two_by_two_example():
    # Matt Mazur, A Step by Step Backpropagation Example.
    step = chalkboard.backprop()
    assert step.outputs.ravel() == pytest.approx([0.75136507, 0.772928465], abs=1e-8)
    assert step.loss == pytest.approx(0.298371109, abs=1e-9)
    assert step.updated[0] == pytest.approx(
        np.array([[0.35, 0.149780716, 0.199561432], [0.35, 0.249751144, 0.299502287]]), abs=1e-9
    )
    assert step.updated[1] == pytest.approx(
        np.array([[0.6, 0.35891648, 0.408666186], [0.6, 0.51130127, 0.561370121]]), abs=1e-9
    )


def test_a_relu_network_stays_exact():
    step = chalkboard.backprop(
        [1, 2],
        [1],
        w1=[[1, "1/2"], [-1, 1]],
        w2=[[1, "-1/2"]],
        b2=["1/2"],
        activations="relu,linear",
        rate="1/20",
    )
    assert str(step.loss) == "1/2"
    assert [str(u) for u in step.updated[0].ravel()] == ["-1/20", "19/20", "2/5", "1/40", "-39/40", "21/20"]


BY_HAND = {
    "logistic": lambda s: 1 / (1 + np.exp(-s)),
    "tanh": np.tanh,
    "softplus": lambda s: np.log(1 + np.exp(s)),
    "relu": lambda s: s * (s > 0),
    "linear": lambda s: s,
    "softmax": lambda s: np.exp(s) / np.exp(s).sum(axis=0),
}


@pytest.mark.parametrize("last", LAYER_FUNCTIONS)
@pytest.mark.parametrize("loss", ["half", "squared", "cross_entropy"])
def test_every_output_and_loss_against_finite_differences(last, loss):
    rng, names = np.random.default_rng(1), ["tanh", "relu", last]
    weights, x = [rng.normal(size=shape) for shape in ((4, 3), (3, 5), (3, 4))], rng.normal(size=(2, 3))
    t = rng.dirichlet([1, 1, 1], 3).T
    if loss == "cross_entropy" and last not in ("logistic", "softmax"):
        with pytest.raises(chalkboard.InputError, match="logistic or softmax"):
            chalkboard.backprop(loss=loss, activations=last)
        return

    def cost():
        a = x
        for u, name in zip(weights, names, strict=True):
            a = BY_HAND[name](u[:, 1:] @ a + u[:, :1])
        if loss != "cross_entropy":
            return ((t - a) ** 2).sum() / (6 if loss == "half" else 3)
        return -(t * np.log(a) + (last == "logistic") * (1 - t) * np.log(1 - a)).sum() / 3

    step = backprop(Problem(weights, names, loss, np.vstack([np.ones(3), x]), t, 0.1))
    assert step.loss == pytest.approx(cost())
    for u, g in zip(weights, step.gradients, strict=True):
        for place in np.ndindex(u.shape):
            u[place] += 1e-7
            assert g[place] == pytest.approx((cost() - step.loss) / 1e-7, abs=1e-4)
            u[place] -= 1e-7


def test_a_rounded_number_is_not_padded_with_zeros():
    assert [plain.decimal(x, 6) for x in (8016011.33, 8016010, 123456.7)] == [
        "8.01601e6",
        "8016010",
        "123457",
    ]
