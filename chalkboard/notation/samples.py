"""Labelled data: measurements that may be missing, and labels that name classes or give values."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice

import numpy as np

from algorithms.errors import InputError
from algorithms.limits import FLOAT_EXPONENT
from algorithms.numbers import Array, to_float
from chalkboard.notation.arithmetic import DECIMAL
from chalkboard.notation.cells import NOT_FINITE, is_numeric, read_number
from chalkboard.notation.grid import Grid, Rows
from chalkboard.notation.matrices import read_each

MAX_CLASSES = 12
# A column is taken for text, such as names, if none of this many values is a number.
SAMPLED = 20


@dataclass(frozen=True)
class Samples:
    """The rows that can be learnt from. With no `classes`, the answers are values."""

    points: Array
    answers: Array
    classes: list[str]
    columns: list[int]
    incomplete: list[int]


def is_missing(text: str) -> bool:
    text = text.strip()
    return text in ("", "?", "-", "—", ".") or (
        bool(NOT_FINITE.fullmatch(text)) and "inf" not in text.lower()
    )


def is_text(column: Sequence[str]) -> bool:
    return not any(is_numeric(cell) and cell.lower() not in ("e", "i", "j") for cell in _first_values(column))


def read_measurements(rows: Rows) -> Array:
    """Floats, with NaN for a missing value and for the whole of a column of text."""
    texts = [is_text(column) for column in zip(*rows, strict=True)]
    kept = [["" if text else cell for cell, text in zip(row, texts, strict=True)] for row in rows]
    return np.array(read_each(kept, _measurement), float)


def classes_of(labels: Sequence[str], most: int) -> tuple[list[str], Array]:
    """The classes in order, and each label's class. 1, +1 and 1.0 are one class, and so are Yes and yes."""
    distinct = list(dict.fromkeys(labels))
    keys: dict[str, float] | dict[str, str] = {label: _plainly(label) for label in distinct}
    if all(DECIMAL.fullmatch(label.replace("−", "-")) for label in distinct):
        keys = {label: float(label.replace("−", "-")) for label in distinct}
    elif len(set(keys.values())) < 2:
        keys = {label: label for label in distinct}
    spelling: dict[object, str] = {keys[label]: label for label in reversed(distinct)}
    if len(spelling) > most:
        raise InputError(
            "class_count", field="labels", count=len(spelling), limit=most, text=", ".join(distinct[:20])
        )
    names = sorted(spelling.values(), key=keys.__getitem__)
    number = {keys[name]: k for k, name in enumerate(names)}
    return names, np.array([number[keys[label]] for label in labels])


def signs_of(labels: Sequence[str], count: int, positive: int = 0) -> tuple[dict[int, str], Array]:
    """The names of −1 and +1, and each label's sign. The larger number, or the later name, is +1.

    More than two classes need `positive`, which counts from 1 to the class that stands against the rest.
    """
    _check_count(labels, count)
    if "" in labels:
        raise InputError("empty_label", field="labels", row=list(labels).index("") + 1)
    names, classes = classes_of(labels, MAX_CLASSES)
    if len(names) > 2:
        if not positive:
            raise InputError("two_classes", field="labels", count=len(names), text=", ".join(names))
        chosen = min(positive, len(names)) - 1
        rest = ", ".join(names[:chosen] + names[chosen + 1 :])
        return {-1: rest, 1: names[chosen]}, np.where(classes == chosen, 1, -1)
    if len(names) == 2:
        return {-1: names[0], 1: names[1]}, 2 * classes - 1
    sign = -1 if names[0].startswith(("-", "−")) or names[0] == "0" else 1
    return {sign: names[0]}, classes + sign


