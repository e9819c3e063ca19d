"""Long work, done a piece in each run so that the page answers meanwhile."""

import time
from typing import Any

import streamlit as st

from chalkboard.lessons.common import Job
from chalkboard.widgets.state import Page

PIECE_SECONDS = 0.4


def work_on(page: Page, job: Job[Any], label: str = "") -> bool:
    """Do one piece and show the progress. True once the job is done."""
    deadline = time.monotonic() + PIECE_SECONDS
    # Reading the session state is where Streamlit ends a run that another has replaced.
    while not job.done and "session" in st.session_state and time.monotonic() < deadline:
        job.step()
    if job.error:
        raise job.error.at()
    if not job.done:
        page.unfinished = True
        st.progress(min(job.share, 1.0), label or page.t("common.progress", percent=int(100 * job.share)))
    return job.done
