"""Marking a learner's working: the first wrong step, and the slip that explains it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Literal

import numpy as np

from algorithms.numbers import Array, approximate_parts, is_exact, to_floats
from algorithms.practice.problems import Problem
from algorithms.practice.question import Question
from algorithms.practice.questions import questions

# A wrong decimal within this share of the largest entry is put down to rounding.
NEAR = 0.03
FLOAT_SLACK = 1e-12


@dataclass(frozen=True)
class Answer:
    """`slack` is how far rounding may have moved each entry. `fine` leaves out too short decimals."""

    values: Array
    slack: Array
    fine: Array


@dataclass(frozen=True)
class Mark:
    """`slip` names the cause of a wrong answer, and `place` is its first wrong entry, counted from 1."""

    question: Question
    outcome: Literal["blank", "right", "multiple", "wrong", "unmarked"]
    slip: str | None = None
    factor: float | None = None
    place: tuple[int, ...] = ()


def mark(problem: Problem, answers: Sequence[Answer | None]) -> list[Mark]:
    """Steps may be skipped. Those after the first wrong one are left unmarked, since they build on it."""
    scales: dict[int, float] = {}
    marks: list[Mark] = []
    for question, answer in zip(questions(problem, scales), chain(answers, repeat(None)), strict=False):
        if answer is None:
            marks.append(Mark(question, "blank"))
        elif any(earlier.outcome == "wrong" for earlier in marks):
            marks.append(Mark(question, "unmarked"))
        else:
            marks.append(_judge(question, answer))
            if marks[-1].outcome == "multiple":
                scales[question.number] = marks[-1].factor or 1
    return marks


def _judge(question: Question, answer: Answer) -> Mark:
    rights = [*question.alternatives, question.expected]
    if question.entrywise and _fits(answer, question.expected):
        options = np.array([to_floats(right) for right in rights])
        nearest = np.abs(options - to_floats(answer.values).ravel()).argmin(axis=0)
        rights.append(options[nearest, np.arange(len(nearest))])
    for right in rights:
        if _agrees(answer, right, answer.fine):
            return Mark(question, "right")

    def wrong(slip: str, factor: float | None = None, place: tuple[int, ...] = ()) -> Mark:
        return Mark(question, "wrong", slip, factor, place)

    if any(_agrees(answer, right, answer.slack) for right in rights):
        return wrong("coarse")
    expected = to_floats(rights[0])
    fits = _fits(answer, expected)
    typed, slack = (
        to_floats(a).reshape(expected.shape if fits else a.shape) for a in (answer.values, answer.slack)
    )
    differs = np.abs(typed - expected) > slack + FLOAT_SLACK * np.abs(expected) if fits else np.empty(0, bool)
    factor = _factor(typed, slack, expected) if fits else None
    near = fits and slack[differs].all() and np.abs(typed - expected).max() <= NEAR * np.abs(expected).max()
    slips = [*question.slips, ("transposed", expected.T), ("sign", -expected)]
    slip = next((name for name, value in slips if _agrees(answer, value, answer.slack)), None)
    # Within the rounding of short decimals, a slip or a near miss can look like a multiple too.
    exact_multiple = fits and not near and _factor(typed, 0 * slack, expected)
    if question.scalable and factor and (exact_multiple or not (near or slip)):
        return Mark(question, "multiple", factor=factor)
    if slip:
        return wrong(slip)
    if not fits:
        return wrong("shape")
    place = tuple(int(i) + 1 for i in np.argwhere(differs)[0]) if differs.any() else ()
    if near:
        return wrong("rounding", place=place)
    if _agrees(answer, np.where(differs, -expected, expected), answer.slack):
        return wrong("sign", place=place)
    return (
        wrong("multiple", factor)
        if factor and np.count_nonzero(expected) > 1
        else wrong("unknown", place=place)
    )


def _fits(answer: Answer, value: Array) -> bool:
    """A vector may be typed as a row or as a column."""
    shape = answer.values.shape
    return bool(shape == value.shape or (1 in shape and answer.values.size == value.size == max(value.shape)))


def _agrees(answer: Answer, value: Array, slack: Array) -> bool:
    if not _fits(answer, value) or (not is_exact(value) and not np.isfinite(value).all()):
        return False
    typed, wanted, room = (
        np.array([approximate_parts(x)[0] for x in a.flat], object) for a in (answer.values, value, slack)
    )
    # Exact numbers are compared to 30 digits. Floats carry their rounding from the largest entry.
    exactly = is_exact(value) and is_exact(answer.values)
    noise = np.abs(wanted) / 10**30 if exactly else max(np.abs(wanted)) * approximate_parts(FLOAT_SLACK)[0]
    return bool((np.abs(typed - wanted) <= room + noise).all())


def _factor(typed: Array, slack: Array, expected: Array) -> float | None:
    """The c with typed = c·expected, to the digits given, if there is one other than 0."""
    largest = np.unravel_index(np.abs(expected).argmax(), expected.shape)
    if not expected[largest] or not typed[largest]:
        return None
    factor = float(typed[largest] / expected[largest])
    room = slack + slack[largest] * np.abs(expected / expected[largest]) + FLOAT_SLACK * abs(typed[largest])
    return factor if (np.abs(typed - factor * expected) <= room).all() else None
