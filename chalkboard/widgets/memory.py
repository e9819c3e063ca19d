"""The parts of the recall page: the stored pictures, the probe, and the experiments."""

import numpy as np
import streamlit as st

from algorithms import capacity, pictures
from algorithms.numbers import Array
from chalkboard.explain.recall import Attempt
from chalkboard.figures import recall as figures
from chalkboard.figures.parts import sub
from chalkboard.links import recall as link
from chalkboard.links.spec import SEED
from chalkboard.notation.pictures import MAX_PICTURES, MAX_SIDE, MIN_SIDE, write_pictures
from chalkboard.widgets.controls import control, row_of, synced_key, unfolded
from chalkboard.widgets.pieces import Job, work_on
from chalkboard.widgets.pixels import Picture, pixels
from chalkboard.widgets.show import plot
from chalkboard.widgets.state import Page

PROBES_PER_LEVEL = 400


def names_of(page: Page) -> list[str]:
    return [name or sub("p", q + 1) for q, name in enumerate(_typed_names(page))]


def drawing_board(page: Page) -> None:
    stored = page[link.PICTURES]

    def edited(drawn: Array, names: list[str]) -> None:
        page.set(pictures=write_pictures(drawn), names=link.NAMES.write(names))

    board = [
        Picture(sub("p", q + 1), p.ravel(), True, name=name)
        for q, (p, name) in enumerate(zip(stored, _typed_names(page), strict=True))
    ]
    pixels(page, "board", board, stored.shape[2], max(88, 11 * stored.shape[2]), edited, MAX_PICTURES)


def more_controls(page: Page) -> None:
    stored = page[link.PICTURES]

    def randomise() -> None:
        page.set(**link.stored(pictures.correlated(stored.shape, page[link.CORRELATION] / 100, page[SEED])))

    def resize() -> None:
        # Always from the pictures as they were drawn, so that going back to their size restores them.
        resized, drawn = page.scratch.get("resized", (None, stored))
        drawn = drawn if resized == page.texts[link.PICTURES.name] else stored
        page.set(pictures=write_pictures(pictures.resized(drawn, st.session_state[key])), flips="")
        page.scratch["resized"] = page.texts[link.PICTURES.name], drawn

    with (
        unfolded(page.t(".more"), "fold-more") as fold,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        if fold.open:
            key = synced_key(page, "side", stored.shape[2])
            st.number_input(page.t(".side"), MIN_SIDE, MAX_SIDE, key=key, on_change=resize)
            control(page, SEED)
            control(page, link.CORRELATION)
            st.button(page.t(".randomise"), key="randomise", on_click=randomise)


def probe_and_outputs(page: Page, attempt: Attempt) -> None:
    t, probe = page.t, attempt.probe

    def edited(drawn: Array, _: list[str]) -> None:
        under_cover = np.isin(np.arange(len(probe.values)) + 1, page[link.FLIPS])
        flips = np.where(probe.hidden, under_cover, drawn[0].ravel() != probe.noisy)
        page.set(flips=",".join(map(str, np.flatnonzero(flips) + 1)))

    row = [Picture(t(".probe"), probe.values, True, probe.hidden, probe.flips)]
    if attempt.mode != "label":
        row += [
            Picture(t(f"common.rule.{rule}"), each.output, wrong=attempt.wrong(rule))
            for rule, each in attempt.recalls.items()
        ]
    pixels(page, "probe", row, attempt.pictures.shape[2], 168, edited)
    st.caption(t(".legend", flips=int(probe.flips.sum())))


def noise_experiment(page: Page, attempt: Attempt) -> None:
    t, patterns = page.t, attempt.pictures.reshape(len(attempt.pictures), -1)
    if attempt.mode == "label":
        st.info(t(".pictures_only"))
        return

    def measure() -> dict[str, capacity.Estimate]:
        options = attempt.mode == "repeat", PROBES_PER_LEVEL, page[SEED]
        return {
            rule: capacity.against_noise(memory, patterns, *options)
            for rule, memory in attempt.memories.items()
        }

    st.markdown(t(".noise_text", probes=PROBES_PER_LEVEL))
    plot(
        page,
        figures.against_noise(page.remember("noise", [link.PICTURES, link.MODE, SEED], measure), t),
        "noise",
    )


def capacity_experiment(page: Page) -> None:
    t = page.t
    row_of(page, link.SIZE, link.TRIALS)
    size, percent = page[link.SIZE], page[link.NOISE]

    def begin() -> Job[dict[str, list[list[float]]]]:
        results: dict[str, list[list[float]]] = {}
        return Job(results, capacity.sweep(results, size, percent, page[link.TRIALS], page[SEED]))

    job = page.remember("capacity", [link.SIZE, link.TRIALS, link.NOISE, SEED], begin)
    if work_on(page, job):
        st.markdown(t(".one_pass_text", percent=percent))
        plot(page, figures.bit_errors(job.result, size, percent, t), "bits")
        st.markdown(t(".hopfield_text"))
        plot(page, figures.hopfield(job.result, size, t), "hopfield")


def _typed_names(page: Page) -> list[str]:
    count = len(page[link.PICTURES])
    return (page[link.NAMES] + [""] * count)[:count]
