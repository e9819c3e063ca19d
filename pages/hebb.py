"""The linear associator: Hebb's rule against the pseudoinverse rule."""

import streamlit as st

from algorithms.associator import at_angle
from chalkboard.explain import hebb as explain
from chalkboard.figures import hebb as figures
from chalkboard.lessons import hebb as lesson
from chalkboard.lessons.descent import link_for
from chalkboard.links import hebb as link
from chalkboard.links.descent import MAX_WEIGHTS
from chalkboard.links.practice import can_practise
from chalkboard.notation import plain
from chalkboard.widgets.controls import control, rarely_needed, row_of, slider, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import network, plot, show, step_viewer
from chalkboard.widgets.ways import carry, onward

with open_page(link.SPEC, lesson.talk) as (page, layout):
    t, written = page.t, link.PATTERNS.write
    with layout.inputs:
        with (beside := st.container(horizontal=True, key="table_and_rule")):
            editor(page, Part(link.PATTERNS, "p"), Part(link.TARGETS, "t"))
        with st.container(horizontal=True, vertical_alignment="center", key="folds"):
            control(page, link.NORMALIZE)
            with rarely_needed(page, link.BIAS, link.OUTPUT) as shown:
                if shown:
                    row_of(page, link.BIAS, link.OUTPUT)
    memory, page.document = lesson.memory(page)[0], lesson.document(page)
    if lesson.has_room_for_network(page):
        with beside.container(gap=None):
            network(page, lesson.network)
            st.caption(t(".network"), text_alignment="center")
    with layout.answer:
        answer(page, lesson.answer)
    picture = None
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB, plain=3)
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "probe":
            show([t(".probing")])
            editor(page, Part(link.PROBE, suggested=[page.rows(link.PATTERNS)[0]]))
            show(explain.probing(memory, lesson.probe(page), page.voice, lesson.reading(page)))
        elif tab == "crosstalk":
            slider(page, link.PATTERN, len(memory.patterns))
            k = min(page[link.PATTERN], len(memory.patterns)) - 1
            show(explain.crosstalk(memory, k, page.voice, lesson.names(page)))
            picture = figures.crosstalk(memory, k, lesson.names(page), t)
        elif tab == "bridge":
            show(explain.bridge(memory, page.voice))
            with st.container(horizontal=True):
                carry(page, t(".to_gram_schmidt"), "gram_schmidt", {"vectors": written(memory.patterns)})
                carry(page, t(".to_pseudoinverse"), "pseudoinverse", {"matrix": written(memory.patterns.T)})
        elif tab == "angle":
            slider(page, link.ANGLE)
            show(explain.angle(at_angle(page[link.ANGLE]), page[link.ANGLE], page.voice))
            picture = figures.by_angle(page[link.ANGLE], t)
        else:
            row_of(page, link.RATE, link.DECAY)
            editor(page, Part(link.START, suggested=plain.cells(lesson.usual_start(page))))
            slider(page, link.SHOWN)
            history, rounding = lesson.presentations(page)
            show(
                explain.presentation(history[page[link.SHOWN] - 1], page.voice)
                + page.voice.rounding_note(rounding)
            )
            picture = figures.growth(history, page[link.SHOWN], t)
    with layout.working.container(horizontal=True):
        onward(page, t(".onward"), "recall")
        if memory.targets.shape[1] == 1 and memory.patterns.shape[1] <= MAX_WEIGHTS:
            carry(page, t("common.to_descent"), "descent", link_for(memory.patterns, memory.targets[:, 0]))
        if can_practise(memory.patterns, memory.targets):
            own = {"topic": "hebb", "own": written(memory.patterns), "targets": written(memory.targets)}
            carry(page, t("common.practise"), "practice", own)
    with layout.picture:
        if lesson.is_flat(page) and page[link.TAB] not in ("angle", "unsupervised"):
            plot(page, lesson.plane(page), "plane", lesson.plane)
            if lesson.draws_boundaries(page):
                st.caption(t(".dragging"))
        plot(page, picture or lesson.figure(page), "rules", None if picture else lesson.figure)
