"""Choosing which column of a table is the target: b, or the labels."""

import streamlit as st

from chalkboard.figures.parts import sub
from chalkboard.links.fields import Cells, Names, Vector
from chalkboard.notation.grid import Grid
from chalkboard.widgets.controls import synced_key
from chalkboard.widgets.editor import header_of
from chalkboard.widgets.state import Page


def column_names(page: Page, names: Names, width: int) -> list[str]:
    return [name or sub("x", j + 1) for j, name in enumerate(header_of(page, names, width) or [""] * width)]


def split_off(page: Page, grid: Grid, column: int, table: Cells, target: Vector, names: Names) -> None:
    """One column becomes the target, and the others the table."""
    rest = table.arranged([row[:column] + row[column + 1 :] for row in grid.rows])
    page.set_rows(target, target.arranged([[row[column]] for row in grid.rows]))
    page.set_rows(table, rest)
    page.set_rows(names, [[*grid.header[:column], *grid.header[column + 1 :]]] if grid.header else [])
    page.scratch["target_name"] = grid.header[column] if grid.header else ""


def target_picker(page: Page, table: Cells, target: Vector, names: Names, keep_old: bool) -> None:
    """With `keep_old`, the column that was the target rejoins the table."""
    if any(error and "column" not in error.values for error in map(page.error_in, (table, target))):
        return
    rows, old = page.rows(table), page.rows(target)
    if len(rows[0]) < 2:
        return
    key = synced_key(page, "target-column", None)

    def picked() -> None:
        page.scratch.pop("reading", None)
        joined, header = rows, header_of(page, names, len(rows[0]))
        if keep_old and len(old) == len(rows):
            joined = [row + extra for row, extra in zip(rows, old, strict=True)]
            header = header and [*header, page.scratch.get("target_name", "")]
        split_off(page, Grid(joined, tuple(header)), st.session_state[key], table, target, names)

    options = column_names(page, names, len(rows[0]))
    st.selectbox(
        page.t(".take_column"),
        range(len(options)),
        None,
        lambda j: f"{j + 1} · {options[j]}",
        key,
        on_change=picked,
        placeholder=page.t("common.choose"),
    )
