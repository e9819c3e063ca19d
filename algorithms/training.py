"""Training by backpropagation, for one seed or many at once, in pieces of any size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms import network
from algorithms.activations import ACTIVATIONS
from algorithms.datasets import Data
from algorithms.errors import InputError
from algorithms.losses import Objective
from algorithms.numbers import Array
from algorithms.optimisers import OPTIMISERS

SOLVED = 0.98
DIVERGED = 1e9
MAX_EPOCHS = 100_000
MAX_WORK = 6 * 10**10
PIECE_WORK = 5 * 10**7
# Samples go through in blocks whose layers fit in the processor's cache.
BLOCK = 512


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

    def objective(self, data: Data) -> Objective:
        return Objective(bool(data.classes), self.cross_entropy and bool(data.classes))


@dataclass(frozen=True, eq=False)
class Run:
    """One seed's recorded epochs. `parameters` holds the flat weights at each."""

    data: Data
    settings: Settings
    epochs: Array
    parameters: Array
    losses: Array
    scores: Array
    diverged: bool

    @property
    def solved(self) -> bool:
        return bool(self.scores[-1] >= SOLVED) and not self.diverged

    def weights(self, index: int | slice | Array) -> list[Array]:
        return network.layers_of(self.parameters[index], self.data.sizes(self.settings.hidden))


