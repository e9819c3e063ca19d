"""Memories for patterns of ±1, one to a row: a = sign(Wp), where a net input of 0 gives +1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algorithms.arguments import Whole, coerced
from algorithms.hopfield import Visit, energy, one_at_a_time
from algorithms.numbers import Array, exact, identity, is_exact, like, matmul, to_floats
from algorithms.pseudoinverse import pseudoinverse
from algorithms.surds import Number

# In floats, a net input this small is a true 0 that rounding has disturbed.
FLOAT_ZERO = 1e-9
MAX_PASSES = 100


@dataclass(frozen=True)
class Memory:
    """W = T·reader, where the reader is Pᵀ for Hebb and P⁺ for the pseudoinverse. W need not be formed."""

    targets: Array
    reader: Array

    def net(self, probes: Array) -> Array:
        """Wp: how much of each stored pattern the probe holds, times that pattern's target."""
        amounts = matmul(like(probes, self.reader), self.reader.T)
        return matmul(amounts, self.targets)

    def recurrent_net(self, states: Array) -> Array:
        """Hopfield's form, in which no unit feeds itself: W with a zero diagonal."""
        return np.asarray(self.net(states) - like(states, self.reader) * self._diagonal)

    def rounded(self) -> "Memory":
        return Memory(to_floats(self.targets), to_floats(self.reader))

    def matrix(self, recurrent: bool) -> Array:
        """W itself, with a zero diagonal if `recurrent`."""
        weights = matmul(self.targets.T, self.reader)
        return np.asarray(weights - np.diag(np.diag(weights)) if recurrent else weights)

    def weights(self, recurrent: bool) -> Array:
        return self.rounded().matrix(recurrent)

    @property
    def lone_units(self) -> int:
        """How many units feed only themselves in a projection W, and so hear nothing without its diagonal."""
        return int((self._diagonal == 1).sum())

    @cached_property
    def _diagonal(self) -> Array:
        return np.asarray((self.targets * self.reader).sum(axis=0))


@dataclass(frozen=True)
class Recall:
    """`states` holds the output after each pass, and `net` the net input of the last."""

    states: list[Array]
    net: Array
    ending: Literal["one_pass", "settled", "cycle", "limit"]
    visits: Sequence[Visit] = ()
    start_energy: Number = 0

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


@coerced
def memories(patterns: Whole, labelled: bool = False) -> tuple[dict[str, Memory], int]:
    """Both rules in exact numbers, and the rank of the patterns, which are (pictures, pixels).

    A picture is its own target or, if `labelled`, has an output of its own whose target is 1.
    """
    stored = exact(patterns.tolist())
    targets = identity(len(stored), stored) if labelled else stored
    inverse = pseudoinverse(stored.T)
    return {"hebb": Memory(targets, stored), "pinv": Memory(targets, inverse.pinv)}, inverse.rank


def sign(net: Array, off: int = -1) -> Array:
    """+1 where the net input is 0 or more, and `off` elsewhere."""
    return np.where(net >= (0 if is_exact(net) else -FLOAT_ZERO), 1, off)


@coerced
def recall(memory: Memory, probes: Whole, recurrent: bool = False, off: int = -1) -> Recall:
    """a = sign(Wp), for one probe or for one in each row.

    If `recurrent`, the output goes back in until it stops changing. Every unit is updated at once,
    so it may instead swap between two states for ever.
    """
    if not recurrent:
        net = memory.net(probes)
        return Recall([sign(net, off)], net, "one_pass")
    states = [probes]
    for _ in range(MAX_PASSES):
        net = memory.recurrent_net(states[-1])
        states.append(sign(net, off))
        if (states[-1] == states[-2]).all():
            return Recall(states[1:], net, "settled")
        if len(states) > 2 and (states[-1] == states[-3]).all():
            return Recall(states[1:], net, "cycle")
    return Recall(states[1:], net, "limit")


def recall_in_turn(memory: Memory, probe: Array, order: Sequence[int], off: int = -1) -> Recall:
    """Hopfield's own rule, one unit at a time, which always settles."""
    w = memory.matrix(recurrent=True)
    visits = list(one_at_a_time(w, probe, order, off))
    return Recall(
        [visits[-1].state], memory.recurrent_net(visits[-1].state), "settled", visits, energy(w, probe)
    )


@dataclass(frozen=True)
class Attempt:
    """Both memories on one probe: picture number `source`, damaged. `mode` is as in a link."""

    pictures: Array
    names: Sequence[str]
    rank: int
    source: int
    probe: Probe
    mode: str
    memories: dict[str, Memory]
    recalls: dict[str, Recall]

    def wrong(self, rule: str) -> Array:
        """Which pixels this rule got wrong."""
        return np.asarray(self.recalls[rule].output != self.probe.original)


def winners(net: Array) -> list[int]:
    """The labels with the largest net input; more than one is a tie."""
    return [int(k) for k in np.flatnonzero(net == max(net))]


def flip_count(size: int, percent: int) -> int:
    """This percentage of the pixels, to the nearest whole one."""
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
