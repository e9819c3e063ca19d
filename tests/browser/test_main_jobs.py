"""Each page's job, done as a user would."""

import re

from playwright.sync_api import expect

from chalkboard.links.gram_schmidt import COURSE
from chalkboard.links.perceptron import OR
from tests.browser.using import (
    answer,
    cell,
    click_plot,
    enter,
    expect_formula,
    expect_link,
    handle,
    link_of,
    press,
    saved,
    settle,
    unfold,
    upload,
)


def test_gram_schmidt(visit):
    page = visit("gram_schmidt", vectors="[[1,1,1],[1,0,0],[0,1,0]]")
    expect_formula(answer(page), r"0 \\ \frac{1}{2} \\ -\frac{1}{2}")
    enter(cell(page, 3, 2), "1/3")
    expect_formula(answer(page), r"0 \\ \frac{1}{6} \\ -\frac{1}{6}")
    expect_link(page, "vectors", "[[1,1,1],[1,0,0],[0,1/3,0]]")
    scene = page.locator(".cb-plot canvas").first
    scene.hover()
    page.wait_for_timeout(1000)
    page.mouse.down()
    page.mouse.move(900, 350, steps=8)
    page.wait_for_timeout(300)
    page.mouse.up()
    camera = "document.querySelector('.cb-plot')._fullLayout.scene._scene.getCamera().eye.x.toFixed(2)"
    page.wait_for_timeout(500)
    turned = page.evaluate(camera)
    press(page, "Next")
    expect_formula(page.locator(".st-key-working"), r"\frac{v_{1}^T y_{2}}{v_{1}^T v_{1}}")
    page.wait_for_timeout(500)
    assert page.evaluate(camera) == turned != "1.65"


def test_hebb(visit):
    page = visit("hebb", patterns="[[1,-1,-1],[1,1,-1]]", targets="[[-1],[1]]")
    expect_formula(answer(page), r"TP^T = \begin{bmatrix} 0 & 2 & 0")
    page.get_by_text("Normali").first.click()
    expect_formula(answer(page), r"TP^+ = \begin{bmatrix} 0 & \sqrt{3} & 0")
    enter(cell(page, 1, 1, "Targets"), "1")
    expect_formula(answer(page), r"TP^T = \begin{bmatrix} \frac{2\sqrt{3}}{3} & 0")
    press(page, "Next")
    expect(page.locator(".st-key-stepper")).to_contain_text("Step 2")


def test_trainer_plays_pauses_and_scrubs(visit):
    page = visit("mlp", dataset="xor", seed="0")
    player, slider = page.locator("[data-epoch]"), page.get_by_role("slider", name="Epoch")
    expect(answer(page)).to_contain_text("accuracy 100%")
    expect(player).to_have_attribute("data-epoch", "400")
    press(page, "Play")
    expect(player).to_have_attribute("data-epoch", re.compile(r"^\d\d?$"))
    press(page, "Pause")
    paused = player.get_attribute("data-epoch")
    expect_link(page, "epoch", paused)
    page.wait_for_timeout(300)
    expect(player).to_have_attribute("data-epoch", paused)
    slider.fill("0")
    expect_link(page, "epoch", "0")
    press(page, "Step forward")
    expect_link(page, "epoch", "1")
    press(page, "Backprop")
    expect(page.locator(".st-key-working")).to_contain_text("weights of epoch 1.")
    enter(page.get_by_label("Hidden units", exact=True), "0")
    expect(answer(page)).to_contain_text("Only linear")
    expect(player).to_have_attribute("data-epoch", "400")
    press(page, "Add a hidden layer")
    expect(answer(page)).to_contain_text("Solved")


def test_trainer_opens_at_a_linked_epoch_and_enlarges_a_unit(visit):
    page = visit("mlp", hidden="3", epoch="17")
    expect(page.locator("[data-epoch]")).to_have_attribute("data-epoch", "17")
    page.locator(".cb-diagram canvas").click()
    expect_link(page, "unit", "2")
    expect(page.locator("[data-epoch]")).to_have_attribute("data-epoch", "17")
    page.locator(".cb-stage").first.hover()
    assert saved(page, "Save as an image").startswith(b"\x89PNG")


