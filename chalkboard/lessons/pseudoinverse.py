from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from algorithms.errors import InputError
from algorithms.fitting import NormalEquations, design_matrix, normal_equations, terms_of
from algorithms.floating import Svd, scaled_svd, svd
from algorithms.limits import Prepared, normal_equations_are_quick, prepare, safe_floats
from algorithms.numbers import Array, is_complex, is_exact
from algorithms.polynomials import are_powers
from algorithms.pseudoinverse import (
    LeastSquares,
    Pseudoinverse,
    least_squares,
    left_inverse,
    pseudoinverse,
    right_inverse,
)
from chalkboard.edits import fits
from chalkboard.edits.actions import doing
from chalkboard.edits.points import remove_point
from chalkboard.explain import fitting
from chalkboard.explain import pseudoinverse as explain
from chalkboard.explain.document import Block, Document, Fold, Program
from chalkboard.figures import pseudoinverse as figures
from chalkboard.figures.lecture import only_given
from chalkboard.figures.parts import Figure
from chalkboard.lessons.common import voice
from chalkboard.lessons.handles import Board, point_handles
from chalkboard.lessons.table import complete_rows, remarks
from chalkboard.lessons.talks import Talk
from chalkboard.links import pseudoinverse as link
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.notation.features import CATEGORY, TEXT
from chalkboard.text import power, quote

# With more rows than this, Px = b is solved without forming P⁺.
MAX_INVERTED_ROWS = 60


@dataclass(frozen=True)
class Problem:
    """The input columns and b, in the rows that are `complete`. `linear` columns are categories."""

    table: Array
    b: Array
    names: list[str]
    linear: list[int]
    complete: Array


@remembered
def problem(inputs: Inputs) -> Problem:
    features, b = link.MATRIX.features(inputs), inputs[link.B]
    paired = len(b) == len(features.values)
    complete = complete_rows(inputs, link.MATRIX, link.B.gaps(inputs) if paired else np.array(False))
    kept = [j for j in range(len(features.names)) if not (inputs[link.DEGREE] and j in features.spare)]
    linear = [n for n, j in enumerate(kept) if features.kinds[j] in (CATEGORY, TEXT)]
    names = [features.names[j] for j in kept]
    return Problem(
        inputs[link.MATRIX][complete][:, kept], b[complete] if paired else b[:0], names, linear, complete
    )


@remembered
def prepared(inputs: Inputs) -> Prepared:
    """P and b, for forming P⁺."""
    given = problem(inputs)
    table = prepare(given.table, given.b)
    if not inputs[link.DEGREE]:
        return table
    designed = prepare(_designed(inputs, table.arrays[0]), table.arrays[1])
    return replace(designed, rounding=table.rounding or designed.rounding)


@remembered
def inverse(inputs: Inputs) -> Pseudoinverse:
    return pseudoinverse(prepared(inputs).arrays[0])


@remembered
def solved(inputs: Inputs) -> Pseudoinverse | NormalEquations:
    given, degree = problem(inputs), inputs[link.DEGREE]
    if len(given.b) > MAX_INVERTED_ROWS and normal_equations_are_quick(given.table, given.b, max(degree, 1)):
        return normal_equations(_designed(inputs, given.table) if degree else given.table, given.b)
    return inverse(inputs)


@remembered
def fit(inputs: Inputs) -> LeastSquares | None:
    entries, rows, record = len(inputs[link.B]), len(inputs[link.MATRIX]), solved(inputs)
    if entries not in (0, rows):
        raise InputError("b_length", entries=entries, rows=rows)
    if isinstance(record, NormalEquations):
        return record.fit
    return least_squares(record, prepared(inputs).arrays[1]) if entries else None


@remembered
def in_floats(inputs: Inputs) -> Svd:
    return svd(safe_floats(solved(inputs).matrix), 10.0 ** inputs[link.CUTOFF])


