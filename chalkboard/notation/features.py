"""A table's input columns as numbers: as they are, as days, or as one 0/1 column for each category."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from flint import fmpq

from algorithms.errors import InputError
from algorithms.numbers import ONE, ZERO, Array, is_exact, to_floats
from chalkboard.notation.grid import Rows
from chalkboard.notation.samples import MAX_CLASSES, classes_of, gaps_among
from chalkboard.notation.values import is_missing

# A column's kind, as a link writes it.
NUMBER, CATEGORY, DATE, IDENTIFIER, MIXED, TEXT = KINDS = "ncdimt"


@dataclass(frozen=True)
class Features:
    """`values` has a row for each of the table's, though one that is `missing` a value means nothing.

    Each feature has a name and the `kind` of the column that it is from. `spare` are the first of each set
    of 0/1 columns that sum to 1, which a fit with a constant term must leave out.
    """

    values: Array
    names: list[str]
    kinds: list[str]
    spare: list[int]
    missing: Array
    # The date that a column of days counts from, by the column's name.
    origins: dict[str, str]


def features_of(
    rows: Rows,
    names: Sequence[str],
    kinds: str,
    used: Sequence[int],
    read: Callable[[Rows], Array],
    gaps: bool,
) -> Features:
    """`read` turns cells into numbers. Without `gaps`, a missing value is an error like any other."""
    blocks, found, sorts, spare, origins = [], list[str](), list[str](), [], {}
    table, numeric = np.array(rows, object), [j for j in used if kinds[j] not in (CATEGORY, TEXT, DATE)]
    numbers, missing = _numbers(table, numeric, read, gaps)
    for j in used:
        cells, kind, absent = table[:, j].tolist(), kinds[j], np.array(False)
        try:
            if kind in (CATEGORY, TEXT):
                absent = gaps_among(cells)
                levels, block = _one_hot(cells, absent)
                spare += [len(found)] * (len(levels) > 1)
                found += [f"{names[j]}={level}" for level in levels]
            elif kind == DATE:
                absent = _unknown(table[:, j], gaps)
                block, origins[names[j]] = _days(cells, absent)
                found.append(names[j])
            else:
                block = numbers[:, [numeric.index(j)]]
                found.append(names[j])
        except InputError as error:
            raise InputError(error.code, **error.values | {"column": j + 1}) from None
        blocks.append(block)
        sorts += [kind] * block.shape[1]
        missing |= absent
    values = np.hstack(list(map(to_floats, blocks)) if not is_exact(numbers) else blocks)
    return Features(values, found, sorts, spare, missing, origins)


def _numbers(
    table: Array, columns: list[int], read: Callable[[Rows], Array], gaps: bool
) -> tuple[Array, Array]:
    """The columns' numbers, and which rows lack one."""
    cells = table[:, columns]
    absent = _unknown(cells, gaps)
    try:
        return read(np.where(absent, "0", cells).tolist() if columns else [["0"]]), np.asarray(
            absent.any(axis=1)
        )
    except InputError as error:
        place = {"column": columns[at - 1] + 1} if isinstance(at := error.values.get("column"), int) else {}
        raise InputError(error.code, **error.values | place) from None


def _unknown(cells: Array, gaps: bool) -> Array:
    """An empty cell is one that is still being typed, unless the reader takes it for a gap itself."""
    unknown = {
        cell for cell in set(cells.flat) if gaps and cell and not cell[-1].isdigit() and is_missing(cell)
    }
    absent = np.zeros(cells.shape, bool)
    for spelling in unknown:
        absent |= cells == spelling
    return absent


def _one_hot(cells: list[str], absent: Array) -> tuple[list[str], Array]:
    present = [cell.strip() for cell, gap in zip(cells, absent, strict=True) if not gap]
    if len(set(present)) > 3 * MAX_CLASSES or not present:
        raise InputError("category_count", count=len(set(present)), limit=3 * MAX_CLASSES)
    levels, numbers = classes_of(present, 3 * MAX_CLASSES)
    block = np.full((len(cells), len(levels)), ZERO, object)
    block[np.flatnonzero(~absent), numbers] = ONE
    # Of two categories, one says it all.
    return (levels[1:], block[:, 1:]) if len(levels) == 2 else (levels, block)


def _days(cells: list[str], absent: Array) -> tuple[Array, str]:
    moments = {}
    for i in np.flatnonzero(~absent).tolist():
        try:
            moments[i] = datetime.fromisoformat(cells[i]).replace(tzinfo=None)
        except ValueError:
            raise InputError("date_form", text=cells[i], row=i + 1) from None
    if not moments:
        raise InputError("no_complete_rows")
    first = min(moments, key=moments.__getitem__)
    seconds = [
        int((moments.get(i, moments[first]) - moments[first]).total_seconds()) for i in range(len(cells))
    ]
    return np.array([[fmpq(each, 86_400)] for each in seconds], object), cells[first]
