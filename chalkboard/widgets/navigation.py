"""The row of pages, in the parts of the course. A phone folds it behind one button."""

from html import escape

import streamlit as st

from chalkboard.links.spec import PARTS
from chalkboard.text import LANGUAGES
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import page_anchor


def navigation(page: Page) -> None:
    t = page.t

    def group(label: str, names: tuple[str, ...]) -> str:
        links = "".join(page_anchor(page, t(f"{name}.name"), name, "cb-tab") for name in names)
        return f'<div role="group" aria-label="{escape(label)}">{links}</div>'

    name = escape(t("common.pages"))
    groups = group("", ("home",)) + "".join(group(t(f"common.part.{p}"), names) for p, names in PARTS.items())
    opener = f'<button class="cb-action cb-opener" aria-expanded="false">☰ {name}</button>'
    other = next(language for language in LANGUAGES if language != t.language)
    switch = f'<button class="cb-action" lang="{other}" data-language="{other}">{LANGUAGES[other]}</button>'
    pages = "" if st.context.is_embedded else opener + groups
    themes = "".join(
        f'[data-testid$="-theme-{each}" i]::after {{content: "{t(f"common.theme.{each}")}"}}'
        for each in ("system", "light", "dark")
    )
    st.html(f"<style>{themes}</style>")
    st.html(f'<nav class="cb-navigation" aria-label="{name}">{pages}{switch}</nav>')
