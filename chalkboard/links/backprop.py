from dataclasses import dataclass

from algorithms.backprop import LAYER_FUNCTIONS, LOSSES
from chalkboard.links.fields import Cells, Choice, Field, Flag, Integer, Real, Vector
from chalkboard.links.spec import WORKING, Spec

MAX_LAYERS = 4
# The trainer opens with eight hidden units, and can send its network here.
MAX_UNITS = 8
MAX_SAMPLES = 8


@dataclass(frozen=True)
class Activations(Field[list[str]]):
    """One for each layer. If there are too few, the last is repeated."""

    def read(self, text: str) -> list[str]:
        one = Choice(self.name, "", tuple(LAYER_FUNCTIONS))
        return [one.read(part.strip()) for part in text.strip("[] ").split(",")]

    def write(self, value: list[str]) -> str:
        return ",".join(value)


X = Cells("x", max_rows=MAX_SAMPLES, max_columns=MAX_UNITS, of_vectors=True)
T = Cells("t", max_rows=MAX_SAMPLES, max_columns=MAX_UNITS, optional=True, of_vectors=True)
LAYERS = [
    (
        Cells(f"w{n}", max_rows=MAX_UNITS, max_columns=MAX_UNITS, optional=True),
        Vector(f"b{n}", upright=True, optional=True, max_rows=MAX_UNITS),
    )
    for n in range(1, MAX_LAYERS + 1)
]
ACTIVATIONS = Activations("activations", "logistic")
LOSS = Choice("loss", "half", LOSSES)
RATE = Real("rate", "0.5", 0, 1_000)
TRAIN_BIAS = Flag("train_bias", "1")
SAMPLE = Integer("sample", "1", 1, MAX_SAMPLES, belongs_to="x", view=True)
WEIGHT = Integer("weight", "2", 1, MAX_LAYERS * MAX_UNITS * (MAX_UNITS + 1), view=True)
TAB = Choice("tab", "working", ("working", "chain"), view=True)

TWO_BY_TWO = {
    "x": "[0.05,0.1]",
    "t": "[0.01,0.99]",
    "w1": "[[0.15,0.2],[0.25,0.3]]",
    "b1": "[0.35,0.35]",
    "w2": "[[0.4,0.45],[0.5,0.55]]",
    "b2": "[0.6,0.6]",
    "train_bias": "0",
}
RELU = {
    "x": "[1,2]",
    "t": "[1]",
    "w1": "[[1,1/2],[-1,1]]",
    "b1": "[0,0]",
    "w2": "[[1,-1/2]]",
    "b2": "[1/2]",
    "activations": "relu,linear",
    "rate": "1/20",
}

SPEC = Spec(
    "backprop",
    (
        X,
        T,
        *(f for layer in LAYERS for f in layer),
        ACTIVATIONS,
        LOSS,
        RATE,
        TRAIN_BIAS,
        SAMPLE,
        WEIGHT,
        TAB,
        *WORKING,
    ),
    examples={
        "logistic": TWO_BY_TWO,
        # From chapter 11 of Hagan and others, Neural Network Design.
        "sine": {
            "x": "[1]",
            "t": "[1+sin(pi/4)]",
            "w1": "[[-0.27],[-0.41]]",
            "b1": "[-0.48,-0.13]",
            "w2": "[[0.09,-0.17]]",
            "b2": "[0.48]",
            "activations": "logistic,linear",
            "loss": "squared",
            "rate": "0.1",
        },
        "relu": RELU,
        "softmax": {
            "x": "[1,-1]",
            "t": "[0,1,0]",
            "w1": "[[0.5,-0.5],[0.3,0.8]]",
            "b1": "[0,0]",
            "w2": "[[1,0],[-0.5,0.5],[0,1]]",
            "b2": "[0,0,0]",
            "activations": "tanh,softmax",
            "loss": "cross_entropy",
        },
    },
)
