"""One layer of a network, with its weights on its edges. static/wiring.js draws it."""

from collections.abc import Sequence

from algorithms.numbers import Array
from algorithms.surds import Number
from chalkboard import palette
from chalkboard.figures.film import Stage
from chalkboard.notation import plain

# More edges than this leave no room for their numbers.
MAX_EDGES = 10
ROW_PIXELS = 36


def short(x: Number) -> str:
    """Exactly if that takes little room, and otherwise to three digits."""
    text = plain.number(x) if not isinstance(x, float) else ""
    return (text if 0 < len(text) <= 6 and "sqrt" not in text else plain.decimal(x, 3)).replace("-", "−")


def layer(
    description: str,
    inputs: Sequence[str],
    outputs: Sequence[str],
    frames: Sequence[Sequence[Array]],
    height: int = 0,
    colours: Sequence[str] = (palette.RESULT,),
) -> Stage:
    """Each frame has an (outputs, inputs) matrix for each of the `colours`."""
    return {
        "description": description,
        "height": height or ROW_PIXELS * max(len(inputs), len(outputs), 3) + 4,
        "inputs": inputs,
        "outputs": outputs,
        "colours": colours,
        "edges": [
            [list(map(short, each)) for each in zip(*(w.flat for w in ws), strict=True)] for ws in frames
        ],
    }
