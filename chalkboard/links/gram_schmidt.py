from chalkboard.links.fields import Cells, Choice, Polynomials, Vector
from chalkboard.links.spec import WORKING, Spec

COURSE = "[[1,1,1],[1,0,0],[0,1,0]]"

VECTORS = Cells("vectors", COURSE, max_rows=200, max_columns=200, allow_complex=True, of_vectors=True)
SPACE = Choice(
    "space", lambda given: "polynomials" if "functions" in given else "vectors", ("vectors", "polynomials")
)
FUNCTIONS = Polynomials("functions", "[1,x,x^2,x^3]", upright=True, max_rows=12)
INTERVAL = Vector("interval", "[-1,1]", max_columns=2)
TAB = Choice("tab", "working", ("working", "qr", "computer"), view=True)

SPEC = Spec(
    "gram_schmidt",
    (VECTORS, SPACE, FUNCTIONS, INTERVAL, TAB, *WORKING),
    examples={
        "plane": {"vectors": "[[3,1],[1,3]]", "step": "2"},
        "course": {"vectors": COURSE},
        "dependent": {"vectors": "[[2,3],[2,7],[4,5]]", "step": "3"},
        "complex": {"vectors": "[[1,i,0],[i,0,-i]]", "step": "2"},
        "legendre": {"space": "polynomials", "step": "3"},
        "lauchli": {"vectors": "[[1,1e-8,0,0],[1,0,1e-8,0],[1,0,0,1e-8]]", "tab": "computer"},
    },
    base={},
    plain=3,
)
