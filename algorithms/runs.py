"""The record of a training, kept as it goes, for one seed or many, in pieces of any size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.datasets import Data
from algorithms.errors import InputError
from algorithms.losses import loss_for, score
from algorithms.network import forward, layers_of, weight_count
from algorithms.numbers import Array
from algorithms.optimisers import OPTIMISERS
from algorithms.training import Network, batches_of, descend, initial_weights

SOLVED = 0.98
# Held-out rows are few, so a solved run need only score this on them.
HEALTHY = 0.9
DIVERGED = 1e9
MAX_EPOCHS = 100_000
MAX_WORK = 6 * 10**10
PIECE_WORK = 5 * 10**7


@dataclass(frozen=True)
class Settings:
    """`batch` 0 is the whole training set. `start` is every weight in order, or None to draw them."""

    hidden: tuple[int, ...] = (8,)
    activation: str = "tanh"
    optimiser: str = "adam"
    cross_entropy: bool = True
    rate: float = 0.03
    epochs: int = 400
    batch: int = 0
    l1: float = 0
    l2: float = 0
    stop_when_solved: bool = False
    start: tuple[float, ...] | None = None

    def network(self, data: Data) -> Network:
        """The network that these settings describe, sized for this data."""
        activations = [ACTIVATIONS[self.activation]] * len(self.hidden)
        loss = loss_for(data.classes, self.cross_entropy)
        return Network(data.sizes(self.hidden), activations, loss, self.l1, self.l2)


@dataclass(frozen=True, eq=False)
class Run:
    """One seed's recorded epochs. `parameters` holds the flat weights at each: (epochs, weights)."""

    data: Data
    settings: Settings
    seed: int
    epochs: Array
    parameters: Array
    losses: Array
    scores: Array
    diverged: bool

    @property
    def network(self) -> Network:
        return self.settings.network(self.data)

    @property
    def solved(self) -> bool:
        return bool(self.scores[-1] >= SOLVED) and not self.diverged

    def weights(self, index: int | slice | Array) -> list[Array]:
        """Each layer's matrix at these recorded epochs."""
        return layers_of(self.parameters[index], self.data.sizes(self.settings.hidden))


