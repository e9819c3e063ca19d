"""What P⁺b means, drawn in whichever ways the sizes allow."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from algorithms.fitting import Solved
from algorithms.floating import Svd
from algorithms.gram_schmidt import gram_schmidt
from algorithms.numbers import Array, is_complex, is_exact, to_floats
from algorithms.polynomials import evaluate, powers
from algorithms.pseudoinverse import LeastSquares
from chalkboard import palette
from chalkboard.figures.classes import thinned
from chalkboard.figures.parts import (
    Figure,
    arrows,
    axis,
    curve,
    dots,
    figure,
    line,
    literal,
    reach_of,
    space,
    span,
)
from chalkboard.text import Words

# What a fit's x and b are called.
Axes: TypeAlias = tuple[str, str]


def views(record: Solved, fit: LeastSquares, names: Axes, t: Words) -> dict[str, Callable[[], Figure]]:
    rows, columns = record.matrix.shape
    if is_complex(record.matrix) or is_complex(fit.b):
        return {}
    available: dict[str, Callable[[], Figure]] = {}
    if record.rank > 1 and all(
        (powers(p[:, 1], columns - 1) == p).all() for p in (record.matrix[:3], record.matrix)
    ):
        available["fit"] = lambda: _fitted_curve(record.matrix[:, 1], fit, names, t)
    if columns in (2, 3) and 0 < record.rank < columns:
        available["solutions"] = lambda: _solution_set(record, fit, t)
    if rows in (2, 3):
        available["columns"] = lambda: _column_space(record, fit, t)
    return available or {"entries": lambda: _entries(fit, names[1], t)}


def singular_values(factors: Svd, t: Words) -> Figure:
    points = np.column_stack([np.arange(1, len(factors.values) + 1), factors.values])
    traces = [
        dots(points[: factors.rank], palette.RESULT, t(".plot.kept")),
        dots(points[factors.rank :], palette.WRONG, t(".plot.dropped"), "x"),
        curve([0.5, len(points) + 0.5], [factors.threshold] * 2, palette.MUTED, t(".plot.cutoff"), "dash"),
    ]
    vertical = axis(t(".plot.singular"), type="log", exponentformat="power")
    return figure(t(".plot.singular"), traces, 340, xaxis={"dtick": 1 + len(points) // 12}, yaxis=vertical)


def _fitted_curve(x: Array, fit: LeastSquares, names: Axes, t: Words) -> Figure:
    low, high = min(x), max(x)
    along = np.array([low + (high - low) * (n - 4) / 80 for n in range(89)], object if is_exact(x) else float)
    return _against(
        to_floats(x),
        fit,
        t,
        names,
        [curve(to_floats(along), to_floats(evaluate(fit.x, along)), palette.PROJECTION, t(".plot.fit"))],
    )


def _entries(fit: LeastSquares, name: str, t: Words) -> Figure:
    rows, drawn = np.arange(1.0, len(fit.b) + 1), thinned(np.arange(len(fit.b)))
    return _against(
        rows,
        fit,
        t,
        (t(".plot.row"), name),
        [
            dots(
                np.column_stack([rows[drawn], to_floats(fit.fitted[drawn])]),
                palette.PROJECTION,
                "Px",
                "diamond",
            )
        ],
    )


def _against(x: Array, fit: LeastSquares, t: Words, names: Axes, fitted: list[Figure]) -> Figure:
    drawn = thinned(np.arange(len(x)))
    x, b = x[drawn], to_floats(fit.b[drawn])
    drops = np.column_stack([b, to_floats(fit.fitted[drawn]), np.full(len(b), np.nan)]).ravel()
    traces = [
        curve(np.repeat(x, 3), drops, palette.RESULT, t(".plot.residual")),
        *fitted,
        dots(np.column_stack([x, b]), palette.GIVEN, literal(names[1]), size=8),
    ]
    return figure(t(".view.fit"), traces, xaxis=axis(literal(names[0])), yaxis=axis(literal(names[1])))


def _column_space(record: Solved, fit: LeastSquares, t: Words) -> Figure:
    b, fitted = to_floats(fit.b), to_floats(fit.fitted)
    reach = reach_of(b, fitted)
    traces = [
        *span(to_floats(gram_schmidt(record.matrix.T).orthonormal), 1.6 * reach, t(".view.columns")),
        *arrows([b], ["b"], palette.GIVEN, "", reach),
        *arrows([fitted], ["Px" * (fit.solutions == "none")], palette.PROJECTION, "Px", reach),
        line(np.array([fitted, b]), palette.RESULT, t(".plot.residual"), "dash"),
    ]
    return space(t(".view.columns"), traces, np.array([b, fitted]), 400)


def _solution_set(record: Solved, fit: LeastSquares, t: Words) -> Figure:
    x = to_floats(fit.x)
    reach = reach_of(x)
    (solutions,) = span(
        to_floats(gram_schmidt(record.null_space).orthonormal), 2 * reach, t(".view.solutions")
    )
    for name, shift in zip("xyz", x, strict=False):
        solutions[name] = [value + shift for value in solutions[name]]
    traces = [solutions, *arrows([x], ["P⁺b"], palette.RESULT, t(".plot.shortest"), reach)]
    return space(t(".view.solutions"), traces, np.array([x - reach / 2, x + reach / 2]), 400)
