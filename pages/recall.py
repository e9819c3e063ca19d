"""Memory for pictures: both rules answer the same damaged probe."""

import streamlit as st

from chalkboard.explain import recall as explain
from chalkboard.figures import recall as figures
from chalkboard.lessons import recall as lesson
from chalkboard.links import hebb
from chalkboard.links import recall as link
from chalkboard.panels import recall as panels
from chalkboard.widgets.controls import segments, tabs
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import plot, show
from chalkboard.widgets.ways import carry, onward

with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        panels.drawing_board(page)
    with layout.picture:
        segments(page, link.MODE, label=False)
    attempt, page.document = lesson.attempt(page), lesson.document(page)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        panels.probe_and_outputs(page, attempt)
        panels.more_controls(page)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB)
        if tab == "outputs":
            if attempt.mode != "label":
                plot(page, lesson.figure(page), "nets")
            show(explain.raw_outputs(attempt, page.voice))
        elif tab == "weights":
            weights = {
                rule: each.weights(attempt.mode == "repeat") for rule, each in attempt.memories.items()
            }
            plot(page, figures.side_by_side(t(".tab.weights"), weights, t), "weights")
            st.markdown(t(".weights_text"))
        elif tab == "noise":
            panels.noise_experiment(page)
        else:
            panels.capacity_experiment(page)
        with st.container(horizontal=True):
            onward(page, t(".onward"), "perceptron")
            if attempt.pictures[0].size <= hebb.PATTERNS.max_columns:
                patterns = hebb.PATTERNS.write(attempt.pictures.reshape(len(attempt.pictures), -1))
                carry(page, t(".to_hebb"), "hebb", {"patterns": patterns, "tab": "crosstalk"})
