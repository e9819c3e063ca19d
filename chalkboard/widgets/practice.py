"""The parts of the practice page: the problem, the boxes to answer in, and the worksheet."""

from collections.abc import Sequence

import streamlit as st

from algorithms.associator import associate
from algorithms.errors import InputError
from algorithms.gram_schmidt import gram_schmidt
from algorithms.limits import prepare, safe_floats
from algorithms.perceptron import learn, prepare_samples, with_bias
from algorithms.practice.marking import Answer, Mark
from algorithms.practice.problems import Problem, problems
from algorithms.practice.questions import MAX_UPDATES_ASKED, Question
from algorithms.pseudoinverse import pseudoinverse
from chalkboard.explain import practice as explain
from chalkboard.explain.document import Fold
from chalkboard.links import practice as link
from chalkboard.links.spec import SEED
from chalkboard.notation.answers import read_answer
from chalkboard.notation.samples import signs_of
from chalkboard.widgets.controls import control, row_of, segments, synced_key, unfolded
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.show import show
from chalkboard.widgets.state import Page
from chalkboard.widgets.takeaway import document_downloads

OUTCOMES = {"right": ":green[✓ {}]", "multiple": ":orange[∥ {}]", "wrong": ":red[✗ {}]"}


def problem_controls(page: Page) -> None:
    topic, t = page[link.TOPIC], page.t
    if not page.texts[link.OWN.name]:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            segments(page, link.LEVEL)
            control(page, SEED)
            st.button(
                t(".another"), key="another", on_click=lambda: page.set(seed=(page[SEED] + 1) % SEED.high)
            )
        return
    beside = {"hebb": [Part(link.TARGETS, "t")], "perceptron": [Part(link.LABELS, blank="1")]}.get(topic, [])
    if any(map(page.error_in, (link.OWN, link.TARGETS, link.LABELS, link.W))):
        st.session_state["fold-own"] = True
    with unfolded(t(".edit"), "fold-own") as fold:
        if fold.open:
            editor(page, Part(link.OWN, {"gram_schmidt": "y", "hebb": "p"}.get(topic, "")), *beside)
            if topic == "perceptron":
                row_of(page, link.RULE, link.RATE, link.BIAS)
                editor(page, Part(link.W))


def problem_of(page: Page) -> Problem:
    topic, own = page[link.TOPIC], page[link.OWN]
    if not own.size:
        return problems(topic, int(page[link.LEVEL]), page[SEED], 1)[0]
    safe_floats(own)
    if topic == "perceptron":
        samples, start, (rate,) = prepare_samples(
            with_bias(own) if page[link.BIAS] else own, page[link.W], page[link.RATE]
        ).arrays
        return learn(
            samples,
            signs_of(page[link.LABELS].tolist(), len(own))[1],
            start,
            rate,
            page[link.RULE] == "online",
            MAX_UPDATES_ASKED,
        )
    if topic == "hebb":
        return associate(*prepare(own, page[link.TARGETS] if page[link.TARGETS].size else own).arrays)
    return (
        gram_schmidt(*prepare(own).arrays) if topic == "gram_schmidt" else pseudoinverse(*prepare(own).arrays)
    )


def read_all(
    typed: Sequence[str], asked: Sequence[Question]
) -> tuple[list[Answer | None], dict[int, InputError]]:
    answers: list[Answer | None] = [None] * len(asked)
    errors = {}
    for n, (text, question) in enumerate(zip(typed, asked, strict=True)):
        try:
            answers[n] = read_answer(text, question.expected.size) if text.strip() else None
        except InputError as error:
            errors[n] = error
    return answers, errors


def answer_boxes(
    page: Page, marks: Sequence[Mark], typed: Sequence[str], errors: dict[int, InputError]
) -> None:
    t = page.t
    keys = [synced_key(page, f"answer-{n}", text) for n, text in enumerate(typed)]

    def changed() -> None:
        page.set(answers=link.ANSWERS.write([st.session_state[key] for key in keys]))

    for n, (mark, key) in enumerate(zip(marks, keys, strict=True)):
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.text_input(
                f"**({n + 1})** {explain.prompt(mark.question, t)}",
                key=key,
                on_change=changed,
                autocomplete="off",
            )
            st.markdown(OUTCOMES.get(mark.outcome, "{}").format(t(f".outcome.{mark.outcome}")), width=76)
        if n in errors:
            st.error(t.error(errors[n]))
    st.caption(t(".how"))


def hints(page: Page, marks: Sequence[Mark]) -> None:
    """For the first wrong step or, failing that, the next blank one."""
    last_typed = max((n for n, mark in enumerate(marks) if mark.outcome != "blank"), default=-1)
    order = [n for n, mark in enumerate(marks) if mark.outcome == "wrong"]
    order += sorted(
        (n for n, mark in enumerate(marks) if mark.outcome == "blank"), key=lambda n: n < last_typed
    )
    if order:
        shown = page[link.HINTS]
        show(explain.hints(marks[order[0]].question, order[0] + 1, shown, page.voice))
        if shown < link.HINTS.high:
            st.button(page.t(f".hint_button.{shown}"), key="hint", on_click=lambda: page.set(hints=shown + 1))


def worksheet(page: Page) -> None:
    t, voice = page.t, page.voice
    control(page, link.COUNT)
    topic, level, seed = page[link.TOPIC], page[link.LEVEL], page[SEED]
    drawn = page.remember(
        "sheet",
        [link.TOPIC, link.LEVEL, SEED, link.COUNT],
        lambda: problems(topic, int(level), seed, page[link.COUNT]),
    )
    heading = t(".sheet.heading", topic=t(f".examples.{topic}"), level=level, seed=seed)
    sheet, key = (explain.worksheet(drawn, heading, with_key, voice) for with_key in (False, True))
    st.markdown(heading)
    for document, name in ((sheet, "worksheet"), (key, "answer-key")):
        st.markdown(f"**{document.title}**")
        document_downloads(document, voice, name)
    show(
        [
            Fold(
                t(".sheet.preview"),
                lambda: [block for part in sheet.steps for block in (f"**{part.title}**", *part.build())],
            )
        ]
    )
