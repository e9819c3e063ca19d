from algorithms.activations import ACTIVATIONS
from chalkboard.links.fields import Cells, Choice, Vector
from chalkboard.links.spec import DIGITS, NUMBERS, Spec

# Outputs at (0,0), (0,1), (1,0) and (1,1) count up in binary.
FUNCTIONS = (
    "false", "and", "x1_not_x2", "x1", "x2_not_x1", "x2", "xor", "or",
    "nor", "xnor", "not_x2", "x2_implies_x1", "not_x1", "x1_implies_x2", "nand", "true",
)  # fmt: skip

HIDDEN = Cells("hidden", "[[-2,4,4],[-9,6,6]]", max_rows=2, max_columns=3)
OUTPUT = Vector("output", "[-1,2,-2]", max_columns=3)
TARGET = Choice("target", "xor", FUNCTIONS)
ACTIVATION = Choice("activation", "step", tuple(ACTIVATIONS))
LAST = Choice("last", "sign", ("sign", "binary", "linear"))
TAB = Choice("tab", "table", ("table", "network", "activation"), view=True)

SPEC = Spec(
    "xor",
    (HIDDEN, OUTPUT, TARGET, ACTIVATION, LAST, TAB, NUMBERS, DIGITS),
    examples={
        "solved": {},
        "blank": {"hidden": "[[1,2,0],[-3,2,0]]", "output": "[-1,1,0]"},
        "soft": {"activation": "tanh"},
        "relu": {"hidden": "[[0,1,1],[-1,1,1]]", "output": "[-1/2,1,-2]", "activation": "relu"},
        "goodfellow": {
            "hidden": "[[0,1,1],[-1,1,1]]",
            "output": "[0,1,-2]",
            "activation": "relu",
            "last": "linear",
        },
    },
    plain=4,
)
