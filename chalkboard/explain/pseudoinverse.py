"""The pseudoinverse: which case applies, its derivation, and what P⁺b says."""

import numpy as np

from algorithms.elimination import beside_identity, pivots
from algorithms.fitting import NormalEquations, Solved
from algorithms.floating import Svd, relative_error
from algorithms.limits import shows_working
from algorithms.numbers import Array, adjoint, is_complex, is_exact, to_floats
from algorithms.pseudoinverse import LeastSquares, OneSided, Pseudoinverse, difference
from chalkboard.explain.document import (
    Block,
    Document,
    Fold,
    Step,
    Table,
    Voice,
    chain,
    folded_if_large,
    inline,
    math,
)
from chalkboard.notation.latex import Printer
from chalkboard.palette import PROJECTION, RESULT, paint

MAX_LISTED = 60
# PP⁺ has as many rows and columns as P has rows, and an exact entry takes far more room than a float.
MAX_PENROSE_ROWS = {True: 200, False: 600}


def document(record: Pseudoinverse, fit: LeastSquares | None, said: list[Block], voice: Voice) -> Document:
    t, tex, steps = voice.t, voice.tex, derivation(record, voice)
    results = {"P+": record.pinv, "P": record.matrix}
    if fit:
        steps.append(Fold(t(".step.solve"), lambda: _solving(record, fit, voice)))
        results = {
            "x": fit.x[:, None],
            **results,
            "PP+b": fit.fitted[:, None],
            "b - Px": fit.residual[:, None],
        }
    if shows_working(record.matrix):
        steps.append(Fold(t(".step.project"), lambda: _projecting(record, fit, voice)))
    return Document(
        t(".title"),
        lambda: [math(f"P = {tex(record.matrix)}", *([f"b = {tex(fit.b)}"] if fit else []))],
        said,
        steps,
        [Fold(t(".tab.penrose"), lambda: penrose(record, voice))],
        lambda: results | {"null(P)": record.null_space.T},
    )


def _projecting(record: Pseudoinverse, fit: LeastSquares | None, voice: Voice) -> list[Block]:
    t, tex, projector = voice.t, voice.tex, voice.tex(record.projector)
    blocks: list[Block] = [
        t(".projector"),
        chain("PP^+", tex(record.matrix) + tex(record.pinv), paint(PROJECTION, projector)),
    ]
    if fit:
        blocks += [
            t(".projected"),
            chain("PP^+b", projector + tex(fit.b), paint(PROJECTION, tex(fit.fitted))),
        ]
    return blocks


def answer(record: Solved, fit: LeastSquares | None, voice: Voice) -> list[Block]:
    return [why(record, voice), *(_solution(record, fit, voice) if fit else [math(_pinv(record, voice))])]


def why(record: Solved, voice: Voice) -> str:
    rows, columns = record.matrix.shape
    case = "tall" if isinstance(record, NormalEquations) else "rounded" if record.svd else record.case
    return voice.t(
        f"pseudoinverse.case.{case}",
        rank=record.rank,
        rows=rows,
        columns=columns,
        star=_star(record.matrix),
    )


