from chalkboard.links.fields import Cells, Choice, Flag, Integer, Lines, Real, Vector
from chalkboard.links.spec import WORKING, Spec

PATTERNS = Cells("patterns", max_rows=60, max_columns=200, of_vectors=True)
TARGETS = Cells("targets", max_rows=60, max_columns=200, optional=True, belongs_to="patterns")
NORMALIZE = Flag("normalize", "0")
BIAS = Flag("bias", "0")
OUTPUT = Choice("output", "linear", ("linear", "sign"))
NAMES = Lines("names", "", 60, belongs_to="patterns")
PROBE = Vector("probe", optional=True, max_columns=200, belongs_to="patterns")
TAB = Choice(
    "tab", "working", ("working", "probe", "crosstalk", "bridge", "angle", "unsupervised"), view=True
)
PATTERN = Integer("pattern", "1", 1, 60, belongs_to="patterns", view=True)
ANGLE = Integer("angle", "60", 1, 179)
RATE = Real("rate", "1/2", 0, 10)
DECAY = Real("decay", "0", 0, 1)
START = Cells("start", optional=True, max_rows=200, max_columns=200, belongs_to="patterns")
SHOWN = Integer("shown", "1", 1, 24, view=True)

B = {"patterns": "[[1,-1,-1],[1,1,-1]]", "targets": "[[-1],[1]]", "normalize": "1"}

SPEC = Spec(
    "hebb",
    (
        PATTERNS,
        TARGETS,
        NORMALIZE,
        BIAS,
        OUTPUT,
        NAMES,
        PROBE,
        TAB,
        PATTERN,
        ANGLE,
        RATE,
        DECAY,
        START,
        SHOWN,
        *WORKING,
    ),
    examples={
        "plane": {"patterns": "[[5,0],[3,4]]", "targets": "[[1],[-1]]", "normalize": "1"},
        "b": B,
        "a": {"patterns": "[[1/2,-1/2,1/2,-1/2],[1/2,1/2,-1/2,-1/2]]", "targets": "[[1,-1],[1,1]]"},
        "three": {
            "patterns": "[[1,1,1,1],[1,1,1,-1],[1,1,-1,1]]",
            "targets": "[[1],[-1],[-1]]",
            "normalize": "1",
        },
        "and": {
            "patterns": "[[1,1],[1,-1],[-1,1],[-1,-1]]",
            "targets": "[[1],[-1],[-1],[-1]]",
            "bias": "1",
            "output": "sign",
        },
    },
    base=B,
    plain=3,
)
