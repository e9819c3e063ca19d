"""A hidden layer, built by hand from three perceptrons."""

import streamlit as st

from algorithms.boolean import CORNERS, function_number, solution, truth_table
from chalkboard.explain import xor as explain
from chalkboard.figures import xor as figures
from chalkboard.links import xor as link
from chalkboard.notation import plain
from chalkboard.widgets.controls import control, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import carry, open_page
from chalkboard.widgets.show import plot, show


def solve() -> None:
    hidden, output = solution(targets)
    page.set(
        hidden=plain.link_matrix(map(str, row) for row in hidden),
        output=plain.link_vector(map(str, output)),
        activation="step",
    )


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        with st.container(horizontal=True, key="side_by_side"):
            editor(
                page, Part(link.HIDDEN, "s¹", header=("1", "x₁", "x₂")), fixed_rows=True, fixed_columns=True
            )
            editor(page, Part(link.OUTPUT, header=("1", "z₁", "z₂")), fixed_rows=True, fixed_columns=True)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            control(page, link.TARGET)
            control(page, link.ACTIVATION)
            targets = function_number(link.FUNCTIONS.index(page[link.TARGET]))
            st.button(t(".solve"), key="solve", on_click=solve)
    name = page[link.ACTIVATION]
    record = truth_table(page[link.HIDDEN], page[link.OUTPUT], name, targets)
    page.document = explain.document(record, name, page.voice)
    with layout.answer:
        show(page.document.answer)
    with layout.working:
        tab = tabs(page, link.TAB)
        if tab == "table":
            show(explain.truth_table(record, page.voice))
        elif tab == "network":
            st.markdown(t(".notation"))
            plot(page, figures.diagram(record, t), "diagram")
        else:
            show(explain.activation(name, page.voice))
            plot(page, figures.activation(name, t), "activation")
        corners = {
            "points": plain.link_matrix(map(str, corner) for corner in CORNERS),
            "labels": plain.link_vector(map(str, targets)),
        }
        with st.container(horizontal=True):
            carry(
                page,
                t(".onward"),
                "mlp",
                {"dataset": "xor"} if page[link.TARGET] == "xor" else corners | {"test": "0"},
            )
            carry(page, t(".to_perceptron"), "perceptron", corners)
    with layout.picture:
        plot(page, figures.input_plane(record, name, t), "input")
        plot(page, figures.hidden_space(record, t), "hidden")
