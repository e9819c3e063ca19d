"""What the presets and answers claim is what the pages then show."""

import re
from urllib.parse import parse_qsl

import pytest

from algorithms import datasets, pictures, shapes
from algorithms.capacity import against_noise
from algorithms.inspection import gradient_sizes
from algorithms.recall import memories
from algorithms.runs import Settings, train
from chalkboard.links import mlp
from chalkboard.text import catalogue
from tests.pages.visiting import buttons, edit, reply, says, text_of, visit
from tests.support import load

SINE = {
    "points": "[[1]]",
    "labels": "[1+sin(pi/4)]",
    "scale": "0",
    "hidden": "2",
    "activation": "logistic",
    "optimiser": "descent",
    "rate": "0.1",
    "epochs": "1",
    "weights": "[-0.48,-0.27,-0.13,-0.41,0.48,0.09,-0.17]",
    "tab": "step",
}
# A link, with phrases of its answer and of its working. All were worked by hand.
CLAIMS = load("claims.json")


@pytest.mark.parametrize("name", CLAIMS)
def test_claim(name):
    app = visit(name.split(".")[0], CLAIMS[name]["link"])
    assert says(app, *CLAIMS[name].get("answer", []))
    assert says(app, *CLAIMS[name].get("working", []), key="working")


@pytest.mark.parametrize("cause", mlp.FAILURES)
def test_each_failure_fails_and_one_click_mends_it(cause):
    app = visit("mlp", mlp.FAILURES[cause])
    assert says(app, "✗")
    if f"mlp.why.{cause}" in catalogue("en"):
        assert says(app, f"**{catalogue('en')[f'mlp.failure.{cause}']}.**")
    assert "nan" not in text_of(app)
    edit(app, next(iter(buttons(app).values())))
    assert "Solved" in text_of(app) or (
        cause == "overfit" and "Stopatepoch" not in "".join(buttons(app)).replace(" ", "")
    )


def test_a_pinned_run_is_in_the_link_and_names_its_data_and_seed():
    app = visit("mlp", dataset="circle", seed="3", l2="0.001")
    edit(app, buttons(app)["Pin this run to compare"], {"do": "example", "name": "xor"})
    again = visit("mlp", parse_qsl(reply(app)["query"]))
    assert says(again, "Pinned (Circle, 250 points;", "seed 3, L2 penalty 0.001)")


def test_the_trainer_sends_its_step_to_the_diagram():
    app = visit("mlp", tab="step", epoch="7", sample="2", all="1")
    link = reply(edit(app, {"do": "follow", "page": "backprop"}))["destination"]["link"]
    new_bias = re.search(r"b\^2=\\begin\{bmatrix}([-.\d]+)", text_of(visit("backprop", link)))[1]
    assert says(app, "Sample 2, with the weights of epoch 7", new_bias, key="working")


@pytest.mark.parametrize("dataset", shapes.SHAPES)
def test_a_healthy_run_gets_no_warning(dataset):
    app = visit("mlp", dataset=dataset)
    assert says(app, "Solved")
    assert list(buttons(app)) == ["Train further", "Pin this run to compare"]


def test_the_textbook_step_on_the_page():
    app = visit("mlp", SINE, all="1")
    assert says(app, "0.320821", "0.446282", "-2.52165", "-0.0494509", "-0.265055", "0.732165", key="working")


def test_missing_values_and_text_columns_are_reported():
    points = '[[0,0,ann],[0,1,bo],[1,"",cy],[1,1,di],[1,0,ed],[2,2,flo]]'
    app = visit("mlp", points=points, labels="[No,yes,no,no,YES,NA]", columns="[a,b,who]")
    assert says(app, "2 of 6** (3, 6)", "Not used: `who` (free text)", "accuracy 100%")


def test_the_perceptron_says_which_name_is_plus_one():
    assert says(visit("perceptron", points="[[0],[1]]", labels="[dog,cat]"), "`dog` is +1")


def test_changing_a_setting_leaves_the_rewound_epoch():
    app = visit("mlp", epoch="5")
    assert reply(edit(app, {"do": "assign", "texts": {"hidden": "3"}}))["query"] == "dataset=xor&hidden=3"


def test_hidden_pixels_at_zero_recall_what_blank_ones_do_not():
    app = visit("recall", CLAIMS["recall.blank"]["link"], hidden="0")
    assert says(app, "Pseudoinverse:** every pixel")


def test_two_units_solve_xor_about_half_the_time():
    solved = re.search(r"(\d+)/100", text_of(visit("mlp", CLAIMS["mlp.narrow"]["link"]), "working"))
    assert 35 <= int(solved[1]) <= 65


def test_the_hidden_space_example_is_solved():
    assert says(visit("mlp", mlp.NARROW), "Solved")


def test_gradients_vanish_with_logistic_units_and_not_with_relu():
    data = datasets.split(*shapes.sample("circle", 250, 0.03, 0), 2, 20)
    runs = (
        train(data, Settings((6,) * 6, name, "descent", rate=0.1, epochs=1), 0)
        for name in ("logistic", "relu")
    )
    logistic, relu = (sizes[0] / sizes[-1] for sizes in (gradient_sizes(run, [0])[0] for run in runs))
    assert logistic < 0.001 < 0.05 < relu


def test_both_rules_agree_on_orthogonal_pictures_at_every_level_of_noise():
    patterns = pictures.orthogonal().reshape(6, -1)
    hebb, pinv = (
        against_noise(memory, patterns, False, 100, 0) for memory in memories(patterns, False)[0].values()
    )
    assert (hebb.mean == pinv.mean).all()


@pytest.mark.parametrize(("dataset", "epochs"), [("xor", "5"), ("spiral", "20"), ("curve", "20")])
def test_a_short_run_is_not_blamed_on_the_network(dataset, epochs):
    assert says(visit("mlp", dataset=dataset, epochs=epochs), "epochs, the same training solves it")


def test_failing_every_test_row_is_not_called_solved():
    assert "Solved" not in text_of(visit("mlp", dataset="xor", test="50"))


def test_resizing_there_and_back_restores_the_pictures():
    app = visit("recall", pictures="1010.0100.0011.1000")
    edit(app, {"do": "resize_pictures", "value": "3"})
    assert len(reply(app)["texts"]["pictures"].split(".")) == 3
    edit(app, {"do": "resize_pictures", "value": "4"})
    assert reply(app)["texts"]["pictures"] == "1010.0100.0011.1000"


def test_an_own_problem_keeps_its_rule_though_it_needs_no_update():
    app = visit("practice", topic="perceptron", own="[[1],[-1]]", labels="[1,-1]", w="[0,1]", rule="online")
    assert says(app, "one sample at a time", key="inputs")


@pytest.mark.parametrize(
    ("tab", "name", "stays"), [("probe", "probe", "Pseudoinverse"), ("unsupervised", "start", "Supervised")]
)
def test_a_part_whose_input_has_the_wrong_size_stays_in_place(tab, name, stays):
    app = edit(visit("hebb", tab=tab), {"do": "assign", "texts": {name: "[1,2]"}})
    assert reply(app)["faulty"]
    assert says(app, stays, key="working")
