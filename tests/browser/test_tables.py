"""Choosing the roles of a table's columns."""

import pytest
from playwright.sync_api import expect

from tests.browser.using import answer, cell, expect_formula, press, settle, upload

# cost = 1.5 + 2 × age exactly, and mass has no part in it.
CARS = b"id,cost,age,mass\n" + b"".join(
    b"%d,%.1f,%d,%d\n" % (k + 1, 1.5 + 2 * (k * k % 17), k * k % 17, k * 1.3 + 200) for k in range(70)
)


@pytest.mark.parametrize("settling", [False, True])
def test_a_fit_is_a_few_clicks_away_and_survives_a_reload(visit, settling):
    page = visit("pseudoinverse")
    upload(page, CARS)
    expect(answer(page)).to_contain_text("Which column is to be predicted?")
    for role in ("mass: target", "cost: target", "Leave every input unused", "age: input"):
        press(page, role)
        if settling:
            settle(page)
    settle(page)
    page.reload()
    expect(answer(page)).to_contain_text("Predicting cost from age. Not used: id (row identifier).")
    expect_formula(answer(page), "= 1.5")
    expect_formula(answer(page), r"+ 2 \times")
    expect(page.locator(".xtitle")).to_have_text("age")
    expect(cell(page, 3, 3, "P")).to_have_value("201")


def test_the_target_is_asked_for_when_two_columns_could_be_it(visit):
    page = visit("perceptron")
    upload(page, b"bird,mass,sex\nemu,30,f\nemu,40,m\nowl,2,f\nowl,1,m\n")
    expect(page.get_by_text("Which column is to be predicted?")).to_be_visible()
    press(page, "bird: target")
    expect(answer(page)).to_contain_text("Predicting bird from mass.")
    expect(answer(page)).to_contain_text("owl is +1")
    page.get_by_text("Swap the classes").click()
    expect(answer(page)).to_contain_text("emu is +1")
