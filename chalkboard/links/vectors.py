from chalkboard.links.fields import Choice, Vector
from chalkboard.links.spec import WORKING, Spec

U = Vector("u", "[3,4]", upright=True, max_rows=200)
V = Vector("v", "[2,-1]", upright=True, max_rows=200)
TAB = Choice("tab", "working", ("working", "norms"), view=True)

SPEC = Spec(
    "vectors",
    (U, V, TAB, *WORKING),
    examples={
        "acute": {"u": "[3,4]", "v": "[2,-1]"},
        "orthogonal": {"u": "[2,1]", "v": "[-1,2]"},
        "opposed": {"u": "[3,1]", "v": "[-2,1]"},
        "space": {"u": "[1,1,1]", "v": "[1,0,0]"},
    },
    what_ifs={
        "double": {"u": "[6,8]", "v": "[2,-1]"},
        "flip": {"u": "[3,4]", "v": "[-2,1]"},
        "axis": {"u": "[0,5]", "v": "[3,4]", "tab": "norms"},
    },
    retired=("place",),
)
