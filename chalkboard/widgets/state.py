"""One run of a page: the inputs that the browser sent, and those that the results are drawn from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from algorithms.errors import InputError
from chalkboard.edits.exchange import Exchange
from chalkboard.explain.document import Document, Voice
from chalkboard.lessons.common import voice
from chalkboard.links.fields import Field, Texts
from chalkboard.links.inputs import Cache, Inputs
from chalkboard.links.spec import Spec

Redraw = Callable[[Inputs], Mapping[str, object]]


@dataclass
class Session:
    """All that the server keeps for a visitor. It can all be made again from a message."""

    page: str
    exchange: Exchange | None = None
    long_texts: Texts = field(default_factory=dict)
    cache: Cache = field(default_factory=dict)
    # The results of the last inputs that gave an answer.
    good_cache: Cache = field(default_factory=dict)


def _drop_results(session: Session) -> None:
    session.cache.clear()
    session.good_cache.clear()


@st.cache_resource(scope="session", max_entries=1, on_release=_drop_results, show_spinner=False)
def _until_the_visitor_leaves(identity: int, _session: Session) -> Session:
    """Streamlit keeps a session long after its connection, but releases this at once."""
    return _session


def session_on(page: str) -> Session:
    """Results are kept for the open page only, which bounds what one visitor holds."""
    session: Session | None = st.session_state.get("session")
    if session is None or session.page != page:
        if session:
            # Streamlit keeps the callbacks of controls that are gone, and they reach the old session.
            vars(session).update(vars(Session(session.page)))
        session = st.session_state["session"] = Session(page)
    _until_the_visitor_leaves(id(session), session)
    return session


def language_in_use() -> str:
    session: Session = st.session_state["session"]
    return session.exchange.language if session.exchange else "en"


class Page(Inputs):
    """Controls show `typed`. Results read the page itself, which is the same unless `typed` gives no
    answer: the page is then drawn again from the last inputs that did, and marked as out of date.
    """

    def __init__(self, spec: Spec, session: Session, exchange: Exchange) -> None:
        self.session, self.exchange = session, exchange
        self.typed = Inputs(spec, exchange.texts, exchange.language, session.cache)
        self.document: Document | None = None
        # Set by long work, which goes on in another run once this one is drawn.
        self.unfinished = False
        # The fields whose control has been drawn, with any error beside it.
        self.drawn: set[str] = set()
        # For each view that follows a drag, how its data comes from the inputs so far.
        self.redraws: dict[str, Redraw] = {}
        self.complete = False
        self.has_editor = False
        views = {
            f.name: f.default_given(exchange.texts) if self.typed.error_in(f) else exchange.texts[f.name]
            for f in spec.fields
            if f.view
        }
        if exchange.fault and exchange.good:
            super().__init__(spec, exchange.good | views, exchange.language, session.good_cache)
        else:
            super().__init__(spec, exchange.texts | views, exchange.language, session.cache)

    @property
    def voice(self) -> Voice:
        return voice(self)

    @property
    def changed(self) -> list[str]:
        """The inputs that differ from the last ones that gave an answer."""
        good, texts = self.exchange.good, self.exchange.texts
        return [f.name for f in self.spec.fields if good and not f.view and good[f.name] != texts[f.name]]

    @property
    def can_fall_back(self) -> bool:
        return bool(self.changed) and not self.exchange.fault

    @property
    def blamed(self) -> str | None:
        """Where the fault stands: by the field that it names, or else by the one that was changed."""
        fault = self.exchange.fault
        return str(fault.values.get("field", self.changed[0])) if fault else None

    def error_beside(self, field: Field[Any]) -> InputError | None:
        """A control calls this as it is drawn."""
        self.drawn.add(field.name)
        return self.typed.error_in(field) or (self.exchange.fault if self.blamed == field.name else None)

    def keep_as_good(self) -> None:
        """A field that this run never needed may be unreadable, and keeps its earlier text."""
        earlier, texts = self.exchange.good or {}, self.exchange.texts
        self.exchange.good = {
            f.name: earlier.get(f.name, texts[f.name]) if self.typed.error_in(f) else texts[f.name]
            for f in self.spec.fields
        }
        self.session.good_cache = dict(self.session.cache)
