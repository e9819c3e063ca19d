"""The second action, the slow line and the lost connection: nothing typed is lost, and no answer is stale."""

import random
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from chalkboard.links.perceptron import OR
from tests.browser.slow_line import SlowLine
from tests.browser.using import (
    answer,
    cell,
    choose,
    click_plot,
    enter,
    expect_formula,
    expect_link,
    go_to,
    link_of,
    press,
    settle,
    show_more,
    upload,
)  # fmt: skip
from tests.server import Restartable


def state_is(page, state):
    expect(page.locator("html")).to_have_attribute("data-answer", state)


def no_errors(page):
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def table(rows, header="a,b,kind"):
    rng = random.Random(rows)
    points = [(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(rows)]
    return "\n".join([header, *(f"{x:.8f},{y:.8f},{'up' if y > 0 else 'down'}" for x, y in points)]).encode()


def test_many_quick_examples_leave_the_page_alive(visit, line):
    page, rng = visit("mlp", through=line.address), random.Random(0)
    examples = page.locator(".st-key-intro").get_by_role("radio")
    for _ in range(60):
        examples.nth(rng.randrange(5)).click()
        page.wait_for_timeout(rng.uniform(60, 450))
    press(page, "Curve")
    expect(answer(page)).to_contain_text("R²")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")


def test_a_film_that_the_browser_holds_is_not_sent_again(visit, line):
    page = visit("mlp", through=line.address, dataset="spiral", epoch="0", tab="results")
    expect(page.locator("[data-epoch]")).to_be_visible()
    # The first load's fonts and scripts are not what is counted.
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(1000)
    show_more(page)
    sizes = []
    for act in (lambda: press(page, "Break it"), lambda: enter(page.get_by_label("Seed", exact=True), "1")):
        before = line.bytes_received
        act()
        settle(page)
        sizes.append(line.bytes_received - before)
    assert 3 * sizes[0] < sizes[1]


def test_a_pixel_before_the_redraw(visit, line):
    page = visit("recall", through=line.address)
    press(page, "Orthogonal")
    page.locator(".cb-pixels > div").first.click()
    settle(page)
    first = link_of(page)["pictures"].split(",")[0].split(".")
    assert (len(first), first[0]) == (8, "11110000")
    no_errors(page)


def test_a_click_on_the_plot_and_then_a_cell(visit, line):
    page = visit("perceptron", through=line.address, **OR)
    expect(page.locator("[data-epoch]")).to_be_visible()
    click_plot(page, 0.5, 0.6)
    enter(cell(page, 1, 1), "-1")
    settle(page)
    assert re.fullmatch(r"\[\[-1,0],\[1,0],\[0,1],\[1,1],\[[\d/]+,[\d/]+]]", link_of(page)["points"])
    assert link_of(page)["labels"] == "[-1,1,1,1,-1]"


def test_next_then_previous(visit, line):
    page = visit("gram_schmidt", through=line.address, vectors="[[3,1],[2,2]]", step="2")
    press(page, "Next")
    press(page, "Previous")
    settle(page)
    page.wait_for_timeout(200)
    assert link_of(page)["step"] == "2"
    expect(page.locator(".st-key-stepper")).to_contain_text("Step 2")


def test_a_half_typed_number_moves_nothing(visit, line):
    page = visit("gram_schmidt", through=line.address, vectors="[[3,1],[2,2]]", tab="qr")
    parts = [page.locator(f".st-key-{key}") for key in ("answer", "working", "picture")]
    expect(page.locator(".main-svg").first).to_be_visible()
    places, before = [part.bounding_box() for part in parts], answer(page).inner_text()
    cell(page, 1, 1).click()
    page.keyboard.type("1/")
    state_is(page, "waiting")
    state_is(page, "faulty")
    expect(page.get_by_role("alert")).to_contain_text("In “Vectors, one to a row”, row 1, column 1: “1/”")
    expect(answer(page).locator("> *").first).to_have_css("opacity", "0.45")
    assert ([part.bounding_box() for part in parts], answer(page).inner_text()) == (places, before)
    page.keyboard.type("2")
    state_is(page, "fresh")
    expect_link(page, "vectors", "[[1/2,1],[2,2]]")
    assert link_of(page)["tab"] == "qr"
    no_errors(page)


def test_a_click_while_the_page_loads_changes_only_what_was_clicked(browser, line):
    with browser.new_page() as page:
        page.goto(f"{line.address}/recall?mode=repeat&probe=3&noise=20", wait_until="commit")
        page.locator(".cb-pixels > div").first.click()
        settle(page)
        page.wait_for_function("location.search.includes('pictures=1')")
        assert link_of(page).items() >= {"mode": "repeat", "probe": "3", "noise": "20"}.items()


def test_renaming_labels_quickly_keeps_the_chosen_class(visit, line):
    link = {"points": "[[0,0],[1,0],[0,1]]", "labels": "[cat,dog,hare]", "positive": "3"}
    page = visit("perceptron", through=line.address, **link)
    for row, name in ((1, "yak"), (3, "ant"), (2, "bee")):
        cell(page, row, 1, "Labels").click()
        page.keyboard.type(name, delay=120)
    expect_link(page, "labels", "[yak,bee,ant]")
    expect(answer(page)).to_contain_text("ant is +1")
    no_errors(page)


def test_a_picture_is_probed_by_its_place_and_never_by_its_label(visit):
    page = visit("recall")
    show_more(page)
    for name in ("Hangul", "Random, correlated", "Weights", "Letters"):
        press(page, name)
        no_errors(page)
    probe = page.get_by_role("combobox", name="Probe from").locator("option:checked")
    enter(page.get_by_label("Label of p₂"), "bee")
    expect(probe).to_have_text("bee")
    press(page, "Remove p₁")
    settle(page)
    expect(probe).to_have_text("bee")
    press(page, "Remove p₁")
    expect(page.get_by_text("The probed picture was removed")).to_be_visible()
    expect(probe).to_have_text("C")


def test_columns_chosen_for_old_data_do_not_outlive_it(visit):
    page = visit("mlp", dataset="own")
    upload(
        page,
        b"a,b,c,d,class\n"
        + b"".join(b"%d,%d,%d,%d,%d\n" % (k, k % 3, k % 5, k % 2, k > 5) for k in range(12)),
    )
    choose(page, "Across", "d")
    press(page, "d: target")
    expect_link(page, "columns", "[a,b,c,class]")
    choose(page, "Across", "class")
    upload(page, b"p,q,r,kind\n1,2,3,x\n4,5,7,y\n1,1,1,x\n")
    press(page, "Mistakes")
    expect_link(page, "columns", "[p,q,r]")
    no_errors(page)
    assert "across" not in link_of(page)


@pytest.mark.parametrize("fault", ["cut", "restart"])
def test_edits_made_while_the_server_is_away_arrive(visit, fault):
    with Restartable() as server, SlowLine(server.address, 0.04) as line:
        page = visit("pseudoinverse", through=line.address, matrix="[[2]]")
        expect(page.locator(".main-svg").first).to_be_visible()
        line.drop(60)
        enter(cell(page, 1, 1), "7")
        state_is(page, "unsent")
        expect(page.get_by_role("status")).to_contain_text("connection is lost")
        if fault == "restart":
            server.restart()
            # By now Streamlit has put up its own dialog, which must not stand in the way.
            page.wait_for_timeout(8000)
        cell(page, 1, 1).click()
        page.keyboard.type("/3")
        cell(page, 1, 1).fill("7/3")
        line.mend()
        expect_formula(answer(page), r"\frac{3}{7}")
        press(page, "Many solutions")
        expect(cell(page, 1, 2)).to_have_value("2")


def test_a_large_upload_survives_reload_back_and_a_restart(visit):
    with Restartable() as server:
        page = visit("mlp", through=server.address, dataset="own")
        upload(page, table(1000))
        window = page.get_by_text("of 1000")
        expect(window).to_be_visible()
        settle(page)
        verdict = answer(page).inner_text()
        page.reload()
        expect(window).to_be_visible()
        press(page, "Task 2")
        press(page, "No")
        expect(answer(page)).to_contain_text("Only linear")
        page.go_back()
        expect(answer(page)).to_contain_text("Solved")
        server.restart()
        page.go_back()
        expect(window).to_be_visible()
        settle(page)
        assert answer(page).inner_text() == verdict
        other = visit("mlp", through=server.address, **link_of(page))
        expect(other.get_by_text("this tab does not hold them")).to_be_visible()
        go_to(page, "Hebb")
        expect(page.get_by_role("heading", name="Hebb versus")).to_be_visible()
        page.reload()
        settle(page)
        go_to(page, "Trainer")
        expect(window).to_be_visible()


def test_another_page_keeps_its_inputs_through_a_reload(visit):
    page = visit("hebb")
    enter(cell(page, 1, 1), "5")
    go_to(page, "XOR")
    expect(answer(page)).to_contain_text("All 4")
    page.reload()
    settle(page)
    go_to(page, "Hebb")
    expect(cell(page, 1, 1, "Patterns")).to_have_value("5")


def test_an_edit_that_was_never_sent_survives_a_reload(visit, line):
    page = visit("pseudoinverse", through=line.address, matrix="[[2]]")
    cell(page, 1, 1).fill("9")
    page.reload()
    expect_formula(answer(page), r"\frac{1}{9}")


def test_practice_keeps_its_answers(visit, line):
    page = visit("gram_schmidt", through=line.address, vectors="[[3,1],[2,2]]")
    boxes, bring = (
        page.locator(".st-key-boxes input"),
        page.get_by_role("link", name="Work this one yourself"),
    )
    bring.click()
    boxes.first.fill("4/5")
    go_to(page, "Gram-Schmidt")
    expect(bring).to_be_visible()
    settle(page)
    assert link_of(page) == {"vectors": "[[3,1],[2,2]]", "space": "vectors", "lang": "en"}
    bring.click()
    expect(page.locator(".cb-mark").first).to_have_text("Right")
    press(page, "Pseudoinverse")
    press(page, "Hard")
    settle(page)
    enter(boxes.first, "7")
    press(page, "Pseudoinverse")
    settle(page)
    expect(boxes.first).to_have_value("7")


def test_an_error_stands_beside_its_box_in_the_readers_language(visit):
    page = visit("hebb", tab="unsupervised", lang="ko")
    box, working = page.get_by_role("textbox", name=re.compile("γ")), page.locator(".st-key-working")
    height = working.bounding_box()["height"]
    enter(box, "1.5")
    error = page.get_by_role("alert")
    expect(error).to_contain_text(box.get_attribute("aria-label"))
    expect(error).not_to_contain_text("decay")
    expect(box).to_be_focused()
    expect(box).to_have_value("1.5")
    assert 0 < error.bounding_box()["y"] - box.bounding_box()["y"] < 60
    settle(page)
    assert working.bounding_box()["height"] == height


def test_a_bad_value_in_a_link_can_be_mended_where_it_is_shown(visit):
    page = visit("hebb", decay="7")
    box = page.get_by_role("textbox", name="Decay γ")
    box.fill("0")
    no_errors(page)
    page.keyboard.type(".5")
    expect_link(page, "decay", "0.5")
    cell(page, 1, 1).click()
    expect(box).to_have_count(0)


def test_a_change_of_language_keeps_the_folds_and_the_focus(visit):
    page = visit("mlp")
    page.get_by_text("Data", exact=True).click()
    expect(page.get_by_role("combobox", name="Data")).to_be_visible()
    page.get_by_role("button", name="한국어").press("Enter")
    expect(page.get_by_role("button", name="English")).to_be_focused()
    settle(page)
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.locator(".st-key-fold-data select").first).to_be_visible()


