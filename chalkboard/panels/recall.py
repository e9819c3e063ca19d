"""The parts of the recall page: the stored pictures, the probe, and the experiments."""

import streamlit as st

from algorithms.recall import Attempt
from chalkboard.edits.actions import doing
from chalkboard.figures import recall as figures
from chalkboard.lessons import recall as lesson
from chalkboard.links import recall as link
from chalkboard.links.spec import SEED
from chalkboard.notation.pictures import MAX_PICTURES, MAX_SIDE, MIN_SIDE
from chalkboard.text import sub
from chalkboard.widgets.controls import (
    button,
    command_menu,
    control,
    numbered_choice,
    rarely_needed,
    row_of,
    segments,
    slider,
)
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.pieces import work_on
from chalkboard.widgets.pixels import Picture, pixels
from chalkboard.widgets.show import plot, show
from chalkboard.widgets.state import Page


def drawing_board(page: Page) -> None:
    typed = page.typed
    stored, names = typed[link.PICTURES], lesson.typed_names(typed)
    board = [Picture(sub("p", q + 1), p.ravel(), True, name=names[q]) for q, p in enumerate(stored)]
    pixels(page, "board", board, stored.shape[2], max(88, 11 * stored.shape[2]), lesson.paint, MAX_PICTURES)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        numbered_choice(page, link.PROBE, lesson.names(typed))
        slider(page, link.NOISE)
        control(page, link.HIDE)
        if typed.value_or_default(link.HIDE) != "none":
            segments(page, link.HIDDEN)


def typed_patterns(page: Page) -> None:
    editor(page, Part(link.PATTERNS, "p", blank="1"))
    editor(page, Part(link.START, suggested=page.typed.cells(link.PATTERNS)[:1]))


def more_controls(page: Page) -> None:
    t = page.t
    with rarely_needed(page, link.SOURCE) as shown:
        if shown:
            segments(page, link.SOURCE, label=False)
        if shown and not lesson.is_typed(page.typed):
            sides = [(side, str(side)) for side in range(MIN_SIDE, MAX_SIDE + 1)]
            side = page.typed[link.PICTURES].shape[2]
            command_menu(page, "side", t(".side"), doing(lesson.resize_pictures), sides, side)
            control(page, SEED)
            control(page, link.CORRELATION)
            button(page, t(".randomise"), doing(lesson.randomise_pictures))


def probe_and_outputs(page: Page, attempt: Attempt) -> None:
    t, probe = page.t, attempt.probe
    row = [Picture(t(".probe"), probe.values, True, probe.hidden, probe.flips)]
    if attempt.mode != "label":
        row += [
            Picture(t(f"common.rule.{rule}"), each.output, wrong=attempt.wrong(rule))
            for rule, each in attempt.recalls.items()
        ]
    pixels(page, "damaged", row, attempt.pictures.shape[2], 196, lesson.damage)
    st.caption(t(".legend", flips=int(probe.flips.sum())))


def noise_experiment(page: Page) -> None:
    t = page.t
    if page[link.MODE] in ("label", "async"):
        st.info(t(".pictures_only"))
    else:
        show([t(".noise_text", probes=lesson.PROBES_PER_LEVEL)])
        plot(page, figures.against_noise(lesson.against_noise(page), t), "against_noise")


def capacity_experiment(page: Page) -> None:
    t = page.t
    row_of(page, link.SIZE, link.TRIALS)
    size, percent, job = page[link.SIZE], page[link.NOISE], lesson.capacity_sweep(page)
    if work_on(page, job):
        show([t(".one_pass_text", percent=percent)])
        plot(page, figures.bit_errors(job.result, size, percent, t), "bits")
        show([t(".hopfield_text")])
        plot(page, figures.hopfield(job.result, size, t), "hopfield")
