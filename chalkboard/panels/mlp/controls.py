"""The trainer's inputs: the network, the data and the method."""

from contextlib import suppress

import streamlit as st

from algorithms.errors import InputError
from algorithms.shapes import SHAPES
from chalkboard.edits.actions import assign, doing
from chalkboard.lessons import mlp as lesson
from chalkboard.links import mlp as link
from chalkboard.links.spec import SEED
from chalkboard.widgets.controls import button, control, row_of, unfolded
from chalkboard.widgets.editor import Part, editor, table_editor
from chalkboard.widgets.state import Page


def draw(page: Page) -> None:
    t, typed = page.t, page.typed
    row_of(page, link.HIDDEN, link.ACTIVATION, link.RATE, link.EPOCHS, SEED)
    with st.container(horizontal=True, key="folds"):
        with unfolded(t(".fold.data"), "fold-data") as fold:
            if fold.open:
                _data(page)
        with unfolded(t(".fold.method"), "fold-method") as fold:
            if fold.open:
                row_of(page, link.OPTIMISER, link.LOSS, link.START)
                row_of(page, link.BATCH, link.L1, link.L2)
                control(page, link.STOP)
    if typed.value_or_default(link.DATASET) == "own":
        table_editor(page, link.POINTS)
    if typed.value_or_default(link.START) == "typed":
        st.caption(t(".typed_order"))
        suggested = []
        with suppress(InputError):  # It is reported where it stands.
            suggested = [[str(u)] for u in lesson.suggested_start(page)]
        editor(page, Part(link.WEIGHTS, suggested=suggested))
        if typed.cells(link.WEIGHTS):
            button(page, t(".fresh_weights"), doing(assign, texts={link.WEIGHTS.name: ""}), "quiet")


def _data(page: Page) -> None:
    name = page.typed.value_or_default(link.DATASET)
    row_of(
        page,
        link.DATASET,
        *([] if name == "own" or SHAPES[name].fixed else [link.SIZE, link.NOISE]),
        link.TEST,
        link.DATA_SEED,
    )
    if name == "own":
        control(page, link.TASK)
    control(page, link.EXTRAS)
    with st.container(horizontal=True, vertical_alignment="center"):
        control(page, link.SCALE)
        if name != "own":
            button(page, page.t(".adopt"), doing(lesson.adopt_points))
