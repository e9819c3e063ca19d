"""What several lessons need."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from threading import Lock
from typing import Any, Generic, TypeVar

from algorithms.errors import InputError
from chalkboard.explain.document import Document, Voice
from chalkboard.figures.printing import drawing
from chalkboard.links.fields import Cells, Names
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import DIGITS, NUMBERS
from chalkboard.notation.latex import Printer
from chalkboard.notation.marks import Drawing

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


def lesson_of(inputs: Inputs) -> Any:
    """The module with this page's `document`, `records` and any `figure`."""
    return import_module(f"chalkboard.lessons.{inputs.spec.name.replace('perceptron', 'neurons')}")


def illustrated(document: Document, inputs: Inputs) -> Document:
    """With the page's picture. An export draws it on another thread, so it has inputs of its own."""
    own = Inputs(inputs.spec, inputs.texts, inputs.t.language, dict(inputs.cache))

    def picture() -> Drawing | None:
        with suppress(InputError):  # Numbers that are too large to draw can still be written out.
            figure = getattr(lesson_of(own), "figure", lambda _: None)(own)
            return drawing(figure) if figure else None
        return None

    return replace(document, picture=picture)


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
