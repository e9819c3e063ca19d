"""Memory for pictures: both rules answer the same damaged probe."""

import streamlit as st

from algorithms.errors import InputError
from algorithms.numbers import to_floats
from algorithms.recall import damaged, memories, recall
from chalkboard.explain import recall as explain
from chalkboard.figures import recall as figures
from chalkboard.links import hebb
from chalkboard.links import recall as link
from chalkboard.links.spec import SEED
from chalkboard.notation import plain
from chalkboard.widgets import memory
from chalkboard.widgets.controls import control, numbered_choice, segments, slider, tabs
from chalkboard.widgets.shell import carry, guarded, open_page
from chalkboard.widgets.show import plot, show
from chalkboard.widgets.state import Page


def attempt_of(page: Page, source: int) -> explain.Attempt:
    stored, mode = page[link.PICTURES], page[link.MODE]
    if max(page[link.FLIPS], default=0) > stored[0].size:
        raise InputError(
            "integer", field="flips", text=str(max(page[link.FLIPS])), low=1, high=stored[0].size
        )
    both, rank = page.remember(
        "memories",
        [link.PICTURES],
        lambda: memories(stored.reshape(len(stored), -1), mode == "label"),
        mode == "label",
    )
    by_hand = [k - 1 for k in page[link.FLIPS]]
    probe = damaged(
        stored[source], page[link.NOISE], by_hand, page[link.HIDE], int(page[link.HIDDEN]), page[SEED]
    )
    recalls = {rule: recall(each, probe.values, mode == "repeat") for rule, each in both.items()}
    return explain.Attempt(stored, memory.names_of(page), rank, source, probe, mode, both, recalls)


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        memory.drawing_board(page)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            source = numbered_choice(page, link.PROBE, memory.names_of(page)) - 1
            slider(page, link.NOISE)
            control(page, link.HIDE)
            if page[link.HIDE] != "none":
                segments(page, link.HIDDEN)
    with layout.picture:
        segments(page, link.MODE, hide_label=True)
    attempt = attempt_of(page, source)
    page.document = explain.document(attempt, page.voice)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        memory.probe_and_outputs(page, attempt)
        memory.more_controls(page)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB)
        if tab == "outputs":
            if attempt.mode != "label":
                nets = {
                    rule: to_floats(each.net).reshape(attempt.pictures.shape[1:])
                    for rule, each in attempt.recalls.items()
                }
                plot(page, figures.side_by_side(t(".tab.outputs"), nets, t), "nets")
            show(explain.raw_outputs(attempt, page.voice))
        elif tab == "weights":
            weights = {
                rule: each.weights(attempt.mode == "repeat") for rule, each in attempt.memories.items()
            }
            plot(page, figures.side_by_side(t(".tab.weights"), weights, t), "weights")
            st.markdown(t(".weights_text"))
        elif tab == "noise":
            memory.noise_experiment(page, attempt)
        else:
            memory.capacity_experiment(page)
        with st.container(horizontal=True):
            carry(page, t(".onward"), "perceptron", page.links.get("perceptron", {}))
            if attempt.pictures[0].size <= hebb.PATTERNS.max_columns:
                patterns = plain.link_matrix(
                    map(str, picture.ravel().tolist()) for picture in attempt.pictures
                )
                carry(page, t(".to_hebb"), "hebb", {"patterns": patterns, "tab": "crosstalk"})
