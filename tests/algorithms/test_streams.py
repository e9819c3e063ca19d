"""Stored seeds rest on NumPy's streams, which it does not promise to keep. These values are from NumPy 2.2.

If this fails, old links show other data and other runs: pin NumPy, or keep the old draws in algorithms/.
"""

import numpy as np
import pytest

DRAWS = {
    "random": lambda rng: rng.random(2),
    "uniform": lambda rng: rng.uniform(-1, 1, 2),
    "normal": lambda rng: rng.normal(0, 2, 2),
    "integers": lambda rng: rng.integers(-9, 10, 4),
    "choice": lambda rng: [*rng.choice([-1, 1], 3), *rng.choice(9, 3, replace=False)],
    "permutation": lambda rng: rng.permutation(6),
    "permuted": lambda rng: rng.permuted(np.arange(6).reshape(2, 3), axis=1).ravel(),
}
STREAMS = {
    "random": [0.6369616873, 0.2697867138, 0.770140951],
    "uniform": [0.2739233746, -0.4604265725, 0.540281902],
    "normal": [0.2514604422, -0.2642097266, 0.6947235373],
    "integers": [7, 3, 0, -4, 7],
    "choice": [1, 1, 1, 2, 0, 1, 1],
    "permutation": [3, 2, 5, 4, 0, 1, 3],
    "permuted": [2, 0, 1, 5, 4, 3, 0],
}


@pytest.mark.parametrize("name", DRAWS)
def test_a_seed_draws_what_it_always_drew(name):
    drawn = [*DRAWS[name](np.random.default_rng(0)), *DRAWS[name](np.random.default_rng([7, 1]))[:1]]
    assert drawn == pytest.approx(STREAMS[name], abs=1e-9)
