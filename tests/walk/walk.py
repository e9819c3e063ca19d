"""A seeded random walk through the real app, over a slow line that drops.

    python -m tests.walk.walk SEED ACTIONS [FOLDER]

FOLDER is another checkout to walk through.
"""

import faulthandler
import json
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import TimeoutError as TimedOut

from tests.browser.slow_line import SlowLine
from tests.pages.visiting import SPECS
from tests.server import ROOT, Restartable, chromium, serving
from tests.walk.drags import Drags
from tests.walk.model import ANY, PLANS, UNTRACKED, Tab, rows_of
from tests.walk.moves import Moves

PATIENCE = 30
WEIGHTS = {
    "type_cell": 24, "type_box": 8, "type_line": 10, "change_rows": 6, "new_data": 8, "example": 9,
    "open_tab": 6, "step": 4, "paint": 10, "click_point": 8, "undo": 5, "back_or_forward": 7, "leave": 2.5,
    "reload": 1, "drop": 2, "restart": 0.3, "drag": 16, "scrub": 6,
}  # fmt: skip
# These need nothing of the page that is on its way.
ANY_TIME = ("back_or_forward", "leave", "reload", "drop", "restart")
SCREEN = (Path(__file__).parent / "screen.js").read_text(encoding="utf-8")
# Streamlit's own fault, after a break in mid-run.
MENDED_BY_A_RELOAD = "Cannot set a node at a delta path"


