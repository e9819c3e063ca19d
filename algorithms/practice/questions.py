"""Each intermediate result of a problem, read from its record, with what the usual slips would give."""

from collections.abc import Iterator, Mapping
from math import gcd, lcm

import numpy as np

from algorithms.associator import Associator
from algorithms.backprop import Step
from algorithms.gram_schmidt import GramSchmidt, gram_matrix
from algorithms.numbers import Array, is_rational, to_floats
from algorithms.perceptron import Learning
from algorithms.practice.gradients import Updates, backprop_questions, lms_questions
from algorithms.practice.problems import Problem
from algorithms.practice.question import Question, Slips
from algorithms.pseudoinverse import OneSided, Pseudoinverse


def questions(problem: Problem, scales: Mapping[int, float]) -> Iterator[Question]:
    """`scales` holds the factor on each v_k so far. It is read as each question is asked for."""
    match problem:
        case GramSchmidt():
            return _gram_schmidt(problem, scales)
        case Pseudoinverse():
            return _pseudoinverse(problem)
        case Associator():
            return _hebb(problem)
        case Updates():
            return lms_questions(problem)
        case Step():
            return backprop_questions(problem)
    return _perceptron(problem)


def _gram_schmidt(record: GramSchmidt, scales: Mapping[int, float]) -> Iterator[Question]:
    for k, stage in enumerate(record.stages):
        if not stage.against:
            continue
        factors = np.array([scales.get(j + 1, 1) for j in stage.against])
        y, inputs = to_floats(stage.given), to_floats(record.inputs[stage.against])
        basis, projections = (
            to_floats(record.orthogonal[stage.against]) * factors[:, None],
            to_floats(record.projections(k)),
        )
        on_inputs = inputs @ y / (inputs * inputs).sum(axis=1)
        by_norm = basis @ y / np.linalg.norm(basis, axis=1)
        slips = [
            ("on_input", on_inputs),
            ("by_norm", by_norm),
            ("undivided", basis @ y),
            ("by_given", basis @ y / (y @ y or 1)),
        ]
        cleared = np.transpose([_clearing(record.orthogonal[j]) for j in stage.against])
        alternatives = [to_floats(stage.coefficients) / each for each in (factors, *cleared)]
        yield Question("coefficients", k + 1, stage.coefficients, slips, alternatives)
        remainder = to_floats(stage.remainder)
        slips = [
            *(("left_out", remainder + projection) for projection in projections),
            ("left_out", y - projections[-1]),
            ("on_input", y - on_inputs @ inputs),
            ("by_norm", y - by_norm @ basis),
            ("undivided", y - basis @ y @ basis),
            ("sign", y + projections.sum(axis=0)),
            *(("sign", remainder + 2 * projection) for projection in projections),
            ("projection", projections.sum(axis=0)),
        ]
        yield Question("orthogonal", k + 1, stage.remainder, slips)
    for k, q in zip(record.kept, record.orthonormal, strict=True):
        scale = scales.get(k + 1, 1)
        v = to_floats(record.orthogonal[k]) * scale
        yield Question("unit", k + 1, q, [("by_square", v / (v @ v))], [to_floats(q) * np.sign(scale)])


def _clearing(v: Array) -> list[float]:
    """The factors that clear a vector's fractions: without, and with, cancelling what is then common."""
    if not is_rational(v) or (under := lcm(*(int(x.q) for x in v))) > 10**9:
        return [1, 1]
    return [under, under / gcd(*(int(x * under) for x in v)) if under > 1 else 1]


def _pseudoinverse(record: Pseudoinverse) -> Iterator[Question]:
    left, right = record.left, record.right
    if left and right:
        yield Question("columns", 0, left.matrix)
        yield Question("rows", 0, right.matrix)
        yield Question("columns_pinv", 0, left.pinv, _uninverted(left, True))
        yield Question("rows_pinv", 0, right.pinv, _uninverted(right, False))
        swapped = (
            [("order", to_floats(left.pinv) @ to_floats(right.pinv))]
            if len(record.matrix) == len(record.pinv)
            else []
        )
        yield Question("product_pinv", 0, record.pinv, swapped)
    elif side := left or right:
        other = gram_matrix(side.matrix.T if side is left else side.matrix)
        yield Question("gram", 0, side.gram, [("wrong_side", to_floats(other))])
        entries = to_floats(side.gram)
        yield Question(
            "gram_inverse",
            0,
            side.gram_inverse,
            [
                ("entrywise", 1 / np.where(entries, entries, np.inf)),
                ("sign", np.abs(to_floats(side.gram_inverse))),
            ],
        )
        yield Question("pinv", 0, record.pinv, _uninverted(side, side is left))
    else:
        yield Question("inverse", 0, record.pinv)


def _uninverted(side: OneSided, is_left: bool) -> Slips:
    turned, gram = to_floats(side.matrix).T, to_floats(side.gram)
    return [("uninverted", gram @ turned if is_left else turned @ gram)]


def _hebb(memory: Associator) -> Iterator[Question]:
    products = [memory.outer_product(q) for q in range(len(memory.patterns))]
    for q, product in enumerate(products):
        yield Question("outer", q + 1, product)
    weights = to_floats(memory.hebb.weights)
    yield Question(
        "weights",
        0,
        memory.hebb.weights,
        [
            (name, weights - n * to_floats(p))
            for name, n in (("pair_left_out", 1), ("sign", 2))
            for p in products
        ],
    )
    for k, output in enumerate(memory.hebb.outputs):
        slips = [("no_crosstalk", to_floats(v)) for v in (memory.recall_terms(k)[k], memory.targets[k])]
        if weights.shape[0] == weights.shape[1]:
            slips.append(("transposed", weights.T @ to_floats(memory.patterns[k])))
        yield Question("recall", k + 1, output, slips)


def _perceptron(learning: Learning) -> Iterator[Question]:
    samples, labels = to_floats(learning.samples), learning.labels
    rate, biased = to_floats(np.array([learning.rate], object))[0], learning.bias
    for n in range(max(len(learning.causes), 1)):
        state = learning.at(n)
        w, sums = to_floats(state.w), to_floats(state.sums)
        yield Question("sums", n + 1, state.sums, [("no_bias", sums - w[0])] if biased else [])
        if n == len(learning.causes):
            return
        batch = not learning.online
        if batch:
            yield Question(
                "cost",
                n + 1,
                np.array([state.cost], learning.samples.dtype),
                [("counted", np.array([len(state.mistakes)], float))],
            )
        step, pulls = to_floats(learning.weights[n + 1]) - w, rate * labels[:, None] * samples
        slips = [("sign", w - step), ("no_rate", w + step / (rate or 1))]
        if biased:
            slips.append(("no_bias", w + step * (np.arange(len(w)) > 0)))
        if batch and learning.threshold is None:
            slips.append(("zero_sum", w + pulls[(sums > 0) != (labels > 0)].sum(axis=0)))
        if batch:
            slips += [
                ("mistake_left_out", w + change)
                for k in state.mistakes
                for change in (pulls[k], step - pulls[k])
            ]
        yield Question("update", n + 1, learning.weights[n + 1], slips)
