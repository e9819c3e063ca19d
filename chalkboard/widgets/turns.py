"""Work that visitors take turns at. Python runs one thread at a time anyway, so no speed is lost."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

import streamlit as st


@dataclass(frozen=True)
class Turns:
    """Whoever has waited `patience` seconds goes ahead regardless."""

    patience: float
    lock: Lock = field(default_factory=Lock)

    @contextmanager
    def mine(self) -> Iterator[None]:
        deadline = time.monotonic() + self.patience
        while not (held := self.lock.acquire(timeout=0.1)) and time.monotonic() < deadline:
            # Reading the session state is where Streamlit ends a run that another has replaced.
            st.session_state.get("session")
        try:
            yield
        finally:
            if held:
                self.lock.release()


# All the drags together then share the processor as one edit does.
PREVIEWS = Turns(0.5)
# Reading a large table takes twice the memory that keeping it does.
LARGE_TABLES = Turns(30)
