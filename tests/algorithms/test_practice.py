"""Right and wrong working are both made with SymPy, and typed as a learner would."""

from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy import Matrix

from algorithms.gram_schmidt import gram_schmidt
from algorithms.practice.marking import mark
from algorithms.practice.problems import DRAWS, problems
from algorithms.practice.questions import questions
from algorithms.pseudoinverse import pseudoinverse
from chalkboard.notation.answers import read_answer
from tests.support import matrix, symbolic

COURSE = gram_schmidt(matrix([[1, 1, 1], [1, 0, 0], [0, 1, 0]]))
LEVELS = (1, 2, 3)


def typed(value, places=None):
    if isinstance(value, str):
        return value
    return "; ".join(
        ", ".join(str(x) if places is None else f"{float(x):.{places}f}" for x in row)
        for row in Matrix(value).tolist()
    )


def marks(problem, working, places=None):
    asked = zip(working, questions(problem, {}), strict=False)
    return mark(
        problem,
        [None if value is None else read_answer(typed(value, places), q.expected.size) for value, q in asked],
    )


def orthogonalised(problem, scale=1):
    ys = [symbolic(y) for y in problem.inputs]
    vs, working = [ys[0]], []
    for y in ys[1:]:
        coefficients = [v.dot(y) / v.dot(v) for v in vs]
        vs.append(scale * (y - sum((c * v for c, v in zip(coefficients, vs, strict=True)), 0 * y)))
        working += [coefficients, vs[-1]]
    return working + [v.normalized() for v in vs]


def inverted(problem):
    p = symbolic(problem.matrix)
    if p.rank() < min(p.shape):
        c, f = p.rank_decomposition()
        return [c, f, c.pinv(), f.pinv(), p.pinv()]
    gram = p.T * p if p.rows > p.cols else p * p.T
    return [gram, gram.inv(), p.pinv()]


def stored(problem):
    p, t = symbolic(problem.patterns).T, symbolic(problem.targets).T
    return [
        *(t[:, q] * p[:, q].T for q in range(p.cols)),
        t * p.T,
        *(t * p.T * p[:, q] for q in range(p.cols)),
    ]


def updated(problem):
    x, y, w = symbolic(problem.samples), problem.labels.tolist(), symbolic(problem.weights[0])
    online, working, after = problem.causes[0][1] is not None, [], 0
    while wrong := [k for k, s in enumerate(x * w) if bool(s >= 0) != (y[k] > 0)]:
        working.append(x * w)
        if online:
            wrong = [min(wrong, key=lambda k: (k - after) % len(y))]
            after = wrong[0] + 1
        else:
            working.append([sum(-y[k] * (x * w)[k] for k in wrong)])
        w = w + symbolic(problem.rate) * sum((y[k] * x[k, :].T for k in wrong), 0 * w)
        working.append(w)
    return working


def by_lms(problem, step=1):
    p, t, w, working = (
        symbolic(problem.samples.p),
        symbolic(problem.samples.t),
        symbolic(problem.points[0]),
        [],
    )
    for k in range(p.rows):
        e = t[k] - w.dot(p[k, :])
        w = w + step * problem.samples.factor * symbolic(problem.rate) * e * p[k, :].T
        working += [[e], w]
    return working


def differentiated(step):
    """Each δ and each new weight by SymPy's own derivatives."""
    problem = step.problem
    x, t, rate, first, second = (
        Matrix(np.array(a, float)).applyfunc(sympy.Rational)
        for a in (problem.x, problem.t, [problem.rate], *problem.weights)
    )
    kinds = {
        "relu": lambda s: sympy.Max(s, 0),
        "linear": lambda s: s,
        "logistic": lambda s: 1 / (1 + sympy.exp(-s)),
    }
    f, g = (kinds[name] for name in problem.activations)
    nudges = sympy.symbols("n:3", real=True)
    z = Matrix([1, *(f(s + n) for s, n in zip(first * x, nudges, strict=False))])
    a = g((second * z)[0] + nudges[2])
    loss = (t[0] - a) ** 2 / (2 if problem.loss == "half" else 1)
    at_rest = dict.fromkeys(nudges, 0)
    *inner, outer = (loss.diff(n).subs(at_rest) for n in nudges)
    rate = sympy.nsimplify(float(rate[0]))
    working = [
        z[1:],
        [a],
        [loss],
        [outer],
        inner,
        second - rate * outer * z.T,
        first - rate * Matrix(inner) * x.T,
    ]
    rounded = "logistic" in problem.activations
    return [
        Matrix(each).subs(at_rest).evalf(25) if rounded else Matrix(each).subs(at_rest) for each in working
    ]


