"""`present=1`: the problem, one step and a large picture. static/lecture.js fits them and hears the keys."""

from collections.abc import Callable

import streamlit as st

from chalkboard.figures.lecture import enlarged
from chalkboard.figures.parts import Figure
from chalkboard.lessons.talks import Talk
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import PRESENT, STEP
from chalkboard.widgets.components import mount
from chalkboard.widgets.live import answer
from chalkboard.widgets.show import plot
from chalkboard.widgets.state import Page


def lecture(page: Page, talk_of: Callable[[Inputs], Talk]) -> None:
    """Raises before it draws anything, if the inputs give no answer."""

    def picture(inputs: Inputs) -> Figure | None:
        talk = talk_of(inputs)
        drawn = talk.picture(talk.place(inputs))
        return drawn and enlarged(drawn)

    talk, drawn, t = talk_of(page), picture(page), page.t
    slide = [*talk.problem, *talk.slide(page)]
    with st.container(key="lecture"):
        words = {name: t(f"common.{name}") for name in ("previous", "next", "leave")}
        words["step_of"] = t("common.step_of", step="@step", count=talk.count)
        data = {"name": STEP.name, "value": talk.place(page) + 1, "count": talk.count, "words": words}
        mount(page, "lecture", "lecture", data | {"title": t(".title"), "flag": PRESENT.name})
        with st.container(key="answer"):
            answer(page, lambda now: [*talk_of(now).problem, *talk_of(now).slide(now)], slide)
        if drawn:
            with st.container(key="picture"):
                plot(page, drawn, "lecture", picture, fills=True)
