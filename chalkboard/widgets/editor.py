"""The matrix editor. Its parts stand side by side and share their rows, as patterns and targets do."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from algorithms.errors import InputError
from chalkboard.links.fields import Cells, Names, Vector
from chalkboard.notation.files import MAX_FILE_MEGABYTES, read_file
from chalkboard.notation.grid import Grid, Rows
from chalkboard.notation.samples import without_text_columns
from chalkboard.widgets.components import file_bytes, mount
from chalkboard.widgets.state import Page

# A larger table is shown a window of rows at a time.
MAX_SHOWN_CELLS = 2_700
WINDOW_CELLS = 400


@dataclass(frozen=True)
class Part:
    """`symbol` names the rows (y₁, y₂…), and # numbers them.

    `readings` and `take` can share a loaded table out among several fields.
    `suggested` cells are shown while the field is empty. `header` names columns that never change.
    """

    field: Cells
    symbol: str = ""
    names: Names | None = None
    readings: Callable[[Grid], list[Grid]] | None = None
    take: Callable[[Grid], None] | None = None
    blank: str = "0"
    suggested: Rows = dataclasses.field(default_factory=list)
    header: Sequence[str] = ()


@dataclass
class Reading:
    """What came of the last paste or file: how it was read, or why it was not."""

    text: str = ""
    at: Sequence[int] = (0, 0)
    choices: list[Grid] = dataclasses.field(default_factory=list)
    error: InputError | None = None
    note: Grid | None = None


def editor(
    page: Page, *parts: Part, fixed_rows: bool = False, fixed_columns: bool = False, reorder: bool = False
) -> None:
    by_name = {part.field.name: part for part in parts}
    key = "editor-" + parts[0].field.name
    readings: dict[str, Reading] = page.scratch.setdefault("reading", {})
    grids = {name: _rows_or_none(page, part) for name, part in by_name.items()}
    window = _window(page, key, parts, [rows for rows in grids.values() if rows])

    def edited(message: dict[str, Any]) -> None:
        page.scratch[key] = message["stamp"]
        for name, grid in message["grids"].items():
            part, rows = by_name[name], grid["rows"]
            if message["windowed"]:
                whole, first = _rows_or_none(page, part) or [], message["first"]
                rows = whole[:first] + rows + whole[first + len(rows) :]
            page.set_rows(part.field, rows)
            if part.names:
                page.set_rows(part.names, [grid["header"]] if grid["header"] else [])
            readings.pop(name, None)

    def acted(message: dict[str, Any]) -> None:
        if "first" in message:
            page.scratch[key + "-first"] = message["first"]
        else:
            name = message["name"]
            readings[name] = _load(
                page, by_name[name], message, readings.get(name) or _from_link(page, by_name[name])
            )

    data = {
        "parts": [
            _describe(page, part, grids[name], readings.get(name), window) for name, part in by_name.items()
        ],
        "window": window,
        "acknowledged": page.scratch.get(key),
        "fixedRows": fixed_rows,
        "fixedColumns": fixed_columns,
        "reorder": reorder,
        "maxBytes": MAX_FILE_MEGABYTES * 10**6,
    }
    mount(page, "editor", key, data, edit=edited, action=acted)


def header_of(page: Page, names: Names | None, width: int) -> list[str]:
    """The columns' names, if there is one for each."""
    header = [] if names is None or page.error_in(names) else list(page[names])
    return header if len(header) == width else []


def _rows_or_none(page: Page, part: Part) -> Rows | None:
    try:
        return page.rows(part.field) or part.suggested
    except InputError:
        return None


