"""Drags in Chromium: how smoothly the handle moves, and how often the picture and answer follow.

Arguments name the drags to time.
"""

import sys
from urllib.parse import urlencode

import numpy as np

from tests.browser.slow_line import SlowLine
from tests.browser.using import answer, handle, middle_of, settle
from tests.server import chromium, serving

SECONDS = 4
# The pointer loops this widely, nearly three times a second. A reply counts only if it changes the picture.
RADIUS = 70
DRAGS = {
    "vectors": ("vectors", {}, "Tip of v"),
    "gram_schmidt": ("gram_schmidt", {"vectors": "[[3,1],[2,2]]", "step": 2}, "Tip of y₂"),
    "fit": ("pseudoinverse", {}, "Point 2"),
    "xor": ("xor", {}, "Turn s¹₁"),
    "xor, tanh": ("xor", {"activation": "tanh"}, "Turn s¹₁"),
    "hebb": ("hebb", {"patterns": "[[2,0],[1,1]]", "targets": "[[1],[-1]]", "normalize": 1}, "Tip of p₂"),
    "descent": ("descent", {}, "Tip of w"),
    "perceptron": ("perceptron", {}, "Point 4"),
    "mlp": ("mlp", {}, "Point 4"),
    "mlp, 250 points": ("mlp", {"dataset": "moons"}, "Point 20."),
}

# Chromium hands a page one pointer event in each frame, and so does this. A driver outside the browser
# would take a core from it.
CIRCLE = """(grabbed, [x, y, radius, seconds]) => new Promise((done) => {
  const plot = grabbed.closest(".cb-board, .cb-stage").querySelector(".cb-plot"), start = performance.now();
  let [moved, updates, place, drawn] = [0, 0, null, false];
  plot.on("plotly_react", () => (drawn = true));
  plot.parentNode.addEventListener("sketched", () => (drawn = true));
  const tick = (now) => {
    const turn = (now - start) / 58, size = radius * (1 + 0.3 * Math.sin(turn / 2.7));
    const at = { clientX: x + size * Math.cos(turn) - radius, clientY: y + size * Math.sin(turn) };
    grabbed.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, bubbles: true }));
    moved += place !== (place = grabbed.style.translate);
    updates += drawn;
    drawn = false;
    if (now - start < 1000 * seconds) requestAnimationFrame(tick);
    else done([moved, updates].map((count) => (1000 * count) / (now - start)));
  };
  requestAnimationFrame(tick);
})"""
AT_REST = """() => new Promise((done) => {
  const times = [], tick = (now) =>
    times.push(now) < 31 ? requestAnimationFrame(tick) : done(30000 / (now - times[0]));
  requestAnimationFrame(tick);
})"""


def circle(page, grabbed):
    """The handle's frames as a share of the browser's at rest, and the replies drawn in a second."""
    frames, (x, y) = page.evaluate(AT_REST), middle_of(grabbed)
    page.mouse.move(x, y)
    page.mouse.down()
    moved, updates = grabbed.evaluate(CIRCLE, [x, y, RADIUS, SECONDS])
    page.mouse.up()
    return moved / frames, updates


def measure(browser, address, direct, name):
    path, link, label = DRAGS[name]
    page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-GB", reduced_motion="reduce")
    page.goto(f"{address}/{path}?{urlencode(link)}")
    handle(page, label).wait_for()
    settle(page)
    page.wait_for_timeout(500)
    figures = circle(page, handle(page, label))
    settle(page)
    # The answer after the release must be what its address gives afresh.
    after = answer(page).text_content()
    page.goto(direct + page.url.removeprefix(address) + "&")
    settle(page)
    assert answer(page).text_content() == after, name
    page.close()
    return figures


if __name__ == "__main__":
    print("| Drag | Handle | Updates/s | Slow line: handle | Updates/s |\n" + "|---" * 5 + "|")
    with chromium() as browser, serving() as (address, _), SlowLine(address) as slow:
        for name in sys.argv[1:] or DRAGS:
            near = np.median([measure(browser, address, address, name) for _ in range(3)], axis=0)
            far = measure(browser, slow.address, address, name)
            print(f"| {name} | {near[0]:.2f} | {near[1]:.0f} | {far[0]:.2f} | {far[1]:.1f} |", flush=True)
