"""Gram-Schmidt on vectors or polynomials."""

import streamlit as st

from algorithms.gram_schmidt import GramSchmidt, gram_schmidt
from algorithms.limits import prepare, shows_working
from algorithms.numbers import Array, is_complex
from algorithms.polynomials import orthogonal_polynomials, prepare_polynomials
from chalkboard.explain.gram_schmidt import Blackboard
from chalkboard.figures import gram_schmidt as figures
from chalkboard.links import gram_schmidt as link
from chalkboard.notation.grid import transposed
from chalkboard.widgets.controls import segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import carry, open_page
from chalkboard.widgets.show import current_step, plot, show, step_viewer
from chalkboard.widgets.state import Page


def compute(page: Page) -> tuple[GramSchmidt, Array | None, str | None]:
    if page[link.SPACE] == "vectors":
        prepared = prepare(page[link.VECTORS])
        return gram_schmidt(*prepared.arrays), None, prepared.rounding
    prepared = prepare_polynomials(page[link.FUNCTIONS], page[link.INTERVAL])
    return orthogonal_polynomials(*prepared.arrays), prepared.arrays[1], prepared.rounding


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.picture:
        segments(page, link.SPACE, hide_label=True)
    with layout.inputs:
        if page[link.SPACE] == "vectors":
            editor(page, Part(link.VECTORS, "y"), reorder=True)
        else:
            with st.container(horizontal=True):
                editor(page, Part(link.FUNCTIONS, "y", blank="1"), reorder=True)
                editor(page, Part(link.INTERVAL), fixed_columns=True)
    record, interval, rounding = page.remember(
        "record", [link.VECTORS, link.SPACE, link.FUNCTIONS, link.INTERVAL], lambda: compute(page)
    )
    board = Blackboard(record, page.voice, interval)
    page.document = board.document(rounding)
    with layout.answer:
        show(page.document.answer, "answer")
    with layout.picture:
        k = (
            current_step(page, len(page.document.steps))
            if shows_working(record.inputs)
            else len(record.stages)
        )
        if interval is not None:
            plot(page, figures.polynomial_picture(record, interval, k, t), "polynomials")
        elif record.inputs.shape[1] in (2, 3) and not is_complex(record.inputs):
            plot(page, figures.stage_picture(record, k, t), "stage")
        elif record.rank:
            plot(page, figures.basis_heatmap(record, t), "cosines")
    with layout.working:
        tab = tabs(page, link.TAB) if interval is None else "working"
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "qr":
            show(board.factorisation())
        else:
            show(board.in_floats())
            plot(page, figures.lauchli_picture(t), "lauchli")
        if interval is None:
            with st.container(horizontal=True):
                carry(
                    page,
                    t(".onward"),
                    "pseudoinverse",
                    {"matrix": link.VECTORS.write(transposed(page.rows(link.VECTORS)))},
                )
                carry(
                    page,
                    t("common.practise"),
                    "practice",
                    {"topic": "gram_schmidt", "own": page.texts["vectors"]},
                )
