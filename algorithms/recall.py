"""Memories for patterns of ±1, one to a row: a = sign(Wp), where a net input of 0 gives +1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.numbers import Array, exact, is_exact, matmul, to_floats
from algorithms.pseudoinverse import pseudoinverse

# In floats, a net input this small is a true 0 that rounding has disturbed.
FLOAT_ZERO = 1e-9
MAX_PASSES = 100


@dataclass(frozen=True)
class Memory:
    """W = T·reader, where the reader is Pᵀ for Hebb and P⁺ for the pseudoinverse. W is never formed."""

    targets: Array
    reader: Array

    def net(self, probes: Array) -> Array:
        return matmul(matmul(probes, self.reader.T), self.targets)

    def recurrent_net(self, states: Array) -> Array:
        """Hopfield's form, in which no unit feeds itself: W with a zero diagonal."""
        return np.asarray(self.net(states) - states * self._diagonal)

    def rounded(self) -> "Memory":
        return Memory(to_floats(self.targets), to_floats(self.reader))

    def weights(self, recurrent: bool) -> Array:
        floats = self.rounded()
        weights = floats.targets.T @ floats.reader
        return np.asarray(weights - np.diag(np.diag(weights)) if recurrent else weights)

    @cached_property
    def _diagonal(self) -> Array:
        return np.asarray((self.targets * self.reader).sum(axis=0))


@dataclass(frozen=True)
class Recall:
    """`states` holds the output after each pass, and `net` the net input of the last."""

    states: list[Array]
    net: Array
    ending: Literal["one_pass", "settled", "cycle", "limit"]

    @property
    def output(self) -> Array:
        return self.states[-1]

    @property
    def ties(self) -> int:
        return int((self.net == 0).sum())


@dataclass(frozen=True)
class Probe:
    """A stored pattern, the same after random flips, and the `values` that the memory is given."""

    original: Array
    noisy: Array
    hidden: Array
    values: Array

    @property
    def flips(self) -> Array:
        return np.asarray((self.values != self.original) & ~self.hidden)


def memories(patterns: Array, labelled: bool) -> tuple[dict[str, Memory], int]:
    """Both rules in exact numbers, and the patterns' rank. A label's target is 1 in its own place."""
    stored = exact(patterns.tolist())
    targets = exact(np.eye(len(patterns), dtype=int).tolist()) if labelled else stored
    inverse = pseudoinverse(stored.T)
    return {"hebb": Memory(targets, stored), "pinv": Memory(targets, inverse.pinv)}, inverse.rank


def sign(net: Array) -> Array:
    return np.where(net >= (0 if is_exact(net) else -FLOAT_ZERO), 1, -1)


def recall(memory: Memory, probes: Array, recurrent: bool) -> Recall:
    """One probe, or a batch of rows. All units update at once, so it settles or swaps two states."""
    lift: Callable[[Array], Array] = (lambda a: exact(a.tolist())) if is_exact(memory.reader) else np.asarray
    if not recurrent:
        net = memory.net(lift(probes))
        return Recall([sign(net)], net, "one_pass")
    states = [probes]
    for _ in range(MAX_PASSES):
        net = memory.recurrent_net(lift(states[-1]))
        states.append(sign(net))
        if (states[-1] == states[-2]).all():
            return Recall(states[1:], net, "settled")
        if len(states) > 2 and (states[-1] == states[-3]).all():
            return Recall(states[1:], net, "cycle")
    return Recall(states[1:], net, "limit")


def winners(net: Array) -> list[int]:
    """The labels with the largest net input; more than one is a tie."""
    return [int(k) for k in np.flatnonzero(net == max(net))]


def flip_count(size: int, percent: int) -> int:
    return (size * percent + 50) // 100


def flipped(patterns: Array, count: int, rng: np.random.Generator) -> Array:
    """Each row with exactly `count` of its entries negated."""
    ranks = rng.permuted(np.broadcast_to(np.arange(patterns.shape[-1]), patterns.shape), axis=-1)
    return np.where(ranks < count, -patterns, patterns)


def damaged(
    picture: Array, percent: int, by_hand: Sequence[int], side: str, hidden_value: int, seed: int
) -> Probe:
    """Random flips, then the pixels flipped `by_hand`, then one half hidden."""
    noisy = flipped(picture.ravel(), flip_count(picture.size, percent), np.random.default_rng(seed))
    hidden = half(picture.shape, side)
    values = np.where(np.isin(np.arange(picture.size), by_hand), -noisy, noisy)
    return Probe(picture.ravel(), noisy, hidden, np.where(hidden, hidden_value, values))


def half(shape: tuple[int, ...], side: str) -> Array:
    """Which pixels lie in the top, bottom, left or right half. Any other side has none."""
    row, column = np.indices(shape)
    rows, columns = shape
    halves = {
        "top": row < rows // 2,
        "bottom": row >= rows - rows // 2,
        "left": column < columns // 2,
        "right": column >= columns - columns // 2,
    }
    return np.asarray(halves.get(side, row < 0)).ravel()
