from collections.abc import Callable, Mapping

from chalkboard.links.fields import Cells, Choice, Choices, Flag, Integer, Real, Vector
from chalkboard.links.spec import WORKING, Spec

MAX_WEIGHTS = 60


def opening(text: str) -> Callable[[Mapping[str, str]], str]:
    """Part of the opening example, and so no default for a link that brings its own hill."""
    return lambda given: "" if "hessian" in given or given["source"] != "formula" else text


SOURCE = Choice(
    "source", lambda given: "samples" if "patterns" in given else "formula", ("formula", "samples")
)
D = Vector("d", opening("[4,4]"), upright=True, optional=True, max_rows=MAX_WEIGHTS, belongs_to="hessian")
W = Vector(
    "w",
    opening("[-1,-2.5]"),
    optional=True,
    max_columns=MAX_WEIGHTS + 1,
    reset_by=("source", "bias"),
    belongs_to="hessian patterns",
)
HESSIAN = Cells("hessian", "[[10,-6],[-6,10]]", max_rows=MAX_WEIGHTS, max_columns=MAX_WEIGHTS)
PATTERNS = Cells("patterns", "[[1,1],[1,0],[2,-1]]", max_rows=1_000, max_columns=MAX_WEIGHTS, of_vectors=True)
TARGETS = Vector("targets", "[2,1,-1]", upright=True, optional=True, max_rows=1_000, belongs_to="patterns")
RULE = Choice("rule", "lms", ("lms", "batch"))
LOSS = Choice("loss", "squared", ("squared", "half"))
BIAS = Flag("bias", "0")
RATE = Real("rate", "0.05", 0, 1_000_000)
UPDATES = Integer("updates", "10", 0, 1_000)
BESIDE = Choices("beside", "", ("momentum", "adam"))
TAB = Choice("tab", "table", ("table", "working", "bridge"), view=True)

VALLEY = {"hessian": "[[2,0],[0,50]]", "w": "[-4,1]", "rate": "0.036", "updates": "30"}
BRIDGE = {"patterns": "[[1,0],[1,1]]", "targets": "[1,-1]", "rule": "batch", "rate": "1/2", "updates": "25"}

SPEC = Spec(
    "descent",
    (SOURCE, D, W, HESSIAN, PATTERNS, TARGETS, RULE, LOSS, BIAS, RATE, UPDATES, BESIDE, TAB, *WORKING),
    examples={
        "bowl": {},
        "valley": VALLEY,
        "saddle": {"hessian": "[[2,0],[0,-1]]", "w": "[2,0.1]", "rate": "0.2", "updates": "18"},
        "singular": {"hessian": "[[1,1],[1,1]]", "d": "[-2,-2]", "w": "[2,3]", "rate": "1/4", "updates": "6"},
        "lms": {"patterns": "[[1,1],[1,0],[2,-1]]", "targets": "[2,1,-1]", "rate": "1/10", "updates": "12"},
        "bridge": BRIDGE | {"tab": "bridge"},
    },
    plain=3,
)
