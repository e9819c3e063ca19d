"""The walk's drags and scrubs. They go to whole numbers, so that the model knows what they must give."""

import math
import re
from fractions import Fraction

from tests.browser.using import handle, middle_of, on_screen
from tests.walk.model import PLANS

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"


class Drags:
    def flat_rows(self):
        """The page's points or tips, as the name of a grid, a row of it, a handle's label and its place."""
        now = self.tab.now
        if now.page == "vectors":
            found = [(name, 0, f"Tip of {name}", [x for (x,) in now.rows(name)]) for name in "uv"]
        else:
            name, label = {
                "gram_schmidt": ("vectors", lambda k: f"Tip of y{SUBSCRIPTS[k]}"),
                "hebb": ("patterns", lambda k: f"Tip of p{SUBSCRIPTS[k]}"),
                "perceptron": ("points", lambda k: f"Point {k}."),
            }.get(now.page, (None, None))
            rows = now.rows(name) if name else []
            found = [(name, k, label(k + 1), row) for k, row in enumerate(rows)] if len(rows) < 10 else []
        return found if all(len(each[-1]) == 2 for each in found) and not now.spoiled() else []

    def drag(self):
        if not (rows := self.flat_rows()):
            return None
        self.check()
        name, row, label, cells = chosen = self.rng.choice(rows)
        if not self.shown(grabbed := handle(self.page, label)):
            return None
        grabbed.evaluate("(node) => node.scrollIntoView({ block: `center` })")
        self.page.wait_for_timeout(300)
        others = [] if name == "points" else [each[-1] for each in rows if each is not chosen]
        if not (to := self.free_place(cells, others)):
            return None
        self.page.mouse.move(*middle_of(grabbed))
        self.page.mouse.down()
        # Another handle may lie on top.
        if not self.page.evaluate("document.activeElement.ariaLabel ?? ``").startswith(label):
            self.page.keyboard.press("Escape")
            self.page.mouse.up()
            return None
        x, y = on_screen(self.page, to)
        self.page.mouse.move(x + 30, y + 30, steps=4)
        self.page.wait_for_timeout(self.rng.choice([0, 100, 700]))
        if self.rng.random() < 0.2:
            self.line.drop(0.3)
        self.page.mouse.move(x, y, steps=4)
        self.page.mouse.up()
        state = self.tab.edit()
        grid, texts = state.rows(name), list(map(str, to))
        state.put(
            name, [[text] for text in texts] if name in "uv" else [*grid[:row], texts, *grid[row + 1 :]]
        )
        return f"drag {label} to {to}"

    def free_place(self, cells, others):
        """A whole point on the plot, away from this one and from any line that the tip would snap to."""
        ranges = self.page.locator(".st-key-picture .cb-plot").first.evaluate(
            "({ layout }) => [layout.xaxis.range, layout.yaxis.range]"
        )
        to = [self.rng.randint(math.floor(low), math.ceil(high)) for low, high in ranges]
        inside = all(
            low < value < high and high - low < 25 for value, (low, high) in zip(to, ranges, strict=True)
        )
        moved = all(value != Fraction(text) for value, text in zip(to, cells, strict=True))
        vectors = [[float(Fraction(text)) for text in other] for other in others]
        clear = all(
            min(abs(x * to[1] - y * to[0]), abs(x * to[0] + y * to[1])) >= 0.4 * math.hypot(x, y)
            for x, y in vectors
        )
        return inside and moved and clear and to

    def scrub(self):
        now, grids = self.tab.now, PLANS[self.tab.now.page].grids
        rows = now.rows(grids[0]) if grids else []
        places = [
            (i, j)
            for i, row in enumerate(rows[:6])
            for j, text in enumerate(row)
            if re.fullmatch(r"-?\d+", text)
        ]
        row, column = self.rng.choice(places or [(0, 0)])
        if not places or not (box := self.cell(grids[0], row, column)):
            return None
        steps = self.rng.choice([-3, -1, 1, 2])
        self.before_typing()
        box.focus()
        for _ in range(abs(steps)):
            self.page.keyboard.press("Alt+ArrowUp" if steps > 0 else "Alt+ArrowDown")
        self.unconfirmed = True
        rows[row][column] = str(int(rows[row][column]) + steps)
        self.tab.edit().put(grids[0], rows)
        return f"scrub {grids[0]}[{row},{column}] by {steps}"
