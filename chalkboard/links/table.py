"""A table as a page's inputs. Three pages share these names, so that data can travel between them.

The target's cells are in a field of their own. The other columns, used or not, are in the main field.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array
from chalkboard.links.fields import Cells, Field, Integer, Integers, Names, Vector
from chalkboard.links.inputs import Inputs
from chalkboard.notation.features import KINDS as LETTERS
from chalkboard.notation.features import NUMBER, TEXT, Features, features_of
from chalkboard.notation.grid import Rows
from chalkboard.notation.samples import is_text, read_measurements
from chalkboard.notation.values import is_missing
from chalkboard.text import sub

MAX_COLUMNS = 200
MAX_FEATURES = 100


@dataclass(frozen=True)
class Text(Field[str]):
    pattern: str = "(?s).{0,200}"

    def read(self, text: str) -> str:
        if not re.fullmatch(self.pattern, text):
            raise InputError("table_detail", text=text)
        return text


@dataclass(frozen=True)
class Used(Integers):
    """Empty is the usual columns, so it takes the word `none` to say that there are none."""

    def read(self, text: str) -> tuple[int, ...]:
        return () if text == "none" else super().read(text)


@dataclass(frozen=True)
class RowNumbers(Text):
    """`1:2,50:52` says that row 1 is the file's row 2, and so on, until row 50 is its row 52."""

    def after(self, before: Mapping[str, str], now: Mapping[str, str]) -> str:
        old, new = before[self.belongs_to], now[self.belongs_to]
        return now[self.name] if old is new or old.count("],[") == new.count("],[") else ""

    def numbers(self, text: str, count: int) -> list[int]:
        numbers = np.arange(1, count + 1)
        for row, line in (map(int, pair.split(":")) for pair in text.split(",") if pair):
            numbers[row - 1 :] = line + np.arange(len(numbers[row - 1 :]))
        return list(numbers.tolist())

    def write_numbers(self, lines: Sequence[int]) -> str:
        steps = zip(range(1, len(lines) + 1), lines, [0, *lines], strict=False)
        return ",".join(f"{row}:{line}" for row, line, previous in steps if line != previous + 1)


COLUMNS = Names("columns", optional=True)
USE = Used("use", "", MAX_COLUMNS, MAX_COLUMNS)
KINDS = Text("kinds", "", f"[{LETTERS}]{{0,{MAX_COLUMNS + 1}}}")
TARGET = Text("target")
TARGET_AT = Integer("target_at", "0", 0, MAX_COLUMNS + 1)
LINES = RowNumbers("lines", "", r"([1-9]\d{0,6}:\d{1,7},?)*")


def details_of(owner: str) -> tuple[Field[Any], ...]:
    return tuple(
        replace(field, belongs_to=owner) for field in (COLUMNS, USE, KINDS, TARGET, TARGET_AT, LINES)
    )


@dataclass(frozen=True)
class Layout:
    """The whole table's columns, in the file's order, by number from 0."""

    names: list[str]
    kinds: str
    used: list[int]
    target: int | None
    named: bool

    @property
    def others(self) -> list[int]:
        """The columns in the main field."""
        return [j for j in range(len(self.kinds)) if j != self.target]


