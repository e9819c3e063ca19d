"""`algorithms` beside the tools that a user would pick instead, on inputs from a fresh seed."""

import statistics
import time
import warnings
from functools import partial

import numpy as np
import sympy
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier
from sympy.core.cache import clear_cache
from threadpoolctl import threadpool_limits

from algorithms import capacity, datasets, shapes
from algorithms.gram_schmidt import gram_schmidt
from algorithms.numbers import exact
from algorithms.perceptron import learn, with_bias
from algorithms.pseudoinverse import pseudoinverse
from algorithms.runs import Settings, many_seeds, train
from algorithms.separability import verdict
from chalkboard.notation.matrices import read_numbers

SEED = np.random.SeedSequence().entropy % 10**6
rng = np.random.default_rng(SEED)


def seconds(work):
    """The median of up to 9 runs. SymPy's cache is emptied, since a user's input is new to it."""
    times = []
    while len(times) < 3 or (len(times) < 9 and sum(times) < 2):
        clear_cache()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(name, ours, theirs=None):
    mine, other = seconds(ours), theirs and seconds(theirs)
    print(
        f"| {name} | {mine * 1e3:.3g} | "
        + (f"{other * 1e3:.4g} | {other / mine:.3g}× |" if other else "| |"),
        flush=True,
    )


def linear_algebra():
    for size in (3, 6, 12, 40):
        rows = rng.integers(-9, 10, (size, size)).tolist()
        vectors = [sympy.Matrix(row) for row in rows]
        report(
            f"Gram-Schmidt {size}×{size}",
            partial(gram_schmidt, exact(rows)),
            partial(sympy.GramSchmidt, vectors),
        )
    for shape in ((3, 3), (4, 3), (12, 8), (12, 12), (40, 40), (200, 12)):
        rows = rng.integers(-9, 10, shape).tolist()
        report(
            "Pseudoinverse {}×{}".format(*shape), partial(pseudoinverse, exact(rows)), sympy.Matrix(rows).pinv
        )
    roots = read_numbers(
        [[f"{rng.integers(1, 4)}+sqrt({n})" for n in rng.permutation([2, 3, 5, 7])] for _ in range(4)]
    )
    report("Gram-Schmidt 4×4, four roots", partial(gram_schmidt, roots))


def sweep():
    patterns, loads = rng.choice([-1.0, 1.0], (400, 400)), range(10, 400, 10)
    probes = patterns[:10] * rng.choice([-1, 1, 1, 1], (10, 400))

    def ours():
        return list(capacity.projections(patterns, probes, loads))

    def loop():
        return [probes @ patterns[:load].T @ np.linalg.pinv(patterns[:load].T) for load in loads]

    assert np.allclose(ours(), loop())
    report("Capacity sweep, N = 400, 39 loads", ours, loop)


def perceptron():
    points = rng.normal(size=(5000, 20)).round(3)
    labels = np.where(points @ rng.normal(size=20) > 0.1, 1, -1)
    samples = with_bias(points)
    theirs = Perceptron(shuffle=False, max_iter=20, tol=None, fit_intercept=False)
    report(
        "Perceptron 5,000×20, 20 epochs",
        partial(learn, samples, labels, np.zeros(21), 1.0, True, 20),
        partial(theirs.fit, samples, labels),
    )
    typed = read_numbers(points.astype(str).tolist())
    report("Exact verdict 5,000×20, separable", partial(verdict, typed, labels, True))
    report("Exact verdict 5,000×20, not separable", partial(verdict, typed, rng.permutation(labels), True))


def networks():
    def fit(data, settings, seed):
        options = {
            "batch_size": settings.batch or len(data.train),
            "shuffle": bool(settings.batch),
            "random_state": seed,
        }
        never_stop = {"max_iter": settings.epochs, "tol": 0, "n_iter_no_change": 10**9}
        network = MLPClassifier(
            settings.hidden, "tanh", alpha=0, learning_rate_init=settings.rate, **options, **never_stop
        )
        network.fit(data.inputs(data.points)[1:].T, data.answers)

    for name, size, settings in [
        ("xor", 4, Settings((4,), epochs=1000)),
        ("spiral", 250, Settings((8, 8), epochs=500)),
        ("spiral", 5000, Settings((32, 32), epochs=100)),
        ("spiral", 250, Settings((8, 8), epochs=100, batch=10)),
        ("spiral", 5000, Settings((32, 32), epochs=20, batch=32)),
    ]:
        data = datasets.split(*shapes.sample(name, size, 0.03, SEED), 2)
        title = f"Training {size:,} points, {settings.hidden}, batch {settings.batch or size}"
        report(
            f"{title}, {settings.epochs} epochs",
            partial(train, data, settings, SEED),
            partial(fit, data, settings, SEED),
        )
    data, settings = datasets.split(*shapes.sample("xor", 4, 0, 0), 2), Settings((4,), epochs=300)
    report(
        "200 seeds on XOR, 300 epochs",
        lambda: many_seeds(data, settings, range(SEED, SEED + 200)).advance(301),
        lambda: [fit(data, settings, seed) for seed in range(SEED, SEED + 200)],
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    print(f"Seed {SEED}\n\n| Work | Ours, ms | Baseline, ms | Ratio |\n|---|---|---|---|")
    for part in (linear_algebra, sweep, perceptron, networks):
        part()
