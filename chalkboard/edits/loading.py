"""Pastes and files. Until one has a single reading, the cells stay as they were and it waits in a note."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from algorithms.errors import InputError
from chalkboard.edits.actions import Draft, action
from chalkboard.edits.grid import grid_named, overlaid
from chalkboard.edits.tables import as_matrix, load_table
from chalkboard.links.fields import Cells, Names, Vector
from chalkboard.links.inputs import Inputs
from chalkboard.links.table import TableCells, details_of
from chalkboard.notation.files import file_bytes, read_file
from chalkboard.notation.grid import Grid, Rows, all_cells

# The kinds of note: a paste that waits, and how the last one was read.
WAITING, READ = "waiting", "read"
DETAILS = [each.name for each in details_of("")]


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
            cleared = new_data(inputs, target, grid, from_file=bool(source and source.get("file")))
        else:
            inputs.set_rows(target, rows)
            cleared = []
        inputs.set_note(target, WAITING, "")
        inputs.set_note(target, READ, json.dumps(facts_of(grid) | {"cleared": cleared}))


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
    facts = {"rows": len(grid.rows), "columns": len(grid.rows[0])}
    return facts | {
        "notes": grid.notes,
        "header": grid.header[:20],
        "skipped": [s[:60] for s in grid.skipped[:4]],
    }


def new_data(inputs: Inputs, target: Cells, grid: Grid, from_file: bool = False) -> list[str]:
    """Load a whole grid, and clear what belonged to the old one. Gives the names of what was cleared."""
    before, height = inputs.texts, len(inputs.cells(target))
    cleared = {}
    for other in inputs.spec.fields:
        if target.name not in other.belongs_to.split() or (
            other is target.labels and "labels_kept" in grid.notes
        ):
            continue
        if not isinstance(other, Cells):
            cleared[other.name] = other.default_given(before)
        # A b that fits the new rows, and did not fit the old, was brought ahead of its matrix.
        elif other.name in DETAILS or not height != len(inputs.cells(other)) == len(grid.rows) > 1:
            cleared[other.name] = ""
    inputs.set_texts(cleared)
    if isinstance(target, TableCells):
        load_table(inputs, target, grid, from_file)
    else:
        inputs.set_rows(target, grid.rows)
    fields = inputs.spec.by_name
    return [
        name
        for name, text in cleared.items()
        if before[name] != text == inputs.text(fields[name]) and not fields[name].view and name not in DETAILS
    ]


def own_points(inputs: Inputs, target: TableCells, points: Rows, labels: Rows) -> None:
    """Points that the app made stand as if they had been typed."""
    assert target.labels
    inputs.set_texts(
        {
            each.name: each.default_given(inputs.texts)
            for each in inputs.spec.fields
            if each.belongs_to == target.name
        }
    )
    inputs.set_texts(
        {target.name: target.write_rows(points), target.labels.name: target.labels.write_rows(labels)}
    )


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
        grid = grid if isinstance(target, Vector | TableCells) else as_matrix(grid)
        target.arranged([row[1:] or row for row in grid.rows] if target.labels else grid.rows)
        readings.append(grid)
        # Bare points, as many as there are labels, may be meant to keep those labels.
        if (
            isinstance(target.labels, Names)
            and not grid.lines
            and len(grid.rows) == len(inputs.cells(target.labels))
        ):
            readings.append(replace(grid, notes=(*grid.notes, "labels_kept")))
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
