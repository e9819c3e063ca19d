"""The home page: the course's thread, leading into the pages."""

import streamlit as st

from chalkboard.links.spec import PAGES, Spec
from chalkboard.widgets.line import reply
from chalkboard.widgets.shell import start
from chalkboard.widgets.ways import page_anchor

page = start(Spec("home"))
t = page.t
st.title("Neural Chalkboard", anchor=False)
st.markdown(t(".lead"))
st.markdown(t(".thread"))
with st.container(key="thread"):
    for first in range(0, len(PAGES), 3):
        for name, column in zip(PAGES[first : first + 3], st.columns(3, border=True), strict=False):
            number = PAGES.index(name)
            column.html(page_anchor(page, f"{number + 1} · {t(f'{name}.title')}", name, "cb-card"))
            column.markdown(f"{t(f'.formula.{name}')}  \n{t(f'.card.{name}')}")
reply(page)
