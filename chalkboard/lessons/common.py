"""What several lessons need."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from algorithms.errors import InputError
from chalkboard.explain.document import Voice
from chalkboard.links.fields import Cells, Names
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import DIGITS, NUMBERS
from chalkboard.notation.latex import Printer

T = TypeVar("T")


@dataclass
class Job(Generic[T]):
    """Long work. `steps` fills in `result`, giving the share that is done."""

    result: T
    steps: Iterator[float]
    share: float = 0
    done: bool = False
    error: InputError | None = None
    # A run that an edit has replaced may still be inside a step.
    lock: Lock = field(default_factory=Lock)

    def step(self) -> None:
        with self.lock:
            try:
                self.share = next(self.steps)
            except StopIteration:
                self.done = True
            except InputError as error:
                self.done, self.error = True, error.at()


def voice(inputs: Inputs) -> Voice:
    form = inputs[NUMBERS]
    return Voice(
        inputs.t,
        Printer("decimal" if form == "auto" and typed_in_decimals(inputs) else form, inputs[DIGITS]),
    )


def typed_in_decimals(inputs: Inputs) -> bool:
    """Whoever types decimals, and no fraction or root, reads decimals."""
    texts = [
        inputs.text(each)
        for each in inputs.spec.fields
        if isinstance(each, Cells) and not isinstance(each, Names)
    ]
    exact = any(sign in text for text in texts for sign in ("/", "sqrt", "√", "frac"))
    return not exact and any("." in text for text in texts)
