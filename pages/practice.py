"""Check my working: type each step, and find the first slip."""

import streamlit as st

from chalkboard.explain import practice as explain
from chalkboard.lessons import practice as lesson
from chalkboard.links import practice as link
from chalkboard.panels import practice as panels
from chalkboard.widgets.controls import tabs
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.show import show, step_viewer

with open_page(link.SPEC, lesson.talk) as (page, layout):
    with layout.inputs:
        panels.problem_controls(page)
        show(explain.statement(lesson.problem(page), lesson.teller(page)))
    page.document = lesson.document(page)
    with layout.answer:
        show(page.document.answer)
    with layout.picture, st.container(key="boxes", gap="xsmall"):
        panels.answer_boxes(page)
    with layout.working, guarded(page, layout.working):
        tab = tabs(page, link.TAB)
        if tab == "hints":
            panels.hints(page)
        elif tab == "solution":
            step_viewer(page, explain.solution(lesson.problem(page), lesson.teller(page)))
        else:
            panels.worksheet(page)
