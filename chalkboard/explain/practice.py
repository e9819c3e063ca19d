"""Problems, marks, hints and worksheets in words. Solutions are the other pages' own working."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from algorithms.associator import Associator
from algorithms.backprop import Step as BackpropStep
from algorithms.gram_schmidt import GramSchmidt
from algorithms.numbers import Array
from algorithms.perceptron import Learning
from algorithms.practice.gradients import Updates
from algorithms.practice.marking import Mark
from algorithms.practice.problems import Problem
from algorithms.practice.question import Question
from algorithms.practice.questions import questions
from algorithms.pseudoinverse import Pseudoinverse
from chalkboard.explain import hebb, pseudoinverse
from chalkboard.explain.backprop import COSTS, Working
from chalkboard.explain.descent import lms_update
from chalkboard.explain.document import Block, Document, Failed, Fold, Step, Table, Voice, inline, math
from chalkboard.explain.gram_schmidt import Blackboard
from chalkboard.explain.perceptron import Homework
from chalkboard.notation.latex import Printer
from chalkboard.palette import RESULT, paint
from chalkboard.text import Words, quote


@dataclass(frozen=True)
class Teller:
    """With `hagan`, a perceptron's targets are 0 and 1."""

    voice: Voice
    hagan: bool = False

    def on(self, topic: str) -> Voice:
        return Voice(self.voice.t.on(topic), self.voice.tex)


def statement(problem: Problem, teller: Teller) -> list[Block]:
    t, tex = teller.voice.t, teller.voice.tex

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
        case Updates():
            half = r"\tfrac12" * (problem.samples.factor == 1)
            return [
                t(".task.lms", count=len(problem.points) - 1, loss=half + "e^2")
                + f" {t('.task.bias')}" * problem.bias,
                math(*_pairs("p", "t", problem.samples.p, problem.samples.t, tex)),
                math(f"w = {tex.point(problem.points[0])}", rf"\rho = {tex(problem.rate)}"),
            ]
        case BackpropStep():
            hidden, last = (t(f"common.activation.{name}") for name in problem.problem.activations)
            task = t(".task.backprop", hidden=hidden, last=last, loss=COSTS[problem.problem.loss])
            return [task, *Working(problem, teller.on("backprop")).document().given()]
    letters, labels = ("pt", problem.labels.clip(0)) if teller.hagan else ("xy", problem.labels)
    convention = Homework(problem, teller.voice, teller.hagan).convention()
    return [
        f"{t('.task.perceptron', count=len(problem.causes))} {convention}"
        + f" {t('.task.bias')}" * problem.bias,
        math(*_pairs(letters[0], letters[1], problem.samples, labels.astype(object), tex)),
        math(f"w = {tex.point(problem.weights[0])}", rf"\rho = {tex(problem.rate)}"),
    ]


def _pairs(x: str, y: str, rows: Array, values: Array, tex: Printer) -> list[str]:
    pairs = enumerate(zip(rows, values, strict=True), 1)
    return [rf"{x}_{{{k}}} = {tex.point(row)},\ {y}_{{{k}}} = {tex(value)}" for k, (row, value) in pairs]


def solution(problem: Problem, teller: Teller) -> list[Step]:
    voice, on = teller.voice, teller.on
    match problem:
        case GramSchmidt():
            return Blackboard(problem, on("gram_schmidt")).steps()
        case Pseudoinverse():
            return pseudoinverse.derivation(problem, voice)
        case Associator():
            return hebb.steps(problem, None, voice)[: len(problem.patterns) + 1]
        case Updates():
            parts = problem.samples, problem.rate, problem.points, on("descent")
            return [
                Fold(voice.t("descent.step.update", k=k + 1), partial(lms_update, *parts, k))
                for k in range(len(problem.points) - 1)
            ]
        case BackpropStep():
            return Working(problem, on("backprop")).steps()
    return Homework(problem, on("perceptron"), teller.hagan).steps()


def prompt(question: Question, t: Words) -> str:
    return t(f".ask.{question.kind}", k=question.number)


def feedback(problem: Problem, marks: Sequence[Mark], voice: Voice) -> list[Block]:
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
    if done == len(marks) and isinstance(problem, Learning) and problem.ending != "converged":
        wrong = len(problem.at(-1).mistakes)
        if wrong:
            ending = ".mark.cycle" if problem.ending == "cycle" else ".mark.unfinished"
            return [*blocks, t(ending, updates=len(problem.causes), wrong=wrong)]
    return [
        *blocks,
        t(
            ".mark.all" if done == len(marks) else ".mark.so_far" if done else ".mark.start",
            done=done,
            count=len(marks),
        ),
    ]


def _result(question: Question, tex: Printer) -> str:
    value = question.expected
    return tex(value.item()) if value.size == 1 else tex.point(value) if value.ndim == 1 else tex(value)


def hints(question: Question, number: int, shown: int, voice: Voice) -> list[Block]:
    """The idea, then the formula, then the result."""
    t, result = voice.t, _result(question, voice.tex)
    ladder: list[Block] = [
        t(f".idea_hint.{question.kind}"),
        t(f".formula_hint.{question.kind}", k=question.number),
        math(paint(RESULT, result)),
    ]
    return [t(".hints_for", step=number, prompt=prompt(question, t)), *ladder[:shown]]


def document(problem: Problem, marks: Sequence[Mark], typed: Sequence[str], teller: Teller) -> Document:
    voice, t = teller.voice, teller.voice.t
    rows = [
        [str(n), prompt(mark.question, t), quote(text) if text else "", t(f".outcome.{mark.outcome}")]
        for n, (mark, text) in enumerate(zip(marks, typed, strict=True), 1)
    ]
    yours = Fold(t(".yours"), lambda: [Table(["#", "", "", ""], rows)])
    return Document(
        t(".title"),
        partial(statement, problem, teller),
        feedback(problem, marks, voice),
        [yours, *solution(problem, teller)],
    )


def _final(asked: Sequence[Question]) -> Sequence[Question]:
    """What a problem ends on: its last update, or every result of its last kind."""
    of_last_kind = [each for each in asked if each.kind == asked[-1].kind]
    return of_last_kind[-1:] if asked and "update" in asked[-1].kind else of_last_kind


def worksheet(problems: Sequence[Problem], heading: str, with_key: bool, teller: Teller) -> Document:
    t, tex = teller.voice.t, teller.voice.tex

    def part(problem: Problem) -> list[Block]:
        steps = solution(problem, teller) if with_key else []
        return [
            *statement(problem, teller),
            *(block for step in steps for block in (f"**{step.title}**", *step.build())),
        ]

    def answers() -> list[Block]:
        rows = [
            [str(n) * (k == 0), prompt(question, t), inline(_result(question, tex))]
            for n, problem in enumerate(problems, 1)
            for k, question in enumerate(_final(list(questions(problem, {}))))
        ]
        return [Table(["#", "", ""], rows)]

    parts = [Fold(t(".problem", number=n), partial(part, problem)) for n, problem in enumerate(problems, 1)]
    if with_key:
        parts.insert(0, Fold(t(".sheet.answers"), answers))
    return Document(t(".sheet.key" if with_key else ".sheet.problems"), lambda: [heading], [], parts)
