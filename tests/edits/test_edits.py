"""Edits and messages, without a browser."""

import json

import pytest

from algorithms.errors import InputError
from chalkboard.edits import loading
from chalkboard.edits.actions import Draft
from chalkboard.edits.exchange import MissingText, from_link, from_message
from chalkboard.lessons import recall
from chalkboard.links import pseudoinverse
from chalkboard.links.inputs import Inputs, remembered
from tests.pages.visiting import SPECS


def edited(page, link, *edits):
    draft = Draft(SPECS[page], SPECS[page].complete(link))
    for edit in edits:
        draft.apply(edit)
    return draft


def pasted(name, text):
    return {"do": loading.paste.__name__, "name": name, "text": text}


def message(reply, *edits, long=None):
    kept = {name: reply[name] for name in ("language", "texts", "good")}
    return json.loads(json.dumps(kept | {"number": 1, "edits": edits, "held": [], "long": long or {}}))


runs = []


@remembered
def height(inputs):
    runs.append("height")
    return len(inputs[pseudoinverse.MATRIX])


@remembered
def terms(inputs):
    runs.append("terms")
    return height(inputs) + inputs[pseudoinverse.DEGREE]


def test_a_result_follows_whatever_it_read_however_indirectly():
    spec, cache = SPECS["pseudoinverse"], {}

    def given(**link):
        runs.clear()
        return terms(Inputs(spec, spec.complete(link), cache=cache)), list(runs)

    assert given(matrix="[[1],[2]]") == (2, ["terms", "height"])
    assert given(matrix="[[1],[2]]", cutoff="-5") == (2, [])
    assert given(matrix="[[1],[2]]", degree="3") == (5, ["terms"])
    assert given(matrix="[[1]]", degree="3") == (4, ["terms", "height"])


def test_a_function_that_could_capture_an_unwatched_value_is_refused():
    captured = []
    with pytest.raises(AssertionError):
        remembered(lambda inputs: captured)


@pytest.mark.parametrize(
    ("page", "old", "name", "text", "cleared"),
    [
        (
            "hebb",
            {"patterns": "[[1,0]]", "targets": "[[1]]", "probe": "[1,1]", "start": "[[1,1]]"},
            "patterns",
            "[1 2 3]",
            {"targets": "", "probe": "", "start": ""},
        ),
        (
            "perceptron",
            {"points": "[[1]]", "labels": "[a]", "w": "[1,1]", "positive": "2"},
            "points",
            "1\t2\tx\n3\t4\ty",
            {"w": "", "positive": "0", "labels": "[x,y]"},
        ),
        (
            "mlp",
            {"points": "[[1,2,3]]", "use": "3", "task": "values", "up": "3"},
            "points",
            "1\t2\tx\n3\t4\ty",
            {"use": "", "task": "auto", "up": "2"},
        ),
        (
            "practice",
            {"topic": "gram_schmidt", "own": "[[1]]", "answers": '["1"]'},
            "own",
            "[1 2; 3 4]",
            {"answers": ""},
        ),
    ],
)
def test_new_data_clears_what_belonged_to_the_old(page, old, name, text, cleared):
    assert edited(page, old, pasted(name, text)).texts.items() >= cleared.items()


def test_a_b_that_came_ahead_of_its_matrix_stays():
    draft = edited("pseudoinverse", {}, pasted("b", "[7 8]"), pasted("matrix", "[1 2; 3 4]"))
    assert draft.texts["b"] == "[7,8]"
    draft.apply(pasted("matrix", "[5 6; 7 8]"))
    assert draft.texts["b"] == ""


def test_a_paste_that_is_too_large_changes_nothing_and_keeps_its_text():
    text = "[" + "1;" * 61 + "]"
    draft = edited("hebb", {}, pasted("patterns", text))
    asked = loading.question(draft, SPECS["hebb"].by_name["patterns"])
    assert (asked.text, asked.error.code, draft.texts["targets"]) == (text, "size", "[[1],[-1]]")


def test_edits_aimed_at_data_that_is_gone_do_no_harm():
    stroke = {"do": recall.paint.__name__, "picture": 0, "cells": [[0, 0], [7, 7]], "bit": 1}
    assert edited("recall", {"pictures": "000.000.000"}, stroke).texts["pictures"] == "100.000.000"


def test_any_session_gives_the_same_reply_and_asks_for_a_long_text_that_it_lacks():
    spec, held = SPECS["pseudoinverse"], {}
    matrix = str([[k, k * k] for k in range(900)]).replace(" ", "")
    first = from_link(spec, {"matrix": matrix}, "en").reply(spec, held)
    assert first["texts"]["matrix"] == {"long": next(iter(first["long"]))}
    edit = {"do": "set_cell", "name": "matrix", "row": 0, "column": 1, "text": "5", "start": []}
    with pytest.raises(MissingText):
        from_message(spec, message(first, edit), {}, {})
    same_session = from_message(spec, message(first, edit), held, {})
    after_restart = from_message(spec, message(first, edit, long=first["long"]), {}, {})
    assert same_session.texts["matrix"] == after_restart.texts["matrix"] == "[[0,5]" + matrix[6:]


def test_an_edit_that_cannot_be_made_is_answered_and_the_next_still_counts():
    spec = SPECS["vectors"]
    edits = {"do": "from_another_release"}, {"do": "assign", "texts": {"u": "[1,1]"}}
    exchange = from_message(spec, message(from_link(spec, {}, "en").reply(spec, {}), *edits), {}, {})
    assert exchange.texts["u"] == "[1,1]"
    assert [notice.code for notice in exchange.effects.notices] == ["failed_edit"]


def test_a_row_past_the_limit_is_refused_and_the_grid_stays():
    draft = edited("practice", {"topic": "gram_schmidt", "own": str([[1]] * 12)})
    with pytest.raises(InputError, match="size"):
        draft.apply({"do": "change_rows", "blanks": {"own": "0"}, "how": "add"})
    assert len(draft.cells(SPECS["practice"].by_name["own"])) == 12