def document(inputs: Inputs, with_b: bool = True) -> Document:
    record, solution, say = solved(inputs), fit(inputs) if with_b else None, voice(inputs)
    answer = _answer(inputs, record, solution)
    core: list[Callable[..., object]] = [pseudoinverse, left_inverse, right_inverse, least_squares]
    if isinstance(record, NormalEquations):
        written, core, template = (
            fitting.tall_document(record, answer, say),
            [normal_equations, pseudoinverse],
            "fitting",
        )
    else:
        written = explain.document(
            record, solution, answer + say.rounding_note(prepared(inputs).rounding), say
        )
        core, template = [svd, scaled_svd, least_squares] if record.svd else core, "pseudoinverse"
    given: dict[str, object] = {"P": record.matrix, "b": solution.b if solution else []}
    return replace(written, program=Program(core, [template], given.copy, [pseudoinverse]))


def talk(inputs: Inputs) -> Talk:
    written, drawn = document(inputs), figure(inputs)
    return Talk.of(written, lambda step: drawn if step == len(written.steps) else only_given(drawn))


def records(inputs: Inputs) -> list[object]:
    return [solved(inputs), fit(inputs)]


def views(inputs: Inputs, solution: LeastSquares | None) -> dict[str, Callable[[], Figure]]:
    names = (
        (problem(inputs).names[0], _target(inputs))
        if inputs[link.DEGREE]
        else (inputs.t(".plot.second_column"), "b")
    )
    if solution is None:
        return {}
    record = solved(inputs)
    if not (fits.is_movable(inputs) and are_powers(record.matrix)):
        return figures.views(record, solution, names, inputs.t)
    board = Board(inputs, "fit", safe_floats(np.column_stack([record.matrix[:, 1], solution.b])))
    found = figures.views(record, solution, names, inputs.t, board.ranges)
    if plain := found.get("fit"):
        edits = doing(fits.move_fitted), doing(remove_point, name=link.MATRIX.name)
        handles = point_handles(board.points, np.arange(len(board.points)), *edits)
        found["fit"] = lambda: board.grabbable(plain(), handles, doing(fits.add_fitted), 0.7)
    return found


def figure(inputs: Inputs) -> Figure:
    if drawn := views(inputs, fit(inputs)):
        return drawn.get(inputs[link.VIEW], next(iter(drawn.values())))()
    return figures.singular_values(in_floats(inputs), inputs.t)


def _designed(inputs: Inputs, table: Array) -> Array:
    return design_matrix(table, inputs[link.DEGREE], problem(inputs).linear)


def _target(inputs: Inputs) -> str:
    at = link.MATRIX.layout(inputs).target
    return "b" if at is None else link.MATRIX.column_names(inputs)[at]


def _answer(
    inputs: Inputs, record: Pseudoinverse | NormalEquations, solution: LeastSquares | None
) -> list[Block]:
    t, say, given, degree = inputs.t, voice(inputs), problem(inputs), inputs[link.DEGREE]
    loaded = link.MATRIX.is_loaded(inputs)
    said: list[Block] = [*remarks(inputs, link.MATRIX, given.complete)]
    said += [t(".choose_b")] * (loaded and not inputs.cells(link.B))
    designed = [t(".designed", degree=degree)] if degree else []
    if not (degree and solution) or is_complex(record.matrix) or is_complex(solution.b):
        return [*said, *designed, *explain.answer(record, solution, say)]
    terms = [quote(power(given.names[j], n)) for j, n in terms_of(len(given.names), degree, given.linear)]
    said += fitting.equation(solution, quote(_target(inputs)), terms, say)
    if not loaded and len(given.table) <= MAX_INVERTED_ROWS:
        return [*said, *designed, *explain.answer(record, solution, say)]
    exactly = replace(say, tex=replace(say.tex, form="exact"))

    def in_full() -> list[Block]:
        return [*designed, explain.why(record, say), fitting.coefficients(solution, terms, exactly)]

    said += [t(".one_of_many")] * (record.rank < len(solution.x))
    return [*said, Fold(t(".exact_values" if is_exact(solution.x) else ".details"), in_full)]
