"""Neural Chalkboard's methods, one function for each page of the app.

    >>> import chalkboard
    >>> chalkboard.gram_schmidt([[1, 1, 1], [1, 0, 0]]).rank
    2

docs/python.md is the guide. The packages here lie between the mathematics in `algorithms` and the screen.
"""

from algorithms.errors import InputError
from chalkboard.api import (
    Result,
    backprop,
    descent,
    gram_schmidt,
    hebb,
    mlp,
    perceptron,
    pseudoinverse,
    recall,
    vectors,
    xor,
)

__all__ = [
    "InputError",
    "Result",
    "backprop",
    "descent",
    "gram_schmidt",
    "hebb",
    "mlp",
    "perceptron",
    "pseudoinverse",
    "recall",
    "vectors",
    "xor",
]
