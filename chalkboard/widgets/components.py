"""Mounting the browser components in static/, which the app serves itself along with plotly.js."""

import base64
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from plotly.io.json import to_json_plotly
from streamlit.components.v1 import declare_component

from algorithms.errors import InputError
from chalkboard.notation.files import MAX_FILE_MEGABYTES
from chalkboard.text import catalogue
from chalkboard.widgets.state import Page, touch

STATIC = Path(__file__).parent / "static"
PLOTLY = Path(plotly.__file__).parent / "package_data"

Handler = Callable[[Any], object]


def mount(page: Page, module: str, key: str, data: Mapping[str, object], **handlers: Handler) -> None:
    """Draw static/<module>.js. A handler receives what the browser sends under its name."""
    key = f"{page.spec.name}-{key}"

    def receiver(name: str) -> Callable[[], None]:
        def receive() -> None:
            touch()
            if (message := st.session_state[key].get(name)) is not None:
                handlers[name](message)

        return receive

    # Browsers cache these folders, so their names carry a version. The URLs are relative, for path prefixes.
    folders = {"static": (_static_version(), STATIC), "plotly": (plotly.__version__, PLOTLY)}
    urls = {
        name: f"component/{declare_component(f'{name}-{version}', path=path).name}/"
        for name, (version, path) in folders.items()
    }
    payload = {"module": module, "id": key, "urls": urls, "words": _words(page.t.language, module), **data}
    component = st.components.v2.component("chalkboard", js=_loader(), isolate_styles=False)
    callbacks: dict[str, Any] = {f"on_{name}_change": receiver(name) for name in handlers}
    component(key=key, data=to_json_plotly(payload, engine="json"), **callbacks)


def each_new(page: Page, slot: str, handle: Handler) -> Handler:
    """Quick clicks can merge into one message, so the browser resends its recent ones, numbered."""

    def receive(events: list[dict[str, Any]]) -> None:
        for event in events:
            if event["stamp"] > page.scratch.get(slot, 0):
                page.scratch[slot] = event["stamp"]
                handle(event)

    return receive


def file_bytes(message: Mapping[str, Any], megabytes: int = MAX_FILE_MEGABYTES) -> bytes:
    """Files come over the socket, since an HTTP upload may be spooled to disk. Oversized ones come empty."""
    if message["size"] > megabytes * 10**6:
        raise InputError("file_size", limit=megabytes)
    return base64.b64decode(message["content"])


@cache
def _words(language: str, module: str) -> dict[str, str]:
    prefix = f"components.{module}."
    return {
        key.removeprefix(prefix): text for key, text in catalogue(language).items() if key.startswith(prefix)
    }


@cache
def _loader() -> str:
    return (STATIC / "loader.js").read_text(encoding="utf-8")


@cache
def _static_version() -> str:
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in sorted(STATIC.iterdir()))):x}"
