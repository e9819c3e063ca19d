"""What a drag does to the inputs. The expected cells are worked by hand."""

import pytest

from chalkboard.edits.actions import Draft
from chalkboard.edits.scrubbing import stepped
from chalkboard.figures.parts import ranges_of
from chalkboard.lessons import gram_schmidt, hebb, mlp_edits, perceptron, pseudoinverse, vectors, xor
from tests.pages.visiting import SPECS

PICTURES = {
    "vectors": vectors.figure,
    "gram_schmidt": lambda inputs: gram_schmidt.figure(inputs, 1),
    "pseudoinverse": pseudoinverse.figure,
    "hebb": hebb.plane,
    "xor": xor.figure,
    "perceptron": lambda inputs: perceptron.film(inputs, 0).stages[0]["figure"],
}
AND = {"points": "[[0,0],[1,0],[0,1],[1,1]]", "labels": "[-1,-1,-1,1]"}


def opened(page, **link):
    return Draft(SPECS[page], SPECS[page].complete(link))


def picture(draft):
    return PICTURES[draft.spec.name](draft)


def drag(draft, handle, *path, held=False, **more):
    """As the browser does: with the edit and the frame that the picture gave. No handle is painting."""
    drawn = picture(draft)
    grab = drawn["grab"]
    edit = grab["paint"] if handle is None else grab["handles"][handle]["edit"]
    frame = grab["frame"] | {"ranges": ranges_of(drawn).tolist()}
    draft.apply(edit | {"path": path, "frame": frame, "held": held, **more})
    return draft.texts


@pytest.mark.parametrize(
    ("u", "to", "v"),
    [
        ("[3,4]", (-1.04, 2.46), "[-1,5/2]"),
        ("[3,4]", (1.55, 1.95), "[3/2,2]"),
        ("[3,4]", (-1.04, 0.71), "[-1,3/4]"),
        ("[3,4.5]", (2.96, 0.53), "[3,0.5]"),
        ("[300,400]", (-104, 246), "[-100,250]"),
        ("[sqrt(2),4]", (3.01, 0.49), "[3,1/2]"),
    ],
    ids=["grid", "parallel", "orthogonal", "decimals", "large", "root"],
)
def test_a_tip_snaps(u, to, v):
    assert drag(opened("vectors", u=u, v="[2,-1]"), 1, to)["v"] == v


def test_keys_pass_the_magnets_and_leave_the_other_coordinate_alone():
    texts = drag(opened("vectors", u="[3,4]", v="[1/3,sqrt(2)]"), 1, (1.02, 2**0.5), stepping=True)
    assert texts["v"] == "[1,sqrt(2)]"


def test_swinging_a_vector_on_to_another_drops_the_rank():
    draft = opened("gram_schmidt", vectors="[[3,1],[2,2]]")
    assert drag(draft, 1, (1.52, 0.46))["vectors"] == "[[3,1],[3/2,1/2]]"
    assert gram_schmidt.process(draft)[0].rank == 1


def test_axes_hold_in_a_drag_and_fit_again_at_the_edge_or_after_typing():
    draft = opened("vectors")
    before = ranges_of(picture(draft))
    drag(draft, 0, before[:, 1], held=True)
    assert (ranges_of(picture(draft)) == before).all()
    drag(draft, 0, (1, 1))
    assert (ranges_of(picture(draft)) == before).all()
    drag(draft, 0, before[:, 1])
    assert (ranges_of(picture(draft))[:, 1] > before[:, 1]).all()
    drag(draft, 0, (1, 1))
    draft.set_texts({"v": "[1,0]"})
    assert (ranges_of(picture(draft))[:, 1] < 2).all()


def test_a_drag_that_ends_where_it_began_changes_nothing():
    draft = opened("vectors")
    assert draft.texts == drag(opened("vectors"), 0, (4.01, 2.02))


def test_a_fits_points_keep_their_rows_of_powers():
    draft = opened("pseudoinverse", matrix="[[1,0,0],[1,1,1],[1,2,4],[1,4,16]]", b="[0,1,4,0]")
    assert drag(draft, 3, (3.01, 0))["matrix"] == "[[1,0,0],[1,1,1],[1,2,4],[1,3,9]]"
    texts = drag(draft, None, (-1, 2), (-1.01, 2.01))
    assert (texts["matrix"][-12:], texts["b"]) == ("9],[1,-1,1]]", "[0,1,4,0,2]")


def test_a_point_snaps_on_to_the_line_of_the_others():
    draft = opened("pseudoinverse", matrix="[[0],[3],[2]]", b="[0,1,3]", degree="1")
    assert drag(draft, 2, (1, 0.3))["b"] == "[0,1,1/3]"


def test_a_table_that_the_plot_does_not_show_whole_has_no_handles():
    draft = opened("pseudoinverse", matrix="[[0,7],[3,8],[2,9]]", b="[0,1,3]", degree="1", use="1")
    assert "grab" not in picture(draft)


def test_an_untyped_probe_is_dragged_off_the_first_pattern():
    draft = opened("hebb", patterns="[[2,0],[0,2]]", targets="[[1],[-1]]", tab="probe")
    assert drag(draft, 2, (1, 1.5)).items() >= {"probe": "[1,3/2]", "patterns": "[[2,0],[0,2]]"}.items()