WORKING = {
    "gram_schmidt": orthogonalised,
    "pseudoinverse": inverted,
    "hebb": stored,
    "perceptron": updated,
    "lms": by_lms,
    "backprop": differentiated,
}


@pytest.mark.parametrize(("topic", "level"), list(product(DRAWS, LEVELS)))
def test_right_working_is_never_marked_wrong(topic, level):
    drawn = problems(topic, level, 0, 30)
    assert repr(drawn[0]) == repr(problems(topic, level, 0, 1)[0])
    for problem, places in zip(drawn, [None, 2, 5] * 10, strict=True):
        assert {each.outcome for each in marks(problem, WORKING[topic](problem), places)} == {"right"}


@pytest.mark.parametrize("scale", [3, -2, sympy.Rational(2, 3), sympy.sqrt(2)])
def test_later_steps_follow_the_learners_scaling(scale):
    for problem in problems("gram_schmidt", 2, 1, 10):
        outcomes = [each.outcome for each in marks(problem, orthogonalised(problem, scale))]
        assert outcomes == ["right", "multiple"] * 2 + ["right"] * 3


def last_vector(change):
    """The step for v₃, done by `change(y₃, earlier inputs, earlier orthogonal vectors)`."""

    def slipped(problem):
        ys = [symbolic(y) for y in problem.inputs]
        return 3, change(ys[2], ys[:2], sympy.GramSchmidt(ys[:2]))

    return slipped


def along(y, basis, power=1):
    return sum((v * v.dot(y) / v.dot(v) ** power for v in basis), 0 * y)


def other_gram(problem):
    p = symbolic(problem.matrix)
    return 0, p * p.T if p.rows > p.cols else p.T * p


def early_rounding(problem):
    gram_inverse = inverted(problem)[1].applyfunc(lambda x: round(x, 2))
    return 2, typed(gram_inverse * symbolic(problem.matrix).T, 4)


def first_update(factor):
    def slipped(problem):
        w = symbolic(problem.weights[0])
        return 2, w + factor * (updated(problem)[2] - w)

    return slipped


def on_the_way_back(change):
    """The hidden δ, done by `change(slopes, old weights, new weights, output δ)`."""

    def slipped(step):
        right = differentiated(step)
        slopes = Matrix([z * (1 - z) for z in right[0]])
        return 4, change(slopes, Matrix(step.weights[1][0, 1:]), right[5][0, 1:].T, right[3][0]).evalf(25)

    return slipped


SLIPS = [
    ("error_sign", "lms", 2, lambda problem: (1, by_lms(problem, -1)[1])),
    ("half", "lms", 1, lambda problem: (1, by_lms(problem, 2)[1])),
    ("no_slope", "backprop", 3, on_the_way_back(lambda slopes, old, new, delta: old * delta)),
    (
        "new_weights",
        "backprop",
        3,
        on_the_way_back(lambda slopes, old, new, delta: slopes.multiply_elementwise(new) * delta),
    ),
    ("half", "backprop", 2, lambda step: (3, differentiated(step)[3] / 2)),
    ("no_bias", "backprop", 2, lambda step: (1, differentiated(step)[1] - symbolic(step.weights[1][:, :1]))),
    ("left_out", "gram_schmidt", 2, last_vector(lambda y, ys, vs: y - along(y, vs[1:]))),
    ("on_input", "gram_schmidt", 3, last_vector(lambda y, ys, vs: y - along(y, ys))),
    ("by_norm", "gram_schmidt", 3, last_vector(lambda y, ys, vs: y - along(y, vs, sympy.S.Half))),
    ("sign", "gram_schmidt", 2, last_vector(lambda y, ys, vs: y + along(y, vs))),
    ("projection", "gram_schmidt", 2, last_vector(lambda y, ys, vs: along(y, vs))),
    ("wrong_side", "pseudoinverse", 2, other_gram),
    ("transposed", "pseudoinverse", 1, lambda problem: (2, inverted(problem)[2].T)),
    ("rounding", "pseudoinverse", 1, early_rounding),
    ("order", "pseudoinverse", 3, lambda problem: (4, inverted(problem)[2] * inverted(problem)[3])),
    ("transposed", "hebb", 2, lambda problem: (0, stored(problem)[0].T)),
    ("pair_left_out", "hebb", 3, lambda problem: (3, stored(problem)[0] + stored(problem)[1])),
    ("no_crosstalk", "hebb", 2, lambda problem: (3, symbolic(problem.targets[0]))),
    ("sign", "perceptron", 2, first_update(-1)),
    ("no_rate", "perceptron", 2, first_update(2)),
]


