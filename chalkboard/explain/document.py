"""What a page says, in a form that the screen and every export share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from algorithms.limits import MAX_WORKING_SIDE
from algorithms.numbers import Array
from chalkboard.notation.latex import Printer
from chalkboard.notation.marks import Drawing
from chalkboard.text import Words

if TYPE_CHECKING:
    from pandas import DataFrame

# Typesetting is the slow part of an edit, so detail with more entries than this waits in a fold.
MAX_UNFOLDED = 50


@dataclass(frozen=True)
class Math:
    """Formulas that stand side by side, and wrap where the line is too short."""

    parts: tuple[str, ...]

    @property
    def spaced(self) -> list[str]:
        """A gap follows each part, unless the next one carries on with {} and a sign."""
        following = (*self.parts[1:], "{}")
        return [
            part if after.startswith("{}") else part + r"\quad"
            for part, after in zip(self.parts, following, strict=False)
        ]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Fold:
    """Detail that a page builds only when it is unfolded. Exports always hold it."""

    title: str
    build: Callable[[], list["Block"]]


class Failed(str):
    """A verdict that something went wrong. On screen it takes the green from the answer's box."""

    __slots__ = ()

    @classmethod
    def unless(cls, right: object, verdict: str) -> str:
        return verdict if right else cls(verdict)


# A str is a paragraph, written as in the catalogues.
Block: TypeAlias = str | Math | Table | Fold
Step: TypeAlias = Fold


@dataclass(frozen=True)
class Program:
    """`core` are the functions that a page shows as its code.

    In a notebook, the cells of the `template` files in templates/notebooks run them. Those cells read
    the `given` variables, and may call what is in `also`.
    """

    core: Sequence[Callable[..., Any]] = ()
    template: Sequence[str] = ()
    given: Callable[[], dict[str, Any]] = dict
    also: Sequence[Any] = ()


@dataclass(frozen=True)
class Document:
    """`results` are the matrices to copy, `tables` are saved as CSV, and `files` are other downloads."""

    title: str
    given: Callable[[], list[Block]]
    answer: list[Block]
    steps: Sequence[Step] = ()
    extras: Sequence[Step] = ()
    results: Callable[[], dict[str, Array]] = dict
    tables: dict[str, Callable[[], "DataFrame"]] = field(default_factory=dict)
    files: dict[str, Callable[[], str]] = field(default_factory=dict)
    program: Program = field(default_factory=Program)
    picture: Callable[[], Drawing | None] = lambda: None


@dataclass(frozen=True)
class Voice:
    """The reader's language and way of showing numbers."""

    t: Words
    tex: Printer

    def rounding_note(self, reason: str | None) -> list[Block]:
        return [self.t(f"common.rounding.{reason}")] if reason else []

    def too_large_for_working(self) -> list[Step]:
        return [Fold(self.t("common.working"), lambda: [self.t("common.no_working", limit=MAX_WORKING_SIDE)])]


def frame(rows: Iterable[Sequence[object]], columns: Sequence[object]) -> "DataFrame":
    """pandas is slow to import, so it waits until a table is asked for."""
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns))


def math(*parts: str) -> Math:
    return Math(parts)


def chain(first: str, *rest: str) -> Math:
    """a = b = c, free to wrap before each equals sign, without saying anything twice."""
    distinct = [part for part, before in zip(rest, (first, *rest), strict=False) if part != before]
    return Math(
        (f"{first} = {distinct[0]}", *(f"{{}} = {part}" for part in distinct[1:])) if distinct else (first,)
    )


def inline(tex: str) -> str:
    return f"${tex.strip()}$"


def folded_if_large(matrix: Array, title: str, build: Callable[[], list[Block]]) -> list[Block]:
    return build() if matrix.size <= MAX_UNFOLDED else [Fold(title, build)]
