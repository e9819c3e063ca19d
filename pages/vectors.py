"""Inner product, angle, projection and norms."""

import streamlit as st

from chalkboard.explain import vectors as explain
from chalkboard.figures import vectors as figures
from chalkboard.lessons import vectors as lesson
from chalkboard.links import gram_schmidt
from chalkboard.links import vectors as link
from chalkboard.widgets.controls import tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import current_step, plot, show, step_viewer
from chalkboard.widgets.ways import carry

with open_page(link.SPEC, lesson.talk) as (page, layout):
    with layout.inputs:
        editor(page, Part(link.U), Part(link.V))
    pair, page.document = lesson.pair(page)[0], lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    with layout.picture:
        step = current_step(page, len(page.document.steps))
        if picture := lesson.figure(page, step):
            plot(page, picture, "pair", lesson.figure)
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
