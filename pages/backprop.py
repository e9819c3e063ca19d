"""One step of backpropagation, on a diagram and by hand."""

from functools import partial

import streamlit as st

from algorithms.backprop import LAYER_FUNCTIONS
from chalkboard.edits.actions import doing
from chalkboard.lessons import backprop as lesson
from chalkboard.links import backprop as link
from chalkboard.widgets.controls import button, command_menu, count_menu, numbered_choice, row_of, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import current_step, plot, show, step_viewer, task
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import onward


def inputs(page: Page) -> None:
    t, sizes, names = page.t, lesson.sizes(page.typed), lesson.activations(page.typed)
    with st.container(horizontal=True, key="layer_0"):
        editor(page, Part(link.X), Part(link.T), fixed_columns=True)
        count_menu(page, "size-0", t(".inputs"), doing(lesson.set_size, layer=0), link.MAX_UNITS, sizes[0])
        count_menu(page, "layers", t(".layers"), doing(lesson.set_layers), link.MAX_LAYERS, len(names))
    for n, ((w, b), name) in enumerate(zip(link.LAYERS, names, strict=False), 1):
        options = [each for each in LAYER_FUNCTIONS if each != "softmax" or n == len(names) or each == name]
        with st.container(horizontal=True, key=f"layer_{n}"):
            zero = [["0"]] * sizes[n]
            editor(page, Part(w), Part(b, suggested=zero), fixed_rows=True, fixed_columns=True)
            count_menu(
                page,
                f"size-{n}",
                t(".units", layer=n),
                doing(lesson.set_size, layer=n),
                link.MAX_UNITS,
                sizes[n],
            )
            listed = [(each, t(f"common.activation.{each}")) for each in options]
            choosing = doing(lesson.set_activation, layer=n - 1)
            command_menu(page, f"activation-{n}", t(".activation", layer=n), choosing, listed, name)
    row_of(page, link.LOSS, link.RATE, link.TRAIN_BIAS)


with open_page(link.SPEC, (9, 11), working_under_picture=True) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    page.document = lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.working(now).answer(), page.document.answer)
    with layout.picture:
        step = current_step(page, len(page.document.steps))
        task(page, picture := lesson.figure(page, step))
        plot(page, picture, "network", partial(lesson.figure, at_step=step))
    with layout.working:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            tab = tabs(page, link.TAB)
            if (count := len(page[link.X])) > 1:
                numbered_choice(page, link.SAMPLE, [str(q + 1) for q in range(count)], as_buttons=True)
            button(page, t(".again"), doing(lesson.step_again))
        if tab == "working":
            step_viewer(page, page.document.steps)
        else:
            show(lesson.chain(page))
        onward(page, t(".onward"), "mlp")
