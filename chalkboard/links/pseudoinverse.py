from chalkboard.links.fields import Choice, Integer
from chalkboard.links.spec import WORKING, Spec
from chalkboard.links.table import MAX_COLUMNS, Measured, TableCells, details_of

B = Measured("b", upright=True, optional=True, allow_complex=True, belongs_to="matrix")
# Unnamed columns are t₁, t₂…, since x is the solution.
MATRIX = TableCells("matrix", max_columns=MAX_COLUMNS, allow_complex=True, labels=B, letter="t")
DEGREE = Integer("degree", "0", 0, 12, belongs_to="matrix")
CUTOFF = Integer("cutoff", "-15", -20, -1)
VIEW = Choice("view", "fit", ("fit", "solutions", "columns", "entries"), view=True)
TAB = Choice("tab", "working", ("working", "penrose", "floating"), view=True)

SPEC = Spec(
    "pseudoinverse",
    (MATRIX, B, *details_of("matrix"), DEGREE, CUTOFF, VIEW, TAB, *WORKING),
    examples={
        "fit": {"matrix": "[[1,1],[1,2],[1,3]]", "b": "[1,2,2]"},
        "parabola": {"matrix": "[[-2],[-1],[0],[1],[2]]", "b": "[5,1,0,2,4]", "degree": "2"},
        "shortest": {"matrix": "[[1,2]]", "b": "[5]"},
        "deficient": {"matrix": "[[1,1,0],[1,0,1],[1,1,0]]"},
        "invertible": {"matrix": "[[2,1],[1,1]]", "b": "[3,2]"},
        "tiny": {"matrix": "[[1,0],[0,5e-16]]", "tab": "floating"},
    },
    plain=3,
)
