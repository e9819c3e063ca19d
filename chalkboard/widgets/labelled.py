"""Editing labelled points: in the grid, from a table, or by clicks on a plot."""

from collections.abc import Callable, Sequence

import numpy as np
import streamlit as st

from algorithms.numbers import Array
from chalkboard.links.fields import Cells, Names
from chalkboard.links.labelled import BRUSH, COLUMNS
from chalkboard.notation.grid import Grid
from chalkboard.notation.samples import with_labels
from chalkboard.text import quote
from chalkboard.widgets.columns import split_off
from chalkboard.widgets.controls import synced_key
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.show import Click
from chalkboard.widgets.state import Page

# A click removes a point that lies within this share of the plot's width.
REACH = 0.025


def labelled_editor(page: Page, points: Cells, labels: Names) -> None:
    def readings(grid: Grid) -> list[Grid]:
        return with_labels(grid, 0 if page.error_in(labels) else len(page[labels]))

    def take(grid: Grid) -> None:
        if grid.label_column is None:
            page.set_rows(points, points.arranged(grid.rows))
            page.set_rows(COLUMNS, [list(grid.header)] if grid.header else [])
        else:
            split_off(page, grid, grid.label_column, points, labels, COLUMNS)

    named = [name] if (name := page.scratch.get("target_name")) and page.texts[COLUMNS.name] else []
    editor(page, Part(points, "#", COLUMNS, readings, take), Part(labels, blank="1", header=named))


def brush(
    page: Page, points: Cells, labels: Names, places: Array, names: Sequence[str]
) -> Callable[[Click], None]:
    """Draws the choice of class. Returns what a click does: remove the point there, or add one."""
    key = synced_key(page, "brush", min(page[BRUSH], len(names)))
    st.segmented_control(
        page.t("common.brush"),
        range(1, len(names) + 1),
        format_func=lambda k: quote(names[k - 1]),
        required=True,
        key=key,
        on_change=lambda: page.set(brush=st.session_state[key]),
        wrap=True,
    )

    def click(at: Click) -> None:
        # Several clicks can arrive before the page is drawn again.
        nonlocal places
        rows, named = list(page.rows(points)), list(page.rows(labels))
        distances = np.nan_to_num(np.hypot(*((places - at.point) / at.widths).T), nan=1)
        if distances.min() > REACH:
            rows.append(at.snapped(40))
            named.append([names[min(page[BRUSH], len(names)) - 1]])
            places = np.vstack([places, np.array(rows[-1], float)])
        elif len(rows) > 1:
            nearest = int(distances.argmin())
            del rows[nearest], named[nearest]
            places = np.delete(places, nearest, axis=0)
        page.set_rows(points, rows)
        page.set_rows(labels, named)

    return click
