from dataclasses import replace

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from algorithms import datasets, luck, shapes
from algorithms.activations import ACTIVATIONS
from algorithms.errors import InputError
from algorithms.inspection import backprop_step, confusion, output_sums, telling_frames
from algorithms.network import layers_of
from algorithms.runs import SOLVED, Settings, Training, many_seeds, train
from algorithms.training import initial_weights, penalty_gradient, summed_gradient
from chalkboard.links.mlp import SPEC
from tests.support import CASES


def data_of(name, size=250, test=0, **options):
    return datasets.split(*shapes.sample(name, size, 0.03, 0), shapes.SHAPES[name].classes, test, **options)


def floats(values):
    return np.array(values, float)


@pytest.mark.parametrize("activation", ["logistic", "tanh", "softplus", "relu", "linear"])
@pytest.mark.parametrize("cross_entropy", [True, False])
@pytest.mark.parametrize(("name", "size"), [("moons", 20), ("blobs", 600), ("hills", 20)])
def test_gradients_match_finite_differences(activation, cross_entropy, name, size):
    data, settings = (
        data_of(name, size),
        Settings((3, 2), activation, cross_entropy=cross_entropy, l1=0.01, l2=0.1),
    )
    sizes, batch = data.sizes(settings.hidden), data.batch(data.train)
    u, network = (
        initial_weights(sizes, ACTIVATIONS[activation], np.random.default_rng(0)),
        settings.network(data),
    )

    def cost():
        weights = np.concatenate([layer[:, 1:].ravel() for layer in layers_of(u, sizes)])
        return (
            network.loss.cost(summed_gradient(network, u, *batch)[1], batch[1]).mean()
            + 0.01 * abs(weights).sum()
            + 0.05 * weights @ weights
        )

    differences = []
    for k, before in enumerate(u.copy()):
        u[k] = before + 1e-7
        above = cost()
        u[k] = before - 1e-7
        differences.append((above - cost()) / 2e-7)
        u[k] = before
    gradient = summed_gradient(network, u, *batch)[0] / size + penalty_gradient(network, u)
    assert gradient == pytest.approx(differences, abs=1e-6)


def test_one_step_of_the_textbook_network():
    inputs, expected = CASES["backprop-1-2-1"]["input"], CASES["backprop-1-2-1"]["expected"]

    def flat(case):
        return floats([*np.column_stack([case["b1"], case["W1"]]).ravel(), case["b2"], *case["W2"]])

    data = datasets.split(np.ones((1, 1)), np.array([1 + np.sin(np.pi / 4)]), 0, scale=False)
    run = train(data, Settings((2,), "logistic", "descent", rate=0.1, epochs=1, start=tuple(flat(inputs))), 0)
    step = backprop_step(run, 0, 0)
    assert step.values[1][1:, 0] == pytest.approx(floats(expected["a1"]), rel=1e-12)
    assert step.outputs.item() == pytest.approx(float(expected["a2"]), rel=1e-12)
    assert np.vstack(step.deltas).ravel() == pytest.approx(
        floats([*expected["s1"], expected["s2"]]), rel=1e-12
    )
    assert np.concatenate([u.ravel() for u in step.updated]) == pytest.approx(flat(expected), rel=1e-12)
    assert run.parameters[1] == pytest.approx(flat(expected), rel=1e-12)


def xor_outputs(start, rate, epochs):
    # The cases halve the summed error of four points, and we take its mean, so our rate is twice theirs.
    data = data_of("xor", scale=False)
    run = train(data, Settings((2,), "logistic", "descent", False, 2 * rate, epochs, start=start), 0)
    return 1 / (1 + np.exp(-output_sums(run, np.array([-1]), data.points).ravel())), run.losses[-1]


def test_a_zero_start_never_breaks_symmetry():
    outputs, loss = xor_outputs((0,) * 9, 1, 1000)
    assert (outputs.tolist(), loss) == ([0.5] * 4, 0.25)


