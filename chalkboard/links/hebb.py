from chalkboard.links.fields import Cells, Choice, Flag, Integer, Real, Vector
from chalkboard.links.spec import WORKING, Spec

PATTERNS = Cells("patterns", max_rows=60, max_columns=200, of_vectors=True)
TARGETS = Cells("targets", max_rows=60, max_columns=200, optional=True, belongs_to="patterns")
NORMALIZE = Flag("normalize", "0")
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
    (PATTERNS, TARGETS, NORMALIZE, PROBE, TAB, PATTERN, ANGLE, RATE, DECAY, START, SHOWN, *WORKING),
    examples={
        "b": B,
        "a": {"patterns": "[[1/2,-1/2,1/2,-1/2],[1/2,1/2,-1/2,-1/2]]", "targets": "[[1,-1],[1,1]]"},
        "three": {
            "patterns": "[[1,1,1,1],[1,1,1,-1],[1,1,-1,1]]",
            "targets": "[[1],[-1],[-1]]",
            "normalize": "1",
        },
        "plane": {
            "patterns": "[[2,0],[1,3/2]]",
            "targets": "[[1],[-1]]",
            "normalize": "1",
            "probe": "[3/2,-1]",
        },
    },
    what_ifs={
        "long": {"patterns": "[[1,1],[1,-1]]", "targets": "[[1],[-1]]", "tab": "crosstalk"},
        "crowded": {"patterns": "[[1,0],[0,1],[1,1]]", "targets": "[[1],[1],[-1]]"},
        "close": B | {"tab": "angle", "angle": "5"},
    },
)