def derivation(record: Pseudoinverse, voice: Voice) -> list[Step]:
    t, tex, p = voice.t.on("pseudoinverse"), voice.tex, record.matrix
    voice = Voice(t, tex)
    if factors := record.svd:
        return [
            Fold(
                t(".step.svd"),
                lambda: [
                    t(".by_svd"),
                    *[t(".scaled")] * (len(p) >= p.shape[1]),
                    math(rf"\sigma = {tex.point(factors.values)}"),
                    math(f"P^+ = {tex(record.pinv)}"),
                ],
            )
        ]
    if not shows_working(p):
        return voice.too_large_for_working()

    def rank() -> list[Block]:
        reduced: list[Block] = [
            t(".reduced", rank=record.rank),
            math(rf"{tex(p)} \to {tex(record.reduced)}"),
            _row_reduction(p, voice),
        ]
        return [*(reduced if record.rank else []), why(record, voice)]

    steps = [Fold(t(".step.rank"), rank)]
    left, right = record.left, record.right
    if record.case == "invertible":
        steps.append(Fold(t(".step.invert", name="P"), lambda: _inverting("P", p, record.pinv, voice)))
    elif left and right:
        columns = ", ".join(str(j + 1) for j in record.pivot_columns)
        steps.append(
            Fold(
                t(".step.factor"),
                lambda: [
                    t(".factor", columns=columns),
                    chain("P", "CF", tex(left.matrix) + tex(right.matrix)),
                ],
            )
        )
        steps += _one_sided("C", left, True, voice) + _one_sided("F", right, False, voice)
        steps.append(
            Fold(
                t(".step.multiply", name="P"),
                lambda: [
                    chain("P^+", "F^+C^+", tex(right.pinv) + tex(left.pinv), paint(RESULT, tex(record.pinv)))
                ],
            )
        )
    elif side := left or right:
        steps += _one_sided("P", side, side is left, voice)
    return steps


def penrose(record: Pseudoinverse, voice: Voice) -> list[Block]:
    t, tex, star = voice.t, voice.tex, _star(record.matrix)
    if len(record.matrix) > (limit := MAX_PENROSE_ROWS[is_exact(record.matrix)]):
        return [t(".penrose_limit", limit=limit)]
    names = [("PP^+P", "P"), ("P^+PP^+", "P^+"), (f"(PP^+)^{star}", "PP^+"), (f"(P^+P)^{star}", "P^+P")]
    blocks: list[Block] = [t(".penrose")]
    for (name, other), (left, right) in zip(names, record.penrose, strict=True):
        condition, error = f"{name} = {other}", difference(left, right)
        if is_exact(left):
            blocks.append(t(".fails" if error else ".holds", condition=condition))
        else:
            blocks.append(
                t(
                    ".holds_roughly",
                    condition=condition,
                    error=Printer("decimal", 2)(error),
                )
            )
        blocks.append(math(f"{name} = {tex(left)}"))
    return blocks


def in_floats(record: Solved, fit: LeastSquares | None, factors: Svd, voice: Voice) -> list[Block]:
    t, tex, short = voice.t, voice.tex, Printer("decimal", 3)
    condition = r"\infty" if np.isinf(factors.condition) else short(factors.condition)
    if isinstance(record, NormalEquations):
        error = short(relative_error(factors.solve(to_floats(record.fit.b)), to_floats(record.fit.x)))
    else:
        error = short(factors.error_against(record.pinv))
    verdict = ".cutoff_agrees" if factors.rank == record.rank else ".cutoff_differs"
    verdict = verdict if is_exact(record.matrix) else ".cutoff_rounded"
    results = [rf"P^+ \approx {tex(factors.pinv)}"]
    if fit:
        results.append(rf"x \approx {tex(factors.solve(to_floats(fit.b)))}")
    return [
        t(".by_svd"),
        math(
            rf"\sigma = {tex.point(factors.values)}",
            rf"\kappa = \sigma_{{\max}}/\sigma_{{\min}} = {condition}",
        ),
        t(verdict, kept=factors.rank, rank=record.rank, error=error),
        math(*results),
    ]


def _star(matrix: Array) -> str:
    return "*" if is_complex(matrix) else "T"


def _pinv(record: Solved, voice: Voice) -> str:
    return paint(RESULT, f"P^+ = {voice.tex(record.pinv)}")


