"""What is said of a failed run is true, and its button works."""

from itertools import product

import numpy as np
import pytest

from chalkboard.explain.markdown import as_text
from chalkboard.lessons import mlp
from chalkboard.links.inputs import Inputs
from chalkboard.links.mlp import SPEC

NAMES = ("dataset", "activation", "optimiser", "rate", "hidden", "l2")
GRID = list(
    product(
        ["xor", "circle", "moons"],
        ["tanh", "logistic", "relu"],
        ["descent", "adam"],
        ["0.003", "0.1", "10"],
        ["1", "2", "8"],
        ["0", "0.03"],
    )
)


def opened(**link):
    return Inputs(SPEC, SPEC.complete(link))


def said(**link):
    return as_text(mlp.document(opened(**link)).answer)


def hidden_values(run):
    """By hand, from the recorded weights."""
    (u, _), x = run.weights(-1), run.data.inputs(run.data.points[run.data.train])
    return u @ x


def test_over_a_grid_no_statement_is_false_and_one_click_solves_it():
    cured = 0
    for values in GRID:
        link = dict(zip(NAMES, values, strict=True)) | {"size": "60", "epochs": "150"}
        inputs = opened(**link)
        text, job = as_text(mlp.document(inputs).answer), mlp.experiments(inputs)
        assert ("Solved" in text) == (job is None)
        if job is None:
            continue
        found, run = job.result, job.result.run
        assert ("solves it." in text) != ("No single change" in text), link
        if "Dead" in text:
            assert f"{round(100 * (hidden_values(run) <= 0).all(axis=1).mean())}%" in text
        if "Saturated" in text:
            assert (np.abs(hidden_values(run)) > 2.99).mean() >= 0.85
        assert "Only linear" not in text
        if found.cure:
            remedy = mlp.changes_to(run, found.cure.change.settings, found.cure.change.seed)
            assert len(remedy) == 1, link
            assert mlp.experiments(opened(**link | remedy)) is None, link
            cured += 1
    assert len(GRID) >= 300
    assert cured > 50


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ({"activation": "logistic", "optimiser": "descent"}, "At rate", "units"),
        ({"hidden": "2", "optimiser": "descent", "rate": "10"}, "At rate 3,", "small"),
        ({"hidden": "2", "start": "zero"}, "Symmetric start", "No single"),
        ({"hidden": "1", "l2": "0.03"}, "solves it", "Without the penalty"),
        (
            {"dataset": "own", "labels": "[0,0,0,1]", "hidden": "0", "l2": "1", "test": "0"},
            "Without the penalty",
            "linear",
        ),
        ({"dataset": "moons", "noise": "0.5"}, "No single change", "learning"),
        (
            {"dataset": "moons", "size": "60", "noise": "0.6", "test": "50", "epochs": "150"},
            "Overfitting",
            "Solved",
        ),
    ],
)
def test_reasons_that_were_false(link, true, false):
    text = said(**link)
    assert true in text
    assert false not in text