def test_the_last_runs_buttons_go_while_the_next_trains(visit):
    page = visit("mlp", dataset="spiral", size="3000", epochs="50")
    expect(page.get_by_role("button", name="Train further")).to_be_visible()
    enter(page.get_by_label("Epochs", exact=True), "20000")
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Train further")).to_have_count(0)
    press(page, "Stop")


def test_a_half_typed_polynomial_moves_nothing(visit):
    page = visit("gram_schmidt", space="polynomials")
    top = answer(page).bounding_box()["y"]
    cell(page, 3, 1).fill("x^")
    expect(page.locator(".cb-error")).to_be_visible()
    assert answer(page).bounding_box()["y"] == top


def test_an_example_keeps_the_readers_notation(visit):
    page = visit("perceptron", notation="hagan", numbers="decimal")
    press(page, "AND")
    expect_link(page, "rule", "online")
    assert link_of(page).items() >= {"notation": "hagan", "numbers": "decimal"}.items()


def test_undo_outlasts_hundreds_of_steps_on_another_page(visit):
    page = visit("vectors", u="[1,2]")
    enter(cell(page, 1, 1), "7")
    expect_link(page, "u", "[7,2]")
    go_to(page, "Gram-Schmidt")
    expect(answer(page)).to_contain_text("Rank")
    # Storage is made to look full, which would take 300 edits.
    page.evaluate(
        """(key) => {
        const more = Array.from({ length: 300 }, (_, k) => `entry:${k}`);
        sessionStorage.setItem(key, JSON.stringify([...JSON.parse(sessionStorage.getItem(key)), ...more]));
    }""",
        "chalkboard:kept",
    )
    press(page, "First row last")
    settle(page)
    go_to(page, "Vectors")
    expect_link(page, "u", "[7,2]")
    page.keyboard.press("Control+z")
    expect_link(page, "u", "[1,2]")