def _solution(record: Solved, fit: LeastSquares, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    free = len(record.null_space)
    verdict = t(f".solutions.{'none_many' if fit.solutions == 'none' and free else fit.solutions}")
    residual = f"b - Px = {tex(fit.residual)}"
    if free:
        null_space = math(rf"\mathrm{{null}}(P) = \mathrm{{span}}\,{tex(record.null_space.T)}")
    else:
        null_space = math(r"\mathrm{null}(P) = \{0\}")
    error = rf"\lVert b - Px\rVert^2 = {tex(fit.squared_error)}"
    if max(record.matrix.shape) <= 6:
        return [
            verdict,
            math(_pinv(record, voice), paint(RESULT, f"x = P^+b = {tex(fit.x)}")),
            math(residual, error, *null_space.parts),
        ]
    # A long fit is read for its coefficients, so they come first and none is left out.
    rows = [[inline(f"x_{{{j + 1}}}"), inline(tex(x))] for j, x in enumerate(fit.x[:MAX_LISTED])]
    return [
        verdict,
        Table([t(".entry"), "$x = P^+b$"], rows),
        math(error, *null_space.parts),
        *(
            folded_if_large(
                record.matrix, t(".pinv_and_residual"), lambda: [math(_pinv(record, voice), residual)]
            )
            if isinstance(record, Pseudoinverse)
            else []
        ),
    ]


def _solving(record: Pseudoinverse, fit: LeastSquares, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    blocks: list[Block] = [
        chain("x", "P^+b", tex(record.pinv) + tex(fit.b), paint(RESULT, tex(fit.x))),
        t(".residual"),
        chain("b - Px", f"{tex(fit.b)} - {paint(PROJECTION, tex(fit.fitted))}", tex(fit.residual)),
    ]
    if len(record.null_space):
        blocks += [t(".null_space"), math(rf"{tex(fit.x)} + {tex(record.null_space.T)}\,c")]
    return blocks


def _one_sided(name: str, side: OneSided, is_left: bool, voice: Voice) -> list[Step]:
    t, tex = voice.t, voice.tex
    turned = f"{name}^{_star(side.matrix)}"

    def ordered(first: str, second: str) -> str:
        return f"{first} {second}" if is_left else f"{second} {first}"

    gram = ordered(turned, name)

    def forming() -> list[Block]:
        return [
            t(".gram_left" if is_left else ".gram_right", name=name),
            chain(gram, ordered(tex(adjoint(side.matrix)), tex(side.matrix)), tex(side.gram)),
        ]

    def multiplying() -> list[Block]:
        numbers = ordered(tex(side.gram_inverse), tex(adjoint(side.matrix)))
        return [
            chain(f"{name}^+", ordered(f"({gram})^{{-1}}", turned), numbers, paint(RESULT, tex(side.pinv)))
        ]

    return [
        Fold(t(".step.form", name=gram), forming),
        Fold(
            t(".step.invert", name=gram), lambda: _inverting(f"({gram})", side.gram, side.gram_inverse, voice)
        ),
        Fold(t(".step.multiply", name=name), multiplying),
    ]


def _inverting(name: str, square: Array, inverse: Array, voice: Voice) -> list[Block]:
    tex = voice.tex
    return [
        voice.t(".inverting"),
        chain(f"{name}^{{-1}}", f"{tex(square)}^{{-1}}", tex(inverse)),
        _row_reduction(beside_identity(square), voice, len(square)),
    ]


def _row_reduction(matrix: Array, voice: Voice, split: int | None = None) -> Fold:
    tex = voice.tex

    def typeset(m: Array) -> str:
        return tex(m) if split is None else tex(m[:, :split]) + tex(m[:, split:])

    def build() -> list[Block]:
        blocks: list[Block] = [math(typeset(matrix))]
        for pivot in pivots(matrix):
            row = f"R_{{{pivot.row + 1}}}"
            moves = [rf"{row} \leftrightarrow R_{{{pivot.source + 1}}}"] * (pivot.source != pivot.row)
            moves += [rf"{row} \leftarrow {row} \div {tex.factor(pivot.value)}"] * bool(pivot.value != 1)
            for i in np.flatnonzero(pivot.multiples != 0):
                other = f"R_{{{i + 1}}}"
                moves.append(rf"{other} \leftarrow {tex.combination([1, -pivot.multiples[i]], [other, row])}")
            if moves:
                blocks += [", ".join(map(inline, moves)), math(typeset(pivot.result))]
        return blocks

    return Fold(voice.t(".row_reduction"), build)
