"""Pastes and files. Until one has a single reading, the cells stay as they were and it waits in a note."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from algorithms.errors import InputError
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.grid import grid_named, header_of, overlaid
from chalkboard.links.fields import Cells, Vector
from chalkboard.links.inputs import Inputs
from chalkboard.notation.files import file_bytes, read_file
from chalkboard.notation.grid import Grid, Rows, all_cells
from chalkboard.notation.samples import with_labels, without_text_columns

# The kinds of note: a paste that waits, how the last one was read, and the name of the target's column.
WAITING, READ, NAME = "waiting", "read", "name"


@dataclass(frozen=True)
class Question:
    """A paste, a file or a link's text that could not be taken: why, and the readings to choose from."""

    text: str
    error: InputError
    choices: list[Grid] = field(default_factory=list)


@action
def paste(
    inputs: Draft,
    name: str,
    text: str = "",
    file: dict[str, Any] | None = None,
    at: list[int] | None = None,
    start: Rows | None = None,
) -> None:
    """`at` is the cell that the text was pasted into, if it was not the box."""
    target, source = grid_named(inputs, name), {"text": text, "file": file, "at": at, "start": start}
    inputs.set_note(target, WAITING, json.dumps(source) if text.strip() or file else "")
    asked = question(inputs, target)
    if asked and len(asked.choices) == 1 and asked.choices[0].certain:
        choose(inputs, name, 0)


@action
def choose(inputs: Draft, name: str, choice: int) -> None:
    target = grid_named(inputs, name)
    asked, source = question(inputs, target), _source(inputs, target)
    if asked and choice < len(asked.choices):
        grid = asked.choices[choice]
        if (rows := _fitted_in(inputs, target, grid, source)) is None:
            cleared = new_data(inputs, target, grid)
        else:
            inputs.set_rows(target, rows)
            cleared = []
        inputs.set_note(target, WAITING, "")
        inputs.set_note(target, READ, json.dumps(facts_of(grid) | {"cleared": cleared}))


@action
def take_target(inputs: Draft, name: str, target: str, value: str) -> None:
    """Another column becomes the target. Labels that were there rejoin the table."""
    table, old = grid_named(inputs, name), grid_named(inputs, target)
    rows, header, column = inputs.cells(table), header_of(inputs, table), int(value)
    if not rows or not column < len(rows[0]) > 1:
        return
    if table.labels and len(inputs.cells(old)) == len(rows):
        rows = [row + extra for row, extra in zip(rows, inputs.cells(old), strict=True)]
        header = header and [*header, inputs.note(table.names or table, NAME)]
    grid = Grid(rows, tuple(header), label_column=column)
    if table.labels:
        new_data(inputs, table, grid)
    else:
        _store(inputs, table, old, grid)


def question(inputs: Inputs, target: Cells) -> Question | None:
    def ask() -> Question | None:
        source = _source(inputs, target)
        if source is None:
            return None
        try:
            return Question(source["text"], InputError("ambiguous"), _readings(inputs, target, source))
        except InputError as error:
            return Question(source["text"], error.at())

    return inputs.recall(("question", target.name), (), ask)


def facts_of(grid: Grid) -> dict[str, Any]:
    """How a grid was read, without its cells."""
    facts = {"rows": len(grid.rows), "columns": len(grid.rows[0]), "label_column": grid.label_column}
    return facts | {
        "notes": grid.notes,
        "header": grid.header[:20],
        "skipped": [s[:60] for s in grid.skipped[:4]],
    }


def new_data(inputs: Inputs, target: Cells, grid: Grid) -> list[str]:
    """Load a whole grid, and clear what belonged to the old one. Gives the names of what was cleared."""
    before, height = inputs.texts, len(inputs.cells(target))
    cleared = {}
    for other in inputs.spec.fields:
        if other.belongs_to != target.name or (other is target.labels and "labels_kept" in grid.notes):
            continue
        if not isinstance(other, Cells):
            cleared[other.name] = other.default_given(before)
        # A b that fits the new rows, and did not fit the old, was brought ahead of its matrix.
        elif not height != len(inputs.cells(other)) == len(grid.rows) > 1:
            cleared[other.name] = ""
    inputs.set_texts(cleared)
    _store(inputs, target, target.labels, grid)
    fields = inputs.spec.by_name
    return [
        name
        for name, text in cleared.items()
        if before[name] != text == inputs.text(fields[name]) and not fields[name].view
    ]


def _store(inputs: Inputs, table: Cells, target: Cells | None, grid: Grid) -> None:
    rows, header, j, name = grid.rows, list(grid.header), grid.label_column, ""
    if target and j is not None:
        inputs.set_rows(target, [[row[j]] for row in rows])
        rows, name = [row[:j] + row[j + 1 :] for row in rows], header.pop(j) if header else ""
    inputs.set_rows(table, rows)
    if table.names:
        inputs.set_rows(table.names, [header] if header else [])
        inputs.set_note(table.names, NAME, name)


def _source(inputs: Inputs, target: Cells) -> dict[str, Any] | None:
    """What waits to be read. A link's text that is no single grid waits as a paste would."""
    if waiting := inputs.note(target, WAITING):
        return dict(json.loads(waiting))
    try:
        inputs.rows(target)
    except InputError:
        return {"text": inputs.text(target), "in_link": True}
    return None


def _readings(inputs: Inputs, target: Cells, source: dict[str, Any]) -> list[Grid]:
    """Each one fits the field, so that choosing it cannot fail."""
    if source.get("file"):
        grids = read_file(file_bytes(source["file"]))
    else:
        grids = target.readings(source["text"], source.get("in_link", False))
    readings = []
    for grid in grids:
        if (rows := _fitted_in(inputs, target, grid, source)) is not None:
            target.arranged(rows)
            readings.append(grid)
            continue
        if target.labels:
            meanings = with_labels(grid, len(inputs.cells(target.labels)))
        else:
            meanings = [grid if isinstance(target, Vector) else without_text_columns(grid)]
        for each in meanings:
            target.arranged(each.rows if each.label_column is None else [row[1:] for row in each.rows])
            readings.append(replace(each, certain=grid.certain))
    return readings


def _fitted_in(inputs: Inputs, target: Cells, grid: Grid, source: dict[str, Any] | None) -> Rows | None:
    """The cells after a paste into one of them, or None if the paste is a whole new grid."""
    if not source or not source.get("at"):
        return None
    (top, left), rows = source["at"], inputs.cells(target) or source["start"] or []
    entries, height, width = list(all_cells(grid.rows)), len(grid.rows), len(grid.rows[0])
    if not left and len(rows) > 1 and not isinstance(target, Vector):
        one_vector = 1 in (height, width) if target.of_vectors else (height, width) == (1, len(rows[0]))
        if one_vector:
            return overlaid(rows, [entries + [""] * (len(rows[0]) - len(entries))], top, 0)
    if not (top or left):
        return None
    return overlaid(rows, target.arranged(grid.rows) if isinstance(target, Vector) else grid.rows, top, left)
