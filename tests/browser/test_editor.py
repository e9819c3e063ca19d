"""The matrix editor, as hands really use it."""

import pytest
from playwright.sync_api import expect

from chalkboard.links.gram_schmidt import COURSE
from tests.browser.using import (
    answer,
    cell,
    enter,
    expect_link,
    link_of,
    paste_into,
    press,
    settle,
    show_more,
    upload,
)


@pytest.mark.parametrize("by", ["Tab", "click"])
def test_typing_down_an_empty_b(visit, line, by):
    page = visit("pseudoinverse", through=line.address)
    show_more(page)
    press(page, "Rank-deficient")
    settle(page)
    for row, text in enumerate(["12", "3", "45"], 1):
        if by == "click" or row == 1:
            cell(page, row, 1, "b").click()
        page.keyboard.type(text, delay=170)
        if by == "Tab":
            page.keyboard.press("Tab")
    expect_link(page, "b", "[12,3,45]")
    assert link_of(page)["matrix"] == "[[1,1,0],[1,0,1],[1,1,0]]"


def test_backspace_and_then_a_paste(visit, line):
    page = visit("pseudoinverse", through=line.address)
    cell(page, 1, 1).click()
    page.keyboard.press("Backspace")
    paste_into(cell(page, 1, 1), "[1 2; 3 4]")
    expect_link(page, "matrix", "[[1,2],[3,4]]")


def test_new_data_clears_b_and_the_degree_and_can_be_undone(visit):
    page = visit("pseudoinverse", matrix="[[1],[2],[3]]", b="[1,4,9]", degree="2")
    upload(page, b"1\t0\n0\t1\n1\t1\n")
    expect(page.locator(".cb-note")).to_contain_text("cleared with the old data: b (optional); Degree")
    expect_link(page, "matrix", "[[1,0],[0,1],[1,1]]")
    assert link_of(page).keys() == {"matrix", "kinds", "lang"}
    page.keyboard.press("Control+z")
    expect_link(page, "b", "[1,4,9]")
    press(page, "Redo")
    expect_link(page, "matrix", "[[1,0],[0,1],[1,1]]")
    press(page, "Undo")
    expect_link(page, "degree", "2")


def test_the_keyboard_passes_the_bins_by_tab_and_reaches_them_by_arrow(visit):
    page = visit("gram_schmidt", vectors="[[1,2],[3,4],[5,6]]")
    cell(page, 1, 2).click()
    page.keyboard.press("Tab")
    expect(cell(page, 2, 1)).to_be_focused()
    for key in ("Tab", "End", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_link(page, "vectors", "[[1,2],[5,6]]")
    assert "×" not in page.locator(".cb-parts").inner_text()


def test_a_double_click_removes_one_row(visit):
    page = visit("gram_schmidt", vectors="[[1,2],[3,4],[5,6]]")
    page.get_by_role("button", name="Remove row 1").dblclick()
    settle(page)
    expect_link(page, "vectors", "[[3,4],[5,6]]")


def test_a_new_row_comes_into_view_with_the_caret(visit):
    page = visit("gram_schmidt", vectors=str([[k, 1] for k in range(12)]))
    press(page, "+ Row")
    expect(cell(page, 13, 1)).to_be_in_viewport()
    page.keyboard.type("8")
    settle(page)
    expect(cell(page, 13, 1)).to_have_value("8")


@pytest.mark.parametrize("text", ["(4, 5, 6)", "[4;5;6]", "4 5 6"])
def test_one_vector_pasted_into_the_first_row_leaves_the_others(visit, text):
    page = visit("gram_schmidt", vectors=COURSE)
    paste_into(cell(page, 1, 1), text)
    expect_link(page, "vectors", "[[4,5,6],[1,0,0],[0,1,0]]")


def test_the_paste_box_keeps_only_what_it_could_not_read(visit):
    page = visit("gram_schmidt", vectors=COURSE)
    press(page, "Paste or upload")
    box = page.locator("textarea")
    box.fill("[1 2; 3")
    expect(page.get_by_role("alert")).to_contain_text("brackets")
    page.reload()
    expect(box).to_have_value("[1 2; 3")
    box.fill("[1 2; 3 4]")
    expect(cell(page, 2, 2)).to_have_value("4")
    cell(page, 1, 1).click()
    expect(box).to_have_value("")


def test_latex_half_typed_in_a_cell_leaves_the_grid(visit):
    page = visit("gram_schmidt", vectors=COURSE)
    enter(cell(page, 1, 1), "\\begin{")
    expect(page.get_by_role("alert")).to_contain_text("row 1, column 1")
    expect(cell(page, 3, 3)).to_have_value("0")
    expect(answer(page)).to_contain_text("Rank 3")
