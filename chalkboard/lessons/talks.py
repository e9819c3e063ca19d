"""A page as a lecture shows it: the problem, one step at a time, and the answer last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chalkboard.explain.document import Block, Document, Fold, Step
from chalkboard.figures.parts import Figure
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import STEP


@dataclass(frozen=True)
class Talk:
    """`picture` is given a step, counted from 0, and shows nothing that a later one finds."""

    problem: list[Block]
    steps: Sequence[Step]
    answer: list[Block]
    picture: Callable[[int], Figure | None]

    @classmethod
    def of(cls, document: Document, picture: Callable[[int], Figure | None]) -> "Talk":
        return cls(document.given(), document.steps, document.answer, picture)

    @property
    def count(self) -> int:
        return len(self.steps) + 1

    def place(self, inputs: Inputs) -> int:
        return min(inputs[STEP], self.count) - 1

    def slide(self, inputs: Inputs) -> list[Block]:
        ending = Fold(inputs.t("common.answer"), lambda: self.answer)
        step = [*self.steps, ending][self.place(inputs)]
        return [f"### {step.title}", *step.build()]