@dataclass(frozen=True)
class TableCells(Cells):
    """Reads as the input columns' numbers. `floats` is for training, where a gap is never an error."""

    floats: bool = False
    letter: str = "x"

    def read_from(self, inputs: Inputs) -> Array:
        return self.features(inputs).values

    def layout(self, inputs: Inputs) -> Layout:
        def build() -> Layout:
            assert self.labels
            rows = inputs.cells(self)
            width, header = len(rows[0]) if rows else 0, inputs.cells(COLUMNS)
            kinds, named = inputs.value_or_default(KINDS), bool(header) and len(header[0]) == width
            if len(kinds) not in (width, width + 1):
                texts = [self.floats and is_text(column) for column in zip(*rows, strict=True)]
                kinds = "".join(TEXT if text else NUMBER for text in texts)
            names = [name.strip() for name in header[0]] if named else [""] * width
            target, own = None, list(kinds[:width])
            if inputs.cells(self.labels):
                target = min(inputs.value_or_default(TARGET_AT) or width + 1, width + 1) - 1
                names.insert(target, inputs.value_or_default(TARGET))
                own.insert(target, kinds[width:] or NUMBER)
            others = [j for j in range(len(own)) if j != target]
            chosen = dict.fromkeys(inputs.value_or_default(USE))
            usual = [] if inputs.text(USE) == "none" else [j for j in others if own[j] == NUMBER]
            used = [others[n - 1] for n in chosen if n <= width] if chosen else usual
            return Layout(names, "".join(own), used, target, named)

        return inputs.recall(("layout", self.name), (), build)

    def column_names(self, inputs: Inputs) -> list[str]:
        """Of the whole table. A column with no name goes by its place, and an unnamed last target is y."""
        layout = self.layout(inputs)
        plain = [sub(self.letter, j + 1) for j in range(len(layout.names))]
        if layout.target == len(plain) - 1:
            plain[-1] = "y"
        return [name or usual for name, usual in zip(layout.names, plain, strict=True)]

    def is_loaded(self, inputs: Inputs) -> bool:
        """Whether this is a table of data, and not a few typed numbers."""
        return bool(inputs.text(KINDS) or inputs.text(USE) or self.layout(inputs).named)

    def features(self, inputs: Inputs) -> Features:
        def build() -> Features:
            rows, layout, names = inputs.rows(self), self.layout(inputs), self.column_names(inputs)
            if max(inputs[USE], default=0) > len(rows[0]):
                raise InputError(
                    "integer", field=USE.name, text=str(max(inputs[USE])), low=1, high=len(rows[0])
                )
            if not layout.used:
                raise InputError("no_inputs")
            others, read = layout.others, read_measurements if self.floats else self.values
            kinds, used = "".join(layout.kinds[j] for j in others), [others.index(j) for j in layout.used]
            found = features_of(rows, [names[j] for j in others], kinds, used, read, bool(inputs.text(KINDS)))
            if not self.allow_complex and len(found.names) > MAX_FEATURES:
                raise InputError("feature_count", count=len(found.names), limit=MAX_FEATURES)
            return (
                replace(found, missing=found.missing | np.isnan(found.values).any(axis=1))
                if self.floats
                else found
            )

        try:
            return inputs.recall(("features", self.name), (), build)
        except InputError as error:
            raise in_files_row(inputs, error).at(field=self.name) from None

    def is_a_plane(self, inputs: Inputs) -> bool:
        """Whether a plot of two inputs shows the whole table, so that a click on it can add a row."""
        layout = self.layout(inputs)
        return layout.used == layout.others and [layout.kinds[j] for j in layout.used] == [NUMBER] * 2

    def row_numbers(self, inputs: Inputs) -> list[int]:
        return LINES.numbers(inputs.value_or_default(LINES), len(inputs.cells(self)))


@dataclass(frozen=True)
class Measured(Vector):
    """A target of numbers. In a loaded table it may have gaps, which read as 0 here."""

    def gaps(self, inputs: Inputs) -> Array:
        loaded = bool(inputs.text(KINDS))
        return np.array([loaded and bool(cell) and is_missing(cell) for (cell,) in inputs.rows(self)], bool)

    def read_from(self, inputs: Inputs) -> Array:
        rows: Rows = [
            ["0"] if gap else row for row, gap in zip(inputs.rows(self), self.gaps(inputs), strict=True)
        ]
        try:
            return self.from_rows(rows)
        except InputError as error:
            raise in_files_row(inputs, error) from None


def in_files_row(inputs: Inputs, error: InputError) -> InputError:
    row, lines = error.values.get("row"), inputs.value_or_default(LINES)
    return error.at(line=LINES.numbers(lines, row)[-1]) if lines and isinstance(row, int) else error
