"""A hidden layer, built by hand from three perceptrons."""

import streamlit as st

from algorithms.boolean import CORNERS
from chalkboard.edits.actions import doing
from chalkboard.explain import xor as explain
from chalkboard.figures import xor as figures
from chalkboard.lessons import xor as lesson
from chalkboard.links import perceptron
from chalkboard.links import xor as link
from chalkboard.links.labelled import LABELS
from chalkboard.widgets.controls import button, control, rarely_needed, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import how_to_drag, plot, show
from chalkboard.widgets.ways import carry, onward

with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        with st.container(horizontal=True, key="side_by_side"):
            editor(
                page, Part(link.HIDDEN, "s¹", header=("1", "x₁", "x₂")), fixed_rows=True, fixed_columns=True
            )
            editor(page, Part(link.OUTPUT, header=("1", "z₁", "z₂")), fixed_rows=True, fixed_columns=True)
        with rarely_needed(page, link.TARGET, link.ACTIVATION, link.LAST, title=".more") as shown:
            if shown:
                for field in (link.TARGET, link.ACTIVATION, link.LAST):
                    control(page, field)
                button(page, t(".solve"), doing(lesson.solve_with_steps))
    name, record, page.document = page[link.ACTIVATION], lesson.table(page), lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    with layout.working:
        tab = tabs(page, link.TAB)
        if tab == "table":
            show(explain.truth_table(record, page.voice))
        elif tab == "network":
            show([t(".notation")])
            plot(page, figures.diagram(record, t), "diagram")
        else:
            show(explain.activation(name, page.voice))
            plot(page, figures.activation(name, t), "activation")
        corners = {"points": perceptron.POINTS.write(CORNERS), "labels": LABELS.write(record.targets)}
        with st.container(horizontal=True):
            data = {"dataset": "xor"} if page[link.TARGET] == "xor" else corners | {"test": "0"}
            carry(page, t(".onward"), "mlp", data)
            onward(page, t(".to_descent"), "descent")
            carry(page, t(".to_perceptron"), "perceptron", corners)
    with layout.picture:
        plot(page, picture := lesson.figure(page), "input", lesson.figure)
        plot(page, lesson.hidden_space(page), "hidden", lesson.hidden_space)
        how_to_drag(page, picture)
