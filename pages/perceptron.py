"""The perceptron's learning rule, and a verdict on whether any line would do."""

import streamlit as st

from algorithms.errors import InputError
from algorithms.limits import shows_working
from algorithms.perceptron import Learning, learn, prepare_samples, with_bias
from algorithms.separability import mistake_bound, verdict
from chalkboard.explain import separability
from chalkboard.explain.document import Block, Fold
from chalkboard.explain.perceptron import PAGE_ROWS, Homework
from chalkboard.figures.perceptron import MAX_FRAMES, Scene
from chalkboard.links import perceptron as link
from chalkboard.links.labelled import COLUMNS, LABELS
from chalkboard.links.spec import SEED
from chalkboard.notation.samples import MAX_CLASSES, classes_of, signs_of
from chalkboard.widgets.columns import column_names, target_picker
from chalkboard.widgets.controls import control, numbered_choice, row_of, segments, tabs, unfolded
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.labelled import brush, labelled_editor
from chalkboard.widgets.player import player
from chalkboard.widgets.shell import carry, open_page
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page

DATA = (link.POINTS, LABELS, link.POSITIVE, link.BIAS)


def classes_on(page: Page) -> list[str]:
    try:
        return classes_of(page[LABELS].tolist(), MAX_CLASSES)[0]
    except InputError:  # The answer says why.
        return []


def inputs(page: Page) -> None:
    def draw_clouds() -> None:
        page.set(**link.clouds(page[link.GAP], page[SEED]), columns="")

    size = 0 if page.error_in(link.POINTS) else page[link.POINTS].shape[1] + page[link.BIAS]
    narrow = size <= 4 and not page.texts[COLUMNS.name]
    with st.container(horizontal=narrow, key="side_by_side" if narrow else "stacked"):
        labelled_editor(page, link.POINTS, LABELS)
        with st.container():
            row_of(page, link.RULE, link.RATE)
            editor(page, Part(link.W, suggested=[["0"] * size] if size else []))
            if size and not page.error_in(link.W) and len(page[link.W]) not in (0, size):
                st.button(
                    page.t(".from_zero"), key="from_zero", type="primary", on_click=lambda: page.set(w="")
                )
            if len(classes := classes_on(page)) > 2:
                numbered_choice(page, link.POSITIVE, [page.t("common.choose_class"), *classes])
    with (
        unfolded(page.t(".more"), "fold-more") as fold,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        if fold.open:
            control(page, link.EPOCHS)
            control(page, link.GAP, draw_clouds)
            control(page, SEED, draw_clouds)
            target_picker(page, link.POINTS, LABELS, COLUMNS, keep_old=True)
            control(page, link.BIAS)


def compute(page: Page, scene: Scene) -> tuple[Learning, str | None]:
    prepared = prepare_samples(
        with_bias(scene.points) if scene.bias else scene.points, page[link.W], page[link.RATE]
    )
    samples, start, (rate,) = prepared.arrays
    return learn(
        samples, scene.labels, start, rate, page[link.RULE] == "online", page[link.EPOCHS]
    ), prepared.rounding


def scene_of(page: Page) -> Scene:
    points = page[link.POINTS]
    names, labels = signs_of(page[LABELS].tolist(), len(points), page[link.POSITIVE])
    return Scene(points, labels, names, column_names(page, COLUMNS, points.shape[1]), page[link.BIAS], page.t)


def proof() -> list[Block]:
    blocks = separability.proof(found, scene.points, scene.labels, scene.bias, voice)
    if found.kind != "separable":
        return blocks
    return blocks + separability.mistakes_allowed(
        mistake_bound(scene.points, scene.labels, scene.bias), learning, online, voice
    )


with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        inputs(page)
    scene = page.remember("scene", [*DATA, COLUMNS], lambda: scene_of(page), t)
    learning, rounding = page.remember("learning", link.LEARNING, lambda: compute(page, scene))
    found = page.remember("verdict", DATA, lambda: verdict(scene.points, scene.labels, scene.bias))
    voice, online = page.voice, page[link.RULE] == "online"
    homework = Homework(learning, scene.bias, voice, page[link.NOTATION] == "hagan")
    summary = separability.summary(found, scene.bias, voice)
    page.document = homework.document(scene.names, [summary], Fold(t(".tab.proof"), proof), rounding)
    with layout.answer:
        show(page.document.answer)
    current = min(page[link.UPDATE], len(learning.weights)) - 1
    with layout.working:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            tab = tabs(page, link.TAB)
            segments(page, link.NOTATION, hide_label=True)
        if tab == "table":
            show(homework.table(current // PAGE_ROWS * PAGE_ROWS))
            if len(learning.weights) > PAGE_ROWS:
                st.caption(t(".more_rows"))
        elif tab == "working":
            step_viewer(page, homework.steps())
        else:
            show(page.remember("proof", link.LEARNING, proof, voice))
        with st.container(horizontal=True):
            shared = {name: page.texts[name] for name in ("points", "labels", "columns")}
            carry(page, t(".onward"), "xor", page.links.get("xor", {}))
            carry(
                page,
                t(".to_trainer"),
                "mlp",
                shared | {"dataset": "own", "test": "0" if len(scene.labels) < 50 else "20"},
            )
            if shows_working(learning.samples) and len(classes_on(page)) <= 2:
                own = {name: page.texts[name] for name in ("rule", "rate", "w", "bias")} | {
                    "own": shared["points"],
                    "labels": shared["labels"],
                }
                carry(page, t("common.practise"), "practice", {"topic": "perceptron", **own})
    with layout.picture:
        stage, on_click = st.container(), None
        if scene.points.shape[1] == 2 and len(classes_on(page)) <= 2:
            names = [scene.names.get(sign, str(sign)) for sign in (-1, 1)]
            on_click = brush(page, link.POINTS, LABELS, scene.places, names)
    with stage:
        if tab == "proof" and scene.points.shape[1] <= 3:
            plot(page, scene.verdict(found), "verdict", on_click)
        else:
            film = page.remember(
                "film",
                [*link.LEARNING, COLUMNS],
                lambda: scene.film(learning, current),
                t,
                len(learning.weights) > MAX_FRAMES and current,
            )
            player(
                page,
                film,
                link.LEARNING,
                mark=current,
                autoplay=current == 0,
                on_click=on_click,
                on_pause=lambda n: page.set(step=(len(learning.causes) if n is None else n) + 1),
            )
