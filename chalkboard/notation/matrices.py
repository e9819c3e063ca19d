"""A whole matrix: from any written form to cells, and from cells to numbers."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from algorithms.errors import InputError
from algorithms.limits import has_floats
from algorithms.numbers import ZERO, Array, to_floats
from algorithms.surds import Number
from chalkboard.notation.brackets import read_bracketed
from chalkboard.notation.cells import read_number, read_polynomial
from chalkboard.notation.grid import MAX_CELLS, MAX_CHARACTERS, Grid, Rows, check_size, map_cells, rectangular
from chalkboard.notation.printouts import scaled, unwrapped
from chalkboard.notation.stored import stored_rows
from chalkboard.notation.tables import read_table

MAX_READING_SECONDS = 3
# Marks that take no room go, and the wide forms of East Asian keyboards become the usual ones.
EVENED = {0xFEFF: None, 0x200B: None, 0x1A: None, 0x0D: 0x0A, 0x3000: 0x20} | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}


def read_text(text: str, in_link: bool = False) -> list[Grid]:
    """Every plausible reading of the text. More than one means that the user must choose."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("text_length", limit=MAX_CHARACTERS)
    if max(map(text.count, ",;\t")) > 2 * MAX_CELLS:
        check_size(1, MAX_CELLS)
    if rows := stored_rows(text):
        return [Grid(rectangular(rows), notes=("brackets",))]
    text, factor = unwrapped(text.replace("\r\n", "\n").translate(EVENED))
    readings = read_bracketed(text, in_link) or read_table(text)
    if factor:
        readings = [
            Grid(map_cells(grid.rows, partial(scaled, factor=factor)), notes=("scaled",)) for grid in readings
        ]
    return [
        grid
        for k, grid in enumerate(readings)
        if all((grid.rows, grid.header) != (other.rows, other.header) for other in readings[:k])
    ]


def read_numbers(rows: Rows) -> Array:
    """Exact, unless some entry is like π, in which case all are floats."""
    return _one_kind(np.array(read_each(rows, read_number), object))


def read_polynomials(rows: Rows) -> Array:
    """One polynomial to a row of cells, and one row of coefficients for each."""
    polynomials = [row[0] for row in read_each(rows, read_polynomial)]
    size = max(map(len, polynomials))
    return _one_kind(np.array([[*p, *[ZERO] * (size - len(p))] for p in polynomials], object))


def _one_kind(values: Array) -> Array:
    return to_floats(values) if has_floats(values) else values


def read_each(rows: Rows, read: Callable[[str], Number]) -> list[list[Number]]:
    known: dict[str, Number] = {}
    # Each cell is bounded, but thousands of long formulas together need a bound of their own.
    deadline = time.thread_time() + MAX_READING_SECONDS
    for i, row in enumerate(rows):
        for j, text in enumerate(row):
            if text not in known:
                try:
                    known[text] = read(text)
                except InputError as error:
                    raise error.at(row=i + 1, column=j + 1) from None
                if len(text) > 20 and time.thread_time() > deadline:
                    raise InputError("slow_cells", limit=MAX_READING_SECONDS)
    return [[known[text] for text in row] for row in rows]
