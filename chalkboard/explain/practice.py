"""Problems, marks, hints and worksheets in words. Solutions are the other pages' own working."""

from collections.abc import Sequence
from functools import partial

from algorithms.associator import Associator
from algorithms.gram_schmidt import GramSchmidt
from algorithms.numbers import Array
from algorithms.practice.marking import Mark
from algorithms.practice.problems import Problem
from algorithms.practice.questions import MAX_UPDATES_ASKED, Question
from algorithms.pseudoinverse import Pseudoinverse
from chalkboard.explain import hebb, pseudoinverse
from chalkboard.explain.document import Block, Document, Failed, Fold, Step, Table, Voice, math
from chalkboard.explain.gram_schmidt import Blackboard
from chalkboard.explain.perceptron import Homework
from chalkboard.palette import RESULT, paint
from chalkboard.text import Words, quote


def statement(problem: Problem, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex

    def named(symbol: str, rows: Array) -> list[str]:
        return [f"{symbol}_{{{k + 1}}} = {tex(row)}" for k, row in enumerate(rows)]

    match problem:
        case GramSchmidt():
            return [t(".task.gram_schmidt"), math(*named("y", problem.inputs))]
        case Pseudoinverse():
            return [t(".task.pseudoinverse"), math(f"P = {tex(problem.matrix)}")]
        case Associator():
            return [
                t(".task.hebb"),
                math(
                    *(
                        part
                        for pair in zip(
                            named("p", problem.patterns), named("t", problem.targets), strict=True
                        )
                        for part in pair
                    )
                ),
            ]
    samples = [
        rf"x_{{{k + 1}}} = {tex.point(x)},\ y_{{{k + 1}}} = {y}"
        for k, (x, y) in enumerate(zip(problem.samples, problem.labels, strict=True))
    ]
    return [
        t(".task.online" if problem.online else ".task.batch"),
        math(*samples),
        math(f"w = {tex.point(problem.weights[0])}", rf"\rho = {tex(problem.rate)}"),
    ]


def solution(problem: Problem, voice: Voice) -> list[Step]:
    def on(topic: str) -> Voice:
        return Voice(voice.t.on(topic), voice.tex)

    match problem:
        case GramSchmidt():
            return Blackboard(problem, on("gram_schmidt")).steps()
        case Pseudoinverse():
            return pseudoinverse.derivation(problem, voice)
        case Associator():
            return hebb.steps(problem, None, voice)[: len(problem.patterns) + 1]
    return Homework(problem, on("perceptron")).steps()[: MAX_UPDATES_ASKED + 1]


def prompt(question: Question, t: Words) -> str:
    return t(f".ask.{question.kind}", k=question.number)


def feedback(marks: Sequence[Mark], voice: Voice) -> list[Block]:
    t, blocks = voice.t, list[Block]()
    for number, mark in enumerate(marks, 1):
        if mark.outcome == "multiple":
            way = "same_way" if (mark.factor or 0) > 0 else "opposite_way"
            blocks.append(
                t(
                    f".mark.{way}",
                    step=number,
                    factor=f"{mark.factor:.4g}",
                    right=voice.tex.point(mark.question.expected),
                )
            )
        elif mark.outcome == "wrong":
            shape = " × ".join(map(str, mark.question.expected.shape))
            sentences = [
                t(".mark.wrong", step=number),
                t(f".slip.{mark.slip}", shape=shape, factor=f"{mark.factor or 0:.4g}"),
            ]
            if mark.place and mark.question.expected.size > 1:
                sentences.append(t(".mark.entry", place=", ".join(map(str, mark.place))))
            return [*blocks, Failed(" ".join(sentences))]
    done = sum(mark.outcome != "blank" for mark in marks)
    return [
        *blocks,
        t(
            ".mark.all" if done == len(marks) else ".mark.so_far" if done else ".mark.start",
            done=done,
            count=len(marks),
        ),
    ]


def hints(question: Question, number: int, shown: int, voice: Voice) -> list[Block]:
    """The idea, then the formula, then the result."""
    t = voice.t
    result = (
        voice.tex.point(question.expected) if question.expected.ndim == 1 else voice.tex(question.expected)
    )
    ladder: list[Block] = [
        t(f".idea_hint.{question.kind}"),
        t(f".formula_hint.{question.kind}", k=question.number),
        math(paint(RESULT, result)),
    ]
    return [t(".hints_for", step=number, prompt=prompt(question, t)), *ladder[:shown]]


def document(problem: Problem, marks: Sequence[Mark], typed: Sequence[str], voice: Voice) -> Document:
    t = voice.t
    rows = [
        [str(n), prompt(mark.question, t), quote(text) if text else "", t(f".outcome.{mark.outcome}")]
        for n, (mark, text) in enumerate(zip(marks, typed, strict=True), 1)
    ]
    yours = Fold(t(".yours"), lambda: [Table(["#", "", "", ""], rows)])
    return Document(
        t(".title"),
        partial(statement, problem, voice),
        feedback(marks, voice),
        [yours, *solution(problem, voice)],
    )


def worksheet(problems: Sequence[Problem], heading: str, with_key: bool, voice: Voice) -> Document:
    t = voice.t

    def part(problem: Problem) -> list[Block]:
        steps = solution(problem, voice) if with_key else []
        return [
            *statement(problem, voice),
            *(block for step in steps for block in (f"**{step.title}**", *step.build())),
        ]

    parts = [Fold(t(".problem", number=n), partial(part, problem)) for n, problem in enumerate(problems, 1)]
    return Document(t(".sheet.key" if with_key else ".sheet.problems"), lambda: [heading], [], parts)
