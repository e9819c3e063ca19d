"""The trainer's inputs: the network, the data and the method."""

from contextlib import suppress
from itertools import pairwise

import streamlit as st

from algorithms.errors import InputError
from algorithms.network import weight_count
from algorithms.shapes import SHAPES
from chalkboard.edits.actions import assign, doing
from chalkboard.lessons import mlp as lesson
from chalkboard.lessons.mlp_edits import adopt_points
from chalkboard.links import mlp as link
from chalkboard.links.spec import SEED
from chalkboard.text import sub
from chalkboard.widgets.controls import button, control, row_of, scale, unfolded
from chalkboard.widgets.editor import MAX_SHOWN_CELLS, Block, Part, editor, table_editor
from chalkboard.widgets.state import Page

# Evenly spaced on a logarithmic scale, from 0.0001 to 10.
RATES = [*(f"{n * 10.0**power:g}" for power in range(-4, 1) for n in (1, 1.5, 2, 3, 5, 7)), "10"]


def draw(page: Page) -> None:
    t, typed = page.t, page.typed
    with st.container(horizontal=True, vertical_alignment="bottom", key="settings"):
        for field in (link.HIDDEN, link.ACTIVATION, link.RATE):
            control(page, field)
        scale(page, link.RATE, t(".rate_scale"), RATES)
        control(page, link.EPOCHS)
        control(page, SEED)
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
        _typed_weights(page)


def _typed_weights(page: Page) -> None:
    """A matrix for each layer, unless the list does not fit the network or the network is large."""
    t, typed, suggested, sizes = page.t, page.typed.cells(link.WEIGHTS), [], []
    with suppress(InputError):  # It is reported where it stands.
        suggested = [[str(u)] for u in lesson.suggested_start(page)]
        sizes = lesson.source(page).data.sizes(page[link.HIDDEN])
    if suggested and len(typed) in (0, len(suggested)) and len(suggested) <= MAX_SHOWN_CELLS:
        with st.container(horizontal=True, key="side_by_side"):
            for n, (below, above) in enumerate(pairwise(sizes), 1):
                header = ["b", *(sub("x" if n == 1 else "z", i + 1) for i in range(below))]
                block = Block(t(".typed_layer", layer=n), weight_count(sizes[:n]), above)
                part = Part(link.WEIGHTS, "s", suggested=suggested, header=header, block=block)
                editor(page, part, fixed_rows=True, fixed_columns=True)
    else:
        st.caption(t(".typed_order"))
        editor(page, Part(link.WEIGHTS, suggested=suggested))
    if typed:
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
            button(page, page.t(".adopt"), doing(adopt_points))
