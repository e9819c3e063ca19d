"""The home page: one neuron to touch, and the map of the course."""

import streamlit as st

from algorithms.errors import InputError
from chalkboard.lessons import home as lesson
from chalkboard.links.home import SPEC
from chalkboard.widgets.components import mount
from chalkboard.widgets.guide import course_map, guide
from chalkboard.widgets.line import reply
from chalkboard.widgets.live import answer
from chalkboard.widgets.navigation import navigation
from chalkboard.widgets.shell import start
from chalkboard.widgets.show import network, show


def draw() -> None:
    page = start(SPEC)
    navigation(page)
    left, right = st.container(key="board").columns(2, gap="medium")
    with left.container(key="lead"):
        st.title("Neural Chalkboard", anchor=False)
        show([page.t(".lead")])
    with right.container(key="guide"):
        guide(page)
    try:
        plane = lesson.figure(page)
        with right.container(key="picture"):
            mount(page, "slate", "plane", {"bulk": plane}, redraw=lambda now: {"bulk": lesson.figure(now)})
        with left.container(key="network"):
            network(page, lesson.network)
        with left.container(key="answer"):
            answer(page, lesson.answer)
    except InputError as error:
        left.error(page.t.error(error))
    course_map(page)
    page.complete = True
    reply(page)
