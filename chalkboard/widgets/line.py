"""The one way in for inputs: a message at the top of each run, and the reply at its end."""

import time

import streamlit as st

from chalkboard.edits.exchange import LONG, Exchange, MissingText, from_link, from_message
from chalkboard.links.spec import UNSAVED, Spec
from chalkboard.widgets.components import install, mount, raw_mount
from chalkboard.widgets.controls import box_data
from chalkboard.widgets.state import Page, Session, session_on

MAX_WAIT_SECONDS = 20
LARGE_CHARACTERS = 300_000


def is_large(spec: Spec) -> bool:
    """Whether this run has a large table to work on, before the message has been read."""
    message = st.session_state.get(f"{spec.name}-line", {}).get("message") or {"edits": [], "long": {}}
    files = [edit["file"].get("content", "") for edit in message["edits"] if edit.get("file")]
    texts = [*files, *message["long"].values(), *session_on(spec.name).long_texts.values()]
    return sum(map(len, texts)) > LARGE_CHARACTERS


def receive(spec: Spec) -> Page:
    install()
    session = session_on(spec.name)
    about = {"page": spec.name, "views": [f.name for f in spec.fields if f.view]}
    with st.container(key="line"):
        message = raw_mount("line", f"{spec.name}-line", about, on_message_change=lambda: None).get("message")
        try:
            exchange = _exchange(spec, session, message)
        except MissingText:
            exchange = from_link(spec, st.query_params.to_dict() | {UNSAVED: "1"}, _browser_language())
            asking = {"page": spec.name, "language": exchange.language, "at": time.time()}
            raw_mount("asking", f"{spec.name}-asking", asking)
            _wait_for_another_message()
    session.exchange = exchange
    return Page(spec, session, exchange)


def reply(page: Page) -> None:
    """Acknowledges the message. An unreadable input whose control is not on show gets a box here."""
    strays = [
        box_data(page, field)
        for field in page.spec.fields
        if field.name not in page.drawn and page.typed.error_in(field) and len(page.typed.text(field)) < LONG
    ]
    mount(
        page,
        "reply",
        "reply",
        {
            "reply": page.exchange.reply(page.spec, page.session.long_texts),
            "strays": strays,
            "unfinished": page.unfinished,
        },
    )


def _exchange(spec: Spec, session: Session, message: dict[str, object] | None) -> Exchange:
    if message is None:
        link = st.query_params.to_dict()
        # The first release wrote 1, which names nothing that a tab could hold.
        if link.get(UNSAVED, "1") != "1":
            raise MissingText
        return from_link(spec, link, _browser_language())
    if session.exchange and session.exchange.number == message["number"]:
        return session.exchange
    return from_message(spec, message, session.long_texts, session.cache)


def _browser_language() -> str:
    return (st.context.locale or "en")[:2]


def _wait_for_another_message() -> None:
    """Ending the run would clear the page. Reading the session state is where a new message ends it."""
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while "session" in st.session_state and time.monotonic() < deadline:
        time.sleep(0.05)