def test_a_large_table_does_not_come_back_with_each_piece_of_a_long_training(visit):
    rows = np.random.default_rng(0).normal(size=(3000, 20)).round(6)
    table = "\n".join(",".join([*map(str, row), "yes" if row.sum() > 0 else "no"]) for row in rows).encode()
    page, frames = visit("mlp", dataset="own", hidden="32,32", epochs="2500"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    settle(page)
    upload(page, table)
    expect(answer(page)).to_contain_text("test rows", timeout=90_000)
    page.wait_for_selector("[data-testid=stProgress]", state="detached", timeout=90_000)
    replies = [len(frame) for frame in frames if b"faulty" in frame]
    assert 1 <= sum(size > len(table) / 4 for size in replies) < len(replies) / 2


def test_the_page_outlives_a_message_that_streamlit_cannot_place(browser, address):
    """After a break in mid-run, a part can arrive without the container that it belongs in."""
    stray, sockets = ForwardMsg(), []
    stray.delta.new_element.markdown.body = "stray"
    stray.metadata.delta_path[:] = [0, 0, 5, 5]
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.route_web_socket(
            "**/stream", lambda socket: (socket.connect_to_server(), sockets.append(socket))
        )
        page.goto(f"{address}/vectors")
        enter(cell(page, 1, 1), "7")
        settle(page)
        with page.expect_event("pageerror"):
            sockets[-1].send(stray.SerializeToString())
        expect(cell(page, 1, 1)).to_have_value("7")
        enter(cell(page, 2, 1), "1")
        expect_formula(answer(page), r"v\rangle = 10")
