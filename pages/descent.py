"""Gradient descent on a quadratic hill, and a linear unit that learns by it."""

from contextlib import suppress

import streamlit as st

from algorithms.errors import InputError
from chalkboard.edits.actions import doing
from chalkboard.explain import descent as explain
from chalkboard.lessons import descent as lesson
from chalkboard.links import descent as link
from chalkboard.links import hebb, pseudoinverse
from chalkboard.widgets.controls import control, count_menu, rarely_needed, row_of, scale, segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import carry, experiment, onward


def inputs(page: Page) -> None:
    size, from_samples = 0, page.typed.value_or_default(link.SOURCE) == "samples"
    with suppress(InputError):  # It is reported where it stands, and w keeps its cells meanwhile.
        size = lesson.given(page)[0].shape[1]
    with st.container(horizontal=True, key="table_and_rule"):
        if from_samples:
            editor(page, Part(link.PATTERNS, "p"), Part(link.TARGETS, "t"))
        else:
            zero = [["0"]] * len(page.typed.cells(link.HESSIAN))
            editor(
                page, Part(link.HESSIAN), Part(link.D, suggested=zero), fixed_rows=True, fixed_columns=True
            )
        with st.container():
            with st.container(horizontal=True, vertical_alignment="bottom"):
                control(page, link.RATE)
                control(page, link.UPDATES)
            editor(
                page, Part(link.W, suggested=[["0"] * size] if size else []), fixed_columns=not from_samples
            )
    if from_samples:
        row_of(page, link.RULE, link.LOSS, link.BIAS)
    with rarely_needed(page, link.SOURCE, link.BESIDE) as shown:
        if shown:
            segments(page, link.SOURCE, label=False)
            control(page, link.BESIDE)
        if shown and not from_samples:
            count_menu(page, "size", page.t(".size"), doing(lesson.set_weight_count), max(size, 6), size)


with open_page(link.SPEC, lesson.talk) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    with layout.picture:
        walk, page.document = lesson.walk(page), lesson.document(page)
        stops, limit = lesson.rate_stops(page)
        scale(
            page,
            link.RATE,
            t(".field.rate" if not limit else ".batch_scale" if walk.online else ".rate_scale"),
            stops,
            limit,
        )
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    with layout.picture:
        plot(page, lesson.figure(page), "hill", lesson.figure)
    with layout.working:
        tab, samples, hill = tabs(page, link.TAB, plain=2), walk.samples, walk.landscape.hill
        if tab == "table":
            show(explain.table(walk, page.voice))
        elif tab == "working":
            step_viewer(page, page.document.steps)
        else:
            show(explain.bridge(walk, page.voice))
            if not samples:
                experiment(page, t(".examples.bridge"), link.SPEC.examples["bridge"])
        with st.container(horizontal=True):
            onward(page, t(".onward"), "backprop")
            matrix, b = (samples.p, samples.t) if samples else (hill.a, -hill.d)
            system = {"matrix": pseudoinverse.MATRIX.write(matrix), "b": pseudoinverse.B.write(b)}
            carry(page, t(".to_pseudoinverse"), "pseudoinverse", system)
            if samples and len(matrix) <= hebb.PATTERNS.max_rows:
                pairs = {"patterns": hebb.PATTERNS.write(matrix), "targets": hebb.TARGETS.write(b[:, None])}
                carry(page, t(".to_hebb"), "hebb", pairs)
