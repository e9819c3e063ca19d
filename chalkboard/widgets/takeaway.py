"""The menus beside the title: how numbers are shown, exports, and sharing."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from chalkboard.edits.actions import MAX_SAVED_MEGABYTES, assign, doing
from chalkboard.explain.document import Document, Voice, frame
from chalkboard.explain.export import FORMATS
from chalkboard.explain.notebook import as_notebook
from chalkboard.lessons.common import illustrated
from chalkboard.links.spec import DIGITS, NUMBERS, PRESENT, STEP, fits_in_link, query, save
from chalkboard.notation import latex, plain
from chalkboard.widgets.components import mount
from chalkboard.widgets.controls import button, control, segments
from chalkboard.widgets.state import Page
from chalkboard.widgets.threads import apart

COPY_FORMS = {"LaTeX": latex.as_latex, "NumPy": plain.as_numpy, "MATLAB": plain.as_matlab}
MAX_COPY_CHARACTERS = 20_000


def toolbar(page: Page) -> None:
    mount(page, "undo", "undo", {}, width="content")
    if PRESENT.name in page.spec.by_name:
        button(page, page.t("common.present"), doing(assign, texts={PRESENT.name: "1", STEP.name: "1"}))
    menus: dict[str, Callable[[Page], None]] = {"numbers": _numbers, "export": _export, "share": _share}
    for name, fill in menus.items():
        idle = name == "export" and (page.document is None or page.exchange.fault is not None)
        with st.popover(
            page.t(f"common.menu.{name}"), key=f"menu-{name}", on_change="rerun", disabled=idle
        ) as menu:
            if getattr(menu, "open", False):
                fill(page)


def download(label: str, build: Callable[[], str], file_name: str) -> None:
    def contents() -> bytes:
        # Excel reads a CSV as UTF-8 only if it starts with the byte-order mark.
        return apart(build).encode("utf-8-sig" if file_name.endswith(".csv") else "utf-8")

    st.download_button(label, contents, file_name, on_click="ignore", key=f"save-{file_name}")


def every_export(page: Page) -> list[tuple[str, Callable[[], str]]]:
    """Each file and each copied form that the Export menu offers, for tests and benchmarks to sweep."""
    if not (document := page.document):
        return []
    whole = illustrated(document, page)
    found: list[tuple[str, Callable[[], str]]] = [
        (ending, partial(write, whole, page.voice)) for ending, write in FORMATS.items()
    ]
    found += [(name, build) for _, build, name in _files(page, document)]
    for name, matrix in document.results().items():
        found += [(f"{name} as {form}", partial(write, matrix)) for form, write in COPY_FORMS.items()]
    return found


def _files(page: Page, document: Document) -> Iterator[tuple[str, Callable[[], str], str]]:
    t = page.t
    if document.program.template:
        notebook = partial(as_notebook, document.title, document.program, t)
        yield t("common.notebook.name"), notebook, f"{page.spec.name}.ipynb"
    for name, rows in document.tables.items():
        table = partial(lambda build: plain.as_csv(build()), rows)
        yield f"{t(f'.table.{name}')} (CSV)", table, f"{name}.csv"
    for name, build in document.files.items():
        yield t(f".file.{name.partition('.')[0]}"), build, name


def document_downloads(document: Document, voice: Voice, name: str) -> None:
    with st.container(horizontal=True):
        for ending, write in FORMATS.items():
            download(voice.t(f"common.format.{ending}"), partial(write, document, voice), f"{name}.{ending}")


def _numbers(page: Page) -> None:
    segments(page, NUMBERS)
    control(page, DIGITS)


def _export(page: Page) -> None:
    t, document = page.t, page.document
    if document is None or page.exchange.fault:
        return
    st.markdown(t("common.export_document"))
    document_downloads(
        document if page.unfinished else illustrated(document, page), page.voice, page.spec.name
    )
    for offered in _files(page, document):
        download(*offered)
    results = {name: matrix for name, matrix in document.results().items() if matrix.size}
    if results:
        name = st.selectbox(t("common.export_result"), list(results), filter_mode=None)
        form = st.segmented_control(t("common.export_form"), list(COPY_FORMS), default="LaTeX", required=True)
        text = COPY_FORMS[form](results[name])
        if len(text) <= MAX_COPY_CHARACTERS:
            st.code(text, language=None, wrap_lines=True, height="content" if len(text) < 400 else 160)
        else:
            download(t("common.save_text"), lambda: text, "result.txt")
        download(
            "CSV",
            lambda: plain.as_csv(frame(results[name], range(results[name].shape[1])), False),
            "result.csv",
        )


def _share(page: Page) -> None:
    t = page.t
    # Every input is spelled out, so that a later change of defaults cannot alter the link.
    texts = {field.name: page.typed.text(field) for field in page.spec.fields}
    link = texts | {"lang": t.language}
    if fits_in_link(link):
        st.markdown(t("common.share_link"))
        st.code(
            f"{st.context.url or page.spec.name}?{query(link)}", language=None, wrap_lines=True, height=130
        )
    else:
        st.info(t("common.share_too_large"))
    download(
        t("common.save_file"),
        partial(save, page.spec.name, texts),
        f"{page.spec.name}.chalkboard.json",
    )
    mount(page, "opener", "opener", {"maxBytes": MAX_SAVED_MEGABYTES * 10**6})
