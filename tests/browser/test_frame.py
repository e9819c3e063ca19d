"""What every page shares: the editor, links, languages and files."""

import io
import json

import openpyxl
import pytest
from playwright.sync_api import expect

from chalkboard.links.gram_schmidt import COURSE
from chalkboard.links.spec import PAGES
from tests.browser.using import (
    answer,
    cell,
    choose,
    enter,
    expect_formula,
    expect_link,
    go_to,
    paste_into,
    press,
    saved,
    upload,
)


@pytest.mark.parametrize("name", ["", *PAGES])
def test_a_phone_in_korean_and_the_dark_has_nothing_off_the_edge(visit, name):
    page = visit(name, {"locale": "ko-KR", "color_scheme": "dark", "viewport": {"width": 360, "height": 800}})
    expect(page.get_by_role("button", name="English")).to_be_visible()
    expect(answer(page)).to_be_visible()
    page.wait_for_timeout(500)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_quick_typing_loses_nothing(visit):
    page = visit("pseudoinverse", matrix="[[0,0,0],[0,0,0]]")
    cell(page, 1, 1).click()
    for text in ["1", "2", "3", "4", "5", "sqrt(2)/2"]:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect_link(page, "matrix", "[[1,2,3],[4,5,sqrt(2)/2]]")
    press(page, "+ Row")
    press(page, "Remove row 1")
    expect_link(page, "matrix", "[[4,5,sqrt(2)/2],[0,0,0]]")


def test_a_bad_cell_is_named_and_stays_text(visit):
    page = visit("gram_schmidt", vectors=COURSE)
    enter(cell(page, 2, 3), "<b>$x$</b>")
    expect(page.get_by_role("alert").first).to_contain_text("row 2, column 3: “<b>$x$</b>”")
    page.reload()
    expect(cell(page, 2, 3)).to_have_value("<b>$x$</b>")
    expect(cell(page, 1, 1)).to_have_value("1")
    enter(cell(page, 2, 3), "23,4")
    press(page, "Use 23.4")
    expect(answer(page)).to_contain_text("Rank 3")


def test_pasting(visit):
    page = visit("gram_schmidt", vectors="[[1]]")
    press(page, "Paste or upload")
    box = page.locator("textarea").first
    box.fill("[1 2 3; 4 5 6]")
    expect_link(page, "vectors", "[[1,2,3],[4,5,6]]")
    box.fill("1,2\n3,4")
    page.locator(".cb-choice").first.click()
    expect_link(page, "vectors", "[[1,2],[3,4]]")
    paste_into(cell(page, 2, 2), "7\t8\n9\t10\n")
    expect_link(page, "vectors", '[[1,2,""],[3,7,8],["",9,10]]')
    upload(page, b"1," * 25_000_000)
    expect(page.get_by_text("This file is too large")).to_be_visible()


def test_a_workbook_with_three_classes_trains_one_against_the_rest(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Pets"], [], ["Id", "size", "ears", "kind"], [1, 1, 1, "cat"], [2, 5, 1, "dog"]):
        book.active.append(row)
    for row in ([3, 1, 6, "hare"], [4, 2, 7, "hare"], [5, 6, 2, "dog"]):
        book.active.append(row)
    book.save(file)
    page = visit("perceptron")
    upload(page, file.getvalue(), "pets.xlsx")
    expect_link(page, "points", "[[1,1,1],[2,5,1],[3,1,6],[4,2,7],[5,6,2]]")
    expect(page.get_by_role("alert")).to_contain_text("a perceptron separates two")
    choose(page, "The class that is +1", "hare")
    expect(answer(page)).to_contain_text("Predicting kind from size, ears.")
    expect(answer(page)).to_contain_text("hare is +1")
    expect(answer(page)).to_contain_text("Converged")


def test_language_and_page_changes_and_back_keep_the_input(visit):
    page = visit("gram_schmidt")
    enter(cell(page, 1, 1), "7")
    press(page, "한국어")
    expect_link(page, "lang", "ko")
    go_to(page, "XOR")
    expect(answer(page)).to_contain_text("네 점")
    page.get_by_role("link", name="그람-슈미트", exact=True).click()
    expect(page.locator(".cb-parts input").first).to_have_value("7")
    expect_formula(answer(page), r"7 \\ 1")
    press(page, "과제 준비")
    expect(page.locator(".cb-parts input").first).to_have_value("3")
    page.go_back()
    expect(page.locator(".cb-parts input").first).to_have_value("7")


def test_the_share_link_spells_everything_out_and_embeds(visit):
    page = visit("hebb", patterns="[[1,1+sqrt(2)]]")
    press(page, "Share")
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert "normalize=0" in link
    page.goto(link + "&embed=true")
    expect(cell(page, 1, 2)).to_have_value("1+sqrt(2)")
    expect(page.get_by_role("link", name="Home")).to_have_count(0)
    enter(cell(page, 1, 2), "3")
    expect_link(page, "patterns", "[[1,3]]")
    expect_link(page, "embed", "true")


def test_a_table_too_large_for_a_link_travels_as_a_file(visit):
    page = visit("perceptron")
    upload(
        page, "".join(f"{k / 7:.4f},{k % 13},{'yes' if k > 900 else 'no'}\n" for k in range(2000)).encode()
    )
    expect(answer(page)).to_contain_text("yes is +1")
    press(page, "Share")
    expect(page.get_by_text("too large for a link")).to_be_visible()
    file = saved(page, "Save as a file")
    other = visit("xor")
    press(other, "Share")
    opener = other.get_by_test_id("stPopoverBody").locator("input[type=file]")
    opener.set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps({"a": 1}).encode()}
    )
    expect(other.get_by_text("not saved by Neural Chalkboard")).to_be_visible()
    opener.set_input_files({"name": "b.json", "mimeType": "text/plain", "buffer": file})
    expect(answer(other)).to_contain_text("yes is +1")
    expect(other.get_by_text("1–5 of 2000")).to_be_visible()


def test_exports(visit):
    page = visit("pseudoinverse")
    press(page, "Export")
    assert saved(page, "Markdown").startswith(b"# ")
    press(page, "MATLAB")
    expect(page.get_by_test_id("stCode")).to_contain_text("[2/3;")


def test_the_home_page_has_our_theme_and_leads_to_every_page(visit):
    page = visit("")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(252, 251, 247)")
    expect(page.locator(".cb-map a")).to_have_count(len(PAGES))


def test_labels_stay_level_with_their_rows_under_a_header(visit):
    page = visit("perceptron", points="[[1,2],[3,4]]", labels="[a,b]", columns="[p,q]")
    assert cell(page, 1, 1, "Points").bounding_box()["y"] == pytest.approx(
        cell(page, 1, 1, "Labels").bounding_box()["y"], abs=1
    )
