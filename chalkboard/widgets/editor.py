"""The matrix editor. Its parts stand side by side and share their rows, as patterns and targets do."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from chalkboard.edits import loading
from chalkboard.edits.actions import doing
from chalkboard.edits.grid import header_of
from chalkboard.lessons.common import column_names
from chalkboard.links.fields import Cells, Vector
from chalkboard.notation.files import MAX_FILE_MEGABYTES
from chalkboard.notation.grid import Rows
from chalkboard.text import Words
from chalkboard.widgets.components import mount
from chalkboard.widgets.controls import command_menu
from chalkboard.widgets.state import Page

# A larger table is shown a window of rows at a time.
MAX_SHOWN_CELLS = 2_700
WINDOW_CELLS = 400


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


def editor(
    page: Page, *parts: Part, fixed_rows: bool = False, fixed_columns: bool = False, reorder: bool = False
) -> None:
    grids = [page.typed.cells(part.field) or part.suggested for part in parts]
    # The note is on no field, so that it outlasts edits to the cells.
    place = f":first-{parts[0].field.name}"
    window = _window(int(page.exchange.texts.get(place, 0)), [rows for rows in grids if rows])
    shown = [rows[window["first"] :][: window["size"]] if window else rows for rows in grids]
    data = {
        "parts": [_describe(page, part) for part in parts],
        "window": window and window | {"name": place},
        "fixedRows": fixed_rows,
        "fixedColumns": fixed_columns,
        "reorder": reorder,
        "maxBytes": MAX_FILE_MEGABYTES * 10**6,
    }
    mount(page, "editor", f"editor-{parts[0].field.name}", data, bulk=shown)


def labelled_editor(page: Page, points: Cells) -> None:
    assert points.labels and points.names
    name = page.typed.note(points.names, loading.NAME)
    editor(page, Part(points, "#"), Part(points.labels, blank="1", header=[name] if name else []))


def target_picker(page: Page, table: Cells, target: Vector) -> None:
    if len(names := column_names(page.typed, table)) > 1:
        options = [(j, f"{j + 1} · {name}") for j, name in enumerate(names)]
        edit = doing(loading.take_target, name=table.name, target=target.name)
        command_menu(page, "target-column", page.t(".take_column"), edit, options)


def _window(first: int, grids: list[Rows]) -> dict[str, Any] | None:
    total, width = max(map(len, grids), default=0), sum(len(rows[0]) for rows in grids)
    if total * width <= MAX_SHOWN_CELLS:
        return None
    size = max(WINDOW_CELLS // width, 2)
    return {"first": max(min(first, total - 1), 0) // size * size, "size": size, "total": total}


def _describe(page: Page, part: Part) -> dict[str, object]:
    t, field, typed = page.t, part.field, page.typed
    cell_error, asked, read = (
        page.error_beside(field),
        loading.question(typed, field),
        typed.note(field, loading.READ),
    )
    error = asked.error.at(field=field.name) if asked else cell_error
    values = cell_error.values if cell_error and not asked else {}
    return {
        "name": field.name,
        "title": t.label(field.name),
        "symbol": part.symbol,
        "blank": part.blank,
        "empty": not typed.cells(field),
        "suggested": None if typed.cells(field) else part.suggested,
        "header": part.header or header_of(typed, field),
        "shape": ("column" if field.upright else "row") if isinstance(field, Vector) else "matrix",
        "bad": [values["row"], values.get("column", 1)] if "row" in values else None,
        "fixes": values.get("readings", []),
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
    if facts["label_column"] is not None:
        notes.append(t("components.read.labels", column=facts["label_column"] + 1))
    if facts["header"]:
        notes.append(
            t("components.read.header", text=shorten(", ".join(facts["header"]), 80, placeholder=" …"))
        )
    notes += [t("components.read.skipped", text=line) for line in facts["skipped"]]
    if facts.get("cleared"):
        notes.append(t("components.read.cleared", names="; ".join(map(t.label, facts["cleared"]))))
    return " · ".join(notes)
