"""A trained network as a short NumPy program."""

from collections.abc import Sequence

from algorithms.datasets import FEATURES
from algorithms.losses import chosen_class
from algorithms.network import forward
from algorithms.runs import Run
from chalkboard.explain.export import fill
from chalkboard.explain.listing import Listing


def script(run: Run, index: int, columns: Sequence[str], classes: Sequence[str]) -> str:
    data, listing = run.data, Listing([forward, chosen_class] if classes else [forward])
    if classes:
        result = "[CLASSES[k] for k in chosen_class(s)]"
    else:
        result = f"(s[0] * {float(data.answer_spread)} + {float(data.answer_centre)}).tolist()"
    given = {
        "COLUMNS": columns,
        "CLASSES": classes,
        "EXTRA_FEATURES": [FEATURES[name] for name in data.features],
        "CENTRE": data.centre,
        "SPREAD": data.spread,
        "ACTIVATIONS": run.network.activations,
        "WEIGHTS": run.weights(index),
    }
    constants = "\n".join(f"{name} = {listing.literal(value)}" for name, value in given.items())
    return fill(
        "network.py.txt",
        imports="\n".join(sorted(listing.imports)),
        functions=f"{listing.core}\n\n\n{listing.helpers}",
        constants=constants,
        result=result,
        example=str(data.points[0].tolist()),
    )
