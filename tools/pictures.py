"""Remakes the home page's cards and the README's recording from the running app: python -m tools.pictures"""

import io

from PIL import Image

from tests.browser.using import drag, handle, on_screen, press, settle
from tests.server import ROOT, chromium, serving

CARD = (360, 240)
PLOT = ".st-key-picture :is(.nsewdrag, .cb-pictures)"
# Each page's link, and the part of it that its card shows.
CARDS = {
    "vectors": ("", PLOT),
    "gram_schmidt": ("vectors=[[3,1],[1,3]]&step=2", PLOT),
    "pseudoinverse": ("matrix=[[1,1],[1,2],[1,3],[1,4]]&b=[1,3,2,4]", PLOT),
    "hebb": ("normalize=1", PLOT),
    "recall": ("", PLOT),
    "perceptron": ("", PLOT),
    "xor": ("", PLOT),
    "descent": ("rate=0.11", PLOT),
    "backprop": ("step=3", PLOT),
    "mlp": ("dataset=spiral", PLOT),
    "practice": ("topic=gram_schmidt", ".st-key-inputs blockquote p"),
}
ZOOMED = ("vectors", "gram_schmidt", "pseudoinverse")
# Grey ink on no paper suits both themes.
NEUTRAL = """
html, body, [data-testid=stApp] { background: none !important; color: #7d8884 !important }
* { --st-background-color: rgba(0, 0, 0, 0) !important }
* { --st-text-color: #7d8884 !important; --st-border-color: #87918d66 !important }
.cb-pixels, .cb-pixels > div:not(.cb-on) { background-color: #0000 !important }
.cb-handles, .gridlayer, .zerolinelayer { display: none }
.js-line[style*="stroke-width: 2"], .js-line[style*="stroke-width: 4"] { stroke-width: 6px !important }
[data-testid=stMarkdown] * { color: #7d8884 }
"""


def open_page(browser, address, link, style="", **options):
    page = browser.new_page(locale="en-GB", **options)
    add = "document.head.append(Object.assign(document.createElement('style'), {textContent: style}))"
    page.add_init_script(f"const style = {style!r}; addEventListener('DOMContentLoaded', () => {add})")
    page.goto(f"{address}/{link}")
    settle(page)
    page.wait_for_timeout(1500)
    return page


def cards(browser, address):
    for name, (link, part) in CARDS.items():
        size = {"width": 1366 if name == "recall" else 560, "height": 1600}
        options = {"viewport": size, "device_scale_factor": 2, "reduced_motion": "reduce"}
        page = open_page(browser, address, f"{name}?{link}", NEUTRAL, **options)
        if name == "perceptron":
            page.get_by_role("slider").last.press("End")
            settle(page)
        box = page.locator(part).first.bounding_box()
        picture = Image.open(io.BytesIO(page.screenshot(clip=box, omit_background=True)))
        coloured = picture.convert("HSV").getchannel("S").point(lambda saturation: 255 * (saturation > 70))
        picture = picture.crop(coloured.getbbox() if name in ZOOMED else picture.getbbox())
        picture.thumbnail(CARD, Image.LANCZOS)
        picture.save(ROOT / f"chalkboard/widgets/static/cards/{name}.webp", quality=60, alpha_quality=50)
        page.close()


def recording(browser, address):
    frames, times, size = [], [], {"width": 1366, "height": 768}

    def frame(page, milliseconds):
        frames.append(Image.open(io.BytesIO(page.screenshot())).resize((960, 540), Image.LANCZOS))
        times.append(milliseconds)

    page = open_page(browser, address, "vectors", viewport=size)
    frame(page, 900)
    drag(page, handle(page, "Tip of v"), (1, 3.1), lift=False)
    for point in [(2, 3), (2.5, 3), (2, 3), (1, 3), (0.5, 3), (0, 3), (-0.5, 2.5), (-1, 2)]:
        page.mouse.move(*on_screen(page, point), steps=3)
        page.wait_for_timeout(150)
        frame(page, 220)
    page.mouse.up()
    settle(page)
    frame(page, 2000)
    page = open_page(browser, address, "mlp?dataset=spiral", viewport=size)
    press(page, "Hide the tasks")
    press(page, "Pause")
    slider = page.get_by_role("slider", name="Epoch")
    last = int(slider.get_attribute("max"))
    for step in range(13):
        slider.fill(str(last * step // 12))
        settle(page)
        frame(page, 170 if step < 12 else 2200)
    first, *others = frames
    first.save(
        ROOT / "docs/recording.webp",
        save_all=True,
        append_images=others,
        duration=times,
        quality=35,
        minimize_size=True,
        method=6,
    )


if __name__ == "__main__":
    with serving() as (address, _), chromium() as browser:
        cards(browser, address)
        recording(browser, address)
