from collections.abc import Callable, Mapping
from dataclasses import replace

from algorithms.shapes import two_clouds
from chalkboard.links import labelled
from chalkboard.links.fields import Choice, Flag, Integer, OptionalReal, Real, Texts, Vector
from chalkboard.links.labelled import BRUSH, ClassNumber
from chalkboard.links.spec import ALL_STEPS, DIGITS, NUMBERS, PRESENT, SEED, STEP, Spec
from chalkboard.links.table import MAX_COLUMNS, MAX_FEATURES, TableCells, details_of
from chalkboard.notation import plain, stored
from chalkboard.notation.samples import MAX_CLASSES


def by_book(course: str, hagan: str, fausett: str) -> Callable[[Mapping[str, str]], str]:
    """A default that the convention sets."""
    return lambda given: {"hagan": hagan, "fausett": fausett}.get(given[BOOK.name].lower(), course)


class Update(Integer):
    """Other inputs play from the start, but a lecture keeps its place."""

    def after(self, before: Mapping[str, str], now: Mapping[str, str]) -> str:
        return now[self.name] if now[PRESENT.name] == "1" else super().after(before, now)


BOOK = Choice("book", "course", ("course", "hagan", "fausett"))
LABELS = replace(labelled.LABELS, or_matrix=True)
POINTS = TableCells("points", max_columns=MAX_COLUMNS, labels=LABELS)
RULE = Choice("rule", by_book("batch", "online", "online"), ("batch", "online"), reset_by=("book",))
THRESHOLD = OptionalReal("threshold", by_book("", "", "0"), 0, 1_000_000, reset_by=("book",))
RATE = Real("rate", "1", 0, 1_000)
W = Vector(
    "w", optional=True, or_matrix=True, max_columns=MAX_FEATURES + 1, reset_by=("use",), belongs_to="points"
)
BIAS = Flag("bias", "1")
EPOCHS = Integer("epochs", "1000", 1, 10_000)
POSITIVE = ClassNumber("positive", "0", 0, MAX_CLASSES, belongs_to="points")
SWAP = Flag("swap", "0", belongs_to="points")
LEARNING = (
    POINTS,
    LABELS,
    *details_of("points"),
    POSITIVE,
    SWAP,
    BOOK,
    RULE,
    THRESHOLD,
    RATE,
    W,
    BIAS,
    EPOCHS,
)

GAP = Integer("gap", "5", 0, 10)
NOTATION = Choice("notation", by_book("course", "hagan", "course"), ("course", "hagan"), reset_by=("book",))
CONVENTION = (BOOK, RULE, THRESHOLD, NOTATION)
TAB = Choice("tab", "table", ("table", "working", "proof"), view=True)
UPDATE = Update("step", "1", 1, STEP.high, view=True, reset_by=tuple(field.name for field in LEARNING))
ROWS = Integer("rows", "0", 0, 99_999, reset_by=UPDATE.reset_by, view=True)
NEURON = Integer("neuron", "1", 1, 99, belongs_to="points", view=True)


def clouds(gap: int, seed: int) -> Texts:
    points, labels = two_clouds(gap, 30, seed)
    return {"points": stored.link_matrix(plain.cells(points)), "labels": stored.link_vector(map(str, labels))}


SQUARE = "[[0,0],[1,0],[0,1],[1,1]]"
OR = {"points": SQUARE, "labels": "[-1,1,1,1]", "rate": "2/5", "w": "[3/8,-1/2,3/4]"}
AND = {"points": SQUARE, "labels": "[-1,-1,-1,1]"}
XOR = {"points": SQUARE, "labels": "[-1,1,1,-1]"}

SPEC = Spec(
    "perceptron",
    (*LEARNING, BRUSH, GAP, SEED, NOTATION, TAB, UPDATE, ROWS, NEURON, ALL_STEPS, PRESENT, NUMBERS, DIGITS),
    examples={
        "line": {"points": "[[3,0],[3,-2],[-3,1],[1,2]]", "labels": "[1,1,-1,-1]", "w": "[0,1,1]"},
        "or": OR,
        "and": AND | {"rule": "online"},
        "nand": {"points": SQUARE, "labels": "[1,1,1,-1]", "rule": "online"},
        "xor": XOR | {"rule": "online", "tab": "proof"},
        "clouds": clouds(5, 1) | {"rule": "online", "seed": "1"},
        "space": {
            "points": "[[0,0,0],[1,0,0],[0,1,0],[0,0,1],[1,1,0],[1,0,1],[0,1,1],[1,1,1]]",
            "labels": "[no,no,no,no,yes,yes,yes,yes]",
        },
        "four": {
            "points": "[[1,1],[1,2],[2,-1],[2,0],[-1,2],[-2,1],[-1,-1],[-2,-2]]",
            "labels": "[[0,0],[0,0],[0,1],[0,1],[1,0],[1,0],[1,1],[1,1]]",
            "book": "hagan",
            "w": "[[1,1,0],[1,0,1]]",
        },
    },
    base=OR,
    plain=6,
)
