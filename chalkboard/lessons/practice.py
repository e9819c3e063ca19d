from dataclasses import dataclass

from algorithms.associator import associate
from algorithms.errors import InputError
from algorithms.gram_schmidt import gram_schmidt
from algorithms.limits import prepare, safe_floats
from algorithms.perceptron import learn, prepare_samples, with_bias
from algorithms.practice.marking import Answer, Mark, mark
from algorithms.practice.problems import Problem, problems
from algorithms.practice.questions import MAX_UPDATES_ASKED, questions
from algorithms.pseudoinverse import pseudoinverse
from chalkboard.edits.actions import Draft, action
from chalkboard.explain import practice as explain
from chalkboard.explain.document import Document
from chalkboard.lessons.common import voice
from chalkboard.links import practice as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.spec import SEED
from chalkboard.notation.answers import read_answer
from chalkboard.notation.samples import signs_of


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
        points = with_bias(own) if inputs[link.BIAS] else own
        samples, start, (rate,) = prepare_samples(points, inputs[link.W], inputs[link.RATE]).arrays
        labels = signs_of(inputs[link.LABELS].tolist(), len(own))[1]
        return learn(samples, labels, start, rate, inputs[link.RULE] == "online", MAX_UPDATES_ASKED)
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
    return explain.document(problem(inputs), marked(inputs).marks, marked(inputs).typed, voice(inputs))


@action
def another_problem(inputs: Draft) -> None:
    inputs.set(SEED, (inputs.value_or_default(SEED) + 1) % SEED.high)
