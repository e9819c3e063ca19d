"""Memory for pictures: both rules answer the same damaged probe."""

import streamlit as st

from chalkboard.explain import recall as explain
from chalkboard.figures import recall as figures
from chalkboard.lessons import recall as lesson
from chalkboard.links import hebb
from chalkboard.links import recall as link
from chalkboard.panels import recall as panels
from chalkboard.widgets.controls import control, tabs
from chalkboard.widgets.shell import Layout, guarded, open_page
from chalkboard.widgets.show import plot, show
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import carry, onward


def pictures(page: Page, layout: Layout) -> None:
    t = page.t
    attempt, page.document = lesson.attempt(page), lesson.document(page)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        panels.probe_and_outputs(page, attempt)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB, plain=2)
        if tab == "outputs":
            if attempt.mode != "label":
                plot(page, lesson.figure(page), "nets")
            show(explain.raw_outputs(attempt, page.voice))
        elif tab == "weights":
            weights = {
                rule: each.weights(attempt.mode in ("repeat", "async"))
                for rule, each in attempt.memories.items()
            }
            plot(page, figures.side_by_side(t(".tab.weights"), weights, t), "weights")
            show([t(".weights_text")])
        elif tab == "noise":
            panels.noise_experiment(page)
        else:
            panels.capacity_experiment(page)
        with st.container(horizontal=True):
            onward(page, t(".onward"), "perceptron")
            if attempt.pictures[0].size <= hebb.PATTERNS.max_columns:
                patterns = hebb.PATTERNS.write(attempt.pictures.reshape(len(attempt.pictures), -1))
                probed = {"pattern": str(attempt.source + 1), "names": page.text(link.NAMES)}
                carry(page, t(".to_hebb"), "hebb", {"patterns": patterns, "tab": "crosstalk", **probed})


def typed(page: Page, layout: Layout) -> None:
    page.document = lesson.document(page)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        plot(page, lesson.figure(page), "nets")
    with layout.working:
        for part in page.document.steps:
            show([f"### {part.title}", *part.build()])
        onward(page, page.t(".onward"), "perceptron")


with open_page(link.SPEC) as (page, layout):
    is_typed = lesson.is_typed(page.typed)
    with layout.inputs:
        (panels.typed_patterns if is_typed else panels.drawing_board)(page)
        panels.more_controls(page)
    with layout.picture:
        tabs(page, link.MODE, link.MODE.options[: 3 if is_typed else 4], plain=2)
        if page.typed.value_or_default(link.MODE) == "async":
            control(page, link.ORDER)
    (typed if lesson.is_typed(page) else pictures)(page, layout)
