"""Standard exercises, typed in as their books state them, with the books' answers."""

from html import unescape

import numpy as np
import pytest

import chalkboard
from chalkboard.explain.export import as_markdown
from chalkboard.explain.practice import worksheet
from chalkboard.lessons import practice
from chalkboard.links.inputs import Inputs
from tests.pages.visiting import SPECS, buttons, edit, reply, says, text_of, views, visit

AND = {"points": "[[1,1],[1,0],[0,1],[0,0]]", "labels": "[1,-1,-1,-1]"}


def test_fausetts_perceptron_with_a_threshold():
    result = chalkboard.perceptron(**AND, book="fausett", threshold=0.2)
    assert (result.w.tolist(), result.epoch, result.mistake_counts[-1]) == ([-4, 2, 3], 10, 0)
    assert says(visit("perceptron", AND, book="fausett", threshold="0.2"), "As in Fausett", "b = w_0 = -4")


def test_choosing_a_book_sets_its_rule_and_an_old_link_keeps_its_own():
    texts = reply(edit(visit("perceptron", AND), {"do": "assign", "texts": {"book": "hagan"}}))["texts"]
    assert (texts["rule"], texts["notation"], texts["threshold"]) == ("online", "hagan", "")
    assert says(visit("perceptron", AND, notation="hagan"), "In force: all mistakes at once")


def test_hagans_two_neurons():
    points = [[1, 1], [1, 2], [2, -1], [2, 0], [-1, 2], [-2, 1], [-1, -1], [-2, -2]]
    codes = [[0, 0], [0, 0], [0, 1], [0, 1], [1, 0], [1, 0], [1, 1], [1, 1]]
    result = chalkboard.perceptron(points, codes, w=[[1, 1, 0], [1, 0, 1]], book="hagan")
    assert result.w.tolist() == [[-1, -2, 0], [0, 0, -2]]
    # W = −2I with b = (−1, 0) gives the code 0 0 where x₁ > −1/2 and x₂ > 0.
    region = result.figure().data[0]
    assert (np.nanmin(region.x), np.nanmin(region.y)) == pytest.approx((-0.5, 0))


def test_the_table_can_be_read_to_its_end():
    link = AND | {"book": "fausett", "threshold": "0.2"}
    assert says(visit("perceptron", link), "-4,\\ 2,\\ 3", key="working")
    (pager,) = (view for view in views(visit("perceptron", link)) if view["view"] == "stepper")
    pages = "".join(
        text_of(visit("perceptron", link, rows=str(n + 1)), "working") for n in range(pager["count"])
    )
    assert all(f"|{n}|$" in pages for n in range(len(chalkboard.perceptron(**link).weights)))


def test_fausetts_hebb_net():
    link = {
        "patterns": "[[1,1],[1,-1],[-1,1],[-1,-1]]",
        "targets": "[[1],[-1],[-1],[-1]]",
        "bias": "1",
        "output": "sign",
    }
    result = chalkboard.hebb(**link)
    assert [result.weights_after(n)[0].tolist() for n in (1, 2, 3, 4)] == [
        [1, 1, 1],
        [0, 0, 2],
        [-1, 1, 1],
        [-2, 2, 2],
    ]
    assert result.hebb.outputs.ravel().tolist() == [2, -2, -2, -6]
    assert says(visit("hebb", link), "Hebb 4 of 4")


def test_hagans_autoassociator():
    link = {"patterns": "[[1,1,-1,1,-1,-1],[-1,1,1,1,1,-1]]", "start": "[1,1,1,1,1,-1]"}
    assert chalkboard.recall(**link).recalls["hebb"].net.tolist() == [-2, 6, 2, 6, 2, -6]
    assert says(visit("recall", link), "Hebb:** the output is pattern 2")


def test_hopfields_updates_in_a_chosen_order():
    result = chalkboard.recall(
        patterns=[[0, 1, 1, 0, 1], [1, 0, 1, 0, 1]], start=[1] * 5, order=[2, 4, 3, 5, 1], mode="async"
    )
    visits = result.recalls["hebb"].visits
    assert [(each.unit + 1, each.net) for each in visits] == [
        (2, -2),
        (4, -4),
        (3, 2),
        (5, 2),
        (1, 0),
        (2, -2),
        (4, -4),
    ]
    assert visits[-1].state.tolist() == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("rule", ["hebb", "pinv"])