def test_a_line_slides_turns_and_flips():
    draft = opened("xor")
    assert drag(draft, 0, (0.5, 0.51))["hidden"] == "[[-4,4,4],[-9,6,6]]"
    x, y = picture(draft)["grab"]["handles"][0]["at"]
    drag(draft, 1, (x, y - 0.4))
    bias, *normal = draft[SPECS["xor"].by_name["hidden"]][0]
    # As long as (4, 4), to the nearest whole number, and still through the place where it was held.
    assert normal == [0, -6]
    assert float(bias) == pytest.approx(6 * y, abs=0.5)
    draft = opened("xor")
    draft.apply(picture(draft)["grab"]["handles"][3]["press"])
    assert draft.texts["hidden"] == "[[-2,4,4],[9,-6,-6]]"


def test_a_starting_line_is_made_from_nothing_and_without_a_bias_only_turns():
    assert drag(opened("perceptron", **AND), 4, (0.5, 0.2))["w"] == "[-1/2,1,0]"
    assert drag(opened("perceptron", **AND, bias="0"), 4, (0, -0.3))["w"] == "[0,-1]"


def test_painting_adds_each_place_once_in_the_brushs_class():
    texts = drag(opened("perceptron", **AND, brush="2"), None, (0.5, 0.5), (0.51, 0.5), (1, 1), (0.5, 1))
    assert texts["points"].endswith("[1,1],[1/2,1/2],[1/2,1]]")
    assert texts["labels"] == "[-1,-1,-1,1,1,1]"


def test_moving_a_built_in_point_makes_the_data_ones_own_and_keeps_the_settings():
    draft = opened("mlp", dataset="xor", hidden="3", rate="0.2")
    frame = {"plot": "surface", "ranges": [[0, 1], [0, 1]], "units": [0.1, 0.1], "decimals": True}
    draft.apply(
        {"do": mlp_edits.move_example.__name__, "row": 0, "path": [[0.31, 0]], "frame": frame, "held": False}
    )
    wanted = {
        "dataset": "own",
        "points": "[[0.3,0],[0,1],[1,0],[1,1]]",
        "hidden": "3",
        "rate": "0.2",
        "test": "0",
    }
    assert draft.texts.items() >= wanted.items()


@pytest.mark.parametrize(
    ("page", "flat", "deep"),
    [
        ("vectors", {}, {"u": "[1,2,3]", "v": "[4,5,6]"}),
        ("gram_schmidt", {"vectors": "[[3,1],[2,2]]"}, {"vectors": "[[1,1,1],[1,0,0]]"}),
        ("pseudoinverse", {}, {"matrix": "[[2,1],[1,1]]", "b": "[3,2]"}),
        ("perceptron", AND, {"points": "[[1,2,3],[4,5,6]]", "labels": "[0,1]"}),
    ],
)
def test_a_drag_aimed_at_data_that_is_gone_does_no_harm(page, flat, deep):
    grab, draft = picture(opened(page, **flat))["grab"], opened(page, **deep)
    frame = grab["frame"] | {"ranges": [[0, 1], [0, 1]]}
    for edit in filter(None, (grab["handles"][1]["edit"], grab["paint"])):
        draft.apply(edit | {"path": [[0.5, 0.5]], "frame": frame, "held": False})
    assert draft.texts == opened(page, **deep).texts


@pytest.mark.parametrize(
    ("text", "steps", "moved"),
    [
        ("3", -5, "-2"),
        ("0.25", 5, "0.30"),
        ("2/5", 3, "1"),
        ("1e-8", 1, "2e-8"),
        ("sqrt(2)", 1, "1+sqrt(2)"),
        ("", 2, "2"),
    ],
)
def test_a_number_moves_by_its_own_last_place(text, steps, moved):
    assert stepped(text, steps) == moved


def test_a_scrub_counts_from_its_start_and_stops_at_a_bound():
    draft = opened("perceptron", **AND, rate="2/5")
    for steps, rate in ((3, "1"), (4, "6/5"), (-40, "0")):
        draft.apply({"do": "scrub", "name": "rate", "grab": 7, "steps": steps})
        assert draft.texts["rate"] == rate
    draft = opened("vectors", u='["1/",4]')
    draft.apply({"do": "scrub", "name": "u", "grab": 8, "steps": 1})
    assert draft.texts["u"] == '["1/",4]'


def test_layers_and_units_stay_within_their_limits():
    draft = opened("mlp", dataset="xor", hidden="32")
    for edit, hidden in [
        ({"do": "change_units", "layer": 0, "by": 1}, "32"),
        ({"do": "change_layers", "by": 1}, "32,32"),
        ({"do": "change_units", "layer": 1, "by": -1}, "32,31"),
        ({"do": "change_layers", "by": -1}, "32"),
        ({"do": "change_layers", "by": -1}, "0"),
        ({"do": "change_units", "layer": 0, "by": 1}, "0"),
        ({"do": "change_layers", "by": 1}, "4"),
    ]:
        draft.apply(edit)
        assert draft.texts["hidden"] == hidden


def test_painting_mends_a_data_set_that_has_one_class_left():
    draft = opened("mlp", points="[[1,1],[0,1]]", labels="[1,1]", brush="2")
    frame = {"plot": "surface", "ranges": [[0, 1], [0, 1]], "units": [0.1, 0.1], "decimals": True}
    draft.apply({"do": mlp_edits.paint_examples.__name__, "path": [[0.5, 0]], "frame": frame, "held": False})
    assert draft.texts["labels"] == "[1,1,0]"
