"""What every page has: a title, examples, tasks, and errors put into words."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algorithms.errors import InputError
from chalkboard.explain.listing import source_of
from chalkboard.lessons.talks import Talk
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import PRESENT, Spec
from chalkboard.widgets import line
from chalkboard.widgets.components import STATIC, mount
from chalkboard.widgets.controls import unfolded
from chalkboard.widgets.guide import guide
from chalkboard.widgets.lecture import lecture
from chalkboard.widgets.navigation import navigation
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page
from chalkboard.widgets.takeaway import toolbar
from chalkboard.widgets.threads import free_pool_at_thread_end
from chalkboard.widgets.turns import LARGE_TABLES

FLUSH_SECONDS = 0.05


@dataclass(frozen=True)
class Layout:
    inputs: DeltaGenerator
    answer: DeltaGenerator
    working: DeltaGenerator
    picture: DeltaGenerator


@contextmanager
def open_page(
    spec: Spec,
    talk: Callable[[Inputs], Talk] | None = None,
    split: tuple[int, int] = (1, 1),
    working_under_picture: bool = False,
) -> Iterator[tuple[Page, Layout]]:
    """The body draws its inputs first. If they give no answer, it is run again on the last that did.

    In a lecture the `talk` is shown, and the body is not run.
    """
    with (
        LARGE_TABLES.mine() if line.is_large(spec) else nullcontext(),
        _framed(spec, talk, split, working_under_picture) as (page, layout),
    ):
        yield page, layout
    if page.unfinished:
        # A new run discards whatever the last has not yet sent, and the reply is the last thing drawn.
        time.sleep(FLUSH_SECONDS)
        st.rerun()


@contextmanager
def _framed(
    spec: Spec, talk: Callable[[Inputs], Talk] | None, split: tuple[int, int], working_under_picture: bool
) -> Iterator[tuple[Page, Layout]]:
    page = start(spec)
    if talk and page[PRESENT]:
        _present(page, talk)
    navigation(page)
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(page.t(".title"), anchor=False, width="stretch")
    left, right = st.container(key="board").columns(split, gap="medium")
    with left.container(key="lead", gap="xsmall"):
        show([page.t(".lead")])
        replies, notices = st.container(key="reply"), st.container()
    with left.container(key="intro"):
        _examples(page)
    tasks = right.container(key="guide")
    inputs, answer, picture = (
        left.container(key="inputs"),
        left.container(key="answer"),
        right.container(key="picture"),
    )
    layout = Layout(
        inputs, answer, (right if working_under_picture else left).container(key="working"), picture
    )
    try:
        yield page, layout
    except InputError as error:
        _fall_back(page, error)
        _report(page, error, layout.answer)
    except Exception:
        with replies:
            line.reply(page)
        raise
    else:
        if not (fault := page.exchange.fault):
            page.keep_as_good()
        elif page.blamed not in page.drawn and not page.typed.error_in(spec.by_name[str(page.blamed)]):
            layout.inputs.error(page.t.error(fault))
    for notice in page.exchange.effects.notices:
        notices.warning(page.t.error(notice))
    with heading:
        toolbar(page)
    if not st.context.is_embedded:
        with tasks:
            guide(page)
    _code(page)
    # Callbacks keep the page alive, and must not keep its results.
    page.document, page.complete = None, True
    _footer(page)
    with replies:
        line.reply(page)


def start(spec: Spec) -> Page:
    free_pool_at_thread_end()
    _freeze_imports(spec.name)
    st.html(_style_sheet())
    page = line.receive(spec)
    st.set_page_config(f"{page.t('.name')} · Neural Chalkboard", layout="wide")
    return page


@contextmanager
def guarded(page: Page, where: DeltaGenerator | None = None) -> Iterator[None]:
    """For a part that the answer can do without. While an input of it is unfit, it stays in place."""
    try:
        yield
    except InputError as error:
        if _is_unreadable(page, error) or error.values.get("field") in page.changed:
            _fall_back(page, error)
        _report(page, error, where or st.container())


def _is_unreadable(page: Page, error: InputError) -> bool:
    field = page.spec.by_name.get(str(error.values.get("field")))
    return bool(field and page.typed.error_in(field))


def _fall_back(page: Page, error: InputError) -> None:
    # A link has no earlier answer, and is read afresh in each run.
    if page.can_fall_back:
        page.exchange.fault = error.at()
        st.rerun()


def _report(page: Page, error: InputError, place: DeltaGenerator) -> None:
    if _is_unreadable(page, error):
        place.info(page.t("common.waiting"))
    else:
        place.error(page.t.error(error))


@cache
def _freeze_imports(page: str) -> None:
    """Frozen, a page's modules are not walked by each full garbage collection."""
    gc.collect()
    gc.freeze()


@cache
def _style_sheet() -> str:
    return "<style>" + (STATIC / "page.css").read_text(encoding="utf-8") + "</style>"


def _examples(page: Page) -> None:
    examples, texts = page.spec.examples, page.exchange.texts
    # Examples that are just the first field's options go by those options' names.
    table = "examples" if page.t.has(f".examples.{next(iter(examples))}") else page.spec.fields[0].name
    data = {
        "label": page.t("common.examples"),
        "labelled": False,
        "plain": page.spec.plain,
        "options": [[name, page.t(f".{table}.{name}")] for name in examples],
        "value": next((name for name, link in examples.items() if page.spec.same_problem(link, texts)), ""),
    }
    mount(page, "examples", "examples", data)


def _code(page: Page) -> None:
    with unfolded(page.t("common.code"), "fold-code") as fold:
        if fold.open and page.document:
            st.caption(page.t("common.code_lead"))
            st.code("\n\n\n".join(map(source_of, page.document.program.core)), language="python")


def _footer(page: Page) -> None:
    with st.container(key="footer"):
        show([f"## {page.t('common.idea')}", page.t(".idea")])


def _present(page: Page, talk: Callable[[Inputs], Talk]) -> None:
    """Ends the run, unless the inputs give no answer: the whole page then says why."""
    try:
        lecture(page, talk)
    except InputError as error:
        _fall_back(page, error)
        return
    if not page.exchange.fault:
        page.keep_as_good()
    page.complete = True
    line.reply(page)
    st.stop()
