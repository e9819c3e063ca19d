"""Gram-Schmidt on vectors or polynomials."""

from functools import partial

import streamlit as st

from chalkboard.figures import gram_schmidt as figures
from chalkboard.lessons import gram_schmidt as lesson
from chalkboard.links import gram_schmidt as link
from chalkboard.links.practice import can_practise
from chalkboard.notation.grid import transposed
from chalkboard.widgets.controls import rarely_needed, segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import current_step, plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC, lesson.talk) as (page, layout):
    t = page.t
    with layout.inputs:
        if page.typed.value_or_default(link.SPACE) == "vectors":
            editor(page, Part(link.VECTORS, "y"), reorder=True)
        else:
            with st.container(horizontal=True):
                editor(page, Part(link.FUNCTIONS, "y", blank="1"), reorder=True)
                editor(page, Part(link.INTERVAL), fixed_columns=True)
        with rarely_needed(page, link.SPACE) as shown:
            if shown:
                segments(page, link.SPACE, label=False)
    interval, page.document = lesson.process(page)[1], lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    with layout.picture:
        step = current_step(page, len(page.document.steps))
        if picture := lesson.figure(page, step):
            plot(page, picture, "stage", partial(lesson.figure, step=step))
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB, plain=1) if interval is None else "working"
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
                if can_practise(page[link.VECTORS]):
                    own = {"topic": "gram_schmidt", "own": page.text(link.VECTORS)}
                    carry(page, t("common.practise"), "practice", own)