@pytest.mark.parametrize("rate", [0.01, 1])
def test_a_start_that_stalls(rate):
    inputs, expected = CASES["xor-stalls"]["input"], CASES["xor-stalls"]["expected"][f"rate_{rate}"]
    first = np.column_stack([floats(inputs["b1"]), floats(inputs["W1"])])
    outputs, loss = xor_outputs(tuple(floats([*first.ravel(), inputs["b2"], *inputs["W2"]])), rate, 10_000)
    assert outputs == pytest.approx(floats(expected["outputs"]), abs=1e-8)
    assert loss == pytest.approx(float(expected["mse"]), abs=1e-8)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize(("optimiser", "solver"), [("adam", "adam"), ("momentum", "sgd")])
def test_training_follows_scikit_learn(optimiser, solver):
    data = data_of("blobs", 90, scale=False)
    run = train(data, Settings((5,), optimiser=optimiser, rate=0.01, epochs=30), 0)
    options = {"alpha": 0, "batch_size": 90, "nesterovs_momentum": False, "warm_start": True, "max_iter": 1}
    # The first fit only sets the network up. A low loss there must not end the second one early.
    options |= {"random_state": 0, "n_iter_no_change": 99}
    theirs = MLPClassifier((5,), "tanh", solver=solver, learning_rate_init=0.01, **options).fit(
        data.points, data.answers
    )
    theirs.coefs_ = [u[:, 1:].T.copy() for u in run.weights(0)]
    theirs.intercepts_ = [u[:, 0].copy() for u in run.weights(0)]
    theirs.set_params(max_iter=30).fit(data.points, data.answers)
    assert theirs.loss_curve_[1:] == pytest.approx(run.losses[:30], rel=1e-4)


@pytest.mark.parametrize("name", shapes.SHAPES)
def test_each_data_set_opens_with_settings_that_solve_it(name):
    link = SPEC.complete({"dataset": name})
    hidden = tuple(map(int, link["hidden"].split(",")))
    study = luck.variations(Settings(hidden, rate=float(link["rate"]), epochs=int(link["epochs"])), "none")
    assert max(luck.fill_in(study, data_of(name, test=int(link["test"])), range(1000, 1100))) == 1
    assert len(study[0].losses) == 100
    assert study[0].solved >= (99 if name == "xor" else 95)


@pytest.mark.parametrize("batch", [0, 7])
def test_pieces_new_ends_and_other_seeds_change_nothing(batch):
    data, settings = data_of("moons", 40), Settings((3,), epochs=150, batch=batch)
    whole = train(data, settings, 5)
    pieces = Training(data, replace(settings, epochs=100), [5])
    while not pieces.finished:
        pieces.advance(13)
    pieces.end_at(150)
    pieces.advance(999)
    assert np.array_equal(pieces.run().parameters, whole.parameters)
    several = many_seeds(data, settings, [4, 5, 6])
    several.advance(999)
    assert several.losses[-1][1] == pytest.approx(whole.losses[-1])


def test_stopping_when_solved():
    run = train(data_of("circle"), Settings(stop_when_solved=True), 0)
    assert run.scores[-1] >= SOLVED > run.scores[:-1].max()


def test_test_rows_do_not_touch_the_scaling():
    points, classes = shapes.sample("blobs", 60, 0, 0)
    data = datasets.split(points, classes, 3, 25)
    points = points.copy()
    points[data.test] = 1e6
    assert np.array_equal(datasets.split(points, classes, 3, 25).centre, points[data.train].mean(axis=0))
    assert np.bincount(classes[data.test]).tolist() == [5, 5, 5]


def test_ten_classes():
    classes = np.arange(200) % 10
    points = np.column_stack([np.cos(classes * 0.6), np.sin(classes * 0.6)]) * 1000
    run = train(datasets.split(points, classes, 10), Settings(), 0)
    assert np.array_equal(confusion(run, -1, run.data.train), 20 * np.eye(10))


def test_frames_dwell_on_the_learning():
    run = train(data_of("xor"), Settings(epochs=20_000), 0)
    epochs = run.epochs[telling_frames(run, 100)]
    assert (epochs[0], epochs[-1]) == (0, 20_000)
    assert np.median(epochs) < 200


def test_too_much_work_is_refused_before_it_starts():
    with pytest.raises(InputError, match="too_much_training"):
        Training(data_of("spiral", 5000), Settings((32,) * 6, epochs=100_000), [0])


def test_an_unknown_data_set_is_refused():
    with pytest.raises(InputError, match="choice"):
        shapes.sample("spirals", 10, 0, 0)
