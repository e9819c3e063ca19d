"""The matrix editor. Its parts stand side by side and share their rows, as patterns and targets do."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from algorithms.errors import InputError
from chalkboard.edits import loading
from chalkboard.links.fields import Cells, Names, Polynomials, Vector
from chalkboard.links.inputs import Inputs
from chalkboard.links.table import TableCells
from chalkboard.notation.features import NUMBER
from chalkboard.notation.files import MAX_FILE_MEGABYTES
from chalkboard.notation.grid import Rows
from chalkboard.text import Words
from chalkboard.widgets.components import mount
from chalkboard.widgets.state import Page

# A larger table is shown a window of rows at a time.
MAX_SHOWN_CELLS = 2_700
WINDOW_CELLS = 400
# So is a loaded table, whose answer should stay in view.
MAX_LOADED_ROWS = 12
PREVIEW_ROWS = 5


@dataclass(frozen=True)
class Block:
    """The entries of a long list from its `first`, shown as a matrix under the part's header."""

    title: str
    first: int
    rows: int


@dataclass(frozen=True)
class Part:
    """`symbol` names the rows (y₁, y₂…), and # numbers them.

    `suggested` cells are shown while the field is empty. `header` names columns that never change.
    """

    field: Cells
    symbol: str = ""
    blank: str = "0"
    suggested: Rows = dataclasses.field(default_factory=list)
    header: Sequence[str] = ()
    roles: Sequence[dict[str, object]] = ()
    block: Block | None = None

    def arranged(self, rows: Rows) -> Rows:
        if self.block is None:
            return rows
        first, width = self.block.first, len(self.header)
        entries = [cell for (cell,) in rows[first:][: self.block.rows * width]]
        return [entries[k : k + width] for k in range(0, len(entries), width)]


def editor(
    page: Page,
    *parts: Part,
    fixed_rows: bool = False,
    fixed_columns: bool = False,
    reorder: bool = False,
    table: TableCells | None = None,
) -> None:
    def grids(inputs: Inputs) -> list[Rows]:
        return [part.arranged(inputs.cells(part.field) or part.suggested) for part in parts]

    def cells(inputs: Inputs) -> list[Rows]:
        return [rows[window["first"] :][: window["size"]] if window else rows for rows in grids(inputs)]

    key = f"editor-{parts[0].field.name}" + (f"-{parts[0].block.first}" if parts[0].block else "")
    # The note is on no field, so that it outlasts edits to the cells.
    place = f":first-{parts[0].field.name}"
    loaded = bool(table and table.is_loaded(page.typed))
    window = _window(
        int(page.exchange.texts.get(place, 0)), [rows for rows in grids(page.typed) if rows], loaded
    )
    shown = cells(page.typed)
    data = {
        "parts": [_describe(page, part) for part in parts],
        "window": window and window | {"name": place},
        "fixedRows": fixed_rows,
        "fixedColumns": fixed_columns,
        "reorder": reorder,
        "opener": not page.has_editor,
        "loaded": loaded,
        "lines": table.row_numbers(page.typed)[window["first"] if window else 0 :][: len(shown[0])]
        if table and loaded
        else [],
        "maxBytes": MAX_FILE_MEGABYTES * 10**6,
    }
    page.has_editor = True
    mount(
        page,
        "editor",
        key,
        data,
        shown,
        redraw=lambda inputs: {"bulk": cells(inputs)},
    )


def table_editor(page: Page, table: TableCells) -> None:
    """A table and its target, with a role for each column."""
    assert table.labels
    layout, names = table.layout(page.typed), table.column_names(page.typed)
    labelled = isinstance(table.labels, Names)

    def part(field: Cells, columns: list[int], symbol: str = "", blank: str = "0") -> Part:
        roles: list[dict[str, object]] = [
            {
                "at": j,
                "name": names[j],
                "role": "target" if j == layout.target else "input" if j in layout.used else "unused",
                "kind": "" if layout.kinds[j] == NUMBER else page.t(f"table.kind.{layout.kinds[j]}"),
            }
            for j in columns
        ]
        return Part(field, symbol, blank, roles=roles)

    target = [] if layout.target is None else [layout.target]
    parts = (
        part(table, layout.others, "#" * labelled),
        part(table.labels, target, blank="1" if labelled else "0"),
    )
    editor(page, *parts, table=table)


def _window(first: int, grids: list[Rows], loaded: bool) -> dict[str, Any] | None:
    total, width = max(map(len, grids), default=0), sum(len(rows[0]) for rows in grids)
    if total * width <= MAX_SHOWN_CELLS and not (loaded and total > MAX_LOADED_ROWS):
        return None
    size = PREVIEW_ROWS if loaded else max(WINDOW_CELLS // width, 2)
    return {"first": max(min(first, total - 1), 0) // size * size, "size": size, "total": total}


def _describe(page: Page, part: Part) -> dict[str, object]:
    t, field, typed = page.t, part.field, page.typed
    cell_error, asked, read = (
        page.error_beside(field),
        loading.question(typed, field),
        typed.note(field, loading.READ),
    )
    error = asked.error.at(field=field.name) if asked else cell_error
    values: dict[str, Any] = cell_error.values if cell_error and not asked else {}
    several = isinstance(field, Vector) and field.is_matrix(typed.cells(field))
    bad = [values["row"], values.get("column", 1)] if "row" in values else None
    if part.block and bad:
        row, column = divmod(bad[0] - 1 - part.block.first, len(part.header))
        bad = [row + 1, column + 1] if 0 <= row < part.block.rows else None
        error = (
            InputError(error.code, **values | {"row": row + 1, "column": column + 1})
            if error and bad
            else None
        )
    elif part.block and part.block.first:
        # What concerns the whole list is said once, under its first block.
        error, asked, read = None, None, ""
    return {
        "name": field.name,
        "title": part.block.title if part.block else t.label(field.name),
        "block": part.block
        and {"first": part.block.first, "height": part.block.rows, "width": len(part.header)},
        "symbol": part.symbol,
        "blank": part.blank,
        "numbers": not isinstance(field, Names | Polynomials),
        "empty": not typed.cells(field),
        "suggested": None if typed.cells(field) else part.suggested,
        "header": part.header,
        "roles": part.roles,
        "shape": "matrix"
        if part.block or several
        else ("column" if field.upright else "row")
        if isinstance(field, Vector)
        else "matrix",
        "bad": bad,
        "fixes": values.get("readings", []) if bad else [],
        "error": error and t.error(error, markdown=False),
        "text": asked and asked.text,
        "choices": [
            {"how": _how(loading.facts_of(grid), t), "preview": [row[:6] for row in grid.rows[:3]]}
            for grid in (asked.choices if asked else [])
        ],
        "note": read and not asked and _how(json.loads(read), t),
    }


def _how(facts: dict[str, Any], t: Words) -> str:
    """How a paste or a file was read."""
    notes = [t("components.read.shape", rows=facts["rows"], columns=facts["columns"])]
    notes += [t(f"components.read.{note}") for note in facts["notes"]]
    if facts["header"]:
        notes.append(
            t("components.read.header", text=shorten(", ".join(facts["header"]), 80, placeholder=" …"))
        )
    notes += [t("components.read.skipped", text=line) for line in facts["skipped"]]
    if facts.get("cleared"):
        notes.append(t("components.read.cleared", names="; ".join(map(t.label, facts["cleared"]))))
    return " · ".join(notes)
