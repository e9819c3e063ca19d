"""The two kinds of task. Each starts from a link of its page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from chalkboard.links.fields import Texts


@dataclass(frozen=True)
class Goal:
    """Something to bring about. `is_met` is given the page's records."""

    start: Texts
    is_met: Callable[..., object]


@dataclass(frozen=True)
class Prediction:
    """A question about a change, which is made once it is answered. `right` counts the options from 0."""

    start: Texts
    change: Texts
    right: int

    @property
    def reveal(self) -> Texts:
        return self.start | self.change


Tasks: TypeAlias = dict[str, dict[str, Goal | Prediction]]
