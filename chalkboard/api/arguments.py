"""Python's values as a page's inputs."""

import sys
from typing import Any

import numpy as np

from algorithms.arguments import as_numbers
from algorithms.errors import InputError
from algorithms.numbers import Array, OverRoot, to_floats
from algorithms.surds import Surd
from chalkboard.links.fields import (
    Cells,
    Choices,
    Field,
    Integers,
    Lines,
    Names,
    Pictures,
    Vector,
)
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import Spec
from chalkboard.links.table import COLUMNS, TARGET, TableCells
from chalkboard.notation import plain
from chalkboard.notation.grid import Rows, rectangular

SINGLE_DIGITS = 6
# A flat list is a column if its partner has a row for each entry.
PARTNERS = {"targets": "patterns", "matrix": "b", "points": "labels"}


def inputs_from(spec: Spec, language: str, arguments: dict[str, Any]) -> Inputs:
    given = {name: value for name, value in arguments.items() if value is not None}
    if unknown := given.keys() - spec.by_name.keys():
        raise TypeError(
            f"{spec.name}() has no argument {min(unknown)!r}. It takes {', '.join(spec.by_name)}."
        )
    link, rounded = {}, []
    for name, value in given.items():
        field = spec.by_name[name]
        if isinstance(field, Cells) and _is_single(value):
            # By its shortest decimal, the float32 nearest to 0.1 is 0.1 again.
            value = np.asarray(value).astype(str).astype(float)
        if name in PARTNERS and _is_column(value, given.get(PARTNERS[name])):
            value = value if hasattr(value, "to_frame") else [[x] for x in value]
        try:
            link[name] = _text(field, value)
        except InputError as error:
            raise error.at(field=name) from None
        if isinstance(field, TableCells) and _has_named_columns(value):
            link.setdefault(COLUMNS.name, COLUMNS.write(np.array(value.columns)))
        if name in ("b", "labels") and isinstance(getattr(value, "name", None), str):
            link.setdefault(TARGET.name, value.name)
        exact = isinstance(field, Cells) and not (isinstance(field, Names) or getattr(field, "floats", False))
        if exact and _is_rounded(value, SINGLE_DIGITS if _is_single(given[name]) else sys.float_info.dig):
            rounded.append(field)
    inputs = Inputs(spec, spec.complete(link), language)
    for field in rounded:
        floats = to_floats(inputs[field])
        inputs.assume(field, _without_noise(floats) if _is_single(given[field.name]) else floats)
    for name in link:
        inputs[spec.by_name[name]]
    return inputs


def _text(field: Field[Any], value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(field, Cells):
        return field.write_rows(_rows(value, isinstance(field, Vector)))
    if isinstance(field, Pictures):
        if np.iterable(value) and all(isinstance(each, str) for each in value):
            return ",".join(value)
        return field.write(as_numbers(value, 3))
    if isinstance(field, Lines):
        return field.write(list(map(str, np.ravel(value))))
    if isinstance(field, Integers | Choices) and np.ndim(value):
        return ",".join(map(str, value))
    return _cell(value)


def _rows(value: Any, is_vector: bool) -> Rows:
    """A flat list is one row. So is a Series, unless a matrix is wanted, of which it is a column."""
    array = np.asarray(value, object)
    if array.ndim == 1 and any(np.ndim(row) for row in array):
        return rectangular([[_cell(x) for x in np.ravel(np.asarray(row, object))] for row in array])
    if array.ndim > 2:
        raise InputError("axes", given=array.ndim, needed=2 - is_vector)
    upright = array.ndim == 1 and hasattr(value, "to_frame") and not is_vector
    return (
        [[_cell(x) for x in row] for row in (array[:, None] if upright else np.atleast_2d(array))]
        if array.size
        else []
    )


def _cell(x: Any) -> str:
    if isinstance(x, bool | np.bool_):
        return str(int(x))
    if isinstance(x, float | complex) and not np.isfinite(x):
        return str(x)
    return (
        plain.number(x) if isinstance(x, float | complex | Surd | OverRoot) else "" if x is None else str(x)
    )


def _is_column(value: Any, partner: Any) -> bool:
    lists = all(hasattr(each, "__len__") and not isinstance(each, str) for each in (value, partner))
    return (
        lists
        and np.asarray(value, object).ndim == 1
        and not any(map(np.ndim, value))
        and len(value) == len(partner) > 1
    )


def _is_single(value: Any) -> bool:
    return hasattr(value, "__array__") and np.asarray(value).dtype == np.float32


def _without_noise(values: Array) -> Array:
    """float32 keeps seven digits. In float64 its rounding would pass for a direction, and raise the rank."""
    if values.ndim < 2:
        return values
    lengths = np.linalg.norm(values, axis=0)
    scaled = values / np.where(lengths, lengths, 1)
    rank = np.linalg.matrix_rank(scaled.astype(np.float32))
    kept = np.linalg.svd(scaled, full_matrices=False)[2][:rank]
    return values if rank == min(values.shape) else scaled @ kept.T @ kept * lengths


def _has_named_columns(value: Any) -> bool:
    return hasattr(value, "columns") and all(isinstance(name, str) for name in value.columns)


def _is_rounded(value: Any, digits: int) -> bool:
    """0.1 was typed, and is exactly 1/10. 0.3333333333333333 was computed, and is only near 1/3."""
    if isinstance(value, str):
        return False
    entries = np.asarray(value, object).flat
    parts = (
        part
        for x in entries
        if isinstance(x, float | complex | OverRoot)
        for part in (complex(x).real, complex(x).imag)
    )
    return any(float(f"{part:.{digits - 1}g}") != part for part in parts)
