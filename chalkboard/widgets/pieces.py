"""Long work, done a piece in each run so that the page answers meanwhile."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

import streamlit as st

from algorithms.errors import InputError
from chalkboard.widgets.state import Page

T = TypeVar("T")

PIECE_SECONDS = 0.4


@dataclass
class Job(Generic[T]):
    """`steps` fills in `result`, giving the share that is done."""

    result: T
    steps: Iterator[float]
    share: float = 0
    done: bool = False
    error: InputError | None = None
    # A run that an edit has replaced may still be inside a step.
    lock: Lock = field(default_factory=Lock)


def work_on(page: Page, job: Job[T]) -> bool:
    """Do one piece and show the progress. True once the job is done."""
    deadline = time.monotonic() + PIECE_SECONDS
    while not job.done:
        with job.lock:
            try:
                job.share = next(job.steps)
            except StopIteration:
                job.done = True
            except InputError as error:
                job.done, job.error = True, error
        # Reading the session state is where Streamlit ends a run that an edit has replaced.
        if st.session_state["page"] != page.spec.name or time.monotonic() > deadline:
            break
    if job.error:
        raise job.error.at()
    if not job.done:
        page.unfinished = True
        st.progress(min(job.share, 1.0), page.t("common.progress", percent=int(100 * job.share)))
    return job.done
