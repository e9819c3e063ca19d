"""Inner product, angle, projection and norms."""

import streamlit as st

from chalkboard.explain import vectors as explain
from chalkboard.figures import vectors as figures
from chalkboard.lessons import vectors as lesson
from chalkboard.links import gram_schmidt
from chalkboard.links import vectors as link
from chalkboard.widgets.controls import segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC) as (page, layout):
    with layout.inputs:
        editor(page, Part(link.U), Part(link.V))
    pair, page.document = lesson.pair(page)[0], lesson.document(page)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        if picture := lesson.figure(page):
            plot(page, picture, "pair", lesson.place_vector if len(pair.u) == 2 else None)
            if len(pair.u) == 2:
                segments(page, link.PLACE)
        else:
            st.caption(page.t("common.no_picture"))
    with layout.working:
        if tabs(page, link.TAB) == "working":
            step_viewer(page, page.document.steps)
        else:
            show([*explain.norms(pair, page.voice), page.t(".norm.balls")])
            plot(page, figures.unit_balls(page.t), "balls")
        both = gram_schmidt.VECTORS.write(page.document.results()["u, v"])
        carry(page, page.t(".onward"), "gram_schmidt", {"vectors": both})
