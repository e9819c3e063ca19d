from dataclasses import dataclass, replace
from typing import Any

from algorithms.associator import associate, hebb_rule
from algorithms.backprop import one_step
from algorithms.descent import lms
from algorithms.errors import InputError
from algorithms.gram_schmidt import gram_schmidt, inner, orthogonalise
from algorithms.limits import prepare, safe_floats
from algorithms.network import backward, forward
from algorithms.perceptron import Learning, is_mistake, learn, perceptron_rule, prepare_samples
from algorithms.practice.marking import Answer, Mark, mark
from algorithms.practice.problems import Problem, problems
from algorithms.practice.questions import questions
from algorithms.pseudoinverse import left_inverse, pseudoinverse, right_inverse
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import practice as explain
from chalkboard.explain.document import Document, Program
from chalkboard.lessons.common import voice
from chalkboard.lessons.talks import Talk
from chalkboard.links import practice as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.spec import SEED
from chalkboard.notation.answers import read_answer
from chalkboard.notation.samples import signs_of

CODE: dict[str, list[Any]] = {
    "gram_schmidt": [orthogonalise, inner],
    "pseudoinverse": [pseudoinverse, left_inverse, right_inverse],
    "hebb": [hebb_rule],
    "lms": [lms],
    "backprop": [one_step, forward, backward],
    "perceptron": [perceptron_rule, is_mistake],
}


@dataclass(frozen=True)
class Marked:
    """A mark for each question. `errors` says why a typed answer could not be read."""

    typed: list[str]
    marks: list[Mark]
    errors: dict[int, InputError]


def is_own(inputs: Inputs) -> bool:
    return inputs[link.TOPIC] not in link.GENERATED_ONLY and bool(inputs[link.OWN].size)


def teller(inputs: Inputs) -> explain.Teller:
    hagan = is_own(inputs) and inputs[link.NOTATION] == "hagan" and inputs[link.THRESHOLD] is None
    return explain.Teller(voice(inputs), hagan)


def can_go_on(inputs: Inputs) -> bool:
    record = problem(inputs)
    unfinished = isinstance(record, Learning) and record.ending in ("updates", "epochs")
    return unfinished and inputs[link.UPDATES] < link.UPDATES.high


@remembered
def problem(inputs: Inputs) -> Problem:
    topic, own = inputs[link.TOPIC], inputs[link.OWN]
    if not is_own(inputs):
        return problems(topic, int(inputs[link.LEVEL]), inputs[SEED], 1)[0]
    safe_floats(own)
    if topic == "perceptron":
        bias, online = inputs[link.BIAS], inputs[link.RULE] == "online"
        asked, threshold = inputs[link.UPDATES], inputs[link.THRESHOLD]
        points, start, (rate,) = prepare_samples(
            own, inputs[link.W], inputs[link.RATE], bias, threshold
        ).arrays
        labels = signs_of(inputs[link.LABELS].tolist(), len(own))[1]
        return learn(points, labels, start, rate, online, asked, bias, threshold).first(asked)
    if topic == "hebb":
        return associate(*prepare(own, inputs[link.TARGETS] if inputs[link.TARGETS].size else own).arrays)
    (matrix,) = prepare(own).arrays
    return gram_schmidt(matrix) if topic == "gram_schmidt" else pseudoinverse(matrix)


@remembered
def marked(inputs: Inputs) -> Marked:
    asked = list(questions(problem(inputs), {}))
    typed = (inputs[link.ANSWERS] + [""] * len(asked))[: len(asked)]
    answers: list[Answer | None] = [None] * len(asked)
    errors = {}
    for n, (text, question) in enumerate(zip(typed, asked, strict=True)):
        try:
            answers[n] = read_answer(text, question.expected.size) if text.strip() else None
        except InputError as error:
            errors[n] = error.at()
    return Marked(typed, mark(problem(inputs), answers), errors)


@remembered
def sheet(inputs: Inputs) -> list[Problem]:
    own = [problem(inputs)] * is_own(inputs)
    return own + problems(
        inputs[link.TOPIC], int(inputs[link.LEVEL]), inputs[SEED], inputs[link.COUNT] - len(own)
    )


def document(inputs: Inputs) -> Document:
    work, program = marked(inputs), Program(CODE[inputs[link.TOPIC]])
    return replace(explain.document(problem(inputs), work.marks, work.typed, teller(inputs)), program=program)


def records(inputs: Inputs) -> list[object]:
    return [marked(inputs).marks]


def talk(inputs: Inputs) -> Talk:
    """The solution's last step is its answer."""
    *steps, last = explain.solution(problem(inputs), teller(inputs))
    return Talk(explain.statement(problem(inputs), teller(inputs)), steps, last.build(), lambda _: None)


@action
def another_problem(inputs: Draft) -> None:
    inputs.set(SEED, (inputs.value_or_default(SEED) + 1) % SEED.high)
