"""What the walk can do. A move returns a false value if it is not possible just now."""

import json
import re

from playwright.sync_api import Error

from chalkboard.text import Words
from tests.browser.using import go_to, paste_into, show_more, upload
from tests.pages.visiting import SPECS
from tests.walk.model import ANY, PLANS

# One is slow, and the others lay their inputs out in ways that the model does not know.
UNMODELLED = ("spiral", "four", "hopfield")
NUMBERS = ["1", "2", "-1", "3", "-2", "5", "1/2", "2/3", "0.5", "7", "-4", "12"]


class Moves:
    """`self.page` is the browser's page, and `self.tab` the model of it."""

    def words(self):
        return Words("en", self.tab.now.page)

    def title(self, name):
        return self.words()(f".field.{name}")

    def shown(self, locator):
        return locator.first if locator.count() and locator.first.is_visible() else None

    def cell(self, name, row, column):
        return self.shown(
            self.page.locator(f'input[aria-label="{self.title(name)}: row {row + 1}, column {column + 1}"]')
        )

    def type_in(self, box, text):
        """Each way ends differently: by Enter, by Tab, or not at all."""
        if self.human:
            box.click()
            self.page.keyboard.press("Control+a")
            for key in text:
                self.page.keyboard.type(key)
                self.page.wait_for_timeout(self.rng.choice([30, 80, 900 if key == "/" else 150]))
        else:
            box.fill(text)
        if ending := self.rng.choice(["Enter", "Tab", None]):
            self.page.keyboard.press(ending)
        self.unconfirmed = not ending

    def before_typing(self):
        """More keys in the box that still has the caret would carry on the same step of undo."""
        if self.unconfirmed:
            self.page.evaluate("document.activeElement.blur()")

    def other_than(self, old, options):
        return self.rng.choice([each for each in options if each != old])

    def type_cell(self):
        now, grids = self.tab.now, PLANS[self.tab.now.page].grids
        if not grids or not (first := now.rows(grids[0])):
            return None
        name = self.rng.choice(grids)
        # An empty field takes the height that is on screen, which the model knows only once it is drawn.
        rows = now.rows(name) or (self.drawn and [[""] for _ in first])
        if not rows:
            return None
        places = [(i, j) for i, row in enumerate(rows[:6]) for j in range(len(row))]
        bad = [(i, j) for i, j in places if rows[i][j][-1:] in ("", "/")]
        row, column = self.rng.choice(bad or places)
        if not (box := self.cell(name, row, column)):
            return None
        options = ["1", "-1", "0", "yes", "no"] if name == "labels" else [*NUMBERS, "1/"]
        if name == "labels" and self.rng.random() < 0.7:
            options = [*{cell for (cell,) in rows if cell} - {ANY}, "1", "0"]
        text = rows[row][column] = self.other_than(rows[row][column], sorted(options))
        self.before_typing()
        self.type_in(box, text)
        self.tab.edit().put(name, rows)
        return f"{name}[{row},{column}] = {text}"

    def type_box(self):
        boxes = PLANS[self.tab.now.page].boxes
        name = boxes and self.rng.choice(list(boxes))
        if not name or not (
            box := self.shown(self.page.get_by_role("textbox", name=self.title(name), exact=True))
        ):
            return None
        text = self.other_than(self.tab.now.texts[name], boxes[name])
        self.before_typing()
        self.type_in(box, text)
        self.tab.edit().texts[name] = text
        return f"{name} = {text}"

    def type_line(self):
        """A picture's label, or a practice answer."""
        now = self.tab.now
        name = {"recall": "names", "practice": "answers"}.get(now.page)
        k = self.rng.randrange(2)
        css = ".cb-picture-head input" if name == "names" else ".st-key-boxes input"
        if not name or not (box := self.shown(self.page.locator(css).nth(k))):
            return None
        lines = json.loads(now.texts[name] or "[]")
        lines += [""] * (k + 1 - len(lines))
        lines[k] = self.other_than(lines[k], ["ㄱ", "cat", "7", "x y"] if name == "names" else NUMBERS)
        self.before_typing()
        self.type_in(box, lines[k])
        self.tab.edit().texts[name] = json.dumps(lines, ensure_ascii=False, separators=(",", ":"))
        return f"{name}[{k}] = {lines[k]}"

    def change_rows(self):
        now, plan = self.tab.now, PLANS[self.tab.now.page]
        grids = {name: rows for name in plan.grids if (rows := now.rows(name))}
        if plan.fixed or not grids or not self.cell(plan.grids[0], 0, 0):
            return None
        height = min(map(len, grids.values()))
        remove = height > 5 or (height > 2 and self.rng.random() < 0.5)
        label = "Remove row 2" if remove else "+ Row"
        if not (button := self.shown(self.page.get_by_role("button", name=label, exact=True))):
            return None
        button.click()
        state = self.tab.edit()
        for name, rows in grids.items():
            blank = "" if not any(map(any, rows)) else "1" if name == "labels" else "0"
            state.put(name, rows[:1] + rows[2:] if remove else [*rows, [blank] * len(rows[0])])
        return label

    def new_data(self):
        """By a paste into the first cell, or by a file, which on two pages may be too large for a link."""
        now, plan = self.tab.now, PLANS[self.tab.now.page]
        if not plan.grids or not (corner := self.cell(plan.grids[0], 0, 0)):
            return None
        labelled, by_file = "labels" in plan.grids, self.rng.random() < 0.5
        height, width = {"xor": (2, 3), "vectors": (len(now.rows("v")) if "v" in now.texts else 0, 1)}.get(
            now.page, (self.rng.randint(3, 5), self.rng.randint(2, 3))
        )
        large = labelled and by_file and self.rng.random() < 0.4
        draw = (lambda: f"{self.rng.uniform(-9, 9):.7f}") if large else (lambda: self.rng.choice(NUMBERS[:6]))
        rows = [[draw() for _ in range(width)] for _ in range(600 if large else height)]
        partners = [len(now.rows(name)) for name in plan.grids]
        if rows == now.rows(plan.grids[0]) or height < 2 or len(set(partners) - {0}) > 1:
            return None
        labels = [["yes" if float(row[0]) > 0 else "no"] for row in rows[:-2]] + [["yes"], ["no"]]
        table = [row + label for row, label in zip(rows, labels, strict=True)] if labelled else rows
        text = "".join("\t".join(row) + "\n" for row in table)
        if by_file:
            upload(self.page.locator(".cb-editor").filter(has=corner), text.encode())
        else:
            paste_into(corner, text)
        state = self.tab.edit()
        state.texts |= {name: "0" if name == "degree" else "" for name in plan.owned}
        state.put(plan.grids[0], rows)
        if labelled:
            state.put("labels", labels)
        if labelled or (by_file and now.page == "pseudoinverse"):
            state.texts["kinds"] = "n" * width + "c" * labelled
        return f"{'upload' if by_file else 'paste'} {len(rows)} × {width}"

    def example(self):
        now, spec = self.tab.now, SPECS[self.tab.now.page]
        name = (
            "own" if now.page == "mlp" and self.rng.random() < 0.5 else self.rng.choice(list(spec.examples))
        )
        texts = spec.complete(spec.examples[name])
        main = ("topic", "own") if now.page == "practice" else texts.keys() - {"tab", "step", "epoch"}
        if name in UNMODELLED or all(texts[each] == now.texts[each] for each in main):
            return None
        label = self.words()(f".dataset.{name}" if now.page == "mlp" else f".examples.{name}")
        show_more(self.page)
        self.page.locator(".st-key-intro").get_by_text(label, exact=True).click(force=True)
        self.tab.edit().texts = texts
        return f"example {name}"

    def open_tab(self):
        now = self.tab.now
        option = self.rng.choice(SPECS[now.page].by_name["tab"].options)
        show_more(self.page)
        label = self.page.locator(".st-key-working").get_by_role(
            "radio", name=self.words()(f".tab.{option}"), exact=True
        )
        # A tab that looks chosen takes no click, and until the redraw it may only look so.
        if (
            option in ("luck", "capacity")
            or not self.shown(label)
            or (not self.drawn and label.first.is_checked())
        ):
            return None
        label.first.click(timeout=2000)
        now.texts["tab"] = option
        return f"tab {option}"

    def step(self):
        label = self.rng.choice(["Next", "Previous"])
        button = self.page.get_by_role("button", name=label, exact=True, disabled=False)
        return button.evaluate_all("found => found.length && (found[0].click(), true)") and label

    def paint(self):
        if self.tab.now.page != "recall":
            return None
        pictures = [picture.split(".") for picture in self.tab.now.texts["pictures"].split(",")]
        row, column = self.rng.randrange(7), self.rng.randrange(7)
        board = self.page.locator(".cb-pixels").first
        board.evaluate("(node) => node.scrollIntoView({ block: `nearest` })")
        # The pixel takes the opposite of what is on screen as the button goes down.
        self.page.evaluate("""() => addEventListener("pointerdown", ({ target }) => {
            const cells = [...target.parentNode.children], side = Math.round(Math.sqrt(cells.length));
            const k = cells.indexOf(target);
            window.pressed = target.parentNode === document.querySelector(".cb-pixels")
              && [Math.floor(k / side), k % side, target.classList.contains("cb-on") ? "0" : "1"];
          }, { capture: true, once: true })""")
        board.locator("div").nth(row * 7 + column).click()
        if not (pressed := self.page.evaluate("window.pressed")):
            return "missed"
        row, column, bit = pressed
        lines, state = pictures[0], self.tab.edit()
        if max(row, column) < len(lines):
            lines[row] = lines[row][:column] + bit + lines[row][column + 1 :]
        state.texts["pictures"] = ",".join(".".join(picture) for picture in pictures)
        # Whether a stroke that changed nothing is a step of undo depends on when it was answered.
        if state.texts == state.before.texts:
            state.before = None
        return f"pixel {row},{column} = {bit}"

    def click_point(self):
        now = self.tab.now
        rows = now.page == "perceptron" and not now.spoiled() and now.rows("points")
        if not rows or len(rows[0]) != 2 or len(rows) > 9:
            return None
        self.check()
        area = self.page.locator(".st-key-picture .cb-paintable .nsewdrag").first
        area.evaluate("(node) => node.scrollIntoView({ block: `nearest` })")
        self.page.wait_for_timeout(300)
        box = area.bounding_box()
        place = [box["x"] + 0.04 * box["width"], box["y"] + 0.95 * box["height"]]
        if not self.page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches(`.nsewdrag`)", place):
            return None
        self.page.mouse.click(*place)
        state = self.tab.edit()
        state.put("points", [*rows, [ANY, ANY]])
        state.put("labels", [*now.rows("labels"), [ANY]])
        # The model learns the point at the next check, so no state without it may come between.
        self.type_cell()
        self.check()
        self.tab.history, self.tab.at, self.tab.now.before = [self.tab.now], 0, None
        return "click on the plot"

    def undo(self):
        if not self.tab.now.before:
            return None
        if self.rng.random() < 0.5:
            self.page.keyboard.press("Control+z")
        else:
            self.page.get_by_role("button", name="Undo").click()
        self.tab.undo()
        return "undo"

    def leave(self):
        page = self.other_than(self.tab.now.page, self.pages) if len(self.pages) > 1 else None
        if page:
            go_to(self.page, Words("en")(f"{page}.name"))
            self.tab.open(page)
        return page and f"go to {page}"

    def back_or_forward(self):
        by = self.rng.choice([-1, -1, 1])
        if not 0 <= self.tab.at + by < len(self.tab.history):
            return None
        self.tab.go(by)
        try:
            self.page.evaluate(
                """by => new Promise((done, fail) => {
                    // The app may be rewriting its address meanwhile, which is a navigation too.
                    navigation.addEventListener("currententrychange", ({ navigationType }) =>
                        navigationType === "traverse" && setTimeout(done, 20));
                    setTimeout(fail, 20000, new Error("The history did not move"));
                    history.go(by);
                })""",
                by,
            )
        except Error as error:
            # After a reload, Chromium may load an earlier step as a new document.
            if "context was destroyed" not in error.message:
                raise
            self.line.mend()
            self.wait_for_page()
        return "Back" if by < 0 else "Forward"

    def reload(self):
        self.line.mend()
        self.page.reload(wait_until="commit")
        self.wait_for_page()
        return "reload"

    def drop(self):
        seconds = self.rng.choice([0, 0.3, 1])
        self.line.drop(seconds)
        return f"drop for {seconds} s"

    def restart(self):
        self.server.restart()
        return "restart"

    def wait_for_page(self):
        title = re.compile(f"^{re.escape(self.words()('.title'))}$")
        self.page.get_by_role("heading", name=title).wait_for()
        self.page.locator(".st-key-footer").wait_for()
        self.page.locator(".st-key-board input").first.wait_for(state="attached")
