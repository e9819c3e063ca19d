"""The pseudoinverse of any matrix, and least squares."""

import streamlit as st

from algorithms.numbers import is_complex
from chalkboard.explain import pseudoinverse as explain
from chalkboard.figures import pseudoinverse as figures
from chalkboard.lessons import pseudoinverse as lesson
from chalkboard.links import pseudoinverse as link
from chalkboard.widgets.controls import control, slider, tabs
from chalkboard.widgets.editor import Part, editor, target_picker
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        editor(page, Part(link.MATRIX), Part(link.B))
    picture = layout.picture.container()
    with layout.picture.expander(t(".fit_table")):
        st.caption(t(".fit_hint"))
        control(page, link.DEGREE)
        target_picker(page, link.MATRIX, link.B)
    record, fit = lesson.inverse(page), None
    # A b of the wrong length is reported, and P⁺ is still given.
    with guarded(page, layout.answer):
        fit = lesson.fit(page)
    page.document = lesson.document(page, with_b=fit is not None)
    with layout.answer:
        if page[link.DEGREE]:
            st.markdown(t(".designed", degree=page[link.DEGREE]))
        show(page.document.answer, "answer")
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB)
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "penrose":
            show(explain.penrose(record, page.voice))
        else:
            slider(page, link.CUTOFF)
            show(explain.in_floats(record, fit, lesson.in_floats(page), page.voice))
        if max(record.matrix.shape) <= 60 and not is_complex(record.matrix):
            with st.container(horizontal=True):
                carry(page, t(".onward"), "hebb", {"patterns": link.MATRIX.write(record.matrix.T)})
                own = {"topic": "pseudoinverse", "own": link.MATRIX.write(record.matrix)}
                carry(page, t("common.practise"), "practice", own)
    with picture, guarded(page):
        if views := figures.views(record, fit, t) if fit and tab != "floating" else {}:
            view = tabs(page, link.VIEW, list(views)) if len(views) > 1 else next(iter(views))
            plot(page, views[view](), "view")
        else:
            plot(page, figures.singular_values(lesson.in_floats(page), t), "singular")
