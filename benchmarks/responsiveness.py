"""Edits and playback in Chromium, beside a bare Streamlit page. Arguments name pages to time."""

import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import numpy as np

from benchmarks import inputs
from tests.server import chromium, serving

EDITS = 7
BARE = {
    "command": [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--browser.gatherUsageStats=false",
        "--server.address=localhost",
    ],
    "folder": Path(__file__).parent / "bare",
}
BOXES = {"bare": "input", "mlp": "input[aria-label='Learning rate']", "practice": ".st-key-boxes input"}
DRAWN = ".st-key-picture :is(.main-svg, .cb-pixels, .cb-slate, [data-outcome])"

# Times from the key press to the paint of the last change of text, and of the picture's first change.
WATCH = """() => { window.timed = new Promise((resolve) => {
  const times = { text: 0, plot: 0 };
  const replies = ".st-key-answer, .st-key-working [data-testid=stMarkdown], .st-key-boxes";
  let start, quiet;
  addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
  const finish = () => (observer.disconnect(), resolve([times.text, Math.max(times.text, times.plot)]));
  const observer = new MutationObserver((changes) => {
    const within = (css, { target }) => (target.closest ? target : target.parentNode)?.closest(css);
    const text = changes.some((change) => change.type !== "attributes" && within(replies, change));
    const plot = !times.plot && changes.some((each) => within(".main-svg, .st-key-picture .cb-pixels", each));
    if (!start || !(text || plot)) return;
    if (plot) times.plot = 1;
    requestAnimationFrame(() => setTimeout(() => {
      if (text) times.text = performance.now() - start;
      if (plot) times.plot = performance.now() - start;
      clearTimeout(quiet);
      quiet = setTimeout(finish, 1000);
    }));
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  quiet = setTimeout(finish, 3000);
}); }"""

COUNT_FRAMES = """() => new Promise((resolve) => {
  const root = document.querySelector("[data-epoch]"), start = performance.now();
  let [frames, drawn, before] = [0, 0, null];
  root.querySelector("button").click();
  const tick = () => {
    frames++;
    drawn += root.dataset.epoch !== before;
    before = root.dataset.epoch;
    if (root.classList.contains("cb-playing")) requestAnimationFrame(tick);
    else resolve([drawn, frames, (performance.now() - start) / 1000]);
  };
  requestAnimationFrame(tick);
})"""


def load(browser, url):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector(".st-key-answer p")
    page.wait_for_selector(DRAWN if "vectors?" not in url else ".st-key-picture :is(.main-svg, p)")
    return page


def rest(page):
    page.wait_for_timeout(300)
    page.wait_for_function("!document.querySelector('.cb-playing')")
    page.wait_for_timeout(200)


def edit_times(page, name):
    times = []
    for number in range(11, 31):
        rest(page)
        if name == "recall":
            box, key = page.locator(".cb-pixels").nth(0), "Space"
        else:
            box, key = page.locator(BOXES.get(name, ".cb-parts input")).first, "Enter"
            box.fill(
                {"mlp": f"0.0{number}", "practice": ["", "99"][number % 2]}.get(
                    name, str(number * (-1) ** number)
                )
            )
        box.focus()
        page.evaluate(WATCH)
        page.keyboard.press(key)
        text, whole = page.evaluate("window.timed")
        times += [(text or whole, whole)] if whole else []
        if len(times) > EDITS:
            break
    return [median(column) for column in zip(*times[1:], strict=True)]


def measure(browser, name, links, **server):
    """The edit times on each link."""
    with serving(**server) as (address, _):
        edits = []
        for link in links:
            page = load(browser, f"{address}/{name if name != 'bare' else ''}?{urlencode(link)}")
            edits.append(edit_times(page, name))
            page.close()
        return edits


def playback(browser):
    with serving() as (address, _):
        for dataset in ("xor", "spiral"):
            page = load(browser, f"{address}/mlp?dataset={dataset}")
            rest(page)
            drawn, frames, seconds = page.evaluate(COUNT_FRAMES)
            print(f"Playback of {dataset}, with the diagram: {drawn} of {frames} frames in {seconds:.1f} s")
            page.close()


if __name__ == "__main__":
    seed = np.random.SeedSequence().entropy % 10**6
    small, large = (draw(np.random.default_rng(seed)) for draw in (inputs.typical, inputs.large))
    with chromium() as browser:
        [(_, edit)] = measure(browser, "bare", [{}], **BARE)
        print(f"Seed {seed}. Baseline: {edit:.0f} ms.\n")
        print("| Page | Typical: text, all | Large: text, all |\n|---|---|---|")
        for name in sys.argv[1:] or small:
            ours = measure(browser, name, [links[name] for links in (small, large) if name in links])
            edits = [f"{reply:.0f}, {whole:.0f} ms ({whole / edit:.1f}×)" for reply, whole in ours] + ["—"]
            print(
                f"| `{name}` | {edits[0]} | {edits[1]} |",
                flush=True,
            )
        print()
        playback(browser)