def work(data: Data, settings: Settings, seeds: int = 1) -> int:
    """Per epoch, in multiplications. An activation counts as 20, and a layer's cost per batch as 30,000."""
    sizes, samples = data.sizes(settings.hidden), len(data.train)
    batches = -(-samples // (settings.batch or samples))
    return seeds * samples * (weight_count(sizes) + 20 * sum(sizes[1:])) + 30_000 * batches * (len(sizes) - 1)


def check_work(epochs: int, each: int) -> None:
    """Refuses a run that would take too long, before it starts."""
    if epochs * each > MAX_WORK:
        raise InputError("too_much_training", epochs=MAX_WORK // each)


class Training:
    """Follows `descend`, and records it. How the run is cut into pieces changes nothing.

    `losses` and `scores` have an entry for each of `epochs`: a number, or with several seeds one for each.
    """

    def __init__(
        self, data: Data, settings: Settings, seeds: Sequence[int], keep_weights: bool = True
    ) -> None:
        check_work(settings.epochs, work(data, settings, len(seeds)))
        self.data, self.settings, self.seeds, self.keep_weights = data, settings, seeds, keep_weights
        self.network = network = settings.network(data)
        rngs = [np.random.default_rng(seed) for seed in seeds]
        u = np.array([initial_weights(network.sizes, ACTIVATIONS[settings.activation], rng) for rng in rngs])
        if settings.start is not None:
            if len(settings.start) != u.shape[1]:
                raise InputError("start_count", entries=len(settings.start), needed=u.shape[1])
            u[:] = settings.start
        self.x, self.t = data.batch(data.train)
        batches = batches_of(self.x, self.t, settings.batch, rngs)
        steps = descend(
            network, u if len(u) > 1 else u[0], batches, OPTIMISERS[settings.optimiser], settings.rate
        )
        self._steps_in_epoch = -(-len(data.train) // (settings.batch or len(data.train)))
        with np.errstate(all="ignore"):
            self._steps, self._reached = steps, next(steps)
        self.epoch, self.finished, self.detail = 0, False, 60 if keep_weights else 10
        self.epochs: list[int] = []
        self.snapshots: list[Array] = []
        self.losses: list[Array] = []
        self.scores: list[Array] = []

    def advance(self, epochs: int) -> None:
        """Go on for this many epochs, or to the end."""
        unmeasured: list[Array] = []
        pause = self.epoch + epochs
        with np.errstate(all="ignore"):
            while not self.finished and (due := min(self._next_recorded(), self.settings.epochs)) < pause:
                self._record(*self._reach(due), unmeasured)
                self.finished |= due == self.settings.epochs
            if not self.finished:
                self._reach(pause)
            self._measure(unmeasured)

    def end_at(self, epochs: int) -> None:
        """Move the end, to the present epoch or later. The history is as if it had been there all along."""
        self.settings, self.finished = replace(self.settings, epochs=epochs), False
        if self.epochs[-1:] == [self.epoch]:
            for history in (self.epochs, self.snapshots, self.losses, self.scores):
                del history[-1:]

    def pieces(self) -> Iterator[float]:
        """Train a few milliseconds at a time, giving the share that is done."""
        while not self.finished:
            self.advance(max(PIECE_WORK // work(self.data, self.settings, len(self.seeds)), 1))
            yield self.epoch / self.settings.epochs

    def run(self) -> Run:
        """A lone seed's history so far, cut where it diverged or, if asked, where it was first solved."""
        epochs, parameters, losses, scores = map(
            np.array, (self.epochs, self.snapshots, self.losses, self.scores)
        )
        self.snapshots = list(parameters)  # So that the run and the training share one copy.
        sane = (np.maximum(parameters.max(axis=1), -parameters.min(axis=1)) < DIVERGED) & (
            losses < DIVERGED * max(losses[0], 1)
        )
        end, diverged = len(sane) if sane.all() else max(int(sane.argmin()), 1), not sane.all()
        if self.settings.stop_when_solved and (scores[:end] >= SOLVED).any():
            end, diverged = int((scores >= SOLVED).argmax()) + 1, False
        history = epochs[:end], parameters[:end], losses[:end], scores[:end]
        return Run(self.data, self.settings, self.seeds[0], *history, diverged)

    def _reach(self, epoch: int) -> tuple[Array, Array]:
        """The weights at the start of this epoch, and their output sums."""
        if epoch > self.epoch:
            passed = (epoch - self.epoch) * self._steps_in_epoch
            self.epoch, self._reached = epoch, next(islice(self._steps, passed - 1, None))
        return self._reached

    def _next_recorded(self) -> int:
        """Every epoch at first. Learning slows, so the gap grows by 1 each `detail` epochs."""
        if not self.epochs:
            return 0
        return self.epochs[-1] + 1 + self.epochs[-1] // self.detail

    def _record(self, u: Array, s: Array, unmeasured: list[Array]) -> None:
        if self._steps_in_epoch > 1:
            # s is of one batch only.
            s = forward(layers_of(u, self.network.sizes), self.network.activations, self.x)[1]
        self.epochs.append(self.epoch)
        if self.keep_weights:
            self.snapshots.append(u)
        unmeasured.append(s)
        if len(unmeasured) * s.size > 100_000:
            self._measure(unmeasured)

    def _measure(self, unmeasured: list[Array]) -> None:
        """Many epochs' losses in one call, which costs a small network far less than one call each."""
        if not unmeasured:
            return
        s = np.array(unmeasured)
        unmeasured.clear()
        scores = score(s, self.t, self.data.classes)
        self.losses.extend(self.network.loss.cost(s, self.t).mean(axis=-1))
        self.scores.extend(scores)
        solved = self.settings.stop_when_solved and (scores >= SOLVED).any()
        lost = self.keep_weights and not np.abs(self.snapshots[-1]).max() < DIVERGED
        self.finished |= bool(solved or lost)


def train(data: Data, settings: Settings, seed: int) -> Run:
    """A whole run. The seed draws the starting weights, and shuffles the batches."""
    training = Training(data, settings, [seed])
    training.advance(settings.epochs + 1)
    return training.run()


def many_seeds(data: Data, settings: Settings, seeds: Sequence[int]) -> Training:
    """Each seed draws its own start and runs to the end; only losses and scores are kept."""
    return Training(data, replace(settings, start=None, stop_when_solved=False), seeds, keep_weights=False)
