"""What P⁺b means, drawn in whichever ways the sizes allow."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from flint import fmpq

from algorithms.fitting import Solved
from algorithms.floating import Svd
from algorithms.gram_schmidt import gram_schmidt
from algorithms.numbers import Array, is_complex, is_exact, to_floats
from algorithms.polynomials import are_powers, evaluate
from algorithms.pseudoinverse import LeastSquares
from chalkboard import palette
from chalkboard.figures.classes import thinned
from chalkboard.figures.film import MARGIN, frame_of
from chalkboard.figures.parts import (
    Figure,
    Trace,
    axis,
    curve,
    dots,
    figure,
    line,
    literal,
)
from chalkboard.figures.space import (
    arrows,
    fitted,
    reach_of,
    right_angles,
    space,
    span,
)
from chalkboard.text import Words

# What a fit's two axes are called.
Axes: TypeAlias = tuple[str, str]


def views(
    record: Solved, fit: LeastSquares, names: Axes, t: Words, held: Array | None = None
) -> dict[str, Callable[[], Figure]]:
    """`held` are ranges for the fit to keep. A drag may put all its points at one x, and it stays on show."""
    rows, columns = record.matrix.shape
    if is_complex(record.matrix) or is_complex(fit.b):
        return {}
    available: dict[str, Callable[[], Figure]] = {}
    if (record.rank > 1 or held is not None) and are_powers(record.matrix):
        available["fit"] = lambda: _fitted_curve(record.matrix[:, 1], fit, names, t, held)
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


def _fitted_curve(x: Array, fit: LeastSquares, names: Axes, t: Words, held: Array | None) -> Figure:
    places = to_floats(x)
    ranges = held
    if ranges is None:
        heights = to_floats(np.concatenate([fit.b, fit.fitted]))
        ranges = frame_of(np.column_stack([np.tile(places, 2), heights]))
        # Room to drag and add points, where they are few enough for that.
        ranges = ranges + np.outer(np.ptp(ranges, axis=1), [-0.25, 0.25]) * (len(x) <= 20)
    at = np.linspace(ranges[0, 0], ranges[0, 1], 2 if len(fit.x) == 2 else 121)
    # Evaluated exactly: far from 0 the terms cancel by more digits than a float has.
    along = np.array([fmpq(*value.as_integer_ratio()) for value in at], object) if is_exact(x) else at
    model = curve(at, to_floats(evaluate(fit.x, along)), palette.PROJECTION, t(".plot.fit"))
    drawn = _against(places, fit, t, names, [model])
    for name, ends in zip(("xaxis", "yaxis"), ranges.tolist(), strict=True):
        drawn["layout"][name]["range"] = ends
    drawn["layout"]["margin"] = MARGIN | {"l": 60}
    return drawn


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


def _against(x: Array, fit: LeastSquares, t: Words, names: Axes, model: list[Trace]) -> Figure:
    drawn = thinned(np.arange(len(x)))
    x, b = x[drawn], to_floats(fit.b[drawn])
    drops = np.column_stack([b, to_floats(fit.fitted[drawn]), np.full(len(b), np.nan)]).ravel()
    traces = [
        curve(np.repeat(x, 3), drops, palette.RESULT, t(".plot.residual")),
        *model,
        dots(np.column_stack([x, b]), palette.GIVEN, literal(names[1]), size=8 if len(x) > 20 else 11),
    ]
    return figure(t(".view.fit"), traces, 470, xaxis=axis(literal(names[0])), yaxis=axis(literal(names[1])))


def _column_space(record: Solved, fit: LeastSquares, t: Words) -> Figure:
    b, px = to_floats(fit.b), to_floats(fit.fitted)
    reach = reach_of(b, px)
    traces = [
        *span(to_floats(gram_schmidt(record.matrix.T).orthonormal), 1.6 * reach, t(".view.columns")),
        *arrows([b], ["b"], palette.GIVEN, "", reach),
        *arrows([px], ["Px" * (fit.solutions == "none")], palette.PROJECTION, "Px", reach),
        line(np.array([px, b]), palette.RESULT, t(".plot.residual"), "dash"),
        right_angles(px, [-px, b - px], reach),
    ]
    return space(t(".view.columns"), traces, fitted(np.array([b, px])), 400, [px, b - px])


def _solution_set(record: Solved, fit: LeastSquares, t: Words) -> Figure:
    x = to_floats(fit.x)
    reach = reach_of(x)
    (solutions,) = span(
        to_floats(gram_schmidt(record.null_space).orthonormal), 2 * reach, t(".view.solutions")
    )
    for name, shift in zip("xyz", x, strict=False):
        solutions[name] = [value + shift for value in solutions[name]]
    traces = [solutions, *arrows([x], ["P⁺b"], palette.RESULT, t(".plot.shortest"), reach)]
    return space(t(".view.solutions"), traces, fitted(np.array([x - reach / 2, x + reach / 2])), 400, [x])
