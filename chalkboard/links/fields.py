"""Kinds of input. A value is kept as the text that its link holds, and read when it is needed."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array, is_complex, to_float
from algorithms.surds import Number
from chalkboard.notation import plain, stored
from chalkboard.notation.cells import read_number
from chalkboard.notation.grid import MAX_COLUMNS, MAX_ROWS, Grid, Rows, all_cells
from chalkboard.notation.matrices import read_numbers, read_polynomials, read_text
from chalkboard.notation.pictures import read_pictures, write_pictures

if TYPE_CHECKING:
    from chalkboard.links.inputs import Inputs

T = TypeVar("T")
Texts: TypeAlias = dict[str, str]

VARIABLE = re.compile(r"(?<![a-z\\])[xt](?![a-z])")


@dataclass(frozen=True)
class Field(Generic[T]):
    """`default` stands in when a link leaves the name out. It may depend on the fields before it.

    The default returns on any change to a field named in `reset_by`, as a step does with a new problem,
    and when new data is loaded into a field that this one `belongs_to`, by names with spaces between.
    A `view` only moves about in the results, so it is no step of Back or of undo.
    """

    name: str
    default: str | Callable[[Mapping[str, str]], str] = ""
    _: KW_ONLY
    reset_by: tuple[str, ...] = ()
    belongs_to: str = ""
    view: bool = False

    def read(self, text: str) -> T:
        raise NotImplementedError

    def read_from(self, inputs: "Inputs") -> T:
        return self.read(inputs.text(self))

    def write(self, value: T) -> str:
        return str(value)

    def default_given(self, others: Mapping[str, str]) -> str:
        return self.default if isinstance(self.default, str) else self.default(others)

    def after(self, before: Mapping[str, str], now: Mapping[str, str]) -> str:
        """This field's text, once others have changed."""
        changed = any(before[name] != now[name] for name in self.reset_by)
        return self.default_given(now) if changed else now[self.name]


@dataclass(frozen=True)
class Choice(Field[str]):
    options: tuple[str, ...] = ()

    def read(self, text: str) -> str:
        if text.lower() not in self.options:
            raise InputError("choice", text=text, options=", ".join(self.options))
        return text.lower()


