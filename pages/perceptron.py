"""The perceptron's learning rule, and a verdict on whether any line would do."""

from contextlib import suppress

import streamlit as st

from algorithms.errors import InputError
from algorithms.limits import shows_working
from chalkboard.edits.actions import assign, doing
from chalkboard.explain.perceptron import PAGE_ROWS
from chalkboard.figures.perceptron import MAX_FRAMES
from chalkboard.lessons import perceptron as lesson
from chalkboard.links import perceptron as link
from chalkboard.links.labelled import BRUSH, LABELS
from chalkboard.links.spec import SEED
from chalkboard.links.table import details_of
from chalkboard.notation.samples import is_text
from chalkboard.widgets.controls import button, control, numbered_choice, row_of, segments, tabs, unfolded
from chalkboard.widgets.editor import Part, editor, table_editor
from chalkboard.widgets.live import answer
from chalkboard.widgets.player import player
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import carry, onward


def inputs(page: Page) -> None:
    t, typed = page.t, page.typed
    start, size = typed.cells(link.W), 0
    with suppress(InputError):  # It is reported where it stands, and w keeps its cells meanwhile.
        size = len(link.POINTS.features(page).names) + typed.value_or_default(link.BIAS)
    with st.container(horizontal=True, key="table_and_rule"):
        table_editor(page, link.POINTS)
        with st.container():
            row_of(page, link.RULE, link.RATE)
            editor(page, Part(link.W, suggested=[["0"] * size] if size else []))
            if size and start and len(start[0]) != size:
                button(page, t(".from_zero"), doing(assign, texts={link.W.name: ""}), "primary")
            if len(classes := lesson.classes(typed)) > 2:
                numbered_choice(page, link.POSITIVE, [t("common.choose_class"), *classes])
            elif len(classes) == 2 and (
                link.POINTS.is_loaded(typed) or is_text(classes) or typed.value_or_default(link.SWAP)
            ):
                control(page, link.SWAP)
    with (
        unfolded(t(".more"), "fold-more") as fold,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        if fold.open:
            control(page, link.EPOCHS)
            control(page, link.GAP, lesson.draw_clouds)
            control(page, SEED, lesson.draw_clouds)
            control(page, link.BIAS)


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    learning, scene, page.document = lesson.learning(page)[0], lesson.scene(page), lesson.document(page)
    with layout.answer:
        answer(page, lambda now: lesson.document(now).answer, page.document.answer)
    current, two_classes = min(page[link.UPDATE], len(learning.weights)) - 1, len(lesson.classes(page)) <= 2
    with layout.working:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            tab = tabs(page, link.TAB)
            segments(page, link.NOTATION, label=False)
        if tab == "table":
            show(lesson.homework(page).table(current // PAGE_ROWS * PAGE_ROWS))
            if len(learning.weights) > PAGE_ROWS:
                st.caption(t(".more_rows"))
        elif tab == "working":
            step_viewer(page, lesson.homework(page).steps())
        else:
            show(lesson.proof(page))
        with st.container(horizontal=True):
            onward(page, t(".onward"), "xor")
            shared = {field.name: page.text(field) for field in (link.POINTS, LABELS, *details_of(""))}
            held_out = "0" if len(scene.labels) < 50 else "20"
            carry(page, t(".to_trainer"), "mlp", shared | {"dataset": "own", "test": held_out})
            if shows_working(learning.samples) and two_classes:
                own = {f.name: page.text(f) for f in (link.RULE, link.RATE, link.W, link.BIAS)}
                own[LABELS.name] = LABELS.write(scene.labels)
                carry(
                    page,
                    t("common.practise"),
                    "practice",
                    {"topic": "perceptron", "own": link.POINTS.write(scene.points), **own},
                )
    with layout.picture:
        if tab == "proof" and scene.points.shape[1] <= 3:
            plot(page, lesson.verdict_picture(page), "verdict", lesson.verdict_picture)
        else:
            player(
                page,
                lesson.film(page, current if len(learning.weights) > MAX_FRAMES else 0),
                link.LEARNING,
                link.UPDATE,
                mark=current,
                autoplay=current == 0,
                first=1,
                at_end=str(len(learning.weights)),
                live=lambda now: lesson.film(now, 0),
            )
        if lesson.can_paint(page):
            numbered_choice(page, BRUSH, lesson.brushes(page), as_buttons=True)
