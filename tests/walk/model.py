"""What the walk believes the inputs are: its own small account of the manual, apart from the app's code."""

import copy
import re
from dataclasses import dataclass, field

from tests.pages.visiting import SPECS


@dataclass(frozen=True)
class Plan:
    """`grids` share their rows. `owned` is what new data in the first grid clears."""

    grids: tuple = ()
    boxes: dict = field(default_factory=dict)
    owned: tuple = ()
    fixed: bool = False


TABLE = ("columns", "kinds")
PLANS = {
    "vectors": Plan(("u", "v")),
    "gram_schmidt": Plan(("vectors",)),
    "pseudoinverse": Plan(("matrix", "b"), owned=("b", "degree", *TABLE)),
    "hebb": Plan(
        ("patterns", "targets"),
        {"rate": ["1/3", "0.2", "2"], "decay": ["0.1", "1/4", "1.5"]},
        ("targets", "probe"),
    ),
    "recall": Plan(),
    "perceptron": Plan(("points", "labels"), {"rate": ["1/2", "0.3", "2", "-1"]}, ("w", *TABLE)),
    "xor": Plan(("hidden",), fixed=True),
    "descent": Plan(("hessian",), {"rate": ["1/10", "0.02", "2", "-1"]}, ("d", "w"), fixed=True),
    "backprop": Plan(("w1",), {"rate": ["1/10", "0.02", "2", "-1"]}, fixed=True),
    "mlp": Plan(
        ("points", "labels"),
        {"hidden": ["3", "4,2", "5", "99"], "rate": ["0.02", "0.05", "1/10"], "epochs": ["60", "150", "90"]},
        TABLE,
    ),
    "practice": Plan(),
}
UPRIGHT = {"u", "v", "b", "labels"}
# Where the player, the stepper or the brush stands is not the walk's to know.
UNTRACKED = {"step", "epoch", "hints", "brush", "rows"}
# A cell that a click on a plot has filled.
ANY = "*"


def rows_of(name, text):
    rows = [[cell.strip('"') for cell in row.split(",")] for row in re.findall(r"\[([^][]+)\]", text)]
    return [[cell] for cell in rows[0]] if rows and name in UPRIGHT else rows


def text_of(name, rows):
    def listed(cells):
        return "[" + ",".join(f'"{cell}"' if cell[-1:] in ("", "/") else cell for cell in cells) + "]"

    if not rows:
        return ""
    return listed([row[0] for row in rows]) if name in UPRIGHT else "[" + ",".join(map(listed, rows)) + "]"


@dataclass(eq=False)
class State:
    page: str
    texts: dict
    before: "State | None" = None

    def rows(self, name):
        return rows_of(name, self.texts[name])

    def put(self, name, rows):
        self.texts[name] = text_of(name, rows)

    def spoiled(self):
        """The inputs that an error may name."""
        plan = PLANS[self.page]
        names = {name for name in plan.boxes if self.texts[name] in ("1.5", "-1", "99")}
        for name in plan.grids:
            cells = [cell for row in self.rows(name) for cell in row]
            if any(cell[-1:] in ("", "/") for cell in cells) or (name == "labels" and len(set(cells)) != 2):
                names.add(name)
        return names


class Tab:
    """The history of one browser tab."""

    def __init__(self, page):
        self.history, self.at, self.latest = [], -1, {}
        self.open(page)

    @property
    def now(self):
        return self.history[self.at]

    def _push(self, state):
        # Chromium keeps 50 entries.
        self.history = [*self.history[: self.at + 1], state][-40:]
        self.at = len(self.history) - 1
        self.latest[state.page] = state
        return state

    def _copy(self, state, before):
        return self._push(State(state.page, copy.copy(state.texts), before))

    def edit(self):
        return self._copy(self.now, self.now)

    def undo(self):
        self._copy(self.now.before, self.now.before.before)

    def open(self, page):
        left = self.latest.get(page) or State(page, SPECS[page].complete({}))
        self._copy(left, left.before)

    def go(self, by):
        self.at += by
        self.latest[self.now.page] = self.now
