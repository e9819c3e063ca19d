from dataclasses import replace

from algorithms.shapes import two_clouds
from chalkboard.links.fields import Choice, Flag, Integer, Real, Texts, Vector
from chalkboard.links.labelled import BRUSH, LABELS, ClassNumber
from chalkboard.links.spec import ALL_STEPS, DIGITS, NUMBERS, SEED, STEP, Spec
from chalkboard.links.table import MAX_COLUMNS, MAX_FEATURES, TableCells, details_of
from chalkboard.notation import plain, stored
from chalkboard.notation.samples import MAX_CLASSES

POINTS = TableCells("points", max_columns=MAX_COLUMNS, labels=LABELS)
RULE = Choice("rule", "batch", ("batch", "online"))
RATE = Real("rate", "1", 0, 1_000)
W = Vector("w", optional=True, max_columns=MAX_FEATURES + 1, reset_by=("use",), belongs_to="points")
BIAS = Flag("bias", "1")
EPOCHS = Integer("epochs", "1000", 1, 10_000)
POSITIVE = ClassNumber("positive", "0", 0, MAX_CLASSES, belongs_to="points")
SWAP = Flag("swap", "0", belongs_to="points")
LEARNING = (POINTS, LABELS, *details_of("points"), POSITIVE, SWAP, RULE, RATE, W, BIAS, EPOCHS)

GAP = Integer("gap", "5", 0, 10)
NOTATION = Choice("notation", "course", ("course", "hagan"))
TAB = Choice("tab", "table", ("table", "working", "proof"), view=True)
UPDATE = replace(STEP, reset_by=tuple(field.name for field in LEARNING))


def clouds(gap: int, seed: int) -> Texts:
    points, labels = two_clouds(gap, 30, seed)
    return {"points": stored.link_matrix(plain.cells(points)), "labels": stored.link_vector(map(str, labels))}


SQUARE = "[[0,0],[1,0],[0,1],[1,1]]"
OR = {"points": SQUARE, "labels": "[-1,1,1,1]", "rate": "2/5", "w": "[3/8,-1/2,3/4]"}
AND = {"points": SQUARE, "labels": "[-1,-1,-1,1]"}
XOR = {"points": SQUARE, "labels": "[-1,1,1,-1]"}

SPEC = Spec(
    "perceptron",
    (*LEARNING, BRUSH, GAP, SEED, NOTATION, TAB, UPDATE, ALL_STEPS, NUMBERS, DIGITS),
    examples={
        "or": OR,
        "and": AND | {"rule": "online"},
        "nand": {"points": SQUARE, "labels": "[1,1,1,-1]", "rule": "online"},
        "xor": XOR | {"rule": "online", "tab": "proof"},
        "clouds": clouds(5, 1) | {"rule": "online", "seed": "1"},
        "space": {
            "points": "[[0,0,0],[1,0,0],[0,1,0],[0,0,1],[1,1,0],[1,0,1],[0,1,1],[1,1,1]]",
            "labels": "[no,no,no,no,yes,yes,yes,yes]",
        },
    },
    what_ifs={
        "no_bias": AND | {"bias": "0", "tab": "proof"},
        "lifted": XOR | {"points": "[[0,0,0],[1,0,0],[0,1,0],[1,1,1]]"},
        "cost": {"points": "[[1],[2],[10]]", "labels": "[1,1,-1]", "bias": "0", "w": "[1]", "rate": "1/5"},
    },
)
