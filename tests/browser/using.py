"""What a user sees and does."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


def answer(page):
    return page.locator(".st-key-answer")


def settle(page):
    """Until the page belongs to its inputs."""
    page.wait_for_selector("html[data-settled] [data-test-script-state=notRunning]", state="attached")
    # The address is rewritten at most so often.
    page.wait_for_timeout(130)


def paste_into(box, text):
    box.evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def unfold(page, title="More options"):
    summary = page.locator("details:not([open]) > summary").filter(has_text=title)
    summary.click()
    settle(page)


def show_more(page):
    """The specialists' examples and tabs."""
    page.locator(".cb-more:not([hidden])").evaluate_all("found => found.forEach((button) => button.click())")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).select_option(label=option)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def expect_formula(place, tex):
    """Some formula there holds this LaTeX, whatever its spacing."""
    pattern = r"(?:\s|\[6pt\])*".join(map(re.escape, tex.replace(" ", "")))
    expect(place.locator("annotation").filter(has_text=re.compile(pattern)).first).to_be_attached()


def cell(page, row, column, part=""):
    return page.get_by_role("textbox", name=re.compile(f"^{part}.*: row {row}, column {column}$")).first


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("radio", name=name, exact=True)
    ).first.click()


def expect_link(page, name, value):
    page.wait_for_function(
        "([name, value]) => new URLSearchParams(location.search).get(name) === value", arg=[name, value]
    )


def link_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def upload(page, data, name="table.csv"):
    page.locator("input[type=file]").first.set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def click_plot(page, across, up):
    """At shares of the first plot's width and height."""
    box = page.locator(".st-key-picture .nsewdrag").first.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return download.value.path().read_bytes()


def handle(page, name):
    """The handle whose label starts so."""
    return page.locator(f'[data-handle][aria-label^="{name}"]').first


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(page, point, plot=0):
    """Where a point of a plot is, read from its axes."""
    return (
        page.locator(".st-key-picture .cb-plot")
        .nth(plot)
        .evaluate(
            """(plot, point) => {
            const box = plot.querySelector(".nsewdrag").getBoundingClientRect();
            const [across, up] = [plot.layout.xaxis.range, plot.layout.yaxis.range].map(
                ([low, high], axis) => (point[axis] - low) / (high - low));
            return [box.left + across * box.width, box.bottom - up * box.height];
        }""",
            list(point),
        )
    )


def drag(page, grabbed, *points, plot=0, lift=True):
    """Takes a handle through these points of its plot."""
    grabbed.wait_for()
    places = [on_screen(page, point, plot) for point in points]
    page.mouse.move(*middle_of(grabbed))
    page.mouse.down()
    for place in places:
        page.mouse.move(*place, steps=6)
    if lift:
        page.mouse.up()
