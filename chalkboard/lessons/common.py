"""What several lessons need."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from algorithms.errors import InputError
from chalkboard.edits.grid import header_of
from chalkboard.explain.document import Voice
from chalkboard.figures.parts import sub
from chalkboard.links.fields import Cells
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
    return Voice(inputs.t, Printer(inputs[NUMBERS], inputs[DIGITS]))


def column_names(inputs: Inputs, table: Cells) -> list[str]:
    rows = inputs.cells(table)
    header = header_of(inputs, table) or [""] * len(rows[0] if rows else ())
    return [name or sub("x", j + 1) for j, name in enumerate(header)]
