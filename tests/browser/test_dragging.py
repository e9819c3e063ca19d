"""Handles in a real browser: by mouse, keys and touch, in a hurry, and over a slow line."""

from playwright.sync_api import expect

from chalkboard.links.gram_schmidt import COURSE
from tests.browser.using import (
    answer,
    cell,
    drag,
    expect_formula,
    expect_link,
    handle,
    link_of,
    middle_of,
    on_screen,
    press,
    settle,
)

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def swipe(page, start, end):
    line = page.context.new_cdp_session(page)
    for k in range(11):
        x, y = (a + (b - a) * k / 10 for a, b in zip(start, end, strict=True))
        line.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]},
        )
        page.wait_for_timeout(20)
    line.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_answer_and_cells_follow_before_the_release_which_is_one_step(visit):
    page = visit("vectors", u="[3,4]")
    tip = handle(page, "Tip of v")
    tip.wait_for()
    origin = on_screen(page, (0, 0))
    drag(page, tip, (-2, -1), lift=False)
    expect(answer(page)).to_contain_text("Opposed")
    expect(cell(page, 1, 1, "v")).to_have_value("-2")
    settle(page)
    assert on_screen(page, (0, 0)) == origin
    page.mouse.move(*on_screen(page, (-2.04, 1.47)), steps=4)
    page.mouse.up()
    expect(answer(page)).to_contain_text("Orthogonal")
    expect_link(page, "v", "[-2,3/2]")
    page.go_back()
    expect(cell(page, 1, 1, "v")).to_have_value("2")
    expect(answer(page)).to_contain_text("same general way")


def test_a_preview_needs_no_run_of_the_page(visit):
    page = visit("vectors", u="[3,4]")
    drag(page, handle(page, "Tip of v"), (-2, -1), lift=False)
    # A hand that never rests, driven from inside so that a busy machine cannot make it pause.
    page.evaluate(
        """([x, y]) => setInterval(() => document.dispatchEvent(
            new PointerEvent("pointermove", { pointerId: 1, clientX: x, clientY: y })), 20)""",
        list(on_screen(page, (-2, 0.5))),
    )
    expect_formula(answer(page), r"\langle u,v\rangle = -4")
    expect(page.locator("html")).to_have_attribute("data-answer", "live")
    assert link_of(page).get("v") != "[-2,1/2]"


def test_escape_takes_a_drag_back_even_after_a_preview(visit):
    page = visit("vectors", u="[3,4]")
    drag(page, handle(page, "Tip of v"), (-2, -1), lift=False)
    expect(answer(page)).to_contain_text("Opposed")
    page.keyboard.press("Escape")
    page.mouse.up()
    settle(page)
    expect(answer(page)).to_contain_text("same general way")
    expect(cell(page, 1, 1, "v")).to_have_value("2")


def test_two_quick_drags_and_a_dropped_line(visit, line):
    page = visit("gram_schmidt", through=line.address, vectors="[[3,1],[2,2]]", step="2")
    drag(page, handle(page, "Tip of y₁"), (2, 1))
    line.drop(0.5)
    drag(page, handle(page, "Tip of y₂"), (-1, 2))
    expect_link(page, "vectors", "[[2,1],[-1,2]]")
    page.reload()
    expect(cell(page, 2, 1)).to_have_value("-1")


def test_keys_move_a_handle_and_scrub_a_cell(visit, line):
    page = visit("vectors", through=line.address, u="[3,4]")
    handle(page, "Tip of v").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    expect_link(page, "v", "[3,-1/2]")
    cell(page, 1, 1, "u").focus()
    for key in ("Alt+ArrowUp", "Alt+ArrowUp", "Alt+ArrowDown", "Alt+Shift+ArrowUp"):
        page.keyboard.press(key)
    expect_link(page, "u", "[14,4]")
    page.keyboard.press("Control+z")
    expect_link(page, "u", "[3,4]")
    assert link_of(page)["v"] == "[3,-1/2]"


