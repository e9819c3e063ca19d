"""The linear associator: Hebb's rule against the pseudoinverse rule."""

import numpy as np
import streamlit as st

from algorithms.associator import Associator, associate, at_angle, present_in_turn, unit_length
from algorithms.limits import prepare, shows_working
from algorithms.numbers import Array, exact
from chalkboard.explain import hebb as explain
from chalkboard.figures import hebb as figures
from chalkboard.figures.parts import Figure
from chalkboard.links import hebb as link
from chalkboard.notation import plain
from chalkboard.widgets.controls import control, row_of, slider, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import carry, guarded, open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page


def compute(page: Page) -> tuple[Associator, str | None]:
    patterns = unit_length(page[link.PATTERNS]) if page[link.NORMALIZE] else page[link.PATTERNS]
    prepared = prepare(patterns, page[link.TARGETS] if page[link.TARGETS].size else patterns)
    return associate(*prepared.arrays), prepared.rounding


def probe_tab(page: Page, memory: Associator) -> None:
    st.markdown(page.t(".probing"))
    editor(page, Part(link.PROBE, suggested=[page.rows(link.PATTERNS)[0]]))
    show(explain.probing(memory, probe_of(page), page.voice))


def probe_of(page: Page) -> Array:
    probe = page[link.PROBE] if page[link.PROBE].size else page[link.PATTERNS][0]
    return unit_length(probe[None])[0] if page[link.NORMALIZE] and (probe != 0).any() else probe


def unsupervised_tab(page: Page, memory: Associator) -> Figure:
    row_of(page, link.RATE, link.DECAY)
    suggested = np.eye(memory.targets.shape[1], memory.patterns.shape[1], dtype=int)
    editor(page, Part(link.START, suggested=suggested.astype(str).tolist()))
    slider(page, link.SHOWN)
    start = page[link.START] if page[link.START].size else exact(suggested.tolist())
    history, rounding = page.remember(
        "unsupervised",
        [link.PATTERNS, link.TARGETS, link.NORMALIZE, link.START, link.RATE, link.DECAY],
        lambda: present_in_turn(memory, start, page[link.RATE], page[link.DECAY], link.SHOWN.high),
    )
    show(explain.presentation(history[page[link.SHOWN] - 1], page.voice) + page.voice.rounding_note(rounding))
    return figures.growth(history, page[link.SHOWN], page.t)


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        editor(page, Part(link.PATTERNS, "p"), Part(link.TARGETS, "t"))
        control(page, link.NORMALIZE)
    memory, rounding = page.remember(
        "record", [link.PATTERNS, link.TARGETS, link.NORMALIZE], lambda: compute(page)
    )
    typed = page[link.PATTERNS] if page[link.NORMALIZE] else None
    probe = None if page.error_in(link.PROBE) or not page[link.PROBE].size else probe_of(page)
    page.document = explain.document(memory, typed, probe, rounding, page.voice)
    with layout.answer:
        show([*([] if page[link.TARGETS].size else [t(".auto")]), *page.document.answer])
    picture = figures.outputs(memory, t)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB)
        if tab == "working":
            step_viewer(page, page.document.steps)
        elif tab == "probe":
            probe_tab(page, memory)
        elif tab == "crosstalk":
            slider(page, link.PATTERN, len(memory.patterns))
            k = min(page[link.PATTERN], len(memory.patterns)) - 1
            show(explain.crosstalk(memory, k, page.voice))
            picture = figures.crosstalk(memory, k, t)
        elif tab == "bridge":
            show(explain.bridge(memory, page.voice))
            with st.container(horizontal=True):
                carry(
                    page,
                    t(".to_gram_schmidt"),
                    "gram_schmidt",
                    {"vectors": plain.link_matrix(plain.cells(memory.patterns))},
                )
                carry(
                    page,
                    t(".to_pseudoinverse"),
                    "pseudoinverse",
                    {"matrix": plain.link_matrix(plain.cells(memory.patterns.T))},
                )
        elif tab == "angle":
            slider(page, link.ANGLE)
            show(explain.angle(at_angle(page[link.ANGLE]), page[link.ANGLE], page.voice))
            picture = figures.by_angle(page[link.ANGLE], t)
        else:
            picture = unsupervised_tab(page, memory)
    with layout.working.container(horizontal=True):
        carry(page, t(".onward"), "recall", page.links.get("recall", {}))
        if shows_working(memory.patterns) and shows_working(memory.targets):
            own = {
                name: plain.link_matrix(plain.cells(rows))
                for name, rows in (("own", memory.patterns), ("targets", memory.targets))
            }
            carry(page, t("common.practise"), "practice", {"topic": "hebb", **own})
    with layout.picture:
        plot(page, picture, "rules")
