"""Opening a page without a browser."""

import json
import re
from html import unescape
from importlib import import_module

from streamlit.testing.v1 import AppTest

from chalkboard.links.spec import PAGES
from tests.support import ROOT

ROW_GAP = re.compile(r"\[\dpt]")
TERM = re.compile(r'\[([^][]*)]\(#term "[^"]*"\)')
SPECS = {name: import_module(f"chalkboard.links.{name}").SPEC for name in PAGES}


def visit(page, link=(), **more):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    if page != "home":
        app.switch_page(f"pages/{page}.py")
    app.query_params.update(dict(link) | more)
    return settled(app.run())


def views(app):
    """What each of the browser's views was given."""
    return [json.loads(json.loads(each.proto.json)) for each in app.get("bidi_component")]


def reply(app):
    return next(view for view in views(app) if view["view"] == "reply")["reply"]


def edit(app, *edits):
    """Sends edits as the browser does."""
    last, page = reply(app), views(app)[0]["page"]
    message = {name: last[name] for name in ("language", "texts", "good", "long")}
    app.session_state[f"{page}-line"] = {
        "message": message | {"number": last["number"] + 1, "edits": list(edits), "held": []}
    }
    return settled(app.run())


def buttons(app):
    """Each button's edit, by its label, other than Present."""
    found = (
        re.search(r'<button [^>]*data-edit="([^"]*)">(.*)</button>', each.proto.body)
        for each in app.get("html")
    )
    return {
        unescape(match[2]): json.loads(unescape(match[1]))
        for match in found
        if match and "present" not in match[1]
    }


def settled(app):
    assert not app.exception, (app.exception[0].value, app.exception[0].stack_trace[-3:])
    return app


def text_of(app, key="answer"):
    """The words and formulas in a keyed container, without spaces."""

    def find(block):
        if getattr(block, "key", None) == key:
            return block
        found = map(find, getattr(block, "children", {}).values())
        return next((each for each in found if each is not None), None)

    block = find(app.main)
    text = "".join(each.value for kind in (block.markdown, block.error, block.info) for each in kind)
    return "".join(TERM.sub(r"\1", text).split())


def says(app, *phrases, key="answer"):
    """Whatever the spacing, also between a matrix's rows."""
    text = ROW_GAP.sub("", text_of(app, key))
    assert all(ROW_GAP.sub("", "".join(phrase.split())) in text for phrase in phrases), text
    return True
