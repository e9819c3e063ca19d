"""The parts of the practice page: the problem, the boxes to answer in, and the worksheet."""

import streamlit as st

from chalkboard.edits.actions import assign_line, doing, setting
from chalkboard.explain import practice as explain
from chalkboard.explain.document import Fold
from chalkboard.lessons import practice as lesson
from chalkboard.links import practice as link
from chalkboard.links.spec import SEED
from chalkboard.widgets.components import mount
from chalkboard.widgets.controls import button, control, row_of, segments, unfolded
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page
from chalkboard.widgets.takeaway import document_downloads


def problem_controls(page: Page) -> None:
    topic, t = page.typed.value_or_default(link.TOPIC), page.t
    if not page.typed.text(link.OWN) or topic in link.GENERATED_ONLY:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            segments(page, link.LEVEL)
            control(page, SEED)
            button(page, t(".another"), doing(lesson.another_problem))
        return
    beside = {"hebb": [Part(link.TARGETS, "t")], "perceptron": [Part(link.LABELS, blank="1")]}.get(topic, [])
    if any(map(page.typed.error_in, (link.OWN, link.TARGETS, link.LABELS, link.W))):
        st.session_state["fold-own"] = True
    with unfolded(t(".edit"), "fold-own") as fold:
        if fold.open:
            editor(page, Part(link.OWN, {"gram_schmidt": "y", "hebb": "p"}.get(topic, "")), *beside)
            if topic == "perceptron":
                row_of(page, link.BOOK, link.RULE, link.RATE, link.THRESHOLD, link.BIAS)
                editor(page, Part(link.W))


def answer_boxes(page: Page) -> None:
    t, work, typed = page.t, lesson.marked(page), page.typed.value_or_default(link.ANSWERS)
    for n, mark in enumerate(work.marks):
        st.markdown(f"**({n + 1})** {explain.prompt(mark.question, t)}")
        data = {
            "label": t(".box", number=n + 1),
            "labelled": False,
            "value": typed[n] if n < len(typed) else "",
            "edit": doing(assign_line, name=link.ANSWERS.name, index=n),
            "outcome": [mark.outcome, t(f".outcome.{mark.outcome}")],
            "error": t.error(work.errors[n], markdown=False) if n in work.errors else None,
        }
        mount(page, "answer_box", f"answer-{n}", data)
    if lesson.can_go_on(page):
        button(page, t(".go_on"), setting(link.UPDATES, min(page[link.UPDATES] + 2, link.UPDATES.high)))
    st.caption(t(".how"))


def hints(page: Page) -> None:
    """For the first wrong step or, failing that, the next blank one."""
    marks = lesson.marked(page).marks
    last_typed = max((n for n, mark in enumerate(marks) if mark.outcome != "blank"), default=-1)
    order = [n for n, mark in enumerate(marks) if mark.outcome == "wrong"]
    order += sorted(
        (n for n, mark in enumerate(marks) if mark.outcome == "blank"), key=lambda n: n < last_typed
    )
    if order:
        shown = page[link.HINTS]
        show(explain.hints(marks[order[0]].question, order[0] + 1, shown, page.voice))
        if shown < link.HINTS.high:
            button(page, page.t(f".hint_button.{shown}"), setting(link.HINTS, shown + 1))


def worksheet(page: Page) -> None:
    t, voice = page.t, page.voice
    control(page, link.COUNT)
    topic = t(f".examples.{page[link.TOPIC]}")
    heading = t(".sheet.heading", topic=topic, level=page[link.LEVEL], seed=page[SEED])
    sheet, key = (
        explain.worksheet(lesson.sheet(page), heading, with_key, lesson.teller(page))
        for with_key in (False, True)
    )
    st.markdown(heading)
    for document, name in ((sheet, "worksheet"), (key, "answer-key")):
        st.markdown(f"**{document.title}**")
        document_downloads(document, voice, name)
    preview = Fold(
        t(".sheet.preview"),
        lambda: [block for part in sheet.steps for block in (f"**{part.title}**", *part.build())],
    )
    show([preview])
