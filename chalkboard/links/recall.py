import numpy as np

from algorithms import pictures
from algorithms.numbers import Array
from chalkboard.links.fields import Cells, Choice, Integer, Integers, Lines, Pictures, Texts, Vector
from chalkboard.links.spec import DIGITS, NUMBERS, SEED, Spec
from chalkboard.notation.pictures import MAX_PICTURES, MAX_SIDE

PICTURES = Pictures("pictures")
SOURCE = Choice(
    "source", lambda given: "patterns" if "patterns" in given else "pictures", ("pictures", "patterns")
)
PATTERNS = Cells(
    "patterns", "[[1,1,-1,1,-1,-1],[-1,1,1,1,1,-1]]", max_rows=MAX_PICTURES, max_columns=200, of_vectors=True
)
START = Vector("start", optional=True, max_columns=200, belongs_to="patterns")
ORDER = Integers("order", "", MAX_SIDE**2, MAX_SIDE**2, reset_by=("source",), belongs_to="patterns")
NAMES = Lines("names", "", MAX_PICTURES)
PROBE = Integer("probe", "1", 1, MAX_PICTURES)
NOISE = Integer("noise", "10", 0, 50)
HIDE = Choice("hide", "none", ("none", "top", "bottom", "left", "right"))
HIDDEN = Choice("hidden", "0", ("0", "-1"))
FLIPS = Integers("flips", "", MAX_SIDE**2, MAX_SIDE**2, reset_by=("probe",))
MODE = Choice("mode", "once", ("once", "repeat", "async", "label"))
CORRELATION = Integer("correlation", "50", 0, 100)
SIZE = Integer("size", "100", 20, 400)
TRIALS = Integer("trials", "40", 5, 200)
TAB = Choice("tab", "outputs", ("outputs", "weights", "noise", "capacity"), view=True)


def stored(patterns: Array, names: str = "") -> Texts:
    return {"pictures": PICTURES.write(patterns), "names": NAMES.write(list(names))}


DIGIT_SET = stored(pictures.drawn("digits"), "012345") | {"probe": "2"}
ORTHOGONAL = stored(pictures.orthogonal())

SPEC = Spec(
    "recall",
    (
        PICTURES,
        SOURCE,
        PATTERNS,
        START,
        ORDER,
        NAMES,
        PROBE,
        NOISE,
        HIDE,
        HIDDEN,
        FLIPS,
        MODE,
        SEED,
        CORRELATION,
        SIZE,
        TRIALS,
        TAB,
        NUMBERS,
        DIGITS,
    ),
    examples={
        "digits": DIGIT_SET,
        "letters": stored(pictures.drawn("letters"), "ABCDE") | {"probe": "2"},
        "hangul": stored(pictures.drawn("hangul"), "ㄱㄴㄷㄹㅁㅅ"),
        "orthogonal": ORTHOGONAL,
        "blank": stored(np.full((3, 7, 7), -1)),
        "random": stored(pictures.correlated((6, 8, 8), 0.5, 0)),
        "hopfield": {
            "patterns": "[[0,1,1,0,1],[1,0,1,0,1]]",
            "start": "[1,1,1,1,1]",
            "order": "2,4,3,5,1",
            "mode": "async",
        },
    },
    plain=5,
)
