"""One step of backpropagation, on a diagram and by hand."""

from functools import partial

import streamlit as st

from algorithms.backprop import LAYER_FUNCTIONS
from chalkboard.edits.actions import doing
from chalkboard.lessons import backprop as lesson
from chalkboard.links import backprop as link
from chalkboard.widgets.controls import (
    button,
    command_menu,
    count_menu,
    numbered_choice,
    rarely_needed,
    row_of,
    tabs,
)
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import current_step, how_to_drag, plot, show, step_viewer
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import onward


def inputs(page: Page) -> None:
    sizes = lesson.sizes(page.typed)
    editor(page, Part(link.X), Part(link.T), fixed_columns=True)
    with st.container(horizontal=True, key="side_by_side"):
        for (w, b), units in zip(link.LAYERS, sizes[1:], strict=False):
            editor(page, Part(w), Part(b, suggested=[["0"]] * units), fixed_rows=True, fixed_columns=True)
    row_of(page, link.RATE, link.LOSS, link.TRAIN_BIAS)
    with rarely_needed(page, title=".more") as shown:
        if shown:
            shape(page, sizes, lesson.activations(page.typed))


def shape(page: Page, sizes: list[int], names: list[str]) -> None:
    t = page.t
    count_menu(page, "layers", t(".layers"), doing(lesson.set_layers), link.MAX_LAYERS, len(names))
    count_menu(page, "size-0", t(".inputs"), doing(lesson.set_size, layer=0), link.MAX_UNITS, sizes[0])
    for n, name in enumerate(names, 1):
        resizing, choosing = doing(lesson.set_size, layer=n), doing(lesson.set_activation, layer=n - 1)
        count_menu(page, f"size-{n}", t(".units", layer=n), resizing, link.MAX_UNITS, sizes[n])
        options = [each for each in LAYER_FUNCTIONS if each != "softmax" or n == len(names) or each == name]
        listed = [(each, t(f"common.activation.{each}")) for each in options]
        command_menu(page, f"activation-{n}", t(".activation", layer=n), choosing, listed, name)


with open_page(link.SPEC, lesson.talk, (9, 11), working_under_picture=True) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    page.document = lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.working(now).answer(), page.document.answer)
    with layout.picture:
        step = current_step(page, len(page.document.steps))
        plot(page, picture := lesson.figure(page, step), "network", partial(lesson.figure, at_step=step))
        how_to_drag(page, picture)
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
