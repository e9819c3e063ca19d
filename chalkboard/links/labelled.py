"""The inputs that the perceptron and the trainer share, so that data can travel between them."""

from collections.abc import Mapping
from dataclasses import dataclass

from algorithms.errors import InputError
from chalkboard.links.fields import Integer, Names
from chalkboard.notation.samples import MAX_CLASSES, classes_of, gaps_among

LABELS = Names("labels", upright=True, optional=True, belongs_to="points")


def classes_in(labels: str) -> list[str]:
    """The classes in a text of LABELS, in order; none if it cannot be read as classes."""
    try:
        names = LABELS.read(labels)
        return classes_of(names[~gaps_among(names.tolist())].tolist(), MAX_CLASSES)[0]
    except InputError:
        return []


@dataclass(frozen=True)
class ClassNumber(Integer):
    """A class by its place in the order. Renaming a label can change the order, and the number follows."""

    def after(self, before: Mapping[str, str], now: Mapping[str, str]) -> str:
        if before[LABELS.name] == now[LABELS.name] or now[self.name] == "0":
            return now[self.name]
        old, new = classes_in(before[LABELS.name]), classes_in(now[LABELS.name])
        chosen = [name for k, name in enumerate(old, 1) if str(k) == now[self.name]]
        if not chosen:
            return now[self.name]
        heirs = chosen if chosen[0] in new else [name for name in new if name not in old]
        return str(new.index(heirs[0]) + 1) if len(heirs) == 1 else self.default_given(now)


BRUSH = ClassNumber("brush", "1", 1, MAX_CLASSES, belongs_to="points", view=True)