def complete_samples(table: Array, labels: Sequence[str], use: Sequence[int], task: str) -> Samples:
    """`use` lists columns from 1; empty is every column of numbers. `task` is classes, values or auto."""
    _check_count(labels, len(table))
    numeric = np.flatnonzero(~np.isnan(table).all(axis=0)).tolist()
    columns = [j - 1 for j in dict.fromkeys(use)] or numeric
    if not columns or not set(columns) <= set(numeric):
        raise InputError("no_such_column")
    # None and NA can be the names of classes, but among numbers they are gaps.
    named = is_text(labels)
    gaps = [not label or (is_missing(label) and not (named and label.lower() == "none")) for label in labels]
    missing: Array = np.isnan(table[:, columns]).any(axis=1) | np.array(gaps)
    if missing.all():
        raise InputError("no_complete_rows")
    points, incomplete = table[~missing][:, columns], np.flatnonzero(missing).tolist()
    kept = [label for label, gap in zip(labels, missing, strict=True) if not gap]
    if task == "auto":
        digits = [label.lstrip("+-−").removesuffix(".0") for label in kept]
        # Class numbers are small, or they recur.
        recur = 2 * len(set(kept)) <= len(kept)
        whole = all(number.isdigit() and (recur or len(number) == 1) for number in digits)
        task = "classes" if named or (whole and len(set(kept)) <= MAX_CLASSES) else "values"
    if task == "classes":
        names, classes = classes_of(kept, MAX_CLASSES)
        if len(names) < 2:
            raise InputError("one_class", text=names[0])
        return Samples(points, classes, names, columns, incomplete)
    try:
        values: Array = np.array(read_each([[label] for label in labels], _measurement))[~missing, 0]
    except InputError as error:
        raise error.at(field="labels") from None
    return Samples(points, values, [], columns, incomplete)


def with_labels(grid: Grid, labels_now: int) -> list[Grid]:
    """Each plausible reading of a loaded table as points and labels. A column that only counts rows goes."""
    counters = [name.lower() in ("id", "index", "no", "no.", "#", "번호") for name in grid.header]
    if (
        any(counters)
        and len(counters) > 2
        and len({row[counters.index(True)] for row in grid.rows}) == len(grid.rows)
    ):
        grid = _without(grid, counters)
    columns = list(zip(*grid.rows, strict=True))
    last, few = (
        len(columns) - 1,
        [1 < len(set(column)) <= min(MAX_CLASSES, len(column) - 1) for column in columns],
    )
    named = [j for j, column in enumerate(columns) if few[j] and is_text(column)]
    flag = few[last] and len(set(columns[last])) == 2
    if not last or (last == 1 and not named and not grid.header):
        return [grid]
    if named and not flag:
        return [replace(grid, label_column=named[-1])]
    # Bare numbers with as many rows as there are labels may be meant to keep those labels.
    unsure = not grid.header and not named and len(grid.rows) == labels_now
    return [replace(grid, label_column=last), *[replace(grid, notes=(*grid.notes, "labels_kept"))] * unsure]


def without_text_columns(grid: Grid) -> Grid:
    """Under a header, a column of names or remarks is no part of a matrix."""
    texts = [is_text(column) and bool(_first_values(column)) for column in zip(*grid.rows, strict=True)]
    return grid if not grid.header or len(grid.rows) < 2 or all(texts) else _without(grid, texts)


def _without(grid: Grid, dropped: Sequence[bool]) -> Grid:
    header, *rows = (list(compress(row, [not drop for drop in dropped])) for row in (grid.header, *grid.rows))
    return replace(
        grid, rows=rows, header=tuple(header), skipped=(*compress(grid.header, dropped), *grid.skipped)
    )


def _plainly(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _first_values(column: Sequence[str]) -> list[str]:
    return list(islice((cell for cell in column if not is_missing(cell)), SAMPLED))


def _check_count(labels: Sequence[str], count: int) -> None:
    if len(labels) != count:
        raise InputError("label_count", points=count, labels=len(labels))


def _measurement(text: str) -> float:
    if DECIMAL.fullmatch(text):
        value = float(text)
    elif is_missing(text):
        return np.nan
    elif isinstance(value := to_float(read_number(text)), complex):
        raise InputError("real_only")
    if value and not 10.0**-FLOAT_EXPONENT <= abs(value) <= 10.0**FLOAT_EXPONENT:
        raise InputError("float_entries", exponent=FLOAT_EXPONENT)
    return value
