"""Check my working: type each step, and find the first slip."""

import streamlit as st

from algorithms.practice.marking import mark
from algorithms.practice.questions import questions
from chalkboard.explain import practice as explain
from chalkboard.links import practice as link
from chalkboard.widgets import practice
from chalkboard.widgets.controls import tabs
from chalkboard.widgets.shell import open_page
from chalkboard.widgets.show import show, step_viewer

with open_page(link.SPEC) as (page, layout):
    with layout.inputs:
        practice.problem_controls(page)
        problem = page.remember("problem", link.PROBLEM, lambda: practice.problem_of(page))
        show(explain.statement(problem, page.voice))
    asked = list(questions(problem, {}))
    typed = (page[link.ANSWERS] + [""] * len(asked))[: len(asked)]
    answers, errors = practice.read_all(typed, asked)
    marks = mark(problem, answers)
    page.document = explain.document(problem, marks, typed, page.voice)
    with layout.answer:
        show(page.document.answer)
    with layout.picture, st.container(key="boxes", gap="xsmall"):
        practice.answer_boxes(page, marks, typed, errors)
    with layout.working:
        tab = tabs(page, link.TAB)
        if tab == "hints":
            practice.hints(page, marks)
        elif tab == "solution":
            step_viewer(page, explain.solution(problem, page.voice))
        else:
            practice.worksheet(page)
