"""One result that a learner is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.numbers import Array

Slips = Sequence[tuple[str, Array]]


@dataclass(frozen=True)
class Question:
    """`number` counts the vector, pair or update from 1. `alternatives` follow a learner's own scaling."""

    kind: str
    number: int
    expected: Array
    slips: Slips = ()
    alternatives: Sequence[Array] = ()

    @property
    def scalable(self) -> bool:
        """Any multiple of an orthogonal vector serves the later steps as well."""
        return self.kind == "orthogonal"

    @property
    def entrywise(self) -> bool:
        """Each coefficient goes with its own vector, so each may follow another alternative."""
        return self.kind == "coefficients"