def test_a_grip_scrubs_a_vector_in_space(visit):
    page = visit("gram_schmidt", vectors=COURSE)
    cell(page, 3, 3).hover()
    x, y = middle_of(page.locator("[data-handle=scrub]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 9, y, steps=3)
    expect(answer(page)).to_contain_text("Rank 2")
    page.mouse.move(x + 27, y, steps=3)
    page.mouse.up()
    expect_link(page, "vectors", "[[1,1,1],[1,0,0],[0,1,3]]")


def test_a_finger_drags_a_handle_and_scrolls_from_anywhere_else(visit):
    page = visit("pseudoinverse", options=PHONE)
    point = handle(page, "Point 2")
    point.evaluate("(node) => node.scrollIntoView({ block: `center` })")
    assert min(point.bounding_box()[side] for side in ("width", "height")) >= 44
    swipe(page, middle_of(point), on_screen(page, (2, 1)))
    expect_link(page, "b", "[1,1,2]")
    settle(page)
    x, y = on_screen(page, (1, 2))
    swipe(page, (x, y), (x, y - 150))
    page.wait_for_timeout(400)
    assert on_screen(page, (1, 2))[1] < y - 100
    settle(page)
    assert link_of(page)["b"] == "[1,1,2]"


def test_points_are_added_to_a_fit_and_removed(visit):
    page = visit("pseudoinverse")
    handle(page, "Point 1").wait_for()
    page.mouse.click(*on_screen(page, (3, 1)))
    expect_link(page, "b", "[1,2,2,1]")
    handle(page, "Point 1").dblclick()
    expect_link(page, "matrix", "[[1,2],[1,3],[1,3]]")


def test_the_challenge_is_solved_by_hand(visit):
    page = visit("xor")
    press(page, "Challenge: place the lines")
    settle(page)
    expect(answer(page)).to_contain_text("2 of 4")
    for unit, through, towards in (("s¹₁", (0.25, 0.25), 1), ("s¹₂", (0.75, 0.75), -1)):
        x, y = middle_of(handle(page, f"Slide {unit}"))
        page.mouse.move(*middle_of(handle(page, f"Turn {unit}")))
        page.mouse.down()
        page.mouse.move(x + 20 * towards, y - 20 * towards, steps=5)
        page.mouse.up()
        settle(page)
        drag(page, handle(page, f"Slide {unit}"), through)
        settle(page)
    x, y = middle_of(handle(page, "Slide s²"))
    page.mouse.move(*middle_of(handle(page, "Turn s²")))
    page.mouse.down()
    page.mouse.move(x + 25, y - 25, steps=5)
    page.mouse.up()
    settle(page)
    drag(page, handle(page, "Slide s²"), (0.5, 0.5), plot=1)
    expect(answer(page)).to_contain_text("All 4")
    settle(page)
    handle(page, "Turn s²").click()
    expect(answer(page)).to_contain_text("0 of 4")


def test_a_dragged_point_retrains_and_shows_the_end(visit):
    page = visit("perceptron", points="[[0,0],[2,0],[0,2],[2,2]]", labels="[-1,1,1,1]")
    drag(page, handle(page, "Point 1"), (1.5, 1.5), lift=False)
    expect(answer(page)).to_contain_text("not linearly separable")
    page.mouse.move(*on_screen(page, (0.5, 0.5)), steps=4)
    page.mouse.up()
    expect_link(page, "points", "[[1/2,1/2],[2,0],[0,2],[2,2]]")
    settle(page)
    expect(page.locator(".cb-caption")).to_contain_text("mistakes: 0")


def test_the_trainers_layers_rate_and_brush(visit, line):
    page = visit("mlp", through=line.address)
    for name in ("Add a hidden layer", "Remove a unit from layer 1", "Remove a unit from layer 1"):
        press(page, name)
    expect_link(page, "hidden", "6,8")
    page.get_by_role("slider", name="Rate (log scale)").press("ArrowRight")
    expect(page.get_by_role("textbox", name="Learning rate")).to_have_value("0.02")
    settle(page)
    page.mouse.move(*on_screen(page, (0.3, 0.5)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, (0.7, 0.5)), steps=20)
    page.mouse.up()
    expect_link(page, "dataset", "own")
    settle(page)
    assert link_of(page).items() >= {"hidden": "6,8", "rate": "0.02"}.items()
    assert link_of(page)["points"].count(",0.5]") >= 4


def test_next_plays_the_step_unless_motion_is_reduced(visit):
    for motion, plays in (("no-preference", True), ("reduce", False)):
        page = visit("gram_schmidt", options={"reduced_motion": motion}, vectors="[[3,1],[2,2]]")
        handle(page, "Tip of y₁").wait_for()
        page.evaluate("document.addEventListener('sketched', () => (window.played = true))")
        press(page, "Next")
        expect(page.locator(".st-key-picture")).to_contain_text("Projection")
        expect(page.locator(".cb-moving")).to_have_count(0)
        assert page.evaluate("Boolean(window.played)") == plays


def test_a_blank_start_and_clearing_a_picture(visit):
    page = visit("recall", pictures="111.101.111,010.010.010")
    press(page, "Clear p₁")
    expect_link(page, "pictures", "000.000.000,010.010.010")
    press(page, "Draw your own")
    settle(page)
    expect(page.locator(".st-key-inputs .cb-on")).to_have_count(0)
    expect(page.locator(".st-key-inputs .cb-pixels")).to_have_count(3)
