"""A picture as plain marks, which any format can write. Places are pixels from the top left corner."""

from dataclasses import dataclass
from typing import TypeAlias

from algorithms.numbers import Array

# Red, green and blue up to 255, and opacity up to 1.
Colour: TypeAlias = tuple[int, int, int, float]


@dataclass(frozen=True)
class Shape:
    """A line through the `points`, or a circle of `radius` round the only one."""

    points: Array
    stroke: Colour | None = None
    fill: Colour | None = None
    width: float = 1
    dashed: bool = False
    radius: float = 0


@dataclass(frozen=True)
class Label:
    """`anchor` is the part of the text that stands at its place: start, middle or end."""

    x: float
    y: float
    text: str
    colour: Colour = (31, 42, 39, 1)
    anchor: str = "middle"


@dataclass(frozen=True)
class Clipped:
    """Marks that show only inside a box: left, top, right and bottom."""

    box: tuple[float, float, float, float]
    marks: list[Shape | Label]


Mark: TypeAlias = Shape | Label | Clipped


@dataclass(frozen=True)
class Drawing:
    description: str
    width: int
    height: int
    marks: list[Mark]
