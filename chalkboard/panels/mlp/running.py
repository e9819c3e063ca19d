"""The trainer's run, its verdict, and the experiments on a run that failed."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algorithms.runs import Run
from chalkboard.edits.actions import assign, doing, setting
from chalkboard.explain import diagnosis
from chalkboard.explain import mlp as explain
from chalkboard.lessons import mlp as lesson
from chalkboard.lessons.mlp_edits import pin, stop_training, train_further
from chalkboard.links import mlp as link
from chalkboard.widgets.controls import button
from chalkboard.widgets.live import answer
from chalkboard.widgets.pieces import work_on
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page


def train(page: Page) -> tuple[Run, Run | None]:
    """Shows the run so far, and gives it with any pinned one."""
    t, other, pinned = page.t, lesson.pinned(page), None
    with st.container(horizontal=True, vertical_alignment="center"):
        if not work_on(page, lesson.training(page)):
            button(page, t(".stop_now"), doing(stop_training))
        elif other and work_on(page, lesson.training(other)):
            pinned = lesson.finished_run(other)
    done = lesson.training(page).done
    run = lesson.finished_run(page) if done else lesson.run_so_far(page)
    page.document = lesson.document(page, run, done)
    answer(page, lambda now: [lesson.quick_verdict(now)], page.document.answer)
    return run, pinned


def compared(page: Page, pinned: Run | None) -> None:
    if pinned and (other := lesson.pinned(page)):
        show([explain.pinned(pinned, lesson.data_name(other, page.t), page.t)])


def next_moves(page: Page) -> DeltaGenerator | None:
    """Draws what can be done next. If experiments must come first, gives the place for `experiment`."""
    job = None if page.unfinished else lesson.experiments(page)
    if page.unfinished or (job and not job.done):
        # Streamlit keeps what a run does not replace, and the last run's buttons would act on this one.
        place = st.empty()
        return None if page.unfinished else place
    with st.container(key="next_moves"):
        _findings_and_buttons(page)
    return None


def experiment(page: Page, place: DeltaGenerator) -> None:
    """Comes last, so that the verdict and the picture are on screen meanwhile."""
    job = lesson.experiments(page)
    assert job
    with place.container(key="next_moves"):
        if work_on(page, job, page.t(".experimenting")):
            _findings_and_buttons(page)


def _findings_and_buttons(page: Page) -> None:
    t, job, trial = page.t, lesson.experiments(page), None
    if job:
        show(diagnosis.findings(job.result, t))
        page.document, trial = lesson.document(page), job.result.cure or job.result.improvement
    with st.container(horizontal=True, vertical_alignment="center"):
        if job and trial:
            remedy = lesson.changes_to(job.result.run, trial.change.settings, trial.change.seed)
            button(page, diagnosis.remedy(trial.change, t), doing(assign, texts=remedy), "primary")
        button(page, t(".further"), doing(train_further), "quiet")
        pinned = bool(page[link.PIN])
        button(
            page, t(".unpin" if pinned else ".pin"), setting(link.PIN, {}) if pinned else doing(pin), "quiet"
        )
