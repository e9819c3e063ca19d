"""The pseudoinverse of any matrix, and least squares."""

import streamlit as st

from algorithms.numbers import is_complex
from chalkboard.explain import pseudoinverse as explain
from chalkboard.figures import pseudoinverse as figures
from chalkboard.lessons import pseudoinverse as lesson
from chalkboard.lessons.descent import link_for
from chalkboard.links import pseudoinverse as link
from chalkboard.links.practice import can_practise
from chalkboard.widgets.controls import control, rarely_needed, slider, tabs
from chalkboard.widgets.editor import table_editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import how_to_drag, plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC, lesson.talk) as (page, layout):
    t = page.t
    with layout.inputs:
        table_editor(page, link.MATRIX)
        with rarely_needed(page, link.DEGREE, title=".fitting") as shown:
            if shown:
                control(page, link.DEGREE)
    record, fit = lesson.solved(page), None
    # A b of the wrong length is reported, and P⁺ is still given.
    with guarded(page, layout.answer):
        fit = lesson.fit(page)
    page.document = lesson.document(page, with_b=fit is not None)
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB, plain=1)
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "penrose":
            show(explain.penrose(lesson.inverse(page), page.voice))
        else:
            slider(page, link.CUTOFF)
            show(explain.in_floats(record, fit, lesson.in_floats(page), page.voice))
        if max(record.matrix.shape) <= 60 and not is_complex(record.matrix):
            with st.container(horizontal=True):
                carry(page, t(".onward"), "hebb", {"patterns": link.MATRIX.write(record.matrix.T)})
                if fit and not is_complex(fit.b):
                    carry(page, t("common.to_descent"), "descent", link_for(record.matrix, fit.b))
                if can_practise(record.matrix):
                    own = {"topic": "pseudoinverse", "own": link.MATRIX.write(record.matrix)}
                    carry(page, t("common.practise"), "practice", own)
    with layout.picture, guarded(page):
        if views := lesson.views(page, fit) if tab != "floating" else {}:
            plot(page, picture := lesson.figure(page), "view", lesson.figure)
            how_to_drag(page, picture)
            if len(views) > 1:
                tabs(page, link.VIEW, list(views))
        else:
            plot(page, figures.singular_values(lesson.in_floats(page), t), "singular")
