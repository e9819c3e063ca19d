"""Was it luck? The same training from many starts, for one or several settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.capacity import Estimate, wilson
from algorithms.datasets import Data
from algorithms.numbers import Array
from algorithms.runs import DIVERGED, SOLVED, Settings, check_work, many_seeds, work

WIDTHS = (1, 2, 3, 4, 8, 16)
RATE_FACTORS = (0.01, 0.1, 1, 10, 100)
# Seeds train together in groups that hold about this many values, which bounds memory.
GROUP_VALUES = 200_000


@dataclass
class Trials:
    """One setting's outcome so far: a row of `losses` for each seed."""

    settings: Settings
    epochs: list[int] = field(default_factory=list)
    losses: list[Array] = field(default_factory=list)
    solved: int = 0

    @property
    def success(self) -> Estimate:
        return wilson(np.array(self.solved), len(self.losses))

    @property
    def spread(self) -> Array:
        """The 10th, 50th and 90th percentile of the loss at each epoch."""
        return np.asarray(np.percentile(self.losses, [10, 50, 90], axis=0))


def variations(settings: Settings, vary: str) -> list[Trials]:
    """These settings alone, or at several widths or rates."""
    if vary == "width":
        return [Trials(replace(settings, hidden=(n,) * max(len(settings.hidden), 1))) for n in WIDTHS]
    return [
        Trials(replace(settings, rate=settings.rate * k)) for k in (RATE_FACTORS if vary == "rate" else [1])
    ]


def fill_in(study: Sequence[Trials], data: Data, seeds: range) -> Iterator[float]:
    """Train every setting from every seed, giving the share that is done."""
    check_work(study[0].settings.epochs, sum(work(data, each.settings, len(seeds)) for each in study))
    for number, trials in enumerate(study):
        size = max(GROUP_VALUES // (len(data.train) * sum(data.sizes(trials.settings.hidden))), 1)
        for first in range(0, len(seeds), size):
            group = seeds[first : first + size]
            training = many_seeds(data, trials.settings, group)
            for share in training.pieces():
                yield (number + (first + share * len(group)) / len(seeds)) / len(study)
            trials.epochs = training.epochs
            trials.losses.extend(np.fmin(np.atleast_2d(np.transpose(training.losses)), DIVERGED))
            trials.solved += int((training.scores[-1] >= SOLVED).sum())