def test_the_energy_is_that_of_each_state_and_never_rises(rule):
    result = chalkboard.recall(mode="async", noise=40, hide="top")
    p = result.pictures.reshape(6, -1).T
    w = p @ (p.T if rule == "hebb" else np.linalg.pinv(p))
    np.fill_diagonal(w, 0)
    visits = result.recalls[rule].visits
    assert [float(each.energy) for each in visits] == pytest.approx(
        [-each.state @ w @ each.state / 2 for each in visits]
    )
    assert (np.diff([each.energy for each in visits]) <= 0).all()


def test_hagans_adaline():
    app = visit(
        "descent", patterns="[[1,-1,-1],[1,1,-1]]", targets="[-1,1]", rate="0.2", updates="3", tab="working"
    )
    assert says(app, "1 & 0 & -1 \\\\ 0 & 1 & 0", "\\lambda(R) = 0,\\ 1,\\ 2", key="working")
    assert says(app, "\\frac{2}{125},\\ \\frac{138}{125},\\ -\\frac{2}{125}", "= \\frac{1}{2} = 0.5")


def test_goodfellows_xor():
    link = {"hidden": "[[0,1,1],[-1,1,1]]", "output": "[0,1,-2]", "activation": "relu", "last": "linear"}
    assert chalkboard.xor(**link).outputs.tolist() == [0, 1, 1, 0]
    assert says(visit("xor", link), "All 4")


def test_polynomials_in_t_and_complex_ones():
    assert says(visit("gram_schmidt", functions="[1,t,t^2]"), "t^{2} - \\frac{1}{3}")
    assert says(visit("gram_schmidt", functions="[i,x]"), "Rank 2")
    with pytest.raises(chalkboard.InputError, match="all in x"):
        chalkboard.gram_schmidt(functions="[x,t]")


def test_the_projection_matrix_is_named():
    app = visit("pseudoinverse", matrix="[[1,0],[1,1],[1,2]]", b="[6,0,0]", all="1")
    assert says(
        app,
        "projection matrix",
        "\\frac{5}{6} & \\frac{1}{3} & -\\frac{1}{6}",
        "5 \\\\ 2 \\\\ -1",
        key="working",
    )


def test_practice_goes_on_while_a_point_is_misclassified():
    link = {"topic": "perceptron", "own": "[[1],[2]]", "labels": "[1,-1]", "rule": "online", "updates": "1"}
    app = visit("practice", link, answers='["0,0","-1,-2"]')
    assert says(app, "training is not over")
    assert says(app, "Updates asked for: 1", key="inputs")
    assert says(edit(app, buttons(app)["Go on with more updates"]), "2 of 6 steps")


@pytest.mark.parametrize("vectors", ["[[1,i]]", str([[1, k] for k in range(14)])])
def test_practice_is_not_offered_where_it_would_fail(vectors):
    assert "yourself" not in "".join(
        unescape(each.proto.body) for each in visit("gram_schmidt", vectors=vectors).get("html")
    )


def test_the_key_opens_with_the_answers_and_starts_with_ones_own_problem():
    spec = SPECS["practice"]
    for own, first in (("[[3,4]]", "\\frac{3}{5},\\ \\frac{4}{5}"), ("[[0,0]]", "| 2 |")):
        inputs = Inputs(spec, spec.complete({"topic": "gram_schmidt", "own": own, "count": "2"}))
        teller = practice.teller(inputs)
        key = as_markdown(worksheet(practice.sheet(inputs), "", True, teller), teller.voice)
        assert key.index("The answers") < key.index(first) < key.index("Problem 1")


def test_explanations_that_misled():
    app = visit("recall", mode="repeat", noise="0", probe="2", pictures="010.111.010,010.101.010,010.111.010")
    assert "stillstores" not in text_of(app)
    assert says(app, "diagonal set to 0")
    link = reply(edit(visit("recall", probe="3"), {"do": "follow", "page": "hebb"}))["destination"]["link"]
    assert says(visit("hebb", link), "Wp_{3}", "(`0`)", key="working")
    crowd = {
        "patterns": str(np.eye(13, dtype=int)[:5].tolist() + [[1] + [0] * 12] * 8),
        "targets": str([[1]] * 13),
    }
    assert says(visit("hebb", crowd, tab="crosstalk"), "$p_{6}$", "the other 8", key="working")
    assert says(visit("vectors", u="[1,0]", v="[-cos(pi/2),1]"), "Orthogonal")
    assert says(visit("vectors", u="[1,0]", v="[-1e-20,1]"), "Opposed", "\\theta > 90")
