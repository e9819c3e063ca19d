"""Mounting the browser's views in static/, which the app serves itself along with plotly.js."""

import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import plotly
import streamlit as st
from plotly.io.json import to_json_plotly
from streamlit.components.v1 import declare_component

from chalkboard.edits.exchange import digest
from chalkboard.text import catalogue
from chalkboard.widgets.state import Page, Redraw

STATIC = Path(__file__).parent / "static"
PLOTLY = Path(plotly.__file__).parent / "package_data"
STATIC_VERSION = f"{zlib.crc32(b''.join(path.read_bytes() for path in sorted(STATIC.rglob('*.*')))):x}"
# Browsers keep these files, so their addresses carry a version. They are relative, for path prefixes.
STATIC_URL = f"component/{__name__}.static-{STATIC_VERSION}/"
PLOTLY_URL = f"component/{__name__}.plotly-{plotly.__version__}/"

WITH_HANDLES = ("plot", "player", "editor", "box", "slate")

Width = Literal["stretch", "content"]


def install() -> None:
    """Registers the folders and the loader with the server, which a restart makes forget them."""
    declare_component(f"static-{STATIC_VERSION}", path=STATIC)
    declare_component(f"plotly-{plotly.__version__}", path=PLOTLY)
    st.session_state["component"] = st.components.v2.component(
        "chalkboard", js=_loader(), isolate_styles=False
    )


def raw_mount(view: str, key: str, data: Mapping[str, object], **options: Any) -> Any:
    payload = to_json_plotly({"view": view, "id": key, **data}, engine="orjson")
    return st.session_state["component"](key=key, data=payload, **options)


def mount(
    page: Page,
    view: str,
    key: str,
    data: Mapping[str, object],
    bulk: object = None,
    width: Width = "stretch",
    redraw: Redraw | None = None,
) -> None:
    """Draw one of the views in static/main.js. `bulk` is not sent again while the browser holds it.

    During a drag, `redraw` gives the part of the data that changes: see widgets/live.py.
    """
    key, words = f"{page.spec.name}-{key}", _words(page.t.language, view)
    envelope = {"page": page.spec.name, "seen": page.exchange.number, "words": words, "live": bool(redraw)}
    if bulk is not None:
        text = to_json_plotly(bulk, engine="orjson")
        envelope["digest"] = name = digest(text)
        envelope["bulk"] = None if name in page.exchange.held else text
    if redraw:
        page.redraws[key] = redraw
    raw_mount(view, key, envelope | dict(data), width=width)


@cache
def _words(language: str, view: str) -> dict[str, str]:
    shared = "handles" if view in WITH_HANDLES else "choices" if view in ("segments", "examples") else view
    prefixes = f"components.{view}.", f"components.{shared}."
    return {
        key.split(".", 2)[2]: text for key, text in catalogue(language).items() if key.startswith(prefixes)
    }


@cache
def _loader() -> str:
    return (STATIC / "loader.js").read_text(encoding="utf-8").replace("STATIC_URL/", STATIC_URL)
