"""One visitor's inputs on one page, kept in step with the address bar."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from algorithms.errors import InputError
from chalkboard.explain.document import Document, Voice
from chalkboard.links.fields import Cells, Field, Texts
from chalkboard.links.spec import DIGITS, NUMBERS, Spec, fits_in_link
from chalkboard.notation.grid import Rows
from chalkboard.notation.latex import Printer
from chalkboard.text import LANGUAGES, Words

T = TypeVar("T")

# Stands in the address bar for inputs that are too large for it.
UNSAVED = "unsaved"


def touch() -> None:
    """Every control calls this. After a quick edit the browser's link can lag, and must not win."""
    st.session_state["touched"] = True


def script(page: str) -> str:
    return "app.py" if page == "home" else f"pages/{page}.py"


def send_to(page: str, link: Texts) -> None:
    """Open another page with these inputs, however large they are."""
    st.session_state["carried"] = link
    st.switch_page(script(page), query_params={"lang": st.session_state["language"]})


class Page:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.document: Document | None = None
        self.notices: list[InputError] = []
        # Set by long work, which goes on in another run once this one is drawn.
        self.unfinished = False
        # The fields whose error is already on show beside their control.
        self.reported: set[str] = set()
        session = st.session_state
        touched = session.pop("touched", False)
        arrived = session.get("page") != spec.name
        if arrived:
            # Results are kept for the open page only, which bounds what one visitor holds.
            # Streamlit keeps the callbacks of controls that are gone, and they reach the old results.
            session.get("memo", {}).clear()
            session["page"], session["memo"] = spec.name, {}
        self.scratch: dict[str, Any] = session["memo"]
        self.texts: Texts = session.setdefault("inputs", {}).setdefault(spec.name, {})
        self.links: dict[str, Texts] = session.setdefault("links", {})
        if arrived or not touched:
            self._follow(st.query_params.to_dict(), arrived)
        if "carried" in session:
            self.load(session.pop("carried"))
            touched = True
        self.t = Words(session["language"], spec.name)
        self.links[spec.name] = self._link()
        if touched or (arrived and self.texts != spec.complete(st.query_params.to_dict())):
            self.write_link()

    def __getitem__(self, field: Field[T]) -> T:
        def read() -> Any:
            return (
                field.from_rows(self.rows(field))
                if isinstance(field, Cells)
                else field.read(self.texts[field.name])
            )

        value: T = self._by_name(field, "value", read)
        return value

    def rows(self, field: Cells) -> Rows:
        return self._by_name(field, "rows", lambda: field.rows(self.texts[field.name]))

    def error_in(self, field: Field[Any]) -> InputError | None:
        try:
            self[field]
        except InputError as error:
            return error
        return None

    def set(self, **texts: object) -> None:
        touch()
        changed = {name for name, text in texts.items() if self.texts[name] != str(text)}
        self.texts.update({name: str(text) for name, text in texts.items()})
        for field in self.spec.fields:
            if field.name not in texts and changed.intersection(field.reset_by):
                self.texts[field.name] = field.default_given(self.texts)

    def set_rows(self, field: Cells, rows: Rows) -> None:
        self.set(**{field.name: field.write(rows)})

    def load(self, link: Mapping[str, str]) -> None:
        touch()
        self.texts.update(self.spec.complete(link))
        self.scratch.pop("reading", None)

    def remember(self, slot: str, fields: Iterable[Field[Any]], compute: Callable[[], T], *more: object) -> T:
        """This slot's last result or error, while these fields and any `more` stay as they are."""
        key = [*(self.texts[field.name] for field in fields), *more]
        outcome: T | InputError
        # Read once: a run that an edit has replaced may still be using the same slots.
        kept_key, outcome = self.scratch.get(slot, (None, None))
        if kept_key != key:
            self.scratch.pop(slot, None)
            try:
                outcome = compute()
            except InputError as error:
                outcome = error.at()
            self.scratch[slot] = (key, outcome)
        if isinstance(outcome, InputError):
            raise outcome.at()
        return outcome

    @property
    def voice(self) -> Voice:
        return Voice(self.t, Printer(self[NUMBERS], self[DIGITS]))

    def link_to(self, page: str) -> Texts:
        return self.links.get(page, {}) | {"lang": self.t.language}

    def write_link(self) -> None:
        self.links[self.spec.name] = self._link()
        link = self.scratch["link"] = self.link_to(self.spec.name)
        if st.query_params.to_dict() != link:
            st.query_params.from_dict(link)

    def _link(self) -> Texts:
        link = self.spec.brief(self.texts)
        return link if fits_in_link(link) else {UNSAVED: "1"}

    def _follow(self, link: Texts, arrived: bool) -> None:
        """Take the inputs from a link that was opened, clicked, or reached with Back."""
        session = st.session_state
        if link == self.scratch.get("link"):
            return
        self.scratch["link"] = dict(link)
        browser = (st.context.locale or "en")[:2]
        language = link.pop("lang", session.get("language", browser if browser in LANGUAGES else "en"))
        if language.lower() not in LANGUAGES:
            self.notices.append(
                InputError("choice", field="lang", text=language, options=", ".join(LANGUAGES))
            )
        session["language"] = language.lower() if language.lower() in LANGUAGES else "en"
        unsaved = link.pop(UNSAVED, None)
        if unsaved and not self.texts:
            self.notices.append(InputError("unsaved_link"))
        if link or not self.texts or not (arrived or unsaved):
            self.load(link)
            del session["touched"]
        self.notices += [InputError("unknown_name", text=name) for name in link if name not in self.texts][:5]

    def _by_name(self, field: Field[Any], kind: str, read: Callable[[], T]) -> T:
        try:
            return self.remember(f"{kind}:{field.name}", [field], read)
        except InputError as error:
            raise error.at(field=field.name) from None
