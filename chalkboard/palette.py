"""One colour for one meaning, in formulas and plots alike.

The hues follow Okabe and Ito's set for colour-blind readers, at a lightness that shows on both themes.
"""

GIVEN = "#2f86d1"  # inputs, targets and the class +1
PROJECTION = "#cf6f0e"  # the part along something else: projections and crosstalk
RESULT = "#12966f"  # what the method finds: remainders, the pseudoinverse, the signal
HEBB = "#b868b5"
WRONG = "#e0483e"
NEGATIVE = "#c99700"  # the class −1 and negative weights
MUTED = "#87918d"
# The browser swaps these for the theme's text and background colours.
INK, PAPER = "#010101", "#fefefe"

CLASSES = [
    NEGATIVE,
    GIVEN,
    RESULT,
    HEBB,
    PROJECTION,
    "#56b4e9",
    "#8c6d4f",
    MUTED,
    "#7f6fe0",
    "#93ad2b",
    "#e58aa0",
    "#1fb5b0",
]
MARKERS = [
    "square", "circle", "diamond", "triangle-up", "cross", "star",
    "triangle-down", "x", "pentagon", "hexagram", "hourglass", "bowtie",
]  # fmt: skip


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def paint(colour: str, tex: str) -> str:
    return rf"{{\color{{{colour}}}{tex}}}"
