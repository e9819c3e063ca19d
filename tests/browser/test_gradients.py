"""Descent, backpropagation by hand, and the trainer's experiments, over a slow line."""

from playwright.sync_api import expect

from tests.browser.using import (
    answer,
    cell,
    choose,
    drag,
    enter,
    expect_formula,
    expect_link,
    handle,
    link_of,
    paste_into,
    press,
    settle,
    unfold,
)


def is_green(page):
    return answer(page).evaluate("(box) => getComputedStyle(box).borderLeftColor") == "rgb(47, 143, 117)"


def test_the_start_is_dragged_and_the_rate_slides_past_its_limit(visit, line):
    page = visit("descent", through=line.address)
    drag(page, handle(page, "Tip of w"), (0, -1))
    expect_link(page, "w", "[0,-1]")
    assert is_green(page)
    page.get_by_role("slider").press("End")
    expect(answer(page)).to_contain_text("past its limit")
    assert not is_green(page)
    page.keyboard.press("Control+z")
    expect(answer(page)).to_contain_text("Stable")


def test_pairs_travel_from_hebb_to_descent_and_on_to_the_pseudoinverse(visit):
    page = visit("hebb", patterns="[[1,0],[1,1]]", targets="[[1],[-1]]")
    page.get_by_role("link", name="Reach it by gradient descent").click()
    expect_formula(answer(page), r"w^* = \left(1,\ -2\right)")
    page.get_by_role("link", name="Solve it in one move").click()
    expect_link(page, "matrix", "[[1,0],[1,1]]")
    assert link_of(page)["b"] == "[1,-1]"


def test_a_weight_is_picked_changed_and_stepped(visit, line):
    page = visit("backprop", through=line.address)
    weight = handle(page, "Layer 2, the weight from node 1 to unit 1")
    weight.click()
    # The worked example's own figure for this weight.
    expect_formula(page.locator(".st-key-working"), "0.082167")
    expect(page.locator(".st-key-working")).to_contain_text("That agrees")
    weight.press("ArrowUp")
    expect(cell(page, 1, 1, "W²")).to_have_value("0.5")
    page.keyboard.press("Control+z")
    press(page, "Step again from these weights")
    expect_formula(answer(page), r"J = 0.291028 \to")


def test_layers_and_units_are_added_in_a_hurry(visit, line):
    page = visit("backprop", through=line.address)
    unfold(page, "Layers and activations")
    choose(page, "Layers", "3")
    choose(page, "Units in 1", "3")
    choose(page, "Inputs", "1")
    settle(page)
    expect(answer(page)).to_contain_text("The loss falls")
    assert link_of(page)["w1"].startswith("[[0.15],[0.25],[")
    expect(cell(page, 2, 2, "W³")).to_be_visible()


def test_a_failed_run_is_mended_by_its_first_button(visit, line):
    page = visit("mlp", through=line.address, hidden="2", optimiser="descent", rate="10")
    expect(answer(page)).to_contain_text("At rate 3, the same training solves it")
    assert not is_green(page)
    press(page, "Pin this run to compare")
    press(page, "Lower the rate to 3")
    expect(answer(page)).to_contain_text("Solved")
    assert is_green(page)
    page.reload()
    expect(answer(page)).to_contain_text("Gradient descent at 10, seed 0")


def test_typed_weights_are_a_matrix_for_each_layer(visit, line):
    page = visit("mlp", through=line.address, hidden="2", weights="[1,2,3,4,5,6,7,8,9]")
    expect(cell(page, 2, 1, "Layer 1")).to_have_value("4")
    enter(cell(page, 1, 3, "Layer 2"), "1/")
    expect(page.get_by_role("alert")).to_contain_text("row 1, column 3")
    enter(cell(page, 1, 3, "Layer 2"), "1/2")
    enter(cell(page, 2, 2, "Layer 1"), "0")
    expect_link(page, "weights", "[1,2,3,4,0,6,7,8,1/2]")
    paste_into(cell(page, 1, 2, "Layer 1"), "[-1 -2; -3 -4]")
    expect_link(page, "weights", "[1,-1,-2,4,-3,-4,7,8,1/2]")
