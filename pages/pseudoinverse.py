"""The pseudoinverse of any matrix, and least squares."""

import streamlit as st

from algorithms.floating import svd
from algorithms.limits import Prepared, prepare, safe_floats
from algorithms.numbers import is_complex
from algorithms.pseudoinverse import Pseudoinverse, design_matrix, least_squares, pseudoinverse
from chalkboard.explain import pseudoinverse as explain
from chalkboard.figures import pseudoinverse as figures
from chalkboard.links import pseudoinverse as link
from chalkboard.notation import plain
from chalkboard.widgets.columns import target_picker
from chalkboard.widgets.controls import control, slider, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import carry, guarded, open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page


def compute(page: Page) -> tuple[Pseudoinverse, Prepared]:
    matrix = page[link.MATRIX]
    if page[link.DEGREE]:
        matrix = design_matrix(prepare(matrix).arrays[0], page[link.DEGREE])
    prepared = prepare(matrix, page[link.B])
    return pseudoinverse(prepared.arrays[0]), prepared


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        editor(page, Part(link.MATRIX, names=link.COLUMNS), Part(link.B))
    picture = layout.picture.container()
    with layout.picture.expander(t(".fit_table")):
        st.caption(t(".fit_hint"))
        target_picker(page, link.MATRIX, link.B, link.COLUMNS, keep_old=False)
        control(page, link.DEGREE)
    record, prepared = page.remember("record", [link.MATRIX, link.B, link.DEGREE], lambda: compute(page))
    b, fit = prepared.arrays[1], None
    # A b of the wrong length is reported, and P⁺ is still given.
    with guarded(page, layout.answer):
        fit = (
            page.remember("fit", [link.MATRIX, link.B, link.DEGREE], lambda: least_squares(record, b))
            if b.size
            else None
        )
    page.document = explain.document(record, fit, prepared.rounding, page.voice)
    with layout.answer:
        if page[link.DEGREE]:
            st.markdown(t(".designed", degree=page[link.DEGREE]))
        show(page.document.answer, "answer")
    with layout.working:
        tab = tabs(page, link.TAB)
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "penrose":
            show(explain.penrose(record, page.voice))
        else:
            slider(page, link.CUTOFF)
            show(
                explain.in_floats(
                    record, fit, svd(safe_floats(record.matrix), 10.0 ** page[link.CUTOFF]), page.voice
                )
            )
        if max(record.matrix.shape) <= 60 and not is_complex(record.matrix):
            with st.container(horizontal=True):
                carry(
                    page, t(".onward"), "hebb", {"patterns": plain.link_matrix(plain.cells(record.matrix.T))}
                )
                carry(
                    page,
                    t("common.practise"),
                    "practice",
                    {"topic": "pseudoinverse", "own": plain.link_matrix(plain.cells(record.matrix))},
                )
    with picture, guarded(page):
        views = figures.views(record, fit, t) if fit and tab != "floating" else {}
        if views:
            plot(
                page,
                views[tabs(page, link.VIEW, list(views)) if len(views) > 1 else next(iter(views))](),
                "view",
            )
        else:
            plot(
                page,
                figures.singular_values(svd(safe_floats(record.matrix), 10.0 ** page[link.CUTOFF]), t),
                "singular",
            )
