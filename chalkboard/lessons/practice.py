from dataclasses import dataclass, replace
from typing import Any

from algorithms.associator import associate, hebb_rule
from algorithms.errors import InputError
from algorithms.gram_schmidt import gram_schmidt, inner, orthogonalise
from algorithms.limits import prepare, safe_floats
from algorithms.perceptron import is_mistake, learn, perceptron_rule, prepare_samples
from algorithms.practice.marking import Answer, Mark, mark
from algorithms.practice.problems import Problem, problems
from algorithms.practice.questions import MAX_UPDATES_ASKED, questions
from algorithms.pseudoinverse import left_inverse, pseudoinverse, right_inverse
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import practice as explain
from chalkboard.explain.document import Document, Program
from chalkboard.lessons.common import voice
from chalkboard.links import practice as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.spec import SEED
from chalkboard.notation.answers import read_answer
from chalkboard.notation.samples import signs_of

CODE: dict[str, list[Any]] = {
    "gram_schmidt": [orthogonalise, inner],
    "pseudoinverse": [pseudoinverse, left_inverse, right_inverse],
    "hebb": [hebb_rule],
    "perceptron": [perceptron_rule, is_mistake],
}


@dataclass(frozen=True)
class Marked:
    """A mark for each question. `errors` says why a typed answer could not be read."""

    typed: list[str]
    marks: list[Mark]
    errors: dict[int, InputError]


@remembered
def problem(inputs: Inputs) -> Problem:
    topic, own = inputs[link.TOPIC], inputs[link.OWN]
    if not own.size:
        return problems(topic, int(inputs[link.LEVEL]), inputs[SEED], 1)[0]
    safe_floats(own)
    if topic == "perceptron":
        bias, online = inputs[link.BIAS], inputs[link.RULE] == "online"
        points, start, (rate,) = prepare_samples(own, inputs[link.W], inputs[link.RATE], bias).arrays
        labels = signs_of(inputs[link.LABELS].tolist(), len(own))[1]
        return learn(points, labels, start, rate, online, MAX_UPDATES_ASKED, bias)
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
    return problems(inputs[link.TOPIC], int(inputs[link.LEVEL]), inputs[SEED], inputs[link.COUNT])


def document(inputs: Inputs) -> Document:
    work, program = marked(inputs), Program(CODE[inputs[link.TOPIC]])
    return replace(explain.document(problem(inputs), work.marks, work.typed, voice(inputs)), program=program)


@action
def another_problem(inputs: Draft) -> None:
    inputs.set(SEED, (inputs.value_or_default(SEED) + 1) % SEED.high)
