from dataclasses import replace

from algorithms.errors import InputError
from algorithms.limits import safe_floats
from algorithms.numbers import Array, is_complex
from algorithms.practice.problems import DRAWS
from chalkboard.links import perceptron
from chalkboard.links.fields import Cells, Choice, Integer, Lines, Names
from chalkboard.links.spec import ALL_STEPS, DIGITS, NUMBERS, PRESENT, SEED, STEP, Spec

MAX_SIDE = 12
GENERATED_ONLY = ("lms", "backprop")


def can_practise(*matrices: Array) -> bool:
    """Whether these are real, and small enough to work by hand."""
    try:
        return all(max(safe_floats(each).shape) <= MAX_SIDE and not is_complex(each) for each in matrices)
    except InputError:
        return False


TOPIC = Choice("topic", "gram_schmidt", tuple(DRAWS))
LEVEL = Choice("level", "1", ("1", "2", "3"))
OWN = Cells("own", optional=True, max_rows=MAX_SIDE, max_columns=MAX_SIDE, reset_by=("topic",))
TARGETS = Cells(
    "targets", optional=True, max_rows=MAX_SIDE, max_columns=MAX_SIDE, reset_by=("topic",), belongs_to="own"
)
LABELS = Names(
    "labels", optional=True, upright=True, max_rows=MAX_SIDE, reset_by=("topic",), belongs_to="own"
)
BOOK, RULE, THRESHOLD, NOTATION = perceptron.CONVENTION
RATE, BIAS = perceptron.RATE, perceptron.BIAS
W = replace(perceptron.W, or_matrix=False, reset_by=(), belongs_to="own")
PROBLEM = (TOPIC, LEVEL, SEED, OWN, TARGETS, LABELS, *perceptron.CONVENTION, RATE, W, BIAS)
# Three answers to an update must fit among the 40 that are kept.
UPDATES = Integer("updates", "4", 1, 12, reset_by=("topic",), belongs_to="own")

# Editing one's own problem keeps the answers, since it may only mend a typing error.
ANOTHER = ("topic", "level", "seed")
ANSWERS = Lines("answers", reset_by=ANOTHER, belongs_to="own")
HINTS = Integer("hints", "0", 0, 3, reset_by=(*ANOTHER, "answers"), belongs_to="own", view=True)
COUNT = Integer("count", "6", 1, 30)
TAB = Choice("tab", "hints", ("hints", "solution", "worksheet"), reset_by=ANOTHER, view=True)

COURSE = {"topic": "gram_schmidt", "own": "[[1,1,1],[1,0,0],[0,1,0]]"}

SPEC = Spec(
    "practice",
    (
        *PROBLEM,
        UPDATES,
        ANSWERS,
        HINTS,
        COUNT,
        TAB,
        replace(STEP, reset_by=ANOTHER),
        ALL_STEPS,
        PRESENT,
        NUMBERS,
        DIGITS,
    ),
    examples={topic: {"topic": topic} for topic in DRAWS} | {"course": COURSE},
    plain=4,
    kept=(LEVEL, SEED, UPDATES, ANSWERS, HINTS, COUNT),
)
