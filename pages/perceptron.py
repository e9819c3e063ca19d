"""The perceptron's learning rule, and a verdict on whether any line would do."""

from contextlib import suppress

import streamlit as st

from algorithms.errors import InputError
from chalkboard.edits.actions import assign, doing
from chalkboard.explain.perceptron import PAGE_ROWS, Homework
from chalkboard.figures.perceptron import MAX_FRAMES
from chalkboard.figures.wiring import MAX_EDGES
from chalkboard.lessons import neurons
from chalkboard.lessons import perceptron as lesson
from chalkboard.links import perceptron as link
from chalkboard.links.inputs import Inputs
from chalkboard.links.labelled import BRUSH
from chalkboard.links.practice import can_practise
from chalkboard.links.spec import SEED
from chalkboard.links.table import details_of
from chalkboard.notation.samples import is_text
from chalkboard.widgets.controls import (
    button,
    choice,
    control,
    numbered_choice,
    rarely_needed,
    row_of,
    tabs,
)
from chalkboard.widgets.editor import Part, editor, table_editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.player import follower, player
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import network, plot, show, step_viewer, stepper
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import carry, onward


def inputs(page: Page) -> None:
    t, typed = page.t, page.typed
    start, size = typed.cells(link.W), 0
    with suppress(InputError):  # It is reported where it stands, and w keeps its cells meanwhile.
        size = len(link.POINTS.features(page).names) + typed.value_or_default(link.BIAS)
    with st.container(horizontal=True, key="table_and_rule"):
        if (outputs := neurons.count(typed)) > 1:
            editor(page, Part(link.POINTS, "#"), Part(link.LABELS))
        else:
            table_editor(page, link.POINTS)
        with st.container():
            row_of(page, link.RULE, link.RATE)
            editor(page, Part(link.W, suggested=[["0"] * size] * outputs if size else []))
            if size and start and len(start[0]) != size:
                button(page, t(".from_zero"), doing(assign, texts={link.W.name: ""}), "primary")
            if len(classes := lesson.classes(typed)) > 2:
                numbered_choice(page, link.POSITIVE, [t("common.choose_class"), *classes])
            elif len(classes) == 2 and (
                link.POINTS.is_loaded(typed) or is_text(classes) or typed.value_or_default(link.SWAP)
            ):
                control(page, link.SWAP)
    with rarely_needed(page, link.BOOK, link.THRESHOLD, link.BIAS) as shown:
        if shown:
            edged = typed.value_or_default(link.BOOK) == "fausett" or typed.text(link.THRESHOLD)
            for field in (link.BOOK, *[link.THRESHOLD] * bool(edged), link.EPOCHS, link.BIAS):
                control(page, field)
            control(page, link.GAP, lesson.draw_clouds)
            control(page, SEED, lesson.draw_clouds)


def table(page: Page, work: Homework, current: int) -> None:
    """Opens at the player's update, until the reader turns its pages."""
    pages = -(-len(work.learning.weights) // PAGE_ROWS)
    number = min(page[link.ROWS] or current // PAGE_ROWS + 1, pages)
    if pages > 1:
        stepper(page, link.ROWS, number, pages, ".page_of")
    show(work.table((number - 1) * PAGE_ROWS))


def ways_on(page: Page, one: Inputs) -> None:
    t, scene = page.t, lesson.scene(one)
    onward(page, t(".onward"), "xor")
    shared = {field.name: one.text(field) for field in (link.POINTS, link.LABELS, *details_of(""))}
    held_out = "0" if len(scene.labels) < 50 else "20"
    carry(page, t(".to_trainer"), "mlp", shared | {"dataset": "own", "test": held_out})
    if can_practise(lesson.learning(one)[0].samples) and len(lesson.classes(one)) <= 2:
        own = {f.name: one.text(f) for f in (*link.CONVENTION, link.RATE, link.W, link.BIAS)}
        own |= {"own": link.POINTS.write(scene.points), "labels": link.LABELS.write(scene.labels)}
        carry(page, t("common.practise"), "practice", {"topic": "perceptron", **own})


with open_page(link.SPEC, neurons.talk) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    one, page.document = neurons.on_show(page), neurons.document(page)
    learning, features = lesson.learning(one)[0], lesson.scene(one).points.shape[1]
    with layout.answer:
        answer(page, lambda now: neurons.document(now).answer, page.document.answer)
    current = min(page[link.UPDATE], len(learning.weights)) - 1
    including = current if len(learning.weights) > MAX_FRAMES else 0
    with layout.working:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            tab = tabs(page, link.TAB)
            if one is not page:
                names = [t(".neuron", number=j + 1) for j in range(neurons.count(page))]
                choice(page, link.NEURON, list(enumerate(names, 1)), as_buttons=True, label=False)
        if tab == "table":
            table(page, lesson.homework(one), current)
            if one is page and features <= 3:
                follower(page, lesson.cost_film(page, including), "costs")
        elif tab == "working":
            step_viewer(page, lesson.homework(one).steps())
        else:
            show(lesson.proof(one))
        with st.container(horizontal=True):
            ways_on(page, one)
    with layout.picture:
        if one is not page:
            plot(page, neurons.figure(page), "regions", neurons.figure)
            if neurons.layer(page).w.size <= MAX_EDGES:
                network(page, neurons.network)
        elif tab == "proof" and features <= 3:
            plot(page, lesson.verdict_picture(page), "verdict", lesson.verdict_picture)
        else:
            player(
                page,
                lesson.film(page, including),
                link.LEARNING,
                link.UPDATE,
                mark=current,
                autoplay=current == 0,
                first=1,
                at_end=str(len(learning.weights)),
                live=lambda now: lesson.film(now, 0),
            )
        if one is page and lesson.can_paint(page):
            numbered_choice(page, BRUSH, lesson.brushes(page), as_buttons=True)
