"""What every page has: navigation, title, examples, what-if prompts, and errors put into words."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algorithms.errors import InputError
from chalkboard.links.fields import Cells, Texts
from chalkboard.links.spec import PAGES, Spec, fits_in_link
from chalkboard.text import LANGUAGES
from chalkboard.widgets.components import STATIC, mount
from chalkboard.widgets.controls import correction, synced_key
from chalkboard.widgets.state import Page, script, send_to, touch
from chalkboard.widgets.takeaway import toolbar
from chalkboard.widgets.threads import free_pool_at_thread_end

# Moving about in an example does not make it another one.
VIEW_ONLY = ("tab", "view", "step", "all", "numbers", "digits", "epoch", "unit", "answers", "hints")


@dataclass(frozen=True)
class Layout:
    inputs: DeltaGenerator
    answer: DeltaGenerator
    working: DeltaGenerator
    picture: DeltaGenerator


@contextmanager
def open_page(spec: Spec, split: tuple[int, int] = (11, 9)) -> Iterator[tuple[Page, Layout]]:
    """The body draws its inputs first. If one cannot be used, the reason takes the answer's place."""
    page = start(spec)
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(page.t(".title"), anchor=False, width="stretch")
    with st.container(key="intro", gap="xsmall"):
        st.markdown(page.t(".lead"))
        _examples(page)
        _notices(page)
    left, right = st.container(key="board").columns(split, gap="medium")
    layout = Layout(
        left.container(key="inputs"),
        left.container(key="answer"),
        left.container(key="working"),
        right.container(key="picture"),
    )
    with guarded(page, layout.answer):
        yield page, layout
    with heading:
        toolbar(page)
    # Callbacks keep the page alive, and must not keep its results.
    page.document = None
    _footer(page)
    if page.unfinished:
        st.rerun()


def start(spec: Spec) -> Page:
    free_pool_at_thread_end()
    page = Page(spec)
    _freeze_imports(spec.name)
    st.set_page_config(f"{page.t('.name')} · Neural Chalkboard", layout="wide")
    st.html(_style_sheet())
    _navigation(page)
    return page


@contextmanager
def guarded(page: Page, where: DeltaGenerator | None = None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = where or st.container()
        if error.values.get("field") in page.reported:
            place.info(page.t("common.waiting"))
        else:
            place.error(page.t.error(error))


def carry(page: Page, label: str, target: str, link: Texts) -> None:
    """A way to another page that takes the learner's data along."""
    if fits_in_link(link):
        st.page_link(script(target), label=label + " →", query_params=link | {"lang": page.t.language})
    elif st.button(label + " →", type="tertiary", on_click=touch):
        send_to(target, link)


def experiment(page: Page, label: str, link: Texts) -> None:
    """A link that sets this page up. Back returns to the learner's own inputs."""
    carry(page, label, page.spec.name, link)


@cache
def _freeze_imports(page: str) -> None:
    """Frozen, a page's modules are not walked by each full garbage collection."""
    gc.collect()
    gc.freeze()


@cache
def _style_sheet() -> str:
    return "<style>" + (STATIC / "page.css").read_text(encoding="utf-8") + "</style>"


def _navigation(page: Page) -> None:
    def switch(language: str) -> None:
        touch()
        st.session_state["language"] = language

    with st.container(
        horizontal=True, wrap=False, vertical_alignment="center", gap="xxsmall", key="navigation"
    ):
        for name in () if st.context.is_embedded else ("home", *PAGES):
            label = page.t(f"{name}.name")
            st.page_link(
                script(name),
                label=f"**{label}**" if name == page.spec.name else label,
                query_params=page.link_to(name),
            )
        other = next(language for language in LANGUAGES if language != page.t.language)
        st.button(LANGUAGES[other], key="language_switch", on_click=switch, args=(other,))


def _examples(page: Page) -> None:
    examples = page.spec.examples

    def is_on_show(link: Texts) -> bool:
        return all(
            text == page.texts[name]
            for name, text in page.spec.complete(link).items()
            if name not in VIEW_ONLY
        )

    current = next((name for name, link in examples.items() if is_on_show(link)), None)
    key = synced_key(page, "example", current)

    def choose() -> None:
        page.load(examples.get(st.session_state[key] or current or "", page.texts))

    st.pills(
        page.t("common.examples"),
        list(examples),
        format_func=lambda name: page.t(f".examples.{name}"),
        key=key,
        on_change=choose,
        label_visibility="collapsed",
    )


def _notices(page: Page) -> None:
    for notice in page.notices:
        st.warning(page.t.error(notice))
    for field in page.spec.fields:
        if not isinstance(field, Cells) and (error := page.error_in(field)):
            correction(page, field, error)


def _footer(page: Page) -> None:
    t = page.t
    idea, prompts = st.container(key="footer").columns(2, gap="medium")
    idea.markdown(f"## {t('common.idea')}\n\n{t('.idea')}", anchors=False)
    with prompts.container(key="what_ifs", gap="xsmall"):
        st.markdown(f"## {t('common.what_if')}", anchors=False)
        for name, link in page.spec.what_ifs.items():
            st.page_link(
                script(page.spec.name), label=t(f".what_if.{name}"), query_params=link | {"lang": t.language}
            )
        mount(page, "to_top", "to_top", {})
