"""Experiments on recall over many seeded trials: against noise, and against the number stored."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.numbers import Array
from algorithms.recall import Memory, flip_count, flipped, recall, sign

HOPFIELD_CAPACITY = 0.138
# Recurrent recall counts as a success with up to this share of wrong bits.
TOLERATED = 0.05
PROBES_PER_TRIAL = 10
NOISE_LEVELS = range(0, 51, 5)
Z_95 = 1.959964


@dataclass(frozen=True)
class Estimate:
    """Means, with the ends of their 95% intervals."""

    mean: Array
    low: Array
    high: Array


def wilson(successes: Array, trials: int) -> Estimate:
    """Wilson's interval for a share, which stays within 0 to 1 even when every trial succeeds."""
    share, spread = successes / trials, Z_95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    radius = np.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, np.maximum(centre - radius, 0), np.minimum(centre + radius, 1))


def across_trials(shares: Array) -> Estimate:
    """Trials, one to a row, are independent. The bits within one are not, so they are not counted."""
    mean, radius = shares.mean(axis=0), Z_95 * shares.std(axis=0, ddof=1) / len(shares) ** 0.5
    return Estimate(mean, np.maximum(mean - radius, 0), np.minimum(mean + radius, 1))


def against_noise(memory: Memory, patterns: Array, recurrent: bool, trials: int, seed: int) -> Estimate:
    """How often a stored pattern comes back with no wrong bit, at each of NOISE_LEVELS."""
    rng, floats, successes = np.random.default_rng(seed), memory.rounded(), []
    for percent in NOISE_LEVELS:
        chosen = patterns[rng.integers(len(patterns), size=trials)]
        probes = flipped(chosen, flip_count(patterns.shape[1], percent), rng)
        successes.append((recall(floats, probes, recurrent).output == chosen).all(axis=1).sum())
    return wilson(np.array(successes), trials)


def loads_for(size: int) -> list[int]:
    """Close together round Hopfield's limit, then on to as many patterns as there are units."""
    shares = [*np.arange(0.02, 0.25, 0.02), *np.arange(0.3, 1.01, 0.1)]
    return sorted({max(round(share * size), 1) for share in shares})


def projections(patterns: Array, probes: Array, loads: Sequence[int]) -> Iterator[Array]:
    """PP⁺·probe for the first `load` patterns, at every load, from one QR factorisation.

    PP⁺ projects on the patterns' span, and the first columns of Q span the first patterns.
    """
    kept = list(range(len(patterns)))
    while True:
        q, r = np.linalg.qr(patterns[kept[: patterns.shape[1]]].T)
        dependent = np.flatnonzero(np.abs(np.diag(r)) < 1e-8)
        if not len(dependent):
            break
        # A dependent pattern gets an arbitrary column of Q, which spoils all the later ones.
        del kept[dependent[0]]
    coordinates = probes @ q
    for rank in np.searchsorted(kept, loads):
        yield coordinates[:, :rank] @ q[:, :rank].T


def capacity_trial(size: int, percent: int, rng: np.random.Generator) -> dict[str, list[float]]:
    """For one random set, at each load: both rules' one-pass bit error, and Hopfield's success rate."""
    loads = loads_for(size)
    patterns = rng.choice([-1.0, 1.0], (loads[-1], size))
    probes = flipped(patterns[:PROBES_PER_TRIAL], flip_count(size, percent), rng)
    results: dict[str, list[float]] = {"hebb": [], "pinv": [], "hopfield": []}
    for load, projected in zip(loads, projections(patterns, probes, loads), strict=True):
        tested = min(load, len(probes))
        hebb, wanted = Memory(patterns[:load], patterns[:load]), patterns[:tested]
        results["hebb"].append((sign(hebb.net(probes[:tested])) != wanted).mean())
        results["pinv"].append((sign(projected[:tested]) != wanted).mean())
        if load <= 0.31 * size:
            wrong = (recall(hebb, probes[:tested], recurrent=True).output != wanted).mean(axis=1)
            results["hopfield"].append((wrong <= TOLERATED).mean())
    return results


def sweep(
    results: dict[str, list[list[float]]], size: int, percent: int, trials: int, seed: int
) -> Iterator[float]:
    """Add a row for each trial to `results`, giving the share that is done."""
    rng = np.random.default_rng(seed)
    for trial in range(trials):
        for name, row in capacity_trial(size, percent, rng).items():
            results.setdefault(name, []).append(row)
        yield (trial + 1) / trials


def hebb_bit_error(size: int, load: int, percent: int) -> float:
    """Crosstalk is taken as Gaussian, of variance (N − 1)(Q − 1). The diagonal adds Q × the probe's bit."""
    flips = flip_count(size, percent)
    deviation = math.sqrt((size - 1) * (load - 1))

    def wrong(signal: int) -> float:
        return (
            math.erfc(signal / deviation / math.sqrt(2)) / 2
            if deviation
            else (signal < 0) + (signal == 0) / 2
        )

    overlap = size - 2 * flips
    return ((size - flips) * wrong(overlap + load - 1) + flips * wrong(overlap - load + 1)) / size