@dataclass(frozen=True)
class Choices(Field[list[str]]):
    options: tuple[str, ...] = ()

    def read(self, text: str) -> list[str]:
        chosen = {Choice(self.name, "", self.options).read(part.strip()) for part in text.split(",") if part}
        return [option for option in self.options if option in chosen]

    def write(self, value: list[str]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Flag(Field[bool]):
    def read(self, text: str) -> bool:
        return Choice(self.name, "", ("0", "1")).read(text) == "1"

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Integer(Field[int]):
    low: int = 0
    high: int = 999_999_999

    def read(self, text: str) -> int:
        if not re.fullmatch(r" *-?[0-9]{1,18} *", text) or not self.low <= int(text) <= self.high:
            raise InputError("integer", text=text, low=self.low, high=self.high)
        return int(text)


@dataclass(frozen=True)
class OptionalInteger(Field[int | None]):
    def read(self, text: str) -> int | None:
        return Integer(self.name).read(text) if text else None

    def write(self, value: int | None) -> str:
        return "" if value is None else str(value)


@dataclass(frozen=True)
class Integers(Field[tuple[int, ...]]):
    """Such as 4,2. Empty, or a lone 0, is the empty list."""

    high: int = MAX_COLUMNS
    most: int = MAX_COLUMNS

    def read(self, text: str) -> tuple[int, ...]:
        parts = text.strip("[]() ").replace(",", " ").split()
        if len(parts) > self.most:
            raise InputError("list_length", limit=self.most)
        return () if parts == ["0"] else tuple(map(Integer(self.name, "", 1, self.high).read, parts))

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


@dataclass(frozen=True)
class Real(Field[Number]):
    """Typed like a cell, so 2/5 stays exact."""

    low: int = 0
    high: int = 1

    def read(self, text: str) -> Number:
        value = read_number(text)
        if isinstance(to_float(value), complex) or value < self.low or value > self.high:
            raise InputError("range", text=text, low=self.low, high=self.high)
        return value

    def write(self, value: Number) -> str:
        return plain.number(value)


@dataclass(frozen=True)
class OptionalReal(Real):
    def read(self, text: str) -> Number | None:
        return super().read(text) if text.strip() else None


@dataclass(frozen=True)
class Cells(Field[Array]):
    """What the matrix editor edits. An optional one may be empty, and then reads as an empty array.

    `labels` is the field of a table's target column. With `of_vectors`, each row is a vector of its own.
    """

    _: KW_ONLY
    max_rows: int = MAX_ROWS
    max_columns: int = MAX_COLUMNS
    optional: bool = False
    allow_complex: bool = False
    of_vectors: bool = False
    labels: "Vector | None" = None

    def readings(self, text: str, in_link: bool = True) -> list[Grid]:
        return read_text(text, in_link)

    def rows(self, text: str) -> Rows:
        if text.strip() in ("", "[]") and self.optional:
            return []
        first, *others = self.readings(text)
        if others or not first.certain:
            raise InputError("ambiguous")
        return self.arranged(first.rows)

    def arranged(self, rows: Rows) -> Rows:
        if len(rows) > self.max_rows or len(rows[0]) > self.max_columns:
            raise InputError(
                "size",
                rows=len(rows),
                columns=len(rows[0]),
                max_rows=self.max_rows,
                max_columns=self.max_columns,
            )
        return rows

    def write(self, value: Array) -> str:
        return self.write_rows(plain.cells(np.atleast_2d(value)))

    def write_rows(self, rows: Rows) -> str:
        return stored.link_matrix(rows) if rows else ""

    def read(self, text: str) -> Array:
        return self.from_rows(self.rows(text))

    def read_from(self, inputs: "Inputs") -> Array:
        return self.from_rows(inputs.rows(self))

    def from_rows(self, rows: Rows) -> Array:
        if self.optional and not any(all_cells(rows)):
            return np.empty(0, object)
        return self.values(rows)

    def values(self, rows: Rows) -> Array:
        numbers = read_numbers(rows)
        if not self.allow_complex and is_complex(numbers):
            row, column = np.argwhere(
                [[isinstance(to_float(x), complex) and to_float(x).imag != 0 for x in r] for r in numbers]
            )[0]
            raise InputError("real_only", row=int(row) + 1, column=int(column) + 1)
        return numbers


@dataclass(frozen=True)
class Vector(Cells):
    """Written as a row or a column. The editor stands it `upright`, or lays it flat.

    With `or_matrix`, several of them may stand side by side.
    """

    upright: bool = False
    or_matrix: bool = False

    def is_matrix(self, rows: Rows) -> bool:
        return self.or_matrix and len(rows) > 1 and len(rows[0]) > 1

    def readings(self, text: str, in_link: bool = True) -> list[Grid]:
        readings = read_text(text, in_link)
        return [grid for grid in readings if 1 in (len(grid.rows), len(grid.rows[0]))] or readings

    def arranged(self, rows: Rows) -> Rows:
        if self.is_matrix(rows):
            return super().arranged(rows)
        if len(rows) > 1 and len(rows[0]) > 1:
            raise InputError("not_vector", rows=len(rows), columns=len(rows[0]))
        entries = list(all_cells(rows))
        return super().arranged([[entry] for entry in entries] if self.upright else [entries])

    def write_rows(self, rows: Rows) -> str:
        return (
            stored.link_vector(all_cells(rows))
            if rows and not self.is_matrix(rows)
            else super().write_rows(rows)
        )

    def values(self, rows: Rows) -> Array:
        values = super().values(rows)
        return values if self.is_matrix(rows) else values.ravel()


@dataclass(frozen=True)
class Names(Vector):
    """Labels, kept as text."""

    def write(self, value: Array) -> str:
        return self.write_rows([list(map(str, value))] if len(value) else [])

    def values(self, rows: Rows) -> Array:
        return np.array([cell.strip() for cell in all_cells(rows)], object)


@dataclass(frozen=True)
class Pictures(Field[Array]):
    def read(self, text: str) -> Array:
        return read_pictures(text)

    def write(self, value: Array) -> str:
        return write_pictures(value)


@dataclass(frozen=True)
class Lines(Field[list[str]]):
    """Short texts in order, as a JSON list."""

    most: int = 40

    def read(self, text: str) -> list[str]:
        try:
            lines = json.loads(text or "[]")
            if isinstance(lines, list) and len(lines) <= self.most and "".join(lines).encode() is not None:
                return lines
        except (ValueError, TypeError, RecursionError):
            pass
        raise InputError("lines", text=text, limit=self.most)

    def write(self, value: list[str]) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")) if any(value) else ""


@dataclass(frozen=True)
class Polynomials(Vector):
    def readings(self, text: str, in_link: bool = True) -> list[Grid]:
        # A polynomial looks like a header to the table reader, and the spaces in it part nothing.
        if text.lstrip().startswith("["):
            return super().readings(text, in_link)
        return [Grid([[part.strip()] for part in re.split(r"[,;\n]", text) if part.strip()] or [[""]])]

    def values(self, rows: Rows) -> Array:
        letters = {letter for (cell,) in rows for letter in VARIABLE.findall(cell.lower())}
        if len(letters) > 1:
            raise InputError("two_variables")
        return read_polynomials(
            [[VARIABLE.sub("x", cell.lower()) if "t" in letters else cell] for (cell,) in rows]
        )

    def variable(self, text: str) -> str:
        return "t" if "t" in VARIABLE.findall(text.lower()) else "x"
