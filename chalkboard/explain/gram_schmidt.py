"""Gram-Schmidt as at a blackboard, for vectors and for polynomials."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from algorithms.floating import attempts
from algorithms.gram_schmidt import GramSchmidt
from algorithms.limits import safe_floats, shows_working
from algorithms.numbers import Array, conjugate, is_complex, is_exact, to_floats
from chalkboard.explain.document import (
    MAX_UNFOLDED,
    Block,
    Document,
    Fold,
    Math,
    Step,
    Table,
    Voice,
    chain,
    folded_if_large,
    inline,
    math,
)
from chalkboard.notation.latex import Printer, bracket
from chalkboard.palette import GIVEN, PROJECTION, RESULT, paint


@dataclass(frozen=True)
class Blackboard:
    """With an `interval`, the vectors are polynomials' coefficients."""

    record: GramSchmidt
    voice: Voice
    interval: Array | None = None

    def document(self, rounding: str | None) -> Document:
        record, t = self.record, self.voice.t
        extras = [Fold(t(".tab.qr"), self.factorisation)] if self.interval is None else []
        return Document(
            t(".title"),
            self.given,
            self.answer() + self.voice.rounding_note(rounding),
            self.steps(),
            extras,
            lambda: {
                "V": record.orthogonal.T,
                "Q": record.orthonormal.T,
                "R": record.r,
                "Y": record.inputs.T,
            },
        )

    def given(self) -> list[Block]:
        parts = [f"y_{{{k + 1}}} = {self.item(y)}" for k, y in enumerate(self.record.inputs)]
        if self.interval is not None:
            (low, high), x = map(self.voice.tex, self.interval), self.voice.tex.variable
            parts.append(rf"\langle f,g\rangle = \int_{{{low}}}^{{{high}}} f({x})\,g({x})\,d{x}")
        return [math(*parts)]

    def item(self, vector: Array) -> str:
        return self.voice.tex(vector) if self.interval is None else self.voice.tex.polynomial(vector)

    def answer(self) -> list[Block]:
        record, t, tex = self.record, self.voice.t, self.voice.tex
        summary = t(
            ".answer.full" if record.rank == len(record.stages) else ".answer.short",
            rank=record.rank,
            count=len(record.stages),
        )
        if not is_exact(record.inputs):
            summary = t(".answer.rounded", rank=record.rank, count=len(record.stages))
        if not record.rank:
            return [t(".answer.none")]
        if not shows_working(record.inputs) or (record.rank > 4 and self.interval is None):
            v = math(paint(RESULT, f"V = {tex(record.orthogonal[record.kept].T)}"))
            q = folded_if_large(
                record.inputs, t(".fold.q"), lambda: [math(f"Q = {tex(record.orthonormal.T)}")]
            )
            return [summary, t(".answer.columns"), v, *q]
        orthogonal = [
            paint(RESULT, f"v_{{{k + 1}}} = {self.item(record.orthogonal[k])}") for k in record.kept
        ]
        orthonormal = [
            f"q_{{{k + 1}}} = {self.item(q)}" for k, q in zip(record.kept, record.orthonormal, strict=True)
        ]
        return [f"{summary} {t('.answer.bases')}", math(*orthogonal), math(*orthonormal)]

    def steps(self) -> list[Step]:
        record, t = self.record, self.voice.t
        if not shows_working(record.inputs):
            return self.voice.too_large_for_working()
        steps = [Fold(t(".step.find", k=k + 1), partial(self.stage, k)) for k in range(len(record.stages))]
        return [*steps, Fold(t(".step.normalise"), self.normalising)] if record.rank else steps

    def stage(self, k: int) -> list[Block]:
        stage, t, tex = self.record.stages[k], self.voice.t, self.voice.tex
        y, v = f"y_{{{k + 1}}}", f"v_{{{k + 1}}}"
        given, result = paint(GIVEN, self._factor(stage.given)), paint(RESULT, self.item(stage.remainder))
        if not stage.against:
            return [t(".first"), chain(v, y, result), *self._if_dependent(k)]
        earlier = [(f"v_{{{j + 1}}}", self.record.stages[j]) for j in stage.against]
        formula = [rf"\frac{{{self._inner(u, y)}}}{{{self._inner(u, u)}}}\,{u}" for u, _ in earlier]

        def numbers() -> list[Block]:
            terms = [
                rf"\frac{{{tex(product)}}}{{{tex(before.squared_norm)}}}{self._factor(before.remainder)}"
                for product, (_, before) in zip(stage.products, earlier, strict=True)
            ]
            sums = [
                chain(self._inner(u, other), self._written_out(before.remainder, vector), tex(value))
                for product, (u, before) in zip(stage.products, earlier, strict=True)
                for other, vector, value in (
                    (y, stage.given, product),
                    (u, before.remainder, before.squared_norm),
                )
            ]
            # Short sums stand side by side, each in one piece.
            lines = [math(*(" ".join(each.parts) for each in sums))] if len(stage.given) <= 3 else sums
            return [
                Math((*_difference(v, y, formula).parts, *_difference("{}", given, terms).parts)),
                t(".conjugate" if self._complex else ".products"),
                *lines,
            ]

        def subtraction() -> list[Block]:
            projections = [paint(PROJECTION, self._factor(p)) for p in self.record.projections(k)]
            difference = Math((*_difference(v, given, projections).parts, f"{{}} = {result}"))
            return [
                t(".projections"),
                math(*map(" = ".join, zip(scaled, projections, strict=True))),
                t(".subtraction"),
                difference,
            ]

        scaled = [f"{tex.factor(c)}\\,{u}" for c, (u, _) in zip(stage.coefficients, earlier, strict=True)]
        if len(earlier) * len(stage.given) <= MAX_UNFOLDED:
            middle = numbers() + subtraction()
        else:
            outcome = Math((*_difference(v, y, scaled).parts, f"{{}} = {result}"))
            middle = [
                _difference(v, y, formula),
                Fold(t(".fold.numbers"), numbers),
                Fold(t(".fold.subtraction"), subtraction),
                outcome,
            ]
        return [t(".subtract_all", k=k + 1), *middle, *self._if_dependent(k)]

    def normalising(self) -> list[Block]:
        record, tex = self.record, self.voice.tex
        lines = [
            chain(
                f"q_{{{k + 1}}}",
                rf"\frac{{v_{{{k + 1}}}}}{{\lVert v_{{{k + 1}}}\rVert}}",
                rf"\frac{{1}}{{\sqrt{{{tex(record.stages[k].squared_norm)}}}}}{self._factor(record.orthogonal[k])}",
                self.item(q),
            )
            for k, q in zip(record.kept, record.orthonormal, strict=True)
        ]
        return [self.voice.t(".normalise"), *lines]

    def factorisation(self) -> list[Block]:
        record, t, tex = self.record, self.voice.t, self.voice.tex
        if not record.rank:
            return [t(".answer.none")]
        gram = rf"\left[{self._inner('v_j', 'v_k')}\right] = {tex(record.gram)}"
        return [
            t(".qr"),
            math(f"Q = {tex(record.orthonormal.T)}", f"R = {tex(record.r)}"),
            t(".gram"),
            math(gram),
        ]

    def in_floats(self) -> list[Block]:
        """Each method's Q in float64, beside ours."""
        record, t = self.record, self.voice.t
        inputs, right = safe_floats(record.inputs), to_floats(record.orthonormal)
        short, rows, matrices = Printer("decimal", 3), [], list[Block]()
        for name, attempt in attempts(inputs, right).items():
            error = "—" if attempt.error is None else inline(short(attempt.error))
            rows.append([t(f".method.{name}"), inline(short(attempt.loss)), error])
            matrices += [t(f".method.{name}"), math(self.voice.tex(attempt.q.T))]
        blocks: list[Block] = [
            t(".computer"),
            Table([t(".method.name"), t(".method.loss"), t(".method.error")], rows),
        ]
        if record.rank < len(inputs):
            blocks.append(t(".computer_dependent"))
        exact: list[Block] = [t(".method.reference"), math(self.voice.tex(right.T))] if record.rank else []
        return [*blocks, Fold(t(".method.matrices"), (exact + matrices).copy), t(".lauchli")]

    @cached_property
    def _complex(self) -> bool:
        return is_complex(self.record.inputs)

    def _factor(self, vector: Array) -> str:
        return self.item(vector) if self.interval is None else rf"\left({self.item(vector)}\right)"

    def _inner(self, v: str, y: str) -> str:
        if self.interval is not None:
            return rf"\langle {v}, {y}\rangle"
        return rf"\overline{{{v}}}^{{\,T}} {y}" if self._complex else f"{v}^T {y}"

    def _written_out(self, v: Array, y: Array) -> str:
        tex = self.voice.tex
        if self.interval is None:
            return tex.products(conjugate(v), y)
        a, b = map(tex, self.interval)
        product = rf"{bracket(self.item(conjugate(v)))}\cdot {bracket(self.item(y))}"
        return rf"\int_{{{a}}}^{{{b}}} {product}\,d{tex.variable}"

    def _if_dependent(self, k: int) -> list[Block]:
        record, t = self.record, self.voice.t
        if k in record.kept:
            return []
        if np.all(record.inputs[k] == 0):
            return [t(".zero", k=k + 1)]
        combination = self.voice.tex.combination(record.combination(k), [f"y_{{{j + 1}}}" for j in range(k)])
        return [t(".dependent", k=k + 1), math(f"y_{{{k + 1}}} = {combination}")]


def _difference(name: str, first: str, terms: list[str]) -> Math:
    return Math((f"{name} = {first}", *(f"{{}} - {term}" for term in terms)))
