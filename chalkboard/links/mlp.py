from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from algorithms.activations import ACTIVATIONS
from algorithms.datasets import FEATURES
from algorithms.errors import InputError
from algorithms.optimisers import OPTIMISERS
from algorithms.runs import MAX_EPOCHS
from algorithms.shapes import SHAPES, Shape
from chalkboard.links import labelled
from chalkboard.links.fields import (
    Choice,
    Choices,
    Field,
    Flag,
    Integer,
    Integers,
    OptionalInteger,
    Real,
    Texts,
    Vector,
)
from chalkboard.links.labelled import BRUSH
from chalkboard.links.spec import SEED, WORKING, Spec
from chalkboard.links.table import MAX_COLUMNS, MAX_FEATURES, TableCells, details_of


def tuned(setting: Callable[[Shape], object], usual: str) -> Callable[[Mapping[str, str]], str]:
    """A default that each built-in data set has its own value for."""
    return lambda given: str(setting(SHAPES[name])) if (name := given["dataset"].lower()) in SHAPES else usual


DATASET = Choice("dataset", lambda given: "own" if given.get("points") else "xor", (*SHAPES, "own"))
SIZE = Integer("size", "250", 10, 5_000)
NOISE = Real("noise", "0.03", 0, 1)
DATA_SEED = Integer("data_seed", "0")
LABELS = replace(labelled.LABELS, default="[0,1,1,0]")
POINTS = TableCells(
    "points", "[[0,0],[0,1],[1,0],[1,1]]", floats=True, max_columns=MAX_COLUMNS, labels=LABELS
)
TASK = Choice("task", "auto", ("auto", "classes", "values"), belongs_to="points")
TEST = Integer("test", tuned(lambda shape: 0 if shape.fixed else 20, "20"), 0, 90, reset_by=("dataset",))
EXTRAS = Choices("features", "", tuple(FEATURES), belongs_to="points")
SCALE = Flag("scale", "1")
DATA: tuple[Field[Any], ...] = (
    DATASET,
    SIZE,
    NOISE,
    DATA_SEED,
    POINTS,
    LABELS,
    *details_of("points"),
    TASK,
    TEST,
    EXTRAS,
    SCALE,
)

HIDDEN = Integers(
    "hidden", tuned(lambda shape: ",".join(map(str, shape.hidden)), "8"), 32, 6, reset_by=("dataset",)
)
ACTIVATION = Choice("activation", "tanh", tuple(name for name, f in ACTIVATIONS.items() if f.trainable))
RATE = Real("rate", tuned(lambda shape: shape.rate, "0.03"), 0, 1_000, reset_by=("dataset",))
EPOCHS = Integer("epochs", tuned(lambda shape: shape.epochs, "400"), 1, MAX_EPOCHS, reset_by=("dataset",))
OPTIMISER = Choice("optimiser", "adam", tuple(OPTIMISERS))
LOSS = Choice("loss", "cross_entropy", ("cross_entropy", "squared"))
BATCH = Integer("batch", "0", 0, 10_000)
L1 = Real("l1", "0", 0, 10)
L2 = Real("l2", "0", 0, 10)
START = Choice("start", lambda given: "typed" if given.get("weights") else "seed", ("seed", "zero", "typed"))
WEIGHTS = Vector("weights", upright=True, optional=True, reset_by=("use",), belongs_to="points")
STOP = Flag("stop", "0")
METHOD = (HIDDEN, ACTIVATION, RATE, SEED, OPTIMISER, LOSS, BATCH, L1, L2, START, WEIGHTS, STOP)
RUN: tuple[Field[Any], ...] = (*DATA, *METHOD, EPOCHS)


@dataclass(frozen=True)
class PinnedRun(Field[Texts]):
    """The inputs of another run, as a link within the link."""

    def read(self, text: str) -> Texts:
        texts = dict(parse_qsl(text, keep_blank_values=True))
        if texts.keys() - {field.name for field in RUN}:
            raise InputError("pinned_run")
        return texts

    def write(self, value: Texts) -> str:
        return urlencode(value, safe=",/[]")


PIN = PinnedRun("pin")
EPOCH = OptionalInteger("epoch", reset_by=tuple(field.name for field in RUN), view=True)
UNIT = Integer("unit", "0", 0, 192, reset_by=("hidden", "dataset"), view=True)
ACROSS = Integer("across", "1", 1, MAX_FEATURES, reset_by=("use", "columns"), belongs_to="points", view=True)
UP = Integer("up", "2", 1, MAX_FEATURES, reset_by=("use", "columns"), belongs_to="points", view=True)
SAMPLE = Integer("sample", "1", 1, 10_000, belongs_to="points", view=True)
VARY = Choice("vary", "none", ("none", "width", "rate"))
SEEDS = Integer("seeds", "100", 10, 500)
TAB = Choice(
    "tab", "network", ("network", "results", "step", "space", "gradients", "luck", "failures"), view=True
)

FAILURES = {
    "diverged": {"dataset": "curve", "activation": "relu", "optimiser": "descent", "rate": "3"},
    "symmetric": {"dataset": "xor", "start": "zero"},
    "dead": {"dataset": "circle", "hidden": "6,6", "activation": "relu", "rate": "3", "seed": "1"},
    "saturated": {"dataset": "xor_cloud", "hidden": "8,8", "rate": "5"},
    "plateau": {"dataset": "xor", "hidden": "2", "rate": "0.05"},
    "capacity": {"dataset": "circle", "hidden": "2", "epochs": "600"},
    "overfit": {
        "dataset": "moons",
        "size": "60",
        "noise": "0.35",
        "test": "50",
        "hidden": "16,16",
        "epochs": "800",
    },
}
DEEP = {
    "dataset": "circle",
    "hidden": "6,6,6,6,6,6",
    "optimiser": "descent",
    "rate": "0.1",
    "tab": "gradients",
}
NARROW = {"dataset": "xor", "hidden": "2", "rate": "0.05", "seed": "3", "tab": "space"}

SPEC = Spec(
    "mlp",
    (*RUN, PIN, EPOCH, UNIT, ACROSS, UP, BRUSH, SAMPLE, VARY, SEEDS, TAB, *WORKING),
    examples={"xor": {}} | {name: {"dataset": name} for name in DATASET.options[1:]},
    kept=(PIN,),
)
