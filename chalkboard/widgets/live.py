"""The quick line. While a drag lasts, a fragment redraws the answer and sends the views their new data.

It only previews: the same edits reach the page by widgets/line.py once the hand rests or lets go.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from algorithms.errors import InputError
from chalkboard.edits.exchange import MissingText, from_message
from chalkboard.explain.document import Block
from chalkboard.links.inputs import Inputs
from chalkboard.widgets.components import raw_mount
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page
from chalkboard.widgets.threads import free_pool_at_thread_end
from chalkboard.widgets.turns import PREVIEWS

Say = Callable[[Inputs], Sequence[Block]]


def answer(page: Page, say: Say, blocks: Sequence[Block] | None = None) -> None:
    """Shows what `say` makes of the inputs, also during a drag. At rest, `blocks` may stand for it."""
    _answer(page, [say(page) if blocks is None else blocks], say)


@st.fragment
def _answer(page: Page, last: list[Sequence[Block]], say: Say) -> None:
    free_pool_at_thread_end()
    key = f"{page.spec.name}-preview"
    reply: dict[str, object] = {"page": page.spec.name}
    message = st.session_state.get(key, {}).get("message")
    # A run of the whole page gets here before its views are drawn, and makes no preview.
    if page.complete and message and message["number"] > page.exchange.number:
        reply["number"] = message["number"]
        try:
            with PREVIEWS.mine():
                inputs = _inputs(page, message)
                views = {view: redraw(inputs) for view, redraw in page.redraws.items()}
                last[0], reply["views"] = say(inputs), views
        except (InputError, MissingText):
            pass  # The last answer stays, dimmed, and the page itself gives the reason.
    raw_mount("preview", key, reply, on_message_change=lambda: None)
    show(last[0], "answer")


def _inputs(page: Page, message: Mapping[str, Any]) -> Inputs:
    session = page.session
    exchange = from_message(page.spec, message, session.long_texts, session.cache)
    return Inputs(page.spec, exchange.texts, exchange.language, session.cache)