def _window(page: Page, key: str, parts: Sequence[Part], grids: list[Rows]) -> dict[str, int] | None:
    total, width = max(map(len, grids), default=0), sum(len(rows[0]) for rows in grids)
    if total * width <= MAX_SHOWN_CELLS:
        return None
    size = max(WINDOW_CELLS // width, 2)
    errors = [error for part in parts if (error := page.error_in(part.field)) and "column" in error.values]
    row = int(str(errors[0].values["row"])) - 1 if errors else page.scratch.get(key + "-first", 0)
    return {"first": max(min(row, total - 1), 0) // size * size, "size": size, "total": total}


def _from_link(page: Page, part: Part) -> Reading:
    """A link's text that has no single reading, put where a paste would be."""
    reading = Reading(page.texts[part.field.name], error=page.error_in(part.field))
    if reading.error and reading.error.code == "ambiguous":
        reading.choices = part.field.readings(reading.text)
    return reading


def _load(page: Page, part: Part, message: dict[str, Any], before: Reading) -> Reading:
    """Until a paste or file is settled, the cells stay as they were and its text stays in the box."""
    reading = (
        replace(before, choices=[], error=None)
        if "choice" in message
        else Reading(message.get("text", ""), message.get("at", (0, 0)))
    )
    try:
        if "choice" in message:
            grids = [replace(grid, certain=True) for grid in before.choices[message["choice"] :][:1]]
        elif "file" in message:
            grids = read_file(file_bytes(message["file"]))
        else:
            grids = part.field.readings(reading.text, in_link=False)
        if "choice" not in message and not any(reading.at):
            grids = [each for grid in grids for each in _as_meant(part, grid)]
        if len(grids) != 1 or not grids[0].certain:
            return replace(reading, choices=grids, error=InputError("ambiguous"))
        _take(page, part, grids[0], reading.at)
    except InputError as error:
        return replace(reading, error=error)
    return Reading(note=grids[0])


def _as_meant(part: Part, grid: Grid) -> list[Grid]:
    if part.readings:
        return part.readings(grid)
    return [grid if isinstance(part.field, Vector) else without_text_columns(grid)]


def _take(page: Page, part: Part, grid: Grid, at: Sequence[int]) -> None:
    if any(at):
        page.set_rows(
            part.field, part.field.arranged(_overlaid(_rows_or_none(page, part) or [], grid.rows, *at))
        )
    elif part.take:
        part.take(grid)
    else:
        page.set_rows(part.field, part.field.arranged(grid.rows))
        if part.names:
            page.set_rows(part.names, [list(grid.header)] if grid.header else [])


def _overlaid(rows: Rows, block: Rows, top: int, left: int) -> Rows:
    """A block pasted into the middle. The grid grows to hold it, and any gap shows as empty cells."""
    width = max(len(rows[0]) if rows else 0, left + len(block[0]))
    grown = [row + [""] * (width - len(row)) for row in rows + [[]] * (top + len(block) - len(rows))]
    for i, row in enumerate(block):
        grown[top + i][left : left + len(row)] = row
    return grown


def _describe(
    page: Page, part: Part, rows: Rows | None, reading: Reading | None, window: dict[str, int] | None
) -> dict[str, object]:
    t, name = page.t, part.field.name
    cell_error = page.error_in(part.field)
    reading = reading or (_from_link(page, part) if rows is None else Reading())
    error = reading.error or cell_error
    if cell_error:
        page.reported.add(name)

    def how(grid: Grid) -> str:
        notes = [t(f"components.read.{note}") for note in grid.notes]
        if grid.label_column is not None:
            notes.append(t("components.read.labels", column=grid.label_column + 1))
        if grid.header:
            notes.append(
                t("components.read.header", text=shorten(", ".join(grid.header), 80, placeholder=" …"))
            )
        notes += [t("components.read.skipped", text=line[:60]) for line in grid.skipped[:4]]
        return " · ".join(
            [t("components.read.shape", rows=len(grid.rows), columns=len(grid.rows[0])), *notes]
        )

    values = cell_error.values if cell_error else {}
    return {
        "name": name,
        "title": t(f".field.{name}"),
        "symbol": part.symbol,
        "blank": part.blank,
        "rows": rows and (rows[window["first"] :][: window["size"]] if window else rows),
        "header": part.header or (header_of(page, part.names, len(rows[0])) if rows else []),
        "shape": ("column" if part.field.upright else "row") if isinstance(part.field, Vector) else "matrix",
        "bad": [values["row"], values["column"]] if "column" in values else None,
        "fixes": values.get("readings", []),
        "error": error and t.error(error.at(field=name), markdown=False),
        "text": reading.text,
        "choices": [
            {"how": how(grid), "preview": [row[:6] for row in grid.rows[:3]]} for grid in reading.choices
        ],
        "note": reading.note and how(reading.note),
    }
