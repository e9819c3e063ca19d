"""Problems with numbers that are pleasant by hand: drawn at random, and kept if every result is short."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from flint import fmpq

from algorithms.associator import Associator, associate, unit_length
from algorithms.backprop import Step
from algorithms.gram_schmidt import GramSchmidt, gram_schmidt
from algorithms.numbers import ONE, Array, exact
from algorithms.perceptron import Learning, learn
from algorithms.practice.gradients import Updates, draw_backprop, draw_lms, integers
from algorithms.pseudoinverse import Pseudoinverse, pseudoinverse

Problem: TypeAlias = GramSchmidt | Pseudoinverse | Associator | Learning | Updates | Step


def problems(topic: str, level: int, seed: int, number: int) -> list[Problem]:
    """Different problems, of which the first does not depend on how many are asked for."""

    def candidates() -> Iterator[Problem]:
        rng, seen = np.random.default_rng([seed, level]), set()
        while True:
            problem = DRAWS[topic](rng, level)
            if problem is not None and (key := repr(problem)) not in seen:
                seen.add(key)
                yield problem

    return list(islice(candidates(), number))


def _short(denominator: int, *arrays: Array) -> bool:
    return all(x.denominator <= denominator for a in arrays for x in a.flat)


def _gram_schmidt(rng: np.random.Generator, level: int) -> GramSchmidt | None:
    number, size, low, high = [(2, 2, -3, 4), (3, 3, -1, 2), (3, 4, -2, 2)][level - 1]
    record = gram_schmidt(integers(rng, low, high, number, size))
    # A projection of zero would let a learner skip a step unnoticed.
    busy = all((stage.coefficients != 0).all() for stage in record.stages)
    pleasant = _short(
        [2, 3, 5][level - 1], record.orthogonal, *(stage.coefficients for stage in record.stages)
    )
    return record if record.rank == number and busy and pleasant else None


def _pseudoinverse(rng: np.random.Generator, level: int) -> Pseudoinverse | None:
    if level == 3:
        matrix = integers(rng, -1, 1, 3, 2) @ integers(rng, -1, 1, 2, 3)
    else:
        matrix = integers(
            rng, -1, 2, *[(3, 2), (2, 3), (2, 4), (4, 2)][0 if level == 1 else rng.integers(1, 4)]
        )
    record = pseudoinverse(matrix)
    full = (matrix != 0).any(axis=0).all() and (matrix != 0).any(axis=1).all()
    return record if record.rank == 2 and full and _short([6, 12, 18][level - 1], record.pinv) else None


def _hebb(rng: np.random.Generator, level: int) -> Associator | None:
    number, size, outputs = [(2, 4, 1), (2, 3, 2), (3, 4, 2)][level - 1]
    patterns, targets = (exact(rng.choice([-1, 1], (number, n)).tolist()) for n in (size, outputs))
    memory = associate(patterns if level == 2 else unit_length(patterns), targets)
    return memory if memory.diagnosis == ("orthonormal" if level == 1 else "correlated") else None


def _perceptron(rng: np.random.Generator, level: int) -> Learning | None:
    number = 3 if level == 1 else 4
    points, labels = integers(rng, -2, 2, number, 2 + (level == 3)), rng.choice([-1, 1], number)
    rate = ONE if level == 1 else fmpq(1, 2)
    learning = learn(
        points, labels, integers(rng, -1, 1, points.shape[1] + 1), rate, level == 3, 4, bias=True
    )
    distinct = len(set(map(tuple, points))) == number and len(set(labels)) == 2
    return learning if distinct and learning.ending == "converged" and len(learning.causes) == level else None


DRAWS: dict[str, Callable[[np.random.Generator, int], Problem | None]] = {
    "gram_schmidt": _gram_schmidt,
    "pseudoinverse": _pseudoinverse,
    "hebb": _hebb,
    "perceptron": _perceptron,
    "lms": draw_lms,
    "backprop": draw_backprop,
}