def test_a_long_run_moves_and_can_be_stopped(visit):
    page = visit("mlp", dataset="spiral", size="2000", batch="10", epochs="3700")
    expect(page.locator("[data-epoch]")).to_have_attribute("data-epoch", re.compile("^[1-9]"))
    press(page, "Stop")
    expect(page.get_by_role("button", name="Train further")).to_be_visible()
    settle(page)
    epochs = link_of(page)["epochs"]
    assert int(epochs) < 3700
    expect(answer(page)).to_contain_text(f"after {int(epochs):,} epochs")


def test_own_data_by_upload_and_by_click(visit):
    page = visit("mlp", dataset="own")
    rows = "".join(f"{x},5;{x % 3};{'키위' if x > 5 else '사과'}\n" for x in range(12))
    upload(page, f"과일 조사\n무게;길이;종류\n{rows};1;사과\n".encode("cp949"))
    expect(answer(page)).to_contain_text("1 of 13")
    expect(page.locator(".st-key-picture")).to_contain_text("무게")
    click_plot(page, 0.1, 0.7)
    expect(answer(page)).to_contain_text("1 of 14")


def test_perceptron_clicks_and_hands_on_its_data(visit):
    page = visit("perceptron", **OR)
    expect_formula(answer(page), r"-\frac{1}{40} & \frac{3}{10} & \frac{3}{4}")
    expect(page.locator("[data-epoch]")).to_have_attribute("data-epoch", "4")
    click_plot(page, 0.5, 0.6)
    expect(answer(page)).to_contain_text("not linearly separable")
    handle(page, "Point 5").dblclick()
    expect(answer(page)).to_contain_text("Converged")
    page.get_by_role("link", name="Train a network on this data").click()
    expect(answer(page)).to_contain_text("accuracy 100%")
    assert link_of(page)["labels"] == "[-1,1,1,1]"


def test_twenty_fast_clicks_and_a_drag_all_register(visit):
    page = visit("recall", pictures=".".join(["00000"] * 5))
    box = page.locator(".cb-pixels").first.bounding_box()

    def at(row, column):
        return box["x"] + (column + 0.5) * box["width"] / 5, box["y"] + (row + 0.5) * box["height"] / 5

    for k in range(20):
        page.mouse.click(*at(*divmod(k, 5)))
    expect_link(page, "pictures", "11111.11111.11111.11111.00000")
    page.mouse.move(*at(0, 0))
    page.mouse.down()
    page.mouse.move(*at(3, 0))
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect_link(page, "pictures", "00111.01111.01111.01111.00000")
    press(page, "Add a picture")
    expect_link(page, "pictures", "00111.01111.01111.01111.00000," + ".".join(["00000"] * 5))
    page.locator(".st-key-picture .cb-pixels").first.click()
    expect_link(page, "flips", "13")


def test_xor_challenge(visit):
    page = visit("xor")
    press(page, "Challenge: place the lines")
    expect(answer(page)).to_contain_text("2 of 4")
    unfold(page, "Target and activation")
    press(page, "Solve it with step units")
    expect(answer(page)).to_contain_text("All 4")


def test_practice(visit):
    page = visit("gram_schmidt", vectors=COURSE)
    page.get_by_role("link", name="Work this one yourself").click()
    boxes = page.locator(".st-key-boxes input")
    boxes.nth(0).fill("1/3")
    enter(boxes.nth(3), "1/3, 5/6, -1/6")
    expect(answer(page)).to_contain_text("A projection is left out")
    press(page, "Give me a hint")
    expect(page.locator(".st-key-working")).to_contain_text("Take away everything")
    expect(boxes.nth(0)).to_have_value("1/3")
    press(page, "Worksheet")
    assert b"Problem 6" in saved(page, "HTML")
