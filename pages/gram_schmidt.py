"""Gram-Schmidt on vectors or polynomials."""

import streamlit as st

from algorithms.limits import shows_working
from algorithms.numbers import is_complex
from chalkboard.figures import gram_schmidt as figures
from chalkboard.lessons import gram_schmidt as lesson
from chalkboard.links import gram_schmidt as link
from chalkboard.notation.grid import transposed
from chalkboard.widgets.controls import segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import current_step, plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.picture:
        segments(page, link.SPACE, label=False)
    with layout.inputs:
        if page.typed.value_or_default(link.SPACE) == "vectors":
            editor(page, Part(link.VECTORS, "y"), reorder=True)
        else:
            with st.container(horizontal=True):
                editor(page, Part(link.FUNCTIONS, "y", blank="1"), reorder=True)
                editor(page, Part(link.INTERVAL), fixed_columns=True)
    record, interval, _ = lesson.process(page)
    page.document = lesson.document(page)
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
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB) if interval is None else "working"
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "qr":
            show(lesson.blackboard(page).factorisation())
        else:
            show(lesson.blackboard(page).in_floats())
            plot(page, figures.lauchli_picture(t), "lauchli")
        if interval is None:
            with st.container(horizontal=True):
                columns = link.VECTORS.write_rows(transposed(page.rows(link.VECTORS)))
                carry(page, t(".onward"), "pseudoinverse", {"matrix": columns})
                own = {"topic": "gram_schmidt", "own": page.text(link.VECTORS)}
                carry(page, t("common.practise"), "practice", own)
