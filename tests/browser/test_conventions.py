"""The books' conventions, chosen in a hurry over a slow line."""

from playwright.sync_api import expect

from tests.browser.using import (
    answer,
    cell,
    choose,
    enter,
    expect_formula,
    paste_into,
    press,
    settle,
    show_more,
    unfold,
)

AND = {"points": "[[1,1],[1,0],[0,1],[0,0]]", "labels": "[1,-1,-1,-1]"}


def test_a_change_of_book_and_the_whole_table_at_1280(visit, line):
    page = visit("perceptron", {"viewport": {"width": 1280, "height": 720}}, line.address, **AND)
    unfold(page)
    choose(page, "As in", "Hagan")
    choose(page, "As in", "Fausett")
    enter(page.get_by_role("textbox", name="Threshold θ"), "0.2")
    expect(answer(page)).to_contain_text("epoch 10 has no mistake")
    press(page, "Next")
    press(page, "Next")
    settle(page)
    table = page.locator(".st-key-working table")
    expect(table.locator("tbody td").first).to_have_text("16")
    assert table.evaluate("(node) => node.scrollWidth <= node.clientWidth")


def test_pasted_codes_make_two_neurons(visit, line):
    page = visit("perceptron", through=line.address, **AND, book="hagan")
    paste_into(cell(page, 1, 1, "Labels"), "1\t1\n0\t1\n0\t1\n0\t0")
    expect(answer(page)).to_contain_text("Neuron 2: Converged")
    enter(cell(page, 1, 2, "Labels"), "0")
    expect(answer(page)).to_contain_text("Neuron 2: The weights repeat")


def test_typed_patterns_outlast_a_change_of_mind_and_a_reload(visit, line):
    page = visit("recall", through=line.address)
    unfold(page)
    show_more(page)
    press(page, "Typed patterns")
    press(page, "One unit at a time")
    enter(cell(page, 1, 3, "Probe"), "2")
    expect(page.get_by_role("alert").first).to_contain_text("0, 1 or −1")
    enter(cell(page, 1, 3, "Probe"), "1")
    press(page, "One pass")
    page.reload()
    expect_formula(answer(page), r"\text{net} = \left(2,\ 6,\ -2,\ 6,\ -2,\ -6\right)")
