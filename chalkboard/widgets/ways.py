"""Links between pages, and links that set this page up. static/links.js follows them."""

from html import escape

import streamlit as st

from chalkboard.edits.actions import doing, follow, load
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import LANGUAGE
from chalkboard.links.spec import fits_in_link, query
from chalkboard.widgets.controls import edit_attribute
from chalkboard.widgets.state import Page


def page_anchor(page: Page, label: str, target: str, look: str = "cb-way") -> str:
    """To another page, as this tab last left it."""
    current = ' aria-current="page"' * (target == page.spec.name)
    return _anchor(page, label, target, {}, f'class="{look}" data-page="{target}"{current}')


def onward(page: Page, label: str, target: str) -> None:
    st.html(page_anchor(page, label + " →", target), width="content")


def experiment(page: Page, label: str, link: Texts) -> None:
    """Back and Undo return to the learner's own inputs."""
    attributes = f'class="cb-way" {edit_attribute(page, doing(load, link=link))}'
    st.html(_anchor(page, label + " →", page.spec.name, link, attributes), width="content")


def carry(page: Page, label: str, target: str, link: Texts) -> None:
    """A way to another page that takes the learner's data along, once every earlier edit is in it."""
    effects = page.exchange.effects
    if effects.following == target and not page.exchange.fault:
        effects.destination = target, link
    attributes = f'class="cb-way cb-carry" {edit_attribute(page, doing(follow, page=target))}'
    shown = link if fits_in_link(link) else {}
    st.html(_anchor(page, label + " →", target, shown, attributes), width="content")


def _anchor(page: Page, label: str, target: str, link: Texts, attributes: str) -> str:
    address = f"./{'' if target == 'home' else target}?{query(link | {LANGUAGE: page.t.language})}"
    return f'<a href="{escape(address)}" {attributes}>{escape(label)}</a>'