class Walk(Moves, Drags):
    def __init__(self, browser, seed, pages=tuple(PLANS), folder=ROOT):
        self.browser, self.rng, self.pages, self.folder = browser, random.Random(seed), pages, folder
        self.log, self.counts, self.crashes = [], Counter(), []
        self.human = self.unconfirmed = False
        self.drawn = True

    def __enter__(self):
        self.stack = stack = ExitStack()
        self.server = stack.enter_context(Restartable(folder=self.folder))
        self.line = stack.enter_context(SlowLine(self.server.address))
        self.reference, _ = stack.enter_context(serving(folder=self.folder))
        options = {"viewport": {"width": 1366, "height": 900}, "locale": "en-GB", "reduced_motion": "reduce"}
        self.page, self.fresh = (stack.enter_context(self.browser.new_page(**options)) for _ in range(2))
        self.fresh.add_init_script("sessionStorage.clear()")
        self.fresh.route(
            "**/plotly.min.js", lambda route: route.fulfill(body="window.Plotly = new Promise(() => {})")
        )
        self.page.on(
            "pageerror", lambda error: MENDED_BY_A_RELOAD in error.message or self.crashes.append(error.stack)
        )
        self.tab = Tab(self.rng.choice(self.pages))
        self.page.goto(f"{self.line.address}/{self.tab.now.page}")
        self.check()
        return self

    def __exit__(self, *_):
        self.stack.close()

    def act(self, move):
        if move not in ANY_TIME:
            self.wait_for_page()
        try:
            done = getattr(self, move)()
        except TimedOut:
            # A redraw took the control away between finding it and using it, so nothing was done.
            if move not in ("open_tab", "type_cell", "type_box", "change_rows", "scrub"):
                raise
            return False
        if done:
            self.log.append(f"{self.tab.now.page}: {done}")
            self.counts[move] += 1
            self.drawn &= move in ("drop", "step")
        return done

    def burst(self, size, including=()):
        self.human, self.log = self.rng.random() < 0.25, [*self.log[-20:], "--"]
        self.page.set_default_timeout(PATIENCE * 1000)
        planned, count = list(including), 0
        while count < size or planned:
            due = planned and (count >= size or self.rng.random() < 0.3)
            if self.act(planned.pop() if due else self.rng.choices(list(WEIGHTS), WEIGHTS.values())[0]):
                count += 1
                self.page.wait_for_timeout(
                    self.rng.uniform(150, 600) if self.human else self.rng.uniform(0, 40)
                )
        self.check()
        return count

    def check(self):
        """Gives the page time to come right, and fails on what is still wrong."""
        deadline, self.expected = time.monotonic() + PATIENCE, None
        while violation := self.violation():
            assert time.monotonic() < deadline, "\n".join([violation, self.page.url[:600], *self.log])
            self.page.wait_for_timeout(100)
        self.drawn = True

    def violation(self):
        now, screen = self.tab.now, self.page.evaluate(SCREEN)
        if self.crashes or not screen["idle"] or screen["state"] not in ("fresh", "faulty"):
            return f"The page is not alive, or is behind: {screen['state']} {self.crashes}"
        address = urlsplit(self.page.url)
        link = dict(parse_qsl(address.query, keep_blank_values=True))
        if address.path != f"/{now.page}":
            return "The address is another page's"
        if "unsaved" in link:
            link = now.texts
        elif wrong := self.wrong_in_address(SPECS[now.page].complete(link)):
            return wrong
        if wrong := self.wrong_on_screen(screen):
            return wrong
        if not self.expected or self.expected[0] != link:
            self.expected = link, self.load_afresh(link)
        expected, titles = self.expected[1], [f"In “{self.title(name)}”" for name in now.spoiled()]
        for error in screen["errors"]:
            named = error.startswith("In ")
            if not (error.startswith(tuple(titles)) if named else error in expected["errors"] or titles):
                return f"An error that the walk did not cause: {error}"
        if screen["state"] == "faulty":
            return None if expected["errors"] and screen["errors"] else "Marked as out of date for no reason"
        if screen["answer"] != expected["answer"]:
            return f"The answer is {screen['answer']!r}, and a fresh load gives {expected['answer']!r}"
        return None

    def wrong_in_address(self, texts):
        now = self.tab.now
        for name in now.texts.keys() - UNTRACKED:
            if ANY in now.texts[name] and not self.learn_clicked(name, rows_of(name, texts[name])):
                return f"The address has {name}={texts[name]}, and lacks the clicked point"
            if texts[name] != now.texts[name]:
                return f"The address has {name}={texts[name]}, and the walk entered {now.texts[name]}"
        return None

    def learn_clicked(self, name, found):
        """Only the app knows where a click fell."""
        rows = self.tab.now.rows(name)
        if list(map(len, rows)) != list(map(len, found)):
            return False
        self.tab.now.put(
            name,
            [
                [b if a == ANY else a for a, b in zip(*pair, strict=True)]
                for pair in zip(rows, found, strict=True)
            ],
        )
        return True

    def wrong_on_screen(self, screen):
        now, plan, cells = self.tab.now, PLANS[self.tab.now.page], screen["cells"]
        wanted = {self.title(name): now.texts[name] for name in plan.boxes}
        for name in plan.grids:
            for i, row in enumerate(now.rows(name)):
                wanted |= {
                    f"{self.title(name)}: row {i + 1}, column {j + 1}": text for j, text in enumerate(row)
                }
            if now.rows(name) and f"{self.title(name)}: row {len(now.rows(name)) + 1}, column 1" in cells:
                return f"{name} has a row too many on screen"
        hidden = now.texts.get("dataset", "own") != "own" or now.texts.items() & {
            ("space", "polynomials"),
            ("source", "samples"),
        }
        if plan.grids and not hidden and f"{self.title(plan.grids[0])}: row 1, column 1" not in cells:
            return "The grid is gone"
        if wrong := [label for label in wanted.keys() & cells.keys() if cells[label] != wanted[label]]:
            return f"{wrong[0]} shows {cells[wrong[0]]!r}, and the walk entered {wanted[wrong[0]]!r}"
        if now.page == "recall" and screen["board"] != now.texts["pictures"].replace(".", "").split(","):
            return "The pictures on screen are not the walk's"
        lines = json.loads(now.texts.get("names") or now.texts.get("answers") or "[]")
        if any(shown != typed for shown, typed in zip(screen["lines"], lines, strict=False)):
            return f"The boxes show {screen['lines']}, and the walk entered {lines}"
        return None

    def load_afresh(self, link):
        self.fresh.goto(f"{self.reference}/{self.tab.now.page}?{urlencode(link)}", wait_until="commit")
        self.fresh.wait_for_selector("[data-test-script-state=notRunning] .st-key-footer")
        self.fresh.wait_for_selector(".st-key-answer p")
        self.fresh.wait_for_selector(".st-key-board input", state="attached")
        self.fresh.wait_for_function(
            "!document.querySelector('.st-key-answer [data-testid*=keleton], .st-key-answer .language-math')"
        )
        return self.fresh.evaluate(SCREEN)


if __name__ == "__main__":
    seed, actions = int(sys.argv[1]), int(sys.argv[2])
    with chromium() as browser, Walk(browser, seed, folder=(sys.argv[3:] or [ROOT])[0]) as walk:
        start, bursts = time.monotonic(), 0
        while walk.counts.total() < actions:
            faulthandler.dump_traceback_later(10 * PATIENCE, exit=True)
            walk.burst(walk.rng.randint(2, 24))
            bursts += 1
            print(
                f"{walk.counts.total()} actions, {bursts} bursts, {time.monotonic() - start:.0f} s",
                flush=True,
            )
        print("No violation.", dict(walk.counts))
