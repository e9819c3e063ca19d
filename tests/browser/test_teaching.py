"""The way in for a beginner, and the lecture hall."""

import re

import pytest
from playwright.sync_api import expect

from chalkboard.links.spec import PAGES
from tests.browser.using import (
    answer,
    cell,
    drag,
    enter,
    expect_formula,
    expect_link,
    go_to,
    handle,
    middle_of,
    press,
    settle,
)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
HALL = {"viewport": {"width": 1280, "height": 720}}


def guide(page):
    return page.locator(".cb-guide")


def expect_said(page, text):
    expect(guide(page).locator("p:not([inert])")).to_contain_text(text)


def test_the_path_leads_from_one_neuron_to_the_next_page_over_a_slow_line(visit, line):
    page = visit("", through=line.address)
    expect(answer(page)).to_contain_text("says −1")
    drag(page, handle(page, "Tip of x"), (1, 1), (3, 2))
    expect_said(page, "Done.")
    expect(answer(page)).to_contain_text("says +1")
    guide(page).get_by_role("button", name="Next task").dblclick()
    expect_link(page, "x", "[3,1]")
    settle(page)
    drag(page, handle(page, "Slide the line"), (4, 2))
    expect_said(page, "Moving the line")
    press(page, "Next task")
    expect(guide(page).get_by_text("Every sum doubles")).to_be_hidden()
    press(page, "Turns")
    expect_said(page, "Not so. Every sum doubles")
    expect_link(page, "w", "[-4,2,2]")
    press(page, "On to Vectors →")
    expect_said(page, "Drag the tip of v")
    settle(page)
    drag(page, handle(page, "Tip of v"), (-1, 2))
    expect_said(page, "Done.")
    settle(page)
    page.reload()
    expect_said(page, "Make the inner product negative")
    go_to(page, "Home")
    expect(page.locator(".cb-card").first).to_contain_text("1 of 3 tasks")


def test_the_home_page_needs_no_plotly_and_its_cards_have_pictures(visit):
    page = visit("", {"viewport": {"width": 1366, "height": 1100}})
    page.wait_for_function(
        "[...document.querySelectorAll('.cb-card img')].every((image) => image.naturalWidth)"
    )
    assert not page.evaluate("window.Plotly")


def test_a_link_that_already_meets_a_goal_does_not_count_and_its_numbers_can_be_had_back(visit):
    page = visit("vectors", u="[7,0]", v="[0,1]")
    expect_said(page, "Drag the tip of v")
    press(page, "Set it up")
    expect(cell(page, 1, 1)).to_have_value("4")
    press(page, "Undo")
    expect(cell(page, 1, 1)).to_have_value("7")


def test_hidden_tasks_stay_hidden(visit):
    page = visit("vectors")
    press(page, "Hide the tasks")
    page.reload()
    go_to(page, "Hebb")
    expect(page.get_by_role("heading", name="Hebb versus")).to_be_visible()
    press(page, "Show the tasks")
    expect_said(page, "purple bars")


def test_a_term_explains_itself_on_hover_focus_and_tap(visit):
    page = visit("gram_schmidt", PHONE)
    tip, address = page.get_by_role("tooltip"), page.url
    for name, act, meaning in [
        ("Rank", "hover", "independent directions"),
        ("basis", "focus", "every vector of a space"),
        ("orthonormal", "tap", "each of length 1"),
    ]:
        term = answer(page).get_by_role("link", name=name, exact=True)
        page.mouse.move(0, 0)
        term.scroll_into_view_if_needed()
        page.wait_for_timeout(200)
        getattr(term, act)()
        expect(tip).to_contain_text(meaning)
        expect(tip).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    assert page.url == address


@pytest.mark.parametrize("name", [page for page in PAGES if page != "practice"])
def test_the_first_screen_has_the_picture_the_answer_and_one_paste_button(visit, name):
    page = visit(name)
    picture = page.locator(".st-key-picture :is(.cb-plot, .cb-pictures)").first
    for part in (picture, answer(page), guide(page), page.locator(".st-key-working input").first):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.get_by_role("button", name="Paste or upload").count() <= 1
    assert page.locator(".cb-navigation").evaluate("row => row.scrollWidth <= row.clientWidth")
    page.set_viewport_size(PHONE["viewport"])
    expect(picture).to_be_in_viewport(ratio=0.6)


def test_a_phone_folds_the_navigation(visit):
    page = visit("vectors", PHONE)
    expect(page.get_by_role("link", name="Hebb")).to_be_hidden()
    page.get_by_role("button", name="Pages").tap()
    page.get_by_role("link", name="Hebb").tap()
    expect(page.get_by_role("heading", name="Hebb versus")).to_be_visible()
    expect(page.get_by_role("link", name="Recall")).to_be_hidden()


def test_the_perceptrons_network_has_the_weights_of_the_update_on_show(visit):
    page = visit("perceptron", {"reduced_motion": "reduce"})
    weights = page.locator(".cb-weight:not(.cb-halo)")
    expect(weights).to_have_text(["0", "1", "1"])
    press(page, "Step forward")
    expect(weights).to_have_text(["−1", "0", "−1"])


def test_a_specialists_view_opens_by_its_link_and_by_more(visit):
    page = visit("pseudoinverse", tab="penrose")
    expect(page.get_by_role("radio", name="The Penrose conditions")).to_be_checked()
    page = visit("pseudoinverse")
    expect(page.get_by_role("radio", name="The Penrose conditions")).to_be_hidden()
    page.locator(".st-key-working").get_by_role("button", name="More…").click()
    press(page, "The Penrose conditions")
    expect_link(page, "tab", "penrose")


def test_a_lecture_by_clicker_with_a_drag_over_a_slow_line(visit, line):
    page = visit("gram_schmidt", HALL, through=line.address)
    enter(cell(page, 2, 2), "2")
    press(page, "Present")
    expect(page.get_by_text("Step 1 of 4")).to_be_visible()
    settle(page)
    expect(answer(page)).not_to_contain_text("Rank")
    drag(page, handle(page, "Tip of y₂"), (2, 2))
    for key in ["PageDown", "ArrowRight", "ArrowRight", "ArrowRight", "PageUp", "ArrowDown"]:
        page.keyboard.press(key)
    expect(answer(page)).to_contain_text("Rank 2")
    expect_formula(answer(page), r"-\frac{2}{5} \\ \frac{6}{5}")
    settle(page)
    page.reload()
    expect(page.get_by_text("Step 4 of 4")).to_be_visible()
    page.keyboard.press("Escape")
    expect(cell(page, 2, 1)).to_have_value("2")


@pytest.mark.parametrize("name", [page for page in PAGES if page not in ("recall", "xor")])
def test_every_step_of_a_lecture_is_whole_and_large(visit, name):
    page = visit(name, HALL, present="1")
    count = int(re.findall(r"\d+", page.locator(".cb-stepper span").inner_text())[-1])
    for _ in range(count):
        settle(page)
        assert answer(page).evaluate("slide => slide.scrollHeight <= slide.clientHeight + 1")
        assert answer(page).locator("p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 17
        for plot in page.locator(".cb-plot").all():
            expect(plot).to_be_in_viewport(ratio=0.99)
            assert middle_of(plot)[1] > 350
        page.keyboard.press("PageDown")
    expect(answer(page).get_by_role("heading", name="Answer")).to_be_visible()
