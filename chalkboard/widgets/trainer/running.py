"""The trainer's settings, the run that they give, and its verdict."""

import numpy as np
import streamlit as st

from algorithms.datasets import Data
from algorithms.diagnosis import diagnose
from algorithms.limits import safe_floats
from algorithms.network import weight_count
from algorithms.numbers import to_float
from algorithms.training import Run, Settings, Training, check_work, initial_weights, work
from chalkboard.explain import mlp as explain
from chalkboard.explain.document import Block
from chalkboard.links import mlp as link
from chalkboard.links.spec import SEED
from chalkboard.widgets.controls import control, row_of
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.pieces import Job, work_on
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page, touch


def method_controls(page: Page) -> None:
    row_of(page, link.OPTIMISER, link.LOSS, link.START)
    row_of(page, link.BATCH, link.L1, link.L2)
    control(page, link.STOP)


def typed_start(page: Page, data: Data) -> None:
    st.caption(page.t(".typed_order"))
    editor(page, Part(link.WEIGHTS, suggested=[[str(u)] for u in _suggested_start(page, data)]))


def settings_of(page: Page, data: Data) -> Settings:
    start = None
    if page[link.START] == "zero":
        start = (0.0,) * weight_count(data.sizes(page[link.HIDDEN]))
    elif page[link.START] == "typed":
        start = tuple(safe_floats(page[link.WEIGHTS]).tolist() or _suggested_start(page, data))
    return Settings(
        hidden=page[link.HIDDEN],
        activation=page[link.ACTIVATION],
        optimiser=page[link.OPTIMISER],
        cross_entropy=page[link.LOSS] == "cross_entropy",
        rate=to_float(page[link.RATE]),
        epochs=page[link.EPOCHS],
        batch=page[link.BATCH],
        l1=to_float(page[link.L1]),
        l2=to_float(page[link.L2]),
        stop_when_solved=page[link.STOP],
        start=start,
    )


def train(page: Page, data: Data) -> Run:
    """The run so far. Only a change of epochs carries on from the last run; any other starts afresh."""
    settings = settings_of(page, data)

    def begin() -> Job[Training]:
        training = Training(data, settings, [page[SEED]])
        return Job(training, training.pieces())

    def still_leads_there(job: Job[Training]) -> bool:
        with job.lock:
            if job.result.epoch <= settings.epochs != job.result.settings.epochs:
                job.result.end_at(settings.epochs)
                job.steps, job.done = job.result.pieces(), False
            return job.result.settings.epochs == settings.epochs

    check_work(settings.epochs, work(data, settings))
    job = page.remember("training", [*link.DATA, *link.METHOD], begin)
    if not still_leads_there(job):
        page.scratch.pop("training", None)
        job = page.remember("training", [*link.DATA, *link.METHOD], begin)
    training = job.result
    with st.container(horizontal=True, vertical_alignment="center"):
        if not work_on(page, job):
            st.button(
                page.t(".stop_now"), key="stop_now", on_click=lambda: page.set(epochs=max(training.epoch, 1))
            )
    with job.lock:
        return training.run()


def verdict(page: Page, run: Run, notes: list[str]) -> list[Block]:
    """Shows the outcome, why it failed if it did, and what can be done next."""
    t, summary = page.t, explain.verdict(run, page.t)
    diagnosis = (
        None if page.unfinished else page.remember("diagnosis", link.RUN, lambda: diagnose(run, page[SEED]))
    )
    blocks: list[Block] = [summary, *([explain.why(diagnosis, t)] if diagnosis else []), *notes]
    pinned = page.scratch.get("pinned")
    show(blocks + ([explain.pinned(pinned, t)] if pinned else []))

    def pin() -> None:
        touch()
        page.scratch["pinned"] = None if pinned else run

    with st.container(horizontal=True, key="next_moves"):
        if diagnosis:
            remedy = {
                name: ",".join(map(str, v)) if isinstance(v, tuple) else v
                for name, v in diagnosis.remedy.items()
            }
            st.button(
                t(f".remedy.{diagnosis.cause}"),
                key="remedy",
                type="primary",
                on_click=lambda: page.set(**remedy),
            )
        if page.unfinished:
            return blocks
        if not diagnosis or diagnosis.cause != "unfinished":
            further = min(2 * run.settings.epochs, link.EPOCHS.high)
            st.button(
                t(".further"),
                key="further",
                type="tertiary",
                on_click=lambda: page.set(epochs=further, stop=0),
            )
        st.button(t(".unpin" if pinned else ".pin"), key="pin", type="tertiary", on_click=pin)
    return blocks


def _suggested_start(page: Page, data: Data) -> list[float]:
    drawn = initial_weights(
        data.sizes(page[link.HIDDEN]), page[link.ACTIVATION], np.random.default_rng(page[SEED])
    )
    return list(map(float, drawn.round(2)))
