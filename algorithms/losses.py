"""What a network's output sums mean, what they cost, and the δ = ∂J/∂s that starts backpropagation."""

from dataclasses import dataclass

import numpy as np

from algorithms.activations import ACTIVATIONS, softmax
from algorithms.numbers import Array

LOGISTIC = ACTIVATIONS["logistic"]


@dataclass(frozen=True)
class Objective:
    """Regression has linear outputs. Classes have logistic ones, or softmax with cross-entropy."""

    classify: bool
    cross_entropy: bool

    def outputs(self, sums: Array, out: Array | None = None) -> Array:
        a = np.positive(sums, out=out)
        if self.cross_entropy and sums.shape[-2] > 1:
            softmax(a)
        elif self.classify:
            LOGISTIC.apply(a)
        return a

    def delta(self, sums: Array, targets: Array, out: Array) -> None:
        """a − t for cross-entropy, and 2(a − t)f′(s) for squared error."""
        a = self.outputs(sums, out)
        if self.cross_entropy:
            a -= targets
        else:
            a[...] = 2 * (a - targets) * (LOGISTIC.slope(a) if self.classify else 1)

    def loss(self, sums: Array, targets: Array) -> Array:
        """The mean over the samples of Σ(t − a)², or of −ln(the probability given to the right class)."""
        if not self.cross_entropy:
            each = ((self.outputs(sums) - targets) ** 2).sum(axis=-2)
        elif sums.shape[-2] == 1:
            against = (sums * (1 - 2 * targets))[..., 0, :]
            each = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        else:
            shifted = sums - sums.max(axis=-2, keepdims=True)
            each = np.log(np.exp(shifted).sum(axis=-2)) - (shifted * targets).sum(axis=-2)
        return np.asarray(each.mean(axis=-1))

    def score(self, sums: Array, targets: Array) -> Array:
        """Accuracy for classes. For regression R², the share of the targets' variance that is explained."""
        if self.classify:
            return np.asarray((chosen_class(sums) == chosen_class(targets - 0.5)).mean(axis=-1))
        return np.asarray(1 - self.loss(sums, targets) / (targets.var() or 1))


def chosen_class(sums: Array) -> Array:
    return (sums[..., 0, :] >= 0).astype(int) if sums.shape[-2] == 1 else np.asarray(sums.argmax(axis=-2))
