"""One neuron, and the geometry of its weighted sum."""

from algorithms.numbers import is_complex
from chalkboard.course.tasks import Goal, Prediction, Tasks
from chalkboard.links import gram_schmidt, home, pseudoinverse, vectors

PAIR = vectors.SPEC.examples["acute"]
PLANE = gram_schmidt.SPEC.examples["plane"]
FIT = pseudoinverse.SPEC.examples["fit"]
FIRING = {"x": "[3,1]"}

TASKS: Tasks = {
    "home": {
        "fire": Goal(home.SPEC.examples["neuron"], lambda neuron: neuron.output == 1),
        "weights": Goal(FIRING, lambda neuron: neuron.output == -1 and list(neuron.x) == [3, 1]),
        "double": Prediction(FIRING, {"w": "[-4,2,2]"}, 2),
    },
    "vectors": {
        "vanish": Goal(PAIR, lambda pair, _: pair.kind == "orthogonal" and pair.cosine is not None),
        "negative": Goal(PAIR, lambda pair, _: pair.kind == "obtuse"),
        "double": Prediction(PAIR, {"u": "[8,4]"}, 1),
    },
    "gram_schmidt": {
        "untouched": Goal(
            PLANE, lambda done: done.kept[:2] == [0, 1] and done.stages[1].coefficients[0] == 0
        ),
        "collapse": Goal(PLANE, lambda done: len(done.stages) > 1 and done.rank == 1),
        "sum": Prediction(
            {"vectors": gram_schmidt.COURSE, "step": "3"}, {"vectors": "[[1,1,1],[1,0,0],[2,1,1]]"}, 2
        ),
    },
    "pseudoinverse": {
        "on_line": Goal(FIT, lambda _, fit: fit and len(fit.b) > len(fit.x) and fit.solutions != "none"),
        "downhill": Goal(
            FIT, lambda _, fit: fit and len(fit.x) == 2 and not is_complex(fit.x) and fit.x[1] < 0
        ),
        "twins": Prediction({"matrix": "[[1],[2]]", "b": "[2,4]"}, {"matrix": "[[1,1],[2,2]]"}, 1),
    },
}
