"""A loaded table as a DataFrame with a kind for each column, and the roles that its columns start with."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from chalkboard.notation.cells import is_numeric
from chalkboard.notation.features import CATEGORY, DATE, IDENTIFIER, MIXED, NUMBER, TEXT
from chalkboard.notation.grid import Grid, Rows
from chalkboard.notation.samples import MAX_CLASSES
from chalkboard.notation.values import DATE as DATE_FORM
from chalkboard.notation.values import NUMBER as NUMBER_FORM
from chalkboard.notation.values import is_missing, is_number

if TYPE_CHECKING:
    from pandas import DataFrame, Series

ID_NAME = re.compile(
    r"|#|Unnamed: \d+|(?i:id|idx|index|no\.?|nr\.?|row(names?)?|.*[ _.]id|id[ _.].*)|.*[a-z]I[dD]|.*번호"
)
TARGET_NAME = re.compile(r"(class[ _]?)?labels?|class(es)?|targets?|레이블|라벨|클래스|정답|목표", re.I)
CLASS_NAME = re.compile(
    r"kind|type|category|species|variety|group|outcome|result|diagnosis|종류|품종|분류|결과", re.I
)
DATE_FORMATS = (
    "ISO8601",
    "%Y.%m.%d",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%d.%m.%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%m/%d/%y",
    "%d/%m/%y",
)


@dataclass(frozen=True)
class Table:
    """`frame` holds the cells as text, under the header's names, with the file's row numbers as its index."""

    frame: "DataFrame"
    kinds: str
    named: bool

    @property
    def rows(self) -> Rows:
        return list(self.frame.to_numpy(object).tolist())

    def of_kind(self, *kinds: str) -> list[int]:
        return [j for j, kind in enumerate(self.kinds) if kind in kinds]

    def target(self) -> int | None:
        """The column to predict, if the evidence is clear."""
        names, last = [str(name).strip() for name in self.frame.columns], len(self.kinds) - 1
        if found := [j for j, name in enumerate(names) if TARGET_NAME.fullmatch(name)]:
            return found[0] if len(found) == 1 and last else None
        if last and self._ends_in_classes():
            return last
        lower = [name.lower() for name in names]
        # Beside x and z, y is a coordinate.
        if last and lower.count("y") == 1 and (lower[last] == "y" or "x" not in lower):
            return lower.index("y")
        two = last == 1 or len(self.of_kind(NUMBER, CATEGORY, DATE, MIXED, TEXT)) == 2
        return last if two and self.kinds[last] == NUMBER else None

    def inputs(self, target: int | None) -> list[int]:
        """The columns of numbers or, failing those, whatever could be an x."""
        for kinds in ([NUMBER], [DATE], [CATEGORY], [IDENTIFIER, MIXED]):
            if found := [j for j in self.of_kind(*kinds) if j != target]:
                return found
        return []

    def _ends_in_classes(self) -> bool:
        last = self.frame.iloc[:, -1]
        values = {value.removesuffix(".0").lstrip("+") for value in last.unique() if not is_missing(value)}
        if self.kinds[-1] == NUMBER:
            few = 1 < len(values) <= min(MAX_CLASSES, len(last) // 2) and all(
                re.fullmatch(r"-?\d\d?", v) for v in values
            )
            return values in ({"0", "1"}, {"-1", "1"}) or (
                few and (not self.named or bool(CLASS_NAME.fullmatch(last.name)))
            )
        alone = self.kinds.count(CATEGORY) == (self.kinds[-1] == CATEGORY)
        classes = self.kinds[-1] == CATEGORY or (self.kinds[-1] == TEXT and len(last) < 3)
        return classes and (alone or not self.named or bool(CLASS_NAME.fullmatch(last.name)))


def table_of(grid: Grid) -> Table:
    from pandas import DataFrame

    frame = DataFrame(grid.rows, index=grid.lines or range(1, len(grid.rows) + 1), dtype="str")
    kinds = ""
    for j in frame.columns:
        frame[j], kind = _typed(frame[j], formulas=not grid.lines)
        name = grid.header[j] if grid.header else None
        kinds += (
            IDENTIFIER if len(frame.columns) > 1 and _identifies(frame[j], kind, name, first=j == 0) else kind
        )
    return Table(frame.set_axis(grid.header or [""] * len(kinds), axis=1), kinds, bool(grid.header))


def _typed(column: "Series", formulas: bool) -> tuple["Series", str]:
    """The column's kind, and its cells with one spelling for a gap among numbers and one for a date."""
    plain = column.str.fullmatch(NUMBER_FORM)
    odd = set(column[~plain].unique())
    gaps = {cell for cell in odd if is_missing(cell)}
    words = odd - gaps
    numbers = {
        cell for cell in list(words)[:2000] if is_number(cell, plain.any()) or (formulas and is_numeric(cell))
    }
    if not words - numbers and (plain.any() or numbers):
        return (column.mask(column.isin(gaps), "NA") if gaps else column), NUMBER
    if words and not plain.any() and all(re.fullmatch(DATE_FORM, cell) for cell in words):
        return _in_iso(column, ~column.isin(gaps)), DATE
    distinct = column.nunique()
    if (
        distinct <= MAX_CLASSES
        and distinct < len(column)
        and 2 * plain.sum() <= len(column) - column.isin(gaps).sum()
    ):
        # The app's own CSV keeps a label from being a formula with an apostrophe.
        return column.str.replace(r"^'([-+=@])", r"\1", regex=True), CATEGORY if words or gaps == {
            "-"
        } else TEXT
    return column, MIXED if plain.any() else TEXT


def _in_iso(column: "Series", present: "Series") -> "Series":
    """Left as written if the day and the month could be either way round."""
    from pandas import to_datetime

    tried = (to_datetime(column[present], format=form, errors="coerce", utc=True) for form in DATE_FORMATS)
    readings = [each for each in tried if each.notna().all()]
    if not readings or not all(each.equals(readings[0]) for each in readings):
        return column
    written = readings[0].dt.strftime("%Y-%m-%dT%H:%M:%S").str.removesuffix("T00:00:00")
    return column.mask(present, written).mask(~present, "NA")


def _identifies(column: "Series", kind: str, name: str | None, first: bool) -> bool:
    if kind == DATE or not column.is_unique:
        return False
    whole = kind != NUMBER or column.str.fullmatch("[0-9]+").all()
    if name is not None and ID_NAME.fullmatch(name) and (name or first):
        return bool(whole or not name)
    # Under a name of its own, a short count is more likely a measurement, such as a time.
    long_enough = len(column) >= (4 if name is None else 10) and not re.fullmatch(r"[xXtT]\d?", name or "")
    counts = (
        any(column.tolist() == list(map(str, range(start, start + len(column)))) for start in (0, 1))
        if first
        else False
    )
    return long_enough and counts