@pytest.mark.parametrize(("name", "topic", "level", "slipped"), SLIPS)
def test_each_slip_is_named_at_its_step(name, topic, level, slipped):
    named = []
    for problem in problems(topic, level, 2, 20):
        working = WORKING[topic](problem)
        step, working[step] = slipped(problem)
        found = marks(problem, working)
        assert {each.outcome for each in found[:step]} <= {"right"}
        if found[step].outcome == "wrong":
            assert {each.outcome for each in found[step + 1 :]} <= {"unmarked"}
            named.append(found[step].slip)
    # A slip can happen to give the right value, or the value of another slip.
    assert named.count(name) >= max(0.8 * len(named), 8), named


@pytest.mark.parametrize(
    ("text", "outcome", "slip"),
    [
        ("0, 1/sqrt(2), -sqrt(2)/2", "right", None),
        ("(0, 1, -1)/sqrt(2)", "right", None),
        ("1/√2 [0 1 -1]", "right", None),
        ("-sqrt(2)/2*(0, -1, 1)", "right", None),
        ("(1/sqrt(2))(0,1,-1)", "right", None),
        ("1/2(0, sqrt(2), -sqrt(2))", "right", None),
        ("(0, 3, -3)/sqrt(2)", "wrong", "multiple"),
        ("[0; 0.71; -0.7071]", "right", None),
        ("(0, cos(pi/4), -sin(pi/4))", "right", None),
        ("0 0.7 -0.7", "wrong", "coarse"),
        ("0, 0.7072, -0.7072", "wrong", "rounding"),
        ("0, 1, -1", "wrong", "by_square"),
        ("0, 0.71, 0.71", "wrong", "sign"),
        ("0, 3, -3", "wrong", "multiple"),
        ("0, 1", "wrong", "shape"),
        ("1, 2, 3", "wrong", "unknown"),
    ],
)
def test_ways_of_writing_the_last_unit_vector(text, outcome, slip):
    found = marks(COURSE, [None] * 6 + [text])[-1]
    assert (found.outcome, found.slip) == (outcome, slip)


@pytest.mark.parametrize("text", ["0, 1/3, -1/3", "0, 0.33, -0.33"])
def test_the_slip_in_the_course_notes_is_called_a_multiple(text):
    found = marks(COURSE, [None] * 3 + [text])[3]
    assert (found.outcome, found.factor) == ("multiple", pytest.approx(2 / 3, abs=0.01))


def outcome(problem, step, text):
    return marks(problem, [None] * step + [text])[step].outcome


def test_forms_that_were_marked_wrong():
    unit = gram_schmidt(matrix([[1, 0, -1]]))
    assert [
        outcome(unit, 0, text) for text in ("0.707(1,0,-1)", "(1,0,-1)/1.414", "q1 = <1,0,-1>/sqrt(2)")
    ] == ["right"] * 3
    assert [outcome(unit, 0, text) for text in ("0.708(1,0,-1)", "(1,0,-1)/1.416", "0.7(1,0,-1)")] == [
        "wrong"
    ] * 3
    # The inverse of [6 -3; -3 6] is [6 3; 3 6]/27.
    inverse = pseudoinverse(matrix([[2, -1], [-1, 2], [1, 1]]))
    assert outcome(inverse, 1, "0.037[6 3;3 6]") == "right"
    assert outcome(COURSE, 0, "c1=1/3") == "right"
    # With v₂ = (2, −1, −1), the second coefficient is −1/6.
    assert [outcome(COURSE, 2, f"c1 = 1/3, c2 = {c}") for c in ("-1/2", "-1/6", "-1/3")] == [
        "right",
        "right",
        "wrong",
    ]


@given(st.data())
def test_any_right_answer_in_any_accepted_form_is_right(data):
    topic, level = data.draw(st.sampled_from(list(DRAWS))), data.draw(st.sampled_from(LEVELS))
    (problem,) = problems(topic, level, data.draw(st.integers(0, 20)), 1)
    working = WORKING[topic](problem)
    step = data.draw(st.integers(0, len(working) - 1))
    value, places = Matrix(working[step]), data.draw(st.integers(2, 6))
    factor = data.draw(st.sampled_from([1, sympy.sqrt(2), sympy.Rational(1, 7), sympy.Rational(22, 3)]))
    rounded, name = f"{float(factor):.{places}f}", data.draw(st.sampled_from(["", "v2 = ", "W="]))
    flat = 1 in value.shape
    left, right = data.draw(st.sampled_from(["[]", "()", "<>"] if flat else ["[]"]))

    def inside(entries):
        return left + typed(entries.reshape(1, len(entries)) if flat else entries, places) + right

    forms = [inside(value), rounded + inside(value / factor), f"{inside(value * factor)}/{rounded}"]
    text = data.draw(st.sampled_from(forms)) if len(value) > 1 else typed(value, places)
    assert outcome(problem, step, name + text) == "right", text
