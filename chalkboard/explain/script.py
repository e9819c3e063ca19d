"""A trained network as a short NumPy program."""

from collections.abc import Sequence

from algorithms.training import Run
from chalkboard.explain.export import fill

ACTIVATIONS = {
    "logistic": "(1 + np.tanh(s / 2)) / 2",
    "tanh": "np.tanh(s)",
    "softplus": "np.logaddexp(0, s)",
    "relu": "np.maximum(s, 0)",
    "linear": "s",
}
FEATURES = {
    "x1sq": "x[:, 0] ** 2",
    "x2sq": "x[:, 1] ** 2",
    "x1x2": "x[:, 0] * x[:, 1]",
    "sin1": "np.sin(x[:, 0])",
    "sin2": "np.sin(x[:, 1])",
}


def script(run: Run, index: int, classes: Sequence[str]) -> str:
    data = run.data
    if data.classes:
        result = f"[CLASSES[int(k)] for k in {'s.argmax(axis=1)' if data.classes > 2 else 's[:, 0] >= 0'}]"
    else:
        result = f"(s[:, 0] * {float(data.answer_spread)} + {float(data.answer_centre)}).tolist()"
    return fill(
        "network.py.txt",
        layers="\n".join(f"    np.array({u.tolist()})," for u in run.weights(index)),
        centre=str(data.centre.tolist()),
        spread=str(data.spread.tolist()),
        classes=repr(list(classes)),
        features="".join(f", {FEATURES[name]}" for name in data.features),
        activation=ACTIVATIONS[run.settings.activation],
        result=result,
        example=str(data.points[0].tolist()),
    )
