"""A matrix as text cells: what every reader returns and the editor shows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from algorithms.errors import InputError

MAX_CHARACTERS = 3_000_000
MAX_ROWS = 10_000
MAX_COLUMNS = 1_000
MAX_CELLS = 210_000

Rows: TypeAlias = list[list[str]]


@dataclass(frozen=True)
class Grid:
    """One reading of some text. `notes` are catalogue keys that say how it was read."""

    rows: Rows
    header: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    certain: bool = True
    # For plain rows, each one's number in the file. Bracketed mathematics has none.
    lines: tuple[int, ...] = ()


def check_size(rows: int, columns: int) -> None:
    # A link writes a column of labels as one row.
    if rows > MAX_ROWS or columns > (MAX_ROWS if rows == 1 else MAX_COLUMNS) or rows * columns > MAX_CELLS:
        raise InputError("table_size", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS)


def rectangular(rows: Rows, numbers: Sequence[int] = ()) -> Rows:
    if not rows or not any(rows):
        raise InputError("no_numbers")
    lengths = [len(row) for row in rows]
    check_size(len(rows), max(lengths))
    usual = max(Counter(lengths).items(), key=lambda each: each[::-1])[0]
    for index, length in enumerate(lengths):
        if length != usual:
            raise InputError(
                "ragged", short=numbers[index] if numbers else index + 1, entries=length, usual=usual
            )
    return rows


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def map_cells(rows: Rows, change: Callable[[str], str]) -> Rows:
    return [[change(cell) for cell in row] for row in rows]


def all_cells(rows: Rows) -> Iterator[str]:
    return (cell for row in rows for cell in row)