def work(data: Data, settings: Settings, seeds: int = 1) -> int:
    """Per epoch, in multiplications. An activation counts as 20, and a layer's cost per batch as 30,000."""
    sizes, samples = data.sizes(settings.hidden), len(data.train)
    batches = -(-samples // (settings.batch or samples))
    return seeds * samples * (network.weight_count(sizes) + 20 * sum(sizes[1:])) + 30_000 * batches * (
        len(sizes) - 1
    )


def check_work(epochs: int, each: int) -> None:
    if epochs * each > MAX_WORK:
        raise InputError("too_much_training", epochs=MAX_WORK // each)


def initial_weights(sizes: Sequence[int], activation: str, rng: np.random.Generator) -> Array:
    """Glorot's uniform range, or He's for the one-sided activations."""
    flat = rng.uniform(-1, 1, network.weight_count(sizes))
    for u in network.layers_of(flat, sizes):
        above, below = u.shape[0], u.shape[1] - 1
        u *= (6 / (below if activation in ("relu", "softplus") else below + above)) ** 0.5
        u[:, 0] /= 2
    return flat


class Gradient:
    """∂J/∂u of the mean loss, into `flat`. Its arrays are kept from call to call."""

    def __init__(self, parameters: Array, data: Data, settings: Settings) -> None:
        sizes = data.sizes(settings.hidden)
        self.parameters, self.settings, self.objective = parameters, settings, settings.objective(data)
        self.activation = ACTIVATIONS[settings.activation]
        self.weights = network.layers_of(parameters, sizes)
        self.flat, self._block = np.zeros_like(parameters), np.zeros_like(parameters)
        self.layers, self._block_layers = (network.layers_of(a, sizes) for a in (self.flat, self._block))
        self._penalised = np.ones(parameters.shape[-1])
        for u in network.layers_of(self._penalised, sizes):
            u[:, 0] = 0
        self._room: dict[int, tuple[list[Array], list[Array]]] = {}

    def __call__(self, inputs: Array, targets: Array) -> Array:
        """Returns the output sums, which hold until the next call."""
        count = inputs.shape[-1]
        if count <= BLOCK:
            sums = self.passes(inputs, targets, self.layers)[0][-1]
        else:
            sums = np.empty((*self.parameters.shape[:-1], *targets.shape[-2:]))
            self.flat[...] = 0
            for block in (np.s_[..., n : n + BLOCK] for n in range(0, count, BLOCK)):
                sums[block] = self.passes(inputs[block], targets[block], self._block_layers)[0][-1]
                self.flat += self._block
        self.flat /= count
        if self.settings.l1 or self.settings.l2:
            # J gains λ₁Σ|u| + ½λ₂Σu², over the weights but not the biases.
            self.flat += self._penalised * (
                self.settings.l1 * np.sign(self.parameters) + self.settings.l2 * self.parameters
            )
        return sums

    def passes(self, inputs: Array, targets: Array, into: list[Array]) -> tuple[list[Array], list[Array]]:
        """Forward and back: every layer's values, and its δ."""
        count = inputs.shape[-1]
        if count not in self._room:
            self._room[count] = (
                network.empty_values(self.weights, count),
                [np.empty((*u.shape[:-1], count)) for u in self.weights],
            )
        room, deltas = self._room[count]
        values = network.forward(self.weights, self.activation, inputs, room)
        self.objective.delta(values[-1], targets, deltas[-1])
        network.backward(self.weights, self.activation, values, deltas, into)
        return values, deltas


class Training:
    """Seeds lie along the first axis of every array. How the run is cut into pieces changes nothing."""

    def __init__(
        self, data: Data, settings: Settings, seeds: Sequence[int], keep_weights: bool = True
    ) -> None:
        sizes = data.sizes(settings.hidden)
        check_work(settings.epochs, work(data, settings, len(seeds)))
        self.data, self.settings, self.keep_weights = data, settings, keep_weights
        self.rngs = [np.random.default_rng(seed) for seed in seeds]
        self.parameters = np.array([initial_weights(sizes, settings.activation, rng) for rng in self.rngs])
        if settings.start is not None:
            if len(settings.start) != network.weight_count(sizes):
                raise InputError(
                    "start_count", entries=len(settings.start), needed=network.weight_count(sizes)
                )
            self.parameters[:] = settings.start
        self.gradient = Gradient(self.parameters, data, settings)
        self.update = OPTIMISERS[settings.optimiser](self.parameters, settings.rate)
        self.inputs, self.targets = data.batch(data.train)
        self.epoch, self.finished = 0, False
        self.epochs: list[int] = []
        self.snapshots: list[Array] = []
        self.losses: list[Array] = []
        self.scores: list[Array] = []

    def advance(self, epochs: int) -> None:
        settings, outputs = self.settings, []
        whole = not 0 < settings.batch < len(self.data.train)
        with np.errstate(all="ignore"):
            for _ in range(0 if self.finished else epochs):
                self.finished = self.epoch == settings.epochs
                recorded = self.finished or self.epoch == self._next_recorded()
                if whole or recorded:
                    sums = self.gradient(self.inputs, self.targets)
                if recorded:
                    outputs.append(sums.copy())
                    self._record()
                if self.finished:
                    break
                if whole:
                    self.update(self.gradient.flat)
                else:
                    self._mini_batches()
                self.epoch += 1
                if outputs and len(outputs) * outputs[0].size > 100_000:
                    self._measure(outputs)
            self._measure(outputs)

    def end_at(self, epochs: int) -> None:
        """Move the end, to the present epoch or later. The history is as if it had been there all along."""
        self.settings, self.finished = replace(self.settings, epochs=epochs), False
        if self.epochs[-1:] == [self.epoch]:
            for history in (self.epochs, self.snapshots, self.losses, self.scores):
                del history[-1:]

    def pieces(self) -> Iterator[float]:
        """Train a few milliseconds at a time, giving the share that is done."""
        while not self.finished:
            self.advance(max(PIECE_WORK // work(self.data, self.settings, len(self.rngs)), 1))
            yield self.epoch / self.settings.epochs

    def run(self, seed_index: int = 0) -> Run:
        """The history so far, cut where it diverged or, if asked, where it was first solved."""
        parameters, losses, scores = (
            np.array(h)[:, seed_index] for h in (self.snapshots, self.losses, self.scores)
        )
        sane = (np.abs(parameters).max(axis=1) < DIVERGED) & (losses < DIVERGED * max(losses[0], 1))
        end = len(sane) if sane.all() else max(int(sane.argmin()), 1)
        diverged = not sane.all()
        if self.settings.stop_when_solved and (scores[:end] >= SOLVED).any():
            end, diverged = int((scores >= SOLVED).argmax()) + 1, False
        return Run(
            self.data,
            self.settings,
            np.array(self.epochs[:end]),
            parameters[:end],
            losses[:end],
            scores[:end],
            diverged,
        )

    def _mini_batches(self) -> None:
        orders = np.array([rng.permutation(len(self.data.train)) for rng in self.rngs])
        inputs, targets = (a.take(orders, axis=1).swapaxes(0, 1) for a in (self.inputs, self.targets))
        for start in range(0, orders.shape[1], self.settings.batch):
            batch = np.s_[..., start : start + self.settings.batch]
            self.gradient(inputs[batch], targets[batch])
            self.update(self.gradient.flat)

    def _next_recorded(self) -> int:
        """Every epoch at first, then ever fewer: learning slows, and the history stays small."""
        return (
            self.epochs[-1] + 1 + self.epochs[-1] // (60 if self.keep_weights else 10) if self.epochs else 0
        )

    def _record(self) -> None:
        self.epochs.append(self.epoch)
        if self.keep_weights:
            self.snapshots.append(self.parameters.copy())

    def _measure(self, outputs: list[Array]) -> None:
        """Many epochs' losses in one call, which costs a small network far less than one call each."""
        if outputs:
            sums, objective = np.array(outputs), self.gradient.objective
            losses, scores = objective.loss(sums, self.targets), objective.score(sums, self.targets)
            self.losses.extend(losses)
            self.scores.extend(scores)
            solved = self.settings.stop_when_solved and (scores >= SOLVED).any(axis=0).all()
            lost = self.keep_weights and not (np.abs(self.parameters).max(axis=1) < DIVERGED).any()
            self.finished |= bool(solved or lost)
            outputs.clear()


def train(data: Data, settings: Settings, seed: int) -> Run:
    training = Training(data, settings, [seed])
    training.advance(settings.epochs + 1)
    return training.run()


def many_seeds(data: Data, settings: Settings, seeds: Sequence[int]) -> Training:
    """Each seed draws its own start and runs to the end; only losses and scores are kept."""
    return Training(data, replace(settings, start=None, stop_when_solved=False), seeds, keep_weights=False)
