from chalkboard.links.fields import Choice, Vector
from chalkboard.links.spec import WORKING, Spec

U = Vector("u", "[3,4]", upright=True, max_rows=200)
V = Vector("v", "[2,-1]", upright=True, max_rows=200)
TAB = Choice("tab", "working", ("working", "norms"), view=True)

SPEC = Spec(
    "vectors",
    (U, V, TAB, *WORKING),
    examples={
        "acute": {"u": "[4,2]", "v": "[1,3]"},
        "orthogonal": {"u": "[2,1]", "v": "[-1,2]"},
        "opposed": {"u": "[3,1]", "v": "[-2,1]"},
        "space": {"u": "[1,1,1]", "v": "[1,0,0]"},
    },
    base={},
    retired=("place",),
)
