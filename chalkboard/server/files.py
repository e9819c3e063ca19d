"""Scripts and styles: compressed once, kept by browsers, and asked for as soon as a page is."""

import asyncio
import gzip
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from chalkboard.links.spec import PAGES
from chalkboard.widgets.components import PLOTLY, PLOTLY_URL, STATIC, STATIC_URL

STREAMLIT = Path(st.__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".webp": "image/webp"}
# Every address here has its file's version in it.
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
# Streamlit would ask for these only when the first formula or control has arrived.
LATE_SCRIPTS = ("BidiComponent", "Html", "purify.es", "recordbatch", "rehype-katex", "serialization")
# The downloads start once Streamlit's own script has come, which they would otherwise hold up. page.css does
# without Streamlit's icon font, which is kept from loading before that style sheet has come.
FIRST_SCRIPT = """<style>[data-testid="stIconMaterial"] { font: 0 sans-serif !important }</style><script>
document.fonts.load = async () => [];
document.addEventListener("DOMContentLoaded", () => document.head.append(window["cb-early"].content));
</script>"""
WITHOUT_PLOTS = ("", "practice")


@cache
def known_files() -> dict[str, Path]:
    """By their address under the app's own. No other file is ever read."""
    folders = {"static/": STREAMLIT / "static", STATIC_URL: STATIC}
    return {f"{PLOTLY_URL}plotly.min.js": PLOTLY / "plotly.min.js"} | {
        address + path.relative_to(folder).as_posix(): path
        for address, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in TYPES
    }


def _preload(address: str) -> str | None:
    if address.startswith(PLOTLY_URL):
        return 'rel="preload" as="script"'
    return {".js": 'rel="modulepreload"', ".css": 'rel="preload" as="style"'}.get(Path(address).suffix)


@cache
def front_page(with_plots: bool) -> str:
    """Streamlit's own, with the downloads that would otherwise wait for each other."""
    late = tuple(f"static/js/{name}." for name in LATE_SCRIPTS)
    early = [address for address in known_files() if address.startswith((STATIC_URL, *late))]
    early += [f"{PLOTLY_URL}plotly.min.js"] * with_plots
    # Only fetched: running plotly.js takes half a second, and the answer should not wait for that.
    tags = [f'<link {kind} href="./{each}">' for each in early if (kind := _preload(each))]
    page = (STREAMLIT / "index.html").read_text(encoding="utf-8")
    return page.replace("</head>", f'<template id="cb-early">{"".join(tags)}</template>{FIRST_SCRIPT}</head>')


class QuickFiles:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.packed: dict[Path, asyncio.Task[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self.response(scope) if scope.get("method") == "GET" else None
        await (response or self.app)(scope, receive, send)

    async def response(self, scope: Scope) -> Response | None:
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
        address = scope["path"].removeprefix(base)
        if address in ("", *PAGES):
            return HTMLResponse(
                front_page(address not in WITHOUT_PLOTS), headers={"Cache-Control": "no-cache"}
            )
        path = known_files().get(address)
        if path is None or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return None
        if path not in self.packed:
            self.packed[path] = asyncio.create_task(
                asyncio.to_thread(lambda: gzip.compress(path.read_bytes(), 6))
            )
        # A visitor who leaves must not cancel the work that others wait for.
        body = await asyncio.shield(self.packed[path])
        return Response(body, headers=FOR_GOOD | {"Content-Encoding": "gzip"}, media_type=TYPES[path.suffix])
