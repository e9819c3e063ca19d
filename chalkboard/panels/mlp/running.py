"""The trainer's run, and its verdict."""

import streamlit as st

from algorithms.runs import Run
from chalkboard.edits.actions import assign, doing
from chalkboard.explain import mlp as explain
from chalkboard.lessons import mlp as lesson
from chalkboard.lessons.mlp_edits import stop_training, train_further
from chalkboard.widgets.controls import button
from chalkboard.widgets.live import answer
from chalkboard.widgets.pieces import work_on
from chalkboard.widgets.state import Page


def train(page: Page) -> Run:
    """Shows the run so far: its outcome, why it failed if it did, and what can be done next."""
    t, job, session = page.t, lesson.training(page), page.session
    with st.container(horizontal=True, vertical_alignment="center"):
        if not work_on(page, job):
            button(page, t(".stop_now"), doing(stop_training))
    run = lesson.run_so_far(page) if page.unfinished else lesson.finished_run(page)
    reason, pinned = None if page.unfinished else lesson.diagnosis(page), session.pinned
    page.document = lesson.document(page, run if page.unfinished else None)
    beside = [explain.pinned(pinned, t)] if pinned else []
    answer(
        page, lambda now: [explain.verdict(lesson.quick_run(now), t), *beside], page.document.answer + beside
    )
    if page.unfinished:
        # Streamlit keeps what a run does not replace, and the last run's buttons would act on this one.
        st.empty()
        return run
    with st.container(horizontal=True, vertical_alignment="center", key="next_moves"):
        if reason:
            remedy = lesson.changes_to(run, reason.settings, reason.seed)
            button(page, t(f".remedy.{reason.cause}"), doing(assign, texts=remedy), "primary")
        if not reason or reason.cause != "unfinished":
            button(page, t(".further"), doing(train_further), "quiet")
        st.button(
            t(".unpin" if pinned else ".pin"),
            key="pin",
            type="tertiary",
            on_click=lambda: setattr(session, "pinned", None if pinned else run),
        )
    return run
